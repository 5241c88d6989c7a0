from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from ..common.workspace cimport Workspace
from .sight cimport LONGEST_LINE, Move, Tile


cdef class Listing(Workspace):
    cdef uint64_t[2][LONGEST_LINE] free_bits  # as a table's
    cdef Tile* tiles  # those that may have a move, in reading order
    cdef int32_t* next_equal  # by tile, or 0 for none
    cdef Move* moves
    cdef Py_ssize_t tile_count, move_count, move_capacity

    cdef bint fill(
        self, const int64_t* layout, const uint8_t* rocks, Py_ssize_t height, Py_ssize_t width, bint outside
    ) except -1
    cdef int find_moves(self, Py_ssize_t max_turns) except -1
