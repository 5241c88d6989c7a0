"""A window: part of a grid as symbols, small enough to stay in the cache.

Holes end each row, so a direction is one constant step and no word runs over an edge.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uintptr_t
from libc.string cimport memchr, memset

from ..common.compass cimport flat_step
from ..common.simd cimport (
    lowest_bit,
    vec,
    vec_add,
    vec_and,
    vec_any,
    vec_bytes,
    vec_equal,
    vec_load,
    vec_min,
    vec_or,
    vec_store,
    vec_without,
)
from ..common.workspace cimport Workspace, poll_interrupt
from .keys cimport Keys, add_key
from .spellings cimport HOLE, NOT_ASCII, SEVERAL_LETTERS, Spellings, length_of, letter_at


cdef enum:
    WIDE = 256  # cells; longer rows are padded to whole vectors, which aligns most loads


@cython.final
cdef class Window(Workspace):
    def __cinit__(self, Spellings alphabet not None, Spellings words not None, int directions, Keys keys not None):
        self.alphabet, self.words, self.directions, self.keys = alphabet, words, directions, keys

    cdef int load(self, Grid grid, Box own, Py_ssize_t longest) except -1 nogil:
        """Take up a part of a grid, for words of up to `longest` letters."""
        cdef Box held
        cdef Py_ssize_t row
        held.top, held.bottom = max(own.top - longest + 1, 0), min(own.bottom + longest - 1, grid.height)
        held.left, held.right = max(own.left - longest + 1, 0), min(own.right + longest - 1, grid.width)
        self.grid, self.own, self.held, self.stride = grid, own, held, held.right - held.left + 1
        if self.stride > WIDE:
            self.stride = (self.stride + 31) // 32 * 32
        self.size = (held.bottom - held.top) * self.stride
        self.own_begins, self.own_ends = (own.top - held.top) * self.stride, (own.bottom - held.top) * self.stride
        cdef int direction
        for direction in range(8):
            self.step[direction] = flat_step(direction, self.stride)

        cdef Py_ssize_t margin = 2 * PREFIX * (self.stride + 1) + SLACK
        self.buffer = <uint8_t*>self.reserve(self.buffer, &self.buffer_capacity, self.size + 2 * margin + 32, 1)
        self.cells = <uint8_t*>(<uintptr_t>(self.buffer + margin + 31) // 32 * 32)
        self.has_long_cells = False
        for row in range(own.top, own.bottom):
            copy_codes(grid, row * grid.width + own.left, own.right - own.left)
        if grid.wide or self.alphabet.case_bit < 0 or not _fold_ascii(self):
            _look_up(self)
        memset(self.cells - margin, HOLE, margin)
        memset(self.cells + self.size, HOLE, margin)
        return poll_interrupt(self, self.size // 4)

    cdef int report(self, int32_t word, Py_ssize_t start, int direction) except -1 nogil:
        """Keep a match of a word's symbols, if it is true and is the first on its cells."""
        if (self.words.traits[word] or self.has_long_cells) and not _counts(self, word, start, direction):
            return 0
        return self.keep(word, start, direction)

    cdef int keep(self, int32_t word, Py_ssize_t start, int direction) except -1 nogil:
        """Keep a match, if it begins in this window's own cells."""
        cdef Py_ssize_t row = <uint32_t>start // <uint32_t>self.stride + self.held.top
        cdef Py_ssize_t col = <uint32_t>start % <uint32_t>self.stride + self.held.left
        if not (self.own.top <= row < self.own.bottom and self.own.left <= col < self.own.right):
            return 0
        return add_key(self.keys, word, row * self.grid.width + col, direction)

    cdef uint32_t code_at(self, Py_ssize_t cell) noexcept nogil:
        cdef Py_ssize_t row = <uint32_t>cell // <uint32_t>self.stride, col = <uint32_t>cell % <uint32_t>self.stride
        return code_of(self.grid, (row + self.held.top) * self.grid.width + col + self.held.left)


cdef bint _fold_ascii(Window window) noexcept nogil:
    """Make the symbols by arithmetic, 32 at a time. False if a code is beyond ASCII."""
    cdef const uint8_t* codes = <const uint8_t*>window.grid.codes
    cdef Py_ssize_t width = window.grid.width, size = window.grid.height * width
    cdef Py_ssize_t row, col, first, cols = window.held.right - window.held.left
    cdef uint8_t* target = window.cells
    cdef vec every_bit = vec_bytes(0), case_bit = vec_bytes(window.alphabet.case_bit), some, from_a, capitals
    for row in range(window.held.top, window.held.bottom):
        first, col = row * width + window.held.left, 0
        # What spills past the row's end is overwritten by the next.
        while col < cols and first + col + 32 <= size:
            some = vec_load(codes + first + col)
            every_bit = vec_or(every_bit, some)
            from_a = vec_add(some, vec_bytes(256 - c"A"))
            capitals = vec_equal(from_a, vec_min(from_a, vec_bytes(25)))
            some = vec_without(vec_or(some, vec_and(capitals, case_bit)), vec_equal(some, vec_bytes(c" ")))
            vec_store(target + col, some)
            col += 32
        while col < cols:
            if codes[first + col] > 127:
                return False
            target[col] = window.alphabet.cell_symbol[codes[first + col]]
            col += 1
        vec_store(target + cols, vec_bytes(HOLE))
        target += window.stride
    return not vec_any(vec_and(every_bit, vec_bytes(128)))


cdef void _look_up(Window window) noexcept nogil:
    cdef Py_ssize_t row, cols = window.held.right - window.held.left
    cdef uint8_t* target = window.cells
    for row in range(window.held.top, window.held.bottom):
        look_up(window.grid, window.alphabet, row * window.grid.width + window.held.left, cols, target)
        vec_store(target + cols, vec_bytes(HOLE))
        target += window.stride
    window.has_long_cells = memchr(window.cells, SEVERAL_LETTERS, window.size) != NULL


cdef int _counts(Window window, int32_t word, Py_ssize_t start, int direction) except -1 nogil:
    """Confirm the letters where symbols may mislead, and drop a match that reads the same from its other end."""
    cdef Py_ssize_t cells = length_of(window.words, word), step = window.step[direction]
    cdef bint exact = not (window.has_long_cells or window.words.traits[word] & NOT_ASCII)
    if not exact:
        poll_interrupt(window, cells)
        cells = _cells_spelling(window, word, start, step)
    if cells <= 1:
        return cells == 1 and direction == lowest_bit(window.directions)
    if not (direction & 1 and window.directions >> (direction ^ 1) & 1):
        return True
    return not exact and _cells_spelling(window, word, start + (cells - 1) * step, -step) != cells


cdef Py_ssize_t _cells_spelling(Window window, int32_t word, Py_ssize_t cell, Py_ssize_t step) noexcept nogil:
    """How many cells it takes to spell a word exactly, or 0 if they do not."""
    cdef Py_ssize_t at = window.words.starts[word], end = at + length_of(window.words, word), cells = 0, letter
    cdef uint32_t code
    while at < end:
        if window.cells[cell] == HOLE:
            return 0
        code = window.code_at(cell)
        for letter in range(window.alphabet.starts[code], window.alphabet.starts[code + 1] - 1):
            if letter_at(window.alphabet, letter) != letter_at(window.words, at):  # the zero after the word fails here
                return 0
            at += 1
        cell, cells = cell + step, cells + 1
    return cells
