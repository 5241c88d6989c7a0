"""Every way of counting segments, against the oracle."""

from functools import partial

import numpy as np
import pytest
from generated import boards, cells, serpentine, staircase
from hypothesis import given
from hypothesis import strategies as st
from oracle import World

import fastgrid
from fastgrid import Board, Direction

RULES = st.fixed_dictionaries({"outside": st.booleans(), "diagonal": st.booleans()})


def one_way_cells(rng, shape, share):
    return np.where(rng.random(shape) < share, rng.integers(256, size=shape), 255)


def thin_walls(rng, shape):
    """Walls between cells, which forbid a step both ways."""
    exits = np.full(shape, 255)
    east, south = rng.random((2, *shape)) < 0.1
    exits[east] &= ~Direction.E.bit
    exits[:, 1:][east[:, :-1]] &= ~Direction.W.bit
    exits[south] &= ~Direction.S.bit
    exits[1:][south[:-1]] &= ~Direction.N.bit
    return exits


def one_way_streets(rng, shape):
    rows = rng.choice([0, Direction.E.bit, Direction.W.bit], (shape[0], 1))
    return 255 & ~rows & ~rng.choice([0, Direction.S.bit, Direction.N.bit], shape[1])


EXITS = {
    "none": lambda rng, shape: None,
    "a few doors": partial(one_way_cells, share=0.02),
    "many doors": partial(one_way_cells, share=0.3),
    "any": partial(one_way_cells, share=1),
    "thin walls": thin_walls,
    "streets": one_way_streets,
}


@st.composite
def ruled_boards(draw):
    """A board, every option that bears on its segments, and a generator."""
    (blocked, rng), rules = draw(boards()), draw(RULES)
    rules["exits"] = EXITS[draw(st.sampled_from(["none", *EXITS]))](rng, blocked.shape)
    rules["cut_corners"] = rules["diagonal"] and draw(st.booleans())
    rules["blocked_ends"] = draw(st.sampled_from([True, True, False]))
    return blocked, rules, rng


def expected_map(world, shape, start):
    counts = world.segment_counts(start)
    return np.array([counts.get(cell, -1) for cell in np.ndindex(shape)]).reshape(shape)


@given(ruled_boards())
def test_single_pairs_and_maps(backend, case):
    blocked, rules, rng = case
    board, world = Board(blocked, **rules), World(blocked, **rules)
    sources = cells(rng, blocked.shape, 2)
    maps = [expected_map(world, blocked.shape, start) for start in sources]
    for start, expected in zip(sources, maps, strict=True):
        assert np.array_equal(board.segment_map(start), expected)
        for goal in cells(rng, blocked.shape, 12):
            assert board.segments(start, goal) == (None if expected[goal] < 0 else expected[goal])
    assert not getattr(board._sweep, "indexed", False)
    nearest = np.where(np.minimum(*maps) < 0, np.maximum(*maps), np.minimum(*maps))
    assert np.array_equal(board.segment_map(sources), nearest)
    assert np.array_equal(board.blocked, blocked)


@given(ruled_boards())
def test_the_index(compiled, case):
    blocked, rules, rng = case
    board, world = Board(blocked, **rules).prepare(), World(blocked, **rules)
    assert board._sweep.indexed or rules["exits"] is not None
    goals = list(np.ndindex(blocked.shape))
    for start in cells(rng, blocked.shape, 3):
        found = board.segments_many([start] * len(goals), goals)
        assert np.array_equal(found, expected_map(world, blocked.shape, start).ravel())


@given(boards(), RULES)
def test_a_pair_on_each_board(backend, case, rules):
    blocked, rng = case
    stack = np.array([blocked, blocked[::-1], ~blocked, blocked[:, ::-1]])
    starts, goals = cells(rng, blocked.shape, 4), cells(rng, blocked.shape, 4)
    expected = [
        World(each, **rules).segment_counts(a).get(b, -1) for each, a, b in zip(stack, starts, goals, strict=True)
    ]
    assert fastgrid.segments_many(stack, starts, goals, **rules).tolist() == expected


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize(
    "blocked",
    [
        serpentine(301, 9),
        staircase(200),
        *(np.random.default_rng(1).random((150, 170)) < share for share in (0.1, 0.38)),
    ],
    ids=["serpentine", "staircase", "sparse", "dense"],
)
def test_methods_agree_past_the_hubs_kept_as_bytes(compiled, blocked, diagonal):
    """Over 256 hubs, or distances over 126."""
    rng = np.random.default_rng(0)
    searched, indexed = Board(blocked, diagonal=diagonal), Board(blocked, diagonal=diagonal).prepare()
    goals = np.argwhere(np.ones_like(blocked))
    for start in rng.choice(np.argwhere(~blocked), 3):
        expected = Board(blocked, diagonal=diagonal, backend="python").segment_map(start)
        assert np.array_equal(indexed.segments_many(np.broadcast_to(start, goals.shape), goals), expected.ravel())
        for goal in map(tuple, rng.choice(np.argwhere(expected >= 0), 20)):
            assert searched.segments(start, goal) == expected[goal]


def test_a_path_of_over_65535_segments(backend):
    board = Board(serpentine(70_001, 2))
    ends, count = ((0, 0), (70_000, 1)), 70_001
    assert board.segments(*ends) == count
    assert board.segment_map(ends[0])[ends[1]] == count
    assert board.route(*ends).segments == count
    assert board.prepare().segments(*ends) == count
