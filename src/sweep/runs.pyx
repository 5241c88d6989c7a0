"""The run graph. A node is a straight run of free cells, and an edge joins two runs that cross.

The fewest segments is the fewest nodes on a path. Two things make the graph smaller than that: a run of one cell is
left out, and without diagonals, equal runs that lie side by side share a node. Both can mislead only about paths of
one or two segments, which `segments_given` settles from the board.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t

from ..common.compass cimport col_step, distance, row_step
from ..common.workspace cimport Workspace, poll_interrupt
from ..board.bitboard cimport Cell, cell_at, same_cell
from ..board.byteboard cimport Byteboard, can_enter, number_of, may_step


cdef struct Run:
    int32_t first
    int32_t length
    int axis


@cython.final
cdef class RunGraph(Workspace):
    def __cinit__(self, Byteboard board not None):
        self.board, self.axes = board, board.directions // 2

    cdef bint build(self, int64_t most_bytes) except -1 nogil:
        """False if the graph would take more memory than that."""
        most_bytes -= <int64_t>self.board.size * self.axes * sizeof(int32_t)
        if most_bytes < 0:
            return False
        self.run_at = <int32_t*>self.alloc_zeroed(<int64_t>self.board.size * self.axes, sizeof(int32_t))
        cdef Run* runs = NULL
        cdef Run run
        cdef Py_ssize_t cell, capacity = 0
        cdef int axis
        self.count = 1
        for cell in range(self.board.size):
            if not self.board.free[cell]:
                continue
            for axis in range(self.axes):
                if self.run_at[cell * self.axes + axis] == 0 and can_enter(self.board, cell, 2 * axis):
                    run.first, run.axis = <int32_t>cell, axis
                    if _number_run(self, &run) == self.count:
                        runs = <Run*>self.reserve(runs, &capacity, self.count + 1, sizeof(Run))
                        runs[self.count] = run
                        self.count += 1
                        most_bytes -= sizeof(Run) + sizeof(int64_t)
                        if most_bytes < 0:
                            return False
                    poll_interrupt(self, 4 * run.length)
        return _join_runs(self, runs, most_bytes // sizeof(int32_t))

    cdef int64_t size_in_bytes(self) noexcept nogil:
        cdef int64_t numbers = <int64_t>self.board.size * self.axes + self.first_edge[self.count]
        return numbers * sizeof(int32_t) + self.count * (sizeof(Run) + sizeof(int64_t))

    cdef void find_exits(self, Cell cell, Exits* exits) noexcept nogil:
        cdef Py_ssize_t number = number_of(self.board, cell)
        cdef const int32_t* runs = self.run_at + number * self.axes
        cdef int axis, direction, count = 0
        cdef bint straight
        if self.board.free[number]:
            for axis in range(self.axes):
                exits.run[count], exits.before[count] = runs[axis], 0
                count += runs[axis] != 0
        elif self.axes == 2:
            for direction in range(4):
                runs = self.run_at + (number + self.board.step[direction]) * 2
                straight = runs[direction >> 1] != 0
                exits.run[count], exits.before[count] = runs[direction >> 1 ^ (not straight)], not straight
                count += exits.run[count] != 0
        else:
            for direction in range(8):
                if can_enter(self.board, number, direction):
                    runs = self.run_at + (number + self.board.step[direction]) * 4
                    straight = runs[direction >> 1] != 0
                    for axis in range(4):
                        if runs[axis] and (axis == direction >> 1 or not straight):
                            exits.run[count], exits.before[count] = runs[axis], not straight
                            count += 1
        exits.count = count

    cdef int32_t segments_given(self, Cell start, Cell goal, int32_t through_runs) noexcept nogil:
        """The true count, from the one that the graph gives, or -1."""
        cdef bint near = distance(start.row, goal.row) <= 2 and distance(start.col, goal.col) <= 2
        cdef int direction
        if through_runs != 1 and not near:
            return through_runs
        if same_cell(start, goal):
            return 0
        if _in_sight(self, start, goal):
            return 1
        if _bends_at(self, start, cell_at(start.row, goal.col), goal):
            return 2
        if _bends_at(self, start, cell_at(goal.row, start.col), goal):
            return 2
        for direction in range(self.board.directions):
            if _bends_at(self, start, cell_at(start.row + row_step(direction), start.col + col_step(direction)), goal):
                return 2
        return 3 if through_runs == 1 else through_runs


cdef int32_t _number_run(RunGraph graph, Run* run) noexcept nogil:
    """Measure a run, and mark its cells with its twin's number or the next new one."""
    cdef Py_ssize_t step = graph.board.step[2 * run.axis], last = run.first, cell, beside
    cdef int32_t* run_at = graph.run_at + run.axis
    cdef int32_t number = <int32_t>graph.count, twin
    run.length = 1
    while can_enter(graph.board, last, 2 * run.axis):
        last += step
        run.length += 1
    if graph.axes == 2:
        beside = graph.board.step[3 - 2 * run.axis]
        twin = run_at[2 * (run.first + beside)]
        if twin and run_at[2 * (last + beside)] == twin:
            if not graph.board.free[run.first + beside - step] and not graph.board.free[last + beside + step]:
                number = twin
    cell = run.first
    while cell <= last:
        run_at[cell * graph.axes] = number
        cell += step
    return number


cdef bint _join_runs(RunGraph graph, const Run* runs, int64_t most_edges) except -1 nogil:
    cdef Py_ssize_t number, cell, count = 0, capacity = 0
    cdef int32_t crossing, last
    cdef int axis
    cdef Run run
    graph.first_edge = <int64_t*>graph.alloc_zeroed(graph.count + 1, sizeof(int64_t))
    for number in range(1, graph.count):
        run, cell, last = runs[number], runs[number].first, 0
        if count + <int64_t>run.length * (graph.axes - 1) > most_edges:
            return False
        graph.edges = <int32_t*>graph.reserve(graph.edges, &capacity, count + run.length * graph.axes, sizeof(int32_t))
        for _ in range(run.length):
            for axis in range(graph.axes):
                crossing = graph.run_at[cell * graph.axes + axis]
                if axis != run.axis:
                    graph.edges[count] = crossing
                    count += (crossing != 0) & (crossing != last)
                    last = crossing
            cell += graph.board.step[2 * run.axis]
        graph.first_edge[number + 1] = count
        poll_interrupt(graph, 4 * run.length)
    return True


cdef bint _bends_at(RunGraph graph, Cell start, Cell corner, Cell goal) noexcept nogil:
    if not graph.board.free[number_of(graph.board, corner)]:
        return False
    return _in_sight(graph, start, corner) and _in_sight(graph, corner, goal)


cdef bint _in_sight(RunGraph graph, Cell a, Cell b) noexcept nogil:
    """Whether one segment joins two cells."""
    cdef Py_ssize_t first = number_of(graph.board, a), last = number_of(graph.board, b)
    cdef Py_ssize_t down = distance(a.row, b.row), across = distance(a.col, b.col)
    if first == last or (down and across and (down != across or graph.axes == 2)):
        return False
    cdef int axis = 0 if down == 0 else 1 if across == 0 else 2 if (a.row < b.row) == (a.col < b.col) else 3
    cdef Py_ssize_t step = graph.board.step[2 * axis]
    first, last = min(first, last), max(first, last)
    if not may_step(graph.board, first, 2 * axis) or not may_step(graph.board, last, 2 * axis + 1):
        return False
    first, last = first + step, last - step
    if first >= last:
        return first > last or graph.board.free[first]
    cdef int32_t run = graph.run_at[first * graph.axes + axis]
    return run != 0 and run == graph.run_at[last * graph.axes + axis]
