"""Stacks of boards, as their users call them."""

import math
import pickle
import runpy
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from generated import pricing_rules
from ruled_boards import EXITS

import fastgrid
from fastgrid import Board, RouteBatch, costs_from_many, costs_to_many, route_many

ROOT = Path(__file__).parents[2]
OPEN = np.zeros((3, 4, 5), bool)
SEARCHES = {
    "routes": lambda blocked, cells, **options: route_many(blocked, cells, (0, 0), turn_cost=0, **options),
    "from": costs_from_many,
    "to": costs_to_many,
}
each_search = pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)


def random_stack(seed, count=4):
    """The arrays, of which any may be shared, and the other options."""
    rng = np.random.default_rng(seed)
    shape, diagonal = tuple(rng.integers(2, 9, 2).tolist()), rng.random() < 0.5
    rules = {"diagonal": diagonal, "cut_corners": diagonal and rng.random() < 0.5, "outside": rng.random() < 0.15}
    rules = pricing_rules(rng, shape, rules | {"blocked_ends": rng.random() < 0.7})
    planes = (8 if diagonal else 4,) * (np.ndim(rules.pop("weights", None)) == 3)
    arrays = {"blocked": rng.random((count, *shape)) < 0.25}
    if planes or rng.random() < 0.6:
        arrays["weights"] = rng.integers(1, 9, (count, *planes, *shape)) / 4
    if rng.random() < 0.25:
        arrays["exits"] = EXITS["many doors"](rng, (count, *shape))
    arrays = {name: array[0] if array.ndim == 3 and rng.random() < 0.3 else array for name, array in arrays.items()}
    boards = [
        Board(**{name: array if array.ndim == 2 else array[at] for name, array in arrays.items()}, **rules)
        for at in range(count)
    ]
    return arrays | rules, boards, rng.integers(shape, size=(2, count, 2)), rng


def test_each_route_is_as_good_as_that_of_a_board_of_its_own(backend):
    choices = [{}, {"turn_cost": 0}, {"turn_cost": 0}, {"turn_cost": 1.5}, {"turn_cost": math.inf}]
    choices += [{"start_heading": "N", "end_heading": "E"}, {"min_run": 2, "turn_cost": 0}, {"max_run": 2}]
    for seed in range(160):
        given, boards, (starts, goals), _ = random_stack(seed)
        steering = choices[seed % len(choices)]
        found = route_many(starts=starts, goals=goals, **given, **steering)
        assert len(found) == len(boards)
        for at, (board, route) in enumerate(zip(boards, found, strict=True)):
            own, cells = board.route(starts[at], goals[at], **steering), found.cells[slice(*found.offsets[at : at + 2])]
            if own is None:
                assert (route, found.costs[at], found.turns[at], len(cells)) == (None, math.inf, -1, 0)
                assert not found.masks[at].any()
                continue
            assert (route.cost, route.turns) == (found.costs[at], found.turns[at]) == (own.cost, own.turns)
            assert (route.corners[0], route.corners[-1]) == (own.corners[0], own.corners[-1])
            assert np.array_equal(cells, route.cells)
            assert np.array_equal(found.masks[at], route.mask)
            assert route.to_svg() == fastgrid.Route(board._core.walls(), route.corners, 0, 0).to_svg()
            assert route.length == fastgrid.Route(board._core.walls(), route.corners, 0, 0).length


@pytest.mark.parametrize("way", ["from", "to"])
def test_each_cost_map_is_that_of_a_board_of_its_own(backend, way):
    choices = [{}, {}, {}, {"turn_cost": 0.5}, {"max_cost": 3}, {"initial_costs": 2}, {"initial_costs": [0, 1, 2.5, 3]}]
    for seed in range(105):
        given, boards, (cells, _), _ = random_stack([1, seed])
        options = choices[seed % len(choices)]
        costs = SEARCHES[way](given.pop("blocked"), cells, **given, **options)
        for at, board in enumerate(boards):
            own = {name: np.broadcast_to(value, len(boards))[at] for name, value in options.items()}
            assert np.array_equal(costs[at], getattr(board, f"costs_{way}")(cells[at], **own).costs)


@pytest.mark.parametrize(
    ("blocked", "expected"),
    [
        ([[".#.", "..."], ["...", "..."]], [4, 2]),
        ([".#.\n...", "...\n..."], [4, 2]),
        ([[[0, 1, 0], [0, 0, 0]], [[0, 0, 0], [0, 0, 0]]], [4, 2]),
        ((np.array([[0, 0.5, 0], [0, 0, 0]]), np.zeros((2, 3))), [4, 2]),
        (np.array([[[0, 0], [256, 0]], [[0, 0], [0, 0]], [[0, 0], [0, 0]]]).transpose(1, 2, 0), [2, math.inf]),
        ([".#.", "..."], [4]),
        (".#.\n...", [4]),
        ([list(".#."), list("...")], [4]),
        ([[0, 1, 0], [0, 0, 0]], [4]),
        (np.array([".#.", "..."]), [4]),
    ],
)
def test_the_forms_of_a_stack_and_of_one_board(backend, blocked, expected):
    assert route_many(blocked, (0, 0), (0, 2), turn_cost=0, blocked_ends=False).costs.tolist() == expected


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, np.float16, np.float32, ">f4", ">f8"])
def test_weights_of_any_type_and_order_on_disk(backend, dtype, tmp_path):
    weights = np.random.default_rng(0).integers(0, 2 if dtype is bool else 9, OPEN.shape)
    np.save(tmp_path / "weights.npy", np.asfortranarray(weights.astype(dtype)))
    costs = costs_to_many(OPEN, np.array([1, 2], np.uint8), weights=np.load(tmp_path / "weights.npy", mmap_mode="r"))
    assert costs.tolist() == [Board(OPEN[0], weights=each).costs_to((1, 2)).costs.tolist() for each in weights]


@pytest.mark.parametrize("shape", [(129, 2), (97, 97)], ids=str)
def test_boards_too_large_for_the_kernel(compiled, shape):
    blocked, goal = np.zeros((2, *shape), bool), (shape[0] - 1, 1)
    assert route_many(blocked, (0, 0), goal, turn_cost=0).costs.tolist() == [shape[0]] * 2
    assert costs_to_many(blocked, goal)[:, 0, 0].tolist() == [shape[0]] * 2


def test_an_empty_stack(backend):
    for blocked in (OPEN[:0], OPEN[0]):
        found = route_many(blocked, [], (0, 0))
        assert (len(found), found.cells.shape, found.offsets.tolist(), found.masks.shape) == (0, (0, 2), [0], (0, 4, 5))
        assert costs_from_many(blocked, []).shape == (0, 4, 5)
    with pytest.raises(ValueError, match="cut_corners=True needs diagonal=True"):
        route_many(OPEN[:0], [], [], cut_corners=True)


def test_a_batch_is_an_immutable_sequence_that_pickles(backend):
    blocked = np.array([[[0, 1, 0], [0, 0, 0]], [[0, 1, 0], [0, 1, 0]], [[0, 0, 0], [0, 0, 0]]], bool)
    found, board = route_many(blocked, (0, 0), (0, 2), turn_cost=0), Board(blocked[0])
    blocked[:] = True
    for batch in (found, pickle.loads(pickle.dumps(found))):
        assert type(batch) is RouteBatch
        assert repr(batch) == "<RouteBatch of 3 boards, 2x3: 2 routed>"
        assert list(batch) == [board.route((0, 0), (0, 2)), None, batch[-1]] == batch[:]
        assert board.straighten(pickle.loads(pickle.dumps(batch[np.int64(0)]))).corners == batch[0].corners
        for name in ("costs", "turns", "cells", "offsets", "masks"):
            with pytest.raises(ValueError, match="WRITEABLE"):
                getattr(batch, name).setflags(write=True)
    with pytest.raises(IndexError, match="there is no board -4 in a stack of 3"):
        found[-4]


def test_a_stored_batch(backend):
    pytest.importorskip("numpy._core", reason="NumPy 2 wrote this pickle, and NumPy before 1.26 cannot read it")
    found = pickle.loads((ROOT / "tests/stored/route-batch-0.2.0.pickle").read_bytes())
    assert (found.costs.tolist(), found.turns.tolist(), found[1]) == ([8, math.inf], [2, -1], None)
    assert (found[0].length, found.masks[0].tolist()) == (8, [[True, False, True], [True, True, True]])


def test_workers_and_progress_change_nothing(backend, capsys):
    rng = np.random.default_rng(0)
    blocked, (starts, goals) = rng.random((300, 6, 6)) < 0.2, rng.integers(6, size=(2, 300, 2))
    weights = rng.integers(1, 3, blocked.shape) * rng.choice([1, 1, 1e9], (300, 1, 1))
    alone = route_many(blocked, starts, goals, weights=weights)
    together = route_many(blocked, starts, goals, weights=weights, workers=3, progress=True)
    assert pickle.dumps(alone) == pickle.dumps(together)
    assert "300/300" in capsys.readouterr().err
    assert np.array_equal(costs_to_many(blocked, goals), costs_to_many(blocked, goals, workers=3, progress=True))
    assert "300/300" in capsys.readouterr().err


def spoilt(array, value):
    """Boards 1 and 2 are both at fault."""
    array = np.array(array, type(value))
    array[1:, ..., -1] = value
    return array


@each_search
@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("changed", "error", "message"),
    [
        ({"weights": spoilt(~OPEN, -1.0)}, ValueError, r"weights\[0, 4\] is -1.0"),
        ({"weights": spoilt(~OPEN, math.nan)}, ValueError, r"weights\[0, 4\] is nan"),
        ({"weights": spoilt(~OPEN, math.inf)}, ValueError, r"weights\[0, 4\] is inf"),
        ({"weights": spoilt(~OPEN, 1e30)}, ValueError, r"weights\[0, 4\] is 1e\+30, which is too large"),
        ({"blocked": spoilt(OPEN, math.nan)}, ValueError, "blocked holds NaN"),
        ({"exits": spoilt(OPEN, 256)}, ValueError, r"exits\[0, 4\] is 256"),
        ({"cells": spoilt([(0, 0)] * 3, 5)}, IndexError, r"\w+ \(0, 5\) is off the board"),
        ({"cells": spoilt([(0, 0)] * 3, -1)}, IndexError, r"\w+ \(0, -1\) is off the board"),
        ({"cells": spoilt([(0, 0)] * 3, 1 << 32)}, IndexError, r"\w+ \(0, 4294967296\) is off the board"),
    ],
)
def test_an_error_names_the_first_board_at_fault(backend, search, workers, changed, error, message):
    given = {"blocked": OPEN, "cells": (0, 0)} | changed
    with pytest.raises(error, match=f"^board 1: {message}"):
        search(given.pop("blocked"), given.pop("cells"), workers=workers, **given)


@each_search
@pytest.mark.parametrize(
    ("changed", "error", "message"),
    [
        ({"cells": [(0, 0)] * 2}, ValueError, r"differ in their number of boards: blocked has 3, \w+ has 2"),
        ({"weights": np.ones((1, 4, 5))}, ValueError, "differ in their number of boards: .* weights has 1"),
        ({"weights": np.ones((3, 5, 4))}, ValueError, r"weights has shape \(3, 5, 4\), but .* \(n, 4, 5\)"),
        ({"weights": np.ones((3, 1, 4, 5))}, ValueError, r"\(n, 4, 4, 5\) for each direction"),
        ({"exits": np.ones((3, 4, 4, 5), int)}, ValueError, "exits has shape"),
        ({"blocked": OPEN[:, None]}, ValueError, r"blocked must have shape \(n, height, width\)"),
        ({"blocked": OPEN[:, :0]}, ValueError, "each board has no cells"),
        ({"blocked": [OPEN[0], OPEN[0].T]}, ValueError, r"blocked\[1\] has \(5, 4\)"),
        ({"blocked": np.ma.masked_equal(OPEN, 0)}, ValueError, "masked values"),
        ({"blocked": None}, TypeError, "blocked must be"),
        ({"cells": (0.0, 1.0)}, TypeError, "must hold integers"),
        ({"cells": {0, 1}}, TypeError, "must be a pair of integers"),
        ({"cells": np.zeros((3, 2, 2), int)}, ValueError, r"must be one \(row, col\), or have shape \(n, 2\)"),
        ({"diagonals": True}, TypeError, "unexpected keyword argument 'diagonals'"),
        ({"workers": 0}, ValueError, "workers must be at least 1"),
    ],
)
def test_arguments_that_make_no_stack(backend, search, changed, error, message):
    given = {"blocked": OPEN, "cells": (0, 0)} | changed
    with pytest.raises(error, match=message):
        search(given.pop("blocked"), given.pop("cells"), **given)


@each_search
def test_small_boards_take_no_python_work_each(compiled, search):
    def calls(count):
        events, weights = [], np.ones((count, 4, 5))
        sys.setprofile(lambda *event: events.append(None))
        try:
            search(OPEN[0], (1, 1), weights=weights, diagonal=True, cut_corners=True, diagonal_cost=1)
        finally:
            sys.setprofile(None)
        return len(events)

    calls(2)
    assert calls(2000) == calls(2)


def test_a_stack_is_never_copied_whole(compiled):
    """Each of these arrays would take 20 MB or more, once converted."""
    blocked, weights = (np.broadcast_to(value, (20_000, 32, 32)) for value in (0.0, np.int16(2)))
    tracemalloc.start()
    try:
        found = route_many(blocked, (0, 0), (0, 1), weights=weights)
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (found.costs == 2).all()
    assert peak - kept < 8e6


def test_ctrl_c_while_the_cells_are_listed(compiled, interrupt):
    """The searches need no poll, since a slice takes only milliseconds."""
    found = route_many(np.broadcast_to(False, (12_000, 1, 400)), (0, 0), (0, 399), turn_cost=0)
    interrupt(lambda: found.cells)
    assert len(found.cells) == 12_000 * 400


def test_the_example_labels_a_data_set(compiled, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["label_data_set.py", str(tmp_path / "set.npz"), "--boards", "50"])
    runpy.run_path(str(ROOT / "examples/label_data_set.py"), run_name="__main__")
    with np.load(tmp_path / "set.npz") as file:
        data = dict(file)
    assert len(data["blocked"]) == 50
    for at, blocked in enumerate(data["blocked"]):
        route = Board(blocked, diagonal=True).route(data["starts"][at], data["goals"][at], turn_cost=0)
        assert data["costs_to_goal"][at][tuple(data["starts"][at])] == np.float32(route.cost) > 0
        assert data["routes"][at].sum() == len(route.cells)
