"""The solver for games with gravity: a depth-first search of positions, which remembers its dead ends.

It plays the same moves as fastgrid/_fallback/tiles/positions.py, which explains them.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from ..common.workspace cimport Workspace, poll_interrupt
from .table cimport Move, Table, is_clear, joins
from .tactics cimport attempt_length, below, find_safe_move


# A position on the way to this one, and how far the search has got through its moves.
cdef struct Node:
    int32_t a
    int32_t b
    int32_t tiles_to_try  # as `a`, this one included


@cython.final
cdef class _DeadEnds(Workspace):
    """A set of positions, each as a bit for every tile that is gone. It is emptied when it is full."""

    cdef Py_ssize_t words, count, most, room, slot_count, slot_room
    cdef uint64_t* keys
    cdef int32_t* slots

    def __cinit__(self, Py_ssize_t words, Py_ssize_t most):
        self.words, self.most = words, most
        self._rehash(64)

    cdef int32_t* slot_of(self, const uint64_t* key) noexcept nogil:
        """The slot that has the key's number, counted from 1, or else the empty one where that would go."""
        cdef uint64_t mixed = 0
        cdef Py_ssize_t word, size = self.words * sizeof(uint64_t)
        for word in range(self.words):
            mixed = (mixed ^ key[word]) * 0x9E3779B97F4A7C15ULL
            mixed ^= mixed >> 32
        cdef Py_ssize_t slot = (mixed * 0x9E3779B97F4A7C15ULL >> 32) & (self.slot_count - 1)
        while self.slots[slot] and memcmp(self.keys + (self.slots[slot] - 1) * self.words, key, size):
            slot = (slot + 1) & (self.slot_count - 1)
        return self.slots + slot

    cdef int add(self, const uint64_t* key) except -1 nogil:
        if self.count >= self.most:
            self.count = 0
            self._rehash(self.slot_count)
        elif 2 * self.count >= self.slot_count:
            self._rehash(2 * self.slot_count)
        self.keys = <uint64_t*>self.reserve(self.keys, &self.room, (self.count + 1) * self.words, sizeof(uint64_t))
        memcpy(self.keys + self.count * self.words, key, self.words * sizeof(uint64_t))
        self.count += 1
        self.slot_of(key)[0] = <int32_t>self.count
        return 0

    cdef int _rehash(self, Py_ssize_t slot_count) except -1 nogil:
        cdef Py_ssize_t index
        self.slots = <int32_t*>self.reserve(self.slots, &self.slot_room, slot_count, sizeof(int32_t))
        self.slot_count = slot_count
        memset(self.slots, 0, slot_count * sizeof(int32_t))
        for index in range(self.count):
            self.slot_of(self.keys + index * self.words)[0] = <int32_t>index + 1
            poll_interrupt(self, 16 + self.words)
        return 0


@cython.final
cdef class _Search(Workspace):
    cdef Table table
    cdef _DeadEnds dead_ends
    cdef Node* path
    cdef uint64_t* gone  # a bit a tile
    cdef uint32_t random

    def __cinit__(self, Table table not None, Py_ssize_t most_dead_ends):
        self.table, self.dead_ends = table, _DeadEnds(table.tile_count // 64 + 1, most_dead_ends)
        self.path = <Node*>self.alloc_uninitialized(table.tile_count // 2, sizeof(Node))
        self.gone = <uint64_t*>self.alloc_zeroed(self.dead_ends.words, sizeof(uint64_t))

    cdef int run(self, int64_t last_node) except -1 nogil:
        """Whether the search, begun afresh, came to its end in time."""
        cdef Node* node
        cdef bint is_new = True
        while self.table.played:
            self.take_back()
        while not is_clear(self.table):
            node = self.path + self.table.played
            if self.first_move(node) if is_new else _next_move(self.table, node):
                self.flip(node)
                self.table.play(node.a, node.b)
                if self.table.nodes > last_node:
                    return False
                is_new = not self.dead_ends.slot_of(self.gone)[0]
            elif self.table.played == 0:
                break
            else:
                self.dead_ends.add(self.gone)
                is_new = False
            if not is_new:
                self.take_back()
            poll_interrupt(self, 32 + self.table.tile_count)
        return True

    cdef int first_move(self, Node* node) except -1 nogil:
        cdef int32_t kind
        cdef Move move
        for kind in range(self.table.kind_count):
            if find_safe_move(self.table, kind, &move):
                node[0] = Node(move.a, move.b, 0)
                return True
        node.a = node.b = below(&self.random, self.table.tile_count)
        node.tiles_to_try = self.table.tile_count
        return _next_move(self.table, node)

    cdef inline void flip(self, const Node* node) noexcept nogil:
        self.gone[node.a >> 6] ^= <uint64_t>1 << (node.a & 63)
        self.gone[node.b >> 6] ^= <uint64_t>1 << (node.b & 63)

    cdef inline int take_back(self) except -1 nogil:
        self.flip(self.path + self.table.played - 1)
        return self.table.take_back()


def clear(Table table not None, int64_t max_nodes, Py_ssize_t most_dead_ends):
    """Play until the table is clear, that has proved impossible, or its nodes have passed `max_nodes`."""
    cdef _Search search = _Search(table, most_dead_ends)
    cdef int64_t attempt = 1
    with nogil:
        while not search.run(min(max_nodes, table.nodes + attempt_length(attempt) * table.tile_count)):
            if table.nodes > max_nodes:
                break
            attempt += 1


cdef int _next_move(Table table, Node* node) except -1 nogil:
    cdef int32_t a = node.a, b, end, after = node.b
    while node.tiles_to_try:
        if not table.tiles[a].gone:
            end = table.kinds[table.tiles[a].kind].end
            poll_interrupt(table, end - after)
            for b in range(after + 1, end):
                if not table.tiles[b].gone and joins(table, a, b):
                    node.a, node.b = a, b
                    return True
        a = after = a + 1 if a + 1 < table.tile_count else 0
        node.tiles_to_try -= 1
    return False
