from libc.stdint cimport int64_t, uint64_t


cdef enum:
    CACHE_LINE = 64
    MOST_ALLOCATIONS = 16  # more than any kernel class has arrays
    # A unit of work is a few nanoseconds, so this is 10 to 20 ms. Ctrl-C then feels instant, and taking the GIL costs
    # nothing that can be measured unless another thread holds it, for at most Python's switch interval of 5 ms.
    WORK_BETWEEN_CHECKPOINTS = 1 << 22


cdef class Workspace:
    cdef void* allocations[MOST_ALLOCATIONS]
    cdef int allocation_count
    cdef int64_t work

    cdef void* alloc_zeroed(self, uint64_t count, size_t size) except NULL nogil
    cdef void* alloc_uninitialized(self, uint64_t count, size_t size) except NULL nogil
    cdef void* reserve(self, void* items, Py_ssize_t* capacity, Py_ssize_t needed, size_t size) except NULL nogil
    cdef void* _own(self, void* memory, size_t size) except NULL nogil
    cdef int checkpoint(self) except -1 nogil


cdef inline int poll_interrupt(Workspace workspace, int64_t work) except -1 nogil:
    """Count work, and now and then let Ctrl-C in."""
    workspace.work += work
    if workspace.work >= WORK_BETWEEN_CHECKPOINTS:
        workspace.checkpoint()
    return 0
