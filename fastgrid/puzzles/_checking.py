"""Proof-reading: judge a grid by the rules that `make` guarantees."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from .. import _backend
from .._direction import Direction, Directions, direction_bits
from .._flags import as_flag
from .._words.folding import Folding, as_words
from .._words.grids import GridLike
from .._words.lexicon import Lexicon
from .._words.matches import Match
from ._forbidding import as_forbidden
from ._near_misses import find_near_misses
from ._proofreading import Remark, proofread


class Report:
    """What `check` found. It is immutable, and can be pickled. Each list names a word once, as it was given."""

    __slots__ = ("_near_misses", "_words")

    def __init__(self, remarks: list[Remark], near_misses: Callable[[], list[Match]]) -> None:
        self._words = {
            name: tuple(str(remark.word) for remark in remarks if remark.finding.breaks == name)
            for name in ("missing", "repeated", "forbidden")
        }
        self._words["nested"] = tuple(dict.fromkeys(str(remark.word) for remark in remarks if remark.enclosing))
        self._near_misses: Callable[[], list[Match]] | list[Match] = near_misses  # they are sought on first use

    @property
    def ok(self) -> bool:
        """Whether no word is missing, repeated or forbidden."""
        return not (self.missing or self.repeated or self.forbidden)

    @property
    def missing(self) -> list[str]:
        """The words with no place of their own in the allowed directions."""
        return list(self._words["missing"])

    @property
    def repeated(self) -> list[str]:
        """The words with more than one place of their own, in all eight directions."""
        return list(self._words["repeated"])

    @property
    def forbidden(self) -> list[str]:
        """The forbidden and the rude words that occur, other than inside a longer listed word."""
        return list(self._words["forbidden"])

    @property
    def nested(self) -> list[str]:
        """The listed words, and those of `forbid`, that occur inside a longer listed one. This is no fault."""
        return list(self._words["nested"])

    @property
    def near_misses(self) -> list[Match]:
        """Likely misprints of missing words of four cells or more, with one wrong cell or two neighbours swapped."""
        found = self._near_misses
        if callable(found):
            found = self._near_misses = found()
        return list(found)

    def __getstate__(self) -> dict[str, Any]:
        lines = [
            (str(each.word), each.word_index, each.start, each.end, each.direction.name) for each in self.near_misses
        ]
        return {**self._words, "near_misses": lines}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._words = {name: words for name, words in state.items() if name != "near_misses"}
        self._near_misses = [
            Match(word, index, start, end, Direction[name]) for word, index, start, end, name in state["near_misses"]
        ]

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, Report) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._words.values()))

    def __repr__(self) -> str:
        faults = [f"{len(words)} {name}" for name, words in self._words.items() if words and name != "nested"]
        return f"<Report: {', '.join(faults) or 'ok'}>"


def check(
    grid: GridLike,
    words: Iterable[str],
    *,
    forbid: Iterable[str] = (),
    screen: bool = True,
    directions: Directions = None,
    ignore_case: bool = True,
    ignore_accents: bool = False,
    ignore_punctuation: bool = True,
    turkic: bool = False,
    language: str | None = None,
    backend: str | None = None,
) -> Report:
    """Proof-read a word search, by the rules that `make` guarantees.

    Each word must lie in one of `directions`, and occur exactly once in all eight. No forbidden word may occur in any.
    An occurrence wholly inside a longer listed word counts for neither rule.

    Parameters
    ----------
    grid : rows of text, one string of lines, rows of cell strings, or a 2-D array
        As for `find_words`.
    words : iterable of str
    forbid : iterable of str
        Words that must not occur, whatever their case and accents.
    screen : bool
        Also forbid a built-in list of rude English words, except any that are in `words`.
    directions : str or iterable of Direction, optional
        The directions that the words may lie in, such as "E,S,SE". All eight by default.
    ignore_case, ignore_accents, ignore_punctuation, turkic, language
        As for `Lexicon`.
    backend : {"compiled", "python"}, optional

    Returns
    -------
    Report

    Raises
    ------
    ValueError
        If there are neither words nor forbidden words, or one has no letters.

    Examples
    --------
    >>> report = check(["GLASSX", "BAOGER"], ["glass", "badger"], forbid=["ass"])
    >>> report.ok, report.missing, report.forbidden, report.nested
    (False, ['badger'], [], ['ass'])
    >>> report.near_misses
    [Match(word='badger', word_index=1, start=(1, 0), end=(1, 5), direction=<Direction.E: 0>)]
    """
    folding = Folding.from_flags(ignore_case, ignore_accents, ignore_punctuation, turkic, language=language)
    lexicon = Lexicon(words, backend=backend, **folding._asdict())
    forbid = as_words(forbid, "forbid")
    forbidden = as_forbidden(forbid, as_flag(screen, "screen"), folding, _backend.resolve(backend))
    if not (lexicon.words or forbid):
        raise ValueError("there is nothing to check: the list of words is empty")
    bits = direction_bits(directions)
    allowed = [each for each in Direction if bits >> each & 1]
    rows = list(grid) if isinstance(grid, Iterator) else grid  # it is scanned more than once
    found, _, remarks = proofread(rows, lexicon, forbidden, allowed)
    missing = [remark.word for remark in remarks if remark.finding.breaks == "missing"]
    return Report(remarks, partial(find_near_misses, found, missing, folding, allowed, backend))
