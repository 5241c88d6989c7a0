"""A finished wavefront as an array of costs."""

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from ..board.bitboard cimport Cell, cell_at
from ..common.simd cimport lowest_bit
from ..common.workspace cimport poll_interrupt
from .block cimport Block, zero_label
from .costs cimport as_float, no_route
from .terrain cimport AREA, SIDE, moves_from, neighbour, place_in_block
from .wavefront cimport Wavefront, block_at, cost_limit, cost_to


cdef int write_costs(Wavefront front, uint64_t max_cost, double* costs) except -1 nogil:
    """Fill a (height, width) array, with infinity for a cell that has not been reached or costs over `max_cost`."""
    cdef Py_ssize_t height = front.terrain.weights.height, width = front.terrain.weights.width, row, col, at, end
    cdef uint64_t turn_cost = front.turn_cost, cost
    cdef uint64_t dearest = min(max_cost, cost_limit() - 1 - turn_cost)
    cdef const Block* block
    cdef double* line
    for row in range(1, height + 1):
        line, col = costs + (row - 1) * width, 1
        while col <= width:
            block, end = block_at(front, cell_at(row, col)), min((col | (SIDE - 1)) + 1, width + 1)
            if block == front.blocks:
                for at in range(col, end):
                    line[at - 1] = INFINITY
            else:
                for at in range(col, end):
                    cost = block.labels[place_in_block(cell_at(row, at))] - zero_label()
                    cost -= min(cost, turn_cost)
                    line[at - 1] = as_float(cost) if cost <= dearest else INFINITY
            col = end
        poll_interrupt(front, width)
    return 0


cdef bint has_overflowed(Wavefront front) except -1 nogil:
    """Whether a wavefront that has run to its end has left a cell unreached for being too dear."""
    cdef Py_ssize_t slot
    cdef int place, moves
    cdef Cell cell
    if not front.may_have_overflowed():
        return False
    for slot in range(1, front.block_count):
        for place in range(AREA):
            cell = cell_at(front.blocks[slot].corner.row + place // SIDE, front.blocks[slot].corner.col + place % SIDE)
            moves = moves_from(front.terrain, front.side, cell) if cost_to(front, cell) != no_route() else 0
            while moves:
                if cost_to(front, neighbour(cell, lowest_bit(moves))) == no_route():
                    return True
                moves &= moves - 1
        poll_interrupt(front, 8 * AREA)
    return False
