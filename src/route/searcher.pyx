"""The selector: one thread's searches, and the choice among them. Each is made when it is first needed."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from ..board.bitboard cimport Cell, is_free, read_cell
from ..common.compass cimport EAST, FORWARD, SOUTH_EAST
from ..common.workspace cimport CACHE_LINE, Workspace, poll_interrupt
from .astar.general cimport GeneralSearch
from .astar.jump_points cimport JumpSearch
from .breadth_first cimport suits_breadth_first
from .direct cimport find_direct, find_in_single_file, is_single_file
from .limited_runs.dead_ends cimport DeadEnds
from .limited_runs.fringe_search cimport FringeSearch
from .limited_runs.packing cimport SCORE_BITS, packing_for
from .maze_route cimport MazeSearch
from .model.path cimport Path
from .model.query cimport ANY_HEADING, FOUND, NO_ROUTE, UNKNOWN, Answer, Query, Steering, any_way, limits_runs
from .model.survey cimport CLUTTER, CORRIDORS, ROOMS, survey
from .model.ticks cimport cost_limit, times
from .model.views cimport BoardViews, may_end
from .narrow.narrow_route cimport NarrowSearch
from .octile.search cimport OctileSearch
from .wavefront.cheapest cimport CheapestSearch, overwhelming_turn_cost


cdef enum:
    FIRST_LOOK_FOR_DEAD_ENDS = 128  # steps, which take about as long as two visits to a block
    # The wavefront remembers where it found no route, but takes about as long as this many long searches by jumps.
    SEARCHES_WORTH_A_REGION = 8
    BLOCKS_OF_A_LONG_FLOOD = 64
    NODES_OF_A_LONG_SEARCH = 512
    CELLS_OF_A_LONG_SEARCH = 4096
    # Spare turns when a finite cost stands in for an infinite one: a label holds one, and the ends may need four.
    SPARE_TURNS = 5
    # In steps. Past these, the searches that have a bound on turns are the quicker.
    CHEAP_TURN = 16
    COSTLIEST_NARROW_TURN = 128


@cython.final
cdef class Searcher(Workspace):
    def __cinit__(self, BoardViews board not None):
        self.board, self.path, self.allowed = board, Path.__new__(Path), ~0
        self.landscape = survey(board.grid.bits)
        # Among scattered walls the jumps have many ties, and the wavefront is up to four times as quick.
        self.suits_jumps = board.is_octile and self.landscape in (ROOMS, CORRIDORS)

    cdef Py_ssize_t find(self, const Query* query) except -1 nogil:
        """Leave the best route in `path`, and count its corners. There are none if there is no route."""
        cdef Answer answer = UNKNOWN if query.goal_count else NO_ROUTE
        if answer == UNKNOWN and _has_room_for_turns(self, &query.steering):
            answer = _find_quickly(self, query)
        if answer == UNKNOWN and query.steering.turns_first and self.board.pricing.costliest_step > 3:
            answer = _find_with_counted_turns(self, query)
        if answer == UNKNOWN:
            with gil:
                self._general = self._general or GeneralSearch(self.cheapest())
            self.answered_by, answer = GENERAL, FOUND if self._general.find(query) else NO_ROUTE
            if answer == FOUND:
                self._general.write_path(self.path)
        if answer == NO_ROUTE:
            self.path.count = 0
        return self.path.count

    cdef bint passes_over_wavefront(self, uint64_t turn_cost) except -1:
        """Whether a route between two free cells is mostly found by a search that is quicker than that."""
        cdef Steering steering = any_way(turn_cost)
        return self.board.is_plain or (self.suits_jumps and turn_cost == 0) or _suits_narrow_wavefront(self, &steering)

    cdef Py_ssize_t read_ends(self, const int32_t[:, ::1] cells, const int64_t[::1] costs) except -1:
        """Copy those of the cells on which a route may end, with their costs if any, and count them."""
        cdef Py_ssize_t count = 0, at
        cdef bint has_costs = costs is not None
        self.cells = <Cell*>self.reserve(self.cells, &self.cell_capacity, len(cells), sizeof(Cell))
        if has_costs:
            self.cell_costs = <int64_t*>self.reserve(
                self.cell_costs, &self.cell_cost_capacity, len(cells), sizeof(int64_t)
            )
        with nogil:
            for at in range(cells.shape[0]):
                read_cell(self.board.grid.bits, &cells[at, 0], self.cells + count)
                if has_costs:
                    self.cell_costs[count] = costs[at]
                count += may_end(self.board, self.cells[count])
                poll_interrupt(self, 2)
        return count

    cdef CheapestSearch cheapest(self):
        if self._cheapest is None:
            self._cheapest = CheapestSearch.__new__(CheapestSearch, self.board.grid, self.board.terrain())
        return self._cheapest

    cdef NarrowSearch narrow(self):
        if self._narrow is None:
            self._narrow = NarrowSearch.__new__(NarrowSearch, self.board)
        return self._narrow

    cdef int64_t bytes_held(self) noexcept:
        """In the lists that grow with a search."""
        cdef int64_t held = self.cell_capacity * sizeof(Cell) + self.cell_cost_capacity * sizeof(int64_t)
        if self._maze is not None:
            held += self._maze.bytes_held()
        if self._jumps is not None:
            held += self._jumps.bytes_held()
        if self._octile is not None:
            held += self._octile.bytes_held()
        if self._narrow is not None:
            held += self._narrow.bytes_held()
        if self._cheapest is not None:
            held += (self._cheapest.backward.pool.used + self._cheapest.forward.pool.used) * CACHE_LINE
        if self._fringe is not None:
            held += self._fringe.bytes_held()
        if self._general is not None:
            held += self._general.bytes_held()
        if self._unweighted is not None:
            held += self._unweighted.bytes_held()
        return held


cdef Answer _find_quickly(Searcher searcher, const Query* query) except? UNKNOWN nogil:
    """Try the searches that are quicker than the general one. The GIL is taken only to make one."""
    cdef bint any_runs = not limits_runs(&query.steering), has_rules = query.steering.strict_headings or not any_runs
    cdef Answer answer = UNKNOWN
    if not has_rules and query.goal_count == 1:
        answer = _find_on_simple_board(searcher, query)
    if answer != UNKNOWN:
        return answer

    if searcher._cheapest is None or (has_rules and searcher._dead_ends is None):
        with gil:
            searcher.cheapest()
            searcher._dead_ends = DeadEnds(searcher.board.terrain()) if has_rules else None
    if any_runs and tries(searcher, DIRECT):
        if find_direct(searcher.board, searcher._cheapest.terrain.board, query, searcher.path):
            return FOUND
    cdef int side
    for side in range(2 if has_rules and tries(searcher, DEAD_END) else 0):
        if searcher._dead_ends.is_cut_off(query, side, FIRST_LOOK_FOR_DEAD_ENDS):
            return NO_ROUTE
    if any_runs and tries(searcher, WAVEFRONT):
        answer = searcher._cheapest.find(query, searcher.path)
    if answer != UNKNOWN or not has_rules or not tries(searcher, FRINGE):
        return answer

    if searcher._fringe is None:
        with gil:
            try:
                searcher._fringe = FringeSearch(searcher._cheapest, searcher._dead_ends)
            except MemoryError:  # it asks for room for the whole board, where the general search needs a twelfth
                return UNKNOWN
    return searcher._fringe.find(query, searcher.path)


cdef Answer _find_on_simple_board(Searcher searcher, const Query* query) except? UNKNOWN nogil:
    """The searches that suit only some boards, for one goal and no rules."""
    if is_single_file(searcher.board.grid.bits) and tries(searcher, DIRECT):
        if searcher._bytes is None:
            with gil:
                searcher._bytes = searcher.board.grid.byteboard()
        return find_in_single_file(searcher._bytes, query.start, query.goals[0], searcher.path)
    if searcher._cheapest is not None and tries(searcher, WAVEFRONT):
        if searcher._cheapest.regions.separate(query.start, query.goals[0]):
            return NO_ROUTE

    cdef bint was_long
    cdef Answer answer
    if _suits_maze_search(searcher, query) and tries(searcher, BREADTH_FIRST):
        if searcher._maze.find(query.start, query.goals[0], searcher.path):
            return FOUND
        was_long = searcher._maze.reached[FORWARD].count >= CELLS_OF_A_LONG_SEARCH
    elif _has_plain_ends(searcher, query) and _suits_narrow_wavefront(searcher, &query.steering):
        if tries(searcher, DIRECT) and find_direct(searcher.board, None, query, searcher.path):
            return FOUND
        if searcher._narrow is None:
            with gil:
                searcher.narrow()
        searcher.answered_by, answer = NARROW_WAVEFRONT, searcher._narrow.find(query, searcher.path)
        if answer != NO_ROUTE:
            return answer
        was_long = searcher._narrow.was_long()
    elif searcher.board.is_plain and tries(searcher, JUMP_POINTS):
        if searcher._jumps is None:
            with gil:
                searcher._jumps = JumpSearch(
                    searcher.board.grid, searcher.board.line_bits(), searcher.board.pricing.least_step[EAST]
                )
        if searcher._jumps.find(query):
            searcher._jumps.write_path(searcher.path)
            return FOUND
        was_long = searcher._jumps.bound.flood.touched.count >= BLOCKS_OF_A_LONG_FLOOD
    elif _suits_octile_jumps(searcher, query) and tries(searcher, OCTILE_JUMPS):
        if searcher._octile is None:
            with gil:
                searcher._octile = OctileSearch.__new__(
                    OctileSearch,
                    searcher.board.line_bits(),
                    searcher.board.pricing.least_step[EAST],
                    searcher.board.pricing.least_step[SOUTH_EAST],
                )
        if searcher._octile.find(query.start, query.goals[0], searcher.path):
            return FOUND
        was_long = searcher._octile.graph.node_count >= NODES_OF_A_LONG_SEARCH
    else:
        return UNKNOWN

    searcher.searches_in_vain += was_long
    if searcher.searches_in_vain < SEARCHES_WORTH_A_REGION or not searcher.allowed >> WAVEFRONT & 1:
        return NO_ROUTE
    searcher.searches_in_vain = 0
    return UNKNOWN


cdef bint _suits_maze_search(Searcher searcher, const Query* query) except -1 nogil:
    """It makes that search too, since finding out takes the GIL."""
    if searcher.landscape != CORRIDORS or query.steering.turns_first or query.steering.turn_cost:
        return False
    if not (searcher.board.pricing.is_uniform and searcher.board.pricing.least_step[EAST]):
        return False
    if not searcher.has_asked_if_maze:
        with gil:
            if suits_breadth_first(searcher.board.grid.bits, searcher.board.terrain()):
                searcher._maze = MazeSearch(searcher.board.grid.byteboard())
        searcher.has_asked_if_maze = True
    return searcher._maze is not None and _has_plain_ends(searcher, query)


cdef inline bint _suits_octile_jumps(Searcher searcher, const Query* query) noexcept nogil:
    cdef const Steering* steering = &query.steering
    if not (searcher.suits_jumps or (searcher.board.is_octile and searcher.allowed == 1 << OCTILE_JUMPS)):
        return False
    return not (steering.turns_first or steering.turn_cost) and _has_plain_ends(searcher, query)


cdef inline bint _suits_narrow_wavefront(Searcher searcher, const Steering* steering) except -1 nogil:
    """It is the quickest where turns cost a little. Jumps are quicker where they can be used, except in clutter."""
    cdef uint64_t step = searcher.board.pricing.costliest_step
    cdef bint is_quickest = searcher.landscape == CLUTTER
    if searcher.board.is_plain:
        is_quickest &= not steering.turns_first and steering.turn_cost <= times(CHEAP_TURN, step)
    elif steering.turns_first:
        is_quickest = searcher.board.pricing.is_uniform
    elif steering.turn_cost:
        is_quickest = steering.turn_cost <= times(COSTLIEST_NARROW_TURN, step)
    return (is_quickest or searcher.allowed == 1 << NARROW_WAVEFRONT) and suits_narrow(searcher)


cdef inline bint _has_plain_ends(Searcher searcher, const Query* query) noexcept nogil:
    """Free cells, with no headings."""
    if query.steering.start_heading != ANY_HEADING or query.steering.end_heading != ANY_HEADING:
        return False
    return is_free(searcher.board.grid.bits, query.start) and is_free(searcher.board.grid.bits, query.goals[0])


cdef bint _has_room_for_turns(Searcher searcher, const Steering* steering) noexcept nogil:
    """Whether the huge cost that stands in for an infinite one lets a label hold the turns of an ordinary route."""
    if not steering.turns_first or searcher.board.pricing.costliest_step <= 3:
        return True
    cdef Py_ssize_t turns = (searcher.board.pricing.height + searcher.board.pricing.width) // 2 + SPARE_TURNS
    if limits_runs(steering):
        return times(turns, packing_for(searcher.board.pricing, steering).turn_cost) >> SCORE_BITS == 0
    if searcher.board.is_plain and not steering.strict_headings:
        return True
    return times(turns, overwhelming_turn_cost(searcher.board.pricing)) < cost_limit()


cdef Answer _find_with_counted_turns(Searcher searcher, const Query* query) except? UNKNOWN nogil:
    """For the fewest turns over heavy weights. Count them without the weights, then price a turn as high as will fit.

    If the cheapest route at that price makes no more turns, it is the cheapest of those that make the fewest.
    """
    if searcher._unweighted is None:
        with gil:
            searcher._unweighted = Searcher(searcher.board.unweighted())
    searcher._unweighted.allowed = searcher.allowed
    if not searcher._unweighted.find(query):
        searcher.answered_by = searcher._unweighted.answered_by
        return NO_ROUTE
    cdef Py_ssize_t fewest = searcher._unweighted.path.turns(&query.steering)
    cdef bint has_rules = query.steering.strict_headings or limits_runs(&query.steering)
    cdef uint64_t room = <uint64_t>1 << (SCORE_BITS - 1) if has_rules else cost_limit() // 2
    cdef Query priced = query[0]
    priced.steering.turns_first, priced.steering.turn_cost = False, room // (fewest + SPARE_TURNS)
    if _find_quickly(searcher, &priced) == FOUND and searcher.path.turns(&query.steering) == fewest:
        return FOUND
    return UNKNOWN
