"""The work on one block of 16 x 16 cells. The sweeps are those of `../wavefront/block.pyx`, in lanes of 32 bits."""

from libc.stdint cimport uint32_t

from ...board.bitboard cimport BLOCK
from ...common.compass cimport (
    EAST,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    is_diagonal,
    opposite,
    row_step,
)
from ...common.strip cimport (
    strip,
    strip_add,
    strip_all,
    strip_any,
    strip_down,
    strip_first,
    strip_last,
    strip_load,
    strip_load_halves,
    strip_lower,
    strip_min,
    strip_or,
    strip_store,
    strip_transpose,
    strip_up,
    strip_xor,
)
from ..wavefront.passes cimport (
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
from .units cimport UNREACHED

cdef extern from "always_inline.h":
    pass


cdef int settle(Block* block, const Rules* rules, Outbox* outbox) noexcept nogil:
    """Make a block's pending passes until no label falls. Returns those that were made, whose rays leave it."""
    cdef strip[2][BLOCK] transposed
    cdef uint32_t* columns = <uint32_t*>transposed[0]
    cdef uint32_t* column_weights = <uint32_t*>transposed[1] if rules.weighted else NULL
    cdef const uint32_t* weights = weights_of(block) if rules.weighted else NULL
    cdef int which = pass_of_ray(block.first_edge, SQUARE), pending = block.pending, made = 0, done, slant
    cdef bint changed
    while pending:
        while not pending >> which & 1:
            which = pass_after(which, block.first_edge)
        done = 1 << which
        if which == SIDEWAYS:
            strip_transpose(block.labels, columns)
            if rules.weighted and not made & done:
                strip_transpose(weights, column_weights)
            changed = _sweep_axis(block, columns, column_weights, rules, EAST, outbox)
            if changed:
                strip_transpose(columns, block.labels)
        elif not rules.diagonal:
            changed, done = _sweep_axis(block, block.labels, weights, rules, SOUTH, outbox), VERTICAL_PASSES
        elif rules.turn_cost and which == DOWNWARD:  # constant arguments remove the tests on them
            changed = _sweep_fan(block, rules, outbox, SOUTH, True)
        elif rules.turn_cost:
            changed = _sweep_fan(block, rules, outbox, NORTH, True)
        elif which == DOWNWARD:
            changed = _sweep_fan(block, rules, outbox, SOUTH, False)
        else:
            changed = _sweep_fan(block, rules, outbox, NORTH, False)
        made, pending = made | done, (EVERY_PASS if changed else pending) & ~done

    # A ray is of no use unless it is cheaper than the label of the cell that it enters.
    for slant in range(0 if made != EVERY_PASS else SLANTS if rules.diagonal and rules.turn_cost else 1):
        strip_lower(block.inbox.at[slant][EAST], strip_load(columns))
        strip_lower(block.inbox.at[slant][WEST], strip_load(columns + CELLS - BLOCK))
        strip_lower(block.inbox.at[slant][SOUTH], strip_load(block.labels))
        strip_lower(block.inbox.at[slant][NORTH], strip_load(&block.labels[CELLS - BLOCK]))
    return made


cdef inline strip _steps(const Block* block, const Rules* rules, int direction, int line) noexcept nogil:
    cdef unsigned moves = block.moves[direction][line]
    cdef int kind = is_diagonal(direction)
    return strip_load_halves(rules.steps[kind][moves & 0xFF], rules.steps[kind][moves >> HALF])


cdef inline strip _step(strip rays, const Block* block, const Rules* rules, int direction, int line) noexcept nogil:
    """The rays that leave a line of cells, as they enter the next."""
    return strip_add(rays, _steps(block, rules, direction, line))


cdef inline bint _sweep_axis(
    const Block* block, uint32_t* lines, const uint32_t* weights, const Rules* rules, int onward, Outbox* outbox
) noexcept nogil:
    """Sweep parallel rays across the lines, from the first and from the last at once. `onward` is E or S."""
    cdef int back = opposite(onward), line, last
    cdef strip going = strip_load(block.inbox.at[SQUARE][onward]), coming = strip_load(block.inbox.at[SQUARE][back])
    cdef strip changes = strip_all(0), turn = strip_all(rules.turn_cost), onward_steps, return_steps
    for line in range(BLOCK):
        last = BLOCK - 1 - line
        onward_steps, return_steps = _steps(block, rules, onward, line), _steps(block, rules, back, last)
        if weights != NULL:
            onward_steps = strip_or(onward_steps, strip_load(weights + line * BLOCK))
            return_steps = strip_or(return_steps, strip_load(weights + last * BLOCK))
        going = strip_add(_cross(going, lines + line * BLOCK, turn, &changes), onward_steps)
        coming = strip_add(_cross(coming, lines + last * BLOCK, turn, &changes), return_steps)
    strip_store(outbox.rays.at[SQUARE][onward], going)
    strip_store(outbox.rays.at[SQUARE][back], coming)
    return strip_any(changes)


cdef inline strip _cross(strip rays, uint32_t* labels, strip turn, strip* changes) noexcept nogil:
    """Take rays over one line of cells."""
    cdef strip before = strip_load(labels), after = strip_min(before, strip_add(rays, turn))
    strip_store(labels, after)
    changes[0] = strip_or(changes[0], strip_xor(before, after))
    return strip_min(rays, before)


cdef inline bint _sweep_fan(
    Block* block, const Rules* rules, Outbox* outbox, int direction, bint turns_cost
) noexcept nogil:
    """Sweep south or north, and along the two diagonals beside that. Slanting rays also cross the side edges.

    Where turns are free, the three rays that enter a cell become one, and the inbox has only square rays.
    """
    cdef int eastward = SOUTH_EAST if direction == SOUTH else NORTH_EAST
    cdef int westward = SOUTH_WEST if direction == SOUTH else NORTH_WEST
    cdef int slant = RISING if direction == SOUTH else FALLING, count, row = 0 if direction == SOUTH else BLOCK - 1
    cdef strip square = strip_load(block.inbox.at[SQUARE][direction]), east = square, west = square
    cdef strip changes = strip_all(0), turn = strip_all(rules.turn_cost), before, after
    if turns_cost:
        east, west = strip_load(block.inbox.at[RISING][direction]), strip_load(block.inbox.at[FALLING][direction])
    outbox.rays.at[slant][EAST][row] = outbox.rays.at[slant][WEST][row] = UNREACHED
    for count in range(BLOCK):
        before, after = strip_load(&block.labels[row * BLOCK]), strip_min(square, strip_min(east, west))
        after = strip_min(before, strip_add(after, turn) if turns_cost else after)
        strip_store(&block.labels[row * BLOCK], after)
        changes = strip_or(changes, strip_xor(before, after))
        square = _step(strip_min(square, after) if turns_cost else after, block, rules, direction, row)
        east = _step(strip_min(east, after) if turns_cost else after, block, rules, eastward, row)
        west = _step(strip_min(west, after) if turns_cost else after, block, rules, westward, row)
        if count == BLOCK - 1:
            break
        row += row_step(direction)
        outbox.rays.at[slant][EAST][row], outbox.rays.at[slant][WEST][row] = strip_last(east), strip_first(west)
        east = strip_up(east, block.inbox.at[slant][EAST][row] if turns_cost else UNREACHED)
        west = strip_down(west, block.inbox.at[slant][WEST][row] if turns_cost else UNREACHED)
    outbox.corners[eastward], outbox.corners[westward] = strip_last(east), strip_first(west)
    strip_store(outbox.rays.at[SQUARE][direction], square)
    strip_store(outbox.rays.at[RISING][direction], strip_up(east, UNREACHED))
    strip_store(outbox.rays.at[FALLING][direction], strip_down(west, UNREACHED))
    return strip_any(changes)
