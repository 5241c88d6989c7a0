"""Maps drawn in text, a character a cell. The doubt in them is always which spaces are cells."""

import re
from itertools import takewhile

from ... import _limits
from .._fields import whole_numbers
from .._labels import without_packed_labels
from .._margins import drawn_rows, is_spread_out, packed_lines, ragged_row, refuse_doubtful_spaces, unindented
from .._source import File, Line
from .._table import Table
from .._titles import has_prose
from ._legend import FLOORS, MARKERS, WALLS, Legend, Rows

_LONGEST_HEADER = 20  # lines of numbers, such as a size, a start and a goal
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
    _refuse_header(table, rows)
    if not cells and symbols & set("[{") and symbols & set(",;") and symbols & set("01"):
        advice = "write each row in brackets of its own, or use --cells packed if the brackets are cells"
        raise file.error(None, f"this looks like a program's list, but not one of rows alone; {advice}")

    has_floor_symbol = any(symbol in FLOORS - {" "} or symbol.isdigit() for symbol in symbols)
    width = max(map(len, rows.values()))
    if has_floor := has_floor_symbol or _is_walled(rows):
        inside = range(min(rows), max(rows))
        gaps = (number for number, text in lines if number in inside and text.isspace() and len(text) >= width)
        rows = unindented(dict(sorted((rows | dict.fromkeys(gaps, " " * width)).items())))
    else:
        rows = _with_empty_space(table, lines, rows, keeps_ends=cells != "spaced")
    if has_floor_symbol and cells != "packed" and is_spread_out(rows.values()):
        rows = {number: "".join(row.split()) for number, row in rows.items()}
    elif cells == "spaced" or (cells is None and _is_spaced(file, rows, has_floor_symbol)):
        if number := next((number for number, row in rows.items() if row[1::2].strip()), None):
            raise file.error(number, "the cells of this row are not one space apart")
        rows = {number: row[::2] for number, row in rows.items()}
    width = max(map(len, rows.values()))
    if not has_floor and (declared := table.declared_width(len(rows)) or 0) > width:  # an editor trimmed the rows
        with file.blame(None):
            _limits.check_shape(len(rows), declared, "the map")
        rows[min(rows)], width = rows[min(rows)].ljust(declared), declared
    table.check_grid(list(rows), width)
    # An editor trims only spaces, so a row can be short only in a map whose full rows have some.
    has_spaces = "," not in symbols and any(" " in row for row in rows.values() if len(row) == width)
    is_doubtful = has_floor_symbol and not has_spaces and not cells
    if is_doubtful and (ragged := ragged_row({number: len(row) for number, row in rows.items()})):
        line, cause = ragged
        advice = f"; if line {line} is a note, delete it" if has_prose(rows[line]) else "; draw every cell of each row"
        raise file.error(line, cause + (table.advice(line) or advice))
    return rows


def _refuse_header(table: Table, rows: Rows) -> None:
    """Lines such as `0 0` above packed digits give a start or a goal, if they have digits that the rows lack."""
    header = list(takewhile(lambda line: len(whole_numbers(rows[line]) or ()) > 1, list(rows)[:_LONGEST_HEADER]))
    if header and (advice := table.advice(header[-1])) and not table.declares(len(rows), len(rows[max(rows)])):
        below = "".join(list(rows.values())[len(header) :])
        if any(symbol not in below for line in header for symbol in rows[line].replace(" ", "")):
            raise table.file.error(header[0], f"these numbers are unlike the rows below them{advice}")


def _is_walled(rows: Rows) -> bool:
    """Whether walls line both sides, so that no space beyond them and no empty line can be part of the map."""
    extents = {(len(row), len(row.lstrip())) for row in rows.values()}
    sides = {row.lstrip()[side].upper() for row in rows.values() for side in (0, -1)}
    return len(rows) > 2 and len(extents) == 1 and min(extents)[1] > 2 and sides <= WALLS | MARKERS | {"+"}


def _with_empty_space(table: Table, lines: list[Line], rows: Rows, *, keeps_ends: bool) -> Rows:
    """Where spaces are the floor, an empty line may be a row that an editor trimmed, and spaces may end the rows.

    Above, below and to the right, only spaces that fill out the rectangle can be cells.
    """
    width, lengths = max(map(len, rows.values())), {len(text) for number, text in lines if number in rows}
    is_padded = len(lengths) == 1
    lines = drawn_rows(lines, " " * min(lengths) if is_padded else None)
    is_indented = all(row.startswith("  ") for row in rows.values())  # then a size cannot say which spaces are cells
    if keeps_ends and is_padded and (is_indented or not table.declared_width(len(lines))):
        width = max(width, min(lengths))
    kept = {number: rows.get(number, "").ljust(min(width, len(text))) for number, text in lines}
    refuse_doubtful_spaces(table, kept)
    return kept if keeps_ends else {number: row.rstrip() for number, row in kept.items()}


def _is_spaced(file: File, rows: Rows, has_floor_symbol: bool) -> bool:
    if max(map(len, rows.values())) < 3 or any(row[1::2].strip() for row in rows.values()):
        return False
    if not has_floor_symbol and any(re.search(r"(\S) \1", row) for row in rows.values()):
        cause = "every other column is empty, and could be free or just spacing: use --cells packed or spaced"
        raise file.error(min(rows), cause)
    return has_floor_symbol
