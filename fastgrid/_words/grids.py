"""Check letter grids, and put them in the one form that both backends take."""

from collections.abc import Iterable, Sequence
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from .._limits import MAX_CELLS, check_count, check_shape
from .._text import BYTE_VALUES, Cells, array_codes, listed, read_cells, refuse_masked
from .code_pages import FEWEST_CELLS, narrowed, read_code_page

GridLike: TypeAlias = str | bytes | Iterable[str] | Iterable[bytes] | Iterable[Sequence[str]] | NDArray[Any]

_MAX_CELLS_IN_BATCH = 4 * MAX_CELLS
_UINT8 = np.dtype(np.uint8)


class Grids(NamedTuple):
    """Grids of any shapes, laid end to end.

    Pickles from release 0.1.0 name this class, so it must stay here with these fields.
    """

    cells: Cells
    shapes: NDArray[np.int64]  # (n, 2)
    offsets: NDArray[np.int64]  # (n + 1,): where each grid's codes begin

    def grid(self, number: int) -> Cells:
        """One of them."""
        codes = self.cells.codes[self.offsets[number] : self.offsets[number + 1]]
        return Cells(codes.reshape(self.shapes[number]), self.cells.texts)


def as_grid(grid: Any, name: str = "grid", scan: ModuleType | None = None) -> Cells:
    """One grid. A plain array of uint8 is passed on as it is, and anything else is copied.

    Given a backend's `scan`, a large grid of text is read into a code page.
    """
    if is_byte_array(grid):
        check_shape(grid.shape[0], grid.shape[1], name)
        return Cells(grid)
    if hasattr(grid, "__array__"):
        grid = _as_letter_array(grid, name)
    return (scan and read_code_page(grid, name, scan)) or read_cells(grid, name)


def is_byte_array(grid: Any) -> TypeGuard[NDArray[np.uint8]]:
    """Whether a grid is already in the form that the backends take."""
    return type(grid) is np.ndarray and grid.dtype is _UINT8 and grid.ndim == 2 and grid.flags.c_contiguous


def empty_like(grid: NDArray[Any]) -> Cells:
    """Room for a copy of a byte array."""
    height, width = shape = grid.shape
    check_shape(height, width, "grid")
    return Cells(np.empty(shape, _UINT8))


def as_grids(grids: Any, scan: ModuleType) -> Grids:
    """A 3-D array or a sequence of grids, copied."""
    if isinstance(grids, np.ndarray) and grids.ndim == 3:
        grids = _as_letter_array(grids, "grids")
        count, height, width = grids.shape
        check_shape(height, width, "each grid")
        check_count(grids.size, _MAX_CELLS_IN_BATCH, "cells in the grids")
        if (codes := array_codes(grids)) is not None:
            shapes = np.tile(np.array([height, width], np.int64), (count, 1))
            offsets = np.arange(count + 1, dtype=np.int64) * (height * width)
            return Grids(_as_narrow_as_suits(codes.ravel(), scan), shapes, offsets)
    elif isinstance(grids, np.ndarray) and grids.dtype.kind != "O" and grids.dtype.itemsize <= 4:
        raise ValueError(f"grids must be 3-D, not of shape {grids.shape}")
    grids = listed(grids, "grids", "a sequence of grids")
    each = [as_grid(grid, f"grids[{at}]", scan) for at, grid in enumerate(grids)]
    shapes = np.array([grid.codes.shape for grid in each], np.int64).reshape(-1, 2)
    offsets = np.concatenate([[0], shapes.prod(axis=1).cumsum()]).astype(np.int64)
    check_count(int(offsets[-1]), _MAX_CELLS_IN_BATCH, "cells in the grids")
    return Grids(_end_to_end(each, scan), shapes, offsets)


def _as_letter_array(grid: Any, name: str) -> NDArray[Any]:
    refuse_masked(grid, name)
    array = np.asarray(grid)
    if array.dtype != np.uint8 and array.dtype.kind not in "SUTO":
        raise TypeError(f"{name} must be an array of uint8, bytes or str, not {array.dtype}")
    if array.dtype == np.uint8 and array.ndim < 2:
        raise ValueError(f"{name} must be 2-D, not of shape {array.shape}")
    return array


def _as_narrow_as_suits(codes: NDArray[Any], scan: ModuleType) -> Cells:
    return (codes.itemsize > 1 and codes.size >= FEWEST_CELLS and narrowed(codes, scan)) or Cells(codes)


def _end_to_end(grids: list[Cells], scan: ModuleType) -> Cells:
    """The grids' codes in one array. If any grid has texts of its own, all are numbered afresh."""
    if all(grid.texts is None for grid in grids):
        codes = np.concatenate([np.zeros(0, np.uint8), *(grid.codes.ravel() for grid in grids)])
        return _as_narrow_as_suits(codes, scan)
    numbers = {"": 0}
    parts = []
    for grid in grids:
        texts, codes = grid.texts, grid.codes
        if texts is None:
            distinct, codes = np.unique(codes, return_inverse=True)
            texts = Cells(distinct).strings().tolist()
        renumbered = [numbers.setdefault(text, len(numbers)) for text in texts]
        parts.append(np.array(renumbered, np.uint8 if len(numbers) <= BYTE_VALUES else np.uint32)[codes.ravel()])
    return Cells(np.concatenate(parts), tuple(numbers))
