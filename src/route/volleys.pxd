from libc.stdint cimport int64_t

from .agenda cimport Agenda
from .cheapest cimport UNKNOWN, Answer
from .path cimport Path
from .query cimport Query
from .relaxation cimport Relaxation
from .run_labels cimport RunLabels


cdef class VolleySearch:
    cdef Relaxation relaxation
    cdef RunLabels labels
    cdef Agenda agenda

    cdef Answer find(self, const Query* query, Path path) except? UNKNOWN nogil
    cdef int64_t bytes_held(self) noexcept
