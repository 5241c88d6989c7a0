"""Folded texts: the words, or the alphabet that says what each cell code spells.

The scan compares symbols of one byte. An ASCII letter is its own symbol. All other letters share the 127 symbols
above, so a match of a word that has any is confirmed against the code points.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy

from ..common.simd cimport count_bits, lowest_bit, vec_load, vec_nonzero_bits
from ..common.workspace cimport Workspace


@cython.final
cdef class Spellings(Workspace):
    def __cinit__(self, str folded not None):
        """`folded` has a zero character after each text."""
        cdef Py_ssize_t size = len(folded)
        cdef bint is_ascii = folded.isascii()
        self.encoded = folded.encode("ascii") if is_ascii else folded.encode("utf-32-le", "surrogatepass")
        cdef const char* encoded = self.encoded
        with nogil:
            if is_ascii:
                self.symbols = <const uint8_t*>encoded
            else:
                _make_symbols(self, encoded, size)
            _find_starts(self, size)
            _describe_texts(self)
            self.case_bit = 32 if _folds_ascii_by(self, 32) else 0 if _folds_ascii_by(self, 0) else -1
        if not is_ascii:
            self.encoded = None


cdef int _make_symbols(Spellings texts, const char* encoded, Py_ssize_t size) except -1 nogil:
    cdef uint32_t* letters = <uint32_t*>texts.alloc_uninitialized(size, sizeof(uint32_t))
    cdef uint8_t* symbols = <uint8_t*>texts.alloc_uninitialized(size, 1)
    cdef Py_ssize_t at
    memcpy(letters, encoded, size * sizeof(uint32_t))
    for at in range(size):
        symbols[at] = <uint8_t>(letters[at] if letters[at] < 128 else 128 + letters[at] % 127)
    texts.letters, texts.symbols = letters, symbols
    return 0


cdef int _find_starts(Spellings texts, Py_ssize_t size) except -1 nogil:
    cdef Py_ssize_t block, count = 0
    cdef uint32_t ends
    for block in range((size + 31) // 32):
        count += count_bits(_ends_in(texts.symbols, 32 * block, size))
    cdef uint32_t* starts = <uint32_t*>texts.alloc_uninitialized(count + 1, sizeof(uint32_t))
    texts.count, texts.starts, starts[0] = count, starts, 0
    for block in range((size + 31) // 32):
        ends = _ends_in(texts.symbols, 32 * block, size)
        while ends:
            starts += 1
            starts[0] = <uint32_t>(32 * block + lowest_bit(ends) + 1)
            ends &= ends - 1
    return 0


cdef inline uint32_t _ends_in(const uint8_t* symbols, Py_ssize_t first, Py_ssize_t size) noexcept nogil:
    cdef uint32_t ends = 0
    cdef Py_ssize_t at
    if first + 32 <= size:
        return ~vec_nonzero_bits(vec_load(symbols + first))
    for at in range(size - first):
        ends |= <uint32_t>(symbols[first + at] == HOLE) << at
    return ends


cdef int _describe_texts(Spellings texts) except -1 nogil:
    cdef Py_ssize_t index, length, first, last, at, shortest = 0, longest = 0
    cdef uint8_t traits
    texts.traits = <uint8_t*>texts.alloc_uninitialized(texts.count, 1)
    texts.cell_symbol = <uint8_t*>texts.alloc_uninitialized(texts.count, 1)
    for index in range(texts.count):
        length, first = length_of(texts, index), texts.starts[index]
        shortest, longest = length if index == 0 else min(shortest, length), max(longest, length)
        texts.cell_symbol[index] = <uint8_t>SEVERAL_LETTERS if length > 1 else texts.symbols[first]
        traits, last = 0, first + length - 1
        if texts.letters != NULL:
            for at in range(first, last + 1):
                traits |= NOT_ASCII * (texts.symbols[at] >> 7)
        while first < last and letter_at(texts, first) == letter_at(texts, last):
            first, last = first + 1, last - 1
        texts.traits[index] = traits | PALINDROME * (first >= last)
    texts.shortest, texts.longest = shortest, longest
    return 0


cdef bint _folds_ascii_by(Spellings alphabet, int case_bit) noexcept nogil:
    cdef int code
    if alphabet.count < 128:
        return False
    for code in range(128):
        if alphabet.cell_symbol[code] != (HOLE if code == c" " else code + case_bit * (c"A" <= code <= c"Z")):
            return False
    return True
