"""The fewest segments, by a breadth-first search whose steps are whole rays."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._batch import checkpoint
from .._direction import Cell
from .board import MARGIN, Grid


class Sweep:
    """Segment counts on one board."""

    wants_index = False  # there is one method here, so nothing to plan

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def segments(self, start: Any, goal: Any) -> int | None:
        """The count, or None unless each cell is a tuple of two ints on the board. The caller then checks them."""
        return self._segments(start, goal) if self._is_plain(start) and self._is_plain(goal) else None

    def _is_plain(self, cell: Any) -> bool:
        if type(cell) is not tuple or [*map(type, cell)] != [int, int]:
            return False
        rows, cols = len(self._grid.free) // self._grid.stride, self._grid.stride
        return bool(0 <= cell[0] < rows - 2 * MARGIN and 0 <= cell[1] < cols - 2 * MARGIN)

    def _segments(self, start: Cell, goal: Cell) -> int:
        target = self._grid.number(goal)
        return next(
            (count for count, cells in enumerate(self._levels({self._grid.number(start)})) if target in cells), -1
        )

    def segments_many(self, starts: NDArray[np.int32], goals: NDArray[np.int32], counts: NDArray[np.int32]) -> None:
        counts[:] = list(map(self._segments, starts.tolist(), goals.tolist()))

    def segment_map(self, sources: NDArray[np.int32]) -> NDArray[np.int32]:
        counts = np.full(len(self._grid.free), -1, np.int32)
        for count, cells in enumerate(self._levels(set(map(self._grid.number, sources.tolist())))):
            counts[list(cells)] = count
        return counts.reshape(-1, self._grid.stride)[MARGIN:-MARGIN, MARGIN:-MARGIN].copy()

    def _levels(self, sources: set[int]) -> Iterator[set[int]]:
        """The cells that need 0 segments, then those that need 1, and so on. Blocked ones end their path."""
        sources = set(filter(self._grid.may_end, sources))
        free, reached = self._grid.free, set(sources)
        swept = [bytearray(len(free)) for _ in self._grid.steps]
        level, turning = sources, list(sources)
        while level:
            yield level
            checkpoint()
            level = set()
            for direction, (step, left) in enumerate(zip(self._grid.steps, swept, strict=True)):
                for cell in turning:
                    # A ray passes cells reached along other directions. It stops only where its own has been.
                    while not left[cell] and self._grid.allowed[cell] >> direction & 1:
                        left[cell] = True
                        cell += step
                        level.add(cell)
                        if not free[cell]:
                            break
            level = set(filter(self._grid.may_end, level - reached))
            reached |= level
            turning = [cell for cell in level if free[cell]]


def segments_each(
    boards: NDArray[np.uint8],
    outside: bool,
    diagonal: bool,
    starts: NDArray[np.int32],
    goals: NDArray[np.int32],
    counts: NDArray[np.int32],
) -> None:
    """One pair on each board."""
    pairs = zip(boards, starts.tolist(), goals.tolist(), strict=True)
    counts[:] = [Sweep(Grid(board, outside, diagonal))._segments(start, goal) for board, start, goal in pairs]
