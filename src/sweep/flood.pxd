from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from ..common.simd cimport vec
from ..common.workspace cimport Workspace
from ..board.bitboard cimport Bitboard, Cell
from ..board.step_masks cimport StepMasks


# One block's progress along two axes. A side is FORWARD, from the start, or BACKWARD, from the goal.
cdef struct BlockState:
    vec swept[2][2]  # by side and axis: the cells that a ray along that axis has passed
    vec seeds[2]  # by axis: the cells from which this level has still to sweep


cdef struct BlockList:
    int32_t* blocks
    Py_ssize_t count


# A stack that is linked through its blocks. Unlike an array's end, the place that a push writes to is known before
# it is known whether to push, so the CPU can go on to the next block meanwhile.
cdef struct BlockStack:
    int32_t* below  # by block: the ticket of the one under it; 0 if it is not on the stack
    int32_t top  # a ticket: a block's number plus 2, or 1 for the bottom


cdef enum Outcome:
    SWEPT
    MET
    OUT_OF_BUDGET


cdef class Flood(Workspace):
    cdef Bitboard board
    cdef StepMasks masks  # None on a board with neither diagonals nor exits
    cdef int axes
    cdef BlockState* state  # by block: rows and columns
    cdef BlockState* diagonal_state  # by block: the two diagonals, on a board that has them
    cdef uint32_t* last_level  # by block: the last level that swept it, or 0
    cdef uint32_t level  # counting both sides' from 1
    cdef BlockList touched  # the blocks to clear before the next search
    cdef BlockList[2] frontier  # by side: the blocks that its last level changed
    cdef BlockStack[4] waiting  # by axis: the blocks that have seeds
    cdef int64_t budget  # about how many more blocks may be swept; `clear` lifts it, and the router then sets one
    cdef int32_t most_segments  # `segments` gives up with one more than this, unless it is 0
    cdef const uint8_t* upcoming  # the next board of a stack, which `segments` fetches into the cache meanwhile
    cdef const uint8_t* upcoming_end

    cdef int32_t segments(self, Cell start, Cell goal) except -2 nogil
    cdef int clear(self) except -1 nogil
    cdef int first_level(self, int side, Cell origin) except -1 nogil
    cdef int next_level(self, int side) except -1 nogil
    cdef bint has_swept(self, int side, int axis, Cell cell) noexcept nogil


cdef inline BlockState* states_of(Flood flood, int axis) noexcept nogil:
    """The array that holds an axis, as number `axis & 1` of its two."""
    return flood.state if axis < 2 else flood.diagonal_state


cdef inline vec swept_cells(Flood flood, Py_ssize_t block, int side, int axis) noexcept nogil:
    return states_of(flood, axis)[block].swept[side][axis & 1]
