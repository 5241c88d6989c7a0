"""The letters or numbers above a grid's columns and before its rows.

Labels count up. So may cells, by chance. A row and a column that count up are therefore labels if they leave a corner
between them, but either alone must also be unlike the cells.
"""

import re
from collections.abc import Sequence
from string import ascii_letters, ascii_uppercase

from ._fields import is_number, number, whole_number

_SAMPLE = 50  # so many rows, and so many cells of each, show what the cells are like


def is_numbering(labels: Sequence[str], fewest: int = 3) -> bool:
    """Whether labels count up from 0 or 1. `01`, `1.` and `V1` count too."""
    values = (whole_number(label.lstrip(ascii_letters).rstrip(":)")) for label in labels)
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
        if is_numbering(side, 1 if has_names else 2) and (has_names or is_numbering(top, 2)):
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


def without_packed_labels(rows: list[str]) -> list[str]:
    """Packed rows without the number and the gap before each, or the digits above their columns."""
    for body in (rows, rows[1:]) if rows[0].strip().isdecimal() else (rows,):
        labels = [match for row in body if (match := re.match(r" *(\d+[.:)]?) ", row))]
        if len(labels) == len(body) and is_numbering([label[1] for label in labels]):
            end = max(label.end() for label in labels)
            is_aligned = not any(label.string[label.end() : end].strip() for label in labels)
            return [label.string[end if is_aligned else label.end() :] for label in labels]
    return rows


def _is_lettering(labels: Sequence[str]) -> bool:
    return len(labels) > 1 and [label.upper() for label in labels] == list(ascii_uppercase[: len(labels)])


def _is_name(label: str) -> bool:
    return len(label) > 1 and not is_number(label)
