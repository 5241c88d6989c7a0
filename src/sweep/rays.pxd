from libc.stdint cimport int32_t, uint8_t

from ..common.workspace cimport Workspace
from ..board.bitboard cimport Cell
from ..board.byteboard cimport Byteboard


cdef class Rays(Workspace):
    cdef Byteboard board
    cdef uint8_t* marks
    cdef int32_t* reached  # the cells in the order that they were reached
    cdef Py_ssize_t reached_count, level_begins

    cdef int32_t segments(self, Cell start, Cell goal) except -2 nogil
    cdef int segment_map(self, const int32_t* sources, Py_ssize_t count, int32_t* counts) except -1 nogil
