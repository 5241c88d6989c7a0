"""Maps drawn in text, a character a cell. The doubt in them is always which spaces are cells."""

import re

from .._labels import without_packed_labels
from .._margins import drawn_rows, is_spread_out, packed_lines, ragged_row, unindented
from .._source import File, Line
from .._table import Table
from ._legend import FLOORS, MARKERS, WALLS, Legend, Rows

_AS_EMOJI = "\ufe0f"  # keyboards add it, unseen, to the squares that maps are drawn with


def read_rows(table: Table, legend: Legend, cells: str | None) -> Rows:
    file = table.file
    lines = [Line(number, text.replace(_AS_EMOJI, "")) for number, text in packed_lines(file)]
    rows = {number: text.rstrip() for number, text in lines if text.strip()}
    if not rows:
        raise file.error(None, "no map found" + ("; if its rows are letters, use --skip 0" if table.titles else ""))
    if not any("\t" in row.lstrip() for row in rows.values()):
        rows = {number: row.expandtabs() for number, row in rows.items()}
    if (bare := without_packed_labels([*rows.values()])) != [*rows.values()] and not re.search(r"\d", "".join(bare)):
        rows = dict(zip(list(rows)[-len(bare) :], bare, strict=True))
    symbols = set().union(*rows.values())
    if symbols <= set("01") and not legend.is_given:
        raise file.error(None, "a map of 0 and 1 can be read both ways; say which is the wall: --walls 1 or --walls 0")

    if not cells and symbols & set("[{") and symbols & set(",;") and symbols & set("01"):
        advice = "write each row in brackets of its own, or use --cells packed if the brackets are cells"
        raise file.error(None, f"this looks like a program's list, but not one of rows alone; {advice}")

    has_floor_symbol = any(symbol in FLOORS - {" "} or symbol.isdigit() for symbol in symbols)
    width = max(map(len, rows.values()))
    if has_floor := has_floor_symbol or _is_walled(rows):
        inside = range(min(rows), max(rows))
        gaps = (number for number, text in lines if number in inside and text.isspace() and len(text) >= width)
        rows = dict(sorted((rows | dict.fromkeys(gaps, " " * width)).items()))
    else:
        rows = _with_empty_rows(file, lines, rows, width)
    rows = unindented(table, rows, has_floor=has_floor)
    if has_floor_symbol and cells != "packed" and is_spread_out(rows.values()):
        rows = {number: "".join(row.split()) for number, row in rows.items()}
    elif cells == "spaced" or (cells is None and _is_spaced(file, rows, has_floor_symbol)):
        if number := next((number for number, row in rows.items() if row[1::2].strip()), None):
            raise file.error(number, "the cells of this row are not one space apart")
        rows = {number: row[::2] for number, row in rows.items()}
    width = max(map(len, rows.values()))
    table.check_grid(list(rows), width)
    is_floor_drawn = has_floor_symbol and ("," in symbols or not any(" " in row.rstrip() for row in rows.values()))
    if is_floor_drawn and (ragged := ragged_row({number: len(row) for number, row in rows.items()})):
        file.warn(ragged[0], f"{ragged[1]} read as free{table.advice(ragged[0])}")
    return rows


def _is_walled(rows: Rows) -> bool:
    """Whether walls line both sides, so that no space beyond them and no empty line can be part of the map."""
    extents = {(len(row), len(row.lstrip())) for row in rows.values()}
    sides = {row.lstrip()[side].upper() for row in rows.values() for side in (0, -1)}
    return len(rows) > 2 and len(extents) == 1 and sides <= WALLS | MARKERS | set("|+")


def _with_empty_rows(file: File, lines: list[Line], rows: Rows, width: int) -> Rows:
    """Where spaces are the floor, an empty line between rows is a row that an editor trimmed.

    Above and below, only spaces that fill out the rectangle are rows.
    """
    lengths = {len(text) for number, text in lines if number in rows}
    lines = drawn_rows(lines, " " * width if lengths == {width} else None)
    if empty := next((number for number, text in lines if not text), None):
        file.warn(empty, "reading this empty line as a row of free cells; draw free cells as dots to be sure")
    if min(lengths) > width:
        file.warn(min(rows), "ignoring the spaces that end every row; draw free cells as dots to keep them")
    return {number: rows.get(number, "") for number, _ in lines}


def _is_spaced(file: File, rows: Rows, has_floor_symbol: bool) -> bool:
    if max(map(len, rows.values())) < 3 or any(row[1::2].strip() for row in rows.values()):
        return False
    if not has_floor_symbol and any(re.search(r"(\S) \1", row) for row in rows.values()):
        cause = "every other column is empty, and could be free or just spacing: use --cells packed or spaced"
        raise file.error(min(rows), cause)
    return has_floor_symbol
