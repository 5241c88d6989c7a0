from libc.stdint cimport UINT64_MAX, uint32_t, uint64_t

from .workspace cimport Workspace


# Entries are ordered by `major`, and then by `minor`.
cdef struct Entry:
    uint64_t major
    uint32_t minor
    uint32_t item


# Each entry has four children, which halves the depth. Spare places follow the last, so that all four can be read.
cdef class Heap(Workspace):
    cdef Entry* entries  # the first is the least
    cdef Py_ssize_t count, capacity


cdef inline bint precedes(const Entry* a, const Entry* b) noexcept nogil:
    return a.major < b.major + (a.minor < b.minor)  # no key is near 2**64


cdef inline void sift_up(Entry* entries, Py_ssize_t hole, Entry entry) noexcept nogil:
    while hole and precedes(&entry, entries + ((hole - 1) >> 2)):
        entries[hole] = entries[(hole - 1) >> 2]
        hole = (hole - 1) >> 2
    entries[hole] = entry


cdef inline int push(Heap heap, uint64_t major, uint32_t minor, uint32_t item) except -1 nogil:
    cdef Entry entry
    entry.major, entry.minor, entry.item = major, minor, item
    if heap.count + 3 >= heap.capacity:
        heap.entries = <Entry*>heap.reserve(heap.entries, &heap.capacity, heap.count + 4, sizeof(Entry))
    sift_up(heap.entries, heap.count, entry)
    heap.count += 1
    return 0


cdef inline Entry pop(Heap heap) noexcept nogil:
    """Take the least entry of a heap that is not empty."""
    cdef Entry* entries = heap.entries
    cdef Entry least = entries[0]
    cdef Py_ssize_t count = heap.count - 1, hole = 0, child = 1, left, right
    cdef Entry last = entries[count]
    entries[count].major = entries[count + 1].major = entries[count + 2].major = UINT64_MAX - 1
    # The hole sinks to the bottom without a branch on the keys, and the last entry rises from there.
    while child < count:
        left = child + precedes(entries + child + 1, entries + child)
        right = child + 2 + precedes(entries + child + 3, entries + child + 2)
        child = left + ((right - left) & -<Py_ssize_t>precedes(entries + right, entries + left))
        entries[hole] = entries[child]
        hole, child = child, 4 * child + 1
    sift_up(entries, hole, last)
    heap.count = count
    return least
