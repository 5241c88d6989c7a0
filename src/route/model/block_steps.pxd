from libc.stdint cimport int64_t

from ...board.bitboard cimport Cell
from ...common.lanes cimport lanes
from ...common.simd cimport prefetch
from .pricing cimport Pricing
from .terrain cimport AREA, HAS_BARRIERS, HAS_DIAGONALS, SIDE, Steps, Terrain


cdef enum:
    WINDOW = SIDE + 2  # a block and the cells around it


# Room for the steps of a block that has its own.
cdef struct PricedSteps:
    lanes[2][SIDE] sideways
    int64_t[8][AREA] unhindered  # as if every step could be taken; directions may share these
    int64_t[8][AREA] by_direction
    Steps steps


cdef void price_steps(
    Terrain terrain, int side, Cell corner, bint diagonal, bint to_be_changed, PricedSteps* priced
) noexcept nogil


cdef inline const Steps* steps_from(
    Terrain terrain, int side, Py_ssize_t number, Cell corner, PricedSteps* room
) noexcept nogil:
    """A block's steps, but for `sideways`. Only those from free cells are certain to be there."""
    if terrain.open_steps != NULL and not terrain.kinds[number] & HAS_BARRIERS:
        return terrain.open_steps
    price_steps(terrain, side, corner, terrain.kinds[number] & HAS_DIAGONALS, False, room)
    return &room.steps


cdef inline void prefetch_weights(Pricing pricing, Cell corner) noexcept nogil:
    """So that a block's rows come from memory together, and before they are needed."""
    cdef Py_ssize_t size = sizeof(float) if pricing.single_precision else sizeof(double), row
    if pricing.weights == NULL or not is_inland(pricing, corner):
        return
    cdef const char* first = <const char*>pricing.weights + ((corner.row - 2) * pricing.width + corner.col - 2) * size
    for row in range(WINDOW):
        prefetch(first + row * pricing.width * size)
        prefetch(first + (row * pricing.width + WINDOW - 1) * size)


cdef inline bint is_inland(Pricing pricing, Cell corner) noexcept nogil:
    """Whether a block, and the cells around it, are all the board's own."""
    return 1 < corner.row <= pricing.height - SIDE and 1 < corner.col <= pricing.width - SIDE
