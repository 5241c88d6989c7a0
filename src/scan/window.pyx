"""A window: part of a grid as symbols, small enough to stay in the cache. It is all that one thread needs to scan.

Holes end each row, so a direction is one constant step and no word runs over an edge. README.md has the picture.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uintptr_t
from libc.string cimport memchr, memcpy, memset

from ..common.compass cimport axis_of, col_step, flat_step, opposite, reading_direction, row_step
from ..common.simd cimport (
    VECTOR_BYTES,
    lowest_bit,
    vec,
    vec_add,
    vec_and,
    vec_any,
    vec_bytes,
    vec_equal,
    vec_load,
    vec_lookup,
    vec_min,
    vec_or,
    vec_select,
    vec_store,
    vec_without,
    whole_vectors,
)
from ..common.workspace cimport Workspace, poll_interrupt
from .keys cimport Keys, add_key
from .spellings cimport (
    ASCII_END,
    HOLE,
    NOT_ARITHMETIC,
    NOT_ASCII,
    PALINDROME,
    SEVERAL_LETTERS,
    Alphabet,
    SecondSymbols,
    Spellings,
    length_of,
    letter_at,
    second_symbol_at,
)


cdef enum:
    # A longer row is padded to whole vectors, which aligns the loads straight up and down. It adds at most an eighth.
    LONGEST_UNPADDED_ROW = 256
    # A filter may read this many steps from any place, and then this many bytes further, since it takes whole vectors.
    MARGIN_STEPS = 2 * GRAM
    MARGIN_SLACK = 4 * VECTOR_BYTES
    # Looking symbols up in groups of this many lets the compiler unroll the loop.
    UNROLLED = 8


@cython.final
cdef class Window(Workspace):
    def __cinit__(self, Alphabet alphabet not None, Spellings words not None, int directions):
        self.alphabet, self.words, self.directions, self.keys = alphabet, words, directions, Keys.__new__(Keys)

    cdef int load(self, Grid grid, Box own, Py_ssize_t longest, SecondSymbols second) except -1 nogil:
        """Take up a part of a grid, for words of up to `longest` letters."""
        cdef Box held
        held.top, held.bottom = max(own.top - longest + 1, 0), min(own.bottom + longest - 1, grid.height)
        held.left, held.right = max(own.left - longest + 1, 0), min(own.right + longest - 1, grid.width)
        cdef Py_ssize_t stride = held.right - held.left + 1
        if stride > LONGEST_UNPADDED_ROW:
            stride = whole_vectors(stride)
        _lay_out(self, stride, (held.bottom - held.top) * stride, second.letters > 0)
        self.grid, self.own, self.held = grid, own, held
        self.own_begins, self.own_ends = (own.top - held.top) * stride, (own.bottom - held.top) * stride
        self.budget = COMPARISONS_PER_CELL * <int64_t>self.size

        cdef bint is_ascii = False
        if grid.wide or self.alphabet.case_bit == NOT_ARITHMETIC:
            _look_up(self)
        else:
            is_ascii = _translate(self)
        if second.letters:
            _look_up_second(self, second)
        self.has_long_cells = not is_ascii and memchr(self.cells, SEVERAL_LETTERS, self.size) != NULL
        return poll_interrupt(self, self.size // 4)

    cdef uint8_t* scratch(self, Py_ssize_t size) except NULL nogil:
        """Aligned memory for the method at work. The next call takes it back."""
        self.scratch_buffer = <uint8_t*>self.reserve(
            self.scratch_buffer, &self.scratch_capacity, size + VECTOR_BYTES, 1
        )
        return _aligned(self.scratch_buffer)

    cdef const uint16_t* frequencies(self, Grid grid, Py_ssize_t first) noexcept nogil:
        """How often each symbol occurs in a sample from a cell on, plus one. A grid is sampled only once."""
        cdef Py_ssize_t symbol, cell
        if self.sampled_codes != grid.codes:
            for symbol in range(256):
                self.frequency[symbol] = 1
            for cell in range(first, min(first + SAMPLED_CELLS, grid.readable)):
                self.frequency[self.alphabet.symbol_of[code_of(grid, cell)]] += 1
            self.sampled_codes = grid.codes
        return self.frequency

    cdef int report(self, int32_t word, Py_ssize_t cell, int direction, bint over_long_cells) except -1 nogil:
        """Keep a match of a word's symbols from a cell of the grid, if it is true and is no repeat.

        A word counts once on a set of cells, in the first of the directions that it is found in.
        """
        cdef Py_ssize_t cells = length_of(self.words, word), last
        cdef uint8_t traits = self.words.traits[word]
        cdef bint reads_back = traits & PALINDROME
        if over_long_cells or traits & NOT_ASCII:
            poll_interrupt(self, cells)
            cells = self.cells_spelling(word, cell, direction)
        if cells == 0 or (cells == 1 and direction != lowest_bit(self.directions)):
            return 0
        if direction != reading_direction(axis_of(direction)) and self.directions >> opposite(direction) & 1:
            if over_long_cells:  # "ab", "c", "ab" spell the same from both ends, though that is no palindrome
                last = cell + (cells - 1) * flat_step(direction, self.grid.width)
                reads_back = self.cells_spelling(word, last, opposite(direction)) == cells
            if reads_back:
                return 0
        return add_key(self.keys, word, cell, direction)

    cdef Py_ssize_t cells_spelling(self, int32_t word, Py_ssize_t cell, int direction) noexcept nogil:
        """How many cells of the grid it takes to spell a word's very letters, or 0 if they do not."""
        cdef Py_ssize_t at = self.words.starts[word], end = at + length_of(self.words, word), cells = 0, letter
        cdef Py_ssize_t row = <uint32_t>cell // <uint32_t>self.grid.width, col = cell - row * self.grid.width
        cdef uint32_t code
        while at < end:
            if not is_inside(self.grid, row, col):
                return 0
            code = code_of(self.grid, row * self.grid.width + col)
            if self.alphabet.symbol_of[code] == HOLE:
                return 0
            for letter in range(self.alphabet.starts[code], self.alphabet.starts[code + 1] - 1):
                if letter_at(self.alphabet, letter) != letter_at(self.words, at):  # the zero after the word fails here
                    return 0
                at += 1
            row, col, cells = row + row_step(direction), col + col_step(direction), cells + 1
        return cells


cdef inline uint8_t* _aligned(uint8_t* memory) noexcept nogil:
    return memory + (VECTOR_BYTES - <uintptr_t>memory % VECTOR_BYTES) % VECTOR_BYTES


cdef int _lay_out(Window window, Py_ssize_t stride, Py_ssize_t size, bint second_symbols) except -1 nogil:
    """Make room for the symbols, and fill the margins with holes. A window shaped like the last has both already."""
    cdef Py_ssize_t margin = whole_vectors(MARGIN_STEPS * (stride + 1) + MARGIN_SLACK)
    cdef Py_ssize_t to_second = whole_vectors(size) + margin if second_symbols else 0
    cdef int direction
    if stride == window.stride and size == window.size and to_second == window.to_second:
        return 0
    window.buffer = <uint8_t*>window.reserve(
        window.buffer, &window.buffer_capacity, to_second + size + 2 * margin + VECTOR_BYTES, 1
    )
    window.cells = _aligned(window.buffer) + margin
    window.stride, window.size, window.to_second = stride, size, to_second
    memset(window.cells - margin, HOLE, margin)
    memset(window.cells + size, HOLE, whole_vectors(size) - size + margin if second_symbols else margin)
    if second_symbols:
        memset(window.cells + to_second + size, HOLE, margin)
    for direction in range(ALL_DIRECTIONS):
        window.step[direction] = flat_step(direction, stride)
    return 0


cdef bint _translate(Window window) noexcept nogil:
    """Make the symbols of narrow codes a vector at a time. True only if they were all ASCII."""
    cdef const uint8_t* codes = <const uint8_t*>window.grid.codes
    cdef Py_ssize_t first = window.held.top * window.grid.width + window.held.left, width = window.grid.width
    cdef Py_ssize_t cols = window.held.right - window.held.left, stride = window.stride, vectored, col
    cdef Py_ssize_t readable = window.grid.readable
    cdef uint8_t* target = window.cells
    cdef vec case_bit = vec_bytes(window.alphabet.case_bit)
    cdef bint is_ascii = True
    for _ in range(window.held.bottom - window.held.top):
        # A row's last vector spills past its end, where holes and the next row overwrite it.
        vectored = min(whole_vectors(cols), (readable - first) // VECTOR_BYTES * VECTOR_BYTES)
        if not _fold_ascii(codes + first, vectored, case_bit, target):
            _shuffle_beyond_ascii(window.alphabet, codes + first, vectored, target)
            is_ascii = False
        for col in range(vectored, cols):
            target[col] = window.alphabet.symbol_of[codes[first + col]]
            is_ascii &= codes[first + col] < ASCII_END
        vec_store(target + cols, vec_bytes(HOLE))
        first, target = first + width, target + stride
    return is_ascii


cdef inline bint _fold_ascii(const uint8_t* codes, Py_ssize_t count, vec case_bit, uint8_t* symbols) noexcept nogil:
    """Add the case bit to capitals, and make spaces holes. False if a code is beyond ASCII."""
    cdef vec every_bit = vec_bytes(0), some, past_a, capitals
    cdef Py_ssize_t at
    at = 0
    while at < count:
        some = vec_load(codes + at)
        every_bit = vec_or(every_bit, some)
        past_a = vec_add(some, vec_bytes(256 - c"A"))  # codes before "A" wrap round to large ones
        capitals = vec_equal(past_a, vec_min(past_a, vec_bytes(c"Z" - c"A")))
        some = vec_without(vec_or(some, vec_and(capitals, case_bit)), vec_equal(some, vec_bytes(c" ")))
        vec_store(symbols + at, some)
        at += VECTOR_BYTES
    return not vec_any(vec_and(every_bit, vec_bytes(ASCII_END)))


cdef void _shuffle_beyond_ascii(
    Alphabet alphabet, const uint8_t* codes, Py_ssize_t count, uint8_t* symbols
) noexcept nogil:
    """Put in the symbols of the codes beyond ASCII. A shuffle's table is one vector, so each such range has a pass."""
    cdef uint8_t[VECTOR_BYTES] table
    cdef Py_ssize_t lowest, at
    cdef vec some, in_range
    lowest = ASCII_END
    while lowest < min(alphabet.count, 256):
        memcpy(table, alphabet.symbol_of + lowest, VECTOR_BYTES)
        at = 0
        while at < count:
            some = vec_load(codes + at)
            in_range = vec_equal(vec_without(some, vec_bytes(VECTOR_BYTES - 1)), vec_bytes(<uint8_t>lowest))
            vec_store(symbols + at, vec_select(in_range, vec_lookup(table, some), vec_load(symbols + at)))
            at += VECTOR_BYTES
        lowest += VECTOR_BYTES


cdef void _look_up(Window window) noexcept nogil:
    """Make the symbols one at a time."""
    cdef const uint8_t* symbol_of = window.alphabet.symbol_of
    cdef uint8_t* target = window.cells
    cdef Grid grid = window.grid
    cdef Py_ssize_t row, first, group, col, cols = window.held.right - window.held.left
    for row in range(window.held.top, window.held.bottom):
        first = row * grid.width + window.held.left
        for group in range(cols // UNROLLED):
            for col in range(UNROLLED):
                target[UNROLLED * group + col] = symbol_of[code_of(grid, first + UNROLLED * group + col)]
        for col in range(cols // UNROLLED * UNROLLED, cols):
            target[col] = symbol_of[code_of(grid, first + col)]
        vec_store(target + cols, vec_bytes(HOLE))
        target += window.stride


cdef void _look_up_second(Window window, SecondSymbols second) noexcept nogil:
    cdef uint8_t* target = window.cells + window.to_second
    cdef Py_ssize_t row, col, first, cols = window.held.right - window.held.left
    for row in range(window.held.top, window.held.bottom):
        first = row * window.grid.width + window.held.left
        for col in range(cols):
            target[col] = second_symbol_at(
                second, window.alphabet, window.alphabet.starts[code_of(window.grid, first + col)]
            )
        vec_store(target + cols, vec_bytes(HOLE))
        target += window.stride
