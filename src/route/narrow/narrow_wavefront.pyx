"""The wavefront in 32-bit lanes, for a board with one weight, or with whole weights and no diagonals.

It works as `../wavefront/wavefront.pyx` does, but a vector holds twice the rays, and a block has four times the cells.
"""

cimport cython
from libc.stdint cimport UINT32_MAX, UINT64_MAX, int32_t, int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from ...board.bitboard cimport BLOCK, Cell, cell_at
from ...common.compass cimport (
    ACROSS,
    DOWN,
    EAST,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    axis_of,
    distance,
)
from ...common.heap cimport Entry, Heap, pop, push
from ...common.pool cimport Pool, line_at, take_lines
from ...common.simd cimport load_word, prefetch
from ...common.strip cimport (
    strip,
    strip_add,
    strip_all,
    strip_any,
    strip_least,
    strip_load,
    strip_lower,
    strip_max,
    strip_min,
    strip_store,
    strip_where_less,
    strip_xor,
)
from ...common.workspace cimport CACHE_LINE, Workspace, poll_interrupt
from ..model.line_bits cimport LineBits
from ..model.pricing cimport Pricing
from ..model.views cimport BoardViews
from ..wavefront.passes cimport DOWNWARD, EDGES, EVERY_PASS, FALLING, RISING, SLANTS, SQUARE, UPWARD, pass_of_ray
from .narrow_block cimport CELLS, HALF, Block, Outbox, Rays, Rules, settle, weights_of
from .units cimport MOST_UNITS_IN_A_STEP, UNREACHED, units_for

cdef extern from "always_inline.h":
    pass


cdef enum:
    WORK_PER_VISIT = 128
    WORK_PER_SOURCE = 16
    SLANTING_LINES = 2 * EDGES  # at the end of a block


@cython.final
cdef class NarrowWavefront(Workspace):
    def __cinit__(self, BoardViews board not None):
        self.board, self.lines = board, board.line_bits()
        self.open_list, self.pool = Heap.__new__(Heap), Pool.__new__(Pool)
        self.blocks_across = (board.pricing.width - 1) // BLOCK + 3
        self.block_count = ((board.pricing.height - 1) // BLOCK + 3) * self.blocks_across
        self.slots = <uint32_t*>self.alloc_zeroed(self.block_count, sizeof(uint32_t))
        self.rules = <Rules*>self.alloc_uninitialized(1, sizeof(Rules))
        self.rules.diagonal, self.rules.weighted = board.grid.bits.diagonal, not board.pricing.is_uniform
        self.turn_ticks = UINT64_MAX

    cdef bint reaches(self, uint64_t turn_cost, Py_ssize_t steps) noexcept nogil:
        """Take a turn cost, and say whether a route of about that many steps is within the range of the labels."""
        if turn_cost != self.turn_ticks:
            self.turn_ticks = turn_cost
            _choose_units(self)
        return self.units.exact_below > steps * <int64_t>max(self.units.diagonal, self.costliest_straight)

    cdef int begin(self, const Cell* sources, Py_ssize_t count, const Cell* target, bint levelled) except -1 nogil:
        """Start a search from free cells. It is A* if it has a target, and otherwise Dijkstra's.

        A step pays the weight of the cell that it leaves. If the sources are `levelled`, each begins with as much as
        makes its first step the costliest, so that their own weights make no difference.
        """
        cdef Py_ssize_t at, place
        cdef Block* block
        for at in range(1, blocks_made(self)):
            self.slots[nth_block(self, at).number] = 0
        self.pool.used = self.open_list.count = self.visits = 0
        self.slants = SLANTS if self.rules.diagonal and self.units.turn else 1
        self.block_lines = sizeof(Block) // CACHE_LINE - (SLANTING_LINES if self.slants == 1 else 0)
        self.block_lines += BLOCK if self.rules.weighted else 0
        self.has_target = target != NULL
        if self.has_target:
            self.target = target[0]
        self.pool.expect(self.block_count * self.block_lines, not self.has_target)
        _new_block(self, 0)
        for at in range(count):
            block = _block(self, block_number(self, sources[at]))
            place = place_in_block(sources[at])
            block.labels[place] = self.costliest_straight - weights_of(block)[place] if levelled else 0
            _wake(self, block, 0, SOUTH, EVERY_PASS)
            poll_interrupt(self, WORK_PER_SOURCE)
        return 0

    cdef bint advance(self, uint32_t enough, int64_t most_visits) except -1 nogil:
        """Search until the target's cost, or every cost up to `enough`, is final. False at `most_visits` in all."""
        cdef Entry entry
        cdef Block* block
        while self.open_list.count:
            entry = self.open_list.entries[0]
            if entry.major > enough:
                break
            if self.has_target and entry.major + self.units.turn > label_at(self, self.target)[0]:
                break
            if self.visits >= most_visits:
                return False
            pop(self.open_list)
            block = numbered_block(self, entry.item)
            if block.key == entry.major:  # or it was added again with a lower key
                _visit(self, block)
                self.visits += 1
                poll_interrupt(self, WORK_PER_VISIT)
        return True

    cdef bint has_overflowed(self) except -1 nogil:
        """Whether any cell that can be reached may cost too much for its label to be exact."""
        cdef const Block* block
        cdef Py_ssize_t at, place
        cdef uint32_t limit = self.units.exact_below, any_over = self.open_list.count != 0
        for at in range(1, blocks_made(self)):
            block = nth_block(self, at)
            for place in range(CELLS):
                any_over |= block.labels[place] - limit < UNREACHED - limit
            poll_interrupt(self, CELLS // 8)
        return any_over


cdef void _choose_units(NarrowWavefront front) noexcept nogil:
    cdef bint weighted = front.rules.weighted
    cdef const uint64_t* least_step = front.board.pricing.least_step
    cdef uint64_t straight = <uint64_t>front.board.pricing.weight_scale if weighted else least_step[EAST]
    cdef uint64_t diagonal = least_step[SOUTH_EAST] if front.rules.diagonal else 2 * straight
    front.units = units_for(straight, diagonal, front.turn_ticks)
    front.least_straight = front.costliest_straight = front.units.straight
    if weighted:
        if front.units.straight * front.board.pricing.greatest_weight > MOST_UNITS_IN_A_STEP:
            front.units.exact_below = 0
        front.least_straight *= <uint32_t>front.board.pricing.least_weight
        front.costliest_straight *= <uint32_t>front.board.pricing.greatest_weight
    front.least_diagonal = 2 * front.least_straight if weighted else front.units.diagonal
    if front.units.exact_below:
        _set_rules(front)


cdef void _set_rules(NarrowWavefront front) noexcept nogil:
    cdef uint32_t straight = 0 if front.rules.weighted else front.units.straight
    cdef uint32_t diagonal = front.units.diagonal, barred
    cdef uint32_t[HALF] bits = [1, 2, 4, 8, 16, 32, 64, 128]
    cdef Rules* rules = front.rules
    cdef int moves, lane
    rules.turn_cost = front.units.turn
    for moves in range(1 << HALF):
        for lane in range(HALF):
            barred = 0 if moves & bits[lane] else UNREACHED
            rules.steps[False][moves][lane], rules.steps[True][moves][lane] = straight | barred, diagonal | barred
    for lane in range(2 * BLOCK):
        front.ramps[0][lane] = distance(lane, BLOCK) * front.least_straight
        front.ramps[1][lane] = distance(lane, BLOCK) * (front.least_diagonal - front.least_straight)


cdef inline int _visit(NarrowWavefront front, Block* block) except -1 nogil:
    cdef Outbox outbox
    cdef Py_ssize_t number = block.number, below = front.blocks_across
    cdef int made = settle(block, front.rules, &outbox)
    block.key, block.pending = UINT32_MAX, 0
    _deliver(front, number + 1, EAST, &outbox.rays, made)
    _deliver(front, number - 1, WEST, &outbox.rays, made)
    if made >> DOWNWARD & 1:
        _deliver(front, number + below, SOUTH, &outbox.rays, made)
        if front.rules.diagonal:
            _deliver_corner(front, number + below + 1, SOUTH, RISING, outbox.corners[SOUTH_EAST])
            _deliver_corner(front, number + below - 1, SOUTH, FALLING, outbox.corners[SOUTH_WEST])
    if made >> UPWARD & 1:
        _deliver(front, number - below, NORTH, &outbox.rays, made)
        if front.rules.diagonal:
            _deliver_corner(front, number - below + 1, NORTH, RISING, outbox.corners[NORTH_EAST])
            _deliver_corner(front, number - below - 1, NORTH, FALLING, outbox.corners[NORTH_WEST])
    return 0


cdef inline int _deliver(
    NarrowWavefront front, Py_ssize_t number, int edge, const Rays* rays, int made
) except -1 nogil:
    """Put the rays that cross an edge in the inbox of the block beyond it, and wake that if any is of use."""
    cdef const Rays* inbox = &numbered_block(front, number).inbox
    cdef strip none = strip_all(UNREACHED), least = none, waiting
    cdef strip[SLANTS] arriving
    cdef int slant, passes = 0
    for slant in range(SLANTS):
        arriving[slant] = none
        if made >> pass_of_ray(edge, slant) & 1 and (slant == SQUARE or front.rules.diagonal):
            arriving[slant] = strip_load(rays.at[slant][edge])
    if front.slants == 1:
        arriving[SQUARE] = strip_min(arriving[SQUARE], strip_min(arriving[RISING], arriving[FALLING]))
    for slant in range(SLANTS):
        if slant < front.slants:
            waiting = strip_load(inbox.at[slant][edge])
            arriving[slant] = strip_where_less(arriving[slant], waiting, arriving[slant], none)
            passes |= strip_any(strip_xor(arriving[slant], none)) << pass_of_ray(edge, slant)
            least = strip_min(least, arriving[slant])
    if not passes:
        return 0

    cdef Block* block = _block(front, number)
    for slant in range(SLANTS):
        if slant < front.slants:
            strip_lower(block.inbox.at[slant][edge], arriving[slant])
    if not front.has_target:
        return _wake(front, block, strip_least(least), edge, passes)
    return _wake(front, block, _least_estimate(front, block, edge, least, rays, passes), edge, passes)


cdef inline uint32_t _least_estimate(
    NarrowWavefront front, const Block* block, int edge, strip least, const Rays* rays, int passes
) noexcept nogil:
    """A ray's estimate is its cost, the open field, and a turn unless the ray points straight at the target."""
    cdef Py_ssize_t down = front.target.row - block.corner.row, across = front.target.col - block.corner.col
    cdef Py_ssize_t along = down if axis_of(edge) == ACROSS else across  # the lane that is level with the target
    cdef Py_ssize_t ahead = across if axis_of(edge) == ACROSS else down
    if edge == WEST or edge == NORTH:
        ahead = BLOCK - 1 - ahead
    cdef Py_ssize_t nearest = min(max(along, 0), BLOCK - 1), lane
    cdef uint32_t aside = distance(along, nearest), deep = distance(ahead, 0)
    cdef uint32_t straight = front.least_straight, extra = front.least_diagonal - straight
    cdef strip mostly_along = strip_load(&front.ramps[0][BLOCK - nearest])
    cdef strip mostly_deep = strip_load(&front.ramps[1][BLOCK - nearest])
    mostly_along = strip_add(mostly_along, strip_all(aside * straight + deep * extra))
    mostly_deep = strip_add(mostly_deep, strip_all(deep * straight + aside * extra))
    cdef uint32_t key = strip_least(strip_add(least, strip_max(mostly_along, mostly_deep))) + front.units.turn
    cdef int slant
    for slant in range(SLANTS):
        lane = along - (0 if slant == SQUARE else ahead if slant == RISING else -ahead)
        if ahead >= 0 and 0 <= lane < BLOCK and slant < front.slants and passes >> pass_of_ray(edge, slant) & 1:
            key = min(key, rays.at[slant][edge][lane] + deep * (straight if slant == SQUARE else straight + extra))
    return key


cdef inline int _deliver_corner(
    NarrowWavefront front, Py_ssize_t number, int edge, int slant, uint32_t ray
) except -1 nogil:
    cdef int at = 0 if slant == RISING else BLOCK - 1, kept_as = SQUARE if front.slants == 1 else slant
    if ray >= numbered_block(front, number).inbox.at[kept_as][edge][at]:
        return 0
    cdef Block* block = _block(front, number)
    block.inbox.at[kept_as][edge][at] = ray
    cdef uint32_t rows, cols
    if front.has_target:
        rows = distance(front.target.row, block.corner.row + (BLOCK - 1 if edge == NORTH else 0))
        cols = distance(front.target.col, block.corner.col + at)
        ray += distance(rows, cols) * front.least_straight + min(rows, cols) * front.least_diagonal
        ray += front.units.turn if rows != cols else 0
    return _wake(front, block, ray, edge, 1 << pass_of_ray(edge, slant))


cdef inline int _wake(NarrowWavefront front, Block* block, uint32_t key, int edge, int passes) except -1 nogil:
    block.pending |= passes
    if key >= block.key:
        return 0
    block.key, block.first_edge = key, edge
    return push(front.open_list, key, 0, block.number)


cdef inline Block* _block(NarrowWavefront front, Py_ssize_t number) except NULL nogil:
    """The block of that number, made if need be. That may move the others."""
    if front.slots[number] == 0:
        front.slots[number] = _new_block(front, number)
    return numbered_block(front, number)


cdef uint32_t _new_block(NarrowWavefront front, Py_ssize_t number) except? 0 nogil:
    cdef uint32_t slot = take_lines(front.pool, front.block_lines)
    cdef Block* block = <Block*>line_at(front.pool, slot)
    cdef int line, across = <int>front.blocks_across
    for line in range(BLOCK):
        strip_store(&block.labels[line * BLOCK], strip_all(UNREACHED))
    for line in range(EDGES * front.slants):
        strip_store(<uint32_t*>&block.inbox + line * BLOCK, strip_all(UNREACHED))
    block.number, block.key, block.pending = <uint32_t>number, UINT32_MAX, 0
    block.first_mark = slot // <uint32_t>front.block_lines * CELLS
    block.corner = cell_at((<int>number // across - 1) * BLOCK + 1, (<int>number % across - 1) * BLOCK + 1)
    if slot:
        _list_moves(front.lines, block, front.board.grid.cut_corners)
    if slot and front.rules.weighted and front.board.pricing.single_precision:
        _copy_weights(<const float*>front.board.pricing.weights, front.board.pricing, front.units.straight, block)
    elif slot and front.rules.weighted:
        _copy_weights(<const double*>front.board.pricing.weights, front.board.pricing, front.units.straight, block)
    return slot


cdef void _copy_weights(
    const cython.floating* weights, Pricing pricing, cython.floating unit, Block* block
) noexcept nogil:
    cdef Py_ssize_t top = block.corner.row - 1, left = block.corner.col - 1, width = pricing.width, row, col
    cdef Py_ssize_t rows = min(pricing.height - top, <Py_ssize_t>BLOCK), cols = min(width - left, <Py_ssize_t>BLOCK)
    cdef uint32_t* own = weights_of(block)
    weights += top * width + left
    for row in range(rows):  # so that they come from memory together
        prefetch(weights + row * width)
        prefetch(weights + row * width + cols // 2)
        prefetch(weights + row * width + cols - 1)
    if rows * cols < CELLS:
        memset(own, 0, CELLS * sizeof(uint32_t))
    for row in range(rows):
        if cols == BLOCK:  # a constant length needs no loop
            for col in range(BLOCK):
                own[row * BLOCK + col] = <int32_t>(weights[row * width + col] * unit)
        else:
            for col in range(cols):
                own[row * BLOCK + col] = <int32_t>(weights[row * width + col] * unit)


cdef inline void _list_moves(LineBits lines, Block* block, bint cut_corners) noexcept nogil:
    """Those of a blocked cell don't matter, since no ray gets there. A corner lies one bit into a byte of `lines`."""
    cdef uint16_t[BLOCK + 2] columns, own, east, west  # the lines of the block, and one before and after them
    cdef const uint8_t* by_row = lines.bits[ACROSS] + (block.corner.row - 1) * lines.stride[ACROSS]
    cdef const uint8_t* by_column = lines.bits[DOWN] + (block.corner.col - 1) * lines.stride[DOWN]
    cdef uint16_t cut = 0xFFFF if cut_corners else 0
    cdef uint64_t wide
    cdef int line
    for line in range(BLOCK + 2):
        wide = load_word(by_row + line * lines.stride[ACROSS] + (block.corner.col >> 3))
        west[line], own[line], east[line] = <uint16_t>wide, <uint16_t>(wide >> 1), <uint16_t>(wide >> 2)
        columns[line] = <uint16_t>(load_word(by_column + line * lines.stride[DOWN] + (block.corner.row >> 3)) >> 1)
    for line in range(BLOCK):
        block.moves[WEST][line], block.moves[EAST][line] = columns[line], columns[line + 2]
        block.moves[NORTH][line], block.moves[SOUTH][line] = own[line], own[line + 2]
        block.moves[NORTH_WEST][line] = west[line] & (own[line] & west[line + 1] | cut)
        block.moves[NORTH_EAST][line] = east[line] & (own[line] & east[line + 1] | cut)
        block.moves[SOUTH_WEST][line] = west[line + 2] & (own[line + 2] & west[line + 1] | cut)
        block.moves[SOUTH_EAST][line] = east[line + 2] & (own[line + 2] & east[line + 1] | cut)
