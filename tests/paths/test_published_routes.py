"""Other people's boards, and the answers published with them."""

import json
import os

import numpy as np
import pytest

from fastgrid import Board
from fastgrid.formats import read_map


def read(corpus, name):
    return [(corpus / "turns" / f"{name}{suffix}").read_text().split() for suffix in (".in", ".out")]


def board_and_marks(rows, wall, marks):
    grid = np.array([list(row) for row in rows])
    return Board(grid == wall), [cell for mark in marks for cell in np.argwhere(grid == mark)]


def test_hdu_1728(backend, corpus):
    words, expected = read(corpus, "hdu1728")
    words, verdicts = iter(words), []
    for _ in range(int(next(words))):
        height, _ = int(next(words)), next(words)
        board = Board([next(words) for _ in range(height)])
        most, x1, y1, x2, y2 = (int(next(words)) for _ in range(5))
        verdicts.append("yes" if board.route((y1 - 1, x1 - 1), (y2 - 1, x2 - 1)).turns <= most else "no")
    assert verdicts == expected


@pytest.mark.parametrize(("name", "header", "wall", "marks"), [("lphone", 2, "*", "C"), ("obstacle", 1, "x", "AB")])
def test_usaco(backend, corpus, name, header, wall, marks):
    words, expected = read(corpus, f"usaco_{name}")
    board, ends = board_and_marks(words[header:], wall, marks)
    assert board.route(*ends).turns == board.segments(*ends) - 1 == int(expected[0])


@pytest.mark.parametrize("name", ["example1", "example2", "uturn"])
def test_reindeer(backend, corpus, name):
    rows, expected = read(corpus, f"reindeer_{name}")
    board, ends = board_and_marks(rows, "#", "SE")
    assert board.route(*ends, turn_cost=1000, start_heading="E").cost == int(expected[0])


def test_raceway(backend, corpus):
    cases = json.loads((corpus / "turns" / "raceway.json").read_text())
    routes = [Board(case["board"]).route((0, 0), (len(case["board"]) - 1,) * 2, turn_cost=5) for case in cases]
    assert [100 * route.cost for route in routes] == [case["cost"] for case in cases]


@pytest.mark.parametrize("name", ["16room_000", "den520d", "maze512-1-0", "maze512-32-0", "random512-10-0"])
def test_moving_ai_scenarios(backend, corpus, name):
    """A sample. With FASTGRID_ALL_SCENARIOS=1 the compiled backend runs them all."""
    rows = np.loadtxt(corpus / "movingai" / f"{name}.map.scen", skiprows=1, usecols=(5, 4, 7, 6, 8))
    if backend == "python":
        rows = rows[:100:20]
    elif not os.environ.get("FASTGRID_ALL_SCENARIOS"):
        rows = rows[:: len(rows) // 12]
    board = Board(read_map(corpus / "movingai" / f"{name}.map").blocked, diagonal=True)
    routes = board.route_many(rows[:, :2].astype(int), rows[:, 2:4].astype(int), turn_cost=0, workers=-1)
    assert [route.length for route in routes] == pytest.approx(rows[:, 4].tolist(), rel=1e-5)
    costs = board.costs_many(rows[:, :2].astype(int), rows[:, 2:4].astype(int), workers=-1)
    assert costs.tolist() == [route.cost for route in routes]
