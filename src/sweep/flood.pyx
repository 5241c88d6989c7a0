"""The fewest segments for one pair, with no index: a flood over the bitboard from both ends.

A level sweeps every run that crosses a run of the level before, 256 cells at a time. It visits only the blocks
that have something to sweep, so a maze with a tiny frontier and thousands of levels costs little.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t

from ..common.compass cimport ACROSS, DOWN
from ..common.simd cimport (
    vec,
    vec_add_lanes,
    vec_and,
    vec_any,
    vec_bits_down,
    vec_bits_up,
    vec_bytes,
    vec_first_lane_last,
    vec_lanes_down,
    vec_lanes_up,
    vec_last_lane_first,
    vec_or,
    vec_without,
)
from ..common.workspace cimport Workspace, poll_interrupt
from ..board.bitboard cimport Bitboard, Cell, same_cell, block_add, block_has, block_of


cdef enum:
    # A block's flags say which lists it is on. It is WAITING << axis.
    WAITING = 1
    ON_FRONTIER = 4
    TOUCHED = 8


@cython.final
cdef class Flood(Workspace):
    def __cinit__(self, Bitboard board not None):
        self.board = board

    cdef int32_t segments(self, Cell start, Cell goal) except -2 nogil:
        if same_cell(start, goal):
            return 0
        if self.board.in_sight(start, goal):
            return 1
        self.clear()
        self.first_level(0, start)
        cdef int32_t levels = 2
        cdef int outcome = self.first_level(1, goal)
        while outcome != MET:
            if self.frontier[0].count == 0 or self.frontier[1].count == 0:
                return -1
            outcome = self.next_level(self.frontier[1].count < self.frontier[0].count + (levels & 1))
            levels += 1
        return levels

    cdef int clear(self) except -1 nogil:
        """Make ready for a search, at a cost in step with the last one."""
        cdef Py_ssize_t index, block
        cdef int axis
        if self.touched.blocks == NULL:
            _allocate(self)
        for index in range(self.touched.count):
            block = self.touched.blocks[index]
            self.state[block].swept[0][ACROSS] = self.state[block].swept[0][DOWN] = vec_bytes(0)
            self.state[block].swept[1][ACROSS] = self.state[block].swept[1][DOWN] = vec_bytes(0)
            self.flags[block] = 0
        for axis in range(2):
            for index in range(self.waiting[axis].count):
                block = self.waiting[axis].blocks[index]
                self.state[block].seeds[axis], self.flags[block] = vec_bytes(0), 0
            self.waiting[axis].count = 0
        self.touched.count = 0
        self.budget = INT64_MAX
        return 0

    cdef int first_level(self, int side, Cell origin) except -1 nogil:
        """Sweep the row and the column through a cell, which may be blocked."""
        cdef Py_ssize_t block = block_of(self.board, origin)
        cdef int axis
        for axis in range(2):
            block_add(&self.state[block].seeds[axis], origin)
            _add(&self.waiting[axis], self.flags, WAITING << axis, block, True)
        return _sweep_level(self, side)

    cdef int next_level(self, int side) except -1 nogil:
        """Sweep on from the cells that have been swept along one axis only."""
        cdef BlockList frontier = self.frontier[side], across = self.waiting[ACROSS], down = self.waiting[DOWN]
        cdef BlockState* states = self.state
        cdef uint8_t* flags = self.flags
        cdef BlockState* state
        cdef Py_ssize_t index, block
        for index in range(frontier.count):
            block = frontier.blocks[index]
            state = states + block
            state.seeds[ACROSS] = vec_without(state.swept[side][DOWN], state.swept[side][ACROSS])
            state.seeds[DOWN] = vec_without(state.swept[side][ACROSS], state.swept[side][DOWN])
            _add(&across, flags, WAITING << ACROSS, block, vec_any(state.seeds[ACROSS]))
            _add(&down, flags, WAITING << DOWN, block, vec_any(state.seeds[DOWN]))
        self.waiting[ACROSS], self.waiting[DOWN] = across, down
        return _sweep_level(self, side)

    cdef bint has_swept(self, int side, int axis, Cell cell) noexcept nogil:
        return block_has(&self.state[block_of(self.board, cell)].swept[side][axis], cell)


cdef int _allocate(Flood flood) except -1 nogil:
    cdef Py_ssize_t index, room = flood.board.block_count + 1  # `_add` writes before it knows whether it adds
    flood.state = <BlockState*>flood.alloc_zeroed(flood.board.block_count, sizeof(BlockState))
    flood.flags = <uint8_t*>flood.alloc_zeroed(flood.board.block_count, 1)
    flood.touched.blocks = <int32_t*>flood.alloc_uninitialized(5 * room, sizeof(int32_t))
    for index in range(2):
        flood.frontier[index].blocks = flood.touched.blocks + (1 + index) * room
        flood.waiting[index].blocks = flood.touched.blocks + (3 + index) * room
    return 0


cdef inline void _add(BlockList* blocks, uint8_t* flags, int flag, Py_ssize_t block, bint wanted) noexcept nogil:
    """List a block if it is wanted and not there yet. A branch here would be mispredicted half of the time."""
    cdef int before = flags[block]
    blocks.blocks[blocks.count] = <int32_t>block
    blocks.count += wanted & (before & flag == 0)
    flags[block] = before | flag * wanted


cdef int _sweep_level(Flood flood, int side) except -1 nogil:
    cdef int64_t budget = flood.budget
    cdef BlockList* frontier = &flood.frontier[side]
    frontier.count = 0
    cdef int outcome = _sweep_axis(flood, side, ACROSS)
    if outcome == SWEPT:
        outcome = _sweep_axis(flood, side, DOWN)
    cdef BlockList touched = flood.touched
    cdef uint8_t* flags = flood.flags
    cdef Py_ssize_t index
    for index in range(frontier.count):
        flags[frontier.blocks[index]] &= ~ON_FRONTIER
        _add(&touched, flags, TOUCHED, frontier.blocks[index], True)
    flood.touched = touched
    poll_interrupt(flood, 8 * (budget - flood.budget))
    return outcome


cdef inline Outcome _sweep_axis(Flood flood, int side, int axis) noexcept nogil:
    """Spread every seed along its run, from block to block."""
    cdef const vec* free = flood.board.free
    cdef BlockState* states = flood.state
    cdef uint8_t* flags = flood.flags
    cdef BlockList waiting = flood.waiting[axis], frontier = flood.frontier[side]
    cdef Py_ssize_t block, neighbour, block_count = flood.board.block_count
    cdef Py_ssize_t step = 1 if axis == ACROSS else flood.board.blocks_across
    cdef int64_t budget = flood.budget
    cdef Outcome outcome = SWEPT
    cdef BlockState* state
    cdef vec seeds, unswept, filled, entering
    cdef int forward
    while waiting.count:
        if budget == 0:
            outcome = OUT_OF_BUDGET
            break
        budget -= 1
        waiting.count -= 1
        block = waiting.blocks[waiting.count]
        state = states + block
        flags[block] &= ~(WAITING << axis)
        _add(&frontier, flags, ON_FRONTIER, block, True)

        seeds, state.seeds[axis] = state.seeds[axis], vec_bytes(0)
        unswept = vec_or(vec_without(free[block], state.swept[side][axis]), seeds)
        filled = _fill_rows(seeds, unswept) if axis == ACROSS else _fill_columns(seeds, unswept)
        state.swept[side][axis] = vec_or(state.swept[side][axis], filled)
        if vec_any(vec_and(filled, vec_or(state.swept[1 - side][ACROSS], state.swept[1 - side][DOWN]))):
            outcome = MET
            break

        for forward in range(2):
            neighbour = block + step if forward else block - step
            if <size_t>neighbour >= <size_t>block_count:
                continue
            if axis == ACROSS:
                entering = vec_last_lane_first(filled) if forward else vec_first_lane_last(filled)
            else:
                entering = vec_bits_down(filled, 15) if forward else vec_bits_up(filled, 15)
            entering = vec_and(entering, vec_without(free[neighbour], states[neighbour].swept[side][axis]))
            states[neighbour].seeds[axis] = vec_or(states[neighbour].seeds[axis], entering)
            _add(&waiting, flags, WAITING << axis, neighbour, vec_any(entering))
    flood.waiting[axis], flood.frontier[side], flood.budget = waiting, frontier, budget
    return outcome


cdef inline vec _fill_rows(vec seeds, vec passable) noexcept nogil:
    """Spread seeds east and west, by 1, 2, 4 and 8 cells. `clear` marks where that many cells on end are passable."""
    cdef vec east = vec_or(seeds, vec_and(passable, vec_lanes_up(seeds, 1)))
    cdef vec west = vec_or(seeds, vec_and(passable, vec_lanes_down(seeds, 1)))
    cdef vec clear_east = vec_and(passable, vec_lanes_up(passable, 1))
    cdef vec clear_west = vec_and(passable, vec_lanes_down(passable, 1))
    east = vec_or(east, vec_and(clear_east, vec_lanes_up(east, 2)))
    west = vec_or(west, vec_and(clear_west, vec_lanes_down(west, 2)))
    clear_east = vec_and(clear_east, vec_lanes_up(clear_east, 2))
    clear_west = vec_and(clear_west, vec_lanes_down(clear_west, 2))
    east = vec_or(east, vec_and(clear_east, vec_lanes_up(east, 4)))
    west = vec_or(west, vec_and(clear_west, vec_lanes_down(west, 4)))
    clear_east = vec_and(clear_east, vec_lanes_up(clear_east, 4))
    clear_west = vec_and(clear_west, vec_lanes_down(clear_west, 4))
    east = vec_or(east, vec_and(clear_east, vec_lanes_up(east, 8)))
    west = vec_or(west, vec_and(clear_west, vec_lanes_down(west, 8)))
    return vec_or(east, west)


cdef inline vec _fill_columns(vec seeds, vec passable) noexcept nogil:
    """Spread seeds north in the same way. Southwards, the carry of one addition does it."""
    cdef vec south = vec_without(passable, vec_add_lanes(passable, seeds))
    cdef vec north = vec_or(seeds, vec_and(passable, vec_bits_down(seeds, 1)))
    cdef vec clear = vec_and(passable, vec_bits_down(passable, 1))
    north = vec_or(north, vec_and(clear, vec_bits_down(north, 2)))
    clear = vec_and(clear, vec_bits_down(clear, 2))
    north = vec_or(north, vec_and(clear, vec_bits_down(north, 4)))
    clear = vec_and(clear, vec_bits_down(clear, 4))
    north = vec_or(north, vec_and(clear, vec_bits_down(north, 8)))
    return vec_or(north, south)
