"""The cost of reaching cells, by Dijkstra's search over whole blocks, or by A* if it is given a heuristic.

The block with the cheapest new ray in its inbox is settled, and the rays that leave it go to its neighbours' inboxes.
A cheaper ray may come later, and the block is then settled again. But a cost below every key in the open list is final.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from ...board.bitboard cimport Cell, cell_at
from ...common.compass cimport (
    ACROSS,
    ANTIDIAGONAL,
    DIAGONAL,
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
from ...common.heap cimport Entry, Heap, pop, push
from ...common.lanes cimport (
    lanes,
    lanes_add,
    lanes_all,
    lanes_least,
    lanes_less,
    lanes_load,
    lanes_lower,
    lanes_min,
    lanes_store,
    lanes_transpose,
    lanes_where_less,
)
from ...common.pool cimport Pool, line_at, take_lines
from ...common.simd cimport lowest_bit, prefetch
from ...common.workspace cimport CACHE_LINE, Workspace, poll_interrupt
from ..bounds.heuristic cimport Heuristic, estimate, least_estimate, least_estimate_by_lane
from ..bounds.open_field cimport OpenField, cols_from, open_field_cost, rows_from
from ..model.block_steps cimport PricedSteps, prefetch_weights, price_steps
from ..model.pricing cimport neighbour
from ..model.query cimport ANY_HEADING, Facing, cost_to_face
from ..model.terrain cimport (
    AREA,
    HAS_BARRIERS,
    HAS_DIAGONALS,
    SIDE,
    Steps,
    Terrain,
    allows_step,
    block_corner,
    block_number,
    cost_of_step,
    is_passable,
    place_in_block,
    travel_direction,
)
from ..model.ticks cimport cost_limit, no_route, plus, times, too_large, unreached, zero_label
from .block cimport Block, Outbox, Rays, settle
from .passes cimport DOWNWARD, EDGES, EVERY_PASS, FALLING, RISING, SLANTS, SQUARE, UPWARD, pass_of_ray

cdef extern from "always_inline.h":
    pass


cdef enum:
    WORK_PER_VISIT = 128
    WORK_PER_SOURCE = 16


@cython.final
cdef class Wavefront(Workspace):
    def __cinit__(self, Terrain terrain not None):
        self.terrain, self.open_list, self.pool = terrain, Heap.__new__(Heap), Pool.__new__(Pool)
        self.slots = <uint32_t*>self.alloc_zeroed(terrain.block_count, sizeof(uint32_t))
        self.block_lines = 1

    cdef int begin(self, const Plan* plan) except -1 nogil:
        """Start a search. Forgetting the last one takes a time in step with it."""
        cdef const Block* block = next_block(self, NULL) if self.pool.used else NULL
        while block != NULL:
            self.slots[block.number], block = 0, next_block(self, block)
        self.pool.used = self.open_list.count = self.visits = self.highest_key = 0
        self.plan, self.has_blocked_source, self.highest_label_visits = plan[0], False, -1
        self.slants = SLANTS if plan.turn_cost and self.terrain.board.directions == 8 else 1
        self.block_lines = 1 + EDGES * self.slants + (SIDE if plan.labels == NULL else 0)
        self.pool.expect(self.terrain.block_count * self.block_lines, plan.labels != NULL)
        _new_block(self, 0)

        cdef Py_ssize_t at
        cdef Cell cell
        for at in range(plan.sources.count):
            _add_source(self, plan.sources.cells[at], 0 if plan.source_costs == NULL else plan.source_costs[at])
        for at in range(plan.closed.count):
            cell = plan.closed.cells[at]
            _block(self, block_number(self.terrain, cell)).closed |= <uint64_t>1 << place_in_block(cell)
        return 0

    cdef uint64_t advance(self, uint64_t enough, int64_t most_visits) except? 0 nogil:
        """Search until every estimate up to `enough` is final, or that many more blocks have been settled.

        Returns the least that is not yet final. An estimate is a cost, plus the heuristic if there is one.
        """
        cdef Entry entry
        while self.open_list.count:
            entry = self.open_list.entries[0]
            if entry.major != numbered_block(self, entry.item).key:  # it was added again with a lower key
                pop(self.open_list)
                continue
            if entry.major > enough or most_visits == 0:
                return entry.major
            pop(self.open_list)
            if self.open_list.count:  # the frontier is long, so the next block has mostly left the cache
                _prefetch_block(self, self.open_list.entries[0].item)
            _visit(self, numbered_block(self, entry.item))
            most_visits, self.visits = most_visits - 1, self.visits + 1
            self.highest_key = max(self.highest_key, entry.major)
            poll_interrupt(self, WORK_PER_VISIT)
        return no_route()

    cdef int estimate_again(self) except -1 nogil:
        """Give the waiting blocks their keys by a heuristic that has changed. It has no bound on turns."""
        cdef Block* block = <Block*>next_block(self, NULL)
        self.open_list.count = 0
        while block != NULL:
            if block.key != no_route():
                block.key = 0 if block.sources else _least_in_inbox(self, block)
                push(self.open_list, block.key, block.nearness, block.number)
            block = <Block*>next_block(self, block)
        return 0

    cdef uint64_t arrival(self, Cell cell, Facing at_end) noexcept nogil:
        """The least cost found so far of a route that ends with a step onto a cell. It may be blocked or closed."""
        if at_end.heading == ANY_HEADING and is_passable(self.terrain, cell) and not is_source(self, cell):
            return cost_to(self, cell)
        cdef uint64_t least = no_route()
        cdef int direction
        for direction in range(self.terrain.board.directions):
            least = _arrival_along(self, cell, direction, at_end, least)
        return least if least < cost_limit() - self.plan.turn_cost else no_route()

    cdef bint may_have_overflowed(self) noexcept nogil:
        """Whether a cell may have been left unreached only because its cost is over the limit."""
        cdef uint64_t turning = plus(self.plan.turn_cost, self.plan.sources.facing.about_face)
        cdef uint64_t onward = plus(plus(self.terrain.pricing.costliest_step, self.plan.penalty), times(4, turning))
        if plus(self.highest_key, times(blocks_touched(self) + 1, times(AREA, onward))) < cost_limit():
            return False
        # The keys are no guide: a costly ray is carried from block to block early if a cheap one runs beside it.
        if self.highest_label_visits != self.visits:
            self.highest_label, self.highest_label_visits = _highest_label(self), self.visits
        return plus(max(self.highest_label, self.highest_key), onward) >= cost_limit()


cdef uint64_t _highest_label(Wavefront front) noexcept nogil:
    """As a cost."""
    cdef const Block* block = next_block(front, NULL)
    cdef int64_t highest = zero_label(), label
    cdef int place
    while block != NULL:
        for place in range(AREA):
            label = labels_of(front, block)[place]
            highest = max(highest, label if label < unreached() else 0)
        block = next_block(front, block)
    return highest - zero_label()


cdef int _add_source(Wavefront front, Cell cell, uint64_t cost) except -1 nogil:
    cdef Block* block = _block(front, block_number(front.terrain, cell))
    cdef int64_t* label = labels_of(front, block) + place_in_block(cell)
    label[0] = min(label[0], zero_label() + <int64_t>cost)
    block.sources |= <uint64_t>1 << place_in_block(cell)
    if not is_passable(front.terrain, cell):  # the heuristic may overestimate a step from it
        front.has_blocked_source, block.diagonal = True, front.terrain.board.directions == 8
    elif front.plan.heuristic != NULL:
        cost += open_field_cost(&front.plan.heuristic.open_field, cell)
    _wake(front, block, cost, SOUTH, EVERY_PASS)
    return poll_interrupt(front, WORK_PER_SOURCE)


cdef uint64_t _arrival_along(Wavefront front, Cell cell, int direction, Facing at_end, uint64_t least) noexcept nogil:
    """Rays are not kept, so walk back along one for the best cell to have turned at. Returns `least` if none is."""
    cdef int way = travel_direction(front.plan.side, direction)
    cdef uint64_t turn_cost = front.plan.turn_cost, run = cost_to_face(at_end, way, turn_cost), leaving
    while True:
        cell = neighbour(cell, opposite(direction))
        leaving = cost_of_leaving(front, cell)
        if leaving == cost_limit() or block_at(front, cell).closed >> place_in_block(cell) & 1:
            return least
        if not allows_step(front.terrain, front.plan.side, cell, direction):
            return least
        run = plus(run, cost_of_step(front.terrain, front.plan.side, cell, direction))
        if leaving == 0 and is_source(front, cell):
            return min(least, plus(cost_to_face(front.plan.sources.facing, way, turn_cost), run))
        least = min(least, plus(leaving, run))
        if plus(cost_to(front, cell), run) >= least or not is_passable(front.terrain, cell):
            return least


cdef uint64_t _least_in_inbox(Wavefront front, const Block* block) noexcept nogil:
    cdef uint64_t least = too_large()
    cdef lanes[SLANTS] rays
    cdef int edge, slant
    for edge in range(EDGES):
        for slant in range(SLANTS):
            rays[slant] = lanes_load(block.inbox.at[slant][edge]) if slant < front.slants else lanes_all(unreached())
        least = min(least, _least_by_lane(front.plan.heuristic, block, edge, rays))
    return least


cdef inline void _prefetch_block(Wavefront front, Py_ssize_t number) noexcept nogil:
    cdef const char* block = <const char*>numbered_block(front, number)
    cdef Py_ssize_t line
    for line in range(front.block_lines):
        prefetch(block + line * CACHE_LINE)
    if front.plan.labels != NULL:
        for line in range(SIDE):
            prefetch(front.labels + number * AREA + line * SIDE)
    prefetch(front.terrain.moves[front.plan.side] + number * AREA)
    prefetch_weights(front.terrain.pricing, block_corner(front.terrain, number))


cdef inline void _prefetch_inbox(Wavefront front, Py_ssize_t number, int edge) noexcept nogil:
    cdef const Block* block = numbered_block(front, number)
    prefetch(block)
    prefetch(block.inbox.at[SQUARE][edge])


cdef int _visit(Wavefront front, Block* block) except -1 nogil:
    cdef PricedSteps priced
    cdef const Steps* steps = front.terrain.open_steps
    cdef Outbox outbox
    cdef Py_ssize_t number = block.number, below = front.terrain.blocks_across
    cdef bint diagonal = block.diagonal
    cdef bint has_ends = block.closed or (block.sources and front.plan.sources.facing.heading != ANY_HEADING)
    _prefetch_inbox(front, number + 1, EAST)
    _prefetch_inbox(front, number - 1, WEST)
    _prefetch_inbox(front, number + below, SOUTH)
    _prefetch_inbox(front, number - below, NORTH)
    if steps == NULL or has_ends or front.plan.penalty or front.terrain.kinds[number] & HAS_BARRIERS:
        price_steps(
            front.terrain, front.plan.side, block.corner, diagonal, has_ends or front.plan.penalty != 0, &priced
        )
        if has_ends:
            _price_ends(&front.plan, block, &priced, 8 if diagonal else 4)
        if front.plan.penalty:
            _add_penalties(&front.plan, &priced, 8 if diagonal else 4)
        lanes_transpose(priced.steps.cost[EAST], <int64_t*>priced.sideways[EAST])
        priced.steps.sideways[EAST] = priced.steps.sideways[WEST] = <int64_t*>priced.sideways[EAST]
        if priced.steps.cost[WEST] != priced.steps.cost[EAST]:
            lanes_transpose(priced.steps.cost[WEST], <int64_t*>priced.sideways[WEST])
            priced.steps.sideways[WEST] = <int64_t*>priced.sideways[WEST]
        steps = &priced.steps
    cdef int made = settle(block, labels_of(front, block), steps, front.plan.turn_cost, diagonal, &outbox)
    block.key, block.pending = no_route(), 0
    _deliver(front, number + 1, EAST, &outbox.rays, made, diagonal)
    _deliver(front, number - 1, WEST, &outbox.rays, made, diagonal)
    if made >> DOWNWARD & 1:
        _deliver(front, number + below, SOUTH, &outbox.rays, made, diagonal)
        if diagonal:
            _deliver_corner(front, number + below + 1, SOUTH, RISING, outbox.corners[SOUTH_EAST])
            _deliver_corner(front, number + below - 1, SOUTH, FALLING, outbox.corners[SOUTH_WEST])
    if made >> UPWARD & 1:
        _deliver(front, number - below, NORTH, &outbox.rays, made, diagonal)
        if diagonal:
            _deliver_corner(front, number - below + 1, NORTH, RISING, outbox.corners[NORTH_EAST])
            _deliver_corner(front, number - below - 1, NORTH, FALLING, outbox.corners[NORTH_WEST])
    return 0


cdef void _price_ends(const Plan* plan, const Block* block, PricedSteps* priced, int directions) noexcept nogil:
    """A step from a source pays for turning on the spot, and there is none from a closed cell."""
    cdef uint64_t ends = block.sources | block.closed, extra
    cdef int64_t* cost
    cdef int place, direction
    while ends:
        place, ends = lowest_bit(ends), ends & (ends - 1)
        for direction in range(directions):
            extra = cost_to_face(plan.sources.facing, travel_direction(plan.side, direction), plan.turn_cost)
            cost = &priced.by_direction[direction][place]
            cost[0] = unreached() if block.closed >> place & 1 else min(plus(cost[0], extra), <uint64_t>unreached())


cdef void _add_penalties(const Plan* plan, PricedSteps* priced, int directions) noexcept nogil:
    # The minimum holds only from `zero_label()` up, so that is added with the penalty, and taken off again.
    cdef lanes penalty = lanes_all(zero_label() + plan.penalty), highest = lanes_all(zero_label() + unreached())
    cdef lanes raised
    cdef int direction, row
    cdef int64_t* line
    for direction in range(directions):
        if plan.penalised_axis in (EVERY_AXIS, axis_of(direction)):
            for row in range(SIDE):
                line = priced.by_direction[direction] + row * SIDE
                raised = lanes_min(lanes_add(lanes_load(line), penalty), highest)
                lanes_store(line, lanes_add(raised, lanes_all(-zero_label())))


cdef inline int _deliver(
    Wavefront front, Py_ssize_t number, int edge, const Rays* rays, int made, bint diagonal
) except -1 nogil:
    """Put the rays that cross an edge in the inbox of the block beyond it, and wake that if any is of use."""
    cdef const Rays* inbox = &numbered_block(front, number).inbox
    cdef lanes square = _sent(rays, edge, SQUARE, made), rising, falling, none = lanes_all(unreached())
    cdef int passes = 0
    rising = falling = none
    if diagonal and front.slants == 1:
        square = lanes_min(square, lanes_min(_sent(rays, edge, RISING, made), _sent(rays, edge, FALLING, made)))
    elif diagonal:
        rising = _of_use(_sent(rays, edge, RISING, made), inbox, edge, RISING, &passes)
        falling = _of_use(_sent(rays, edge, FALLING, made), inbox, edge, FALLING, &passes)
    square = _of_use(square, inbox, edge, SQUARE, &passes)
    if not passes:
        return 0

    cdef lanes slanting = lanes_min(rising, falling), least = lanes_min(square, slanting)
    cdef Block* block = _block(front, number)
    lanes_lower(block.inbox.at[SQUARE][edge], square)
    if front.slants > 1:
        block.diagonal = block.diagonal or lanes_less(slanting, none)
        lanes_lower(block.inbox.at[RISING][edge], rising)
        lanes_lower(block.inbox.at[FALLING][edge], falling)
    cdef const Heuristic* heuristic = front.plan.heuristic
    if heuristic == NULL:
        return _wake(front, block, lanes_least(least) - zero_label(), edge, passes)
    cdef uint64_t key = no_route()
    cdef lanes[SLANTS] by_slant
    if heuristic.turns == NULL:
        key = least_estimate(heuristic, _entry_cell(block, edge, 0), axis_of(edge), least)
    if key == no_route():
        by_slant[SQUARE], by_slant[RISING], by_slant[FALLING] = square, rising, falling
        key = _least_by_lane(heuristic, block, edge, by_slant)
    return _wake(front, block, key, edge, passes)


cdef uint64_t _least_by_lane(
    const Heuristic* heuristic, const Block* block, int edge, const lanes* rays
) noexcept nogil:
    """`rays` are by slant. This is seldom needed, so it is not inlined."""
    cdef Cell first = _entry_cell(block, edge, 0)
    cdef int axis = axis_of(edge), slant
    cdef lanes least = lanes_min(rays[SQUARE], lanes_min(rays[RISING], rays[FALLING]))
    if heuristic.turns == NULL:
        return least_estimate_by_lane(heuristic, first, axis, axis, least)
    cdef uint64_t key = no_route()
    for slant in range(SLANTS):
        key = min(key, least_estimate_by_lane(heuristic, first, axis, _axis_of_ray(edge, slant), rays[slant]))
    return key


cdef inline lanes _sent(const Rays* rays, int edge, int slant, int made) noexcept nogil:
    return lanes_load(rays.at[slant][edge]) if made >> pass_of_ray(edge, slant) & 1 else lanes_all(unreached())


cdef inline lanes _of_use(lanes rays, const Rays* inbox, int edge, int slant, int* passes) noexcept nogil:
    """The rays that are cheaper than an inbox's, whose pass is added. The others are as if they had never come."""
    cdef lanes waiting = lanes_load(inbox.at[slant][edge])
    passes[0] |= (lanes_less(rays, waiting) != 0) << pass_of_ray(edge, slant)
    return lanes_where_less(rays, waiting, rays, lanes_all(unreached()))


cdef inline int _deliver_corner(Wavefront front, Py_ssize_t number, int edge, int slant, int64_t ray) except -1 nogil:
    cdef int at = 0 if slant == RISING else SIDE - 1, kept_as = SQUARE if front.slants == 1 else slant
    if ray < numbered_block(front, number).inbox.at[kept_as][edge][at]:
        _enter_corner(front, number, edge, slant, ray)
    return 0


cdef int _enter_corner(Wavefront front, Py_ssize_t number, int edge, int slant, int64_t ray) except -1 nogil:
    cdef int at = 0 if slant == RISING else SIDE - 1, kept_as = SQUARE if front.slants == 1 else slant
    cdef Block* block = _block(front, number)
    block.inbox.at[kept_as][edge][at], block.diagonal = ray, block.diagonal or kept_as != SQUARE
    cdef uint64_t key = ray - zero_label()
    if front.plan.heuristic != NULL:
        key = estimate(front.plan.heuristic, _entry_cell(block, edge, at), _axis_of_ray(edge, slant), ray)
    return _wake(front, block, key, edge, 1 << pass_of_ray(edge, slant))


cdef inline int _axis_of_ray(int edge, int slant) noexcept nogil:
    if slant == SQUARE:
        return axis_of(edge)
    return DIAGONAL if (slant == RISING) == (edge == EAST or edge == SOUTH) else ANTIDIAGONAL


cdef inline Cell _entry_cell(const Block* block, int edge, int at) noexcept nogil:
    cdef int depth = SIDE - 1 if edge == WEST or edge == NORTH else 0
    if axis_of(edge) == ACROSS:
        return cell_at(block.corner.row + at, block.corner.col + depth)
    return cell_at(block.corner.row + depth, block.corner.col + at)


cdef inline int _wake(Wavefront front, Block* block, uint64_t key, int edge, int passes) except -1 nogil:
    block.pending |= passes
    if key >= block.key:
        return 0
    block.key, block.first_edge = key, edge
    return push(front.open_list, key, block.nearness, block.number)


cdef inline Block* _block(Wavefront front, Py_ssize_t number) except NULL nogil:
    """The block of that number, made if need be. That may move the others."""
    if front.slots[number] == 0:
        front.slots[number] = _new_block(front, number)
    return numbered_block(front, number)


cdef uint32_t _new_block(Wavefront front, Py_ssize_t number) except? 0 nogil:
    cdef uint32_t slot = take_lines(front.pool, front.block_lines)
    cdef Block* block = <Block*>line_at(front.pool, slot)
    if front.plan.labels == NULL:  # they follow the inbox
        front.labels, block.first_label = <int64_t*>front.pool.lines, (slot + front.block_lines - SIDE) * SIDE
    else:
        front.labels, block.first_label = front.plan.labels, number * AREA
    cdef int64_t* labels = labels_of(front, block)
    cdef Py_ssize_t at
    for at in range(SIDE):
        lanes_store(labels + at * SIDE, lanes_all(unreached()))
    for at in range(EDGES * front.slants):
        lanes_store(<int64_t*>&block.inbox + at * SIDE, lanes_all(unreached()))
    block.sources, block.closed, block.diagonal = 0, 0, front.terrain.kinds[number] & HAS_DIAGONALS
    block.key, block.number, block.nearness, block.pending = no_route(), <uint32_t>number, 0, 0
    block.corner = block_corner(front.terrain, number)
    cdef const OpenField* field
    cdef int64_t rows, cols
    if front.plan.heuristic != NULL:
        field = &front.plan.heuristic.open_field
        rows, cols = rows_from(field, block.corner.row), cols_from(field, block.corner.col)
        block.nearness = ~<uint32_t>(rows + cols + max(rows, cols))
    return slot
