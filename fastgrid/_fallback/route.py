"""The cheapest route, by A* over (cell, heading)."""

import math
from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from .._batch import checkpoint
from .._direction import Cell
from .board import MARGIN, Grid

_MILLIONTHS = 1_000_000
_ANY, _ARRIVED = -1, -2  # the headings of a free start, and of the state after the last turn at the goal

_State = tuple[int, int]


class Router:
    """Routes on one board. Costs are millionths."""

    def __init__(self, grid: Grid, weights: NDArray[np.float64] | None) -> None:
        self._grid = grid
        self._weights = None if weights is None else np.pad(weights, MARGIN, constant_values=1).ravel()
        self._least_step = round((1 if self._weights is None else float(self._weights.min())) * _MILLIONTHS)

    def route(
        self, start: Cell, goal: Cell, turn_cost: int | None, start_heading: int | None, end_heading: int | None
    ) -> tuple[tuple[Cell, ...], int, int] | None:
        """The corners, turns and cost. A `turn_cost` of None ranks turns before cost."""
        grid, target = self._grid, self._grid.number(goal)
        first = grid.number(start), _ANY if start_heading is None else start_heading
        queue: list[tuple[_State, int, int, _State, _State]] = [((0, 0), 0, 0, first, first)]
        came_from: dict[_State, _State] = {}

        def offer(state: _State, parent: _State, cost: int, turns: int, step_cost: int, turning: int) -> None:
            cost += step_cost + turning * (turn_cost or 0)
            bound, turns = cost + self._least_cost(state[0], goal), turns + turning
            heappush(queue, ((turns, bound) if turn_cost is None else (bound, turns), -cost, turns, state, parent))

        while queue:
            _, minus_cost, turns, state, parent = heappop(queue)  # of equals, the one nearest the goal
            if state in came_from:
                continue
            came_from[state] = parent
            cell, heading = state
            if heading == _ARRIVED:
                return self._corners(came_from, parent), turns, -minus_cost
            if cell == target:
                last_turns = 0 if end_heading is None else _turns(heading, end_heading)
                offer((cell, _ARRIVED), state, -minus_cost, turns, 0, last_turns)
                continue
            if len(came_from) % 4096 == 0:
                checkpoint()
            for direction, step in enumerate(grid.steps):
                onto = cell + step
                if (onto, direction) in came_from or not (grid.free[onto] or onto == target):
                    continue
                if grid.allowed[cell] >> direction & 1:
                    step_cost = self._step_cost(onto, diagonal=direction >= 4)
                    offer((onto, direction), state, -minus_cost, turns, step_cost, _turns(heading, direction))
        return None

    def _step_cost(self, onto: int, diagonal: bool) -> int:
        cost = _MILLIONTHS if self._weights is None else round(float(self._weights[onto]) * _MILLIONTHS)
        return round(cost * math.sqrt(2)) if diagonal else cost

    def _least_cost(self, cell: int, goal: Cell) -> int:
        row, col = self._grid.cell(cell)
        down, across = abs(row - goal[0]), abs(col - goal[1])
        return self._least_step * (max(down, across) if len(self._grid.steps) == 8 else down + across)

    def _corners(self, came_from: dict[_State, _State], state: _State) -> tuple[Cell, ...]:
        corners = [state[0]]
        while (parent := came_from[state]) != state:
            if parent[1] != state[1] or came_from[parent] == parent:
                corners.append(parent[0])
            state = parent
        return tuple(map(self._grid.cell, reversed(corners)))


def _turns(heading: int, direction: int) -> int:
    if heading in (_ANY, direction):
        return 0
    return 2 if heading == direction ^ 1 else 1
