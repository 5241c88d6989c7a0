"""Cost maps of mazes by plain breadth-first search, where every step that can be taken costs the same.

Among narrow corridors the wavefront is four times as slow, since it settles a block once for each corridor in it.
"""

from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy

from ..board.bitboard cimport Bitboard
from ..board.byteboard cimport number_of
from ..common.compass cimport EAST
from ..common.workspace cimport Workspace, poll_interrupt
from .model.query cimport End
from .model.terrain cimport Terrain
from .model.ticks cimport as_float, cost_limit, times


# A cell's place in the byteboard, and in the array of costs.
cdef struct Places:
    uint32_t byte, cost


cdef enum:
    CELLS_PER_POLL = 1 << 16


cdef bint suits_breadth_first(Bitboard board, Terrain terrain) noexcept nogil:
    """For a board of corridors, with free turns."""
    if not terrain.pricing.is_uniform or terrain.has_diagonals or terrain.board.exits != NULL or board.outside:
        return False
    return times(terrain.board.size, terrain.pricing.least_step[EAST]) < cost_limit()


cdef int write_costs_breadth_first(Terrain terrain, End sources, uint64_t max_cost, double* costs) except -1:
    """The sources are free cells."""
    cdef Workspace memory = Workspace()
    cdef Py_ssize_t width = terrain.pricing.width, stride = terrain.board.stride, cells = terrain.pricing.height * width
    cdef uint8_t* unseen = <uint8_t*>memory.alloc_uninitialized(terrain.board.size, 1)
    cdef Places* level = NULL
    cdef Places* following = NULL
    cdef Py_ssize_t count = 0, level_capacity = 0, following_capacity = 0, found, at, first
    cdef uint64_t ticks = 0
    cdef double cost
    cdef Places here
    with nogil:
        memcpy(unseen, terrain.board.free, terrain.board.size)
        first = 0
        while first < cells:
            for at in range(first, min(first + CELLS_PER_POLL, cells)):
                costs[at] = INFINITY
            first += CELLS_PER_POLL
            poll_interrupt(memory, CELLS_PER_POLL // 2)
        level = <Places*>memory.reserve(level, &level_capacity, sources.count + 1, sizeof(Places))
        for at in range(sources.count):
            here.byte = <uint32_t>number_of(terrain.board, sources.cells[at])
            here.cost = <uint32_t>((sources.cells[at].row - 1) * width + sources.cells[at].col - 1)
            count = _add_if_unseen(level, count, unseen, here, 0, 0)
        while count and ticks <= max_cost:
            following = <Places*>memory.reserve(following, &following_capacity, 4 * count + 1, sizeof(Places))
            cost, found = as_float(ticks, terrain.pricing.tick), 0
            for at in range(count):
                here = level[at]
                costs[here.cost] = cost
                found = _add_if_unseen(following, found, unseen, here, 1, 1)
                found = _add_if_unseen(following, found, unseen, here, -1, -1)
                found = _add_if_unseen(following, found, unseen, here, stride, width)
                found = _add_if_unseen(following, found, unseen, here, -stride, -width)
            poll_interrupt(memory, 2 * count + 4)
            level, following, level_capacity, following_capacity = following, level, following_capacity, level_capacity
            count, ticks = found, ticks + terrain.pricing.least_step[EAST]
    return 0


cdef inline Py_ssize_t _add_if_unseen(
    Places* cells, Py_ssize_t count, uint8_t* unseen, Places here, Py_ssize_t byte_step, Py_ssize_t cost_step
) noexcept nogil:
    """It is written either way, and counted only if it is new, so there is no branch to mispredict."""
    cdef uint32_t byte = <uint32_t>(here.byte + byte_step)
    cells[count].byte, cells[count].cost = byte, <uint32_t>(here.cost + cost_step)
    count += unseen[byte]
    unseen[byte] = False
    return count
