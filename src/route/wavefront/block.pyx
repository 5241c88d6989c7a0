"""The work on one block of 8 x 8 cells: sweep rays across it, a line of cells at a time, until no label falls.

A ray carries the cost of a route that is going straight on. At each cell it takes the cell's label if that is lower,
which is a turn into its direction, and it offers the cell its own cost plus a turn. Then it pays for the next step.
Where turns are free, a ray and the label that it has just passed are the same thing, and the sweeps are shorter.
"""

from libc.stdint cimport int64_t

from ...common.compass cimport EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST, opposite
from ...common.lanes cimport (
    lanes,
    lanes_add,
    lanes_all,
    lanes_any,
    lanes_down,
    lanes_first,
    lanes_last,
    lanes_load,
    lanes_lower,
    lanes_min,
    lanes_or,
    lanes_store,
    lanes_transpose,
    lanes_up,
    lanes_xor,
)
from ..model.terrain cimport AREA, SIDE, Steps
from ..model.ticks cimport unreached
from .passes cimport (
    DOWNWARD,
    EVERY_PASS,
    FALLING,
    RISING,
    SIDEWAYS,
    SLANTS,
    SQUARE,
    VERTICAL_PASSES,
    pass_after,
    pass_of_ray,
)

cdef extern from "always_inline.h":
    pass


cdef int settle(
    Block* block, int64_t* labels, const Steps* steps, int64_t turn_cost, bint diagonal, Outbox* outbox
) noexcept nogil:
    """Lower a block's labels as far as its inbox and its own cells allow, and say what rays leave it.

    Returns the passes that were made. Only their rays are in the outbox.
    Without `diagonal`, slanting rays neither come in nor leave. Nor do they come in where turns are free.
    """
    # Rays run sideways through a transposed copy, so that every sweep goes from one line of lanes to the next.
    cdef lanes[SIDE] transposed
    cdef int64_t* columns = <int64_t*>transposed
    cdef int which = pass_of_ray(block.first_edge, SQUARE), pending = block.pending, made = 0, done
    cdef bint changed
    while pending:
        while not pending >> which & 1:
            which = pass_after(which, block.first_edge)
        done = 1 << which
        if which == SIDEWAYS:
            lanes_transpose(labels, columns)
            changed = _sweep_axis(columns, steps.sideways[EAST], steps.sideways[WEST], EAST, turn_cost, block, outbox)
            if changed:
                lanes_transpose(columns, labels)
        elif not diagonal:
            changed = _sweep_axis(labels, steps.cost[SOUTH], steps.cost[NORTH], SOUTH, turn_cost, block, outbox)
            done = VERTICAL_PASSES
        elif turn_cost and which == DOWNWARD:  # a constant direction lets the compiler unroll each call
            changed = _sweep_fan(labels, steps, SOUTH, turn_cost, &block.inbox, outbox)
        elif turn_cost:
            changed = _sweep_fan(labels, steps, NORTH, turn_cost, &block.inbox, outbox)
        elif which == DOWNWARD:
            changed = _sweep_free_fan(labels, steps, SOUTH, &block.inbox, outbox)
        else:
            changed = _sweep_free_fan(labels, steps, NORTH, &block.inbox, outbox)
        made, pending = made | done, (EVERY_PASS if changed else pending) & ~done

    # A ray is of no use unless it is cheaper than the label of the cell that it enters.
    cdef int slant
    for slant in range(0 if made != EVERY_PASS else SLANTS if diagonal and turn_cost else 1):
        lanes_lower(block.inbox.at[slant][EAST], lanes_load(columns))
        lanes_lower(block.inbox.at[slant][WEST], lanes_load(columns + AREA - SIDE))
        lanes_lower(block.inbox.at[slant][SOUTH], lanes_load(labels))
        lanes_lower(block.inbox.at[slant][NORTH], lanes_load(labels + AREA - SIDE))
    return made


cdef inline bint _sweep_axis(
    int64_t* lines,
    const int64_t* onward_costs,
    const int64_t* return_costs,
    int onward,
    int64_t turn_cost,
    const Block* block,
    Outbox* outbox,
) noexcept nogil:
    """Sweep parallel rays across the lines, from the first and from the last at once. `onward` is E or S.

    Going back the way it came does a route no good, so neither sweep waits for the other, and the CPU overlaps them.
    The exception is a slanting ray in a square inbox, whose route may step straight back over the edge. Each sweep
    takes in its inbox at its first line, which is before the other leaves from there.
    """
    cdef lanes going = lanes_load(block.inbox.at[SQUARE][onward]), changes = lanes_all(0)
    cdef lanes coming = lanes_load(block.inbox.at[SQUARE][opposite(onward)])
    cdef Py_ssize_t line
    if turn_cost:  # two loops, so that neither has the test inside it
        for line in range(SIDE):
            going = _cross(going, lines, onward_costs, line, True, turn_cost, &changes)
            coming = _cross(coming, lines, return_costs, SIDE - 1 - line, True, turn_cost, &changes)
    else:
        for line in range(SIDE):
            going = _cross(going, lines, onward_costs, line, False, 0, &changes)
            coming = _cross(coming, lines, return_costs, SIDE - 1 - line, False, 0, &changes)
    lanes_store(outbox.rays.at[SQUARE][onward], going)
    lanes_store(outbox.rays.at[SQUARE][opposite(onward)], coming)
    return lanes_any(changes)


cdef inline lanes _cross(
    lanes rays,
    int64_t* lines,
    const int64_t* costs,
    Py_ssize_t line,
    bint turns_cost,
    int64_t turn_cost,
    lanes* changes,
) noexcept nogil:
    """Take rays over one line of cells, and on to the next."""
    cdef lanes before = lanes_load(lines + line * SIDE), leaving = lanes_min(rays, before)
    cdef lanes after = lanes_min(before, lanes_add(leaving, lanes_all(turn_cost))) if turns_cost else leaving
    lanes_store(lines + line * SIDE, after)
    changes[0] = lanes_or(changes[0], lanes_xor(before, after))
    return lanes_add(leaving, lanes_load(costs + line * SIDE))


cdef inline bint _sweep_fan(
    int64_t* rows, const Steps* steps, int direction, int64_t turn_cost, const Rays* inbox, Outbox* outbox
) noexcept nogil:
    """Sweep south or north, and along the two diagonals beside that. Slanting rays also cross the side edges."""
    cdef int eastward = SOUTH_EAST if direction == SOUTH else NORTH_EAST
    cdef int westward = SOUTH_WEST if direction == SOUTH else NORTH_WEST
    cdef int slant = RISING if direction == SOUTH else FALLING, onward = 1 if direction == SOUTH else -1
    cdef lanes square = lanes_load(inbox.at[SQUARE][direction]), changes = lanes_all(0), before, after
    cdef lanes east = lanes_load(inbox.at[RISING][direction]), west = lanes_load(inbox.at[FALLING][direction])
    cdef Py_ssize_t count, row = 0 if direction == SOUTH else SIDE - 1
    outbox.rays.at[slant][EAST][row] = outbox.rays.at[slant][WEST][row] = unreached()
    for count in range(SIDE):
        before = lanes_load(rows + row * SIDE)
        after = lanes_min(lanes_min(square, before), lanes_min(east, west))
        after = lanes_min(before, lanes_add(after, lanes_all(turn_cost)))
        lanes_store(rows + row * SIDE, after)
        changes = lanes_or(changes, lanes_xor(before, after))
        square = lanes_add(lanes_min(square, after), lanes_load(steps.cost[direction] + row * SIDE))
        east = lanes_add(lanes_min(east, after), lanes_load(steps.cost[eastward] + row * SIDE))
        west = lanes_add(lanes_min(west, after), lanes_load(steps.cost[westward] + row * SIDE))
        row += onward
        if count == SIDE - 1:
            break
        outbox.rays.at[slant][EAST][row], outbox.rays.at[slant][WEST][row] = lanes_last(east), lanes_first(west)
        east, west = lanes_up(east, inbox.at[slant][EAST][row]), lanes_down(west, inbox.at[slant][WEST][row])
    _send_fan(outbox, direction, square, east, west)
    return lanes_any(changes)


cdef inline bint _sweep_free_fan(
    int64_t* rows, const Steps* steps, int direction, const Rays* inbox, Outbox* outbox
) noexcept nogil:
    """The same where turns are free, so that the three rays which enter a cell become one."""
    cdef int eastward = SOUTH_EAST if direction == SOUTH else NORTH_EAST
    cdef int westward = SOUTH_WEST if direction == SOUTH else NORTH_WEST
    cdef int slant = RISING if direction == SOUTH else FALLING, onward = 1 if direction == SOUTH else -1
    cdef lanes square = lanes_load(inbox.at[SQUARE][direction]), changes = lanes_all(0), before, after
    cdef lanes east = square, west = square
    cdef Py_ssize_t count, row = 0 if direction == SOUTH else SIDE - 1
    outbox.rays.at[slant][EAST][row] = outbox.rays.at[slant][WEST][row] = unreached()
    for count in range(SIDE):
        before = lanes_load(rows + row * SIDE)
        after = lanes_min(lanes_min(square, before), lanes_min(east, west))
        lanes_store(rows + row * SIDE, after)
        changes = lanes_or(changes, lanes_xor(before, after))
        square = lanes_add(after, lanes_load(steps.cost[direction] + row * SIDE))
        east = lanes_add(after, lanes_load(steps.cost[eastward] + row * SIDE))
        west = lanes_add(after, lanes_load(steps.cost[westward] + row * SIDE))
        row += onward
        if count == SIDE - 1:
            break
        outbox.rays.at[slant][EAST][row], outbox.rays.at[slant][WEST][row] = lanes_last(east), lanes_first(west)
        east, west = lanes_up(east, unreached()), lanes_down(west, unreached())
    _send_fan(outbox, direction, square, east, west)
    return lanes_any(changes)


cdef inline void _send_fan(Outbox* outbox, int direction, lanes square, lanes east, lanes west) noexcept nogil:
    """The rays that have stepped off the last row. The outermost of the slanting ones leave through the corners."""
    outbox.corners[SOUTH_EAST if direction == SOUTH else NORTH_EAST] = lanes_last(east)
    outbox.corners[SOUTH_WEST if direction == SOUTH else NORTH_WEST] = lanes_first(west)
    lanes_store(outbox.rays.at[SQUARE][direction], square)
    lanes_store(outbox.rays.at[RISING][direction], lanes_up(east, unreached()))
    lanes_store(outbox.rays.at[FALLING][direction], lanes_down(west, unreached()))
