"""Many words: filter the places where one could begin, then walk the trie from all that are left, in step.

In step, no branch depends on a single letter, and the nodes are fetched by a loop that does nothing else. So short a
loop keeps some four times as many cache misses in flight.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ..common.compass cimport opposite, reading_direction
from ..common.simd cimport VECTOR_BYTES, lowest_bit, vec_and, vec_bytes, vec_load, vec_nonzero_bits
from ..common.workspace cimport poll_interrupt
from .prefixes cimport BLOCK, BLOCK_ROOM, GROUP, Candidates, Prefixes
from .trie cimport HAS_WORD, ROOT, Node, Trie, child_of, follower_bit, report_words
from .window cimport ALL_DIRECTIONS, GRAM, Window


cdef enum:
    # A direction's walks wait until there are so many, which spreads the cost of each loop's mispredicted end.
    FEWEST_WALKED = 256
    ROOM = FEWEST_WALKED + BLOCK_ROOM
    NOWHERE = 1  # a node that the trie never uses, and so no node's parent
    CACHED_STEPS = 2  # from the root. The nodes that they reach are so few that they stay in the cache.
    GOES_ON = 2  # a bit of a step's outcome, beside HAS_WORD


# Walks in one direction that have all taken the same number of steps.
cdef struct Walks:
    Py_ssize_t count
    uint32_t* start  # places in the window
    uint32_t[ROOM] parent  # where the last step began, or NOWHERE if an earlier one failed
    uint32_t[ROOM] child  # where it led. It succeeded if that node has this parent.
    Node[ROOM] reached  # a copy of that node
    uint8_t[ROOM] outcome  # of the last step


cdef struct Scratch:
    Candidates candidates
    Walks walks
    uint32_t[ALL_DIRECTIONS][ROOM] waiting  # the places at which walks are to start
    Py_ssize_t[ALL_DIRECTIONS] waiting_count


cdef int walk(Prefixes prefixes, Trie trie, Window window) except -1 nogil:
    """Report the words that have these prefixes, until the window's budget runs out."""
    cdef Scratch* scratch = <Scratch*>window.scratch(sizeof(Scratch))
    cdef Py_ssize_t places, step, last = prefixes.length - 1
    cdef int axis, onward, direction
    memset(scratch.waiting_count, 0, sizeof(scratch.waiting_count))
    # A prefix is found by its first cell in memory, even if the word begins at its other end.
    cdef Py_ssize_t first = max(0, window.own_begins - last * (window.stride + 1))
    while first < window.own_ends and window.budget >= 0:
        places = min(<Py_ssize_t>BLOCK, (window.own_ends - first + GROUP - 1) // GROUP * GROUP)
        for axis in range(ALL_DIRECTIONS // 2):
            onward = reading_direction(axis)
            if window.directions & (1 << onward | 1 << opposite(onward)):
                step = window.step[onward]
                prefixes.find(window, first, places, step, &scratch.candidates)
                memset(scratch.candidates.ways + scratch.candidates.count, 0, GROUP)
                if window.directions >> onward & 1:
                    _queue(scratch, 1, onward, first)
                if window.directions >> opposite(onward) & 1:
                    _queue(scratch, 2, opposite(onward), first + last * step)
        first += BLOCK
        for direction in range(ALL_DIRECTIONS):
            if scratch.waiting_count[direction] >= (FEWEST_WALKED if first < window.own_ends else 1):
                scratch.walks.start, scratch.walks.count = scratch.waiting[direction], scratch.waiting_count[direction]
                scratch.waiting_count[direction] = 0
                _walk(&scratch.walks, prefixes.length, trie, window, direction)
        poll_interrupt(window, BLOCK)
    return 0


cdef inline void _queue(Scratch* scratch, uint8_t way_bit, int direction, Py_ssize_t origin) noexcept nogil:
    """Have a walk wait for each candidate that has this bit in its ways. It starts so far on from its place."""
    cdef Py_ssize_t group, count = scratch.waiting_count[direction]
    cdef uint32_t* waiting = scratch.waiting[direction]
    cdef uint64_t chosen
    for group in range((scratch.candidates.count + GROUP - 1) // GROUP):
        chosen = _having(scratch.candidates.ways + GROUP * group, way_bit)
        while chosen:
            waiting[count] = <uint32_t>origin + scratch.candidates.places[GROUP * group + lowest_bit(chosen)]
            chosen, count = chosen & (chosen - 1), count + 1
    scratch.waiting_count[direction] = count


cdef int _walk(Walks* walks, int length, Trie trie, Window window, int direction) except -1 nogil:
    """Report the words that begin at the walks' starts. A prefix shorter than GRAM is all of its word."""
    cdef Py_ssize_t step = window.step[direction], to_second = window.to_second, letter
    cdef const uint8_t* cells = window.cells  # plus a walk's start: its latest letter
    window.budget -= length * walks.count
    # The filter lets few through that stray within the prefix, so nothing is gained by dropping them on the way.
    if trie.has_second_symbols:
        _begin(walks, trie.nodes, cells, to_second, 2)
        letter = 1
    elif length > CACHED_STEPS:
        _begin(walks, trie.nodes, cells, step, CACHED_STEPS + 1)
        letter = CACHED_STEPS + 1
    else:
        _begin(walks, trie.nodes, cells, step, length)
        letter = length
    cells += (letter - 1) * step
    for _ in range(letter, length):
        cells += step
        _step(walks, trie.nodes, cells)
        if trie.has_second_symbols:
            _step(walks, trie.nodes, cells + to_second)
    while True:
        cells += step
        _find_outcomes(walks, trie.nodes, cells)
        _report_ended(walks, trie, window, direction)
        if length < GRAM:
            return 0
        _step_with_survivors(walks, cells)
        window.budget -= walks.count
        if walks.count == 0 or window.budget < 0:
            return 0
        poll_interrupt(window, walks.count)
        if trie.has_second_symbols:
            _step(walks, trie.nodes, cells + to_second)


cdef inline void _begin(
    Walks* walks, const Node* nodes, const uint8_t* cells, Py_ssize_t gap, int steps
) noexcept nogil:
    """Take the first steps from the root, by symbols that lie `gap` apart."""
    cdef const uint32_t* start = walks.start
    cdef Py_ssize_t at, count = walks.count
    cdef uint32_t parent, child, strayed, first_base = child_of(nodes[ROOT], 0)
    cdef int taken
    for at in range(count):
        parent, child, strayed = ROOT, first_base + cells[start[at]], 0
        for taken in range(1, steps):
            strayed |= nodes[child].parent ^ parent
            parent, child = child, child_of(nodes[child], cells[start[at] + taken * gap])
        walks.parent[at], walks.child[at] = _unless(strayed, parent), child


cdef inline void _step(Walks* walks, const Node* nodes, const uint8_t* cells) noexcept nogil:
    cdef const uint32_t* start = walks.start
    cdef Py_ssize_t at, count = walks.count
    _fetch(walks, nodes)
    for at in range(count):
        walks.parent[at] = _unless(walks.reached[at].parent ^ walks.parent[at], walks.child[at])
        walks.child[at] = child_of(walks.reached[at], cells[start[at]])


cdef inline uint32_t _unless(uint32_t strayed, uint32_t node) noexcept nogil:
    """NOWHERE if `strayed` is not 0, and else the node. A mask chooses, since a branch would be mispredicted."""
    return NOWHERE + (node - NOWHERE & -<uint32_t>(strayed == 0))


cdef inline void _fetch(Walks* walks, const Node* nodes) noexcept nogil:
    cdef Py_ssize_t at, count = walks.count
    for at in range(count):
        walks.reached[at] = nodes[walks.child[at]]


cdef inline void _find_outcomes(Walks* walks, const Node* nodes, const uint8_t* next_cells) noexcept nogil:
    cdef const uint32_t* start = walks.start
    cdef Py_ssize_t at, count = walks.count
    cdef const Node* node
    cdef bint goes_on
    _fetch(walks, nodes)
    for at in range(count):
        node = walks.reached + at
        goes_on = node.followers & follower_bit(next_cells[start[at]]) != 0
        walks.outcome[at] = (node.parent == walks.parent[at]) * (GOES_ON * goes_on | node.children & HAS_WORD)
    memset(walks.outcome + count, 0, GROUP)


cdef inline int _report_ended(Walks* walks, Trie trie, Window window, int direction) except -1 nogil:
    cdef Py_ssize_t group, at
    cdef uint64_t chosen
    for group in range((walks.count + GROUP - 1) // GROUP):
        chosen = _having(walks.outcome + GROUP * group, HAS_WORD)
        while chosen:
            at, chosen = GROUP * group + lowest_bit(chosen), chosen & (chosen - 1)
            report_words(trie, walks.reached[at].word, window, walks.start[at], direction, False)
    return 0


cdef inline void _step_with_survivors(Walks* walks, const uint8_t* cells) noexcept nogil:
    """`_step` for the walks whose outcome is that they go on. The others are dropped."""
    cdef uint32_t* start = walks.start
    cdef Py_ssize_t group, at, kept = 0
    cdef uint64_t chosen
    for group in range((walks.count + GROUP - 1) // GROUP):
        chosen = _having(walks.outcome + GROUP * group, GOES_ON)
        while chosen:
            at, chosen = GROUP * group + lowest_bit(chosen), chosen & (chosen - 1)
            start[kept], walks.parent[kept] = start[at], walks.child[at]
            walks.child[kept] = child_of(walks.reached[at], cells[start[kept]])
            kept += 1
    walks.count = kept


cdef inline uint64_t _having(const uint8_t* group, uint8_t bit) noexcept nogil:
    """Which bytes of a group have a bit set."""
    cdef uint64_t upper = vec_nonzero_bits(vec_and(vec_load(group + VECTOR_BYTES), vec_bytes(bit)))
    return upper << VECTOR_BYTES | vec_nonzero_bits(vec_and(vec_load(group), vec_bytes(bit)))
