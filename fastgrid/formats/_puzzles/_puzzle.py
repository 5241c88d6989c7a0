"""What the layouts share."""

import re
from typing import NamedTuple

Grid = list[str] | list[list[str]]

_PUZZLE_NUMBER = re.compile(
    r"\W*(?:puzzle|word ?search|case|test)[ #]+\d+(?:\W*| ?[-:.\u2013\u2014] (?!answer|solution).*)", re.IGNORECASE
)


class Puzzle(NamedTuple):
    """A grid and its words, ready for `find_words`, and the line of the file on which it begins.

    The grid is rows of text, with spaces for holes, or rows of cells if a cell holds several letters.
    `words` is empty if the file lists none.
    """

    grid: Grid
    words: tuple[str, ...]
    line: int


class Hints(NamedTuple):
    """What the caller has said about a file."""

    cells: str | None
    skip: int | None
    rows: int | None
    phrases: bool | None
    has_words: bool


def is_puzzle_number(text: str) -> bool:
    """Whether a line is a title such as `Puzzle 2`, which begins one of several."""
    return _PUZZLE_NUMBER.fullmatch(text) is not None


Puzzle.__module__ = "fastgrid.formats"
