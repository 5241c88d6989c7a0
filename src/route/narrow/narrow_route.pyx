"""A route by the narrow wavefront, whose ends are free cells with no heading."""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from ...board.bitboard cimport BLOCK, Cell
from ...common.compass cimport ACROSS, EAST, axis_of, distance, is_diagonal
from ...common.workspace cimport CACHE_LINE, Workspace, poll_interrupt
from ...sweep.flood cimport Flood
from ..model.path cimport Path
from ..model.pricing cimport neighbour
from ..model.query cimport FOUND, NO_ROUTE, UNKNOWN, Answer, Query
from ..model.views cimport BoardViews
from ..wavefront.trace cimport Corner
from .narrow_block cimport CELLS, Block, weights_of
from .narrow_wavefront cimport NarrowWavefront, block_number, blocks_made, label_at, numbered_block, place_in_block


cdef enum:
    FIRST_STAGE = 256  # visits; each stage doubles it
    LONG_SEARCH = 64  # blocks
    FORWARD_SHARE = 32  # the forward search makes one visit for this many
    DETOUR = 2  # a search begins only if a route this many times as long as the open field's would be in range
    # For the fewest turns. On the benchmark's maps this price, in steps, was high enough for nine routes in ten.
    HIGH_TURN_PRICE = 128
    MOST_SEGMENTS = 48  # with more, a route's cost would seldom be in range
    IS_CORNER = 16  # a cell's other marks are 1 << axis, once a ray along that axis has reached it at its least cost


@cython.final
cdef class NarrowSearch(Workspace):
    def __cinit__(self, BoardViews board not None):
        self.backward = NarrowWavefront.__new__(NarrowWavefront, board)

    cdef Answer find(self, const Query* query, Path path) except? UNKNOWN nogil:
        cdef Cell start = query.start, goal = query.goals[0]
        if query.steering.turns_first:
            return _find_fewest_turns(self, start, goal, path)
        return _race(self, start, goal, query.steering.turn_cost, path)

    cdef bint was_long(self) noexcept nogil:
        """Whether the last search covered much of the board."""
        return max(self.backward.visits, 0 if self.flood is None else self.flood.touched.count) >= LONG_SEARCH

    cdef int64_t bytes_held(self) noexcept:
        cdef int64_t lines = self.backward.pool.used + (0 if self.forward is None else self.forward.pool.used)
        return lines * CACHE_LINE + self.mark_capacity + self.corner_capacity * sizeof(Corner)


cdef Answer _find_fewest_turns(NarrowSearch search, Cell start, Cell goal, Path path) except? UNKNOWN nogil:
    """The sweep counts them. If the cheapest route at a high price for a turn makes no more, it is the answer."""
    if search.flood is None:
        with gil:
            search.flood = Flood(search.backward.board.grid.bits, search.backward.board.grid.step_masks())
        search.flood.most_segments = MOST_SEGMENTS
    cdef Py_ssize_t segments = search.flood.segments(start, goal)
    if segments < 0:
        return NO_ROUTE
    if segments > MOST_SEGMENTS:
        return UNKNOWN
    if _race(search, start, goal, HIGH_TURN_PRICE * search.backward.board.pricing.least_step[EAST], path) != FOUND:
        return UNKNOWN
    return FOUND if path.count - 1 == segments else UNKNOWN


cdef Answer _race(NarrowSearch search, Cell start, Cell goal, uint64_t turn_cost, Path path) except? UNKNOWN nogil:
    """A search from the goal finds at once that it is walled in. A slower one runs forward, in case the start is."""
    cdef Py_ssize_t apart = max(distance(start.row, goal.row), distance(start.col, goal.col))
    if not search.backward.reaches(turn_cost, DETOUR * apart):
        return UNKNOWN
    cdef int64_t visits = FIRST_STAGE
    cdef uint32_t enough = search.backward.units.exact_below
    search.backward.begin(&goal, 1, &start, False)
    while not search.backward.advance(enough, visits):
        if visits == FIRST_STAGE:
            if search.forward is None:
                with gil:
                    search.forward = NarrowWavefront.__new__(NarrowWavefront, search.backward.board)
            search.forward.reaches(turn_cost, 0)
            search.forward.begin(&start, 1, &goal, False)
        if search.forward.advance(enough, visits // FORWARD_SHARE):
            return _conclude(search, search.forward, path)
        visits *= 2
    cdef Answer answer = _conclude(search, search.backward, path)
    if answer == FOUND:
        path.reverse()
    return answer


cdef Answer _conclude(NarrowSearch search, NarrowWavefront front, Path path) except? UNKNOWN nogil:
    if label_at(front, front.target)[0] >= front.units.exact_below:
        return UNKNOWN if front.has_overflowed() else NO_ROUTE
    _trace(search, front, path)
    return FOUND


cdef int _trace(NarrowSearch search, NarrowWavefront front, Path path) except -1 nogil:
    """From the source to the target. As in `../wavefront/trace.pyx`, corners are taken breadth first."""
    cdef Py_ssize_t labels = blocks_made(front) * CELLS, level_begins = 0, level_ends, at
    cdef int direction
    search.marks = <uint8_t*>search.reserve(search.marks, &search.mark_capacity, labels, 1)
    memset(search.marks, 0, labels)
    search.corner_count = 0
    _add_corner(search, front.target, 0)
    while level_begins < search.corner_count:
        level_ends = search.corner_count
        for at in range(level_ends - 1, level_begins - 1, -1):  # the last to be found lies furthest along
            for direction in range(8 if front.rules.diagonal else 4):
                if _cast(search, front, at, direction):
                    return _write_path(search, path)
            poll_interrupt(search, 16)
        level_begins = level_ends
    raise AssertionError("a cost was found that no route has")


cdef inline bint _cast(NarrowSearch search, NarrowWavefront front, Py_ssize_t corner, int back) except -1 nogil:
    """Run a ray back from a corner, counting down its cost, and add the corners that it finds. True at the source."""
    cdef Cell cell = search.corners[corner].cell
    cdef uint32_t turn = front.units.turn, step = front.units.diagonal if is_diagonal(back) else front.units.straight
    cdef uint32_t left = label_at(front, cell)[0] - turn, label
    cdef uint8_t axis = 1 << axis_of(back)
    cdef uint8_t* mark
    cdef const Block* block = numbered_block(front, block_number(front, cell))
    cdef unsigned place = place_in_block(cell)
    while _has_move(block, place, back):
        cell = neighbour(cell, back)
        block, place = numbered_block(front, block_number(front, cell)), place_in_block(cell)
        if front.rules.weighted:
            step = weights_of(block)[place]
        if left < step:
            return False
        label, left = block.labels[place], left - step
        if label == 0 and left == 0:
            _add_corner(search, cell, corner)
            return True
        if left > label or left + turn < label:
            return False
        mark = search.marks + block.first_mark + place
        # Here the route came straight in at the cell's least cost. Every such ray has the same future, so one will do.
        if left + turn == label:
            if mark[0] & axis:
                return False
            mark[0] |= axis
        # Here it can have come in along another axis, and turned.
        if left == label and not mark[0] & IS_CORNER:
            mark[0] |= IS_CORNER
            _add_corner(search, cell, corner)
    return False


cdef inline bint _has_move(const Block* block, unsigned place, int direction) noexcept nogil:
    cdef unsigned row = place // BLOCK, col = place % BLOCK
    if axis_of(direction) == ACROSS:
        return block.moves[direction][col] >> row & 1
    return block.moves[direction][row] >> col & 1


cdef inline int _add_corner(NarrowSearch search, Cell cell, Py_ssize_t parent) except -1 nogil:
    cdef Py_ssize_t count = search.corner_count
    if count == search.corner_capacity:
        search.corners = <Corner*>search.reserve(search.corners, &search.corner_capacity, count + 1, sizeof(Corner))
    search.corners[count].cell, search.corners[count].parent, search.corner_count = cell, <uint32_t>parent, count + 1
    return 0


cdef int _write_path(NarrowSearch search, Path path) except -1 nogil:
    """The source is the last corner, and the target the first."""
    cdef Py_ssize_t at = search.corner_count - 1
    path.count = 0
    while at:
        path.append(search.corners[at].cell)
        at = search.corners[at].parent
    return path.append(search.corners[0].cell)
