"""A route or a cost map on each board of a stack. The kernel answers what it can, and the rest go one by one."""

import math
import sys
import threading
from collections.abc import Iterable
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import empty_floats
from .._direction import BACKWARD, FORWARD, Cell, DirectionLike
from . import inputs, map_search
from .board_core import BoardCore
from .options import CHEAPEST, Steering, as_finite_turn_cost, as_number, as_steering, default_turn_cost
from .route_batch import RouteBatch, Stored
from .stack import Stack, as_ends

_Corners: TypeAlias = tuple[Cell, ...]

# `max_cost` lets in a millionth of itself, or the rounding of a thousand steps. A tick here is a millionth at most.
_MOST_ROUNDING = 2e-6
_MOST_ROUNDING_OF_STEPS = 2e-3


def route_many(
    blocked: Any,
    starts: ArrayLike,
    goals: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    exits: ArrayLike | None = None,
    turn_cost: float | None = None,
    start_heading: DirectionLike | None = None,
    end_heading: DirectionLike | None = None,
    min_run: int = 1,
    max_run: int | None = None,
    strict_headings: bool = False,
    workers: int = 1,
    progress: bool = False,
    **options: Any,
) -> RouteBatch:
    """One route on each of many boards. Each has the cost and the turns that a `Board` of its own would give.

    Parameters
    ----------
    blocked : (n, height, width) array, or a list of boards of one shape
        Non-zero is blocked. It may be one board that all share, and so may `weights` and `exits`. An array may be
        memory-mapped, since it is read a slice at a time.
    starts, goals : (n, 2) arrays of cells
        Either may be one cell that all the boards share.
    weights : (n, height, width) array, optional
        Weights for each direction have shape (n, 4 or 8, height, width).
    exits : (n, height, width) array of integers, optional
    turn_cost, start_heading, end_heading, min_run, max_run, strict_headings
        As for `Board.route`. Small boards are quickest with `turn_cost=0`, which is the default only with `weights` or
        `cell_size`.
    workers : int
        The number of threads, or -1 for all cores.
    progress : bool
        Whether to show a bar on standard error.
    **options
        The other options of `Board`, such as `diagonal`. They hold for every board.

    Returns
    -------
    RouteBatch

    Raises
    ------
    ValueError, TypeError, IndexError
        If the arrays differ in their number of boards, or as for `Board` and its `route`. The message names the
        board that is at fault.

    Examples
    --------
    >>> route_many([["...", "..."], [".#.", "..."]], (0, 0), (0, 2), turn_cost=0).costs
    array([2., 4.])
    """
    ends = {"starts": as_ends(starts, "starts"), "goals": as_ends(goals, "goals")}
    stack = Stack(blocked, weights, exits, options, ends)
    if turn_cost is None:
        turn_cost = default_turn_cost(weights, stack.rules.cell_size)
    steering = as_steering(
        stack.rules.diagonal, turn_cost, start_heading, end_heading, min_run, max_run, strict_headings
    )
    routes = _Routes(stack, steering)
    stack.run(routes.solve, workers, progress)
    return routes.finish()


def costs_from_many(
    blocked: Any,
    sources: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    exits: ArrayLike | None = None,
    turn_cost: float = 0,
    max_cost: float = math.inf,
    initial_costs: ArrayLike | None = None,
    workers: int = 1,
    progress: bool = False,
    **options: Any,
) -> NDArray[np.float64]:
    """The cost of reaching every cell from a source, on each of many boards.

    Parameters
    ----------
    sources : (n, 2) array of cells
        One for each board, or one cell that all share.
    turn_cost, max_cost
        As for `Board.costs_from`.
    initial_costs : array of n numbers, or one number, optional
        What is added to every cost of each board. The other parameters, and the errors, are those of `route_many`.

    Returns
    -------
    float64 array of shape (n, height, width)
        `inf` where there is no route.

    Examples
    --------
    >>> costs_from_many(["..."], (0, 0), weights=[[[1, 1, 1]], [[1, 5, 2]]]).tolist()
    [[[0.0, 1.0, 2.0]], [[0.0, 5.0, 7.0]]]
    """
    stack = Stack(blocked, weights, exits, options, _origins(sources, "sources", initial_costs))
    return _cost_maps(stack, "sources", FORWARD, turn_cost, max_cost, workers, progress)


def costs_to_many(
    blocked: Any,
    goals: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    exits: ArrayLike | None = None,
    turn_cost: float = 0,
    max_cost: float = math.inf,
    initial_costs: ArrayLike | None = None,
    workers: int = 1,
    progress: bool = False,
    **options: Any,
) -> NDArray[np.float64]:
    """The cost of getting from every cell to a goal, on each of many boards.

    Parameters
    ----------
    goals : (n, 2) array of cells
        One for each board, or one cell that all share. The other parameters, and the errors, are those of
        `costs_from_many`.

    Returns
    -------
    float64 array of shape (n, height, width)
        `inf` where there is no route.

    Examples
    --------
    >>> costs_to_many([["..."], [".#."]], (0, 2)).tolist()
    [[[2.0, 1.0, 0.0]], [[inf, inf, 0.0]]]
    """
    stack = Stack(blocked, weights, exits, options, _origins(goals, "goals", initial_costs))
    return _cost_maps(stack, "goals", BACKWARD, turn_cost, max_cost, workers, progress)


def _origins(cells: Any, name: str, initial_costs: Any) -> dict[str, tuple[Any, int]]:
    given = {name: as_ends(cells, name)}
    if initial_costs is not None:
        costs = inputs.as_numbers(initial_costs, "initial_costs")
        if costs.ndim > 1:
            raise ValueError(f"initial_costs must be one number, or one for each board, not of shape {costs.shape}")
        given["initial_costs"] = costs, 0
    return given


def _cost_maps(
    stack: Stack, name: str, side: int, turn_cost: Any, max_cost: Any, workers: int, progress: bool
) -> NDArray[np.float64]:
    turn_cost, max_cost = as_finite_turn_cost(turn_cost), as_number(max_cost, "max_cost")
    given = [name, "initial_costs"] if stack.has("initial_costs") else [name]
    costs = empty_floats((stack.count, *stack.shape))

    def map_alone(board: BoardCore, cell: list[int], initial_cost: float | None = None) -> NDArray[np.float64]:
        cells = np.array([inputs.as_cell(tuple(cell), stack.shape, name.removesuffix("s"))], np.int32)
        request = map_search.as_request(cells, initial_cost, side, turn_cost, max_cost)
        return map_search.run(board.routers(), request, stack.shape, board.diagonal, False)[-1]

    def solve(part: slice) -> None:
        outcomes = np.zeros(part.stop - part.start, np.uint8)
        if turn_cost == 0 and not stack.has("initial_costs") and (kernel := stack.kernel(stack.blocked(part), part)):
            kernel.cost_maps(stack.cells(name, part), side, costs[part], outcomes)
            if max_cost < sys.float_info.max:
                outcomes[_cut_off(costs[part], float(max_cost))] = 0
        declined = _declined(outcomes, part)
        for number, of_board in zip(declined, stack.ask_each(declined, map_alone, *given), strict=True):
            costs[number] = of_board

    stack.run(solve, workers, progress)
    return costs


def _cut_off(costs: NDArray[np.float64], max_cost: float) -> NDArray[np.bool_]:
    """Make the costs over `max_cost` infinite. Returns the boards on which one may be over it only by rounding."""
    over = costs > max_cost
    doubtful = np.asarray(
        (over & (costs <= max_cost * (1 + _MOST_ROUNDING) + _MOST_ROUNDING_OF_STEPS)).any(axis=(1, 2))
    )
    np.putmask(costs, over, math.inf)
    return doubtful


class _Routes:
    """A `RouteBatch` in the making, which threads fill a slice at a time."""

    def __init__(self, stack: Stack, steering: Steering) -> None:
        self._stack, self._steering = stack, steering
        self._costs, self._turns = np.empty(stack.count), np.empty(stack.count, np.int32)
        self._offsets = np.zeros(stack.count + 1, np.int64)  # until the end, each route's number of corners
        boards = min(stack.count, 1) if stack.is_shared("blocked") else stack.count
        self._wall_bits = np.empty((boards, (math.prod(stack.shape) + 7) // 8), np.uint8)
        self._corners, self._boards_kept, self._lock = bytearray(), 0, threading.Lock()
        self._early: dict[int, tuple[int, bytes]] = {}  # slices that have overtaken one before them

    def solve(self, part: slice) -> None:
        stack, blocked = self._stack, self._stack.blocked(part)
        if part.start < len(self._wall_bits):
            self._wall_bits[part] = np.packbits(blocked.reshape(len(blocked), -1), axis=1)
        counts = self._offsets[1:][part]
        outcomes, corners = np.zeros(len(counts), np.uint8), b""
        if self._steering == CHEAPEST and (kernel := stack.kernel(blocked, part)):
            starts, goals = stack.cells("starts", part), stack.cells("goals", part)
            corners = kernel.routes(starts, goals, self._costs[part], self._turns[part], counts, outcomes)
        if declined := _declined(outcomes, part):
            routes = stack.ask_each(declined, self._route_alone, "starts", "goals")
            theirs, self._turns[declined], self._costs[declined] = zip(*routes, strict=True)
            counts[outcomes == 0] = list(map(len, theirs))
            corners = _interleave(corners, theirs, np.repeat(outcomes == 0, counts))
        self._keep(part, corners)

    def finish(self) -> RouteBatch:
        rules, corners = self._stack.rules, np.frombuffer(self._corners, np.int32).reshape(-1, 2)
        offsets = np.cumsum(self._offsets, out=self._offsets)
        stored = Stored(
            self._costs, self._turns, corners, offsets, self._wall_bits, rules.shape, rules.outside, rules.cell_size
        )
        return RouteBatch(stored, rules.backend)

    def _route_alone(self, board: BoardCore, start: list[int], goal: list[int]) -> tuple[_Corners, int, float]:
        return board.find_route(tuple(start), tuple(goal), self._steering) or ((), -1, math.inf)

    def _keep(self, part: slice, corners: bytes) -> None:
        """Append in order, as slices finish. Joining them all at the end would take twice the memory."""
        with self._lock:
            self._early[part.start] = part.stop, corners
            while self._boards_kept in self._early:
                self._boards_kept, corners = self._early.pop(self._boards_kept)
                self._corners += corners


def _declined(outcomes: NDArray[np.uint8], part: slice) -> list[int]:
    """The numbers of the boards that the kernel did not answer for."""
    numbers: list[int] = (part.start + np.flatnonzero(outcomes == 0)).tolist()
    return numbers


def _interleave(of_kernel: bytes, of_boards: Iterable[_Corners], is_of_board: NDArray[np.bool_]) -> bytes:
    """The corners of both in the order of the stack, given which of the two each corner comes from."""
    corners = np.empty((len(is_of_board), 2), np.int32)
    corners[~is_of_board] = np.frombuffer(of_kernel, np.int32).reshape(-1, 2)
    corners[is_of_board] = np.fromiter(chain.from_iterable(chain.from_iterable(of_boards)), np.int32).reshape(-1, 2)
    return corners.tobytes()
