"""Find words in grids."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain, compress
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _backend, _limits
from .._batch import run_slices, thread_count
from .._direction import Directions, direction_bits
from .._flags import as_flag
from .._limits import MAX_LETTERS, MAX_WORD_LENGTH, MAX_WORDS, check_count
from .._text import Cells, characters, code_point_range, listed
from .folding import END, Folding, as_words
from .grids import GridLike, Grids, as_grid, as_grids
from .matches import MatchBatch, Matches

_WORDS_PER_SLICE = 40_000  # they are best folded while they are in the CPU's cache
_GRIDS_PER_SLICE = 4000
_FEW_WORDS = 100


class Lexicon:
    """Words compiled for searching many grids. It is immutable, and can be shared between threads.

    `ignore_accents` drops the accents of Latin and Greek letters, and Hebrew and Arabic vowel points.
    `ignore_punctuation` drops spaces, hyphens, full stops and apostrophes from the words. `turkic` pairs
    `I` with `ı` and `İ` with `i`, which are otherwise all one letter when case is ignored.

    >>> lexicon = Lexicon(["New York", "Straße"])
    >>> [(match.word, match.direction.name) for match in lexicon.find(["KROYWEN", "STRASSE"])]
    [('New York', 'W'), ('Straße', 'E')]
    """

    __slots__ = ("_folding", "_matcher", "_scan", "_words")

    def __init__(
        self,
        words: Iterable[str],
        *,
        ignore_case: bool = True,
        ignore_accents: bool = False,
        ignore_punctuation: bool = True,
        turkic: bool = False,
        backend: str | None = None,
    ) -> None:
        self._scan = _backend.load("scan", _backend.resolve(backend))
        self._folding = Folding.from_flags(ignore_case, ignore_accents, ignore_punctuation, turkic)
        self._words = as_words(words)
        spellings, _ = _spell_words(self._scan, self._folding, [self._words], [len(self._words)])
        self._matcher = self._scan.Matcher(spellings)

    @property
    def words(self) -> tuple[str, ...]:
        """The words as they were given."""
        return self._words

    def find(self, grid: GridLike, *, directions: Directions = None, workers: int = 1) -> Matches:
        """Every occurrence of the words in a grid, along all eight directions or those named."""
        bits, threads, cells = direction_bits(directions), thread_count(workers), as_grid(grid)
        alphabet = _spell_cells(self._scan, self._folding, cells)
        copy = np.empty(cells.codes.shape, np.uint8) if cells.codes is grid else None
        columns = self._matcher.find(cells.codes, alphabet, bits, threads, copy)
        return Matches(cells if copy is None else Cells(copy), self._words, self._folding, columns)

    def find_many(
        self, grids: Iterable[GridLike], *, directions: Directions = None, workers: int = 1, progress: bool = False
    ) -> MatchBatch:
        """`find` for a sequence of grids of any sizes, or one 3-D array."""
        bits, threads, stack = direction_bits(directions), thread_count(workers), as_grids(grids)
        alphabet = _spell_cells(self._scan, self._folding, stack.cells)

        def solve(part: slice) -> Any:
            return self._matcher.find_each(stack.cells.codes, stack.shapes[part], stack.offsets[part], alphabet, bits)

        # The kernel numbers every word of every grid in a slice, with 32 bits.
        columns = _scan_slices(solve, stack, (1 << 32) // max(1, len(self._words)), threads, progress)
        return MatchBatch(stack, [self._words] * len(stack.shapes), self._folding, columns)

    def __getstate__(self) -> dict[str, Any]:
        return {"words": self._words, **self._folding._asdict()}

    def __setstate__(self, arguments: dict[str, Any]) -> None:
        Lexicon.__init__(self, **arguments)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self._words)} words>"


def find_words(
    grid: GridLike,
    words: Iterable[str],
    *,
    directions: Directions = None,
    workers: int = 1,
    ignore_case: bool = True,
    ignore_accents: bool = False,
    ignore_punctuation: bool = True,
    turkic: bool = False,
    backend: str | None = None,
) -> Matches:
    """Every occurrence of the words in a grid. The options are those of `Lexicon` and `Lexicon.find`.

    A grid is rows of text, one string of lines, rows of cell strings, or a 2-D array of uint8, bytes or str.
    A space or an empty cell is a hole, which no word crosses.

    >>> find_words([["Qu", "I", "Z"]], ["quiz"])[0].cells
    ((0, 0), (0, 1), (0, 2))
    """
    folding = Folding(ignore_case, ignore_accents, ignore_punctuation, turkic)
    return Lexicon(words, backend=backend, **folding._asdict()).find(grid, directions=directions, workers=workers)


def find_words_many(
    grids: Iterable[GridLike],
    word_lists: Iterable[Iterable[str]],
    *,
    directions: Directions = None,
    workers: int = 1,
    progress: bool = False,
    ignore_case: bool = True,
    ignore_accents: bool = False,
    ignore_punctuation: bool = True,
    turkic: bool = False,
    backend: str | None = None,
) -> MatchBatch:
    """`find_words` for many grids, each with its own list of words."""
    scan = _backend.load("scan", _backend.resolve(backend))
    folding = Folding.from_flags(ignore_case, ignore_accents, ignore_punctuation, turkic)
    bits, threads, stack = direction_bits(directions), thread_count(workers), as_grids(grids)
    lists = listed(word_lists, "word_lists", "a sequence of word lists")
    if len(lists) != len(stack.shapes):
        raise ValueError(
            f"each grid takes one word list, but there are {len(stack.shapes)} grids and {len(lists)} lists"
        )
    if not {list, tuple}.issuperset(map(type, lists)):
        lists = [as_words(words, f"word_lists[{at}]") for at, words in enumerate(lists)]
    sizes = np.fromiter(map(len, lists), np.int64, len(lists))
    check_count(int(sizes.max(initial=0)), MAX_WORDS, "words")
    alphabet = _spell_cells(scan, folding, stack.cells)

    def solve(part: slice) -> Any:
        words, lists[part] = _spell_words(scan, folding, lists[part], sizes[part].tolist())
        shapes, offsets = stack.shapes[part], stack.offsets[part]
        return scan.find_listed(stack.cells.codes, shapes, offsets, alphabet, bits, words, sizes[part])

    columns = _scan_slices(solve, stack, _WORDS_PER_SLICE // int(sizes.max(initial=1)), threads, progress)
    return MatchBatch(stack, lists, folding, columns)


def _scan_slices(
    solve: Callable[[slice], Any], grids: Grids, most_grids: int, threads: int, progress: bool
) -> list[NDArray[Any]]:
    """Join the columns that `solve` gives for each slice of the grids, its puzzles being numbered from 0."""
    counts: list[int] = []

    def numbered(part: slice) -> Sequence[NDArray[Any]]:
        puzzle, *rest = solve(part)
        counts.append(len(puzzle))
        check_count(sum(counts), _limits.MAX_MATCHES, "matches")
        return puzzle + np.int32(part.start), *rest

    largest = max(1, min(most_grids, _GRIDS_PER_SLICE))
    progress = as_flag(progress, "progress")
    parts = run_slices(numbered, len(grids.shapes), threads, largest=largest, progress=progress, unit="grid")
    empty = [np.zeros(0, dtype) for dtype in (np.int32, np.int32, np.int32, np.int32, np.uint8)]
    return [np.concatenate(column) for column in zip(empty, *parts, strict=True)]


def _spell_words(
    scan: ModuleType, folding: Folding, lists: list[Sequence[str]], sizes: list[int]
) -> tuple[Any, list[str]]:
    """All the words in the backend's form, and each list as one string: a copy that is quick to make and to free."""
    try:
        if max(sizes) > _FEW_WORDS:  # one word listed many times could make a string that fills the memory
            check_count(sum(map(len, chain.from_iterable(lists))), MAX_LETTERS, "letters in the words")
        texts = scan.join_lists(lists)
    except TypeError:
        stranger = next(word for word in chain.from_iterable(lists) if not isinstance(word, str))
        raise TypeError(f"a word must be a str, not {type(stranger).__name__}: {stranger!r}") from None
    joined, count = END.join([*compress(texts, sizes), ""]), sum(sizes)
    check_count(len(joined) - count, MAX_LETTERS, "letters in the words")
    spellings = scan.spell(folding.words(joined))
    if count and (spellings.count != count or spellings.shortest == 0 or spellings.longest > MAX_WORD_LENGTH):
        for word in (word for words in lists for word in words):
            length = len(folding.words(word))
            if END in word:
                raise ValueError(f"the word {word[:40]!r} has a zero character in it")
            if length == 0:
                raise ValueError(f"the word {word[:40]!r} has no letters to search for")
            check_count(length, MAX_WORD_LENGTH, f"letters in the word that begins {word[:20]!r}")
        raise ValueError("a list of words changed while it was being read")
    return spellings, texts


def _spell_cells(scan: ModuleType, folding: Folding, cells: Cells) -> Any:
    if cells.texts is not None:
        return scan.spell(folding.cells(cells.texts))
    highest = 0xFF if cells.codes.itemsize == 1 else int(cells.codes.max(initial=0))
    return _spell_code_points(scan, folding, code_point_range(highest))


@cache
def _spell_code_points(scan: ModuleType, folding: Folding, count: int) -> Any:
    return scan.spell(folding.cells(characters(count)))
