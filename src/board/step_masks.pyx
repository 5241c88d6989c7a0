"""The steps that a board's rules allow, as a plane of bits for each direction, in the bitboard's blocks.

A cell's bit is set if a search may move from it onto the free cell beside it. The cell itself may be blocked, since a
search may begin on one. Only `exits` can make the planes of a backward search differ from those of a forward one.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memcpy, memset

from ..common.compass cimport (
    BACKWARD,
    EAST,
    FORWARD,
    NORTH,
    SOUTH,
    WEST,
    col_step,
    direction_towards,
    is_diagonal,
    opposite,
    row_step,
)
from ..common.simd cimport vec, vec_and
from ..common.workspace cimport Workspace, poll_interrupt
from .bitboard cimport BLOCK, Bitboard, Cell, block_has, block_of, cell_at, is_free, same_cell

import numpy as np


@cython.final
cdef class StepMasks(Workspace):
    def __cinit__(self, Bitboard board not None, bint cut_corners, exits):
        self.board, self.cut_corners, self.exits, self.has_exits = board, cut_corners, exits, exits is not None
        self.directions = 8 if board.diagonal else 4
        cdef Py_ssize_t set_size = self.directions * board.block_count
        cdef vec* planes = <vec*>self.alloc_uninitialized((1 + self.has_exits) * set_size, sizeof(vec))
        cdef int direction
        for direction in range(self.directions):
            self.movable[FORWARD][direction] = planes + direction * board.block_count
            self.movable[BACKWARD][direction] = self.movable[FORWARD][direction] + self.has_exits * set_size
        with nogil:
            self.follow_walls()
            if self.has_exits:
                memcpy(planes + set_size, planes, set_size * sizeof(vec))
        if self.has_exits:
            _follow_exits(self, exits)

    cdef int follow_walls(self) except -1 nogil:
        """Fill the forward planes from the bitboard. Call it again when the bitboard holds another board."""
        cdef vec** planes = self.movable[FORWARD]
        cdef Py_ssize_t count = self.board.block_count
        cdef int direction
        for direction in range(self.directions):
            memset(planes[direction], 0xFF, count * sizeof(vec))
            _require_ahead(self, planes[direction], self.board.free, direction)
            if is_diagonal(direction) and not self.cut_corners:
                _require(planes[direction], planes[EAST if col_step(direction) > 0 else WEST], count)
                _require(planes[direction], planes[SOUTH if row_step(direction) > 0 else NORTH], count)
        return 0

    cdef bint in_sight(self, Cell start, Cell goal) except -1 nogil:
        """Whether one segment leads from the start to the goal. Either may be blocked."""
        cdef int direction = direction_towards(goal.row - start.row, goal.col - start.col)
        if not 0 <= direction < self.directions:
            return False
        cdef Py_ssize_t down = row_step(direction), across = col_step(direction)
        cdef Cell cell = start, last = cell_at(goal.row - down, goal.col - across)
        cdef const vec* movable = self.movable[FORWARD][direction]
        while not same_cell(cell, last):
            if not block_has(movable + block_of(self.board, cell), cell):
                return False
            cell = cell_at(cell.row + down, cell.col + across)
        # The planes know nothing of a step onto a blocked cell, so the rules are asked about the last one.
        if self.has_exits and not self.exits[last.row - 1, last.col - 1] >> direction & 1:
            return False
        if not is_diagonal(direction) or self.cut_corners:
            return True
        return is_free(self.board, cell_at(last.row, goal.col)) and is_free(self.board, cell_at(goal.row, last.col))


cdef _follow_exits(StepMasks masks, exits):
    """Forbid each step that its cell does not allow. Going backward, that cell is the one moved onto."""
    cdef Bitboard allowing = Bitboard(masks.board.height, masks.board.width, True, False)  # the ring allows all
    forbidding = np.empty_like(exits)
    cdef const uint8_t[:, ::1] forbidden = forbidding
    cdef int direction
    for direction in range(masks.directions):
        np.bitwise_and(np.invert(exits, out=forbidding), 1 << direction, out=forbidding)
        with nogil:
            allowing.pack(&forbidden[0, 0])
            _require(masks.movable[FORWARD][direction], allowing.free, allowing.block_count)
            _require_ahead(masks, masks.movable[BACKWARD][opposite(direction)], allowing.free, opposite(direction))


cdef void _require(vec* plane, const vec* required, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t block
    for block in range(count):
        plane[block] = vec_and(plane[block], required[block])


cdef int _require_ahead(StepMasks masks, vec* plane, const vec* required, int direction) except -1 nogil:
    """Keep only the cells of `plane` whose neighbour in a direction is in `required`.

    A row of blocks is an array of columns, so a move across is an offset. A move down is a shift, which takes its last
    bit from the next row of blocks.
    """
    cdef Py_ssize_t lanes = masks.board.blocks_across * BLOCK, down = row_step(direction), across = col_step(direction)
    cdef Py_ssize_t block_row, lane, first = across < 0, end = lanes - (across > 0)
    cdef uint16_t* kept
    cdef const uint16_t* level
    cdef const uint16_t* beyond
    cdef uint16_t carried
    for block_row in range(masks.board.blocks_down):
        kept, level = <uint16_t*>plane + block_row * lanes, <const uint16_t*>required + block_row * lanes
        carried = 0xFFFF if 0 <= block_row + down < masks.board.blocks_down else 0
        beyond = level + down * lanes if carried else level
        if across:
            kept[0 if across < 0 else end] = 0
        if down == 0:
            for lane in range(first, end):
                kept[lane] &= level[lane + across]
        elif down > 0:
            for lane in range(first, end):
                kept[lane] &= level[lane + across] >> 1 | (beyond[lane + across] & carried) << (BLOCK - 1)
        else:
            for lane in range(first, end):
                kept[lane] &= level[lane + across] << 1 | (beyond[lane + across] & carried) >> (BLOCK - 1)
        poll_interrupt(masks, masks.board.blocks_across)
    return 0
