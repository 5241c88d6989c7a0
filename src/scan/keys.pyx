"""Matches as keys, which are sorted and then taken apart into columns.

A key sorts in the public order: the word in the upper 32 bits, then the cell, then the direction in the lowest 3.
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITE
from cpython.memoryview cimport PyMemoryView_FromMemory
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from ..common.arrays cimport data_of
from ..common.workspace cimport Workspace

from numpy import concatenate, dtype, empty, frombuffer

from fastgrid import _limits
from fastgrid._batch import checkpoint, run_slices

cdef object UINT8 = dtype("uint8"), INT32 = dtype("int32"), UINT64 = dtype("uint64")


cdef enum:
    MOST_SORTED_AT_ONCE = 1 << 22  # NumPy's sort cannot be interrupted
    FEWEST_SHARED = 1 << 16  # keys worth starting threads for


cdef struct Columns:
    int32_t* words
    int32_t* rows
    int32_t* cols
    uint8_t* directions


@cython.final
cdef class Keys(Workspace):
    def __cinit__(self):
        self.most = _limits.MAX_MATCHES

    cdef int make_room(self) except -1 nogil:
        if self.count >= self.most:
            _refuse(self.most)
        self.items = <uint64_t*>self.reserve(self.items, &self.capacity, self.count + 64, sizeof(uint64_t))
        self.capacity = min(self.capacity, self.most)
        return 0


cdef int _refuse(Py_ssize_t most) except -1 with gil:
    _limits.check_count(most + 1, most, "matches")
    return 0


def grid_columns(list parts not None, uint32_t width, int threads):
    """The word, row, column and direction of the `Keys` in a list, which is emptied."""
    cdef Keys only = parts[0] if len(parts) == 1 else None
    cdef Columns target
    if only is not None and only.count < FEWEST_SHARED:
        if not _ascending(only.items, only.count):
            _as_array(only).sort()
        columns = _empty_columns(only.count, &target)
        _split(only.items, 0, only.count, width, target)
        return columns
    keys = _as_array(only) if only is not None else concatenate([empty(0, UINT64), *[_as_array(own) for own in parts]])
    parts.clear()
    return _many_columns(keys, width, max(1, min(threads, len(keys) // FEWEST_SHARED)))


def _many_columns(keys, uint32_t width, int threads):
    cdef const uint64_t* items = <const uint64_t*>data_of(keys)
    cdef Columns target
    cdef bint is_sorted = _ascending(items, len(keys))
    columns = _empty_columns(len(keys), &target)
    pieces = _partition(keys, slice(0, len(keys)), min(MOST_SORTED_AT_ONCE, -(-len(keys) // threads)), is_sorted)

    def finish(part):
        piece = pieces[part.start]
        cdef Py_ssize_t first = piece.start, end = piece.stop
        if not is_sorted:
            keys[piece].sort()
        with nogil:
            _split(items, first, end, width, target)

    run_slices(finish, len(pieces), threads, largest=1)
    return columns


def batch_columns(Keys keys not None, const int64_t[:, ::1] shapes not None, const int64_t[::1] list_sizes not None):
    """The puzzle, word, row, column and direction of keys whose words are numbered on from puzzle to puzzle."""
    if not _ascending(keys.items, keys.count):
        array = _as_array(keys)
        for piece in _partition(array, slice(0, keys.count), MOST_SORTED_AT_ONCE, False):
            array[piece].sort()
            checkpoint()
    cdef Columns target
    columns = [empty(keys.count, INT32), *_empty_columns(keys.count, &target)]
    cdef int32_t* puzzles = <int32_t*>data_of(columns[0])
    cdef Py_ssize_t at, puzzle = 0
    cdef int64_t first_word = 0
    with nogil:
        for at in range(keys.count):
            while <int64_t>(keys.items[at] >> 32) >= first_word + list_sizes[puzzle]:
                first_word, puzzle = first_word + list_sizes[puzzle], puzzle + 1
            _split(keys.items, at, at + 1, <uint32_t>shapes[puzzle, 1], target)
            puzzles[at], target.words[at] = <int32_t>puzzle, <int32_t>((keys.items[at] >> 32) - first_word)
    return columns


cdef inline void _split(
    const uint64_t* keys, Py_ssize_t first, Py_ssize_t end, uint32_t width, Columns target
) noexcept nogil:
    cdef Py_ssize_t at
    cdef uint64_t key
    for at in range(first, end):
        key = keys[at]
        target.words[at], target.directions[at] = <int32_t>(key >> 32), key & 7
        target.rows[at], target.cols[at] = (<uint32_t>key >> 3) // width, (<uint32_t>key >> 3) % width


cdef list _partition(keys, piece, Py_ssize_t longest, bint is_sorted):
    """Cut a stretch of the keys into pieces that can be sorted apart."""
    cdef Py_ssize_t half = (piece.stop - piece.start + 1) // 2
    if piece.stop - piece.start <= longest:
        return [piece]
    if not is_sorted:
        keys[piece].partition(half)
        checkpoint()
    low, high = slice(piece.start, piece.start + half), slice(piece.start + half, piece.stop)
    return _partition(keys, low, longest, is_sorted) + _partition(keys, high, longest, is_sorted)


cdef object _as_array(Keys keys):
    """A view, which must not outlive the keys."""
    if keys.count == 0:
        return empty(0, UINT64)
    return frombuffer(PyMemoryView_FromMemory(<char*>keys.items, keys.count * sizeof(uint64_t), PyBUF_WRITE), UINT64)


cdef list _empty_columns(count, Columns* target):
    words, rows, cols, directions = empty(count, INT32), empty(count, INT32), empty(count, INT32), empty(count, UINT8)
    target.words, target.rows, target.cols = <int32_t*>data_of(words), <int32_t*>data_of(rows), <int32_t*>data_of(cols)
    target.directions = <uint8_t*>data_of(directions)
    return [words, rows, cols, directions]


cdef bint _ascending(const uint64_t* keys, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(1, count):
        if keys[at - 1] > keys[at]:
            return False
    return True
