from libc.stdint cimport int32_t, int64_t, uint8_t

from ..common.simd cimport vec
from ..common.workspace cimport Workspace
from ..board.bitboard cimport Bitboard, Cell


cdef struct BlockState:
    vec swept[2][2]  # by side and axis: the cells of the runs that have been swept
    vec seeds[2]  # by axis: the cells from which this level has still to sweep


cdef struct BlockList:
    int32_t* blocks
    Py_ssize_t count


cdef enum Outcome:
    SWEPT
    MET
    OUT_OF_BUDGET


cdef class Flood(Workspace):
    cdef Bitboard board
    cdef BlockState* state
    cdef uint8_t* flags
    cdef BlockList touched  # the blocks to clear before the next search
    cdef BlockList[2] frontier  # by side: the blocks that its last level changed
    cdef BlockList[2] waiting  # by axis: the blocks that have seeds
    cdef int64_t budget  # how many more blocks may be swept

    cdef int32_t segments(self, Cell start, Cell goal) except -2 nogil
    cdef int clear(self) except -1 nogil
    cdef int first_level(self, int side, Cell origin) except -1 nogil
    cdef int next_level(self, int side) except -1 nogil
    cdef bint has_swept(self, int side, int axis, Cell cell) noexcept nogil
