"""Passes over a new board's weights. The first sets those of blocked cells to 1, and finds the range of the others."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t

from ...common.arrays cimport data_of
from ...common.workspace cimport Workspace, poll_interrupt


cdef enum:
    CELLS_PER_POLL = 1 << 16
    CELLS_PER_LOOK = 1 << 10  # for a fraction


cdef tuple settle_weights(weights, blocked):
    """The least weight, the least above zero, and the greatest. The greatest is NaN if a weight is negative."""
    cdef Py_ssize_t cells = blocked.size, planes = weights.size // cells
    cdef void* values = data_of(weights)
    cdef const uint8_t* walls = <const uint8_t*>data_of(blocked)
    cdef float[4] floats = [INFINITY, INFINITY, 0, 1]  # the three that are wanted, and a blocked cell's
    cdef double[4] doubles = [INFINITY, INFINITY, 0, 1]
    if weights.itemsize == sizeof(float):
        _settle(<int32_t*>values, walls, planes, cells, <int32_t*>floats)
        return floats[0], floats[1], floats[2]
    _settle(<int64_t*>values, walls, planes, cells, <int64_t*>doubles)
    return doubles[0], doubles[1], doubles[2]


cdef int _settle(Bits* weights, const uint8_t* blocked, Py_ssize_t planes, Py_ssize_t cells, Bits* found) except -1:
    cdef Py_ssize_t plane, first, count
    if planes * cells <= CELLS_PER_POLL:  # not worth passing the GIL on
        for plane in range(planes):
            settle_stretch(weights + plane * cells, blocked, cells, found)
        return 0
    cdef Workspace workspace = Workspace()
    with nogil:
        for plane in range(planes):
            first = 0
            while first < cells:
                count = min(cells - first, <Py_ssize_t>CELLS_PER_POLL)
                settle_stretch(weights + plane * cells + first, blocked + first, count, found)
                first += count
                poll_interrupt(workspace, count // 4)
    return 0


cdef bint are_whole(const void* weights, bint single_precision, Py_ssize_t count) except -1:
    """For weights under 2**31."""
    cdef Workspace workspace = Workspace()
    cdef Py_ssize_t first = 0, stretch
    cdef bint has_fraction = False
    with nogil:
        while first < count and not has_fraction:
            stretch = min(count - first, <Py_ssize_t>CELLS_PER_LOOK)
            if single_precision:
                has_fraction = _has_fraction(<const float*>weights + first, stretch)
            else:
                has_fraction = _has_fraction(<const double*>weights + first, stretch)
            first += stretch
            poll_interrupt(workspace, stretch // 4)
    return not has_fraction


cdef bint _has_fraction(const cython.floating* weights, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t at
    cdef int fractions = 0
    for at in range(count):
        fractions += <cython.floating><int32_t>weights[at] != weights[at]
    return fractions != 0
