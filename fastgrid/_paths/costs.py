"""Check a route's options. Costs are whole numbers of millionths, so that they add up exactly."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._direction import Direction, DirectionLike, as_direction
from .inputs import as_plane

MILLIONTHS = 1_000_000
SQRT_2 = math.sqrt(2)
MAX_COST = 2**63 - 1
TOO_LARGE = f"too large to add exactly: costs must stay under {MAX_COST // MILLIONTHS:,}"


class Steering(NamedTuple):
    """What turning costs, and the headings. None is an infinite cost, or any heading."""

    turn_cost: int | None
    start_heading: int | None
    end_heading: int | None


def as_steering(
    turn_cost: Any, start_heading: DirectionLike | None, end_heading: DirectionLike | None, diagonal: bool
) -> Steering:
    """The options of `Board.route`."""
    return Steering(
        _as_turn_cost(turn_cost),
        _as_heading(start_heading, "start_heading", diagonal),
        _as_heading(end_heading, "end_heading", diagonal),
    )


def as_weights(weights: Any, blocked: NDArray[np.uint8]) -> NDArray[np.float64]:
    """A read-only copy of the weights, with 1 on the blocked cells."""
    plane = as_plane(weights, "weights")
    if plane.shape != blocked.shape:
        raise ValueError(f"weights has shape {plane.shape}, but the board has shape {blocked.shape}")
    copy = np.array(plane, np.float64, order="C")
    copy[blocked != 0] = 1
    if not (copy.min() >= 0 and float(copy.max()) * MILLIONTHS <= MAX_COST):
        wrong = ~((copy >= 0) & (copy < 2.0**63 / MILLIONTHS))
        row, col = divmod(int(wrong.argmax()), copy.shape[1])
        weight = float(copy[row, col])
        cause = TOO_LARGE if 0 <= weight < math.inf else "but a free cell's weight must be finite and not negative"
        raise ValueError(f"weights[{row}, {col}] is {weight}, {cause}")
    copy.flags.writeable = False
    return copy


def as_diagonal_cost(diagonal_cost: Any, diagonal: bool, cut_corners: bool) -> float:
    """The factor for a diagonal step, once it is clear that the rules for diagonals have diagonals to apply to."""
    if cut_corners and not diagonal:
        raise ValueError("cut_corners=True needs diagonal=True")
    if type(diagonal_cost) is float and diagonal_cost == SQRT_2:
        return SQRT_2
    factor = _as_number(diagonal_cost, "diagonal_cost")
    if not 1 <= factor <= 2:
        raise ValueError(f"diagonal_cost must be from 1 to 2, not {factor}")
    if factor != SQRT_2 and not diagonal:
        raise ValueError("diagonal_cost needs diagonal=True")
    return float(factor)


def _as_number(value: Any, name: str) -> Any:
    """A real number that is not negative, in its own type, so that a large integer or a fraction stays exact."""
    if isinstance(value, np.generic):
        value = value.item()
    if not hasattr(value, "as_integer_ratio"):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if value != value or value < 0:
        raise ValueError(f"{name} must be zero or more, not {value}")
    return value


def _as_turn_cost(turn_cost: Any) -> int | None:
    turn_cost = _as_number(turn_cost, "turn_cost")
    if turn_cost == math.inf:
        return None
    if turn_cost * MILLIONTHS > MAX_COST:
        raise ValueError(f"turn_cost is {TOO_LARGE}; math.inf asks for the fewest turns")
    millionths: int = round(turn_cost * MILLIONTHS)
    return millionths


def _as_heading(heading: DirectionLike | None, name: str, diagonal: bool) -> int | None:
    if heading is None:
        return None
    direction = as_direction(heading, name)
    if direction >= Direction.SE and not diagonal:
        raise ValueError(f"{name} {direction.name} is diagonal, which needs a board with diagonal=True")
    return int(direction)
