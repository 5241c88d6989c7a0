from libc.stdint cimport int64_t, uint8_t

from ...common.workspace cimport Workspace
from ...sweep.flood cimport Flood
from ..model.path cimport Path
from ..model.query cimport UNKNOWN, Answer, Query
from ..wavefront.trace cimport Corner
from .narrow_wavefront cimport NarrowWavefront


cdef class NarrowSearch(Workspace):
    cdef NarrowWavefront backward, forward  # the second is made when it is first needed
    cdef Flood flood  # and so is this
    cdef Corner* corners
    cdef uint8_t* marks  # by label
    cdef Py_ssize_t corner_count, corner_capacity, mark_capacity

    cdef Answer find(self, const Query* query, Path path) except? UNKNOWN nogil
    cdef bint was_long(self) noexcept nogil
    cdef int64_t bytes_held(self) noexcept
