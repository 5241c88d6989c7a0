"""Puzzle files that get a warning or a refusal, and the options that settle them."""

import io
import warnings

import pytest
from puzzle_files import GRID, WORDS, one, read, written

from fastgrid import ParseError
from fastgrid.formats import read_puzzles


@pytest.mark.parametrize(
    ("text", "warning", "grid", "words"),
    [
        ("BIRDLIFE\n{}\nOWL\n", "line 1: reading 'BIRDLIFE' as a title", GRID, ("OWL",)),
        ("Birds\n{}\nOWL\n", "line 1: reading 'Birds' as a title", GRID, ("OWL",)),
        ("OWL WREN JAY\n{}", "reading", GRID, WORDS),
        ("OWL\nWREN\nJAY\n\n{}", "above the grid as its words", GRID, WORDS),
        ("{}\nOWL WREN JAY\n", "--phrases", GRID, WORDS),
        ("{}\nSNOWY OWL\n", "--no-phrases", GRID, ("SNOWY OWL",)),
        ("OWLQZ\nBKTEY\n\nWRENX\nJAYMV\n\nOWL\nWREN\n", "line 3: ignoring an empty line", GRID, ("OWL", "WREN")),
        ("A B\nC D\n\nE F\n\nAB\n", "line 3: ignoring an empty line", ["AB", "CD", "EF"], ("AB",)),
        ("AB\n\nCD\n\nEF\n\n---\n\nAB\n", "line 2: ignoring an empty line", ["AB", "CD", "EF"], ("AB",)),
        ("BIRDS OF WALES\nABC D\nE  HI\n\nAB\n", "'BIRDS OF WALES' as a title", ["ABC D", "E  HI"], ("AB",)),
        ("ABC\nDE\nFGH\n\nABC\n", "line 2: this row has 2 of 3 cells", ["ABC", "DE ", "FGH"], ("ABC",)),
        ("A B\nC D D\nE F\n\nAB\n", "line 2: this row has 3 cells, but most have 2", ["AB ", "CDD", "EF "], ("AB",)),
    ],
)
def test_a_choice_between_two_readings_is_announced(text, warning, grid, words):
    with pytest.warns(UserWarning, match=".") as caught:
        assert one(text.format(written(GRID, ""))) == (grid, words)
    assert any(warning in str(each.message) for each in caught)


@pytest.mark.parametrize(
    ("text", "line", "option", "settled", "grid"),
    [
        ("ABCD\nEFGH\nCAT\nHORSE\n", 3, "--rows", {"rows": 2}, ["ABCD", "EFGH"]),
        ("  A\n B C\nD E F\n\nAB\n", 1, "--cells", {"cells": "packed"}, ["  A  ", " B C ", "D E F"]),
        ("2 3\nAB\nCDE\nAB\n", 2, "--cells", {"cells": "packed"}, ["AB ", "CDE"]),
        ("3x2\nABC\nDEF\n\nAB\n", 2, "--skip 1", {"skip": 1}, ["ABC", "DEF"]),
        ("kan,ben\nshi,ryu\n", None, "--cells", {"cells": "comma"}, [["kan", "ben"], ["shi", "ryu"]]),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(text, line, option, settled, grid):
    with pytest.raises(ParseError, match=option) as caught:
        read(text)
    assert caught.value.line == line
    assert one(text, **settled)[0] == grid


@pytest.mark.parametrize(
    ("text", "advice", "settled", "grid"),
    [
        ("MY ZOO\nABCDEF\nGHIJKL\n\nABC\n", "--skip 1", {"skip": 1}, ["ABCDEF", "GHIJKL"]),
        ("MY ZOO\nABCDEF\nGHIJKL\n\nABC\n", "--skip 0", {"skip": 0}, ["MY ZOO", "ABCDEF", "GHIJKL"]),
        ("ABC\nDEFG\nHIJK\n\nABC\n", "--skip 0", {"skip": 0, "cells": "packed"}, ["ABC ", "DEFG", "HIJK"]),
        ("ABCD\nEFGH\n\nLION\n\nTIGER\n", "--rows", {"rows": 2}, ["ABCD", "EFGH"]),
    ],
)
def test_a_warnings_advice_settles_the_reading(text, advice, settled, grid):
    with pytest.warns(UserWarning, match=advice):
        read(text)
    assert one(text, **settled)[0] == grid


def test_words_given_do_not_hide_a_second_half_of_the_grid():
    with pytest.warns(UserWarning, match="line 3: .*--rows"):
        assert len(one("ABCDE\nFGHIJ\n\nKLMNO\nPQRST\n", words=["x"])[0]) == 4


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        ("3 3\nABC\nDEF\n", 3, "after 2 of the grid's 3 rows"),
        ("2 3\nABC\nDEFG\n", 3, "row of 3 cells"),
        ("3 3\nABC\nDEF\n1\nABC\n", 4, "row of 3 cells"),
        ("3 3\n  A\nB C D\nBCD\nAC\n", 4, "row of 3 cells"),
        ("1 3\nABC\nDEF\n1\nABC\n", 3, "more than the 1 rows"),
        ("1 3\nA B C\nD E F\nABC\n", 3, "more than the 1 rows"),
        ("1 3\nABC\n3\nAB\nBC\n", 3, "counts 3 words, but the list has 2"),
        ("1 3 1\nABC\nAB\nBC\n", 1, "counts 1 words, but the list has 2"),
        ("2\n1 3\nABC\n1\nAB\n", 5, "after 1 of its 2 puzzles"),
        ("1\n1 2\nAB\nAB\n1 2\nCD\nCD\n", 5, "here is another"),
        ("999999999 999999999\nAB\n", 1, "too large"),
        ("2 40000000\n A\nBC\n", 2, "row of 40000000 cells"),
        ("0 0\n", 1, "no cells"),
        ("A B C D\nE F G H\nI J KLMNO P\n\nAB\n", 3, "looks like a row"),
        ("A B C\nD E F\nG H I\n\nABC\n\nA B C\nD E F\n", 7, "looks like a row"),
        ("A,checked,B,C\nD,checked,E,F\n\nWord List:\nAB,checked\n", None, "no grid found"),
        ("AB\nCD\n\n" + "A" * 10_001, 4, "over the limit"),
        ('{"grid": ["AB"], "words": ["AB"]}\n{"grid": ["AB"], ', 2, "not valid JSON"),
        ('{\n"grid": ["AB"],\n"words": ["AB",]\n}', 3, "not valid JSON"),
        ('{"words": ["AB"]}', 1, '"grid"'),
        ('{"grid": ["AB"], "words": "AB"}', 1, "list of strings"),
        ('{"grid": ["AB"], "words": [null]}', 1, "must be a string"),
        ('{"grid": [["A", 1.5]]}', 1, "must be a string"),
        ('{"grid": []}', 1, "no cells"),
        ('{"grid": ["A\\ud800"]}', 1, "must be text"),
        ("[" * 100_000, 1, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_names_its_line_and_cause(text, line, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        read(text)
    assert caught.value.line == line


def test_options_silence_the_warnings_that_name_them():
    with warnings.catch_warnings(action="error"):
        assert one("AB\nCD\n\nSNOWY OWL\n", phrases=False)[1] == ("SNOWY", "OWL")
        assert one("AB\nCD\n\nOWL WREN JAY\n", phrases=True)[1] == ("OWL WREN JAY",)
        assert one("OWL\nA,B\nC,D\n", skip=0)[1] == ("OWL",)


@pytest.mark.parametrize("options", [{"cells": "dots"}, {"skip": -1}, {"rows": 0}, {"encoding": "base64"}])
def test_bad_options(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        read("AB\n", **options)


@pytest.mark.parametrize("note", ["Can you find these birds?", "Words go across, down and back again.", "Page 1 of 2"])
def test_a_worksheets_notes_are_not_words(note):
    text = f"{written(GRID, ' ')}\n{note}\nOWL\nWREN\nJAY\n"
    with pytest.warns(UserWarning, match="--phrases"):
        assert one(text) == (GRID, WORDS)
    assert len(one(text, phrases=True)[1]) > len(WORDS)


def test_a_second_packed_grid_does_not_pass_for_words():
    grid = written([*GRID, "HERON"], "")
    with pytest.raises(ParseError, match=r"line 10: .*looks like a row.*--rows.*two puzzles"):
        read(f"{grid}\nOWL\nJAY\n\n{grid}")
    assert one(f"{grid}\nOWL\nJAY\n\n{grid}", rows=5)[1] == ("OWL", "JAY", *GRID, "HERON")


def test_a_title_without_capitals_does_not_silently_join_a_shape():
    text = "找词游戏\n  木\n 水天火\n木北上北地\n\n北上\n"
    with pytest.warns(UserWarning, match="--skip 1 makes it a title"):
        read(text)
    assert one(text, skip=1) == (["  木  ", " 水天火 ", "木北上北地"], ("北上",))


@pytest.mark.parametrize(("data", "name"), [(b"%PDF-1.4\n1 0 obj\n", "a PDF"), (b"\x89PNG\r\n\x1a\n\0\0", "an image")])
def test_a_document_or_picture_is_named(data, name):
    with pytest.raises(ParseError, match=f"this is {name}, not text; copy or type"):
        list(read_puzzles(io.BytesIO(data)))


def test_a_size_on_lines_of_its_own_is_held_against_the_grid():
    with pytest.warns(UserWarning, match="line 1: these lines give a size of 3 by 4"):
        read("3\n4\n2\nlion\nbear\nlion\nbear\nzzzz\n")


def test_words_between_a_size_and_its_grid_are_named():
    with pytest.raises(ParseError, match="the words belong below the grid"):
        read("3 4 2\ncat\nowl\ncatx\nqowl\nzzzz\n")
