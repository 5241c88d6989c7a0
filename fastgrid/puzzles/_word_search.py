"""A made puzzle."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._direction import Direction
from .._flags import as_flag
from .._text_direction import is_right_to_left
from .._words.folding import Folding
from .._words.lexicon import Lexicon
from .._words.matches import Matches
from ._proofreading import find_enclosing
from ._style import Style

if TYPE_CHECKING:
    from .._drawing.svg import Picture

_MOST_CELLS_SHOWN_UNASKED = 10_000


class WordSearch:
    """A word search from `make`. It is immutable, can be pickled, and equals another that is the same puzzle.

    Examples
    --------
    >>> from fastgrid import puzzles
    >>> made = puzzles.make(["cat", "CAT"], (1, 3), directions="W")
    >>> made.grid, made.words, made.matches[0].start
    ((('T', 'A', 'C'),), ('cat',), (0, 2))
    """

    __slots__ = (
        "_backend",
        "_cells",
        "_clues",
        "_directions",
        "_folding",
        "_grid",
        "_matches",
        "_message",
        "_style",
        "_title",
        "_words",
    )

    def __init__(
        self,
        cells: NDArray[np.str_],
        words: tuple[str, ...],
        title: str,
        directions: tuple[Direction, ...],
        folding: Folding,
        backend: str | None,
        clues: tuple[tuple[str, str], ...] = (),
        message: str | None = "",
        style: Style | None = None,
    ) -> None:
        self._cells, self._words, self._title = cells, words, title
        self._directions, self._folding, self._backend = directions, folding, backend
        self._clues, self._style = clues, style or Style()
        self._message = message  # None from a pickle that did not keep it, whose message runs from the left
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
        """The words as they were given. A word that was listed twice appears once."""
        return self._words

    @property
    def title(self) -> str:
        """The title, or ""."""
        return self._title

    @property
    def clues(self) -> dict[str, str]:
        """A new dict with the clue of each word that has one."""
        return dict(self._clues)

    @property
    def message(self) -> str:
        """The message as it was given, or ""."""
        return self._message or ""

    @property
    def matches(self) -> Matches:
        """The answer key, with one match for each word, in order. An occurrence inside a longer word is left out."""
        if self._matches is None:
            lexicon = Lexicon(self._words, backend=self._backend, **self._folding._asdict())
            found = lexicon.find(self._cells, directions=self._directions)
            if len(found) > len(self._words):
                enclosing = find_enclosing(each := list(found), [])
                found = found._select(np.array([match not in enclosing for match in each]))
            if self._message != "":
                found._reads_from_right = is_right_to_left(self.message)
            self._matches = found
        return self._matches

    def to_svg(self, solved: bool = False) -> str:
        """Draw the puzzle's page: its title, its grid, its sorted words or its clues, and blanks for any message.

        Parameters
        ----------
        solved : bool
            Outline each word in the grid, and give the answers and the message.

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
            "clues": self._clues,
            "message": self._message,
            "style": self._style._asdict(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        cells, directions = np.array(state["grid"], np.str_), tuple(Direction[name] for name in state["directions"])
        puzzle = cells, state["words"], state["title"], directions, Folding(**state["folding"]), None
        WordSearch.__init__(
            self, *puzzle, state.get("clues", ()), state.get("message"), Style(**state.get("style", {}))
        )

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, WordSearch) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.grid, self._words))

    def __repr__(self) -> str:
        (height, width), title = self._cells.shape, f" {self._title!r}" if self._title else ""
        return f"<WordSearch{title}: {len(self._words)} words in {height} x {width}>"


def picture(made: WordSearch, solved: bool) -> "Picture":
    """The puzzle as one of the pictures of an SVG file."""
    from .._drawing.page_svg import draw_word_search
    from ._page import page_of

    return draw_word_search(page_of(made, made._style), list(made.matches) if solved else [])
