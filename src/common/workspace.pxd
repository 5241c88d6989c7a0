from libc.stdint cimport int64_t, uint64_t


cdef enum:
    MOST_ALLOCATIONS = 16
    WORK_BETWEEN_CHECKPOINTS = 1 << 22  # a unit of work is a few nanoseconds


cdef class Workspace:
    cdef void* allocations[MOST_ALLOCATIONS]
    cdef int allocation_count
    cdef int64_t work

    cdef void* alloc_zeroed(self, uint64_t count, size_t size) except NULL nogil
    cdef void* alloc_uninitialized(self, uint64_t count, size_t size) except NULL nogil
    cdef void* reserve(self, void* items, Py_ssize_t* capacity, Py_ssize_t needed, size_t size) except NULL nogil
    cdef void* _own(self, void* memory, size_t size) except NULL nogil
    cdef int checkpoint(self) except -1 with gil


cdef inline int poll_interrupt(Workspace workspace, int64_t work) except -1 nogil:
    """Count work, and now and then let Ctrl-C in."""
    workspace.work += work
    if workspace.work >= WORK_BETWEEN_CHECKPOINTS:
        workspace.checkpoint()
    return 0
