from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t

from ...board.bitboard cimport Cell
from ..model.terrain cimport SIDE, Steps
from .passes cimport EDGES, SLANTS


# What rays cost where they cross the edges of a block, by the row or column of the cell that they enter.
cdef struct Rays:
    int64_t[SLANTS][EDGES][SIDE] at


# One cache line of bookkeeping, and four of square rays. Only where there are diagonals and turns cost something does
# a block go on, with eight lines of slanting rays. Its eight lines of labels follow, or are kept apart for a cost map.
cdef struct Block:
    uint64_t sources  # a bit for each cell that the search starts from
    uint64_t closed  # a bit for each cell that it must not pass
    uint64_t key  # in the open list, or `no_route()` if it is not waiting there
    Cell corner  # its top left cell
    uint32_t number
    int first_edge  # where the ray that set its key came in
    bint diagonal  # whether slanting rays can come in or leave
    uint32_t nearness  # of equal keys, the block furthest from the targets goes first, since it may improve the others
    uint32_t first_label
    int pending  # a bit for each pass that has something new to work on
    uint8_t[8] padding
    Rays inbox  # the cheapest rays that have come in


# The rays that leave a block.
cdef struct Outbox:
    Rays rays
    int64_t[8] corners  # by diagonal direction: the ray that leaves through the very corner


cdef int settle(
    Block* block, int64_t* labels, const Steps* steps, int64_t turn_cost, bint diagonal, Outbox* outbox
) noexcept nogil
