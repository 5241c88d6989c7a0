"""A lower bound on the turns still to come: the level at which a flood from the goal sweeps each run.

Runs that cross differ by at most one level, so the level modulo 3 is enough to keep count along a path.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memset

from ..common.compass cimport axis_of, col_step, row_step
from ..common.simd cimport vec, vec_or, vec_without
from ..common.workspace cimport Workspace
from ..board.bitboard cimport Bitboard, Cell, cell_at
from ..sweep.flood cimport SWEPT, Flood
from .search cimport DONE, NO_PATH, STOPPED, Progress


@cython.final
cdef class TurnLowerBound(Workspace):
    def __cinit__(self, Bitboard board not None):
        self.board = board
        self.flood = Flood(board)
        self.blocks = <BlockLevels*>self.alloc_zeroed(board.block_count, sizeof(BlockLevels))

    cdef Progress flood_from(self, Cell goal, Cell start, int64_t budget) except? STOPPED nogil:
        """Flood until a run that leaves the start is swept, or until `budget` blocks have been."""
        cdef Py_ssize_t index
        for index in range(self.flood.touched.count):
            memset(self.blocks + self.flood.touched.blocks[index], 0, sizeof(BlockLevels))
        self.flood.clear()
        self.flood.budget, self.levels = budget, 0
        cdef int outcome = self.flood.first_level(0, goal), direction
        while outcome == SWEPT:
            if self.flood.frontier[0].count == 0:
                return NO_PATH
            self.levels += 1
            _record_level(self)
            for direction in range(4):
                if self.flood.has_swept(
                    0, axis_of(direction), cell_at(start.row + row_step(direction), start.col + col_step(direction))
                ):
                    return DONE
            outcome = self.flood.next_level(0)
        return STOPPED


cdef inline void _record_level(TurnLowerBound bound) noexcept nogil:
    cdef int digit = 1 + bound.levels % 3, axis
    cdef Py_ssize_t index, block
    cdef vec* digits
    cdef vec added
    for index in range(bound.flood.frontier[0].count):
        block = bound.flood.frontier[0].blocks[index]
        for axis in range(2):
            digits = bound.blocks[block].digits[axis]
            added = vec_without(bound.flood.state[block].swept[0][axis], vec_or(digits[0], digits[1]))
            if digit & 1:
                digits[0] = vec_or(digits[0], added)
            if digit & 2:
                digits[1] = vec_or(digits[1], added)
