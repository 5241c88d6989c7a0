"""A layout in play: where each tile is, and which tiles a path joins.

With at most two turns, and rows and columns that fit in a word, a pair takes a few bit operations (see sight.pxd).
Otherwise rays are swept from one tile of the pair, and the result serves for all of that tile's pairs.
Tiles only ever fall down: the caller turns the layout for the other gravities.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from ..common.compass cimport ACROSS, DOWN
from ..common.simd cimport highest_bit
from ..common.workspace cimport Workspace, poll_interrupt
from .hashing cimport home_slot
from .sight cimport bit, bit_range, fits_bitboard


cdef enum:
    NO_KIND = -1
    ORIGIN = 4  # in `swept`: the rays' first cell, which is listed though none has come along either axis


@cython.final
cdef class Table(Workspace):
    def __cinit__(self, Py_ssize_t height, Py_ssize_t width, Py_ssize_t max_turns, bint outside, bint gravity):
        self.height, self.width, self.stride = height, width, width + 2 * MARGIN
        self.cell_count = (height + 2 * MARGIN) * self.stride
        self.max_turns, self.gravity, self.swept_from = max_turns, gravity, FREE
        self.has_bitboard = fits_bitboard(height, width, max_turns)
        self.at = <int32_t*>self.alloc_uninitialized(2 * self.cell_count, sizeof(int32_t))
        self.began_at = self.at + self.cell_count
        # The rows and columns that paths may use.
        cdef Py_ssize_t row, col, first = not outside, last_row = height + outside, last_col = width + outside
        cdef int32_t* at = self.at
        for col in range(self.cell_count):
            at[col] = WALL
        for row in range(first, last_row + 1):
            at = self.at + cell_number(self, row, 0)
            for col in range(first, last_col + 1):
                at[col] = FREE
        if self.has_bitboard:
            for row in range(first, last_row + 1):
                self.free_bits[ACROSS][row] = bit_range(first, last_col)
            for col in range(first, last_col + 1):
                self.free_bits[DOWN][col] = bit_range(first, last_row)

    def reach(self, int32_t tile):
        """The tiles of any kind that a path joins to this one, in order."""
        self.sweep(tile)
        cdef Py_ssize_t index
        cdef list found = [
            self.at[self.reached[index]] for index in range(1, self.reached_count) if self.at[self.reached[index]] >= 0
        ]
        found.sort()
        return found

    def remove(self, int32_t a, int32_t b):
        self.play(a, b)

    def undo(self):
        self.take_back()

    cdef int fill(self, const int64_t* layout, const uint8_t* rocks) except -1 nogil:
        """Number the tiles kind by kind, and put them on their cells. `rocks` may be NULL.

        Both arrays are the caller's, and another thread may write to them, so each cell is read only once.
        """
        cdef size_t row, col, cell = 0, width = self.width
        cdef uint64_t taken
        cdef int32_t* at
        cdef int32_t* kind_at = self.began_at  # which is not needed yet
        cdef int32_t kind, tile, count = 0
        self._count_kinds(layout, kind_at)
        cdef Kind* kinds = self.kinds
        for kind in range(self.kind_count):
            kinds[kind].first = kinds[kind].end = count
            count += kinds[kind].left
        self.tile_count = count
        cdef Tile* tiles = <Tile*>self.alloc_uninitialized(count, sizeof(Tile))
        self.tiles, self.history = tiles, <Move*>self.alloc_uninitialized(count // 2, sizeof(Move))
        for row in range(1, <size_t>self.height + 1):
            at, taken = self.at + cell_number(self, row, 0), 0
            for col in range(1, width + 1):
                kind = kind_at[cell]
                if kind != NO_KIND:
                    at[col] = tile = kinds[kind].end
                    kinds[kind].end = tile + 1
                    tiles[tile] = Tile(<int32_t>row, <int32_t>col, kind, False)
                    # Past the longest line these bits mean nothing, and are not read.
                    taken |= bit(col % LONGEST_LINE)
                    self.free_bits[DOWN][col % LONGEST_LINE] ^= bit(row % LONGEST_LINE)
                cell += 1
            self.free_bits[ACROSS][row % LONGEST_LINE] ^= taken
        if rocks != NULL:
            self._add_rocks(rocks)
        if self.gravity:
            memcpy(self.began_at, self.at, self.cell_count * sizeof(int32_t))
            self.began_settled = _is_settled(self)
        return 0

    cdef int _count_kinds(self, const int64_t* layout, int32_t* kind_at) except -1 nogil:
        """Number the kinds as they first appear, write each cell's in `kind_at`, and count their tiles."""
        cdef Py_ssize_t cell, slot, cells = self.height * self.width
        cdef int slot_bits = highest_bit(cells) + 2  # so that the hash table is under half full
        cdef int32_t* slots = <int32_t*>self.alloc_zeroed(1 << slot_bits, sizeof(int32_t))  # a kind, counted from 1
        cdef int64_t* labels = <int64_t*>self.alloc_uninitialized(cells, sizeof(int64_t))  # the caller's, by kind
        cdef Kind* kinds = <Kind*>self.alloc_uninitialized(cells, sizeof(Kind))
        cdef int32_t kind, is_new, count = 0
        cdef int64_t label
        for cell in range(cells):
            label = layout[cell]
            if label <= 0:
                kind_at[cell] = NO_KIND
                if label == 0:
                    continue
                with gil:
                    raise ValueError(f"layout has a negative kind, {label}, at {divmod(cell, self.width)}")
            # Whether a kind is new is a toss-up, so there is no branch on it. The next kind is filled in regardless,
            # and an empty slot stands for that one.
            labels[count], kinds[count].left = label, 0
            slot = home_slot(label, slot_bits)
            while True:
                is_new = slots[slot] == 0
                kind = slots[slot] - 1 + is_new * (count + 1)
                if labels[kind] == label:
                    break
                slot = (slot + 1) & ((1 << slot_bits) - 1)
                poll_interrupt(self, 1)
            slots[slot], kind_at[cell] = kind + 1, kind
            kinds[kind].left += 1
            count += is_new
        self.kinds, self.kind_count = kinds, count
        return 0

    cdef int _add_rocks(self, const uint8_t* rocks) except -1 nogil:
        cdef Py_ssize_t row, col
        for row in range(self.height):
            for col in range(self.width):
                if rocks[row * self.width + col]:
                    if self.at[cell_number(self, row + 1, col + 1)] != FREE:
                        with gil:
                            raise ValueError(f"layout has a tile on the rock at {(row, col)}; a rock's cell must be 0")
                    put(self, row + 1, col + 1, WALL)
        return 0

    cdef int sweep(self, int32_t tile) except -1 nogil:
        """List and mark the cells that paths from a tile can end on: a breadth-first search, a turn at a time."""
        cdef Py_ssize_t index, cell, step, axis, sign, level_end, count = 1, turns = 0, head = 0
        if self.swept == NULL:
            self.reached = <int32_t*>self.alloc_uninitialized(self.cell_count, sizeof(int32_t))
            self.swept = <uint8_t*>self.alloc_zeroed(self.cell_count, 1)
        cdef int32_t* reached = self.reached
        cdef uint8_t* swept = self.swept
        cdef const int32_t* at = self.at
        for index in range(self.reached_count):
            swept[reached[index]] = 0
        reached[0] = <int32_t>cell_of(self, tile)
        swept[reached[0]] = ORIGIN
        while head < count and turns <= self.max_turns:
            level_end = count
            for index in range(head, level_end):
                if index and at[reached[index]] != FREE:
                    continue
                for axis in range(2):
                    if swept[reached[index]] & 1 << axis:
                        continue
                    for sign in range(-1, 2, 2):
                        step = sign if axis == ACROSS else sign * self.stride
                        cell = reached[index] + step
                        while at[cell] != WALL:
                            reached[count] = <int32_t>cell  # and kept only if it is new
                            count += swept[cell] == 0
                            swept[cell] |= 1 << axis
                            if at[cell] != FREE:
                                break
                            cell += step
            head, turns = level_end, turns + 1
        self.swept_from, self.reached_count = tile, count
        return poll_interrupt(self, 4 * count)

    cdef int play(self, int32_t a, int32_t b) except -1 nogil:
        self.history[self.played] = Move(min(a, b), max(a, b))
        self.played += 1
        self.nodes += 1
        return self._set_gone(Move(a, b), True)

    cdef int take_back(self) except -1 nogil:
        self.played -= 1
        return self._set_gone(self.history[self.played], False)

    cdef int _set_gone(self, Move move, bint gone) except -1 nogil:
        cdef Py_ssize_t col
        cdef Tile* one = self.tiles + move.a
        cdef Tile* other = self.tiles + move.b
        one.gone = other.gone = gone
        self.kinds[one.kind].left += -2 if gone else 2
        if not self.gravity:
            put(self, one.row, one.col, FREE if gone else move.a)
            put(self, other.row, other.col, FREE if gone else move.b)
        elif not self.began_settled and self.played == (1 if gone else 0):  # the first move drops every column
            for col in range(1, self.width + 1):
                self._drop_column(col)
        else:
            self._drop_column(one.col)
            self._drop_column(other.col)
        return poll_interrupt(self, 4 * self.height if self.gravity else 4)

    cdef void _drop_column(self, Py_ssize_t col) noexcept nogil:
        """Lay a column out afresh: as it began if nothing has been played, and else fallen onto its floors."""
        cdef Py_ssize_t row, floor = self.height
        cdef int32_t tile
        for row in range(self.height, 0, -1):
            tile = self.began_at[cell_number(self, row, col)]
            if tile == WALL:
                floor = row - 1
                continue
            put(self, row, col, FREE)
            if tile != FREE and not self.tiles[tile].gone:
                self.tiles[tile].row = <int32_t>(floor if self.played else row)
                put(self, self.tiles[tile].row, col, tile)
                floor -= 1


cdef bint _is_settled(Table table) noexcept nogil:
    cdef int32_t tile
    for tile in range(table.tile_count):
        if table.tiles[tile].row < table.height and table.at[cell_of(table, tile) + table.stride] == FREE:
            return False
    return True
