"""Words in a grid, by following a trie from every cell in every direction."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _limits
from .._batch import checkpoint
from .._direction import STEPS

_ENDS_HERE = ""  # the key under which a trie node lists the words that end at it

_Found = tuple[int, int, int, int]  # word, row, column, direction


class Spellings:
    """Folded texts, from one string in which a zero character ends each."""

    def __init__(self, folded: str) -> None:
        self.texts = folded.split("\0")[:-1]
        self.count = len(self.texts)
        self.shortest = min(map(len, self.texts), default=0)
        self.longest = max(map(len, self.texts), default=0)


spell = spell_alphabet = Spellings


class Keys:
    """The matches in a grid."""

    def __init__(self, found: list[_Found]) -> None:
        self.found, self.count = found, len(found)

    def sort(self) -> None:
        self.found.sort()


def _decline(*_arguments: object) -> None:
    """The kernels have quick ways to read some strings. None sends the caller the general way."""


join_ascii = narrow_rows = narrow_points = _decline


class Matcher:
    """The trie of some words."""

    def __init__(self, words: Spellings) -> None:
        self._trie = _trie(words.texts)

    def count_bands(self, height: int, width: int) -> int:
        """Threads would not make Python any quicker, so a grid is scanned whole."""
        return 1

    def scan(
        self,
        codes: NDArray[Any],
        alphabet: Spellings,
        directions: int,
        bands: slice | None,
        source: NDArray[Any] | None,
    ) -> Keys:
        """The matches in a grid, whose codes are first copied from `source` if there is one."""
        if source is not None:
            codes[...] = source
        return Keys(_search(self._trie, codes, alphabet, directions))

    def find_each(
        self, codes: NDArray[Any], shapes: NDArray[Any], offsets: NDArray[Any], alphabet: Spellings, directions: int
    ) -> list[NDArray[Any]]:
        return _columns(_search(self._trie, grid, alphabet, directions) for grid in _grids(codes, shapes, offsets))


def grid_columns(keys: Keys, width: int) -> list[NDArray[Any]]:
    """The word, row, column and direction of a grid's matches."""
    return _columns([keys.found])[1:]


def empty_columns(count: int) -> list[NDArray[Any]]:
    """Room for the word, row, column and direction of some matches."""
    return [np.empty(count, dtype) for dtype in (np.int32, np.int32, np.int32, np.uint8)]


def merge_columns(parts: list[Keys], width: int, columns: list[NDArray[Any]], words: slice) -> None:
    """Write the matches of a slice of the words into their rows of `columns`."""
    found = sorted(match for part in parts for match in part.found)
    first, end = (bisect_left(found, (word,)) for word in (words.start, words.stop))
    for column, values in zip(columns, _columns([found[first:end]])[1:], strict=True):
        column[first:end] = values


def find_listed(
    codes: NDArray[Any],
    shapes: NDArray[Any],
    offsets: NDArray[Any],
    alphabet: Spellings,
    directions: int,
    words: Spellings,
    list_sizes: NDArray[Any],
) -> list[NDArray[Any]]:
    """Each grid with its own share of the words."""
    waiting = iter(words.texts)
    puzzles = zip(_grids(codes, shapes, offsets), list_sizes.tolist(), strict=True)
    return _columns(_search(_trie(islice(waiting, size)), grid, alphabet, directions) for grid, size in puzzles)


def _trie(words: Iterable[str]) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for index, word in enumerate(words):
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node.setdefault(_ENDS_HERE, []).append(index)
    return root


def _search(trie: dict[str, Any], grid: NDArray[Any], alphabet: Spellings, directions: int) -> list[_Found]:
    stride = grid.shape[1] + 2
    cells = [alphabet.texts[code] for code in np.pad(grid, 1).ravel().tolist()]  # a hole is empty, the border too
    steps = [(way, down * stride + across) for way, (down, across) in enumerate(STEPS) if directions >> way & 1]
    found: list[_Found] = []
    places: set[tuple[int, int, int]] = set()
    for start, text in enumerate(cells):
        if start % 1024 == 0:
            checkpoint()
            _limits.check_count(len(found), _limits.MAX_MATCHES, "matches")
        first = _follow(trie, text)
        if first is None:
            continue
        row, col = divmod(start, stride)
        for way, step in steps:
            end, node = start, first
            while True:
                for word in node.get(_ENDS_HERE, ()):
                    place = word, min(start, end), max(start, end)
                    if place not in places:  # a word counts once on a set of cells
                        places.add(place)
                        found.append((word, row - 1, col - 1, way))
                end += step
                if (following := _follow(node, cells[end])) is None:
                    break
                node = following
    _limits.check_count(len(found), _limits.MAX_MATCHES, "matches")
    return sorted(found)


def _follow(node: dict[str, Any], text: str) -> dict[str, Any] | None:
    for letter in text:
        if letter not in node:
            return None
        node = node[letter]
    return node if text else None


def _grids(codes: NDArray[Any], shapes: NDArray[Any], offsets: NDArray[Any]) -> Iterator[NDArray[Any]]:
    for (height, width), offset in zip(shapes.tolist(), offsets.tolist(), strict=True):
        yield codes[offset : offset + height * width].reshape(height, width)


def _columns(puzzles: Iterable[Sequence[_Found]]) -> list[NDArray[Any]]:
    rows = [(puzzle, *match) for puzzle, found in enumerate(puzzles) for match in found]
    *numbers, direction = np.array(rows, np.int32).reshape(-1, 5).T
    return [*(column.copy() for column in numbers), direction.astype(np.uint8)]
