"""The work on one chunk, which Dask runs wherever it likes."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import Board
from .._paths.weights import split_costs
from ._rules import Rules, Survey
from ._seams import Chunk, Sides, halo_cells


class Search(NamedTuple):
    """A search of a chunk with its halo, which is the ring of other chunks' cells around it."""

    chunk: Chunk
    rules: Rules  # with the cell sizes of its own rows
    sources: NDArray[np.int64]  # counted from the halo's corner
    halo_values: NDArray[np.floating]  # NaN beyond the raster
    halo_costs: NDArray[np.float64]  # the least that the other chunks have found


def survey(chunk: Chunk, zero: Any, block: Any) -> tuple[Survey, Sides]:
    """Check a chunk's values, and report what the others need to know of them."""
    with _counting_from(chunk.rows.start, chunk.cols.start):
        blocked, values = split_costs(block, zero)
    values = np.where(blocked, np.nan, values.astype(np.result_type(values, np.float32), copy=False))
    free = values[..., ~blocked].ravel()
    if not free.size:
        return Survey(), Sides.of(values)
    least_positive, is_fractional = free.min(where=free > 0, initial=math.inf), free != free.round()
    fractional = float(free[is_fractional.argmax()]) if is_fractional.any() else None
    return Survey(float(free.min()), float(least_positive), float(free.max()), fractional), Sides.of(values)


def border_costs(search: Search, block: Any, exits: Any) -> tuple[Sides, NDArray[np.float64]]:
    """The costs of a chunk's outermost cells, and those that it finds for its halo."""
    costs = _search(search, block, exits)
    return Sides.of(costs[1:-1, 1:-1]), costs[halo_cells(search.chunk)]


def all_costs(search: Search, block: Any, exits: Any) -> NDArray[np.float64]:
    return _search(search, block, exits)[1:-1, 1:-1].copy()


def _search(search: Search, block: Any, exits: Any) -> NDArray[np.float64]:
    chunk, rules, sources, halo_values, halo_costs = search
    (top, left), halo = (chunk.rows.start, chunk.cols.start), halo_cells(chunk)
    values = np.empty((*block.shape[:-2], len(chunk.rows) + 2, len(chunk.cols) + 2), halo_values.dtype)
    values[..., 1:-1, 1:-1] = np.ma.filled(block.astype(values.dtype, copy=False), np.nan)
    values[..., *halo] = halo_values
    if exits is not None:  # they come with as much of the halo as is on the raster
        before = np.array([top == 0, left == 0], int)
        exits = np.pad(exits, np.transpose([before, np.subtract(values.shape[-2:], exits.shape) - before]))
    with _counting_from(top - 1, left - 1):
        board = Board.from_costs(values, exits=exits, **rules.options)
    board._core.choose_ticks(rules.weight_range, rules.length_places)

    is_reached = halo_costs < math.inf
    origins = np.concatenate([sources, np.transpose(halo)[is_reached]])
    initial_costs = np.concatenate([np.zeros(len(sources)), halo_costs[is_reached]])
    costs = board.costs_from(origins, initial_costs=initial_costs, max_cost=rules.max_cost).costs
    # The board has added an allowance of its own.
    return costs if rules.max_cost == math.inf else np.where(costs <= rules.max_cost, costs, math.inf)


@contextmanager
def _counting_from(top: int, left: int) -> Iterator[None]:
    """Make an error name a cell by its place in the whole raster."""

    def moved(cell: re.Match[str]) -> str:
        return f"{int(cell[1]) + top}, {int(cell[2]) + left}]"

    try:
        yield
    except ValueError as error:
        raise ValueError(re.sub(r"(\d+), (\d+)\]", moved, str(error), count=1)) from None
