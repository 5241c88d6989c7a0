from libc.stdint cimport uint32_t, uint64_t

from ..common.workspace cimport Workspace
from ..board.bitboard cimport Cell


cdef struct Entry:
    uint64_t major  # the key
    uint64_t minor
    Cell cell
    uint32_t parent
    uint32_t level_and_way


cdef class Queue(Workspace):
    cdef Entry* heap
    cdef Entry* ties
    cdef Py_ssize_t heap_count, heap_capacity, tie_count, tie_capacity
    cdef uint64_t major, minor  # the key taken last

    cdef void clear(self) noexcept nogil
    cdef int put(self, const Entry* entry) except -1 nogil
    cdef bint take(self, Entry* entry) noexcept nogil
