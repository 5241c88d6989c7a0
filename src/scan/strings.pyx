"""Read many Python strings quickly: lists of words into one string, and a grid's characters into a byte each.

Each function returns None for input that it was not made for, and Python then takes the general way.
"""

cimport cython
from cpython.exc cimport PyErr_Clear
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memchr, memcpy, memset

from ..common.arrays cimport data_of
from ..common.simd cimport prefetch
from ..common.workspace cimport Workspace, poll_interrupt
from .spellings cimport ASCII_END

import numpy as np


cdef extern from "Python.h":
    const bint CYTHON_COMPILING_IN_CPYTHON_FREETHREADING
    PyObject* PyList_GetItem(object items, Py_ssize_t at) except NULL
    const char* PyUnicode_AsUTF8AndSize(PyObject* text, Py_ssize_t* size)  # NULL, with an error set, for a non-string
    uint32_t* PyUnicode_AsUCS4(object text, uint32_t* buffer, Py_ssize_t room, int add_zero) except NULL
    object PyUnicode_DecodeLatin1(const char* text, Py_ssize_t size, const char* errors)
    Py_ssize_t PyUnicode_GetLength(PyObject* text) except -1


cdef enum:
    LISTS_AHEAD = 2
    MOST_FETCHED_AHEAD = 64  # words of a list. Those of three lists, at two lines each, fit the first-level cache.
    STR_HEADER = 48  # bytes before an ASCII string's letters, or a little fewer from Python 3.12
    PIECE = 4  # bytes. Four pieces that may overlap copy any short word without a branch on its length.

    CODE_POINTS = 0x110000
    UNSEEN = 0  # in a code page's table; the zero character, whose code this also is, is told apart by looking
    NARROWED_AT_ONCE = 4096  # cells, whose code points stay in the first-level cache
    UNROLLED = 8


def join_ascii(list lists not None, Py_ssize_t most):
    """The lists' words with a zero character after each, and where each list ends in that.

    None if a word is not an ASCII string, or if there are more than `most` characters.
    """
    cdef Workspace memory = Workspace()
    cdef char* joined = NULL
    cdef const char* letters
    cdef PyObject* word
    cdef Py_ssize_t number, at, length, size = 0, capacity = 0, count = len(lists)
    ends = np.empty(count, np.int64)
    cdef int64_t* end_of = <int64_t*>data_of(ends)
    cdef list words
    for number in range(count):
        _fetch(lists[min(number + LISTS_AHEAD, count - 1)])
        words = lists[number] if _may_borrow_from(lists[number]) else list(lists[number])
        for at in range(len(words)):
            word = PyList_GetItem(words, at)
            letters = PyUnicode_AsUTF8AndSize(word, &length)
            if letters == NULL or length != PyUnicode_GetLength(word):
                PyErr_Clear()
                return None
            length += 1  # Python keeps a zero after the letters
            if size + length > capacity:
                if size + length > most:
                    return None
                joined = <char*>memory.reserve(joined, &capacity, size + length, 1)
            _copy_word(joined + size, letters, length)
            size += length
        end_of[number] = size
    return None if size > most else (PyUnicode_DecodeLatin1(joined, size, NULL) if size else "", ends)


cdef inline bint _may_borrow_from(words):
    """Under the GIL nothing can change a list meanwhile, so its words need no references, each of which is a write."""
    return type(words) is list and not CYTHON_COMPILING_IN_CPYTHON_FREETHREADING


cdef inline int _fetch(words) except -1:
    """Start a list's words on their way into the cache. They lie all over the memory, which is most of the work."""
    cdef Py_ssize_t at
    cdef const char* word
    for at in range(min(len(words), <Py_ssize_t>MOST_FETCHED_AHEAD) if _may_borrow_from(words) else 0):
        word = <const char*>PyList_GetItem(words, at)
        prefetch(word)
        prefetch(word + STR_HEADER + 2 * PIECE)
    return 0


cdef inline void _copy_word(char* target, const char* letters, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t piece, at
    if not PIECE <= size <= 4 * PIECE:
        memcpy(target, letters, size)
        return
    for piece in range(4):
        at = min(PIECE * piece, size - PIECE)
        memcpy(target + at, letters + at, PIECE)


def narrow_rows(list rows not None, Py_ssize_t width):
    """Rows of text as (len(rows), width) bytes, padded with zeros, and the characters that the codes from 128 are.

    None if there are over 128 characters beyond ASCII, or a line break.
    """
    cdef _CodePage page = _CodePage()
    cdef Py_ssize_t number, length, height = len(rows)
    cdef uint32_t* points = <uint32_t*>page.alloc_uninitialized(width, sizeof(uint32_t))
    codes = np.empty((height, width), np.uint8)
    cdef uint8_t* target = <uint8_t*>data_of(codes)
    for number in range(height):
        row = rows[number]
        PyUnicode_AsUCS4(row, points, width, False)
        length = PyUnicode_GetLength(<PyObject*>row)
        if not page.encode(points, length, target + number * width):
            return None
        memset(target + number * width + length, 0, width - length)
    return codes, page.characters()


def narrow_points(points):
    """The same for a C-ordered array of code points as uint32, whose shape the bytes get. It may be the caller's."""
    cdef _CodePage page = _CodePage()
    cdef const uint8_t* source = <const uint8_t*>data_of(points)
    cdef uint32_t[NARROWED_AT_ONCE] own
    cdef Py_ssize_t first = 0, count, at, size = points.size
    codes = np.empty(points.shape, np.uint8)
    cdef uint8_t* target = <uint8_t*>data_of(codes)
    cdef uint32_t highest
    with nogil:
        while first < size:
            count = min(size - first, <Py_ssize_t>NARROWED_AT_ONCE)
            # Copied first, so that what indexes the table is what was checked.
            memcpy(own, source + first * sizeof(uint32_t), count * sizeof(uint32_t))
            highest = 0
            for at in range(count):
                highest = max(highest, own[at])
            if highest >= CODE_POINTS or not page.encode(own, count, target + first):
                break
            first += count
    return (codes, page.characters()) if first == size else None


@cython.final
cdef class _CodePage(Workspace):
    """A byte for each character: ASCII is itself, and the others are numbered from 128 as they are met."""

    cdef uint8_t* code_of  # by code point
    cdef uint32_t[256] point_of
    cdef int count

    def __cinit__(self):
        cdef int code
        self.code_of, self.count = <uint8_t*>self.alloc_zeroed(CODE_POINTS, 1), ASCII_END
        for code in range(ASCII_END):
            self.code_of[code] = UNSEEN if code in (c"\n", c"\r") else code

    cdef bint encode(self, const uint32_t* points, Py_ssize_t count, uint8_t* codes) except -1 nogil:
        """Look all the characters up, and then go back for any that are new. False if one can have no code."""
        cdef const uint8_t* code_of = self.code_of
        cdef Py_ssize_t group, at
        for group in range(count // UNROLLED):
            for at in range(UNROLLED):
                codes[UNROLLED * group + at] = code_of[points[UNROLLED * group + at]]
        for at in range(count // UNROLLED * UNROLLED, count):
            codes[at] = code_of[points[at]]
        poll_interrupt(self, count // 4)
        if memchr(codes, UNSEEN, count) == NULL:
            return True
        for at in range(count):
            if points[at] and code_of[points[at]] == UNSEEN:
                if points[at] < ASCII_END or self.count == 256:
                    return False
                self.code_of[points[at]], self.point_of[self.count] = self.count, points[at]
                self.count += 1
            codes[at] = code_of[points[at]]
        return True

    cdef list characters(self):
        return [chr(self.point_of[code]) for code in range(ASCII_END, self.count)]
