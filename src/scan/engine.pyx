"""The scan's entry points. They cut grids into windows, and choose the methods for each. README.md explains those."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy

from ..common.arrays cimport data_of
from ..common.workspace cimport Workspace
from .automaton cimport has_few_long_cells, scan_lines, scan_through_long_cells
from .buckets cimport scan_buckets
from .prefixes cimport Prefixes
from .probe cimport probe, suits_probe
from .spellings cimport Alphabet, SecondSymbols, Spellings, length_of
from .trie cimport Trie
from .walker cimport walk
from .window cimport GRAM, Box, Grid, Window

import numpy as np

from .keys import batch_columns, empty_columns, grid_columns, merge_columns  # no-cython-lint: they are the interface
from .strings import join_ascii, narrow_points, narrow_rows  # no-cython-lint: and so are these


cdef enum:
    # A window and the planes made from it fit a second-level cache of 512 KB, and five of its rows in four planes fit
    # a first-level cache of 32 KB. Smaller windows spend more on the cells that they share with their neighbours.
    WINDOW_CELLS = 1 << 17
    WINDOW_WIDTH = 1 << 11
    LEAST_WORDS_ACROSS = 4  # a window's side, in lengths of the longest word
    # For one word. Threads must copy the grid before they scan it, and on fewer cells one that does both is quicker.
    PROBED_BAND_CELLS = 1 << 24
    # Where the methods' times cross on English letters, for 1000 by 1000.
    MOST_PROBED = 4  # words
    MOST_IN_BUCKETS = 96  # words of one length, with GRAM and more counting as one length
    # Up to here, scanning a grid for a word in the buckets takes less time than putting the word in a trie.
    MOST_CELLS_UNCOMPILED = 8192


def spell(str folded not None):
    """The words in a string, which has a zero character after each."""
    return Spellings(folded)


def spell_alphabet(str folded not None):
    """The same for what each cell code spells."""
    return Alphabet(folded)


@cython.final
cdef class Matcher(Workspace):
    """Words compiled for every method. Threads may share it.

    Tests force a `method` ("probe", "buckets", "prefixes" or "automaton"), a small `window` of (rows, cols), and
    `second_symbols`. A forced filter never gives a window with many long cells to the automaton.
    """

    cdef Spellings words
    cdef Trie trie
    cdef Prefixes of_one, of_two, of_three, of_longer  # for each length that has many words
    cdef int32_t* few  # the other words
    cdef Py_ssize_t count, few_count, longest, window_rows, window_cols
    cdef bint is_forced, is_probed, is_filtered

    def __cinit__(
        self, Spellings words not None, Py_ssize_t first=0, count=None, *, method=None, window=(0, 0),
        second_symbols=None,
    ):
        self.words, self.count, self.longest = words, words.count if count is None else count, 1
        self.window_rows, self.window_cols = window
        self.trie = Trie(words, first, self.count, second_symbols)
        cdef Py_ssize_t[GRAM + 1] counts = [0, 0, 0, 0, 0]  # by the length of the prefix
        cdef Py_ssize_t word, length
        for word in range(first, first + self.count):
            self.longest = max(self.longest, length_of(words, word))
            counts[_prefix_length(words, word)] += 1

        # Each length has its own prefixes, so that a few short words do not weaken the filter for the long ones.
        cdef Py_ssize_t most_few = MOST_IN_BUCKETS if method is None else 0 if method == "prefixes" else self.count
        by_length = [None] * (GRAM + 1)
        for length in range(1, GRAM + 1):
            if counts[length] > most_few:
                by_length[length] = Prefixes(length, counts[length], self.trie.has_second_symbols)
        self.of_one, self.of_two, self.of_three, self.of_longer = by_length[1:]
        self.few = <int32_t*>self.alloc_uninitialized(min(self.count, GRAM * most_few), sizeof(int32_t))
        cdef Prefixes prefixes
        for word in range(first, first + self.count):
            prefixes = by_length[_prefix_length(words, word)]
            if prefixes is None:
                self.few[self.few_count] = <int32_t>word
                self.few_count += 1
            else:
                prefixes.add(self.trie, <int32_t>word)
        self.is_forced, self.is_filtered = method is not None, method != "automaton"
        self.is_probed = self.count > 0 and (method == "probe" if self.is_forced else self.count <= MOST_PROBED)

    def count_bands(self, Py_ssize_t height, Py_ssize_t width):
        """How many bands of rows a grid of this shape is cut into, for threads to share. Most are a window high."""
        return (height - 1) // _band_rows(self, _grid_at(NULL, 1, height, width)) + 1

    def scan(self, codes, Alphabet alphabet not None, int directions, slice bands, source):
        """The `Keys` of the matches that begin in a slice of a grid's bands, or with None in all of it.

        `codes` is (height, width), of uint8 or uint32, and nothing else may write to it. A whole grid of bytes may
        come with a `source`. The scan then fills `codes` from it as it goes, which takes little more than reading it.
        """
        height, width = codes.shape
        cdef Grid grid = _grid_at(data_of(codes), codes.itemsize, height, width)
        cdef const uint8_t* uncopied = NULL
        if source is not None:
            uncopied = <const uint8_t*>data_of(source)
        cdef Py_ssize_t top = 0, bottom = grid.height, rows = _band_rows(self, grid)
        if bands is not None:
            top, bottom = bands.start * rows, min(bands.stop * rows, bottom)
        cdef Window window = Window.__new__(Window, alphabet, self.words, directions)
        with nogil:
            _scan_rows(self, window, grid, top, bottom, uncopied)
        return window.keys

    def find_each(
        self,
        codes,
        const int64_t[:, ::1] shapes not None,
        const int64_t[::1] offsets not None,
        Alphabet alphabet not None,
        int directions,
    ):
        """The puzzle, word, row, column and direction of each match in grids that begin at `offsets` in `codes`."""
        cdef Grid batch = _grid_at(data_of(codes), codes.itemsize, 1, len(codes)), grid
        cdef Window window = Window(alphabet, self.words, directions)
        cdef Py_ssize_t puzzle
        with nogil:
            for puzzle in range(shapes.shape[0]):
                grid = _grid_in(batch, offsets[puzzle], shapes[puzzle, 0], shapes[puzzle, 1])
                window.keys.first_entry = <uint32_t>(puzzle * self.count)
                _scan_rows(self, window, grid, 0, grid.height, NULL)
        return batch_columns(window.keys, shapes, np.full(shapes.shape[0], self.count, np.int64))


def find_listed(
    codes,
    const int64_t[:, ::1] shapes not None,
    const int64_t[::1] offsets not None,
    Alphabet alphabet not None,
    int directions,
    Spellings words not None,
    const int64_t[::1] list_sizes not None,
):
    """`Matcher.find_each` for grids that each have their own share of the words, in order."""
    cdef Grid batch = _grid_at(data_of(codes), codes.itemsize, 1, len(codes)), grid
    cdef Window window = Window(alphabet, words, directions)
    cdef int32_t* numbers = <int32_t*>window.alloc_uninitialized(words.count, sizeof(int32_t))
    cdef Py_ssize_t puzzle, word, first = 0
    with nogil:
        for word in range(words.count):
            numbers[word] = <int32_t>word
        for puzzle in range(shapes.shape[0]):
            grid = _grid_in(batch, offsets[puzzle], shapes[puzzle, 0], shapes[puzzle, 1])
            if not _scan_uncompiled(window, grid, numbers + first, list_sizes[puzzle]):
                _compile_and_scan(window, grid, first, list_sizes[puzzle])
            first += list_sizes[puzzle]
    return batch_columns(window.keys, shapes, list_sizes)


cdef bint _scan_uncompiled(Window window, Grid grid, const int32_t* words, Py_ssize_t count) except -1 nogil:
    """Scan with the buckets alone. False, with nothing reported, if the grid is large or needs the automaton."""
    if grid.height * grid.width > MOST_CELLS_UNCOMPILED:
        return False
    cdef Py_ssize_t keys_before = window.keys.count
    window.load(grid, Box(0, grid.height, 0, grid.width), 1, SecondSymbols(NULL, 0))
    if window.has_long_cells:
        return False
    scan_buckets(window, words, count)
    if window.budget < 0:
        window.keys.count = keys_before
    return window.budget >= 0


cdef int _compile_and_scan(Window window, Grid grid, Py_ssize_t first, Py_ssize_t count) except -1 with gil:
    cdef Matcher matcher = Matcher(window.words, first, count)
    with nogil:
        _scan_rows(matcher, window, grid, 0, grid.height, NULL)
    return 0


cdef int _scan_rows(
    Matcher matcher, Window window, Grid grid, Py_ssize_t top, Py_ssize_t bottom, const uint8_t* source
) except -1 nogil:
    """Report the matches that begin in some rows of a grid."""
    cdef Py_ssize_t keys_before = window.keys.count
    if matcher.is_probed and not grid.wide and (matcher.is_forced or suits_probe(grid, bottom - top)):
        if probe(window, grid, top, bottom, matcher.few, matcher.few_count, source):
            return 0
        window.keys.count = keys_before
    return _scan_windows(matcher, window, grid, top, bottom, source)


cdef int _scan_windows(
    Matcher matcher, Window window, Grid grid, Py_ssize_t top, Py_ssize_t bottom, const uint8_t* source
) except -1 nogil:
    """Each row of `source` is read once, and into the grid, so that a change to it can do no harm."""
    cdef Box size = _window_size(matcher, grid), own = Box(top, top, 0, 0)
    cdef Py_ssize_t keys_before, needed, copied = 0
    while own.bottom < bottom:
        own = Box(own.bottom, min(own.bottom + size.bottom, bottom), 0, 0)
        if source != NULL:
            needed = min(own.bottom + matcher.longest - 1, grid.height) * grid.width
            memcpy(<uint8_t*>grid.codes + copied, source + copied, needed - copied)
            copied = grid.readable = needed
        while own.right < grid.width:
            own.left, own.right = own.right, min(own.right + size.right, grid.width)
            window.load(grid, own, matcher.longest, matcher.trie.second)
            keys_before = window.keys.count
            if not _filter_and_verify(matcher, window):
                window.keys.count = keys_before
                scan_lines(matcher.trie, window)
    return 0


cdef bint _filter_and_verify(Matcher matcher, Window window) except -1 nogil:
    """Report a window's matches by the quick methods. False if it is one for the automaton."""
    if not matcher.is_filtered:
        return False
    if window.has_long_cells:
        if not (matcher.is_forced or has_few_long_cells(window, matcher.longest)):
            return False
        scan_through_long_cells(matcher.trie, window, matcher.longest)
    scan_buckets(window, matcher.few, matcher.few_count)
    if matcher.of_one is not None:
        walk(matcher.of_one, matcher.trie, window)
    if matcher.of_two is not None:
        walk(matcher.of_two, matcher.trie, window)
    if matcher.of_three is not None:
        walk(matcher.of_three, matcher.trie, window)
    if matcher.of_longer is not None:
        walk(matcher.of_longer, matcher.trie, window)
    return window.budget >= 0


cdef inline Py_ssize_t _prefix_length(Spellings words, Py_ssize_t word) noexcept nogil:
    return min(length_of(words, word), <Py_ssize_t>GRAM)


cdef inline Grid _grid_at(void* codes, Py_ssize_t code_size, Py_ssize_t height, Py_ssize_t width) noexcept nogil:
    return Grid(codes, code_size == sizeof(uint32_t), height, width, height * width)


cdef inline Grid _grid_in(Grid batch, Py_ssize_t offset, Py_ssize_t height, Py_ssize_t width) noexcept nogil:
    """One of the grids that lie end to end in a batch."""
    cdef Py_ssize_t code_size = sizeof(uint32_t) if batch.wide else 1
    return Grid(<uint8_t*>batch.codes + offset * code_size, batch.wide, height, width, batch.readable - offset)


cdef inline Box _window_size(Matcher matcher, Grid grid) noexcept nogil:
    """The box of a grid's first window. A grid of few rows gets wide ones."""
    cdef Py_ssize_t least = LEAST_WORDS_ACROSS * matcher.longest
    cdef Py_ssize_t widest = max(least, <Py_ssize_t>WINDOW_WIDTH, WINDOW_CELLS // 8 // grid.height)
    cdef Py_ssize_t cols = matcher.window_cols or min(grid.width, widest)
    return Box(0, matcher.window_rows or min(grid.height, max(least, WINDOW_CELLS // cols)), 0, cols)


cdef inline Py_ssize_t _band_rows(Matcher matcher, Grid grid) noexcept nogil:
    cdef Py_ssize_t rows = _window_size(matcher, grid).bottom
    if matcher.is_probed and not matcher.is_forced:
        return max(rows, PROBED_BAND_CELLS // matcher.count // grid.width)
    return rows
