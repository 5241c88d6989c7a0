"""The index: hub labels on the run graph (pruned landmark labelling, arXiv 1304.4661).

Each run stores its distance to a few hubs, chosen so that any two runs share a hub on a shortest path between them.
Most runs have labels for the first hubs, so those are kept as columns of bytes and compared 32 at a time. The rest
are in lists, which are read four at a time.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..common.simd cimport (
    prefetch,
    vec,
    vec_add_capped,
    vec_any,
    vec_bytes,
    vec_equal,
    vec_min,
    vec_store,
)
from ..common.workspace cimport Workspace, poll_interrupt
from ..board.bitboard cimport Cell
from .ranking cimport rank_runs
from .runs cimport Exits, RunGraph


cdef enum:
    TOO_FAR = 1 << 30
    NO_LABEL = 255
    FARTHEST_IN_COLUMN = 126  # so that two distances and two more segments stay under NO_LABEL
    COLUMN_VECTORS = 4


@cython.final
cdef class HubIndex(Workspace):
    def __cinit__(self, RunGraph graph not None):
        cdef const int32_t[::1] ranked = rank_runs(graph)
        cdef Py_ssize_t run
        self.graph, self.hub_count = graph, len(ranked)
        self.run_of_hub = <int32_t*>self.alloc_uninitialized(self.hub_count, sizeof(int32_t))
        self.lists = <LabelList*>self.alloc_zeroed(graph.count, sizeof(LabelList))
        self.pool = <Label*>self.reserve(NULL, &self.pool_capacity, 0, sizeof(Label))
        self.columns = <uint8_t*>self.alloc_uninitialized(graph.count, COLUMNS)
        with nogil:
            for run in range(graph.count):
                memset(self.columns + run * COLUMNS, NO_LABEL, COLUMNS)
                if run < self.hub_count:
                    self.run_of_hub[run] = ranked[run]
                poll_interrupt(self, 16)

    cdef int store(self, Py_ssize_t hub, const Finding* found, Py_ssize_t count) except -1 nogil:
        """Add what a hub's search found, the nearest first."""
        cdef Py_ssize_t at
        cdef LabelList* labels
        if count and hub < COLUMNS and found[count - 1].distance <= FARTHEST_IN_COLUMN:
            for at in range(count):
                self.columns[<Py_ssize_t>found[at].run * COLUMNS + hub] = found[at].distance
            return 0
        for at in range(count):
            labels = self.lists + found[at].run
            if labels.count == 0 or (labels.count >= 4 and labels.count & (labels.count - 1) == 0):
                _move_to_end(self, labels, max(4, 2 * labels.count))
            self.pool[labels.first + labels.count].hub = <uint32_t>hub
            self.pool[labels.first + labels.count].distance = found[at].distance
            labels.count += 1
        return poll_interrupt(self, 4 * count)

    cdef int64_t size_in_bytes(self) noexcept nogil:
        cdef int64_t per_run = COLUMNS + sizeof(LabelList) + sizeof(int32_t)
        return self.graph.size_in_bytes() + self.graph.count * per_run + <int64_t>self.pool_count * sizeof(Label)


cdef int _move_to_end(HubIndex index, LabelList* labels, Py_ssize_t room) except -1 nogil:
    """Give a list more room, filled with labels that are too far to matter."""
    cdef Py_ssize_t at
    index.pool = <Label*>index.reserve(index.pool, &index.pool_capacity, index.pool_count + room, sizeof(Label))
    cdef Label* moved = index.pool + index.pool_count
    memcpy(moved, index.pool + labels.first, labels.count * sizeof(Label))
    for at in range(labels.count, room):
        moved[at].hub, moved[at].distance = <uint32_t>at & 3, TOO_FAR
    labels.first = <uint32_t>index.pool_count
    index.pool_count += room
    return 0


@cython.final
cdef class HubReader(Workspace):
    """What one thread needs to read the index."""

    def __cinit__(self, HubIndex index not None):
        self.index = index
        self.to_hub = <uint64_t*>self.alloc_uninitialized(index.hub_count + 4, sizeof(uint64_t))

    cdef int32_t segments(self, Cell start, Cell goal) noexcept nogil:
        cdef Exits starts, goals
        cdef vec[COLUMN_VECTORS] from_start, from_goal
        cdef uint64_t turns = TOO_FAR
        cdef int way
        self.index.graph.find_exits(start, &starts)
        self.index.graph.find_exits(goal, &goals)
        _nearest_columns(self.index, &starts, from_start)
        _nearest_columns(self.index, &goals, from_goal)
        _begin(self)
        for way in range(starts.count):
            _note_labels(self, starts.run[way], starts.before[way])
        for way in range(goals.count):
            turns = min(turns, _by_labels(self, goals.run[way]) + goals.before[way])
        turns = min(turns, _least(_sums(from_start, from_goal)))
        return self.index.graph.segments_given(start, goal, -1 if turns >= TOO_FAR else <int32_t>turns + 1)

    cdef Py_ssize_t search_from(self, Py_ssize_t hub, Finding* found) except -1 nogil:
        """Search outwards from a hub, but not past the runs that earlier hubs serve. `found` gets the others."""
        if self.queue == NULL:
            self.seen_by = <uint32_t*>self.alloc_zeroed(self.index.graph.count, sizeof(uint32_t))
            self.queue = <int32_t*>self.alloc_uninitialized(self.index.graph.count + 1, sizeof(int32_t))
        cdef const int64_t* first_edge = self.index.graph.first_edge
        cdef const int32_t* edges = self.index.graph.edges
        cdef const vec* columns = <const vec*>self.index.columns
        cdef int32_t* queue = self.queue
        cdef uint32_t* seen_by = self.seen_by
        cdef Py_ssize_t root = self.index.run_of_hub[hub], run, other, head = 0, tail = 1, level_ends = 1, count = 0
        cdef uint32_t distance = 0, stamp = <uint32_t>hub + 1
        cdef int64_t edge
        cdef vec sums
        _begin(self)
        _note_labels(self, root, 0)
        queue[0], seen_by[root] = <int32_t>root, 0xFFFFFFFFu  # later searches need not pass a hub
        while head < tail:
            if head == level_ends:
                distance, level_ends = distance + 1, tail
            run = queue[head]
            head += 1
            prefetch(self.index.pool + self.index.lists[queue[min(head + 2, tail - 1)]].first)
            sums = _sums(columns + root * COLUMN_VECTORS, columns + run * COLUMN_VECTORS)
            if vec_any(vec_equal(sums, vec_min(sums, vec_bytes(min(distance, <uint32_t>NO_LABEL - 1))))):
                continue
            if _by_labels(self, run) <= distance:
                continue
            found[count].run, found[count].distance = <int32_t>run, distance
            count += 1
            for edge in range(first_edge[run], first_edge[run + 1]):
                other = edges[edge]
                queue[tail] = <int32_t>other
                tail += seen_by[other] < stamp
                seen_by[other] = max(seen_by[other], stamp)
            poll_interrupt(self, 32 + first_edge[run + 1] - first_edge[run])
        return count


cdef inline void _nearest_columns(HubIndex index, const Exits* exits, vec* nearest) noexcept nogil:
    cdef const vec* columns
    cdef int way, part
    for part in range(COLUMN_VECTORS):
        nearest[part] = vec_bytes(NO_LABEL)
    for way in range(exits.count):
        columns = <const vec*>index.columns + <Py_ssize_t>exits.run[way] * COLUMN_VECTORS
        prefetch(index.pool + index.lists[exits.run[way]].first)
        for part in range(COLUMN_VECTORS):
            nearest[part] = vec_min(nearest[part], vec_add_capped(columns[part], vec_bytes(exits.before[way])))


cdef inline vec _sums(const vec* a, const vec* b) noexcept nogil:
    """Distances by way of the columns' hubs, among which is the least."""
    cdef vec sums = vec_bytes(NO_LABEL)
    cdef int part
    for part in range(COLUMN_VECTORS):
        sums = vec_min(sums, vec_add_capped(a[part], b[part]))
    return sums


cdef inline uint64_t _least(vec distances) noexcept nogil:
    cdef uint8_t[32] each
    cdef uint8_t least = NO_LABEL
    cdef int at
    vec_store(each, distances)
    for at in range(32):
        least = min(least, each[at])
    return <uint64_t>TOO_FAR if least == NO_LABEL else <uint64_t>least


cdef inline void _begin(HubReader reader) noexcept nogil:
    """Forget the noted distances."""
    if reader.origin < TOO_FAR:
        memset(reader.to_hub, 0x7F, (reader.index.hub_count + 4) * sizeof(uint64_t))
        reader.origin = <uint64_t>1 << 62
    reader.origin -= TOO_FAR


cdef inline void _note_labels(HubReader reader, Py_ssize_t run, uint64_t before) noexcept nogil:
    cdef LabelList labels = reader.index.lists[run]
    cdef const Label* label = reader.index.pool + labels.first
    cdef uint64_t* to_hub = reader.to_hub
    cdef uint64_t origin = reader.origin + before
    cdef int at
    for _ in range((labels.count + 3) // 4):
        for at in range(4):
            to_hub[label[at].hub] = min(to_hub[label[at].hub], origin + label[at].distance)
        label += 4


cdef inline uint64_t _by_labels(HubReader reader, Py_ssize_t run) noexcept nogil:
    """The least distance to a run by way of the noted hubs."""
    cdef LabelList labels = reader.index.lists[run]
    cdef const Label* label = reader.index.pool + labels.first
    cdef uint64_t least = reader.origin + TOO_FAR
    cdef int at
    for _ in range((labels.count + 3) // 4):
        for at in range(4):
            least = min(least, reader.to_hub[label[at].hub] + label[at].distance)
        label += 4
    return least - reader.origin
