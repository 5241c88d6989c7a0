"""A* over (cell, heading). Subclasses say which states follow which.

The bound on what is still to come is the open-field distance, and the turns that the guide or plain geometry demands.
It never falls along a path, so a state's first visit is its best and one bit says that it is closed.
"""

from libc.stdint cimport INT64_MAX, UINT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t

from ..common.compass cimport ACROSS, col_step, distance, row_step
from ..common.workspace cimport Workspace, poll_interrupt
from ..board.bitboard cimport BLOCK, Bitboard, Cell, cell_at, same_cell
from .costs cimport plus, times, too_large
from .guide cimport DONE, NO_PATH, STOPPED, Guide
from .queue cimport Entry, Queue


cdef class Search(Workspace):
    def __cinit__(self, Bitboard board not None, *_):
        self.board, self.guide, self.queue = board, Guide(board), Queue()
        self.closed = <uint8_t*>self.alloc_zeroed((board.height + 2) * (board.width + 2), 1)

    cdef bint find(self) except -1 nogil:
        """Answer `query`, leaving the route's end in `best`. False if there is no path."""
        self.most_turns = UINT32_MAX
        if self.board.diagonal or same_cell(self.query.start, self.query.goal):
            return _attempt(self, INT64_MAX) == DONE
        # A flood may cover the board even when the route is short, so both start on a budget that suits the distance.
        cdef Cell start = self.query.start, goal = self.query.goal
        cdef int64_t apart = (distance(start.row, goal.row) + distance(start.col, goal.col)) // BLOCK + 1
        cdef int64_t blocks = 16 * (4 + apart * apart)
        cdef int progress = STOPPED
        while progress == STOPPED:
            progress = self.guide.flood_from(goal, start, blocks)
            if progress == DONE:
                if self.query.turns_first:
                    self.most_turns = self.guide.levels - 1
                    self.most_turns += 2 * ((self.query.start_heading >= 0) + (self.query.end_heading >= 0))
                progress = _attempt(self, INT64_MAX)
            elif progress == STOPPED:
                progress = _attempt(self, 8 * blocks)
            blocks *= 8
        return progress == DONE

    cdef int offer(self, const State* state) except -1 nogil:
        """Queue a state. One at the goal first turns to the end heading."""
        cdef Entry entry
        cdef int way = state.way
        cdef uint32_t more_turns
        if same_cell(state.cell, self.query.goal):
            more_turns, way = turns_between(way, self.query.end_heading), ARRIVED
        elif way != TURNING and self.closed[closed_index(self, state.cell)] & _closed_bit(self, way):
            return 0
        else:
            more_turns = _least_turns(self, state)
        if state.turns + more_turns > self.most_turns:
            return 0
        cdef uint64_t bound = plus(state.cost, _least_cost(&self.query, state.cell, more_turns))
        if self.query.turns_first:
            entry.major, entry.minor = state.turns + more_turns, bound
        else:
            entry.major, entry.minor = bound, state.turns + more_turns
        entry.cell, entry.parent, entry.level_and_way = state.cell, state.parent, state.level << 4 | way
        return self.queue.put(&entry)

    cdef uint32_t add_waypoint(self, const State* state) except? 0 nogil:
        cdef Py_ssize_t count = self.waypoint_count
        if count == self.waypoint_capacity:
            self.waypoints = <Waypoint*>self.reserve(
                self.waypoints, &self.waypoint_capacity, count + 1, sizeof(Waypoint)
            )
        self.waypoints[count].cell, self.waypoints[count].way = state.cell, state.way
        self.waypoints[count].parent, self.waypoint_count = state.parent, count + 1
        return <uint32_t>count

    cdef list corners(self):
        """Of the best route, from the goal back, as users count cells."""
        cdef Cell last = self.query.goal, before
        cdef Waypoint point
        cdef uint32_t at = self.best.parent
        cdef int way = ANY_HEADING
        cdef list corners = []
        while not same_cell(last, self.query.start):
            point = self.waypoints[at]
            before = point.cell
            if point.way < TURNING and before.row != last.row and before.col != last.col:  # a jump round a corner
                before = cell_at(before.row, last.col) if point.way >> 1 == ACROSS else cell_at(last.row, before.col)
            else:
                at = point.parent
            if _bearing(before, last) != way:
                corners.append((last.row - 1, last.col - 1))
            last, way = before, _bearing(before, last)
        corners.append((last.row - 1, last.col - 1))
        return corners

    cdef int64_t bytes_held(self) noexcept:
        """In the lists that grow with a search."""
        cdef int64_t entries = self.queue.heap_capacity + self.queue.tie_capacity
        return entries * sizeof(Entry) + self.waypoint_capacity * sizeof(Waypoint) + self.opened_capacity * 4

    cdef int step_off(self, State state, int direction) except -1 nogil:
        """Offer the state one step from the start, if that step can be taken."""
        raise NotImplementedError

    cdef int expand(self, State state, int closed_before) except -1 nogil:
        """Offer the states that follow one, and count `steps`."""
        raise NotImplementedError


cdef int _attempt(Search search, int64_t most_steps) except -1 nogil:
    cdef Entry entry
    cdef State state
    cdef int closed_before
    cdef int64_t steps_before
    _begin(search)
    while search.queue.take(&entry):
        state.cell, state.parent = entry.cell, entry.parent
        state.level, state.way = entry.level_and_way >> 4, entry.level_and_way & 15
        closed_before = search.closed[closed_index(search, state.cell)]
        if state.way < TURNING:
            if closed_before & _closed_bit(search, state.way):
                continue
            _close(search, state.cell, _closed_bit(search, state.way))
        _recover_costs(search, &entry, &state)
        if state.way == ARRIVED:
            search.best = state
            return DONE
        if search.steps > most_steps:
            return STOPPED
        steps_before = search.steps
        search.expand(state, closed_before)
        poll_interrupt(search, 16 * (search.steps - steps_before))
    return NO_PATH


cdef int _begin(Search search) except -1 nogil:
    cdef Py_ssize_t index
    cdef State state
    cdef int direction
    for index in range(search.opened_count):
        search.closed[search.opened[index]] = 0
    search.opened_count = search.waypoint_count = search.steps = 0
    search.queue.clear()
    state.cell, state.way, state.level, state.parent = search.query.start, TURNING, search.guide.levels + 1, 0
    state.turns = state.cost = 0
    search.add_waypoint(&state)
    if same_cell(state.cell, search.query.goal):
        state.way = search.query.start_heading
        return search.offer(&state)
    _close(search, state.cell, 0xFF)  # turning on the spot is never worse than coming back
    for direction in range(8 if search.board.diagonal else 4):
        state.turns = turns_between(search.query.start_heading, direction)
        state.cost = times(state.turns, search.query.turn_cost)
        search.step_off(state, direction)
    return 0


cdef inline int _closed_bit(Search search, int way) noexcept nogil:
    return 1 << (way if search.by_direction else way >> 1)


cdef inline int _close(Search search, Cell cell, int bits) except -1 nogil:
    cdef Py_ssize_t index = closed_index(search, cell), count = search.opened_count
    if count == search.opened_capacity:
        search.opened = <int32_t*>search.reserve(search.opened, &search.opened_capacity, count + 1, sizeof(int32_t))
    search.opened[count] = <int32_t>index
    search.opened_count += search.closed[index] == 0
    search.closed[index] |= bits
    return 0


cdef inline void _recover_costs(Search search, const Entry* entry, State* state) noexcept nogil:
    """Take the bounds back out of the key. Not storing the costs keeps an entry to 32 bytes."""
    cdef uint64_t bound = entry.minor if search.query.turns_first else entry.major
    cdef uint32_t more_turns = 0 if state.way == ARRIVED else _least_turns(search, state)
    state.turns = <uint32_t>(entry.major if search.query.turns_first else entry.minor) - more_turns
    state.cost = bound if bound == too_large() else bound - _least_cost(&search.query, state.cell, more_turns)


cdef inline uint64_t _least_cost(const Query* query, Cell cell, uint32_t turns) noexcept nogil:
    cdef Py_ssize_t down = distance(cell.row, query.goal.row), across = distance(cell.col, query.goal.col)
    cdef uint64_t length = plus(
        times(distance(down, across), query.least_straight), times(min(down, across), query.least_diagonal)
    )
    return plus(length, times(turns, query.turn_cost))


cdef inline uint32_t _least_turns(Search search, const State* state) noexcept nogil:
    cdef Py_ssize_t down = search.query.goal.row - state.cell.row, across = search.query.goal.col - state.cell.col
    cdef uint32_t turns
    if state.way == TURNING:
        turns = not in_line_with_goal(search, state.cell)
    elif search.by_direction and down * row_step(state.way) + across * col_step(state.way) < 0:
        turns = 2
    else:
        turns = down * col_step(state.way) != across * row_step(state.way)
    return max(turns, state.level - 1)


cdef inline int _bearing(Cell a, Cell b) noexcept nogil:
    return 4 + 3 * ((b.row > a.row) - (b.row < a.row)) + (b.col > a.col) - (b.col < a.col)
