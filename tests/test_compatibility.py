"""What every later release must keep: names, signatures, flags and pickles. Add to tests/stored/; never change it."""

import inspect
import math
import pickle
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import fastgrid
from fastgrid._cli import COMMANDS, main

STORED = Path(__file__).with_name("stored")
RESULTS = ("CostMap", "Polyline", "Route", "RouteBatch", "Matches", "MatchBatch")  # whose constructors are private


def parameters(name, function):
    """A line for each parameter, so that adding one keeps the others' lines."""
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        default = "" if each.default is each.empty else f"={each.default!r}"
        yield f"{name}({'*' if each.kind is each.KEYWORD_ONLY else place}: {each.name}{default})"


def members(name, thing):
    own = {*vars(thing), *getattr(thing, "__annotations__", ())}
    for member in sorted(each for each in own if not each.startswith("_")):
        yield f"{name}.{member}"
        if inspect.isroutine(vars(thing).get(member)) and not inspect.isdatadescriptor(vars(thing)[member]):
            yield from parameters(f"{name}.{member}", getattr(thing, member))
    if "__init__" in own and thing.__name__ not in (*RESULTS, "Direction"):
        yield from parameters(name, thing)


def public_surface(read_output):
    packages = [f"fastgrid.{each.name}" for each in pkgutil.iter_modules(fastgrid.__path__) if each.name[0] != "_"]
    for module in map(import_module, ("fastgrid", *packages)):
        for short_name in module.__all__:
            name, thing = f"{module.__name__}.{short_name}", getattr(module, short_name)
            yield name
            yield from members(name, thing) if isinstance(thing, type) else parameters(name, thing)
    flags = [line.split()[2:-1] for area in STORED.glob("surface/command-*") for line in area.read_text().splitlines()]
    for command in {*COMMANDS, *map(" ".join, flags)}:
        assert main([*command.split(), "--help"]) == 0
        usage = read_output().partition("\n\n")[0]
        yield from (f"$ fastgrid {command} {flag}" for flag in sorted(set(re.findall(r"--[a-z-]+", usage))))


def test_the_public_surface_is_pinned(capsys, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    pinned = {line for area in STORED.glob("surface/*.txt") for line in area.read_text().splitlines()}
    current = set(public_surface(lambda: capsys.readouterr().out))
    assert sorted(pinned - current) == [], "these were released, and must keep working"
    assert sorted(current - pinned) == [], "these are new: make them private, or pin them"


def test_a_stored_board(backend):
    board = pickle.loads((STORED / "board-0.1.0.pickle").read_bytes())
    assert isinstance(board, fastgrid.Board)
    assert (board.blocked.tolist(), board.outside, board.diagonal) == ([[False, True, False], [False] * 3], True, True)
    assert board.route((1, 0), (1, 2)).cost == 0.75


def test_stored_routes(backend):
    first, second = pickle.loads((STORED / "routes-0.1.0.pickle").read_bytes())
    assert (first.corners, first.turns, first.cost) == (((0, 0), (2, 0), (2, 3)), 1, 5.75)
    assert second.mask.tolist() == [[False, True, False, True], [False] * 4, [False] * 4]
    assert pickle.loads(pickle.dumps(second)).to_svg() == second.to_svg()


def test_a_stored_board_with_rules_and_its_results(backend):
    board, route, field = pickle.loads((STORED / "costs-0.2.0.pickle").read_bytes())
    assert (route.corners, route.cost, route.mask.shape) == (((0, 0), (0, 1), (2, 3)), 6, (3, 4))
    assert (field.costs[2].tolist(), field.route((2, 2)).cost) == ([math.inf, 4, 3.5, 0], 3.5)
    assert board.costs_to((2, 3), turn_cost=1, max_cost=5).costs.tolist() == field.costs.tolist()
    assert board.route((0, 2), (0, 3)) is None


def test_stored_results_keep_the_rounding_that_they_were_made_with(backend):
    pytest.importorskip("numpy._core", reason="NumPy 2 wrote this pickle, and NumPy before 1.26 cannot read it")
    board, route, near, turning = pickle.loads((STORED / "rounded-costs-format-2.pickle").read_bytes())
    assert board.route((0, 0), (2, 3), turn_cost=math.inf).cost == pytest.approx(route.cost, abs=1e-5)
    assert near.costs[:, 0].tolist() == [0, 0.666667, 1.333334]
    assert near.nearest.tolist() == np.where(np.isfinite(near.costs), 0, -1).tolist()
    for field in (near, turning, pickle.loads(pickle.dumps(turning))):
        for cell in np.argwhere(np.isfinite(field.costs)):
            assert field.route(cell).cost == field.costs[tuple(cell)]
    assert turning.route((0, 0)).corners == ((0, 0), (0, 2), (1, 3), (2, 3))


def test_a_stored_lexicon(backend):
    lexicon = pickle.loads((STORED / "lexicon-0.1.0.pickle").read_bytes())
    assert lexicon.words == ("kır", "kir", "Café", "T-Rex")
    assert lexicon.find(["KIR", "CAFE", "TREX"]).missing == ["kir", "T-Rex"]
