"""Grow walls by a radius: dilation by a disc, in a time that does not depend on its size."""

import math

import numpy as np
from numpy.typing import NDArray

from .._batch import checkpoint

_CELLS_PER_STRIP = 1 << 16  # the rows that are worked on together then stay in the CPU's cache


def inflate(blocked: NDArray[np.bool_], radius: float) -> NDArray[np.bool_]:
    """Also block each cell whose centre is within `radius` of a blocked cell's.

    The nearest wall in a cell's own column says how far along the cell's row that wall's disc reaches. A cell is
    covered if any such stretch, from its left or from its right, reaches it.
    """
    height, width = blocked.shape
    most_squared = _greatest_square_within(min(radius, height + width))
    # By the distance to a wall above or below: how many cells its disc covers to one side, this one included.
    depth = min(math.isqrt(most_squared) + 1, height)
    half_chords = np.zeros(depth + 1, np.int32)
    half_chords[:depth] = _whole_roots(most_squared - np.arange(depth, dtype=np.int64) ** 2) + 1

    rows, cols = np.arange(height, dtype=np.int32)[:, None], np.arange(width, dtype=np.int32)
    distances = np.minimum(_rows_below_wall(blocked, rows), _rows_below_wall(blocked[::-1], rows)[::-1])
    covered, step = np.empty(blocked.shape, bool), max(1, _CELLS_PER_STRIP // width)
    for first in range(0, height, step):
        reach = half_chords.take(distances[first : first + step], mode="clip")
        from_left = np.maximum.accumulate(reach + cols, axis=1) > cols
        from_right = np.maximum.accumulate(reach[:, ::-1] + cols, axis=1) > cols
        covered[first : first + step] = from_left | from_right[:, ::-1]
        checkpoint()
    return covered


def _rows_below_wall(blocked: NDArray[np.bool_], rows: NDArray[np.int32]) -> NDArray[np.int32]:
    """How far each cell is below the nearest wall in its column. Without one, it is at least the board's height."""
    last_wall = blocked * (rows + len(rows))
    np.maximum.accumulate(last_wall, axis=0, out=last_wall)
    distances: NDArray[np.int32] = np.subtract(rows + len(rows), last_wall, out=last_wall)
    return distances


def _greatest_square_within(radius: float) -> int:
    """The greatest squared distance that is within a radius. `math.sqrt(13)` reaches 13, though its square is less."""
    squared = int(radius * radius) + 1
    while math.sqrt(squared) > radius:
        squared -= 1
    return squared


def _whole_roots(squares: NDArray[np.int64]) -> NDArray[np.int64]:
    roots = np.sqrt(squares).astype(np.int64)
    return roots - (roots * roots > squares)
