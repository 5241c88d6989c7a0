"""Random games that learn from the longest so far: nested rollout policy adaptation.

It plays the same moves as fastgrid/_fallback/tiles/playouts.py, which explains them and the constants.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy

from ..common.workspace cimport Workspace, poll_interrupt
from .sight cimport Move, Tile
from .table cimport Table, is_clear, joins
from .tactics cimport random_below


cdef enum:
    WEIGHTS_PER_TILE = 3
    DRAWS = 1 << 30
    STEP_HEADER = 2  # numbers in a game's record before those of the moves offered


cdef double GAIN = 1.65


@cython.final
cdef class Playouts(Workspace):
    def __cinit__(self, Table table not None, int64_t max_nodes):
        self.table, self.max_nodes, self.weight_count = table, max_nodes, WEIGHTS_PER_TILE * table.tile_count
        self.weights = <double*>self.alloc_uninitialized((LEVELS + 1) * self.weight_count, sizeof(double))

    cdef int run(self, int rounds) except -1 nogil:
        """Play up to `rounds` squared games from the start. True if the table is clear or the nodes have run out."""
        cdef Py_ssize_t number
        for number in range(self.weight_count):
            self.weights[number] = 1
        self._find_best_game(LEVELS, rounds, self.weights)
        return self._is_over()

    cdef bint _is_over(self) noexcept nogil:
        return is_clear(self.table) or self.table.nodes > self.max_nodes

    cdef int _find_best_game(self, int level, int rounds, const double* given) except -1 nogil:
        """Leave the longest game of this level's rounds in `best[level]`."""
        if level == 0:
            return self._play(given)
        cdef double* weights = self.weights + level * self.weight_count
        memcpy(weights, given, self.weight_count * sizeof(double))
        self.best[level].length = 0
        for _ in range(rounds):
            self._find_best_game(level - 1, rounds, weights)
            if self._is_over():
                break
            if self.best[level - 1].length >= self.best[level].length:
                self.best[level], self.best[level - 1] = self.best[level - 1], self.best[level]
            self._adapt(weights, &self.best[level])
        return 0

    cdef int _play(self, const double* weights) except -1 nogil:
        """One game, in which each move is drawn in proportion to its weight. It is taken back if it is lost."""
        cdef Game* game = &self.best[0]
        cdef int32_t* offered
        cdef Py_ssize_t place, count = self._list_moves(), used = 0
        cdef double total, drawn
        game.length = 0
        while count:
            game.record = <int32_t*>self.reserve(game.record, &game.room, used + STEP_HEADER + count, sizeof(int32_t))
            offered, total = game.record + used + STEP_HEADER, 0
            for place in range(count):
                offered[place] = _weight_number(self.moves[place])
                total += weights[offered[place]]
            drawn = random_below(&self.random, DRAWS) / <double>DRAWS * total
            place, total = 0, weights[offered[0]]
            while total <= drawn and place + 1 < count:
                place += 1
                total += weights[offered[place]]
            game.record[used], game.record[used + 1] = <int32_t>count, offered[place]
            used += STEP_HEADER + count
            game.length += 1
            self.table.play(self.moves[place].a, self.moves[place].b)
            if self._is_over():
                return 0
            count = self._list_moves()
        while self.table.played:
            self.table.take_back()
        return 0

    cdef Py_ssize_t _list_moves(self) except -1 nogil:
        cdef const Tile* tiles = self.table.tiles
        cdef int32_t a, b, end
        cdef Py_ssize_t count = 0
        for a in range(self.table.tile_count):
            if tiles[a].gone:
                continue
            end = self.table.kinds[tiles[a].kind].end
            poll_interrupt(self, 2 * (end - a))
            for b in range(a + 1, end):
                if not tiles[b].gone and joins(self.table, a, b):
                    self.moves = <Move*>self.reserve(self.moves, &self.move_room, count + 1, sizeof(Move))
                    self.moves[count] = Move(a, b)
                    count += 1
        return count

    cdef void _adapt(self, double* weights, const Game* game) noexcept nogil:
        """Make this game likelier. The chances that it corrects are those from before any change."""
        cdef double* before = self.weights  # the spare set
        cdef const int32_t* step = game.record
        cdef int32_t place, end
        cdef double total
        memcpy(before, weights, self.weight_count * sizeof(double))
        for _ in range(game.length):
            end, total = STEP_HEADER + step[0], 0
            for place in range(STEP_HEADER, end):
                total += before[step[place]]
            weights[step[1]] *= GAIN
            for place in range(STEP_HEADER, end):
                weights[step[place]] /= 1 + (GAIN - 1) * (before[step[place]] / total)
            step += end


cdef inline int32_t _weight_number(Move move) noexcept nogil:
    return WEIGHTS_PER_TILE * move.a + (move.b - move.a) % WEIGHTS_PER_TILE
