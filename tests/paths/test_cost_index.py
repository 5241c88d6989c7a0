"""The indexes of costs against the oracle and SciPy, when they are built, and how a batch is grouped."""

import itertools
import math
from functools import partial

import numpy as np
import pytest
from generated import boards, cells, ruled_boards, serpentine
from hypothesis import assume, given
from hypothesis import strategies as st
from oracle import World
from state_graph import StateGraph

from fastgrid import Board, _batch
from fastgrid._paths import cost_batches, cost_index, cost_tables, searches

NARROW, WIDE = 0, 2**53  # as the greatest cost that tables are told to expect


def pairs_of(board, starts, goals):
    return searches.Pairs(np.array(starts, np.int32), np.array(goals, np.int32), board.shape, 1)


def with_index(board, name, threads=1):
    """Build one kind of index, whether or not it would pay. False if the board cannot have it."""
    planner, free = board._core.cost_planner(), np.argwhere(~board.blocked)
    if not len(free) or planner._owed[name] == math.inf:
        return False
    planner._owed = dict.fromkeys(planner._owed, math.inf) | {name: 0}
    planner._estimates[name] = 60
    planner._build([name], pairs_of(board, free, free), 60, threads)
    return getattr(planner, f"_{name}") is not None


def tables_of(board, greatest, threads=1):
    tables = cost_tables.CostTables(board._core.grid, board._core.routers().finest.prices)
    tables.expect(greatest)
    tables.fill(threads)
    return tables


def answers(board, method, starts, goals):
    batch = pairs_of(board, starts, goals)
    batch.solve(slice(0, batch.search_count), method)
    return batch.costs


def by_oracle(world, start, goals, turn_cost=0):
    costs = world.costs_from(start, turn_cost)
    return np.array([costs.get(goal, math.inf) for goal in goals])


def by_scipy(blocked, rules, rng, count):
    """Pairs from a few starts and pairs to a few goals, blocked or free, and their costs."""
    graph, others, batches = StateGraph(blocked, rules), np.array(cells(rng, blocked.shape, count)), []
    for backward in (False, True):
        few, which = cells(rng, blocked.shape, 4), rng.integers(4, size=count)
        ticks = np.array([graph.ticks_between(cell, backward) for cell in few])[which, *others.T]
        ends = np.array(few)[which], others
        batches.append((*ends[:: -1 if backward else 1], ticks / graph.scale))
    return batches


@given(boards(), st.booleans(), st.booleans(), st.sampled_from([1, 1, 0.25, 7]), st.sampled_from([2**0.5, 1.1, 1.9]))
def test_hub_labels(compiled, case, outside, diagonal, weight, diagonal_cost):
    blocked, rng = case
    rules = {"outside": outside and weight == 1, "diagonal": diagonal, "weights": np.full(blocked.shape, weight)}
    rules |= {"blocked_ends": rng.random() < 0.8} | ({"diagonal_cost": diagonal_cost} if diagonal else {})
    board, world, goals = Board(blocked, **rules), World(blocked, **rules), list(np.ndindex(blocked.shape))
    assert with_index(board, "labels") == (not blocked.all())
    starts = cells(rng, blocked.shape, 2)
    for start in starts:
        found = [board.costs_many(start, goals[at : at + 100]) for at in range(0, len(goals), 100)]
        assert np.array_equal(np.concatenate(found), by_oracle(world, start, goals))
    assert board.costs_many(starts, goals[-1]).tolist() == [by_oracle(world, start, goals)[-1] for start in starts]


@given(ruled_boards(), st.sampled_from([NARROW, WIDE]))
def test_tables(compiled, case, greatest):
    """They may leave a cost to the searches, but not if it is small."""
    blocked, rng, rules = case
    board, world, goals = Board(blocked, **rules), World(blocked, **rules), list(np.ndindex(blocked.shape))
    tables, router = tables_of(board, greatest), board._core.routers().finest
    for start in cells(rng, blocked.shape, 2):
        found, expected = answers(board, tables.measure, [start] * len(goals), goals), by_oracle(world, start, goals)
        left = np.isnan(found)
        assert np.array_equal(found[~left], expected[~left])
        assert (expected[left] >= router.cost(greatest or 2**31 - 1)).all()


@given(ruled_boards())
def test_landmarks(compiled, case):
    blocked, rng, rules = case
    board, world, turn_cost = Board(blocked, **rules), World(blocked, **rules), rng.choice([0, 0, 0.1, 1, 10, 1e6])
    assume(with_index(board, "landmarks"))
    start, *goals = cells(rng, blocked.shape, 12)
    found = [board.costs_many(start, goal, turn_cost=turn_cost)[0] for goal in goals]
    assert found == by_oracle(world, start, goals, turn_cost).tolist()


def mid_size(kind):
    rng = np.random.default_rng(4)
    if kind == "wide":  # longer than a clearance that a byte holds
        return rng.random((40, 1100)) < 0.0006
    if kind == "scattered":
        return rng.random((110, 97)) < 0.25
    return (rng.random((60, 70)) < 0.2).repeat(2, 0).repeat(2, 1) if kind == "blocks" else serpentine(101, 90)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize(("kind", "threads"), [("blocks", 1), ("blocks", 3), ("wide", 1), ("serpentine", 3)])
def test_hub_labels_on_mid_size_boards(compiled, kind, threads, diagonal):
    """Every pair is read alone, and there are more than a reader can number before it must clear its costs."""
    blocked, rules = mid_size(kind), {"diagonal": diagonal}
    board, spans = Board(blocked, **rules), np.arange(6000)[:, None] + np.array([0, 1], np.int64)
    assert with_index(board, "labels", threads)
    for starts, goals, expected in by_scipy(blocked, rules, np.random.default_rng(0), len(spans)):
        found = np.empty(len(spans))
        board._core.cost_planner()._look_up(
            searches.Searches(starts.astype(np.int32), goals.astype(np.int32), spans, 0), found
        )
        assert np.array_equal(found, expected)


def test_a_cost_too_large_for_a_label(compiled):
    for weight, fits in ((1e3, True), (1e5, False)):
        board = Board(serpentine(21, 20), weights=np.full((21, 20), weight))
        assert board._core.cost_planner()._owed["labels"] < math.inf
        assert with_index(board, "labels") == fits


RULES = {
    "plain": lambda rng, shape: {},
    "cut corners": lambda rng, shape: {"diagonal": True, "cut_corners": True, "diagonal_cost": 1, "outside": True},
    "weights": lambda rng, shape: {"diagonal": True, "weights": rng.choice([0, 1, 2, 9], shape), "blocked_ends": False},
    "one-way": lambda rng, shape: {
        "diagonal": True,
        "weights": rng.integers(1, 4, (8, *shape)),
        "exits": np.where(rng.random(shape) < 0.2, rng.integers(256, size=shape), 255),
    },
    "too heavy to be narrow": lambda rng, shape: {
        "diagonal": True,
        "weights": rng.uniform(1, 60, shape),
        "step_cost": "mean",
        "cell_size": (1, 1.5),
    },
}


@pytest.mark.parametrize(("greatest", "threads"), [(NARROW, 1), (WIDE, 3)])
@pytest.mark.parametrize(
    ("kind", "name"), [*(("scattered", name) for name in RULES), ("wide", "plain"), ("serpentine", "plain")]
)
def test_tables_on_mid_size_boards(compiled, kind, name, greatest, threads):
    """Separators take several passes to eliminate, and the pairs several climbs."""
    blocked, rng = mid_size(kind), np.random.default_rng(0)
    rules = RULES[name](rng, blocked.shape)
    board = Board(blocked, **rules)
    planner = board._core.cost_planner()
    planner._tables = tables_of(board, greatest, threads)
    for starts, goals, expected in by_scipy(blocked, rules, rng, 1300):
        left = np.isnan(answers(board, planner._tables.measure, starts, goals)) & np.isfinite(expected)
        assert left.any() == (greatest == NARROW and name == "too heavy to be narrow")
        assert np.array_equal(answers(board, planner._climb, starts, goals), expected)


@pytest.mark.parametrize("turn_cost", [0, 3])
def test_landmarks_change_no_cost_and_no_route_on_a_mid_size_board(compiled, turn_cost):
    rng = np.random.default_rng(5)
    blocked = mid_size("blocks")
    rules = {"diagonal": True, "weights": rng.choice([0.5, 1, 9], (12, 14)).repeat(10, 0).repeat(10, 1)}
    board, (starts, goals) = Board(blocked, **rules), np.reshape(cells(rng, blocked.shape, 300), (2, -1, 2))
    routes = board.route_many(starts, goals, turn_cost=turn_cost)
    assert with_index(board, "landmarks", threads=2)
    expected = [math.inf if route is None else route.cost for route in routes]
    assert board.costs_many(starts, goals, turn_cost=turn_cost).tolist() == expected
    assert board.route_many(starts, goals, turn_cost=turn_cost) == routes


def built(board):
    return [
        name
        for name in ("labels", "tables", "landmarks")
        if getattr(board._core.cost_planner(), f"_{name}") is not None
    ]


@pytest.fixture
def slow_searches(monkeypatch):
    monkeypatch.setattr(searches, "work_clock", itertools.count(step=0.1).__next__)


@pytest.mark.parametrize(
    ("rules", "turn_cost", "index"),
    [
        ({}, 0, "labels"),
        ({"cut_corners": True}, 0, "tables"),
        ({"diagonal_cost": 1}, 0, "tables"),
        ({"outside": True}, 1, "landmarks"),
    ],
)
def test_a_large_batch_builds_an_index_and_a_few_pairs_do_not(compiled, slow_searches, rules, turn_cost, index):
    rng = np.random.default_rng(2)
    blocked, ends = (rng.random((30, 30)) < 0.2).repeat(5, 0).repeat(5, 1), rng.integers(150, size=(2, 5000, 2))
    board = Board(blocked, diagonal=True, **rules)
    first = board.costs_many(*ends[:, :7], turn_cost=turn_cost)
    assert built(board) == []
    assert np.array_equal(board.costs_many(*ends, turn_cost=turn_cost)[:7], first)
    assert built(board) == [index]


def test_a_search_that_was_timed_is_not_made_again(slow_searches):
    batch, made = searches.Matrix(np.zeros((9, 2), np.int32), np.zeros((9, 2), np.int32)), []

    def method(searches, costs, cost=1):
        costs[:] = cost
        made.append(len(searches.origins))

    for search, cost in ((0, 1), (4, 1), (6, math.nan)):
        batch.time(search, partial(method, cost=cost))
    batch.solve_rest(slice(0, 9), method)
    assert made == [1, 1, 1, 3, 4]
    assert (batch.costs == 1).all()


def test_an_index_for_free_turns_answers_no_batch_that_pays_for_them(compiled, slow_searches):
    rng = np.random.default_rng(2)
    weights, ends = rng.uniform(1, 2, (40, 40)), rng.integers(40, size=(2, 300, 2))
    board = Board(weights > 1.9, weights=weights)
    board.costs_many(*ends)
    assert built(board) == ["tables"]
    expected = [math.inf if route is None else route.cost for route in board.route_many(*ends, turn_cost=2)]
    assert board.costs_many(*ends, turn_cost=2).tolist() == expected


@pytest.mark.parametrize("most_bytes", [1000, 100_000, 300_000])
def test_past_its_budget_the_index_gives_way_to_searching(compiled, monkeypatch, most_bytes):
    rng = np.random.default_rng(3)
    blocked, ends = rng.random((60, 60)) < 0.1, rng.integers(60, size=(2, 3000, 2))
    expected = Board(blocked, diagonal=True).costs_many(*ends)
    for module in (cost_index, cost_tables):
        monkeypatch.setattr(module, "MOST_BYTES", most_bytes)
    board = Board(blocked, diagonal=True)
    assert np.array_equal(board.costs_many(*ends), expected)
    assert built(board) == []


@pytest.mark.parametrize(("name", "after", "workers"), [("labels", 4, 1), ("tables", 3, 1), ("tables", 3, 2)])
def test_ctrl_c_while_an_index_is_built(compiled, interrupt, name, after, workers):
    rng = np.random.default_rng(0)
    blocked, ends = rng.random((600, 600)) < 0.1, rng.integers(600, size=(2, 2, 2))
    board = Board(blocked, diagonal=True)
    expected = board.costs_many(*ends)
    interrupt(lambda: with_index(board, name, workers), workers, after)
    assert built(board) == []
    assert np.array_equal(board.costs_many(*ends), expected)


def test_ctrl_c_while_pairs_climb(compiled, interrupt):
    board, ends = Board(np.zeros((200, 200))), np.random.default_rng(0).integers(200, size=(2, 5000, 2))
    tables = tables_of(board, NARROW)
    interrupt(lambda: answers(board, tables.measure, *ends))
    assert np.array_equal(answers(board, tables.measure, *ends), abs(ends[0] - ends[1]).sum(axis=1))


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("distinct", [(1, 63), (63, 3), (63, 63)])
def test_a_batch_of_many_pieces(backend, monkeypatch, distinct, workers):
    for module in (_batch, searches, cost_batches):
        monkeypatch.setattr(module, "PIECE", 16)
    rng = np.random.default_rng(0)
    blocked, rules = rng.random((7, 9)) < 0.2, {"weights": rng.integers(1, 9, (7, 9))}
    board, world, every = Board(blocked, **rules), World(blocked, **rules), list(np.ndindex(7, 9))
    expected, every = np.array([by_oracle(world, start, every) for start in every]), np.array(every)
    starts, goals = (rng.permutation(63)[rng.integers(count, size=500)] for count in distinct)
    assert np.array_equal(board.costs_many(every[starts], every[goals], workers=workers), expected[starts, goals])
    assert np.array_equal(board.cost_matrix(every, every[:5], workers=workers), expected[:, :5])
    batch = pairs_of(board, every[starts], every[goals])
    assert batch.search_count == min(len(set(starts)), len(set(goals)))
