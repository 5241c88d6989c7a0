"""A made puzzle."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._direction import Direction
from .._flags import as_flag
from .._words.folding import Folding
from .._words.lexicon import Lexicon
from .._words.matches import Matches
from ._checking import find_hosts

if TYPE_CHECKING:
    from .._drawing.svg import Picture

_MOST_CELLS_SHOWN_UNASKED = 10_000
# Letters whose code points are far from their place in the alphabet, each with the letter that it follows.
_FOLLOWS = dict(zip("ёєіїґўјљњћђџæðđħłøœ", "ееиигуилнтдчaddhloo", strict=True))
_SORTING = str.maketrans({letter: before + ("\uffff" if letter > "ё" else "") for letter, before in _FOLLOWS.items()})


class WordSearch:
    """A word search from `make`. It is immutable, can be pickled, and equals another that is the same puzzle.

    Examples
    --------
    >>> from fastgrid import puzzles
    >>> made = puzzles.make(["cat", "CAT"], (1, 3), directions="W")
    >>> made.grid, made.words, made.matches[0].start
    ((('T', 'A', 'C'),), ('cat',), (0, 2))
    """

    __slots__ = ("_backend", "_cells", "_directions", "_folding", "_grid", "_matches", "_title", "_words")

    def __init__(
        self,
        cells: NDArray[np.str_],
        words: tuple[str, ...],
        title: str,
        directions: tuple[Direction, ...],
        folding: Folding,
        backend: str | None,
    ) -> None:
        self._cells, self._words, self._title = cells, words, title
        self._directions, self._folding, self._backend = directions, folding, backend
        self._grid: tuple[tuple[str, ...], ...] | None = None
        self._matches: Matches | None = None

    @property
    def grid(self) -> tuple[tuple[str, ...], ...]:
        """The rows of cells, with "" for a hole."""
        if self._grid is None:
            self._grid = tuple(map(tuple, self._cells.tolist()))
        return self._grid

    @property
    def words(self) -> tuple[str, ...]:
        """The words as they were given, less any second listing of one."""
        return self._words

    @property
    def title(self) -> str:
        """The title, or ""."""
        return self._title

    @property
    def matches(self) -> Matches:
        """The answer key: one match for each word, in order. An occurrence inside a longer word is left out."""
        if self._matches is None:
            lexicon = Lexicon(self._words, backend=self._backend, **self._folding._asdict())
            found = lexicon.find(self._cells, directions=self._directions)
            if len(found) > len(self._words):
                hosts = find_hosts(each := list(found), [])
                found = found._select(np.array([match not in hosts for match in each]))
            self._matches = found
        return self._matches

    def to_svg(self, solved: bool = False) -> str:
        """Draw the title, the grid and the sorted words.

        Parameters
        ----------
        solved : bool
            Outline each word in the grid.

        Returns
        -------
        str
            The text of an SVG file. A notebook shows it as the picture.
        """
        from .._drawing import svg

        return svg.document(picture(self, as_flag(solved, "solved")))

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self._cells.size <= _MOST_CELLS_SHOWN_UNASKED else None

    def __getstate__(self) -> dict[str, Any]:
        return {
            "grid": self.grid,
            "words": tuple(map(str, self._words)),
            "title": self._title,
            "directions": tuple(each.name for each in self._directions),
            "folding": self._folding._asdict(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        cells, directions = np.array(state["grid"], np.str_), tuple(Direction[name] for name in state["directions"])
        WordSearch.__init__(self, cells, state["words"], state["title"], directions, Folding(**state["folding"]), None)

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, WordSearch) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.grid, self._words))

    def __repr__(self) -> str:
        (height, width), title = self._cells.shape, f" {self._title!r}" if self._title else ""
        return f"<WordSearch{title}: {len(self._words)} words in {height} x {width}>"


def sorted_words(made: WordSearch) -> list[str]:
    """The words in alphabetical order, whatever their case, accents and punctuation."""
    folding = Folding(ignore_case=True, ignore_accents=True, ignore_punctuation=True, turkic=False)
    return sorted(made.words, key=lambda word: folding.words(word).translate(_SORTING))


def picture(made: WordSearch, solved: bool) -> "Picture":
    """The puzzle as one of the pictures of an SVG file."""
    from .._drawing.puzzle_svg import draw_word_search

    return draw_word_search(made._cells, made.title, sorted_words(made), list(made.matches) if solved else [])
