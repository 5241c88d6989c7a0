from libc.stdint cimport int64_t, uint32_t, uint64_t

from ...board.bitboard cimport BLOCK, Cell, cell_at
from ...common.heap cimport Heap
from ...common.pool cimport Pool, line_at
from ...common.workspace cimport Workspace
from ..model.line_bits cimport LineBits
from ..model.views cimport BoardViews
from .narrow_block cimport BLOCK_BITS, Block, Rules
from .units cimport Units


cdef class NarrowWavefront(Workspace):
    cdef BoardViews board
    cdef LineBits lines
    cdef Units units  # with weights, its straight step is that of a weight of 1
    cdef uint32_t least_straight, least_diagonal, costliest_straight  # in units
    cdef uint64_t turn_ticks  # that the units were chosen for
    cdef Rules* rules
    cdef Heap open_list
    cdef Pool pool  # of the blocks that the search has touched; the first stands for all the others
    cdef uint32_t* slots  # by block number: its first line in the pool
    cdef Py_ssize_t blocks_across, block_count, block_lines
    cdef int slants  # that its blocks' inboxes keep apart
    cdef bint has_target
    cdef Cell target
    # For the open field: the distance from the middle, times a straight step, and times what a diagonal one adds.
    cdef uint32_t[2][2 * BLOCK] ramps
    cdef int64_t visits

    cdef bint reaches(self, uint64_t turn_cost, Py_ssize_t steps) noexcept nogil
    cdef int begin(self, const Cell* sources, Py_ssize_t count, const Cell* target, bint levelled) except -1 nogil
    cdef bint advance(self, uint32_t enough, int64_t most_visits) except -1 nogil
    cdef bint has_overflowed(self) except -1 nogil


cdef inline Cell in_blocks(Cell cell) noexcept nogil:
    """Blocks begin at the board's own first cell, and a margin of one block surrounds them."""
    return cell_at(cell.row + BLOCK - 1, cell.col + BLOCK - 1)


cdef inline Py_ssize_t block_number(NarrowWavefront front, Cell cell) noexcept nogil:
    return (in_blocks(cell).row >> BLOCK_BITS) * front.blocks_across + (in_blocks(cell).col >> BLOCK_BITS)


cdef inline int place_in_block(Cell cell) noexcept nogil:
    return (in_blocks(cell).row & (BLOCK - 1)) * BLOCK + (in_blocks(cell).col & (BLOCK - 1))


cdef inline Block* numbered_block(NarrowWavefront front, Py_ssize_t number) noexcept nogil:
    return <Block*>line_at(front.pool, front.slots[number])


cdef inline uint32_t* label_at(NarrowWavefront front, Cell cell) noexcept nogil:
    """The cost of leaving a cell in any direction, so with one turn already paid for."""
    return &numbered_block(front, block_number(front, cell)).labels[place_in_block(cell)]


cdef inline Py_ssize_t blocks_made(NarrowWavefront front) noexcept nogil:
    return front.pool.used // front.block_lines if front.pool.used else 0


cdef inline Block* nth_block(NarrowWavefront front, Py_ssize_t at) noexcept nogil:
    """In the order in which they were made. The first stands for all that have not been."""
    return <Block*>line_at(front.pool, <uint32_t>(at * front.block_lines))
