"""A hashed set of the words' first letters, in two stages. One look-up serves both directions along an axis.

The first stage is a Bloom filter with both of a prefix's bits in one byte. It is asked about every place. The second is
asked about the few that pass, says which way a word may run, and tests one more symbol: the follower. That matters for
a dictionary, which has a fifth of the prefixes that chance makes.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ..common.simd cimport (
    VECTOR_BYTES,
    VECTOR_LANES,
    count_bits,
    load_word,
    lowest_bit,
    vec,
    vec_add,
    vec_add_lanes,
    vec_and,
    vec_bits_down,
    vec_equal,
    vec_lanes,
    vec_load,
    vec_lookup,
    vec_multiply_lanes,
    vec_store,
    vec_true_bits,
    vec_zip_first,
    vec_zip_second,
)
from ..common.workspace cimport Workspace
from .spellings cimport length_of, second_symbol_at
from .trie cimport Trie
from .window cimport GRAM, Window


cdef enum:
    # A hash has 16 bits: each pair of symbols, taken as one number, times its factor. Of 3,000 random odd factors,
    # these gave the fewest collisions among strings of any 26 consecutive symbols.
    FRONT_FACTOR = 0x0D8F
    BACK_FACTOR = 0x999D
    HASHES = 1 << 16
    # Small tables drop a hash's two lowest bits. Beyond this many words, what they let through costs more than the
    # cache misses that they save.
    SMALL_SHIFT = 2
    MOST_IN_SMALL = 2000
    FOLLOWER_BITS = 16
    # Places are listed this many at a time, the spare ones being overwritten, so the loop's end is seldom mispredicted.
    LISTED_AT_ONCE = 4
    UNROLLED = 16


# The 28 bytes that have two bits set, and four of them again. A prefix's first and last symbols choose one.
cdef uint8_t[VECTOR_BYTES] BIT_PAIRS = [
    0x03, 0x0C, 0x30, 0xC0, 0x05, 0x0A, 0x50, 0xA0, 0x09, 0x06, 0x90, 0x60, 0x11, 0x22, 0x44, 0x88,
    0x21, 0x12, 0x84, 0x48, 0x41, 0x82, 0x14, 0x28, 0x81, 0x42, 0x24, 0x18, 0x03, 0x0C, 0x30, 0xC0,
]


@cython.final
cdef class Prefixes(Workspace):
    def __cinit__(self, int length, Py_ssize_t word_count, bint second_symbols):
        cdef int tap
        self.length, self.is_small = length, word_count <= MOST_IN_SMALL
        cdef Py_ssize_t size = HASHES >> SMALL_SHIFT if self.is_small else HASHES
        self.bloom = <uint8_t*>self.alloc_zeroed(size, 1)
        self.followers = <uint32_t*>self.alloc_zeroed(size, sizeof(uint32_t))
        for tap in range(GRAM):  # the last letter stands in for any that a short prefix lacks
            self.hashed[tap] = Tap(min(tap, length - 1), False)
        if second_symbols and length <= GRAM // 2:  # there is room for both symbols of each letter
            self.hashed[1], self.hashed[2] = Tap(0, True), Tap(length - 1, True)
        # Among thousands of letters, a second symbol says as much as a fifth letter, and every word has one.
        self.follower = Tap(0, True) if second_symbols else Tap(GRAM if length == GRAM else 0, False)

    cdef void add(self, Trie trie, int32_t word) noexcept nogil:
        cdef uint32_t[GRAM] symbols
        cdef uint32_t hashed, followers = (1 << FOLLOWER_BITS) - 1  # anything may follow a word that has ended
        cdef int way, tap
        if self.follower.letter < length_of(trie.words, word):
            followers = 1 << _symbol_in_word(trie, word, self.follower) % FOLLOWER_BITS
        for way in range(2):
            for tap in range(GRAM):
                symbols[tap] = _symbol_in_word(trie, word, _as_laid(self, self.hashed[tap], way))
            hashed = (symbols[0] | symbols[1] << 8) * FRONT_FACTOR + (symbols[2] | symbols[3] << 8) * BACK_FACTOR
            hashed = hashed % HASHES >> (SMALL_SHIFT if self.is_small else 0)
            self.bloom[hashed] |= BIT_PAIRS[(symbols[0] + symbols[GRAM - 1]) % VECTOR_BYTES]
            self.followers[hashed] |= followers << FOLLOWER_BITS * way

    cdef void find(
        self, Window window, Py_ssize_t first, Py_ssize_t places, Py_ssize_t step, Candidates* found
    ) noexcept nogil:
        """Filter whole groups of places from `first`, up to a BLOCK, along the axis whose reading step is given."""
        cdef const uint8_t* cells = window.cells + first
        cdef const uint8_t* taps[GRAM]
        cdef int tap
        for tap in range(GRAM):
            taps[tap] = cells + _offset(window, self.hashed[tap], step)
        # In separate loops, each keeps one part of the processor busy, and none waits for the last one's stores.
        _hash_places(taps[0], taps[1], taps[2], taps[3], places, self.is_small, found.hashes)
        _fetch_entries(self.bloom, places, found)
        _test_entries(taps[0], taps[GRAM - 1], places, found)
        _list_places(places, found)
        _test_followers(
            self.followers,
            cells + _offset(window, self.follower, step),
            cells + _offset(window, _as_laid(self, self.follower, 1), step),
            found,
        )


cdef inline Tap _as_laid(Prefixes prefixes, Tap tap, int way) noexcept nogil:
    """Against reading order, a prefix's last letter comes first in memory. This converts in either sense."""
    if way:
        tap.letter = prefixes.length - 1 - tap.letter
    return tap


cdef inline uint8_t _symbol_in_word(Trie trie, int32_t word, Tap tap) noexcept nogil:
    cdef Py_ssize_t at = trie.words.starts[word] + tap.letter
    return second_symbol_at(trie.second, trie.words, at) if tap.is_second else trie.words.symbols[at]


cdef inline Py_ssize_t _offset(Window window, Tap tap, Py_ssize_t step) noexcept nogil:
    return tap.letter * step + (window.to_second if tap.is_second else 0)


cdef inline void _hash_places(
    const uint8_t* a, const uint8_t* b, const uint8_t* c, const uint8_t* d, Py_ssize_t places, bint is_small,
    uint16_t* hashes,
) noexcept nogil:
    cdef Py_ssize_t vector, at
    cdef vec from_a, from_b, from_c, from_d, first_half, second_half
    for vector in range(places // VECTOR_BYTES):
        at = VECTOR_BYTES * vector
        from_a, from_b, from_c, from_d = vec_load(a + at), vec_load(b + at), vec_load(c + at), vec_load(d + at)
        first_half = _hash(vec_zip_first(from_a, from_b), vec_zip_first(from_c, from_d))
        second_half = _hash(vec_zip_second(from_a, from_b), vec_zip_second(from_c, from_d))
        if is_small:
            first_half, second_half = vec_bits_down(first_half, SMALL_SHIFT), vec_bits_down(second_half, SMALL_SHIFT)
        vec_store(<uint8_t*>(hashes + at), first_half)
        vec_store(<uint8_t*>(hashes + at + VECTOR_LANES), second_half)


cdef inline vec _hash(vec front, vec back) noexcept nogil:
    return vec_add_lanes(
        vec_multiply_lanes(front, vec_lanes(FRONT_FACTOR)), vec_multiply_lanes(back, vec_lanes(BACK_FACTOR))
    )


cdef inline void _fetch_entries(const uint8_t* bloom, Py_ssize_t places, Candidates* found) noexcept nogil:
    """Plain loads: AVX2's gather is no quicker on any processor, and several times slower on some."""
    cdef Py_ssize_t group, at
    cdef uint32_t pair
    for group in range(places // UNROLLED):
        for at in range(UNROLLED // 2):  # two hashes to a load, since loads and stores are what the loop waits for
            memcpy(&pair, found.hashes + UNROLLED * group + 2 * at, sizeof(pair))
            found.entries[UNROLLED * group + 2 * at] = bloom[pair % HASHES]
            found.entries[UNROLLED * group + 2 * at + 1] = bloom[pair // HASHES]


cdef inline void _test_entries(
    const uint8_t* first, const uint8_t* last, Py_ssize_t places, Candidates* found
) noexcept nogil:
    cdef Py_ssize_t vector, at
    cdef vec wanted
    for vector in range(places // VECTOR_BYTES):
        at = VECTOR_BYTES * vector
        wanted = vec_lookup(BIT_PAIRS, vec_add(vec_load(first + at), vec_load(last + at)))
        found.passed[vector] = vec_true_bits(vec_equal(vec_and(vec_load(found.entries + at), wanted), wanted))


cdef inline void _list_places(Py_ssize_t places, Candidates* found) noexcept nogil:
    cdef Py_ssize_t group, count = 0, at
    cdef uint64_t bits
    cdef int turn
    for group in range(places // GROUP):
        bits, at = load_word(<const uint8_t*>found.passed + group * sizeof(uint64_t)), count
        count += count_bits(bits)
        while True:
            for turn in range(LISTED_AT_ONCE):  # the highest bit keeps `lowest_bit` defined when the others are gone
                found.places[at + turn] = <uint16_t>(GROUP * group + lowest_bit(bits | <uint64_t>1 << GROUP - 1))
                bits &= bits - 1
            at += LISTED_AT_ONCE
            if at >= count:
                break
    found.count = count


cdef inline void _test_followers(
    const uint32_t* followers, const uint8_t* onward, const uint8_t* back, Candidates* found
) noexcept nogil:
    cdef Py_ssize_t at, count = found.count
    cdef uint32_t place, allowed
    for at in range(count):  # by itself, so that many cache misses overlap
        found.allowed[at] = followers[found.hashes[found.places[at]]]
    for at in range(count):
        place, allowed = found.places[at], found.allowed[at]
        found.ways[at] = (
            allowed >> onward[place] % FOLLOWER_BITS & 1
            | (allowed >> FOLLOWER_BITS + back[place] % FOLLOWER_BITS & 1) << 1
        )
