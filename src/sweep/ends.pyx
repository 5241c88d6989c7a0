"""The ends of a path: how they join the run graph, and the short paths between them that the graph misjudges."""

from libc.stdint cimport int32_t

from ..common.compass cimport (
    FORWARD,
    axis_of,
    col_step,
    direction_towards,
    opposite,
    row_step,
)
from ..board.bitboard cimport Cell, cell_at, same_cell
from ..board.byteboard cimport can_enter, may_step, number_of
from .runs cimport NO_RUN, RunGraph


cdef void find_entries_by_rules(RunGraph graph, Py_ssize_t cell, int side, Entries* entries) noexcept nogil:
    """A free cell is on its own runs. A blocked one is a step from its neighbours', which may take a turn."""
    cdef Py_ssize_t neighbour
    cdef int direction, axis
    entries.count = 0
    if graph.board.free[cell]:
        for axis in range(graph.axes):
            _add(entries, graph.run_at[cell * graph.axes + axis], 0)
        return
    for direction in range(graph.board.directions):
        neighbour = cell + graph.board.step[direction]
        if not graph.board.free[neighbour]:
            continue
        if side == FORWARD and not may_step(graph.board, cell, direction):
            continue
        if side != FORWARD and not may_step(graph.board, neighbour, opposite(direction)):
            continue
        if graph.run_at[neighbour * graph.axes + axis_of(direction)] != NO_RUN:
            _add(entries, graph.run_at[neighbour * graph.axes + axis_of(direction)], 0)
        else:
            for axis in range(graph.axes):
                _add(entries, graph.run_at[neighbour * graph.axes + axis], 1)


cdef inline void _add(Entries* entries, int32_t run, int32_t turns) noexcept nogil:
    if run != NO_RUN:
        entries.each[entries.count].run, entries.each[entries.count].turns = run, turns
        entries.count += 1


cdef int32_t settle_short_path(RunGraph graph, Cell start, Cell goal, int32_t by_graph) noexcept nogil:
    """The true count, from the one that the graph gives, or -1.

    Near cells may be joined by single steps that lie on no run. Cells on twins seem to be a segment apart, but may need
    two, or three if they are blocked. Cells on dominated runs may share no hub on their best path.
    """
    cdef int direction
    if same_cell(start, goal):
        return 0
    if _in_sight(graph, start, goal):
        return 1
    if _bends_at(graph, start, cell_at(start.row, goal.col), goal):
        return 2
    if _bends_at(graph, start, cell_at(goal.row, start.col), goal):
        return 2
    for direction in range(graph.board.directions if are_near(start, goal) else 0):
        if _bends_at(graph, start, cell_at(start.row + row_step(direction), start.col + col_step(direction)), goal):
            return 2
    return 3 if by_graph == 1 else by_graph


cdef inline bint _is_free(RunGraph graph, Cell cell) noexcept nogil:
    return graph.board.free[number_of(graph.board, cell)]


cdef inline bint _bends_at(RunGraph graph, Cell start, Cell corner, Cell goal) noexcept nogil:
    return _is_free(graph, corner) and _in_sight(graph, start, corner) and _in_sight(graph, corner, goal)


cdef bint _in_sight(RunGraph graph, Cell start, Cell goal) noexcept nogil:
    """Whether one segment leads from the start to the goal."""
    cdef int direction = direction_towards(goal.row - start.row, goal.col - start.col)
    if not 0 <= direction < graph.board.directions:
        return False
    cdef Py_ssize_t step = graph.board.step[direction]
    cdef Py_ssize_t cell = number_of(graph.board, start), last = number_of(graph.board, goal) - step
    cdef const int32_t* run_at = graph.run_at + axis_of(direction)
    if not may_step(graph.board, last, direction):
        return False
    while cell != last:
        if not can_enter(graph.board, cell, direction):
            return False
        cell += step
        if run_at[cell * graph.axes] != NO_RUN and run_at[cell * graph.axes] == run_at[last * graph.axes]:
            return True
        if not graph.is_directed:  # then a line is one run, or is broken
            return cell == last
    return True
