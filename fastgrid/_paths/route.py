"""A path found on a board."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _backend
from .._direction import STEPS, Cell
from .polyline import Polyline
from .prices import step_lengths
from .walls import Walls


class Route:
    """A path, as `Board.route` returns it.

    >>> from fastgrid import Board
    >>> route = Board(["..#", "...", "#.."]).route((0, 0), (2, 1), turn_cost=10)
    >>> route.corners, route.segments, route.turns, route.length, route.cost
    (((0, 0), (0, 1), (2, 1)), 2, 1, 3.0, 13.0)
    >>> route.cells.tolist()
    [[0, 0], [0, 1], [1, 1], [2, 1]]
    """

    __slots__ = ("_corners", "_cost", "_turns", "_walls")

    def __init__(self, walls: Any, corners: tuple[Cell, ...], turns: int, cost: float) -> None:
        self._walls: Walls = walls if type(walls) is Walls else walls._core.walls()  # the oldest pickles give a Board
        self._corners, self._turns, self._cost = corners, turns, cost

    @property
    def corners(self) -> tuple[Cell, ...]:
        """The start, each bend and the goal. A route from a cell to itself has one."""
        return self._corners

    @property
    def segments(self) -> int:
        """The number of straight pieces."""
        return len(self._corners) - 1

    @property
    def turns(self) -> int:
        """The bends, plus any turns on the spot to meet the headings."""
        return self._turns

    @property
    def cost(self) -> float:
        """The weighted length, plus the turns' cost where `turn_cost` is finite."""
        return self._cost

    @property
    def length(self) -> float:
        """The unweighted length, in the unit of `cell_size`. Without one, a step is 1, and a diagonal one √2."""
        if self._walls.cell_size is not None:
            cells, lengths = self.cells, step_lengths(self._walls.cell_size)
            directions = (np.diff(cells, axis=0)[:, None] == STEPS).all(axis=2).argmax(axis=1)
            return math.fsum(lengths[cells[:-1, 0] % len(lengths), directions])
        legs = [(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(self._corners)]
        diagonal = sum(map(min, legs))
        return sum(map(max, legs)) - diagonal + diagonal * math.sqrt(2)

    @property
    def cells(self) -> NDArray[np.int32]:
        """Every cell from start to goal, as an (n, 2) array. A cell of the outside ring may have an index of -1."""
        cells: NDArray[np.int32] = _backend.load("stack", self._walls.backend).cells_of_route(self._corners)
        return cells

    @property
    def mask(self) -> NDArray[np.bool_]:
        """The board's cells that the route covers. The outside ring is left out."""
        cells, mask = self.cells, np.zeros(self._walls.shape, bool)
        rows, cols = cells[((cells >= 0) & (cells < mask.shape)).all(axis=1)].T
        mask[rows, cols] = True
        return mask

    def to_svg(self) -> str:
        """A picture of the route among its board's walls. A notebook shows it."""
        return self._walls.to_svg(self._corners)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return (self._corners, self._turns, self._cost) == (other._corners, other._turns, other._cost)

    def __hash__(self) -> int:
        return hash((self._corners, self._turns, self._cost))

    def __getstate__(self) -> dict[str, Any]:
        state = {"walls": self._walls.packed, "corners": self._corners, "turns": self._turns, "cost": self._cost}
        return state if self._walls.cell_size is None else state | {"cell_size": self._walls.cell_size}

    def __setstate__(self, state: dict[str, Any]) -> None:
        walls = Walls.unpickled(state["walls"], state.get("cell_size"))
        Route.__init__(self, walls, state["corners"], state["turns"], state["cost"])

    def __repr__(self) -> str:
        return f"<Route from {self._corners[0]} to {self._corners[-1]}: turns={self._turns}, cost={self._cost}>"


Drawable: TypeAlias = Route | Polyline | Sequence[Route | Polyline | None] | None


def corners_to_draw(routes: Drawable, shape: Cell) -> list[tuple[Cell, ...]]:
    """The corners of one route or polyline, or of each in a list, which must all be on a board of this shape."""
    listed = [route for route in (routes if isinstance(routes, Iterable) else [routes]) if route is not None]
    for route in listed:
        if not isinstance(route, Route | Polyline):
            raise TypeError(f"route must be a Route, a Polyline, a list of them or None, not {type(route).__name__}")
        if route._walls.shape != shape:
            raise ValueError(f"the route is on a board of another shape: {route._walls.shape}, not {shape}")
    return [route.corners for route in listed]
