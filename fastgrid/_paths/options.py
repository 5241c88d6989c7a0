"""Check the options of routes and costs. Costs are whole numbers of millionths, so that they add up exactly."""

import math
from operator import index
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import empty_floats, freeze
from .._direction import Direction, DirectionLike, as_direction
from .._flags import as_flag
from .._limits import MAX_COST, MAX_SIDE
from .inputs import as_plane

MILLIONTHS = 1_000_000
SQRT_2 = math.sqrt(2)
TOO_LARGE = f"too large to add exactly: costs must stay under {MAX_COST // MILLIONTHS:,}"

_LONGER_THAN_ANY_RUN = MAX_SIDE + 2  # the outside ring adds a cell at each end


class Steering(NamedTuple):
    """How a route may turn, as both backends take it. None is an infinite cost, any heading, or no longest run."""

    turn_cost: int | None
    start_heading: int | None = None
    end_heading: int | None = None
    min_run: int = 1
    max_run: int | None = None
    strict_headings: bool = False


def as_steering(
    diagonal: bool,
    turn_cost: Any,
    start_heading: DirectionLike | None,
    end_heading: DirectionLike | None,
    min_run: int,
    max_run: int | None,
    strict_headings: bool,
) -> Steering:
    """The options of `Board.route`."""
    has_no_rules = type(min_run) is int and min_run == 1 and max_run is None and strict_headings is False
    if has_no_rules and start_heading is None and end_heading is None:  # the usual case, kept quick
        return Steering(_as_turn_cost(turn_cost))
    shortest = _as_run(min_run, "min_run")
    longest = None if max_run is None else _as_run(max_run, "max_run")
    if longest is not None and shortest > longest:
        raise ValueError(f"min_run is {shortest}, which is above max_run, {longest}")
    first = None if start_heading is None else _as_heading(start_heading, "start_heading", diagonal)
    last = None if end_heading is None else _as_heading(end_heading, "end_heading", diagonal)
    return Steering(
        _as_turn_cost(turn_cost),
        first,
        last,
        min(shortest, _LONGER_THAN_ANY_RUN),
        None if longest is None or longest >= _LONGER_THAN_ANY_RUN else longest,
        as_flag(strict_headings, "strict_headings") and (first, last) != (None, None),
    )


def as_finite_turn_cost(turn_cost: Any) -> int:
    """The turn cost of a cost map or a batch of costs."""
    millionths = _as_turn_cost(turn_cost)
    if millionths is None:
        raise ValueError(
            "turn_cost must be finite here; for the fewest turns, count segments with segment_map or segments_many"
        )
    return millionths


def as_max_cost(max_cost: Any) -> int:
    """The greatest cost that does not read as more than `max_cost`."""
    limit = as_number(max_cost, "max_cost")
    if limit >= MAX_COST // MILLIONTHS:
        return MAX_COST
    millionths: int = round(limit * MILLIONTHS)
    return millionths - (millionths / MILLIONTHS > float(limit))


def as_weights(weights: Any, blocked: NDArray[np.uint8]) -> NDArray[np.float64]:
    """A read-only copy of the weights, with 1 on the blocked cells."""
    plane = as_plane(weights, "weights")
    if plane.shape != blocked.shape:
        raise ValueError(f"weights has shape {plane.shape}, but the board has shape {blocked.shape}")
    copy = empty_floats(*plane.shape)
    copy[:] = plane
    np.copyto(copy, 1, where=blocked if blocked.dtype == bool else blocked != 0)
    if not (copy.min() >= 0 and float(copy.max()) * MILLIONTHS <= MAX_COST):
        wrong = ~((copy >= 0) & (copy < 2.0**63 / MILLIONTHS))
        row, col = divmod(int(wrong.argmax()), copy.shape[1])
        weight = float(copy[row, col])
        cause = TOO_LARGE if 0 <= weight < math.inf else "but a free cell's weight must be finite and not negative"
        raise ValueError(f"weights[{row}, {col}] is {weight}, {cause}")
    freeze(copy)
    return copy


def as_diagonal_cost(diagonal_cost: Any, diagonal: bool) -> float:
    """The factor for a diagonal step."""
    factor = float(min(as_number(diagonal_cost, "diagonal_cost"), MAX_COST))
    if not 1 <= factor <= 2:
        raise ValueError(f"diagonal_cost must be from 1 to 2, not {diagonal_cost}")
    if factor != SQRT_2 and not diagonal:
        raise ValueError("diagonal_cost needs diagonal=True")
    return factor


def as_number(value: Any, name: str) -> Any:
    """A real number that is not negative, in its own type, so that a large integer or a fraction stays exact."""
    if isinstance(value, np.generic):
        value = value.item()
    if not hasattr(value, "as_integer_ratio"):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if value != value or value < 0:
        raise ValueError(f"{name} must be zero or more, not {value}")
    return value


def _as_turn_cost(turn_cost: Any) -> int | None:
    turn_cost = as_number(turn_cost, "turn_cost")
    if turn_cost == math.inf:
        return None
    if turn_cost * MILLIONTHS > MAX_COST:
        raise ValueError(f"turn_cost is {TOO_LARGE}; math.inf asks for the fewest turns")
    millionths: int = round(turn_cost * MILLIONTHS)
    return millionths


def _as_heading(heading: DirectionLike, name: str, diagonal: bool) -> int:
    direction = as_direction(heading, name)
    if direction >= Direction.SE and not diagonal:
        raise ValueError(f"{name} {direction.name} is diagonal, which needs a board with diagonal=True")
    return int(direction)


def _as_run(steps: int, name: str) -> int:
    try:
        steps = index(steps)
    except TypeError:
        raise TypeError(f"{name} must be a whole number of steps, not {steps!r}") from None
    if steps < 1:
        raise ValueError(f"{name} must be at least 1, not {steps}")
    return steps
