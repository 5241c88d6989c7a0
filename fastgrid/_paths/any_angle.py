"""Line of sight and straightening on one board: check the arguments, and ask a backend."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _backend
from .._batch import run_slices, thread_count
from .._flags import as_flag
from .._limits import MAX_PAIRS, check_count
from . import inputs
from .polyline import Polyline
from .prices import CellSize
from .route import Route
from .walls import Walls

if TYPE_CHECKING:
    from .board_core import BoardCore


class AnyAngle:
    """A board makes one on first use. It is immutable, and threads can share it."""

    __slots__ = ("_refusal", "_sight", "_straightener", "_walls")

    def __init__(self, board: "BoardCore") -> None:
        engine, walls = _backend.load("sight", board.backend), board.walls()
        weights: NDArray[Any] | None = board.weights
        self._walls, self._sight = walls, engine.Sight(board.grid)
        self._refusal = None if board.exits is None else "exits"
        if weights is not None and weights.ndim == 3:
            self._refusal, weights = "weights for each direction", None
        if weights is not None and walls.outside:
            weights = np.pad(weights, 1, constant_values=1)
        sizes, least = _sizes(walls.cell_size), board.weight_range.least
        self._straightener = engine.Straightener(self._sight, weights, least, sizes, board.is_inflated)

    def in_sight(self, starts: Any, goals: Any, workers: int, progress: bool) -> bool | NDArray[np.bool_]:
        threads, progress = thread_count(workers), as_flag(progress, "progress")
        answer: bool | None = self._sight.sees(starts, goals)
        if answer is not None:  # two plain tuples
            return answer
        first, last = self._as_ends(starts, "starts"), self._as_ends(goals, "goals")
        if first.ndim == last.ndim == 2 and len(first) != len(last):
            raise ValueError(f"starts and goals differ in length: {len(first)} and {len(last)}")
        seen = np.empty(len(first) if first.ndim == 2 else last.size // 2, bool)

        def solve(part: slice) -> bool:
            ends = (cells[part] if cells.ndim == 2 else cells[None] for cells in (first, last))
            are_on_board: bool = self._sight.sees_many(*ends, seen[part])
            return are_on_board

        are_on_board = all(run_slices(solve, len(seen), threads, progress=progress))
        if not (are_on_board and len(seen)):  # with no pairs, no backend has looked at a single cell
            self._check_cells(first, last)
        if not are_on_board:
            raise IndexError("a cell is off the board, because its array was changed while the call was reading it")
        return seen if 2 in (first.ndim, last.ndim) else bool(seen[0])

    def _as_ends(self, cells: Any, name: str) -> NDArray[np.signedinteger]:
        """One cell as (2,), or many as (n, 2). A backend checks their range, since NumPy would add half to the time."""
        array = inputs.as_cell_array(cells, name)
        if array.dtype.kind == "i" and array.ndim in (1, 2) and array.shape[-1] == 2:
            check_count(array.size // 2, MAX_PAIRS, name)
            return np.require(array, np.int32 if array.itemsize <= 4 else np.int64, ["C", "A"])
        checked = inputs.as_one_or_many(array, self._walls.shape, name)
        return checked[0] if array.shape == (2,) and len(checked) == 1 else checked

    def _check_cells(self, starts: NDArray[np.signedinteger], goals: NDArray[np.signedinteger]) -> None:
        shape, ring = self._walls.shape, int(self._walls.outside)
        for name, cells in (("starts", starts), ("goals", goals)):
            for at in np.flatnonzero(((cells < -ring) | (cells >= np.add(shape, ring))).any(axis=-1))[:1]:
                inputs.as_cell(cells.reshape(-1, 2)[at], shape, f"{name}[{at}]" if cells.ndim == 2 else name)

    def straighten(self, route: Route | None) -> Polyline:
        if self._refusal:
            raise ValueError(
                f"a board with {self._refusal} cannot straighten a route: those hold only for single steps"
            )
        if not isinstance(route, Route):
            cause = "None, which means that no route was found" if route is None else type(route).__name__
            raise TypeError(f"route must be a Route, not {cause}")
        if route._walls is not self._walls and (difference := _difference(route._walls, self._walls)):
            raise ValueError(f"the route is from another board, with {difference}; straighten it on its own board")
        found = self._straightener.straighten(route._corners)
        if found is None:
            raise ValueError(
                "the route is from another board: it breaks this one's rule for diagonal, cut_corners or blocked_ends"
            )
        corners, length, cost = found
        is_exact = self._walls.cell_size is None and length.is_integer()
        if not is_exact and corners == route._corners:  # it adds its steps in another order, and could seem shorter
            same = route.length
            length, cost = same, same if cost == length else cost
        return Polyline(self._walls, corners, length, cost)


def _sizes(cell_size: CellSize | None) -> NDArray[np.float64]:
    """A cell's height and width, as (1, 2) for all the rows or (h, 2) for each."""
    sides = cell_size if isinstance(cell_size, tuple) else (cell_size or 1.0,) * 2
    return np.column_stack(np.broadcast_arrays(*sides))


def _difference(theirs: Walls, ours: Walls) -> str | None:
    """Other walls are refused even where the route misses ours: an inflated board's route would lose its clearance."""
    if theirs.shape != ours.shape:
        return f"the shape {theirs.shape}, not {ours.shape}"
    if theirs.outside != ours.outside:
        return f"outside={theirs.outside}"
    if not (_sizes(theirs.cell_size) == _sizes(ours.cell_size)).all():
        return "another cell_size"
    # Another version of zlib may pack the same walls differently.
    return None if theirs.packed == ours.packed or np.array_equal(theirs.blocked, ours.blocked) else "other walls"
