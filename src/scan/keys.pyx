"""Matches as 64-bit keys, which are sorted and then taken apart into columns.

The methods find a word's matches nearly in reading order. So an insertion sort often suffices, and otherwise one pass
of a radix sort, which brings each word's keys together, leaves little for it to do.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..common.arrays cimport data_of
from ..common.simd cimport highest_bit, prefetch
from ..common.workspace cimport Workspace, poll_interrupt

from numpy import dtype, empty

from fastgrid import _limits

cdef object UINT8 = dtype("uint8"), INT32 = dtype("int32")


cdef enum:
    FIRST_KEYS = 64  # which are under any limit, so a short scan need not take the GIL to read it
    # If a key must move further than this, a radix pass is quicker than going on with the insertion sort.
    FURTHEST_INSERTED = 32
    # A pass has about a bin for each key. This many bits give each word of a dictionary its own, in 1 MB of counts.
    MOST_RADIX_BITS = 18
    FETCHED_AHEAD = 24  # keys, which take about as long as a cache miss
    KEYS_BETWEEN_POLLS = 1 << 16  # under a millisecond of any pass, and too many for the poll to show


cdef struct Columns:
    int32_t* words
    int32_t* rows
    int32_t* cols
    uint8_t* directions


@cython.final
cdef class Keys(Workspace):
    cdef int make_room(self, Py_ssize_t more) except -1 nogil:
        cdef Py_ssize_t needed = self.count + more
        cdef Py_ssize_t most = _checked_limit(needed) if needed > FIRST_KEYS else <Py_ssize_t>FIRST_KEYS
        self.items = <uint64_t*>self.reserve(self.items, &self.capacity, needed, sizeof(uint64_t))
        self.capacity = min(self.capacity, most)
        return 0

    def sort(self):
        cdef Py_ssize_t ordered
        with nogil:
            ordered = _insert(self, self.items, 0, self.count)
        if ordered == self.count:
            return
        cdef Workspace memory = Workspace()  # freed before the columns are made
        cdef uint64_t* spare = <uint64_t*>memory.alloc_uninitialized(self.count, sizeof(uint64_t))
        cdef uint32_t* bins = <uint32_t*>memory.alloc_uninitialized(1 << _radix_bits(self.count), sizeof(uint32_t))
        with nogil:
            _radix_sort(memory, self.items, self.count, spare, bins)


cdef Py_ssize_t _checked_limit(Py_ssize_t count) except -1 with gil:
    cdef Py_ssize_t most = _limits.MAX_MATCHES
    if count > most:
        _limits.check_count(count, most, "matches")
    return most


def grid_columns(Keys keys not None, uint32_t width):
    """The word, row, column and direction of the keys of a whole grid."""
    keys.sort()
    columns = empty_columns(keys.count)
    cdef Columns target = _data_of_columns(columns)
    with nogil:
        _split_all(keys, width, target, 0)
    return columns


def merge_columns(list parts not None, uint32_t width, list columns not None, slice words not None):
    """Write the matches of a slice of the words into their rows of `columns`, from the sorted `Keys` of a grid's parts.

    The rows begin after the matches of all earlier words, so threads can fill the same columns with other slices.
    """
    cdef Keys merged = Keys(), part
    cdef Py_ssize_t first, count, earlier = 0
    for part in parts:
        first = _count_before(part, words.start)
        count = _count_before(part, words.stop) - first
        earlier += first
        if count:
            merged.make_room(count)
            memcpy(merged.items + merged.count, part.items + first, count * sizeof(uint64_t))
            merged.count += count
    merged.sort()
    cdef Columns target = _data_of_columns(columns)
    with nogil:
        _split_all(merged, width, target, earlier)


cdef Py_ssize_t _count_before(Keys keys, uint64_t word) noexcept:
    """How many of the sorted keys belong to earlier words, by binary search."""
    cdef Py_ssize_t low = 0, high = keys.count, middle
    while low < high:
        middle = (low + high) // 2
        if keys.items[middle] >> WORD_SHIFT < word:
            low = middle + 1
        else:
            high = middle
    return low


def batch_columns(Keys keys not None, const int64_t[:, ::1] shapes not None, const int64_t[::1] list_sizes not None):
    """The puzzle, word, row, column and direction of keys whose words are numbered on from puzzle to puzzle."""
    keys.sort()
    columns = [empty(keys.count, INT32), *empty_columns(keys.count)]
    cdef Columns target = _data_of_columns(columns[1:])
    cdef int32_t* puzzles = <int32_t*>data_of(columns[0])
    cdef Py_ssize_t at, puzzle = 0
    cdef int64_t entry, first_entry = 0
    with nogil:
        for at in range(keys.count):
            entry = keys.items[at] >> WORD_SHIFT
            while entry >= first_entry + list_sizes[puzzle]:
                first_entry, puzzle = first_entry + list_sizes[puzzle], puzzle + 1
            _split(keys.items[at], <uint32_t>shapes[puzzle, 1], target, at)
            puzzles[at], target.words[at] = <int32_t>puzzle, <int32_t>(entry - first_entry)
            _poll(keys, at)
    return columns


cdef inline int _poll(Workspace memory, Py_ssize_t at) except -1 nogil:
    if (at + 1) % KEYS_BETWEEN_POLLS == 0:
        poll_interrupt(memory, KEYS_BETWEEN_POLLS)
    return 0


cdef int _split_all(Keys keys, uint32_t width, Columns target, Py_ssize_t first_row) except -1 nogil:
    cdef const uint64_t* items = keys.items
    cdef Py_ssize_t at
    for at in range(keys.count):
        _split(items[at], width, target, first_row + at)
        _poll(keys, at)
    return 0


cdef inline void _split(uint64_t key, uint32_t width, Columns target, Py_ssize_t at) noexcept nogil:
    cdef uint32_t cell = <uint32_t>key >> DIRECTION_BITS
    target.words[at], target.directions[at] = <int32_t>(key >> WORD_SHIFT), key % (1 << DIRECTION_BITS)
    target.rows[at], target.cols[at] = cell // width, cell % width


def empty_columns(count):
    return [empty(count, INT32), empty(count, INT32), empty(count, INT32), empty(count, UINT8)]


cdef Columns _data_of_columns(list columns) except *:
    words, rows, cols, directions = columns
    return Columns(
        <int32_t*>data_of(words), <int32_t*>data_of(rows), <int32_t*>data_of(cols), <uint8_t*>data_of(directions)
    )


cdef inline int _radix_bits(Py_ssize_t count) noexcept nogil:
    return min(highest_bit(count), <int>MOST_RADIX_BITS)


cdef Py_ssize_t _insert(Workspace memory, uint64_t* keys, Py_ssize_t first, Py_ssize_t end) except -1 nogil:
    """Go on with an insertion sort from `first`. Returns `end`, or where a key had to move too far and it stopped."""
    cdef Py_ssize_t at, to
    cdef uint64_t key
    for at in range(max(1, first), end):
        _poll(memory, at)
        key, to = keys[at], at
        if keys[at - 1] <= key:
            continue
        if at > FURTHEST_INSERTED and keys[at - FURTHEST_INSERTED - 1] > key:
            return at
        while to and keys[to - 1] > key:
            keys[to], to = keys[to - 1], to - 1
        keys[to] = key
    return end


cdef int _radix_sort(
    Workspace memory, uint64_t* keys, Py_ssize_t count, uint64_t* spare, uint32_t* bins
) except -1 nogil:
    """Sort by the highest bits that differ, then by insertion, and by recursion in the bins where that is slow."""
    cdef uint64_t least = keys[0], most = keys[0], crowded
    cdef Py_ssize_t at, first, end
    for at in range(count):
        least, most = min(least, keys[at]), max(most, keys[at])
    cdef int shift = max(0, highest_bit(most - least) + 1 - _radix_bits(count))
    least = least >> shift << shift  # or a bin could take the end of one word's keys and the start of the next one's
    shift += (most - least) >> shift >> _radix_bits(count)  # which may have cost a bit
    _distribute(memory, keys, count, least, shift, ((most - least) >> shift) + 1, spare, bins)

    at = _insert(memory, keys, 0, count)
    while at < count:
        crowded, first, end = (keys[at] - least) >> shift, at, at
        while first and (keys[first - 1] - least) >> shift == crowded:
            first -= 1
        while end < count and (keys[end] - least) >> shift == crowded:
            end += 1
        _radix_sort(memory, keys + first, end - first, spare, bins)
        at = _insert(memory, keys, end, count)
    return 0


cdef inline int _distribute(
    Workspace memory, uint64_t* keys, Py_ssize_t count, uint64_t least, int shift, Py_ssize_t bin_count,
    uint64_t* spare, uint32_t* bins,
) except -1 nogil:
    """A counting sort by `(key - least) >> shift`, which keeps the order within each bin."""
    cdef Py_ssize_t at, number
    cdef uint32_t total = 0
    memset(bins, 0, bin_count * sizeof(uint32_t))
    for at in range(count):
        bins[(keys[at] - least) >> shift] += 1
        _poll(memory, at)
    for number in range(bin_count):
        bins[number], total = total, total + bins[number]
    for at in range(count):
        prefetch(spare + bins[(keys[min(at + FETCHED_AHEAD, count - 1)] - least) >> shift])
        number = (keys[at] - least) >> shift
        spare[bins[number]] = keys[at]
        bins[number] += 1
        _poll(memory, at)
    memcpy(keys, spare, count * sizeof(uint64_t))
    return poll_interrupt(memory, count)
