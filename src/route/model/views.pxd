from ...board.bitboard cimport Cell, is_free
from ...board.engine cimport Grid
from .line_bits cimport LineBits
from .pricing cimport Pricing
from .terrain cimport Terrain


cdef class BoardViews:
    cdef Grid grid
    cdef Pricing pricing
    cdef bint is_plain  # 4-way, without exits, and with one price for every step
    cdef bint is_octile  # 8-way, by the usual rule for corners, and otherwise plain
    cdef bint _knows_weights, _has_whole_weights
    cdef LineBits _line_bits
    cdef Terrain _terrain
    cdef BoardViews _unweighted

    cdef bint is_narrow(self) except -1 nogil
    cdef LineBits line_bits(self)
    cdef Terrain terrain(self)
    cdef BoardViews unweighted(self)


cdef inline bint may_end(BoardViews board, Cell cell) noexcept nogil:
    return board.grid.blocked_ends or is_free(board.grid.bits, cell)
