"""What is behind a `Board`: its checked cells and rules, and the searches that are built from them."""

from functools import cache
from typing import Any, Literal

import numpy as np

from .. import _backend
from .._direction import Cell
from .._flags import as_flag
from . import inputs, options, routing
from .any_angle import AnyAngle
from .cost_planner import CostPlanner
from .options import CHEAPEST, SQRT_2, Steering
from .prices import WeightRange, Weights
from .routers import Routers
from .walls import Walls
from .weights import as_cell_size, as_weights

_NO_WEIGHTS = WeightRange()


@cache
def _engines(backend: str) -> tuple[Any, Any]:
    return _backend.load("board", backend).Grid, _backend.load("sweep", backend).Sweep


class BoardCore:
    """The rest of the package works with this, so that `Board` shows users only its public names.

    The arguments are those of `Board`, with the backend resolved. Each search but the sweep is built on first use.
    """

    __slots__ = (
        "_any_angle", "_cost_planner", "_routers", "_walls", "backend", "blocked_ends", "by_mean", "cell_size",
        "cut_corners", "diagonal", "diagonal_cost", "exits", "grid", "is_inflated", "outside", "shape", "sweep",
        "weight_range", "weights",
    )  # fmt: skip

    def __init__(
        self,
        blocked: Any,
        outside: bool,
        diagonal: bool,
        weights: Any,
        exits: Any,
        cut_corners: bool,
        diagonal_cost: float,
        blocked_ends: bool,
        step_cost: str,
        cell_size: Any,
        backend: str,
    ) -> None:
        self.backend = backend
        cells = inputs.as_blocked(blocked)
        self.shape: Cell = cells.shape
        # A new board and one search can take 5 µs in all, so an option at its default is not worth a call.
        self.outside = outside is not False and as_flag(outside, "outside")
        self.diagonal = diagonal is not False and as_flag(diagonal, "diagonal")
        self.cut_corners = cut_corners is not False and as_flag(cut_corners, "cut_corners")
        self.blocked_ends = blocked_ends is True or as_flag(blocked_ends, "blocked_ends")
        if self.cut_corners and not self.diagonal:
            raise ValueError("cut_corners=True needs diagonal=True")
        self.diagonal_cost = (
            SQRT_2 if diagonal_cost is SQRT_2 else options.as_diagonal_cost(diagonal_cost, self.diagonal)
        )
        self.by_mean = step_cost != "landing" and options.is_by_mean(step_cost)
        self.cell_size = None if cell_size is None else as_cell_size(cell_size, self.shape)
        if cell_size is not None and (self.outside or self.diagonal_cost != SQRT_2):
            cause = "outside, whose ring has no size" if self.outside else "diagonal_cost, since it sets that length"
            raise ValueError(f"cell_size cannot be given with {cause}")
        self.weights: Weights | None = None
        self.weight_range = _NO_WEIGHTS
        if weights is not None:
            self.weights, self.weight_range = as_weights(weights, cells, self.diagonal, _backend.load("route", backend))
        self.exits = None if exits is None else inputs.as_exits(exits, self.shape)
        self.is_inflated = False

        make_grid, make_sweep = _engines(backend)
        self.grid = make_grid(cells, self.outside, self.diagonal, self.cut_corners, self.blocked_ends, self.exits)
        self.sweep = make_sweep(self.grid)
        self._routers: Routers | None = None
        self._cost_planner: CostPlanner | None = None
        self._walls: Walls | None = None
        self._any_angle: AnyAngle | None = None

    def options(self) -> dict[str, Any]:
        """The arguments that make this board again, apart from its cells and its backend."""
        return {
            "outside": self.outside,
            "diagonal": self.diagonal,
            "weights": self.weights,
            "exits": self.exits,
            "cut_corners": self.cut_corners,
            "diagonal_cost": self.diagonal_cost,
            "blocked_ends": self.blocked_ends,
            "step_cost": "mean" if self.by_mean else "landing",
            "cell_size": self.cell_size,
        }

    def with_ring(self) -> "BoardCore":
        """A board whose outermost cells are this one's outside ring."""
        changed: dict[str, Any] = {"outside": False, "backend": self.backend}
        for name, array, in_ring in (("weights", self.weights, 1), ("exits", self.exits, inputs.ALL_EXITS)):
            if array is not None:
                changed[name] = np.pad(array, [(0, 0)] * (array.ndim - 2) + [(1, 1)] * 2, constant_values=in_ring)
        return BoardCore(np.pad(self.walls().blocked, 1), **self.options() | changed)

    def walls(self) -> Walls:
        if self._walls is None:
            self._walls = Walls(self.shape, self.outside, self.cell_size, self.grid.walls, self.backend)
        return self._walls

    def routers(self) -> Routers:
        return self._routers or self.choose_ticks(self.weight_range)

    def choose_ticks(self, weight_range: WeightRange, length_places: int | None = None) -> Routers:
        """Make the routers. A chunk of a larger board passes the values of the whole, to round its costs alike."""
        self._routers = Routers(
            _backend.load("route", self.backend),
            self.grid,
            self.weights,
            weight_range,
            self.cell_size,
            self.diagonal_cost,
            self.by_mean,
            length_places,
        )
        return self._routers

    def cost_planner(self) -> CostPlanner:
        if self._cost_planner is None:
            self._cost_planner = CostPlanner(self.routers(), self.grid, self.shape, self.backend == "compiled")
        return self._cost_planner

    def any_angle(self) -> AnyAngle:
        if self._any_angle is None:
            self._any_angle = AnyAngle(self)
        return self._any_angle

    def find_route(self, start: Any, goal: Any, steering: Steering) -> routing.Found:
        """The best route between two cells, which have not been checked."""
        if steering is CHEAPEST and self._routers is None and self.cell_size is None and not self.by_mean:
            engine = _backend.load("route", self.backend)
            found: routing.Found | Literal[False] = engine.quick_route(
                self.grid, self.weights, self.weight_range, self.diagonal_cost, start, goal
            )
            if found is not False:
                return found
        first, last = inputs.as_cell(start, self.shape, "start"), inputs.as_cell(goal, self.shape, "goal")
        return routing.find(self.routers(), first, last, steering)
