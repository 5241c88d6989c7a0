"""What the layouts of a puzzle share."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from .._fields import is_blank, is_rule
from .._source import File, Line, quote

Grid = list[str] | list[list[str]]

_NUMBERED = r"\W*(?:puzzle|word ?search|case|test)[ #]+\d+"
PUZZLE_NUMBER = re.compile(rf"{_NUMBERED}(?:\W*| ?[-:.\u2013\u2014] (?!answer|solution).*)$", re.IGNORECASE)
_KEY = re.compile(
    rf"\W*(?:answer key\b[^:,]{{0,40}}|solutions? ?|answers? ?):|{_NUMBERED}\W+(?:answer|solution)", re.IGNORECASE
)
_BARE_KEY = re.compile(r"(?!- )\W*answer key\b(?!  +\w)[^,;\t]*[,;\t]*", re.IGNORECASE)
_ENTRY = re.compile(r"[^\W\d_](?:[ '-]?[^\W\d_]{2,}+)++")
_GENERATORS_HEADING = re.compile(r"\s*find words going ", re.IGNORECASE)
_GENERATORS_NOTE = re.compile(r"\W*(?:words can go |<?all secret words>)", re.IGNORECASE)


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


def without_answer_key(file: File, lines: list[Line]) -> list[Line]:
    """The lines before an answer key, less the notes that word-search-generator writes about its words."""
    first = next((index for index, line in enumerate(lines) if line.text.strip()), 0)
    before = takewhile(lambda pair: not _opens_key(*pair), pairwise(lines[first:]))
    kept = [*lines[first : first + 1], *(line for _, line in before)]
    _refuse_if_listed(file, lines[first + len(kept) :][:2])
    return [
        Line(line.number, "Words:") if _GENERATORS_HEADING.match(line.text) else line
        for line in kept
        if not _GENERATORS_NOTE.match(line.text)
    ]


def _refuse_if_listed(file: File, opening: list[Line]) -> None:
    """A bare heading could be a word, if the next line is one that is written just like it."""
    texts = [text.strip() for _, text in opening]
    is_alike = any(all(map(case, texts)) for case in (str.islower, str.isupper, str.istitle))
    if len(texts) > 1 and is_alike and all(map(_ENTRY.fullmatch, texts)):
        advice = "if it is a heading, end it with a colon; if it is a word, put 'Words:' right above it"
        raise file.error(opening[0].number, f"{quote(texts[0])} could be a heading or a word; {advice}")


def _opens_key(above: Line, line: Line) -> bool:
    """Without a colon or a gap above it, `answer key` is one of the words."""
    if _KEY.match(line.text):
        return True
    is_apart = is_blank(above.text) or is_rule(above.text) or above.number < line.number - 1 or line.text[:1] == "#"
    return is_apart and _BARE_KEY.fullmatch(line.text) is not None
