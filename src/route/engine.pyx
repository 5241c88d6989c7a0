"""The entry point for routes and costs. It reads the API's requests, and hands them to a searcher."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, int8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from ..board.bitboard cimport Cell, read_cell, same_cell
from ..board.engine cimport Grid
from ..common.compass cimport FORWARD
from ..common.workspace cimport Workspace, poll_interrupt
from ..stack.layout cimport SmallBoard
from ..stack.search cimport SmallSearch, release_search, take_search
from .bounds.landmark_bound cimport LANDMARKS
from .maps cimport RouteMap, find_cost_map, flood
from .model.path cimport Path, Summary, as_found
from .model.pricing cimport neighbour
from .model.query cimport UNKNOWN, Query, Steering, any_way, query_for
from .model.views cimport BoardViews, may_end
from .model.weights cimport settle_weights
from .searcher cimport SMALL_BOARD, Method, Searcher
from .small_board cimport describe_if_small, find_on_small, map_on_small, route_without_router
from .wavefront.cheapest cimport CheapestSearch
from .wavefront.flow_field cimport NO_DIRECTION, FlowField, write_nearest

import numpy as np


cdef enum:
    # A searcher whose lists have grown past both of these is freed, not kept for the next call. Fresh memory takes as
    # long to touch as to search, so the first keeps all that a board of a million cells needs.
    MOST_BYTES_KEPT = 1 << 25
    MOST_BYTES_KEPT_PER_CELL = 4

    WORK_PER_ROUTE = 256


# In the order of `Method`.
METHODS = (
    "breadth first", "narrow wavefront", "jump points", "octile jumps", "direct", "dead end", "wavefront", "fringe",
    "general", "small board",
)


def weight_range(weights, blocked):
    """Set the weights of blocked cells to 1. Of the others, return the least, the least above zero and the greatest."""
    return settle_weights(weights, blocked)


def quick_route(Grid grid not None, weights, weight_range, double diagonal_cost, start, goal):
    """A small board's cheapest route, in less time than it takes to make a `Router`. False if one is needed."""
    return route_without_router(grid, weights, weight_range, diagonal_cost, start, goal)


@cython.final
cdef class Router:
    """Routes and costs on one board. Threads share it, and each takes a searcher of its own."""

    LANDMARK_COUNT = LANDMARKS

    cdef BoardViews board
    cdef bint is_small
    cdef SmallBoard small_board
    cdef list idle_searchers
    cdef int allowed
    cdef Method last_method

    def __cinit__(self, Grid grid not None, prices):
        self.board, self.idle_searchers, self.allowed = BoardViews.__new__(BoardViews, grid, prices), [], ~0
        self.is_small = describe_if_small(&self.small_board, grid, self.board.pricing, prices)

    @property
    def is_uniform(self):
        return self.board.pricing.is_uniform

    @property
    def answered_by(self):
        """For the tests: the search that found the last route, or found that there was none."""
        return METHODS[<int>self.last_method]

    def allow_only(self, *methods):
        """For the tests: try no others before the general search."""
        self.allowed = sum(1 << METHODS.index(method) for method in methods)

    def would_use_landmarks(self, uint64_t turn_cost):
        """For the cost of one pair. Only the wavefront takes them."""
        cdef Searcher searcher = self.take_searcher()
        cdef bint would = not searcher.passes_over_wavefront(turn_cost)
        self.idle_searchers.append(searcher)
        return would

    def may_end_on(self, (int, int) cell):
        return may_end(self.board, self.on_board(cell))

    def route(self, (int, int) start, (int, int) goal, steering):
        """The corners, turns and cost of the best route between two different cells, or None."""
        cdef Cell last = self.on_board(goal)
        return self.best_route(self.take_searcher(), self.on_board(start), &last, may_end(self.board, last), steering)

    def routes(self, const int32_t[:, ::1] starts not None, const int32_t[:, ::1] goals not None, steering):
        """A list of the same for some pairs. It has None for a pair whose cells are the same."""
        cdef Searcher searcher = self.take_searcher()
        cdef SmallSearch small = take_search() if self.tries_small_board() else None
        cdef Workspace memory = Workspace()
        cdef Summary* summaries = <Summary*>memory.alloc_uninitialized(len(starts), sizeof(Summary))
        cdef Cell* corners = NULL  # of all the routes, one after another
        cdef Py_ssize_t at, used = 0, capacity = 0, count
        cdef Cell goal
        cdef Query query
        query.goals, query.steering = &goal, _read_steering(steering)
        with nogil:
            for at in range(starts.shape[0]):
                read_cell(self.board.grid.bits, &starts[at, 0], &query.start)
                read_cell(self.board.grid.bits, &goals[at, 0], &goal)
                query.goal_count = may_end(self.board, query.start) and may_end(self.board, goal)
                query.goal_count &= not same_cell(query.start, goal)
                count = self.find(searcher, small, &query)
                summaries[at] = searcher.path.summary(self.board.pricing, &query.steering)
                corners = <Cell*>memory.reserve(corners, &capacity, used + count, sizeof(Cell))
                if count:
                    memcpy(corners + used, searcher.path.corners, count * sizeof(Cell))
                used += count
                poll_interrupt(memory, WORK_PER_ROUTE)
        release_search(small)
        self.release(searcher)
        found = []
        for at in range(starts.shape[0]):
            found.append(as_found(corners, summaries[at]))
            corners += summaries[at].corner_count
        return found

    def route_to_nearest(self, (int, int) start, const int32_t[:, ::1] goals not None, steering):
        """The same for any of several goals, of which none is the start."""
        cdef Searcher searcher = self.take_searcher()
        cdef Py_ssize_t count = searcher.read_ends(goals, None)
        return self.best_route(searcher, self.on_board(start), searcher.cells, count, steering)

    def cost_map(self, search, report=None):
        """The cost between each cell and the nearest source, or None if one that is asked for is too large.

        `report` is called now and then with about how many cells have been reached.
        """
        costs = map_on_small(self.small_board, self.board.grid, search) if self.tries_small_board() else None
        if costs is not None:
            self.last_method = SMALL_BOARD
            return costs
        cdef Searcher searcher = self.take_searcher()
        costs = find_cost_map(searcher, search, report)
        self.release(searcher)
        return costs

    def route_map(self, search):
        """What it takes to read off the routes of that cost map."""
        cdef RouteMap routes = RouteMap(self.board.terrain())
        cdef Searcher searcher = self.take_searcher()
        flood(searcher, routes.front, search, NULL, None)
        self.release(searcher)
        return routes

    def directions(self, costs, int side, const int32_t[:, ::1] roots not None):
        """For a cost map with free turns and no outside ring: the step from each cell towards one of the roots."""
        directions = np.empty(costs.shape, np.int8)
        cdef FlowField field = FlowField(self.board.terrain(), side, costs, directions)
        cdef Searcher searcher = self.take_searcher()
        cdef Py_ssize_t count = searcher.read_ends(roots, None)
        with nogil:
            field.write(searcher.cells, count)
        self.release(searcher)
        return directions

    def spread_nearest(self, const int8_t[:, ::1] directions not None, int32_t[:, ::1] nearest not None):
        """Copy the roots' numbers, which are all that `nearest` has besides -1, to the cells that lead to them."""
        cdef Workspace workspace = Workspace()
        with nogil:
            write_nearest(workspace, &directions[0, 0], directions.shape[0], directions.shape[1], &nearest[0, 0])

    def follow(self, const int8_t[:, ::1] directions not None, (int, int) cell, int side):
        """The corners of the route that the directions give a cell, in the order of travel."""
        cdef Path path = Path.__new__(Path)
        cdef Cell at = self.on_board(cell)
        cdef int direction
        with nogil:
            path.append(at)
            while directions[at.row - 1, at.col - 1] != NO_DIRECTION:
                direction = directions[at.row - 1, at.col - 1]
                while directions[at.row - 1, at.col - 1] == direction:
                    at = neighbour(at, direction)
                path.append(at)
            if side == FORWARD:
                path.reverse()
        return as_found(path.corners, Summary(path.count, 0, 0))[0]

    def measure(
        self,
        const int32_t[:, ::1] origins not None,
        const int32_t[:, ::1] targets not None,
        const int64_t[:, ::1] spans not None,
        int side,
        uint64_t turn_cost,
        double[::1] costs not None,
        const uint16_t[:, :, ::1] landmark_costs=None,
        int landmark_shift=0,
    ):
        """For each origin in turn, the costs between it and a span of the targets. NaN leaves one to `route`."""
        cdef Searcher searcher = self.take_searcher()
        cdef Py_ssize_t group, count, done = 0, at
        cdef Cell origin
        cdef bint all_single = costs.shape[0] == origins.shape[0]  # no span is empty, so each has one target
        cdef bint by_routes = all_single and searcher.passes_over_wavefront(turn_cost)
        cdef CheapestSearch cheapest = None if by_routes else searcher.cheapest()
        if cheapest is not None and landmark_costs is not None:
            cheapest.landmarks.costs, cheapest.landmarks.shift = &landmark_costs[0, 0, 0], landmark_shift
            cheapest.landmarks.height, cheapest.landmarks.width = self.board.pricing.height, self.board.pricing.width
        with nogil:
            for group in range(origins.shape[0]):
                read_cell(self.board.grid.bits, &origins[group, 0], &origin)
                count = spans[group, 1] - spans[group, 0]
                searcher.cells = <Cell*>searcher.reserve(searcher.cells, &searcher.cell_capacity, count, sizeof(Cell))
                for at in range(count):
                    read_cell(self.board.grid.bits, &targets[spans[group, 0] + at, 0], searcher.cells + at)
                    poll_interrupt(searcher, 2)
                if cheapest is not None:
                    cheapest.measure(side, origin, searcher.cells, count, turn_cost, &costs[done])
                elif side == FORWARD:
                    costs[done] = _cost_of_route(searcher, origin, searcher.cells[0], turn_cost)
                else:
                    costs[done] = _cost_of_route(searcher, searcher.cells[0], origin, turn_cost)
                for at in range(count):
                    if not (may_end(self.board, origin) and may_end(self.board, searcher.cells[at])):
                        costs[done + at] = INFINITY
                    poll_interrupt(searcher, 2)
                done += count
        if cheapest is not None:
            cheapest.landmarks.costs = NULL
        self.release(searcher)

    cdef object best_route(self, Searcher searcher, Cell start, const Cell* goals, Py_ssize_t count, steering):
        cdef Query query = query_for(start, goals, count if may_end(self.board, start) else 0, _read_steering(steering))
        cdef SmallSearch small = take_search() if self.tries_small_board() else None
        with nogil:
            self.find(searcher, small, &query)
        release_search(small)
        found = as_found(searcher.path.corners, searcher.path.summary(self.board.pricing, &query.steering))
        self.release(searcher)
        return found

    cdef Py_ssize_t find(self, Searcher searcher, SmallSearch small, const Query* query) except -1 nogil:
        """Leave the best route in the searcher's path, and count its corners."""
        if small is None or find_on_small(small, self.small_board, self.board.grid, query, searcher.path) == UNKNOWN:
            return searcher.find(query)
        searcher.answered_by = SMALL_BOARD
        poll_interrupt(searcher, self.small_board.height * self.small_board.width)
        return searcher.path.count

    cdef inline bint tries_small_board(self) noexcept:
        return self.is_small and self.allowed >> SMALL_BOARD & 1

    cdef Cell on_board(self, (int, int) cell) except *:
        """In a batch, it comes from an array that another thread may have written to since Python checked it."""
        cdef int32_t[2] row_and_col = [cell[0], cell[1]]
        cdef Cell checked
        read_cell(self.board.grid.bits, row_and_col, &checked)
        return checked

    cdef Searcher take_searcher(self):
        """An idle searcher or a new one. It is handed back only after a search that ends well."""
        cdef Searcher searcher = None
        if self.idle_searchers:
            try:
                searcher = self.idle_searchers.pop(-1)
            except IndexError:  # another thread took it
                pass
        if searcher is None:
            searcher = Searcher.__new__(Searcher, self.board)
        searcher.allowed = self.allowed
        return searcher

    cdef int release(self, Searcher searcher) except -1:
        cdef int64_t cells = self.board.pricing.height * self.board.pricing.width
        self.last_method = searcher.answered_by
        if searcher.bytes_held() <= max(<int64_t>MOST_BYTES_KEPT, MOST_BYTES_KEPT_PER_CELL * cells):
            self.idle_searchers.append(searcher)
        return 0


cdef double _cost_of_route(Searcher searcher, Cell start, Cell goal, uint64_t turn_cost) except? -1 nogil:
    cdef Query query = query_for(start, &goal, 1, any_way(turn_cost))
    if same_cell(start, goal):
        return 0
    if not searcher.find(&query):
        return INFINITY
    return searcher.path.summary(searcher.board.pricing, &query.steering).cost


cdef Steering _read_steering(steering) except *:
    """From the API's record, in which None is an infinite turn cost, any heading, or no longest run."""
    turn_cost, start_heading, end_heading, min_run, max_run, strict_headings = steering
    cdef Steering result = any_way(turn_cost or 0)
    result.turns_first, result.strict_headings, result.min_run = turn_cost is None, strict_headings, min_run
    if start_heading is not None:
        result.start_heading = start_heading
    if end_heading is not None:
        result.end_heading = end_heading
    if max_run is not None:
        result.max_run = max_run
    return result
