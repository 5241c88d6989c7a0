"""The routes that need no search: a straight line, or two, that cost no more than the open field does.

A search would have to visit every cell between the ends, to learn that none of them is on a route with fewer turns.
"""

from libc.stdint cimport uint64_t

from ..board.bitboard cimport Bitboard, Cell, cell_at, is_free, same_cell
from ..board.byteboard cimport Byteboard, may_step, number_of
from ..common.compass cimport EAST, SOUTH, SOUTH_EAST, direction_towards, distance, is_diagonal
from .model.path cimport Path
from .model.pricing cimport neighbour, step_cost
from .model.query cimport ANY_HEADING, FOUND, NO_ROUTE, UNKNOWN, Answer, Query
from .model.ticks cimport plus
from .model.views cimport BoardViews


cdef bint is_single_file(Bitboard board) noexcept nogil:
    return min(board.height, board.width) == 1 and not board.outside


cdef Answer find_in_single_file(Byteboard board, Cell start, Cell goal, Path path) except? UNKNOWN nogil:
    """A board of one row or column has one route at most, and would fill only an eighth of each block."""
    cdef int direction = direction_towards(goal.row - start.row, goal.col - start.col)
    cdef Py_ssize_t cell = number_of(board, start), last = number_of(board, goal)
    while cell != last:
        if not may_step(board, cell, direction):
            return NO_ROUTE
        cell += board.step[direction]
        if not (board.free[cell] or cell == last):
            return NO_ROUTE
    path.count = 0
    path.append(start)
    path.append(goal)
    return FOUND


cdef bint find_direct(BoardViews board, Byteboard as_bytes, const Query* query, Path path) except -1 nogil:
    """For a query with no limits on its runs. False if a search is needed. `as_bytes` is needed only for exits."""
    if query.goal_count > 1 or query.steering.start_heading != ANY_HEADING or query.steering.end_heading != ANY_HEADING:
        return False
    cdef Cell start = query.start, goal = query.goals[0]
    if not is_free(board.grid.bits, start):  # another step from it may be cheaper than the open field
        return False
    cdef Py_ssize_t down = goal.row - start.row, across = goal.col - start.col
    # One of the two lines runs across, or along the diagonal where there are diagonals.
    cdef Py_ssize_t slant = min(distance(down, 0), distance(across, 0))
    cdef const uint64_t* least = board.pricing.least_step
    if not board.grid.bits.diagonal:
        down = 0
    elif max(least[EAST], least[SOUTH]) <= least[SOUTH_EAST] <= plus(least[EAST], least[SOUTH]):
        down, across = slant if down > 0 else -slant, slant if across > 0 else -slant
    else:
        return False
    cdef Cell corner = cell_at(start.row + down, start.col + across)
    if not (_is_clear(board, as_bytes, start, corner) and _is_clear(board, as_bytes, corner, goal)):
        corner = cell_at(goal.row - down, goal.col - across)
        if not (_is_clear(board, as_bytes, start, corner) and _is_clear(board, as_bytes, corner, goal)):
            return False
    path.count = 0
    path.append(start)
    path.append(corner)
    path.append(goal)
    return True


cdef bint _is_clear(BoardViews board, Byteboard as_bytes, Cell cell, Cell last) except -1 nogil:
    """Whether a straight line crosses only free cells, and each of its steps is the cheapest of its kind."""
    if same_cell(cell, last):  # it has no direction
        return True
    cdef int direction = direction_towards(last.row - cell.row, last.col - cell.col)
    cdef bint needs_sides = is_diagonal(direction) and not board.grid.cut_corners
    cdef uint64_t least = board.pricing.least_step[direction]
    cdef Cell landing
    while not same_cell(cell, last):
        landing = neighbour(cell, direction)
        if not is_free(board.grid.bits, landing):
            return False
        if needs_sides and not is_free(board.grid.bits, cell_at(cell.row, landing.col)):
            return False
        if needs_sides and not is_free(board.grid.bits, cell_at(landing.row, cell.col)):
            return False
        if as_bytes is not None and not may_step(as_bytes, number_of(as_bytes, cell), direction):
            return False
        if not board.pricing.is_uniform and step_cost(board.pricing, cell, direction) != least:
            return False
        cell = landing
    return True
