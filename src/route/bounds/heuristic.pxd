# A*'s heuristic for the wavefront: a lower bound on the cost from a cell to the targets. It combines the other bounds.
#
# Whoever starts a search owns its heuristic, and may sharpen it while the search is under way.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from ...board.bitboard cimport Cell, cell_at
from ...common.compass cimport ACROSS, DOWN
from ...common.lanes cimport lanes, lanes_add, lanes_all, lanes_least, lanes_less, lanes_load, lanes_max, lanes_store
from ...common.simd cimport lowest_bit
from ..model.query cimport End
from ..model.terrain cimport SIDE, SIDE_BITS, Terrain, place_in_block
from ..model.ticks cimport no_route, plus, times, unreached, zero_label
from .landmark_bound cimport Landmarks, landmark_bound
from .open_field cimport OpenField, cols_from, open_field, open_field_cost, rows_from
from .turn_bound cimport TurnLevels, least_level


# The labels of a search from the targets, which has stopped.
cdef struct KnownCosts:
    const uint32_t* slots  # by block number: how many lines its labels lie beyond those of a block that is untouched
    const int64_t* labels  # of that block
    Py_ssize_t blocks_across


cdef struct Heuristic:
    OpenField open_field
    # In a bidirectional search, `behind` is taken off the open field, and `offset` is added.
    bint is_balanced
    OpenField behind
    int64_t offset
    KnownCosts known  # if it has slots
    const Landmarks* landmarks  # each of these three may be NULL
    const OpenField* penalties  # the least that a route pays in them
    const TurnLevels* turns
    uint64_t turn_cost
    # How the two sums of the open field rise along an edge of a block that lies wholly to one side of the targets.
    int64_t[2][2][2][SIDE] ramps  # by the axis that crosses the edge, whether they fall, sum and lane


cdef inline void begin_heuristic(Heuristic* heuristic, Terrain terrain, End targets, uint64_t turn_cost) noexcept nogil:
    """The open field alone."""
    heuristic.open_field, heuristic.turn_cost = open_field(terrain, targets.cells, targets.count), turn_cost
    heuristic.landmarks, heuristic.penalties, heuristic.turns = NULL, NULL, NULL
    heuristic.is_balanced, heuristic.known.slots = False, NULL
    set_ramps(heuristic)


cdef inline void set_ramps(Heuristic* heuristic) noexcept nogil:
    cdef OpenField field = heuristic.open_field
    cdef int64_t along, deep
    cdef int axis, at
    for axis in range(2):
        along, deep = (field.down, field.across) if axis == ACROSS else (field.across, field.down)
        for at in range(SIDE):
            heuristic.ramps[axis][0][0][at] = heuristic.ramps[axis][1][0][SIDE - 1 - at] = at * along
            heuristic.ramps[axis][0][1][at] = heuristic.ramps[axis][1][1][SIDE - 1 - at] = at * (field.diagonal - deep)


cdef inline uint32_t known_slot(const KnownCosts* known, Cell cell) noexcept nogil:
    """0 if nothing is known of a cell's block."""
    if known.slots == NULL:
        return 0
    return known.slots[((cell.row + SIDE) >> SIDE_BITS) * known.blocks_across + ((cell.col + SIDE) >> SIDE_BITS)]


cdef inline uint64_t balanced_rest(const Heuristic* heuristic, Cell cell, int64_t ahead) noexcept nogil:
    cdef int64_t rest = ahead - <int64_t>open_field_cost(&heuristic.behind, cell) + heuristic.offset, label
    cdef size_t slot = known_slot(&heuristic.known, cell)
    if slot:  # a route that goes straight on saves the turn that a label has paid for
        label = heuristic.known.labels[slot * SIDE + place_in_block(cell)]
        rest = min(rest, label - zero_label() - <int64_t>heuristic.turn_cost)
    return max(rest, 0)


cdef inline uint64_t estimate(const Heuristic* heuristic, Cell cell, int axis, int64_t ray) noexcept nogil:
    """The least that a route could cost that enters a cell with a ray along an axis."""
    cdef uint64_t rest = open_field_cost(&heuristic.open_field, cell)
    if heuristic.is_balanced:
        rest = balanced_rest(heuristic, cell, rest)
    if heuristic.landmarks != NULL:
        rest = max(rest, landmark_bound(heuristic.landmarks, cell))
    if heuristic.penalties != NULL:
        rest += open_field_cost(heuristic.penalties, cell)
    rest += ray - zero_label()
    if heuristic.turns != NULL:
        return plus(rest, times(least_level(heuristic.turns, cell, axis) - 1, heuristic.turn_cost))
    return rest


cdef inline uint64_t least_estimate_by_lane(
    const Heuristic* heuristic, Cell first, int edge_axis, int ray_axis, lanes rays
) noexcept nogil:
    """For the rays that enter a line of cells, which begins at `first` and lies across `edge_axis`."""
    cdef int64_t[SIDE] labels
    cdef uint64_t least = no_route()
    cdef int which = lanes_less(rays, lanes_all(unreached())), at
    cdef Cell cell
    lanes_store(labels, rays)
    while which:
        at, which = lowest_bit(which), which & (which - 1)
        cell = cell_at(first.row + at, first.col) if edge_axis == ACROSS else cell_at(first.row, first.col + at)
        least = min(least, estimate(heuristic, cell, ray_axis, labels[at]))
    return least


cdef inline uint64_t least_estimate(const Heuristic* heuristic, Cell first, int edge_axis, lanes rays) noexcept nogil:
    """The same with no bound on turns, and all lanes at once. `no_route()` if that cannot be done."""
    cdef const OpenField* field = &heuristic.open_field
    cdef int64_t before, after, depth  # how far the line ends before the targets, begins after them, and lies from them
    cdef int64_t step_along, step_deep
    if edge_axis == ACROSS:
        before, after = field.top - first.row - (SIDE - 1), first.row - field.bottom
        depth, step_along, step_deep = cols_from(field, first.col), field.down, field.across
    else:
        before, after = field.left - first.col - (SIDE - 1), first.col - field.right
        depth, step_along, step_deep = rows_from(field, first.row), field.across, field.down
    cdef int64_t along = max(before, after)
    if along < 0 or heuristic.landmarks != NULL or heuristic.penalties != NULL or known_slot(&heuristic.known, first):
        return no_route()
    cdef lanes mostly_along = lanes_add(lanes_all(along * step_along + depth * (field.diagonal - step_along)), rays)
    cdef lanes mostly_deep = lanes_add(lanes_all(depth * step_deep + along * (field.diagonal - step_deep)), rays)
    mostly_along = lanes_add(mostly_along, lanes_load(heuristic.ramps[edge_axis][before >= 0][0]))
    mostly_deep = lanes_add(mostly_deep, lanes_load(heuristic.ramps[edge_axis][before >= 0][1]))
    cdef int64_t least = lanes_least(lanes_max(mostly_along, mostly_deep)) - zero_label()
    if not heuristic.is_balanced:
        return least
    # The field behind is greatest at one end of the line.
    cdef Cell last = cell_at(
        first.row + (SIDE - 1) * (edge_axis == ACROSS), first.col + (SIDE - 1) * (edge_axis == DOWN)
    )
    cdef int64_t behind = max(open_field_cost(&heuristic.behind, first), open_field_cost(&heuristic.behind, last))
    return max(least - behind + heuristic.offset, 0)
