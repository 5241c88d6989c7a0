from libc.stdint cimport int64_t, uint64_t

from .searcher cimport Searcher
from .wavefront.wavefront cimport Wavefront


cdef class RouteMap:
    cdef Wavefront front
    cdef list idle_tracers


cdef object find_cost_map(Searcher searcher, search, report)
cdef uint64_t flood(Searcher searcher, Wavefront front, search, int64_t* labels, report) except? 0
