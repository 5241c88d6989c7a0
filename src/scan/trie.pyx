"""The words' symbols as a double-array trie, in which a step is one addition and one comparison.

A node's children lie at a base plus their symbols, among the children of other nodes. Each names its parent, so a step
that lands on a stranger is seen to have failed. Aho-Corasick's links are made along the way.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from ..common.workspace cimport Workspace, poll_interrupt
from .spellings cimport HOLE, NOT_ASCII, PALINDROME, SecondSymbols, Spellings, letter_at, second_symbol_at


cdef enum:
    SYMBOLS = 256
    # A stretch in which a node's children fail to fit so often is left to nodes with one child. That keeps the build
    # linear, and those nodes are most of any trie, so the gaps are filled.
    MOST_TRIES = 64
    # Up to here an insertion sort is quicker than clearing and adding up a count for every symbol.
    MOST_INSERTED = 32
    # Second symbols are worth their steps once one letter in this many has a symbol that another letter had first.
    CLASHING_SHARE = 4


cdef uint32_t UNUSED = 0xFFFFFFFFu


# A node, and the stretch of the sorted words that begin with its symbols.
cdef struct Branch:
    uint32_t node
    int32_t first
    int32_t end


@cython.final
cdef class Trie(Workspace):
    def __cinit__(self, Spellings words not None, Py_ssize_t first_word, Py_ssize_t word_count, second_symbols=None):
        """The trie of a range of the words. It chooses for itself about second symbols, unless a test says."""
        self.words, self.first_word, self.word_count = words, first_word, word_count
        self.first_free = self.crowded_until = SYMBOLS  # a node without children points at the unused ones below
        self.has_second_symbols = _letters_clash(self) if second_symbols is None else second_symbols
        self.unusual_traits = PALINDROME | NOT_ASCII
        if self.has_second_symbols and _number_letters(self):
            self.unusual_traits = PALINDROME
        cdef _Builder builder = _Builder(self)
        with nogil:
            builder.build()


@cython.final
cdef class _Builder(Workspace):
    """Sorts the words one letter further at each depth, and places the nodes in that order."""

    cdef Trie trie
    cdef int32_t* order
    cdef uint8_t* symbol  # of each word in `order`, at the depth in hand
    cdef int32_t* spare
    cdef Branch* level  # the nodes at the depth in hand
    cdef Branch* next_level
    cdef Py_ssize_t next_count

    def __cinit__(self, Trie trie):
        cdef Py_ssize_t count = trie.word_count
        self.trie = trie
        self.order = <int32_t*>self.alloc_uninitialized(count, sizeof(int32_t))
        self.spare = <int32_t*>self.alloc_uninitialized(count, sizeof(int32_t))
        self.symbol = <uint8_t*>self.alloc_uninitialized(count, 1)
        self.level = <Branch*>self.alloc_uninitialized(count + 1, sizeof(Branch))
        self.next_level = <Branch*>self.alloc_uninitialized(count + 1, sizeof(Branch))
        trie.next_word = <int32_t*>trie.alloc_uninitialized(count, sizeof(int32_t))

    cdef int build(self) except -1 nogil:
        cdef Py_ssize_t at, depth = 0, count = 1
        for at in range(self.trie.word_count):
            self.order[at] = <int32_t>(self.trie.first_word + at)
        _reserve(self.trie, 2 * SYMBOLS)
        self.level[0].node, self.level[0].first, self.level[0].end = ROOT, 0, <int32_t>self.trie.word_count
        while count:
            self.next_count = 0
            for at in range(count):
                self.sort(self.level[at], depth)
                self.branch_out(self.level[at])
                poll_interrupt(self, 16 * (self.level[at].end - self.level[at].first))
            self.level, self.next_level, count, depth = self.next_level, self.level, self.next_count, depth + 1
        return 0

    cdef void sort(self, Branch branch, Py_ssize_t depth) noexcept nogil:
        """Order a branch's words by their next symbol. Those that end here come first, since HOLE is 0."""
        cdef int32_t[SYMBOLS + 1] begins
        cdef int32_t at, to, word
        cdef int symbol
        for at in range(branch.first, branch.end):
            self.symbol[at] = _symbol_at_depth(self.trie, self.order[at], depth)
        if branch.end - branch.first <= MOST_INSERTED:
            for at in range(branch.first + 1, branch.end):
                to, word, symbol = at, self.order[at], self.symbol[at]
                while to > branch.first and self.symbol[to - 1] > symbol:
                    self.order[to], self.symbol[to] = self.order[to - 1], self.symbol[to - 1]
                    to -= 1
                self.order[to], self.symbol[to] = word, symbol
            return
        memset(begins, 0, sizeof(begins))
        for at in range(branch.first, branch.end):
            begins[self.symbol[at] + 1] += 1
        for symbol in range(SYMBOLS):
            begins[symbol + 1] += begins[symbol]
        for at in range(branch.first, branch.end):
            self.spare[begins[self.symbol[at]]] = self.order[at]
            begins[self.symbol[at]] += 1
        memcpy(self.order + branch.first, self.spare, (branch.end - branch.first) * sizeof(int32_t))
        to = 0
        for symbol in range(SYMBOLS):
            memset(self.symbol + branch.first + to, symbol, begins[symbol] - to)
            to = begins[symbol]

    cdef int branch_out(self, Branch branch) except -1 nogil:
        """Note the words that end at a node, and make its children."""
        cdef uint8_t[SYMBOLS] symbols
        cdef Branch* children = self.next_level + self.next_count
        cdef int32_t at, word = NO_WORD
        cdef int count = 0, child
        for at in range(branch.first, branch.end):
            if self.symbol[at] == HOLE:
                self.trie.next_word[self.order[at] - self.trie.first_word] = word
                self.trie.nodes[branch.node].word = self.order[at]
                if word != NO_WORD or self.trie.words.traits[self.order[at]] & self.trie.unusual_traits:
                    self.trie.nodes[branch.node].word = self.order[at] | UNUSUAL
                word = self.order[at]
                continue
            if count == 0 or self.symbol[at] != symbols[count - 1]:
                symbols[count], children[count].first = self.symbol[at], at
                count += 1
            children[count - 1].end = at + 1
        self.next_count += count

        cdef Py_ssize_t base = _find_room(self.trie, symbols, count) if count else 0
        cdef uint32_t failure = self.trie.links[branch.node].failure, followers = 0
        self.trie.nodes[branch.node].children = <uint32_t>base << 1 | HAS_WORD * (word != NO_WORD)
        self.trie.links[branch.node].output = (
            failure if self.trie.nodes[failure].children & HAS_WORD else self.trie.links[failure].output
        )
        for child in range(count):
            followers |= follower_bit(symbols[child])
            children[child].node = <uint32_t>base + symbols[child]
            self.trie.nodes[children[child].node].parent = branch.node
            if branch.node != ROOT:
                self.trie.links[children[child].node].failure = advance(self.trie, failure, symbols[child])
        self.trie.nodes[branch.node].followers = followers
        return 0


cdef bint _letters_clash(Trie trie) noexcept nogil:
    """Whether so many letters share symbols, as in Chinese or Korean, that symbols alone would match by chance."""
    cdef uint32_t[SYMBOLS] first_letter
    cdef Py_ssize_t first = trie.words.starts[trie.first_word], at, clashes = 0
    cdef Py_ssize_t end = trie.words.starts[trie.first_word + trie.word_count]
    if trie.words.letters == NULL:
        return False
    memset(first_letter, 0, sizeof(first_letter))
    for at in range(first, end):
        if first_letter[trie.words.symbols[at]] == 0:
            first_letter[trie.words.symbols[at]] = letter_at(trie.words, at)
        clashes += first_letter[trie.words.symbols[at]] != letter_at(trie.words, at)
    return CLASHING_SHARE * clashes > end - first - trie.word_count


cdef bint _number_letters(Trie trie) except -1 nogil:
    """Give the letters their second symbols. False if so many share a symbol that some must share both."""
    cdef Py_ssize_t first = trie.words.starts[trie.first_word], at
    cdef Py_ssize_t end = trie.words.starts[trie.first_word + trie.word_count]
    cdef uint32_t[SYMBOLS] numbered
    cdef uint32_t letter, highest = 0, most = 0
    for at in range(first, end):
        highest = max(highest, letter_at(trie.words, at))
    trie.second = SecondSymbols(<uint8_t*>trie.alloc_zeroed(highest + 1, 1), highest + 1)
    memset(numbered, 0, sizeof(numbered))
    for at in range(first, end):
        letter = letter_at(trie.words, at)
        if letter and trie.second.of_letter[letter] == HOLE:
            trie.second.of_letter[letter] = 1 + numbered[trie.words.symbols[at]] % (SYMBOLS - 1)
            numbered[trie.words.symbols[at]] += 1
            most = max(most, numbered[trie.words.symbols[at]])
    return most < SYMBOLS


cdef inline uint8_t _symbol_at_depth(Trie trie, int32_t word, Py_ssize_t depth) noexcept nogil:
    if not trie.has_second_symbols:
        return trie.words.symbols[trie.words.starts[word] + depth]
    cdef Py_ssize_t at = trie.words.starts[word] + depth // 2
    return second_symbol_at(trie.second, trie.words, at) if depth % 2 else trie.words.symbols[at]


cdef Py_ssize_t _find_room(Trie trie, const uint8_t* symbols, int count) except -1 nogil:
    """A base at which each of these children has an unused node."""
    cdef Py_ssize_t at = trie.first_free if count == 1 else max(trie.first_free, trie.crowded_until), tries = 0
    cdef int child = 0
    at -= 1
    while child < count:
        at, tries, child = at + 1, tries + 1, 0
        if at + 2 * SYMBOLS > trie.capacity:
            _reserve(trie, at + 2 * SYMBOLS)
        while child < count and trie.nodes[at - symbols[0] + symbols[child]].parent == UNUSED:
            child += 1
    if count == 1:
        trie.first_free = at
    elif tries > MOST_TRIES:
        trie.crowded_until = at - MOST_TRIES
    return at - symbols[0]


cdef int _reserve(Trie trie, Py_ssize_t needed) except -1 nogil:
    cdef Py_ssize_t node, before = trie.capacity, links_capacity = before
    cdef Node unused = Node(UNUSED, 0, 0, NO_WORD)
    trie.nodes = <Node*>trie.reserve(trie.nodes, &trie.capacity, needed, sizeof(Node))
    trie.links = <Links*>trie.reserve(trie.links, &links_capacity, needed, sizeof(Links))
    for node in range(before, trie.capacity):
        trie.nodes[node] = unused
        trie.links[node].failure = trie.links[node].output = ROOT
    return 0
