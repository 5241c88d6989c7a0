from libc.stdint cimport int32_t

from ..common.workspace cimport Workspace
from ..board.bitboard cimport Bitboard, Cell
from .ends cimport Entries
from .labels cimport HubIndex, HubTable
from .runs cimport RunGraph


cdef enum:
    PAIRS_IN_FLIGHT = 32  # enough to hide the wait for memory, and few enough that their labels stay in the L1 cache


cdef struct Pair:
    Cell[2] cell  # by side
    Py_ssize_t[2] number  # on the byteboard
    int32_t turns  # the fewest that any hub has given so far
    bint is_plain  # whether both cells lie on runs, on a board with neither diagonals nor exits
    Entries[2] entries


cdef class IndexReader(Workspace):
    cdef HubIndex index
    cdef RunGraph graph
    cdef Bitboard board
    cdef bint blocked_ends
    cdef HubTable table
    cdef Pair* pairs

    cdef int segments_many(
        self, const int32_t* starts, const int32_t* goals, Py_ssize_t count, int32_t* counts
    ) except -1 nogil
