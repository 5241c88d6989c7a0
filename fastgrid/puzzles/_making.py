"""Make word searches: check the arguments, pack the words, and have the scan confirm each grid."""

import os
from collections.abc import Iterable, Sequence
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _backend
from .._batch import run_slices, thread_count
from .._direction import Direction, Directions, direction_bits
from .._flags import as_flag
from .._text import listed
from .._words.folding import Folding, as_words
from .._words.lexicon import Lexicon, find_words_many
from ._checking import proofread
from ._packing import DoesNotFit, Outcome, Packing, Rules, SpeltRules
from ._screening import plainly_sound
from ._shapes import Shape, ShapeLike, as_shape
from ._spelling import warn_of_shorthand
from ._word_search import WordSearch

DEFAULT_NODES = 2_400_000  # a little under two seconds, compiled

_MOST_NODES = 1 << 50  # centuries of work, and far from overflowing the kernel's counts
_CELLS_PER_SLICE = 30_000  # the packer holds all of a slice in memory
_USUAL_CELLS = 400


def make(
    words: Iterable[str],
    shape: ShapeLike = None,
    *,
    directions: Directions = None,
    forbid: Iterable[str] = (),
    message: str | None = None,
    fill: bool = True,
    alphabet: str | None = None,
    title: str = "",
    seed: int | None = None,
    max_nodes: int = DEFAULT_NODES,
    ignore_case: bool = True,
    ignore_accents: bool = False,
    ignore_punctuation: bool = True,
    turkic: bool = False,
    backend: str | None = None,
) -> WordSearch:
    """Make a word search in which every word occurs exactly once, and no forbidden word occurs at all.

    An occurrence wholly inside a longer listed word counts for neither rule. No word is ever dropped.

    Parameters
    ----------
    words : iterable of str
        A word listed twice is placed once. A word and its reverse share a place.
    shape : int, (int, int), 2-D array of bool or str, optional
        A side, the height and width, or an array that is true where there is a cell. By default a small square is
        found, and for one of the names of `named_shape`, a small size of that shape.
    directions : str or iterable of Direction, optional
        Those that the words may lie in, such as "E,S,SE". All eight by default.
    forbid : iterable of str
        Words that must not occur in any of the eight directions.
    message : str, optional
        Spelled in reading order by the cells that no word covers, less its spaces and punctuation.
    fill : bool
        If false there is no filler: the uncovered cells are exactly the message, or there are none.
    alphabet : str, optional
        The letters that filler is drawn from. By default they are the words' own.
    title : str
        Shown above the picture and the page.
    seed : int, optional
        One seed gives one puzzle, on both backends and every platform. By default each call gives another.
    max_nodes : int
        The work to spend before giving up. A node is about one word's search for a place.
    ignore_case, ignore_accents, ignore_punctuation, turkic : bool
        As for `Lexicon`. The grid shows what is left: upper case if case is ignored, and no ignored accents.
    backend : {"compiled", "python"}, optional

    Returns
    -------
    WordSearch

    Raises
    ------
    DoesNotFit
        If a word is too long, the message has no room, or no puzzle is found within `max_nodes`.
    ValueError
        If there are no words, one has no letters, or one is also forbidden.

    Examples
    --------
    >>> made = make(["otter", "stoat", "mole"], (5, 6), directions="E,S", message="Hello!", seed=1)
    >>> made.matches.missing, made.matches.repeated, made.matches.leftover[:5]
    ([], [], 'HELLO')
    """
    folding = Folding.from_flags(ignore_case, ignore_accents, ignore_punctuation, turkic)
    maker = Maker(as_rules(shape, directions, forbid, message, fill, alphabet, seed, max_nodes, folding), backend)
    [made] = maker.make([as_words(words)], [_as_text(title, "title")])
    if isinstance(made, Exception):
        raise made
    return made


def make_many(
    word_lists: Iterable[Iterable[str]],
    shape: ShapeLike = None,
    *,
    titles: Iterable[str] | None = None,
    directions: Directions = None,
    forbid: Iterable[str] = (),
    message: str | None = None,
    fill: bool = True,
    alphabet: str | None = None,
    seed: int | None = None,
    max_nodes: int = DEFAULT_NODES,
    workers: int = 1,
    progress: bool = False,
    ignore_case: bool = True,
    ignore_accents: bool = False,
    ignore_punctuation: bool = True,
    turkic: bool = False,
    backend: str | None = None,
) -> list[WordSearch]:
    """Make a word search of each list. The options not described here are those of `make`, and hold for each.

    Parameters
    ----------
    word_lists : iterable of iterables of str
    titles : iterable of str, optional
        One for each list.
    seed : int, optional
        A puzzle depends only on this, the options, and its own words and position, never on `workers`. The first is
        the one that `make` gives.
    workers : int
        The number of threads, or -1 for all cores.
    progress : bool
        Show a progress bar.

    Returns
    -------
    list of WordSearch

    Raises
    ------
    DoesNotFit, ValueError
        As `make` does, for the first list at fault. The message begins with its index and title.

    Examples
    --------
    >>> [made.title for made in make_many([["oak", "elm"], ["cod", "eel"]], 6, titles=["Trees", "Fish"])]
    ['Trees', 'Fish']
    """
    folding = Folding.from_flags(ignore_case, ignore_accents, ignore_punctuation, turkic)
    maker = Maker(as_rules(shape, directions, forbid, message, fill, alphabet, seed, max_nodes, folding), backend)
    given = listed(word_lists, "word_lists", "a sequence of word lists")
    lists = [as_words(words, f"word_lists[{at}]") for at, words in enumerate(given)]
    given = [""] * len(lists) if titles is None else listed(titles, "titles", "a sequence of titles")
    if len(given) != len(lists):
        raise ValueError(f"each list takes one title, but there are {len(lists)} lists and {len(given)} titles")
    names = [_as_text(title, "a title") for title in given]

    def solve(part: slice) -> list[WordSearch]:
        puzzles = []
        for at, made in enumerate(maker.make(lists[part], names[part], part.start), part.start):
            if isinstance(made, Exception):
                made.args = (f"word_lists[{at}]{f' ({names[at]!r})' if names[at] else ''}: {made}",)
                raise made
            puzzles.append(made)
        return puzzles

    threads, progress = thread_count(workers), as_flag(progress, "progress")
    parts = run_slices(solve, len(lists), threads, largest=maker.largest_slice, progress=progress, unit="puzzle")
    return [made for part in parts for made in part]


def as_rules(
    shape: ShapeLike,
    directions: Directions,
    forbid: Iterable[str],
    message: str | None,
    fill: bool,
    alphabet: str | None,
    seed: int | None,
    max_nodes: int,
    folding: Folding,
) -> Rules:
    """Check the arguments that all the puzzles of a batch share."""
    if (max_nodes := _as_integer(max_nodes, "max_nodes")) < 0:
        raise ValueError(f"max_nodes must be zero or more, not {max_nodes}")
    if alphabet is not None:
        warn_of_shorthand(alphabet := _as_text(alphabet, "alphabet"))
    return Rules(
        as_shape(shape),
        direction_bits(directions),
        as_words(forbid, "forbid"),
        "" if message is None else _as_text(message, "message"),
        as_flag(fill, "fill"),
        alphabet,
        int.from_bytes(os.urandom(8), "little") if seed is None else _as_integer(seed, "seed"),
        min(max_nodes, _MOST_NODES),
        folding,
    )


def _as_text(value: Any, name: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return str(value)


def _as_integer(value: Any, name: str) -> int:
    try:
        return index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None


class Maker:
    """Makes puzzles by one set of rules. Threads may share it."""

    def __init__(self, rules: Rules, backend: str | None) -> None:
        self._rules, self._backend = rules, _backend.resolve(backend)
        self._pack = _backend.load("pack", self._backend).pack
        self._scan_options: dict[str, Any] = {**rules.folding._asdict(), "backend": self._backend}
        self._forbidden = Lexicon(rules.forbid, **self._scan_options) if rules.forbid else None
        self._directions = tuple(each for each in Direction if rules.directions >> each & 1)
        cells = len(rules.shape.bytes) if isinstance(rules.shape, Shape) else _USUAL_CELLS
        self.largest_slice = max(1, _CELLS_PER_SLICE // (cells + len(rules.forbid)))

    def make(
        self, lists: Sequence[tuple[str, ...]], titles: Sequence[str], first_number: int = 0
    ) -> list[WordSearch | ValueError | TypeError]:
        """The puzzles of a slice of a batch. They end early with the error of the first list that has one."""
        spelt = SpeltRules(self._rules)
        packings: list[Packing] = []
        errors: list[ValueError | TypeError] = []
        try:
            for number, words in enumerate(lists, first_number):
                packings.append(Packing(spelt, words, number))
        except (ValueError, TypeError) as error:
            errors = [error]
        puzzles: list[WordSearch] = []
        while len(puzzles) < len(packings):
            waiting = packings[len(puzzles) :]
            outcomes = [Outcome(*fields) for fields in self._pack([each.job for each in waiting])]
            grids = self._sound_grids(spelt, waiting, outcomes)
            for packing, grid, title in zip(waiting, grids, titles[len(puzzles) :], strict=False):
                puzzles.append(
                    WordSearch(grid, packing.words, title, self._directions, self._rules.folding, self._backend)
                )
            if len(grids) < len(waiting):
                try:
                    waiting[len(grids)].retry(outcomes[len(grids)])
                except DoesNotFit as error:
                    return [*puzzles, error]
        return [*puzzles, *errors]

    def _sound_grids(
        self, spelt: SpeltRules, packings: list[Packing], outcomes: list[Outcome]
    ) -> list[NDArray[np.str_]]:
        """The grids, up to the first that is missing or that the scan finds fault with."""
        grids = [
            spelt.speller.cells(outcome.grid, packing.shape.height, packing.shape.width)
            for packing, outcome in zip(packings, outcomes, strict=False)
            if outcome.grid is not None
        ]
        for at, is_plain in enumerate(self._plainly_sound(packings[: len(grids)], grids).tolist() if grids else ()):
            if not is_plain:
                lexicon = Lexicon(packings[at].words, **self._scan_options)
                remarks = proofread(grids[at], lexicon, self._forbidden, self._directions).remarks
                if any(remark.finding.breaks for remark in remarks):
                    return grids[:at]
        return grids

    def _plainly_sound(self, packings: list[Packing], grids: list[NDArray[np.str_]]) -> NDArray[np.bool_]:
        """Scan all the grids in one go. Most pass by the counts of their matches, and need no closer look."""
        stack = np.array(grids) if isinstance(self._rules.shape, Shape) else grids
        found = find_words_many(stack, [each.words for each in packings], **self._scan_options)
        is_plain = plainly_sound(found, [each.lengths for each in packings], self._rules.directions)
        if self._forbidden is not None:
            is_plain[self._forbidden.find_many(stack).puzzle] = False
        return is_plain
