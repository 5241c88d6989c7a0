import pickle
import threading
from pathlib import Path

import numpy as np
import pytest
import tile_oracle as oracle

from fastgrid import Direction, formats, tiles

NUMBERS = np.array([[1, 0, 2], [2, 3, 3], [0, 0, 1]])


def test_a_path_may_go_around_the_outside(backend):
    assert tiles.moves("1.2.1").tolist() == [[[0, 0], [0, 4]]]
    assert tiles.moves("1.2.1", outside=False).shape == (0, 2, 2)


def test_one_failed_game_is_no_proof(backend):
    assert tiles.solve(tiles.play(["AAB", "ABA"], (0, 0), (1, 0))) is None
    assert len(tiles.solve(["AAB", "ABA"])) == 3


def test_an_empty_layout_is_cleared_by_no_moves(backend):
    for found in (tiles.moves(".-"), tiles.solve(". ", 0), tiles.solve([[0]], gravity=True)):
        assert (found.shape, found.dtype) == ((0, 2, 2), np.int32)


def test_an_odd_count_needs_no_search(backend):
    assert tiles.solve(["AABB", "CCAD"], max_nodes=0) is None


@pytest.mark.parametrize("gravity", [False, True])
def test_the_budget_counts_moves(backend, gravity):
    assert len(tiles.solve("AABBCC", max_nodes=3, gravity=gravity)) == 3
    with pytest.raises(tiles.Undecided, match="within 2 nodes"):
        tiles.solve("AABBCC", max_nodes=2, gravity=gravity)


def test_the_first_move_is_played_before_anything_falls(backend):
    assert tiles.solve(["AA", "B.", ".B"], max_turns=0, gravity=True).tolist() == [[[0, 0], [0, 1]], [[2, 0], [2, 1]]]
    assert tiles.solve(["A.", ".A"], max_turns=0, gravity=True) is None


def test_with_gravity_the_last_pair_of_a_kind_may_have_to_wait(backend):
    layout = [[3, 4], [2, 2], [1, 4], [1, 3]]
    assert oracle.is_solution(layout, tiles.solve(layout, max_turns=0, gravity=True), max_turns=0, gravity=True)
    assert tiles.solve(tiles.play(layout, (2, 0), (3, 0), max_turns=0, gravity=True), max_turns=0, gravity=True) is None


def test_little_memory_changes_no_verdict(backend):
    rng = np.random.default_rng(0)
    layouts = [rng.permutation(np.arange(16) // 4 + 1).reshape(4, 4) for _ in range(30)]
    verdicts = [tiles.solve(layout, max_turns=1, gravity=True, max_memory=0) is not None for layout in layouts]
    assert verdicts == [oracle.can_clear(layout, max_turns=1, gravity=True) for layout in layouts]


@pytest.mark.parametrize(
    "layout",
    [
        NUMBERS.tolist(),
        np.asfortranarray(NUMBERS),
        NUMBERS.repeat(2, axis=1)[:, ::2],
        np.broadcast_to(NUMBERS, (3, 3)),
        np.frombuffer(b"\0" + NUMBERS.astype(np.int64).tobytes(), np.int64, offset=1).reshape(3, 3),
        *(NUMBERS.astype(dtype) for dtype in ("u1", ">i2", "u8", "f2", "f4", object)),
        NUMBERS.astype(np.int64) << 61,
        "0-B\r\nB##\r\n .0\r\n",
        b"0-B\nB##\n .0",
        ["A.B\n", "BCC\n", "..A\n"],
        [["A", "", "B"], ["B", "C", "C"], ["-", " ", "A"]],
        np.array([list("A.B"), list("BCC"), list("..A")], "S1"),
        np.array(["A.B", "BCC", "..A"]),
        ["é.🀄", "🀄\ufe0f北北", "..e\u0301"],
    ],
    ids=range(19),
)
def test_every_form_of_a_layout(backend, layout):
    assert list(map(oracle.frozen, tiles.moves(layout, max_turns=4))) == oracle.legal_moves(NUMBERS.tolist(), 4)


def test_text_is_played_as_its_code_points(backend):
    assert tiles.play(["00a", "-.a"], (0, 2), (1, 2)).tolist() == [[48, 48, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    "call", [tiles.moves, tiles.solve, tiles.hint, tiles.reshuffle, lambda layout: tiles.play(layout, (0, 0), (0, 1))]
)
@pytest.mark.parametrize(
    ("layout", "error", "message"),
    [
        (["AA", "B"], ValueError, "rows of different lengths: row 1 has 1 cells, not 2"),
        ([[1, 1], [2]], ValueError, "rows of different lengths"),
        ([[1, 1], [0, -2]], ValueError, r"negative kind, -2, at \(1, 1\)"),
        ([[1.5, 1.5]], ValueError, "whole numbers"),
        ([[np.nan, 1]], ValueError, "whole numbers"),
        (np.full((1, 2), 2**63, np.uint64), ValueError, "too large"),
        ([1, 1], ValueError, "must be 2-D"),
        ("", ValueError, "no cells"),
        (np.zeros((0, 3), int), ValueError, "no cells"),
        (None, TypeError, "2-D array or rows of text"),
        ([["A", 1]], TypeError, "only numbers or only text"),
        ([["10", "10"]], ValueError, "'10' is not one code point"),
        (np.broadcast_to(1, (10**9, 10**9)), ValueError, "limit of 65,536 cells"),
        (np.broadcast_to("A", (10**9, 10**9)), ValueError, "limit of 65,536 cells"),
        (["A" * 300] * 300, ValueError, "limit of 65,536 cells"),
    ],
    ids=range(15),
)
def test_bad_layouts(backend, call, layout, error, message):
    with pytest.raises(error, match=message):
        call(layout)


@pytest.mark.parametrize(
    ("a", "b", "rules", "error", "message"),
    [
        ((0, 0), (0, 0), {}, ValueError, "the same cell"),
        ((0, 0), (0, 1), {}, ValueError, r"\(0, 1\) is empty"),
        ((0, 0), (0, 2), {}, ValueError, "kinds differ, 1 and 2"),
        ((0, 0), (2, 2), {"max_turns": 1}, ValueError, "max_turns is 1, and a path needs 2"),
        ((0, 0), (2, 2), {"outside": False}, ValueError, "no path joins them"),
        ((0, 0), (-1, -1), {}, IndexError, "off the board"),
        ((1, 1), (1, 2), {"max_turns": -1}, ValueError, "max_turns must be at least 0"),
        ((1, 1), (1, 2), {"max_turns": 2.0}, TypeError, "max_turns must be an integer"),
    ],
)
def test_illegal_moves(backend, a, b, rules, error, message):
    with pytest.raises(error, match=message):
        tiles.play(NUMBERS, a, b, **rules)


CALLS = {
    "moves": tiles.moves,
    "play": lambda layout, **rules: tiles.play(layout, (0, 0), (0, 1), **rules),
    "solve": tiles.solve,
    "hint": tiles.hint,
    "reshuffle": tiles.reshuffle,
    "deal": lambda layout, **rules: tiles.deal(layout, 1, **rules),
}


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize(
    ("rocks", "error", "message"),
    [
        ([[0, 1, 0]], ValueError, r"a tile on the rock at \(0, 1\)"),
        ([(0, 2)], ValueError, r"rocks must have the layout's shape, \(1, 3\)"),
        (np.zeros((3, 1), bool), ValueError, "rocks must have the layout's shape"),
        (["..#"], TypeError, "booleans, not text"),
        ([[0, 0, np.nan]], ValueError, "NaN"),
        (np.ma.array([[0, 0, 1]], mask=[[0, 0, 1]]), ValueError, "masked"),
        (True, ValueError, "must be 2-D"),
    ],
)
def test_bad_rocks(backend, name, rocks, error, message):
    with pytest.raises(error, match=message):
        CALLS[name]([[1, 1, 0]], rocks=rocks)


@pytest.mark.parametrize("name", [name for name in CALLS if name != "moves"])
@pytest.mark.parametrize("gravity", ["sideways", "Left", "no", "", b"left", Direction.W])
def test_an_unknown_gravity(backend, name, gravity):
    with pytest.raises(ValueError, match="gravity must be False, True, 'down', 'up', 'left' or 'right'"):
        CALLS[name]([[1, 1]], gravity=gravity)


@pytest.mark.parametrize("name", CALLS)
def test_text_for_a_flag_is_warned_of(backend, name):
    with pytest.warns(UserWarning, match="outside='no' counts as true") as warned:
        CALLS[name]([[1, 1]], outside="no")
    assert len(warned) == 1


@pytest.mark.parametrize("gravity", ["up", "left", "right"])
def test_an_error_names_the_cell_as_it_was_given(backend, gravity):
    with pytest.raises(ValueError, match=r"negative kind, -1, at \(0, 2\)"):
        tiles.solve([[1, 1, -1], [0, 0, 0]], gravity=gravity)


def test_a_masked_layout_is_refused(backend):
    with pytest.raises(ValueError, match="masked"):
        tiles.moves(np.ma.array([[1, 1]], mask=[[0, 1]]))


def test_a_tile_rests_on_a_rock(backend):
    layout, rocks = [[2], [1], [1], [0], [2], [0]], np.array([[0, 0, 0, 1, 0, 0]], bool).T
    assert tiles.play(layout, (1, 0), (2, 0), gravity=True, rocks=rocks).ravel().tolist() == [0, 0, 2, 0, 0, 2]
    with pytest.raises(ValueError, match=r"\(3, 0\) is a rock"):
        tiles.play(layout, (2, 0), (3, 0), rocks=rocks)


def test_a_hint_avoids_the_move_that_loses(backend):
    layout = ["ABA", "AAB"]
    losing = [move for move in tiles.moves(layout).tolist() if tiles.solve(tiles.play(layout, *move)) is None]
    a, *_, b = map(list, tiles.hint(layout).corners)
    assert losing
    assert [a, b] not in losing
    with pytest.raises(tiles.Undecided):
        tiles.hint(layout, 1)


def test_a_stored_undecided():
    stored = (Path(__file__).parents[1] / "stored/undecided-0.1.0.pickle").read_bytes()
    error = pickle.loads(stored)
    assert (type(error), error.args) == (tiles.Undecided, ("out of nodes",))
    assert pickle.dumps(type(error), 0).startswith(b"cfastgrid.tiles\nUndecided\n")  # Dask changes how errors pickle


@pytest.mark.parametrize("side", [60, 120], ids=["bitboard", "rays"])
def test_another_thread_may_overwrite_the_layout(compiled, side):
    """NumPy copies without the GIL. The answers mean nothing, but the kernels must neither crash nor hang."""
    distinct = np.arange(side * side).reshape(side, side) + 1
    layout, done, contents = distinct.copy(), threading.Event(), np.stack([distinct * 0, distinct] * 50)
    every_copy = np.lib.stride_tricks.as_strided(layout, contents.shape, (0, *layout.strides))

    def overwrite():
        while not done.is_set():
            np.copyto(every_copy, contents)

    writer = threading.Thread(target=overwrite)
    writer.start()
    try:
        assert all(len(tiles.moves(layout)) == 0 for _ in range(200))
    finally:
        done.set()
        writer.join()


def test_too_many_moves(backend, monkeypatch):
    monkeypatch.setattr("fastgrid.tiles._game.MAX_MOVES", 6)
    assert len(tiles.moves("AAAA")) == 6
    with pytest.raises(ValueError, match="too many moves"):
        tiles.moves("AAAAA")


@pytest.mark.parametrize("gravity", [False, True])
def test_a_layout_too_wide_for_a_word(compiled, gravity):
    layout = tiles.deal((6, 100), 10, 1, gravity=gravity)
    assert oracle.is_solution(layout, tiles.solve(layout, gravity=gravity), gravity=gravity)


@pytest.mark.parametrize("job", ["solve", "solve with gravity", "moves"])
def test_ctrl_c(backend, job, interrupt):
    hard = np.random.default_rng(0).permutation(np.arange(1600) // 16 + 1).reshape(40, 40)
    sparse = np.zeros((256, 256), int)
    sparse[::8, ::32] = 1
    jobs = {
        "solve": lambda: tiles.solve(hard, 10**5),
        "solve with gravity": lambda: tiles.solve(hard, 10**5, max_turns=1, gravity=True),
        "moves": lambda: tiles.moves(sparse, max_turns=3),
    }
    interrupt(jobs[job])


def test_the_published_verdicts(backend, corpus):
    legal = tiles.moves(formats.read_layout(corpus / "tiles/test.valid.lvl").kinds).tolist()
    _, *rows = map(str.split, (corpus / "tiles/test.valid.pairs.tsv").read_text().splitlines())
    found = [sorted([[int(y1), int(x1)], [int(y2), int(x2)]]) in legal for x1, y1, x2, y2, _ in rows]
    assert found == [row[4] == "true" for row in rows]


def test_the_judge_without_a_ring(backend, corpus):
    numbers, answers = map(int, (corpus / "tiles/hdu1175.in").read_text().split()), []
    while (shape := (next(numbers), next(numbers))) != (0, 0):
        legal = tiles.moves(np.fromiter(numbers, int, shape[0] * shape[1]).reshape(shape), outside=False).tolist()
        pairs = np.fromiter(numbers, int, 4 * next(numbers)).reshape(-1, 2, 2) - 1
        answers += ["YES" if sorted(pair) in legal else "NO" for pair in pairs.tolist()]
    assert answers == (corpus / "tiles/hdu1175.out").read_text().split()


@pytest.mark.parametrize("name", ["001", "002", "003", "test.valid"])
def test_published_levels_are_cleared(backend, corpus, name):
    layout = formats.read_layout(corpus / f"tiles/{name}.lvl").kinds
    assert oracle.is_solution(layout, tiles.solve(layout))
