"""What a board's steps cost, in the form that both backends take, and how finely costs are counted.

Costs are whole numbers of ticks, so they add up exactly. A weight is first rounded to some number of decimal places,
and then multiplied by the step's length and rounded again. The places follow from the range of the weights, so that
their unit makes no difference.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._direction import STEPS

Weights: TypeAlias = NDArray[np.float32] | NDArray[np.float64]  # (h, w), or with a plane for each direction
Side: TypeAlias = float | NDArray[np.float64]  # of every cell, or of those of each row
CellSize: TypeAlias = float | tuple[Side, Side]

_USUAL_PLACES = 6  # a weight of 1 is a million ticks, and no weight under `HEAVY` gets fewer places than this
_DIGITS_OF_THE_LEAST = 6  # below its first
_DIGITS_OF_THE_GREATEST = 12  # are enough where the least is smaller still
_DIGITS_OF_A_FLOAT = 14  # any further ones are noise, which would break ties
_DIGITS_OF_A_COST = 17  # a step with more might not fit into 63 bits
_MOST_PLACES = 270  # a float must hold that power of ten, with the places of a length too
HEAVY = 9.2e12  # a step of this weight just fits, at the usual places


class WeightRange(NamedTuple):
    """Among a board's free cells."""

    least: float = 1.0
    least_positive: float = 1.0
    greatest: float = 1.0


class Prices(NamedTuple):
    """A step costs `round(weight * lengths[row, direction])` ticks, where a weight is `round(given * weight_scale)`."""

    weights: Weights | None
    least: float
    greatest: float
    weight_scale: float
    lengths: NDArray[np.float64]  # by the row that a step leaves, or one row for all
    by_mean: bool  # whether the weights of a step's two cells are added. The lengths are then halved.
    tick: tuple[float, float]  # a multiplier and a divisor, of which one is 1, so that a cost is rounded only once


def magnitude(value: float) -> int:
    """The power of ten of a number's first digit. One that is a hair under a power of ten counts as that power."""
    return math.floor(math.log10(value) + 1e-6)


@lru_cache(maxsize=256)
def places_to_try(least_positive: float, greatest: float) -> range:
    """The decimal places of the weights, most first. Fewer are used only for a call whose costs would not fit."""
    if greatest == 0:
        least_positive = greatest = 1
    low, high = magnitude(least_positive), magnitude(greatest)
    if greatest <= HEAVY:
        enough = min(_DIGITS_OF_THE_LEAST - low, _DIGITS_OF_THE_GREATEST - high)
        most = max(enough, min(_USUAL_PLACES, _DIGITS_OF_A_FLOAT - low))
    else:
        most = min(_DIGITS_OF_THE_LEAST - low, _DIGITS_OF_A_COST - high)
    return range(min(most, _MOST_PLACES), min(_USUAL_PLACES, _DIGITS_OF_THE_LEAST - high) - 1, -1)


def fewest_places_of_a_map(weights: WeightRange) -> int:
    """A route's one cost is too large to notice coarser ticks, but a map has small costs beside its large ones."""
    return _DIGITS_OF_THE_LEAST - magnitude(weights.greatest or 1)


def loses_the_least(weights: WeightRange) -> bool:
    """Whether the greatest weight is so huge that the least would count as nothing beside it."""
    if weights.greatest <= HEAVY:
        return False
    return magnitude(weights.greatest) - magnitude(weights.least_positive) > _DIGITS_OF_A_COST


def step_lengths(cell_size: CellSize) -> NDArray[np.float64]:
    """By the row that a step leaves, or one row for all, and by its direction."""
    sides = cell_size if isinstance(cell_size, tuple) else (cell_size, cell_size)
    heights, widths = np.broadcast_arrays(*map(np.atleast_1d, sides))
    lengths = np.empty((len(heights), len(STEPS)))
    for direction, (down, across) in enumerate(STEPS):
        landing = np.clip(np.arange(len(heights)) + down, 0, len(heights) - 1)
        height, width = (heights + heights[landing]) / 2, (widths + widths[landing]) / 2
        lengths[:, direction] = np.hypot(abs(down) * height, abs(across) * width)
    return lengths


def length_places(cell_size: CellSize, weights: WeightRange) -> int:
    """The power of ten that brings the shortest side to between 1 and 10.

    It is less if the costliest step has enough digits without it, as on a globe, whose cells narrow to nothing.
    """
    sides = np.hstack(cell_size) if isinstance(cell_size, tuple) else np.array(cell_size)
    heaviest = (weights.greatest or 1) * 10.0 ** places_to_try(weights.least_positive, weights.greatest)[0]
    enough = max(_DIGITS_OF_THE_GREATEST - magnitude(heaviest * sides.max()), -magnitude(sides.max()))
    return min(-magnitude(sides.min()), enough)


@lru_cache(maxsize=16)
def unit_lengths(diagonal_cost: float, by_mean: bool) -> NDArray[np.float64]:
    """`Prices.lengths` for cells with no size of their own."""
    return np.array([[length / (1 + by_mean) for length in [1.0] * 4 + [diagonal_cost] * 4]])


@lru_cache(maxsize=64)
def tick_of(places: int) -> tuple[float, float]:
    return (1.0, float(10**places)) if places >= 0 else (float(10**-places), 1.0)


def in_ticks(cost: Any, places: int) -> int:
    """A finite cost of any number type."""
    ticks = cost * 10**places if places >= 0 else cost / 10**-places
    whole: int = round(min(ticks, 1 << 64))
    return whole
