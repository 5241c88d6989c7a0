"""How a table's lines divide into cells.

The delimiter is the first of tab, semicolon, comma, bar and space that divides most lines into cells of the reader's
kind. Where none does, the rows are packed, a character a cell.
"""

from collections.abc import Callable
from itertools import dropwhile, takewhile
from typing import NamedTuple

from . import _fields, _titles
from ._fields import is_number, is_rule, split
from ._labels import find_labels, without_named_label

_SAMPLE = 50  # so many rows, and so many cells of each, tell the delimiter


class Kind(NamedTuple):
    """What a reader's cells can be. That is all that differs from one table to another."""

    is_cell: Callable[[str], bool] = lambda field: not field or is_number(field)
    is_word: Callable[[str], bool] | None = None  # of a run of letters in packed rows; None if rows are never packed
    is_divided: Callable[[str, list[str]], bool] = lambda style, cells: True  # if not, the delimiters are cells too
    has_letter_cells: bool = True  # whether a word could be a packed row
    is_grid: bool = True  # only a grid has labels or a size
    plural: str = "tables"  # for messages
    flags: str = "--"  # how the command's options for this file begin


def find_style(opening: list[str], kind: Kind) -> str:
    """The style of a table that opens with these lines."""
    untitled = list(dropwhile(_titles.has_prose, opening))
    below = list(dropwhile(_titles.size_on, untitled))
    is_size_above_symbols = 0 < len(below) < len(untitled) and not any(map(str.isdigit, below[0]))
    texts = (below if is_size_above_symbols else opening)[-_SAMPLE:]
    for style in _fields.DIVIDED_STYLES:
        share = 1 if style == "spaced" else 0.75  # of a row's fields must be cells: a slip does not hide a delimiter
        rows, others = list[list[str]](), 0
        for text in texts:
            row = split(text, style)[:_SAMPLE]
            cells = without_named_label(row, kind.is_cell)
            if len(row) > 1 and sum(map(kind.is_cell, cells)) >= share * len(cells):
                rows.append(cells)
            elif rows or not _titles.has_prose(text):  # a title has no say
                others += style == "spaced" or not is_rule(text)
        columns = {column for row in rows for column, cell in enumerate(row) if cell or style != "tab"}
        is_enclosed = bool(rows) and all(len(row) > 2 and not (row[0] or row[-1] or "".join(row)[1:]) for row in rows)
        if len(columns) < 2 and not is_enclosed:  # tabs may only indent or trail the lines
            continue
        ends_divided = len(split(texts[-1], style)) > 1
        is_usual = len(rows) >= others if ends_divided else len(rows) > others and style != "spaced"
        if is_usual and kind.is_divided(style, [cell for row in rows for cell in row]):
            return style
    return "packed" if kind.is_word and not _is_printed_with_labels(opening) else "spaced"


def _is_printed_with_labels(texts: list[str]) -> bool:
    """Whether the lines end in spaced rows that have labels above and before them, whatever their cells are."""
    rows = [text.split() for text in texts if not is_rule(text)]
    body = list(takewhile(lambda row: len(row) == len(rows[-1]), reversed(rows)))
    return len(rows) > len(body) > 1 and all(find_labels(rows[-len(body) - 1 :]))
