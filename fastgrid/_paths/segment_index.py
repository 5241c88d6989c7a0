"""Build a board's index of segment counts, within its budget. src/sweep/README.md explains the index.

The kernels each do a range of runs or of hubs. This module sizes the work, shares it out and watches the clock.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import pairwise
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import _backend
from .._batch import helpers, run_slices
from .index_budget import MOST_BYTES, MOST_THREADS, Clock, GaveUp

_Result = TypeVar("_Result")

_FEWEST_RUNS_SHARED = 8192  # a smaller graph is indexed in about the time that its steps take to hand over
_MOST_RUNS_UNPOLLED = 1 << 16  # a kernel that cannot see Ctrl-C gets this many, which is some milliseconds' work
_TREES = 4  # three times as many made the lists no shorter on the benchmark's maps
_DEEPEST_FOR_BYTES = 110  # a tree's depth is a little under the graph's diameter, which a byte holds up to 126
_PARTS_PER_THREAD = 16  # so that the last worker ends soon after the first
_UNCOUNTED_SHARE = 16  # of the budget is left for memory that has been freed, but that the allocator holds on to


def build_index(grid: Any, worth: float, threads: int) -> Any:
    """A compiled grid's index. Gives up as soon as the rest looks set to take much longer than `worth` seconds."""
    clock = Clock(worth)
    kernels = _backend.load("sweep", "compiled")
    graph = kernels.build_run_graph(grid, MOST_BYTES)
    if graph is None:
        raise GaveUp(math.inf)
    threads = min(threads, MOST_THREADS) if graph.count >= _FEWEST_RUNS_SHARED else 1
    try:
        with helpers(threads - 1) if threads > 1 else nullcontext():
            return _Build(kernels, graph, threads, clock).run()
    except kernels.OverBudget:
        raise GaveUp(math.inf) from None


class _Build:
    """The steps from a run graph to its index."""

    def __init__(self, kernels: Any, graph: Any, threads: int, clock: Clock) -> None:
        self._kernels, self._graph, self._threads, self._clock = kernels, graph, threads, clock
        self._runs: int = graph.count
        self._shares = _divide(0, self._runs, threads)  # the runs that each worker owns

    def run(self) -> Any:
        list_bytes = self._bytes_for_lists()
        hubs, depth = self._ranked_hubs()
        index = self._with_landmarks(hubs) if depth <= _DEEPEST_FOR_BYTES else None
        hubs_done = 0 if index is None else index.column_count
        if index is None:
            index = self._kernels.EmptyIndex(self._graph, is_wide=True)
        workers = [self._kernels.LabelWorker(index, *own, list_bytes // self._threads) for own in self._shares]
        self._label(workers, hubs, hubs_done)
        return index

    def _bytes_for_lists(self) -> int:
        """What is left of the budget once every array with an entry for each run is counted.

        Ranking needs less than the columns, and is over before they are made. The landmarks go before the lists come.
        """
        kernels = self._kernels
        per_run = np.int32().itemsize + self._threads * kernels.LabelWorker.BYTES_PER_RUN  # its rank, and the workers'
        taken = self._graph.size_in_bytes + kernels.EmptyIndex.most_bytes(self._graph) + self._runs * per_run
        left: int = MOST_BYTES - MOST_BYTES // _UNCOUNTED_SHARE - taken
        if left < kernels.Landmarks.most_bytes(self._graph):
            raise GaveUp(math.inf)
        return left

    def _ranked_hubs(self) -> tuple[NDArray[np.int32], int]:
        """The runs that must be hubs, the best first, and the depth of the deepest tree that judged them."""
        scores = np.zeros((_TREES, self._runs), np.float32)

        def score(trees: slice) -> int:
            roots = {tree: 1 + (self._runs - 1) * (2 * tree + 1) // (2 * _TREES) for tree in range(_TREES)[trees]}
            return max(int(self._kernels.score_runs(self._graph, roots[tree], scores[tree])) for tree in roots)

        depth = max(run_slices(score, _TREES, self._threads))
        total = scores.sum(axis=0)
        hubs = np.flatnonzero(total).astype(np.int32)
        return hubs[np.argsort(-total[hubs])], depth

    def _with_landmarks(self, hubs: NDArray[np.int32]) -> Any:
        """An index whose byte columns are full, or None if some run is too many turns from one of their hubs."""
        index = self._kernels.EmptyIndex(self._graph, is_wide=False)
        for side in range(1 + self._graph.is_directed):
            search = self._kernels.Landmarks(index, hubs, side)
            while any(self._over(search.core_count, search.spread)):
                if search.level > search.MOST_TURNS:
                    return None
                search.end_level()
                self._clock.check()
            self._over(search.core_count, search.write_core)
            self._over(self._runs, search.write_dominated)
            del search  # before the next is made
        return index

    def _over(self, count: int, kernel: Callable[[int, int], _Result]) -> list[_Result]:
        """Call a kernel on ranges that cover `range(count)`."""
        shares = max(self._threads if count >= _FEWEST_RUNS_SHARED else 1, -(-count // _MOST_RUNS_UNPOLLED))
        if shares == 1:
            return [kernel(0, count)]
        parts = _divide(0, count, shares)
        return self._at_once(lambda part: kernel(*parts[part]), shares)

    def _label(self, workers: list[Any], hubs: NDArray[np.int32], done: int) -> None:
        """Search from the remaining hubs, in rounds that each double their number.

        The hubs of a round cannot prune each other's searches if they go to different workers. But each round reads
        most of the index, so on maps of 512 x 512, four times as many rounds took a third longer.
        """
        while done < len(hubs):
            began, end = perf_counter(), min(max(2 * done, 1), len(hubs))
            self._label_round(workers, hubs, done, end)
            # Each round takes about as long as the one before, until the last few.
            self._clock.check(remaining=(perf_counter() - began) * (math.log2(len(hubs) / end) - 1))
            done = end

    def _label_round(self, workers: list[Any], hubs: NDArray[np.int32], first: int, end: int) -> None:
        hubs[first:end].sort()  # into reading order, so that one search finds the last one's labels in the cache
        if len(workers) == 1:
            for part in _divide(first, end, 1 + self._runs // _MOST_RUNS_UNPOLLED * _PARTS_PER_THREAD):
                workers[0].search(hubs, *part)
                self._clock.check()
            return
        # A worker starts with the hubs among its own runs, and then helps the others.
        bounds = (first + np.searchsorted(hubs[first:end], self._shares)).tolist()
        waiting = [deque(_divide(low, high, _PARTS_PER_THREAD)) for low, high in bounds]

        def search(worker: int) -> None:
            workers[worker].forget_findings()
            for take in waiting[worker].popleft, *(parts.pop for parts in waiting):
                for part in _until_empty(take):
                    workers[worker].search(hubs, *part)
                    self._clock.check()

        self._at_once(search, len(workers))
        self._at_once(lambda worker: workers[worker].collect(workers), len(workers))

    def _at_once(self, task: Callable[[int], _Result], count: int) -> list[_Result]:
        return run_slices(lambda part: task(part.start), count, self._threads, largest=1)


def _divide(first: int, end: int, count: int) -> list[tuple[int, int]]:
    return list(pairwise(first + (end - first) * part // count for part in range(count + 1)))


def _until_empty(take: Callable[[], _Result]) -> Iterator[_Result]:
    while True:
        try:
            yield take()
        except IndexError:
            return
