"""Moves, verdicts and hints beside brute force, and the two backends beside each other."""

import itertools

import numpy as np
import pytest
import tile_oracle as oracle
from generated import RANDOM
from hypothesis import given
from hypothesis import strategies as st

from fastgrid import _backend, tiles

RULES = st.fixed_dictionaries({"max_turns": st.sampled_from([2, 1, 0, 3, 50]), "outside": st.booleans()})
GRAVITIES = [False, "down", "up", "left", "right"]
# In the last two, the As could meet, though only by falling.
SEPARATIONS = [
    (["A#....", "##....", "   ..."], True),
    (["A#....", "A#....", "A#... "], True),
    (["A#....", " #....", "   ..."], False),
    (["A#....", "A#....", "A  ..."], False),
]
# Around the longest line that fits in a word with its ring.
LONG = st.tuples(st.integers(1, 3), st.sampled_from([61, 62, 63, 64, 70]))


def scattered(rng, shape, pairs, kinds):
    layout = np.zeros(shape[0] * shape[1], np.int64)
    layout[: 2 * pairs] = np.arange(2 * pairs) // 2 % kinds + 1
    return rng.permutation(layout).reshape(shape)


@st.composite
def layouts(draw, shapes, most_pairs):
    shape, rng = draw(shapes), draw(RANDOM)
    pairs = min(most_pairs, int(shape[0] * shape[1] / 2 * rng.choice([1, 0.9, 0.8, 0.7, 0.4])))
    return scattered(rng, shape, pairs, max(1, pairs // rng.integers(1, 4)))


def some_rocks(rng, layout):
    """None, or rocks on some or all of the empty cells."""
    share = rng.choice([0, 0.3, 0.6, 1])
    return (layout == 0) & (rng.random(layout.shape) < share) if share else None


def sides(most):
    return st.tuples(st.integers(1, most), st.integers(1, most))


@given(layout=layouts(st.one_of(sides(8), LONG, LONG.map(lambda shape: shape[::-1])), 100), rules=RULES, rng=RANDOM)
def test_moves(backend, layout, rules, rng):
    rocks = some_rocks(rng, layout)
    expected = oracle.legal_moves(oracle.frozen(layout, rocks), **rules)
    assert list(map(oracle.frozen, tiles.moves(layout, rocks=rocks, **rules))) == expected


@pytest.mark.parametrize("gravity", GRAVITIES)
@given(layout=layouts(sides(6), 18), rules=RULES, rng=RANDOM)
def test_play(backend, layout, rules, gravity, rng):
    rocks = some_rocks(rng, layout)
    rows, cells = oracle.frozen(layout, rocks), np.argwhere(layout == rng.choice(layout.ravel()))
    a, b = oracle.frozen(rng.choice(cells, 2))
    if oracle.is_legal(rows, a, b, **rules):
        played = tiles.play(layout, a, b, gravity=gravity, rocks=rocks, **rules)
        assert oracle.frozen(played, rocks) == oracle.after(rows, a, b, gravity)
        assert np.count_nonzero(played) == np.count_nonzero(layout) - 2
    else:
        with pytest.raises(ValueError, match="not a legal move"):
            tiles.play(layout, a, b, gravity=gravity, rocks=rocks, **rules)
    assert oracle.frozen(layout, rocks) == rows


@pytest.mark.parametrize("gravity", GRAVITIES)
@given(layout=layouts(sides(5), 8), rules=RULES, rng=RANDOM)
def test_verdicts_and_hints(backend, gravity, layout, rules, rng):
    rocks = some_rocks(rng, layout)
    every_rule = rules | {"gravity": gravity, "rocks": rocks}
    solution, hint = tiles.solve(layout, **every_rule), tiles.hint(layout, **every_rule)
    if solution is None:
        assert not oracle.can_clear(layout, **every_rule)
    else:
        assert oracle.is_solution(layout, solution, **every_rule)
    assert (hint is None) == (solution is None or not layout.any())
    if hint is not None:
        rows, (a, *between, b) = oracle.frozen(layout, rocks), oracle.frozen(hint.cells)
        assert oracle.is_legal(rows, a, b, hint.turns, rules["outside"])
        assert hint.turns <= rules["max_turns"]
        ringed = np.pad(rows, 1, constant_values=not rules["outside"])
        assert not any(ringed[row + 1, col + 1] for row, col in between)
        assert oracle.can_clear(oracle.after(rows, a, b, gravity), gravity=gravity, **rules)


@pytest.mark.parametrize("gravity", [False, True])
@pytest.mark.parametrize("rock_count", [0, 2])
@pytest.mark.parametrize(
    ("shape", "kinds", "max_turns", "outside"), [((4, 5), 5, 1, True), ((4, 6), 6, 2, False), ((4, 4), 3, 0, True)]
)
def test_verdicts_that_need_backtracking(compiled, shape, kinds, max_turns, outside, gravity, rock_count):
    """Most small layouts are decided at the first try, so pick out those that put the pruning to work."""
    engine, rng = _backend.load("tiles", "compiled"), np.random.default_rng(0)
    pairs, games = (shape[0] * shape[1] - rock_count) // 2, {True: [], False: []}
    for _ in range(3000):
        layout = scattered(rng, shape, pairs, kinds)
        rules = max_turns, outside, gravity, layout == 0
        solution, nodes = engine.solve(engine.lay_out(layout, *rules), 10**6, 10**6)
        games[solution is None].append((nodes, layout, rules, solution))
    for each in games.values():
        assert each
        for _, layout, rules, solution in sorted(each, key=lambda game: game[0])[-4:]:
            assert (
                not oracle.can_clear(layout, *rules)
                if solution is None
                else oracle.is_solution(layout, solution, *rules)
            )


@pytest.mark.parametrize("gravity", [False, True])
@pytest.mark.parametrize(
    ("shape", "kinds", "max_turns", "outside"),
    [
        ((6, 8), 12, 2, False),
        ((6, 6), 6, 1, True),
        ((5, 6), 3, 0, True),
        ((6, 8), 12, 3, False),
        ((1, 64), 4, 1, False),
        ((6, 5), 7, 1, True),
    ],
)
def test_the_backends_visit_the_same_nodes(shape, kinds, max_turns, outside, gravity):
    engines, rng = [_backend.load("tiles", name) for name in ("compiled", "python")], np.random.default_rng(1)
    for most_dead_ends, rock_count in itertools.product([5, 1000], [0, 2, 2, 4]):
        layout = scattered(rng, shape, (shape[0] * shape[1] - rock_count) // 2, kinds)
        (fast, fast_nodes), (slow, slow_nodes) = (
            engine.solve(engine.lay_out(layout, max_turns, outside, gravity, layout == 0), 600, most_dead_ends)
            for engine in engines
        )
        assert fast_nodes == slow_nodes
        assert np.array_equal(fast, slow)


@pytest.mark.parametrize("length", [62, 63])
def test_the_ring_at_the_end_of_the_longest_lines(compiled, length):
    """Only the far end of the ring joins the 1s. On a bitboard of 63 cells, it would have no bit."""
    layout = np.arange(3 * length).reshape(3, length) + 2
    layout[::2, -1] = 1
    assert tiles.moves(layout).tolist() == [[[0, length - 1], [2, length - 1]]]
    assert tiles.moves(layout.T).tolist() == [[[length - 1, 0], [length - 1, 2]]]


def test_the_backends_play_out_alike():
    """The depth-first search gives up on this layout after 112 nodes a tile, and the playouts then clear it."""
    layout = scattered(np.random.default_rng(824), (6, 6), 17, 9)
    (fast, fast_nodes), (slow, slow_nodes) = (
        engine.solve(engine.lay_out(layout, 2, False, True, layout == 0), 10**4, 3)
        for engine in (_backend.load("tiles", name) for name in ("compiled", "python"))
    )
    assert fast_nodes == slow_nodes > 112 * 34
    assert np.array_equal(fast, slow)
    assert oracle.is_solution(layout, fast, 2, False, True, layout == 0)


@pytest.mark.parametrize(("plan", "is_separated"), SEPARATIONS)
def test_rocks_that_keep_a_kind_apart_are_a_proof(backend, plan, is_separated):
    """Y and Z cross, so no game is won. But the other tiles, the dots, can go in too many ways to try them all."""
    plan = np.array(list(map(list, [*plan, "###. A", "ZY#...", "YZ#...", "###...", "..... "])))
    layout, rules = (
        np.select([plan == "A", plan == "Y", plan == "Z"], [97, 98, 99]),
        {"outside": False, "gravity": True, "rocks": plan == "#"},
    )
    layout[plan == "."] = np.random.default_rng(0).permutation(np.arange(np.sum(plan == ".")) // 2 % 3 + 1)
    budget = 120 * np.count_nonzero(layout)
    if is_separated:
        assert tiles.solve(layout, budget, **rules) is None
    else:
        with pytest.raises(tiles.Undecided):
            tiles.solve(layout, budget, **rules)


def test_bans_change_no_verdict(compiled):
    """With gravity, bans begin only once a search has grown too long for brute force to check.

    So this compares searches that take different courses: of a layout, and of its mirror image.
    """
    engine, rng, long_ones = _backend.load("tiles", "compiled"), np.random.default_rng(3), set()
    for _ in range(1500):
        layout = scattered(rng, (5, 6), 14, 7)
        (solution, nodes), (mirrored, _) = (
            engine.solve(engine.lay_out(each, 2, False, True, each == 0), 10**6, 10**6)
            for each in (layout, layout[:, ::-1].copy())
        )
        assert (solution is None) == (mirrored is None)
        if nodes > 20 * 28:
            long_ones.add(solution is None)
    assert long_ones == {True, False}


@pytest.mark.parametrize("gravity", [False, True])
def test_the_usual_game(compiled, gravity):
    rng = np.random.default_rng(2)
    games = [(layout := scattered(rng, (8, 18), 72, 36), tiles.solve(layout, gravity=gravity)) for _ in range(40)]
    solved = [(layout, solution) for layout, solution in games if solution is not None]
    assert len(solved) > 30
    assert all(oracle.is_solution(layout, solution, gravity=gravity) for layout, solution in solved)


@given(layout=layouts(sides(6), 18), rules=RULES)
def test_the_verdict_is_the_same_in_a_mirror(compiled, layout, rules):
    """The search takes another course through each of these, on layouts too large for brute force."""
    assert len({tiles.solve(each, **rules) is None for each in (layout, layout.T, layout[::-1, ::-1])}) == 1
