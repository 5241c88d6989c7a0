"""Layouts of the tile game, saved as characters or as separated numbers."""

from textwrap import dedent
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _limits
from .._text import graphemes
from ..tiles._inputs import EMPTY_CHARACTERS, kind_of
from ._fields import is_number, number, whole_number
from ._json import json_values, opens_json
from ._margins import (
    drawn_rows,
    inner_block,
    is_solid,
    is_spread_out,
    packed_lines,
    refuse_doubtful_spaces,
    unindented,
    without_margins,
)
from ._source import File, Line, Source, open_source, quote
from ._style import Kind
from ._table import Row, Table

_FLOORS = frozenset(EMPTY_CHARACTERS) - {" "}  # the symbols that show an empty cell
_MOST_CHARACTERS_PER_CELL = 32
_FEWEST_SPACED_LINES = 4  # one empty line alone does not show that a file is double-spaced
_AS_EMOJI = "\ufe0f"  # keyboards add it, unseen, to some symbols


class Layout(NamedTuple):
    """A layout of tiles, as `read_layout` returns it.

    Attributes
    ----------
    kinds : ndarray of int64
        The kind of tile on each cell, with 0 for none.
    has_characters : bool
        Whether the file had characters. If so, the kinds are their code points.
    """

    kinds: NDArray[np.int64]
    has_characters: bool


Layout.__module__ = "fastgrid.formats"


def read_layout(
    source: Source, *, cells: str | None = None, skip: int | None = None, encoding: str | None = None
) -> Layout:
    """Read a layout of tiles: a character a cell, or a table of numbers or characters.

    Parameters
    ----------
    source : path or open file
    cells, skip, encoding : optional
        As for `read_map`.

    Returns
    -------
    Layout

    Raises
    ------
    ParseError
        If a cell is no tile, the rows differ in length, or the layout is over the limit.

    Examples
    --------
    >>> import io
    >>> read_layout(io.StringIO("12, 0, 7\\n7, 12, 0\\n")).kinds.tolist()
    [[12, 0, 7], [7, 12, 0]]
    >>> read_layout(io.StringIO("A.A\\n"))
    Layout(kinds=array([[65,  0, 65]]), has_characters=True)
    """
    return read_level(source, cells=cells, skip=skip, encoding=encoding)[0]


def read_level(
    source: Source,
    *,
    rocks: str = "",
    is_shape: bool = False,
    cells: str | None = None,
    skip: int | None = None,
    encoding: str | None = None,
) -> tuple[Layout, NDArray[np.bool_]]:
    """Read a layout that may have rocks, or the shape of one that is to be dealt.

    Parameters
    ----------
    source : path or open file
    rocks : str
        The characters that are rocks, or in a table perhaps their number.
    is_shape : bool
        Whether the file only says where tiles go. Then 0 is empty in packed rows too, and so is a row's missing end.
    cells, skip, encoding : optional
        As for `read_map`.

    Returns
    -------
    layout : Layout
        A rock's cell has no tile.
    rocks : ndarray of bool

    Examples
    --------
    >>> import io
    >>> layout, rocks = read_level(io.StringIO("A#A\\n"), rocks="#")
    >>> layout.kinds.tolist(), rocks.tolist()
    ([[65, 0, 65]], [[False, True, False]])
    """
    with open_source(source, encoding, skip, cells) as file:
        _refuse_excess(file)
        is_packed, rows = _read_rows(file, rocks, is_shape, cells, skip)
        rock_number = None if is_packed else whole_number(rocks)
        characters = set(rocks) - {_AS_EMOJI} if rock_number is None else set()
        faces = {cell for _, row in rows for cell in row}
        rock_faces = {face for face in faces if face.rstrip(_AS_EMOJI) in characters}
        rock_faces |= {face for face in faces if rock_number is not None and whole_number(face) == rock_number}
        empty = rock_faces | ({"0"} if is_shape else set())
        faces = {face for face in faces - empty if face not in EMPTY_CHARACTERS}
        has_characters = is_packed or (all(len(graphemes(f)) == 1 for f in faces) and not all(map(is_number, faces)))
        kind = kind_of if has_characters else _numbered_kind
        kinds = []
        for line, row in rows:
            with file.blame(line):
                kinds.append([0 if cell in empty else kind(cell) for cell in row])
    is_rock = np.array([[cell in rock_faces for cell in row] for _, row in rows], np.bool_)
    return Layout(np.array(kinds, np.int64), has_characters), is_rock


def _read_rows(file: File, rocks: str, is_shape: bool, cells: str | None, skip: int | None) -> tuple[bool, list[Row]]:
    """Whether the rows are packed, and their cells, which make a rectangle."""
    below = [text for _, text in file.opening()[1:]]
    last = "".join(below[-2:])
    are_digits = any(map(str.isdigit, last)) and not any(map(str.isalpha, "".join(below)))

    def is_word(run: str) -> bool:
        """Letters are tiles, unless they are small above capitals, or stand above nothing but digits."""
        has_own_case = (run.istitle() or run.islower()) and bool(last) and last == last.upper()
        return len(run) > 2 and (are_digits or (has_own_case and not cells))

    def is_divided(style: str, fields: list[str]) -> bool:
        """Spaces divide only numbers: among characters they are empty cells."""
        others = [field for field in fields if not is_number(field)]
        symbols = _FLOORS.union(rocks)
        return style != "spaced" or (others != fields and all(field[0] in symbols for field in others))

    kind = Kind(
        is_cell=lambda field: is_number(field) or len(graphemes(field)) <= 1,
        is_word=is_word,
        is_divided=is_divided,
        plural="layouts",
    )
    table = Table(file, kind, cells, skip)
    is_packed = table.style == "packed"
    if not cells and table.opening and opens_json(table.opening[0].text):
        is_packed, rows = _json_rows(file)
    else:
        rows = _packed_rows(table, is_guess=not (cells or is_shape)) if is_packed else _divided_rows(table)
    if not rows:
        raise file.error(None, "no rows of cells found")
    width = max(len(row) for _, row in rows)
    with file.blame(None):
        _limits.check_layout_shape(len(rows), width)
    if is_shape and is_packed:
        rows = [Row(line, row + [" "] * (width - len(row))) for line, row in rows]
    if is_packed and not table.advice(rows[0].number) and (gap := next((line for line, row in rows if not row), None)):
        raise file.error(
            gap, "this empty line divides the rows, as if there were two layouts; write . for an empty cell"
        )
    table.check_widths(((line, len(row)) for line, row in rows), "; write . for an empty cell")
    table.check_grid([line for line, _ in rows], width)
    return is_packed, rows


def _refuse_excess(file: File) -> None:
    """Stop reading a file that is far too long to be a layout."""
    size = 0

    def counted(text: str) -> str:
        nonlocal size
        size += len(text)
        with file.blame(file.last_line + 1):
            _limits.check_layout_shape(1, size // _MOST_CHARACTERS_PER_CELL + 1)
        return text

    file.rewrite(counted)


def _json_rows(file: File) -> tuple[bool, list[Row]]:
    """The rows as `tiles deal --json` writes them, and whether they are packed."""
    (line, value), *others = json_values(file, file)
    rows = value.get("layout") if isinstance(value, dict) else value
    if others:
        raise file.error(others[0][0], "a file holds only one layout")
    if isinstance(rows, list) and all(isinstance(row, str) for row in rows):
        return True, [Row(line, graphemes(row)) for row in rows]
    if isinstance(rows, list) and all(isinstance(row, list) and list not in map(type, row) for row in rows):
        return False, [Row(line, [str(cell) for cell in row]) for row in rows]
    raise file.error(line, 'a layout in JSON must be a list of rows, or an object with one as "layout"')


def _packed_rows(table: Table, *, is_guess: bool) -> list[Row]:
    """Spaces at the ends of the rows, and lines of them, are cells only if other spaces are and they fill the shape."""
    lines = packed_lines(table.file)
    texts = [text.strip() for _, text in lines if text.strip()]
    tiles = set("".join(texts))
    if (
        is_guess and tiles & _FLOORS and is_spread_out(texts) and not any(map(str.isdigit, tiles))
    ):  # digits may be labels
        lines = [Line(number, text.replace(" ", "")) for number, text in lines]
    elif is_guess:
        _refuse_doubtful_tiles(table.file, texts)
    symbols = set(dedent("\n".join(text.rstrip() for _, text in lines)))
    is_padded = any(text.endswith(" ") for _, text in lines)
    has_floor = " " not in symbols and not symbols.isdisjoint(_FLOORS)
    is_full = (
        " " not in symbols and not is_padded and table.is_guess and len({len(text) for _, text in lines if text}) == 1
    )
    if has_floor or is_full:
        lines = [*map(Line._make, unindented(dict(lines)).items())]
    filled = [text for _, text in lines if text.strip()]
    has_spaces = any(" " in text.rstrip() for text in filled)
    lines = drawn_rows(lines, " " * len(filled[0]) if has_spaces else None)
    if len(lines) > _FEWEST_SPACED_LINES and not any(text for _, text in lines[1::2]):
        lines = lines[::2]
    trimmed, whole = ([Row(n, graphemes(t.rstrip(end))) for n, t in lines] for end in (None, "\t"))
    rows = whole if _is_rectangle(whole) and (has_spaces or not _is_rectangle(trimmed)) else trimmed
    if is_guess and _is_rectangle(rows):  # else a row is at fault, whatever the spaces are
        refuse_doubtful_spaces(table, {line: "".join(cell[0] for cell in row) for line, row in rows})
    elif not is_guess:  # a shape's rows may end anywhere
        refuse_doubtful_spaces(table, {line: text.rstrip() for line, text in lines if text.strip()})
    return rows


def _refuse_doubtful_tiles(file: File, texts: list[str]) -> None:
    """In packed rows a space may be only a gap, and a 0 may be no tile."""
    sizes = {len(graphemes(cell)) for text in texts for cell in text.split()}
    has_gaps = all(" " in text and "  " not in text for text in texts) or is_spread_out(texts)
    if len(sizes) == 1 and has_gaps:
        other = "--cells spaced skips them" if sizes == {1} else "a tile of several characters needs a number instead"
        cause = "these spaces could be empty cells, or only gaps between the tiles"
        raise file.error(None, f"{cause}; --cells packed makes them cells, and {other}")
    if "0" in (tiles := "".join(texts)) and tiles.isdecimal():
        advice = "--cells packed makes it a tile, and a dot in its place is empty"
        raise file.error(None, f"0 could be a tile or an empty cell; {advice}")


def _divided_rows(table: Table) -> list[Row]:
    """Empty fields at the edges are cells if some inside are, or if they come before rows that have no floor."""
    rows = {line: [cell or " " for cell in cells] for line, cells in table.rows()}
    block = inner_block(table, rows)
    has_floor = any(cell in _FLOORS or number(cell) == 0 for cell in set().union(*block.values()))
    if is_solid(block.values()) and (has_floor or rows[min(block)][0] != " "):
        rows = block
    else:
        rows = without_margins(table, rows, lambda cells: " " not in cells)
    return [Row(line, row) for line, row in rows.items()]


def _numbered_kind(field: str) -> int:
    kind = 0 if field in ("", " ") or field in _FLOORS else whole_number(field)
    if kind is None or kind < 0:
        advice = "; if that is an empty cell, add 1 to every number" if kind == -1 else ""
        raise ValueError(f"expected a whole number from 0 up, found {quote(field)}{advice}")
    return kind


def _is_rectangle(rows: list[Row]) -> bool:
    return len({len(row) for _, row in rows}) == 1
