"""Routes a cell at a time, for boards with weights or diagonals.

A turn is a state of its own, so that a cell waits in the queue once and not once for each way out of it.
"""

cimport cython

from ..common.compass cimport col_step, row_step
from ..board.bitboard cimport Bitboard, cell_at, same_cell
from ..board.byteboard cimport Byteboard, number_of, may_step
from .costs cimport plus, step_cost
from .guide cimport level_of
from .search cimport TURNING, Search, State, in_line_with_goal


@cython.final
cdef class StepSearch(Search):
    def __cinit__(self, Bitboard board not None, Byteboard cells not None, weights):
        self.cells, self.weighted = cells, weights is not None
        if self.weighted:
            self.weights = weights

    cdef int step_off(self, State state, int direction) except -1 nogil:
        return _step(self, state, direction, True)

    cdef int expand(self, State state, int closed_before) except -1 nogil:
        cdef int direction
        self.steps += 1
        if state.way == TURNING:
            state.parent = self.add_waypoint(&state)
            for direction in range(self.cells.directions):
                if not closed_before >> (direction >> 1) & 1:
                    _step(self, state, direction, False)
            return 0
        _step(self, state, state.way, False)
        # The first state of a cell is the cheapest to turn from, unless the bound has favoured one aimed at the goal.
        if closed_before == 0 or (self.board.diagonal and in_line_with_goal(self, state.cell)):
            state.level = level_of(self.guide, state.cell, state.way >> 1 & 1 ^ 1, state.level)
            state.way, state.turns, state.cost = TURNING, state.turns + 1, plus(state.cost, self.query.turn_cost)
            self.offer(&state)
        return 0


cdef inline int _step(StepSearch search, State state, int direction, bint first) except -1 nogil:
    cdef Py_ssize_t number = number_of(search.cells, state.cell)
    cdef double weight = 1
    state.cell = cell_at(state.cell.row + row_step(direction), state.cell.col + col_step(direction))
    if not (search.cells.free[number + search.cells.step[direction]] or same_cell(state.cell, search.query.goal)):
        return 0
    if not may_step(search.cells, number, direction):
        return 0
    if search.weighted and 0 < state.cell.row <= search.board.height and 0 < state.cell.col <= search.board.width:
        weight = search.weights[state.cell.row - 1, state.cell.col - 1]
    if first:
        state.level = level_of(search.guide, state.cell, direction >> 1 & 1, state.level)
    state.way, state.cost = direction, plus(state.cost, step_cost(weight, direction >= 4))
    return search.offer(&state)
