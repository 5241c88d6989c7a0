"""The entry point for routes."""

cimport cython
from libc.stdint cimport int64_t

from ..board.bitboard cimport Bitboard, board_cell, is_free
from ..board.engine cimport Grid
from .costs cimport plus, step_cost
from .jumps cimport JumpSearch
from .lines cimport Lines
from .search cimport ANY_HEADING, Query, Search
from .steps cimport StepSearch


cdef enum:
    # A search whose lists have grown past both of these is freed, not kept for the next call.
    MOST_BYTES_KEPT = 1 << 16
    MOST_BYTES_KEPT_PER_CELL = 10


@cython.final
cdef class Router:
    """Routes on one board. Threads share it, and each takes a search of its own."""

    cdef Grid grid
    cdef Bitboard board
    cdef Lines lines
    cdef object weights
    cdef double least_weight  # of a free cell
    cdef list idle_searches

    def __cinit__(self, Grid grid not None, weights):
        self.grid, self.board, self.weights, self.idle_searches = grid, grid.bits, weights, []
        self.least_weight = 1
        if weights is not None:
            self.least_weight = weights.min(where=~grid.blocked(), initial=1 if self.board.outside else weights.max())
        elif not self.board.diagonal:
            self.lines = Lines(self.board)

    def route(self, (int, int) start, (int, int) goal, turn_cost, start_heading, end_heading):
        """The corners, turns and cost, or None. A `turn_cost` of None ranks turns before cost."""
        cdef Query query
        query.start, query.goal = board_cell(start[0], start[1]), board_cell(goal[0], goal[1])
        query.start_heading = ANY_HEADING if start_heading is None else start_heading
        query.end_heading = ANY_HEADING if end_heading is None else end_heading
        query.turns_first, query.turn_cost = turn_cost is None, turn_cost or 0
        cdef double least = self.least_weight if is_free(self.board, query.goal) else min(self.least_weight, 1.0)
        query.least_straight = step_cost(least, False)
        query.least_diagonal = (
            step_cost(least, True) if self.board.diagonal else plus(query.least_straight, query.least_straight)
        )

        cdef Search search = self._search()
        cdef bint found
        search.query = query
        with nogil:
            found = search.find()
        result = (tuple(reversed(search.corners())), search.best.turns, search.best.cost) if found else None
        cdef int64_t cells = self.board.height * self.board.width
        if search.bytes_held() <= max(<int64_t>MOST_BYTES_KEPT, MOST_BYTES_KEPT_PER_CELL * cells):
            self.idle_searches.append(search)
        return result

    cdef Search _search(self):
        try:
            return self.idle_searches.pop(-1)
        except IndexError:
            pass
        if self.lines is not None:
            return JumpSearch(self.board, self.lines)
        return StepSearch(self.board, self.grid.byteboard(), self.weights)
