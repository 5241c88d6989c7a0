"""A cost map by the narrow wavefront."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ...board.bitboard cimport BLOCK, board_cell
from ...common.compass cimport FORWARD
from ...common.strip cimport strip, strip_add, strip_all, strip_load, strip_store
from ...common.workspace cimport poll_interrupt
from ..model.query cimport End
from ..model.ticks cimport Tick
from .narrow_block cimport CELLS, Block, weights_of
from .narrow_wavefront cimport NarrowWavefront, block_number, blocks_made, nth_block, numbered_block
from .units cimport Units, in_ticks

cdef extern from "always_inline.h":
    pass


cdef enum:
    VISITS_PER_REPORT = 1 << 14  # about 10 ms


cdef bint write_narrow_costs(
    NarrowWavefront front, End sources, int side, uint64_t max_cost, double* costs, report
) except -1:
    """Fill a (height, width) array with the costs from free cells. False if one of them is beyond the labels' range."""
    cdef const Units* units = &front.units
    # The search pays for the cells that it leaves. Going forward, a route pays for those that it lands on.
    cdef bint levelled = front.rules.weighted and side == FORWARD
    cdef double most_units = max_cost / units.unit_ticks + front.costliest_straight + 2  # 2 is for rounding
    cdef uint32_t enough = <uint32_t>min(most_units, <double>units.exact_below)
    cdef bint reports = report is not None
    with nogil:
        front.begin(sources.cells, sources.count, NULL, levelled)
        while not front.advance(enough, front.visits + VISITS_PER_REPORT):
            if reports:
                with gil:
                    report(blocks_made(front) * CELLS)
        if enough == units.exact_below and front.has_overflowed():
            return False
        if levelled:
            _pay_for_landing(front)
        _write_costs(front, max_cost, costs)
    return True


cdef int _pay_for_landing(NarrowWavefront front) except -1 nogil:
    """Add each cell's own weight to its label, and take off the first step, which the sources were levelled to."""
    cdef Block* block
    cdef Py_ssize_t at, line
    cdef strip first_step = strip_all(-front.costliest_straight), weights
    for at in range(1, blocks_made(front)):
        block = nth_block(front, at)
        for line in range(BLOCK):
            weights = strip_add(strip_load(weights_of(block) + line * BLOCK), first_step)
            strip_store(&block.labels[line * BLOCK], strip_add(strip_load(&block.labels[line * BLOCK]), weights))
        poll_interrupt(front, BLOCK)
    return 0


cdef int _write_costs(NarrowWavefront front, uint64_t max_cost, double* costs) except -1 nogil:
    cdef Py_ssize_t height = front.board.pricing.height, width = front.board.pricing.width, down, across, row, top, left
    cdef const Block* block
    cdef double[CELLS] unreached, converted
    cdef const double* source
    cdef double* target
    for row in range(CELLS):
        unreached[row] = INFINITY
    for down in range((height - 1) // BLOCK + 1):
        for across in range((width - 1) // BLOCK + 1):
            top, left, source = down * BLOCK, across * BLOCK, unreached
            block = numbered_block(front, block_number(front, board_cell(top, left)))
            if block.number:
                _convert(block.labels, front.units, front.board.pricing.tick, max_cost, converted)
                source = converted
            for row in range(min(height - top, <Py_ssize_t>BLOCK)):
                target = costs + (top + row) * width + left
                if left + BLOCK <= width:  # a constant length needs no call
                    memcpy(target, source + row * BLOCK, BLOCK * sizeof(double))
                else:
                    memcpy(target, source + row * BLOCK, (width - left) * sizeof(double))
            poll_interrupt(front, CELLS // 2)
    return 0


cdef inline void _convert(
    const uint32_t* labels, Units units, Tick tick, double max_cost, double* costs
) noexcept nogil:
    """Compilers vectorise these loops. As one loop, the long chain of steps for each cell would stall the CPU."""
    cdef int32_t label
    cdef int at
    for at in range(CELLS):
        label = <int32_t>labels[at]
        costs[at] = in_ticks(&units, max(label - <int32_t>units.turn, 0))
    max_cost = min(max_cost, (units.exact_below + 1) * units.unit_ticks)
    for at in range(CELLS):
        costs[at] = (costs[at] + (INFINITY if costs[at] > max_cost else 0)) * tick.multiplier / tick.divisor
