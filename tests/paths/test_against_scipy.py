"""Routes, cost maps and batches on boards of many blocks, under every mix of rules, against SciPy's Dijkstra.

FASTGRID_SCIPY_BOARDS sets how many boards each test takes.
"""

import math
import os
from collections import Counter

import numpy as np
import pytest
from generated import cells, pricing_rules
from oracle import COMPASS, STEPS
from ruled_boards import EXITS

from fastgrid import Board, Direction

StateGraph = pytest.importorskip("state_graph", reason="it needs SciPy").StateGraph

BOARDS = int(os.environ.get("FASTGRID_SCIPY_BOARDS", "60"))
WEIGHTS = [
    None,
    None,
    [2.5],
    [1] * 40 + [6],
    [1, 2, 9],
    [0, 1],
    [0.1, 0.2, 0.3],
    [40, 50],
    [0.001, 1, 1000],
    [1, 65535],
]


def random_board(seed, largest=100, **fixed):
    """Sparse rules are as likely as dense ones, since each hides what the other shows."""
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(9, rng.choice([30, 30, largest]) + 1, 2).tolist())
    blocked = rng.random(shape) < rng.choice([0, 0, 0.01, 0.1, 0.25, 0.4])
    if rng.random() < 0.15:
        blocked[:, shape[1] // 2] = True
    diagonal = fixed.get("diagonal", rng.random() < 0.6)
    rules = {"diagonal": diagonal, "outside": rng.random() < 0.2, "blocked_ends": rng.random() < 0.8}
    rules["exits"] = EXITS[rng.choice(["none", "a few doors", *EXITS])](rng, shape)
    rules["cut_corners"] = diagonal and rng.random() < 0.4
    if (weights := WEIGHTS[rng.integers(len(WEIGHTS))]) is not None:
        rules["weights"] = rng.choice(weights, shape)
    if diagonal and rng.random() < 0.3:
        rules["diagonal_cost"] = rng.choice([1, 1.5, 2])
    return blocked, pricing_rules(rng, shape, rules) | fixed, rng


def steering(rng, diagonal, strict=False, limited=False, free=False):
    if free:
        return {"turn_cost": 0}
    options = {"turn_cost": rng.choice([0, 0, 0, 0.5, 10, 400, math.inf]), "strict_headings": strict}
    for end in ("start_heading", "end_heading"):
        options[end] = rng.choice(list(COMPASS if diagonal else STEPS)) if strict or rng.random() < 0.2 else None
    if limited:
        options["min_run"], options["max_run"] = [(1, 2), (2, None), (3, None), (2, 4)][rng.integers(4)]
    return options


def check_routes(board, graph, rng, options, count=12):
    """Returns who answered. The goals are a few near the start, and some anywhere."""
    start, *goals = cells(rng, board.shape, count)
    goals += map(tuple, np.clip(start + rng.integers(-3, 4, (3, 2)), 0, np.subtract(board.shape, 1)).tolist())
    goals = [goal for goal in goals if goal != start]
    costs, turns = graph.best_routes(start)
    expected = [(costs[goal], turns[goal]) for goal in goals]
    answered_by = Counter()
    for goal, best in zip(goals, expected, strict=True):
        route = board.route(start, goal, **options)
        assert score(route) == best
        assert route is None or (route.corners[0], route.corners[-1]) == (start, goal)
        assert route is None or np.isfinite(graph.ticks_of_steps(route.cells[:-1], route.cells[1:])).all()
        if route is not None or board.blocked_ends:
            answered_by[getattr(board._core.routers().finest.engine, "answered_by", None)] += 1
    assert list(map(score, board.route_many(start, goals, **options))) == expected
    order = slice(None, None, -1 if options["turn_cost"] == math.inf else 1)
    assert score(board.route_to_nearest(start, goals, **options)) == min(expected, key=lambda best: best[order])
    return answered_by


def score(route):
    return (math.inf, math.inf) if route is None else (route.cost, route.turns)


PLAIN = {"diagonal": False, "cut_corners": False, "diagonal_cost": 2**0.5, "exits": None, "weights": None}
FORCED = {
    # name: the searches allowed, the board's fixed rules, the steering, and the searches that may answer besides
    "jump points": (["jump points"], PLAIN | {"cell_size": None}, {}, []),
    "octile jumps": (["octile jumps"], PLAIN | {"cell_size": None, "diagonal": True}, {"free": True}, ["general"]),
    "direct": (["direct"], {"weights": None}, {}, ["general"]),
    "wavefront": (["wavefront"], {}, {}, []),
    "wavefront, strict": (["wavefront"], {}, {"strict": True}, ["general"]),
    "dead end": (["dead end"], {}, {"strict": True, "limited": True}, ["general"]),
    "fringe": (["fringe"], {}, {"limited": True}, []),
    "fringe, strict": (["fringe"], {}, {"strict": True}, []),
    "general": ([], {}, {}, []),
    "general, limited": ([], {}, {"strict": True, "limited": True}, []),
}


@pytest.mark.parametrize("name", FORCED)
def test_each_search_in_turn(compiled, name):
    allowed, fixed, steered, besides = FORCED[name]
    answered_by = Counter()
    for seed in range(BOARDS // (2 if "limited" in steered else 1)):
        blocked, rules, rng = random_board([1, seed], 50 if "limited" in steered else 100, **fixed)
        board, options = Board(blocked, **rules), steering(rng, rules["diagonal"], **steered)
        board._core.routers().finest.engine.allow_only(*allowed)
        answered_by += check_routes(board, StateGraph(blocked, rules, **options), rng, options)
    wanted = name.partition(",")[0]
    assert answered_by[wanted] >= BOARDS // 2
    assert set(answered_by) <= {wanted, *besides}


def test_routes_by_the_selector_s_own_choice(backend):
    for seed in range(BOARDS if backend == "compiled" else BOARDS // 6):
        blocked, rules, rng = random_board([2, seed], 100 if backend == "compiled" else 20)
        options = steering(rng, rules["diagonal"], rng.random() < 0.15, rng.random() < 0.15)
        check_routes(Board(blocked, **rules), StateGraph(blocked, rules, **options), rng, options, count=5)


@pytest.mark.parametrize("backward", [False, True], ids=["from", "to"])
def test_cost_maps(backend, backward):
    for seed in range(2 * BOARDS if backend == "compiled" else BOARDS // 2):
        blocked, rules, rng = random_board([3, seed], 100 if backend == "compiled" else 30)
        turn_cost, sources = rng.choice([0, 0, 0, 0.5, 10]), cells(rng, blocked.shape, rng.integers(1, 5))
        sources += [(row, max(col - int(rng.integers(3)), 0)) for row, col in sources[:1]]
        initial = rng.integers(0, 30, len(sources)) / 2 if rng.random() < 0.5 else None
        board, graph = Board(blocked, **rules), StateGraph(blocked, rules, turn_cost)
        if backend == "compiled":
            board._core.routers().finest.engine.allow_only("wavefront")  # the kernel for small boards has its own tests
        by_source = np.array([graph.ticks_between(source, backward) for source in sources])
        for ticks, source in zip(by_source, sources, strict=True):
            own = ticks[source]
            ticks[blocked] = math.inf
            ticks[source] = own
        by_source += 0 if initial is None else np.rint(initial * graph.scale)[:, None, None]
        by_source /= graph.scale
        field = (board.costs_to if backward else board.costs_from)(sources, turn_cost=turn_cost, initial_costs=initial)
        assert np.array_equal(field.costs, by_source.min(axis=0))
        for cell in cells(rng, blocked.shape, 3) + sources:
            check_route_of_map(field, cell, graph, backward, sources, initial)
        if turn_cost == 0:
            check_flow(field, by_source, sources, graph, backward)


@pytest.mark.parametrize("diagonal", [False, True])
def test_cost_maps_of_mazes(compiled, diagonal):
    rng = np.random.default_rng(5)
    for _ in range(BOARDS // 10):
        blocked = rng.random(rng.integers(130, 200, 2)) < 0.35
        blocked[::2, ::2], blocked[1::2, 1::2] = False, True
        rules = {"diagonal": diagonal, "weights": np.full(blocked.shape, rng.choice([1, 0.3, 0]))}
        board, graph, sources = Board(blocked, **rules), StateGraph(blocked, rules), 2 * rng.integers(60, size=(3, 2))
        expected = np.min([graph.ticks_between(tuple(source)) for source in sources], axis=0) / graph.scale
        max_cost = rng.choice([math.inf, 30])
        expected[blocked | (expected > max_cost)] = math.inf
        assert np.array_equal(board.costs_to(sources, max_cost=max_cost).costs, expected)
        assert board._core.routers().finest.engine.answered_by == "breadth first"


@pytest.mark.parametrize("diagonal", [False, True])
def test_routes_through_mazes(compiled, diagonal):
    """From a bare lattice of pillars, where nearly all routes tie, to one so blocked that most pairs have none."""
    rng, answered_by = np.random.default_rng(6), Counter()
    for _ in range(BOARDS // 5):
        blocked = rng.random(rng.integers(70, 120, 2)) < rng.choice([0, 0.05, 0.3, 0.45, 0.55])
        blocked[::2, ::2], blocked[1::2, 1::2] = False, True
        rules = {"diagonal": diagonal, "weights": np.full(blocked.shape, rng.choice([1, 1, 0.3, 0]))}
        board, graph = Board(blocked, **rules), StateGraph(blocked, rules)
        for _ in range(3):
            answered_by += check_routes(board, graph, rng, {"turn_cost": 0}, count=20)
    assert answered_by["breadth first"] > BOARDS


def check_route_of_map(field, cell, graph, backward, sources, initial):
    route = field.route(cell)
    assert (math.inf if route is None else route.cost) == field.costs[cell]
    if route is not None:
        near, far = route.corners[-1 if backward else 0], route.corners[0 if backward else -1]
        own = min(0 if initial is None else initial[at] for at, source in enumerate(sources) if source == near)
        walked = graph.ticks_of_steps(route.cells[:-1], route.cells[1:]).sum() + route.turns * graph.turn_ticks
        assert (far, (walked + round(own * graph.scale)) / graph.scale) == (cell, route.cost)


def check_flow(field, by_source, sources, graph, backward):
    """Every step is allowed, accounts for its cell's cost and keeps its source, and no steps go in a circle."""
    nearest, directions, costs = field.nearest, field.directions, field.costs
    reached = np.isfinite(costs)
    assert np.array_equal(nearest >= 0, reached)
    assert np.array_equal(np.take_along_axis(by_source, nearest[None], 0)[0][reached], costs[reached])
    assert all(
        sources[nearest[row, col]] == (row, col) for row, col in np.argwhere(reached & (directions < 0)).tolist()
    )
    here = np.argwhere(directions >= 0)
    there = here + np.array([way.step for way in Direction])[directions[directions >= 0]]
    inside = ((there >= 0) & (there < costs.shape)).all(axis=1)
    assert inside.all() or graph.free[1, 1]
    here, there = here[inside], there[inside]
    ticks = np.rint(costs * graph.scale)
    steps = graph.ticks_of_steps(here, there) if backward else graph.ticks_of_steps(there, here)
    assert np.array_equal(ticks[tuple(here.T)], ticks[tuple(there.T)] + steps)
    assert np.array_equal(nearest[tuple(here.T)], nearest[tuple(there.T)])
    parents = np.arange(costs.size)
    parents[np.ravel_multi_index(here.T, costs.shape)] = np.ravel_multi_index(there.T, costs.shape)
    ends = parents
    for _ in range(costs.size.bit_length()):
        ends = ends[ends]
    assert np.array_equal(parents[ends], ends)


def test_batches(backend):
    for seed in range(BOARDS if backend == "compiled" else BOARDS // 10):
        blocked, rules, rng = random_board([4, seed], 100 if backend == "compiled" else 20)
        turn_cost, starts, goals = rng.choice([0, 0, 3]), cells(rng, blocked.shape, 5), cells(rng, blocked.shape, 12)
        board, graph = Board(blocked, **rules), StateGraph(blocked, rules, turn_cost)
        expected = np.array([graph.ticks_between(start)[tuple(np.transpose(goals))] for start in starts]) / graph.scale
        for column in range(0, len(goals) - 4):  # single pairs, which may learn of closed regions
            found = board.costs_many(starts, goals[column : column + 5], turn_cost=turn_cost)
            assert np.array_equal(found, expected.diagonal(column))
        assert np.array_equal(board.cost_matrix(starts, goals, turn_cost=turn_cost), expected)
        assert np.array_equal(board.cost_matrix(starts, goals[:3], turn_cost=turn_cost), expected[:, :3])
