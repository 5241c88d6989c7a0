"""A proof that needs no search: the rocks keep a kind's tiles apart, wherever they fall and whatever else has gone.

The depth-first search cannot see this. It would try every way of clearing all the other tiles first.
"""

from .table import FREE, WALL, Table


def is_separated(table: Table) -> bool:
    """Whether some kind could not be paired off even on an empty table. No move may have been played."""
    at, table.at = table.at, [WALL if content == WALL else FREE for content in table.at]
    separated = not all(_can_pair_off(table, tiles) for tiles in table.kinds)
    table.at = at
    return separated


def _can_pair_off(table: Table, tiles: range) -> bool:
    if len(tiles) != 4:  # then it is enough for this proof that each has some mate
        return all(any(a != b and _can_meet(table, a, b) for b in tiles) for a in tiles)
    a, b, c, d = tiles
    pairings = [[(a, b), (c, d)], [(a, c), (b, d)], [(a, d), (b, c)]]
    return any(all(_can_meet(table, *pair) for pair in pairing) for pairing in pairings)


def _can_meet(table: Table, a: int, b: int) -> bool:
    return any(table.sweep_from(cell).intersection(_fall(table, b)) for cell in _fall(table, a))


def _fall(table: Table, tile: int) -> list[int]:
    """A tile's cell, and all that it could fall to."""
    cells, end = [table.cells[tile]], len(table.at) - table.MARGIN * table.stride
    while (below := cells[-1] + table.stride) < end and table.at[below] != WALL:
        cells.append(below)
    return cells
