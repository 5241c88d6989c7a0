"""A board's rows and its columns as strings of bits, in which the distance to a wall is one bit count."""

cimport cython
from libc.stdint cimport uint16_t, uint8_t

from ...board.bitboard cimport BLOCK, Bitboard
from ...common.compass cimport ACROSS, DOWN
from ...common.simd cimport (
    vec,
    vec_and,
    vec_bits_down,
    vec_bits_up,
    vec_lanes_down,
    vec_lanes_up,
    vec_load,
    vec_store,
    vec_xor,
)
from ...common.workspace cimport Workspace, poll_interrupt


cdef enum:
    MARGIN = 16  # bytes, for the words that are read around the first and last lines


# For transposing: the bits that change places in blocks of 1, 2, 4 and 8.
cdef uint16_t[4][BLOCK] SWAPPED = [
    [bits * (lane & size == 0) for lane in range(16)]
    for size, bits in ((1, 0x5555), (2, 0x3333), (4, 0x0F0F), (8, 0xFF))
]


@cython.final
cdef class LineBits(Workspace):
    def __cinit__(self, Bitboard board not None):
        cdef Py_ssize_t down, across, lane, axis, margin
        cdef uint16_t[BLOCK] rows, columns
        self.stride[ACROSS], self.stride[DOWN] = 2 * board.blocks_across, 2 * board.blocks_down
        for axis in range(2):
            margin = 2 * self.stride[axis] + MARGIN  # so that the lines around any block can be read
            self.bits[axis] = <uint8_t*>self.alloc_zeroed(board.block_count * sizeof(vec) + 2 * margin, 1) + margin
        cdef uint16_t* by_row = <uint16_t*>self.bits[ACROSS]
        cdef uint16_t* by_column = <uint16_t*>self.bits[DOWN]
        with nogil:
            for down in range(board.blocks_down):
                for across in range(board.blocks_across):
                    vec_store(<uint8_t*>columns, board.free[down * board.blocks_across + across])
                    vec_store(<uint8_t*>rows, _transposed(board.free[down * board.blocks_across + across]))
                    for lane in range(BLOCK):
                        by_row[(down * BLOCK + lane) * board.blocks_across + across] = rows[lane]
                        by_column[(across * BLOCK + lane) * board.blocks_down + down] = columns[lane]
                poll_interrupt(self, 16 * board.blocks_across)


cdef inline vec _transposed(vec block) noexcept nogil:
    cdef vec change = vec_and(vec_xor(vec_bits_down(block, 1), vec_lanes_down(block, 1)), _swapped(0))
    block = vec_xor(block, vec_xor(vec_bits_up(change, 1), vec_lanes_up(change, 1)))
    change = vec_and(vec_xor(vec_bits_down(block, 2), vec_lanes_down(block, 2)), _swapped(1))
    block = vec_xor(block, vec_xor(vec_bits_up(change, 2), vec_lanes_up(change, 2)))
    change = vec_and(vec_xor(vec_bits_down(block, 4), vec_lanes_down(block, 4)), _swapped(2))
    block = vec_xor(block, vec_xor(vec_bits_up(change, 4), vec_lanes_up(change, 4)))
    change = vec_and(vec_xor(vec_bits_down(block, 8), vec_lanes_down(block, 8)), _swapped(3))
    return vec_xor(block, vec_xor(vec_bits_up(change, 8), vec_lanes_up(change, 8)))


cdef inline vec _swapped(int stage) noexcept nogil:
    return vec_load(<const uint8_t*>SWAPPED[stage])
