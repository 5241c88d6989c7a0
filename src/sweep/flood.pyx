"""The fewest segments for one pair, with no index: a bidirectional breadth-first search over the bitboard.

A level casts a ray from every cell that the level before reached, 256 cells at a time. It visits only the blocks that
have something to sweep, so a maze with a tiny frontier and thousands of levels costs little.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, uint8_t, uint16_t, uint32_t

from ..common.compass cimport ACROSS, BACKWARD, DIAGONAL, DOWN, FORWARD, opposite, reading_direction
from ..common.simd cimport (
    prefetch,
    vec,
    vec_and,
    vec_any,
    vec_bits_down,
    vec_bits_up,
    vec_bytes,
    vec_first_lane_last,
    vec_lanes,
    vec_lanes_down,
    vec_lanes_up,
    vec_last_lane_first,
    vec_load,
    vec_or,
    vec_without,
)
from ..common.workspace cimport CACHE_LINE, Workspace, poll_interrupt
from ..board.bitboard cimport Bitboard, Cell, block_add, block_has, block_of, same_cell
from ..board.step_masks cimport StepMasks
from .fills cimport fill_columns, fill_rows, fill_towards


cdef enum:
    # Tickets on a BlockStack.
    BOTTOM = 1
    FIRST_TICKET = 2

cdef enum:
    LINES_PER_LEVEL = 16  # about as many as a core can have on their way from memory


# A function that takes a pointer to one of these is compiled once for each. Mere inlining is the compiler's choice,
# and a sweep that tests its axis as it goes takes up to a twentieth longer.
cdef struct Rows:
    char unused

cdef struct Columns:
    char unused

ctypedef fused Lines:
    Rows
    Columns


# What a sweep along one axis works with. As a local, it stays in registers.
cdef struct Sweeping:
    BlockState* states
    uint32_t* last_level
    uint32_t level
    BlockStack waiting
    int32_t wave  # the next ticket of those that have been taken off `waiting` together
    int32_t* frontier_end
    int32_t* frontier_limit  # where the budget runs out
    int32_t* touched_end
    size_t block_count
    int side
    int axis


@cython.final
cdef class Flood(Workspace):
    """One thread's search. A board with diagonals or exits needs `masks`, which `Grid.step_masks` gives."""

    def __cinit__(self, Bitboard board not None, StepMasks masks=None):
        self.board, self.masks = board, masks
        self.axes = 2 if masks is None else masks.directions // 2

    cdef int32_t segments(self, Cell start, Cell goal) except -2 nogil:
        if same_cell(start, goal):
            return 0
        # Any longer path has a corner, which is a free cell that both sides can reach.
        if self.board.in_sight(start, goal) if self.masks is None else self.masks.in_sight(start, goal):
            return 1
        _prefetch_upcoming(self)
        self.clear()
        self.first_level(FORWARD, start)
        cdef int32_t levels = 2
        cdef int side, outcome = self.first_level(BACKWARD, goal)
        while outcome != MET:
            if self.frontier[FORWARD].count == 0 or self.frontier[BACKWARD].count == 0:
                return -1
            if levels == self.most_segments:
                return levels + 1
            _prefetch_upcoming(self)
            # The side with the smaller frontier goes next. Equal ones take turns.
            side = self.frontier[BACKWARD].count < self.frontier[FORWARD].count + (levels & 1)
            if self.axes == 2:
                _seed_two_axes(self, side, True)
            else:
                _seed_four_axes(self, side)
            outcome = _sweep_level(self, side)
            levels += 1
        return levels

    cdef int clear(self) except -1 nogil:
        """Make ready for a search, at a cost in step with the last one."""
        cdef Py_ssize_t block
        cdef BlockStack* waiting
        cdef int axis
        if self.touched.blocks == NULL:
            _allocate(self)
        _clear_swept(self.state, self.last_level, self.touched)
        if self.axes == 4:
            _clear_swept(self.diagonal_state, self.last_level, self.touched)
        for axis in range(self.axes):
            waiting = &self.waiting[axis]
            while waiting.top != BOTTOM:
                block = _pop(waiting.below, &waiting.top)
                states_of(self, axis)[block].seeds[axis & 1] = vec_bytes(0)
        self.touched.count = self.level = 0
        self.budget = INT64_MAX
        return 0

    cdef int first_level(self, int side, Cell origin) except -1 nogil:
        """Sweep every line through a cell, which may be blocked."""
        cdef Py_ssize_t block = block_of(self.board, origin)
        cdef int axis
        for axis in range(self.axes):
            block_add(&states_of(self, axis)[block].seeds[axis & 1], origin)
            _push(&self.waiting[axis], block, True)
        return _sweep_level(self, side)

    cdef int next_level(self, int side) except -1 nogil:
        """Sweep on from each cell that has been reached, along the axes on which it has not been swept."""
        if self.axes == 2:
            _seed_two_axes(self, side, False)
        else:
            _seed_four_axes(self, side)
        return _sweep_level(self, side)

    cdef bint has_swept(self, int side, int axis, Cell cell) noexcept nogil:
        return block_has(&states_of(self, axis)[block_of(self.board, cell)].swept[side][axis & 1], cell)


cdef int _allocate(Flood flood) except -1 nogil:
    """Each array has a spare entry at either end, so that a block's neighbours need no bounds check."""
    cdef Py_ssize_t axis, room = flood.board.block_count + 2
    flood.state = <BlockState*>flood.alloc_zeroed(room * (flood.axes // 2), sizeof(BlockState)) + 1
    flood.diagonal_state = flood.state + room if flood.axes == 4 else NULL
    cdef int32_t* numbers = <int32_t*>flood.alloc_zeroed((4 + flood.axes) * room, sizeof(int32_t)) + 1
    flood.last_level, flood.touched.blocks = <uint32_t*>numbers, numbers + room
    flood.frontier[FORWARD].blocks, flood.frontier[BACKWARD].blocks = numbers + 2 * room, numbers + 3 * room
    for axis in range(flood.axes):
        flood.waiting[axis].below, flood.waiting[axis].top = numbers + (4 + axis) * room, BOTTOM
    return 0


cdef inline void _clear_swept(BlockState* states, uint32_t* last_level, BlockList touched) noexcept nogil:
    cdef Py_ssize_t index, block
    for index in range(touched.count):
        block = touched.blocks[index]
        states[block].swept[FORWARD][0] = states[block].swept[FORWARD][1] = vec_bytes(0)
        states[block].swept[BACKWARD][0] = states[block].swept[BACKWARD][1] = vec_bytes(0)
        last_level[block] = 0


cdef inline void _prefetch_upcoming(Flood flood) noexcept nogil:
    cdef Py_ssize_t line, lines = min(<Py_ssize_t>LINES_PER_LEVEL, (flood.upcoming_end - flood.upcoming) // CACHE_LINE)
    if lines:
        for line in range(lines):
            prefetch(flood.upcoming + line * CACHE_LINE)
        flood.upcoming += lines * CACHE_LINE


cdef inline void _push(BlockStack* stack, Py_ssize_t block, bint wanted) noexcept nogil:
    """Add a block if it is wanted and not there yet. A branch would be mispredicted half of the time."""
    cdef int32_t below = stack.below[block], is_added = -(wanted & (below == 0))
    stack.below[block] = below | stack.top & is_added
    stack.top ^= (stack.top ^ <int32_t>(block + FIRST_TICKET)) & is_added


cdef inline Py_ssize_t _pop(int32_t* below, int32_t* ticket) noexcept nogil:
    cdef Py_ssize_t block = ticket[0] - FIRST_TICKET
    ticket[0], below[block] = below[block], 0
    return block


cdef inline void _seed_two_axes(Flood flood, int side, bint only_runs) noexcept nogil:
    """With `only_runs`, a cell between two walls is no seed. In a maze, that spares many blocks a visit."""
    cdef const vec* free = flood.board.free
    cdef BlockList frontier = flood.frontier[side]
    cdef BlockStack across = flood.waiting[ACROSS], down = flood.waiting[DOWN]
    cdef BlockState* states = flood.state
    cdef Py_ssize_t index, block
    cdef vec in_rows, in_columns, across_seeds, down_seeds
    for index in range(frontier.count):
        block = frontier.blocks[index]
        in_rows, in_columns = states[block].swept[side][ACROSS], states[block].swept[side][DOWN]
        across_seeds, down_seeds = vec_without(in_columns, in_rows), vec_without(in_rows, in_columns)
        if only_runs:
            across_seeds = vec_and(across_seeds, _may_move_across(free + block))
            down_seeds = vec_and(down_seeds, _may_move_down(free[block]))
        states[block].seeds[ACROSS], states[block].seeds[DOWN] = across_seeds, down_seeds
        _push(&across, block, vec_any(across_seeds))
        _push(&down, block, vec_any(down_seeds))
    flood.waiting[ACROSS].top, flood.waiting[DOWN].top = across.top, down.top


cdef inline vec _may_move_across(const vec* free) noexcept nogil:
    """The cells with a free one to the left or right. The blocks of a row are one array of columns."""
    return vec_or(vec_load(<const uint8_t*>free - sizeof(uint16_t)), vec_load(<const uint8_t*>free + sizeof(uint16_t)))


cdef inline vec _may_move_down(vec free) noexcept nogil:
    """The cells with a free one above or below, and the block's first and last rows, which may have.

    A lane is a column and bit n is row n, so shifting the bits up moves cells south.
    """
    return vec_or(vec_or(vec_bits_up(free, 1), vec_bits_down(free, 1)), vec_lanes(0x8001))


cdef void _seed_four_axes(Flood flood, int side) noexcept nogil:
    cdef Py_ssize_t index, block
    cdef vec reached, seeds
    cdef int axis
    for index in range(flood.frontier[side].count):
        block = flood.frontier[side].blocks[index]
        reached = vec_or(_reached(flood.state + block, side), _reached(flood.diagonal_state + block, side))
        for axis in range(4):
            seeds = vec_without(reached, swept_cells(flood, block, side, axis))
            states_of(flood, axis)[block].seeds[axis & 1] = seeds
            _push(&flood.waiting[axis], block, vec_any(seeds))


cdef inline vec _reached(const BlockState* state, int side) noexcept nogil:
    return vec_or(state.swept[side][0], state.swept[side][1])


cdef int _sweep_level(Flood flood, int side) except -1 nogil:
    cdef int outcome = SWEPT, axis
    flood.frontier[side].count = 0
    flood.level += 1
    if flood.masks is None:
        outcome = _sweep_between_walls(flood, side, <Rows*>NULL)
        if outcome == SWEPT:
            outcome = _sweep_between_walls(flood, side, <Columns*>NULL)
    else:
        for axis in range(flood.axes):
            if outcome == SWEPT:
                outcome = _sweep_by_masks(flood, side, axis)
    flood.budget -= flood.axes * flood.frontier[side].count
    poll_interrupt(flood, 8 * flood.axes * flood.frontier[side].count)
    return OUT_OF_BUDGET if outcome == SWEPT and flood.budget < 0 else outcome


cdef inline Sweeping _begin_sweep(Flood flood, int side, int axis) noexcept nogil:
    cdef Sweeping sweep
    sweep.states = states_of(flood, axis)
    sweep.waiting, sweep.wave = flood.waiting[axis], BOTTOM
    sweep.block_count, sweep.side, sweep.axis = flood.board.block_count, side, axis
    sweep.frontier_end = flood.frontier[side].blocks + flood.frontier[side].count
    sweep.frontier_limit = flood.frontier[side].blocks + min(max(flood.budget, 0), flood.board.block_count)
    sweep.touched_end = flood.touched.blocks + flood.touched.count
    sweep.last_level, sweep.level = flood.last_level, flood.level
    return sweep


cdef inline Outcome _end_sweep(Flood flood, Sweeping* sweep, Outcome outcome) noexcept nogil:
    while sweep.wave != BOTTOM:  # a sweep that was cut short leaves its seeds for `clear` to find
        _push(&sweep.waiting, _pop(sweep.waiting.below, &sweep.wave), True)
    flood.waiting[sweep.axis].top = sweep.waiting.top
    flood.frontier[sweep.side].count = sweep.frontier_end - flood.frontier[sweep.side].blocks
    flood.touched.count = sweep.touched_end - flood.touched.blocks
    return OUT_OF_BUDGET if outcome == SWEPT and sweep.waiting.top != BOTTOM else outcome


cdef inline bint _has_blocks(Sweeping* sweep) noexcept nogil:
    """Blocks are taken in waves. One that had only just been pushed would have to wait for the work on the last."""
    if sweep.wave == BOTTOM and sweep.frontier_end <= sweep.frontier_limit:
        sweep.wave, sweep.waiting.top = sweep.waiting.top, BOTTOM
    return sweep.wave != BOTTOM


cdef inline Py_ssize_t _next_block(Sweeping* sweep) noexcept nogil:
    """Take a block, and list it on the frontier and as touched, unless it is there already."""
    cdef Py_ssize_t block = _pop(sweep.waiting.below, &sweep.wave)
    cdef uint32_t before = sweep.last_level[block]
    sweep.last_level[block] = sweep.level
    sweep.frontier_end[0] = sweep.touched_end[0] = <int32_t>block
    sweep.frontier_end += before != sweep.level
    sweep.touched_end += before == 0
    return block


cdef inline Py_ssize_t _on_board(const Sweeping* sweep, Py_ssize_t block) noexcept nogil:
    """Nothing ever enters a block above or below the board, so the spare at the end of each array stands in for it."""
    return min(<size_t>block, sweep.block_count)


cdef inline void _pass_on(Sweeping* sweep, Py_ssize_t block, vec entering) noexcept nogil:
    """Make seeds of the cells by which rays enter a block, unless they have been swept."""
    cdef BlockState* state = sweep.states + block
    cdef int slot = sweep.axis & 1
    entering = vec_without(entering, state.swept[sweep.side][slot])
    state.seeds[slot] = vec_or(state.seeds[slot], entering)
    _push(&sweep.waiting, block, vec_any(entering))


cdef inline Outcome _sweep_between_walls(Flood flood, int side, Lines* _lines) noexcept nogil:
    """Spread every seed along its row or column, from block to block, where only walls stop a ray."""
    cdef int axis = ACROSS if Lines is Rows else DOWN
    cdef Sweeping sweep = _begin_sweep(flood, side, axis)
    cdef const vec* free = flood.board.free
    cdef Py_ssize_t block, before, after, below = flood.board.blocks_across
    cdef Outcome outcome = SWEPT
    cdef BlockState* state
    cdef vec seeds, passable, filled, entering
    while _has_blocks(&sweep):
        block = _next_block(&sweep)
        state = sweep.states + block
        seeds, state.seeds[axis] = state.seeds[axis], vec_bytes(0)
        passable = vec_or(free[block], seeds)
        filled = fill_rows(seeds, passable) if axis == ACROSS else fill_columns(seeds, passable)
        state.swept[side][axis] = vec_or(state.swept[side][axis], filled)
        if vec_any(vec_and(filled, _reached(state, 1 - side))):
            outcome = MET
            break
        before = block - 1 if axis == ACROSS else _on_board(&sweep, block - below)
        after = block + 1 if axis == ACROSS else _on_board(&sweep, block + below)
        entering = vec_first_lane_last(filled) if axis == ACROSS else _first_row_last(filled)
        _pass_on(&sweep, before, vec_and(entering, free[before]))
        entering = vec_last_lane_first(filled) if axis == ACROSS else _last_row_first(filled)
        _pass_on(&sweep, after, vec_and(entering, free[after]))
    return _end_sweep(flood, &sweep, outcome)


cdef Outcome _sweep_by_masks(Flood flood, int side, int axis) noexcept nogil:
    """The same along any axis, where the masks say which steps may be taken."""
    cdef Sweeping sweep = _begin_sweep(flood, side, axis)
    cdef const vec* onward_masks = flood.masks.movable[side][reading_direction(axis)]
    cdef const vec* back_masks = flood.masks.movable[side][opposite(reading_direction(axis))]
    cdef Py_ssize_t block, below = flood.board.blocks_across
    cdef Outcome outcome = SWEPT
    cdef BlockState* state
    cdef vec seeds, may_go_on, may_go_back, onward, back, other_side
    while _has_blocks(&sweep):
        block = _next_block(&sweep)
        state = sweep.states + block
        seeds, state.seeds[axis & 1] = state.seeds[axis & 1], vec_bytes(0)
        may_go_on, may_go_back = onward_masks[block], back_masks[block]
        if axis == ACROSS:
            onward, back = fill_towards(seeds, may_go_on, 0, 1), fill_towards(seeds, may_go_back, 0, -1)
        elif axis == DOWN:
            onward, back = fill_towards(seeds, may_go_on, 1, 0), fill_towards(seeds, may_go_back, -1, 0)
        elif axis == DIAGONAL:
            onward, back = fill_towards(seeds, may_go_on, 1, 1), fill_towards(seeds, may_go_back, -1, -1)
        else:
            onward, back = fill_towards(seeds, may_go_on, 1, -1), fill_towards(seeds, may_go_back, -1, 1)
        state.swept[side][axis & 1] = vec_or(state.swept[side][axis & 1], vec_or(onward, back))
        other_side = _reached(flood.state + block, 1 - side)
        if flood.axes == 4:
            other_side = vec_or(other_side, _reached(flood.diagonal_state + block, 1 - side))
        if vec_any(vec_and(vec_or(onward, back), other_side)):
            outcome = MET
            break

        onward, back = vec_and(onward, may_go_on), vec_and(back, may_go_back)
        if axis == ACROSS:
            _pass_on(&sweep, block + 1, vec_last_lane_first(onward))
            _pass_on(&sweep, block - 1, vec_first_lane_last(back))
        elif axis == DOWN:
            _pass_on(&sweep, _on_board(&sweep, block + below), _last_row_first(onward))
            _pass_on(&sweep, _on_board(&sweep, block - below), _first_row_last(back))
        elif axis == DIAGONAL:
            _pass_east(&sweep, block, vec_bits_up(onward, 1), block + below, _last_row_first(onward))
            _pass_west(&sweep, block, vec_bits_down(back, 1), block - below, _first_row_last(back))
        else:
            _pass_west(&sweep, block, vec_bits_up(onward, 1), block + below, _last_row_first(onward))
            _pass_east(&sweep, block, vec_bits_down(back, 1), block - below, _first_row_last(back))
    return _end_sweep(flood, &sweep, outcome)


# These finish a diagonal step. Its vertical half has left some cells in their block, and taken others to the next row.
cdef inline void _pass_east(Sweeping* sweep, Py_ssize_t block, vec kept, Py_ssize_t beyond, vec taken) noexcept nogil:
    _pass_on(sweep, block + 1, vec_last_lane_first(kept))
    _pass_on(sweep, _on_board(sweep, beyond), vec_lanes_up(taken, 1))
    _pass_on(sweep, _on_board(sweep, beyond + 1), vec_last_lane_first(taken))


cdef inline void _pass_west(Sweeping* sweep, Py_ssize_t block, vec kept, Py_ssize_t beyond, vec taken) noexcept nogil:
    _pass_on(sweep, block - 1, vec_first_lane_last(kept))
    _pass_on(sweep, _on_board(sweep, beyond), vec_lanes_down(taken, 1))
    _pass_on(sweep, _on_board(sweep, beyond - 1), vec_first_lane_last(taken))


cdef inline vec _last_row_first(vec cells) noexcept nogil:
    return vec_bits_down(cells, 15)


cdef inline vec _first_row_last(vec cells) noexcept nogil:
    return vec_bits_up(cells, 15)
