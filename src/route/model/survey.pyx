"""What kind of walls a board has. That decides which search is the quickest, and never changes a cost."""

from libc.stdint cimport uint64_t, uint8_t

from ...board.bitboard cimport BLOCK, Bitboard
from ...common.simd cimport count_bits, load_word


cdef enum:
    MOST_SAMPLED_BLOCKS = 256
    # A lone blocked cell has four corners. The walls of the benchmark's rooms have a quarter of one for each cell.
    FEWEST_BLOCKED_CELLS_PER_CORNER = 2
    FEWEST_FREE_CELLS_PER_OPEN_SQUARE = 16
    MOST_FREE_CELLS_PER_WALL_IN_CLUTTER = 5


cdef Landscape survey(Bitboard board) noexcept nogil:
    """Judging by the 2 x 2 squares of some of its inner blocks."""
    cdef Py_ssize_t down = (board.height + 1) // BLOCK - 1, across = (board.width + 1) // BLOCK - 1
    cdef Py_ssize_t samples = min(max(down, 0) * max(across, 0), <Py_ssize_t>MOST_SAMPLED_BLOCKS)
    cdef Py_ssize_t sample, block, word, free = 0, blocked = 0, open_squares = 0, corners = 0
    cdef const uint8_t* columns
    cdef uint64_t left, right, both, either, within = 0x7FFF7FFF7FFF7FFFULL  # the cells that have one below them
    for sample in range(samples):
        block = sample * down * across // samples
        columns = <const uint8_t*>(board.free + (1 + block // across) * board.blocks_across + 1 + block % across)
        for word in range(3):  # four columns each, and the columns to the right of those
            left, right = load_word(columns + 8 * word), load_word(columns + 8 * word + 2)
            both, either = left & right, left ^ right
            free, blocked = free + count_bits(left & within), blocked + count_bits(~left & within)
            open_squares += count_bits(both & both >> 1 & within)
            corners += count_bits((both & either >> 1 | either & both >> 1) & within)
    if open_squares * FEWEST_FREE_CELLS_PER_OPEN_SQUARE < free:
        return CORRIDORS
    if corners * FEWEST_BLOCKED_CELLS_PER_CORNER <= blocked:
        return ROOMS
    return CLUTTER if free <= blocked * MOST_FREE_CELLS_PER_WALL_IN_CLUTTER else SCATTERED_WALLS
