"""Check a board's weights and cell sizes, or a raster of costs."""

import math
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import copy_as_floats, freeze
from .._direction import Cell
from . import prices
from .inputs import as_numbers, as_plane
from .prices import CellSize, Side, WeightRange, Weights

_SINGLE, _DOUBLE = np.dtype(np.float32), np.dtype(np.float64)
_SIDES = 1e-30, 1e12  # the least and the greatest; a row at a pole is about 10**-16 of one at the equator


def as_weights(weights: Any, blocked: NDArray[Any], diagonal: bool, backend: ModuleType) -> tuple[Weights, WeightRange]:
    """A read-only copy, with 1 on the blocked cells. It has single precision where that loses nothing."""
    given = as_numbers(weights, "weights")
    if given.shape != blocked.shape and given.shape != (directions := 8 if diagonal else 4, *blocked.shape):
        advice = f", and {directions} directions that may each have a plane" if given.ndim == 3 else ""
        raise ValueError(f"weights has shape {given.shape}, but the board has shape {blocked.shape}{advice}")
    copy = copy_as_floats(given, float_type(given))
    least, least_positive, greatest = backend.weight_range(copy, blocked)
    if not greatest < math.inf:
        wrong = _name_first(copy, ~((copy >= 0) & (copy < math.inf)), "weights")
        raise ValueError(f"{wrong}, but a free cell's weight must be finite and not negative")
    has_free_cells = least < math.inf
    found = WeightRange(least, least_positive, greatest) if has_free_cells else WeightRange()
    if greatest > prices.HEAVY and prices.loses_the_least(found):
        raise ValueError(
            f"{_name_first(copy, copy == found.greatest, 'weights')}, which is too large to add exactly to the least "
            f"weight, {found.least_positive}. If it stands for a wall or for no data, block those cells"
        )
    freeze(copy)
    return copy, found


def float_type(weights: NDArray[Any]) -> np.dtype[Any]:
    return _SINGLE if weights.dtype == _SINGLE or weights.itemsize <= 2 else _DOUBLE


def split_costs(costs: Any, zero: Any) -> tuple[NDArray[np.bool_], NDArray[Any]]:
    """The blocked cells and the weights of `Board.from_costs`."""
    if zero is not None and (not isinstance(zero, str) or zero not in ("free", "blocked")):
        raise ValueError(f"zero must be 'free', 'blocked' or None, not {zero!r}")
    if hasattr(costs, "compute"):  # a Dask array, which NumPy would convert without its mask
        costs = costs.compute()
    if isinstance(costs, list | tuple) and any(hasattr(row, "mask") for row in costs):
        costs = np.ma.stack(costs)
    is_masked = type(costs) is not np.ndarray and isinstance(costs, np.ma.MaskedArray)
    values = as_numbers(costs.data if is_masked else costs, "costs")
    as_plane(values[0] if values.ndim == 3 and len(values) in (4, 8) else values, "costs")
    no_data = ~np.isfinite(values) if values.dtype.kind == "f" else np.zeros(values.shape, bool)
    if is_masked:
        no_data |= np.ma.getmaskarray(costs)
    if np.fmin.reduce(values, axis=None) <= 0:
        if (negative := (values < 0) & ~no_data).any():
            raise ValueError(
                f"{_name_first(values, negative, 'costs')}, but a cost cannot be negative. It is likely a no-data "
                "value: replace it with NaN, or mask it"
            )
        zeros = (values == 0) & ~no_data
        if zero is None and zeros.any():
            raise ValueError(
                f"{_name_first(values, zeros, 'costs')}, and tools disagree on what that means: pass zero='free' if "
                "such cells cost nothing to cross, or zero='blocked' if they cannot be crossed"
            )
        if zero == "blocked":
            no_data |= zeros
    if values.ndim == 2:
        return no_data, values
    blocked = np.asarray(no_data.all(axis=0))
    if (partly := no_data & ~blocked).any():
        raise ValueError(
            f"{_name_first(values, partly, 'costs')}, which blocks the cell, but it has a cost in another direction. "
            "To forbid one direction, give it any cost, and use exits"
        )
    return blocked, values


def as_cell_size(cell_size: Any, shape: Cell) -> CellSize:
    """A side, or a height and a width that are each a number or a read-only array."""
    if isinstance(cell_size, str | bytes) or not np.iterable(cell_size):
        return float(_as_side(cell_size, shape, "cell_size"))
    sides = list(cell_size)
    if len(sides) != 2:
        raise ValueError(f"cell_size must be a side or a pair (height, width), not {len(sides)} values")
    return _as_side(sides[0], shape, "cell_size's height"), _as_side(sides[1], shape, "cell_size's width")


def _as_side(side: Any, shape: Cell, name: str) -> Side:
    sizes = as_numbers(float(side) if hasattr(side, "as_integer_ratio") else side, name).astype(np.float64)
    if sizes.shape not in ((), shape[:1]):
        raise ValueError(f"{name} must be a number, or one for each of the {shape[0]} rows, not of shape {sizes.shape}")
    wrong = ~((sizes >= _SIDES[0]) & (sizes <= _SIDES[1]))
    if wrong.any():
        raise ValueError(f"{name} must be positive, from {_SIDES[0]:g} to {_SIDES[1]:g}, not {sizes[wrong][0]}")
    freeze(sizes)
    return sizes if sizes.ndim else float(sizes)


def _name_first(values: NDArray[Any], which: NDArray[np.bool_], name: str) -> str:
    place = np.unravel_index(which.argmax(), which.shape)
    return f"{name}[{', '.join(map(str, place))}] is {values[place]!s}"
