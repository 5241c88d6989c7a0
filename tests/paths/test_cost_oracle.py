"""Cost maps, batches and matrices under every combination of options, against the oracle."""

import math

import numpy as np
import pytest
from generated import boards, cells, ruled_boards, serpentine
from hypothesis import assume, given
from hypothesis import strategies as st
from oracle import World

from fastgrid import Board
from fastgrid._paths.cost_planner import Searches

TURN_COSTS = [0, 0, 0, 0.1, 1, 10, 1e6]


def expected_matrix(world, starts, goals, turn_cost):
    rows = [world.costs_from(start, turn_cost) for start in starts]
    return np.array([[row.get(goal, math.inf) for goal in goals] for row in rows])


@given(ruled_boards())
def test_costs_from(backend, case):
    blocked, rng, rules = case
    board, world, turn_cost = Board(blocked, **rules), World(blocked, **rules), rng.choice(TURN_COSTS)
    sources = cells(rng, blocked.shape, rng.integers(1, 3))
    expected = expected_matrix(world, sources, list(np.ndindex(blocked.shape)), turn_cost).min(axis=0)
    expected = expected.reshape(blocked.shape)
    expected[blocked] = math.inf
    for source in filter(world.may_end, sources):
        expected[source] = 0
    max_cost = rng.choice([math.inf, rng.choice(expected.ravel())])
    field = board.costs_from(sources, turn_cost=turn_cost, max_cost=max_cost)
    assert np.array_equal(field.costs, np.where(expected <= max_cost, expected, math.inf))
    for cell in cells(rng, blocked.shape, 4):
        route = field.route(cell)
        assert (math.inf if route is None else route.cost) == field.costs[cell]
        if route is not None:
            assert route.corners[0] in sources
            world.walk(route, route.corners[0], cell, turn_cost)


@given(ruled_boards())
def test_costs_to(backend, case):
    blocked, rng, rules = case
    board, world, turn_cost = Board(blocked, **rules), World(blocked, **rules), rng.choice(TURN_COSTS)
    goals = cells(rng, blocked.shape, rng.integers(1, 4))
    field = board.costs_to(goals, turn_cost=turn_cost)
    for cell in cells(rng, blocked.shape, 4 if blocked.size < 150 else 1):
        expected = expected_matrix(world, [cell], goals, turn_cost).min()
        assert field.costs[cell] == (math.inf if blocked[cell] and cell not in goals else expected)
        route = field.route(cell)
        assert (math.inf if route is None else route.cost) == field.costs[cell]
        if route is not None:
            assert route.corners[-1] in goals
            world.walk(route, cell, route.corners[-1], turn_cost)


@given(ruled_boards())
def test_batches_and_matrices(backend, case):
    """Single pairs, searches from each start, and searches from each goal."""
    blocked, rng, rules = case
    board, world, turn_cost = Board(blocked, **rules), World(blocked, **rules), rng.choice(TURN_COSTS)
    starts, goals = cells(rng, blocked.shape, 2), cells(rng, blocked.shape, 9)
    expected = expected_matrix(world, starts, goals, turn_cost)
    assert np.array_equal(board.cost_matrix(starts, goals, turn_cost=turn_cost), expected)
    assert np.array_equal(board.cost_matrix(starts, goals[:1], turn_cost=turn_cost), expected[:, :1])
    assert np.array_equal(board.costs_many(starts, goals[:2], turn_cost=turn_cost), expected.diagonal())
    which = rng.integers(2, size=9)
    found = board.costs_many(np.array(starts)[which], goals, turn_cost=turn_cost)
    assert np.array_equal(found, expected[which, range(9)])


def with_index(board, name, threads=1):
    """Build one kind of index, whether or not it would pay. False if the board cannot have it."""
    planner, free = board._costs(), np.argwhere(~board.blocked).astype(np.int32, order="C")
    if not len(free) or planner._owed[name] == math.inf:
        return False
    planner._owed = dict.fromkeys(planner._owed, math.inf) | {name: 0}
    planner._build([name], Searches(free, free, None, 0), 60, threads)
    return getattr(planner, f"_{name}") is not None


@given(boards(), st.booleans(), st.booleans(), st.sampled_from([1, 1, 0.25, 7]), st.sampled_from([2**0.5, 1.1, 1.9]))
def test_hub_labels(compiled, case, outside, diagonal, weight, diagonal_cost):
    blocked, rng = case
    rules = {"outside": outside and weight == 1, "diagonal": diagonal, "weights": np.full(blocked.shape, weight)}
    rules |= {"blocked_ends": rng.random() < 0.8} | ({"diagonal_cost": diagonal_cost} if diagonal else {})
    board, world = Board(blocked, **rules), World(blocked, **rules)
    assert with_index(board, "labels") == (not blocked.all())
    starts, goals = cells(rng, blocked.shape, 2), list(np.ndindex(blocked.shape))
    for start, expected in zip(starts, expected_matrix(world, starts, goals, 0), strict=True):
        found = [board.costs_many(start, goals[at : at + 100]) for at in range(0, len(goals), 100)]
        assert np.array_equal(np.concatenate(found), expected)
    assert np.array_equal(board.costs_many(starts, goals[-1]), expected_matrix(world, starts, goals[-1:], 0).ravel())


@given(ruled_boards())
def test_landmarks(compiled, case):
    blocked, rng, rules = case
    board, world, turn_cost = Board(blocked, **rules), World(blocked, **rules), rng.choice(TURN_COSTS)
    assume(with_index(board, "landmarks"))
    start, *goals = cells(rng, blocked.shape, 12)
    found = [board.costs_many(start, goal, turn_cost=turn_cost)[0] for goal in goals]
    assert found == expected_matrix(world, [start], goals, turn_cost)[0].tolist()


def mid_size(kind):
    rng = np.random.default_rng(4)
    if kind == "wide":  # longer than a clearance that a byte holds
        return rng.random((40, 1100)) < 0.0006
    return (rng.random((60, 70)) < 0.2).repeat(2, 0).repeat(2, 1) if kind == "blocks" else serpentine(101, 90)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("kind", ["blocks", "wide", "serpentine"])
def test_hub_labels_match_searches_on_mid_size_boards(compiled, kind, diagonal, threads):
    """More pairs than a reader can number before it must clear its costs."""
    blocked = mid_size(kind)
    indexed, searched, rng = (
        Board(blocked, diagonal=diagonal),
        Board(blocked, diagonal=diagonal),
        np.random.default_rng(0),
    )
    assert with_index(indexed, "labels", threads)
    sources, goals = np.array(cells(rng, blocked.shape, 4)), np.array(cells(rng, blocked.shape, 6000))
    which = rng.integers(4, size=6000)
    expected = searched.cost_matrix(sources, goals)[which, range(6000)]
    assert searched._costs()._labels is None
    found = np.empty(6000)
    spans = np.arange(6000)[:, None] + np.array([0, 1], np.int64)
    indexed._costs()._look_up(Searches(sources[which].astype(np.int32), goals.astype(np.int32), spans, 0), found)
    assert np.array_equal(found, expected)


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
