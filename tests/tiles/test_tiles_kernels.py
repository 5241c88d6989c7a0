"""Corners of the kernels that random games seldom reach."""

import numpy as np
import pytest

from fastgrid import _backend, tiles


def searches(layout, rules, max_nodes, most_dead_ends=10**6):
    """What each backend's solver answers, in a form that compares."""
    engines = (_backend.load("tiles", name) for name in ("compiled", "python"))
    outcomes = (engine.solve(engine.lay_out(layout, *rules), max_nodes, most_dead_ends) for engine in engines)
    return [(None if moves is None else moves.tolist(), nodes) for moves, nodes in outcomes]


@pytest.mark.parametrize("max_turns", [2, 3], ids=["bitboard", "rays"])
def test_kinds_that_clash_in_the_hash_table(compiled, max_turns):
    """Small numbers never clash under Fibonacci hashing, but some of 60 random ones do."""
    labels = np.random.default_rng(0).integers(1, 2**62, 60)
    assert tiles.moves([labels, labels], max_turns=max_turns).tolist() == [[[0, col], [1, col]] for col in range(60)]


@pytest.mark.parametrize("share_of_rocks", [0, 0.5, 1])
def test_tiles_that_begin_above_gaps_and_rocks(share_of_rocks):
    rng = np.random.default_rng(0)
    for _ in range(40):
        layout = rng.permutation(np.pad(np.arange(12) // 4 + 1, (0, 4))).reshape(4, 4)
        rocks = (layout == 0) & (rng.random((4, 4)) < share_of_rocks)
        fast, slow = searches(layout, (1, True, True, rocks), 100)
        assert fast == slow


def test_the_kernels_refuse_another_type(compiled):
    with pytest.raises(TypeError, match="2-D array of int64"):
        _backend.load("tiles", "compiled").lay_out(np.ones((2, 2), np.int8), 2, True, False)


def test_a_list_that_is_just_full_is_not_taken_for_the_whole(compiled, monkeypatch):
    monkeypatch.setattr("fastgrid.tiles._game.MAX_MOVES", 3)  # as many as the first tile has
    with pytest.raises(ValueError, match="too many moves"):
        tiles.moves("AAAA", max_turns=3)


def test_the_playouts_keep_to_the_budget(compiled):
    layout = np.random.default_rng(824).permutation(np.pad(np.arange(34) // 2 % 9 + 1, (0, 2))).reshape(6, 6)
    engine = _backend.load("tiles", "compiled")
    assert engine.solve(engine.lay_out(layout, 2, False, True, layout == 0), 4300, 3) == (None, 4301)
