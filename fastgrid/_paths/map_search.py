"""Turn the options of a cost map into ticks, and run its search."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._direction import Cell
from .._limits import MAX_COST, MAX_MAPPED_COST
from . import options, prices
from .routers import Router, Routers

_FLOAT_BITS = 51  # `max_cost` is itself rounded, and so was the sum or product that gave it
# One tiny weight makes it possible for a route to have any number of steps, each rounded up. The allowance for that is
# held to this share of the cost, or to the rounding of this many steps if that is more.
_MOST_ROUNDING = 1e-6
_MOST_COARSE_STEPS = 1000


class MapRequest(NamedTuple):
    """What the user asked, once checked."""

    sources: NDArray[np.int32]
    initial_costs: NDArray[np.float64] | None
    side: int
    turn_cost: Any
    max_cost: Any


class MapSearch(NamedTuple):
    """The same in ticks, as both backends take it. Sources that cost more than `max_cost` have been left out."""

    sources: NDArray[np.int32]
    initial_costs: NDArray[np.int64] | None
    side: int
    turn_cost: int
    max_cost: int


def as_request(sources: NDArray[np.int32], initial_costs: Any, side: int, turn_cost: Any, max_cost: Any) -> MapRequest:
    """Check the options of `Board.costs_from`. The sources are copied, since a map outlives the call."""
    initial = None if initial_costs is None else options.as_initial_costs(initial_costs, len(sources))
    return MapRequest(
        sources.copy(), initial, side, options.as_finite_turn_cost(turn_cost), options.as_number(max_cost, "max_cost")
    )


def run(
    routers: Routers, request: MapRequest, shape: Cell, diagonal: bool, progress: bool
) -> tuple[Router, MapSearch, NDArray[np.intp] | None, NDArray[np.float64]]:
    """The finest router that the costs fit, its search, the numbers of that search's sources, and the costs."""
    router = routers.finest
    while True:
        search, numbers, left_out = _in_ticks(routers, router, request, math.prod(shape), diagonal)
        costs = None
        if search.turn_cost <= MAX_MAPPED_COST and progress:
            with _progress_bar(math.prod(shape)) as report:
                costs = router.engine.cost_map(search, report)
        elif search.turn_cost <= MAX_MAPPED_COST:
            costs = router.engine.cost_map(search)
        # A source that is too expensive to count does not matter if another one reaches its cell.
        if costs is not None and (left_out is None or np.isfinite(costs[tuple(left_out.T)]).all()):
            return router, search, numbers, costs
        if router.weight_places <= prices.fewest_places_of_a_map(routers.weight_range):
            break
        router = routers.at(router.weight_places - 1)
    raise ValueError(
        f"a cost is too large for a cost map: with one more turn, it must stay under "
        f"{router.cost(MAX_MAPPED_COST):.2g} on this board. Leave such cells out with max_cost, or block them"
    )


def _in_ticks(
    routers: Routers, router: Router, request: MapRequest, cells: int, diagonal: bool
) -> tuple[MapSearch, NDArray[np.intp] | None, NDArray[np.int32] | None]:
    """The search, the numbers of its sources, and the sources within `max_cost` that are too expensive for it."""
    turn_cost, max_cost = router.ticks(request.turn_cost), greatest_cost(routers, router, request, cells, diagonal)
    if request.initial_costs is None:
        return MapSearch(request.sources, None, request.side, turn_cost, max_cost), None, None
    multiplier, divisor = router.prices.tick
    with np.errstate(over="ignore"):
        ticks = np.rint(request.initial_costs * divisor / multiplier)
    wanted, fits = ticks <= (max_cost if max_cost < MAX_COST else math.inf), ticks + float(turn_cost) < MAX_MAPPED_COST
    numbers = np.flatnonzero(wanted & fits)
    search = MapSearch(request.sources[numbers], ticks[numbers].astype(np.int64), request.side, turn_cost, max_cost)
    return search, numbers, request.sources[wanted & ~fits]


def greatest_cost(routers: Routers, router: Router, request: MapRequest, cells: int, diagonal: bool) -> int:
    """`max_cost`, plus as much as rounding can have added to a route that truly costs no more."""
    ticks = MAX_COST if request.max_cost == math.inf else router.ticks(request.max_cost)
    if ticks >= MAX_COST:
        return MAX_COST
    per_step = routers.rounding_per_step(router, diagonal) + (0.5 if request.turn_cost % 1 else 0)
    steps = min(cells, ticks / max(routers.least_step(router), 1))
    allowance = min(per_step * steps, max(ticks * _MOST_ROUNDING, per_step * _MOST_COARSE_STEPS))
    return min(ticks + int(allowance + 0.5) + (ticks >> _FLOAT_BITS), MAX_COST)


@contextmanager
def _progress_bar(cells: int) -> Iterator[Callable[[int], object]]:
    from tqdm import tqdm

    with tqdm(total=cells, unit="cell", unit_scale=True) as bar:
        yield lambda reached: bar.update(min(reached, cells) - bar.n)
        bar.update(cells - bar.n)  # the rest are walls, or out of reach
