from ...board.bitboard cimport Bitboard


cdef enum Landscape:
    ROOMS  # or streets, or open ground
    CORRIDORS  # one cell wide, as in a maze
    SCATTERED_WALLS
    CLUTTER  # those, on a good share of the cells


cdef Landscape survey(Bitboard board) noexcept nogil
