from libc.stdint cimport int64_t, uint32_t

from ..common.simd cimport vec
from ..common.workspace cimport Workspace
from ..board.bitboard cimport Bitboard, Cell, block_has, block_of
from ..sweep.flood cimport Flood
from .search cimport STOPPED, Progress


cdef struct BlockLevels:
    vec digits[2][2]  # by axis: the two bits of 1 + level % 3, or 0 beyond the last level


cdef class TurnLowerBound(Workspace):
    cdef Bitboard board
    cdef Flood flood
    cdef BlockLevels* blocks
    cdef uint32_t levels  # that were finished

    cdef Progress flood_from(self, Cell goal, Cell start, int64_t budget) except? STOPPED nogil


cdef inline uint32_t level_of(TurnLowerBound bound, Cell cell, int axis, uint32_t crossing) noexcept nogil:
    """At least how many segments lead from a run to the goal, given that number for a run that crosses it."""
    if bound.levels == 0:
        return 1
    cdef const BlockLevels* block = bound.blocks + block_of(bound.board, cell)
    cdef uint32_t digit = block_has(&block.digits[axis][0], cell) | block_has(&block.digits[axis][1], cell) << 1
    if digit == 0:
        return bound.levels + 1
    # The level is `crossing` + 1, + 0 or - 1, whichever has the remainder that was stored. Say `crossing` is 7 and the
    # digit is 1, so the remainder is 0. The highest choice, 8, has remainder 2, which is 2 too many: the level is 6.
    cdef uint32_t highest = crossing + 1, remainder = digit - 1
    return highest - (highest + 3 - remainder) % 3
