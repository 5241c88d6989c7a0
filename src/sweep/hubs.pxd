from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from ..common.workspace cimport Workspace
from ..board.bitboard cimport Cell
from .runs cimport RunGraph


cdef enum:
    COLUMNS = 128  # the first hubs, whose distances are kept as bytes


cdef struct Label:
    uint32_t hub
    uint32_t distance


# A run's labels, as a stretch of the pool.
cdef struct LabelList:
    uint32_t first
    uint32_t count


# A label that a hub's search has found, before it is stored.
cdef struct Finding:
    int32_t run
    uint32_t distance


cdef class HubIndex(Workspace):
    cdef RunGraph graph
    cdef int32_t* run_of_hub
    cdef Py_ssize_t hub_count, hubs_done
    cdef uint8_t* columns  # by run, then by hub
    cdef LabelList* lists
    cdef Label* pool
    cdef Py_ssize_t pool_count, pool_capacity

    cdef int store(self, Py_ssize_t hub, const Finding* found, Py_ssize_t count) except -1 nogil
    cdef int64_t size_in_bytes(self) noexcept nogil


cdef class HubReader(Workspace):
    cdef HubIndex index
    cdef uint64_t* to_hub  # by hub: `origin` plus the distance from the cell or run in hand
    cdef uint64_t origin  # falls for each new one, which makes the earlier distances look too far
    cdef uint32_t* seen_by  # by run: the last hub whose search met it, plus one
    cdef int32_t* queue

    cdef int32_t segments(self, Cell start, Cell goal) noexcept nogil
    cdef Py_ssize_t search_from(self, Py_ssize_t hub, Finding* found) except -1 nogil
