from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from ..board.bitboard cimport Cell
from ..common.compass cimport ACROSS, axis_of
from .terrain cimport AREA, SIDE, Terrain


cdef enum:
    # Rays cross an edge of a block in three directions: at a right angle, or slanting along it either way.
    EDGES = 4  # numbered by the direction that crosses at a right angle: E, W, S, N
    SLANTS = 3
    SQUARE = 0
    RISING = 1  # towards higher rows or columns
    FALLING = 2


# What rays cost where they cross the edges of a block, by the row or column of the cell that they enter.
cdef struct Rays:
    int64_t[EDGES][SLANTS][SIDE] at


cdef struct Block:
    int64_t[AREA] labels  # by cell: the cost of leaving it in any direction, so with one turn already paid for
    Rays inbox  # the cheapest rays that have come in
    uint64_t origins  # a bit for each cell that the search starts from
    uint64_t closed  # a bit for each cell that it must not pass
    uint64_t key  # in the queue, or `no_route()` if it is not waiting there
    Cell corner  # its top left cell
    uint32_t number
    int first_edge  # where the ray that set its key came in
    bint slanted  # whether a diagonal ray has come in
    uint8_t[20] padding  # to a whole number of cache lines


# The rays that leave a block.
cdef struct Outbox:
    Rays rays
    int64_t[8] corners  # by diagonal direction: the ray that leaves through the very corner


# By direction and cell: what a step from it costs. E and W are transposed, so that all sweeps run down the lines.
cdef struct Steps:
    int64_t[8][AREA] cost


# A label is a cost plus 2**52, since `lanes_min` holds only from there. The sum of two stays within its range too.
cdef inline int64_t zero_label() noexcept nogil:
    return <int64_t>1 << 52


cdef inline int64_t unreached() noexcept nogil:
    """The label of a cell that has not been reached, and the cost of a step that cannot be taken."""
    return (<int64_t>1 << 62) - zero_label()


cdef inline int64_t* step_cost_at(Steps* steps, int direction, int place) noexcept nogil:
    return &steps.cost[direction][place % SIDE * SIDE + place // SIDE if axis_of(direction) == ACROSS else place]


cdef bint price_steps(Terrain terrain, int side, const Block* block, Steps* steps) noexcept nogil
cdef void settle(Block* block, const Steps* steps, int64_t turn_cost, bint diagonal, Outbox* outbox) noexcept nogil
