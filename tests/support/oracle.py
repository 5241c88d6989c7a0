"""The contract, written as naively as possible. It shares no code with either backend."""

import heapq
import math

STEPS = {"E": (0, 1), "W": (0, -1), "S": (1, 0), "N": (-1, 0)}
DIAGONALS = {"SE": (1, 1), "NW": (-1, -1), "SW": (1, -1), "NE": (-1, 1)}
COMPASS = STEPS | DIAGONALS


class World:
    def __init__(
        self,
        blocked,
        outside=False,
        diagonal=False,
        weights=None,
        exits=None,
        cut_corners=False,
        diagonal_cost=2**0.5,
        blocked_ends=True,
    ):
        height, width = len(blocked), len(blocked[0])
        self.cells = {(r, c) for r in range(height) for c in range(width)}
        self.free = {(r, c) for r, c in self.cells if not blocked[r][c]}
        self.weights = {} if weights is None else {(r, c): float(weights[r][c]) for r, c in self.free}
        if outside:
            self.free |= {(r, c) for r in range(-1, height + 1) for c in range(-1, width + 1)} - self.cells
        self.steps = list((COMPASS if diagonal else STEPS).values())
        self.exits = {} if exits is None else {(r, c): int(exits[r][c]) for r, c in self.cells}
        self.cut_corners, self.diagonal_cost, self.blocked_ends = cut_corners, diagonal_cost, blocked_ends

    def may_end(self, cell):
        return self.blocked_ends or cell in self.free

    def may_step(self, cell, step):
        if not self.exits.get(cell, 255) & 2 ** self.steps.index(step):
            return False
        return (
            0 in step or self.cut_corners or {(cell[0] + step[0], cell[1]), (cell[0], cell[1] + step[1])} <= self.free
        )

    def segment_counts(self, start):
        """Every ray is walked to its end from every cell."""
        counts, queue = {start: 0}, [start]
        for origin in queue:
            for step in self.steps:
                cell = origin
                while (cell in self.free or cell == origin == start) and self.may_step(cell, step):
                    cell = cell[0] + step[0], cell[1] + step[1]
                    if cell not in counts:
                        counts[cell] = counts[origin] + 1
                        queue.append(cell)
        return {cell: count for cell, count in counts.items() if self.may_end(start) and self.may_end(cell)}

    def step_cost(self, onto, step):
        cost = round(self.weights.get(onto, 1) * 10**6)
        return cost if 0 in step else round(cost * self.diagonal_cost)

    def best_route(self, start, goal, turn_cost=math.inf, start_heading=None, end_heading=None):
        """The cost in millionths and the turns, or None. Dijkstra, with a state for each cell and heading."""
        price = 0 if turn_cost == math.inf else round(turn_cost * 10**6)
        queue, seen, ends = [((0, 0), 0, 0, start, COMPASS.get(start_heading, ()))], set(), []

        def rank(cost, turns):
            return (turns, cost) if turn_cost == math.inf else (cost, turns)

        while queue:
            _, cost, turns, cell, heading = heapq.heappop(queue)
            if (cell, heading) in seen:
                continue
            seen.add((cell, heading))
            if cell == goal:
                more = turns_between(heading, COMPASS.get(end_heading))
                ends.append((cost + more * price, turns + more))
                if cell not in self.free:
                    continue
            for step in self.steps:
                onto, more = (cell[0] + step[0], cell[1] + step[1]), turns_between(heading, step)
                if (onto in self.free or onto == goal) and self.may_step(cell, step):
                    totals = cost + self.step_cost(onto, step) + more * price, turns + more
                    heapq.heappush(queue, (rank(*totals), *totals, onto, step))
        return min(ends, key=lambda end: rank(*end), default=None)

    def walk(self, route, start, goal, turn_cost=math.inf, start_heading=None, end_heading=None):
        """Check a route step by step, and return its cost in millionths and its turns."""
        cells = [tuple(cell) for cell in route.cells.tolist()]
        assert (cells[0], cells[-1]) == (start, goal)
        assert set(cells[1:-1]) <= self.free
        heading, cost, turns, length, corners = COMPASS.get(start_heading), 0, 0, 0, []
        for cell, onto in zip(cells, cells[1:], strict=False):  # noqa: RUF007
            step = onto[0] - cell[0], onto[1] - cell[1]
            assert step in self.steps
            assert self.may_step(cell, step)
            if step != heading or not corners:
                corners.append(cell)
            cost, length = cost + self.step_cost(onto, step), length + math.hypot(*step)
            turns, heading = turns + turns_between(heading, step), step
        turns += turns_between(heading, COMPASS.get(end_heading))
        cost += 0 if turn_cost == math.inf else turns * round(turn_cost * 10**6)
        assert route.corners == (*corners, goal)
        assert (route.segments, route.turns, route.cost) == (len(corners), turns, cost / 10**6)
        assert math.isclose(route.length, length)
        assert set(zip(*route.mask.nonzero(), strict=True)) == set(cells) & self.cells
        return cost, turns


def turns_between(heading, step):
    if not heading or not step or heading == step:
        return 0
    return 2 if heading == (-step[0], -step[1]) else 1


def matches(grid, words, directions=COMPASS):
    """(word index, start, direction, cells) for rows of cell strings. Nothing is folded."""
    letters = {(r, c): text for r, row in enumerate(grid) for c, text in enumerate(row) if text not in ("", " ")}
    found = []
    for index, word in enumerate(words):
        used = set()
        for start in sorted(letters):
            for name, (down, across) in COMPASS.items():
                cells, text, cell = [], "", start
                while cell in letters and word.startswith(text) and text != word:
                    cells.append(cell)
                    text, cell = text + letters[cell], (cell[0] + down, cell[1] + across)
                if text == word and name in directions and frozenset(cells) not in used:
                    used.add(frozenset(cells))
                    found.append((index, start, name, tuple(cells)))
    return found
