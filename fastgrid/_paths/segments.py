"""Segment counts in batches."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _backend
from .._batch import run_slices, thread_count
from .._flags import as_flag
from . import inputs
from .inputs import BoardLike
from .segment_planner import Planner

_CELLS_PER_SLICE = 1 << 24


def count_pairs(
    sweep: Any, starts: NDArray[np.int32], goals: NDArray[np.int32], threads: int, progress: bool
) -> NDArray[np.int32]:
    """The fewest segments for each pair on one board."""
    counts = np.empty(len(starts), np.int32)
    if sweep.wants_index:
        sweep.planner(Planner).expect(sweep, starts, goals, threads)

    def solve(part: slice) -> None:
        sweep.segments_many(starts[part], goals[part], counts[part])

    run_slices(solve, len(counts), threads, progress=progress)
    return counts


def prepare(sweep: Any, threads: int = 1) -> None:
    """Build a board's index of segment counts, if it fits its budget."""
    if sweep.wants_index:
        sweep.planner(Planner).build(sweep, math.inf, threads)


def segments_many(
    boards: ArrayLike | Iterable[BoardLike],
    starts: ArrayLike,
    goals: ArrayLike,
    *,
    outside: bool = False,
    diagonal: bool = False,
    workers: int = 1,
    progress: bool = False,
    backend: str | None = None,
) -> NDArray[np.int32]:
    """The fewest segments for one pair on each of many boards.

    Parameters
    ----------
    boards : (n, height, width) array_like, or an iterable of boards of one shape
        Non-zero is blocked. An array may be memory-mapped, since it is read a slice at a time.
    starts, goals : (n, 2) array_like of int
        Each board's two ends, as (row, col). They may be blocked cells.
    outside : bool, default False
        Let paths use a free ring around each board.
    diagonal : bool, default False
        Allow diagonal steps.
    workers : int, default 1
        The number of threads, or -1 for all cores.
    progress : bool, default False
        Show a bar on standard error.
    backend : {"compiled", "python"}, optional
        By default, the one that `default_backend` names.

    Returns
    -------
    (n,) int32 array
        Each pair's count, or -1 where there is no path.

    Raises
    ------
    ValueError
        If the boards differ in shape, or there are not as many pairs as boards.
    IndexError
        If a cell is off its board.

    Examples
    --------
    >>> segments_many([["...", "..."], [".#.", ".#."]], [(0, 0), (0, 0)], [(1, 2), (1, 2)])
    array([ 2, -1], dtype=int32)
    """
    sweep = _backend.load("sweep", _backend.resolve(backend))
    threads = thread_count(workers)
    outside, diagonal = as_flag(outside, "outside"), as_flag(diagonal, "diagonal")
    progress = as_flag(progress, "progress")
    stack = inputs.as_stack(boards)
    count, height, width = stack.shape
    first, last = inputs.as_pairs(starts, goals, (height, width))
    if len(first) != count:
        raise ValueError(f"each board takes one pair, but there are {count} boards and {len(first)} pairs")
    counts = np.empty(count, np.int32)

    def solve(part: slice) -> None:
        blocked = inputs.nonzero_bytes(stack[part], "boards")
        sweep.segments_each(blocked, outside, diagonal, first[part], last[part], counts[part])

    largest = max(1, _CELLS_PER_SLICE // (height * width))
    run_slices(solve, count, threads, largest=largest, progress=progress, unit="board")
    return counts
