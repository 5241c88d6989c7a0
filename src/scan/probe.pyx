"""A word at a time, straight from a grid of bytes, at about the speed of copying it.

The grid, taken as one long row, is cut into eight lanes. Bit b of byte n in a letter's plane says that cell n of lane b
may have that letter. The cells in a byte lie far apart, so a step in any direction is a whole number of bytes, and one
load from each plane tests 256 cells. The few that pass are verified in the grid itself, so the planes may ignore its
edges and blur a letter's case. No window is loaded: the probe borrows one's memory and its reporting.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr, memcpy, memmove, memset

from ..common.compass cimport col_step, opposite, reading_direction, row_step
from ..common.simd cimport (
    VECTOR_BYTES,
    lowest_bit,
    prefetch,
    vec,
    vec_and,
    vec_any,
    vec_bytes,
    vec_equal,
    vec_load,
    vec_mean,
    vec_or,
    vec_store,
    vec_true_bits,
    whole_vectors,
)
from ..common.workspace cimport poll_interrupt
from .keys cimport add_key
from .planes cimport (
    ANCHOR,
    BITS,
    FILTERED_CELLS,
    FILTERED_VECTORS,
    Planes,
    candidates_at,
    filter_places,
    first_gram,
    make_planes,
    plane_reach,
    take_place,
)
from .spellings cimport ASCII_END, HOLE, NOT_ARITHMETIC, NOT_ASCII, PALINDROME, SEVERAL_LETTERS, length_of, symbols_of
from .window cimport ALL_DIRECTIONS, GRAM, Grid, Window, is_inside


cdef enum:
    LANES = BITS
    # Sixteen streams are more than the processor follows by itself. Fetching the next turn's cells takes an eighth off
    # the time for a grid that is not in the cache. Each cache line is two vectors, so codes and copies take turns.
    FETCHED_AHEAD = FILTERED_CELLS
    # The places of a lane that have planes at one time. Memory that is new to the cache costs more than moving the
    # planes' last rows back to their start now and then.
    STRETCH = 1 << 13
    LONGEST_REACH = 1 << 16  # with longer rows, the planes would not fit the second-level cache
    FEWEST_CELLS = 4096  # on fewer, setting the probe up takes longer than the buckets do
    # A false candidate takes about as long as the buckets take for this many cells. With more, they are the quicker.
    CELLS_PER_FALSE_CANDIDATE = 32
    FREE_CANDIDATES = 1 << 12
    LETTERS_PER_CANDIDATE = 16  # reading so many takes as long again
    MOST_WAITING = 1 << 14  # candidates, for a copy to be finished


cdef struct Pattern:
    int32_t word
    Py_ssize_t gram  # where it begins in the word
    uint8_t blur  # bits that are set in both codes before they are compared
    uint8_t[GRAM] codes
    bint[GRAM] is_any  # whether the position sticks out of the word


cdef struct Lanes:
    const uint8_t* codes  # to read
    uint8_t* copy  # to fill with what is read, or NULL
    Py_ssize_t size  # of both
    Py_ssize_t first  # the cell that is place 0 of lane 0
    Py_ssize_t length  # of each lane
    bint is_ascii  # all that has been read so far


cdef bint suits_probe(Grid grid, Py_ssize_t rows) noexcept nogil:
    """Each lane reads its reach beyond both ends, which must not be more than it reads within them."""
    cdef Py_ssize_t reach = plane_reach(_stride(grid)), cells = rows * grid.width
    return cells >= FEWEST_CELLS and reach <= LONGEST_REACH and 2 * reach <= cells // LANES


cdef bint probe(
    Window window, Grid grid, Py_ssize_t top, Py_ssize_t bottom, const int32_t* words, Py_ssize_t count,
    const uint8_t* source,
) except -1 nogil:
    """Report the matches that begin in some rows. False, perhaps after some reports, if windows would be quicker.

    With a `source`, the rows are all of them, and the first word's pass copies it. That pass's candidates wait, and are
    verified in the finished copy, so a change to the source can do no harm.
    """
    cdef Grid sampled = grid
    cdef Py_ssize_t number
    window.grid, window.own.top, window.own.bottom = grid, top, bottom
    if source != NULL:
        sampled.codes = <void*>source
    cdef const uint16_t* frequency = window.frequencies(sampled, top * grid.width)
    for number in range(count):
        if not _probe_word(window, words[number], frequency, source if number == 0 else NULL):
            return False
    return True


cdef bint _probe_word(Window window, int32_t word, const uint16_t* frequency, const uint8_t* source) except -1 nogil:
    cdef Grid grid = window.grid
    cdef Py_ssize_t cells = grid.height * grid.width, first = window.own.top * grid.width
    cdef Py_ssize_t end = window.own.bottom * grid.width, beyond = length_of(window.words, word) * (grid.width + 1)
    window.budget = FREE_CANDIDATES + (end - first) // CELLS_PER_FALSE_CANDIDATE
    first, end = max(0, first - beyond), min(end + beyond, cells)  # as far as a match can go
    cdef Py_ssize_t length = whole_vectors((end - first + LANES - 1) // LANES) | VECTOR_BYTES  # odd, like a plane's
    cdef Lanes lanes = Lanes(<const uint8_t*>grid.codes, NULL, cells, first, length, True)
    cdef Pattern pattern = _pattern(window, word, _rarest_gram(window, word, frequency))
    if source != NULL:
        lanes.codes, lanes.copy = source, <uint8_t*>grid.codes
    if not _scan_lanes(window, &lanes, pattern):
        memcpy(grid.codes, source, cells)
        return _probe_word(window, word, frequency, NULL)
    if not lanes.is_ascii or window.alphabet.case_bit == NOT_ARITHMETIC:
        _try_long_cells(window, word, first, end)
    return window.budget >= 0


cdef inline Py_ssize_t _stride(Grid grid) noexcept nogil:
    return grid.width if grid.height > 1 else 0


cdef inline Py_ssize_t _rarest_gram(Window window, int32_t word, const uint16_t* frequency) noexcept nogil:
    """Where in a word the gram begins that the grid is least likely to hold by chance."""
    cdef const uint8_t* symbols = symbols_of(window.words, word)
    cdef Py_ssize_t gram, position, length = length_of(window.words, word), rarest = first_gram(length)
    cdef uint64_t odds, least = <uint64_t>-1
    for gram in range(length - GRAM + 1):
        odds = 1
        for position in range(GRAM):
            odds *= frequency[symbols[gram + position]]
        if odds < least:
            rarest, least = gram, odds
    return rarest


cdef inline Pattern _pattern(Window window, int32_t word, Py_ssize_t gram) noexcept nogil:
    """Several codes may have one symbol, as "a" and "A" do. The blur is all the bits in which such codes differ."""
    cdef Pattern pattern
    cdef Py_ssize_t position, vector, code
    cdef uint32_t having
    cdef bint is_first
    cdef vec symbol
    memset(&pattern, 0, sizeof(Pattern))
    pattern.word, pattern.gram = word, gram
    for position in range(GRAM):
        pattern.is_any[position] = not 0 <= gram + position < length_of(window.words, word)
        if pattern.is_any[position]:
            continue
        symbol, is_first = vec_bytes(symbols_of(window.words, word)[gram + position]), True
        for vector in range(256 // VECTOR_BYTES):
            having = vec_true_bits(vec_equal(vec_load(window.alphabet.symbol_of + VECTOR_BYTES * vector), symbol))
            while having:
                code, having = VECTOR_BYTES * vector + lowest_bit(having), having & (having - 1)
                if is_first:
                    pattern.codes[position], is_first = <uint8_t>code, False
                pattern.blur |= pattern.codes[position] ^ code
    return pattern


cdef inline int _directions_to_try(Window window, int32_t word) noexcept nogil:
    """Those that are searched, less those that could only find a match again."""
    cdef int axis, directions = window.directions
    if length_of(window.words, word) == 1:
        return 1 << lowest_bit(directions)
    for axis in range(ALL_DIRECTIONS // 2 if window.words.traits[word] & PALINDROME else 0):
        if directions >> reading_direction(axis) & 1:
            directions &= ~(1 << opposite(reading_direction(axis)))
    return directions


cdef inline bint _scan_lanes(Window window, Lanes* lanes, Pattern pattern) except -1 nogil:
    """Fill the planes just ahead of the filter, and verify what it passes, until the window's budget runs out.

    False, with nothing reported, if too many candidates would have to wait for the copy.
    """
    cdef Py_ssize_t stride = _stride(window.grid), origin = 0, first, end, filled, position
    cdef Py_ssize_t stretch = min(lanes.length, max(<Py_ssize_t>STRETCH, 4 * plane_reach(stride)))
    cdef Planes planes
    make_planes(&planes, window, _directions_to_try(window, pattern.word), stride, stretch)
    window.candidate_count, filled = 0, -planes.reach
    while origin < lanes.length:  # the place in a lane that is place 0 of the planes
        first = 0
        while first < min(stretch, lanes.length - origin):
            end = min(first + FILTERED_CELLS, stretch, lanes.length - origin)
            while filled < end + planes.reach:
                filled += _fill_planes(planes, pattern, lanes, origin, filled, end + planes.reach)
            _list_passed(window, planes, lanes, origin, first, end)
            if lanes.copy == NULL:
                _verify_candidates(window, pattern.word, pattern.gram)
                if window.budget < 0:
                    return True
            elif window.candidate_count > MOST_WAITING:
                return False
            first = end
        origin, filled = origin + stretch, planes.reach
        for position in range(GRAM if origin < lanes.length else 0):
            first = position * planes.size - planes.reach
            memmove(planes.first + first, planes.first + first + stretch, 2 * planes.reach)
        poll_interrupt(window, stretch)
    _verify_candidates(window, pattern.word, pattern.gram)
    return True


cdef inline Py_ssize_t _fill_planes(
    Planes planes, Pattern pattern, Lanes* lanes, Py_ssize_t origin, Py_ssize_t first, Py_ssize_t end
) noexcept nogil:
    """Fill some places of the planes, from `first` but not beyond `end`, and return how many."""
    cdef uint8_t[LANES][FILTERED_CELLS] spare  # for a lane that runs off the grid, and for copies that are not wanted
    cdef const uint8_t* codes[LANES]
    cdef uint8_t* copies[LANES]
    cdef Py_ssize_t lane, cell, inside, position, vector, at, count = min(end - first, <Py_ssize_t>FILTERED_CELLS)
    for lane in range(LANES):
        cell = lanes.first + lane * lanes.length + origin + first
        codes[lane], copies[lane] = spare[lane], spare[lane]
        if 0 <= cell <= lanes.size - count:
            codes[lane] = lanes.codes + cell
            if lanes.copy != NULL:
                copies[lane] = lanes.copy + cell
            continue
        memset(spare[lane], HOLE, count)
        inside = min(cell + count, lanes.size) - max(cell, 0)
        if inside > 0:
            memcpy(spare[lane] + max(-cell, 0), lanes.codes + max(cell, 0), inside)
            if lanes.copy != NULL:
                memcpy(lanes.copy + max(cell, 0), spare[lane] + max(-cell, 0), inside)

    cdef vec[GRAM] wanted, bits
    cdef vec some, blur = vec_bytes(pattern.blur), every_bit = vec_bytes(0)
    for position in range(GRAM):
        wanted[position] = vec_bytes(pattern.codes[position] | pattern.blur)
    for vector in range(count // VECTOR_BYTES):
        at = VECTOR_BYTES * vector
        for position in range(GRAM):
            bits[position] = vec_bytes(0)
        for lane in range(LANES):
            prefetch((codes[lane] if vector % 2 else copies[lane]) + at + FETCHED_AHEAD)
            some = vec_load(codes[lane] + at)
            vec_store(copies[lane] + at, some)
            some = vec_or(some, blur)
            every_bit = vec_or(every_bit, some)
            # The mean of a byte and a comparison's 255 or 0 moves its bits down, and brings the answer in at the top.
            for position in range(GRAM):
                bits[position] = vec_mean(bits[position], vec_equal(some, wanted[position]))
        for position in range(GRAM):
            vec_store(planes.first + position * planes.size + first + at, bits[position])
    for position in range(GRAM):
        if pattern.is_any[position]:
            memset(planes.first + position * planes.size + first, 255, count)
    lanes.is_ascii &= not vec_any(vec_and(every_bit, vec_bytes(ASCII_END)))
    return count


cdef inline int _list_passed(
    Window window, Planes planes, const Lanes* lanes, Py_ssize_t origin, Py_ssize_t first, Py_ssize_t end
) except -1 nogil:
    cdef uint32_t[FILTERED_VECTORS] passed
    cdef uint32_t candidate, vectors = filter_places(planes, first, end, passed)
    cdef uint64_t candidates
    cdef Py_ssize_t place, cell, room
    while vectors:
        room = window.candidate_count + LANES * ALL_DIRECTIONS
        if room > window.candidate_capacity:
            window.candidates = <uint64_t*>window.reserve(
                window.candidates, &window.candidate_capacity, room, sizeof(uint64_t)
            )
        place = first + take_place(&vectors, passed)
        candidates = candidates_at(planes, place)
        while candidates:
            candidate, candidates = lowest_bit(candidates), candidates & (candidates - 1)
            cell = lanes.first + candidate % BITS * lanes.length + origin + place
            window.candidates[window.candidate_count] = cell * ALL_DIRECTIONS + candidate // BITS
            window.candidate_count += 1
    return 0


cdef inline int _verify_candidates(Window window, int32_t word, Py_ssize_t gram) except -1 nogil:
    """Report the candidates at which the word's symbols lie, a letter to a cell, and empty their list."""
    cdef const uint8_t* symbols = symbols_of(window.words, word)
    cdef const uint8_t* codes = <const uint8_t*>window.grid.codes
    cdef Grid grid = window.grid
    cdef Py_ssize_t at, anchor, row, col, down, across, start, letter, last = length_of(window.words, word) - 1
    cdef bint needs_confirming = window.words.traits[word] & NOT_ASCII
    cdef int direction
    for at in range(window.candidate_count):
        if window.budget < 0:
            break
        anchor, direction = window.candidates[at] // ALL_DIRECTIONS, window.candidates[at] % ALL_DIRECTIONS
        down, across = row_step(direction), col_step(direction)
        row = <uint32_t>anchor // <uint32_t>grid.width
        row, col = row - (gram + ANCHOR) * down, anchor - row * grid.width - (gram + ANCHOR) * across
        if not (_is_own(window, row, col) & is_inside(grid, row + last * down, col + last * across)):
            continue
        start, letter = row * grid.width + col, 0
        while letter <= last and (
            window.alphabet.symbol_of[codes[start + letter * (down * grid.width + across)]] == symbols[letter]
        ):
            letter += 1
        if letter > last and needs_confirming:
            window.report(word, start, direction, False)
        elif letter > last:
            add_key(window.keys, word, start, direction)
        window.budget -= (letter <= last) + letter // LETTERS_PER_CANDIDATE
        poll_interrupt(window, GRAM + letter)
    window.candidate_count = 0
    return 0


cdef int _try_long_cells(Window window, int32_t word, Py_ssize_t first, Py_ssize_t end) except -1 nogil:
    """Report the matches that cover a cell of several letters, which the planes miss, from among a range of cells."""
    cdef const uint8_t* codes = <const uint8_t*>window.grid.codes
    cdef const uint8_t* found
    cdef int code, direction
    for code in range(256):
        if window.alphabet.symbol_of[code] != SEVERAL_LETTERS:
            continue
        found = <const uint8_t*>memchr(codes + first, code, end - first)
        while found != NULL and window.budget >= 0:
            for direction in range(ALL_DIRECTIONS):
                if window.directions >> direction & 1:
                    _try_through(window, word, found - codes, direction)
            found = <const uint8_t*>memchr(found + 1, code, codes + end - (found + 1))
    return 0


cdef inline int _try_through(Window window, int32_t word, Py_ssize_t middle, int direction) except -1 nogil:
    """Report the matches whose first long cell is `middle`. They begin where the word has that cell's first letter."""
    cdef const uint8_t* symbols = symbols_of(window.words, word)
    cdef const uint8_t* codes = <const uint8_t*>window.grid.codes
    cdef uint8_t first_symbol = symbols_of(window.alphabet, codes[middle])[0]
    cdef Py_ssize_t width = window.grid.width, row = middle // width, col = middle % width, before
    for before in range(length_of(window.words, word) - 1):
        if not is_inside(window.grid, row, col):
            break
        if before and window.alphabet.symbol_of[codes[row * width + col]] == SEVERAL_LETTERS:
            break
        if symbols[before] == first_symbol and _is_own(window, row, col):
            window.report(word, row * width + col, direction, True)
            window.budget -= length_of(window.words, word) // GRAM
        row, col = row - row_step(direction), col - col_step(direction)
    window.budget -= 1 + length_of(window.words, word) // GRAM
    return poll_interrupt(window, length_of(window.words, word))


cdef inline bint _is_own(Window window, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return (window.own.top <= row < window.own.bottom) & (<size_t>col < <size_t>window.grid.width)
