from libc.stdint cimport uint64_t

from ...board.bitboard cimport Cell, cell_at
from ...common.compass cimport EAST, SOUTH, col_step, opposite, row_step
from .ticks cimport Tick, whole_ticks, zero_label


cdef class Pricing:
    cdef object arrays  # keeps `weights` and `lengths` alive
    cdef Py_ssize_t height, width
    cdef const void* weights  # by plane, row and column of the board's own cells, or NULL if every weight is 1
    cdef bint single_precision  # whether they are floats, and not doubles
    cdef Py_ssize_t plane_stride  # 0 if every direction reads the same plane
    cdef double least_weight, greatest_weight  # of free cells
    cdef double weight_scale
    cdef bint by_mean  # whether a step adds the weights of both its cells. Its length is then halved to match.
    cdef const double* lengths  # by the row that a step leaves, and its direction
    cdef Py_ssize_t length_stride  # 0 if every row has the same
    cdef Tick tick

    cdef uint64_t[8] least_step  # by direction, between free cells
    cdef uint64_t costliest_step  # of any kind
    cdef bint has_square_cells  # of one size
    cdef bint is_uniform  # those, and one weight on every free cell
    cdef bint depends_on_landing_alone  # and on whether a step is diagonal
    cdef bint fits_lanes  # whether every step is under 2**52 ticks


cdef inline double scaled(Pricing pricing, double weight) noexcept nogil:
    """A weight as a whole number. Adding 2**52 rounds it without a call, and a larger one is whole already."""
    weight *= pricing.weight_scale
    return weight + <double>zero_label() - <double>zero_label() if weight < <double>zero_label() else weight


cdef inline double weight_of(Pricing pricing, Cell cell, int direction) noexcept nogil:
    cdef size_t row = cell.row - 1, col = cell.col - 1
    if pricing.weights == NULL or row >= <size_t>pricing.height or col >= <size_t>pricing.width:
        return 1
    cdef size_t at = direction * pricing.plane_stride + row * pricing.width + col
    return (<const float*>pricing.weights)[at] if pricing.single_precision else (<const double*>pricing.weights)[at]


cdef inline const double* lengths_from(Pricing pricing, Py_ssize_t row) noexcept nogil:
    """By direction. A step and its reverse are equally long."""
    return pricing.lengths + min(max(row - 1, 0), pricing.height - 1) * pricing.length_stride


cdef inline uint64_t step_cost(Pricing pricing, Cell cell, int direction) noexcept nogil:
    """What a route pays for a step from a cell. This is the rule; `block_steps.pyx` applies it to 64 cells at once."""
    cdef double weight = scaled(pricing, weight_of(pricing, neighbour(cell, direction), direction))
    if pricing.by_mean:
        weight += scaled(pricing, weight_of(pricing, cell, direction))
    return whole_ticks(weight * lengths_from(pricing, cell.row)[direction])


cdef inline uint64_t cost_onto(Pricing pricing, Cell cell, int direction) noexcept nogil:
    """What a route pays for the step that ends on a cell."""
    return step_cost(pricing, neighbour(cell, opposite(direction)), direction)


cdef inline uint64_t cheapest_step(Pricing pricing) noexcept nogil:
    return min(pricing.least_step[EAST], pricing.least_step[SOUTH])


cdef inline Cell neighbour(Cell cell, int direction) noexcept nogil:
    return cell_at(cell.row + row_step(direction), cell.col + col_step(direction))
