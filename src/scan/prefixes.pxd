from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from ..common.simd cimport VECTOR_BYTES
from ..common.workspace cimport Workspace
from .trie cimport Trie
from .window cimport GRAM, Window


cdef enum:
    # Filtered at a time. A block's hashes and candidates leave most of the first-level cache to the tables.
    BLOCK_VECTORS = 64
    BLOCK = BLOCK_VECTORS * VECTOR_BYTES
    GROUP = 64  # list entries that get a bit each in one integer
    BLOCK_ROOM = BLOCK + GROUP  # for the entries that are written or read past a list's end


# One of the symbols that a prefix is known by.
cdef struct Tap:
    int letter  # counted from the word's start
    bint is_second  # whether it is that letter's second symbol


# The places in a block at which a prefix may lie along an axis, by the first of its cells in memory.
cdef struct Candidates:
    uint16_t[BLOCK] hashes  # by place
    uint8_t[BLOCK] entries  # by place: what the Bloom filter holds for its hash
    uint32_t[BLOCK_VECTORS] passed  # a bit for each place
    uint16_t[BLOCK_ROOM] places  # those that passed, counted from the block's first
    uint32_t[BLOCK_ROOM] allowed  # for each of them: the followers of its hash
    uint8_t[BLOCK_ROOM] ways  # and bit 0 if a word may run in reading order, and bit 1 if against it
    Py_ssize_t count


cdef class Prefixes(Workspace):
    cdef int length  # of the prefixes. Their words have just so many letters, or at least so many if it is GRAM.
    cdef bint is_small  # whether the tables are cut to a quarter, to stay in the first-level cache
    cdef Tap[GRAM] hashed
    cdef Tap follower
    cdef uint8_t* bloom  # by hash: two bits for each prefix, whichever way it lies
    cdef uint32_t* followers  # by hash: for each way 16 bits, one for each value of the follower's low four

    cdef void add(self, Trie trie, int32_t word) noexcept nogil
    cdef void find(
        self, Window window, Py_ssize_t first, Py_ssize_t places, Py_ssize_t step, Candidates* found
    ) noexcept nogil
