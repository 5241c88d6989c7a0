"""The solver for games without gravity: a search of which tile goes with which.

It plays the same moves as fastgrid/_fallback/tiles/pairings.py, which explains them.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from ..common.workspace cimport Workspace, poll_interrupt
from .sight cimport Move, bit
from .table cimport FREE, Kind, Table, is_clear, joins, put
from .tactics cimport find_other_pair, find_safe_move, random_below, ruler_sequence


cdef enum:
    DEAD_ENDS_PER_ATTEMPT = 32  # as in the fallback, which says why


cdef enum Status:
    SAFE  # played, and known to lose nothing
    GUESSED  # played, perhaps wrongly
    BANNED  # not played: these two are known not to go together


cdef struct Choice:
    Move move
    Status status
    uint64_t blamed  # for a ban: the kinds whose earlier choices led to it
    Py_ssize_t earlier_ban  # of the same `move.a`; choices are counted from 1


@cython.final
cdef class _Search(Workspace):
    cdef Table table
    cdef Choice* choices  # a stack, `depth` high
    cdef Py_ssize_t depth, room
    cdef Py_ssize_t* last_ban  # by tile: the head of a list through `earlier_ban`
    cdef int64_t* failures  # by kind: how many of its guesses were banned
    cdef int32_t* standing  # scratch for `is_stuck`
    cdef uint64_t blamed  # a bit for each kind, modulo 64; blaming too many is slower, but not wrong
    cdef uint32_t random

    def __cinit__(self, Table table not None):
        self.table = table
        self.last_ban = <Py_ssize_t*>self.alloc_zeroed(table.tile_count, sizeof(Py_ssize_t))
        self.failures = <int64_t*>self.alloc_zeroed(table.kind_count, sizeof(int64_t))
        self.standing = <int32_t*>self.alloc_uninitialized(table.tile_count, sizeof(int32_t))

    cdef int run(self, int64_t max_nodes) except -1 nogil:
        cdef int64_t attempt = 1, dead_ends = 0
        while not is_clear(self.table) and self.table.nodes <= max_nodes:
            if self.advance():
                continue
            while self.is_stuck():
                if not self.retreat():
                    return 0
            dead_ends += 1
            if dead_ends == DEAD_ENDS_PER_ATTEMPT * ruler_sequence(attempt):
                attempt, dead_ends = attempt + 1, 0
                self.restart()
        return 0

    cdef int advance(self) except -1 nogil:
        """Play a safe move, or else guess in the kind whose guesses have failed most. False at a dead end."""
        cdef int32_t step, kind, count = self.table.kind_count, first = random_below(&self.random, count)
        cdef int64_t most = -1
        cdef Move move
        poll_interrupt(self, 16 * count)
        for step in range(first, first + count):
            if find_safe_move(self.table, step if step < count else step - count, &move):
                return self.push(move, SAFE)
        for step in range(first, first + count):
            kind = step if step < count else step - count
            if self.table.kinds[kind].left > 2 and self.failures[kind] > most and self.find_guess(kind, &move):
                most = self.failures[kind]
        return most >= 0 and self.push(move, GUESSED)

    cdef int find_guess(self, int32_t kind, Move* move) except -1 nogil:
        """Whether a kind has a legal move that is not banned."""
        cdef int32_t a, b, end = self.table.kinds[kind].end
        for a in range(self.table.kinds[kind].first, end):
            if not self.table.tiles[a].gone:
                poll_interrupt(self, end - a)
                for b in range(a + 1, end):
                    if not self.table.tiles[b].gone and joins(self.table, a, b) and not self.is_banned(a, b):
                        move[0] = Move(a, b)
                        return True
        return False

    cdef int is_stuck(self) except -1 nogil:
        """Whether tiles are left even if each may go with any mate. It blames the kinds that robbed them of one."""
        cdef int32_t tile, index, standing = 0, before = -1
        cdef int32_t* tiles = self.standing
        for tile in range(self.table.tile_count):
            tiles[standing] = tile
            standing += not self.table.tiles[tile].gone
        # The tiles that are still stuck are kept in front of those that have been lifted.
        cdef int32_t stuck = standing
        while stuck != before:
            before, stuck = stuck, 0
            for index in range(before):
                tile = tiles[index]
                if self.has_mate(tile, True):
                    put(self.table, self.table.tiles[tile].row, self.table.tiles[tile].col, FREE)
                else:
                    tiles[index], tiles[stuck] = tiles[stuck], tile
                    stuck += 1
        self.blamed = 0
        for tile in tiles[:stuck]:
            if not self.blamed & _bit_of_kind(self.table, tile) and self.has_mate(tile, False):
                self.blamed |= _bit_of_kind(self.table, tile)
        for tile in tiles[stuck:standing]:
            put(self.table, self.table.tiles[tile].row, self.table.tiles[tile].col, tile)
        self.table.nodes = self.table.nodes + (standing - stuck) // 2  # these were moves too, and took as long
        poll_interrupt(self, self.table.tile_count)
        return stuck > 0

    cdef inline int has_mate(self, int32_t tile, bint must_be_allowed) except -1 nogil:
        """Whether a path leads to the cell of an equal tile. An allowed one has not gone, and is not banned."""
        cdef Kind kind = self.table.kinds[self.table.tiles[tile].kind]
        cdef int32_t mate
        poll_interrupt(self, 2 * (kind.end - kind.first))
        for mate in range(kind.first, kind.end):
            if mate != tile and not (must_be_allowed and self.table.tiles[mate].gone) and joins(self.table, tile, mate):
                if not (must_be_allowed and self.is_banned(min(tile, mate), max(tile, mate))):
                    return True
        return False

    cdef int retreat(self) except -1 nogil:
        """Backjump to the last guess that is to blame, and ban it. False if there is none."""
        cdef Choice last
        while self.depth:
            last = self.choices[self.depth - 1]
            self.pop()
            if self.blamed & _bit_of_kind(self.table, last.move.a):
                if last.status == GUESSED:
                    return self.ban(last.move)
                if last.status == BANNED:
                    self.blamed |= last.blamed
        return False

    cdef int ban(self, Move move) except -1 nogil:
        cdef Move other
        self.failures[self.table.tiles[move.a].kind] += 1
        if find_other_pair(self.table, move, &other):
            self.push(other, BANNED)
        return self.push(move, BANNED)

    cdef int restart(self) except -1 nogil:
        """Keep only what has been proved, which is all that comes before the first guess."""
        cdef Py_ssize_t proved = 0
        while proved < self.depth and self.choices[proved].status != GUESSED:
            proved += 1
        while self.depth > proved:
            self.pop()
        return 0

    cdef inline bint is_banned(self, int32_t a, int32_t b) noexcept nogil:
        cdef Py_ssize_t number = self.last_ban[a]
        while number and self.choices[number - 1].move.b != b:
            number = self.choices[number - 1].earlier_ban
        return number != 0

    cdef int push(self, Move move, Status status) except -1 nogil:
        self.choices = <Choice*>self.reserve(self.choices, &self.room, self.depth + 1, sizeof(Choice))
        cdef Choice* choice = self.choices + self.depth
        choice.move, choice.status, choice.blamed, choice.earlier_ban = move, status, self.blamed, self.last_ban[move.a]
        self.depth += 1
        if status == BANNED:
            self.last_ban[move.a] = self.depth
        else:
            self.table.play(move.a, move.b)
        return True

    cdef int pop(self) except -1 nogil:
        self.depth -= 1
        cdef Choice last = self.choices[self.depth]
        self.last_ban[last.move.a] = last.earlier_ban
        if last.status != BANNED:
            self.table.take_back()
        return 0


def clear(Table table not None, int64_t max_nodes):
    """Play until the table is clear, that has proved impossible, or its nodes have passed `max_nodes`."""
    cdef _Search search = _Search(table)
    with nogil:
        search.run(max_nodes)


cdef inline uint64_t _bit_of_kind(Table table, int32_t tile) noexcept nogil:
    return bit(table.tiles[tile].kind & 63)
