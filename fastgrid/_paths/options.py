"""Check the options of routes and costs."""

import math
from operator import index
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._direction import Direction, DirectionLike, as_direction
from .._flags import as_flag
from .._limits import MAX_COST, MAX_SIDE
from .inputs import as_numbers

SQRT_2 = math.sqrt(2)

_LONGER_THAN_ANY_RUN = MAX_SIDE + 2  # the outside ring adds a cell at each end
_PLAIN_NUMBERS, _USUAL_TURN_COSTS = (int, float), (0, math.inf)


class Steering(NamedTuple):
    """How a route may turn. None is an infinite cost, any heading, or no longest run."""

    turn_cost: Any  # the user's number, until it is put in ticks for a backend
    start_heading: int | None = None
    end_heading: int | None = None
    min_run: int = 1
    max_run: int | None = None
    strict_headings: bool = False


CHEAPEST, FEWEST_TURNS = Steering(0), Steering(None)


def default_turn_cost(weights: object, cell_size: object) -> float:
    """A route has the fewest turns by default, but someone who gives weights or a cell size wants the cheapest."""
    return math.inf if weights is None and cell_size is None else 0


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
        if type(turn_cost) in _PLAIN_NUMBERS and turn_cost in _USUAL_TURN_COSTS:
            return FEWEST_TURNS if turn_cost else CHEAPEST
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


def as_finite_turn_cost(turn_cost: Any) -> Any:
    """The turn cost of a cost map or a batch of costs."""
    finite = _as_turn_cost(turn_cost)
    if finite is None:
        raise ValueError(
            "turn_cost must be finite here; for the fewest turns, count segments with segment_map or segments_many"
        )
    return finite


def as_initial_costs(initial_costs: Any, count: int) -> NDArray[np.float64]:
    """A copy of the costs that go with so many cells."""
    costs = np.atleast_1d(as_numbers(initial_costs, "initial_costs")).astype(np.float64)
    if costs.shape != (count,):
        raise ValueError(f"initial_costs must have one number for each of the {count} cells, not shape {costs.shape}")
    wrong = np.flatnonzero(~((costs >= 0) & (costs < math.inf)))
    if len(wrong):
        raise ValueError(f"initial_costs[{wrong[0]}] is {costs[wrong[0]]}, but it must be finite and not negative")
    return costs


def is_by_mean(step_cost: Any) -> bool:
    if not isinstance(step_cost, str) or step_cost not in ("landing", "mean"):
        raise ValueError(f"step_cost must be 'landing' or 'mean', not {step_cost!r}")
    return step_cost == "mean"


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
    if type(value) in _PLAIN_NUMBERS and value >= 0:  # the usual case, kept quick
        return value
    if isinstance(value, np.generic):
        value = value.item()
    if not hasattr(value, "as_integer_ratio"):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if value != value or value < 0:
        raise ValueError(f"{name} must be zero or more, not {value}")
    return value


def _as_turn_cost(turn_cost: Any) -> Any:
    turn_cost = as_number(turn_cost, "turn_cost")
    return None if turn_cost == math.inf else turn_cost or 0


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
