"""A proof that needs no search: the rocks keep a kind's tiles apart, wherever they fall and whatever else has gone.

fastgrid/_fallback/tiles/separation.py is the same in Python.
"""

from libc.stdint cimport int32_t

from .table cimport FREE, WALL, Kind, Table, cell_number, put


cdef int is_separated(Table table) except -1 nogil:
    """Whether some kind could not be paired off even on an empty table. No move may have been played."""
    cdef int32_t tile, kind = 0
    for tile in range(table.tile_count):
        put(table, table.tiles[tile].row, table.tiles[tile].col, FREE)
    while kind < table.kind_count and _can_pair_off(table, table.kinds[kind]):
        kind += 1
    for tile in range(table.tile_count):
        put(table, table.tiles[tile].row, table.tiles[tile].col, tile)
    return kind < table.kind_count


cdef int _can_pair_off(Table table, Kind kind) except -1 nogil:
    cdef int32_t a = kind.first, b
    if kind.left == 4:
        return (
            (_can_meet(table, a, a + 1) and _can_meet(table, a + 2, a + 3))
            or (_can_meet(table, a, a + 2) and _can_meet(table, a + 1, a + 3))
            or (_can_meet(table, a, a + 3) and _can_meet(table, a + 1, a + 2))
        )
    for a in range(kind.first, kind.end):  # it is enough for this proof that each has some mate
        for b in range(kind.first, kind.end):
            if a != b and _can_meet(table, a, b):
                break
        else:
            return False
    return True


cdef int _can_meet(Table table, int32_t a, int32_t b) except -1 nogil:
    """Whether a path joins some cell that one tile could fall to with some cell that the other could."""
    cdef int32_t a_began = table.tiles[a].row, row
    cdef bint met = False
    while not met and _is_open(table, table.tiles[a].row, table.tiles[a].col):
        table.sweep(a)
        row = table.tiles[b].row
        while not met and _is_open(table, row, table.tiles[b].col):
            met = table.swept[cell_number(table, row, table.tiles[b].col)] != 0
            row += 1
        table.tiles[a].row += 1
    table.tiles[a].row = a_began
    return met


cdef inline bint _is_open(Table table, int32_t row, int32_t col) noexcept nogil:
    return row <= table.height and table.at[cell_number(table, row, col)] != WALL
