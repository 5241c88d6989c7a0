"""The forms that boards and cells come in, and the errors."""

import io
import pickle

import numpy as np
import pytest

import fastgrid
from fastgrid import Board
from fastgrid.formats import read_map

ROWS = ["..#", "...", "#.."]
BLOCKED = np.array([[0, 0, 1], [0, 0, 0], [1, 0, 0]], bool)


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


FORMS = {
    "rows": ROWS,
    "one string": "..#\n...\n#..\n",
    "CRLF": "  #\r\n\r\n#",
    "lines with their ends": ["  #\n", "\n", "#\n"],
    "bytes": [b"..#", b"...", b"#.."],
    "a tuple": tuple(ROWS),
    "lists of characters": [list(row) for row in ROWS],
    "an empty first cell": [["", "", "wall"], [], ["#"]],
    "emoji": ["..⬛\ufe0f", "...", "👨\u200d👩.."],
    "U1": np.array([list(row) for row in ROWS]),
    "S1": np.array([list(row) for row in ROWS], "S1"),
    "an array of rows": np.array(ROWS),
    "lists of numbers": [[0, 0, 7], [0, 0, 0], [-1, 0, 0]],
    "Fortran order": np.asfortranarray(BLOCKED),
    "strided": BLOCKED.repeat(2, 1)[:, ::2],
    "reversed": BLOCKED[::-1].copy()[::-1],
    "read-only": read_only(BLOCKED),
    "fractions": BLOCKED * 0.25,
    "multiples of 256": BLOCKED * np.int64(256),
    "big-endian": BLOCKED.astype(">i2"),
    "negative bytes": BLOCKED * np.int8(-128),
    "objects": BLOCKED.astype(object),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_a_board(backend, form):
    board = Board(FORMS[form])
    assert np.array_equal(board.blocked, BLOCKED)
    assert board.segments((0, 0), (2, 1)) == 2  # a ray that stops at a labelled cell gives 3


def test_a_memory_mapped_board(backend, tmp_path):
    np.save(tmp_path / "board.npy", BLOCKED)
    assert np.array_equal(Board(np.load(tmp_path / "board.npy", mmap_mode="r")).blocked, BLOCKED)


def test_from_walkable(backend):
    board = Board.from_walkable(np.where(BLOCKED, 0, 5.5), outside=True)
    assert (board.blocked.tolist(), board.outside, board.diagonal) == (BLOCKED.tolist(), True, False)


@pytest.mark.parametrize(
    ("rows", "start", "goal", "count"),
    [
        (["."], (0, 0), (0, 0), 0),
        (["#"], (0, 0), (0, 0), 0),
        (["##"], (0, 0), (0, 1), 1),
        ([".#."], (0, 0), (0, 2), None),
        (["...", "..."], (0, 0), (1, 2), 2),
        (["#..#", "#..#"], (0, 0), (1, 3), 3),
    ],
)
def test_small_cases_twice_and_then_indexed(backend, rows, start, goal, count):
    board = Board(rows)
    assert [board.segments(start, goal), board.segments(start, goal), board.prepare().segments(start, goal)] == [
        count
    ] * 3


def test_a_board_owns_its_input(backend):
    blocked, weights = np.zeros((2, 3), bool), np.ones((2, 3))
    board = Board(blocked, weights=weights)
    blocked[:], weights[:], board.blocked[:] = True, 9, True
    assert board.route((0, 0), (1, 2)).cost == 3
    with pytest.raises(AttributeError):
        board.outside = True


def test_pickles_hold_the_arguments_but_not_the_backend(backend):
    board = Board(BLOCKED, outside=True, diagonal=True, weights=np.arange(9).reshape(3, 3), backend="python")
    route = board.route((0, 0), (2, 2), turn_cost=0.5)
    board, route_copy = pickle.loads(pickle.dumps((board, route)))
    assert (board.backend, board.outside, board.diagonal) == (backend, True, True)
    assert (board.route((0, 0), (2, 2), turn_cost=0.5).cost, route_copy) == (route.cost, route)


@pytest.mark.parametrize("dtype", ["i1", "u8", ">i4", object])
def test_cells_of_any_integer_type_and_order(backend, dtype):
    starts = np.asfortranarray(np.array([(0, 0), (0, 1)], dtype))
    counts = Board(np.zeros((3, 300))).segments_many(starts, ((2, 1) for _ in range(2)))
    assert (counts.tolist(), counts.dtype) == ([2, 1], np.int32)


def test_a_single_cell_is_paired_with_each_of_the_others(backend):
    board, others = Board(ROWS), [(0, 1), (2, 1), (0, 0)]
    assert board.segments_many((0, 0), others).tolist() == board.segments_many(others, (0, 0)).tolist() == [1, 2, 0]
    assert [route.corners[0] for route in board.route_many(others, np.array([1, 1]))] == others
    assert board.segments_many((0, 0), (2, 1)).tolist() == [2]
    assert board.segments_many((0, 0), []).shape == (0,)


def test_digits_among_dots_are_pieces(backend):
    assert Board(["0..1", "1.0."]).blocked.tolist() == [[True, False, False, True], [True, False, True, False]]


@pytest.mark.parametrize("flag", ["outside", "diagonal", "blocked_ends"])
def test_text_as_a_flag_is_warned_of(backend, flag):
    with pytest.warns(UserWarning, match=f"{flag}='no' counts as true") as caught:
        Board(ROWS, **{flag: "no"})
    assert caught[0].filename == __file__


def test_a_pickled_route_packs_its_board(backend):
    blocked = np.random.default_rng(0).random((400, 400)) < 0.5
    routes = Board(blocked, weights=1 + blocked).route_many([(0, 0)] * 20, (0, 1))
    stored = pickle.dumps(routes)
    assert len(stored) < blocked.size / 7
    assert b"fastgrid._" not in stored
    copies = pickle.loads(pickle.dumps(pickle.loads(stored)))
    assert (copies, copies[0].to_svg()) == (routes, routes[0].to_svg())


def test_empty_batches(backend):
    board = Board(ROWS)
    assert board.segments_many([], []).shape == fastgrid.segments_many([], [], []).shape == (0,)
    assert board.route_many([], []) == []
    assert (board.segment_map([]) == -1).all()


def test_stacks_of_any_type_and_order(backend):
    stack = np.asfortranarray(np.array([BLOCKED, ~BLOCKED]) * 0.5)
    assert fastgrid.segments_many(stack, [(0, 0)] * 2, [(2, 1)] * 2).tolist() == [2, -1]


BAD = [
    (lambda: Board([]), ValueError, "2-D"),
    (lambda: Board(""), ValueError, "no cells"),
    (lambda: Board(np.zeros((0, 3))), ValueError, "no cells"),
    (lambda: Board(np.zeros(3)), ValueError, r"2-D, not of shape \(3,\)"),
    (lambda: Board(read_map(io.StringIO("S.#E"))), TypeError, "not a whole Map; pass its `.blocked`"),
    (lambda: Board(None), TypeError, "not NoneType"),
    (lambda: Board({"..", ".#"}), TypeError, "not set"),
    (lambda: Board([[0, 1], [0]]), ValueError, "different lengths"),
    (lambda: Board([[0, None]]), TypeError, "real numbers"),
    (lambda: Board([[0, "#"]]), TypeError, "real numbers"),
    (lambda: Board(np.zeros((2, 2), complex)), TypeError, "real numbers"),
    (lambda: Board([[0, np.nan]]), ValueError, "NaN"),
    (lambda: Board(np.ma.masked_equal([[0, 2]], 2)), ValueError, "masked"),
    (lambda: Board(["010", "000"]), ValueError, "0s and 1s"),
    (lambda: Board("0, 1\n1, 0"), ValueError, "0s and 1s"),
    (lambda: Board([["0", "1"]]), ValueError, "0s and 1s"),
    (lambda: Board([["0.0", "1.0"]]), ValueError, "0s and 1s"),
    (lambda: Board([["0", " 1"]]), ValueError, "0s and 1s"),
    (lambda: Board(["0;1;0"]), ValueError, "0s and 1s"),
    (lambda: Board(["[0, 1],", "[1, 0]"]), ValueError, "0s and 1s"),
    (lambda: Board("0.0,1.0\n1.0,0.0"), ValueError, "0s and 1s"),
    (lambda: Board(ROWS).segments({2, 0}, (0, 0)), TypeError, r"start must be a pair of integers"),
    (lambda: Board(ROWS).route((0, 0), {2: 1, 0: 1}), TypeError, r"goal must be a pair of integers"),
    (lambda: Board(ROWS).segment_map({2, 0}), TypeError, r"sources must be a pair of integers"),
    (lambda: Board(ROWS).segments_many([{2, 0}, {1, 2}], (0, 0)), TypeError, r"starts\[0\] must be a pair"),
    (lambda: Board(ROWS, exits=np.zeros((3, 2), int)), ValueError, r"exits has shape \(3, 2\)"),
    (lambda: Board(ROWS, exits=np.eye(3, dtype=int) * 256), ValueError, r"exits\[0, 0\] is 256"),
    (lambda: Board(ROWS, exits=-np.eye(3, k=1, dtype="i1")), ValueError, r"exits\[0, 1\] is -1"),
    (lambda: Board(ROWS, exits=BLOCKED), TypeError, "exits must hold integers"),
    (lambda: Board(ROWS, cut_corners=True), ValueError, "cut_corners=True needs diagonal=True"),
    (lambda: Board(ROWS, diagonal_cost=1.5), ValueError, "diagonal_cost needs diagonal=True"),
    (lambda: Board(ROWS, diagonal=True, diagonal_cost=2.1), ValueError, "from 1 to 2, not 2.1"),
    (lambda: Board(ROWS, diagonal=True, diagonal_cost="1"), TypeError, "diagonal_cost must be a number"),
    (lambda: Board(["..\n.."]), ValueError, "line break"),
    (lambda: Board.from_walkable(ROWS), ValueError, "mask must be 2-D"),
    (lambda: Board(ROWS, backend="c"), ValueError, "backend must be 'compiled' or 'python'"),
    (lambda: Board(ROWS).segments((0, 0), (3, 0)), IndexError, r"goal \(3, 0\) is off the board"),
    (lambda: Board(ROWS, outside=True).segments((-1, 0), (0, 0)), IndexError, r"start \(-1, 0\)"),
    (lambda: Board(ROWS).segments((0, 2**70), (0, 0)), IndexError, "off the board"),
    (lambda: Board(ROWS).segments((0, 0.5), (0, 0)), TypeError, "pair of integers"),
    (lambda: Board(ROWS).segments((0, 0, 0), (0, 0)), ValueError, "pair of integers"),
    (lambda: Board(ROWS).segments(0, (0, 0)), TypeError, "pair of integers"),
    (lambda: Board(ROWS).segments_many([(0, 0), (0, 2**32)], [(0, 0)] * 2), IndexError, r"starts\[1\]"),
    (lambda: Board(ROWS).segments_many([(0, 0)], [(-1, 0)]), IndexError, r"goals\[0\]"),
    (lambda: Board(ROWS).segments_many([(0, 2**70)], [(0, 0)]), IndexError, r"starts\[0\]"),
    (lambda: Board(ROWS).segments_many([(0.0, 0.0)], [(0, 0)]), TypeError, "integers, not float64"),
    (lambda: Board(ROWS).segments_many((0, 0, 0), (0, 0)), ValueError, r"shape \(n, 2\)"),
    (lambda: Board(ROWS).segments_many([(0, 0)], []), ValueError, "differ in length"),
    (lambda: Board(ROWS).segments_many([], [], workers=0), ValueError, "workers must be at least 1"),
    (lambda: Board(ROWS).segments_many([], [], workers=1.5), TypeError, "workers must be an integer"),
    (lambda: Board(ROWS).segment_map((0, 3)), IndexError, "off the board"),
    (lambda: fastgrid.segments_many(BLOCKED, [(0, 0)], [(0, 0)]), ValueError, r"\(n, height, width\)"),
    (lambda: fastgrid.segments_many([ROWS], [], []), ValueError, "1 boards and 0 pairs"),
    (lambda: fastgrid.segments_many([ROWS, ["."]], [], []), ValueError, "same shape"),
]


@pytest.mark.parametrize(("call", "error", "message"), BAD, ids=[message for *_, message in BAD])
def test_bad_arguments(backend, call, error, message):
    with pytest.raises(error, match=message):
        call()
