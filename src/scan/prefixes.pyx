"""A hashed set of the words' first letters. One look-up serves both directions along an axis."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from ..common.simd cimport (
    lowest_bit,
    vec,
    vec_add,
    vec_and,
    vec_bits_down,
    vec_bytes,
    vec_equal,
    vec_load,
    vec_nonzero_bits,
    vec_xor,
)
from ..common.workspace cimport Workspace
from .spellings cimport HOLE
from .window cimport PREFIX


@cython.final
cdef class Prefixes(Workspace):
    def __cinit__(self, int length):
        """For words of `length` letters, or of that many and more if it is PREFIX."""
        self.length = length
        self.table = <uint8_t*>self.alloc_zeroed(1 << 16, 1)
        if length == PREFIX:
            self.followers = <uint16_t*>self.alloc_zeroed(2 << 16, sizeof(uint16_t))

    cdef void add(self, const uint8_t* symbols) noexcept nogil:
        cdef const uint8_t* last = symbols + self.length - 1
        cdef int pair = (symbols[0] + last[0]) & 6  # two more bits of hash, which choose two bits of the byte
        cdef uint16_t hashed
        cdef int back
        for back in range(2):
            hashed = _hash(last, -1, self.length) if back else _hash(symbols, 1, self.length)
            self.table[hashed] |= 1 << pair + back
            if self.length == PREFIX:
                self.followers[back << 16 | hashed] |= 0xFFFF if last[1] == HOLE else 1 << (last[1] & 15)

    cdef void filter(self, const uint8_t* cells, Py_ssize_t step, Py_ssize_t vectors, Filtered* out) noexcept nogil:
        """Pass each cell whose next letters may begin a word, or may if they are read back to it."""
        cdef uint64_t[4 * VECTORS] found  # a byte for each cell
        cdef const uint8_t* table = self.table
        cdef int length = self.length, lane
        cdef Py_ssize_t at, vector
        cdef vec pairs, total
        cdef uint64_t eight
        # Apart, the first loop is vectorised and the second has little but loads.
        for at in range(32 * vectors):
            out.hashes[at] = _hash(cells + at, step, length)
        for at in range(4 * vectors):
            eight = 0
            for lane in range(8):
                eight |= <uint64_t>table[out.hashes[8 * at + lane]] << 8 * lane
            found[at] = eight
        for vector in range(vectors):
            pairs = vec_load(<const uint8_t*>(found + 4 * vector))
            total = vec_add(vec_load(cells + 32 * vector), vec_load(cells + 32 * vector + (length - 1) * step))
            pairs = _either(pairs, vec_bits_down(pairs, 2), vec_and(total, vec_bytes(2)))
            pairs = _either(pairs, vec_bits_down(pairs, 4), vec_and(total, vec_bytes(4)))
            out.passed[0][vector] = vec_nonzero_bits(vec_and(pairs, vec_bytes(1)))
            out.passed[1][vector] = vec_nonzero_bits(vec_and(pairs, vec_bytes(2)))

    cdef Py_ssize_t narrow(
        self, const uint16_t* hashes, const uint8_t* next_cells, int back, uint32_t* places, Py_ssize_t count
    ) noexcept nogil:
        """Keep the places whose next letter may follow too, and return how many. A dictionary has most prefixes."""
        if self.followers == NULL:
            return count
        cdef const uint16_t* followers = self.followers + (back << 16)
        cdef Py_ssize_t group, at, kept = 0
        cdef uint64_t[VECTORS] passed
        cdef uint64_t bits
        # In two passes, since a store whose place hangs on a look-up would hold up the next look-up.
        for group in range((count + 63) // 64):
            bits = 0
            for at in range(min(count, 64 * group + 64) - 1, 64 * group - 1, -1):
                bits = 2 * bits + (followers[hashes[places[at]]] >> (next_cells[places[at]] & 15) & 1)
            passed[group] = bits
        for group in range((count + 63) // 64):
            bits = passed[group]
            while bits:
                places[kept] = places[64 * group + lowest_bit(bits)]
                bits, kept = bits & (bits - 1), kept + 1
        return kept


cdef inline uint16_t _hash(const uint8_t* symbols, Py_ssize_t step, int length) noexcept nogil:
    """Of up to four symbols, the last standing in for any that are missing.

    The factors were picked so that as few strings as possible collide within any 26 consecutive symbols.
    """
    cdef uint16_t front = symbols[0] * 0x9657 + symbols[min(1, length - 1) * step] * 0xE84D
    cdef uint16_t back = symbols[min(2, length - 1) * step] * 0xA121 + symbols[(length - 1) * step] * 0x50B9
    return front + back


cdef inline vec _either(vec if_zero, vec otherwise, vec choice) noexcept nogil:
    return vec_xor(otherwise, vec_and(vec_xor(if_zero, otherwise), vec_equal(choice, vec_bytes(0))))
