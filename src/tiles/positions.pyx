"""The solver for games with gravity: a depth-first search of positions, which remembers its dead ends.

It plays the same moves as fastgrid/_fallback/tiles/positions.py, which explains them.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from ..common.workspace cimport Workspace, poll_interrupt
from .hashing cimport scramble
from .playouts cimport Playouts
from .separation cimport is_separated
from .sight cimport Move, Tile, bit
from .table cimport Table, is_clear, joins
from .tactics cimport find_other_pair, find_safe_move, is_quiet, random_below, ruler_sequence


cdef enum:
    # As in the fallback, which says what chose them.
    PLAIN_NODES_PER_TILE = 8
    FIRST_PLAYOUTS = 32
    FIRST_ROUNDS = 20
    MORE_ROUNDS = 10
    MOST_ROUNDS = 100
    MOST_CELLS_PLAYED_OUT = 320

    FIRST_SLOTS = 64  # most games end before the set has to grow


# A position on the way to this one, and how far the search has got through its moves.
cdef struct Node:
    Move move  # the last that was tried
    int32_t tiles_to_try  # as `move.a`, that one included
    Py_ssize_t bans_before  # those that hold here for the sake of earlier positions


cdef struct Ban:
    Move move
    Py_ssize_t earlier  # of the same `move.a`; bans are counted from 1


@cython.final
cdef class _DeadEnds(Workspace):
    """A set of positions, each as a bit for every tile that is gone. It is emptied when it is full."""

    cdef Py_ssize_t words, count, most, room, slot_count, slot_room
    cdef uint64_t* keys  # whole, `words` for each, so that no clash of hashes can spoil a proof
    cdef int32_t* slots  # a power of two of them, at most half full, for linear probing

    def __cinit__(self, Py_ssize_t words, Py_ssize_t most):
        self.words, self.most = words, most
        self._rehash(FIRST_SLOTS)

    cdef int32_t* slot_of(self, const uint64_t* key) noexcept nogil:
        """The slot that has the key's number, counted from 1, or else the empty one where that would go."""
        cdef uint64_t mixed = 0
        cdef Py_ssize_t word, size = self.words * sizeof(uint64_t)
        for word in range(self.words):
            mixed = scramble(mixed ^ key[word])
            mixed ^= mixed >> 32
        cdef Py_ssize_t slot = (scramble(mixed) >> 32) & (self.slot_count - 1)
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
    cdef Node* path  # by the number of moves played
    cdef uint64_t* gone  # a bit a tile
    cdef Ban* bans  # a stack
    cdef Py_ssize_t* last_ban  # by tile: the head of a list through `earlier`
    cdef Py_ssize_t ban_count, ban_room
    cdef uint32_t random

    def __cinit__(self, Table table not None, Py_ssize_t most_dead_ends):
        self.table, self.dead_ends = table, _DeadEnds(table.tile_count // 64 + 1, most_dead_ends)
        self.path = <Node*>self.alloc_uninitialized(table.tile_count // 2, sizeof(Node))
        self.gone = <uint64_t*>self.alloc_zeroed(self.dead_ends.words, sizeof(uint64_t))
        self.last_ban = <Py_ssize_t*>self.alloc_zeroed(table.tile_count, sizeof(Py_ssize_t))

    cdef int run(self, int64_t last_node) except -1 nogil:
        """Whether the search, from the start, came to its end in time."""
        cdef Node* node
        cdef bint is_new = True, prunes = self.table.nodes > PLAIN_NODES_PER_TILE * self.table.tile_count
        while not is_clear(self.table):
            poll_interrupt(self, 32 + self.table.tile_count)
            node = self.path + self.table.played
            if self.first_move(node) if is_new else self.next_move(node):
                self.flip(node.move)
                is_new = not self.dead_ends.slot_of(self.gone)[0]
                if is_new:
                    self.table.play(node.move.a, node.move.b)
                else:
                    self.flip(node.move)
                    self.table.nodes += not prunes
                if self.table.nodes > last_node:
                    return False
            elif self.table.played == 0:
                break
            else:
                self.dead_ends.add(self.gone)
                self.lift_bans(node.bans_before)
                self.take_back()
                node, is_new = node - 1, False
            if prunes and not is_new:
                self.learn_from(node.move)
        return True

    cdef int rewind(self) except -1 nogil:
        while self.table.played:
            self.take_back()
        self.lift_bans(0)
        return 0

    cdef int first_move(self, Node* node) except -1 nogil:
        """One safe move, or else the first of all the moves, from a random tile on."""
        cdef int32_t kind
        node.bans_before, node.tiles_to_try = self.ban_count, 0
        for kind in range(self.table.kind_count):
            if find_safe_move(self.table, kind, &node.move):
                return True
        node.move.a = node.move.b = random_below(&self.random, self.table.tile_count)
        node.tiles_to_try = self.table.tile_count
        return self.next_move(node)

    cdef int next_move(self, Node* node) except -1 nogil:
        cdef const Tile* tiles = self.table.tiles
        cdef int32_t a = node.move.a, b, end, after = node.move.b
        while node.tiles_to_try:
            if not tiles[a].gone:
                end = self.table.kinds[tiles[a].kind].end
                poll_interrupt(self, end - after)
                for b in range(after + 1, end):
                    if not tiles[b].gone and joins(self.table, a, b) and not self.is_banned(a, b):
                        node.move = Move(a, b)
                        return True
            a = after = a + 1 if a + 1 < self.table.tile_count else 0
            node.tiles_to_try -= 1
        return False

    cdef int learn_from(self, Move failed) except -1 nogil:
        """If a quiet move leads to a dead end, its tiles go together in no solution from this position."""
        cdef Move other
        if is_quiet(self.table, failed.a, failed.b):
            self.ban(failed)
            if find_other_pair(self.table, failed, &other):
                self.ban(other)
        return 0

    cdef int ban(self, Move move) except -1 nogil:
        self.bans = <Ban*>self.reserve(self.bans, &self.ban_room, self.ban_count + 1, sizeof(Ban))
        self.bans[self.ban_count].move, self.bans[self.ban_count].earlier = move, self.last_ban[move.a]
        self.ban_count += 1
        self.last_ban[move.a] = self.ban_count
        return 0

    cdef inline bint is_banned(self, int32_t a, int32_t b) noexcept nogil:
        cdef Py_ssize_t number = self.last_ban[a]
        while number and self.bans[number - 1].move.b != b:
            number = self.bans[number - 1].earlier
        return number != 0

    cdef inline void lift_bans(self, Py_ssize_t kept) noexcept nogil:
        while self.ban_count > kept:
            self.ban_count -= 1
            self.last_ban[self.bans[self.ban_count].move.a] = self.bans[self.ban_count].earlier

    cdef inline void flip(self, Move move) noexcept nogil:
        self.gone[move.a >> 6] ^= bit(move.a & 63)
        self.gone[move.b >> 6] ^= bit(move.b & 63)

    cdef inline int take_back(self) except -1 nogil:
        self.flip(self.table.history[self.table.played - 1])
        return self.table.take_back()


def clear(Table table not None, int64_t max_nodes, Py_ssize_t most_dead_ends):
    """Play until the table is clear, that has proved impossible, or its nodes have passed `max_nodes`."""
    cdef _Search search = _Search(table, most_dead_ends)
    cdef Playouts playouts = Playouts(table, max_nodes)
    cdef int64_t attempt = 1, next_playouts = FIRST_PLAYOUTS
    cdef int rounds = FIRST_ROUNDS
    with nogil:
        while not search.run(min(max_nodes, table.nodes + ruler_sequence(attempt) * table.tile_count)):
            if table.nodes > max_nodes:
                break
            search.rewind()
            if attempt == next_playouts and table.height * table.width <= MOST_CELLS_PLAYED_OUT:
                if (attempt == FIRST_PLAYOUTS and is_separated(table)) or playouts.run(rounds):
                    break
                next_playouts, rounds = 2 * attempt, min(rounds + MORE_ROUNDS, MOST_ROUNDS)
            attempt += 1
