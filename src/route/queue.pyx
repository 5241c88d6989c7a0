"""A priority queue whose keys never fall below the one taken last.

Many equal it. They go on a stack beside the heap, which is quicker and follows the newest path first.
"""

cimport cython

from ..common.workspace cimport Workspace


@cython.final
cdef class Queue(Workspace):
    cdef void clear(self) noexcept nogil:
        self.heap_count = self.tie_count = 0
        self.major = self.minor = 0

    cdef int put(self, const Entry* entry) except -1 nogil:
        if entry.major == self.major and entry.minor == self.minor:
            if self.tie_count == self.tie_capacity:
                self.ties = <Entry*>self.reserve(self.ties, &self.tie_capacity, self.tie_count + 1, sizeof(Entry))
            self.ties[self.tie_count] = entry[0]
            self.tie_count += 1
        else:
            if self.heap_count == self.heap_capacity:
                self.heap = <Entry*>self.reserve(self.heap, &self.heap_capacity, self.heap_count + 1, sizeof(Entry))
            _rise(self.heap, self.heap_count, entry)
            self.heap_count += 1
        return 0

    cdef bint take(self, Entry* entry) noexcept nogil:
        """False if it is empty."""
        if self.tie_count:
            self.tie_count -= 1
            entry[0] = self.ties[self.tie_count]
            return True
        if self.heap_count == 0:
            return False
        cdef Entry* heap = self.heap
        cdef Py_ssize_t count = self.heap_count - 1, hole = 0, child = 1
        entry[0], self.heap_count = heap[0], count
        self.major, self.minor = entry.major, entry.minor
        # The hole sinks to the bottom without a branch on the keys, and the last entry rises from there.
        while child < count:
            child += _before(heap + child + 1, heap + child) & (child + 1 < count)
            heap[hole] = heap[child]
            hole, child = child, 2 * child + 1
        _rise(heap, hole, heap + count)
        return True


cdef inline bint _before(const Entry* a, const Entry* b) noexcept nogil:
    return a.major < b.major + (a.minor < b.minor)  # no key is above 2**63


cdef inline void _rise(Entry* heap, Py_ssize_t hole, const Entry* entry) noexcept nogil:
    while hole and _before(entry, heap + ((hole - 1) >> 1)):
        heap[hole] = heap[(hole - 1) >> 1]
        hole = (hole - 1) >> 1
    heap[hole] = entry[0]
