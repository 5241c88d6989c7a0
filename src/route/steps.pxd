from ..board.byteboard cimport Byteboard
from .search cimport Search


cdef class StepSearch(Search):
    cdef Byteboard cells
    cdef const double[:, ::1] weights
    cdef bint weighted
