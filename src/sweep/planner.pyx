"""Build the index within its budget, and only if that is quicker than searching for each pair."""

cimport cython
from libc.math cimport log2
from libc.stdint cimport int64_t

from ..common.workspace cimport Workspace
from ..board.bitboard cimport Bitboard
from ..board.byteboard cimport Byteboard
from .hubs cimport Finding, HubIndex, HubReader
from .runs cimport RunGraph

from contextlib import nullcontext
from math import inf
from time import perf_counter

from fastgrid._batch import helpers, run_slices

MOST_SECONDS = 30.0
MOST_BYTES = 1 << 30


cdef enum:
    BYTES_PER_RUN = 256  # the least that a run takes in the index and while it is built
    ROUND_SHARE = 8  # a round adds this fraction to the hubs; those of one round cannot prune each other's searches
    FEWEST_RUNS_SHARED = 8192  # a smaller graph is indexed sooner than threads start


def least_build_seconds(Bitboard board not None):
    """An estimate that errs low: building too early costs a little, but too late makes a small job the slower."""
    return (5e-9 * board.height * board.width + 3e-7 * board.count_corners()) * (4 if board.diagonal else 1) + 3e-5


def build_index(Byteboard board not None, double worth, int threads):
    """The index or None, and how long a build is expected to take: infinity if it would pass the budget.

    The build stops as soon as the rest of it looks set to take much longer than `worth` seconds.
    """
    cdef double began = perf_counter()
    cdef int64_t most_bytes = MOST_BYTES
    cdef RunGraph graph = RunGraph(board)
    cdef bint fits
    with nogil:
        fits = graph.build(most_bytes)
    if not fits or graph.size_in_bytes() + <int64_t>graph.count * BYTES_PER_RUN > most_bytes:
        return None, inf
    cdef HubIndex index = HubIndex(graph)
    cdef list scouts = [_Scout(index) for _ in range(min(threads, 8) if graph.count >= FEWEST_RUNS_SHARED else 1)]
    with helpers(len(scouts) - 1) if len(scouts) > 1 else nullcontext():  # starting threads takes as long as a round
        return _add_all_hubs(index, scouts, worth, began)


cdef tuple _add_all_hubs(HubIndex index, list scouts, double worth, double began):
    cdef double now = perf_counter(), stage_began = now, remaining
    cdef Py_ssize_t stage_ends = 1
    cdef int64_t most_bytes = MOST_BYTES
    while index.hubs_done < index.hub_count:
        _add_hubs(index, scouts, min(index.hubs_done + 1 + index.hubs_done // ROUND_SHARE, stage_ends, index.hub_count))
        now = perf_counter()
        if index.size_in_bytes() > most_bytes or now - began > MOST_SECONDS:
            return None, inf
        if index.hubs_done == stage_ends:
            # Each doubling of the hubs takes about as long as the one before, until the last few.
            remaining = (now - stage_began) * (log2(<double>index.hub_count / stage_ends) - 1)
            if now - began + remaining > 2 * MOST_SECONDS:
                return None, inf
            if remaining > 2 * worth:
                return None, now - began + remaining
            stage_began, stage_ends = now, 2 * stage_ends
    return index, now - began


cdef _add_hubs(HubIndex index, list scouts, Py_ssize_t end):
    """One round: the scouts search from the hubs before `end` at once, then their findings are stored."""
    cdef Py_ssize_t first = index.hubs_done, count = min(len(scouts), end - first), share
    if count == 1:
        (<_Scout>scouts[0]).search(first, end, 1, True)
    else:
        run_slices(lambda own: (<_Scout>scouts[own.start]).search(first + own.start, end, count, False), count, count)
        for share in range(count):
            (<_Scout>scouts[share]).store(first + share, count)
    index.hubs_done = end


@cython.final
cdef class _Scout(Workspace):
    """Searches from hubs on one thread, and keeps what it finds until the index may be changed."""

    cdef HubIndex index
    cdef HubReader reader
    cdef Finding* found
    cdef Py_ssize_t* counts  # by hub
    cdef Py_ssize_t hubs, found_capacity, counts_capacity

    def __cinit__(self, HubIndex index):
        self.index, self.reader = index, HubReader(index)

    cdef int search(self, Py_ssize_t hub, Py_ssize_t end, Py_ssize_t step, bint alone) except -1:
        cdef Py_ssize_t total = 0, count
        self.hubs = 0
        with nogil:
            self.counts = <Py_ssize_t*>self.reserve(self.counts, &self.counts_capacity, end - hub, sizeof(Py_ssize_t))
            while hub < end:
                count = total + self.index.hub_count
                self.found = <Finding*>self.reserve(self.found, &self.found_capacity, count, sizeof(Finding))
                count = self.reader.search_from(hub, self.found + total)
                if alone:
                    self.index.store(hub, self.found, count)
                else:
                    self.counts[self.hubs], self.hubs, total = count, self.hubs + 1, total + count
                hub += step
        return 0

    cdef int store(self, Py_ssize_t first, Py_ssize_t step) except -1:
        cdef Py_ssize_t at, total = 0
        with nogil:
            for at in range(self.hubs):
                self.index.store(first + at * step, self.found + total, self.counts[at])
                total += self.counts[at]
        return 0
