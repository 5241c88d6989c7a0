"""The moves of a layout whose lines fit in words, with at most two turns.

That takes less time than laying out a table. A tile with no free or equal neighbour has no move, and is left out.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from ..common.compass cimport ACROSS, DOWN
from ..common.simd cimport highest_bit, lowest_bit
from ..common.workspace cimport Workspace
from .table cimport LONGEST_LINE, Move, Outlook, Tile, outlook_along, tiles_join


@cython.final
cdef class Listing(Workspace):
    cdef bint fill(self, const int64_t* layout, Py_ssize_t height, Py_ssize_t width, bint outside) except -1:
        """False if a kind is negative."""
        cdef uint64_t[LONGEST_LINE] paired
        cdef uint64_t* across = self.lines[ACROSS]
        cdef uint64_t* down = self.lines[DOWN]
        cdef uint64_t free, beside, below, inside = (<uint64_t>2 << width) - 2, hopeful
        cdef const int64_t* kinds
        cdef int64_t every_bit = 0
        cdef Py_ssize_t row, col, count = 0, to_below
        if outside:
            across[0] = across[height + 1] = inside << 1 | 3
            down[0] = down[width + 1] = (<uint64_t>2 << height + 1) - 1
            for col in range(1, width + 1):
                down[col] = <uint64_t>2 << height | 1
        paired[1] = 0
        for row in range(1, height + 1):
            kinds, to_below, free, beside, below = layout + (row - 1) * width, width * (row < height), 0, 0, 0
            for col in range(width - 1, -1, -1):
                every_bit |= kinds[col]
                free, below = 2 * free + (kinds[col] == 0), 2 * below + (kinds[col] == kinds[col + to_below])
            for col in range(width - 1, 0, -1):
                beside = 2 * beside + (kinds[col] == kinds[col - 1])
            below = below << 1 if to_below else 0
            across[row] = free << 1 | (<uint64_t>2 << width | 1) * outside
            paired[row], paired[row + 1] = paired[row] | below | beside << 1 | beside << 2, below
            while free:
                down[lowest_bit(free) + 1] |= <uint64_t>1 << row
                free &= free - 1
        if every_bit < 0:
            return False

        self.tiles = <Tile*>self.alloc_uninitialized(height * width, sizeof(Tile))
        for row in range(1, height + 1):
            hopeful = paired[row] | across[row - 1] | across[row + 1] | across[row] << 1 | across[row] >> 1
            hopeful &= inside & ~across[row]
            while hopeful:
                self.tiles[count] = Tile(<int32_t>row, lowest_bit(hopeful), 0, False)
                count, hopeful = count + 1, hopeful & (hopeful - 1)
        self.tile_count = count
        _link_equals(self, layout, width)
        return True

    cdef int find_moves(self, Py_ssize_t max_turns) except -1:
        cdef const uint64_t* across = self.lines[ACROSS]
        cdef const uint64_t* down = self.lines[DOWN]
        cdef const Tile* tiles = self.tiles
        cdef Outlook from_a, from_b
        cdef int32_t a, b
        for a in range(self.tile_count):
            from_a, b = outlook_along(across, down, tiles + a), self.next_equal[a]
            while b:
                from_b = outlook_along(across, down, tiles + b)
                if tiles_join(across, down, max_turns, tiles + a, from_a, tiles + b, from_b):
                    _add(self, a, b)
                b = self.next_equal[b]
        return 0


cdef int _link_equals(Listing listing, const int64_t* layout, Py_ssize_t width) except -1:
    """From the last tile back, through a hash table of each kind's earliest tile so far."""
    cdef int slot_bits = highest_bit(listing.tile_count | 1) + 3
    cdef int32_t* slots = <int32_t*>listing.alloc_zeroed((1 << slot_bits) + listing.tile_count, sizeof(int32_t))
    cdef const Tile* tiles = listing.tiles
    cdef Py_ssize_t tile, slot
    cdef int64_t kind
    listing.next_equal = slots + (1 << slot_bits)
    for tile in range(listing.tile_count - 1, -1, -1):
        kind = _kind(layout, width, tiles + tile)
        slot = <uint64_t>kind * 0x9E3779B97F4A7C15ULL >> (64 - slot_bits)
        while _kind(layout, width, tiles + (slots[slot] or tile)) != kind:
            slot = (slot + 1) & ((1 << slot_bits) - 1)
        listing.next_equal[tile], slots[slot] = slots[slot], <int32_t>tile
    return 0


cdef inline int64_t _kind(const int64_t* layout, Py_ssize_t width, const Tile* tile) noexcept:
    return layout[(tile.row - 1) * width + tile.col - 1]


cdef inline int _add(Listing listing, int32_t a, int32_t b) except -1:
    cdef Py_ssize_t count = listing.move_count
    if count == listing.move_capacity:
        listing.moves = <Move*>listing.reserve(listing.moves, &listing.move_capacity, count + 1, sizeof(Move))
    listing.moves[count], listing.move_count = Move(a, b), count + 1
    return 0
