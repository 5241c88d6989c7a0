"""The cost of reaching cells, by Dijkstra's search over whole blocks, or A* if it is aimed at a box of cells.

The block with the cheapest new ray in its inbox is settled, and the rays that leave it go to its neighbours' inboxes.
A cheaper ray may come later, and the block is then settled again. But a cost below every key in the queue is final.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memmove, memset

from ..board.bitboard cimport Cell, cell_at
from ..board.byteboard cimport number_of
from ..common.compass cimport (
    ACROSS,
    EAST,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    axis_of,
    opposite,
)
from ..common.simd cimport lowest_bit
from ..common.workspace cimport Workspace, poll_interrupt
from .block cimport (
    EDGES,
    FALLING,
    RISING,
    SLANTS,
    SQUARE,
    Block,
    Outbox,
    Steps,
    price_steps,
    settle,
    step_cost_at,
    unreached,
    zero_label,
)
from .costs cimport no_route, plus, times
from .heap cimport Entry, Heap, pop, push
from .lanes cimport lanes, lanes_all, lanes_less, lanes_load, lanes_min, lanes_store
from .openfield cimport OpenField, open_field_cost
from .query cimport ANY_HEADING, Facing, cost_to_face
from .terrain cimport (
    AREA,
    SIDE,
    Terrain,
    allows_step,
    block_number,
    cost_of_step,
    neighbour,
    place_in_block,
    travel_direction,
)


cdef enum:
    CACHE_LINE = 64
    WORK_PER_VISIT = 128


@cython.final
cdef class Wavefront(Workspace):
    def __cinit__(self, Terrain terrain not None):
        self.terrain, self.queue = terrain, Heap()
        self.slots = <uint32_t*>self.alloc_zeroed(terrain.block_count, sizeof(uint32_t))
        _new_block(self, 0)

    cdef int begin(self, int side, uint64_t turn_cost, Facing at_origins, const OpenField* aim) except -1 nogil:
        """Forget the last search, at a cost in step with it."""
        cdef Py_ssize_t slot
        for slot in range(1, self.block_count):
            self.slots[self.blocks[slot].number] = 0
        self.block_count, self.queue.count, self.visits, self.last_key = 1, 0, 0, 0
        self.side, self.turn_cost, self.facing, self.has_blocked_origin = side, turn_cost, at_origins, False
        memset(&self.aim, 0, sizeof(OpenField))
        if aim != NULL:
            self.aim = aim[0]
        return 0

    cdef int add_origin(self, Cell cell) except -1 nogil:
        """Start from a cell, which may be blocked."""
        cdef Block* block = _block(self, block_number(self.terrain, cell))
        block.labels[place_in_block(cell)] = zero_label()
        block.origins |= <uint64_t>1 << place_in_block(cell)
        self.has_blocked_origin |= not self.terrain.board.free[number_of(self.terrain.board, cell)]
        _wake(self, block, open_field_cost(&self.aim, cell), SOUTH)
        return poll_interrupt(self, 16)

    cdef int close(self, Cell cell) except -1 nogil:
        """Let no route pass over a cell. One that could would come back to it, and so face about for one turn."""
        _block(self, block_number(self.terrain, cell)).closed |= <uint64_t>1 << place_in_block(cell)
        return 0

    cdef uint64_t advance(self, uint64_t enough, int64_t most_visits) except? 0 nogil:
        """Search until every cost up to `enough` is final, or that many more blocks have been settled.

        Returns the least cost that is not yet final. A cost counts the open field beyond it, if the search is aimed.
        """
        cdef Entry entry
        while self.queue.count:
            entry = self.queue.entries[0]
            if entry.major != self.blocks[entry.item].key:  # the block has been queued again with a lower key
                pop(self.queue)
                continue
            if entry.major > enough or most_visits == 0:
                return entry.major
            pop(self.queue)
            _visit(self, entry.item)
            most_visits, self.visits, self.last_key = most_visits - 1, self.visits + 1, entry.major
            poll_interrupt(self, WORK_PER_VISIT)
        return no_route()

    cdef uint64_t arrival(self, Cell cell, Facing at_end) noexcept nogil:
        """The least cost found so far of ending on a cell that is no origin. It may be blocked or closed."""
        if at_end.heading == ANY_HEADING and self.terrain.board.free[number_of(self.terrain.board, cell)]:
            return cost_to(self, cell)
        cdef uint64_t least = no_route()
        cdef int direction
        for direction in range(self.terrain.board.directions):
            least = _arrival_along(self, cell, direction, at_end, least)
        return least if least < cost_limit() - self.turn_cost else no_route()

    cdef bint may_have_overflowed(self) noexcept nogil:
        """Whether a cell may have been left unreached only because its cost is over the limit."""
        cdef uint64_t step = plus(plus(self.terrain.weights.dearest_step, self.turn_cost), self.facing.about_face)
        return plus(self.last_key, times(2 * AREA, step)) >= cost_limit()


cdef uint64_t _arrival_along(Wavefront front, Cell cell, int direction, Facing at_end, uint64_t least) noexcept nogil:
    """Rays are not kept, so walk back along one for the best cell to have turned at. Returns `least` if none is."""
    cdef uint64_t run = cost_to_face(at_end, travel_direction(front.side, direction), front.turn_cost), before
    while True:
        cell = neighbour(cell, opposite(direction))
        before = cost_to(front, cell)
        if before == no_route() or block_at(front, cell).closed >> place_in_block(cell) & 1:
            return least
        if not allows_step(front.terrain, front.side, cell, direction):
            return least
        run = plus(run, cost_of_step(front.terrain, front.side, cell, direction))
        if is_origin(front, cell):
            before = cost_to_face(front.facing, travel_direction(front.side, direction), front.turn_cost)
            return min(least, plus(before, run))
        least = min(least, plus(before + front.turn_cost, run))
        if plus(before, run) >= least:
            return least


cdef int _visit(Wavefront front, Py_ssize_t slot) except -1 nogil:
    cdef Block* block = front.blocks + slot
    cdef Steps steps
    cdef Outbox outbox
    cdef Py_ssize_t number = block.number, below = front.terrain.blocks_across
    cdef bint diagonal = price_steps(front.terrain, front.side, block, &steps)
    if block.closed or (block.origins and front.facing.heading != ANY_HEADING):
        _price_ends(front, block, &steps, 8 if diagonal else 4)
    settle(block, &steps, front.turn_cost, diagonal, &outbox)
    block.key = no_route()
    _deliver(front, number + 1, EAST, outbox.rays.at[EAST], diagonal)
    _deliver(front, number - 1, WEST, outbox.rays.at[WEST], diagonal)
    _deliver(front, number + below, SOUTH, outbox.rays.at[SOUTH], diagonal)
    _deliver(front, number - below, NORTH, outbox.rays.at[NORTH], diagonal)
    if diagonal:
        _deliver_corner(front, number + below + 1, SOUTH, RISING, outbox.corners[SOUTH_EAST])
        _deliver_corner(front, number + below - 1, SOUTH, FALLING, outbox.corners[SOUTH_WEST])
        _deliver_corner(front, number - below + 1, NORTH, RISING, outbox.corners[NORTH_EAST])
        _deliver_corner(front, number - below - 1, NORTH, FALLING, outbox.corners[NORTH_WEST])
    return 0


cdef void _price_ends(Wavefront front, const Block* block, Steps* steps, int directions) noexcept nogil:
    """A step from an origin pays for turning on the spot, and there is none from a closed cell."""
    cdef uint64_t ends = block.origins | block.closed, extra
    cdef int64_t* cost
    cdef int place, direction
    while ends:
        place, ends = lowest_bit(ends), ends & (ends - 1)
        for direction in range(directions):
            extra = cost_to_face(front.facing, travel_direction(front.side, direction), front.turn_cost)
            cost = step_cost_at(steps, direction, place)
            cost[0] = unreached() if block.closed >> place & 1 else min(plus(cost[0], extra), <uint64_t>unreached())


cdef inline int _deliver(
    Wavefront front, Py_ssize_t number, int edge, int64_t[SIDE]* rays, bint diagonal
) except -1 nogil:
    """Put the rays that cross an edge in the inbox of the block beyond it, and queue that if any is of use."""
    cdef Block* block = front.blocks + front.slots[number]
    cdef int slant, slanting = 0, cheaper, at
    if diagonal:
        slanting = lanes_less(lanes_load(rays[RISING]), lanes_load(block.inbox.at[edge][RISING]))
        slanting |= lanes_less(lanes_load(rays[FALLING]), lanes_load(block.inbox.at[edge][FALLING]))
    cheaper = slanting | lanes_less(lanes_load(rays[SQUARE]), lanes_load(block.inbox.at[edge][SQUARE]))
    if not cheaper:
        return 0
    block = _block(front, number)
    block.slanted |= slanting
    cdef lanes least = lanes_all(unreached()), ray
    for slant in range(SLANTS if diagonal else 1):
        ray = lanes_min(lanes_load(rays[slant]), lanes_load(block.inbox.at[edge][slant]))
        lanes_store(block.inbox.at[edge][slant], ray)
        least = lanes_min(least, ray)
    cdef int64_t[SIDE] costs
    cdef uint64_t key = no_route()
    lanes_store(costs, least)
    while cheaper:
        at, cheaper = lowest_bit(cheaper), cheaper & (cheaper - 1)
        key = min(key, costs[at] - zero_label() + open_field_cost(&front.aim, _entry_cell(block, edge, at)))
    return _wake(front, block, key, edge)


cdef inline int _deliver_corner(Wavefront front, Py_ssize_t number, int edge, int slant, int64_t ray) except -1 nogil:
    cdef int at = 0 if slant == RISING else SIDE - 1
    if ray >= front.blocks[front.slots[number]].inbox.at[edge][slant][at]:
        return 0
    cdef Block* block = _block(front, number)
    block.inbox.at[edge][slant][at], block.slanted = ray, True
    return _wake(front, block, ray - zero_label() + open_field_cost(&front.aim, _entry_cell(block, edge, at)), edge)


cdef inline Cell _entry_cell(const Block* block, int edge, int at) noexcept nogil:
    cdef int depth = SIDE - 1 if edge == WEST or edge == NORTH else 0
    if axis_of(edge) == ACROSS:
        return cell_at(block.corner.row + at, block.corner.col + depth)
    return cell_at(block.corner.row + depth, block.corner.col + at)


cdef inline int _wake(Wavefront front, Block* block, uint64_t key, int edge) except -1 nogil:
    if key >= block.key:
        return 0
    block.key, block.first_edge = key, edge
    # Of equals, the block that is furthest from the aim goes first, since it may yet improve the others.
    cdef uint32_t nearness = ~<uint32_t>(open_field_cost(&front.aim, block.corner) >> 20)
    return push(front.queue, key, nearness, <uint32_t>(block - front.blocks))


cdef inline Block* _block(Wavefront front, Py_ssize_t number) except NULL nogil:
    """The block of that number, made if need be. That may move the others."""
    if front.slots[number] == 0:
        front.slots[number] = <uint32_t>_new_block(front, number)
    return front.blocks + front.slots[number]


cdef Py_ssize_t _new_block(Wavefront front, Py_ssize_t number) except -1 nogil:
    cdef Py_ssize_t slot = front.block_count, offset, at
    if slot + 2 > front.capacity:  # one is spare, for the alignment
        offset = <uintptr_t>front.blocks - <uintptr_t>front.memory
        front.memory = front.reserve(front.memory, &front.capacity, slot + 2, sizeof(Block))
        front.blocks = <Block*>((<uintptr_t>front.memory + CACHE_LINE - 1) & -<uintptr_t>CACHE_LINE)
        memmove(front.blocks, <char*>front.memory + offset, slot * sizeof(Block))
    cdef Block* block = front.blocks + slot
    for at in range(SIDE):
        lanes_store(block.labels + at * SIDE, lanes_all(unreached()))
    for at in range(EDGES * SLANTS):
        lanes_store(<int64_t*>&block.inbox + at * SIDE, lanes_all(unreached()))
    block.origins = block.closed = block.slanted = 0
    block.key, block.number = no_route(), <uint32_t>number
    cdef int across = <int>front.terrain.blocks_across
    block.corner = cell_at((<int>number // across - 1) * SIDE, (<int>number % across - 1) * SIDE)
    front.block_count = slot + 1
    return slot
