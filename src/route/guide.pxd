from libc.stdint cimport int64_t, uint32_t

from ..common.simd cimport vec
from ..common.workspace cimport Workspace
from ..board.bitboard cimport Bitboard, Cell, block_has, block_of
from ..sweep.flood cimport Flood


cdef enum Progress:
    DONE
    NO_PATH
    STOPPED


cdef struct BlockLevels:
    vec digits[2][2]  # by axis: the two bits of 1 + level % 3, or 0 beyond the last level


cdef class Guide(Workspace):
    cdef Bitboard board
    cdef Flood flood
    cdef BlockLevels* blocks
    cdef uint32_t levels  # that were finished

    cdef int flood_from(self, Cell goal, Cell start, int64_t budget) except -1 nogil


cdef inline uint32_t level_of(Guide guide, Cell cell, int axis, uint32_t crossing) noexcept nogil:
    """At least how many segments lead from a run to the goal, given that number for a run that crosses it."""
    if guide.levels == 0:
        return 1
    cdef const BlockLevels* block = guide.blocks + block_of(guide.board, cell)
    cdef uint32_t digit = block_has(&block.digits[axis][0], cell) | block_has(&block.digits[axis][1], cell) << 1
    return guide.levels + 1 if digit == 0 else crossing + 1 - (crossing + 5 - digit) % 3
