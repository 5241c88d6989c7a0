"""The lines above a list's words. A title looks just like an entry, so it must be marked, or be unlike the entries."""

import re
from collections.abc import Sequence
from itertools import takewhile

from ..._words.lexicon import find_words
from .._fields import PADDING, is_rule
from .._source import File, Line, quote
from .._titles import has_own_case, is_heading, is_underlined
from ._entries import (
    announces_words,
    entries_on,
    has_dividers,
    is_marked_item,
    is_wrapped,
    list_lines,
    without_heading,
    without_numbers,
)
from ._listed import AROUND_TITLE, LONGEST_PHRASE, MOST_TITLE_LINES, SAMPLE

_CASES = (str.islower, str.isupper, str.istitle)
_LONGEST_ACRONYM = 4
TITLE_OR_WORD = "if it is a title, end it with a colon; if it is a word, put 'Words:' above it"


def take_title(file: File, lines: list[Line], *, is_whole_file: bool) -> tuple[str, list[Line]]:
    """The title, which may be empty, and the lines below it."""
    if len(lines) < 2:
        return "", lines
    (number, text), rest = lines[0], lines[1:]
    title = text.strip(AROUND_TITLE)
    if announces_words(text) or is_heading(text):
        return "" if announces_words(text) else title, lines
    if is_underlined(lines) and without_heading(lines) == rest:
        return title, rest
    advice = TITLE_OR_WORD
    if is_whole_file:  # above a puzzle's grid, --skip would make the words its rows
        advice = f"--skip {number} or a colon at its end makes it a title, and --skip {number - 1} a word"
    if announces_words(rest[0].text) and not is_heading(rest[0].text):  # that line is in doubt too
        advice = "delete any title, and put 'Words:' above the first word"
    if count := _lines_above_items(lines[:SAMPLE]):
        item = lines[count].text.strip()
        if title.isalpha() and not (has_own_case(title, item) or re.match(r"\(?1\b", item)):
            if title.islower():  # a list that is copied often loses its first bullet
                raise file.error(number, f"{quote(text)} could be a title or a word; {advice}")
            file.pass_over(number, f"reading {quote(text)} as a title; {TITLE_OR_WORD}", quietly=True)
        return title, lines[count:]

    if has_dividers(text) or is_marked_item(text) or is_rule(rest[0].text) or not title or ":" in title:
        return "", lines
    entries = [text for _, text in list_lines(rest[:SAMPLE])]
    if len(entries) < 2 and not any(has_dividers(entry) or entry.count(" ") > 1 for entry in entries):
        return "", lines
    if announces_words(rest[0].text) and len(entries) > 2 and _has_own_style(entries[0], entries[1:]):
        return title, rest  # the header of a table of one column
    others = "".join(text for _, text in list_lines(rest))
    is_apart = rest[0].number > number + 1 and rest[-1].number - rest[0].number < len(rest)
    is_numbered = re.search(r" \d+$", title) and not re.search(r"\d", others)
    is_unlike = has_own_case(title, others) or is_numbered
    words = [word for entry in entries for word in entries_on(entry, None)]
    is_only_phrase = " " in title and not any(" " in word for word in words)
    is_column = is_whole_file and file.sheet and file.sheet.style == "packed"  # whose every line is one entry
    is_above_several = not is_column and has_dividers(entries[0]) and len(entries_on(entries[0], None)) > 1
    has_own_form = is_apart or is_only_phrase or is_above_several or (is_numbered and has_own_case(title, others))
    is_one = "  " not in title  # else it may be a row of entries in columns
    is_in_capitals = title.isupper() and len(title) > _LONGEST_ACRONYM and not any(map(str.isupper, words))
    is_set_off = is_apart and title[0].isupper() and (is_only_phrase or is_above_several)
    if (is_unlike and (has_own_form or others.isupper())) or (is_one and (is_in_capitals or is_set_off)):
        file.pass_over(number, f"reading {quote(text)} as a title; {advice}", quietly=not is_whole_file)
        return title, rest
    is_odd = is_unlike or (title.islower() and all(map(str.istitle, entries)))  # but so may a name be
    is_above_line = not is_column and len(entries) == 1
    is_above_row = title[0].isupper() and is_one and (is_above_several or is_above_line)
    is_above_run = (
        is_above_line and " " not in title and max(map(len, map(str.split, words)), default=0) > LONGEST_PHRASE
    )
    if is_odd or is_apart or is_wrapped(entries[0]) or is_above_row or is_above_run:
        raise file.error(number, f"{quote(text)} could be a title or a word; {advice}")
    return "", lines


def check_bare_heading(file: File, heading: Line, below: str, grid: Sequence[Sequence[str]] | None) -> None:
    """A heading such as `WORDS` could be the first entry, if it is one word that is written like the line below.

    In a puzzle that is likely only if the `grid` holds it.
    """
    text = heading.text.strip(PADDING)
    is_alike = any(case(text) and case(below) for case in _CASES)
    if text.isalpha() and is_alike and not (is_rule(below) or is_marked_item(below) or has_dividers(below)):
        with file.blame(heading.number):
            is_in_grid = grid is not None and len(find_words(grid, [text])) > 0
        if is_in_grid:
            raise file.error(heading.number, f"{quote(text)} could be a title, but the grid holds it; {TITLE_OR_WORD}")
        file.pass_over(heading.number, f"reading {quote(text)} as a title; {TITLE_OR_WORD}", quietly=grid is not None)


def _has_own_style(text: str, entries: list[str]) -> bool:
    """Whether the entries are all in small letters, in capitals or capitalised, and a line is not."""
    return any(all(map(case, entries)) and not case(text) for case in _CASES)


def _lines_above_items(lines: list[Line]) -> int:
    """How many lines stand above entries that all have a bullet, a number or a count, and lack one themselves."""
    above = len(list(takewhile(lambda line: not is_marked_item(line.text), lines[: MOST_TITLE_LINES + 1])))
    is_few = 0 < above <= MOST_TITLE_LINES and len(lines) > 2 * above
    if is_few and all(is_marked_item(text) for _, text in lines[above:]):
        return above
    return int(len(lines) > 2 and without_numbers(lines[1:]) != lines[1:] and without_numbers(lines) == lines)
