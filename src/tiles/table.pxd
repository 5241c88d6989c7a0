from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from ..common.compass cimport ACROSS, DOWN
from ..common.workspace cimport Workspace
from .sight cimport LONGEST_LINE, LineOfSight, Move, Tile, line_of_sight, tiles_join


cdef enum:
    # What a cell holds, if not a tile's number.
    FREE = -1
    WALL = -2  # a rock, or a cell beyond those that paths may use
    MARGIN = 2  # cells on each side of the layout: the outside ring, then a wall that ends every ray


# A kind's tiles are numbered from `first` to `end - 1`, in reading order.
cdef struct Kind:
    int32_t first
    int32_t end
    int32_t left


cdef class Table(Workspace):
    cdef Py_ssize_t height, width, max_turns
    cdef Py_ssize_t stride, cell_count  # with the margin
    cdef bint gravity, began_settled
    cdef int32_t tile_count, kind_count, played
    cdef Tile* tiles
    cdef Kind* kinds
    cdef Move* history
    cdef int64_t nodes  # every move so far, even if it was taken back
    cdef int32_t* at  # by cell: a tile, FREE or WALL
    cdef int32_t* began_at  # with gravity: `at` before the first move
    cdef bint has_bitboard
    cdef uint64_t[2][LONGEST_LINE] free_bits  # by axis, then by row or column

    cdef int32_t swept_from  # the tile whose rays these are, or FREE once a tile has moved
    cdef int32_t* reached  # cells
    cdef Py_ssize_t reached_count
    cdef uint8_t* swept  # by cell: a bit for each axis along which a ray has come

    cdef int fill(self, const int64_t* layout, const uint8_t* rocks) except -1 nogil
    cdef int _count_kinds(self, const int64_t* layout, int32_t* kind_at) except -1 nogil
    cdef int _add_rocks(self, const uint8_t* rocks) except -1 nogil
    cdef int sweep(self, int32_t tile) except -1 nogil
    cdef int play(self, int32_t a, int32_t b) except -1 nogil
    cdef int take_back(self) except -1 nogil
    cdef int _set_gone(self, Move move, bint gone) except -1 nogil
    cdef void _drop_column(self, Py_ssize_t col) noexcept nogil


cdef inline Py_ssize_t cell_number(Table table, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    """Row and column 0 are the ring, and the wall lies before them."""
    return (row + 1) * table.stride + col + 1


cdef inline Py_ssize_t cell_of(Table table, int32_t tile) noexcept nogil:
    return cell_number(table, table.tiles[tile].row, table.tiles[tile].col)


cdef inline bint is_clear(Table table) noexcept nogil:
    return 2 * table.played == table.tile_count


cdef inline void put(Table table, Py_ssize_t row, Py_ssize_t col, int32_t content) noexcept nogil:
    """Change what a cell holds, and keep the bitboard in step."""
    cdef Py_ssize_t cell = cell_number(table, row, col)
    cdef uint64_t changes = (table.at[cell] == FREE) != (content == FREE)
    table.at[cell], table.swept_from = content, FREE
    if table.has_bitboard:
        table.free_bits[ACROSS][row] ^= changes << col
        table.free_bits[DOWN][col] ^= changes << row


cdef inline int joins(Table table, int32_t a, int32_t b) except -1 nogil:
    """Whether a path joins the cells of two tiles. It is quickest to ask about one `a` many times running."""
    cdef const uint64_t* across = table.free_bits[ACROSS]
    cdef const uint64_t* down = table.free_bits[DOWN]
    cdef const Tile* one = table.tiles + a
    cdef const Tile* other = table.tiles + b
    cdef LineOfSight from_one
    if table.has_bitboard:
        from_one = line_of_sight(across, down, one)
        return tiles_join(across, down, table.max_turns, one, from_one, other, line_of_sight(across, down, other))
    if table.swept_from != a:
        table.sweep(a)
    return table.swept[cell_of(table, b)] != 0
