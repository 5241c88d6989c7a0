"""Fill the index's byte columns by one multi-source breadth-first search from all of their hubs.

Each run has a vec with a bit for each hub, so one pass over the edges takes all the searches a level further. The turns
are counted in bit planes: plane p has the hubs that reached the run at a level with bit p set. The search keeps to the
core: the runs that are not dominated. A dominated run is then one turn beyond the nearest that it crosses.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from ..common.simd cimport (
    VECTOR_BYTES,
    highest_bit,
    lowest_bit,
    vec,
    vec_add,
    vec_add_capped,
    vec_and,
    vec_any,
    vec_bytes,
    vec_equal,
    vec_min,
    vec_or,
    vec_without,
    vec_xor,
)
from ..common.workspace cimport Workspace, poll_interrupt
from .labels cimport BYTE_VECTORS, FARTHEST_IN_BYTE, NO_BYTE_LABEL, HubIndex
from .runs cimport EARLIER, EDGE_GROUP, LATER, NO_RUN, RunGraph


cdef enum:
    PLANES = 7  # enough for FARTHEST_IN_BYTE


@cython.final
cdef class Landmarks(Workspace):
    """The search that fills one side's columns. Threads may work on separate ranges at once.

    Call `spread` on the whole core and then `end_level`, until no range has news. Then call `write_core` on the whole
    core, and last `write_dominated` on all runs.
    """

    cdef HubIndex index
    cdef RunGraph graph
    cdef int side
    cdef readonly int level
    # The core, as a graph of its own. Its nodes keep the runs' order, and node 0 is NO_RUN.
    cdef readonly Py_ssize_t core_count
    cdef int32_t* run_of
    cdef int32_t* node_of  # by run; 0 if it is dominated
    cdef int32_t* first_edge
    cdef int32_t* edges
    cdef vec* reached  # by node: the hubs within `level` turns. Hub k is bit k // 32 of byte k % 32.
    cdef vec* other  # the same for the level before, which `spread` replaces with the level after
    cdef vec* planes  # by plane and node

    MOST_TURNS = FARTHEST_IN_BYTE - 1  # in the core

    @staticmethod
    def most_bytes(RunGraph graph not None):
        per_run = (2 + PLANES) * sizeof(vec) + 3 * sizeof(int32_t)
        return graph.count * per_run + graph.first_edge[graph.count] * sizeof(int32_t)

    def __cinit__(self, HubIndex index not None, const int32_t[::1] hubs not None, int side):
        if index.is_wide:
            raise ValueError("landmarks fill only columns of a byte")
        self.index, self.graph, self.side = index, index.graph, side
        with nogil:
            self.find_core()
        self.reached = <vec*>self.alloc_zeroed(self.core_count, sizeof(vec))
        self.other = <vec*>self.alloc_zeroed(self.core_count, sizeof(vec))
        self.planes = <vec*>self.alloc_zeroed(PLANES * self.core_count, sizeof(vec))
        cdef Py_ssize_t rank
        for rank in range(min(hubs.shape[0], index.column_count)):
            (<uint8_t*>(self.reached + self.node_of[hubs[rank]]))[rank % VECTOR_BYTES] |= 1 << rank // VECTOR_BYTES
        self.follow_one_way_steps()

    def spread(self, Py_ssize_t first, Py_ssize_t end):
        """Count this level's arrivals at some nodes, and work out their next. Returns whether there were any."""
        cdef const int32_t* first_edge = self.first_edge
        cdef const int32_t* edges = self.edges
        cdef const vec* reached = self.reached
        cdef vec* other = self.other
        cdef vec* plane
        cdef vec hubs, any_arrived = vec_bytes(0)
        cdef Py_ssize_t node, edge, edges_end, at
        cdef unsigned int bits = self.level
        with nogil:
            while bits:
                plane = self.planes + lowest_bit(bits) * self.core_count
                for node in range(first, end):
                    plane[node] = vec_or(plane[node], vec_without(reached[node], other[node]))
                bits &= bits - 1
            for node in range(first, end):
                hubs, edge, edges_end = reached[node], first_edge[node], first_edge[node + 1]
                any_arrived = vec_or(any_arrived, vec_without(hubs, other[node]))
                while edge < edges_end:
                    for at in range(EDGE_GROUP):
                        hubs = vec_or(hubs, reached[edges[edge + at]])
                    edge += EDGE_GROUP
                other[node] = hubs
        return vec_any(any_arrived)

    def end_level(self):
        if self.level > FARTHEST_IN_BYTE:
            raise ValueError("the turns do not fit in a byte")
        self.reached, self.other, self.level = self.other, self.reached, self.level + 1
        self.follow_one_way_steps()

    def write_core(self, Py_ssize_t first, Py_ssize_t end):
        """Turn some nodes' bit planes into a byte for each hub."""
        cdef Py_ssize_t node, count = self.core_count
        cdef vec* columns
        cdef vec turns, bit, is_set, zero = vec_bytes(0), ones = vec_bytes(255)
        cdef int vector, plane, top_plane = highest_bit(self.level | 1)
        with nogil:
            for node in range(first, end):
                columns = self.index.labels[self.side].columns + self.run_of[node] * BYTE_VECTORS
                for vector in range(BYTE_VECTORS):
                    bit, turns = vec_bytes(1 << vector), zero
                    for plane in range(top_plane, -1, -1):
                        is_set = vec_equal(vec_and(self.planes[plane * count + node], bit), bit)
                        turns = vec_add(vec_add(turns, turns), is_set)
                    turns = vec_xor(vec_add(turns, ones), ones)  # negated, since a set bit compares as -1
                    columns[vector] = vec_or(turns, vec_equal(vec_and(self.reached[node], bit), zero))

    def write_dominated(self, Py_ssize_t first, Py_ssize_t end):
        cdef Py_ssize_t run, edge, at
        cdef vec* columns = self.index.labels[self.side].columns
        cdef const vec* crossing
        cdef vec[BYTE_VECTORS] nearest
        with nogil:
            for run in range(first, end):
                if not self.graph.is_dominated[run]:
                    continue
                for at in range(BYTE_VECTORS):
                    nearest[at] = vec_bytes(NO_BYTE_LABEL)
                for edge in range(self.graph.first_edge[run], self.graph.first_edge[run + 1]):
                    crossing = columns + self.run_of[self.node_of[self.graph.edges[edge]]] * BYTE_VECTORS
                    for at in range(BYTE_VECTORS):
                        nearest[at] = vec_min(nearest[at], crossing[at])
                for at in range(BYTE_VECTORS):
                    columns[run * BYTE_VECTORS + at] = vec_add_capped(nearest[at], vec_bytes(1))

    cdef int find_core(self) except -1 nogil:
        cdef Py_ssize_t run, node, edge, count = 0, runs = self.graph.count
        cdef const int32_t* first_edge = self.graph.first_edge
        cdef const int32_t* edges = self.graph.edges
        cdef int32_t* run_of = <int32_t*>self.alloc_uninitialized(runs, sizeof(int32_t))
        cdef int32_t* node_of = <int32_t*>self.alloc_uninitialized(runs, sizeof(int32_t))
        cdef int32_t* kept = <int32_t*>self.alloc_uninitialized(first_edge[runs] + EDGE_GROUP, sizeof(int32_t))
        cdef int32_t in_core
        for run in range(runs):
            in_core = 1 - self.graph.is_dominated[run]
            run_of[count], node_of[run] = <int32_t>run, <int32_t>count * in_core
            count += in_core
        self.run_of, self.node_of, self.edges, self.core_count = run_of, node_of, kept, count
        self.first_edge, count = <int32_t*>self.alloc_zeroed(count + 1, sizeof(int32_t)), 0
        for node in range(self.core_count):
            for edge in range(first_edge[run_of[node]], first_edge[run_of[node] + 1]):
                kept[count] = node_of[edges[edge]]
                count += node_of[edges[edge]] != 0
            memset(kept + count, 0, EDGE_GROUP * sizeof(int32_t))
            count = (count + EDGE_GROUP - 1) & -<Py_ssize_t>EDGE_GROUP
            self.first_edge[node + 1] = <int32_t>count
            poll_interrupt(self, 4 + count - self.first_edge[node])
        return 0

    cdef int follow_one_way_steps(self) except -1:
        """Go on along each line, which takes no turn. Runs are numbered in reading order, so two passes do it."""
        cdef Py_ssize_t node
        if self.graph.is_directed:
            with nogil:
                for node in range(1, self.core_count):
                    self.pass_on(node, LATER)
                for node in range(self.core_count - 1, 0, -1):
                    self.pass_on(node, EARLIER)
        return 0

    cdef inline void pass_on(self, Py_ssize_t node, int end) noexcept nogil:
        # The turns to a hub, which a start needs, are found by searching backward from the hub.
        cdef int32_t run = self.graph.onward[1 - self.side][2 * self.run_of[node] + end]
        if run != NO_RUN:
            self.reached[self.node_of[run]] = vec_or(self.reached[self.node_of[run]], self.reached[node])
