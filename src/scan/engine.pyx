"""The scan's entry points. They probe for a word or two, or cut grids into windows and choose a method for each."""

cimport cython
from cpython.list cimport PyList_GetItem
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from ..common.arrays cimport data_of
from ..common.simd cimport prefetch
from ..common.workspace cimport Workspace
from .automaton cimport Automaton
from .buckets cimport Buckets
from .keys cimport Keys
from .prefixes cimport Prefixes
from .probe cimport Probe, suits_probe
from .spellings cimport Spellings, length_of, symbols_of
from .trie cimport Trie
from .walker cimport walk
from .window cimport PREFIX, STEPS_PER_CELL, Box, Grid, Window

import numpy as np

from fastgrid import _limits
from fastgrid._batch import run_slices

from .keys import batch_columns, grid_columns


cdef enum:
    WINDOW_CELLS = 1 << 17
    WINDOW_WIDTH = 1 << 11
    MOST_FETCHED_AHEAD = 64  # words
    MOST_PROBED = 2  # words
    PROBED_SHARE = 1 << 20  # the fewest cells worth a thread
    MOST_IN_BUCKETS = 96  # words of one length, four and more counting as one
    SMALL_GRID = 8192  # cells; scanning one for a word takes less time than compiling the word


def join_lists(list lists not None):
    """Each list's words with zero characters between. They lie all over the memory, so they are fetched ahead."""
    cdef Py_ssize_t at, word
    cdef const char* text
    cdef list texts = []
    for at in range(len(lists)):
        coming = lists[min(at + 2, len(lists) - 1)]
        for word in range(min(len(coming), <Py_ssize_t>MOST_FETCHED_AHEAD) if type(coming) is list else 0):
            text = <const char*>PyList_GetItem(coming, word)
            prefetch(text)
            prefetch(text + 56)  # its letters, after the header
        texts.append("\0".join(lists[at]))
    return texts


def spell(str folded not None):
    return Spellings(folded)


@cython.final
cdef class Matcher(Workspace):
    """Words compiled for every method. Tests force a `method`, and a small `window` of (rows, cols)."""

    cdef Spellings words
    cdef Trie trie
    cdef Prefixes of_one, of_two, of_three, of_longer  # for each length that has many words
    cdef int32_t* few  # the other words
    cdef Py_ssize_t count, few_count, longest, window_rows, window_cols
    cdef bint probe_if_suited, probe_always, automaton_only

    def __cinit__(self, Spellings words not None, Py_ssize_t first=0, count=None, *, method=None, window=(0, 0)):
        self.words, self.count = words, words.count if count is None else count
        self.window_rows, self.window_cols = window
        self.trie = Trie(words, first, self.count)
        cdef Py_ssize_t[PREFIX] counts = [0, 0, 0, 0]
        cdef Py_ssize_t word, kind
        for word in range(first, first + self.count):
            self.longest = max(self.longest, length_of(words, word))
            counts[_kind(words, word)] += 1

        most_few = {None: MOST_IN_BUCKETS, "prefixes": 0}.get(method, self.count)
        by_kind = [Prefixes(kind + 1) if counts[kind] > most_few else None for kind in range(PREFIX)]
        self.of_one, self.of_two, self.of_three, self.of_longer = by_kind
        self.few = <int32_t*>self.alloc_uninitialized(min(self.count, PREFIX * most_few), sizeof(int32_t))
        cdef Prefixes prefixes
        for word in range(first, first + self.count):
            prefixes = by_kind[_kind(words, word)]
            if prefixes is None:
                self.few[self.few_count] = <int32_t>word
                self.few_count += 1
            else:
                prefixes.add(symbols_of(words, word))
        self.probe_if_suited = method is None and 0 < self.count <= MOST_PROBED
        self.probe_always, self.automaton_only = method == "probe" and self.count > 0, method == "automaton"

    def find(self, codes, Spellings alphabet not None, int directions, int threads, copy):
        """The word, row, column and direction of each match in one grid. `copy` is None, or is to take its bytes."""
        height, width = codes.shape
        cdef Grid grid = _grid_at(<const uint8_t*>data_of(codes), codes.itemsize, height, width)
        if copy is not None:
            grid.copy = <uint8_t*>data_of(copy)
        cdef Py_ssize_t cells = grid.height * grid.width, share = self.window_rows * self.window_cols or PROBED_SHARE
        cdef list found = []

        def probe_cells(part):
            cdef Probe probe = Probe(alphabet, self.words, directions, Keys())
            cdef Py_ssize_t first = part.start * share, end = min(part.stop * share, cells)
            cdef bint done
            with nogil:
                done = _probe(probe, self, grid, first, end)
            if done:
                _collect(found, probe.keys)
            return done

        def scan_windows(part):
            cdef _Scanner scanner = _Scanner(alphabet, self.words, directions)
            cdef Py_ssize_t first = part.start, end = part.stop
            with nogil:
                scanner.scan_windows(self, grid, first, end)
            _collect(found, scanner.keys)

        if not (_is_probed(self, grid) and all(run_slices(probe_cells, (cells - 1) // share + 1, threads))):
            found.clear()
            run_slices(scan_windows, _window_count(self, grid), threads)
        return grid_columns(found, width, threads)

    def find_each(
        self,
        codes,
        const int64_t[:, ::1] shapes not None,
        const int64_t[::1] offsets not None,
        Spellings alphabet not None,
        int directions,
    ):
        """The puzzle, word, row, column and direction of each match in many grids."""
        cdef const uint8_t[::1] raw = codes.view("u1")
        cdef Py_ssize_t puzzle, code_size = codes.itemsize
        cdef _Scanner scanner = _Scanner(alphabet, self.words, directions)
        cdef Grid grid
        with nogil:
            for puzzle in range(shapes.shape[0]):
                grid = _grid_at(&raw[offsets[puzzle] * code_size], code_size, shapes[puzzle, 0], shapes[puzzle, 1])
                scanner.keys.first_entry = <uint32_t>(puzzle * self.count)
                scanner.scan(self, grid)
        return batch_columns(scanner.keys, shapes, np.full(shapes.shape[0], self.count, np.int64))


def find_listed(
    codes,
    const int64_t[:, ::1] shapes not None,
    const int64_t[::1] offsets not None,
    Spellings alphabet not None,
    int directions,
    Spellings words not None,
    const int64_t[::1] list_sizes not None,
):
    """The same for many grids that each have their own share of the words."""
    cdef const uint8_t[::1] raw = codes.view("u1")
    cdef Py_ssize_t puzzle, word, first = 0, code_size = codes.itemsize
    cdef _Scanner scanner = _Scanner(alphabet, words, directions)
    cdef int32_t* numbers = <int32_t*>scanner.window.alloc_uninitialized(words.count, sizeof(int32_t))
    cdef Grid grid
    with nogil:
        for word in range(words.count):
            numbers[word] = <int32_t>word
        for puzzle in range(shapes.shape[0]):
            grid = _grid_at(&raw[offsets[puzzle] * code_size], code_size, shapes[puzzle, 0], shapes[puzzle, 1])
            if not scanner.scan_uncompiled(grid, numbers + first, list_sizes[puzzle]):
                scanner.compile_and_scan(grid, first, list_sizes[puzzle])
            first += list_sizes[puzzle]
    return batch_columns(scanner.keys, shapes, list_sizes)


cdef _collect(list found, Keys keys):
    found.append(keys)
    if len(found) > 1:
        _limits.check_count(sum([part.count for part in found]), _limits.MAX_MATCHES, "matches")


cdef bint _probe(Probe probe, Matcher matcher, Grid grid, Py_ssize_t first, Py_ssize_t end) except -1 nogil:
    cdef Py_ssize_t at
    for at in range(matcher.few_count):
        if not probe.scan(grid, matcher.few[at], first, end):
            return False
    return True


@cython.final
cdef class _Scanner:
    """What one thread needs to scan."""

    cdef Keys keys
    cdef Probe probe
    cdef Window window
    cdef Buckets buckets
    cdef Automaton automaton

    def __cinit__(self, Spellings alphabet, Spellings words, int directions):
        self.keys, self.buckets, self.automaton = Keys(), Buckets(), Automaton()
        self.probe = Probe(alphabet, words, directions, self.keys)
        self.window = Window(alphabet, words, directions, self.keys)

    cdef int scan(self, Matcher matcher, Grid grid) except -1 nogil:
        cdef Py_ssize_t keys_before = self.keys.count
        if _is_probed(matcher, grid) and _probe(self.probe, matcher, grid, 0, grid.height * grid.width):
            return 0
        self.keys.count = keys_before
        return self.scan_windows(matcher, grid, 0, _window_count(matcher, grid))

    cdef int scan_windows(self, Matcher matcher, Grid grid, Py_ssize_t first_window, Py_ssize_t end) except -1 nogil:
        cdef Box size = _window_size(matcher, grid), own
        cdef Py_ssize_t number, keys_before, across = (grid.width + size.right - 1) // size.right
        for number in range(first_window, end):
            own.top, own.left = number // across * size.bottom, number % across * size.right
            own.bottom, own.right = min(own.top + size.bottom, grid.height), min(own.left + size.right, grid.width)
            self.window.load(grid, own, max(1, matcher.longest))
            keys_before = self.keys.count
            if self.window.has_long_cells or matcher.automaton_only or not self._filter_and_verify(matcher):
                self.keys.count = keys_before
                self.automaton.scan(matcher.trie, self.window)
        return 0

    cdef bint scan_uncompiled(self, Grid grid, const int32_t* words, Py_ssize_t count) except -1 nogil:
        """False, with nothing reported, if the grid is large or needs the automaton."""
        if grid.height * grid.width > SMALL_GRID:
            return False
        cdef Box whole
        whole.top, whole.bottom, whole.left, whole.right = 0, grid.height, 0, grid.width
        self.window.load(grid, whole, 1)
        if self.window.has_long_cells:
            return False
        cdef Py_ssize_t keys_before = self.keys.count
        cdef int64_t budget = STEPS_PER_CELL * (<int64_t>self.window.size + count)
        self.buckets.scan(self.window, words, count, &budget)
        if budget < 0:
            self.keys.count = keys_before
        return budget >= 0

    cdef int compile_and_scan(self, Grid grid, Py_ssize_t first, Py_ssize_t count) except -1 with gil:
        cdef Matcher matcher = Matcher(self.window.words, first, count)
        with nogil:
            self.scan(matcher, grid)
        return 0

    cdef bint _filter_and_verify(self, Matcher matcher) except -1 nogil:
        """False if it ran out of budget."""
        cdef int64_t budget = STEPS_PER_CELL * <int64_t>self.window.size
        self.buckets.scan(self.window, matcher.few, matcher.few_count, &budget)
        if matcher.of_one is not None:
            walk(matcher.of_one, matcher.trie, self.window, &budget)
        if matcher.of_two is not None:
            walk(matcher.of_two, matcher.trie, self.window, &budget)
        if matcher.of_three is not None:
            walk(matcher.of_three, matcher.trie, self.window, &budget)
        if matcher.of_longer is not None:
            walk(matcher.of_longer, matcher.trie, self.window, &budget)
        return budget >= 0


cdef inline Py_ssize_t _kind(Spellings words, Py_ssize_t word) noexcept nogil:
    return min(length_of(words, word), <Py_ssize_t>PREFIX) - 1


cdef inline Grid _grid_at(const uint8_t* codes, Py_ssize_t code_size, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil:
    cdef Grid grid
    grid.codes, grid.copy, grid.wide, grid.height, grid.width = codes, NULL, code_size == 4, rows, cols
    return grid


cdef inline Box _window_size(Matcher matcher, Grid grid) noexcept nogil:
    """A window is at least a few words across, so that the cells it shares with its neighbours cost little."""
    cdef Box size
    cdef Py_ssize_t least = 4 * matcher.longest
    size.top = size.left = 0
    size.right = matcher.window_cols or min(grid.width, max(least, <Py_ssize_t>WINDOW_WIDTH))
    size.bottom = matcher.window_rows or min(grid.height, max(least, WINDOW_CELLS // size.right))
    return size


cdef inline bint _is_probed(Matcher matcher, Grid grid) noexcept nogil:
    return matcher.probe_always or (matcher.probe_if_suited and suits_probe(grid))


cdef inline Py_ssize_t _window_count(Matcher matcher, Grid grid) noexcept nogil:
    cdef Box size = _window_size(matcher, grid)
    return ((grid.height + size.bottom - 1) // size.bottom) * ((grid.width + size.right - 1) // size.right)
