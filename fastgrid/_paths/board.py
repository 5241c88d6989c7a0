"""Boards, and the questions that can be asked of them."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _backend
from .._batch import run_slices, thread_count
from .._direction import Cell, DirectionLike
from .._flags import as_flag
from . import costs, inputs, segments, walls
from .inputs import BoardLike, CellLike
from .route import Route


class Board:
    """A grid of free and blocked cells. It is immutable, and can be shared between threads.

    `blocked` is a 2-D array in which non-zero is blocked, rows of text, or one string of lines. In text,
    space and `.` are free. `outside` adds a free ring around the board, `diagonal` allows diagonal steps, and
    `weights` gives the cost of stepping onto each cell, for `route`.

    The ends of a path may be blocked cells: they are the pieces being joined.

    >>> Board(["X.X.X"]).segments((0, 0), (0, 4)) is None
    True
    >>> Board(["X.X.X"], outside=True).segments((0, 0), (0, 4))
    3
    """

    __slots__ = (
        "_backend", "_blocked_ends", "_cut_corners", "_diagonal", "_diagonal_cost", "_exits", "_grid", "_outside",
        "_packed_walls", "_router", "_shape", "_sweep", "_weights",
    )  # fmt: skip

    def __init__(
        self,
        blocked: BoardLike,
        *,
        outside: bool = False,
        diagonal: bool = False,
        weights: ArrayLike | None = None,
        exits: ArrayLike | None = None,
        cut_corners: bool = False,
        diagonal_cost: float = math.sqrt(2),
        blocked_ends: bool = True,
        backend: str | None = None,
    ) -> None:
        self._backend = _backend.resolve(backend)
        cells = inputs.as_blocked(blocked)
        self._shape: Cell = cells.shape
        self._outside, self._diagonal = as_flag(outside, "outside"), as_flag(diagonal, "diagonal")
        self._cut_corners = as_flag(cut_corners, "cut_corners")
        self._blocked_ends = as_flag(blocked_ends, "blocked_ends")
        self._diagonal_cost = costs.as_diagonal_cost(diagonal_cost, self._diagonal, self._cut_corners)
        self._weights = None if weights is None else costs.as_weights(weights, cells)
        self._exits = None if exits is None else inputs.as_exits(exits, self._shape)
        self._grid = _backend.load("board", self._backend).Grid(
            cells, self._outside, self._diagonal, self._cut_corners, self._blocked_ends, self._exits
        )
        self._sweep = _backend.load("sweep", self._backend).Sweep(self._grid)
        self._router: Any = None
        self._packed_walls: walls.Packed | None = None

    @classmethod
    def from_walkable(
        cls,
        mask: ArrayLike,
        *,
        outside: bool = False,
        diagonal: bool = False,
        weights: ArrayLike | None = None,
        exits: ArrayLike | None = None,
        cut_corners: bool = False,
        diagonal_cost: float = math.sqrt(2),
        blocked_ends: bool = True,
        backend: str | None = None,
    ) -> Self:
        """A board from an array in which zero is a wall.

        >>> Board.from_walkable([[1, 0], [1, 1]]).segments((0, 0), (1, 1))
        2
        """
        blocked = inputs.nonzero_bytes(inputs.as_plane(mask, "mask"), "mask") == 0
        return cls(
            blocked,
            outside=outside,
            diagonal=diagonal,
            weights=weights,
            exits=exits,
            cut_corners=cut_corners,
            diagonal_cost=diagonal_cost,
            blocked_ends=blocked_ends,
            backend=backend,
        )

    @property
    def shape(self) -> Cell:
        """The number of rows and of columns."""
        return self._shape

    @property
    def blocked(self) -> NDArray[np.bool_]:
        """A new array that is true on the blocked cells."""
        blocked: NDArray[np.bool_] = self._grid.blocked()
        return blocked

    @property
    def outside(self) -> bool:
        """Whether paths may use the ring around the board."""
        return self._outside

    @property
    def diagonal(self) -> bool:
        """Whether paths may take diagonal steps."""
        return self._diagonal

    def segments(self, start: CellLike, goal: CellLike) -> int | None:
        """The fewest straight segments that join two cells, or None if there is no path."""
        shape = self._shape
        count: int = self._sweep.segments(inputs.as_cell(start, shape, "start"), inputs.as_cell(goal, shape, "goal"))
        return None if count < 0 else count

    def segments_many(
        self, starts: ArrayLike, goals: ArrayLike, *, workers: int = 1, progress: bool = False
    ) -> NDArray[np.int32]:
        """`segments` for (n, 2) arrays of cells, with -1 for no path. A large batch builds the index by itself.

        >>> Board(["..#.", "..#."]).segments_many([(0, 0), (0, 0)], [(1, 1), (1, 3)])
        array([ 2, -1], dtype=int32)
        """
        threads = thread_count(workers)
        first, last = inputs.as_paired(starts, goals, self._shape)
        return segments.count_pairs(self._sweep, first, last, threads, as_flag(progress, "progress"))

    def segment_map(self, sources: ArrayLike) -> NDArray[np.int32]:
        """The fewest segments to each cell from the nearest of one or more sources, with -1 for no path.

        >>> Board(["..#.", "..#."]).segment_map((0, 0))
        array([[ 0,  1,  1, -1],
               [ 1,  2,  2, -1]], dtype=int32)
        """
        counts: NDArray[np.int32] = self._sweep.segment_map(inputs.as_one_or_many(sources, self._shape, "sources"))
        return counts

    def prepare(self) -> Self:
        """Build the index now, for fast single calls later. If it would pass its budget, calls keep searching."""
        segments.prepare(self._sweep)
        return self

    def route(
        self,
        start: CellLike,
        goal: CellLike,
        *,
        turn_cost: float = math.inf,
        start_heading: DirectionLike | None = None,
        end_heading: DirectionLike | None = None,
    ) -> Route | None:
        """The path with the least weighted length + `turn_cost` × turns, or None. Ties go to fewer turns.

        So 0 means "shortest, then fewest turns", and infinity "fewest turns, then shortest". A heading is the way
        the traveller faces before the first step, or must face after the last.

        >>> Board(["..", ".."]).route((0, 0), (1, 1), start_heading="E").corners
        ((0, 0), (0, 1), (1, 1))
        """
        steering = costs.as_steering(turn_cost, start_heading, end_heading, self._diagonal)
        shape = self._shape
        return self._route(inputs.as_cell(start, shape, "start"), inputs.as_cell(goal, shape, "goal"), steering)

    def route_many(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        turn_cost: float = math.inf,
        start_heading: DirectionLike | None = None,
        end_heading: DirectionLike | None = None,
        workers: int = 1,
        progress: bool = False,
    ) -> list[Route | None]:
        """`route` for (n, 2) arrays of cells."""
        threads = thread_count(workers)
        steering = costs.as_steering(turn_cost, start_heading, end_heading, self._diagonal)
        first, last = inputs.as_paired(starts, goals, self._shape)

        def solve(part: slice) -> list[Route | None]:
            pairs = zip(first[part].tolist(), last[part].tolist(), strict=True)
            return [self._route(tuple(start), tuple(goal), steering) for start, goal in pairs]

        parts = run_slices(solve, len(first), threads, largest=4096, progress=as_flag(progress, "progress"))
        return [route for part in parts for route in part]

    def to_svg(self, route: Route | None = None, *, segment_map: ArrayLike | None = None) -> str:
        """A picture of the board, with a route on it and a segment map as a heat map. A notebook shows it.

        >>> board = Board(["..#", "..."])
        >>> board.to_svg(board.route((0, 0), (1, 2)), segment_map=board.segment_map((0, 0)))[:4]
        '<svg'
        """
        from .._drawing import board_svg, svg

        if route is not None and not isinstance(route, Route):
            raise TypeError(f"route must be a Route or None, not {type(route).__name__}")
        if route is not None and route._board.shape != self._shape:
            raise ValueError(f"the route is on a board of another shape: {route._board.shape}, not {self._shape}")
        counts = None if segment_map is None else np.asarray(segment_map)
        routes = [] if route is None else [route.corners]
        return svg.document(board_svg.draw_board(self.blocked, routes, counts=counts, outside=self._outside))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _route(self, start: Cell, goal: Cell, steering: costs.Steering) -> Route | None:
        if self._router is None:
            self._router = _backend.load("route", self._backend).Router(self._grid, self._weights)
        found = self._router.route(start, goal, *steering)
        if found is None:
            return None
        corners, turns, cost = found
        if cost > costs.MAX_COST:
            raise ValueError(f"the cost of the route from {start} to {goal} is {costs.TOO_LARGE}")
        return Route(self, corners, turns, cost / costs.MILLIONTHS)

    @property
    def _packed(self) -> walls.Packed:
        if self._packed_walls is None:
            self._packed_walls = walls.pack(self.blocked, self._outside)
        return self._packed_walls

    def _options(self) -> dict[str, Any]:
        names = ("outside", "diagonal", "weights", "exits", "cut_corners", "diagonal_cost", "blocked_ends")
        return {name: getattr(self, f"_{name}") for name in names}

    def __getstate__(self) -> dict[str, Any]:
        return {"walls": self._packed, **self._options()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        arguments = dict(state)
        if "walls" in arguments:  # version 0.1.0 stored `blocked` itself
            arguments["blocked"] = walls.PackedWalls(arguments.pop("walls")).blocked
        Board.__init__(self, **arguments)

    def __repr__(self) -> str:
        options = {"outside": self._outside, "diagonal": self._diagonal, "weighted": self._weights is not None}
        return f"<Board {self._shape[0]}x{self._shape[1]}{''.join(f', {name}' for name in options if options[name])}>"
