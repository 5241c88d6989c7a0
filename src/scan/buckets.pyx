"""Tens of words at a time, with next to no set-up: Hyperscan's Teddy, in two dimensions.

The words are dealt into eight buckets, a bit each. For each position in a gram, a byte shuffle makes a plane that says
which buckets allow each cell's symbol there. Where one bucket allows four cells on end, the words are compared.
"""

from libc.float cimport FLT_MAX
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from ..common.simd cimport (
    VECTOR_BYTES,
    load_word,
    lowest_bit,
    vec,
    vec_and,
    vec_bytes,
    vec_equal,
    vec_load,
    vec_lookup,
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
    last_gram,
    make_planes,
    plane_reach,
    take_place,
)
from .spellings cimport HOLE, length_of, symbols_of
from .window cimport GRAM, SAMPLED_CELLS, Window, own_cell


cdef enum:
    # What a bucket lets through grows as the fourth power of its words. Beyond these many in a pass, on English
    # letters, another pass is cheaper than verifying: for words that are dealt with care, and for those dealt in turn.
    MOST_WORDS = VECTOR_BYTES
    MOST_DEALT_IN_TURN = 24
    # With fewer places, dealing with care takes longer than it saves.
    FEWEST_FOR_CARE = 8192
    # A candidate is compared with all the words at once for this many letters, which is the whole of most words.
    COMPARED = 8
    # The places that have planes at one time, which with the window fit the second-level cache.
    STRETCH = 1 << 15


cdef struct Shuffles:
    uint8_t[GRAM][VECTOR_BYTES] buckets  # by position in the gram and symbol % VECTOR_BYTES: those that allow it


cdef struct Group:
    const int32_t* words
    Py_ssize_t count
    Shuffles shuffles
    Py_ssize_t[MOST_WORDS] gram  # where it begins in each word
    uint8_t[COMPARED][MOST_WORDS] letters  # each word's symbols from its gram on, with HOLE outside the word
    Py_ssize_t furthest_anchor  # from the start of its word


cdef int scan_buckets(Window window, const int32_t* words, Py_ssize_t count) except -1 nogil:
    """Report the words' matches, until the window's budget runs out."""
    if count == 0:
        return 0
    cdef Py_ssize_t stride = window.stride if window.size > window.stride else 0
    cdef Py_ssize_t stretch = min(whole_vectors(window.size), max(<Py_ssize_t>STRETCH, 8 * plane_reach(stride)))
    cdef bint with_care = window.size >= FEWEST_FOR_CARE
    cdef Py_ssize_t most = <Py_ssize_t>MOST_WORDS if with_care else <Py_ssize_t>MOST_DEALT_IN_TURN
    cdef Py_ssize_t passes = (count + most - 1) // most, position, number, first, end, beyond
    cdef Planes planes
    cdef Group group
    make_planes(&planes, window, window.directions, stride, stretch)
    while passes and window.budget >= 0:
        group.words, group.count, group.furthest_anchor = words, count // passes, 0
        for position in range(GRAM):  # a `memset` takes longer than this to get going
            vec_store(group.shuffles.buckets[position], vec_bytes(0))
        for position in range(COMPARED):
            vec_store(group.letters[position], vec_bytes(HOLE))
        if with_care:
            _deal_with_care(window, &group)
        else:
            for number in range(group.count):
                _add(window, &group, number, first_gram(length_of(window.words, words[number])), <size_t>number % BITS)
        beyond = group.furthest_anchor * (window.stride + 1)
        first = max(0, window.own_begins - beyond) // VECTOR_BYTES * VECTOR_BYTES
        end = min(window.size, window.own_ends + beyond)
        while first < end and window.budget >= 0:
            _scan_stretch(window, &group, planes, first, whole_vectors(min(stretch, end - first)))
            first += stretch
        words, count, passes = words + group.count, count - group.count, passes - 1
    return 0


cdef void _deal_with_care(Window window, Group* group) noexcept nogil:
    """Give each word the gram and the bucket that let the fewest more places through, by the grid's frequencies.

    A bucket lets through the product, over the positions, of the frequencies of the symbols that it allows. So rare
    symbols are cheap, and those that it allows already are free. This passes a quarter of what rare grams alone do.
    """
    cdef const uint16_t* frequency = window.frequencies(window.grid, window.own.top * window.grid.width)
    cdef float[GRAM][BITS] allowed  # the summed frequencies
    cdef float[BITS] passing, would_pass
    cdef float least, added
    cdef const uint8_t* symbols
    cdef Py_ssize_t number, length, gram, position, bucket, best_gram = 0, best_bucket = 0
    memset(allowed, 0, sizeof(allowed))
    memset(passing, 0, sizeof(passing))
    for number in range(group.count):
        symbols, length = symbols_of(window.words, group.words[number]), length_of(window.words, group.words[number])
        least = FLT_MAX
        for gram in range(first_gram(length), last_gram(length) + 1):
            for bucket in range(BITS):
                would_pass[bucket] = 1
            for position in range(GRAM):
                for bucket in range(BITS):
                    added = _added(group, frequency, symbols, length, gram, position, bucket)
                    would_pass[bucket] *= allowed[position][bucket] + added
            for bucket in range(BITS):
                if would_pass[bucket] - passing[bucket] < least:
                    least, best_gram, best_bucket = would_pass[bucket] - passing[bucket], gram, bucket
        passing[best_bucket] += least
        for position in range(GRAM):
            added = _added(group, frequency, symbols, length, best_gram, position, best_bucket)
            allowed[position][best_bucket] += added
        _add(window, group, number, best_gram, best_bucket)


cdef inline float _added(
    const Group* group, const uint16_t* frequency, const uint8_t* symbols, Py_ssize_t length, Py_ssize_t gram,
    Py_ssize_t position, Py_ssize_t bucket,
) noexcept nogil:
    """The frequency that a gram would add to what a bucket allows at a position."""
    cdef bint is_in_word = 0 <= gram + position < length
    cdef uint8_t symbol = symbols[gram + position] if is_in_word else HOLE  # only "any symbol" allows a hole
    cdef int is_new = ~group.shuffles.buckets[position][symbol % VECTOR_BYTES] >> bucket & 1
    return is_new * (frequency[symbol] if is_in_word else <int>SAMPLED_CELLS)


cdef inline void _add(
    Window window, Group* group, Py_ssize_t number, Py_ssize_t gram, Py_ssize_t bucket
) noexcept nogil:
    cdef Py_ssize_t position, other, rest = length_of(window.words, group.words[number]) - gram
    cdef uint64_t letters = load_word(symbols_of(window.words, group.words[number]) + max(gram, 0))
    cdef uint8_t bit = 1 << bucket
    letters <<= 8 * max(-gram, 0)
    letters &= <uint64_t>-1 >> 8 * max(COMPARED - rest, 0)  # or the next word would follow
    for position in range(COMPARED):
        group.letters[position][number] = <uint8_t>(letters >> 8 * position)
    for position in range(GRAM):
        group.shuffles.buckets[position][(letters >> 8 * position) % VECTOR_BYTES] |= bit
    for position in range(GRAM if rest < GRAM else 0):
        if <uint8_t>(letters >> 8 * position) == HOLE:
            for other in range(VECTOR_BYTES):
                group.shuffles.buckets[position][other] |= bit
    group.gram[number] = gram
    group.furthest_anchor = max(group.furthest_anchor, gram + ANCHOR)


cdef inline int _scan_stretch(
    Window window, const Group* group, Planes planes, Py_ssize_t origin, Py_ssize_t places
) except -1 nogil:
    """Place 0 of the planes is `origin` in the window. They are filled just ahead of the filter, while in the cache."""
    cdef const uint8_t* cells = window.cells + origin
    cdef Py_ssize_t first, end, filled = -planes.reach
    cdef uint32_t[FILTERED_VECTORS] passed
    cdef uint32_t vectors
    cdef int64_t budget_before
    first = 0
    while first < places:
        end = min(first + FILTERED_CELLS, places)
        _fill_planes(planes, group.shuffles, cells, filled, end + planes.reach)
        filled = end + planes.reach
        vectors, budget_before = filter_places(planes, first, end, passed), window.budget
        while vectors:
            _verify_place(window, group, planes, take_place(&vectors, passed) + first, origin)
            if window.budget < 0:
                return 0
        poll_interrupt(window, FILTERED_CELLS // 4 + budget_before - window.budget)
        first += FILTERED_CELLS
    return 0


cdef inline void _fill_planes(
    Planes planes, Shuffles shuffles, const uint8_t* cells, Py_ssize_t first, Py_ssize_t end
) noexcept nogil:
    """The shuffles are passed by value, so that the compiler sees that no store changes them, and keeps them loaded."""
    cdef Py_ssize_t at, position
    cdef vec symbols
    at = first
    while at < end:
        symbols = vec_load(cells + at)
        for position in range(GRAM):
            vec_store(planes.first + position * planes.size + at, vec_lookup(shuffles.buckets[position], symbols))
        at += VECTOR_BYTES


cdef inline int _verify_place(
    Window window, const Group* group, Planes planes, Py_ssize_t place, Py_ssize_t origin
) except -1 nogil:
    """In each direction that passes, compare the cells with all of the group's words at once, a word to a byte."""
    cdef uint64_t candidates = candidates_at(planes, place)
    cdef Py_ssize_t position, number, anchor = origin + place
    cdef uint32_t alike
    cdef int direction
    cdef vec letters, cell, agree
    while candidates:
        direction = <unsigned int>lowest_bit(candidates) // BITS
        candidates &= ~(<uint64_t>255 << BITS * direction)
        agree = vec_bytes(255)
        for position in range(COMPARED):
            letters = vec_load(group.letters[position])
            cell = vec_bytes(window.cells[anchor + (position - ANCHOR) * window.step[direction]])
            agree = vec_and(agree, vec_or(vec_equal(letters, cell), vec_equal(letters, vec_bytes(HOLE))))
        alike = vec_true_bits(agree) & <uint32_t>((<uint64_t>1 << group.count) - 1)
        window.budget -= GRAM
        while alike:
            number, alike = lowest_bit(alike), alike & (alike - 1)
            _verify_word(window, group.words[number], group.gram[number], anchor, direction)
    return 0


cdef inline int _verify_word(
    Window window, int32_t word, Py_ssize_t gram, Py_ssize_t anchor, int direction
) except -1 nogil:
    """Report a word that agrees from its gram on, if the letters that have not been compared agree too."""
    cdef const uint8_t* symbols = symbols_of(window.words, word)
    cdef Py_ssize_t step = window.step[direction], length = length_of(window.words, word), cell
    cdef Py_ssize_t start = anchor - (gram + ANCHOR) * step, letter = 0 if gram > 0 else <Py_ssize_t>COMPARED
    if not window.own_begins <= start < window.own_ends:
        return 0
    while letter < length and window.cells[start + letter * step] == symbols[letter]:
        letter += 1
    window.budget -= min(letter, length)
    cell = own_cell(window, start) if letter >= length else -1
    if cell < 0:
        return 0
    if window.words.traits[word]:
        return window.report(word, cell, direction, False)
    return add_key(window.keys, word, cell, direction)
