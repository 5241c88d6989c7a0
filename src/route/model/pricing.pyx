"""The price of a step. No search knows which weights, cell sizes or rule lie behind it."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from ...board.engine cimport Grid
from ...common.arrays cimport data_of
from ...common.compass cimport EAST, SOUTH
from .ticks cimport whole_ticks, zero_label


@cython.final
cdef class Pricing:
    def __cinit__(self, Grid grid not None, prices):
        """From the API's `Prices`, whose arrays are C-ordered and never change."""
        cdef double least, greatest
        weights, least, greatest, self.weight_scale, lengths, self.by_mean, tick = prices
        self.arrays, self.height, self.width = (weights, lengths), grid.bits.height, grid.bits.width
        self.tick.multiplier, self.tick.divisor = tick
        if weights is not None and not least == greatest == 1:
            self.weights, self.single_precision = data_of(weights), weights.itemsize == sizeof(float)
            self.plane_stride = self.height * self.width if weights.ndim == 3 else 0
        if grid.bits.outside:
            least, greatest = min(least, 1.0), max(greatest, 1.0)
        self.least_weight, self.greatest_weight = least, greatest
        self.lengths, self.length_stride = <const double*>data_of(lengths), 8 if len(lengths) > 1 else 0
        self.has_square_cells = self.length_stride == 0 and self.lengths[EAST] == self.lengths[SOUTH]
        self.is_uniform = self.has_square_cells and least == greatest
        self.depends_on_landing_alone = self.has_square_cells and not self.by_mean and self.plane_stride == 0
        _find_extremes(self, least, greatest, len(lengths), grid.blocked_ends)


cdef void _find_extremes(Pricing pricing, double least, double greatest, Py_ssize_t rows, bint blocked_ends) noexcept:
    cdef double shortest, longest = 0
    cdef int direction
    cdef Py_ssize_t row
    for direction in range(8):
        shortest = INFINITY
        for row in range(rows):
            shortest = min(shortest, pricing.lengths[8 * row + direction])
            longest = max(longest, pricing.lengths[8 * row + direction])
        pricing.least_step[direction] = _price(pricing, least, shortest)
    cdef uint64_t with_blocked_cells = _price(pricing, max(greatest, 1.0), longest)  # which weigh 1
    pricing.costliest_step = with_blocked_cells if blocked_ends else _price(pricing, greatest, longest)
    pricing.fits_lanes = with_blocked_cells < <uint64_t>zero_label() // 2  # the sum of two weights must fit too


cdef inline uint64_t _price(Pricing pricing, double weight, double length) noexcept:
    return whole_ticks((1 + pricing.by_mean) * scaled(pricing, weight) * length)
