"""Ask a backend's router for routes, and make `Route`s of its answers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._batch import run_slices
from .._direction import Cell, turns_between
from .._limits import MAX_COST
from .options import MILLIONTHS, TOO_LARGE, Steering
from .route import Route
from .walls import Walls

# The corners, the turns and the cost in millionths, or None if there is no route.
Found = tuple[tuple[Cell, ...], int, int] | None

_PAIRS_PER_SLICE = 4096  # the kernel holds all their corners until it has finished


def find(router: Any, start: Cell, goal: Cell, steering: Steering) -> Found:
    """The best route between two cells."""
    found: Found = router.route(start, goal, steering) if start != goal else _stay(router, start, steering)
    return found


def find_nearest(router: Any, start: Cell, goals: NDArray[np.int32], steering: Steering) -> Found:
    """The best route to any of the goals. Staying put, where that is one of them, takes the least turning."""
    elsewhere = (goals != start).any(axis=1)
    found = None if elsewhere.all() else _stay(router, start, steering)
    return found or router.route_to_nearest(start, goals[elsewhere], steering)


def route_pairs(
    board: Walls,
    router: Any,
    starts: NDArray[np.int32],
    goals: NDArray[np.int32],
    steering: Steering,
    threads: int,
    progress: bool,
) -> list[Route | None]:
    """The best route for each pair."""

    def solve(part: slice) -> list[Route | None]:
        firsts, lasts = starts[part].copy(), goals[part].copy()  # they are read twice, and may be the caller's own
        found = router.routes(firsts, lasts, steering)
        for at in np.flatnonzero((firsts == lasts).all(axis=1)).tolist():
            found[at] = _stay(router, tuple(firsts[at].tolist()), steering)
        return [as_route(board, each) for each in found]

    parts = run_slices(solve, len(starts), threads, largest=_PAIRS_PER_SLICE, progress=progress)
    return [route for part in parts for route in part]


def as_route(board: Walls, found: Found) -> Route | None:
    if found is None:
        return None
    return Route(board, found[0], found[1], reported_cost(found))


def reported_cost(found: Found) -> float:
    if found is None:
        return np.inf
    corners, _, cost = found
    if cost > MAX_COST:
        raise ValueError(f"the cost of the route from {corners[0]} to {corners[-1]} is {TOO_LARGE}")
    return cost / MILLIONTHS


def _stay(router: Any, cell: Cell, steering: Steering) -> Found:
    """The route of one cell, which turns on the spot from one heading to the other."""
    turns = turns_between(steering.start_heading, steering.end_heading)
    if (turns and steering.strict_headings) or not router.may_end_on(cell):
        return None
    return (cell,), turns, turns * (steering.turn_cost or 0)
