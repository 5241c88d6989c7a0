from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from ..common.compass cimport distance
from ..common.workspace cimport Workspace
from ..board.bitboard cimport Bitboard, Cell
from .guide cimport Guide
from .queue cimport Queue


cdef enum:
    # A state's way is the direction in which it was entered, or one of these.
    TURNING = 8
    ARRIVED = 9

    ANY_HEADING = -1


cdef struct Query:
    Cell start
    Cell goal
    int start_heading
    int end_heading
    bint turns_first
    uint64_t turn_cost  # 0 if turns come first
    uint64_t least_straight  # the cheapest step
    uint64_t least_diagonal  # the cheapest way to a diagonal neighbour


cdef struct State:
    Cell cell
    int way
    uint32_t level  # in the guide
    uint32_t parent  # the last waypoint
    uint32_t turns
    uint64_t cost


cdef struct Waypoint:
    Cell cell
    int way
    uint32_t parent


cdef class Search(Workspace):
    cdef Bitboard board
    cdef Guide guide
    cdef Queue queue
    cdef Query query
    cdef bint by_direction  # whether the states of a cell differ by direction, or only by axis
    cdef uint8_t* closed  # by cell: a bit for each state that has been expanded
    cdef int32_t* opened  # the cells to clear
    cdef Waypoint* waypoints
    cdef Py_ssize_t opened_count, opened_capacity, waypoint_count, waypoint_capacity
    cdef uint32_t most_turns
    cdef int64_t steps  # taken by this attempt
    cdef State best

    cdef bint find(self) except -1 nogil
    cdef int offer(self, const State* state) except -1 nogil
    cdef uint32_t add_waypoint(self, const State* state) except? 0 nogil
    cdef list corners(self)
    cdef int64_t bytes_held(self) noexcept

    # What a subclass supplies.
    cdef int step_off(self, State state, int direction) except -1 nogil
    cdef int expand(self, State state, int closed_before) except -1 nogil


cdef inline Py_ssize_t closed_index(Search search, Cell cell) noexcept nogil:
    return cell.row * (search.board.width + 2) + cell.col


cdef inline uint32_t turns_between(int heading, int direction) noexcept nogil:
    if heading == ANY_HEADING or direction == ANY_HEADING or heading == direction:
        return 0
    return 2 if heading == direction ^ 1 else 1


cdef inline bint in_line_with_goal(Search search, Cell cell) noexcept nogil:
    cdef Py_ssize_t down = distance(cell.row, search.query.goal.row), across = distance(cell.col, search.query.goal.col)
    return down == 0 or across == 0 or (down == across and search.board.diagonal)
