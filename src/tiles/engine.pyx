"""The entry points of the tile game.

Arrays are reached through the buffer protocol, since two memoryviews would take longer than finding the moves.
A layout is a C-ordered (height, width) array of int64, and `rocks` one of bools or None. Neither is written to.
"""

from cpython.buffer cimport PyBUF_ND, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport qsort

from ..common.arrays cimport data_of
from .listing cimport Listing
from .sight cimport Move, Tile, fits_bitboard
from .table cimport Table, is_clear

from numpy import dtype, empty

from . import pairings, positions

cdef object INT32 = dtype("int32")


cdef struct MoveList:
    Move* moves
    Py_ssize_t count
    Py_ssize_t room


cdef const int64_t* _kinds_of(layout, Py_ssize_t* height, Py_ssize_t* width) except NULL:
    """The cells of a C-ordered 2-D array of int64, which the caller keeps alive."""
    cdef Py_buffer view
    cdef const int64_t* kinds = NULL
    PyObject_GetBuffer(layout, &view, PyBUF_ND)
    if view.ndim == 2 and view.itemsize == sizeof(int64_t):
        kinds, height[0], width[0] = <const int64_t*>view.buf, view.shape[0], view.shape[1]
    PyBuffer_Release(&view)
    if kinds == NULL:
        raise TypeError("the kernels take a layout as a 2-D array of int64")
    return kinds


cdef inline const uint8_t* _rocks_of(rocks) except? NULL:
    if rocks is None:
        return NULL
    return <uint8_t*>data_of(rocks)


cpdef Table lay_out(layout, max_turns, outside, gravity, rocks=None):
    """A table to play on. It refuses a negative kind, and a tile on a rock."""
    cdef Py_ssize_t height = 0, width = 0
    cdef const int64_t* kinds = _kinds_of(layout, &height, &width)
    cdef Table table = Table.__new__(Table, height, width, max_turns, outside, gravity)
    table.fill(kinds, _rocks_of(rocks))
    return table


def moves(layout, Py_ssize_t max_turns, bint outside, rocks, Py_ssize_t most):
    """Every legal pair in reading order. The list may be cut short once it is longer than `most`."""
    cdef Py_ssize_t height = 0, width = 0
    cdef const int64_t* kinds = _kinds_of(layout, &height, &width)
    cdef Listing listing
    if fits_bitboard(height, width, max_turns):  # usually quicker than passing the GIL on
        listing = Listing.__new__(Listing)
        if listing.fill(kinds, _rocks_of(rocks), height, width, outside):
            listing.find_moves(max_turns)
            return _cells(listing.tiles, listing.moves, listing.move_count)
    cdef Table table = lay_out(layout, max_turns, outside, False, rocks)
    cdef MoveList found = MoveList(NULL, 0, 0)
    with nogil:
        _find_by_rays(table, &found, most)
    return _cells(table.tiles, found.moves, found.count)


cdef int _find_by_rays(Table table, MoveList* found, Py_ssize_t most) except -1 nogil:
    cdef int32_t a, cell, end
    cdef Py_ssize_t first
    for a in table.at[:table.cell_count]:  # in reading order
        if a < 0:
            continue
        first, end = found.count, table.kinds[table.tiles[a].kind].end
        if a + 1 < end and found.count <= most:
            table.sweep(a)
            _make_room(table, found, end - a)
            for cell in table.reached[:table.reached_count]:
                if a < table.at[cell] < end:
                    found.moves[found.count] = Move(a, table.at[cell])
                    found.count += 1
            if found.count - first > 1:
                qsort(found.moves + first, found.count - first, sizeof(Move), _by_second_tile)
    return 0


cdef inline int _make_room(Table table, MoveList* found, Py_ssize_t more) except -1 nogil:
    if found.count + more > found.room:
        found.moves = <Move*>table.reserve(found.moves, &found.room, found.count + more, sizeof(Move))
    return 0


cdef int _by_second_tile(const void* one, const void* other) noexcept nogil:
    return (<const Move*>one).b - (<const Move*>other).b


def solve(Table table not None, max_nodes, most_dead_ends):
    """The moves that clear the table or None, and the nodes used. Past `max_nodes`, None proves nothing."""
    cdef int32_t kind
    for kind in range(table.kind_count):
        if table.kinds[kind].left & 1:
            return None, 0
    if table.gravity:
        positions.clear(table, max_nodes, most_dead_ends)
    else:
        pairings.clear(table, max_nodes)
    return _cells(table.tiles, table.history, table.played) if is_clear(table) else None, table.nodes


cdef object _cells(const Tile* tiles, const Move* moves, Py_ssize_t count):
    """Pairs of tiles as pairs of cells. A tile that is gone remembers the cell that it went from."""
    cells = empty((count, 2, 2), INT32)
    cdef int32_t* target = <int32_t*>data_of(cells)
    cdef Move move
    cdef Py_ssize_t index
    for index in range(count):
        move = moves[index]
        # Less one, for the ring.
        target[0], target[1] = tiles[move.a].row - 1, tiles[move.a].col - 1
        target[2], target[3] = tiles[move.b].row - 1, tiles[move.b].col - 1
        target += 4
    return cells
