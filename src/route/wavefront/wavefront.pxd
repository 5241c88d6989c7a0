from libc.stdint cimport int64_t, uint32_t, uint64_t

from ...board.bitboard cimport Cell
from ...common.heap cimport Heap
from ...common.pool cimport Pool, line_at
from ...common.workspace cimport CACHE_LINE, Workspace
from ..bounds.heuristic cimport Heuristic
from ..model.query cimport ANY_HEADING, End, Facing, end_of
from ..model.terrain cimport Terrain, block_number, place_in_block
from ..model.ticks cimport cost_limit, no_route, zero_label
from .block cimport Block


cdef enum:
    EVERY_AXIS = -1


# What a wavefront is asked. `plan_from` fills in the usual choices.
cdef struct Plan:
    int side  # FORWARD if its sources are starts, or BACKWARD if they are goals
    uint64_t turn_cost  # under `cost_limit()`
    End sources  # they may be blocked
    const int64_t* source_costs  # one for each, or NULL for zeros; with them the sources have no heading
    End closed  # cells that no route may pass over
    const Heuristic* heuristic  # NULL for Dijkstra's search; it must outlast the search
    uint64_t penalty  # an extra cost for each step along
    int penalised_axis  # this axis, or EVERY_AXIS
    int64_t* labels  # room for those of every block, by its number, or NULL to keep them with the blocks


cdef class Wavefront(Workspace):
    cdef Terrain terrain
    cdef Plan plan
    cdef bint has_blocked_source
    cdef Heap open_list
    cdef Pool pool  # of the blocks that the search has touched; the first stands for all the others
    cdef uint32_t* slots  # by block number: its first line in the pool
    cdef int64_t* labels  # what a block's `first_label` counts from
    cdef int slants  # that its blocks' inboxes keep apart
    cdef Py_ssize_t block_lines
    cdef int64_t visits
    cdef uint64_t highest_key
    cdef uint64_t highest_label  # as it was after
    cdef int64_t highest_label_visits  # this many visits

    cdef int begin(self, const Plan* plan) except -1 nogil
    cdef uint64_t advance(self, uint64_t enough, int64_t most_visits) except? 0 nogil
    cdef int estimate_again(self) except -1 nogil
    cdef uint64_t arrival(self, Cell cell, Facing at_end) noexcept nogil
    cdef bint may_have_overflowed(self) noexcept nogil


cdef inline Plan plan_from(int side, End sources, uint64_t turn_cost) noexcept nogil:
    return Plan(side, turn_cost, sources, NULL, end_of(NULL, 0, ANY_HEADING), NULL, 0, EVERY_AXIS, NULL)


cdef inline Block* numbered_block(Wavefront front, Py_ssize_t number) noexcept nogil:
    return <Block*>line_at(front.pool, front.slots[number])


cdef inline const Block* block_at(Wavefront front, Cell cell) noexcept nogil:
    return numbered_block(front, block_number(front.terrain, cell))


cdef inline int64_t* labels_of(Wavefront front, const Block* block) noexcept nogil:
    """By cell: the cost of leaving it in any direction, so with one turn already paid for."""
    return front.labels + block.first_label


cdef inline const Block* next_block(Wavefront front, const Block* block) noexcept nogil:
    """Of those that the search has touched: the first after NULL, and NULL after the last."""
    cdef const char* following = (front.pool.lines if block == NULL else <char*>block) + front.block_lines * CACHE_LINE
    return <const Block*>following if following < front.pool.lines + front.pool.used * CACHE_LINE else NULL


cdef inline Py_ssize_t blocks_touched(Wavefront front) noexcept nogil:
    return front.pool.used // front.block_lines - 1


cdef inline bint is_source(Wavefront front, Cell cell) noexcept nogil:
    return block_at(front, cell).sources >> place_in_block(cell) & 1


cdef inline uint64_t cost_of_leaving(Wavefront front, Cell cell) noexcept nogil:
    """A cell's label as a cost. It is `cost_limit()` if the cell has not been reached."""
    return labels_of(front, block_at(front, cell))[place_in_block(cell)] - zero_label()


cdef inline uint64_t cost_to(Wavefront front, Cell cell) noexcept nogil:
    """The least cost found so far of reaching a free cell, or a source that costs nothing, or else `no_route()`."""
    cdef uint64_t leaving = cost_of_leaving(front, cell)
    if leaving == cost_limit():
        return no_route()
    return leaving - min(leaving, front.plan.turn_cost)  # only a source's is less
