# Spread seeds along their runs within one block of 16 x 16 cells, in which a lane is a column and a bit a row.
#
# These are Kogge-Stone fills, as chess engines use for sliding pieces: the seeds move by 1, 2, 4 and then 8 cells, each
# time only where that many steps on end are allowed. README.md works an example.

from ..common.simd cimport (
    vec,
    vec_add_lanes,
    vec_and,
    vec_bits_down,
    vec_bits_up,
    vec_lanes_down,
    vec_lanes_up,
    vec_or,
    vec_without,
)


cdef extern from "fills.h" nogil:
    # Spread by steps of so many rows and columns, each a literal -1, 0 or 1, from the movable cells alone.
    vec fill_towards(vec seeds, vec movable, int down, int across)


cdef inline vec fill_rows(vec seeds, vec passable) noexcept nogil:
    """Spread east and west through the passable cells. `clear_*` marks where so many cells on end are passable."""
    cdef vec east = vec_or(seeds, vec_and(passable, vec_lanes_up(seeds, 1)))
    cdef vec west = vec_or(seeds, vec_and(passable, vec_lanes_down(seeds, 1)))
    cdef vec clear_east = vec_and(passable, vec_lanes_up(passable, 1))
    cdef vec clear_west = vec_and(passable, vec_lanes_down(passable, 1))
    east = vec_or(east, vec_and(clear_east, vec_lanes_up(east, 2)))
    west = vec_or(west, vec_and(clear_west, vec_lanes_down(west, 2)))
    clear_east = vec_and(clear_east, vec_lanes_up(clear_east, 2))
    clear_west = vec_and(clear_west, vec_lanes_down(clear_west, 2))
    east = vec_or(east, vec_and(clear_east, vec_lanes_up(east, 4)))
    west = vec_or(west, vec_and(clear_west, vec_lanes_down(west, 4)))
    clear_east = vec_and(clear_east, vec_lanes_up(clear_east, 4))
    clear_west = vec_and(clear_west, vec_lanes_down(clear_west, 4))
    east = vec_or(east, vec_and(clear_east, vec_lanes_up(east, 8)))
    west = vec_or(west, vec_and(clear_west, vec_lanes_down(west, 8)))
    return vec_or(east, west)


cdef inline vec fill_columns(vec seeds, vec passable) noexcept nogil:
    """Spread north in the same way. Southwards, adding a seed to its run carries through the rest of the run."""
    cdef vec south = vec_without(passable, vec_add_lanes(passable, seeds))
    cdef vec north = vec_or(seeds, vec_and(passable, vec_bits_down(seeds, 1)))
    cdef vec clear = vec_and(passable, vec_bits_down(passable, 1))
    north = vec_or(north, vec_and(clear, vec_bits_down(north, 2)))
    clear = vec_and(clear, vec_bits_down(clear, 2))
    north = vec_or(north, vec_and(clear, vec_bits_down(north, 4)))
    clear = vec_and(clear, vec_bits_down(clear, 4))
    north = vec_or(north, vec_and(clear, vec_bits_down(north, 8)))
    return vec_or(north, south)
