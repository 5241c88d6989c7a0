"""Every way of counting segments, against the oracle."""

import numpy as np
import pytest
from generated import boards, cells, serpentine, staircase
from hypothesis import given
from hypothesis import strategies as st
from oracle import World
from ruled_boards import EXITS, RULES, ruled_boards

import fastgrid
from fastgrid import Board, Direction
from fastgrid._paths import segment_index, segments


def expected_map(world, shape, start):
    counts = world.segment_counts(start)
    return np.array([counts.get(cell, -1) for cell in np.ndindex(shape)]).reshape(shape)


def every_cell(blocked):
    return np.argwhere(np.ones_like(blocked))


def prepared(blocked, workers=1, **rules):
    board = Board(blocked, **rules)
    segments.prepare(board._core.sweep, workers)
    assert not board._core.sweep.wants_index
    return board


@given(ruled_boards())
def test_single_pairs_and_maps(backend, case):
    blocked, rules, rng = case
    board, world = Board(blocked, **rules), World(blocked, **rules)
    sources = cells(rng, blocked.shape, 2)
    maps = [expected_map(world, blocked.shape, start) for start in sources]
    for start, expected in zip(sources, maps, strict=True):
        assert np.array_equal(board.segment_map(start), expected)
        within_two = np.clip(start + rng.integers(-2, 3, (4, 2)), 0, np.subtract(blocked.shape, 1))
        for goal in cells(rng, blocked.shape, 12 if backend == "python" else 60) + list(map(tuple, within_two)):
            assert board.segments(start, goal) == (None if expected[goal] < 0 else expected[goal])
    assert board._core.sweep.wants_index == (backend == "compiled")
    nearest = np.where(np.minimum(*maps) < 0, np.maximum(*maps), np.minimum(*maps))
    assert np.array_equal(board.segment_map(sources), nearest)
    assert np.array_equal(board.blocked, blocked)


@pytest.mark.parametrize("columns", ["bytes", "wide"])
@given(case=ruled_boards())
def test_the_index(compiled, monkeypatch, columns, case):
    if columns == "wide":
        monkeypatch.setattr(segment_index, "_DEEPEST_FOR_BYTES", -1)
    blocked, rules, rng = case
    board, world = prepared(blocked, **rules), World(blocked, **rules)
    for start in cells(rng, blocked.shape, 3):
        expected = expected_map(world, blocked.shape, start).ravel()
        assert np.array_equal(board.segments_many(start, every_cell(blocked)), expected)
    for start in cells(rng, blocked.shape, 20):  # the oracle has vouched for the maps, and they are far quicker
        assert np.array_equal(board.segments_many(start, every_cell(blocked)), board.segment_map(start).ravel())


@given(boards(), st.booleans(), st.booleans())
def test_multi_source(compiled, case, outside, blocked_ends):
    blocked, rng = case
    rules = {"outside": outside, "blocked_ends": blocked_ends}
    board, world = Board(blocked, **rules), World(blocked, **rules)
    sources = cells(rng, blocked.shape, 3)
    maps = np.array([expected_map(world, blocked.shape, start) for start in sources])
    which, goals = rng.integers(3, size=600), np.array(cells(rng, blocked.shape, 600))
    assert np.array_equal(board.segments_many(np.array(sources)[which], goals), maps[which, *goals.T])
    assert board._core.sweep.has_multi_source
    assert board._core.sweep.wants_index


@given(boards(), RULES)
def test_a_pair_on_each_board(backend, case, rules):
    blocked, rng = case
    stack = np.array([blocked, blocked[::-1], ~blocked, blocked[:, ::-1]])
    starts, goals = cells(rng, blocked.shape, 4), cells(rng, blocked.shape, 4)
    expected = [
        World(each, **rules).segment_counts(a).get(b, -1) for each, a, b in zip(stack, starts, goals, strict=True)
    ]
    assert fastgrid.segments_many(stack, starts, goals, **rules).tolist() == expected


def scattered(share, block=1):
    return (np.random.default_rng(1).random((110 // block, 140 // block)) < share).repeat(block, 0).repeat(block, 1)


LARGER = {
    "serpentine": serpentine(301, 9),
    "staircase": staircase(200),
    "sparse": scattered(0.1),
    "dense": scattered(0.38),
    "blocks": scattered(0.25, 2),
}


@pytest.mark.parametrize("exits", ["none", "a few doors", "streets"])
@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("name", LARGER)
def test_methods_agree_past_the_hubs_in_columns(compiled, monkeypatch, name, diagonal, exits):
    """More hubs than there are columns, more turns than a byte holds, and many blocks of the bitboard."""
    monkeypatch.setattr(segment_index, "_FEWEST_RUNS_SHARED", 0)
    monkeypatch.setattr(segment_index, "_MOST_RUNS_UNPOLLED", 1000)
    rng = np.random.default_rng(0)
    blocked = (
        LARGER[name][:40, :50] if exits == "streets" else LARGER[name][: 60 if diagonal and name == "sparse" else None]
    )
    rules = {"diagonal": diagonal, "exits": EXITS[exits](rng, blocked.shape)}
    searched, indexed = Board(blocked, **rules), [prepared(blocked, workers, **rules) for workers in (1, 3)]
    sources = rng.choice(np.argwhere(~blocked), 8)
    assert np.array_equal(
        searched.segment_map(sources[0]), Board(blocked, backend="python", **rules).segment_map(sources[0])
    )
    for start in sources:
        expected = searched.segment_map(start)
        for board in indexed:
            assert np.array_equal(board.segments_many(start, every_cell(blocked)), expected.ravel())
        for goal in map(tuple, rng.choice(np.argwhere(expected >= 0), 20)):
            assert searched.segments(start, goal) == expected[goal]


@pytest.mark.parametrize("height", range(119, 135, 2))
def test_turns_on_either_side_of_what_a_byte_holds(compiled, monkeypatch, height):
    monkeypatch.setattr(segment_index, "_DEEPEST_FOR_BYTES", 1000)
    blocked = np.pad(serpentine(height, 3), 1, constant_values=True)
    board = prepared(blocked)
    for start in (0, 1), (1, 1), (height + 1, 2):
        assert np.array_equal(board.segments_many(start, every_cell(blocked)), board.segment_map(start).ravel())


@pytest.mark.parametrize("height", [70_001, 140_001])
def test_a_path_of_over_65535_segments(compiled, height):
    board = Board(serpentine(height, 2))
    ends = (0, 0), (height - 1, 1)
    assert board.segments(*ends) == board.segment_map(ends[0])[ends[1]] == height
    assert board.route(*ends).segments == height
    assert board.prepare().segments(*ends) == height


def test_a_one_way_row_is_one_segment_with_the_flow_and_none_against_it(backend):
    board = Board(np.ones((1, 100), bool) & (np.arange(100) % 99 == 0), exits=np.full((1, 100), Direction.E.bit))
    for _ in range(2):
        assert board.segments_many([(0, 0), (0, 5), (0, 99), (0, 80)], [(0, 99), (0, 80), (0, 0), (0, 5)]).tolist() == [
            1,
            1,
            -1,
            -1,
        ]
        board.prepare()


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("width", range(40, 56))
def test_a_single_diagonal_corridor_crosses_blocks_at_their_sides_and_corners(compiled, width, flip):
    """The middle one of three segments, so that one side's ray must go all the way along it."""
    free = np.eye(38, width, 1, dtype=bool)
    free[0, 0] = free[37, 39] = True
    start, goal = ((0, width - 1), (37, width - 40)) if flip else ((0, 0), (37, 39))
    board = Board(~free[:, ::-1] if flip else ~free, diagonal=True, cut_corners=True)
    assert board.segments(start, goal) == board.segments(goal, start) == 3


@pytest.mark.parametrize("cell", [(2, 0), (0, 3), (-1, 0), (0, 2**64), (0, 1.0), (0, True), [0, 1], (0, 1, 2), None])
def test_a_sweep_takes_only_plain_cells_on_the_board_unchecked(backend, cell):
    sweep = Board(["...", "..."])._core.sweep
    assert sweep.segments((0, 0), (1, 2)) == 2
    assert sweep.segments(cell, (0, 0)) is sweep.segments((0, 0), cell) is None
