"""Choose how a batch of costs is found: from hub labels or tables, or by searching, perhaps guided by landmarks."""

import math
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from .._batch import BuildLock, run_slices
from .._direction import Cell
from . import cost_tables
from .index_budget import MOST_BYTES, GaveUp, sample_places
from .routers import Routers
from .searches import SHORT_SEARCH, Batch, Method, Pairs, Searches

if TYPE_CHECKING:
    from .cost_index import Landmarks

# Low estimates, from the benchmark's maps. Building too early costs a little, but too late makes a smaller batch the
# slower one.
_SECONDS_PER_CELL_FOR_LABELS = 1e-8
_SECONDS_PER_CELL_FOR_TABLES = 3e-7
_SECONDS_PER_CELL_FOR_LANDMARKS = 6e-7  # seventeen cost maps, which save about half of each search
_SECONDS_TO_BEGIN = 5e-4
_SECONDS_PER_CELL_TO_DISSECT = 5e-8
_BYTES_PER_CELL_FOR_TABLES = 100
_CELLS_PER_LOOK_UP = 128  # a search covers this many cells in the time that labels answer one pair
_FEWEST_CELLS_PER_SEARCH = 1 << 14  # on a smaller board, setting a search up takes as long as covering these

_FEWEST_SEARCHES = 8  # fewer are not timed, since the sample would be a large share of them
_FEWEST_COMPARED = 256
_SEARCHES_PER_SAMPLE = 32
_FEWEST_SAMPLES = 4
_MOST_SAMPLES = 24  # searches differ tenfold, and with 8 the estimate was at times half the truth
_CLEAR_LEAD = 3  # sampling stops when searching looks this many times slower than what it is compared with
_COSTS_SAMPLED = 12
_BEYOND_THE_SAMPLE = 1.25  # few of a batch's costs are more than this times the greatest of a sample

_Index = Literal["labels", "tables", "landmarks"]


class CostPlanner:
    """One board's indexes of costs, and what searching without them has cost so far."""

    def __init__(self, routers: Routers, grid: Any, shape: Cell, can_index: bool) -> None:
        self.routers, self._router, self._grid, self.shape = routers, routers.finest, grid, shape
        self._labels: Any = None
        self._tables: cost_tables.CostTables | None = None
        self._landmarks: Landmarks | None = None
        self._lock = BuildLock()
        self._estimates: dict[_Index, float] = {}  # of builds that were given up; saving as much makes one worth that
        # The seconds of searching that each index would still have to save, to be worth building. The best is first.
        cells = shape[0] * shape[1]
        self._owed: dict[_Index, float] = {"labels": math.inf, "tables": math.inf, "landmarks": math.inf}
        if can_index and self._router.engine.is_uniform:
            self._owed["labels"] = _SECONDS_TO_BEGIN + cells * _SECONDS_PER_CELL_FOR_LABELS
        if can_index and cells * _BYTES_PER_CELL_FOR_TABLES < MOST_BYTES:
            self._owed["tables"] = _SECONDS_TO_BEGIN + cells * _SECONDS_PER_CELL_FOR_TABLES
        if can_index:
            self._owed["landmarks"] = _SECONDS_TO_BEGIN + cells * _SECONDS_PER_CELL_FOR_LANDMARKS
        self._seconds_per_climb = 0.0  # of one pair through the tables, once they have been planned

    def choose(self, batch: Batch, turn_cost: Any, threads: int) -> Method:
        """The quickest method for a batch, once any index that this one and those before it pay for is built."""
        router = self.routers.first_for(turn_cost)
        if router is not self._router:  # the indexes count in the finest ticks
            return lambda searches, costs: router.engine.measure(*searches, router.ticks(turn_cost), costs)
        suited = self._suited(batch, turn_cost)
        if not ("labels" in suited and self._labels) and batch.search_count >= _FEWEST_SEARCHES:
            climbs = self._invest(batch, suited, turn_cost, threads)
            if climbs and not self._labels:
                return self._climb
        if "labels" in suited and self._labels:
            return self._look_up
        plain, guided = self._searcher(turn_cost), self._searcher(turn_cost, self._landmarks)
        if self._landmarks and batch.search_count >= _FEWEST_COMPARED:  # among scattered walls, they may not help
            return min(plain, guided, key=lambda method: _predict_seconds(method, batch))
        return guided

    def fewest_at_once(self, method: Method) -> int:
        """The searches that a method needs in one call, to run at its full speed."""
        return cost_tables.FEWEST_CLIMBING if method == self._climb else 1

    def _suited(self, batch: Batch, turn_cost: Any) -> list[_Index]:
        cells_searched = batch.search_count * max(math.prod(self.shape), _FEWEST_CELLS_PER_SEARCH)
        by_pairs = turn_cost == 0 and batch.pair_count * _CELLS_PER_LOOK_UP <= cells_searched
        one_target = batch.pair_count < 2 * batch.search_count  # landmarks can guide no other search
        guided = one_target and self._owed["landmarks"] < math.inf
        guided = guided and self._router.engine.would_use_landmarks(self._router.ticks(turn_cost))
        return [name for name in self._owed if (guided if name == "landmarks" else by_pairs)]

    def _invest(self, batch: Batch, suited: list[_Index], turn_cost: Any, threads: int) -> bool:
        """Time some searches, and build an index if one has paid. Returns whether the tables now beat searching."""

        def seconds_to_climb() -> float:
            return batch.pair_count * self._seconds_per_climb if self._tables and "tables" in suited else math.inf

        wanted = [name for name in suited if self._owed[name] < math.inf]
        rivals = [self._owed[name] for name in wanted]
        if "tables" in wanted:
            rivals.append(cost_tables.seconds_without_walls(self.shape, batch.pair_count))
        elif seconds_to_climb() < math.inf:
            rivals.append(seconds_to_climb())
        if not rivals:
            return False
        seconds = _predict_seconds(self._searcher(turn_cost), batch, min(rivals), _CLEAR_LEAD * max(rivals))
        if seconds_to_climb() < seconds:
            wanted = [name for name in wanted if name == "labels"]
        self._lock.run(self._build, wanted, batch, min(seconds, seconds_to_climb()), threads)
        return seconds_to_climb() < seconds

    def _searcher(self, turn_cost: Any, landmarks: "Landmarks | None" = None) -> Method:
        engine, ticks = self._router.engine, self._router.ticks(turn_cost)
        return lambda searches, costs: engine.measure(*searches, ticks, costs, *(landmarks or ()))

    def _look_up(self, searches: Searches, costs: NDArray[np.float64]) -> None:
        self._labels.measure(*searches, costs)

    def _climb(self, searches: Searches, costs: NDArray[np.float64]) -> None:
        assert self._tables is not None
        self._tables.measure(searches, costs)
        for places, rest in searches.unanswered(costs):
            found = np.empty(len(places))
            self._searcher(0, self._landmarks)(rest, found)
            costs[places] = found

    def _build(self, wanted: list[_Index], batch: Batch, seconds: float, threads: int) -> None:
        """Build the first of the wanted indexes that has paid for itself, and that fits the budget."""
        builders = {"labels": self._build_labels, "tables": self._build_tables, "landmarks": self._build_landmarks}
        for name in wanted:
            self._owed[name] -= self._saved_by_tables(batch, seconds) if name == "tables" else seconds
            if self._owed[name] > 0:
                continue
            try:
                builders[name](batch, seconds, threads)
            except GaveUp as stopped:
                self._owed[name] = self._estimates[name] = stopped.seconds
            else:
                self._owed[name] = math.inf
                return

    def _saved_by_tables(self, batch: Batch, seconds: float) -> float:
        return max(0, seconds - batch.pair_count * self._seconds_per_climb)

    def _build_labels(self, batch: Batch, seconds: float, threads: int) -> None:
        from .cost_index import build_hub_labels

        def worth(least_seconds: float) -> float:
            """What the batch would take without labels. Beside a slow build, a dissection tells that at little cost."""
            by_tables = cost_tables.seconds_without_walls(self.shape, batch.pair_count)
            if by_tables < math.inf and least_seconds > 2 * math.prod(self.shape) * _SECONDS_PER_CELL_TO_DISSECT:
                tables = self._dissect()
                by_tables = tables.seconds_to_fill + batch.pair_count * tables.seconds_per_pair
            return max(min(seconds, by_tables), self._estimates.get("labels", 0)) / threads

        self._labels = build_hub_labels(self._grid, self.shape, self._router.prices, worth, threads)

    def _build_tables(self, batch: Batch, seconds: float, threads: int) -> None:
        def require_gain() -> None:
            self._seconds_per_climb = tables.seconds_per_pair
            if tables.seconds_to_fill > max(self._saved_by_tables(batch, seconds), self._estimates.get("tables", 0)):
                raise GaveUp(tables.seconds_to_fill)

        tables = self._dissect()
        require_gain()
        tables.expect(self._greatest_ticks(batch, threads))
        require_gain()
        tables.fill(threads)
        self._tables = tables

    def _dissect(self) -> cost_tables.CostTables:
        return cost_tables.CostTables(self._grid, self._router.prices)

    def _build_landmarks(self, batch: Batch, _seconds: float, threads: int) -> None:
        from .cost_index import build_landmarks

        inland = batch.origins(np.array([batch.search_count // 2]))[0]
        self._landmarks = build_landmarks(self._router, self.shape, inland, threads)

    def _greatest_ticks(self, batch: Batch, threads: int) -> float:
        """About the most that a pair costs. The origins are paired with each other, as later pairs may be longer."""
        origins = batch.origins(sample_places(0, _COSTS_SAMPLED + 1, batch.search_count))
        sample = Pairs(origins[1:], origins[:-1], self.shape, 1)
        run_slices(partial(sample.solve, method=self._searcher(0)), sample.search_count, threads)
        costs = sample.costs
        return self._router.ticks(float(costs[np.isfinite(costs)].max(initial=0))) * _BEYOND_THE_SAMPLE


def _predict_seconds(method: Method, batch: Batch, least: float = math.inf, most: float = math.inf) -> float:
    """How long a batch would take on one thread, judging by a few of its searches.

    A closer estimate is sought only while it lies between `least` and `most`, where it could change a decision.
    """
    count = batch.search_count
    samples = min(max(_FEWEST_SAMPLES, 2 * count // _SEARCHES_PER_SAMPLE), _MOST_SAMPLES)  # they run on one thread
    first, *others = dict.fromkeys(sample_places(0, samples + 1, count).tolist())
    batch.time(first, method)  # which may have to lay out the board
    seconds: list[float] = []
    for search in others:
        seconds.append(batch.time(search, method))
        estimate, median = count * sum(seconds) / len(seconds), sorted(seconds)[(len(seconds) - 1) // 2]
        if len(seconds) >= _FEWEST_SAMPLES and count * median > most:
            break
        if len(seconds) * _SEARCHES_PER_SAMPLE > count and estimate < max(least, count * SHORT_SEARCH):
            break
    return estimate
