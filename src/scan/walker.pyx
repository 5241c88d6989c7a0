"""Many words: filter the places where one could begin, then walk the trie from all that are left, in step.

In step, the walks' cache misses overlap, and no branch depends on a single letter.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ..common.simd cimport count_bits, load_word, lowest_bit, prefetch, vec_and, vec_bytes, vec_load, vec_nonzero_bits
from ..common.workspace cimport poll_interrupt
from .prefixes cimport BLOCK, Filtered, Prefixes
from .trie cimport HAS_WORD, ROOT, Node, Trie, child_of, report_words
from .window cimport PREFIX, Window


cdef enum:
    ROOM = BLOCK + 64  # for the entries that are written or read past the end
    NOWHERE = 1  # an unused node
    GOES_ON = 2  # beside HAS_WORD


cdef struct Walks:
    Py_ssize_t count
    Py_ssize_t origin
    uint32_t[ROOM] start  # counted from `origin`
    uint32_t[ROOM] node
    uint32_t[ROOM] child
    uint8_t[ROOM] outcome  # of the last step


cdef int walk(Prefixes prefixes, Trie trie, Window window, int64_t* budget) except -1 nogil:
    """Report the words that have these prefixes, taking a unit of the budget for each step. Stops if it runs out."""
    cdef Filtered filtered
    cdef Walks walks
    cdef Py_ssize_t vectors, step, last = prefixes.length - 1
    cdef const uint8_t* next_cells
    cdef int axis, back
    # A prefix is found by its first cell in memory, even if the word begins at its other end.
    cdef Py_ssize_t first = max(0, window.own_begins - last * (window.stride + 1))
    while first < window.own_ends and budget[0] >= 0:
        vectors = min(<Py_ssize_t>BLOCK, window.own_ends - first + 63) // 64 * 2
        for axis in range(4):
            if not window.directions >> 2 * axis & 3:
                continue
            step = window.step[2 * axis]
            prefixes.filter(window.cells + first, step, vectors, &filtered)
            for back in range(2):
                if not window.directions >> (2 * axis + back) & 1:
                    continue
                walks.origin = first + back * last * step
                next_cells = window.cells + walks.origin + PREFIX * window.step[2 * axis + back]
                _begin_walks(&walks, <const uint8_t*>filtered.passed[back], vectors // 2)
                walks.count = prefixes.narrow(filtered.hashes, next_cells, back, walks.start, walks.count)
                budget[0] -= _walk(&walks, prefixes.length, trie, window, 2 * axis + back)
        first += BLOCK
        poll_interrupt(window, BLOCK)
    return 0


cdef inline void _begin_walks(Walks* walks, const uint8_t* passed, Py_ssize_t words) noexcept nogil:
    cdef Py_ssize_t word, count = 0, at
    cdef uint64_t bits
    cdef int lane
    for word in range(words):
        bits, at = load_word(passed + 8 * word), count
        count += count_bits(bits)
        # Four at a time, the spare ones being overwritten, so that the loop's end is seldom mispredicted.
        while True:
            for lane in range(4):
                walks.start[at + lane] = <uint32_t>(64 * word + lowest_bit(bits | <uint64_t>1 << 63))
                bits &= bits - 1
            at += 4
            if at >= count:
                break
    walks.count = count


cdef int64_t _walk(Walks* walks, int length, Trie trie, Window window, int direction) except -1 nogil:
    """Report the words that begin at the walks' starts. Returns the steps taken."""
    cdef Py_ssize_t step = window.step[direction]
    cdef const uint8_t* cells = window.cells + walks.origin
    cdef int64_t steps = length * walks.count
    if length == PREFIX:
        _enter(walks, trie.nodes, cells, step, PREFIX)
    else:
        _enter(walks, trie.nodes, cells, step, length)
    cells += (length - 1) * step
    _step(walks, trie.nodes, cells)
    while walks.count:
        poll_interrupt(window, walks.count)
        _sift(walks, trie, window, direction)
        if length < PREFIX:
            break
        cells, steps = cells + step, steps + walks.count
        _step(walks, trie.nodes, cells)
    return steps


cdef inline void _enter(
    Walks* walks, const Node* nodes, const uint8_t* cells, Py_ssize_t step, int length
) noexcept nogil:
    """Take all but the last of the first steps in one go: the filter has let few through that fail them."""
    cdef Py_ssize_t at
    cdef uint32_t node, child, strayed
    cdef int depth
    for at in range(walks.count):
        node, strayed = ROOT, 0
        for depth in range(length - 1):
            child = child_of(nodes, node, cells[walks.start[at] + depth * step])
            node, strayed = child, strayed | (nodes[child].parent ^ node)
        walks.node[at] = NOWHERE + (node - NOWHERE & -<uint32_t>(strayed == 0))  # without a branch


cdef inline void _step(Walks* walks, const Node* nodes, const uint8_t* cells) noexcept nogil:
    cdef Py_ssize_t at, count = walks.count
    cdef uint32_t child
    for at in range(count):
        walks.child[at] = child_of(nodes, walks.node[at], cells[walks.start[at]])
        prefetch(nodes + walks.child[at])
    for at in range(count):
        child = walks.child[at]
        walks.outcome[at], walks.node[at] = _outcome(nodes[child], nodes[child].parent == walks.node[at]), child


cdef inline uint8_t _outcome(Node node, bint is_child) noexcept nogil:
    return is_child * (GOES_ON | node.children & HAS_WORD)


cdef inline int _sift(Walks* walks, Trie trie, Window window, int direction) except -1 nogil:
    """Report the walks that have spelt a word, and keep those that are still in the trie."""
    cdef Py_ssize_t group, at, groups = (walks.count + 63) // 64, kept = 0, ended = 0
    cdef uint64_t chosen
    memset(walks.outcome + walks.count, 0, 64)
    for group in range(groups):
        chosen = _having(walks.outcome + 64 * group, HAS_WORD)
        while chosen:
            at, chosen = 64 * group + lowest_bit(chosen), chosen & (chosen - 1)
            prefetch(trie.word + walks.node[at])
            walks.child[ended] = <uint32_t>at
            ended += 1
    for at in range(ended):
        report_words(trie, walks.node[walks.child[at]], window, walks.origin + walks.start[walks.child[at]], direction)
    for group in range(groups):
        chosen = _having(walks.outcome + 64 * group, GOES_ON)
        while chosen:
            at, chosen = 64 * group + lowest_bit(chosen), chosen & (chosen - 1)
            walks.start[kept], walks.node[kept] = walks.start[at], walks.node[at]
            kept += 1
    walks.count = kept
    return 0


cdef inline uint64_t _having(const uint8_t* outcomes, uint8_t bit) noexcept nogil:
    cdef uint64_t upper = vec_nonzero_bits(vec_and(vec_load(outcomes + 32), vec_bytes(bit)))
    return upper << 32 | vec_nonzero_bits(vec_and(vec_load(outcomes), vec_bytes(bit)))
