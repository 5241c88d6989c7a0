# A vec is 32 bytes, or 16 lanes of 16 bits. In memory it must be aligned, unless it is loaded or stored as bytes.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef enum:
    VECTOR_BYTES = 32
    VECTOR_LANES = 16


cdef extern from "simd.h" nogil:
    ctypedef struct vec:
        pass

    vec vec_load(const uint8_t* source)
    void vec_store(uint8_t* target, vec v)
    vec vec_bytes(uint8_t byte)  # the same value in every byte
    vec vec_lanes(uint16_t lane)  # the same value in every lane

    vec vec_and(vec a, vec b)
    vec vec_or(vec a, vec b)
    vec vec_xor(vec a, vec b)
    vec vec_without(vec a, vec b)  # a & ~b
    bint vec_any(vec v)

    # Bytewise, unsigned.
    vec vec_equal(vec a, vec b)  # 255 or 0
    uint32_t vec_true_bits(vec v)  # a bit for each byte of a comparison
    vec vec_min(vec a, vec b)
    vec vec_add(vec a, vec b)
    vec vec_add_capped(vec a, vec b)  # stops at 255
    vec vec_mean(vec a, vec b)  # rounded up
    vec vec_lookup(const uint8_t* table, vec index)  # table[index % 32]
    vec vec_zip_first(vec low, vec high)  # lanes made of the first 16 bytes of each
    vec vec_zip_second(vec low, vec high)

    # Lanewise. Each n is a literal from 1 to 15 for bits, and to 8 for lanes. Zeros come in.
    vec vec_add_lanes(vec a, vec b)
    vec vec_multiply_lanes(vec a, vec b)  # the low 16 bits of each product
    vec vec_bits_up(vec v, int n)
    vec vec_bits_down(vec v, int n)
    vec vec_lanes_up(vec v, int n)
    vec vec_lanes_down(vec v, int n)
    vec vec_last_lane_first(vec v)
    vec vec_first_lane_last(vec v)

cdef extern from "bits.h" nogil:
    int lowest_bit(uint64_t bits)  # bits must not be 0
    int highest_bit(uint64_t bits)  # bits must not be 0
    int count_bits(uint64_t bits)
    uint64_t load_word(const uint8_t* source)  # unaligned
    void prefetch(const void* address)
    void forbid_access(const void* address, size_t size)  # under AddressSanitizer


cdef inline uint32_t vec_nonzero_bits(vec v) noexcept nogil:
    return ~vec_true_bits(vec_equal(v, vec_bytes(0)))


cdef inline vec vec_select(vec comparison, vec if_true, vec if_false) noexcept nogil:
    return vec_or(vec_and(if_true, comparison), vec_without(if_false, comparison))


cdef inline Py_ssize_t whole_vectors(Py_ssize_t size) noexcept nogil:
    """A size in bytes, rounded up to a multiple of VECTOR_BYTES."""
    return (size + VECTOR_BYTES - 1) // VECTOR_BYTES * VECTOR_BYTES
