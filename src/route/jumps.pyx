"""Routes that jump from the corner of one wall to the next, for boards without weights or diagonals.

Any middle segment of a route can slide back towards the start, at no cost, until a wall stops it. So a turn is worth
taking only where it reaches further than it would have a cell earlier, and the first state after it lies just there.
"""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from ..common.compass cimport ACROSS, col_step, row_step
from ..board.bitboard cimport Bitboard, Cell, cell_at, is_free, same_cell
from .costs cimport UNIT, plus
from .guide cimport level_of
from .lines cimport Lines, free_after, free_before
from .search cimport Search, State


@cython.final
cdef class JumpSearch(Search):
    def __cinit__(self, Bitboard board not None, Lines lines not None):
        self.lines, self.by_direction = lines, True

    cdef int step_off(self, State state, int direction) except -1 nogil:
        state = _moved(state, direction, 1)
        if is_free(self.board, state.cell) or same_cell(state.cell, self.query.goal):
            state.level = level_of(self.guide, state.cell, direction >> 1, state.level)
            self.offer(&state)
        return 0

    cdef int expand(self, State state, int closed_before) except -1 nogil:
        state.parent = self.add_waypoint(&state)
        cdef int axis = state.way >> 1, sideways = 2 * (1 - axis)
        cdef Py_ssize_t onward = -1 if state.way & 1 else 1
        cdef Py_ssize_t line = _line(state.cell, axis), at = _line(state.cell, 1 - axis)
        cdef Py_ssize_t goal_aside = _line(self.query.goal, axis) - line
        cdef Py_ssize_t goal_ahead = (_line(self.query.goal, 1 - axis) - at) * onward
        # Looking only so far keeps a short route cheap on a huge board. Any limits give the same cost.
        cdef Py_ssize_t longest = 16 + self.steps // 2, widest = 56 + 8 * self.steps
        cdef const uint8_t* own = self.lines.bits[axis] + line * self.lines.stride[axis]
        cdef Py_ssize_t room = free_before(own, at, longest) if state.way & 1 else free_after(own, at, longest)
        cdef State next_state
        self.steps += 1
        if goal_aside == 0 and 0 < goal_ahead <= room + 1:
            next_state = _moved(state, state.way, goal_ahead)
            return self.offer(&next_state)

        cdef Py_ssize_t stride = self.lines.stride[1 - axis], taken = 0, after, before, last_after, last_before
        cdef const uint8_t* crossing = self.lines.bits[1 - axis] + (at - onward) * stride
        after, before = free_after(crossing, line, widest), free_before(crossing, line, widest)
        for taken in range(room + 1):
            crossing, last_after, last_before = crossing + onward * stride, after, before
            after, before = free_after(crossing, line, widest), free_before(crossing, line, widest)
            # Other paths may join this line where a wall begins beside it, so that is a state.
            if taken and ((last_after and not after) or (last_before and not before) or taken == longest):
                next_state = _moved(state, state.way, taken)
                self.offer(&next_state)
                break
            if taken == goal_ahead and goal_aside and -before - 1 <= goal_aside <= after + 1:
                _turn(self, &state, taken, sideways + (goal_aside < 0), max(goal_aside, -goal_aside))
            if after > last_after or after == widest:
                _turn(self, &state, taken, sideways, min(last_after + 1, widest))
            if before > last_before or before == widest:
                _turn(self, &state, taken, sideways + 1, min(last_before + 1, widest))
        self.steps += taken
        return 0


cdef inline int _turn(
    JumpSearch search, const State* origin, Py_ssize_t taken, int direction, Py_ssize_t length
) except -1 nogil:
    """Offer the state that lies `taken` cells on, and then `length` cells in another direction."""
    cdef State state = _moved(origin[0], origin.way, taken)
    state.level = level_of(search.guide, state.cell, direction >> 1, state.level)
    if state.turns + state.level > search.most_turns:
        return 0
    state.turns, state.cost = state.turns + 1, plus(state.cost, search.query.turn_cost)
    state = _moved(state, direction, length)
    return search.offer(&state)


cdef inline State _moved(State state, int direction, Py_ssize_t length) noexcept nogil:
    state.cell = cell_at(state.cell.row + length * row_step(direction), state.cell.col + length * col_step(direction))
    state.way, state.cost = direction, plus(state.cost, <uint64_t>length * UNIT)
    return state


cdef inline Py_ssize_t _line(Cell cell, int axis) noexcept nogil:
    """Which line along an axis a cell is on."""
    return cell.row if axis == ACROSS else cell.col
