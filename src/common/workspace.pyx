"""The base of every kernel class: memory that is freed with the object, and a way out of long loops.

Kernels fail by raising, without the GIL too. Since an object owns all of its memory, nothing leaks when they do.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport SIZE_MAX, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free, malloc, realloc

from .simd cimport forbid_access

from fastgrid import _batch

cdef extern from "Python.h":
    int Py_IsInitialized() nogil


cdef class Workspace:
    def __dealloc__(self):
        for index in range(self.allocation_count):
            free(self.allocations[index])

    cdef void* alloc_zeroed(self, uint64_t count, size_t size) except NULL nogil:
        """An aligned array of zeros. The pages of a large one cost nothing until they are touched."""
        size = _bytes(count, size)
        return self._own(calloc(size + CACHE_LINE, 1), size)

    cdef void* alloc_uninitialized(self, uint64_t count, size_t size) except NULL nogil:
        """An aligned array."""
        size = _bytes(count, size)
        return self._own(malloc(size + CACHE_LINE), size)

    cdef void* reserve(self, void* items, Py_ssize_t* capacity, Py_ssize_t needed, size_t size) except NULL nogil:
        """`items`, which is NULL or came from here, moved if need be to make room. It is not aligned."""
        if items != NULL and needed <= capacity[0]:
            return items
        cdef int index = 0
        while index < self.allocation_count and self.allocations[index] != items:
            index += 1
        needed = max(needed, 64, capacity[0] + capacity[0] // 2)
        size = _bytes(needed, size)
        cdef void* moved = realloc(items, size) if index < MOST_ALLOCATIONS else NULL
        if moved == NULL:
            _out_of_memory(size)
        self.allocations[index], capacity[0] = moved, needed
        self.allocation_count = max(self.allocation_count, index + 1)
        return moved

    cdef void* _own(self, void* memory, size_t size) except NULL nogil:
        if memory == NULL or self.allocation_count == MOST_ALLOCATIONS:
            free(memory)
            _out_of_memory(size)
        self.allocations[self.allocation_count] = memory
        self.allocation_count += 1
        cdef size_t skipped = (CACHE_LINE - <uintptr_t>memory % CACHE_LINE) % CACHE_LINE
        forbid_access(memory, skipped)
        forbid_access(<char*>memory + skipped + size, CACHE_LINE - skipped)
        return <char*>memory + skipped

    cdef int checkpoint(self) except -1 nogil:
        """Raise if Ctrl-C has been pressed, or if the batch that this thread works for has been abandoned."""
        self.work = 0
        # A daemon thread can outlive the interpreter, and asking for the GIL from here would then crash.
        return _check_signals() if Py_IsInitialized() else 0


cdef int _check_signals() except -1 with gil:
    PyErr_CheckSignals()
    _batch.checkpoint()
    return 0


cdef size_t _bytes(uint64_t count, size_t size) except? 0 nogil:
    if count > SIZE_MAX // 2 // size:
        _out_of_memory(SIZE_MAX)
    return count * size


cdef int _out_of_memory(size_t size) except -1 with gil:
    raise MemoryError(f"fastgrid could not allocate {size:,} bytes")
