"""The index's storage: hub labels on the run graph (pruned landmark labelling, arXiv 1304.4661).

Each run stores its turns to a few hubs, chosen so that any two runs share a hub on a best path between them. Most runs
have labels for the first hubs, so those are kept in columns and compared a vector at a time. The rest are in lists.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from ..common.compass cimport BACKWARD, FORWARD
from ..common.simd cimport VECTOR_BYTES, vec
from ..common.workspace cimport Workspace, poll_interrupt
from .runs cimport RunGraph


@cython.final
cdef class HubIndex(Workspace):
    """An index with no labels yet. Wide columns start empty; `Landmarks` must fill those of a byte."""

    def __cinit__(self, RunGraph graph not None, bint is_wide):
        self.graph, self.is_wide, self.pools = graph, is_wide, []
        self.column_vectors = WIDE_VECTORS if is_wide else BYTE_VECTORS
        cdef Py_ssize_t column_bytes = self.column_vectors * VECTOR_BYTES
        self.column_count = column_bytes // (2 if is_wide else 1)
        cdef Py_ssize_t run
        cdef int side
        for side in range(1 + graph.is_directed):
            self.labels[side].columns = <vec*>self.alloc_uninitialized(graph.count, column_bytes)
            self.labels[side].lists = <LabelList*>self.alloc_zeroed(graph.count, sizeof(LabelList))
            self.labels[side].settled = <LabelList*>self.alloc_zeroed(graph.count, sizeof(LabelList))
            self.labels[side].regions = <uint64_t*>self.alloc_zeroed(graph.count, sizeof(uint64_t))
            with nogil:
                for run in range(graph.count if is_wide else 0):
                    memset(self.labels[side].columns + run * self.column_vectors, NO_BYTE_LABEL, column_bytes)
                    poll_interrupt(self, 16)
        if not graph.is_directed:
            self.labels[BACKWARD] = self.labels[FORWARD]

    @staticmethod
    def most_bytes(RunGraph graph not None):
        """What the index takes before its lists have any labels."""
        per_run = BYTE_VECTORS * sizeof(vec) + 2 * sizeof(LabelList) + sizeof(uint64_t)
        return graph.count * per_run * (1 + graph.is_directed)


@cython.final
cdef class HubTable(Workspace):
    """One end's labels, spread out by hub, against which the other end's lists are looked up."""

    def __cinit__(self, Py_ssize_t count):
        self.nearness, self.count = <int64_t*>self.alloc_zeroed(count, sizeof(int64_t)), count

    cdef void start_again(self) noexcept nogil:
        memset(self.nearness, 0, self.count * sizeof(int64_t))
        self.origin = 0
