from ..board.bitboard cimport Cell
from .terrain cimport Steps, Terrain


cdef void price_steps(Terrain terrain, int side, Cell corner, bint diagonal, Steps* steps) noexcept nogil
