"""Tens of words, with next to no set-up: they are dealt into eight buckets, a bit each.

For each of a word's first four positions, a byte shuffle makes a plane that says which buckets allow each cell's letter
there. The planes serve all eight directions. Where one bucket allows four letters on end, its words are compared.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uintptr_t
from libc.string cimport memset

from ..common.simd cimport lowest_bit, vec, vec_and, vec_load, vec_lookup, vec_nonzero_bits, vec_store
from ..common.workspace cimport Workspace, poll_interrupt
from .spellings cimport length_of, symbols_of
from .window cimport PREFIX, Window


cdef enum:
    MOST_WORDS = 24  # in one pass; fuller buckets let too much through
    SMALL_WINDOW = 2048  # cells; on these a pass costs less than telling a bucket's words apart
    STRETCH = 1 << 15  # cells, whose planes fit in the cache
    VECTORS = 32  # filtered at a time


cdef struct Group:
    const int32_t* words  # word n is in bucket n % 8
    Py_ssize_t count
    uint8_t[PREFIX][32] allowed  # by position and symbol
    uint32_t[MOST_WORDS] head  # the first symbols, a byte each
    uint32_t[MOST_WORDS] head_mask


cdef struct Hit:
    uint32_t vector_and_direction
    uint32_t cells


@cython.final
cdef class Buckets(Workspace):
    cdef int scan(self, Window window, const int32_t* words, Py_ssize_t count, int64_t* budget) except -1 nogil:
        """Report the words' matches, taking a unit of the budget for each comparison. Stops if it runs out."""
        cdef Py_ssize_t around = ((PREFIX - 1) * (window.stride + 1) + 31) // 32 * 32
        cdef Py_ssize_t stretch = max(<Py_ssize_t>STRETCH, 4 * around)
        cdef Py_ssize_t plane_size = (min(stretch, window.size) + 2 * around) // 32 * 32 + 96, first, cells
        cdef Group group
        self.planes = <uint8_t*>self.reserve(self.planes, &self.capacity, PREFIX * plane_size + 32, 1)
        cdef uint8_t* planes = <uint8_t*>(<uintptr_t>(self.planes + 31) // 32 * 32)
        while count:
            group.words, group.count = words, min(count, 8 if window.size <= SMALL_WINDOW else <Py_ssize_t>MOST_WORDS)
            _deal(window, &group)
            first = window.own_begins
            while first < window.own_ends and budget[0] >= 0:
                cells = min(stretch, window.own_ends - first)
                _fill_planes(&group, window.cells + first - around, cells + 2 * around + 32, planes, plane_size)
                _scan_stretch(window, &group, planes + around, plane_size, first, cells, budget)
                first += cells
            words, count = words + group.count, count - group.count
        return 0


cdef inline void _deal(Window window, Group* group) noexcept nogil:
    cdef Py_ssize_t number, position, length, symbol
    cdef const uint8_t* symbols
    cdef uint32_t head
    memset(group.allowed, 0, sizeof(group.allowed))
    for number in range(group.count):
        symbols, length = symbols_of(window.words, group.words[number]), length_of(window.words, group.words[number])
        head = 0
        for position in range(PREFIX):
            if position < length:
                group.allowed[position][symbols[position] & 31] |= 1 << (number & 7)
                head |= <uint32_t>symbols[position] << 8 * position
            else:
                for symbol in range(32):
                    group.allowed[position][symbol] |= 1 << (number & 7)
        group.head[number] = head
        group.head_mask[number] = <uint32_t>0xFFFFFFFFu >> 8 * max(PREFIX - length, 0)


cdef inline void _fill_planes(
    const Group* group, const uint8_t* cells, Py_ssize_t count, uint8_t* planes, Py_ssize_t plane_size
) noexcept nogil:
    cdef Group own = group[0]  # which the stores cannot change, so its tables stay in registers
    cdef Py_ssize_t vector, position
    cdef vec symbols
    for vector in range((count + 31) // 32):
        symbols = vec_load(cells + 32 * vector)
        for position in range(PREFIX):
            vec_store(planes + position * plane_size + 32 * vector, vec_lookup(own.allowed[position], symbols))


cdef inline int _scan_stretch(
    Window window,
    const Group* group,
    const uint8_t* planes,
    Py_ssize_t plane_size,
    Py_ssize_t first,
    Py_ssize_t cells,
    int64_t* budget,
) except -1 nogil:
    cdef Hit[8 * VECTORS + 1] hits
    cdef Py_ssize_t done = 0, vectors, hit, at, onward
    cdef int64_t compared
    cdef uint32_t passed, buckets
    cdef int direction
    while done < cells and budget[0] >= 0:
        vectors, compared = min(<Py_ssize_t>VECTORS, (cells - done + 31) // 32), 0
        for hit in range(_filter(window, planes + done, plane_size, vectors, hits)):
            direction, passed = hits[hit].vector_and_direction & 7, hits[hit].cells
            onward = plane_size + window.step[direction]
            while passed:
                at = done + 32 * (hits[hit].vector_and_direction >> 3) + lowest_bit(passed)
                passed &= passed - 1
                buckets = planes[at] & planes[at + onward] & planes[at + 2 * onward] & planes[at + 3 * onward]
                compared += _verify(window, group, buckets, first + at, direction)
        done, budget[0] = done + 32 * vectors, budget[0] - compared
        poll_interrupt(window, 8 * vectors + compared)
    return 0


cdef inline Py_ssize_t _filter(
    Window window, const uint8_t* planes, Py_ssize_t plane_size, Py_ssize_t vectors, Hit* hits
) noexcept nogil:
    """List the vectors and directions in which any cell passes, and return how many."""
    cdef Py_ssize_t vector, onward, count = 0
    cdef const uint8_t* at
    cdef uint32_t direction, passed
    cdef vec front, back
    for direction in range(8):
        if not window.directions >> direction & 1:
            continue
        onward = plane_size + window.step[direction]
        for vector in range(vectors):
            at = planes + 32 * vector
            front = vec_and(vec_load(at), vec_load(at + onward))
            back = vec_and(vec_load(at + 2 * onward), vec_load(at + 3 * onward))
            passed = vec_nonzero_bits(vec_and(front, back))
            hits[count].vector_and_direction, hits[count].cells = <uint32_t>vector << 3 | direction, passed
            count += passed != 0
    return count


cdef inline Py_ssize_t _verify(
    Window window, const Group* group, uint32_t buckets, Py_ssize_t start, int direction
) except -1 nogil:
    """Returns the number of comparisons."""
    cdef const uint8_t* cells = window.cells + start
    cdef const uint8_t* symbols
    cdef Py_ssize_t step = window.step[direction], number, length, letter, compared = 0
    cdef int32_t word
    cdef uint32_t head = cells[0] | cells[step] << 8 | cells[2 * step] << 16 | <uint32_t>cells[3 * step] << 24
    while buckets:
        number, buckets = lowest_bit(buckets), buckets & (buckets - 1)
        while number < group.count:
            if head & group.head_mask[number] == group.head[number]:
                word = group.words[number]
                symbols, length, letter = symbols_of(window.words, word), length_of(window.words, word), PREFIX
                while letter < length and cells[letter * step] == symbols[letter]:
                    letter += 1
                if letter >= length:
                    window.report(word, start, direction)
                compared += letter
            number, compared = number + 8, compared + 1
    return compared
