from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from ..common.workspace cimport Workspace
from .keys cimport Keys
from .spellings cimport Alphabet, SecondSymbols, Spellings


cdef enum:
    # The filters go by this many consecutive letters of a word. In English text three let some 15 times as many cells
    # through, and a fifth would cost a quarter more at every cell.
    GRAM = 4
    ALL_DIRECTIONS = 8
    # The automaton takes about as long for a cell's eight directions as this many comparisons do.
    COMPARISONS_PER_CELL = 32
    # Enough to tell a letter of 1% from one of 5%, in about a microsecond.
    SAMPLED_CELLS = 512


cdef struct Grid:
    void* codes  # (height, width), and private: nothing else writes to them during the scan
    bint wide  # whether a code has four bytes or one
    Py_ssize_t height
    Py_ssize_t width
    Py_ssize_t readable  # how many codes may be read, which is more than the grid has if others follow it


cdef struct Box:
    Py_ssize_t top
    Py_ssize_t bottom  # one past the last row
    Py_ssize_t left
    Py_ssize_t right  # one past the last column


cdef class Window(Workspace):
    cdef Alphabet alphabet
    cdef Spellings words
    cdef int directions  # a bit for each that is searched
    cdef Keys keys  # the matches so far

    # The part of a grid in hand. A place is an index into `cells`.
    cdef Grid grid
    cdef Box own  # the cells whose matches are reported
    cdef Box held  # those and the ones around them that such a match can reach
    cdef uint8_t* cells  # the symbols of `held`, with margins of holes before and after
    cdef Py_ssize_t stride, size  # of a row, and of them all
    cdef Py_ssize_t own_begins, own_ends  # the places of the rows of `own`
    cdef Py_ssize_t to_second  # from a cell's symbol to its second symbol, or 0 if those are not loaded
    cdef Py_ssize_t[ALL_DIRECTIONS] step
    cdef bint has_long_cells
    cdef int64_t budget  # the letters that the filters may still compare. Below 0, they give up.

    cdef uint16_t[256] frequency  # of each symbol in a sample of the grid
    cdef const void* sampled_codes
    cdef uint64_t* candidates  # the probe's: an anchor's cell times ALL_DIRECTIONS, plus a direction
    cdef Py_ssize_t candidate_count, candidate_capacity
    cdef uint8_t* buffer
    cdef uint8_t* scratch_buffer
    cdef Py_ssize_t buffer_capacity, scratch_capacity

    cdef int load(self, Grid grid, Box own, Py_ssize_t longest, SecondSymbols second) except -1 nogil
    cdef uint8_t* scratch(self, Py_ssize_t size) except NULL nogil
    cdef const uint16_t* frequencies(self, Grid grid, Py_ssize_t first) noexcept nogil
    cdef int report(self, int32_t word, Py_ssize_t cell, int direction, bint over_long_cells) except -1 nogil
    cdef Py_ssize_t cells_spelling(self, int32_t word, Py_ssize_t cell, int direction) noexcept nogil


cdef inline uint32_t code_of(Grid grid, Py_ssize_t cell) noexcept nogil:
    return (<const uint32_t*>grid.codes)[cell] if grid.wide else <uint32_t>(<const uint8_t*>grid.codes)[cell]


cdef inline uint32_t code_at(Window window, Py_ssize_t place) noexcept nogil:
    """The code of a place that is not a hole."""
    cdef Py_ssize_t row = <uint32_t>place // <uint32_t>window.stride, col = place - row * window.stride
    return code_of(window.grid, (row + window.held.top) * window.grid.width + col + window.held.left)


cdef inline Py_ssize_t own_cell(Window window, Py_ssize_t place) noexcept nogil:
    """The number in the grid of a place's cell, or -1 if it is not one of the window's own."""
    cdef Py_ssize_t row = <uint32_t>place // <uint32_t>window.stride, col = place - row * window.stride
    row, col = row + window.held.top, col + window.held.left
    if window.own.top <= row < window.own.bottom and window.own.left <= col < window.own.right:
        return row * window.grid.width + col
    return -1


cdef inline bint is_inside(Grid grid, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return (<size_t>row < <size_t>grid.height) & (<size_t>col < <size_t>grid.width)
