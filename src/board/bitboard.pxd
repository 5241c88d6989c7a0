from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from ..common.simd cimport vec
from ..common.workspace cimport Workspace


cdef enum:
    BLOCK = 16  # cells a side


# A cell as the kernels count it: the outside ring is row 0 and column 0, so the board's own cells begin at (1, 1).
cdef struct Cell:
    int32_t row
    int32_t col


cdef class Bitboard(Workspace):
    cdef Py_ssize_t height, width, blocks_down, blocks_across, block_count
    cdef bint outside, diagonal
    cdef vec* free

    cdef int pack(self, const uint8_t* blocked) except -1 nogil
    cdef int unpack(self, uint8_t* target, Py_ssize_t stride, bint with_ring) except -1 nogil
    cdef bint in_sight(self, Cell a, Cell b) noexcept nogil
    cdef Py_ssize_t count_corners(self) noexcept nogil
    cdef int refuse_changed_cell(self) except -1 with gil


cdef inline Cell cell_at(Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    cdef Cell cell
    cell.row, cell.col = <int32_t>row, <int32_t>col
    return cell


cdef inline Cell board_cell(Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    """From the row and column that users count."""
    return cell_at(row + 1, col + 1)


cdef inline int read_cell(Bitboard board, const int32_t* row_and_col, Cell* cell) except -1 nogil:
    """Take a cell from a caller's array. Another thread may have written there since Python checked it."""
    cdef uint32_t row = (<const volatile int32_t*>row_and_col)[0], col = (<const volatile int32_t*>row_and_col)[1]
    if row >= <uint32_t>board.height or col >= <uint32_t>board.width:
        board.refuse_changed_cell()
    cell[0] = board_cell(row, col)
    return 0


cdef inline bint same_cell(Cell a, Cell b) noexcept nogil:
    return a.row == b.row and a.col == b.col


cdef inline Py_ssize_t block_of(Bitboard board, Cell cell) noexcept nogil:
    return (cell.row >> 4) * board.blocks_across + (cell.col >> 4)


cdef inline bint block_has(const vec* block, Cell cell) noexcept nogil:
    return (<const uint16_t*>block)[cell.col & 15] >> (cell.row & 15) & 1


cdef inline void block_add(vec* block, Cell cell) noexcept nogil:
    (<uint16_t*>block)[cell.col & 15] |= 1 << (cell.row & 15)


cdef inline bint is_free(Bitboard board, Cell cell) noexcept nogil:
    return block_has(&board.free[block_of(board, cell)], cell)
