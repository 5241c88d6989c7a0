from libc.stdint cimport int64_t, uint32_t, uint64_t

from ..common.workspace cimport Workspace


cdef enum:
    NO_PATTERN = -1
    ROOT = 0


cdef struct Edge:
    uint64_t key  # the parent node in the high half and the letter in the low; 0 in an unused slot
    int child
    int pattern  # what the path down to the child spells, as 2 * number + (1 if backwards), or NO_PATTERN


cdef class Patterns(Workspace):
    cdef Edge* edges
    cdef int slot_bits, node_count
    cdef int* lengths  # by number
    cdef int longest
    cdef int64_t letters_read  # by `longest_pattern`, so that the budget can be charged for them

    cdef int build(self, const uint32_t* text, Py_ssize_t size) except -1 nogil
    cdef void _insert(self, const uint32_t* first, int length, int step, int pattern) noexcept nogil


cdef inline Edge* edge_slot(Patterns patterns, int node, uint32_t letter) noexcept nogil:
    """The edge from a node by a letter, or the unused slot where it would go. Fibonacci hashing, linear probing."""
    cdef uint64_t key = (<uint64_t>node << 32) | letter
    cdef uint64_t slot = (key * 0x9E3779B97F4A7C15ULL) >> (64 - patterns.slot_bits)
    while patterns.edges[slot].key != key and patterns.edges[slot].key != 0:
        slot = (slot + 1) & ((1ULL << patterns.slot_bits) - 1)
    return &patterns.edges[slot]


cdef inline int longest_pattern(Patterns patterns, const uint32_t* letters, int step) noexcept nogil:
    """The longest pattern that letters[0], letters[step], ... begin with. A zero ends the line."""
    cdef int node = ROOT, found = NO_PATTERN, read = 1
    cdef Edge* edge
    while letters[0] != 0:
        edge = edge_slot(patterns, node, letters[0])
        if edge.key == 0:
            break
        if edge.pattern != NO_PATTERN:
            found = edge.pattern
        node = edge.child
        letters += step
        read += 1
    patterns.letters_read += read
    return found
