# What the two solvers share. fastgrid/_fallback/tiles/tactics.py explains it.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from .sight cimport Move
from .table cimport Table, cell_of, joins


cdef inline int32_t random_below(uint32_t* state, int32_t limit) noexcept nogil:
    """The linear congruential generator of Numerical Recipes, scaled by its high bits."""
    state[0] = state[0] * 1664525U + 1013904223U
    return <int32_t>(<uint64_t>state[0] * limit >> 32)


cdef inline int64_t ruler_sequence(int64_t attempt) noexcept nogil:
    """1, 2, 1, 4, 1, 2, 1, 8...: the length of each attempt between restarts."""
    return attempt & -attempt


cdef inline void list_left(Table table, int32_t kind, int32_t* left) noexcept nogil:
    """Write down the tiles of a kind that have not gone."""
    cdef int32_t tile = table.kinds[kind].first, count = 0
    while count < table.kinds[kind].left:
        left[count] = tile
        count += not table.tiles[tile].gone
        tile += 1


cdef inline int find_safe_move(Table table, int32_t kind, Move* move) except -1 nogil:
    """Whether a kind has two or four tiles left, which can all go quietly now."""
    cdef int32_t[4] left
    cdef int32_t mate, count = table.kinds[kind].left
    if count > 4:
        return False
    list_left(table, kind, left)
    for mate in range(1, count):  # of four, the first goes with 1, 2 or 3, which leaves (2, 3), (1, 3) or (1, 2)
        if _go_quietly(table, left[0], left[mate]) and (
            count == 2 or _go_quietly(table, left[2 if mate == 1 else 1], left[2 if mate == 3 else 3])
        ):
            move[0] = Move(left[0], left[mate])
            return True
    return False


cdef inline bint is_quiet(Table table, int32_t a, int32_t b) noexcept nogil:
    """Whether no other tile falls when these two go. In one column, `a` is the upper."""
    if not table.gravity:
        return True
    cdef int32_t on_a = table.at[cell_of(table, a) - table.stride], on_b = table.at[cell_of(table, b) - table.stride]
    return on_a < 0 and (on_b < 0 or on_b == a) and (table.played != 0 or table.began_settled)


cdef inline int _go_quietly(Table table, int32_t a, int32_t b) except -1 nogil:
    return is_quiet(table, a, b) and joins(table, a, b)


cdef inline bint find_other_pair(Table table, Move move, Move* other) noexcept nogil:
    """Whether a move leaves just two tiles of its kind, which would then have to go together."""
    cdef int32_t[4] left
    cdef int32_t index, count = 0, kind = table.tiles[move.a].kind
    if table.kinds[kind].left != 4:
        return False
    list_left(table, kind, left)
    for index in range(4):
        left[count] = left[index]
        count += left[index] != move.a and left[index] != move.b
    other[0] = Move(left[0], left[1])
    return True
