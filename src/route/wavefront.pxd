from libc.stdint cimport int64_t, uint32_t, uint64_t

from ..board.bitboard cimport Cell
from ..common.workspace cimport Workspace
from .block cimport Block, unreached, zero_label
from .costs cimport no_route
from .heap cimport Heap
from .openfield cimport OpenField
from .query cimport Facing
from .terrain cimport Terrain, block_number, place_in_block


cdef class Wavefront(Workspace):
    cdef Terrain terrain
    cdef Heap queue
    cdef int side
    cdef uint64_t turn_cost  # under `cost_limit()`
    cdef Facing facing  # at the origins
    cdef bint has_blocked_origin
    cdef OpenField aim
    cdef uint32_t* slots  # by block number: where it is in `blocks`
    cdef Block* blocks  # those that the search has touched; the first stands for all the others
    cdef void* memory  # of `blocks`, before it is aligned
    cdef Py_ssize_t block_count, capacity
    cdef int64_t visits
    cdef uint64_t last_key

    cdef int begin(self, int side, uint64_t turn_cost, Facing at_origins, const OpenField* aim) except -1 nogil
    cdef int add_origin(self, Cell cell) except -1 nogil
    cdef int close(self, Cell cell) except -1 nogil
    cdef uint64_t advance(self, uint64_t enough, int64_t most_visits) except? 0 nogil
    cdef uint64_t arrival(self, Cell cell, Facing at_end) noexcept nogil
    cdef bint may_have_overflowed(self) noexcept nogil


cdef inline uint64_t cost_limit() noexcept nogil:
    """A cell is reached only if its cost, with one more turn, is under this."""
    return unreached() - zero_label()


cdef inline const Block* block_at(Wavefront front, Cell cell) noexcept nogil:
    return front.blocks + front.slots[block_number(front.terrain, cell)]


cdef inline bint is_origin(Wavefront front, Cell cell) noexcept nogil:
    return block_at(front, cell).origins >> place_in_block(cell) & 1


cdef inline uint64_t cost_to(Wavefront front, Cell cell) noexcept nogil:
    """The least cost found so far of reaching a free cell or an origin, or `no_route()`."""
    cdef uint64_t leaving = block_at(front, cell).labels[place_in_block(cell)] - zero_label()
    if leaving == cost_limit():
        return no_route()
    return leaving - min(leaving, front.turn_cost)  # only an origin's is less
