"""Answer pairs from the index.

A look-up is a short chain of reads from far-apart memory. So pairs go through it a few dozen at a time, a stage at a
time, and each stage asks in advance for what the next will read.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from ..common.compass cimport ACROSS, BACKWARD, DOWN, FORWARD
from ..common.simd cimport prefetch, vec, vec_add_capped, vec_bytes, vec_lanes, vec_min
from ..common.workspace cimport Workspace, poll_interrupt
from ..board.bitboard cimport Cell, is_free, read_cell
from ..board.byteboard cimport number_of
from ..board.engine cimport Grid
from .ends cimport LONGEST_DETOUR, Entries, Entry, find_entries, may_be_misjudged, settle_short_path
from .labels cimport (
    BYTE_VECTORS,
    NO_BYTE_LABEL,
    TOO_FAR,
    WIDE_VECTORS,
    HubIndex,
    HubTable,
    LabelList,
    Labels,
    forget_labels,
    note_labels,
    turns_by_columns,
    turns_by_list,
    wide_add_capped,
    wide_min,
)
from .runs cimport NO_RUN


cdef enum:
    VECTORS_IN_CACHE = 1 << 14  # half a megabyte; smaller columns are in the L2 cache, and prefetching only costs time


@cython.final
cdef class IndexReader(Workspace):
    """What one thread needs to read the index."""

    def __cinit__(self, HubIndex index not None, Grid grid not None):
        self.index, self.graph, self.table = index, index.graph, HubTable(index.graph.count)
        self.board, self.blocked_ends = grid.bits, grid.blocked_ends
        self.pairs = <Pair*>self.alloc_uninitialized(PAIRS_IN_FLIGHT, sizeof(Pair))

    cdef int segments_many(
        self, const int32_t* starts, const int32_t* goals, Py_ssize_t count, int32_t* counts
    ) except -1 nogil:
        cdef Py_ssize_t first = 0, size
        while first < count:
            size = min(count - first, <Py_ssize_t>PAIRS_IN_FLIGHT)
            _read_cells(self, starts + 2 * first, goals + 2 * first, size)
            _enter_graph(self, size)
            if self.graph.count * self.index.column_vectors > VECTORS_IN_CACHE:
                _prefetch_columns(self, size)
            _compare_labels(self, size)
            _write_counts(self, size, counts + first)
            poll_interrupt(self, 32 * size)
            first += size
        return 0


cdef int _read_cells(IndexReader reader, const int32_t* starts, const int32_t* goals, Py_ssize_t size) except -1 nogil:
    cdef const int32_t* run_at = reader.graph.run_at
    cdef Py_ssize_t at, axes = reader.graph.axes, first, last
    cdef Cell start, goal
    cdef Pair* pair = reader.pairs
    for at in range(size):
        read_cell(reader.board, starts + 2 * at, &start)
        read_cell(reader.board, goals + 2 * at, &goal)
        first, last = number_of(reader.graph.board, start), number_of(reader.graph.board, goal)
        prefetch(run_at + first * axes)
        prefetch(run_at + last * axes)
        pair[at].cell[FORWARD], pair[at].number[FORWARD] = start, first
        pair[at].cell[BACKWARD], pair[at].number[BACKWARD] = goal, last
    return 0


cdef void _enter_graph(IndexReader reader, Py_ssize_t size) noexcept nogil:
    cdef bint is_plain_board = reader.graph.axes == 2 and reader.graph.board.exits == NULL
    cdef const int32_t* run_at = reader.graph.run_at
    cdef Pair* pair = reader.pairs
    for _ in range(size):
        pair.is_plain = is_plain_board and (
            _take_own_runs(run_at + 2 * pair.number[FORWARD], &pair.entries[FORWARD])
            & _take_own_runs(run_at + 2 * pair.number[BACKWARD], &pair.entries[BACKWARD])
        )
        if not pair.is_plain:
            find_entries(reader.graph, pair.number[FORWARD], FORWARD, &pair.entries[FORWARD])
            find_entries(reader.graph, pair.number[BACKWARD], BACKWARD, &pair.entries[BACKWARD])
        pair += 1


cdef inline bint _take_own_runs(const int32_t* runs, Entries* entries) noexcept nogil:
    """Make entries of the row's run and the column's, and return whether there is either."""
    cdef int32_t row = runs[ACROSS], column = runs[DOWN]
    entries.count, entries.each[ACROSS].run, entries.each[DOWN].run = 2, row, column
    entries.each[ACROSS].turns = entries.each[DOWN].turns = 0
    return row | column != NO_RUN


cdef void _prefetch_columns(IndexReader reader, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t at, entry, vectors = reader.index.column_vectors
    cdef const Entries* entries
    cdef const vec* columns
    cdef int side
    for at in range(size):
        for side in range(2):
            entries = &reader.pairs[at].entries[side]
            for entry in range(entries.count):
                columns = reader.index.labels[side].columns + entries.each[entry].run * vectors
                prefetch(columns)
                prefetch(columns + vectors - 1)


cdef void _compare_labels(IndexReader reader, Py_ssize_t size) noexcept nogil:
    """Find each pair's fewest turns. A list's hubs lie near its run, so most pairs have no region in common."""
    cdef Pair* close[PAIRS_IN_FLIGHT]
    cdef Labels out = reader.index.labels[FORWARD], back = reader.index.labels[BACKWARD]
    cdef Py_ssize_t at, count = 0
    cdef bint is_wide = reader.index.is_wide
    cdef Pair* pair = reader.pairs
    cdef const Entries* starts
    cdef const Entries* goals
    cdef vec[BYTE_VECTORS] from_start, to_goal
    cdef uint64_t shared
    for at in range(BYTE_VECTORS):  # wide columns leave the last of these as they are
        from_start[at] = to_goal[at] = vec_bytes(NO_BYTE_LABEL)
    for _ in range(size):
        starts, goals = &pair.entries[FORWARD], &pair.entries[BACKWARD]
        if pair.is_plain:
            shared = _nearest_of_two(out, is_wide, starts, from_start) & _nearest_of_two(back, is_wide, goals, to_goal)
        else:
            shared = _nearest(out, is_wide, starts, from_start) & _nearest(back, is_wide, goals, to_goal)
        pair.turns = turns_by_columns(is_wide, from_start, to_goal)
        close[count] = pair
        count += shared != 0
        pair += 1
    _compare_lists(reader, close, count)


cdef inline uint64_t _nearest(Labels labels, bint is_wide, const Entries* entries, vec* nearest) noexcept nogil:
    """Write the fewest turns between an end and each column's hub. Returns the regions of the end's other hubs."""
    cdef Py_ssize_t entry, run, at
    cdef uint64_t regions = 0
    cdef vec before
    for at in range(BYTE_VECTORS):
        nearest[at] = vec_bytes(NO_BYTE_LABEL)
    for entry in range(entries.count):
        run = entries.each[entry].run
        regions |= labels.regions[run]
        if is_wide:
            before = vec_lanes(entries.each[entry].turns)
            for at in range(WIDE_VECTORS):
                nearest[at] = wide_min(nearest[at], wide_add_capped(labels.columns[run * WIDE_VECTORS + at], before))
        else:
            before = vec_bytes(entries.each[entry].turns)
            for at in range(BYTE_VECTORS):
                nearest[at] = vec_min(nearest[at], vec_add_capped(labels.columns[run * BYTE_VECTORS + at], before))
    return regions


cdef inline uint64_t _nearest_of_two(Labels labels, bint is_wide, const Entries* entries, vec* nearest) noexcept nogil:
    """The same for an end of a plain pair, whose two entries take no turn."""
    cdef Py_ssize_t at, row = entries.each[ACROSS].run, column = entries.each[DOWN].run
    cdef const vec* columns = labels.columns
    if is_wide:
        for at in range(WIDE_VECTORS):
            nearest[at] = wide_min(columns[row * WIDE_VECTORS + at], columns[column * WIDE_VECTORS + at])
    else:
        for at in range(BYTE_VECTORS):
            nearest[at] = vec_min(columns[row * BYTE_VECTORS + at], columns[column * BYTE_VECTORS + at])
    return labels.regions[row] | labels.regions[column]


cdef void _compare_lists(IndexReader reader, Pair** close, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t at, entry
    cdef int side
    for at in range(count):
        for side in range(2):
            for entry in range(close[at].entries[side].count):
                prefetch(reader.index.labels[side].lists[close[at].entries[side].each[entry].run].labels)
    for at in range(count):
        close[at].turns = <int32_t>min(<int64_t>close[at].turns, _turns_by_lists(reader, close[at]))


cdef inline int64_t _turns_by_lists(IndexReader reader, const Pair* pair) noexcept nogil:
    cdef const LabelList* of_starts = reader.index.labels[FORWARD].lists
    cdef const LabelList* of_goals = reader.index.labels[BACKWARD].lists
    cdef int64_t turns = TOO_FAR
    cdef Py_ssize_t at
    cdef Entry entry
    forget_labels(reader.table)
    for at in range(pair.entries[FORWARD].count):
        entry = pair.entries[FORWARD].each[at]
        note_labels(reader.table, of_starts[entry.run], entry.turns)
    for at in range(pair.entries[BACKWARD].count):
        entry = pair.entries[BACKWARD].each[at]
        turns = min(turns, turns_by_list(reader.table, of_goals[entry.run]) + entry.turns)
    return turns


cdef void _write_counts(IndexReader reader, Py_ssize_t size, int32_t* counts) noexcept nogil:
    cdef const int32_t* run_at = reader.graph.run_at
    cdef Pair* pairs = reader.pairs
    cdef Py_ssize_t at
    for at in range(size):
        counts[at] = _plain_segments(run_at, pairs + at) if pairs[at].is_plain else _segments(reader, pairs + at)


cdef inline int32_t _plain_segments(const int32_t* run_at, Pair* pair) noexcept nogil:
    """What `_segments` would give. On open maps most paths are short, so this settles them without a branch."""
    cdef const Entry* starts = pair.entries[FORWARD].each
    cdef const Entry* goals = pair.entries[BACKWARD].each
    cdef Py_ssize_t across = pair.cell[BACKWARD].col - pair.cell[FORWARD].col
    cdef bint same_row = pair.cell[FORWARD].row == pair.cell[BACKWARD].row
    cdef int32_t segments = -1 if pair.turns == TOO_FAR else max(pair.turns + 1, 2)
    if same_row | (across == 0):
        if same_row & (across == 0):
            return 0
        return 1 if starts[across == 0].run == goals[across == 0].run != NO_RUN else segments
    across &= -<Py_ssize_t>(pair.turns < LONGEST_DETOUR)  # the corners of a long path are not worth fetching
    cdef bint bends = _is_corner(run_at + 2 * (pair.number[FORWARD] + across), starts[ACROSS].run, goals[DOWN].run)
    bends |= _is_corner(run_at + 2 * (pair.number[BACKWARD] - across), goals[ACROSS].run, starts[DOWN].run)
    return segments - bends * (segments - 2)


cdef inline bint _is_corner(const int32_t* runs, int32_t row, int32_t column) noexcept nogil:
    return (runs[ACROSS] == row) & (runs[DOWN] == column) & (row != NO_RUN) & (column != NO_RUN)


cdef inline int32_t _segments(IndexReader reader, const Pair* pair) noexcept nogil:
    cdef Cell start = pair.cell[FORWARD], goal = pair.cell[BACKWARD]
    cdef int32_t segments = -1 if pair.turns == TOO_FAR else pair.turns + 1
    if not reader.blocked_ends and not (is_free(reader.board, start) and is_free(reader.board, goal)):
        return -1
    if may_be_misjudged(start, goal, segments):
        return settle_short_path(reader.graph, start, goal, segments)
    return segments
