from libc.stdint cimport uint32_t

from .workspace cimport CACHE_LINE, Workspace


cdef class Pool(Workspace):
    cdef char* lines
    cdef Py_ssize_t used, capacity  # in lines
    cdef void* memory  # of `lines`, before it is aligned
    cdef void* next_memory  # while `lines` is being copied there

    cdef int expect(self, Py_ssize_t most, bint all_of_them) except -1 nogil
    cdef int grow(self, Py_ssize_t needed) except -1 nogil


cdef inline uint32_t take_lines(Pool pool, Py_ssize_t count) except? 0 nogil:
    """The number of the first of so many more lines. That may move the others."""
    if pool.used + count > pool.capacity:
        pool.grow(pool.used + count)
    pool.used += count
    return <uint32_t>(pool.used - count)


cdef inline void* line_at(Pool pool, uint32_t line) noexcept nogil:
    return pool.lines + <size_t>line * CACHE_LINE
