from libc.stdint cimport uint8_t

from ..common.simd cimport vec
from ..common.workspace cimport Workspace
from .bitboard cimport Bitboard, Cell


cdef class StepMasks(Workspace):
    cdef Bitboard board
    cdef const uint8_t[:, ::1] exits
    cdef bint has_exits, cut_corners
    cdef int directions
    cdef vec* movable[2][8]  # by FORWARD or BACKWARD, direction and block: the cells from which a search may move so

    cdef int follow_walls(self) except -1 nogil
    cdef bint in_sight(self, Cell start, Cell goal) except -1 nogil
