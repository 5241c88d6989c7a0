from libc.stdint cimport uint8_t

from ..common.compass cimport is_diagonal
from ..common.workspace cimport Workspace
from .bitboard cimport Cell


cdef enum:
    MARGIN = 2  # cells on each side of the board: the outside ring, and a wall


cdef class Byteboard(Workspace):
    cdef uint8_t* free
    cdef uint8_t* exits  # by cell: a bit for each direction in which a step may leave it; NULL allows them all
    cdef bint cut_corners
    cdef Py_ssize_t stride, size
    cdef int directions
    cdef Py_ssize_t[8] step
    cdef Py_ssize_t[8] row_part  # of each step


cdef inline Py_ssize_t number_of(Byteboard board, Cell cell) noexcept nogil:
    return (cell.row + 1) * board.stride + cell.col + 1


cdef inline bint may_step(Byteboard board, Py_ssize_t cell, int direction) noexcept nogil:
    """Whether the exits and the rule for corners allow a step from `cell`, whatever it lands on."""
    if board.exits != NULL and not board.exits[cell] >> direction & 1:
        return False
    if not is_diagonal(direction) or board.cut_corners:
        return True
    cdef Py_ssize_t row_part = board.row_part[direction]
    return board.free[cell + row_part] & board.free[cell + board.step[direction] - row_part]


cdef inline bint can_enter(Byteboard board, Py_ssize_t cell, int direction) noexcept nogil:
    """Whether a step from `cell` may be taken, and lands on a free one."""
    return board.free[cell + board.step[direction]] and may_step(board, cell, direction)
