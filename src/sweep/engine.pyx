"""The sweep's entry points. Each pair goes to the index if there is one, and else to the flood."""

cimport cython
from libc.stdint cimport int32_t, uint8_t

from ..common.workspace cimport Workspace, poll_interrupt
from ..board.bitboard cimport Bitboard, Cell, board_cell, is_free, read_cell
from ..board.engine cimport Grid
from .flood cimport Flood
from .hubs cimport HubIndex, HubReader
from .rays cimport Rays

from math import inf
from threading import Lock
from time import perf_counter

import numpy as np

from fastgrid._batch import checkpoint

from . import planner


cdef enum:
    SAMPLE = 16  # the most pairs that are timed to choose the method
    SMALL_BOARD = 1 << 12  # cells; on these, a search takes less time than passing the GIL on


@cython.final
cdef class _Searcher(Workspace):
    """One thread's means of answering pairs, by whichever one method it is given."""

    cdef HubReader reader
    cdef Flood flood
    cdef Bitboard board
    cdef bint blocked_ends

    cdef inline int32_t segments_at(self, const int32_t* start, const int32_t* goal) except -2 nogil:
        cdef Cell first, last
        read_cell(self.board, start, &first)
        read_cell(self.board, goal, &last)
        return self.segments(first, last)

    cdef inline int32_t segments(self, Cell start, Cell goal) except -2 nogil:
        if not self.blocked_ends and not (is_free(self.board, start) and is_free(self.board, goal)):
            return -1
        if self.reader is not None:
            return self.reader.segments(start, goal)
        return self.flood.segments(start, goal)


@cython.final
cdef class Sweep:
    """One board. Threads share it, and each takes a searcher of its own."""

    def __cinit__(self, Grid grid not None):
        self.grid, self.board = grid, grid.bits
        self._idle_searchers, self._building = [], Lock()

    @property
    def indexed(self):
        return self.index() is not None

    def prepare(self, int threads=1):
        self._build_index(inf, threads)

    def plan(self, const int32_t[:, ::1] starts not None, const int32_t[:, ::1] goals not None, int threads):
        """Time a few searches, and build the index if this batch and those before it would pay for it."""
        cdef Py_ssize_t count = len(starts), sample = min(SAMPLE, (count + 7) // 8), index, at
        if count < 4 or self.indexed or self._seconds_to_build == inf:
            return
        if self._seconds_to_build == 0:
            self._seconds_to_build = planner.least_build_seconds(self.board)
        cdef _Searcher searcher = self._searcher()
        began = perf_counter()
        with nogil:
            for index in range(sample):
                at = index * (count // sample)
                searcher.segments_at(&starts[at, 0], &goals[at, 0])
        self._seconds_searched += (perf_counter() - began) / sample * count / threads
        self._idle_searchers.append(searcher)
        if self._seconds_searched > self._seconds_to_build:
            self._build_index(self._seconds_searched, threads)

    def segments(self, (Py_ssize_t, Py_ssize_t) start, (Py_ssize_t, Py_ssize_t) goal):
        cdef _Searcher searcher = self._searcher()
        cdef Cell first = board_cell(start[0], start[1]), last = board_cell(goal[0], goal[1])
        cdef int32_t count
        if searcher.reader is not None or self.board.height * self.board.width <= SMALL_BOARD:
            count = searcher.segments(first, last)
        else:
            with nogil:
                count = searcher.segments(first, last)
        self._idle_searchers.append(searcher)
        return count

    def segments_many(self, const int32_t[:, ::1] starts, const int32_t[:, ::1] goals, int32_t[::1] counts):
        cdef _Searcher searcher = self._searcher()
        cdef Py_ssize_t at
        with nogil:
            for at in range(counts.shape[0]):
                counts[at] = searcher.segments_at(&starts[at, 0], &goals[at, 0])
                poll_interrupt(searcher, 64)
        self._idle_searchers.append(searcher)

    def segment_map(self, const int32_t[:, ::1] sources not None):
        counts = np.empty((self.board.height, self.board.width), np.int32)
        cdef int32_t[:, ::1] target = counts
        cdef Rays rays = Rays(self.grid)
        with nogil:
            rays.segment_map(&sources[0, 0] if sources.shape[0] else NULL, sources.shape[0], &target[0, 0])
        return counts

    cdef HubIndex index(self):
        with cython.critical_section(self):
            return self._index

    cdef object _searcher(self):
        """An idle searcher or a new one. It is handed back only after a search that ends well."""
        cdef HubIndex index = self.index()
        cdef _Searcher searcher
        while self._idle_searchers:
            try:
                searcher = self._idle_searchers.pop(-1)
            except IndexError:  # another thread took it
                break
            if index is None or searcher.reader is not None:
                return searcher
        searcher = _Searcher()
        searcher.board, searcher.blocked_ends = self.board, self.grid.blocked_ends
        if index is not None:
            searcher.reader = HubReader(index)
        else:
            searcher.flood = Flood(self.board, self.grid.step_masks())
        return searcher

    cdef _build_index(self, double worth, int threads):
        while not self._building.acquire(timeout=0.1):
            checkpoint()
        try:
            if self.grid.exits is None and not self.indexed and self._seconds_to_build != inf:
                index, self._seconds_to_build = planner.build_index(self.grid.byteboard(), worth, threads)
                with cython.critical_section(self):
                    self._index = index
        finally:
            self._building.release()


def segments_each(
    const uint8_t[:, :, ::1] boards not None,
    bint outside,
    bint diagonal,
    const int32_t[:, ::1] starts not None,
    const int32_t[:, ::1] goals not None,
    int32_t[::1] counts not None,
):
    """One pair on each board."""
    cdef Sweep sweep = Sweep(Grid(boards[0], outside, diagonal))
    cdef _Searcher searcher = sweep._searcher()
    cdef Py_ssize_t at
    with nogil:
        for at in range(counts.shape[0]):
            if at:
                sweep.board.pack(&boards[at, 0, 0])
                if diagonal:
                    searcher.flood.masks.follow_walls()
            counts[at] = searcher.segments_at(&starts[at, 0], &goals[at, 0])
