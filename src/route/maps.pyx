"""Cost maps: the choice of a search for the API's `MapSearch`, and the routes that are read off a map."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint64_t

from ..board.bitboard cimport Cell, board_cell, is_free
from ..common.arrays cimport data_of
from .breadth_first cimport suits_breadth_first, write_costs_breadth_first
from .model.path cimport Path, Summary, as_found
from .model.query cimport ANY_HEADING, End, end_of
from .model.survey cimport CORRIDORS
from .model.terrain cimport AREA, Terrain
from .model.ticks cimport cost_limit, plus
from .narrow.narrow_map cimport write_narrow_costs
from .narrow.narrow_wavefront cimport NarrowWavefront
from .searcher cimport BREADTH_FIRST, NARROW_WAVEFRONT, WAVEFRONT, Searcher, suits_narrow, tries
from .wavefront.cost_map cimport cost_of_source, has_overflowed, settle_sources, write_costs
from .wavefront.trace cimport Tracer
from .wavefront.wavefront cimport Plan, Wavefront, blocks_touched, cost_of_leaving, cost_to, is_source, plan_from

from fastgrid._arrays import empty_floats


cdef enum:
    VISITS_PER_REPORT = 1 << 14  # of progress; about 10 ms
    MOST_WASTED_SHARE = 4  # a cost map keeps the memory of its labels, unless their margins add over a quarter to it


cdef object find_cost_map(Searcher searcher, search, report):
    """The costs, or None if one that is asked for is too large."""
    costs = None
    if search.initial_costs is None and searcher.landscape == CORRIDORS and tries(searcher, BREADTH_FIRST):
        costs = _by_breadth_first(searcher, search)
    elif search.initial_costs is None and suits_narrow(searcher):
        searcher.answered_by = NARROW_WAVEFRONT
        costs = _by_narrow_wavefront(searcher, search, report)
    return _by_wavefront(searcher, search, report) if costs is None else costs


cdef object _by_breadth_first(Searcher searcher, search):
    cdef Terrain terrain = searcher.board.terrain()
    cdef End sources
    if search.turn_cost or not suits_breadth_first(searcher.board.grid.bits, terrain):
        return None
    if not _read_free_sources(searcher, search, &sources):
        return None
    costs = empty_floats((terrain.pricing.height, terrain.pricing.width))
    write_costs_breadth_first(terrain, sources, search.max_cost, <double*>data_of(costs))
    return costs


cdef object _by_narrow_wavefront(Searcher searcher, search, report):
    cdef NarrowWavefront front = searcher.narrow().backward
    cdef Py_ssize_t height = searcher.board.pricing.height, width = searcher.board.pricing.width
    cdef End sources
    cdef Py_ssize_t furthest = (height + width) * 3 // 4  # in steps, for a source that is not in the very corner
    if not (front.reaches(search.turn_cost, furthest) and _read_free_sources(searcher, search, &sources)):
        return None
    costs = empty_floats((height, width))
    if not write_narrow_costs(front, sources, search.side, search.max_cost, <double*>data_of(costs), report):
        return None
    return costs


cdef bint _read_free_sources(Searcher searcher, search, End* sources) except -1:
    """False if one is blocked."""
    cdef Py_ssize_t count = searcher.read_ends(search.sources, None), at
    sources[0] = end_of(searcher.cells, count, ANY_HEADING)
    for at in range(count):
        if not is_free(searcher.board.grid.bits, searcher.cells[at]):
            return False
    return True


cdef object _by_wavefront(Searcher searcher, search, report):
    cdef Wavefront front = searcher.cheapest().backward
    cdef Py_ssize_t height = searcher.board.pricing.height, width = searcher.board.pricing.width
    searcher.answered_by = WAVEFRONT
    labels = empty_floats((front.terrain.block_count, AREA))
    if (labels.size - height * width) * MOST_WASTED_SHARE <= height * width:
        costs = labels.reshape(-1)[: height * width].reshape(height, width)
    else:
        costs = empty_floats((height, width))
    cdef double* target = <double*>data_of(costs)
    cdef uint64_t max_cost = flood(searcher, front, search, <int64_t*>data_of(labels), report)
    cdef bint overflowed
    with nogil:
        overflowed = plus(max_cost, front.plan.turn_cost) >= cost_limit() and has_overflowed(front)
        write_costs(front, max_cost, target)
    return None if overflowed else costs


cdef uint64_t flood(Searcher searcher, Wavefront front, search, int64_t* labels, report) except? 0:
    """Run a wavefront for a map, and return the greatest cost that is asked for."""
    cdef uint64_t turn_cost, max_cost
    sources, initial_costs, side, turn_cost, max_cost = search
    cdef Py_ssize_t count = searcher.read_ends(sources, initial_costs)
    cdef Plan plan = plan_from(side, end_of(searcher.cells, count, ANY_HEADING), turn_cost)
    plan.labels, plan.source_costs = labels, NULL if initial_costs is None else searcher.cell_costs
    cdef int64_t visits = INT64_MAX if report is None else VISITS_PER_REPORT
    with nogil:
        front.begin(&plan)
        while front.advance(max_cost, visits) <= max_cost:
            with gil:
                report(blocks_touched(front) * AREA)
        settle_sources(front)
    return max_cost


@cython.final
cdef class RouteMap:
    """A finished wavefront. Threads share it, and each takes a tracer of its own."""

    def __cinit__(self, Terrain terrain not None):
        self.front, self.idle_tracers = Wavefront(terrain), []

    def corners(self, cell):
        """Those of a cheapest route for a cell that has been reached, in the order of travel."""
        cdef Cell end = board_cell(cell[0], cell[1])
        cdef uint64_t cost = cost_to(self.front, end)
        if is_source(self.front, end):
            cost = cost_of_source(self.front, end)
            if cost == cost_of_leaving(self.front, end):
                return ((cell[0], cell[1]),)
        cdef Tracer tracer
        try:
            tracer = self.idle_tracers.pop(-1)
        except IndexError:
            tracer = Tracer()
        cdef Path path = Path()
        tracer.trace_any(self.front, end, cost, path)
        self.idle_tracers.append(tracer)
        return as_found(path.corners, Summary(path.count, 0, 0))[0]
