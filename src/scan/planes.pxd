# The filter that the probe and the buckets share: a shift-and over four byte planes, in all eight directions at once.
#
# A word is looked for by a gram, four of its letters on end. Plane k has a byte for each place, whose bits say where
# or for which words the gram's letter k may lie there. What a bit stands for is up to the method. The gram's second
# letter is its anchor, so a direction passes at place p for the bits of
#
#     plane0[p - step] & plane1[p] & plane2[p + step] & plane3[p + 2 * step]
#
# Anchoring it there, and not at the first letter, keeps five rows of the planes in use at a time instead of seven.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..common.compass cimport EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST, flat_step
from ..common.simd cimport (
    VECTOR_BYTES,
    lowest_bit,
    vec,
    vec_and,
    vec_bytes,
    vec_load,
    vec_nonzero_bits,
    vec_or,
    whole_vectors,
)
from .window cimport ALL_DIRECTIONS, GRAM, Window


cdef enum:
    ANCHOR = 1  # its position in the gram
    BITS = 8  # of a plane's byte
    FILTERED_VECTORS = 32  # at a time, so that a bit for each fits an integer
    FILTERED_CELLS = FILTERED_VECTORS * VECTOR_BYTES


cdef struct Planes:
    uint8_t* first  # plane 0 at place 0
    Py_ssize_t size  # from one plane to the next
    Py_ssize_t reach  # how far each plane goes on before place 0 and after the last
    Py_ssize_t stride
    int directions
    uint64_t direction_bytes  # byte d is 255 if direction d is searched


cdef inline int make_planes(
    Planes* planes, Window window, int directions, Py_ssize_t stride, Py_ssize_t places
) except -1 nogil:
    """Lay planes for a whole number of vectors of places in the window's scratch memory.

    For a single row, give a stride of 0, which spares the planes four empty rows. Only a word of one letter can lie
    across that row, and it passes at any stride.
    """
    cdef int direction
    planes.stride, planes.reach = stride, plane_reach(stride)
    # An odd number of vectors keeps the planes from competing for the same sets of the cache.
    planes.size = (places + 2 * planes.reach) | VECTOR_BYTES
    planes.first = window.scratch(GRAM * planes.size) + planes.reach
    planes.directions, planes.direction_bytes = directions, 0
    for direction in range(ALL_DIRECTIONS):
        planes.direction_bytes |= <uint64_t>(255 * (directions >> direction & 1)) << BITS * direction
    return 0


cdef inline Py_ssize_t plane_reach(Py_ssize_t stride) noexcept nogil:
    return whole_vectors((GRAM - 1 - ANCHOR) * (stride + 1))


cdef inline Py_ssize_t first_gram(Py_ssize_t length) noexcept nogil:
    """Where a word's first gram begins. A short word's sticks out of it, and any symbol passes there."""
    return -ANCHOR if length == 1 else 0


cdef inline Py_ssize_t last_gram(Py_ssize_t length) noexcept nogil:
    return max(first_gram(length), length - GRAM)


cdef inline uint32_t filter_places(Planes planes, Py_ssize_t first, Py_ssize_t end, uint32_t* passed) noexcept nogil:
    """Filter up to FILTERED_CELLS. `passed[v]` gets a bit for each place of vector v, and the result one for each v."""
    cdef const uint8_t* before = planes.first + first
    cdef const uint8_t* anchor = before + planes.size
    cdef const uint8_t* after = anchor + planes.size
    cdef const uint8_t* last = after + planes.size
    cdef Py_ssize_t vector, at, down = planes.stride
    cdef uint32_t vectors = 0
    cdef vec bits
    for vector in range(whole_vectors(end - first) // VECTOR_BYTES):
        at, bits = VECTOR_BYTES * vector, vec_bytes(0)
        if planes.directions & (1 << EAST | 1 << WEST):
            bits = _sideways(before + at, after + at, last + at)
        if planes.directions & (1 << SOUTH_WEST | 1 << SOUTH | 1 << SOUTH_EAST):
            bits = vec_or(bits, _fanning(before - down + at, after + down + at, last + 2 * down + at))
        if planes.directions & (1 << NORTH_WEST | 1 << NORTH | 1 << NORTH_EAST):
            bits = vec_or(bits, _fanning(before + down + at, after - down + at, last - 2 * down + at))
        passed[vector] = vec_nonzero_bits(vec_and(bits, vec_load(anchor + at)))
        vectors |= <uint32_t>(passed[vector] != 0) << vector
    return vectors


cdef inline vec _fanning(const uint8_t* before, const uint8_t* after, const uint8_t* last) noexcept nogil:
    """Three directions: straight through these places of three planes, and slanting to either side."""
    return vec_or(_all_three(before, after, last), _sideways(before, after, last))


cdef inline vec _sideways(const uint8_t* before, const uint8_t* after, const uint8_t* last) noexcept nogil:
    return vec_or(_all_three(before - 1, after + 1, last + 2), _all_three(before + 1, after - 1, last - 2))


cdef inline vec _all_three(const uint8_t* before, const uint8_t* after, const uint8_t* last) noexcept nogil:
    return vec_and(vec_load(before), vec_and(vec_load(after), vec_load(last)))


cdef inline Py_ssize_t take_place(uint32_t* vectors, uint32_t* passed) noexcept nogil:
    """Remove the first place from what `filter_places` gave. One loop over these mispredicts less than two nested."""
    cdef Py_ssize_t vector = lowest_bit(vectors[0])
    cdef Py_ssize_t place = VECTOR_BYTES * vector + lowest_bit(passed[vector])
    passed[vector] &= passed[vector] - 1
    vectors[0] ^= <uint32_t>(passed[vector] == 0) << vector
    return place


cdef inline uint64_t candidates_at(Planes planes, Py_ssize_t place) noexcept nogil:
    """Bit BITS * d + b says that bit b of the planes passes at this place in direction d."""
    cdef const uint8_t* at = planes.first + place
    cdef uint64_t bits, candidates = 0
    cdef Py_ssize_t step
    cdef int direction
    for direction in range(ALL_DIRECTIONS):
        step = flat_step(direction, planes.stride)
        bits = at[-step] & at[planes.size] & at[2 * planes.size + step] & at[3 * planes.size + 2 * step]
        candidates |= bits << BITS * direction
    return candidates & planes.direction_bytes
