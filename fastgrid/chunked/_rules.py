"""What all the chunks must share, if they are to round their costs as one board would."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import Board
from .._direction import FORWARD
from .._limits import MAX_COST
from .._paths import map_search, prices
from .._paths.prices import WeightRange

_EXACT_TICKS = 2**51  # below this, a float holds a cost to the tick


class Survey(NamedTuple):
    """The free cells of a chunk, as far as the choice of a tick depends on them."""

    least: float = math.inf
    least_positive: float = math.inf
    greatest: float = 0.0
    fractional: float | None = None  # any one value that is not a whole number


class Rules(NamedTuple):
    options: dict[str, Any]  # of `Board.from_costs`, with `cell_size` checked
    weight_range: WeightRange
    length_places: int | None
    max_cost: float  # with the whole raster's allowance for rounding
    exact_below: float


def settle(surveys: Sequence[Survey], shape: tuple[int, int], max_cost: Any, options: dict[str, Any]) -> Rules:
    """Ask a narrow board that has all the raster's rows and its telling values."""
    least, least_positive = min(each.least for each in surveys), min(each.least_positive for each in surveys)
    greatest = max(each.greatest for each in surveys)
    if prices.loses_the_least(WeightRange(least, least_positive, greatest)):
        raise ValueError(
            f"the greatest cost, {greatest}, is too large to add exactly to the least, {least_positive}. If it stands "
            "for no data, replace it with NaN"
        )
    fractional = next((each.fractional for each in surveys if each.fractional), math.inf)
    row = [least, least_positive, greatest, fractional] if least < math.inf else [math.inf]
    board = Board.from_costs(np.broadcast_to(row, (shape[0], len(row))), **options)

    routers, cell_size = board._core.routers(), board.cell_size
    request = map_search.MapRequest(np.zeros((1, 2), np.int32), None, FORWARD, 0, max_cost)
    ticks = map_search.greatest_cost(routers, routers.finest, request, math.prod(shape), board.diagonal)
    return Rules(
        options | {"cell_size": cell_size, "backend": board.backend},
        routers.weight_range,
        None if cell_size is None else prices.length_places(cell_size, routers.weight_range),
        routers.finest.cost(ticks) if ticks < MAX_COST else max_cost,
        routers.finest.cost(_EXACT_TICKS),
    )
