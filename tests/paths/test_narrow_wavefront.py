"""The wavefront in 32-bit lanes, against SciPy's Dijkstra. FASTGRID_SCIPY_BOARDS sets how many boards a test takes."""

import math
import os
from collections import Counter

import numpy as np
import pytest

from fastgrid import Board

StateGraph = pytest.importorskip("state_graph", reason="it needs SciPy").StateGraph

BOARDS = int(os.environ.get("FASTGRID_SCIPY_BOARDS", "60"))
NARROW = "narrow wavefront"
TURN_COSTS = [0, 0, 0.001, 0.3, 1, 2.5, 10, 10, 100]


def random_board(seed):
    """Sides at and around a whole number of blocks, with one weight, or whole weights and no diagonals."""
    rng = np.random.default_rng(seed)
    shape, size = rng.choice([2, 15, 16, 17, 31, 32, 33, 48, 70, 97], 2), rng.choice([1, 1, 3])
    walls = rng.random(shape) < rng.choice([0, 0.01, 0.1, 0.25, 0.38])
    blocked = walls.repeat(size, 0).repeat(size, 1)[: shape[0], : shape[1]]
    blocked[0, 0] = blocked[-1, -1] = False
    rules = {"diagonal": bool(rng.random() < 0.6)}
    if rules["diagonal"]:
        rules |= {
            "cut_corners": bool(rng.random() < 0.3),
            "diagonal_cost": rng.choice([2**0.5, 2**0.5, 1, 1.4, 1.77, 2]),
        }
    if not rules["diagonal"] and rng.random() < 0.7:
        weights = [[1, 2, 9], [1] * 30 + [6], [40, 50], [1, 255]][rng.integers(4)]
        rules["weights"] = rng.choice(weights, shape).astype(rng.choice([np.uint8, np.float64]))
    elif rng.random() < 0.3:
        rules["weights"] = np.full(shape, rng.choice([0.3, 7]))
    return blocked, rules, rng


def forced(blocked, rules):
    board = Board(blocked, **rules)
    engine = board._core.routers().finest.engine
    engine.allow_only(NARROW)
    return board, engine


def free_cells(rng, blocked, count):
    return list(dict.fromkeys(map(tuple, rng.choice(np.argwhere(~blocked), count).tolist())))


def expected_map(blocked, rules, sources, turn_cost, backward=False):
    graph = StateGraph(blocked, rules, turn_cost)
    costs = np.min([graph.ticks_between(source, backward) for source in sources], axis=0) / graph.scale
    costs[blocked] = math.inf
    return costs


def check_route(route, graph, cost, turns):
    assert ((route.cost, route.turns) if route else (math.inf, math.inf)) == (cost, turns)
    if route is not None:
        assert np.isfinite(graph.ticks_of_steps(route.cells[:-1], route.cells[1:])).all()


def test_routes(compiled):
    answered_by = Counter()
    for seed in range(2 * BOARDS):
        blocked, rules, rng = random_board([1, seed])
        turn_cost, (start, *goals) = rng.choice([*TURN_COSTS, math.inf]), free_cells(rng, blocked, 12)
        (board, engine), graph = forced(blocked, rules), StateGraph(blocked, rules, turn_cost)
        costs, turns = graph.best_routes(start)
        for goal in goals:
            route = board.route(start, goal, turn_cost=turn_cost)
            check_route(route, graph, costs[goal], turns[goal])
            assert route is None or (route.corners[0], route.corners[-1]) == (start, goal)
            answered_by[engine.answered_by] += 1
    assert answered_by[NARROW] > 0.9 * answered_by.total()


@pytest.mark.parametrize("backward", [False, True], ids=["from", "to"])
def test_cost_maps(compiled, backward):
    answered_by = Counter()
    for seed in range(2 * BOARDS):
        blocked, rules, rng = random_board([2, seed])
        (board, engine), sources = forced(blocked, rules), free_cells(rng, blocked, rng.integers(1, 4))
        turn_cost = rng.choice(TURN_COSTS)
        expected = expected_map(blocked, rules, sources, turn_cost, backward)
        max_cost = rng.choice([math.inf, rng.choice(expected[np.isfinite(expected)])])
        expected[expected > max_cost] = math.inf
        found = (board.costs_to if backward else board.costs_from)(sources, turn_cost=turn_cost, max_cost=max_cost)
        assert np.array_equal(found.costs, expected)
        answered_by[engine.answered_by] += 1
    assert answered_by[NARROW] > 0.9 * answered_by.total()


def zigzag(length):
    """Every step of its one corridor is diagonal, if corners may be cut."""
    blocked = np.ones((20, length), bool)
    blocked[abs(np.arange(length) % 38 - 19), np.arange(length)] = False
    return blocked


@pytest.mark.parametrize(
    ("diagonal_cost", "turn_cost", "last"),
    [(2**0.5, 0, "wavefront"), (1.618034, 0.5, "wavefront"), (1.999, 0.007, NARROW)],
)
def test_costs_stay_exact_up_to_the_end_of_the_range_and_past_it(compiled, diagonal_cost, turn_cost, last):
    """The corridor is folded, so that the board's size gives no warning of the route's length."""
    rules = {"diagonal": True, "cut_corners": True, "diagonal_cost": diagonal_cost}
    blocked = np.vstack([np.pad(zigzag(229), [(0, 1), (2, 2)], constant_values=True)] * 110)
    blocked[19::21, [0, 1, -2, -1]] = False
    for fold in range(109):
        blocked[19 + 21 * fold : 41 + 21 * fold, -1 if fold % 2 else 0] = False
    (board, engine), start = forced(blocked, rules), (19, 232)
    expected, answered_by = expected_map(blocked, rules, [start], turn_cost), []
    for max_cost in (200, 2500, 9000, 13_000, 20_000, math.inf):
        found = board.costs_from(start, turn_cost=turn_cost, max_cost=max_cost).costs
        assert np.array_equal(found, np.where(expected <= max_cost, expected, math.inf))
        answered_by.append(engine.answered_by)
    assert (answered_by[0], answered_by[-1]) == (NARROW, last)


@pytest.mark.parametrize(
    ("rules", "turn_cost", "method"),
    [
        ({"diagonal": True}, 10, NARROW),
        ({"diagonal": True}, math.inf, NARROW),
        ({"diagonal": True}, 0, "octile jumps"),
        ({"diagonal": True}, 1000, "wavefront"),
        ({"diagonal": True, "outside": True}, 10, "wavefront"),
        ({}, 10, "jump points"),
        ({"weights": [1, 2]}, 10, NARROW),
        ({"weights": [1, 2], "diagonal": True}, 10, "wavefront"),
        ({"weights": [1, 2], "step_cost": "mean"}, 10, "wavefront"),
        ({"weights": [0, 2]}, 10, "wavefront"),
        ({"weights": [1, 2.5]}, 10, "wavefront"),
    ],
)
def test_the_selector_takes_it_only_where_it_suits(compiled, rules, turn_cost, method):
    blocked = np.zeros((150, 150), bool)
    blocked[20:130, 60:90] = True
    if "weights" in rules:  # the odd one comes last, after many that are whole
        rules = rules | {"weights": np.append(np.full(blocked.size - 1, rules["weights"][0]), rules["weights"][1])}
        rules["weights"] = rules["weights"].reshape(blocked.shape)
    board, graph = Board(blocked, **rules), StateGraph(blocked, rules, turn_cost)
    costs, turns = graph.best_routes((75, 10))
    check_route(board.route((75, 10), (70, 140), turn_cost=turn_cost), graph, costs[70, 140], turns[70, 140])
    assert board._core.routers().finest.engine.answered_by == method


def test_the_fewest_turns_are_found_where_a_high_price_for_them_is_not_enough(compiled):
    """A staircase is the short way, and the way with fewer turns is a thousand steps longer."""
    blocked = np.ones((600, 40), bool)
    blocked[:, :3] = blocked[:, -3:] = blocked[-3:] = False
    blocked[:3, :18] = blocked[:20, 15:18] = blocked[17:20, 15:27] = blocked[:20, 24:27] = blocked[:3, 24:] = False
    board, graph = Board(blocked, diagonal=True), StateGraph(blocked, {"diagonal": True}, math.inf)
    costs, turns = graph.best_routes((1, 1))
    route = board.route((1, 1), (1, 38))
    check_route(route, graph, costs[1, 38], turns[1, 38])
    assert route.length > 1000
