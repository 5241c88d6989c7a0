# Directions are numbered as `fastgrid.Direction` numbers them. Opposites are neighbours in the list, and share an axis.

cdef enum:
    EAST = 0
    WEST = 1
    SOUTH = 2
    NORTH = 3
    SOUTH_EAST = 4
    NORTH_WEST = 5
    SOUTH_WEST = 6
    NORTH_EAST = 7

cdef enum:
    ACROSS = 0
    DOWN = 1
    DIAGONAL = 2  # from the top left to the bottom right
    ANTIDIAGONAL = 3

cdef enum:
    # A search goes FORWARD from a start, along the steps that the rules allow, or BACKWARD from a goal, against them.
    FORWARD = 0
    BACKWARD = 1


cdef inline int opposite(int direction) noexcept nogil:
    return direction ^ 1


cdef inline int axis_of(int direction) noexcept nogil:
    return direction >> 1


cdef inline int reading_direction(int axis) noexcept nogil:
    """The direction along an axis that leads to later cells in reading order: E, S, SE or SW."""
    return 2 * axis


cdef inline bint is_diagonal(int direction) noexcept nogil:
    return direction >= SOUTH_EAST


cdef inline Py_ssize_t row_step(int direction) noexcept nogil:
    return 0 if axis_of(direction) == ACROSS else 1 - 2 * (direction & 1)


cdef inline Py_ssize_t col_step(int direction) noexcept nogil:
    cdef Py_ssize_t sign = 1 - 2 * (direction & 1)
    return 0 if axis_of(direction) == DOWN else -sign if axis_of(direction) == ANTIDIAGONAL else sign


cdef inline Py_ssize_t flat_step(int direction, Py_ssize_t stride) noexcept nogil:
    return row_step(direction) * stride + col_step(direction)


cdef inline Py_ssize_t distance(Py_ssize_t a, Py_ssize_t b) noexcept nogil:
    return a - b if a > b else b - a


cdef inline int direction_towards(Py_ssize_t down, Py_ssize_t across) noexcept nogil:
    """The direction of the straight line that goes so many rows down and columns across, or -1 if there is none."""
    if down == 0:
        return -1 if across == 0 else EAST if across > 0 else WEST
    if across == 0:
        return SOUTH if down > 0 else NORTH
    if across == down:
        return SOUTH_EAST if down > 0 else NORTH_WEST
    if across == -down:
        return SOUTH_WEST if down > 0 else NORTH_EAST
    return -1
