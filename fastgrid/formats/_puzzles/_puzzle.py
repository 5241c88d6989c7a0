"""What the layouts of a puzzle share."""

import re
from itertools import takewhile
from typing import NamedTuple

from .._source import File, Line, quote

Grid = list[str] | list[list[str]]

_NUMBERED = r"\W*(?:puzzle|word ?search|case|test)[ #]+\d+"
PUZZLE_NUMBER = re.compile(rf"{_NUMBERED}(?:\W*| ?[-:.\u2013\u2014] (?!answer|solution).*)$", re.IGNORECASE)
_KEY = re.compile(rf"\W*(?:answer key\b|(?:solutions?|answers?) ?:)|{_NUMBERED}\W+(?:answer|solution)", re.IGNORECASE)
_GENERATORS_HEADING = re.compile(r"\s*find words going ", re.IGNORECASE)
_GENERATORS_NOTE = re.compile(r"\W*(?:words can go |<?all secret words>)", re.IGNORECASE)
_NOTE = re.compile(
    r"\s*[A-Z].*\b[a-z]+ [a-z]+ [a-z]+\b.*[.?!]\W*$"  # a sentence
    r"|.*(?:©|https?://|\bwww\.)|\s*(?i:page \d|copyright \d|(?:created|made|generated) (?:with|by) \w)"
)
_LONGEST_NOTE = 300


class Puzzle(NamedTuple):
    """A grid and its words, ready for `find_words`, and the line of the file on which it begins.

    The grid is rows of text, with spaces for holes, or rows of cells if a cell holds several letters.
    `words` is empty if the file lists none.
    """

    grid: Grid
    words: tuple[str, ...]
    line: int


Puzzle.__module__ = "fastgrid.formats"


class Hints(NamedTuple):
    """What the caller has said about a file."""

    cells: str | None
    skip: int | None
    rows: int | None
    phrases: bool | None
    has_words: bool


def without_answer_key(lines: list[Line]) -> list[Line]:
    """The lines before an answer key, less the notes that word-search-generator writes about its words."""
    first = next((index for index, line in enumerate(lines) if line.text.strip()), 0)
    kept = [lines[first], *takewhile(lambda line: not _KEY.match(line.text), lines[first + 1 :])] if lines else []
    return [
        Line(line.number, "Words:") if _GENERATORS_HEADING.match(line.text) else line
        for line in kept
        if not _GENERATORS_NOTE.match(line.text)
    ]


def without_notes(file: File, lines: list[Line], hints: Hints) -> list[Line]:
    """The lines of a list, less a worksheet's instructions and footer."""
    notes = {line for line in lines if not (hints.phrases or line.text.isalpha()) and _is_note(line.text)}
    for number, text in sorted(notes):
        file.warn(number, f"reading {quote(text)} as a note; if it is to be found, use --phrases")
    return [line for line in lines if line not in notes]


def _is_note(text: str) -> bool:
    is_list = ":" in text.replace("://", "") or text.count(",") > 2
    return len(text) < _LONGEST_NOTE and not is_list and _NOTE.match(text) is not None
