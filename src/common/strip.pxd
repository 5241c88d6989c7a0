# Sixteen unsigned 32-bit costs side by side: one line of a block.

from libc.stdint cimport uint32_t


cdef extern from "strip.h" nogil:
    ctypedef struct strip:
        pass

    strip strip_load(const uint32_t* source)
    strip strip_load_halves(const uint32_t* low, const uint32_t* high)  # eight lanes from each
    void strip_store(uint32_t* target, strip v)
    strip strip_all(uint32_t value)

    strip strip_add(strip a, strip b)
    strip strip_min(strip a, strip b)
    strip strip_max(strip a, strip b)
    strip strip_or(strip a, strip b)
    strip strip_xor(strip a, strip b)
    strip strip_where_less(strip a, strip b, strip where_less, strip elsewhere)  # `a` and `b` are under 2**31

    strip strip_up(strip v, uint32_t first)  # each cost moves to the next lane, and `first` comes in
    strip strip_down(strip v, uint32_t last)
    uint32_t strip_first(strip v)
    uint32_t strip_last(strip v)
    uint32_t strip_least(strip v)
    bint strip_any(strip v)  # whether any bit is set
    void strip_transpose(const uint32_t* source, uint32_t* target)  # 16 x 16, aligned


cdef inline void strip_lower(uint32_t* target, strip v) noexcept nogil:
    strip_store(target, strip_min(strip_load(target), v))
