"""A board as a byte a cell, for the methods that step from cell to cell.

Cells are numbered in reading order. A wall surrounds the outside ring, so that no step needs a bounds check.
"""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from ..common.compass cimport flat_step, row_step
from ..common.workspace cimport Workspace
from .bitboard cimport Bitboard


@cython.final
cdef class Byteboard(Workspace):
    def __cinit__(self, Bitboard board not None, bint cut_corners, const uint8_t[:, ::1] exits):
        cdef Py_ssize_t row
        self.cut_corners = cut_corners
        self.stride = board.width + 2 * MARGIN
        self.size = (board.height + 2 * MARGIN) * self.stride
        self.directions = 8 if board.diagonal else 4
        self.free = <uint8_t*>self.alloc_zeroed(self.size, 1)
        for direction in range(8):
            self.step[direction] = flat_step(direction, self.stride)
            self.row_part[direction] = row_step(direction) * self.stride
        with nogil:
            board.unpack(self.free + self.stride + 1, self.stride, True)
        if exits is not None:
            self.exits = <uint8_t*>self.alloc_uninitialized(self.size, 1)
            memset(self.exits, 0xFF, self.size)  # the ring allows every step
            for row in range(board.height):
                memcpy(self.exits + (row + MARGIN) * self.stride + MARGIN, &exits[row, 0], board.width)
