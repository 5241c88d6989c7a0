"""A board's routers: one for each number of decimal places that its costs have been counted to."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._limits import MAX_COST
from . import prices
from .prices import CellSize, Prices, WeightRange, Weights

_CELLS_PER_STRIP = 1 << 16


@dataclass(slots=True)
class Router:
    """A backend's router, and how it counts."""

    engine: Any
    prices: Prices
    weight_places: int
    places: int  # of its costs

    def ticks(self, cost: Any) -> int:
        return prices.in_ticks(cost, self.places)

    def cost(self, ticks: Any) -> Any:
        """In the user's unit, for a number or an array."""
        multiplier, divisor = self.prices.tick
        return ticks * multiplier / divisor


class Routers:
    """Iterating gives the finest first. A caller goes on to the next only if its costs are too large for 63 bits."""

    def __init__(
        self,
        backend: ModuleType,
        grid: Any,
        weights: Weights | None,
        weight_range: WeightRange,
        cell_size: CellSize | None,
        diagonal_cost: float,
        by_mean: bool,
        length_places: int | None = None,
    ) -> None:
        self._backend, self._grid, self._weights, self._by_mean = backend, grid, weights, by_mean
        self.weight_range = weight_range
        self.weight_places = prices.places_to_try(weight_range.least_positive, weight_range.greatest)
        if cell_size is None:
            self._lengths, self._length_places = prices.unit_lengths(diagonal_cost, by_mean), 0
        else:
            if length_places is None:
                length_places = prices.length_places(cell_size, weight_range)
            self._length_places = length_places
            self._lengths = prices.step_lengths(cell_size) * 10.0**self._length_places / (1 + by_mean)
        self.finest = self._make(self.weight_places[0])
        self._made = {self.finest.weight_places: self.finest}

    def at(self, weight_places: int) -> Router:
        return self._made.get(weight_places) or self._made.setdefault(weight_places, self._make(weight_places))

    def _make(self, weight_places: int) -> Router:
        least, _, greatest = self.weight_range
        places = weight_places + self._length_places
        scale, tick = 10.0**weight_places, prices.tick_of(places)
        priced = Prices(self._weights, least, greatest, scale, self._lengths, self._by_mean, tick)
        return Router(self._backend.Router(self._grid, priced), priced, weight_places, places)

    def __iter__(self) -> Iterator[Router]:
        return map(self.at, self.weight_places)

    def since(self, router: Router) -> Iterator[Router]:
        """That one, and those that are coarser."""
        return map(self.at, range(router.weight_places, self.weight_places.stop, -1))

    def first_for(self, turn_cost: Any) -> Router:
        """The finest that can count one turn."""
        for router in self:
            if router.ticks(turn_cost) <= MAX_COST:
                return router
        raise ValueError(f"turn_cost is {self.too_large()}; math.inf asks for the fewest turns")

    def too_large(self) -> str:
        limit = self.at(self.weight_places[-1]).cost(MAX_COST)
        return f"too large to add exactly: on this board, costs must stay under {limit:.2g}"

    def rounding_per_step(self, router: Router, diagonal: bool) -> float:
        """The most ticks by which rounding can make a step cost more than it truly does."""
        _, longest, lengths_are_whole = _summarise(self._lengths[:, : 8 if diagonal else 4] * (1 + self._by_mean))
        weights_are_exact = router.weight_places > 0 and (self._weights is None or self._has_whole_weights)
        of_weight = 0 if weights_are_exact else longest / 2
        return of_weight + (0 if weights_are_exact and lengths_are_whole else 0.5)

    def least_step(self, router: Router) -> float:
        """In ticks, of those between free cells that cost anything."""
        return self.weight_range.least_positive * router.prices.weight_scale * _summarise(self._lengths)[0]

    @cached_property
    def _has_whole_weights(self) -> bool:
        flat = np.zeros(0) if self._weights is None else self._weights.ravel()
        strips = (flat[first : first + _CELLS_PER_STRIP] for first in range(0, len(flat), _CELLS_PER_STRIP))
        return all(np.array_equal(strip, strip.round()) for strip in strips)


def _summarise(lengths: NDArray[np.float64]) -> tuple[float, float, bool]:
    """The shortest, the longest, and whether all are whole numbers."""
    if len(lengths) == 1:  # NumPy would take longer over these few than a small board's search does
        row = lengths[0].tolist()
        return min(row), max(row), all(map(float.is_integer, row))
    return float(lengths.min()), float(lengths.max()), np.array_equal(lengths, lengths.round())
