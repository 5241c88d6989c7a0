from libc.stdint cimport uint64_t

from ..board.bitboard cimport Cell
from ..common.workspace cimport Workspace
from .query cimport Steering
from .terrain cimport Weights


cdef class Path(Workspace):
    cdef Cell* corners
    cdef Py_ssize_t count, capacity

    cdef int append(self, Cell cell) except -1 nogil
    cdef void reverse(self) noexcept nogil
    cdef int direction(self, Py_ssize_t segment) noexcept nogil
    cdef tuple result(self, uint64_t length_cost, const Steering* steering)
    cdef Py_ssize_t steps(self, Py_ssize_t segment) noexcept nogil
    cdef bint keeps(self, const Steering* steering) noexcept nogil
    cdef uint64_t weigh(self, Weights weights) noexcept nogil
