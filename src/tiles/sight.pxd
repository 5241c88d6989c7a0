# Whether a path of at most two turns joins two tiles, on a bitboard. README.md works an example.
#
# `across[row]` has bit `col` set, and `down[col]` has bit `row` set, where that cell is free. The outside ring is row 0
# and column 0, so the layout's own cells are counted from 1.

from libc.stdint cimport int32_t, uint64_t

from ..common.simd cimport highest_bit


cdef enum:
    LONGEST_LINE = 64  # cells, the ring included: the bits of a word
    MOST_BITBOARD_TURNS = 2


cdef struct Tile:
    int32_t row
    int32_t col
    int32_t kind
    bint gone


cdef struct Move:
    int32_t a  # the tile with the lower number
    int32_t b


# The columns that a tile sees along its row, and the rows that it sees along its column. Both include its own.
cdef struct LineOfSight:
    uint64_t cols
    uint64_t rows


cdef inline bint fits_bitboard(Py_ssize_t height, Py_ssize_t width, Py_ssize_t max_turns) noexcept nogil:
    return max_turns <= MOST_BITBOARD_TURNS and max(height, width) + 2 <= LONGEST_LINE


cdef inline uint64_t bit(Py_ssize_t place) noexcept nogil:
    return <uint64_t>1 << place


cdef inline uint64_t bit_range(Py_ssize_t first, Py_ssize_t last) noexcept nogil:
    """The bits from `first` to `last`, inclusive. At the top of the word, the sum wraps round to the right value."""
    return (<uint64_t>2 << last) - bit(first)


cdef inline LineOfSight line_of_sight(const uint64_t* across, const uint64_t* down, const Tile* tile) noexcept nogil:
    return LineOfSight(_visible(across[tile.row], tile.col), _visible(down[tile.col], tile.row))


cdef inline bint tiles_join(
    const uint64_t* across,
    const uint64_t* down,
    Py_ssize_t max_turns,
    const Tile* one,
    LineOfSight from_one,
    const Tile* other,
    LineOfSight from_other,
) noexcept nogil:
    """Whether a path runs along one tile's row, a column that both see and the other's row, or the same transposed.

    A path with fewer turns is one in which some of these three segments are empty.
    """
    cdef uint64_t cols = from_one.cols & from_other.cols, rows = from_one.rows & from_other.rows
    if not cols | rows:
        return False
    if max_turns < 2:
        cols &= _middle_places(one.col, other.col, max_turns)
        rows &= _middle_places(one.row, other.row, max_turns)
    return _any_clear(cols, across, one.row, other.row) or _any_clear(rows, down, one.col, other.col)


cdef inline uint64_t _middle_places(int32_t one, int32_t other, Py_ssize_t max_turns) noexcept nogil:
    """Where the middle segment may lie: in line with either tile for one turn, and with both for none."""
    return bit(one) | bit(other) if max_turns else bit(one) & bit(other)


cdef inline bint _any_clear(uint64_t places, const uint64_t* lines, int32_t one, int32_t other) noexcept nogil:
    """Whether one of the places is free in all the lines between two."""
    cdef int32_t between = min(one, other) + 1, last = max(one, other)
    while places and between < last:
        places &= lines[between]
        between += 1
    return places != 0


cdef inline uint64_t _visible(uint64_t line, int place) noexcept nogil:
    """A cell, and the unbroken free cells to either side of it.

    Adding the lowest bit of a run of ones carries through that run, and so clears it and nothing else that was set:

        line, with the cell at ^    1 0 1 1 1 0 1
                                          ^
        first                       0 0 0 0 1 0 0
        line + first                1 1 0 0 0 0 1
        line & ~(line + first)      0 0 1 1 1 0 0
    """
    cdef uint64_t blocked_before = ~line & (bit(place) - 1)
    cdef uint64_t first = bit(highest_bit(blocked_before << 1 | 1))  # just past the nearest, or else bit 0
    line |= bit(place)
    return line & ~(line + first)
