from libc.stdint cimport int64_t, uint32_t, uint8_t

from ..board.bitboard cimport Cell
from ..board.byteboard cimport Byteboard
from ..common.workspace cimport Workspace
from .model.path cimport Path


# The cells that the search from one end has reached, in the order in which it reached them.
cdef struct Reached:
    uint32_t* cells  # as the byteboard numbers them
    Py_ssize_t count, capacity
    Py_ssize_t level_begins  # the cells from here on are `depth` steps from the end
    int64_t depth


# A cell at which a shortest route can turn.
cdef struct Bend:
    uint32_t cell
    uint32_t parent  # the bend that it was found from
    int axis  # along which it was found


cdef class MazeSearch(Workspace):
    cdef Byteboard board
    cdef uint8_t* marks  # by cell
    cdef Reached[2] reached  # by side
    cdef Bend* bends
    cdef Py_ssize_t bend_capacity

    cdef bint find(self, Cell start, Cell goal, Path path) except -1 nogil
    cdef int64_t bytes_held(self) noexcept
