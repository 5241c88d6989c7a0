import zlib

import numpy as np
import pytest
import tile_oracle as oracle
from generated import RANDOM
from hypothesis import assume, given
from hypothesis import strategies as st

from fastgrid import tiles
from fastgrid.tiles import _arranging

GRAVITY = st.sampled_from([False, "down", "up", "left", "right"])


@pytest.fixture(params=["shuffled", "built"])
def method(request, monkeypatch):
    if request.param == "built":
        monkeypatch.setattr(_arranging, "_SHUFFLES", 0)


def clears(layout, **rules):
    solution = tiles.solve(layout, **rules)
    return solution is not None and oracle.is_solution(layout, solution, **rules)


def equal_neighbours(layout):
    return (layout[1:] == layout[:-1]).sum() + (layout[:, 1:] == layout[:, :-1]).sum()


@given(rng=RANDOM, max_turns=st.integers(0, 3), outside=st.booleans(), gravity=GRAVITY)
def test_a_deal_can_be_cleared(backend, method, rng, max_turns, outside, gravity):
    shape = tuple(rng.permutation([rng.integers(1, 6), 2 * rng.integers(1, 3)]))
    kinds = rng.integers(1, shape[0] * shape[1] // 2 + 1)
    rules = {"max_turns": max_turns, "outside": outside, "gravity": gravity}
    layout = tiles.deal(shape, kinds, rng.integers(1000), **rules)
    labels, counts = np.unique(layout, return_counts=True)
    assert (layout.shape, labels.tolist()) == (shape, list(range(1, kinds + 1)))
    assert counts.max() - counts.min() <= 2
    assert clears(layout, **rules)


@given(rng=RANDOM, max_turns=st.integers(1, 3), outside=st.booleans(), gravity=GRAVITY)
def test_a_reshuffle_keeps_the_tiles_and_the_cells(backend, method, rng, max_turns, outside, gravity):
    pairs = rng.choice([0, 3, 7, 200, 255], 10).astype(np.uint8)
    layout = rng.permutation(pairs.repeat(2)).reshape(4, 5)
    rules = {"max_turns": max_turns, "outside": outside, "gravity": gravity}
    shuffled = tiles.reshuffle(layout, rng.integers(1000), **rules)
    assert shuffled.dtype == np.uint8
    assert np.array_equal(shuffled != 0, layout != 0)
    assert sorted(shuffled.flat) == sorted(layout.flat)
    assert clears(shuffled, **rules)


@given(rng=RANDOM, max_turns=st.integers(1, 3), outside=st.booleans(), gravity=GRAVITY)
def test_a_deal_on_a_shape_among_rocks(backend, method, rng, max_turns, outside, gravity):
    draws = rng.random(rng.integers(2, 5, size=2))
    mask, rocks = draws > rng.choice([0.15, 0.4]), draws < 0.15
    mask.flat[mask.argmax()] &= mask.sum() % 2 == 0
    assume(mask.any())
    rules = {"max_turns": max_turns, "outside": outside, "gravity": gravity, "rocks": rocks}
    try:
        layout = tiles.deal(mask, rng.integers(1, mask.sum() // 2 + 1), rng.integers(1000), max_nodes=2000, **rules)
    except (ValueError, tiles.Undecided):
        assert not oracle.can_clear(mask.astype(int), **rules)  # even with all the tiles alike
    else:
        assert np.array_equal(layout != 0, mask)
        assert clears(layout, **rules)


@pytest.mark.parametrize("gravity", [False, "down", "up", "left", "right"])
def test_hints_clear_a_level(compiled, gravity):
    for seed in range(3):
        rocks = np.random.default_rng(seed).permutation(np.arange(144) < 8).reshape(8, 18)
        rules, played = {"gravity": gravity, "rocks": rocks}, []
        layout = dealt = tiles.deal((8, 18), 34, seed, **rules)
        assert np.array_equal(dealt == 0, rocks)
        while hint := tiles.hint(layout, **rules):
            played.append((hint.corners[0], hint.corners[-1]))
            layout = tiles.play(layout, *played[-1], **rules)
        assert oracle.is_solution(dealt, played, **rules)


def test_a_built_deal_among_rocks_is_one_that_the_solver_soon_clears(compiled, monkeypatch):
    monkeypatch.setattr(_arranging, "_SHUFFLES", 0)
    rocks = np.arange(144).reshape(8, 18) % 7 == 6
    for seed in range(12):
        layout = tiles.deal((8, 18), 31, seed, gravity=True, rocks=rocks)
        assert tiles.solve(layout, 64 * 124, gravity=True, rocks=rocks) is not None


@pytest.mark.parametrize("gravity", [False, True])
@pytest.mark.parametrize(("max_turns", "outside"), [(2, True), (2, False), (1, True), (0, True)])
def test_a_large_deal_can_be_cleared(compiled, monkeypatch, max_turns, outside, gravity):
    """With 240 kinds no shuffle would do, and the dealer's own moves are the proof."""
    played, clear_blanks = [], _arranging._clear_blanks
    monkeypatch.setattr(_arranging, "_clear_blanks", lambda *given: played.extend(clear_blanks(*given)) or played)
    rows = oracle.frozen(tiles.deal((16, 30), 240, 5, max_turns=max_turns, outside=outside, gravity=gravity))
    for kind in [rows[a // 30][a % 30] for a, _ in played]:
        a, b = oracle.frozen(np.argwhere(np.equal(rows, kind)))
        assert oracle.is_legal(rows, a, b, max_turns, outside)
        rows = oracle.after(rows, a, b, gravity)
    assert not np.any(rows)


@pytest.mark.parametrize("gravity", [False, True])
def test_pairs_lie_side_by_side_no_more_than_by_chance(compiled, method, gravity):
    by_chance = (7 * 18 + 8 * 17) * 3 / 143
    layouts = [tiles.deal((8, 18), 36, seed, gravity=gravity) for seed in range(40)]
    assert 0.5 * by_chance < np.mean(list(map(equal_neighbours, layouts))) < 1.25 * by_chance
    assert len({layout.tobytes() for layout in layouts}) == 40


def test_a_seed_gives_this_layout_everywhere(backend):
    assert tiles.deal((3, 4), 3, seed=7).tolist() == [[3, 1, 2, 2], [3, 1, 1, 2], [1, 2, 3, 3]]
    built = tiles.deal((4, 4), 8, seed=7, max_turns=0, gravity=True)
    assert built.tolist() == [[7, 8, 3, 1], [4, 5, 8, 1], [6, 7, 3, 2], [6, 5, 4, 2]]


@pytest.mark.parametrize(
    ("rules", "checksum"),
    [
        ({}, 3393335763),
        ({"gravity": True}, 616916639),
        ({"outside": False}, 4158830787),
        ({"gravity": True, "outside": False}, 1955541330),
        ({"gravity": True, "max_turns": 1}, 3336132813),
    ],
)
def test_the_seeds_of_the_first_release_keep_their_deals(compiled, rules, checksum):
    deals = [tiles.deal((8, 18), 36, seed, **rules) for seed in range(20)]
    assert zlib.crc32(np.array(deals, np.uint8)) == checksum
    assert np.array_equal(tiles.deal(np.ones((8, 18)), 36, 0, rocks=np.zeros((8, 18)), **rules), deals[0])


@pytest.mark.parametrize(
    "rules",
    [{}, {"gravity": True}, {"outside": False}, {"max_turns": 0}, {"gravity": "left", "rocks": np.eye(6, 10, 2)}],
)
def test_the_backends_deal_alike(rules):
    fast, slow = (tiles.deal((6, 10), 15, 2**70, backend=name, **rules) for name in ("compiled", "python"))
    assert np.array_equal(fast, slow)


@pytest.mark.parametrize(
    ("gravity", "checksum"),
    [(False, 2285715530), ("down", 3310542167), ("up", 29519549), ("left", 569599642), ("right", 1478043447)],
)
def test_seeds_keep_their_deals_among_rocks(compiled, gravity, checksum):
    rocks = np.arange(144).reshape(8, 18) % 19 == 3
    deals = [tiles.deal((8, 18), 34, seed, gravity=gravity, rocks=rocks) for seed in range(5)]
    assert zlib.crc32(np.array(deals, np.uint8)) == checksum


def test_without_a_seed_each_deal_is_new(backend):
    assert not np.array_equal(tiles.deal((4, 8), 8), tiles.deal((4, 8), 8))


def test_an_empty_layout_stays_so(backend):
    assert tiles.reshuffle(["..", ".."]).tolist() == [[0, 0], [0, 0]]


@pytest.mark.parametrize("layout", [["A.", ".A"], ["AAA.", "...A"]])
def test_cells_that_no_arrangement_clears(backend, layout):
    with pytest.raises(tiles.Undecided, match="no arrangement"):
        tiles.reshuffle(layout, 0, max_turns=0, max_nodes=500)


def test_the_budget_is_kept(backend):
    with pytest.raises(tiles.Undecided, match="within 10 nodes"):
        tiles.deal((8, 18), 36, max_nodes=10)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: tiles.deal((3, 5), 2), ValueError, "3 x 5 is an odd number of cells"),
        (lambda: tiles.deal((2, 2), 3), ValueError, "room for 2 kinds, not 3"),
        (lambda: tiles.deal((2, 2), 0), ValueError, "kinds must be at least 1"),
        (lambda: tiles.deal((-2, -2), 1), ValueError, "shape must be at least 1"),
        (lambda: tiles.deal((2.0, 2), 1), TypeError, "shape must be an integer"),
        (lambda: tiles.deal(4, 1), TypeError, "shape must be a pair"),
        (lambda: tiles.deal((2, 2, 2), 1), ValueError, "shape must be a pair"),
        (lambda: tiles.deal((999999999, 999999998), 1), ValueError, "limit of 65,536 cells"),
        (lambda: tiles.deal((2, 2), 1, -1), ValueError, "seed must be at least 0"),
        (lambda: tiles.deal((2, 2), 1, "x"), TypeError, "seed must be an integer"),
        (lambda: tiles.deal([[1, 1], [1, 0]], 1), ValueError, "has 3 to fill, which is an odd number of cells"),
        (lambda: tiles.deal((2, 2), 1, rocks=[[0, 0], [0, 1]]), ValueError, "3 to fill, which is an odd number"),
        (lambda: tiles.deal([[1, 1], [0, 0]], 2), ValueError, "2 cells have room for 1 kinds, not 2"),
        (lambda: tiles.deal([[1, 1, 0]], 1, rocks=[[0, 1, 0]]), ValueError, r"tile on the rock at \(0, 1\)"),
        (lambda: tiles.deal((2, 2), 1, rocks=[[0, 0]]), ValueError, "rocks must have the layout's shape"),
        (lambda: tiles.deal([[1, 1], [1]], 1), ValueError, "rows of different lengths"),
        (lambda: tiles.deal(np.ones((2, 2, 2)), 1), ValueError, "must be 2-D"),
        (lambda: tiles.deal(["XX", "XX"], 1), TypeError, "booleans, not text"),
        (lambda: tiles.deal("8x18", 1), ValueError, "shape must be a pair"),
        (lambda: tiles.deal(np.broadcast_to(True, (1000, 1000)), 1), ValueError, "limit of 65,536 cells"),
        (
            lambda: tiles.deal((1, 6), 1, outside=False, rocks=[[1, 0, 1, 0, 0, 0]]),
            ValueError,
            r"rocks wall in an odd number of tiles, 1, around \(0, 1\)",
        ),
        (lambda: tiles.reshuffle([[1, 1, 1, 2]]), ValueError, "kind 1 has an odd number of tiles, 3"),
    ],
)
def test_refusals(backend, call, error, message):
    with pytest.raises(error, match=message):
        call()
