"""The empty space around a grid, which may be cells or may be no part of it.

A grid that has a `floor`, a symbol of its own for empty cells, has no need of empty space. In any other it is cells.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import takewhile
from typing import TypeVar

from .._errors import ParseError
from ._fields import filled_length
from ._source import File, Line
from ._table import Table

_Cells = TypeVar("_Cells", str, list[str])

_INDENT = 2  # spaces; nobody indents by one


def packed_lines(file: File) -> list[Line]:
    """The rest of a file, without the tabs that indent all its lines."""
    lines = file.rest()
    tabs = min((len(text) - len(text.lstrip("\t")) for _, text in lines if text.strip()), default=0)
    return [Line(number, text[tabs:]) for number, text in lines]


def unindented(rows: dict[int, str]) -> dict[int, str]:
    """Packed rows, by their lines, without the spaces that begin them all."""
    margin = _left_margin(rows.values())
    return {line: row[margin:] for line, row in rows.items()}


def refuse_doubtful_spaces(table: Table, rows: dict[int, str]) -> None:
    """Where spaces are cells, some may still be no part of the grid. `rows` are packed, and have all of them.

    A size shows them to be cells, and so do as many after the rows as before them, which no indentation would explain.
    """
    filled = [row for row in rows.values() if row.strip()]
    if not (filled and table.is_guess) or (table.declared_width(len(rows)) or 0) >= max(map(len, filled)):
        return
    is_whole = len(set(map(len, filled))) == 1
    left, right = _left_margin(filled), _left_margin(row[::-1] for row in filled) if is_whole else 0
    if empty := next((line for line, row in rows.items() if len(row) < (len(filled[0]) if is_whole else 1)), None):
        cause = "this empty line could be a row of empty cells, or could divide two grids, which need a file each"
        raise _in_doubt(table, empty, cause, rows, is_whole=is_whole)
    if left != right and (left >= _INDENT or (right and len(filled) > 1)):
        what = f"the {left} spaces before every row" if left >= _INDENT else "the spaces that end every row"
        raise _in_doubt(table, min(rows), f"{what} could be cells or a margin", rows, is_whole=is_whole)


def without_margins(table: Table, rows: dict[int, _Cells], is_edge: Callable[[list[str]], bool]) -> dict[int, _Cells]:
    """A table's rows, by their lines, where its empty fields are cells. An empty field is given as a space.

    Empty fields all round are a border of cells, and one column on the right alone is a delimiter that ends every row.
    Empty columns on one side are the margin of a sheet if the next column `is_edge`. So are empty rows, though those
    above are cells unless a title or a left margin comes with them, and then those below are cells too.
    """
    filled = [row for row in rows.values() if filled_length(row)]
    if not (filled and table.is_guess) or len(widths := set(map(len, rows.values()))) > 1:
        return rows
    left, end, width = _left_margin(filled), max(map(filled_length, filled)), min(widths)
    if table.has_labels:
        return {line: row[: max(end, table.labelled_width)] for line, row in rows.items()}
    is_empty_above, is_empty_below = (not filled_length(rows[line]) for line in (min(rows), max(rows)))
    if (left and end < width and is_empty_above and is_empty_below) or table.declares(len(rows), width):
        return rows
    has_gap_above = (left or table.titles) and is_edge(list(filled[0][left:end]))
    first = next(line for line, row in rows.items() if filled_length(row) or not has_gap_above)
    last = max(line for line, row in rows.items() if filled_length(row) or not filled_length(rows[first]))
    for side, line, is_open in (
        ("before", min(rows), left and (end < width or not is_edge([row[left] for row in filled]))),
        ("above", min(rows), left and is_empty_above and not has_gap_above),
        ("after", min(rows), width > end + 1 and not is_edge([row[end - 1] for row in filled])),
        ("below", max(rows), last < max(rows) and not is_edge(list(filled[-1][left:end]))),
    ):
        if is_open:
            cause = f"the empty fields {side} the rows could be cells or a margin"
            raise _in_doubt(table, line, cause, rows, is_whole=not table.file.sheet)
    return {line: row[left:end] for line, row in rows.items() if first <= line <= last}


def _in_doubt(table: Table, line: int, cause: str, rows: dict[int, _Cells], *, is_whole: bool) -> ParseError:
    """`--cells` settles every side at once, so the advice states the size that it gives.

    A file `is_whole` unless a workbook or an editor may have dropped its last empty cells, which no option brings back.
    """
    size = f"{len(rows):,} rows of {max(map(len, rows.values())):,} cells"
    edit = "delete the space that is no part of it and use that option, or " if is_whole else ""
    advice = f"if all the empty space is cells and the grid has {size}, use --cells {table.style}"
    return table.file.error(line, f"{cause}; {advice}; if not, {edit}write . in every empty cell")


def inner_block(table: Table, rows: dict[int, _Cells]) -> dict[int, _Cells]:
    """A table's rows, by their lines, without the empty fields around them. An empty field is given as a space."""
    filled = {line: row for line, row in rows.items() if filled_length(row) or table.label_columns}
    margin = 0 if table.label_columns else _left_margin(filled.values())
    return {line: row[margin : filled_length(row)] for line, row in filled.items()}


def is_solid(rows: Collection[Sequence[str]]) -> bool:
    """Whether rows make a rectangle that has no empty space in it."""
    return len(set(map(len, rows))) == 1 and all(row and " " not in row for row in rows)


def is_spread_out(rows: Collection[str]) -> bool:
    """Whether packed rows are alike in having three or more symbols, with gaps of one width between them."""
    texts = [row.strip() for row in rows]
    if not texts or not (start := re.match(r"\S( +)\S\1\S", texts[0])):
        return False
    gap = start[1]
    return all(
        len(text) == len(texts[0]) and gap.join(text[:: len(gap) + 1].replace(" ", "")) == text for text in texts
    )


def drawn_rows(lines: list[Line], empty_row: str | None) -> list[Line]:
    """The lines from the first that shows something to the last, and any around them that are an `empty_row`."""
    filled = [index for index, line in enumerate(lines) if line.text.strip()]
    first, last = (filled[0], filled[-1]) if filled else (0, -1)
    while first and lines[first - 1].text == empty_row:
        first -= 1
    while last + 1 < len(lines) and lines[last + 1].text == empty_row:
        last += 1
    return lines[first : last + 1]


def ragged_row(widths: dict[int, int]) -> tuple[int, str] | None:
    """The line to blame where the rows, given by their lines, differ in width, and what is odd about it."""
    widest, (usual, count) = max(widths.values()), Counter(widths.values()).most_common(1)[0]
    if usual < widest and 2 * count > len(widths):  # a letter too many, and the other rows are sound
        line = next(line for line, width in widths.items() if width == widest)
        return line, f"this row has {widest} cells, but most have {usual}"
    short = [(line, width) for line, width in widths.items() if width < widest]
    return (short[0][0], f"this row has {short[0][1]} of {widest} cells") if short else None


def _left_margin(rows: Iterable[Sequence[str]]) -> int:
    return min(
        (len(list(takewhile(lambda cell: not cell.strip(), row))) for row in rows if filled_length(row)), default=0
    )
