from libc.stdint cimport uint16_t, uint32_t, uint8_t

from ...board.bitboard cimport BLOCK, Cell
from ..wavefront.passes cimport EDGES, SLANTS


cdef enum:
    BLOCK_BITS = 4
    CELLS = BLOCK * BLOCK
    HALF = BLOCK // 2


# What rays cost where they cross the edges of a block, by the row or column of the cell that they enter.
cdef struct Rays:
    uint32_t[SLANTS][EDGES][BLOCK] at


# Where turns are free, or there are no diagonals, a block ends after its square rays. Any weights follow those.
cdef struct Block:
    uint32_t number
    Cell corner  # its top left cell
    uint32_t key  # in the open list, if it has passes pending
    int first_edge  # where the ray that set its key came in
    int pending  # a bit for each pass that has something new to work on
    uint32_t first_mark  # counts the cells of the blocks that were made before it
    uint8_t[36] padding
    uint16_t[8][BLOCK] moves  # by direction and row, a bit for each cell that has that step; for E and W, by column
    uint32_t[CELLS] labels
    Rays inbox  # the cheapest rays that have come in


# The rays that leave a block.
cdef struct Outbox:
    Rays rays
    uint32_t[8] corners  # by diagonal direction: the ray that leaves through the very corner


cdef struct Rules:
    # What eight steps cost, by whether they are diagonal, and by the bits that say which of them can be taken.
    uint32_t[2][1 << HALF][HALF] steps
    uint32_t turn_cost
    bint diagonal
    bint weighted  # then there are no diagonals, and a step that can be taken costs 0 in `steps`


cdef int settle(Block* block, const Rules* rules, Outbox* outbox) noexcept nogil


cdef inline uint32_t* weights_of(const Block* block) noexcept nogil:
    """By cell: the cost of a step from it."""
    return <uint32_t*>&block.inbox + EDGES * BLOCK
