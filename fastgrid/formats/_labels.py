"""The letters or numbers above a grid's columns and before its rows.

Labels count up. So may cells, by chance. A row and a column that count up are therefore labels if they leave a corner
between them, but either alone must also be unlike the cells.
"""

import re
from collections.abc import Callable, Sequence
from string import ascii_letters, ascii_uppercase

from ._fields import is_number, number, whole_number

_FEWEST_LABELS = 4  # fewer numbers count up by chance
_SAMPLE = 50  # so many rows, and so many cells of each, show what the cells are like


def is_numbering(labels: Sequence[str], fewest: int = 3) -> bool:
    """Whether labels count up from 0 or 1."""
    values = map(_number_in, labels)
    first = next(values, None) if len(labels) >= fewest else None
    return first in (0, 1) and all(value == n for n, value in enumerate(values, (first or 0) + 1))


def find_labels(rows: Sequence[Sequence[str]]) -> tuple[bool, bool]:
    """Whether the first row labels the columns, and whether the first column labels the rows."""
    if len(rows) < 2 or not all(rows[:2]):
        return False, False
    first, *others = rows
    side = ["".join(row[:1]) for row in others]
    counts_up = is_numbering(first[1:3], 2) or _is_lettering(first[1:3])
    has_corner = not first[0] or (_is_name(first[0]) and counts_up and not is_numbering(first[:2], 2))
    top = list(filter(None, first[has_corner:]))
    if has_corner or len(first) < len(others[0]):
        has_names = _is_lettering(top) or (has_corner and top and all(map(_is_name, top)))
        counts_too = len(top) + len(side) >= _FEWEST_LABELS and (is_numbering(top, 1) or top == ["A"])
        if is_numbering(side, 1) and (has_names or counts_too):
            return True, True
        if is_numbering(top) and _is_lettering(side):
            return True, True
    cells = [cell for row in others[:_SAMPLE] for cell in row[1:_SAMPLE] if cell.strip(" .-")]
    has_no_numbers = bool(cells) and not any(map(is_number, cells))
    if _is_lettering(top):
        has_top = 2 * sum(map(str.isalpha, cells)) < len(cells) and 2 * len({*top} & {*cells, *side}) < len(top)
    else:
        has_top = is_numbering(top) and (has_no_numbers or set(map(number, cells + side)) == {0, 1})
    return has_top, has_no_numbers and is_numbering(side if has_top else [first[0], *side])


def without_named_label(fields: list[str], is_cell: Callable[[str], bool]) -> list[str]:
    """The fields of a line, less a label such as `r1` before its first cell."""
    is_label = len(fields) > 1 and not is_cell(fields[0]) and is_cell(fields[1]) and _number_in(fields[0]) is not None
    return fields[is_label:]


def without_packed_labels(rows: list[str]) -> list[str]:
    """Packed rows without the number and the gap before each, or the digits or letters above their columns."""
    top = "".join(rows[0].split())
    for body in (rows, rows[1:]) if top.isdecimal() or _is_lettering(top) else (rows,):
        labels = [match for row in body if (match := re.match(r" *(\d+[.:)]?) ", row))]
        if len(labels) == len(body) and is_numbering([label[1] for label in labels]):
            end = max(label.end() for label in labels)
            is_aligned = not any(label.string[label.end() : end].strip() for label in labels)
            return [label.string[end if is_aligned else label.end() :] for label in labels]
    return rows


def _number_in(label: str) -> int | None:
    """The number of a label such as `1`, `01`, `1.` or `V1`."""
    return whole_number(label.lstrip(ascii_letters).rstrip(":)"))


def _is_lettering(labels: Sequence[str]) -> bool:
    return len(labels) > 1 and [label.upper() for label in labels] == list(ascii_uppercase[: len(labels)])


def _is_name(label: str) -> bool:
    return len(label) > 1 and not is_number(label)
