from libc.stdint cimport int64_t, uint64_t, uint8_t

from ...board.bitboard cimport Cell, cell_at
from ...board.byteboard cimport Byteboard, may_step, number_of
from ...common.compass cimport FORWARD, opposite
from ...common.workspace cimport Workspace
from .pricing cimport Pricing, cost_onto, neighbour, step_cost


cdef enum:
    # Cells are grouped in blocks of 8 x 8, which are numbered in reading order. A margin of one block surrounds them.
    SIDE = 8
    SIDE_BITS = 3
    AREA = SIDE * SIDE

    # What is known of a block, on either side.
    HAS_DIAGONALS = 1  # a search can step diagonally from one of its free cells
    HAS_BARRIERS = 2  # some step from it cannot be taken


# What each step from a block costs, or `unreached()` if it cannot be taken.
cdef struct Steps:
    const int64_t* cost[8]  # by direction and cell
    const int64_t* sideways[2]  # those going E and W again, transposed


cdef class Terrain(Workspace):
    cdef Byteboard board
    cdef Pricing pricing
    cdef Py_ssize_t blocks_across, block_count
    # By side, block and cell: a bit for each direction in which a search may step from it onto a free cell.
    cdef uint8_t* moves[2]
    cdef uint8_t* kinds  # by block
    cdef bint has_diagonals  # in any of them
    cdef Steps* open_steps  # those of every block without barriers, or NULL if they differ from block to block


cdef inline Py_ssize_t block_number(Terrain terrain, Cell cell) noexcept nogil:
    return ((cell.row + SIDE) >> SIDE_BITS) * terrain.blocks_across + ((cell.col + SIDE) >> SIDE_BITS)


cdef inline Cell block_corner(Terrain terrain, Py_ssize_t number) noexcept nogil:
    """A block's top left cell."""
    cdef int across = <int>terrain.blocks_across
    return cell_at((<int>number // across - 1) * SIDE, (<int>number % across - 1) * SIDE)


cdef inline int place_in_block(Cell cell) noexcept nogil:
    return (cell.row & (SIDE - 1)) * SIDE + (cell.col & (SIDE - 1))


cdef inline Cell cell_in_block(Cell corner, int place) noexcept nogil:
    return cell_at(corner.row + (place >> SIDE_BITS), corner.col + (place & (SIDE - 1)))


cdef inline bint is_passable(Terrain terrain, Cell cell) noexcept nogil:
    return terrain.board.free[number_of(terrain.board, cell)]


cdef inline int moves_from(Terrain terrain, int side, Cell cell) noexcept nogil:
    return terrain.moves[side][block_number(terrain, cell) * AREA + place_in_block(cell)]


cdef inline uint64_t cost_of_step(Terrain terrain, int side, Cell cell, int direction) noexcept nogil:
    """What a search pays for a step from a cell."""
    if side == FORWARD:
        return step_cost(terrain.pricing, cell, direction)
    return cost_onto(terrain.pricing, cell, opposite(direction))


cdef inline bint allows_step(Terrain terrain, int side, Cell cell, int direction) noexcept nogil:
    """Whether the rules let a search step from a cell, whatever the step lands on."""
    if side == FORWARD:
        return may_step(terrain.board, number_of(terrain.board, cell), direction)
    return may_step(terrain.board, number_of(terrain.board, neighbour(cell, direction)), opposite(direction))


cdef inline int travel_direction(int side, int direction) noexcept nogil:
    """The way that a route goes where a search steps in a direction."""
    return direction if side == FORWARD else opposite(direction)
