"""Label the runs: search outwards from each hub in turn, but not past the runs that earlier hubs already serve."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ..common.compass cimport BACKWARD, FORWARD
from ..common.simd cimport prefetch, vec
from ..common.workspace cimport Workspace, poll_interrupt
from .labels cimport (
    FARTHEST_IN_WIDE,
    LABEL_GROUP,
    TOO_FAR,
    HubIndex,
    HubTable,
    Label,
    LabelList,
    Labels,
    forget_labels,
    note_labels,
    turns_by_columns,
    turns_by_list,
)
from .runs cimport EDGE_GROUP, NO_RUN, RunGraph


class OverBudget(Exception):
    """The labels need more memory than they were allowed."""


cdef enum:
    FIRST_CHUNK = 1 << 14  # labels; chunks double, so the 16 that a Workspace can own are more than any budget
    CLOSED = 1 << 30  # in `seen_by`, and more than any count of searches


# A label that a search has found, before it is stored.
cdef struct Finding:
    int32_t run
    int32_t hub  # as a run; or -1 - column, if the hub has one
    int32_t turns
    int32_t side


@cython.final
cdef class _Pool(Workspace):
    """Memory for lists. It is never moved or freed piecemeal, so other threads can read it and it can be counted."""

    cdef Label* free
    cdef Py_ssize_t left, next_chunk
    cdef int64_t spare_bytes

    cdef inline Label* take(self, Py_ssize_t count) except NULL nogil:
        if count > self.left:
            self.left = max(count, min(self.next_chunk, self.spare_bytes // <int64_t>sizeof(Label)))
            self.spend(self.left * sizeof(Label))
            self.free, self.next_chunk = <Label*>self.alloc_uninitialized(self.left, sizeof(Label)), 2 * self.left
        self.free += count
        self.left -= count
        return self.free - count

    cdef int spend(self, int64_t size) except -1 nogil:
        self.spare_bytes -= size
        if self.spare_bytes < 0:
            with gil:
                raise OverBudget
        return 0


@cython.final
cdef class LabelWorker(Workspace):
    """One thread's part in labelling. It may use `spare_bytes` beyond BYTES_PER_RUN, and then raises OverBudget.

    A worker owns the runs from `first_own` to `end_own`. It stores their labels as soon as it finds them, where they
    prune its next search. Of the others' lists it reads only the settled part, and its findings for them wait for the
    end of the round, when each worker calls `collect`.
    """

    cdef HubIndex index
    cdef RunGraph graph
    cdef HubTable table
    cdef _Pool pool
    cdef Py_ssize_t first_own, end_own
    cdef int32_t* queue  # the runs that a search has labelled, and after them those that it has yet to judge
    cdef uint32_t* seen_by  # by run: the last search that met it
    cdef uint32_t searches
    cdef Finding* found
    cdef Py_ssize_t found_count, found_capacity

    BYTES_PER_RUN = sizeof(int64_t) + sizeof(int32_t) + sizeof(uint32_t)

    def __cinit__(self, HubIndex index not None, Py_ssize_t first_own, Py_ssize_t end_own, int64_t spare_bytes):
        self.first_own, self.end_own = first_own, end_own
        self.index, self.graph, self.table, self.pool = index, index.graph, HubTable(index.graph.count), _Pool()
        self.pool.spare_bytes, self.pool.next_chunk = spare_bytes, FIRST_CHUNK
        index.pools.append(self.pool)
        self.queue = <int32_t*>self.alloc_uninitialized(self.graph.count + 1, sizeof(int32_t))
        self.seen_by = <uint32_t*>self.alloc_zeroed(self.graph.count, sizeof(uint32_t))
        self.seen_by[NO_RUN] = CLOSED

    def search(self, const int32_t[::1] hubs not None, Py_ssize_t first, Py_ssize_t end):
        """Search from the hubs of these ranks."""
        cdef Py_ssize_t rank, found_before
        with nogil:
            for rank in range(first, end):
                found_before = self.found_count
                self.search_both_ways(hubs[rank], rank)
                self.store_or_keep(found_before)

    def collect(self, list workers not None):
        """Store what the workers have kept for this one's runs, and settle their lists."""
        cdef LabelWorker finder
        cdef LabelList listed
        cdef Py_ssize_t at
        cdef int side
        for finder in workers:
            with nogil:
                for at in range(finder.found_count):
                    if self.owns(finder.found[at].run):
                        self.store(finder.found[at])
                    poll_interrupt(self, 4)
        with nogil:
            for side in range(2 if self.graph.is_directed else 1):
                for at in range(self.first_own, self.end_own):
                    listed = self.index.labels[side].lists[at]
                    listed.count -= listed.count % LABEL_GROUP  # the rest of a group has still to be written
                    self.index.labels[side].settled[at] = listed

    def forget_findings(self):
        self.found_count = 0

    cdef inline bint owns(self, Py_ssize_t run) noexcept nogil:
        return <size_t>(run - self.first_own) < <size_t>(self.end_own - self.first_own)

    cdef inline LabelList* readable_list(self, const Labels* labels, Py_ssize_t run) noexcept nogil:
        return (labels.lists if self.owns(run) else labels.settled) + run

    cdef int search_both_ways(self, int32_t hub, Py_ssize_t rank) except -1 nogil:
        cdef Py_ssize_t at, first = self.found_count
        cdef int32_t farthest = self.search_from(hub, FORWARD)
        if self.graph.is_directed:
            farthest = max(farthest, self.search_from(hub, BACKWARD))
        self.seen_by[hub] = CLOSED  # any path through it is served, so later searches need not enter it
        if self.index.is_wide and rank < self.index.column_count and farthest <= FARTHEST_IN_WIDE:
            for at in range(first, self.found_count):
                self.found[at].hub = <int32_t>(-1 - rank)
        return 0

    cdef int32_t search_from(self, int32_t hub, int side) except -1 nogil:
        """Search a level at a time, and return a bound on the turns found. Going forward labels runs as goals."""
        cdef Py_ssize_t level_begins = 0, head = 0, tail = 1, kept
        cdef int32_t turns = 0
        forget_labels(self.table)
        note_labels(self.table, self.readable_list(&self.index.labels[side], hub)[0], 0)
        self.searches += 1
        self.queue[0], self.seen_by[hub] = hub, self.searches
        while head < tail:
            tail = kept = self.keep_unserved(hub, side, turns, head, tail)
            if self.graph.is_directed:
                tail = self.go_straight_on(side, head, kept)
            if tail == kept:
                self.record(hub, 1 - side, turns, level_begins, kept)
                tail = self.turn(level_begins, kept)
                level_begins, turns = kept, turns + 1
            head = kept
            poll_interrupt(self, 16 * (1 + tail - head))
        return turns

    cdef inline Py_ssize_t keep_unserved(
        self, int32_t hub, int side, int32_t turns, Py_ssize_t head, Py_ssize_t tail
    ) noexcept nogil:
        """Drop the runs that an earlier hub joins to this one in as few turns, and return the queue's new end.

        Neither pass branches on its verdict, so the CPU can fetch many runs' labels at once.
        """
        cdef Py_ssize_t at, run, kept = head, vectors = self.index.column_vectors
        cdef Labels labels = self.index.labels[1 - side]
        cdef const vec* of_hub = self.index.labels[side].columns + hub * vectors
        cdef int32_t* queue = self.queue
        cdef bint is_wide = self.index.is_wide
        for at in range(head, tail):
            run = queue[at]
            prefetch(labels.columns + run * vectors)
            prefetch(labels.columns + (run + 1) * vectors - 1)
            prefetch(self.readable_list(&labels, run))
            prefetch(self.graph.edges + self.graph.first_edge[run])
        for at in range(head, tail):
            run = queue[kept] = queue[at]
            kept += turns_by_columns(is_wide, of_hub, labels.columns + run * vectors) > turns
        tail, kept = kept, head
        for at in range(head, tail):
            prefetch(self.readable_list(&labels, queue[at]).labels)
        for at in range(head, tail):
            run = queue[kept] = queue[at]
            kept += turns_by_list(self.table, self.readable_list(&labels, run)[0]) > turns
        return kept

    cdef inline Py_ssize_t go_straight_on(self, int side, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
        """Queue the runs that one-way steps lead into. They belong to the same level."""
        cdef Py_ssize_t at, tail = end
        for at in range(first, end):
            tail = self.queue_unseen(self.graph.onward[side] + 2 * self.queue[at], 2, tail)
        return tail

    cdef inline Py_ssize_t turn(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
        """Queue the next level: the runs that cross those of this one."""
        cdef Py_ssize_t at, run, edge, edges_end, tail = end
        for at in range(first, end):
            run = self.queue[at]
            edge = self.graph.first_edge[run]
            edges_end = self.graph.first_edge[run + 1 - self.graph.is_dominated[run]]
            while edge < edges_end:
                tail = self.queue_unseen(self.graph.edges + edge, EDGE_GROUP, tail)
                edge += EDGE_GROUP
        return tail

    cdef inline Py_ssize_t queue_unseen(self, const int32_t* runs, int count, Py_ssize_t tail) noexcept nogil:
        cdef uint32_t* seen_by = self.seen_by
        cdef int32_t* queue = self.queue
        cdef uint32_t search = self.searches
        cdef uint32_t[EDGE_GROUP] run, last_seen
        cdef int at
        for at in range(count):  # all reads come first, or each would wait to learn where the last write went
            run[at], last_seen[at] = runs[at], seen_by[runs[at]]
        for at in range(count):
            queue[tail], seen_by[run[at]] = run[at], last_seen[at] & CLOSED | search
            tail += last_seen[at] < search
        return tail

    cdef inline int record(
        self, int32_t hub, int side, int32_t turns, Py_ssize_t first, Py_ssize_t end
    ) except -1 nogil:
        cdef Py_ssize_t at, needed = self.found_count + end - first
        if needed > self.found_capacity:
            # `reserve` grows by half, and may hold the old array and the new one at once.
            self.pool.spend(3 * (max(needed, self.found_capacity * 3 // 2) - self.found_capacity) * sizeof(Finding))
            self.found = <Finding*>self.reserve(self.found, &self.found_capacity, needed, sizeof(Finding))
        cdef Finding* finding = self.found + self.found_count
        for at in range(first, end):
            finding.run, finding.hub, finding.turns, finding.side = self.queue[at], hub, turns, side
            finding += 1
        self.found_count = needed
        return 0

    cdef int store_or_keep(self, Py_ssize_t first) except -1 nogil:
        """Store the last search's findings that can be stored now. Other workers read every run's columns."""
        cdef bint is_alone = self.end_own - self.first_own == self.graph.count
        cdef Py_ssize_t at, kept = first
        cdef Finding finding
        for at in range(first, self.found_count):
            finding = self.found[at]
            if self.owns(finding.run) and (finding.hub >= 0 or is_alone):
                self.store(finding)
            else:
                self.found[kept], kept = finding, kept + 1
        self.found_count = kept
        return 0

    cdef inline int store(self, Finding finding) except -1 nogil:
        cdef Labels* labels = &self.index.labels[finding.side]
        cdef LabelList* listed = labels.lists + finding.run
        cdef uint16_t* columns = <uint16_t*>(labels.columns + finding.run * self.index.column_vectors)
        if finding.hub < 0:
            columns[-1 - finding.hub] = <uint16_t>finding.turns
            return 0
        if listed.count == listed.room:
            self.enlarge(listed)
        listed.labels[listed.count].hub, listed.labels[listed.count].turns = finding.hub, finding.turns
        listed.count += 1
        labels.regions[finding.run] |= <uint64_t>1 << self.graph.region[finding.hub]
        return 0

    cdef int enlarge(self, LabelList* listed) except -1 nogil:
        cdef uint32_t at, room = max(2 * listed.room, 2 * <uint32_t>LABEL_GROUP)
        cdef Label* moved = self.pool.take(room)
        if listed.count:
            memcpy(moved, listed.labels, listed.count * sizeof(Label))
        for at in range(listed.count, room):
            moved[at].hub, moved[at].turns = NO_RUN, TOO_FAR
        listed.labels, listed.room = moved, room
        return 0
