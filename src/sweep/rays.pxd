from libc.stdint cimport int32_t, uint8_t

from ..common.workspace cimport Workspace
from ..board.byteboard cimport Byteboard
from ..board.engine cimport Grid


cdef class Rays(Workspace):
    cdef Grid grid
    cdef Byteboard board
    cdef uint8_t* marks
    cdef int32_t* reached  # the cells in the order that they were reached
    cdef Py_ssize_t reached_count

    cdef int segment_map(self, const int32_t* sources, Py_ssize_t count, int32_t* counts) except -1 nogil
