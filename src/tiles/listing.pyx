"""The moves of a layout whose lines fit in words, with at most two turns.

That takes less time than laying out a table. A tile with no free or equal neighbour has no move, and is left out.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from ..common.compass cimport ACROSS, DOWN
from ..common.simd cimport highest_bit, lowest_bit
from ..common.workspace cimport Workspace
from .hashing cimport home_slot
from .sight cimport LONGEST_LINE, LineOfSight, Move, Tile, bit, bit_range, line_of_sight, tiles_join


@cython.final
cdef class Listing(Workspace):
    cdef bint fill(
        self, const int64_t* layout, const uint8_t* rocks, Py_ssize_t height, Py_ssize_t width, bint outside
    ) except -1:
        """False if a kind is negative or a tile is on a rock, which a table then reports. `rocks` may be NULL."""
        cdef uint64_t[LONGEST_LINE] occupied  # by row, a bit for each tile
        cdef uint64_t[LONGEST_LINE] paired  # by row, a bit for each cell that equals a neighbour
        cdef uint64_t* across = self.free_bits[ACROSS]
        cdef uint64_t* down = self.free_bits[DOWN]
        cdef uint64_t ring_ends = bit(0) | bit(width + 1) if outside else 0
        cdef uint64_t empty, free, rocky, like_next, like_below, candidates
        cdef const int64_t* kinds
        cdef int64_t any_bits = 0
        cdef Py_ssize_t row, col, count = 0, to_below
        if outside:
            across[0] = across[height + 1] = bit_range(0, width + 1)
            down[0] = down[width + 1] = bit_range(0, height + 1)
            for col in range(1, width + 1):
                down[col] = bit(0) | bit(height + 1)
        paired[1] = 0
        for row in range(1, height + 1):
            kinds, to_below = layout + (row - 1) * width, width if row < height else 0
            # Each word is built from its last column back, and then moved up by one to make room for the ring.
            empty = like_next = like_below = 0
            for col in range(width - 1, -1, -1):
                any_bits |= kinds[col]
                empty = 2 * empty + (kinds[col] == 0)
                like_below = 2 * like_below + (kinds[col] == kinds[col + to_below])
            for col in range(width - 2, -1, -1):
                like_next = 2 * like_next + (kinds[col] == kinds[col + 1])
            empty, like_next, like_below = empty << 1, like_next << 1, like_below << 1 if to_below else 0
            rocky = _as_bits(rocks + (row - 1) * width, width) << 1 if rocks != NULL else 0
            occupied[row], free = bit_range(1, width) & ~empty, empty & ~rocky
            if occupied[row] & rocky:
                return False
            paired[row], paired[row + 1] = paired[row] | like_below | like_next | like_next << 1, like_below
            across[row] = free | ring_ends
            while free:
                down[lowest_bit(free)] |= bit(row)
                free &= free - 1
        if any_bits < 0:
            return False

        self.tiles = <Tile*>self.alloc_uninitialized(height * width, sizeof(Tile))
        for row in range(1, height + 1):
            candidates = paired[row] | across[row - 1] | across[row + 1] | across[row] << 1 | across[row] >> 1
            candidates &= occupied[row]
            while candidates:
                self.tiles[count] = Tile(<int32_t>row, lowest_bit(candidates), 0, False)
                count, candidates = count + 1, candidates & (candidates - 1)
        self.tile_count = count
        _link_equals(self, layout, width)
        return True

    cdef int find_moves(self, Py_ssize_t max_turns) except -1:
        cdef const uint64_t* across = self.free_bits[ACROSS]
        cdef const uint64_t* down = self.free_bits[DOWN]
        cdef const Tile* tiles = self.tiles
        cdef LineOfSight from_a, from_b
        cdef int32_t a, b
        for a in range(self.tile_count):
            from_a, b = line_of_sight(across, down, tiles + a), self.next_equal[a]
            while b:
                from_b = line_of_sight(across, down, tiles + b)
                if tiles_join(across, down, max_turns, tiles + a, from_a, tiles + b, from_b):
                    _add(self, a, b)
                b = self.next_equal[b]
        return 0


cdef inline uint64_t _as_bits(const uint8_t* flags, Py_ssize_t count) noexcept:
    cdef uint64_t bits = 0
    cdef Py_ssize_t place
    for place in range(count - 1, -1, -1):
        bits = 2 * bits + (flags[place] != 0)
    return bits


cdef int _link_equals(Listing listing, const int64_t* layout, Py_ssize_t width) except -1:
    """Chain each tile to the next of its kind: from the last back, through a hash table of each kind's earliest so far.

    Tile 0 comes last and is never looked up, so 0 can mean both an empty slot and the end of a chain.
    """
    cdef Py_ssize_t tile, slot, count = listing.tile_count
    cdef int slot_bits = highest_bit(count | 1) + 3  # under a quarter full, so that a second probe is rare
    # Another thread may write to the layout, so its kinds are copied. One allocation saves time that shows here.
    cdef Py_ssize_t size = count * sizeof(int64_t) + (count + (1 << slot_bits)) * sizeof(int32_t)
    cdef int64_t* kinds = <int64_t*>listing.alloc_zeroed(size, 1)
    listing.next_equal = <int32_t*>(kinds + count)
    cdef int32_t* slots = listing.next_equal + count
    cdef const Tile* tiles = listing.tiles
    cdef int64_t kind
    for tile in range(count - 1, -1, -1):
        kinds[tile] = kind = layout[(tiles[tile].row - 1) * width + tiles[tile].col - 1]
        slot = home_slot(kind, slot_bits)
        while kinds[slots[slot] or tile] != kind:
            slot = (slot + 1) & ((1 << slot_bits) - 1)
        listing.next_equal[tile], slots[slot] = slots[slot], <int32_t>tile
    return 0


cdef inline int _add(Listing listing, int32_t a, int32_t b) except -1:
    cdef Py_ssize_t count = listing.move_count
    if count == listing.move_capacity:
        listing.moves = <Move*>listing.reserve(listing.moves, &listing.move_capacity, count + 1, sizeof(Move))
    listing.moves[count], listing.move_count = Move(a, b), count + 1
    return 0
