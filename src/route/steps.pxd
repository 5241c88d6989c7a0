from libc.stdint cimport int64_t

from ..board.bitboard cimport Cell
from .terrain cimport AREA, Terrain


# By direction and cell of a block: what a step from it costs, or `unreached()` if it cannot be taken.
cdef struct Steps:
    int64_t[8][AREA] cost


cdef void price_steps(Terrain terrain, int side, Cell corner, bint diagonal, Steps* steps) noexcept nogil
