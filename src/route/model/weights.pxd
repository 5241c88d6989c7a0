from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint8_t


# Numbers that are not negative sort as their bits do, and compilers vectorise a minimum only of integers.
ctypedef fused Bits:
    int32_t
    int64_t


# Among a board's free cells. The greatest is NaN if a weight is negative.
cdef struct WeightRange:
    double least, least_positive, greatest


cdef tuple settle_weights(weights, blocked)
cdef bint are_whole(const void* weights, bint single_precision, Py_ssize_t count) except -1


cdef inline WeightRange settle_small_board(
    void* weights, bint single_precision, const uint8_t* blocked, Py_ssize_t cells
) noexcept nogil:
    """The same for one plane that is too small to need a poll."""
    cdef float[4] floats = [INFINITY, INFINITY, 0, 1]
    cdef double[4] doubles = [INFINITY, INFINITY, 0, 1]
    if single_precision:
        settle_stretch(<int32_t*>weights, blocked, cells, <int32_t*>floats)
        return WeightRange(floats[0], floats[1], floats[2])
    settle_stretch(<int64_t*>weights, blocked, cells, <int64_t*>doubles)
    return WeightRange(doubles[0], doubles[1], doubles[2])


cdef inline void settle_stretch(Bits* weights, const uint8_t* blocked, Py_ssize_t count, Bits* found) noexcept nogil:
    cdef Bits magnitude = <Bits>(UINT64_MAX >> (65 - 8 * sizeof(Bits))), one = found[3]  # all but the sign bit
    cdef Bits least = found[0], below_positive = found[1] - 1, greatest = found[2], signs = 0, bits, if_free
    cdef Py_ssize_t at
    for at in range(count):
        if_free = -<Bits>(blocked[at] == 0)
        bits = weights[at] & if_free & -<Bits>(weights[at] != ~magnitude)  # -0.0 becomes 0
        weights[at] = bits | one & ~if_free
        signs |= bits
        least = min(least, bits | magnitude & ~if_free)
        below_positive = min(below_positive, <Bits>((bits & magnitude) - 1) & magnitude)  # 0 wraps round to the top
        greatest = max(greatest, bits)
    found[0], found[1], found[2] = least, below_positive + 1, magnitude if signs < 0 else greatest
