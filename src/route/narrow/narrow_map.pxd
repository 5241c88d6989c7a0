from libc.stdint cimport uint64_t

from ..model.query cimport End
from .narrow_wavefront cimport NarrowWavefront


cdef bint write_narrow_costs(
    NarrowWavefront front, End sources, int side, uint64_t max_cost, double* costs, report
) except -1
