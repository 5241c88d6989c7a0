"""Routes under every combination of options, against the oracle and step by step."""

import copy
import itertools
import math
from operator import methodcaller

import numpy as np
import pytest
from generated import boards, cells, ruled_boards
from hypothesis import assume, given
from hypothesis import strategies as st
from oracle import COMPASS, STEPS, World

from fastgrid import Board

TURN_COSTS = [0, 0, 0.1, 0.5, 1, 2, 3.3, 10, 40, 1e6, math.inf, math.inf]


def check(board, world, start, goal, options):
    route = board.route(start, goal, **options)
    walked = None if route is None else world.walk(route, start, goal, **options)
    assert walked == world.best_route(start, goal, **options)
    assert board.route(start, goal, **options) == route


def steering(rng, diagonal, *, strict=0.0, limited=0.0):
    """Options for a route. `strict` and `limited` are the chances of strict headings and of limits on runs."""
    headings = list(COMPASS if diagonal else STEPS)
    options = {"turn_cost": rng.choice(TURN_COSTS), "strict_headings": rng.random() < strict}
    for end in ("start_heading", "end_heading"):
        options[end] = rng.choice(headings) if rng.random() < (0.8 if options["strict_headings"] else 0.4) else None
    if rng.random() < limited:
        options["min_run"] = int(rng.choice([1, 2, 2, 3, 5]))
        if rng.random() < 0.6:
            options["max_run"] = options["min_run"] + int(rng.choice([0, 1, 2, 14]))
    return options


def general(board):
    """A copy of a compiled board that answers every route by the general search."""
    twin = copy.deepcopy(board)
    twin._core.routers().finest.engine.allow_only()
    return twin


def tries(blocked):
    return range(4 if blocked.size < 150 else 1)


@given(boards(), st.booleans(), st.sampled_from([None, 1, 0, 2.5]))
def test_plain_boards(backend, case, outside, weight):
    blocked, rng = case
    rules = {"outside": outside, "weights": None if weight is None else np.full(blocked.shape, weight)}
    board, world = Board(blocked, **rules), World(blocked, **rules)
    for _ in tries(blocked):
        check(board, world, *cells(rng, blocked.shape, 2), steering(rng, False))


@pytest.mark.parametrize("chances", [{}, {"strict": 1}, {"strict": 0.4, "limited": 1}], ids=["free", "strict", "runs"])
@given(ruled_boards())
def test_routes(backend, chances, case):
    blocked, rng, rules = case
    board, world = Board(blocked, **rules), World(blocked, **rules)
    for _ in tries(blocked):
        check(board, world, *cells(rng, blocked.shape, 2), steering(rng, rules["diagonal"], **chances))


@given(ruled_boards())
def test_the_general_search(compiled, case):
    blocked, rng, rules = case
    board, world = general(Board(blocked, **rules)), World(blocked, **rules)
    for _ in tries(blocked):
        check(board, world, *cells(rng, blocked.shape, 2), steering(rng, rules["diagonal"], strict=0.3, limited=0.6))


@given(ruled_boards())
def test_the_nearest_of_several_goals(backend, case):
    blocked, rng, rules = case
    board, world = Board(blocked, **rules), World(blocked, **rules)
    start, *goals = cells(rng, blocked.shape, rng.integers(2, 5))
    options = steering(rng, rules["diagonal"], strict=0.2, limited=0.2)
    route = board.route_to_nearest(start, goals, **options)
    assert route is None or route.corners[-1] in goals
    walked = route and world.walk(route, start, route.corners[-1], **options)
    assert walked == world.best_route(start, *goals, **options)


@given(ruled_boards())
def test_costs_near_the_limit(backend, case):
    """Past half of it, the quick searches hand over to the general one. Past all of it, the ticks are coarser."""
    blocked, rng, rules = case
    rules["weights"] = rng.choice([1, 2, 1e11, 2.4e12, 4.7e12], blocked.shape, p=[0.3, 0.3, 0.2, 0.1, 0.1])
    start, goal = cells(rng, blocked.shape, 2)
    options = steering(rng, rules["diagonal"], strict=0.2, limited=0.2)
    options["turn_cost"] = rng.choice([0, 3, 2e12, 4.7e12, math.inf])
    rules.pop("cell_size", None)
    board, world = Board(blocked, **rules), World(blocked, **rules)
    best = world.best_route(start, goal, **options)
    assume(rules["weights"][~blocked].min(initial=3) <= 2 and max(rules["weights"][~blocked]) > 2)
    if best is None or best[0] < 2**63:
        check(board, world, start, goal, options)
    else:
        assert board.route(start, goal, **options).cost == pytest.approx(best[0] / world.scale, rel=1e-12)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("weights", [None, [1, 2, 9], [0, 1], [0.001, 1, 10**6]], ids=str)
def test_the_wavefront_matches_the_general_search_on_mid_size_boards(compiled, diagonal, weights):
    rng = np.random.default_rng(3)
    blocked = rng.random((170, 190)) < 0.15
    blocked[40:130, 90] = True
    rules = {"diagonal": diagonal, "weights": weights and rng.choice(weights, (34, 38)).repeat(5, 0).repeat(5, 1)}
    board, world = Board(blocked, **rules), World(blocked, **rules)
    for start, goal in zip(cells(rng, blocked.shape, 8), cells(rng, blocked.shape, 8), strict=True):
        options = steering(rng, diagonal, strict=0.3)
        routes = board.route(start, goal, **options), general(board).route(start, goal, **options)
        first, second = (route and world.walk(route, start, goal, **options) for route in routes)
        assert first == second


def check_against_the_general_search(board, ends, **options):
    quick, slow = (either.route_many(*ends, **options) for either in (board, general(board)))
    assert scores(quick) == scores(slow)
    return quick


def scores(routes):
    return [route and (route.cost, route.turns) for route in routes]


LIMITS = [(1, 1), (1, 4), (3, 10), (2, 17), (9, 30), (2, None), (5, None), (11, None)]


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("weights", [None, [1, 2, 9], [0, 1], [1e-6, 3e-6], [0.001, 1, 10**4], [1, 10**6]], ids=str)
def test_the_fringe_search_matches_the_general_search_on_mid_size_boards(compiled, diagonal, weights):
    """Their runs cross several blocks, and wait between them."""
    rng, shape = np.random.default_rng(4), (70, 90)
    for (min_run, max_run), turn_cost in itertools.product(LIMITS, [0, 3, math.inf]):
        blocked, patch = rng.random(shape) < rng.choice([0, 0.02, 0.1]), rng.choice([1, 5])
        blocked[15:55, 40] = True
        rules = {"diagonal": diagonal, "outside": rng.random() < 0.3}
        if weights:
            rules["weights"] = rng.choice(weights, (70 // patch, 90 // patch)).repeat(patch, 0).repeat(patch, 1)
        if rng.random() < 0.3:
            rules["exits"] = np.where(rng.random(shape) < 0.03, rng.integers(256, size=shape), 255)
        options = steering(rng, diagonal, strict=0.3) | {"turn_cost": turn_cost, "min_run": min_run, "max_run": max_run}
        ends, world = (cells(rng, shape, 6), cells(rng, shape, 6)), World(blocked, **rules)
        routes = check_against_the_general_search(Board(blocked, **rules), ends, **options)
        for route, start, goal in zip(routes, *ends, strict=True):
            assert route is None or world.walk(route, start, goal, **options)


@pytest.mark.parametrize("limits", [{"max_run": 2, "turn_cost": 50}, {"min_run": 7, "turn_cost": 0}], ids=str)
def test_the_fringe_search_trusts_only_what_is_final_in_its_bound(compiled, limits):
    """Among walls and widely different weights, the best route often lies beyond the first wavefront."""
    rng, shape = np.random.default_rng(5), (64, 64)
    blocked = rng.random(shape) < (0.3 if "max_run" in limits else 0)
    board, starts = Board(blocked, weights=rng.integers(1, 10, shape) ** 2), rng.integers(12, 52, (1500, 2))
    check_against_the_general_search(board, (starts, starts + rng.integers(-12, 13, starts.shape)), **limits)


@pytest.mark.parametrize("turn_cost", [0, math.inf])
@pytest.mark.parametrize("dear", [10.0**power for power in range(3, 13)])
def test_a_detour_that_the_limits_force_may_outgrow_a_score(compiled, dear, turn_cost):
    """The relaxed route is cheap, so only the packets themselves meet the dear cells."""
    blocked, weights = np.zeros((5, 40), bool), np.full((5, 40), dear / 10)
    weights[2] = 1
    board, world = Board(blocked, weights=weights), World(blocked, weights=weights)
    check(board, world, (2, 0), (2, 39), {"turn_cost": turn_cost, "max_run": 20})


@pytest.mark.parametrize("turn_cost", [400, math.inf])
@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("diagonal", [False, True])
def test_the_bound_on_turns_loses_no_route(compiled, diagonal, one_way, turn_cost):
    """Only a search of some size floods for it. The general search never does."""
    rng, shape = np.random.default_rng(6), (90, 100)
    exits = np.where(rng.random(shape) < 0.1, rng.integers(256, size=shape), 255) if one_way else None
    board = Board(rng.random(shape) < 0.1, diagonal=diagonal, weights=rng.integers(1, 10, shape), exits=exits)
    ends = cells(rng, shape, 60), cells(rng, shape, 60)
    check_against_the_general_search(board, ends, turn_cost=turn_cost)


@pytest.mark.parametrize("turn_cost", [0, 3, math.inf])
@pytest.mark.parametrize("diagonal", [False, True])
def test_strict_headings_loop_back_where_that_is_cheapest(compiled, diagonal, turn_cost):
    """Among walls and dear cells, it can beat every way round."""
    rng, shape = np.random.default_rng(7), (14, 14)
    board = Board(rng.random(shape) < 0.25, diagonal=diagonal, weights=rng.choice([1, 1, 4], shape))
    ends = cells(rng, shape, 2000), cells(rng, shape, 2000)
    options = {"turn_cost": turn_cost, "start_heading": "E", "end_heading": "N", "strict_headings": True}
    check_against_the_general_search(board, ends, **options)


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_start_ringed_by_dear_cells_is_searched_from(compiled, diagonal):
    """The backward search would cover the board first, so the forward one beside it wins."""
    rng, shape = np.random.default_rng(8), (400, 400)
    weights = rng.integers(1, 4, shape)
    weights[199:202, 199:202] = 10**5
    board = Board(np.zeros(shape), diagonal=diagonal, weights=weights)
    for goal in np.add(cells(rng, (9, 9), 6), 203):
        options = steering(rng, diagonal) | {"turn_cost": rng.choice([0, 2])}
        check_against_the_general_search(board, ((200, 200), [goal]), **options)
        check_against_the_general_search(board, ((200, 200), [goal]), **options, min_run=2, max_run=3)


def test_free_turns_across_open_ground(compiled):
    """The cheapest routes fill many blocks, and cross their corners."""
    rng, shape = np.random.default_rng(9), (70, 70)
    board, ends = Board(rng.random(shape) < 0.03, diagonal=True), (cells(rng, shape, 1500), cells(rng, shape, 1500))
    check_against_the_general_search(board, ends, turn_cost=0)


@pytest.mark.parametrize("diagonal_cost", [2**0.5, 1.5, 1.01])
def test_octile_jumps_match_the_wavefront(compiled, diagonal_cost):
    """Walls of every size, on boards large enough for jumps to be cut short, and for a goal to be searched from."""
    rng = np.random.default_rng(11)
    for size in [1, 1, 2, 3, 7, 20] * 8:
        blocked = rng.random(rng.integers(2, 40, 2)) < rng.choice([0.005, 0.03, 0.1, 0.2, 0.35])
        blocked, rules = blocked.repeat(size, 0).repeat(size, 1), {"outside": rng.random() < 0.3}
        ends = rng.choice(np.argwhere(~blocked), (2, 25))
        found = []
        for method in ("octile jumps", "wavefront"):
            board = Board(blocked, diagonal=True, diagonal_cost=diagonal_cost, **rules)
            board._core.routers().finest.engine.allow_only(method)
            found.append(board.route_many(*ends, turn_cost=0))
        assert scores(found[0]) == scores(found[1])
        assert not any(blocked[route.mask].any() for route in found[0] if route)


def by_both_wavefronts(blocked, rules, ask):
    found = []
    for method in ("narrow wavefront", "wavefront"):
        board = Board(blocked, **rules)
        board._core.routers().finest.engine.allow_only(method)
        found.append(ask(board))
        assert board._core.routers().finest.engine.answered_by == method
    return found


@pytest.mark.parametrize("turn_cost", [0, 2.5, 10])
@pytest.mark.parametrize("kind", ["diagonal", "plain", "weighted"])
def test_the_narrow_wavefront_matches_the_wide_one(compiled, kind, turn_cost):
    """Unlike its tests against SciPy, this one also runs on emulated CPUs."""
    rng, shape = np.random.default_rng(15), (83, 129)
    blocked = rng.random(shape) < 0.2
    rules = {"diagonal": kind == "diagonal", "weights": rng.integers(1, 10, shape) if kind == "weighted" else None}
    starts, goals = rng.choice(np.argwhere(~blocked), (2, 30))
    narrow, wide = by_both_wavefronts(blocked, rules, lambda b: b.route_many(starts, goals, turn_cost=turn_cost))
    assert scores(narrow) == scores(wide)
    maps = by_both_wavefronts(blocked, rules, lambda b: b.costs_from(starts[:2], turn_cost=turn_cost).costs)
    assert np.array_equal(*maps)


def test_a_route_out_of_a_tunnel_is_found_from_inside_it(compiled):
    """The search from the other end would have to cover the board first."""
    blocked = np.zeros((1400, 1400), bool)
    blocked[699:704, 699:1390] = True
    blocked[700, 700:1389] = blocked[702, 699:1389] = blocked[701, 1388] = False
    for ends in [(700, 700), (704, 690)], [(704, 690), (700, 700)]:
        narrow, wide = by_both_wavefronts(blocked, {"diagonal": True}, methodcaller("route", *ends, turn_cost=10))
        assert (narrow.cost, narrow.turns, narrow.corners[0]) == (wide.cost, wide.turns, ends[0])


@pytest.mark.parametrize("turn_cost", [0, 3, 20])
@pytest.mark.parametrize("diagonal", [False, True])
def test_searches_from_both_ends_match_the_general_search(compiled, diagonal, turn_cost):
    """The ends are far apart over heavy ground. Some are blocked, walled in, or on either side of a wall."""
    rng, shape = np.random.default_rng(12), (110, 130)
    blocked = rng.random(shape) < 0.25
    blocked[:, 100] = True
    exits = np.where(rng.random(shape) < 0.02, rng.integers(256, size=shape), 255)
    board = Board(blocked, diagonal=diagonal, weights=rng.integers(1, 10, shape), exits=exits, step_cost="mean")
    for headings in ({}, {"start_heading": "W", "end_heading": "N"}):
        ends = cells(rng, shape, 60), cells(rng, shape, 60)
        check_against_the_general_search(board, ends, turn_cost=turn_cost, **headings)


@pytest.mark.parametrize("diagonal", [False, True])
def test_after_a_few_pairs_across_a_wall_no_more_are_searched_for(compiled, diagonal):
    rng, shape = np.random.default_rng(13), (400, 400)
    blocked = (rng.random((100, 100)) < 0.1).repeat(4, 0).repeat(4, 1)
    blocked[:, 200] = True
    board, sweep = Board(blocked, diagonal=diagonal), Board(blocked, diagonal=diagonal)
    answered_by = []
    for start, goal in zip(cells(rng, shape, 120), cells(rng, shape, 120), strict=True):
        route = board.route(start, goal, turn_cost=0)
        assert (route is None) == (sweep.segments(start, goal) is None)
        if route is None and not (blocked[start] or blocked[goal]):
            answered_by.append(board._core.routers().finest.engine.answered_by)
    assert "jump" in answered_by[0]
    assert answered_by[-10:] == ["wavefront"] * 10


@pytest.mark.parametrize(("min_run", "answered_by"), [(3, "dead end"), (56, "fringe")])
def test_a_goal_that_cannot_be_entered_is_found_out_from_there(compiled, min_run, answered_by):
    """A long dead end is past the first look, so the fringe search looks again."""
    blocked = np.zeros((300, 300), bool)
    blocked[151:, [149, 151]] = blocked[150 + 5 * min_run // 2, 150] = True
    board = Board(blocked)
    assert board.route((140, 140), (150, 150), min_run=min_run, end_heading="N", strict_headings=True) is None
    assert board._core.routers().finest.engine.answered_by == answered_by
    assert board.route((90, 90), (150, 150), min_run=min_run, end_heading="S", strict_headings=True).turns == 1


@pytest.mark.parametrize("limits", [{}, {"min_run": 3}, {"max_run": 5}], ids=str)
@pytest.mark.parametrize("turn_cost", [0, math.inf])
@pytest.mark.parametrize("diagonal", [False, True])
def test_a_wide_range_of_weights_does_not_need_the_general_search(compiled, diagonal, turn_cost, limits):
    rng, shape = np.random.default_rng(14), (120, 120)
    board = Board(
        rng.random(shape) < 0.05, diagonal=diagonal, weights=rng.integers(1, 10**8, shape), blocked_ends=False
    )
    for ends in rng.choice(np.argwhere(~board.blocked), (3, 2)):
        check_against_the_general_search(board, ends[:, None], turn_cost=turn_cost, **limits)
        assert board._core.routers().finest.engine.answered_by != "general"


def test_a_saving_of_one_tick_beats_a_turn_however_large_the_cost(compiled):
    """The costs leave no bits to count turns in, so a turn and a tick are level in the fringe search's second pass."""
    board = Board(np.zeros((3, 3)), weights=[[1, 1, 1.000001], [1, 1, 1], [1.000001, 1, 2e11]])
    assert board.route((0, 0), (2, 2), start_heading="E", end_heading="S", max_run=2).turns == 3


def test_long_runs_stray_beyond_the_first_wavefront(compiled):
    """A route walked back pays for its start, and not for its goal. The search, and its bound, are quite different."""
    rng, shape = np.random.default_rng(10), (120, 120)
    weights, (starts, goals) = rng.integers(1, 10, shape) ** 2, np.add(cells(rng, (30, 30), 400), 45).reshape(2, -1, 2)
    board = Board(np.zeros(shape), weights=weights)
    there, back = (board.route_many(*ends, turn_cost=0, min_run=13) for ends in ((starts, goals), (goals, starts)))
    assert scores(there) == scores(general(board).route_many(starts, goals, turn_cost=0, min_run=13))
    difference = [first.cost - second.cost for first, second in zip(there, back, strict=True)]
    assert difference == (weights[tuple(goals.T)] - weights[tuple(starts.T)]).tolist()


@pytest.mark.parametrize("share", [0, 0.0005, 0.01, 0.2, 0.36])
def test_jumps_match_the_wavefront_on_large_boards(compiled, share):
    """Exits force the wavefront. The boards outgrow the jumps' first limits and the bound's budget."""
    rng = np.random.default_rng(2)
    blocked = rng.random((400, 420)) < share
    blocked[100:300, 200] = blocked[150, 120:330] = True
    jumps, steps, world = Board(blocked), Board(blocked, exits=np.full(blocked.shape, 255)), World(blocked)
    for start in cells(rng, (40, 40), 24):
        start = start[0] + 130, start[1] + 180
        goal = tuple(np.clip(start + rng.integers(-1, 2, 2) * rng.choice([3, 20, 200], 2), 0, 399).tolist())
        options = {"turn_cost": rng.choice(TURN_COSTS), "end_heading": rng.choice([None, None, *STEPS])}
        routes = [board.route(start, goal, **options) for board in (jumps, steps)]
        first, second = (route and world.walk(route, start, goal, **options) for route in routes)
        assert first == second
        assert (first is None) == (jumps.segments(start, goal) is None)
        if first and options == {"turn_cost": math.inf, "end_heading": None}:
            assert routes[0].segments == jumps.segments(start, goal)
