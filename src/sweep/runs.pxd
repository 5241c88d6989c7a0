from libc.stdint cimport int32_t, int64_t, uint8_t

from ..common.workspace cimport Workspace
from ..board.byteboard cimport Byteboard


cdef enum:
    NO_RUN = 0  # runs are numbered from 1, and arrays keep a harmless entry for this one
    EDGE_GROUP = 4  # a run's edges are padded with NO_RUN to whole groups, which makes loops over them predictable
    # A run's two ends, in reading order.
    EARLIER = 0
    LATER = 1


cdef class RunGraph(Workspace):
    cdef Byteboard board
    cdef int axes
    cdef readonly Py_ssize_t count  # of runs, NO_RUN included
    cdef readonly int64_t size_in_bytes
    cdef readonly bint is_directed
    cdef int32_t* run_at  # by cell and axis
    cdef int32_t* first_edge  # by run: where its crossings begin in `edges`
    cdef int32_t* edges
    cdef int32_t* onward[2]  # by side, run and end: the run that a one-way step joins there; only if directed
    cdef uint8_t* is_dominated  # by run
    cdef uint8_t* region  # by run: which square of an 8 x 8 division of the board its middle is in
