"""The cost between every cell of a board and the nearest of some cells."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._arrays import freeze
from .._direction import BACKWARD, Cell
from .._limits import MAX_MAPPED_COST
from . import inputs, routing
from .inputs import CellLike
from .options import MILLIONTHS
from .route import Route, corners_to_draw
from .walls import Walls


class _Board(Walls, Protocol):
    def _routes(self) -> Any: ...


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

    __slots__ = ("_board", "_costs", "_max_cost", "_origins", "_route_map", "_side", "_turn_cost")

    def __init__(self, board: _Board, origins: NDArray[np.int32], side: int, turn_cost: int, max_cost: int) -> None:
        self._board, self._origins, self._side = board, origins.copy(), side
        self._turn_cost, self._max_cost = turn_cost, max_cost
        self._route_map: Any = None
        costs = board._routes().cost_map(*self._search()) if turn_cost <= MAX_MAPPED_COST else None
        if costs is None:
            raise ValueError(
                f"a cost is too large for a cost map: with one more turn, it must stay under "
                f"{MAX_MAPPED_COST // MILLIONTHS:,}. Leave such cells out with max_cost, or block them"
            )
        freeze(costs)
        self._costs: NDArray[np.float64] = costs

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only array of the board's shape, with `inf` where there is no route within `max_cost`."""
        return self._costs.view()

    def route(self, cell: CellLike) -> Route | None:
        """A cheapest route for one cell, in the direction of travel. It need not have the fewest turns.

        The first call takes as long as the map did. After that, a route takes about as long as walking it.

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
        place: Cell = inputs.as_cell(cell, self._board.shape, "cell")
        if self._costs[place] == np.inf:
            return None
        if self._route_map is None:  # it takes more memory than the costs, and most maps are never asked
            self._route_map = self._board._routes().route_map(*self._search())
        return routing.as_route(self._board, self._route_map.route(place))

    def to_svg(self, route: Route | Sequence[Route | None] | None = None) -> str:
        """A heat map of the costs. A notebook shows it.

        Parameters
        ----------
        route : Route or a list of them, optional
            Routes to draw over it.

        Returns
        -------
        str
            The text of an SVG file.
        """
        from .._drawing import board_svg, svg

        board = self._board
        routes = corners_to_draw(route, board.shape)
        return svg.document(board_svg.draw_board(board.blocked, routes, costs=self._costs, outside=board.outside))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _search(self) -> tuple[NDArray[np.int32], int, int, int]:
        return self._origins, self._side, self._turn_cost, self._max_cost

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._costs, dtype) if copy else np.asarray(self.costs, dtype)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "board": self._board,
            "costs": self._costs,
            "origins": self._origins,
            "side": self._side,
            "turn_cost": self._turn_cost,
            "max_cost": self._max_cost,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, f"_{name}", value)
        freeze(self._costs)
        self._route_map = None

    def __repr__(self) -> str:
        (height, width), count = self._board.shape, len(self._origins)
        way = "to" if self._side == BACKWARD else "from"
        return f"<CostMap {height}x{width}, {way} {count:,} cell{'' if count == 1 else 's'}>"
