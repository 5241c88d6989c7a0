from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import tile_oracle as oracle


def test_moves(run):
    assert run("tiles", "moves", stdin="1.2.1\n").out == "1. 1: (0, 0) and (0, 4)\n1 move can be played.\n"
    [record] = run("tiles", "moves", "--json", stdin="12,0,12\n").records
    assert record == {
        "status": "playable",
        "moves": [{"a": [0, 0], "b": [0, 2], "kind": 12, "corners": [[0, 0], [0, 2]]}],
    }


@pytest.mark.parametrize(
    ("arguments", "layout", "status", "words"),
    [
        (["moves"], "AB\nBA\n", "dead", "the board is dead"),
        (["moves", "--no-outside"], "ABA\n", "dead", "the board is dead"),
        (["moves", "--max-turns", 1], "ABA\n", "dead", "the board is dead"),
        (["moves"], "..\n", "empty", "No tiles are left"),
        (["solve"], "AB\nBA\n", "impossible", "cannot be cleared"),
        (["moves", "--rocks", "#", "--no-outside"], "A#A\n", "dead", "the board is dead"),
        (["moves", "--rocks", "#%"], "#%\n", "empty", "No tiles are left"),
        (["hint"], "..\n", "empty", "No tiles are left"),
        (["hint"], "CCAB\n..BA\n.DEF\n", "impossible", "cannot be cleared"),
        (["hint", "--max-nodes", 1], "AABB\n", "undecided", "--max-nodes allows more"),
        (["solve", "--max-nodes", 1], "AABB\n", "undecided", "--max-nodes allows more"),
    ],
)
def test_answers_without_moves(run, arguments, layout, status, words):
    assert run("tiles", *arguments, "--json", stdin=layout).records == [{"status": status, "moves": []}]
    result = run("tiles", *arguments, stdin=layout)
    assert (result.status, words in result.out) == (0, True)


@pytest.mark.parametrize("form", [[], ["--characters"]])
@pytest.mark.parametrize("shape", ["4x6", "24x1"])
def test_a_deal_is_read_back_and_solved(run, shape, form):
    deal = ["tiles", "deal", shape, "--kinds", 12, "--seed", 3, "--gravity"]
    [dealt] = run(*deal, "--json").records
    [solved] = run("tiles", "solve", "--gravity", "--json", stdin=run(*deal, *form).out).records
    assert oracle.is_solution(dealt["layout"], [(move["a"], move["b"]) for move in solved["moves"]], gravity=True)
    assert all(len(move["corners"]) <= 4 for move in solved["moves"])


@pytest.mark.parametrize("shift", ["down", "up", "left", "right"])
@pytest.mark.parametrize("form", [[], ["--characters"], ["--json"], ["--json", "--characters"]])
@pytest.mark.parametrize(("rock", "kinds"), [("#", 10), ("#", 3), ("A", 5)])
def test_a_shaped_deal_is_read_back_and_solved(run, save, shift, form, rock, kinds):
    shape, rules = (
        save("shape.txt", "  XXX\nXXX#XXX\nX#XXXXX\n.XXXXX\n".replace("#", rock)),
        ["--rocks", rock, "--shift", shift],
    )
    deal = ["tiles", "deal", "--shape", shape, "--kinds", kinds, "--seed", 3, *rules]
    [dealt] = run(*deal, "--json").records
    cells = np.array(dealt["layout"], object)
    assert np.argwhere(cells == rock).tolist() == [[1, 3], [2, 1]]
    assert (cells == 0).sum(axis=1).tolist() == [4, 0, 0, 2]
    result = run("tiles", "solve", *rules, "--json", stdin=run(*deal, *form).out)
    moves = [(move["a"], move["b"]) for move in result.records[0]["moves"]]
    assert oracle.is_solution(cells, moves, gravity=shift, rocks=cells == rock)
    assert result.err == ""


def test_a_hint_is_one_safe_move(run):
    [record] = run("tiles", "hint", "--json", stdin="ABA\nAAB\n").records
    [move] = record["moves"]
    assert record["status"] == "playable"
    assert oracle.can_clear(oracle.after(((1, 2, 1), (1, 1, 2)), tuple(move["a"]), tuple(move["b"])))


@pytest.mark.parametrize(("encoding", "rock"), [("utf-8", "▒▒▒"), ("ascii", "###")])
def test_a_path_goes_round_a_rock_and_the_pictures_show_it(run, encoding, rock):
    result = run("tiles", "hint", "--rocks", "@", "--show", "--svg", "a.svg", stdin="A@A\n", encoding=encoding)
    assert f"[A]{rock}[A]" in result.out
    picture = ElementTree.parse("a.svg")
    assert len(picture.findall(".//{*}path[@class='rock']")) == 1
    assert len(picture.find(".//{*}polyline").get("points").split()) == 4


@pytest.mark.parametrize(("encoding", "path"), [("utf-8", " ┌─────┐"), ("ascii", " +-----+")])
def test_a_move_is_drawn(run, encoding, path):
    lines = run("tiles", "moves", "--show", stdin="ABA\nB.C\n", encoding=encoding).out.splitlines()
    assert lines[1:4] == [f"   {path}", "   [A] B [A]", "    B  .  C"]


def test_svg_draws_the_chosen_move(run):
    assert run("tiles", "solve", "--svg", "move.svg", "--move", 2, stdin="<<&&\n").status == 0
    picture = ElementTree.parse("move.svg")
    assert [text.text for text in picture.iterfind(".//{*}text")] in (["<", "<"], ["&", "&"])
    assert len(picture.find(".//{*}polyline").get("points").split()) == 2


@pytest.mark.parametrize(
    ("arguments", "layout", "message"),
    [
        (["solve"], "AAB\nB\n", "line 2: this row has 1 cells"),
        (["moves", "--svg", "a.svg", "--move", 2], "AA\n", "there is no move 2"),
        (["moves", "--move", 1], "AA\n", "give --svg"),
        (["moves", "--json", "--show"], "AA\n", "cannot be combined"),
        (["deal", "3x3"], "", "odd number of cells"),
        (["deal", "8"], "", "such as 8x18"),
        (["deal", "16x30", "--characters"], "", "for 62 kinds, not 120"),
        (["deal", "--max-nodes", 5], "", "--max-nodes allows more"),
        (["deal", "--rocks", "#"], "", "give --shape FILE too"),
        (["deal", "2x2", "--shape", "-"], "XX\n", "cannot be combined with ROWSxCOLS"),
        (["deal", "--shape", "-"], "XX\nX.\n", "3 to fill, which is an odd number"),
        (["deal", "--shape", "-"], "00\n00\n", "the shape has no cells"),
        (["deal", "--shape", "-", "--rocks", "1"], "XX1\n", "would also be the number of a kind"),
        (["solve", "--shift", "north"], "AA\n", "invalid choice"),
        ([], "", "ACTION"),
    ],
)
def test_refusals(run, arguments, layout, message):
    assert message in run("tiles", *arguments, stdin=layout).error
    assert not list(Path().iterdir())
