"""One word, with no set-up: look for its rarest four letters on end.

A stretch of the grid, taken as one long row, is cut into eight lanes. Each of the four letters gets a plane, whose byte
n says which lanes have that letter in their cell n. A load from each, a step apart, then tests 256 cells. The few that
pass are verified in the grid itself, so the planes may ignore its edges and blur a letter's case.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memchr, memcpy, memset

from ..common.compass cimport col_step, flat_step, row_step
from ..common.simd cimport (
    lowest_bit,
    vec,
    vec_and,
    vec_any,
    vec_bytes,
    vec_equal,
    vec_load,
    vec_mean,
    vec_nonzero_bits,
    vec_or,
    vec_store,
)
from ..common.workspace cimport Workspace, poll_interrupt
from .keys cimport Keys, add_key
from .spellings cimport HOLE, NOT_ASCII, PALINDROME, SEVERAL_LETTERS, Spellings, length_of, letter_at, symbols_of
from .window cimport PREFIX, STEPS_PER_CELL, Grid, code_of, copy_codes, look_up


cdef enum:
    LANES = 8
    STRETCH = 1 << 18  # cells
    SAMPLE = 512  # cells, from which the letters' frequencies are judged
    CASE_BIT = 32


cdef struct Stretch:
    Py_ssize_t first, end  # cells
    Py_ssize_t lane  # the cells in each
    Py_ssize_t size  # of a plane: a lane, and the reach on both sides
    uint8_t* planes


cdef struct Lanes:
    const uint8_t* cells[LANES]
    uint8_t* copy[LANES]  # where each goes in the grid's copy, or else somewhere harmless


cdef bint suits_probe(Grid grid) noexcept nogil:
    """With few rows or very long ones, the lanes would overlap too much."""
    return 2 * LANES * _reach(grid) <= min(grid.height * grid.width, <Py_ssize_t>(4 * STRETCH))


cdef inline Py_ssize_t _reach(Grid grid) noexcept nogil:
    return ((PREFIX - 1) * (grid.width + 1 if grid.height > 1 else 1) + 31) // 32 * 32


@cython.final
cdef class Probe(Workspace):
    def __cinit__(self, Spellings alphabet not None, Spellings words not None, int directions, Keys keys not None):
        self.alphabet, self.words, self.directions, self.keys = alphabet, words, directions, keys

    cdef bint scan(self, Grid grid, int32_t word, Py_ssize_t first, Py_ssize_t end) except -1 nogil:
        """Add the matches whose anchors lie in a range of cells. False if the grid needs the automaton instead."""
        _aim(self, grid, word)
        cdef Py_ssize_t stretches = (end - first - 1) // max(<Py_ssize_t>STRETCH, 4 * LANES * self.reach) + 1
        cdef Stretch stretch
        stretch.lane = (end - first - 1) // (stretches * LANES) // 64 * 64 + 96  # odd in vectors, to spread the cache
        stretch.size = stretch.lane + 2 * self.reach
        self.planes = <uint8_t*>self.reserve(self.planes, &self.planes_capacity, PREFIX * stretch.size + 32, 1)
        self.spares = <uint8_t*>self.reserve(self.spares, &self.spares_capacity, LANES * stretch.size, 1)
        self.hits = <int32_t*>self.reserve(self.hits, &self.hits_capacity, stretch.lane // 32, sizeof(int32_t))
        stretch.planes = <uint8_t*>(<uintptr_t>(self.planes + 31) // 32 * 32)
        while first < end:
            stretch.first, stretch.end = first, min(first + LANES * stretch.lane, end)
            if not (_fill_planes(self, stretch) and _verify_hits(self, stretch, _filter(self, stretch))):
                return False
            first = stretch.end
        return True


cdef inline void _aim(Probe probe, Grid grid, int32_t word) noexcept nogil:
    cdef int direction
    probe.grid, probe.word, probe.last, probe.ways = grid, word, length_of(probe.words, word) - 1, probe.directions
    if probe.last == 0:
        probe.ways &= 0 - probe.ways
    if probe.words.traits[word] & PALINDROME:
        probe.ways &= ~((probe.ways & 0x55) << 1)
    for direction in range(8):
        probe.step[direction] = flat_step(direction, grid.width) if grid.height > 1 else col_step(direction)
    probe.reach, probe.anchor = _reach(grid), _rarest_letters(probe)


cdef inline Py_ssize_t _rarest_letters(Probe probe) noexcept nogil:
    cdef const uint8_t* symbols = symbols_of(probe.words, probe.word)
    cdef uint32_t[256] seen
    cdef uint64_t odds, least = <uint64_t>-1
    cdef Py_ssize_t at, letter, anchor = 0
    memset(seen, 0, sizeof(seen))
    for at in range(min(<Py_ssize_t>SAMPLE, probe.grid.height * probe.grid.width)):
        seen[probe.alphabet.cell_symbol[code_of(probe.grid, at)]] += 1
    for at in range(probe.last + 2 - PREFIX):
        odds = 1
        for letter in range(PREFIX):
            odds *= 1 + seen[symbols[at + letter]]
        if odds < least:
            anchor, least = at, odds
    return anchor


cdef inline bint _fill_planes(Probe probe, Stretch stretch) noexcept nogil:
    """False if a cell has several letters."""
    cdef Lanes lanes
    if not probe.grid.wide and probe.alphabet.case_bit >= 0:
        _find_lanes(probe, stretch, False, &lanes)
        if _mark(probe, stretch, lanes):
            return True
    _find_lanes(probe, stretch, True, &lanes)
    _mark(probe, stretch, lanes)
    return memchr(probe.spares, SEVERAL_LETTERS, LANES * stretch.size) == NULL


cdef void _find_lanes(Probe probe, Stretch stretch, bint as_symbols, Lanes* lanes) noexcept nogil:
    cdef const uint8_t* codes = <const uint8_t*>probe.grid.codes
    cdef Py_ssize_t lane, first, before, count, cells = probe.grid.height * probe.grid.width
    cdef uint8_t* spare
    for lane in range(LANES):
        first = min(stretch.first + lane * stretch.lane - probe.reach, cells)
        before, spare = max(0, -first), probe.spares + lane * stretch.size
        count = min(first + stretch.size, cells) - first - before
        lanes.cells[lane], lanes.copy[lane] = spare, spare
        if count == stretch.size and not as_symbols:
            lanes.cells[lane] = codes + first
            if probe.grid.copy != NULL:
                lanes.copy[lane] = probe.grid.copy + first
            continue
        copy_codes(probe.grid, first + before, count)
        memset(spare, HOLE, before)
        memset(spare + before + count, HOLE, stretch.size - before - count)
        if as_symbols:
            look_up(probe.grid, probe.alphabet, first + before, count, spare + before)
        else:
            memcpy(spare + before, codes + first + before, count)


cdef bint _mark(Probe probe, Stretch stretch, Lanes lanes) noexcept nogil:
    """Fill the planes, and say whether the lanes are all ASCII. A short word's last letter fills the spare planes."""
    cdef const uint8_t* symbols = symbols_of(probe.words, probe.word)
    cdef vec[PREFIX] letters, bits
    cdef vec cells, every_bit = vec_bytes(0)
    cdef Py_ssize_t vector, lane, letter
    for letter in range(PREFIX):
        letters[letter] = vec_bytes(symbols[min(probe.anchor + letter, probe.last)] | CASE_BIT)
    for vector in range(stretch.size // 32):
        for letter in range(PREFIX):
            bits[letter] = vec_bytes(0)
        for lane in range(LANES):
            cells = vec_load(lanes.cells[lane] + 32 * vector)
            vec_store(lanes.copy[lane] + 32 * vector, cells)
            cells = vec_or(cells, vec_bytes(CASE_BIT))
            every_bit = vec_or(every_bit, cells)
            for letter in range(PREFIX):  # the mean moves the bits down, and brings the comparison in at the top
                bits[letter] = vec_mean(bits[letter], vec_equal(cells, letters[letter]))
        for letter in range(PREFIX):
            vec_store(stretch.planes + letter * stretch.size + 32 * vector, bits[letter])
    return not vec_any(vec_and(every_bit, vec_bytes(128)))


cdef inline Py_ssize_t _filter(Probe probe, Stretch stretch) noexcept nogil:
    """Leave in the first plane the cells that begin the letters in any direction, and list their vectors."""
    cdef uint8_t* anchors = stretch.planes + probe.reach
    cdef Py_ssize_t[8][PREFIX] offsets
    cdef Py_ssize_t vector, direction, letter, count = 0
    cdef vec passed, along
    for direction in range(8):
        for letter in range(1, PREFIX):
            offsets[direction][letter] = letter * stretch.size + min(letter, probe.last) * probe.step[direction]
    for vector in range(stretch.lane // 32):
        passed = vec_bytes(0)
        for direction in range(8):
            along = vec_bytes(255)
            for letter in range(1, PREFIX):
                along = vec_and(along, vec_load(anchors + 32 * vector + offsets[direction][letter]))
            passed = vec_or(passed, along)
        passed = vec_and(passed, vec_load(anchors + 32 * vector))
        vec_store(anchors + 32 * vector, passed)
        probe.hits[count] = <int32_t>(32 * vector)
        count += vec_any(passed)
    return count


cdef inline bint _verify_hits(Probe probe, Stretch stretch, Py_ssize_t count) except -1 nogil:
    """Lane by lane, which keeps the keys in order. False if that takes too long."""
    cdef int64_t budget = STEPS_PER_CELL * <int64_t>(stretch.end - stretch.first), read
    cdef Py_ssize_t lane, hit, cell
    cdef uint32_t cells
    for lane in range(LANES):
        for hit in range(count):
            cell = stretch.first + lane * stretch.lane + probe.hits[hit]
            cells = vec_nonzero_bits(
                vec_and(vec_load(stretch.planes + probe.reach + probe.hits[hit]), vec_bytes(1 << lane))
            )
            while cells and cell + lowest_bit(cells) < stretch.end:
                read, cells = _verify(probe, cell + lowest_bit(cells)), cells & (cells - 1)
                budget -= read
                if budget < 0:
                    return False
                poll_interrupt(probe, read)
    poll_interrupt(probe, stretch.lane)
    return True


cdef inline Py_ssize_t _verify(Probe probe, Py_ssize_t cell) except -1 nogil:
    """Add the matches that have their anchor on a cell, and return the number of letters read."""
    cdef const uint8_t* symbols = symbols_of(probe.words, probe.word)
    cdef Py_ssize_t row = <uint32_t>cell // <uint32_t>probe.grid.width, col = cell - row * probe.grid.width
    cdef const uint8_t* symbol_of = probe.alphabet.cell_symbol
    cdef Grid grid = probe.grid
    cdef Py_ssize_t start, step, at, last = probe.last, read = 0
    cdef bint is_far_in = _is_inside(grid, row - last, col - last) and _is_inside(grid, row + last, col + last)
    cdef uint32_t ways = probe.ways
    cdef int direction
    while ways:
        direction, ways = lowest_bit(ways), ways & (ways - 1)
        if not (is_far_in or _fits(probe, row, col, direction)):
            continue
        step, at = probe.step[direction], 0
        start = cell - probe.anchor * step
        while at <= last and symbol_of[code_of(grid, start + at * step)] == symbols[at]:
            at += 1
        read += at
        if at > last and (not probe.words.traits[probe.word] & NOT_ASCII or _has_letters(probe, start, step)):
            add_key(probe.keys, probe.word, start, direction)
    return read


cdef inline bint _fits(Probe probe, Py_ssize_t row, Py_ssize_t col, int direction) noexcept nogil:
    cdef Py_ssize_t down = row_step(direction), across = col_step(direction)
    row, col = row - probe.anchor * down, col - probe.anchor * across
    return _is_inside(probe.grid, row, col) & _is_inside(probe.grid, row + probe.last * down, col + probe.last * across)


cdef inline bint _is_inside(Grid grid, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return (<size_t>row < <size_t>grid.height) & (<size_t>col < <size_t>grid.width)


cdef bint _has_letters(Probe probe, Py_ssize_t start, Py_ssize_t step) noexcept nogil:
    """Letters beyond ASCII share their symbols."""
    cdef Py_ssize_t at, letter
    for at in range(probe.last + 1):
        letter = probe.alphabet.starts[code_of(probe.grid, start + at * step)]
        if letter_at(probe.alphabet, letter) != letter_at(probe.words, probe.words.starts[probe.word] + at):
            return False
    return True
