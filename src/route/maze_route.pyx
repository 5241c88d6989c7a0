"""A shortest route through a maze, by breadth-first search from both ends. Every step costs the same, and is straight.

In a corridor nearly every cell is a jump point, and the heuristic is no guide. A plain queue is several times as quick.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint8_t
from libc.string cimport memcpy

from ..board.bitboard cimport Cell, cell_at
from ..board.byteboard cimport Byteboard, number_of
from ..common.compass cimport BACKWARD, FORWARD, axis_of
from ..common.workspace cimport Workspace, poll_interrupt
from .model.path cimport Path


cdef enum:
    # A cell's marks. A wall has none. Neighbours are one step apart, so a depth modulo 3 tells which is the nearer.
    UNSEEN = 1
    DEPTH_SHIFT = 1
    FIRST_SIDE = 8  # 8 << side, once the search from that side has reached it
    PLACE = 31  # all of those
    FIRST_AXIS = 32  # 32 << axis, once a ray of the trace has passed it

    WORK_PER_CELL = 2


@cython.final
cdef class MazeSearch(Workspace):
    def __cinit__(self, Byteboard board not None):
        self.board, self.marks = board, <uint8_t*>self.alloc_uninitialized(board.size, 1)
        memcpy(self.marks, board.free, board.size)

    cdef bint find(self, Cell start, Cell goal, Path path) except -1 nogil:
        """The route with the fewest turns of the shortest between two free cells. False if there is none."""
        _begin(self, start, goal)
        cdef int side = FORWARD
        while not _spread(self, side):
            if _level_size(self, side) == 0:
                return False
            side = BACKWARD if _level_size(self, BACKWARD) < _level_size(self, FORWARD) else FORWARD
        _carry_on(self, side)
        _trace(self, side, path)
        if side == BACKWARD:
            path.reverse()
        return True

    cdef int64_t bytes_held(self) noexcept:
        cdef int64_t cells = self.reached[FORWARD].capacity + self.reached[BACKWARD].capacity
        return cells * sizeof(uint32_t) + self.bend_capacity * sizeof(Bend)


cdef inline uint8_t _place(int side, int64_t depth) noexcept nogil:
    return FIRST_SIDE << side | depth % 3 << DEPTH_SHIFT


cdef inline Py_ssize_t _level_size(MazeSearch search, int side) noexcept nogil:
    return search.reached[side].count - search.reached[side].level_begins


cdef inline int _make_room(MazeSearch search, Reached* own, Py_ssize_t more) except -1 nogil:
    if own.count + more > own.capacity:
        own.cells = <uint32_t*>search.reserve(own.cells, &own.capacity, own.count + more, sizeof(uint32_t))
    return 0


cdef int _begin(MazeSearch search, Cell start, Cell goal) except -1 nogil:
    """Forgetting the last search takes a time in step with it."""
    cdef uint8_t* marks = search.marks
    cdef const uint32_t* cells
    cdef Reached* own
    cdef Py_ssize_t at
    cdef int side
    for side in range(2):
        cells = search.reached[side].cells
        for at in range(search.reached[side].count):
            marks[cells[at]] = UNSEEN
    for side in range(2):
        own = &search.reached[side]
        own.count = own.level_begins = own.depth = 0
        _make_room(search, own, 1)
        own.cells[0], own.count = <uint32_t>number_of(search.board, start if side == FORWARD else goal), 1
        marks[own.cells[0]] = _place(side, 0)
    return 0


cdef inline bint _spread(MazeSearch search, int side) except -1 nogil:
    """Reach the next level. If that meets the other side, it is not counted as a level, and the result is true."""
    cdef Reached* own = &search.reached[side]
    _make_room(search, own, 4 * _level_size(search, side) + 1)
    cdef uint8_t* marks = search.marks
    cdef uint32_t* cells = own.cells
    cdef Py_ssize_t at, level_ends = own.count, count = own.count, stride = search.board.stride, cell
    cdef int change = _place(side, own.depth + 1) - UNSEEN, met = 0
    for at in range(own.level_begins, level_ends):
        cell = cells[at]
        met |= _add_if_unseen(marks, cells, &count, cell + 1, change)
        met |= _add_if_unseen(marks, cells, &count, cell - 1, change)
        met |= _add_if_unseen(marks, cells, &count, cell + stride, change)
        met |= _add_if_unseen(marks, cells, &count, cell - stride, change)
    own.count = count
    poll_interrupt(search, WORK_PER_CELL * (level_ends - own.level_begins))
    if met & FIRST_SIDE << (1 - side):
        return True
    own.level_begins, own.depth = level_ends, own.depth + 1
    return False


cdef inline int _add_if_unseen(
    uint8_t* marks, uint32_t* cells, Py_ssize_t* count, Py_ssize_t cell, int change
) noexcept nogil:
    """Returns the marks that it had. It is written either way, so there is no branch to mispredict."""
    cdef int before = marks[cell], is_new = before & UNSEEN
    cells[count[0]], marks[cell] = <uint32_t>cell, before + is_new * change
    count[0] += is_new
    return before


cdef int _carry_on(MazeSearch search, int side) except -1 nogil:
    """Take the side that met the other on to the far end, over only those cells that lie on a shortest route."""
    cdef Reached* own = &search.reached[side]
    cdef int64_t left = search.reached[1 - side].depth
    cdef Py_ssize_t at, level_ends, cell
    cdef int direction
    while left >= 0:
        _make_room(search, own, 4 * _level_size(search, side))
        level_ends = own.count
        for at in range(own.level_begins, level_ends):
            if search.marks[own.cells[at]] != _place(side, own.depth):  # `_spread` went one level further
                continue
            for direction in range(4):
                cell = own.cells[at] + search.board.step[direction]
                if search.marks[cell] == _place(1 - side, left):
                    search.marks[cell], own.cells[own.count] = _place(side, own.depth + 1), <uint32_t>cell
                    own.count += 1
        poll_interrupt(search, 4 * WORK_PER_CELL * (level_ends - own.level_begins))
        own.level_begins, own.depth, left = level_ends, own.depth + 1, left - 1
    return 0


cdef int _trace(MazeSearch search, int side, Path path) except -1 nogil:
    """Cast rays back from the far end, to cells one step nearer. Taking the bends breadth first finds the fewest."""
    cdef uint32_t origin = search.reached[side].cells[0]
    cdef Py_ssize_t at = 0, count = 1, cell, step
    cdef int direction, axis, depth
    search.bends = <Bend*>search.reserve(search.bends, &search.bend_capacity, 1, sizeof(Bend))
    search.bends[0] = Bend(search.reached[1 - side].cells[0], 0, -1)
    while True:
        for direction in range(4):
            cell, step, axis = search.bends[at].cell, search.board.step[direction], axis_of(direction)
            depth = search.marks[cell] >> DEPTH_SHIFT & 3
            while axis != search.bends[at].axis:
                cell, depth = cell + step, depth - 1 if depth else 2
                if search.marks[cell] & (PLACE | FIRST_AXIS << axis) != _place(side, depth):
                    break
                if count == search.bend_capacity:
                    search.bends = <Bend*>search.reserve(search.bends, &search.bend_capacity, count + 1, sizeof(Bend))
                search.bends[count], count = Bend(<uint32_t>cell, <uint32_t>at, axis), count + 1
                search.marks[cell] |= FIRST_AXIS << axis
                if cell == origin:
                    return _write_path(search, count - 1, path)
        at += 1
        poll_interrupt(search, 4 * WORK_PER_CELL)


cdef int _write_path(MazeSearch search, Py_ssize_t at, Path path) except -1 nogil:
    cdef uint32_t stride = <uint32_t>search.board.stride
    path.count = 0
    while True:
        path.append(cell_at(search.bends[at].cell // stride - 1, search.bends[at].cell % stride - 1))
        if at == 0:
            return 0
        at = search.bends[at].parent
