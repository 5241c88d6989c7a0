"""The public `Board`. It documents each call, checks its arguments, and leaves the work to its `BoardCore`."""

import math
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _backend
from .._arrays import freeze
from .._batch import thread_count
from .._direction import BACKWARD, FORWARD, Cell, DirectionLike
from .._flags import as_flag
from . import cost_batches, inflation, inputs, options, routing, segments
from .board_core import BoardCore
from .cost_map import CostMap
from .inputs import BoardLike, CellLike
from .map_search import as_request
from .options import SQRT_2
from .polyline import Polyline
from .prices import CellSize
from .route import Drawable, Route, corners_to_draw
from .walls import Walls
from .weights import split_costs


class Board:
    """A grid of free and blocked cells, with its rules of movement. It is immutable, and threads can share it.

    Parameters
    ----------
    blocked : 2-D array, rows of text, or one string of lines
        In an array, non-zero is blocked. In text, space and `.` are free.
    outside : bool
        Whether paths may use a free ring, one cell wide, around the board.
    diagonal : bool
        Whether paths may take diagonal steps.
    weights : array, optional
        What each cell costs to cross, for each unit of length: finite, and not negative. Segment counts ignore it.
        It has the board's shape, or a plane of that shape for each of its 4 or 8 directions, in `Direction`'s order.
    exits : 2-D array of integers, optional
        For each cell, the sum of `Direction.bit` for the directions in which a step may leave it.
    cut_corners : bool
        Whether a diagonal step may pass a wall's corner. Otherwise the two cells beside the step must both be free.
    diagonal_cost : float, from 1 to 2
        What a diagonal step costs, as a multiple of a straight one.
    blocked_ends : bool
        Whether a path may start or end on a blocked cell, as it does when it joins two pieces.
    step_cost : "landing" or "mean"
        A step costs its length times the weight of the cell that it lands on, or times the mean weight of its ends.
    cell_size : float or (height, width), optional
        The size of a cell, in any unit. The height and the width may each be an array with a value for each row.
        It cannot be given with `diagonal_cost` or `outside`.
    backend : "compiled" or "python", optional
        By default, that of `default_backend()`.

    Raises
    ------
    ValueError, TypeError
        If an array has the wrong shape, type or range, or a rule for diagonals is given without `diagonal`.

    Examples
    --------
    >>> Board(["X.X.X"]).segments((0, 0), (0, 4)) is None
    True
    >>> Board(["X.X.X"], outside=True).segments((0, 0), (0, 4))
    3
    """

    __slots__ = ("_core",)

    def __init__(
        self,
        blocked: BoardLike,
        *,
        outside: bool = False,
        diagonal: bool = False,
        weights: ArrayLike | None = None,
        exits: ArrayLike | None = None,
        cut_corners: bool = False,
        diagonal_cost: float = SQRT_2,
        blocked_ends: bool = True,
        step_cost: Literal["landing", "mean"] = "landing",
        cell_size: Any = None,
        backend: str | None = None,
    ) -> None:
        self._core = BoardCore(
            blocked, outside, diagonal, weights, exits, cut_corners, diagonal_cost, blocked_ends, step_cost, cell_size,
            _backend.resolve(backend),
        )  # fmt: skip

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
        diagonal_cost: float = SQRT_2,
        blocked_ends: bool = True,
        step_cost: Literal["landing", "mean"] = "landing",
        cell_size: Any = None,
        backend: str | None = None,
    ) -> Self:
        """A board from an array in which zero is a wall.

        Parameters
        ----------
        mask : 2-D array
            Non-zero on the free cells. The other parameters, and the errors, are those of `Board`.

        Returns
        -------
        Board

        Examples
        --------
        >>> Board.from_walkable([[1, 0], [1, 1]]).segments((0, 0), (1, 1))
        2
        """
        return cls(
            inputs.nonzero_bytes(inputs.as_plane(mask, "mask"), "mask") == 0,
            outside=outside,
            diagonal=diagonal,
            weights=weights,
            exits=exits,
            cut_corners=cut_corners,
            diagonal_cost=diagonal_cost,
            blocked_ends=blocked_ends,
            step_cost=step_cost,
            cell_size=cell_size,
            backend=backend,
        )

    @classmethod
    def from_costs(cls, costs: ArrayLike, *, zero: Literal["free", "blocked"] | None = None, **options: Any) -> Self:
        """A board from a raster of costs, which gives the numbers of GRASS's `r.cost` and of scikit-image.

        Parameters
        ----------
        costs : 2-D array
            What each cell costs to cross, for each unit of length. NaN, infinity and masked cells are blocked.
        zero : "free" or "blocked", optional
            What a cost of 0 means. Tools disagree, so without this it is an error.
        **options
            Those of `Board`. Here the defaults are `diagonal=True`, `cut_corners=True`, `step_cost="mean"` and
            `blocked_ends=False`.

        Returns
        -------
        Board

        Raises
        ------
        ValueError
            If a cost is negative, which is likely a no-data value, or is 0 and `zero` is not given.

        Examples
        --------
        >>> Board.from_costs([[1, 3, math.nan]], cell_size=30).costs_from((0, 0)).costs
        array([[ 0., 60., inf]])
        """
        if "weights" in options:
            raise TypeError("from_costs takes no weights, since the costs are the weights")
        blocked, weights = split_costs(costs, zero)
        diagonal = options.get("diagonal", True)
        defaults: dict[str, Any] = {
            "diagonal": True,
            "cut_corners": diagonal,
            "step_cost": "mean",
            "blocked_ends": False,
        }
        return cls(blocked, weights=weights, **defaults | options)

    @property
    def shape(self) -> Cell:
        """The number of rows and of columns."""
        return self._core.shape

    @property
    def blocked(self) -> NDArray[np.bool_]:
        """A new array that is true on the blocked cells."""
        blocked: NDArray[np.bool_] = self._core.grid.walls.blocked()
        return blocked

    @property
    def weights(self) -> NDArray[np.float64] | None:
        """The weights as a read-only array, with 1 on the blocked cells, or None if none were given."""
        if self._core.weights is None:
            return None
        doubles = self._core.weights.astype(np.float64, copy=False)
        freeze(doubles)
        return doubles.view()  # a view cannot be made writeable

    @property
    def outside(self) -> bool:
        """Whether paths may use the ring around the board."""
        return self._core.outside

    @property
    def diagonal(self) -> bool:
        """Whether paths may take diagonal steps."""
        return self._core.diagonal

    @property
    def exits(self) -> NDArray[np.uint8] | None:
        """The directions in which a step may leave each cell, as a read-only array, or None if none were given."""
        return None if self._core.exits is None else self._core.exits.view()

    @property
    def cut_corners(self) -> bool:
        """Whether a diagonal step may pass a wall's corner."""
        return self._core.cut_corners

    @property
    def diagonal_cost(self) -> float:
        """What a diagonal step costs, as a multiple of a straight one, unless there is a `cell_size`."""
        return self._core.diagonal_cost

    @property
    def blocked_ends(self) -> bool:
        """Whether a path may start or end on a blocked cell."""
        return self._core.blocked_ends

    @property
    def step_cost(self) -> Literal["landing", "mean"]:
        """Whether a step pays the weight of the cell that it lands on, or the mean of its two cells' weights."""
        return "mean" if self._core.by_mean else "landing"

    @property
    def cell_size(self) -> CellSize | None:
        """A cell's side, or its height and width, or None if none was given."""
        if isinstance(self._core.cell_size, tuple):
            height, width = (side if isinstance(side, float) else side.view() for side in self._core.cell_size)
            return height, width
        return self._core.cell_size

    @property
    def backend(self) -> str:
        """The backend that answers, which is "compiled" or "python"."""
        return self._core.backend

    def inflated(self, radius: float, *, blocked_ends: bool = False) -> Self:
        """A new board with the same options and thicker walls, which keeps a round robot clear of the real ones.

        Parameters
        ----------
        radius : float
            A cell is blocked if its centre is within this distance of a blocked cell's. It is in cells, or in the unit
            of `cell_size`. The board's edge is no wall.
        blocked_ends : bool
            Whether a route on the new board may start or end on a blocked cell, such as one of the margin.

        Returns
        -------
        Board

        Raises
        ------
        ValueError
            If the radius is negative or NaN.

        Examples
        --------
        >>> Board(["#...."]).inflated(2).blocked.tolist()
        [[True, True, True, False, False]]
        """
        blocked = inflation.inflate(self.blocked, options.as_number(radius, "radius"), self._core.cell_size)
        changed: dict[str, Any] = {"blocked_ends": blocked_ends, "backend": self._core.backend}
        board = type(self)(blocked, **self._core.options() | changed)
        board._core.is_inflated = self._core.is_inflated or bool(radius > 0)
        return board

    def segments(self, start: CellLike, goal: CellLike) -> int | None:
        """The fewest straight segments that join two cells.

        Parameters
        ----------
        start, goal : (row, col)

        Returns
        -------
        int or None
            None if there is no path.

        Raises
        ------
        IndexError
            If a cell is off the board.
        """
        count: int | None = self._core.sweep.segments(start, goal)
        if count is None:  # they are not plain tuples of integers on the board
            first, last = inputs.as_cell(start, self.shape, "start"), inputs.as_cell(goal, self.shape, "goal")
            count = int(self._core.sweep.segments(first, last))
        return None if count < 0 else count

    def segments_many(
        self, starts: ArrayLike, goals: ArrayLike, *, workers: int = 1, progress: bool = False
    ) -> NDArray[np.int32]:
        """`segments` for many pairs. A large batch builds an index by itself, which the board keeps.

        Parameters
        ----------
        starts, goals : (n, 2) arrays of cells
            Either may be a single cell, which is paired with each of the others.
        workers : int
            The number of threads, or -1 for all cores.
        progress : bool
            Whether to show a bar on standard error.

        Returns
        -------
        int32 array of shape (n,)
            -1 where there is no path.

        Raises
        ------
        IndexError, ValueError
            If a cell is off the board, or the arrays differ in length.

        Examples
        --------
        >>> Board(["..#.", "..#."]).segments_many((0, 0), [(1, 1), (1, 3)])
        array([ 2, -1], dtype=int32)
        """
        threads = thread_count(workers)
        first, last = inputs.as_paired(starts, goals, self._core.shape, threads)
        return segments.count_pairs(self._core.sweep, first, last, threads, as_flag(progress, "progress"))

    def segment_map(self, sources: ArrayLike) -> NDArray[np.int32]:
        """The fewest segments to every cell from the nearest source.

        Parameters
        ----------
        sources : (row, col), or an (n, 2) array of cells

        Returns
        -------
        int32 array of the board's shape
            -1 where there is no path.

        Examples
        --------
        >>> Board(["..#.", "..#."]).segment_map((0, 0))
        array([[ 0,  1,  1, -1],
               [ 1,  2,  2, -1]], dtype=int32)
        """
        counts: NDArray[np.int32] = self._core.sweep.segment_map(
            inputs.as_one_or_many(sources, self._core.shape, "sources")
        )
        return counts

    def prepare(self) -> Self:
        """Build the index of segment counts now, for fast single calls later.

        Returns
        -------
        Board
            This one. If the index would pass its budget, it has none, and calls keep searching.
        """
        segments.prepare(self._core.sweep)
        return self

    def route(
        self,
        start: CellLike,
        goal: CellLike,
        *,
        turn_cost: float | None = None,
        start_heading: DirectionLike | None = None,
        end_heading: DirectionLike | None = None,
        min_run: int = 1,
        max_run: int | None = None,
        strict_headings: bool = False,
    ) -> Route | None:
        """The route with the least weighted length + `turn_cost` × turns. Ties go to fewer turns.

        Parameters
        ----------
        start, goal : (row, col)
        turn_cost : float, optional
            0 asks for the cheapest route. Infinity asks for the fewest turns, so that weights only break ties.
            The default is 0 on a board with `weights` or `cell_size`, and infinity on any other.
        start_heading, end_heading : Direction or its name, optional
            The way that the traveller faces before the first step, and must face after the last.
        min_run, max_run : int, optional
            The fewest and the most steps in any one segment, the first and last too.
        strict_headings : bool
            Whether the first and last steps must be along the headings. Otherwise the route may turn on the spot.

        Returns
        -------
        Route or None
            None if no route keeps the rules.

        Raises
        ------
        IndexError
            If a cell is off the board.
        ValueError
            If an option is out of range, or the cost is too large to add exactly.

        Examples
        --------
        >>> Board(["..", ".."]).route((0, 0), (1, 1), start_heading="E").corners
        ((0, 0), (0, 1), (1, 1))
        """
        core = self._core
        if turn_cost is None:
            turn_cost = options.default_turn_cost(core.weights, core.cell_size)
        steering = options.as_steering(
            core.diagonal, turn_cost, start_heading, end_heading, min_run, max_run, strict_headings
        )
        found = core.find_route(start, goal, steering)
        return found and Route(core.walls(), found[0], found[1], found[2])  # quicker than `*found`

    def route_many(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        turn_cost: float | None = None,
        start_heading: DirectionLike | None = None,
        end_heading: DirectionLike | None = None,
        min_run: int = 1,
        max_run: int | None = None,
        strict_headings: bool = False,
        workers: int = 1,
        progress: bool = False,
    ) -> list[Route | None]:
        """`route` for many pairs.

        Parameters
        ----------
        starts, goals, workers, progress
            As for `segments_many`. The other parameters, and the errors, are those of `route`.

        Returns
        -------
        list of Route or None
        """
        core, threads = self._core, thread_count(workers)
        if turn_cost is None:
            turn_cost = options.default_turn_cost(core.weights, core.cell_size)
        steering = options.as_steering(
            core.diagonal, turn_cost, start_heading, end_heading, min_run, max_run, strict_headings
        )
        first, last = inputs.as_paired(starts, goals, core.shape)
        return routing.route_pairs(
            core.walls(), core.routers(), first, last, steering, threads, as_flag(progress, "progress")
        )

    def route_to_nearest(
        self,
        start: CellLike,
        goals: ArrayLike,
        *,
        turn_cost: float = 0,
        start_heading: DirectionLike | None = None,
        end_heading: DirectionLike | None = None,
        min_run: int = 1,
        max_run: int | None = None,
        strict_headings: bool = False,
    ) -> Route | None:
        """The best route to any of several goals, in one search.

        Parameters
        ----------
        start : (row, col)
        goals : (row, col), or an (n, 2) array of cells
            At least one.
        turn_cost : float
            As for `route`, but 0 by default. The other parameters, and the errors, are those of `route`.

        Returns
        -------
        Route or None
            Its last corner is the goal that was chosen. None if no goal can be reached.

        Examples
        --------
        >>> Board(["......"]).route_to_nearest((0, 2), [(0, 0), (0, 5)]).corners
        ((0, 2), (0, 0))
        """
        core = self._core
        if turn_cost is None:
            turn_cost = options.default_turn_cost(core.weights, core.cell_size)
        steering = options.as_steering(
            core.diagonal, turn_cost, start_heading, end_heading, min_run, max_run, strict_headings
        )
        first, ends = inputs.as_cell(start, core.shape, "start"), inputs.as_one_or_more(goals, core.shape, "goals")
        return routing.as_route(core.walls(), routing.find_nearest(core.routers(), first, ends, steering))

    def costs_from(
        self,
        sources: ArrayLike,
        *,
        turn_cost: float = 0,
        max_cost: float = math.inf,
        initial_costs: ArrayLike | None = None,
        progress: bool = False,
    ) -> CostMap:
        """The cost of reaching every cell from the nearest source.

        Parameters
        ----------
        sources : (row, col), or an (n, 2) array of cells
            At least one.
        turn_cost : float
            As for `route`, but finite.
        max_cost : float
            Cells that cost more are not searched, and are `inf`. One that is over it only by rounding is included.
        initial_costs : array of n numbers, optional
            What is added to every route from each source. None may be negative.
        progress : bool
            Whether to show a bar on standard error.

        Returns
        -------
        CostMap
            A blocked cell is `inf` in it, unless it is a source.

        Raises
        ------
        IndexError
            If a cell is off the board.
        ValueError
            If there is no source, a cost is negative or NaN, or `turn_cost` is infinite.

        Examples
        --------
        >>> Board(["...."], weights=[[1, 1, 5, 1]]).costs_from((0, 0), max_cost=6).costs
        array([[ 0.,  1.,  6., inf]])
        """
        origins = inputs.as_one_or_more(sources, self._core.shape, "sources")
        return CostMap(self, as_request(origins, initial_costs, FORWARD, turn_cost, max_cost), progress)

    def costs_to(
        self,
        goals: ArrayLike,
        *,
        turn_cost: float = 0,
        max_cost: float = math.inf,
        initial_costs: ArrayLike | None = None,
        progress: bool = False,
    ) -> CostMap:
        """The cost of getting from every cell to the nearest goal.

        Parameters
        ----------
        goals : (row, col), or an (n, 2) array of cells
            At least one. The other parameters, and the errors, are those of `costs_from`.

        Returns
        -------
        CostMap

        Examples
        --------
        >>> Board(["...."], weights=[[1, 1, 5, 1]]).costs_to((0, 0)).costs
        array([[0., 1., 2., 7.]])
        """
        origins = inputs.as_one_or_more(goals, self._core.shape, "goals")
        return CostMap(self, as_request(origins, initial_costs, BACKWARD, turn_cost, max_cost), progress)

    def costs_many(
        self, starts: ArrayLike, goals: ArrayLike, *, turn_cost: float = 0, workers: int = 1, progress: bool = False
    ) -> NDArray[np.float64]:
        """The cost of the best route for each of many pairs. A large batch builds an index, which the board keeps.

        Parameters
        ----------
        starts, goals, workers, progress
            As for `segments_many`.
        turn_cost : float
            As for `route`, but finite.

        Returns
        -------
        float64 array of shape (n,)
            `inf` where there is no route.

        Raises
        ------
        IndexError, ValueError
            If a cell is off the board, the arrays differ in length, or `turn_cost` is out of range.

        Examples
        --------
        >>> Board(["..#.", "..#."]).costs_many((0, 0), [(1, 1), (1, 3)], turn_cost=0.5)
        array([2.5, inf])
        """
        threads, price = thread_count(workers), options.as_finite_turn_cost(turn_cost)
        first, last = inputs.as_paired(starts, goals, self._core.shape, threads)
        return cost_batches.costs_of_pairs(
            self._core.cost_planner(), first, last, price, threads, as_flag(progress, "progress")
        )

    def cost_matrix(
        self,
        starts: ArrayLike,
        goals: ArrayLike | None = None,
        *,
        turn_cost: float = 0,
        workers: int = 1,
        progress: bool = False,
    ) -> NDArray[np.float64]:
        """The cost from each start to each goal.

        Parameters
        ----------
        starts : (n, 2) array of cells
        goals : (m, 2) array of cells, optional
            By default, the starts. The other parameters are those of `costs_many`.

        Returns
        -------
        float64 array of shape (n, m)
            `inf` where there is no route.

        Raises
        ------
        IndexError, ValueError
            As for `costs_many`, and if the matrix is too large to hold.

        Examples
        --------
        >>> Board(["..."], weights=[[1, 2, 4]]).cost_matrix([(0, 0), (0, 2)])
        array([[0., 6.],
               [3., 0.]])
        """
        threads, price = thread_count(workers), options.as_finite_turn_cost(turn_cost)
        first = inputs.as_one_or_many(starts, self._core.shape, "starts")
        last = first if goals is None else inputs.as_one_or_many(goals, self._core.shape, "goals")
        return cost_batches.cost_matrix(
            self._core.cost_planner(), first, last, price, threads, as_flag(progress, "progress")
        )

    def in_sight(self, starts: ArrayLike, goals: ArrayLike, *, workers: int = 1, progress: bool = False) -> Any:
        """Whether the line between two cells' centres touches no blocked cell. It is exact, and symmetric.

        With `cut_corners` the line may touch a corner, and with `blocked_ends` its own ends may be blocked. Weights and
        exits make no difference.

        Parameters
        ----------
        starts, goals : (row, col), or (n, 2) arrays of cells
            A single cell is paired with each of the others. With `outside`, a cell may be in the ring.
        workers, progress
            As for `segments_many`.

        Returns
        -------
        bool, or bool array of shape (n,)
            A bool for two single cells.

        Raises
        ------
        IndexError, ValueError
            If a cell is off the board, or the arrays differ in length.

        Examples
        --------
        >>> board = Board(["....", ".#..", "...."])
        >>> board.in_sight((0, 0), (2, 3))
        False
        >>> board.in_sight((0, 0), [(0, 3), (1, 2), (2, 0)])
        array([ True, False,  True])
        """
        return self._core.any_angle().in_sight(starts, goals, workers, progress)

    def straighten(self, route: Route) -> Polyline:
        """A route pulled taut, so that its legs run at any angle. It is near the shortest such path, but not exact.

        It never takes a short cut that costs more, and on an inflated board it keeps the clearance. It does not keep
        the route's headings or runs. For the shortest line, give it a route that was found with `turn_cost=0`.

        Parameters
        ----------
        route : Route
            From this board, or from one with the same walls.

        Returns
        -------
        Polyline

        Raises
        ------
        TypeError
            If the route is None.
        ValueError
            If the route is from another board, or this one has `exits` or weights for each direction.

        Examples
        --------
        >>> board = Board(["....", "....", "#..."])
        >>> board.straighten(board.route((0, 0), (2, 3))).corners
        ((0, 0), (2, 3))
        """
        return self._core.any_angle().straighten(route)

    def to_svg(self, route: Drawable = None, *, segment_map: ArrayLike | None = None) -> str:
        """A picture of the board. A notebook shows it.

        Parameters
        ----------
        route : Route, Polyline or a list of them, optional
            Each is drawn in its own colour. A None in the list is passed over.
        segment_map : 2-D array of integers, optional
            Counts to draw as a heat map.

        Returns
        -------
        str
            The text of an SVG file.

        Examples
        --------
        >>> board = Board(["..#", "..."])
        >>> board.to_svg(board.route((0, 0), (1, 2)), segment_map=board.segment_map((0, 0)))[:4]
        '<svg'
        """
        from .._drawing import board_svg, svg

        routes, counts = corners_to_draw(route, self.shape), None if segment_map is None else np.asarray(segment_map)
        return svg.document(
            board_svg.draw_board(self.blocked, routes, counts=counts, weights=self._core.weights, outside=self.outside)
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __getstate__(self) -> dict[str, Any]:
        return {"walls": self._core.walls().packed, "inflated": self._core.is_inflated, **self._core.options()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        arguments = dict(state)
        if "walls" in arguments:  # the oldest pickles hold `blocked` itself
            arguments["blocked"] = Walls.unpickled(arguments.pop("walls")).blocked
        is_inflated = arguments.pop("inflated", False)
        Board.__init__(self, **arguments)
        self._core.is_inflated = is_inflated

    def __repr__(self) -> str:
        shown = {
            "outside": self._core.outside,
            "diagonal": self._core.diagonal,
            "weighted": self._core.weights is not None,
            "with exits": self._core.exits is not None,
        }
        return f"<Board {self.shape[0]}x{self.shape[1]}{''.join(f', {name}' for name in shown if shown[name])}>"
