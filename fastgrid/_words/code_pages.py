"""Read a large grid of text into one byte a cell, without a step of Python for each.

The codes below 128 are ASCII, and the grid's other cells are numbered from there: a code page of its own. That holds
any one alphabet, and the kernels read it as quickly as ASCII. Cells of several characters are patched
in afterwards, so a few of those cost little. Whatever is unusual gives None, and is left to `read_cells`, which also
has the error messages.
"""

from collections.abc import Sequence
from functools import reduce
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._limits import check_shape
from .._text import BYTE_VALUES, Cells, graphemes, joining_characters, split_lines

# With fewer, folding a code page of the grid's own takes longer than it saves.
FEWEST_CELLS = 20_000

_ASCII = ("", *map(chr, range(1, 128)))


def read_code_page(grid: Any, name: str, scan: ModuleType) -> Cells | None:
    """The cells of a string of lines, a list of rows or a 2-D array of str, if they suit a code page."""
    if type(grid) is np.ndarray:
        is_suited = grid.ndim == 2 and grid.dtype.kind == "U" and grid.size >= FEWEST_CELLS
        return _from_array(grid, name, scan) if is_suited else None
    if type(grid) is str and len(grid) >= FEWEST_CELLS and not grid.isascii():
        grid = split_lines(grid)
    if type(grid) not in (list, tuple) or not grid:
        return None
    middle = grid[len(grid) // 2]
    if type(middle) not in (str, list, tuple) or len(grid) * len(middle) < FEWEST_CELLS:
        return None
    kinds = set(map(type, grid))
    if kinds == {str}:
        return None if all(map(str.isascii, grid)) else _from_lines(list(grid), name, scan)
    return _from_cell_rows(list(grid), name, scan) if kinds <= {list, tuple} else None


def narrowed(points: NDArray[np.uint32], scan: ModuleType) -> Cells | None:
    """A C-ordered array of code points, of any shape, in a code page."""
    return _as_cells(scan.narrow_points(points))


def _as_cells(page: tuple[NDArray[np.uint8], list[str]] | None) -> Cells | None:
    return None if page is None else Cells(page[0], (*_ASCII, *page[1]) if page[1] else None)


def _from_lines(rows: list[str], name: str, scan: ModuleType) -> Cells | None:
    if rows[0].endswith("\n"):  # as `readlines` gives them
        rows = [row.rstrip("\r\n") for row in rows]
    width = max(map(len, rows))
    check_shape(len(rows), width, name)
    cells = _as_cells(scan.narrow_rows(rows, width))
    if cells is None or cells.texts is None:
        return cells
    joiners = joining_characters("".join(cells.texts[len(_ASCII) :]))
    if not joiners:
        return cells
    split = {at: graphemes(row) for at, row in enumerate(rows) if any(joiner in row for joiner in joiners)}
    width = max(len(split.get(at, row)) for at, row in enumerate(rows))
    codes = np.ascontiguousarray(cells.codes[:, :width])
    codes[list(split)] = 0
    return _patched(Cells(codes, cells.texts), [(np.s_[at, : len(row)], row) for at, row in split.items()])


def _from_cell_rows(rows: list[Any], name: str, scan: ModuleType) -> Cells | None:
    width = max(map(len, rows))
    check_shape(len(rows), width, name)
    try:
        lines = list(map("".join, rows))
    except TypeError:
        return None
    uneven = {at: row for at, row in enumerate(rows) if len(lines[at]) != len(row) or not all(row)}
    cells = _as_cells(scan.narrow_rows(["" if at in uneven else line for at, line in enumerate(lines)], width))
    return None if cells is None else _patched(cells, [(np.s_[at, : len(row)], row) for at, row in uneven.items()])


def _from_array(array: NDArray[Any], name: str, scan: ModuleType) -> Cells | None:
    check_shape(array.shape[0], array.shape[1], name)
    if not array.dtype.isnative or array.dtype.itemsize == 0:
        return None
    points = np.ascontiguousarray(array).view(np.uint32).reshape(*array.shape, -1)  # by row, column and character
    cells = narrowed(np.ascontiguousarray(points[:, :, 0]), scan)
    if cells is None or points.shape[2] == 1:
        return cells
    is_long = reduce(np.logical_or, (points[:, :, later] != 0 for later in range(1, points.shape[2])))
    long_cells = np.divmod(np.flatnonzero(is_long), array.shape[1])
    return _patched(cells, [(long_cells, array[long_cells].tolist())] if len(long_cells[0]) else [])


def _patched(cells: Cells, patches: list[tuple[Any, Sequence[str]]]) -> Cells | None:
    """The cells with strings put in at some NumPy indices. The codes are widened if a byte no longer holds them."""
    if not patches:
        return cells
    codes, texts = cells.codes, list(cells.texts or _ASCII)
    numbers = {"\0": 0} | {text: code for code, text in enumerate(texts)}
    for where, strings in patches:
        for text in sorted(set(strings).difference(numbers)):
            if "\0" in text:
                return None
            numbers[text] = len(texts)
            texts.append(text)
        if len(texts) > BYTE_VALUES:
            codes = codes.astype(np.uint32, copy=False)
        codes[where] = list(map(numbers.__getitem__, strings))
    return Cells(codes, tuple(texts))
