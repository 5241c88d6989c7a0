"""Folded texts as symbols: the words, or the alphabet that says what each cell code spells.

The scan compares symbols of one byte. Letters beyond ASCII share theirs, so a match of a word that has any is confirmed
against the code points, unless a trie's second symbols have told them apart.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..common.simd cimport VECTOR_BYTES, count_bits, lowest_bit, vec_load, vec_nonzero_bits, whole_vectors
from ..common.workspace cimport Workspace


cdef extern from "Python.h":
    const char* PyUnicode_AsUTF8AndSize(object text, Py_ssize_t* size) except NULL
    uint32_t* PyUnicode_AsUCS4(object text, uint32_t* buffer, Py_ssize_t room, int add_zero) except NULL


cdef class Spellings(Workspace):
    def __cinit__(self, str folded not None):
        """`folded` has a zero character after each text."""
        cdef Py_ssize_t size = len(folded)
        cdef bint is_ascii = folded.isascii()
        cdef uint8_t* symbols = <uint8_t*>self.alloc_uninitialized(size + sizeof(uint64_t), 1)
        cdef uint32_t* letters = NULL
        memset(symbols + size, HOLE, sizeof(uint64_t))
        if is_ascii:
            memcpy(symbols, PyUnicode_AsUTF8AndSize(folded, NULL), size)
        else:
            letters = PyUnicode_AsUCS4(folded, <uint32_t*>self.alloc_uninitialized(size, sizeof(uint32_t)), size, False)
        self.symbols, self.letters = symbols, letters
        with nogil:
            if not is_ascii:
                _make_symbols(letters, size, symbols)
            _find_starts(self, size)
            _describe_texts(self)


@cython.final
cdef class Alphabet(Spellings):
    """Text n is what a cell with code n spells."""

    def __cinit__(self, str folded not None):
        cdef Py_ssize_t code, first
        self.symbol_of = <uint8_t*>self.alloc_zeroed(max(self.count, 256), 1)
        for code in range(self.count):
            first = self.starts[code]
            self.symbol_of[code] = <uint8_t>SEVERAL_LETTERS if length_of(self, code) > 1 else self.symbols[first]
        if _folds_ascii_by(self, CASE_BIT):
            self.case_bit = CASE_BIT
        elif not _folds_ascii_by(self, 0):
            self.case_bit = NOT_ARITHMETIC


cdef inline void _make_symbols(const uint32_t* letters, Py_ssize_t size, uint8_t* symbols) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(size):
        symbols[at] = <uint8_t>(letters[at] if letters[at] < ASCII_END else ASCII_END + letters[at] % SHARED_SYMBOLS)


cdef int _find_starts(Spellings texts, Py_ssize_t size) except -1 nogil:
    cdef Py_ssize_t vector, vectors = whole_vectors(size) // VECTOR_BYTES, count = 0
    cdef uint32_t ends
    for vector in range(vectors):
        count += count_bits(_ends_in(texts.symbols, VECTOR_BYTES * vector, size))
    cdef uint32_t* starts = <uint32_t*>texts.alloc_uninitialized(count + 1, sizeof(uint32_t))
    texts.count, texts.starts, starts[0] = count, starts, 0
    for vector in range(vectors):
        ends = _ends_in(texts.symbols, VECTOR_BYTES * vector, size)
        while ends:
            starts += 1
            starts[0] = <uint32_t>(VECTOR_BYTES * vector + lowest_bit(ends) + 1)
            ends &= ends - 1
    return 0


cdef inline uint32_t _ends_in(const uint8_t* symbols, Py_ssize_t first, Py_ssize_t size) noexcept nogil:
    """A bit for each hole in the vector of symbols from `first`, which `size` may cut short."""
    cdef uint32_t ends = 0
    cdef Py_ssize_t at
    if first + VECTOR_BYTES <= size:
        return ~vec_nonzero_bits(vec_load(symbols + first))
    for at in range(size - first):
        ends |= <uint32_t>(symbols[first + at] == HOLE) << at
    return ends


cdef int _describe_texts(Spellings texts) except -1 nogil:
    """Find each text's traits, and the least and greatest lengths."""
    cdef uint8_t* traits = <uint8_t*>texts.alloc_uninitialized(texts.count, 1)
    cdef const uint8_t* symbols = texts.symbols
    cdef const uint32_t* starts = texts.starts
    cdef Py_ssize_t index, first, last, at, count = texts.count
    cdef Py_ssize_t shortest = length_of(texts, 0) if count else 0, longest = 0
    for index in range(count):
        first, last = starts[index], <Py_ssize_t>starts[index + 1] - 2
        shortest, longest = min(shortest, last + 1 - first), max(longest, last + 1 - first)
        traits[index] = 0
        if first >= last or (symbols[first] == symbols[last]) & (symbols[first + 1] == symbols[last - 1]):
            traits[index] = PALINDROME * _is_palindrome(texts, first, last)
    if texts.letters != NULL:
        for index in range(count):
            for at in range(starts[index], starts[index + 1]):
                traits[index] |= NOT_ASCII * (symbols[at] >= ASCII_END)
    texts.traits, texts.shortest, texts.longest = traits, shortest, longest
    return 0


cdef bint _is_palindrome(Spellings texts, Py_ssize_t first, Py_ssize_t last) noexcept nogil:
    while first < last and letter_at(texts, first) == letter_at(texts, last):
        first, last = first + 1, last - 1
    return first >= last


cdef bint _folds_ascii_by(Alphabet alphabet, int case_bit) noexcept nogil:
    """Whether each ASCII code's symbol is itself, but for a space, and for `case_bit` being added to the capitals."""
    cdef int code
    for code in range(ASCII_END):
        if alphabet.symbol_of[code] != (HOLE if code == c" " else code + case_bit * (c"A" <= code <= c"Z")):
            return False
    return True
