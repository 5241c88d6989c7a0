from libc.stdint cimport uint8_t, uint32_t

from ..common.workspace cimport Workspace


cdef enum:
    # An ASCII letter is its own symbol. All other letters share the SHARED_SYMBOLS from ASCII_END up.
    HOLE = 0
    ASCII_END = 128
    SHARED_SYMBOLS = 127
    SEVERAL_LETTERS = 255  # the symbol of a long cell, such as "Qu" or "ß". No word has it.

    CASE_BIT = 32  # by which "a" differs from "A"
    NOT_ARITHMETIC = -1

    # A word's traits, as bits.
    PALINDROME = 1
    NOT_ASCII = 2


# What tells apart the letters of some words that share a symbol: they are numbered from 1. Any other letter has HOLE.
cdef struct SecondSymbols:
    uint8_t* of_letter  # by code point
    uint32_t letters  # the length of that table, or 0 if second symbols are not in use


cdef class Spellings(Workspace):
    cdef readonly Py_ssize_t count, shortest, longest
    cdef const uint8_t* symbols  # of all the texts, each followed by a hole. Eight bytes may be read from any.
    cdef const uint32_t* letters  # their code points, or NULL if those are the symbols
    cdef uint32_t* starts  # (count + 1): where each text begins in both
    cdef uint8_t* traits  # (count)


cdef class Alphabet(Spellings):
    cdef uint8_t* symbol_of  # by code, and at least 256 long
    cdef int case_bit  # what folding adds to the codes of A to Z, or NOT_ARITHMETIC if it does more to ASCII


cdef inline Py_ssize_t length_of(Spellings texts, Py_ssize_t index) noexcept nogil:
    return texts.starts[index + 1] - texts.starts[index] - 1


cdef inline const uint8_t* symbols_of(Spellings texts, Py_ssize_t index) noexcept nogil:
    return texts.symbols + texts.starts[index]


cdef inline uint32_t letter_at(Spellings texts, Py_ssize_t at) noexcept nogil:
    return <uint32_t>texts.symbols[at] if texts.letters == NULL else texts.letters[at]


cdef inline uint8_t second_symbol_at(SecondSymbols second, Spellings texts, Py_ssize_t at) noexcept nogil:
    cdef uint32_t letter = letter_at(texts, at)
    return second.of_letter[letter] if letter < second.letters else HOLE
