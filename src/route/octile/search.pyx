"""Jump point search with bit scans (Harabor and Grastien), for uniform 8-way boards on which turns are free.

Of the cheapest routes that differ only in the order of their steps, it follows the one that goes diagonally first. That
route turns away from a straight line only where a wall beside it ends, so only those cells are nodes. Unlike the usual
search this one keeps every tie, since `turns.pyx` must choose among them.
"""

cimport cython
from libc.stdint cimport UINT64_MAX, int64_t, uint32_t, uint64_t, uint8_t

from ...board.bitboard cimport Cell, cell_at, same_cell
from ...common.compass cimport (
    ACROSS,
    DOWN,
    EAST,
    NORTH,
    NORTH_WEST,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    axis_of,
    col_step,
    direction_towards,
    opposite,
    reading_direction,
    row_step,
)
from ...common.heap cimport Heap, pop, push
from ...common.simd cimport highest_bit, load_word, lowest_bit
from ...common.workspace cimport Workspace, poll_interrupt
from ..model.line_bits cimport LineBits, is_free_in
from ..model.path cimport Path
from ..model.pricing cimport neighbour
from ..model.ticks cimport no_route
from .graph cimport NONE, JumpGraph, Link, Node, add_parent, node_at, octile_cost
from .turns cimport TurnCounter

cdef extern from "always_inline.h":
    pass


cdef enum:
    SCANNED = 56  # the cells that one load of a line of bits shows, besides the one before them
    # A jump that finds nothing so far ends in a node anyway, which keeps a short route cheap on a huge board.
    LONGEST_STRAIGHT_JUMP = 8 * SCANNED
    LONGEST_DIAGONAL_JUMP = 32
    MOST_LANDINGS = 4 * (2 * LONGEST_DIAGONAL_JUMP + 2) + 1  # from one node, and one more that is not counted

    FIRST_STAGE = 128  # nodes; each stage doubles it
    BACKWARD_SHARE = 32

    ALL_DIRECTIONS = 0xFF
    WORK_PER_NODE = 256


# Where a jump ends.
cdef struct Landing:
    Cell cell
    uint64_t cost
    int direction


# A row or a column, as bits.
cdef struct Line:
    const uint8_t* bits
    Py_ssize_t stride  # to the next
    const uint8_t* with_goal  # the one that the goal is in


@cython.final
cdef class OctileSearch(Workspace):
    def __cinit__(self, LineBits lines not None, uint64_t straight, uint64_t diagonal):
        """A diagonal step costs more than one straight step, and less than two. Neither costs 2**32."""
        self.graph, self.open_list = JumpGraph.__new__(JumpGraph, lines, straight, diagonal), Heap.__new__(Heap)
        self.turns = TurnCounter.__new__(TurnCounter, self.graph)

    cdef bint find(self, Cell start, Cell goal, Path path) except -1 nogil:
        """The route with the fewest turns of the cheapest between two free cells. False if there is none.

        A slower search runs from the goal beside this one, in case the goal is walled in.
        """
        cdef int64_t nodes = FIRST_STAGE
        _begin(self, start, goal)
        while not _run(self, nodes):
            if self.backward is None:
                with gil:
                    self.backward = OctileSearch(self.graph.lines, self.graph.straight, self.graph.diagonal)
            if nodes == FIRST_STAGE:
                _begin(self.backward, goal, start)
            if _run(self.backward, nodes // BACKWARD_SHARE):
                if self.backward.graph.nodes[self.backward.last].cost == no_route():
                    return False
            nodes *= 2
        if self.graph.nodes[self.last].cost == no_route():
            return False
        self.turns.write_route(self.first, self.last, path)
        return True

    cdef int64_t bytes_held(self) noexcept:
        return self.graph.node_capacity * sizeof(Node) + self.graph.link_capacity * sizeof(Link)


cdef int _begin(OctileSearch search, Cell start, Cell goal) except -1 nogil:
    search.graph.clear()
    search.goal, search.open_list.count = goal, 0
    search.first, search.last = node_at(search.graph, start), node_at(search.graph, goal)
    cdef Node* node = search.graph.nodes + search.first
    node.cost, node.parents, node.arrivals, node.waiting = 0, NONE, ALL_DIRECTIONS, ALL_DIRECTIONS
    return push(search.open_list, 0, 0, search.first)


cdef bint _run(OctileSearch search, int64_t most_nodes) except -1 nogil:
    """Expand every node that could lie on a cheapest route. False if that many more are not enough."""
    cdef uint32_t node
    while search.open_list.count and search.open_list.entries[0].major <= search.graph.nodes[search.last].cost:
        if most_nodes == 0:
            return False
        node, most_nodes = pop(search.open_list).item, most_nodes - 1
        if node != search.last and search.graph.nodes[node].waiting:
            _expand(search, node)
            poll_interrupt(search, WORK_PER_NODE)
    return True


cdef inline int _expand(OctileSearch search, uint32_t number) except -1 nogil:
    """Go on in each way that a node was reached, and round the end of any wall that lay beside that way."""
    cdef Node* node = search.graph.nodes + number
    cdef Cell cell = node.cell, behind
    cdef int arrivals = node.waiting, onward = arrivals, direction, side, aside
    node.waiting = 0
    for direction in range(4):
        if arrivals >> direction & 1:
            behind = neighbour(cell, opposite(direction))
            for side in range(2):
                aside = reading_direction(1 - axis_of(direction)) + side
                if _is_free(search, neighbour(cell, aside)) & ~_is_free(search, neighbour(behind, aside)):
                    onward |= 1 << aside | 1 << _between(direction, aside)
    # The landings are listed first, so that a scan has no branch on what it finds.
    cdef Landing[MOST_LANDINGS] landings
    cdef Landing* last = landings
    cdef const Landing* landing = landings
    while onward:
        direction, onward = lowest_bit(onward), onward & (onward - 1)
        last = _jump(search, cell, node.cost, direction, last)
    while landing < last:
        _reach(search, number, landing.cell, landing.cost, landing.direction)
        landing += 1
    return 0


cdef inline int _between(int first, int second) noexcept nogil:
    return direction_towards(row_step(first) + row_step(second), col_step(first) + col_step(second))


cdef inline bint _is_free(OctileSearch search, Cell cell) noexcept nogil:
    return is_free_in(search.graph.lines, cell)


cdef inline Landing* _jump(OctileSearch search, Cell cell, uint64_t cost, int direction, Landing* last) noexcept nogil:
    """Add to a list of landings, and return its new end. Each call has its directions as constants."""
    if direction == EAST:
        _jump_straight(search, cell, cost, _line_through(search, cell, ACROSS), EAST, &last)
    elif direction == WEST:
        _jump_straight(search, cell, cost, _line_through(search, cell, ACROSS), WEST, &last)
    elif direction == SOUTH:
        _jump_straight(search, cell, cost, _line_through(search, cell, DOWN), SOUTH, &last)
    elif direction == NORTH:
        _jump_straight(search, cell, cost, _line_through(search, cell, DOWN), NORTH, &last)
    elif direction == SOUTH_EAST:
        return _sweep_quadrant(search, cell, cost, SOUTH, EAST, last)
    elif direction == NORTH_WEST:
        return _sweep_quadrant(search, cell, cost, NORTH, WEST, last)
    elif direction == SOUTH_WEST:
        return _sweep_quadrant(search, cell, cost, SOUTH, WEST, last)
    else:
        return _sweep_quadrant(search, cell, cost, NORTH, EAST, last)
    return last


cdef inline Line _line_through(OctileSearch search, Cell cell, int axis) noexcept nogil:
    cdef Py_ssize_t stride = search.graph.lines.stride[axis]
    cdef const uint8_t* first = search.graph.lines.bits[axis]
    if axis == ACROSS:
        return Line(first + cell.row * stride, stride, first + search.goal.row * stride)
    return Line(first + cell.col * stride, stride, first + search.goal.col * stride)


cdef inline Landing* _sweep_quadrant(
    OctileSearch search, Cell cell, uint64_t cost, int vertical, int horizontal, Landing* last
) noexcept nogil:
    """Step along a diagonal, and from each of its cells jump in the two directions beside it."""
    if not (_is_free(search, neighbour(cell, vertical)) & _is_free(search, neighbour(cell, horizontal))):
        return last
    cdef Line row = _line_through(search, cell, ACROSS), column = _line_through(search, cell, DOWN)
    cdef Cell goal = search.goal
    cdef int sides_free
    for _ in range(LONGEST_DIAGONAL_JUMP):
        cell, cost = neighbour(neighbour(cell, vertical), horizontal), cost + search.graph.diagonal
        row.bits += row_step(vertical) * row.stride
        column.bits += col_step(horizontal) * column.stride
        if not row.bits[cell.col >> 3] >> (cell.col & 7) & 1:
            return last
        if same_cell(cell, goal):
            break
        sides_free = _jump_straight(search, cell, cost, row, horizontal, &last)
        if not sides_free & _jump_straight(search, cell, cost, column, vertical, &last):
            return last
    last.cell, last.cost, last.direction = cell, cost, _between(vertical, horizontal)
    return last + 1


cdef inline int _jump_straight(
    OctileSearch search, Cell cell, uint64_t cost, Line line, int direction, Landing** last
) noexcept nogil:
    """Reach the goal, or the first cell at which a wall beside the line has just ended. 1 if the first step is free."""
    cdef bint is_across = axis_of(direction) == ACROSS
    cdef Py_ssize_t onward = -1 if direction & 1 else 1, at = cell.col if is_across else cell.row
    cdef Py_ssize_t passed = 0, found, to_goal
    cdef uint64_t own, left, right, stops
    cdef int at_wall = False
    while True:
        own, left = _ahead(line.bits, at, direction), _ahead(line.bits - line.stride, at, direction)
        right = _ahead(line.bits + line.stride, at, direction)
        if onward > 0:
            stops = (~own >> 1 | left >> 1 & ~left | right >> 1 & ~right) & ((<uint64_t>1 << SCANNED) - 1)
        else:
            stops = (~own << 1 | left << 1 & ~left | right << 1 & ~right) & ~(UINT64_MAX >> SCANNED)
        if stops:
            found = 1 + (lowest_bit(stops) if onward > 0 else 63 - highest_bit(stops))
            at_wall = not (own >> found if onward > 0 else own >> (63 - found)) & 1
            passed += found
            break
        at, passed = at + onward * SCANNED, passed + SCANNED
        if passed == LONGEST_STRAIGHT_JUMP:
            break
    if line.bits == line.with_goal:
        to_goal = (search.goal.col - cell.col if is_across else search.goal.row - cell.row) * onward
        if 0 < to_goal < passed:
            passed, at_wall = to_goal, False
    last[0].cell = cell_at(cell.row + passed * row_step(direction), cell.col + passed * col_step(direction))
    last[0].cost, last[0].direction = cost + passed * search.graph.straight, direction
    last[0] += 1 - at_wall
    return passed > at_wall


cdef inline uint64_t _ahead(const uint8_t* line, Py_ssize_t at, int direction) noexcept nogil:
    """A cell and those beyond it: from the lowest bit up for E and S, and from the highest down for W and N."""
    if direction & 1:
        return load_word(line + (at >> 3) - 7) << (7 - (at & 7))
    return load_word(line + (at >> 3)) >> (at & 7)


cdef inline int _reach(OctileSearch search, uint32_t parent, Cell cell, uint64_t cost, int direction) except -1 nogil:
    cdef uint64_t estimate = cost + octile_cost(search.graph, cell, search.goal)
    if estimate > search.graph.nodes[search.last].cost:
        return 0
    cdef uint32_t number = node_at(search.graph, cell)
    cdef Node* node = search.graph.nodes + number
    if cost > node.cost:
        return 0
    if cost < node.cost:
        node.cost, node.parents, node.arrivals, node.waiting = cost, NONE, 0, 0
    add_parent(search.graph, node, parent)
    if node.arrivals >> direction & 1:
        return 0
    cdef bint is_listed = node.waiting != 0
    node.arrivals, node.waiting = node.arrivals | 1 << direction, node.waiting | 1 << direction
    if not is_listed:
        push(search.open_list, estimate, 0, number)
    return 0
