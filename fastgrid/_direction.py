"""The eight compass directions."""

from collections.abc import Iterable
from enum import IntEnum
from operator import index
from typing import TypeAlias


class Direction(IntEnum):
    """A compass direction. North is towards row 0.

    >>> Direction.NE, Direction.NE.step, bool(Direction.E)
    (<Direction.NE: 7>, (-1, 1), True)
    """

    E = 0
    W = 1
    S = 2
    N = 3
    SE = 4
    NW = 5
    SW = 6
    NE = 7

    def __bool__(self) -> bool:
        return True

    @property
    def step(self) -> tuple[int, int]:
        """The change of (row, col) in one step."""
        return STEPS[self]

    @property
    def bit(self) -> int:
        """This direction's bit in a board's `exits`."""
        return 1 << self


# A direction's opposite is `d ^ 1` and its axis `d >> 1`. The even one of each axis runs in reading order.
STEPS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1))

# A search goes forward from a start, or backward from a goal.
FORWARD, BACKWARD = 0, 1

Cell: TypeAlias = tuple[int, int]
DirectionLike: TypeAlias = Direction | str | int
Directions: TypeAlias = DirectionLike | Iterable[DirectionLike] | None


def opposite(direction: int) -> int:
    return direction ^ 1


def turns_between(heading: int | None, direction: int | None) -> int:
    """Any change of direction is one turn, and an about-face is two. None is whichever direction suits."""
    if heading is None or direction is None or heading == direction:
        return 0
    return 2 if heading == opposite(direction) else 1


def as_direction(value: DirectionLike, name: str) -> Direction:
    """A direction from itself, its name or its number."""
    try:
        if isinstance(value, str):
            return Direction[value.strip().upper()]
        if isinstance(value, bool):
            raise TypeError
        return Direction(index(value))
    except (KeyError, ValueError, TypeError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"{name} must be one of {', '.join(Direction.__members__)}, not {value!r}") from None


def direction_bits(directions: Directions) -> int:
    """A set of directions as a bit each. None is all eight."""
    if directions is None:
        return 0xFF
    if isinstance(directions, str):
        directions = directions.split(",")
    elif not isinstance(directions, Iterable):
        directions = [directions]
    bits = sum({1 << as_direction(each, "a direction") for each in directions})
    if not bits:
        raise ValueError("directions is empty; leave it out to search all eight")
    return bits
