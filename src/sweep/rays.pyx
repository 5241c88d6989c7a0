"""Segment maps: the plain breadth-first search over rays, a cell at a time."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memset

from ..common.compass cimport axis_of
from ..common.workspace cimport Workspace, poll_interrupt
from ..board.bitboard cimport Cell, read_cell
from ..board.byteboard cimport MARGIN, may_step, number_of
from ..board.engine cimport Grid


cdef enum:
    # A cell's marks: 1 << axis once a ray along that axis has passed it, and these.
    EVERY_AXIS = 15
    REACHED = 16
    SOURCE = 32


@cython.final
cdef class Rays(Workspace):
    """The memory for one map."""

    def __cinit__(self, Grid grid not None):
        self.grid, self.board = grid, grid.byteboard()
        self.marks = <uint8_t*>self.alloc_zeroed(self.board.size, 1)
        self.reached = <int32_t*>self.alloc_uninitialized(self.board.size + 1, sizeof(int32_t))

    cdef int segment_map(self, const int32_t* sources, Py_ssize_t count, int32_t* counts) except -1 nogil:
        """Write each cell's count, or -1, into a (height, width) array."""
        cdef uint32_t stride = self.board.stride, width = self.grid.bits.width, height = self.grid.bits.height
        cdef uint32_t cell, row, col
        cdef int32_t level = 0
        cdef Py_ssize_t index, level_begins = 0, level_ends
        cdef bint blocked_ends = self.grid.blocked_ends
        cdef Cell source
        for row in range(height):
            memset(counts + <size_t>row * width, 0xFF, width * sizeof(int32_t))
            poll_interrupt(self, width)
        for index in range(count):
            read_cell(self.grid.bits, sources + 2 * index, &source)
            _add_source(self, number_of(self.board, source))
            poll_interrupt(self, 4)
        while level_begins < self.reached_count:
            level_ends = self.reached_count
            for index in range(level_begins, level_ends):
                cell = self.reached[index]
                row, col = cell // stride - MARGIN, cell % stride - MARGIN  # in the margin, these wrap round
                if row < height and col < width and (blocked_ends or self.board.free[cell]):
                    counts[<size_t>row * width + col] = level
                poll_interrupt(self, 4 + _cast_from(self, cell))
            level_begins, level = level_ends, level + 1
        return 0


cdef void _add_source(Rays rays, Py_ssize_t cell) noexcept nogil:
    if not rays.marks[cell] and (rays.grid.blocked_ends or rays.board.free[cell]):
        rays.marks[cell] = REACHED | SOURCE
        rays.reached[rays.reached_count] = <int32_t>cell
        rays.reached_count += 1


cdef inline Py_ssize_t _cast_from(Rays rays, Py_ssize_t cell) noexcept nogil:
    """Cast rays along the axes on which none has passed a cell. Returns how many cells they met."""
    cdef int direction, before = rays.marks[cell]
    cdef Py_ssize_t met = 0
    if rays.board.free[cell] or before & SOURCE:
        for direction in range(rays.board.directions):
            if not before & 1 << axis_of(direction):
                met += _cast(rays, cell, direction)
        rays.marks[cell] |= EVERY_AXIS
    return met


cdef inline Py_ssize_t _cast(Rays rays, Py_ssize_t cell, int direction) noexcept nogil:
    """Reach the cells along a ray, and the blocked one that ends it. Returns how many there were."""
    cdef const uint8_t* free = rays.board.free
    cdef uint8_t* marks = rays.marks
    cdef int32_t* reached = rays.reached
    cdef Py_ssize_t step = rays.board.step[direction], count = rays.reached_count, length = 0
    cdef int axis_mark = 1 << axis_of(direction), before
    while may_step(rays.board, cell, direction):
        cell += step
        before = marks[cell]
        # A ray passes cells that were reached along other axes: stopping at those is the well-known mistake.
        if before & axis_mark:
            break
        reached[count] = <int32_t>cell
        count += before == 0
        length += 1
        if not free[cell]:
            marks[cell] = before | REACHED
            break
        marks[cell] = before | REACHED | axis_mark
    rays.reached_count = count
    return length
