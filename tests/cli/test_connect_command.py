import random
import re
import sys
import time
from xml.etree import ElementTree

import pytest

from fastgrid._cli import _progress, connect
from fastgrid.formats import _judge, _source

BOARD = "3 3\nXXX\nXXX\nXXX\n1 1 2 1\n1 1 3 1\n2 2 1 1\n0 0 0 0\n"
ANSWER = "Pair 1: 1 segments.\nPair 2: 3 segments.\nPair 3: impossible.\n\n"


def test_each_board_is_answered_in_the_judges_words(run):
    result = run("connect", stdin=BOARD + "1 1\nX\n0 0 0 0\n" + BOARD + "0 0\n")
    assert result == (0, f"Board #1:\n{ANSWER}Board #2:\n\nBoard #3:\n{ANSWER}", "")


@pytest.mark.parametrize("name", ["sample", "pku_two_boards", "hack1"])
def test_published_answers(run, corpus, name):
    result = run("connect", corpus / "the_game" / f"{name}.in")
    assert result.out.encode() == (corpus / "the_game" / f"{name}.out").read_bytes()


def test_json_gives_the_corners(run):
    assert run("connect", "--json", stdin=BOARD).records == [
        {"board": 1, "pair": 1, "segments": 1, "corners": [[0, 0], [0, 1]]},
        {"board": 1, "pair": 2, "segments": 3, "corners": [[0, 0], [-1, 0], [-1, 2], [0, 2]]},
        {"board": 1, "pair": 3, "segments": None, "corners": None},
    ]


def test_show_draws_the_path_through_the_ring(run):
    lines = run("connect", "--show", stdin="3 2\nXXX\nXXX\n1 1 3 1\n0 0 0 0\n").out.splitlines()
    assert lines[1:5] == ["Pair 1: 3 segments.", "  ┌───┐", "  S X T", "  X X X"]


def test_steps_prints_every_cells_count(run):
    lines = run("connect", "--steps", stdin="3 2\nX X\n  X\n1 1 3 1\n0 0 0 0\n").out.splitlines()
    assert lines[2:4] == ["[0] 1 [1]", " 1  2 [2]"]


@pytest.mark.parametrize("workers", [1, 3])
def test_boards_before_a_fault_are_answered(run, save, workers):
    result = run("connect", save("cut.txt", BOARD * 4 + "3 3\nXXX\n"), "--workers", workers)
    assert result.out == "".join(f"Board #{number}:\n{ANSWER}" for number in range(1, 5))
    assert "cut.txt, line 34: the file ends" in result.error


def test_workers_change_nothing(run):
    rng = random.Random(1)
    boards = "".join(
        "4 2\n" + "".join("".join(rng.choices("X ", k=4)) + "\n" for _ in range(2)) + "1 1 4 2\n0 0 0 0\n"
        for _ in range(300)
    )
    alone = run("connect", stdin=boards)
    assert alone.out.count("Board") == 300
    assert run("connect", "--workers", 3, stdin=boards) == alone == run("connect", "--workers", -1, stdin=boards)


@pytest.mark.parametrize(("flags", "pictures"), [([], 2), (["--steps"], 6)])
def test_svg_draws_every_board(run, tmp_path, flags, pictures):
    assert run("connect", "--svg", "out.svg", *flags, stdin=BOARD * 2).status == 0
    assert (tmp_path / "out.svg").read_text().count('<rect width="3" height="3"') == pictures


def test_the_picture_numbers_both_ends_of_each_pair_and_draws_each_piece(run, tmp_path):
    run("connect", "--svg", "out.svg", stdin=BOARD)
    picture = ElementTree.parse(tmp_path / "out.svg")
    texts = [text.text for text in picture.iterfind(".//{*}text")]
    assert [texts.count(number) for number in "123"] == [3, 3, 3]  # the two ends, and the legend
    assert {"Board #1", "(1, 1) to (2, 1): 1 segment", "(2, 2) to (1, 1): impossible"} <= set(texts)
    assert len(picture.findall(".//{*}polyline")) == 2
    assert re.findall(r"M(\d) (\d)h0\.84", picture.find(".//{*}path").get("d")) == [
        (x, y) for y in "012" for x in "012"
    ]


def test_heat_maps_say_which_pair_they_show(run, tmp_path):
    run("connect", "--svg", "out.svg", "--steps", stdin=BOARD * 2)
    assert "Board #2, pair 2, (1, 1) to (3, 1): 3 segments" in (tmp_path / "out.svg").read_text()


def test_a_picture_of_too_many_pairs_says_what_it_leaves_out(run, tmp_path):
    result = run("connect", "--svg", "out.svg", stdin="2 1\nXX\n" + "1 1 2 1\n" * 100 + "0 0 0 0\n")
    assert result.out.count("Pair") == 100
    assert "shows the first 96 of its 100 pairs" in result.err
    assert (tmp_path / "out.svg").read_text().count("<polyline") == 96


@pytest.mark.parametrize("flags", [[], ["--json"], ["--show"], ["--steps", "--workers", 3], ["--workers", 3]])
def test_a_board_answered_in_parts_gives_the_same_output(run, monkeypatch, flags):
    rng = random.Random(2)
    pairs = "".join(" ".join(rng.choices("123", k=4)) + "\n" for _ in range(45))
    boards = f"3 3\nX X\nXXX\n XX\n{pairs}0 0 0 0\n1 1\nX\n0 0 0 0\n" * 2
    whole = run("connect", *flags, stdin=boards)
    monkeypatch.setattr(_source, "_CHUNK_SIZE", 24)
    monkeypatch.setattr(_judge, "_PAIRS_PER_PART", 3)
    monkeypatch.setattr(connect, "_MOST_CELLS_OF_TEXT", 120)
    assert run("connect", *flags, stdin=boards) == whole
    assert whole.out.count("air") == 90


def test_pairs_are_answered_before_their_board_ends(run):
    result = run("connect", stdin="2 1\nXX\n" + "1 1 2 1\n" * 50_000 + "oops\n")
    lines = result.out.splitlines()
    assert len(lines) > 30_000
    assert lines == ["Board #1:", *(f"Pair {pair}: 1 segments." for pair in range(1, len(lines)))]
    assert "line 50003" in result.error


def test_only_a_long_run_on_a_terminal_shows_a_bar(run, monkeypatch):
    assert run("connect", stdin=BOARD, terminal=True).err == ""
    monkeypatch.setattr(_progress, "DELAY", 0)
    assert run("connect", stdin=BOARD).err == ""

    def answer_once_the_bar_is_up(*_):
        for _ in range(3000):
            if sys.stderr.text():
                break
            time.sleep(0.01)
        return "", 0

    monkeypatch.setattr(connect, "_answer", answer_once_the_bar_is_up)
    assert "pairs" in run("connect", stdin=BOARD, terminal=True).err
