"""The order in which runs become hubs, which decides the size of the index.

A good hub lies on many shortest paths, and splits what is left evenly. In a tree, the runs at which a subtree's size
passes a multiple of a large power of two do just that. So a run's score is the root of that power in a few
breadth-first trees, times the number of runs that it crosses.

A one-way line is a chain of short runs, whose best paths keep to the chain, though the trees do not. So it is split
evenly too: a run also scores by the largest power of two that divides its place in the chain.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int32_t, uint8_t, uint32_t

from ..common.compass cimport BACKWARD, FORWARD
from ..common.simd cimport highest_bit
from ..common.workspace cimport Workspace, poll_interrupt
from .runs cimport EARLIER, EDGE_GROUP, NO_RUN, RunGraph


cdef enum:
    CHAIN_WEIGHT = 4  # enough to outweigh the trees' view of a run with one or two crossings


def score_runs(RunGraph graph not None, Py_ssize_t root, float[::1] scores not None):
    """Write each run's score in the tree from a root, and return the tree's depth. Other components get trees too.

    A dominated run scores 0, and need not be a hub. Every other scores more.
    """
    cdef _Forest forest = _Forest(graph)
    with nogil:
        forest.grow(root)
        forest.score(&scores[0])
        if graph.is_directed:
            forest.score_chains(&scores[0])
    return forest.depth


@cython.final
cdef class _Forest(Workspace):
    cdef RunGraph graph
    cdef int32_t* order  # the runs as they were reached
    cdef int32_t* parent  # by place in `order`: the parent's place, or 0 for a root
    cdef uint8_t* seen  # by run
    cdef uint32_t* size  # by place: the runs in its subtree
    cdef uint32_t* heaviest  # by place: the size of its largest child
    cdef Py_ssize_t reached, depth

    def __cinit__(self, RunGraph graph):
        self.graph = graph
        self.order = <int32_t*>self.alloc_uninitialized(graph.count + 1, sizeof(int32_t))
        self.parent = <int32_t*>self.alloc_uninitialized(graph.count + 1, sizeof(int32_t))
        self.seen = <uint8_t*>self.alloc_zeroed(graph.count, 1)
        self.size = <uint32_t*>self.alloc_zeroed(graph.count, sizeof(uint32_t))
        self.heaviest = <uint32_t*>self.alloc_zeroed(graph.count, sizeof(uint32_t))

    cdef int grow(self, Py_ssize_t root) except -1 nogil:
        cdef Py_ssize_t tail = 1
        self.seen[NO_RUN] = True
        for _ in range(1, self.graph.count):
            if not self.seen[root] and not self.graph.is_dominated[root]:
                tail = self.grow_tree(root, tail)
            root = root + 1 if root + 1 < self.graph.count else 1
        self.reached = tail
        return 0

    cdef Py_ssize_t grow_tree(self, Py_ssize_t root, Py_ssize_t head) except -1 nogil:
        """Search breadth first, taking one-way steps either way. Returns where `order` now ends."""
        cdef Py_ssize_t tail = head + 1, level_ends = tail, depth = 0, run, edge, end
        cdef const int32_t* first_edge = self.graph.first_edge
        self.order[head], self.parent[head], self.seen[root] = <int32_t>root, 0, True
        while head < tail:
            run = self.order[head]
            edge, end = first_edge[run], first_edge[run + 1 - self.graph.is_dominated[run]]
            while edge < end:
                tail = self.adopt(self.graph.edges + edge, EDGE_GROUP, head, tail)
                edge += EDGE_GROUP
            if self.graph.is_directed:
                tail = self.adopt(self.graph.onward[FORWARD] + 2 * run, 2, head, tail)
                tail = self.adopt(self.graph.onward[BACKWARD] + 2 * run, 2, head, tail)
            poll_interrupt(self, 8 + end - first_edge[run])
            head += 1
            depth += head == level_ends
            level_ends = tail if head == level_ends else level_ends
        self.depth = max(self.depth, depth)
        return tail

    cdef inline Py_ssize_t adopt(self, const int32_t* runs, int count, Py_ssize_t by, Py_ssize_t tail) noexcept nogil:
        cdef int32_t* order = self.order
        cdef int32_t* parent = self.parent
        cdef uint8_t* seen = self.seen
        cdef int32_t[EDGE_GROUP] run, is_new
        cdef int at
        for at in range(count):  # all reads come first, or each would wait to learn where the last write went
            run[at], is_new[at] = runs[at], 1 - seen[runs[at]]
        for at in range(count):
            order[tail], parent[tail], seen[run[at]] = run[at], <int32_t>by, True
            tail += is_new[at]
        return tail

    cdef int score(self, float* scores) except -1 nogil:
        cdef Py_ssize_t place, run, parent, edge, end, crossings
        cdef uint32_t size, power
        for place in range(self.reached - 1, 0, -1):
            run, size, parent = self.order[place], self.size[place] + 1, self.parent[place]
            end = self.graph.first_edge[run + 1]
            crossings = end - self.graph.first_edge[run]
            if crossings:
                for edge in range(1, EDGE_GROUP):
                    crossings -= self.graph.edges[end - edge] == NO_RUN
            power = <uint32_t>1 << highest_bit(size ^ self.heaviest[place])
            scores[run] = <float>((crossings + 0.5) * sqrt(power)) * (1 - self.graph.is_dominated[run])
            self.size[parent] += size
            self.heaviest[parent] = max(self.heaviest[parent], size)
            poll_interrupt(self, 4)
        return 0

    cdef int score_chains(self, float* scores) except -1 nogil:
        cdef uint32_t* place = self.size  # by run, now that the sizes are done with
        cdef Py_ssize_t run, earlier
        place[NO_RUN] = 0
        for run in range(1, self.graph.count):
            earlier = self.graph.onward[FORWARD][2 * run + EARLIER] | self.graph.onward[BACKWARD][2 * run + EARLIER]
            place[run] = place[earlier] + 1
            scores[run] += <float>(sqrt(place[run] & (0u - place[run])) - 1) * CHAIN_WEIGHT
            poll_interrupt(self, 2)
        return 0
