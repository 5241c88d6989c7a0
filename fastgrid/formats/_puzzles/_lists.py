"""The words around a typed puzzle's grid, among its title, its instructions and its footer."""

import re
from itertools import dropwhile, groupby

from .._fields import is_blank, is_rule
from .._source import File, Line, quote
from .._titles import has_own_case, is_heading
from .._word_lists._entries import (
    announces_words,
    entries_on,
    has_dividers,
    is_marked_item,
    list_lines,
    without_heading,
)
from .._word_lists._parsing import parse_counted_words, parse_words
from .._word_lists._title import TITLE_OR_WORD, take_title
from ._packed_grid import USUAL_TITLE
from ._puzzle import Grid, Hints

_FEWEST_SURE_WORDS = 3  # fewer, above a grid, are as likely its title
_LONGEST_NOTE = 2  # lines
_SHORT_ENTRY = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,2}")
_SENTENCE_ENDS = (".", "!", "?")


def read_words(file: File, above: list[Line], below: list[Line], grid: Grid, hints: Hints) -> list[str]:
    """The words below the grid, and those above it under a heading. Any other list above must be the only one.

    Unless the grid has digits, a number above it is a size, or part of a title.
    """
    is_digits = any(cell.isdigit() for cell in grid[len(grid) // 2])
    heading = next((index for index in range(len(above)) if _opens_list(above, index)), None)
    lines = [line for line in above if not is_blank(line.text) and (is_digits or not line.text.strip().isdigit())]
    has_list_above = heading is not None or _ends_in_list(list_lines(lines))
    ending = "".join(text for _, text in below).rstrip()[-1:]
    ends_as_note = ending in _SENTENCE_ENDS or (ending.isdigit() and not is_digits)
    is_listed = has_list_above or (bool(lines) and ends_as_note)
    words = parse_counted_words(file, without_notes(file, below, hints, is_listed=is_listed), hints.phrases, grid)
    if heading is not None:
        return parse_counted_words(file, without_notes(file, above[heading:], hints), hints.phrases, grid) + words
    if not words:
        return _words_above(file, lines, grid, hints)
    if has_list_above and hints.skip is None and not any(announces_words(text) for _, text in below):
        advice = "put 'Words:' above these lines if they are words, and above those below the grid if not"
        raise file.error(list_lines(lines)[0].number, f"there could be words both above and below the grid; {advice}")
    return words


def without_notes(file: File, lines: list[Line], hints: Hints, *, is_listed: bool = False) -> list[Line]:
    """A list without a note at either end: a line or two that an empty line sets apart, and that is unlike the entries.

    If the words are `is_listed` elsewhere, the lines may be a note alone.
    """
    filled = [line for line in without_heading(lines) if not is_rule(line.text)]
    runs = groupby(enumerate(filled), lambda each: each[1].number - each[0])
    blocks = [[line for _, line in run] for _, run in runs]
    if hints.phrases or len(blocks) < 2 - is_listed:
        return lines
    notes: list[Line] = []
    for block in (blocks[0], blocks[-1])[: len(blocks)]:
        if len(block) <= _LONGEST_NOTE and all(_could_be_note(text) for _, text in block):
            others = list_lines(line for line in filled if line not in block and line not in notes)
            entries = [entry for _, text in others for entry in entries_on(text, None)]
            is_lesser = len(entries) > 1 or "".join(entries).count(" ") >= sum(text.count(" ") for _, text in block)
            if all(_is_unlike(text, entries, is_lesser=is_lesser) for _, text in block) if entries else is_listed:
                notes += block
    for number, text in notes:
        file.pass_over(number, f"reading {quote(text)} as a note; if it is to be found, use --phrases")
    return [line for line in lines if line not in notes]


def _could_be_note(text: str) -> bool:
    text = text.strip(" \t,;")
    is_entries = is_marked_item(text) or "  " in text or (has_dividers(text) and not text.endswith(_SENTENCE_ENDS))
    is_one_case = text.replace(" ", "").isalpha() and (text.islower() or text.isupper())
    return " " in text and not (is_entries or is_one_case or is_heading(text) or announces_words(text))


def _is_unlike(text: str, entries: list[str], *, is_lesser: bool) -> bool:
    """Whether a line has a closing mark or a number that no entry has, or if it `is_lesser`, a case or a length."""
    is_sentence = text.rstrip().endswith(_SENTENCE_ENDS) and not any(at.endswith(_SENTENCE_ENDS) for at in entries)
    is_long = len(text.split()) > 1 + max(len(entry.split()) for entry in entries)
    has_number = re.search(r"\d", text) and not re.search(r"\d", "".join(entries))
    return bool(is_sentence or has_number or (is_lesser and (is_long or has_own_case(text, "".join(entries)))))


def _opens_list(lines: list[Line], index: int) -> bool:
    """In the midst of a list, `words` is one of them."""
    text = lines[index].text
    before = lines[index - 1].text if index else ""
    is_amid = text.strip().isalpha() and not (is_blank(before) or is_rule(before) or is_heading(before))
    return announces_words(text) and not is_amid


def _ends_in_list(lines: list[Line]) -> bool:
    """Whether the last of some lines are short entries in one letter case, as a title or instructions are not."""
    is_divided = any(has_dividers(text) or len(entries_on(text, None)) >= _FEWEST_SURE_WORDS for _, text in lines[-1:])
    entries = [
        entry for _, text in lines[-1 if is_divided else -_FEWEST_SURE_WORDS :] for entry in entries_on(text, None)
    ]
    is_one_case = any(all(map(case, entries)) for case in (str.islower, str.isupper, str.istitle))
    return (
        (is_divided or len(entries) >= _FEWEST_SURE_WORDS) and is_one_case and all(map(_SHORT_ENTRY.fullmatch, entries))
    )


def _words_above(file: File, lines: list[Line], grid: Grid, hints: Hints) -> list[str]:
    """The words of the lines above a grid that has no other list, less their title."""
    if hints.skip is not None:
        return parse_words(file, lines, hints.phrases)
    lines = list(dropwhile(lambda line: USUAL_TITLE.match(line.text) or is_rule(line.text), lines))
    listed = list_lines(lines)
    text = " ".join(text for _, text in listed)
    is_one_case = text in (text.lower(), text.upper())
    is_list = "  " in text or any(has_dividers(text) or is_marked_item(text) for _, text in listed)
    if is_list or not listed or len(text.split() if is_one_case else listed) >= _FEWEST_SURE_WORDS:
        return parse_counted_words(file, take_title(file, lines, is_whole_file=False)[1], hints.phrases, grid)
    if is_one_case or len(listed[-1].text.split()) >= _FEWEST_SURE_WORDS:
        cause = f"{quote(listed[-1].text)} could be a title, or the list of words"
        raise file.error(listed[-1].number, f"{cause}; {TITLE_OR_WORD}")
    file.pass_over(listed[0].number, f"reading {quote(text)} as a title; {TITLE_OR_WORD}", quietly=True)
    return []
