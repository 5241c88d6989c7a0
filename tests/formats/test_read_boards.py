import io

import pytest

from fastgrid import ParseError
from fastgrid.formats import read_boards

pytestmark = pytest.mark.usefixtures("backend")  # each parses plain lines in its own way

BOARD = [[[1, 0, 1], [0, 0, 0], [0, 1, 0]], [[0, 0], [2, 1]], [[0, 2], [0, 0]]]


def read(text):
    return [[part.tolist() for part in board] for board in read_boards(io.StringIO(text))]


@pytest.mark.parametrize(
    "text",
    [
        "3 3\nX X\n   \n X \n1 1 3 1\n2 3 1 1\n0 0 0 0\n0 0\n",
        "3 3\nX X\n\n X\n1 1 3 1\n2 3 1 1\n0 0 0 0",
        "Round 2\n\n 3  3\nx.x   \n...\n.x.\n\nx1 y1 x2 y2\n1\t1\t3\t1\n\n2;3;1;1\n0,0,0,0\n\n0 0\nignored",
        "3 3\nX\tX\n\t\n\tX\t\n01 1 3 1\n2 3 1 1\n0 0 0 0\n",
        '3\t3\nX X\n\n X\n"1","1","3","1",\n,,,,\n 2  3 1\t1 \n0\t0\t0\t0\n',
        "3 3\nX X\n\n X\n1.0 1 3 1.0\n2 3 1 1\n0 0 0 0 \n",
    ],
)
def test_a_board_however_it_is_typed(text):
    assert read(text) == [BOARD]


def test_empty_lines_after_a_size_are_rows():
    assert read("2 2\n\n\n0 0 0 0\n1 1\nX\n0 0 0 0\n") == [[[[0, 0], [0, 0]], [], []], [[[1]], [], []]]


def test_closing_zeros_alone_are_no_boards():
    assert read("0 0\n") == []


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\n", None, "empty"),
        ("3\nXXX\n", 1, "width height"),
        ("3 three\nXXX\n", 1, "width height"),
        ("-3 1\n", 1, "no cells"),
        ("999999999 999999999\n", 1, "too large"),
        ("3 2\nXXX\n", 2, "after 1 of the board's 2 rows"),
        ("3 2\nXXX\n1 1 2 1\n0 0 0 0\n", 3, "expected another row"),
        ("3 1\nXXX\nXXX\n0 0 0 0\n", 3, "more rows than its size"),
        ("3 1\nXXXX\n", 2, "4 cells, but the board is 3 wide"),
        ("3 1\nXéX\n", 2, "not 'é'"),
        ("12 1\nX\tX\n", 2, "tab"),
        ("3 1\nXXX\n1 1 2 1\n", 3, "ends before"),
        ("3 1\nXXX\n1 1 2\n", 3, "x1 y1 x2 y2"),
        ("3 1\nXXX\n1 1 2 1\n1 1 1 2\n1 1 2 1\n0 0 0 0\n", 4, "x 1, y 2 is off the board"),
        ("3 1\nXXX\n1 1 2 1 1\n0 0 0 0\n", 3, "x1 y1 x2 y2"),
        ("3 1\nXXX\n1 1 2 1.5\n0 0 0 0\n", 3, "x1 y1 x2 y2"),
        ("3 1\nXXX\n1 1 2 1é\n0 0 0 0\n", 3, "x1 y1 x2 y2"),
        ("3 1\nXXX\n1 1 18446744073709551617 1\n0 0 0 0\n", 3, "x1 y1 x2 y2"),
        ("3 1\nXXX\n\n\n1 1 2 0\n0 0 0 0\n", 5, "x 2, y 0 is off the board"),
        ("3 1\nXXX\n0 1 2 1\n0 0 0 0\n", 3, "x 0, y 1 is off the board"),
        ("3 1\nXXX\n1 1 4294967297 1\n0 0 0 0\n", 3, "off the board"),
        ("3 1\nXXX\n" + "1 1 2 1\n" * 20_000 + "4 1 1 1\n", 20_003, "off the board"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_file_names_its_line_and_cause(text, line, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        read(text)
    assert caught.value.line == line


def test_boards_are_yielded_as_they_are_read():
    stream = io.BytesIO(b"2 1\nXX\n1 1 2 1\n0 0 0 0\n" * 100_000)
    assert next(read_boards(stream)).blocked.shape == (1, 2)
    assert stream.tell() < 200_000


def test_boards_after_the_end_are_warned_of():
    with pytest.warns(UserWarning, match="line 4: '0 0' ends the input"):
        assert len(list(read_boards(io.StringIO("1 1\nX\n0 0 0 0\n0 0\n" * 2)))) == 1
