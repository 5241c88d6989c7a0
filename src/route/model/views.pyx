"""The forms of one board that the searches read. Each is made on first use, and threads share them."""

cimport cython
from libc.stdint cimport uint64_t

from ...board.engine cimport Grid
from ...common.compass cimport EAST, SOUTH_EAST
from .line_bits cimport LineBits
from .pricing cimport Pricing
from .terrain cimport Terrain
from .weights cimport are_whole

import numpy as np


cdef enum:
    JUMP_STEP_BITS = 32  # the jumps multiply a step by a distance with no check for overflow
    GREATEST_WHOLE_WEIGHT = 0xFFFF


@cython.final
cdef class BoardViews:
    def __cinit__(self, Grid grid not None, prices):
        self.grid, self.pricing = grid, Pricing.__new__(Pricing, grid, prices)
        cdef uint64_t straight = self.pricing.least_step[EAST], diagonal = self.pricing.least_step[SOUTH_EAST]
        if grid.exits is None and self.pricing.is_uniform and straight >> JUMP_STEP_BITS == 0:
            self.is_plain = not grid.bits.diagonal
            self.is_octile = grid.bits.diagonal and not grid.cut_corners and straight < diagonal < 2 * straight

    cdef bint is_narrow(self) except -1 nogil:
        """Whether the narrow wavefront can hold the steps: one weight, or whole weights and no diagonals."""
        cdef uint64_t straight = self.pricing.least_step[EAST], diagonal = self.pricing.least_step[SOUTH_EAST]
        if self.grid.exits is not None or self.grid.bits.outside or straight == 0 or straight >> JUMP_STEP_BITS:
            return False
        if self.pricing.is_uniform:
            return straight <= diagonal <= 2 * straight
        if self.grid.bits.diagonal:
            return False
        with gil, cython.critical_section(self):
            if not self._knows_weights:
                self._has_whole_weights = _prices_whole_weights(self.pricing)
                self._knows_weights = True
            return self._has_whole_weights

    cdef LineBits line_bits(self):
        cdef LineBits made
        with cython.critical_section(self):
            made = self._line_bits
        if made is None:
            made = LineBits.__new__(LineBits, self.grid.bits)
            with cython.critical_section(self):
                self._line_bits = made
        return made

    cdef Terrain terrain(self):
        cdef Terrain made
        with cython.critical_section(self):
            made = self._terrain
        if made is None:
            made = Terrain.__new__(Terrain, self.grid, self.pricing)
            with cython.critical_section(self):
                self._terrain = made
        return made

    cdef BoardViews unweighted(self):
        """The same board, on which a straight step costs two ticks and a diagonal one three."""
        cdef BoardViews made
        with cython.critical_section(self):
            made = self._unweighted
        if made is None:
            made = BoardViews(self.grid, (None, 1, 1, 1, np.array([[2.0] * 4 + [3.0] * 4]), False, (1, 1)))
            with cython.critical_section(self):
                self._unweighted = made
        return made


cdef bint _prices_whole_weights(Pricing pricing) except -1:
    """Whether every straight step costs a whole weight times `weight_scale`."""
    if not pricing.depends_on_landing_alone or pricing.lengths[EAST] != 1 or pricing.weight_scale < 1:
        return False
    if pricing.greatest_weight > GREATEST_WHOLE_WEIGHT:
        return False
    return are_whole(pricing.weights, pricing.single_precision, pricing.height * pricing.width)
