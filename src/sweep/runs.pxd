from libc.stdint cimport int32_t, int64_t

from ..common.workspace cimport Workspace
from ..board.bitboard cimport Cell
from ..board.byteboard cimport Byteboard


# The runs by which a path can leave a cell, and how many segments it takes before each.
cdef struct Exits:
    int count
    int32_t[24] run
    int32_t[24] before


cdef class RunGraph(Workspace):
    cdef Byteboard board
    cdef int axes
    cdef int32_t* run_at  # by cell and axis; 0 is none
    cdef Py_ssize_t count  # of runs, the unused run 0 included
    cdef int64_t* first_edge
    cdef int32_t* edges

    cdef bint build(self, int64_t most_bytes) except -1 nogil
    cdef int64_t size_in_bytes(self) noexcept nogil
    cdef void find_exits(self, Cell cell, Exits* exits) noexcept nogil
    cdef int32_t segments_given(self, Cell start, Cell goal, int32_t through_runs) noexcept nogil
