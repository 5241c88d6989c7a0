"""Read the judge's format in bulk. Whatever is unusual is left to `fastgrid/formats/_judge.py`."""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memchr, memset

from ..common.arrays cimport data_of

import numpy as np


cdef enum:
    SHORTEST_LINE = 8  # "1 1 1 1\n"
    MOST_DIGITS = 15  # as many as the reader of single lines takes for a number


def plain_rows(bytes text not None, Py_ssize_t width, Py_ssize_t height):
    """A board, and how many characters it takes, if `text` begins with all of its rows as X and spaces; else None."""
    if height > len(text):
        return None
    blocked = np.empty((height, width), bool)
    cdef uint8_t* cells = <uint8_t*>data_of(blocked)
    cdef const char* first = text
    cdef const char* line = first
    cdef const char* line_end
    cdef Py_ssize_t col, length, size = len(text)
    cdef uint8_t strange = False
    for _ in range(height):
        line_end = <const char*>memchr(line, b"\n", min(first + size - line, width + 1))
        if line_end == NULL:
            return None
        length = line_end - line
        for col in range(length):
            cells[col] = line[col] == b"X"
            strange |= (line[col] != b"X") & (line[col] != b" ")
        memset(cells + length, 0, width - length)
        cells, line = cells + width, line_end + 1
    return None if strange else (blocked, line - first)


def plain_pairs(bytes text not None, int64_t width, int64_t height):
    """The pairs on the first lines of `text`, and how many characters and lines they take.

    It stops before the first line that is neither empty nor `x1 y1 x2 y2` on the board. The pairs are a (2, n, 2)
    array of 0-based (row, col) cells: the starts, and the goals.
    """
    cdef Py_ssize_t room = len(text) // SHORTEST_LINE + 1
    pairs = np.empty((2, room, 2), np.int32)
    cdef int32_t* cells = <int32_t*>data_of(pairs)
    cdef const char* first = text  # a bytes object ends in a zero byte, at which every loop below stops
    cdef const char* line = first
    cdef const char* at
    cdef Py_ssize_t count = 0, lines = 0, field
    cdef int64_t number
    while True:
        at, field = _past_separators(line), 0
        while field < 4 and at[0] != b"\n":
            at = _read_number(at, &number)
            if not 1 <= number <= (height if field & 1 else width):
                break
            # x comes before y, but a row before a column.
            cells[2 * ((field >> 1) * room + count) + 1 - (field & 1)] = <int32_t>(number - 1)
            at, field = _past_separators(at), field + 1
        if at[0] != b"\n" or not (field == 4 or at == _past_separators(line)):
            return pairs[:, :count].copy(), line - first, lines
        line, lines, count = at + 1, lines + 1, count + (field == 4)


cdef inline const char* _past_separators(const char* at) noexcept:
    while at[0] in b' \t,;"':
        at += 1
    return at


cdef inline const char* _read_number(const char* at, int64_t* number) noexcept:
    """Returns where the digits end. The number is 0 if there are none, or too many."""
    cdef int digits = 0
    number[0] = 0
    while b"0" <= at[digits] <= b"9":
        if digits == MOST_DIGITS:
            number[0] = 0
            break
        number[0] = 10 * number[0] + (at[digits] - <char>b"0")
        digits += 1
    return at + digits
