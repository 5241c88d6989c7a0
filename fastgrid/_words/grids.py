"""Check letter grids, and put them in the one form that both backends take."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._limits import MAX_CELLS, check_count, check_shape
from .._text import Cells, array_codes, listed, read_cells, refuse_masked

GridLike: TypeAlias = str | bytes | Iterable[str] | Iterable[bytes] | Iterable[Sequence[str]] | NDArray[Any]

_MAX_CELLS_IN_BATCH = 4 * MAX_CELLS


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


def as_grid(grid: Any, name: str = "grid") -> Cells:
    """One grid. A plain array of uint8 is passed on as it is, and anything else is copied."""
    if type(grid) is np.ndarray and grid.ndim == 2 and grid.dtype.char == "B" and grid.flags.c_contiguous:
        check_shape(grid.shape[0], grid.shape[1], name)
        return Cells(grid)
    if hasattr(grid, "__array__"):
        grid = _as_letter_array(grid, name)
    return read_cells(grid, name)


def as_grids(grids: Any) -> Grids:
    """A 3-D array or a sequence of grids, copied."""
    if isinstance(grids, np.ndarray) and grids.ndim == 3:
        grids = _as_letter_array(grids, "grids")
        count, height, width = grids.shape
        check_shape(height, width, "each grid")
        check_count(grids.size, _MAX_CELLS_IN_BATCH, "cells in the grids")
        if (codes := array_codes(grids)) is not None:
            shapes = np.tile(np.array([height, width], np.int64), (count, 1))
            return Grids(Cells(codes.ravel()), shapes, np.arange(count + 1, dtype=np.int64) * (height * width))
    elif isinstance(grids, np.ndarray) and grids.dtype.kind != "O" and grids.dtype.itemsize <= 4:
        raise ValueError(f"grids must be 3-D, not of shape {grids.shape}")
    each = [as_grid(grid, f"grids[{at}]") for at, grid in enumerate(listed(grids, "grids", "a sequence of grids"))]
    shapes = np.array([grid.codes.shape for grid in each], np.int64).reshape(-1, 2)
    offsets = np.concatenate([[0], shapes.prod(axis=1).cumsum()]).astype(np.int64)
    check_count(int(offsets[-1]), _MAX_CELLS_IN_BATCH, "cells in the grids")
    return Grids(_end_to_end(each), shapes, offsets)


def _as_letter_array(grid: Any, name: str) -> NDArray[Any]:
    refuse_masked(grid, name)
    array = np.asarray(grid)
    if array.dtype != np.uint8 and array.dtype.kind not in "SUTO":
        raise TypeError(f"{name} must be an array of uint8, bytes or str, not {array.dtype}")
    if array.dtype == np.uint8 and array.ndim < 2:
        raise ValueError(f"{name} must be 2-D, not of shape {array.shape}")
    return array


def _end_to_end(grids: list[Cells]) -> Cells:
    if all(grid.texts is None for grid in grids):
        return Cells(np.concatenate([np.zeros(0, np.uint8), *(grid.codes.ravel() for grid in grids)]))
    numbers = {"": 0}
    parts = []
    for grid in grids:
        texts, codes = grid.texts, grid.codes
        if texts is None:
            distinct, codes = np.unique(codes, return_inverse=True)
            texts = Cells(distinct).strings().tolist()
        renumbered = np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.uint32)
        parts.append(renumbered[codes.ravel()])
    return Cells(np.concatenate(parts), tuple(numbers))
