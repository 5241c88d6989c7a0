"""Costs do not depend on the unit of the weights, and are as fine as the manual says."""

import math

import numpy as np
import pytest

from fastgrid import Board

POWERS = [-12, -10, -7, -3, -1, 1, 3, 6, 9, 11, 12]
SWAMP = np.array([[1, 1000, 1], [1, 1, 1]])


@pytest.mark.parametrize("power", POWERS)
def test_every_cost_is_multiplied_with_the_weights(backend, power):
    rng, factor = np.random.default_rng(0), 10.0**power
    blocked, weights = rng.random((11, 12)) < 0.15, rng.choice([0.3, 1, 2.7, 45, 1000], (11, 12))
    starts, goals = rng.permutation(np.argwhere(~blocked))[:12].reshape(2, -1, 2)

    def costs(factor):
        board = Board(blocked, diagonal=True, weights=weights * factor)
        for turn_cost in (0, 2.5 * factor):
            yield from board.costs_from(starts[0], turn_cost=turn_cost, max_cost=20 * factor).costs.ravel()
            yield from board.costs_many(starts, goals, turn_cost=turn_cost)
        for options in ({}, {"turn_cost": math.inf}, {"turn_cost": 7 * factor, "max_run": 3}):
            yield from (route.cost if route else math.inf for route in board.route_many(starts, goals, **options))

    assert list(costs(factor)) == pytest.approx([cost * factor for cost in costs(1)], rel=1e-6, abs=0)


@pytest.mark.parametrize("power", POWERS)
def test_a_swamp_is_avoided_and_tenths_tie_in_any_unit(backend, power):
    factor = 10.0**power
    assert Board(["..."] * 2, weights=SWAMP * factor).route((0, 0), (0, 2)).cost == float(f"4e{power}")
    weights = np.array([[1, 1.1, 2.2, 0], [0, 0, 0, 0], [0, 3.3, 0, 0]]) * factor
    assert Board(["....", ".##.", "...."], weights=weights).route((0, 0), (0, 3)).turns == 0


@pytest.mark.parametrize("step_cost", ["landing", "mean"])
@pytest.mark.parametrize("cell_size", [None, 0.0173, (28.9, 31.7)], ids=str)
def test_a_step_is_priced_to_a_millionth_of_itself(backend, step_cost, cell_size):
    rng = np.random.default_rng(1)
    diagonal = math.hypot(*np.broadcast_to(cell_size or 1, 2))
    for least in 10 ** rng.uniform(-14, 14, 100):
        weights = least * np.array([[rng.uniform(1, 2), 10 ** rng.uniform(0, 6)], [1e6, 1]])
        board = Board([".."] * 2, diagonal=True, weights=weights, step_cost=step_cost, cell_size=cell_size)
        weight = least if step_cost == "landing" else (least + weights[0, 0]) / 2
        found = board.route((0, 0), (1, 1), turn_cost=math.inf).cost
        assert found == pytest.approx(weight * diagonal, rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("weights", "cost"), [([1000] * 4, 1414.213562), ([1, 1e12, 1e12, 1.000001], 1.414215), ([1e-30, 9, 9, 1], 2**0.5)]
)
def test_neither_heavy_nor_tiny_weights_make_others_coarser_than_a_millionth(backend, weights, cost):
    board = Board([".."] * 2, diagonal=True, weights=np.reshape(weights, (2, 2)))
    assert board.route((0, 0), (1, 1)).cost == pytest.approx(cost, abs=2e-12)


def test_costs_too_large_for_the_finest_ticks_are_counted_in_coarser_ones(backend):
    board = Board(["......"], weights=[[1, 0.5, 5e12, 5e12, 5e12, 1]])
    expected = [0, 0.5, 5e12 + 0.5, 1e13 + 0.5, 1.5e13 + 0.5, 1.5e13 + 1.5]
    goals = [(0, col) for col in range(6)]
    assert board.costs_from((0, 0)).costs[0].tolist() == board.costs_many((0, 0), goals).tolist() == expected
    assert [route.cost for route in board.route_many((0, 0), goals)] == expected
    assert board.route_to_nearest((0, 0), goals[4:]).cost == expected[4]


def test_a_large_turn_cost_beside_tiny_weights(backend):
    board = Board([".."] * 2, weights=[[1, 1e-9], [0.5, 0.25]])
    assert board.route((0, 0), (1, 1), turn_cost=1e9).cost == pytest.approx(1e9 + 0.25, abs=1e-6)
    assert board.costs_many((0, 0), (1, 1), turn_cost=1e9) == pytest.approx([1e9 + 0.25], abs=1e-6)
    assert board.costs_from((0, 0), turn_cost=1e9).costs[1, 1] == pytest.approx(1e9 + 0.25, abs=1e-6)


@pytest.mark.parametrize(
    ("weights", "max_cost", "reached"),
    [
        ([2 / 3] * 5, 2, 4),
        ([2 / 3] * 5, 1.99999, 3),
        ([1, 3e11, 30.5], 3e11 + 30.5, 3),
        ([1, 3e11, 30.5], 3e11 + 30.499, 2),
        ([1, 10**7, 1], 10**7, 2),
        ([1, 0.1, 0.1, 0.1, 0.1], 0.7 - 0.4, 4),
        (np.full(12, 0.1, np.float32), 1, 11),
        ([2e-9 / 3] * 5, 2e-9, 4),
        ([2e-3 / 3] * 5 + [1e6], 2e-3, 4),
    ],
)
def test_max_cost_includes_what_is_equal_but_for_rounding(backend, weights, max_cost, reached):
    field = Board(["." * len(weights)], weights=[weights]).costs_from((0, 0), max_cost=max_cost)
    assert np.isfinite(field.costs).sum() == reached


@pytest.mark.parametrize("steps", [1, 2, 7, 29])
def test_max_cost_allows_for_the_rounding_of_diagonals_and_turns(backend, steps):
    costs = Board(np.zeros((31, 31)), diagonal=True).costs_from((0, 0), max_cost=steps * math.sqrt(2)).costs
    assert np.isfinite(costs.diagonal()).sum() == steps + 1
    staircase = ~(np.eye(31, dtype=bool) | np.eye(31, k=1, dtype=bool))
    costs = Board(staircase).costs_from((0, 0), turn_cost=2 / 3, max_cost=2 * steps + (2 * steps - 1) * 2 / 3).costs
    assert np.isfinite(costs).sum() == 2 * steps + 1


def test_a_huge_initial_cost_does_not_coarsen_the_map(backend):
    board = Board(["..."] * 2, weights=SWAMP * 1e-10)
    field = board.costs_from([(1, 2), (0, 0)], initial_costs=[1e9, 0])
    assert (field.costs[0, 2], field.nearest.min()) == (4e-10, 1)
    with pytest.raises(ValueError, match="too large for a cost map"):
        board.costs_from((0, 0), initial_costs=[1e9])


def test_a_cost_that_overflows_beside_a_cheap_corridor_is_not_taken_for_no_route(compiled):
    """The zigzag lies in the same blocks as the straight corridor, so it is searched at that one's low keys."""
    blocked = np.ones((6, 40_000), bool)
    blocked[0] = blocked[:5, 0] = blocked[2:5, ::2] = blocked[2, 1::4] = blocked[4, 3::4] = False
    board, far = Board(blocked, weights=np.resize([1, 1, 2.5], blocked.shape)), (3, 39_998)
    assert board.costs_from((0, 0), turn_cost=1e6).costs[far] > 3e10
    with pytest.raises(ValueError, match="too large for a cost map"):
        board.costs_from((0, 0), turn_cost=1e9)
    with pytest.raises(ValueError, match="too large to add"):
        board.route(far, (0, 0), turn_cost=1e9)


def test_a_raster_that_reaches_the_pole_keeps_its_precision(compiled):
    costs = np.full((10800, 3), 0.7)
    costs[:5] = 0.000101234549
    widths = 927 * np.cos(np.radians(90 - np.arange(10800) / 120))
    found = Board.from_costs(costs, cell_size=(927, widths)).costs_from((0, 0)).costs
    assert found[1, 0] == pytest.approx(927 * costs[0, 0], rel=1e-6)


def test_a_weight_that_would_drown_the_others_is_named(backend):
    with pytest.raises(ValueError, match=r"weights\[0, 1\] is 3.4.*e\+38.*no data, block those cells"):
        Board(["..."], weights=np.array([[1, 3.4e38, 2]], np.float32))
