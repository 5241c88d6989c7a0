"""What the options of a route mean, and their errors."""

import math
import weakref
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from fastgrid import Board, Direction


def test_the_better_heading_is_not_lost(backend):
    assert Board(["#..", "..."]).route((0, 2), (1, 0)).turns == 1


@pytest.mark.parametrize(("heading", "bend"), [("E", (0, 1)), (Direction.E, (0, 1)), ("s", (1, 0))])
def test_the_start_heading_goes_first(backend, heading, bend):
    route = Board(["..", ".."]).route((0, 0), (1, 1), start_heading=heading)
    assert (route.corners, route.turns) == (((0, 0), bend, (1, 1)), 1)


@pytest.mark.parametrize(("end_heading", "turns"), [(None, 0), ("E", 0), ("N", 1), ("W", 2)])
def test_a_route_of_one_cell(backend, end_heading, turns):
    route = Board([".."]).route((0, 1), (0, 1), turn_cost=3, start_heading="E", end_heading=end_heading)
    assert route
    assert (route.cells.tolist(), route.segments, route.turns, route.cost) == ([[0, 1]], 0, turns, 3 * turns)


def test_by_default_weights_decide_the_route(backend):
    board = Board(["..."] * 2, weights=[[1, 1000, 1], [1, 1, 1]])
    assert board.route((0, 0), (0, 2)).cost == board.route_many((0, 0), (0, 2))[0].cost == 4
    assert board.route((0, 0), (0, 2), turn_cost=math.inf).cost == 1001


def test_by_default_the_nearest_goal_is_the_cheapest(backend):
    assert Board(["." * 9] * 2).route_to_nearest((0, 0), [(1, 1), (0, 8)]).corners[-1] == (1, 1)


def test_a_route_does_not_keep_its_board_s_weights_alive(backend):
    board = Board(["..", ".#"], weights=np.full((2, 2), 2.0))
    weights, routes = (
        weakref.ref(board._core.weights),
        [board.route((0, 0), (0, 1)), board.costs_to((0, 0)).route((1, 0))],
    )
    del board
    assert weights() is None
    assert [route.mask.sum() for route in routes] == [2, 2]


def test_a_blocked_goal_may_be_nearer_than_the_open_field_says(backend):
    """The step onto it weighs 1, and every other 50."""
    blocked = np.zeros((1, 61), bool)
    blocked[0, 0] = True
    board = Board(blocked, weights=np.where(np.arange(61) == 59, 60, 50)[None])
    assert board.route_to_nearest((0, 30), [(0, 0), (0, 59)]).cost == 29 * 50 + 1
    assert board.route_to_nearest((0, 30), [(0, 0), (0, 59)], start_heading="W").corners[-1] == (0, 0)


def test_no_path_is_none(backend):
    assert Board([".#."]).route_many([(0, 0), (0, 0)], [(0, 2), (0, 1)])[0] is None


def test_a_tenth_and_two_tenths_tie_with_three(backend):
    weights = [[1, 0.1, 0.2, 0], [0, 0, 0, 0], [0, 0.3, 0, 0]]
    route = Board(["....", ".##.", "...."], weights=weights).route((0, 0), (0, 3), turn_cost=0)
    assert (route.turns, route.cost) == (0, 0.3)


def test_a_blocked_cell_weighs_one_whatever_is_given(backend):
    assert Board(["..#", "###"], weights=[[5, 5, math.inf], [-1, math.nan, 0]]).route((0, 0), (0, 2)).cost == 6


def test_the_mask_leaves_out_the_ring(backend):
    route = Board(["###", "###"], outside=True).route((0, 0), (0, 2))
    assert route.corners == ((0, 0), (-1, 0), (-1, 2), (0, 2))
    assert route.mask.tolist() == [[True, False, True], [False] * 3]


@pytest.mark.parametrize("turn_cost", [Fraction(1, 4), Decimal("0.25"), np.float32(0.25), 0.2500004])
def test_turn_costs_of_any_number_type(backend, turn_cost):
    assert Board(["..", ".."]).route((0, 0), (1, 1), turn_cost=turn_cost).cost == 2.25


@pytest.mark.parametrize("turn_cost", [0, 9e12, math.inf])
def test_huge_costs_off_the_best_route_do_no_harm(backend, turn_cost):
    board = Board(np.zeros((3, 4)), diagonal=True, weights=[[1] * 4, [9e12] * 4, [9e12] * 4])
    assert board.route((0, 0), (0, 3), turn_cost=turn_cost).cost == 3


OPEN = np.zeros((2, 3))
BAD = [
    (lambda: Board(OPEN, weights=np.ones((3, 2))), ValueError, r"shape \(3, 2\), but the board has shape \(2, 3\)"),
    (lambda: Board(OPEN, weights=[[1, 1, 1], [1, -1, 1]]), ValueError, r"weights\[1, 1\] is -1.0"),
    (lambda: Board(OPEN, weights=OPEN + math.nan), ValueError, "is nan"),
    (lambda: Board(OPEN, weights=OPEN + math.inf), ValueError, "must be finite"),
    (lambda: Board(OPEN, weights=[["1"] * 3] * 2), TypeError, "real numbers"),
    (lambda: Board(OPEN).route((0, 0), (0, 1), turn_cost=5e12, start_heading="W"), ValueError, "too large"),
    (lambda: Board(OPEN).route((0, 0), (0, 1), turn_cost=1e308), ValueError, "turn_cost is too large"),
    (lambda: Board(OPEN).route((0, 0), (0, 1), turn_cost=-1), ValueError, "zero or more, not -1"),
    (lambda: Board(OPEN).route((0, 0), (0, 1), turn_cost=math.nan), ValueError, "zero or more, not nan"),
    (lambda: Board(OPEN).route((0, 0), (0, 1), turn_cost="1"), TypeError, "must be a number"),
    (lambda: Board(OPEN).route((0, 0), (0, 1), start_heading="up"), ValueError, "start_heading must be one of E, W"),
    (lambda: Board(OPEN).route((0, 0), (0, 1), end_heading=8), ValueError, "end_heading must be one of"),
    (lambda: Board(OPEN).route_many([], [], end_heading="NE"), ValueError, "diagonal=True"),
    (lambda: Board(OPEN).route((0, 0), (2, 0)), IndexError, "off the board"),
]


@pytest.mark.parametrize(("call", "error", "message"), BAD, ids=[message for *_, message in BAD])
def test_bad_arguments(backend, call, error, message):
    with pytest.raises(error, match=message):
        call()
