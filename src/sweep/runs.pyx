"""The run graph. A node is a run: a straight stretch of free cells along which a path may go both ways.

An edge joins two runs that cross, and costs a turn. Where a one-way step leads from one run into the next on its line,
a directed edge joins them for nothing. Two things make the graph smaller than that. A cell that no step leaves or
enters along an axis has no run there. And without diagonals, twins share a node: runs of one extent that lie side by
side.

A run is dominated if one beside it crosses all that it does. A path may start or end on it, but never needs to pass
along it. On maps of rooms or streets, three runs in four are, and the index does not make them hubs.

All three savings can mislead only about paths of one or two segments, which ends.pyx settles from the board.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from ..common.compass cimport ACROSS, BACKWARD, DOWN, FORWARD, is_diagonal, opposite, reading_direction
from ..common.simd cimport (
    VECTOR_BYTES,
    lowest_bit,
    vec,
    vec_and,
    vec_bytes,
    vec_equal,
    vec_load,
    vec_nonzero_bits,
    vec_or,
    vec_true_bits,
)
from ..common.workspace cimport Workspace, poll_interrupt
from ..board.byteboard cimport MARGIN
from ..board.engine cimport Grid


cdef enum:
    # A cell's links have two bits for each axis, about the next cell on that axis in reading order.
    THERE = 1
    BACK = 2
    BOTH_WAYS = THERE | BACK

cdef enum:
    REGIONS_A_SIDE = 8  # so that a set of regions fits in a word


cdef struct Run:
    int32_t first
    int32_t length
    int32_t axis


@cython.final
cdef class RunGraph(Workspace):
    pass


def build_run_graph(Grid grid not None, int64_t most_bytes):
    """The board's graph, or None if building it would take more memory than that."""
    cdef int axes = 4 if grid.bits.diagonal else 2
    cdef int64_t cells = <int64_t>(grid.bits.height + 2 * MARGIN) * (grid.bits.width + 2 * MARGIN)
    cdef int64_t kept = cells * (axes * sizeof(int32_t) + 1 + (grid.exits is not None))  # the byteboard included
    if kept + cells > most_bytes:
        return None
    cdef RunGraph graph = RunGraph()
    cdef _Builder builder = _Builder()
    graph.board, graph.axes, graph.size_in_bytes = grid.byteboard(), axes, kept
    builder.graph, builder.spare_bytes = graph, most_bytes - kept - cells
    cdef bint fits
    with nogil:
        builder.find_links()
        fits = builder.number_runs() and builder.join_runs()
    return graph if fits else None


@cython.final
cdef class _Builder(Workspace):
    """Owns what is needed only while the graph is built."""

    cdef RunGraph graph
    cdef uint8_t* links
    cdef Run* runs
    cdef Py_ssize_t run_capacity
    cdef int64_t most_edges, spare_bytes

    cdef int find_links(self) except -1 nogil:
        """Note which steps between free cells are allowed. Each loop is simple enough to be vectorised."""
        cdef Py_ssize_t stride = self.graph.board.stride, row, first, end, cell, step, beside
        cdef const uint8_t* free = self.graph.board.free
        cdef const uint8_t* exits = self.graph.board.exits
        cdef uint8_t* links = <uint8_t*>self.alloc_zeroed(self.graph.board.size + VECTOR_BYTES, 1)
        cdef uint8_t is_open, both, there, back, there_bit, back_bit
        cdef int axis, direction
        self.links = links
        for row in range(1, self.graph.board.size // stride - 1):
            first, end = row * stride + 1, (row + 1) * stride - 1
            for axis in range(self.graph.axes):
                direction = reading_direction(axis)
                step, both = self.graph.board.step[direction], BOTH_WAYS << 2 * axis
                beside = step - stride if is_diagonal(direction) and not self.graph.board.cut_corners else 0
                for cell in range(first, end):
                    is_open = free[cell] & free[cell + step] & free[cell + beside] & free[cell + step - beside]
                    links[cell] |= both & -is_open
                if exits != NULL:
                    # The bits of a direction and of its opposite are just where this axis has THERE and BACK.
                    there_bit, back_bit = 1 << direction, 1 << opposite(direction)
                    for cell in range(first, end):
                        there, back = exits[cell] & there_bit, exits[cell + step] & back_bit
                        links[cell] &= there | back | ~both
            poll_interrupt(self, stride)
        return 0

    cdef bint number_runs(self) except -1 nogil:
        """Fill `run_at`. A run begins at any linked cell that is not linked both ways with the one before it."""
        cdef Py_ssize_t size = self.graph.board.size, stride = self.graph.board.stride, cell = stride + 1
        cdef vec both, here, before
        cdef uint32_t beginnings
        cdef int axis
        self.graph.run_at = <int32_t*>self.graph.alloc_zeroed(<int64_t>size * self.graph.axes, sizeof(int32_t))
        self.graph.count = 1
        while cell < size - stride:
            for axis in range(self.graph.axes):
                both = vec_bytes(BOTH_WAYS << 2 * axis)
                here = vec_and(both, vec_load(self.links + cell))
                before = vec_and(both, vec_load(self.links + cell - self.graph.board.step[reading_direction(axis)]))
                beginnings = vec_nonzero_bits(vec_or(here, before)) & ~vec_true_bits(vec_equal(before, both))
                while beginnings:
                    self.add_run(cell + lowest_bit(beginnings), axis)
                    beginnings &= beginnings - 1
            if self.spare_bytes < 0:
                return False
            poll_interrupt(self, 2)
            cell += VECTOR_BYTES
        return True

    cdef inline int link(self, Py_ssize_t cell, int axis) noexcept nogil:
        return self.links[cell] >> 2 * axis & BOTH_WAYS

    cdef inline int add_run(self, Py_ssize_t first, int axis) except -1 nogil:
        """Measure a run, and mark its cells with its twin's number or with a new one."""
        cdef Py_ssize_t step = self.graph.board.step[reading_direction(axis)], last = first, length = 1
        cdef Py_ssize_t axes = self.graph.axes
        cdef const uint8_t* links = self.links
        cdef uint8_t both = BOTH_WAYS << 2 * axis
        while links[last] & both == both:
            last, length = last + step, length + 1
        cdef int32_t number = self.twin_of(first, last, axis) if axes == 2 else NO_RUN
        if number == NO_RUN:
            number = <int32_t>self.graph.count
            if number >= self.run_capacity:
                self.runs = <Run*>self.reserve(self.runs, &self.run_capacity, number + 1, sizeof(Run))
            self.runs[number].first, self.runs[number].length = <int32_t>first, <int32_t>length
            self.runs[number].axis = axis
            self.graph.count += 1
            self.graph.is_directed |= self.link(last, axis) != 0
            self.most_edges += length * (axes - 1) + EDGE_GROUP - 1
            self.spare_bytes -= 3 * sizeof(Run)  # while `runs` grows, it may be there two and a half times
        cdef int32_t* mark = self.graph.run_at + first * axes + axis
        for _ in range(length):
            mark[0] = number
            mark += step * axes
        return poll_interrupt(self, length)

    cdef inline int32_t twin_of(self, Py_ssize_t first, Py_ssize_t last, int axis) noexcept nogil:
        """The run above or to the left, if it has the same extent and a path may go anywhere between the two."""
        cdef int crossing = DOWN if axis == ACROSS else ACROSS
        cdef Py_ssize_t step = self.graph.board.step[reading_direction(axis)]
        cdef Py_ssize_t beside = -self.graph.board.step[reading_direction(crossing)]
        cdef const int32_t* run_at = self.graph.run_at + axis
        cdef int32_t twin = run_at[2 * (first + beside)]
        if twin == NO_RUN:
            return NO_RUN
        cdef int ends_linked = (
            self.link(first - step, axis) | self.link(last, axis)
            | self.link(first + beside - step, axis) | self.link(last + beside, axis)
        )
        if ends_linked | (run_at[2 * (last + beside)] != twin):
            return NO_RUN
        return twin if self.is_open_to(first, last, axis, beside) else NO_RUN

    cdef inline bint is_open_to(self, Py_ssize_t first, Py_ssize_t last, int axis, Py_ssize_t beside) noexcept nogil:
        """Whether the exits allow steps both ways between each cell of a run and the free cell beside it."""
        while self.graph.board.exits != NULL and first <= last:
            if self.link(first + min(beside, 0), DOWN if axis == ACROSS else ACROSS) != BOTH_WAYS:
                return False
            first += self.graph.board.step[reading_direction(axis)]
        return True

    cdef inline bint is_within_next(self, Py_ssize_t number, Py_ssize_t beside) noexcept nogil:
        """Whether a run lies within the extent of the next one to a side, past any twins."""
        cdef Run run = self.runs[number]
        cdef Py_ssize_t step = self.graph.board.step[reading_direction(run.axis)]
        cdef Py_ssize_t first = run.first, span = (run.length - 1) * step
        cdef const int32_t* run_at = self.graph.run_at + run.axis
        cdef int has_one_way_end = self.link(first - step, run.axis) | self.link(first + span, run.axis)
        while run_at[2 * (first + beside)] == number:
            first += beside
        cdef int32_t next_run = run_at[2 * (first + beside)]
        cdef bint is_within = (next_run != NO_RUN) & (next_run == run_at[2 * (first + span + beside)])
        return is_within & (has_one_way_end == 0) & self.is_open_to(first, first + span, run.axis, beside)

    cdef bint join_runs(self) except -1 nogil:
        cdef Py_ssize_t count = self.graph.count, number, beside
        cdef int64_t numbers = self.most_edges + 1 + (count + 1) + 4 * count * self.graph.is_directed
        cdef int64_t size = numbers * sizeof(int32_t) + 2 * count
        if size > self.spare_bytes:
            return False
        self.graph.size_in_bytes += size
        self.graph.edges = <int32_t*>self.graph.alloc_uninitialized(self.most_edges + 1, sizeof(int32_t))
        self.graph.first_edge = <int32_t*>self.graph.alloc_zeroed(count + 1, sizeof(int32_t))
        self.graph.region = <uint8_t*>self.graph.alloc_zeroed(count, 1)
        self.graph.is_dominated = <uint8_t*>self.graph.alloc_zeroed(count, 1)
        if self.graph.is_directed:
            self.graph.onward[FORWARD] = <int32_t*>self.graph.alloc_zeroed(2 * count, sizeof(int32_t))
            self.graph.onward[BACKWARD] = <int32_t*>self.graph.alloc_zeroed(2 * count, sizeof(int32_t))
        for number in range(1, count):
            self.list_crossings(number)
            self.graph.region[number] = self.region_of(self.runs[number])
            if self.graph.axes == 2:
                beside = self.graph.board.stride if self.runs[number].axis == ACROSS else 1
                self.graph.is_dominated[number] = (
                    self.is_within_next(number, -beside) | self.is_within_next(number, beside)
                )
            if self.graph.is_directed:
                self.join_to_next(number)
            poll_interrupt(self, 8 + 2 * self.runs[number].length)
        return True

    cdef inline void list_crossings(self, Py_ssize_t number) noexcept nogil:
        cdef Run run = self.runs[number]
        cdef Py_ssize_t axes = self.graph.axes, count = self.graph.first_edge[number], other
        cdef Py_ssize_t step = self.graph.board.step[reading_direction(run.axis)] * axes
        cdef const int32_t* run_at
        cdef int32_t* edges = self.graph.edges
        cdef int32_t crossing, previous
        for other in range(1, axes):
            run_at, previous = self.graph.run_at + run.first * axes + (run.axis ^ other), NO_RUN
            for _ in range(run.length):
                edges[count] = crossing = run_at[0]
                count += (crossing != NO_RUN) & (crossing != previous)  # twins are crossed one after another
                run_at, previous = run_at + step, crossing
        for other in range(EDGE_GROUP - 1):
            edges[count + other] = NO_RUN
        self.graph.first_edge[number + 1] = <int32_t>((count + EDGE_GROUP - 1) & -<Py_ssize_t>EDGE_GROUP)

    cdef inline void join_to_next(self, Py_ssize_t number) noexcept nogil:
        """Record the one-way step, if there is one, between a run and the next on its line."""
        cdef Run run = self.runs[number]
        cdef Py_ssize_t step = self.graph.board.step[reading_direction(run.axis)]
        cdef Py_ssize_t last = run.first + (run.length - 1) * step
        cdef int link = self.link(last, run.axis), side = FORWARD if link == THERE else BACKWARD
        cdef int32_t following = self.graph.run_at[(last + step) * self.graph.axes + run.axis]
        if link:
            self.graph.onward[side][2 * number + LATER] = following
            self.graph.onward[1 - side][2 * following + EARLIER] = <int32_t>number

    cdef inline uint8_t region_of(self, Run run) noexcept nogil:
        cdef uint32_t stride = self.graph.board.stride, size = self.graph.board.size
        cdef uint32_t middle = run.first + run.length // 2 * self.graph.board.step[reading_direction(run.axis)]
        return middle // (size // REGIONS_A_SIDE + 1) * REGIONS_A_SIDE + middle % stride * REGIONS_A_SIDE // stride
