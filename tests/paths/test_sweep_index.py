"""When the index of segment counts is built, by which threads, and within what budget."""

import threading

import numpy as np
import pytest

from fastgrid import Board, _backend
from fastgrid._paths import index_budget, segment_index, segment_planner, segments

RNG = np.random.default_rng(0)
BLOCKED, ENDS = RNG.random((150, 150)) < 0.25, RNG.integers(150, size=(2, 400, 2))


def searched(blocked, starts, goals):
    return [-1 if count is None else count for count in map(Board(blocked).segments, starts, goals)]


def test_a_large_batch_builds_the_index_and_a_small_one_does_not(compiled, monkeypatch):
    monkeypatch.setattr(segment_planner, "_BUILD_SECONDS", 1000.0)
    board = Board(BLOCKED)
    board.segments_many(*ENDS)
    assert board._core.sweep.wants_index
    monkeypatch.setattr(segment_planner, "_BUILD_SECONDS", 0.0)
    board = Board(BLOCKED)
    board.segments_many(*np.tile(ENDS, (2500, 1)))
    assert not board._core.sweep.wants_index


def test_small_batches_add_up_to_an_index(compiled):
    board = Board(BLOCKED)
    for _ in range(10_000):
        if board._core.sweep.wants_index:
            board.segments_many(*ENDS)
    assert not board._core.sweep.wants_index


@pytest.mark.parametrize(("groups", "size"), [(160, 25), (16, 100), (64, 32), (1, 400)])
def test_the_planners_samples_fall_in_step_with_no_table_of_pairs(compiled, groups, size):
    """Every 25th or 26th pair of a table of 25 x 25 is from one start, or from a point to itself."""
    samples = []

    class Spy:
        has_multi_source = wants_index = False

        def measure(self):
            return 0, 0, 2

        def segments_many(self, starts, goals, counts):
            samples.extend(zip(starts[:, 0].tolist(), goals[:, 0].tolist(), strict=True))

    first, last = np.indices((groups, size, size), np.int32)[1:].reshape(2, -1, 1).repeat(2, axis=2)
    segment_planner.Planner().expect(Spy(), first, last, 1)
    assert len(samples) >= 16
    assert sum(start != goal for start, goal in samples[:16]) >= 12


def test_workers_share_the_building_of_an_index(compiled, monkeypatch):
    """Each worker waits for the others at its first search, so this ends only if three search at once."""
    kernels, together, threads = _backend.load("sweep", "compiled"), threading.Barrier(3), set()
    real = kernels.LabelWorker

    class Watched:
        BYTES_PER_RUN = real.BYTES_PER_RUN

        def __init__(self, *arguments):
            self.worker = real(*arguments)
            self.forget_findings = self.worker.forget_findings

        def search(self, *arguments):
            if threading.get_ident() not in threads:
                threads.add(threading.get_ident())
                together.wait(60)
            self.worker.search(*arguments)

        def collect(self, workers):
            self.worker.collect([each.worker for each in workers])

    monkeypatch.setattr(kernels, "LabelWorker", Watched)
    rng = np.random.default_rng(2)
    blocked, ends = rng.random((220, 220)) < 0.25, rng.integers(220, size=(2, 2000, 2))
    board = Board(blocked)
    segments.prepare(board._core.sweep, 3)
    assert len(threads) == 3
    assert not board._core.sweep.wants_index
    assert board.segments_many(*ends).tolist() == searched(blocked, *ends)


# In turn, these run out at the cells' runs, the list of runs, the edges, the columns and the clock.
@pytest.mark.parametrize(
    ("budget", "value"),
    [*(("MOST_BYTES", size) for size in (1000, 300_000, 500_000, 1_500_000)), ("MOST_SECONDS", 0)],
)
def test_past_its_budget_the_index_gives_way_to_searching(compiled, monkeypatch, budget, value):
    monkeypatch.setattr(segment_index if budget == "MOST_BYTES" else index_budget, budget, value)
    board = Board(BLOCKED).prepare()
    assert board._core.sweep.wants_index
    monkeypatch.setattr(segment_index, "build_index", None)  # and it is not tried again
    assert board.prepare().segments_many(*ENDS).tolist() == searched(BLOCKED, *ENDS)


def test_a_worker_stops_at_its_share_of_the_memory(compiled):
    kernels = _backend.load("sweep", "compiled")
    graph = kernels.build_run_graph(Board(BLOCKED)._core.sweep.grid, 1 << 30)
    hubs = np.arange(1, graph.count, dtype=np.int32)

    def label(spare_bytes, runs_owned):
        kernels.LabelWorker(kernels.EmptyIndex(graph, is_wide=True), 0, runs_owned, spare_bytes).search(hubs, 0, 100)

    for runs_owned in graph.count, 0:  # the first fills lists, and the second only its findings
        label(100_000_000, runs_owned)
        with pytest.raises(kernels.OverBudget):
            label(1_000_000, runs_owned)


def test_the_run_graph_is_built_only_within_its_allowance(compiled):
    build, grid = (
        _backend.load("sweep", "compiled").build_run_graph,
        Board(np.zeros((150, 150)), diagonal=True)._core.sweep.grid,
    )
    size = build(grid, 1 << 30).size_in_bytes
    assert size > 60 * 150**2  # mostly edges
    assert build(grid, size) is None  # building takes more than the graph keeps
    assert build(grid, 2 * size).size_in_bytes == size
