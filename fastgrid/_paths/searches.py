"""A batch of costs as searches. Pairs that share a start, or a goal, share one search.

No NumPy call here takes more than a piece of a large batch, so that Ctrl-C acts at once.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._batch import PIECE, pieces, run_slices
from .._direction import BACKWARD, FORWARD, Cell
from .index_budget import work_clock

Cells = NDArray[np.int32]
SHORT_SEARCH = 2e-4  # seconds; beside a longer one, a call of its own costs little
_FEWEST_PAIRS_SHARED = 1 << 15  # fewer are sorted in the time that a thread takes to start
_INDEX_BITS = 32  # a pair's index is sorted in the low half of a word, under its cell's number


class Searches(NamedTuple):
    """Search `i` runs between `origins[i]` and each of `targets[spans[i, 0] : spans[i, 1]]`.

    On the FORWARD side the origins are starts, and on the BACKWARD side goals. The costs lie end to end in that order.
    """

    origins: Cells
    targets: Cells
    spans: NDArray[np.int64]
    side: int

    def unanswered(self, costs: NDArray[np.float64]) -> Iterator[tuple[NDArray[np.intp], "Searches"]]:
        """The places of the costs that are NaN, some at a time, and the searches for just those."""
        for piece in pieces(len(costs)):
            places = piece.start + np.flatnonzero(np.isnan(costs[piece]))
            if len(places):
                ends = np.cumsum(self.spans[:, 1] - self.spans[:, 0])
                search = ends.searchsorted(places, "right")
                targets = self.targets[self.spans[search, 1] - (ends[search] - places)]
                bounds = _bounds_of_runs(search)
                yield places, Searches(self.origins[search[bounds[:-1]]], targets, _spans(bounds), self.side)


Method = Callable[[Searches, NDArray[np.float64]], None]


class Batch(ABC):
    """Searches that are made ready a slice at a time, by the thread that runs them."""

    def __init__(self, search_count: int, costs: NDArray[np.float64]) -> None:
        self.search_count, self.pair_count, self.costs = search_count, costs.size, costs
        self._timed: set[int] = set()

    @abstractmethod
    def origins(self, which: NDArray[np.intp] | slice) -> Cells: ...

    @abstractmethod
    def solve(self, which: slice, method: Method) -> None:
        """Put the costs of some searches in their places."""

    def time(self, search: int, method: Method) -> float:
        """Solve one search, and return the seconds that the method took."""
        seconds = 0.0

        def timed(searches: Searches, costs: NDArray[np.float64]) -> None:
            nonlocal seconds
            began = work_clock()
            method(searches, costs)
            seconds = work_clock() - began
            if seconds > SHORT_SEARCH and next(searches.unanswered(costs), None) is None:
                self._timed.add(search)

        self.solve(slice(search, search + 1), timed)
        return seconds

    def solve_rest(self, which: slice, method: Method) -> None:
        """Leave out the long searches that were solved as they were timed."""
        done = [search for search in sorted(self._timed) if which.start <= search < which.stop]
        for before, end in pairwise([which.start - 1, *done, which.stop]):
            if before + 1 < end:
                self.solve(slice(before + 1, end), method)


class Pairs(Batch):
    """A start and a goal for each cost. They are grouped by whichever has fewer distinct cells."""

    def __init__(self, starts: Cells, goals: Cells, shape: Cell, threads: int) -> None:
        group = _group_by_sorting if len(starts) <= PIECE else _group_by_counting
        self._side, self._order, self._bounds = group((starts, goals), shape, threads)
        self._origins, self._targets = (starts, goals) if self._side == FORWARD else (goals, starts)
        super().__init__(len(self._bounds) - 1, _zeros(len(starts), np.float64))

    def origins(self, which: NDArray[np.intp] | slice) -> Cells:
        return self._origins.take(self._order[self._bounds[which]], axis=0)

    def solve(self, which: slice, method: Method) -> None:
        bounds = self._bounds[which.start : which.stop + 1]
        pairs = self._order[bounds[0] : bounds[-1]]
        targets, costs = np.empty((len(pairs), 2), np.int32), np.empty(len(pairs))
        for piece in pieces(len(pairs)):
            targets[piece] = self._targets.take(pairs[piece], axis=0)
        method(Searches(self.origins(which), targets, _spans(bounds - bounds[0]), self._side), costs)
        for piece in pieces(len(pairs)):
            self.costs[pairs[piece]] = costs[piece]


class Matrix(Batch):
    """Each start with each goal. There is a search for each row or for each column, whichever are fewer."""

    def __init__(self, starts: Cells, goals: Cells) -> None:
        self._side = FORWARD if len(starts) <= len(goals) else BACKWARD
        self._origins, self._targets = (starts, goals) if self._side == FORWARD else (goals, starts)
        costs = (np.empty if self._side == FORWARD else _zeros)(len(starts) * len(goals), np.float64)
        super().__init__(len(self._origins), costs.reshape(len(starts), len(goals)))

    def origins(self, which: NDArray[np.intp] | slice) -> Cells:
        return self._origins[which]

    def solve(self, which: slice, method: Method) -> None:
        spans = np.tile(np.array([0, len(self._targets)], np.int64), (which.stop - which.start, 1))
        searches = Searches(self.origins(which), self._targets, spans, self._side)
        if self._side == FORWARD:
            method(searches, self.costs[which].reshape(-1))
            return
        columns = np.empty((which.stop - which.start, len(self._targets)))
        method(searches, columns.reshape(-1))
        for rows in pieces(len(self._targets), len(columns)):
            self.costs[rows, which] = columns[:, rows].T


class _Groups(NamedTuple):
    """Group `i` has the pairs `order[bounds[i] : bounds[i + 1]]`, which share their end on that side."""

    side: int
    order: NDArray[np.int64]
    bounds: NDArray[np.int64]


def _group_by_sorting(ends: tuple[Cells, Cells], shape: Cell, threads: int) -> _Groups:
    def group(side: slice) -> _Groups:
        return _Groups(side.start, *_sort(_numbers(ends[side.start], shape)))

    by_side = run_slices(group, len(ends), threads if len(ends[0]) >= _FEWEST_PAIRS_SHARED else 1, largest=1)
    return min(by_side, key=lambda groups: len(groups.bounds))


def _group_by_counting(ends: tuple[Cells, Cells], shape: Cell, threads: int) -> _Groups:
    """A counting sort, since one sort of the whole batch could take seconds."""
    tallies = run_slices(lambda side: _tally(ends[side.start], shape), len(ends), threads, largest=1)
    side = FORWARD if tallies[FORWARD][1] <= tallies[BACKWARD][1] else BACKWARD
    by_cell, group_count = tallies[side]
    del tallies

    order, bounds, done = _zeros(len(ends[side]), np.int64), np.zeros(group_count + 1, np.int64), 0
    for piece in pieces(len(by_cell)):  # a cell's count gives way to the next free place in its group
        cells = piece.start + np.flatnonzero(by_cell[piece])
        bounds[done + 1 : done + 1 + len(cells)] = bounds[done] + np.cumsum(by_cell[cells])
        by_cell[cells] = bounds[done : done + len(cells)]
        done += len(cells)
    for piece in pieces(len(order)):
        numbers = _numbers(ends[side][piece], shape)
        pairs, runs = _sort(numbers)
        cells, sizes = numbers[pairs[runs[:-1]]], np.diff(runs)
        order[np.repeat(by_cell[cells] - runs[:-1], sizes) + np.arange(len(pairs))] = piece.start + pairs
        by_cell[cells] += sizes
    return _Groups(side, order, bounds)


def _tally(cells: Cells, shape: Cell) -> tuple[NDArray[np.int32], int]:
    """How often each cell of the board occurs, and how many do."""
    counts = _zeros(shape[0] * shape[1], np.int32)
    for piece in pieces(len(cells)):
        np.add.at(counts, _numbers(cells[piece], shape), np.int32(1))
    return counts, sum(int(np.count_nonzero(counts[piece])) for piece in pieces(len(counts)))


def _zeros(count: int, dtype: DTypeLike) -> NDArray[Any]:
    """For an array that is written at random. The first piece would otherwise wait for every page of it."""
    array = np.empty(count, dtype)
    for piece in pieces(count):
        array[piece] = 0
    return array


def _numbers(cells: Cells, shape: Cell) -> NDArray[np.int64]:
    """In reading order. Another thread may have written to the cells since they were checked; the kernels say so."""
    numbers = np.multiply(cells[:, 0], shape[1], dtype=np.int64) + cells[:, 1]
    return np.minimum(numbers.view(np.uint64), shape[0] * shape[1] - 1).view(np.int64)


def _sort(numbers: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """An order that brings equal numbers together, and the bounds of their runs. It is quicker than `argsort`."""
    words = numbers << _INDEX_BITS | np.arange(len(numbers))
    words.sort()
    return words & (1 << _INDEX_BITS) - 1, _bounds_of_runs(words >> _INDEX_BITS)


def _bounds_of_runs(values: NDArray[np.integer]) -> NDArray[np.int64]:
    changes = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return np.flatnonzero(changes).astype(np.int64, copy=False)


def _spans(bounds: NDArray[np.int64]) -> NDArray[np.int64]:
    return bounds.repeat(2)[1:-1].reshape(-1, 2)
