"""Ctrl-C in each long call. Every case fails if the kernel stops polling; see the `interrupt` fixture."""

import numpy as np
import pytest

import fastgrid
from fastgrid import Board, Lexicon, _batch
from fastgrid._paths import inputs, searches


def scattered(side):
    return np.random.default_rng(0).random((side, side)) < 0.1


def winding(side):
    """One corridor, which runs along every other row."""
    blocked = np.zeros((side, side), bool)
    blocked[1::4, :-1] = blocked[3::4, 1:] = True
    return blocked


def across(side, count):
    return np.zeros((count, 2), int), np.full((count, 2), side - 1)


@pytest.mark.parametrize("workers", [1, 2])
def test_many_boards(backend, interrupt, workers):
    side = 6001 if backend == "compiled" else 41
    boards, ends = np.broadcast_to(winding(side), (8, side, side)), across(side, 8)
    interrupt(lambda: fastgrid.segments_many(boards, *ends, workers=workers), workers)


@pytest.mark.parametrize("workers", [1, 2])
def test_many_routes(backend, interrupt, workers):
    side = 500 if backend == "compiled" else 40
    board, ends = Board(scattered(side), diagonal=True), across(side, 256)
    expected = board.route((0, 0), (20, 20))
    interrupt(lambda: board.route_many(*ends, workers=workers), workers)
    assert board.route((0, 0), (20, 20)) == expected


def test_a_route_with_limits_on_its_runs(compiled, interrupt):
    """The route without limits is a straight line, so only the fringe search takes long. It finds none."""
    blocked = np.zeros((1200, 1200), bool)
    blocked[:, 595:625] = True
    blocked[600] = False
    board = Board(blocked, diagonal=True)
    interrupt(lambda: board.route((600, 590), (600, 640), turn_cost=0, max_run=10))
    assert board.route((0, 0), (0, 5), max_run=4).segments == 3


@pytest.mark.parametrize("workers", [1, 2])
def test_words(compiled, interrupt, workers):
    rng = np.random.default_rng(0)
    grid = rng.integers(ord("a"), ord("c"), (1500, 1500), np.uint8)
    words = ["".join(letters) for letters in rng.choice(["a", "b"], (2000, 30))]
    lexicon = Lexicon(words)
    interrupt(lambda: lexicon.find(grid, workers=workers), workers)
    assert len(lexicon.find(words[0])) == 1


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_segment_map(backend, interrupt, diagonal):
    board = Board(scattered(3000 if backend == "compiled" else 100), diagonal=diagonal)
    interrupt(lambda: board.segment_map((0, 0)))


@pytest.mark.parametrize("diagonal_cost", [2**0.5, 1.000001], ids=["narrow lanes", "wide lanes"])
def test_a_cost_map(compiled, interrupt, diagonal_cost):
    board = Board(scattered(3500), diagonal=True, diagonal_cost=diagonal_cost)
    source = tuple(np.argwhere(~board.blocked[1700:1710, 1700:1710])[0] + 1700)
    expected = board.costs_from(source, max_cost=20).costs
    interrupt(lambda: board.costs_from(source), after=2)
    assert np.array_equal(board.costs_from(source, max_cost=20).costs, expected)


@pytest.mark.parametrize("after", [0, 3])
def test_preparing(compiled, interrupt, after):
    board, ends = Board(scattered(400)), np.random.default_rng(1).integers(400, size=(2, 20, 2))
    expected = list(map(board.segments, *ends))
    interrupt(board.prepare, after=after)
    assert list(map(board.segments, *ends)) == expected


LARGE = 3 * _batch.PIECE


def test_grouping_a_large_batch(interrupt):
    """Each pass over the batch polls twice: two tallies, clearing the order, filling it, and clearing the costs."""
    ends = np.random.default_rng(0).integers(3, size=(2, LARGE, 2), dtype=np.int32)
    for after in (0, 9):
        interrupt(lambda: searches.Pairs(*ends, (3, 3), 1), after=after)


@pytest.mark.parametrize("after", [0, 2], ids=["gathering", "scattering"])
def test_one_search_with_many_targets(interrupt, after):
    batch = searches.Pairs(*np.zeros((2, LARGE, 2), np.int32), (3, 3), 1)
    interrupt(lambda: batch.solve(slice(0, 1), lambda *_: None), after=after)


def test_turning_a_tall_matrix(interrupt):
    batch = searches.Matrix(np.zeros((LARGE, 2), np.int32), np.zeros((2, 2), np.int32))
    interrupt(lambda: batch.solve(slice(0, 2), lambda *_: None))


@pytest.mark.parametrize("after", [0, 2, 4], ids=["checking", "converting", "repeating"])
def test_reading_a_large_batch(interrupt, after):
    goals = np.zeros((LARGE, 2), np.int64)
    interrupt(lambda: inputs.as_paired((0, 0), goals, (3, 3)), after=after)


def test_a_bad_cell_late_in_a_large_batch_is_named():
    goals = np.zeros((LARGE, 2), np.int32)
    goals[-2] = 1, 3
    with pytest.raises(IndexError, match=rf"goals\[{LARGE - 2}\] \(1, 3\) is off the board"):
        Board(["..."] * 3).costs_many((0, 0), goals)
