from libc.stdint cimport int32_t, uint8_t, uint32_t

from ..common.workspace cimport Workspace
from .keys cimport add_key
from .spellings cimport SecondSymbols, Spellings
from .window cimport Window, own_cell


cdef enum:
    ROOT = 0
    NO_WORD = -1
    HAS_WORD = 1  # the lowest bit of `children`
    UNUSUAL = 1 << 30  # a bit of `word`: its matches need a closer look, or more follow in `next_word`


cdef struct Node:
    uint32_t parent
    uint32_t children  # its child by a symbol, if any, is node (children >> 1) + symbol
    uint32_t followers  # bit symbol % 32 for each child, which spares most failing steps their cache miss
    int32_t word  # one that ends here, if it has HAS_WORD


# Aho-Corasick's links, which only the automaton follows.
cdef struct Links:
    uint32_t failure  # the node of the longest proper suffix
    uint32_t output  # the same among the nodes at which a word ends, or ROOT


cdef class Trie(Workspace):
    cdef Spellings words
    cdef Py_ssize_t first_word, word_count
    cdef bint has_second_symbols  # whether a letter is two steps: its symbol, and then its second symbol
    cdef SecondSymbols second
    cdef uint8_t unusual_traits  # those that make a word UNUSUAL
    cdef Node* nodes
    cdef Links* links  # by node
    cdef int32_t* next_word  # by word, from `first_word`: another with the same symbols, or NO_WORD
    cdef Py_ssize_t capacity
    cdef Py_ssize_t first_free, crowded_until  # where the search for room begins, for one child and for several


cdef inline uint32_t child_of(Node node, uint8_t symbol) noexcept nogil:
    """Where the child would be. It is there if that node's parent is this one."""
    return (node.children >> 1) + symbol


cdef inline uint32_t follower_bit(uint8_t symbol) noexcept nogil:
    return <uint32_t>1 << symbol % 32


cdef inline uint32_t advance(Trie trie, uint32_t node, uint8_t symbol) noexcept nogil:
    """A step of the Aho-Corasick automaton."""
    cdef uint32_t child = child_of(trie.nodes[node], symbol)
    while trie.nodes[child].parent != node:
        if node == ROOT:
            return ROOT
        node = trie.links[node].failure
        child = child_of(trie.nodes[node], symbol)
    return child


cdef inline int report_words(
    Trie trie, int32_t word, Window window, Py_ssize_t start, int direction, bint over_long_cells
) except -1 nogil:
    """Report the words that end at a node, given its `word`."""
    cdef Py_ssize_t cell = own_cell(window, start)
    if cell < 0:
        return 0
    if not (word & UNUSUAL or over_long_cells):
        return add_key(window.keys, word, cell, direction)
    word &= ~UNUSUAL
    while word != NO_WORD:
        window.report(word, cell, direction, over_long_cells)
        word = trie.next_word[word - trie.first_word]
    return 0
