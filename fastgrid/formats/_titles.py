"""What may stand above the rows of any file: a title, and a size.

A title is marked as one, by a colon, a `#` or an underline, or else it is unlike the rows. Above values that means
words. Above letters, which look like words themselves, it means a letter case of its own.

A size is one or two numbers that are unlike the row below them. It is held against the grid once that has been read.
"""

import re
from collections.abc import Callable, Sequence

from ._fields import FORMULA_ERROR, PADDING, filled_length, is_rule, split, whole_numbers
from ._labels import without_named_label
from ._source import Line

_HEADING = re.compile(r"(?:#+|//) \w\w|([-=~])\1+[ <\[(]{1,3}\w[\w ]+[ >\])]{1,3}\1\1+$")  # but --AB-- is a row
_WORD = re.compile(r"[^\W\d_]{2,}")
_TIMES = re.compile(r"(?<=\d) *[xX×*|] *(?=\d)")
_PLAIN_SIZE = re.compile(r"[0-9]{1,9}(?: [0-9]{1,9})?")
_NO_SIZE = re.compile(r"\s*[,;|]|.*\d\.(?!\d)")  # a row that opens with a hole, or a numbered item
_LONGEST_SIZE = 80  # characters; a longer line is a row, and need not be parsed twice


def is_heading(text: str) -> bool:
    """Whether a line announces what follows, as `Animals:`, `# Animals` and `== Animals ==` do."""
    text = text.strip(PADDING)
    return text.endswith((":", "：")) or _HEADING.match(text) is not None


def continues_comment(above: str, text: str) -> bool:
    """Whether a line is the lone `#` or `//` that stands for an empty line in a comment."""
    return text.removesuffix(" ") in ("#", "//") and above.split()[0] == text.strip()


def is_underlined(lines: Sequence[Line]) -> bool:
    """Whether the first line has a rule below it. Where there are more rules, they only divide the lines."""
    return len(lines) > 2 and is_rule(lines[1].text) and not any(is_rule(text) for _, text in lines[2:])


def has_own_case(text: str, rows: str) -> bool:
    """Whether the rows are all in one letter case, and a line is not."""
    return any(case(rows) == rows and case(text) != text for case in (str.upper, str.lower))


def has_prose(text: str) -> bool:
    """Whether a line begins with more kinds of letter than a map is drawn in."""
    return len(set(filter(str.isalpha, text[:80]))) > 2


def is_words_above_cells(text: str, row: str, style: str, is_cell: Callable[[str], bool]) -> bool:
    """Whether a line is words, beside a divided `row`. A row with a slip in it is not: that must be refused."""
    is_figures = any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
    if is_figures or FORMULA_ERROR.search(text):
        return False
    if is_heading(text) and _WORD.search(text):
        return True
    cells = without_named_label(list(filter(None, split(text, style))), is_cell)
    values = sum(map(is_cell, cells))
    if 2 * values < len(cells):
        return True
    # A word and a number or two, as in `Level 3`, could also be a row that opens with a slip.
    is_numbered_word = 0 < values < 3 and not is_cell(cells[0])
    has_other_width = len(cells) != filled_length(split(row, style))
    return is_numbered_word and (has_other_width or (style == "spaced" and values == 1))


def is_words_above_drawing(text: str, rows: Sequence[str], is_word: Callable[[str], bool]) -> bool:
    """Whether a line is words, beside packed `rows`. One that is as wide must also lack the drawing's symbols."""
    has_word = any(map(is_word, _WORD.findall(text)))
    if len(text.rstrip()) != len(rows[-1].rstrip()):
        return has_word or (is_heading(text) and any(map(str.isalpha, text)))
    if not has_word or re.search(r"[^\w ,:!?'()/-]", text):
        return False
    letters = set(filter(str.isalpha, text))
    return 2 * len(letters.intersection("".join(rows))) < len(letters)


def size_on(text: str) -> list[int]:
    """The numbers of a line that could give a size or a count, such as `7 8`, `7x8` or `7`."""
    if _PLAIN_SIZE.fullmatch(text):  # a batch has several for each puzzle
        return list(map(int, text.split()))
    if len(text.strip(PADDING)) >= _LONGEST_SIZE or _NO_SIZE.match(text):
        return []
    numbers = whole_numbers(_TIMES.sub(" ", text))
    return numbers if numbers and len(numbers) <= 3 and min(numbers) >= 0 else []


def size_line(lines: Sequence[Line], style: str) -> Line | None:
    """The first line if it gives a size, or the first two as one. Numbers that could be a row must fit those below."""
    if [len(size_on(text)) for _, text in lines[:2]] == [1, 1] and lines[2:]:
        first, second, row = (len(text if style == "packed" else split(text, style)) for _, text in lines[:3])
        if max(first, second) < row:
            lines = [Line(lines[1].number, f"{lines[0].text.strip(PADDING)} {lines[1].text}"), *lines[2:]]
    if len(lines) < 2:
        return None
    heights = {len(lines) - 1, lines[-1].number - lines[0].number}  # lines of spaces may be rows
    return lines[0] if any(_is_size(lines[0].text, lines[1].text, height, style) for height in heights) else None


def _is_size(text: str, row: str, height: int, style: str) -> bool:
    if len(size := size_on(text)) not in (1, 2):
        return False
    width, rows_have_digits = len(split(row, style)), any(map(str.isdigit, row))

    is_as_wide = len(split(text, style)) == width or (style == "packed" and len(text) == len(row))
    if is_as_wide:  # `2 3` above `#.#`, or above `101`, which has no gap
        has_own_mark = width in size and any(not (at.isdigit() or at in row.strip()) for at in text.strip())
        return (has_own_mark or not rows_have_digits) and height in size

    could_be_short_row = rows_have_digits and set(text) <= set("01 \t,;|")
    names_a_side = size == [height, width] or bool({height, width} & set(size) - {1})
    return names_a_side or not could_be_short_row


def declared_width(text: str, height: int) -> int | None:
    """The other side of a size that names this height, since judges differ on which comes first."""
    size = size_on(text)
    return sum(size) - height if len(size) == 2 and height in size else None


def size_fits(text: str, height: int, width: int) -> bool:
    return size_on(text) == [height] or declared_width(text, height) == width
