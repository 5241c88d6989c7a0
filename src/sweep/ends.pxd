from libc.stdint cimport int32_t, uint32_t

from ..common.compass cimport ACROSS, DOWN, axis_of, distance
from ..board.bitboard cimport Cell
from .runs cimport NO_RUN, RunGraph


cdef enum:
    MOST_ENTRIES = 24  # for a blocked cell: 8 neighbours, each with runs on the 3 other axes
    NEAR = 2  # cells apart; a path between cells that are farther always lies along some run
    LONGEST_DETOUR = 4  # segments; two dominated runs that cross are also joined by way of their two dominators


# A run by which a path can leave its start or come to its goal, and the turns between that end and the run.
cdef struct Entry:
    int32_t run
    int32_t turns


cdef struct Entries:
    Py_ssize_t count
    Entry[MOST_ENTRIES] each


cdef void find_entries_by_rules(RunGraph graph, Py_ssize_t cell, int side, Entries* entries) noexcept nogil
cdef int32_t settle_short_path(RunGraph graph, Cell start, Cell goal, int32_t by_graph) noexcept nogil


cdef inline void find_entries(RunGraph graph, Py_ssize_t cell, int side, Entries* entries) noexcept nogil:
    """Without diagonals, NO_RUN stands in for a missing entry, so that loops over them have a steady length."""
    cdef const int32_t* runs
    cdef int direction, axis, must_turn
    if graph.axes != 2 or (graph.board.exits != NULL and not graph.board.free[cell]):
        find_entries_by_rules(graph, cell, side, entries)
    elif graph.board.free[cell]:
        entries.count = 2
        entries.each[0].run, entries.each[0].turns = graph.run_at[2 * cell + ACROSS], 0
        entries.each[1].run, entries.each[1].turns = graph.run_at[2 * cell + DOWN], 0
    else:
        entries.count = 4
        for direction in range(4):
            runs, axis = graph.run_at + 2 * (cell + graph.board.step[direction]), axis_of(direction)
            must_turn = runs[axis] == NO_RUN
            entries.each[direction].run, entries.each[direction].turns = runs[axis ^ must_turn], must_turn


cdef inline bint are_near(Cell start, Cell goal) noexcept nogil:
    return (distance(start.row, goal.row) <= NEAR) & (distance(start.col, goal.col) <= NEAR)


cdef inline bint may_be_misjudged(Cell start, Cell goal, int32_t by_graph) noexcept nogil:
    return (<uint32_t>by_graph <= LONGEST_DETOUR) | are_near(start, goal)
