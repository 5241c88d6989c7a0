"""The plain sweep, a cell at a time. It gives segment maps, and single pairs on boards with diagonals."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memset

from ..common.workspace cimport Workspace, poll_interrupt
from ..board.bitboard cimport Cell, board_cell
from ..board.byteboard cimport Byteboard, number_of, may_step


cdef enum:
    # A cell's marks: 1 << axis once its run on that axis has been swept, and these.
    REACHED = 16
    SOURCE = 32


@cython.final
cdef class Rays(Workspace):
    def __cinit__(self, Byteboard board not None):
        self.board = board
        self.marks = <uint8_t*>self.alloc_zeroed(board.size, 1)
        self.reached = <int32_t*>self.alloc_uninitialized(board.size + 1, sizeof(int32_t))

    cdef int32_t segments(self, Cell start, Cell goal) except -2 nogil:
        cdef Py_ssize_t target = number_of(self.board, goal)
        cdef int32_t level = 0
        _clear(self)
        _add_source(self, number_of(self.board, start))
        while not self.marks[target]:
            if self.level_begins == self.reached_count:
                return -1
            _next_level(self, target)
            level += 1
        return level

    cdef int segment_map(self, const int32_t* sources, Py_ssize_t count, int32_t* counts) except -1 nogil:
        """Write each cell's count, or -1, into a (height, width) array."""
        cdef uint32_t stride = self.board.stride, width = stride - 4, height = self.board.size // stride - 4
        cdef uint32_t cell, row, col
        cdef int32_t level = 0
        cdef Py_ssize_t index
        for row in range(height):
            memset(counts + <size_t>row * width, 0xFF, width * sizeof(int32_t))
            poll_interrupt(self, width)
        _clear(self)
        for index in range(count):
            _add_source(self, number_of(self.board, board_cell(sources[2 * index], sources[2 * index + 1])))
        while self.level_begins < self.reached_count:
            for index in range(self.level_begins, self.reached_count):
                cell = self.reached[index]
                row, col = cell // stride - 2, cell % stride - 2
                if row < height and col < width:
                    counts[<size_t>row * width + col] = level
                poll_interrupt(self, 2)
            _next_level(self, 0)
            level += 1
        return 0


cdef void _clear(Rays rays) noexcept nogil:
    cdef Py_ssize_t index
    cdef uint8_t* marks = rays.marks
    cdef const int32_t* reached = rays.reached
    for index in range(rays.reached_count):
        marks[reached[index]] = 0
    rays.reached_count = rays.level_begins = 0


cdef void _add_source(Rays rays, Py_ssize_t cell) noexcept nogil:
    if not rays.marks[cell]:
        rays.marks[cell] = REACHED | SOURCE
        rays.reached[rays.reached_count] = <int32_t>cell
        rays.reached_count += 1


cdef int _next_level(Rays rays, Py_ssize_t target) except -1 nogil:
    """Cast rays from the cells of the last level, unless the target is reached first. Cell 0 stands for none."""
    cdef Py_ssize_t index, cell, first = rays.level_begins, work
    cdef int direction, before
    rays.level_begins = rays.reached_count
    for index in range(first, rays.level_begins):
        cell, work = rays.reached[index], 2
        before = rays.marks[cell]
        if not (rays.board.free[cell] or before & SOURCE):
            continue
        for direction in range(rays.board.directions):
            if not before & 1 << (direction >> 1):
                work += _cast(rays, cell, direction)
        rays.marks[cell] |= 15
        if target and rays.marks[target]:
            break
        poll_interrupt(rays, work)
    return 0


cdef inline Py_ssize_t _cast(Rays rays, Py_ssize_t cell, int direction) noexcept nogil:
    """Reach the cells along a ray, and the blocked one that ends it. Returns how many there were."""
    cdef const uint8_t* free = rays.board.free
    cdef uint8_t* marks = rays.marks
    cdef int32_t* reached = rays.reached
    cdef Py_ssize_t step = rays.board.step[direction], count = rays.reached_count, length = 0
    cdef int axis = 1 << (direction >> 1), before
    while may_step(rays.board, cell, direction):
        cell += step
        before = marks[cell]
        # A ray passes cells that were reached along other axes: stopping at those is the well-known mistake.
        if before & axis:
            break
        reached[count] = <int32_t>cell
        count += before == 0
        length += 1
        if not free[cell]:
            marks[cell] = before | REACHED
            break
        marks[cell] = before | REACHED | axis
    rays.reached_count = count
    return length
