"""What the searches that go cell by cell know of a board: its blocks, and a byte of legal moves a cell."""

cimport cython
from libc.stdint cimport int64_t, uint64_t, uint8_t
from libc.string cimport memcpy

from ...board.bitboard cimport cell_at
from ...board.byteboard cimport Byteboard, number_of
from ...board.engine cimport Grid
from ...common.compass cimport (
    BACKWARD,
    DIAGONAL,
    EAST,
    FORWARD,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    axis_of,
)
from ...common.simd cimport load_word
from ...common.workspace cimport Workspace, poll_interrupt
from .pricing cimport Pricing
from .ticks cimport unreached


cdef enum:
    DIAGONAL_MOVES = 0xF0


@cython.final
cdef class Terrain(Workspace):
    def __cinit__(self, Grid grid not None, Pricing pricing not None):
        cdef Py_ssize_t number
        self.board, self.pricing = grid.byteboard(), pricing
        self.blocks_across = (pricing.width + 1) // SIDE + 3
        self.block_count = ((pricing.height + 1) // SIDE + 3) * self.blocks_across
        self.kinds = <uint8_t*>self.alloc_zeroed(self.block_count, 1)
        with nogil:
            self.moves[FORWARD] = _list_moves(self, FORWARD)
            self.moves[BACKWARD] = self.moves[FORWARD] if self.board.exits == NULL else _list_moves(self, BACKWARD)
        for number in range(self.block_count):
            self.has_diagonals |= self.kinds[number] & HAS_DIAGONALS
        if pricing.weights == NULL and pricing.length_stride == 0:
            _price_open_ground(self)


cdef int _price_open_ground(Terrain terrain) except -1:
    cdef int64_t* costs = <int64_t*>terrain.alloc_uninitialized(3 * AREA, sizeof(int64_t))  # across, down, diagonal
    cdef int direction, place, kind
    terrain.open_steps = <Steps*>terrain.alloc_uninitialized(1, sizeof(Steps))
    for direction in (EAST, SOUTH, SOUTH_EAST):
        for place in range(AREA):
            costs[axis_of(direction) * AREA + place] = min(terrain.pricing.least_step[direction], <uint64_t>unreached())
    for direction in range(8):
        kind = min(axis_of(direction), DIAGONAL)
        terrain.open_steps.cost[direction] = costs + kind * AREA
    terrain.open_steps.sideways[EAST] = terrain.open_steps.sideways[WEST] = costs
    return 0


cdef uint8_t* _list_moves(Terrain terrain, int side) except NULL nogil:
    """Work out a row of cells at a time, and deal it out to its blocks."""
    cdef Py_ssize_t row, at, first_block, width = terrain.pricing.width + 2
    cdef uint8_t* moves = <uint8_t*>terrain.alloc_zeroed(terrain.block_count, AREA)
    cdef uint8_t* in_row = <uint8_t*>terrain.alloc_zeroed(terrain.blocks_across, SIDE)
    cdef uint8_t* diagonals = <uint8_t*>terrain.alloc_zeroed(terrain.blocks_across, SIDE)
    cdef uint8_t* kinds = terrain.kinds
    cdef uint64_t every_move = 0x0101010101010101ULL * ((1 << terrain.board.directions) - 1)  # for each of eight cells
    cdef const uint8_t* free
    cdef int direction
    for row in range(terrain.pricing.height + 2):
        first_block = block_number(terrain, cell_at(row, 0))
        free = terrain.board.free + number_of(terrain.board, cell_at(row, 0))
        _moves_between_walls(terrain.board, free, width, in_row)
        if terrain.board.exits != NULL:
            for direction in range(terrain.board.directions):
                _keep_to_exits(terrain.board, side, direction, free - terrain.board.free, width, in_row)
        for at in range(width):
            diagonals[at] = in_row[at] & -free[at] & DIAGONAL_MOVES
        for at in range(terrain.blocks_across - 2):
            memcpy(moves + (first_block + at) * AREA + row % SIDE * SIDE, in_row + at * SIDE, SIDE)
            kinds[first_block + at] |= HAS_DIAGONALS * (load_word(diagonals + at * SIDE) != 0)
            kinds[first_block + at] |= HAS_BARRIERS * (load_word(in_row + at * SIDE) != every_move)
        poll_interrupt(terrain, width // 4 + 16)
    return moves


cdef inline void _moves_between_walls(
    Byteboard board, const uint8_t* free, Py_ssize_t count, uint8_t* moves
) noexcept nogil:
    """`can_enter`, less the exits, for a stretch of cells. Compilers vectorise the loop."""
    cdef const uint8_t* above = free - board.stride
    cdef const uint8_t* below = free + board.stride
    cdef uint8_t cut = -<uint8_t>board.cut_corners, kept = (1 << board.directions) - 1
    cdef uint8_t east, west, south, north, slanting  # each is all ones if that neighbour is free
    cdef Py_ssize_t at
    for at in range(count):
        east, west, south, north = -free[at + 1], -free[at - 1], -below[at], -above[at]
        slanting = -below[at + 1] & (south & east | cut) & 1 << SOUTH_EAST
        slanting |= -above[at - 1] & (north & west | cut) & 1 << NORTH_WEST
        slanting |= -below[at - 1] & (south & west | cut) & 1 << SOUTH_WEST
        slanting |= -above[at + 1] & (north & east | cut) & 1 << NORTH_EAST
        moves[at] = (east & 1 << EAST | west & 1 << WEST | south & 1 << SOUTH | north & 1 << NORTH | slanting) & kept


cdef inline void _keep_to_exits(
    Byteboard board, int side, int direction, Py_ssize_t first, Py_ssize_t count, uint8_t* moves
) noexcept nogil:
    cdef const uint8_t* exits = board.exits + first + (board.step[direction] if side == BACKWARD else 0)
    cdef uint8_t others = ~(1 << direction), exit_bit = 1 << travel_direction(side, direction)
    cdef Py_ssize_t at
    for at in range(count):
        moves[at] &= 0xFF if exits[at] & exit_bit else others
