"""The entry points of the tile game."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from . import pairings, positions
from .table import Move, Table

lay_out = Table


def moves(
    layout: NDArray[np.int64], max_turns: int, outside: bool, rocks: NDArray[np.bool_] | None, most: int
) -> NDArray[np.int32]:
    """Every legal pair in reading order. The list is cut short once it is longer than `most`."""
    table = Table(layout, max_turns, outside, False, rocks)
    tiles = sorted(range(len(table.cells)), key=table.cells.__getitem__)
    return _cells(table, list(islice((move for tile in tiles for move in table.moves_of(tile)), most + 1)))


def solve(table: Table, max_nodes: int, most_dead_ends: int) -> tuple[NDArray[np.int32] | None, int]:
    """The moves that clear the table or None, and the nodes used. Past `max_nodes`, None proves nothing."""
    if any(len(tiles) % 2 for tiles in table.kinds):
        return None, 0
    if table.gravity:
        positions.clear(table, max_nodes, most_dead_ends)
    else:
        pairings.clear(table, max_nodes)
    return _cells(table, table.history) if table.is_clear() else None, table.nodes


def _cells(table: Table, pairs: list[Move]) -> NDArray[np.int32]:
    """Pairs of tiles as pairs of cells. A tile that is gone remembers the cell that it went from."""
    numbers = np.array(table.cells, np.int32)[np.array(pairs, np.intp).reshape(-1, 2)]
    return np.asarray(np.stack(np.divmod(numbers, table.stride), axis=-1) - table.MARGIN, np.int32)
