from libc.stdint cimport uint64_t


cdef inline uint64_t scramble(uint64_t key) noexcept nogil:
    """Fibonacci hashing: multiply by 2**64 over the golden ratio. The high bits are the well mixed ones."""
    return key * 0x9E3779B97F4A7C15ULL


cdef inline Py_ssize_t home_slot(uint64_t key, int slot_bits) noexcept nogil:
    """Where linear probing starts, in a hash table of 2**slot_bits slots."""
    return <Py_ssize_t>(scramble(key) >> (64 - slot_bits))
