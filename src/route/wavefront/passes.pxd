# How rays cross a block's edges, and the three passes that sweep them over it. Both wavefronts work in these terms.

from ...common.compass cimport ACROSS, SOUTH, axis_of


cdef enum:
    # Rays cross an edge of a block in three directions: at a right angle, or slanting along it either way.
    EDGES = 4  # numbered by the direction that crosses at a right angle: E, W, S, N
    SLANTS = 3
    SQUARE = 0
    RISING = 1  # towards higher rows or columns
    FALLING = 2


# A pass leaves nothing for itself to do again. It is pending if it has new rays, or if another has lowered a label.
cdef enum:
    DOWNWARD = 0  # S, SE and SW
    UPWARD = 1  # N, NE and NW
    SIDEWAYS = 2  # E and W
    PASSES = 3
    VERTICAL_PASSES = 1 << DOWNWARD | 1 << UPWARD
    EVERY_PASS = (1 << PASSES) - 1


cdef inline int pass_of_ray(int edge, int slant) noexcept nogil:
    if axis_of(edge) == ACROSS:
        return SIDEWAYS if slant == SQUARE else DOWNWARD if slant == RISING else UPWARD
    return DOWNWARD if edge == SOUTH else UPWARD


cdef inline int pass_after(int which, int first_edge) noexcept nogil:
    """The pass that goes the way the cheapest ray came in is first, and the one that goes against it is last."""
    if first_edge == SOUTH:
        return which - 1 if which else PASSES - 1
    return which + 1 if which < PASSES - 1 else 0
