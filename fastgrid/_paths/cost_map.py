"""The cost between every cell of a board and the nearest of some cells."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._arrays import freeze
from .._direction import BACKWARD, Cell
from .._flags import as_flag
from . import inputs, map_search
from .board_core import BoardCore
from .inputs import CellLike
from .map_search import MapRequest, MapSearch
from .route import Drawable, Route, corners_to_draw

if TYPE_CHECKING:
    from .board import Board

_PLACES_OF_OLD_PICKLES = 6


class CostMap:
    """The cost of every cell, as `Board.costs_from` and `Board.costs_to` return it. It is immutable.

    Examples
    --------
    >>> from fastgrid import Board
    >>> field = Board(["..#", "...", "#.."]).costs_to((0, 0))
    >>> field.costs
    array([[ 0.,  1., inf],
           [ 1.,  2.,  3.],
           [inf,  3.,  4.]])
    >>> field.route((1, 0)).corners
    ((1, 0), (0, 0))
    """

    __slots__ = (
        "_board", "_core", "_costs", "_directions", "_nearest", "_ringed", "_route_map", "_router", "_search",
        "_source_numbers",
    )  # fmt: skip

    def __init__(self, board: "Board", request: MapRequest, progress: bool) -> None:
        self._board, core = board, board._core  # a pickle holds the board, since only public classes are stable
        router, search, numbers, costs = map_search.run(
            core.routers(), request, core.shape, core.diagonal, as_flag(progress, "progress")
        )
        self._keep(core, router.weight_places, search, numbers, costs)

    def _keep(
        self,
        core: BoardCore,
        weight_places: int,
        search: MapSearch,
        source_numbers: NDArray[np.intp] | None,
        costs: NDArray[np.float64],
    ) -> None:
        freeze(costs)
        self._core, self._router, self._search, self._costs = core, core.routers().at(weight_places), search, costs
        self._source_numbers = source_numbers  # of those in the search, among those that were given; None if all
        self._directions: NDArray[np.int8] | None = None
        self._nearest: NDArray[np.int32] | None = None
        self._route_map: Any = None
        self._ringed: CostMap | None = None

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only array of the board's shape, with `inf` where there is no route within `max_cost`."""
        return self._costs.view()

    @property
    def nearest(self) -> NDArray[np.int32]:
        """A read-only array with the index of each cell's nearest source or goal, and -1 where its cost is `inf`.

        It is made on first use, and needs `turn_cost=0`.
        """
        if self._nearest is None:
            self._require_free_turns("nearest")
            nearest = self._with_ring().nearest[1:-1, 1:-1].copy() if self._core.outside else self._spread_nearest()
            freeze(nearest)
            self._nearest = nearest
        return self._nearest.view()

    @property
    def directions(self) -> NDArray[np.int8]:
        """A read-only array with the `Direction` of each cell's first step towards its nearest source or goal.

        It is -1 on that source or goal, and where the cost is `inf`. It is made on first use, and needs `turn_cost=0`.
        With `outside=True`, a step may lead onto the ring.
        """
        if self._directions is None:
            self._require_free_turns("directions")
            if self._core.outside:
                directions = self._with_ring().directions[1:-1, 1:-1].copy()
            else:
                roots = self._search.sources[self._roots()]
                directions = self._router.engine.directions(self._costs, self._search.side, roots)
            freeze(directions)
            self._directions = directions
        return self._directions.view()

    def route(self, cell: CellLike) -> Route | None:
        """A cheapest route for one cell, in the direction of travel. It need not have the fewest turns.

        The first call can take up to about three times as long as the map did. Later calls only walk the route.

        Parameters
        ----------
        cell : (row, col)
            Where the route ends, for `costs_from`, or where it starts, for `costs_to`.

        Returns
        -------
        Route or None
            None where the cell's cost is `inf`.

        Raises
        ------
        IndexError
            If the cell is off the board.
        """
        place: Cell = inputs.as_cell(cell, self._core.shape, "cell")
        if self._costs[place] == np.inf:
            return None
        if self._search.turn_cost == 0 and self._core.outside:
            ringed = self._with_ring()
            corners = ringed._router.engine.follow(ringed.directions, (place[0] + 1, place[1] + 1), self._search.side)
            corners = tuple((row - 1, col - 1) for row, col in corners)
        elif self._search.turn_cost == 0:
            corners = self._router.engine.follow(self.directions, place, self._search.side)
        else:
            if self._route_map is None:  # it takes more memory than the costs, and most maps are never asked
                self._route_map = self._router.engine.route_map(self._search)
            corners = self._route_map.corners(place)
        return Route(self._core.walls(), corners, max(len(corners) - 2, 0), float(self._costs[place]))

    def to_svg(self, route: Drawable = None) -> str:
        """A heat map of the costs. A notebook shows it.

        Parameters
        ----------
        route : Route, Polyline or a list of them, optional
            What to draw over it.

        Returns
        -------
        str
            The text of an SVG file.
        """
        from .._drawing import board_svg, svg

        core = self._core
        routes = corners_to_draw(route, core.shape)
        return svg.document(
            board_svg.draw_board(
                core.walls().blocked, routes, costs=self._costs, weights=core.weights, outside=core.outside
            )
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _require_free_turns(self, name: str) -> None:
        if self._search.turn_cost:
            raise ValueError(
                f"{name} needs turn_cost=0, since otherwise the best step from a cell depends on the way that one "
                "came. Ask for route(cell) instead"
            )

    def _spread_nearest(self) -> NDArray[np.int32]:
        roots = self._roots()
        numbers = roots if self._source_numbers is None else self._source_numbers[roots]
        nearest = np.full(self._costs.shape, -1, np.int32)
        if len(roots) == 1:
            np.copyto(nearest, np.int32(numbers[0]), where=self._costs < np.inf)
        else:
            nearest[tuple(self._search.sources[roots].T)] = numbers
            self._router.engine.spread_nearest(self.directions, nearest)
        return nearest

    def _roots(self) -> NDArray[np.intp]:
        """The sources that no other undercuts. Of several on one cell, the first."""
        sources, initial_costs = self._search[:2]
        own_costs = 0 if initial_costs is None else self._router.cost(initial_costs)
        roots = np.flatnonzero(self._costs[tuple(sources.T)] == own_costs)
        if len(roots) > 1:
            roots = roots[np.unique(np.ravel_multi_index(sources[roots].T, self._costs.shape), return_index=True)[1]]
        return roots

    def _with_ring(self) -> "CostMap":
        """The same map on a board whose outermost cells are this one's ring, since `costs` lacks those."""
        if self._ringed is not None:
            return self._ringed
        core, search = self._core.with_ring(), self._search._replace(sources=self._search.sources + 1)
        places, ringed = self._router.weight_places, CostMap.__new__(CostMap)
        ringed._keep(core, places, search, self._source_numbers, core.routers().at(places).engine.cost_map(search))
        self._ringed = ringed
        return ringed

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._costs, dtype) if copy else np.asarray(self.costs, dtype)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "board": self._board,
            "costs": self._costs,
            "origins": self._search.sources,
            "origin_numbers": self._source_numbers,
            "initial_costs": self._search.initial_costs,
            "side": self._search.side,
            "turn_cost": self._search.turn_cost,
            "max_cost": self._search.max_cost,
            "weight_places": self._router.weight_places,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        search = MapSearch(
            state["origins"], state.get("initial_costs"), state["side"], state["turn_cost"], state["max_cost"]
        )
        places, costs = state.get("weight_places", _PLACES_OF_OLD_PICKLES), np.ascontiguousarray(state["costs"])
        self._board = state["board"]
        self._keep(self._board._core, places, search, state.get("origin_numbers"), costs)

    def __repr__(self) -> str:
        (height, width), count = self._core.shape, len(self._search.sources)
        way = "to" if self._search.side == BACKWARD else "from"
        return f"<CostMap {height}x{width}, {way} {count:,} cell{'' if count == 1 else 's'}>"
