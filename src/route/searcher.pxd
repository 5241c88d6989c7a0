from libc.stdint cimport int32_t, int64_t, uint64_t

from ..board.bitboard cimport BLOCK, Cell
from ..board.byteboard cimport Byteboard
from ..common.workspace cimport Workspace
from .astar.general cimport GeneralSearch
from .astar.jump_points cimport JumpSearch
from .limited_runs.dead_ends cimport DeadEnds
from .limited_runs.fringe_search cimport FringeSearch
from .maze_route cimport MazeSearch
from .model.path cimport Path
from .model.query cimport Query
from .model.survey cimport CORRIDORS, Landscape
from .model.views cimport BoardViews
from .narrow.narrow_route cimport NarrowSearch
from .octile.search cimport OctileSearch
from .wavefront.cheapest cimport CheapestSearch


# The searches, in the order in which they are tried.
cdef enum Method:
    BREADTH_FIRST
    NARROW_WAVEFRONT
    JUMP_POINTS
    OCTILE_JUMPS
    DIRECT
    DEAD_END
    WAVEFRONT
    FRINGE
    GENERAL
    SMALL_BOARD  # the router tries this before it asks a searcher


cdef class Searcher(Workspace):
    cdef BoardViews board
    cdef int allowed  # a bit for each method that may be tried before the general one
    cdef Method answered_by
    cdef Landscape landscape
    cdef bint suits_jumps  # with diagonals and free turns
    cdef bint has_asked_if_maze, has_asked_if_narrow, is_narrow
    cdef Path path
    cdef int searches_in_vain
    cdef Byteboard _bytes
    cdef MazeSearch _maze
    cdef JumpSearch _jumps
    cdef OctileSearch _octile
    cdef NarrowSearch _narrow
    cdef DeadEnds _dead_ends
    cdef CheapestSearch _cheapest
    cdef FringeSearch _fringe
    cdef GeneralSearch _general
    cdef Searcher _unweighted
    cdef Cell* cells  # a copy of a caller's
    cdef int64_t* cell_costs
    cdef Py_ssize_t cell_capacity, cell_cost_capacity

    cdef Py_ssize_t find(self, const Query* query) except -1 nogil
    cdef bint passes_over_wavefront(self, uint64_t turn_cost) except -1
    cdef Py_ssize_t read_ends(self, const int32_t[:, ::1] cells, const int64_t[::1] costs) except -1
    cdef CheapestSearch cheapest(self)
    cdef NarrowSearch narrow(self)
    cdef int64_t bytes_held(self) noexcept


cdef inline bint tries(Searcher searcher, Method method) noexcept nogil:
    searcher.answered_by = method
    return searcher.allowed >> method & 1


cdef inline bint suits_narrow(Searcher searcher) except -1 nogil:
    """Its blocks are large. Among corridors they are settled too often, and on a thin board they are mostly empty."""
    cdef bint is_thin = min(searcher.board.pricing.height, searcher.board.pricing.width) < BLOCK
    if not searcher.allowed >> NARROW_WAVEFRONT & 1:
        return False
    if (is_thin or searcher.landscape == CORRIDORS) and searcher.allowed != 1 << NARROW_WAVEFRONT:
        return False
    if not searcher.has_asked_if_narrow:  # asking the board may take the GIL
        searcher.is_narrow, searcher.has_asked_if_narrow = searcher.board.is_narrow(), True
    return searcher.is_narrow
