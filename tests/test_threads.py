"""Workers, progress bars, forks, and objects shared between threads."""

import multiprocessing
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastgrid
from fastgrid import Board, Lexicon

RNG = np.random.default_rng(0)
STACK = RNG.random((50, 12, 14)) < 0.3
ENDS = RNG.integers(12, size=(2, 50, 2))
GRIDS = RNG.choice(list("abc"), (50, 6, 7))
WORDS = ["".join(word) for word in RNG.choice(list("abc"), (200, 5))]


def columns(found):
    return [
        getattr(found, name).tolist()
        for name in ("puzzle", "word_index", "row", "col", "direction")
        if hasattr(found, name)
    ]


BATCHES = {
    "pairs": lambda **how: Board(STACK[0]).segments_many(*ENDS, **how).tolist(),
    "boards": lambda **how: fastgrid.segments_many(STACK, *ENDS, **how).tolist(),
    "routes": lambda **how: Board(STACK[0]).route_many(*ENDS, turn_cost=2, **how),
    "grids": lambda **how: columns(Lexicon(WORDS).find_many(GRIDS, **how)),
    "puzzles": lambda **how: columns(fastgrid.find_words_many(GRIDS, np.reshape(WORDS, (50, 4)), **how)),
}


@pytest.mark.parametrize("name", BATCHES)
def test_workers_and_progress_change_nothing(backend, name, capsys):
    expected = BATCHES[name]()
    assert BATCHES[name](workers=3) == BATCHES[name](workers=-1) == expected
    assert capsys.readouterr() == ("", "")
    assert BATCHES[name](workers=2, progress=True) == expected
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "50/50" in printed.err


def test_workers_share_a_large_grid_and_its_sorting(compiled):
    grid, lexicon = np.random.default_rng(1).choice(list("abc"), (400, 700)), Lexicon(WORDS[:40])
    expected = columns(lexicon.find(grid))
    assert len(expected[0]) > 300_000
    assert columns(lexicon.find(grid, workers=3)) == expected


def test_workers_report_the_first_error(backend):
    lists = [["a"]] * 10 + [["-"]] + [[5]] * 39
    with pytest.raises(ValueError, match="'-' has no letters"):
        fastgrid.find_words_many(GRIDS, lists, workers=4)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_workers_after_a_fork(backend):
    expected = in_two_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(in_two_threads).get(timeout=120) == expected


def in_two_threads():
    return [batch(workers=2) for batch in BATCHES.values()]


@pytest.mark.parametrize("diagonal", [False, True])
def test_threads_share_a_board_while_it_is_indexed(backend, diagonal):
    side, count = (120, 60) if backend == "compiled" else (10, 5)
    rng = np.random.default_rng(3)
    blocked, (starts, goals) = rng.random((side, side)) < 0.25, rng.integers(side, size=(2, count, 2))

    def ask(board, first_prepare):
        if first_prepare:
            board.prepare()
        singles, routes = list(map(board.segments, starts, goals)), board.route_many(starts[:5], goals[:5])
        return singles, routes, board.segments_many(starts, goals).tolist(), board.segment_map(starts[0]).tolist()

    expected = ask(Board(blocked, diagonal=diagonal), False)
    for _ in range(3):
        assert all_at_once(ask, Board(blocked, diagonal=diagonal)) == [expected] * 12


def test_threads_share_a_lexicon(backend):
    def ask(lexicon, many):
        return columns(lexicon.find_many(GRIDS[:9])[8] if many else lexicon.find(GRIDS[8]))

    assert all_at_once(ask, Lexicon(WORDS)) == [ask(Lexicon(WORDS), False)] * 12


def all_at_once(ask, shared):
    barrier = threading.Barrier(12)

    def run(number):
        barrier.wait()
        return ask(shared, number % 4 == 0)

    with ThreadPoolExecutor(12) as pool:
        return list(pool.map(run, range(12)))
