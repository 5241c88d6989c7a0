"""The tile game by brute force, on tuples of rows. It shares nothing with the backends.

A rock is written into the rows as ROCK, which is not free and matches nothing.
"""

from functools import cache
from itertools import combinations

import numpy as np

ROCK = -1
FALLS = {True: (1, 0), "down": (1, 0), "up": (-1, 0), "left": (0, -1), "right": (0, 1)}


def frozen(layout, rocks=None):
    return tuple(map(tuple, (np.asarray(layout) if rocks is None else np.where(rocks, ROCK, layout)).tolist()))


def is_clear(rows):
    return max(map(max, rows)) <= 0


def is_legal(rows, a, b, max_turns=2, outside=True):
    """Walk every path a step at a time, counting its turns."""
    height, width, ring = len(rows), len(rows[0]), int(outside)
    if a == b or rows[a[0]][a[1]] <= 0 or rows[a[0]][a[1]] != rows[b[0]][b[1]]:
        return False
    waiting, fewest = [(a, None, -1)], {}
    for (row, col), heading, turns in waiting:
        for step in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            r, c = cell = row + step[0], col + step[1]
            needed = turns + (step != heading)
            if needed >= fewest.get((cell, step), max_turns + 1):
                continue
            if cell == b:
                return True
            fewest[cell, step] = needed
            on_board = 0 <= r < height and 0 <= c < width
            if not rows[r][c] if on_board else -ring <= r < height + ring and -ring <= c < width + ring:
                waiting.append((cell, step, needed))
    return False


def legal_moves(rows, max_turns=2, outside=True):
    cells = [(row, col) for row in range(len(rows)) for col in range(len(rows[0])) if rows[row][col] > 0]
    return [(a, b) for a, b in combinations(cells, 2) if is_legal(rows, a, b, max_turns, outside)]


def after(rows, a, b, gravity=False):
    """Take two tiles away, and then move any tile that can fall by one cell, until none can."""
    cells = {(row, col): kind for row, line in enumerate(rows) for col, kind in enumerate(line)} | {a: 0, b: 0}
    has_moved = bool(gravity)
    while has_moved:
        has_moved = False
        for row, col in cells:
            beyond = row + FALLS[gravity][0], col + FALLS[gravity][1]
            if cells[row, col] > 0 and cells.get(beyond) == 0:
                cells[beyond], cells[row, col], has_moved = cells[row, col], 0, True
    return tuple(tuple(cells[row, col] for col in range(len(rows[0]))) for row in range(len(rows)))


def can_clear(layout, max_turns=2, outside=True, gravity=False, rocks=None):
    @cache
    def clears(rows):
        return is_clear(rows) or any(
            clears(after(rows, a, b, gravity)) for a, b in legal_moves(rows, max_turns, outside)
        )

    return clears(frozen(layout, rocks))


def is_solution(layout, moves, max_turns=2, outside=True, gravity=False, rocks=None):
    rows = frozen(layout, rocks)
    for a, b in map(frozen, moves):
        if not is_legal(rows, a, b, max_turns, outside):
            return False
        rows = after(rows, a, b, gravity)
    return is_clear(rows)
