"""The order in which runs become hubs, which decides the size of the index.

A good hub lies on many shortest paths, and splits what is left evenly. In a tree, the runs at which a subtree's size
passes a multiple of a large power of two do just that. So a run's score is that power in a few breadth-first trees,
weighted by how many runs it crosses.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t, uint32_t

from ..common.simd cimport highest_bit
from ..common.workspace cimport Workspace, poll_interrupt
from .runs cimport RunGraph

import numpy as np


cdef enum:
    TREES = 4


cdef object rank_runs(RunGraph graph):
    """The runs' numbers, best hub first."""
    scores = np.zeros(graph.count)
    cdef double[::1] score = scores
    cdef _Forest forest = _Forest(graph)
    cdef int tree
    with nogil:
        for tree in range(TREES):
            forest.grow(tree)
            forest.score(&score[0])
    return np.argsort(-scores[1:]).astype(np.int32) + 1


@cython.final
cdef class _Forest(Workspace):
    cdef RunGraph graph
    cdef int32_t* order
    cdef int32_t* parent
    cdef uint32_t* size
    cdef uint32_t* heaviest

    def __cinit__(self, RunGraph graph):
        self.graph = graph
        self.order = <int32_t*>self.alloc_uninitialized(graph.count + 1, sizeof(int32_t))
        self.parent = <int32_t*>self.alloc_uninitialized(graph.count, sizeof(int32_t))
        self.size = <uint32_t*>self.alloc_uninitialized(graph.count, sizeof(uint32_t))
        self.heaviest = <uint32_t*>self.alloc_uninitialized(graph.count, sizeof(uint32_t))

    cdef int grow(self, int tree) except -1 nogil:
        """A breadth-first tree over each component, from a root that differs from tree to tree."""
        cdef Py_ssize_t runs = self.graph.count - 1, run, head = 0, tail = 0
        cdef int64_t edge
        cdef int32_t other
        cdef Py_ssize_t root = <Py_ssize_t>((tree + 0.5) / <double>TREES * runs)
        for run in range(runs + 1):
            self.parent[run], self.size[run], self.heaviest[run] = -1, 1, 0
        for _ in range(runs):
            root = 1 if root >= runs else root + 1
            if self.parent[root] >= 0:
                continue
            self.parent[root], self.order[tail] = 0, <int32_t>root
            tail += 1
            while head < tail:
                run = self.order[head]
                head += 1
                for edge in range(self.graph.first_edge[run], self.graph.first_edge[run + 1]):
                    other = self.graph.edges[edge]
                    if self.parent[other] < 0:
                        self.parent[other], self.order[tail] = <int32_t>run, other
                        tail += 1
                poll_interrupt(self, 8 + self.graph.first_edge[run + 1] - self.graph.first_edge[run])
        return 0

    cdef void score(self, double* scores) noexcept nogil:
        cdef Py_ssize_t index, run, parent
        cdef uint32_t size
        cdef int64_t crossings
        for index in range(self.graph.count - 2, -1, -1):
            run = self.order[index]
            size, parent = self.size[run], self.parent[run]
            crossings = self.graph.first_edge[run + 1] - self.graph.first_edge[run]
            scores[run] += crossings * sqrt(<uint32_t>1 << highest_bit(size ^ self.heaviest[run]))
            self.size[parent] += size
            self.heaviest[parent] = max(self.heaviest[parent], size)
