"""The search of small boards against SciPy's Dijkstra, with a check of who answered and in which lanes."""

import math
from collections import Counter

import numpy as np
import pytest
from generated import cells, serpentine

import fastgrid
from fastgrid import Board
from fastgrid._paths import stack_searches

StateGraph = pytest.importorskip("state_graph", reason="it needs SciPy").StateGraph

DECLINED, NARROW, WIDE = 0, 32, 64
WEIGHTS = {
    "none": lambda rng, shape: None,
    "small integers": lambda rng, shape: rng.integers(1, 10, shape),
    "ties": lambda rng, shape: rng.choice([0.1, 0.2, 0.3], shape),
    "zeros": lambda rng, shape: rng.integers(0, 2, shape).astype(np.uint8),
    "learnt": lambda rng, shape: (0.9 / (1 + np.exp(rng.normal(0, 4, shape)))).astype(np.float32),
    "a unit for each board": lambda rng, shape: rng.random(shape) * 10.0 ** rng.integers(-3, 4, (shape[0], 1, 1)),
    "16 bits": lambda rng, shape: rng.integers(1, 65536, shape).astype(np.uint16),
}


@pytest.fixture
def outcomes(compiled, monkeypatch):
    """How many boards the kernel has searched in each way."""
    counted, declined = Counter(), stack_searches._declined

    def count(of_slice, part):
        counted.update(of_slice.tolist())
        return declined(of_slice, part)

    monkeypatch.setattr(stack_searches, "_declined", count)
    return counted


def check(blocked, starts, goals, weights=None, **rules):
    """Three searches of each board."""
    found = fastgrid.route_many(blocked, starts, goals, weights=weights, turn_cost=0, **rules)
    outward = fastgrid.costs_from_many(blocked, starts, weights=weights, **rules)
    inward = fastgrid.costs_to_many(blocked, goals, weights=weights, **rules)
    for at, (start, goal) in enumerate(zip(map(tuple, starts), map(tuple, goals), strict=True)):
        graph = StateGraph(blocked[at], rules | {"weights": None if weights is None else weights[at]})
        for costs, cell, backward in ((outward, start, False), (inward, goal, True)):
            expected = graph.ticks_between(cell, backward) / graph.scale
            own, expected[blocked[at]] = expected[cell], math.inf
            expected[cell] = own
            assert np.array_equal(costs[at], expected)
        cost, turns = (outward[at][start], 0) if start == goal else (each[goal] for each in graph.best_routes(start))
        assert (found.costs[at], found.turns[at]) == (cost, turns if cost < math.inf else -1)
        if cost < math.inf:
            path = found.cells[found.offsets[at] : found.offsets[at + 1]]
            assert (tuple(path[0]), tuple(path[-1])) == (start, goal)
            assert not blocked[at][tuple(path[1:-1].T)].any()
            assert graph.ticks_of_steps(path[:-1], path[1:]).sum() / graph.scale == cost
            assert np.diff(path, 2, axis=0).any(axis=1).sum() == turns


@pytest.mark.parametrize("kind", WEIGHTS)
def test_random_stacks(outcomes, kind):
    for seed in range(24):
        rng = np.random.default_rng([seed, len(kind)])
        shape = (5, *rng.integers(1, rng.choice([10, 35, 70], p=[0.4, 0.5, 0.1]), 2))
        blocked = rng.random(shape) < rng.choice([0, 0.05, 0.25, 0.4], (5, 1, 1))
        rules = {"diagonal": seed % 3 > 0, "cut_corners": seed % 3 == 2, "blocked_ends": seed % 5 > 0}
        if rules["diagonal"] and seed % 2:
            rules["diagonal_cost"] = rng.choice([1, 1.5, 2])
        check(blocked, *rng.integers(shape[1:], size=(2, 5, 2)), WEIGHTS[kind](rng, shape), **rules)
    assert outcomes[WIDE if kind in ("learnt", "a unit for each board", "16 bits") else NARROW] > 200
    assert outcomes[DECLINED] < 10  # a board with no free cell


@pytest.mark.parametrize("shape", [(96, 96), (128, 72), (1, 464), (128, 1)], ids=str)
def test_the_largest_and_the_thinnest_boards(outcomes, shape):
    blocked = np.random.default_rng(0).random((1, *shape)) < (0.2 if min(shape) > 1 else 0)
    check(blocked, [(0, 0)], [(shape[0] - 1, shape[1] - 1)], diagonal=True)
    assert outcomes == {NARROW: 3}


@pytest.mark.parametrize(
    ("weight", "outcome"), [(4, NARROW), (4.01, NARROW), (4.08, WIDE), (9, WIDE), (1e7, WIDE), (1e9, DECLINED)]
)
def test_costs_that_outgrow_the_lanes(outcomes, weight, outcome):
    """The corridor has 527 steps, and a narrow lane holds a cost of 2,147."""
    blocked = serpentine(32, 32)[None]
    found = fastgrid.route_many(blocked, (0, 0), (31, 0), weights=np.full((32, 32), weight))
    costs = fastgrid.costs_from_many(blocked, (0, 0), weights=np.full((32, 32), weight))
    assert found.costs[0] == costs[0, 31, 0] == pytest.approx(527 * weight, rel=1e-15)
    assert outcomes == {outcome: 2}


def test_a_blocked_goal_weighs_1_among_far_lighter_cells(outcomes):
    blocked, ends = np.array([[[False, False, True]]] * 2), np.array([[(0, 0), (0, 0)], [(0, 2), (0, 2)]])
    check(blocked, *ends, np.array([1e-4, 1e-9])[:, None, None] * np.ones((2, 1, 3)))
    assert outcomes == {NARROW: 2, WIDE: 2, DECLINED: 2}


def test_a_route_that_winds_too_much_goes_to_the_router(outcomes):
    """It zigzags, so that each pass gets one row further."""
    check(np.tile([[False, True], [True, False]], (1, 64, 1)), [(0, 0)], [(127, 1)], diagonal=True, cut_corners=True)
    assert outcomes == {DECLINED: 3}


def test_boards_that_are_declined_keep_their_places_among_the_others(outcomes):
    rng = np.random.default_rng(1)
    weights = rng.integers(1, 4, (12, 6, 7)) * np.array([1e8, 1, 1, 1e8, 1e8, 1] * 2)[:, None, None]
    check(rng.random(weights.shape) < 0.2, np.zeros((12, 2), int), np.full((12, 2), 5), weights)
    assert outcomes == {NARROW: 18, DECLINED: 18}


def test_max_cost_includes_what_is_over_it_only_by_rounding(outcomes):
    weights = np.array([2 / 3, 0.6666675, 0.6, 1])[:, None, None] * np.ones((1, 5))
    costs = fastgrid.costs_from_many(["....."], (0, 0), weights=weights, max_cost=2)
    assert np.isfinite(costs).sum(axis=(1, 2)).tolist() == [4, 3, 4, 3]
    assert outcomes == {DECLINED: 2, NARROW: 2}


def test_each_board_s_ticks_are_those_of_a_board_of_its_own(outcomes):
    """The kernel has its own copy of the rule, so try it on both sides of every power of ten."""
    edges = [10.0**power * near for power in range(-18, 8) for near in (0.99999, 0.9999999, 1, 1.2345678912345678)]
    weights = np.array([[[0, low, high, high / 3]] for low in edges for high in edges[::3]])
    costs = fastgrid.costs_from_many(np.zeros((1, 4), bool), (0, 0), weights=weights)
    for own, found in zip(weights, costs, strict=True):
        board = Board(np.zeros((1, 4), bool), weights=own)
        board._core.routers().finest.engine.allow_only()
        assert np.array_equal(found, board.costs_from((0, 0)).costs)
    assert outcomes[DECLINED] < len(weights) / 10


def test_a_single_board_gives_a_pair_one_route_whatever_the_call(compiled):
    answered_by = Counter()
    for seed in range(70):
        rng = np.random.default_rng([2, seed])
        shape = (1, *rng.integers(2, rng.choice([20, 66]), 2))
        blocked, weights = (
            rng.random(shape[1:]) < rng.choice([0.02, 0.25]),
            list(WEIGHTS.values())[seed % 7](rng, shape),
        )
        rules = {"diagonal": seed % 3 > 0, "cut_corners": seed % 3 == 2, "blocked_ends": seed % 5 > 0}
        rules |= {"weights": None if weights is None else weights[0], "cell_size": 10 if seed % 8 == 0 else None}
        start, *goals = cells(rng, blocked.shape, 9)
        goals = [goal for goal in goals if goal != start]
        fresh = [Board(blocked, **rules).route(start, goal, turn_cost=0) for goal in goals]
        board, (costs, turns) = Board(blocked, **rules), StateGraph(blocked, rules).best_routes(start)
        assert board.route_many(start, goals, turn_cost=0, workers=2) == fresh
        for goal, route in zip(goals, fresh, strict=True):
            assert board.route(start, goal, turn_cost=0) == route
            assert ((route.cost, route.turns) if route else (math.inf,) * 2) == (costs[goal], turns[goal])
            answered_by[board._core.routers().finest.engine.answered_by] += 1
    assert answered_by["small board"] > 300
    assert answered_by["wavefront"] > 10


def test_a_small_board_needs_no_router_for_its_cheapest_routes(compiled):
    board = Board(["..#", "...", "#.."], weights=np.arange(9).reshape(3, 3))
    assert board.route((0, 0), (2, 2)).corners == ((0, 0), (0, 1), (1, 1), (1, 2), (2, 2))
    assert board._core._routers is None
    for start in [(0, 3), (-1, 0), (0, 1 << 70)]:
        with pytest.raises(IndexError, match="is off the board"):
            Board(["..."], weights=[[1, 2, 3]]).route(start, (0, 0))


@pytest.mark.parametrize("way", ["costs_from", "costs_to"])
def test_a_single_board_s_cost_map_is_the_wavefront_s(compiled, way):
    for seed in range(42):
        rng = np.random.default_rng([3, seed])
        shape = (1, *rng.integers(3, 40, 2))
        blocked, weights = rng.random(shape[1:]) < 0.3, list(WEIGHTS.values())[seed % 7](rng, shape)
        rules = {"diagonal": seed % 3 > 0, "cut_corners": seed % 3 == 2, "blocked_ends": seed % 5 > 0}
        board = Board(blocked, weights=None if weights is None else weights[0], **rules)
        sources, engine = cells(rng, blocked.shape, rng.integers(1, 9)), board._core.routers().finest.engine
        limit = {"max_cost": 4 / 3 * seed} if blocked.size < 300 else {}
        costs = getattr(board, way)(sources, **limit).costs
        assert engine.answered_by == "small board"
        engine.allow_only()
        assert np.array_equal(costs, getattr(board, way)(sources, **limit).costs)
        assert engine.answered_by != "small board"


def test_the_published_costs_of_mazes(outcomes, corpus):
    data = np.load(corpus / "stacks/mazes_032_moore_c8.npz")
    blocked, goals = data["arr_0"] == 0, np.argwhere(data["arr_1"][:, 0])[:, 1:]
    published = np.where(data["arr_3"][:, 0] == -1024, math.inf, -data["arr_3"][:, 0])
    rules = {"diagonal": True, "cut_corners": True, "diagonal_cost": 1}
    assert np.array_equal(fastgrid.costs_to_many(blocked, goals, **rules), published)
    furthest = np.where(published < math.inf, published, -1).reshape(len(blocked), -1)
    starts = np.transpose(np.unravel_index(furthest.argmax(axis=1), blocked.shape[1:]))
    assert np.array_equal(fastgrid.route_many(blocked, starts, goals, turn_cost=0, **rules).costs, furthest.max(axis=1))
    assert outcomes == {NARROW: 2 * 800}
