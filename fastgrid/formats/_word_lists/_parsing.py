"""The words of some lines that are known to be a list, on their own or in a puzzle."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile

from ... import _limits
from ..._errors import ParseError
from .._fields import FORMULA_ERROR, PADDING, delimiter_of, split
from .._json import json_text, json_values
from .._source import File, Line, quote
from . import _tables
from ._entries import (
    STRAY_MARK,
    announces_words,
    entries_on,
    is_marked_item,
    is_wrapped,
    list_lines,
    without_heading,
    without_numbers,
)
from ._headers import only_words
from ._listed import LONGEST_PHRASE, SAMPLE
from ._title import check_bare_heading

LIST_START = re.compile(r"""(?:\w+ *= *)?(?=\[\s*(?:["']|$))""")

_RARE = 3  # one line in so many
_MOST_MISSING = 10  # from a short list that its count still belongs to
_FEWEST_IN_COLUMNS = 8  # words; fewer, on lines of equal length, may as well be phrases
_PHRASES_OR_WORDS = "--phrases keeps each line whole, and --no-phrases divides it at the spaces"
_STATED_COUNT = re.compile(r"\((\d{1,9})\)[\s*]*(?::|\W*$)")


def parse_words(
    file: File, lines: Iterable[Line], phrases: bool | None, count: int | None = None, cells: str | None = None
) -> list[str]:
    """The entries of some lines. A `count` that the file gives helps to tell phrases from words."""
    lines = list_lines(lines)
    if "".join(words := [text for _, text in lines]).isalpha():  # as dictionaries and judges have them
        check_words(file, words, lines)
        return words
    opening = LIST_START.match(lines[0].text) if lines else None
    if opening and lines[-1].text.rstrip(";").endswith("]"):  # a list as JSON or a program has it
        lines[0] = Line(lines[0].number, lines[0].text[opening.end() :])
        with suppress(ParseError):
            return json_words(file, lines, phrases)
        lines = [Line(number, inside) for number, text in lines if (inside := text.strip("[]; "))]
    if len(lines) == 1 and not (phrases or cells) and (cell := re.fullmatch(r'"([^"]+,[^"]+)"[\t,;]*', lines[0].text)):
        lines = list_lines([Line(lines[0].number, cell[1])])  # the whole list was typed into one cell
    lines = without_numbers(only_words(file, lines, cells))
    if not cells and phrases is None:
        _refuse_clues(file, lines)
    cells = cells or (file.sheet.style if file.sheet and len(lines) > 1 else None)
    words = [word for _, text in lines for word in ([text] if text.isalpha() else entries_on(text, cells))]
    if " " in "".join(words) and not _has_phrases(file, lines, words, phrases, count, cells):
        words = [part for word in words for part in word.split() if part.strip("-.'")]
    check_words(file, words, lines)
    if phrases is None:
        _check_marks(file, words, lines)
    return words


def parse_counted_words(
    file: File, lines: list[Line], phrases: bool | None, grid: Sequence[Sequence[str]] | None, cells: str | None = None
) -> list[str]:
    """The same for a list that may open with a heading such as `Words (12)`, or with its count on a line of its own.

    `grid` is the puzzle's, if the list is part of one.
    """
    listed = without_heading(lines)
    line, count = 0, None
    for heading in takewhile(lambda line: line not in listed[:1], lines):
        if announces_words(heading.text):
            check_bare_heading(file, heading, listed[0].text, grid)
            if stated := _STATED_COUNT.search(heading.text):
                line, count = heading.number, int(stated[1])
    listed = list_lines(listed)
    if count is None and _opens_with_count(listed):
        line, count = listed[0].number, int(listed.pop(0).text.strip(PADDING))
    words = parse_words(file, listed, phrases, count, cells)
    if count not in (None, len(words)):
        advice = f"; if it is pandas' header, use --skip {line}" if count == 0 and grid is None else ""
        raise file.error(line, f"this line counts {count} words, but the list has {len(words)}{advice}")
    return words


def _opens_with_count(lines: list[Line]) -> bool:
    """Whether a number stands above words. One that is far more than they are is itself a word, such as 1984."""
    first = lines[0].text.strip(PADDING) if len(lines) > 1 else ""
    if not (first.isdecimal() and len(first) < len(str(_limits.MAX_WORDS)) and re.search(r"[^\W\d]", lines[1].text)):
        return False
    return int(first) <= _MOST_MISSING + 2 * sum(len(re.findall(r"\w+", text)) for _, text in lines[1:])


def check_words(file: File, words: list[str], lines: list[Line]) -> None:
    """Refuse a list that is over the limits."""
    with file.blame(lines[-1].number if lines else None):
        _limits.check_count(len(words), _limits.MAX_WORDS, "words")
    if len(longest := max(words, key=len, default="")) > _limits.MAX_WORD_LENGTH:
        cause = f"the word {quote(longest)} is over the limit of {_limits.MAX_WORD_LENGTH:,} letters"
        raise file.error(_line_of(longest, lines), cause)


def json_words(file: File, lines: list[Line], phrases: bool | None) -> list[str]:
    words: list[str] = []
    for line, value in json_values(file, iter(lines)):
        listed = value.get("words") if isinstance(value, dict) else value
        if not (isinstance(listed, list) and all(isinstance(word, str) for word in listed)):
            raise file.error(line, 'a word list in JSON must be a list of strings, or an object with one as "words"')
        words += [json_text(file, line, word, "each word").strip() for word in listed if word.strip()]
    check_words(file, words, lines)
    return " ".join(words).split() if phrases is False else words


def refuse_rare_commas(file: File, lines: list[Line]) -> None:
    """In a list of one entry a line, a comma may be part of one, as in `Buffalo, African`."""
    divided = list_lines(line for line in lines if "," in line.text and re.fullmatch(r'[^",]+,[^"]*\w,*', line.text))
    divided = [] if any(is_wrapped(text) for _, text in divided) else divided
    if divided and len(divided) * _RARE <= len(list_lines(lines)):
        advice = "--cells packed keeps each line whole, and --cells comma divides it"
        raise file.error(divided[0].number, f"this line has a comma, though most have none; {advice}")


def _line_of(word: str, lines: list[Line]) -> int | None:
    return next((number for number, text in lines if word in text), None)


def _check_marks(file: File, words: list[str], lines: list[Line]) -> None:
    """A mark on one entry is part of it, as in `Yahoo!`. On most of them it is markup, or it begins a clue."""
    if not STRAY_MARK.search("".join(words)):
        return
    if error := next(filter(FORMULA_ERROR.fullmatch, words), None):
        raise file.error(_line_of(error, lines), f"{quote(error)} is a spreadsheet's error, in place of a word")
    marked = [mark for word in words if (mark := STRAY_MARK.search(word)) and re.search(r"[^\W\d_]{2}", word)]
    for mark in marked[:1]:
        cause = f"{quote(mark.string)} is found only where the grid has its {mark[0]!r} too"
        cause += "; delete what is no part of a word, or confirm it with --phrases"
        if 2 * len(marked) > len(words) > 1:
            raise file.error(_line_of(mark.string, lines), cause)
        file.warn(_line_of(mark.string, lines), cause)


def _refuse_clues(file: File, lines: list[Line]) -> None:
    texts = [text for _, text in lines[:SAMPLE]]
    if (
        (style := delimiter_of(texts))
        and not is_wrapped(texts[0])
        and _tables.has_clues([split(text, style) for text in texts])
    ):
        advice = "if they are clues, put the header 'word' and 'clue' above the columns; if not, use --phrases"
        raise file.error(lines[0].number, f"one column has words and another has phrases; {advice}")


def _has_phrases(
    file: File, lines: list[Line], entries: list[str], phrases: bool | None, count: int | None, cells: str | None
) -> bool:
    """Whether a single space is part of an entry: as the caller says, or else as the lines show."""
    if phrases is not None or cells:
        return cells != "spaced" if phrases is None else phrases
    sizes = [len(entry.split()) for entry in entries]
    if count is not None:
        return sum(sizes) != count
    if len(entries) != len(lines) or all(is_marked_item(text) or STRAY_MARK.search(text) for _, text in lines):
        return True
    full = sizes[:-1] or sizes  # the last line of columns may be short
    is_even = len(set(full)) == 1 and sizes[-1] <= sizes[0]
    if is_even and sizes[0] > 2 and (len(sizes) == 1 or sum(sizes) >= _FEWEST_IN_COLUMNS):
        return False
    is_two_columns = is_even and sizes[0] == 2 and (sizes[-1] == 2 or sum(sizes) >= _FEWEST_IN_COLUMNS)
    if is_two_columns or min(full) > 2 or (len(sizes) == 2 and sizes[-1] > LONGEST_PHRASE):
        raise file.error(lines[0].number, f"each line could be one phrase or several words; {_PHRASES_OR_WORDS}")
    return True
