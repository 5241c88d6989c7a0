from ..board.bitboard cimport Bitboard, Cell
from ..board.byteboard cimport Byteboard
from .model.path cimport Path
from .model.query cimport UNKNOWN, Answer, Query
from .model.views cimport BoardViews


cdef bint is_single_file(Bitboard board) noexcept nogil
cdef Answer find_in_single_file(Byteboard board, Cell start, Cell goal, Path path) except? UNKNOWN nogil
cdef bint find_direct(BoardViews board, Byteboard as_bytes, const Query* query, Path path) except -1 nogil
