"""The work on one block of 8 x 8 cells: sweep rays across it, a line of cells at a time, until no label falls.

A ray carries the cost of a route that is going straight on. At each cell it takes the cell's label if that is lower,
which is a turn into its direction, and it offers the cell its own cost plus a turn. Then it pays for the next step.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from ..board.bitboard cimport Cell, cell_at
from ..common.compass cimport EAST, FORWARD, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST
from .costs cimport UNIT, diagonal_cost
from .lanes cimport (
    lanes,
    lanes_add,
    lanes_all,
    lanes_any,
    lanes_down,
    lanes_first,
    lanes_last,
    lanes_load,
    lanes_load_doubles,
    lanes_min,
    lanes_of_bytes,
    lanes_or,
    lanes_round_to_doubles,
    lanes_round_to_integers,
    lanes_store,
    lanes_transpose,
    lanes_up,
    lanes_where_bit,
    lanes_xor,
)
from .terrain cimport AREA, SIDE, Terrain, Weights, cost_of_step, weight_of


cdef enum:
    DOWNWARD, UPWARD, SIDEWAYS, PASSES

cdef enum:
    WINDOW = SIDE + 2  # a block and the cells around it
    HEAVIEST_IN_LANES = 2000000000  # above this, a diagonal step may pass 2**52 millionths


cdef bint price_steps(Terrain terrain, int side, const Block* block, Steps* steps) noexcept nogil:
    """Fill in the cost of every step from a block's cells. Returns whether any diagonal one can be taken."""
    cdef const uint8_t* moves = terrain.moves[side] + <Py_ssize_t>block.number * AREA
    cdef uint64_t any_moves = 0
    cdef int row
    for row in range(SIDE):
        any_moves |= (<const uint64_t*>moves)[row]
    cdef bint diagonal = block.slanted or any_moves & 0xF0F0F0F0F0F0F0F0ULL != 0
    cdef int64_t[2][AREA] sideways
    if terrain.weights.values == NULL:
        _price_evenly(terrain.weights, moves, diagonal, steps, sideways)
    elif terrain.weights.greatest < HEAVIEST_IN_LANES:
        _price_by_weight(terrain.weights, side, block.corner, moves, diagonal, steps, sideways)
    else:
        _price_one_by_one(terrain, side, block.corner, moves, steps, sideways)
    lanes_transpose(sideways[EAST], steps.cost[EAST])
    lanes_transpose(sideways[WEST], steps.cost[WEST])
    return diagonal


cdef inline void _price_evenly(
    Weights weights, const uint8_t* moves, bint diagonal, Steps* steps, int64_t[AREA]* sideways
) noexcept nogil:
    cdef lanes straight = lanes_all(UNIT), slanted = lanes_all(diagonal_cost(UNIT, weights.diagonal_factor))
    cdef Py_ssize_t row
    for row in range(SIDE):
        _put_row(moves, row, straight, slanted, diagonal, steps, sideways)


cdef inline void _put_row(
    const uint8_t* moves,
    Py_ssize_t row,
    lanes straight,
    lanes slanted,
    bint diagonal,
    Steps* steps,
    int64_t[AREA]* sideways,
) noexcept nogil:
    """Price the steps from a row whose cells each have one cost for all straight steps, and one for all diagonal."""
    cdef lanes legal = lanes_of_bytes(moves + row * SIDE)
    _put(sideways[EAST], row, legal, EAST, straight)
    _put(sideways[WEST], row, legal, WEST, straight)
    _put(steps.cost[SOUTH], row, legal, SOUTH, straight)
    _put(steps.cost[NORTH], row, legal, NORTH, straight)
    if diagonal:
        _put(steps.cost[SOUTH_EAST], row, legal, SOUTH_EAST, slanted)
        _put(steps.cost[NORTH_WEST], row, legal, NORTH_WEST, slanted)
        _put(steps.cost[SOUTH_WEST], row, legal, SOUTH_WEST, slanted)
        _put(steps.cost[NORTH_EAST], row, legal, NORTH_EAST, slanted)


cdef inline void _price_by_weight(
    Weights weights, int side, Cell corner, const uint8_t* moves, bint diagonal, Steps* steps, int64_t[AREA]* sideways
) noexcept nogil:
    cdef double[WINDOW * WINDOW] window
    cdef const double* first = window + WINDOW + 1
    cdef Py_ssize_t stride = WINDOW, row, col
    if 1 < corner.row <= weights.height - SIDE and 1 < corner.col <= weights.width - SIDE:
        first, stride = weights.values + (corner.row - 1) * weights.width + corner.col - 1, weights.width
    else:
        for row in range(WINDOW):
            for col in range(WINDOW):
                window[row * WINDOW + col] = weight_of(weights, cell_at(corner.row + row - 1, corner.col + col - 1))

    if side == FORWARD:
        _price_landings(first, stride, weights.diagonal_factor, moves, diagonal, steps, sideways)
        return
    # Going backward, every step from a cell is paid for by that cell's own weight.
    cdef const double* own
    for row in range(SIDE):
        own = first + row * stride
        _put_row(moves, row, _straight(own), _slanted(own, weights.diagonal_factor), diagonal, steps, sideways)


cdef inline void _price_landings(
    const double* weights,
    Py_ssize_t stride,
    double factor,
    const uint8_t* moves,
    bint diagonal,
    Steps* steps,
    int64_t[AREA]* sideways,
) noexcept nogil:
    """Going forward, a step is paid for by the cell that it lands on."""
    cdef const double* own
    cdef lanes legal
    cdef Py_ssize_t row
    for row in range(SIDE):
        legal, own = lanes_of_bytes(moves + row * SIDE), weights + row * stride
        _put(sideways[EAST], row, legal, EAST, _straight(own + 1))
        _put(sideways[WEST], row, legal, WEST, _straight(own - 1))
        _put(steps.cost[SOUTH], row, legal, SOUTH, _straight(own + stride))
        _put(steps.cost[NORTH], row, legal, NORTH, _straight(own - stride))
        if diagonal:
            _put(steps.cost[SOUTH_EAST], row, legal, SOUTH_EAST, _slanted(own + stride + 1, factor))
            _put(steps.cost[NORTH_WEST], row, legal, NORTH_WEST, _slanted(own - stride - 1, factor))
            _put(steps.cost[SOUTH_WEST], row, legal, SOUTH_WEST, _slanted(own + stride - 1, factor))
            _put(steps.cost[NORTH_EAST], row, legal, NORTH_EAST, _slanted(own - stride + 1, factor))


cdef void _price_one_by_one(
    Terrain terrain, int side, Cell corner, const uint8_t* moves, Steps* steps, int64_t[AREA]* sideways
) noexcept nogil:
    cdef int direction, place
    cdef int64_t* costs
    cdef Cell cell
    for direction in range(8):
        costs = &sideways[direction][0] if direction <= WEST else &steps.cost[direction][0]
        for place in range(AREA):
            costs[place] = unreached()
            if moves[place] >> direction & 1:
                cell = cell_at(corner.row + place // SIDE, corner.col + place % SIDE)
                costs[place] = min(cost_of_step(terrain, side, cell, direction), <uint64_t>unreached())


cdef inline lanes _straight(const double* weights) noexcept nogil:
    return lanes_round_to_integers(lanes_load_doubles(weights), UNIT)


cdef inline lanes _slanted(const double* weights, double factor) noexcept nogil:
    return lanes_round_to_integers(lanes_round_to_doubles(lanes_load_doubles(weights), UNIT), factor)


cdef inline void _put(int64_t* costs, Py_ssize_t row, lanes legal, int direction, lanes cost) noexcept nogil:
    lanes_store(costs + row * SIDE, lanes_where_bit(legal, direction, cost, lanes_all(unreached())))


cdef void settle(Block* block, const Steps* steps, int64_t turn_cost, bint diagonal, Outbox* outbox) noexcept nogil:
    """Lower a block's labels as far as its inbox and its own cells allow, and say what rays leave it.

    If `diagonal` is false, no slanting ray can leave, and those of the outbox are left as they were.
    """
    cdef int64_t[AREA] columns
    cdef lanes turn = lanes_all(turn_cost)
    cdef int unchanged = 0
    cdef int which = DOWNWARD if block.first_edge == SOUTH else UPWARD if block.first_edge == NORTH else SIDEWAYS
    cdef bint changed
    # A pass leaves nothing for itself to do again, so the block is settled once the others have found nothing either.
    while unchanged < PASSES:
        if which == SIDEWAYS:
            lanes_transpose(block.labels, columns)
            changed = _sweep_square(columns, steps, EAST, turn, &block.inbox, outbox)
            changed |= _sweep_square(columns, steps, WEST, turn, &block.inbox, outbox)
            if changed:
                lanes_transpose(columns, block.labels)
        elif not diagonal:
            changed = _sweep_square(block.labels, steps, SOUTH, turn, &block.inbox, outbox)
            changed |= _sweep_square(block.labels, steps, NORTH, turn, &block.inbox, outbox)
            unchanged, which = 2 if changed else unchanged + 2, SIDEWAYS  # that did for two passes
            continue
        elif which == DOWNWARD:
            changed = _sweep_fan(block.labels, steps, SOUTH, turn, &block.inbox, outbox)
        else:
            changed = _sweep_fan(block.labels, steps, NORTH, turn, &block.inbox, outbox)
        unchanged = 1 if changed else unchanged + 1
        which = (which + 1) % PASSES

    # A ray is of no use unless it is cheaper than the label of the cell that it enters.
    _tighten(block.inbox.at[EAST], lanes_load(columns))
    _tighten(block.inbox.at[WEST], lanes_load(columns + AREA - SIDE))
    _tighten(block.inbox.at[SOUTH], lanes_load(block.labels))
    _tighten(block.inbox.at[NORTH], lanes_load(block.labels + AREA - SIDE))


cdef inline void _tighten(int64_t[SIDE]* rays, lanes labels) noexcept nogil:
    cdef int slant
    for slant in range(SLANTS):
        lanes_store(rays[slant], lanes_min(lanes_load(rays[slant]), labels))


cdef inline bint _sweep_square(
    int64_t* lines, const Steps* steps, int direction, lanes turn, const Rays* inbox, Outbox* outbox
) noexcept nogil:
    """Sweep eight parallel rays across the lines, from the first for E and S, or from the last for W and N."""
    cdef lanes ray = lanes_load(inbox.at[direction][SQUARE]), changes = lanes_all(0), before, after
    cdef int count, at
    for count in range(SIDE):
        at = SIDE * (SIDE - 1 - count if direction & 1 else count)
        before = lanes_load(lines + at)
        ray = lanes_min(ray, before)
        after = lanes_min(before, lanes_add(ray, turn))
        lanes_store(lines + at, after)
        changes = lanes_or(changes, lanes_xor(before, after))
        ray = lanes_add(ray, lanes_load(steps.cost[direction] + at))
    lanes_store(outbox.rays.at[direction][SQUARE], ray)
    return lanes_any(changes)


cdef inline bint _sweep_fan(
    int64_t* rows, const Steps* steps, int direction, lanes turn, const Rays* inbox, Outbox* outbox
) noexcept nogil:
    """Sweep south or north, and along the two diagonals beside that. Slanting rays also cross the side edges."""
    cdef int eastward = SOUTH_EAST if direction == SOUTH else NORTH_EAST
    cdef int westward = SOUTH_WEST if direction == SOUTH else NORTH_WEST
    cdef int slant = RISING if direction == SOUTH else FALLING, onward = 1 if direction == SOUTH else -1
    cdef lanes square = lanes_load(inbox.at[direction][SQUARE]), changes = lanes_all(0), before, after
    cdef lanes east = lanes_load(inbox.at[direction][RISING]), west = lanes_load(inbox.at[direction][FALLING])
    cdef int count, row = 0 if direction == SOUTH else SIDE - 1
    outbox.rays.at[EAST][slant][row] = outbox.rays.at[WEST][slant][row] = unreached()
    for count in range(SIDE):
        before = lanes_load(rows + row * SIDE)
        after = lanes_min(before, lanes_add(lanes_min(lanes_min(square, before), lanes_min(east, west)), turn))
        lanes_store(rows + row * SIDE, after)
        changes = lanes_or(changes, lanes_xor(before, after))
        square = lanes_add(lanes_min(square, after), lanes_load(steps.cost[direction] + row * SIDE))
        east = lanes_add(lanes_min(east, after), lanes_load(steps.cost[eastward] + row * SIDE))
        west = lanes_add(lanes_min(west, after), lanes_load(steps.cost[westward] + row * SIDE))
        row += onward
        if count == SIDE - 1:
            break
        outbox.rays.at[EAST][slant][row], outbox.rays.at[WEST][slant][row] = lanes_last(east), lanes_first(west)
        east, west = lanes_up(east, inbox.at[EAST][slant][row]), lanes_down(west, inbox.at[WEST][slant][row])
    outbox.corners[eastward], outbox.corners[westward] = lanes_last(east), lanes_first(west)
    lanes_store(outbox.rays.at[direction][SQUARE], square)
    lanes_store(outbox.rays.at[direction][RISING], lanes_up(east, unreached()))
    lanes_store(outbox.rays.at[direction][FALLING], lanes_down(west, unreached()))
    return lanes_any(changes)
