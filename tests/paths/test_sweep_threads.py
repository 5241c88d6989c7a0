"""The sweep beside other threads, forks and Ctrl-C."""

import os
import signal
import threading

import numpy as np
import pytest
from generated import serpentine

import fastgrid
from fastgrid import Board, _backend
from fastgrid._paths import index_budget, inputs, segment_index, segments

BLOCKED = np.random.default_rng(0).random((40, 40)) < 0.3
CALLS = {
    "flood": lambda cells: Board(BLOCKED).segments_many(cells[:3], cells[:3] * 0),
    "flood's goals": lambda cells: Board(BLOCKED, diagonal=True).segments_many((0, 0), cells),
    "multi-source": lambda cells: Board(BLOCKED).segments_many(cells, (0, 0)),
    "multi-source goals": lambda cells: Board(BLOCKED).segments_many((0, 0), cells),
    "index": lambda cells: Board(BLOCKED).prepare().segments_many(cells, (0, 0)),
    "index's goals": lambda cells: Board(BLOCKED).prepare().segments_many((0, 0), cells),
    "map": lambda cells: Board(BLOCKED).segment_map(cells),
    "routes": lambda cells: Board(BLOCKED).route_many(cells, (0, 0)),
    "routes' goals": lambda cells: Board(BLOCKED, diagonal=True).route_many((0, 0), cells),
    "nearest": lambda cells: Board(BLOCKED).route_to_nearest((0, 0), cells),
    "cost map": lambda cells: Board(BLOCKED).costs_to(cells),
    "costs": lambda cells: Board(BLOCKED).costs_many(cells, (0, 0)),
    "matrix": lambda cells: Board(BLOCKED).cost_matrix(cells),
    "stack": lambda cells: fastgrid.segments_many([BLOCKED] * len(cells), cells * 0, cells),
}


@pytest.mark.parametrize("stray", [(40, 0), (0, 40), (-1, 0), (2**31 - 1, -(2**31))])
@pytest.mark.parametrize("name", CALLS)
def test_a_cell_overwritten_after_its_check_is_refused(compiled, monkeypatch, name, stray):
    """As another thread could do, at the worst moment."""
    cells, check = np.full((100, 2), 5, np.int32), inputs.as_cells

    def check_then_overwrite(array, *arguments):
        checked = check(array, *arguments)
        if np.shares_memory(checked, cells):
            cells[1] = stray
        return checked

    monkeypatch.setattr(inputs, "as_cells", check_then_overwrite)
    with pytest.raises(IndexError, match="changed while"):
        CALLS[name](cells)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_while_another_thread_prepares(compiled, monkeypatch):
    board, build = Board(BLOCKED), segment_index.build_index
    building, forked = threading.Event(), threading.Event()

    def build_after_the_fork(*arguments):
        building.set()
        forked.wait()
        return build(*arguments)

    monkeypatch.setattr(segment_index, "build_index", build_after_the_fork)
    thread = threading.Thread(target=board.prepare)
    thread.start()
    building.wait()
    child = os.fork()
    forked.set()
    if not child:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(30)
            os._exit(board.prepare()._core.sweep.wants_index)
        finally:
            os._exit(2)
    thread.join()
    assert os.waitpid(child, 0)[1] == 0


def scattered(side):
    return np.random.default_rng(0).random((side, side)) < 0.1


def look_ups():
    board, pairs = Board(BLOCKED).prepare(), np.zeros((500_000, 2), np.int32)
    return lambda: board.segments_many(pairs, pairs)


def pairs_that_need_no_search():
    sweep, pairs = Board(BLOCKED, diagonal=True)._core.sweep, np.zeros((500_000, 2), np.int32)
    return lambda: sweep.segments_many(pairs, pairs, np.empty(len(pairs), np.int32))


def multi_source():
    sweep, pairs = Board(serpentine(121, 120))._core.sweep, np.zeros((2, 5000, 2), np.int32)
    pairs[1] = 120, 0
    return lambda: sweep.segments_many(*pairs, np.empty(5000, np.int32))


def one_pair(diagonal):
    board = Board(serpentine(2001, 10_000 if diagonal else 20_000), diagonal=diagonal)
    board.segments((0, 0), (2, 0))
    return lambda: board.segments((0, 0), (2000, 0))


def segment_map():
    board = Board(scattered(1500))
    board.segment_map([])
    return lambda: board.segment_map((0, 0))


def run_graph():
    kernels, board = _backend.load("sweep", "compiled"), Board(scattered(1500))
    board.segment_map([])
    return lambda: kernels.build_run_graph(board._core.sweep.grid, 1 << 30)


def ranking():
    kernels = _backend.load("sweep", "compiled")
    graph = kernels.build_run_graph(Board(scattered(1500))._core.sweep.grid, 1 << 30)
    return lambda: kernels.score_runs(graph, 1, np.zeros(graph.count, np.float32))


def labelling():
    kernels = _backend.load("sweep", "compiled")
    graph = kernels.build_run_graph(Board(scattered(400))._core.sweep.grid, 1 << 30)
    worker = kernels.LabelWorker(kernels.EmptyIndex(graph, is_wide=True), 0, 0, 1 << 30)
    return lambda: worker.search(np.arange(1, 201, dtype=np.int32), 0, 200)


JOBS = {
    "flood": lambda: one_pair(False),
    "diagonal flood": lambda: one_pair(True),
    **{
        job.__name__: job
        for job in (look_ups, pairs_that_need_no_search, multi_source, segment_map, run_graph, ranking, labelling)
    },
}


@pytest.mark.parametrize("name", JOBS)
def test_ctrl_c_reaches_each_kernel(compiled, interrupt, name):
    interrupt(JOBS[name]())


@pytest.mark.parametrize("workers", [1, 2])
def test_an_interrupted_build_can_be_begun_again(compiled, monkeypatch, workers):
    monkeypatch.setattr(segment_index, "_FEWEST_RUNS_SHARED", 0)
    board, steps = Board(BLOCKED), iter(range(1000))

    def press_ctrl_c_midway():
        if next(steps) == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(index_budget, "checkpoint", press_ctrl_c_midway)
    with pytest.raises(KeyboardInterrupt):
        segments.prepare(board._core.sweep, workers)
    assert board._core.sweep.wants_index
    goals = np.argwhere(~BLOCKED)
    assert np.array_equal(board.prepare().segments_many(goals[400], goals), board.segment_map(goals[400])[~BLOCKED])
    assert not board._core.sweep.wants_index
