import io
import json
import warnings

import pytest

from fastgrid import ParseError
from fastgrid.formats import read_puzzles

GRID = ["OWLQZ", "BKTEY", "WRENX", "JAYMV"]
WORDS = ("OWL", "WREN", "JAY")
SHAPE = ["  A  ", " BCD ", "EF GH", "  IJ "]


def read(text, **options):
    return list(read_puzzles(io.StringIO(text), **options))


def one(text, **options):
    [puzzle] = read(text, **options)
    return puzzle.grid, puzzle.words


def written(rows, separator):
    hole = " " if separator.strip(" ") == "" else ""
    return "".join(separator.join(cell.strip() or hole for cell in row) + "\n" for row in rows)


SEPARATORS = ["", " ", "  ", ",", ", ", ";", "\t", "|"]
LAYOUTS = {
    "empty line": "{grid}\nOWL\nWREN\nJAY\n",
    "many empty lines": "\n\n{grid}\n\n\nOWL\n\nWREN\n\nJAY\n\n",
    "rule": "{grid}---\nOWL\nWREN\nJAY\n",
    "rule as wide as the grid": "{grid}=====\nOWL\nWREN\nJAY\n",
    "heading": "{grid}Words:\nOWL\nWREN\nJAY\n",
    "heading in another language": "{grid}\nWörter:\nOWL\nWREN\nJAY\n",
    "bare heading": "{grid}WORDS\nOWL\nWREN\nJAY\n",
    "bare heading apart": "{grid}\nWord list\nOWL\nWREN\nJAY\n",
    "label": "{grid}Words to find: OWL, WREN, JAY\n",
    "two headings": "Grid:\n{grid}\nWords:\nOWL; WREN; JAY\n",
    "list with commas": "{grid}OWL, WREN, JAY\n",
    "columns": "{grid}\nOWL    WREN\nJAY\n",
    "numbered": "{grid}\n1. OWL\n2. WREN\n3. JAY\n",
    "bullets": "# Garden birds\n\n```\n{grid}```\n\n## Words\n\n- OWL\n- WREN\n- JAY\n",
    "count without a size": "{grid}3\nOWL\nWREN\nJAY\n",
    "words first": "OWL,WREN,JAY\n{grid}",
    "words first and apart": "OWL\tWREN\tJAY\n\n{grid}",
    "words first under a title": "Garden birds\nOWL, WREN, JAY\n{grid}",
    "words first under a heading": "Words:\nOWL\nWREN\nJAY\n\n{grid}",
    "title": "Garden birds\n{grid}\nOWL\nWREN\nJAY\n",
    "title apart": "BIRDLIFE\n\n{grid}\nOWL\nWREN\nJAY\n",
    "title as wide as a row": "Birds\n\n{grid}\nOWL\nWREN\nJAY\n",
    "title with a comma": "Birds, by Ana\n\n{grid}\nOWL\nWREN\nJAY\n",
    "title of short words": "I am a jay\n{grid}\nOWL\nWREN\nJAY\n",
    "underlined title": "BIRDS\n=====\n{grid}\nOWL\nWREN\nJAY\n",
    "two titles": "WORD SEARCH\nName: ______\n\n{grid}\nOWL\nWREN\nJAY\n",
    "form to fill in": "Name: ______  Date: ____\n\nBirds\n\n{grid}\nOWL\nWREN\nJAY\n",
    "bare heading in another language": "{grid}\nPalabras\nOWL\nWREN\nJAY\n",
    "underlined heading": "{grid}\nGarden birds\n------------\nOWL\nWREN\nJAY\n",
    "rule of stars": "{grid}*******\nOWL\nWREN\nJAY\n",
    "any label": "{grid}\nBirds: OWL, WREN and JAY.\n",
    "bold": "{grid}\n**Words:** **OWL**, **WREN**, and **JAY**\n",
    "checklist": "{grid}\n- [ ] OWL\n- [ ] WREN\n- [x] JAY\n",
    "slashes": "{grid}\nOWL / WREN / JAY\n",
    "Python list": "{grid}\n['OWL', 'WREN', 'JAY']\n",
    "numbered on one line": "{grid}\n1. OWL 2. WREN 3. JAY\n",
    "column of numbers": "{grid}\n1\tOWL\n2\tWREN\n3\tJAY\n",
    "height alone": "4\n{grid}3\nOWL\nWREN\nJAY\n",
    "size on two lines": "4\n5\n{grid}\nOWL\nWREN\nJAY\n",
    "numbered answer key": "Puzzle 1\n{grid}\nOWL\nWREN\nJAY\n\nPuzzle 1 - Solution\n{grid}",
    "answer key": "{grid}\nOWL\nWREN\nJAY\n\nAnswer Key: OWL E @ (1, 1)\n",
    "size": "4 5\n{grid}OWL\nWREN\nJAY\n",
    "size and answer key": "4 5\n{grid}OWL\nWREN\nJAY\nSolution:\nOWL E\n",
    "size with x": "4x5\n{grid}\nOWL, WREN, JAY\n",
    "size and count": "4 5\n{grid}3\nOWL\nWREN\nJAY\n",
    "size and count of one line": "4 5\n{grid}3\nOWL WREN JAY\n",
    "size with its count": "4\t5\t3\n{grid}OWL\nWREN\nJAY\n",
    "size under a title": "Garden birds\n\n4;5\n{grid}Words\nOWL\nWREN\nJAY\n",
    "case count": "1\n\n4 5\n{grid}3\nOWL\nWREN\nJAY\n",
    "closing zeros": "4 5\n{grid}3\nOWL\nWREN\nJAY\n0 0\n",
}


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_with_every_separator(layout, separator):
    assert one(LAYOUTS[layout].format(grid=written(GRID, separator))) == (GRID, WORDS)


@pytest.mark.parametrize("trim", [False, True])
@pytest.mark.parametrize("separator", ["", " ", "  ", ",", ";", "\t"])
@pytest.mark.parametrize(
    "layout", ["empty line", "rule", "heading", "words first", "title", "title apart", "size", "size and count"]
)
def test_a_shaped_puzzle_keeps_its_columns(layout, separator, trim):
    rows = written(SHAPE, separator).splitlines()
    grid = "".join((row.rstrip(" \t,;") if trim else row) + "\n" for row in rows)
    assert one(LAYOUTS[layout].format(grid=grid)) == (SHAPE, WORDS)


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("grid", [GRID, SHAPE])
def test_a_grid_alone_takes_the_words_given(grid, separator):
    if separator != "|" or grid is GRID:
        assert one(written(grid, separator), words=["x"]) == (grid, ("x",))
    assert one(written(GRID, separator)) == (GRID, ())


@pytest.mark.parametrize(
    ("text", "grid", "words"),
    [
        ("CAT\nAXX\nTXX\n\nCAT\n", ["CAT", "AXX", "TXX"], ("CAT",)),
        ("CAT\nDOG\n\nCAT\nDOG\nCOW\n", ["CAT", "DOG"], ("CAT", "DOG", "COW")),
        ("ICECREAM\n\nICECREAM\nCREAM\n", ["ICECREAM"], ("ICECREAM", "CREAM")),
        ("CATDOG\n\nCAT\nDOG\n", ["CATDOG"], ("CAT", "DOG")),
        ("cat\n\ndog\n", ["cat"], ("dog",)),
        ("A\n\nA\n", ["A"], ("A",)),
        ("C A T\n\nCAT\nACT\n", ["CAT"], ("CAT", "ACT")),
        ("A B\nC D\n\nA\nAB\n", ["AB", "CD"], ("A", "AB")),
        ("A,B\nC,D\n\nAB,CD\n", ["AB", "CD"], ("AB", "CD")),
        ("AB\nCD\n\nWords:\nWORDS\nGRID\n", ["AB", "CD"], ("WORDS", "GRID")),
        ("2 2\nAB\nCD\n2\nWORDS\nGRID\n", ["AB", "CD"], ("WORDS", "GRID")),
        ("ABC\nDEF\ncat\nhorse\n", ["ABC", "DEF"], ("cat", "horse")),
        ("ABC\nD E\nFGH\n\nABC\n", ["ABC", "D E", "FGH"], ("ABC",)),
        ("ABCDE\nF   G\nH   I\nJKLMN\n\nABC\n", ["ABCDE", "F   G", "H   I", "JKLMN"], ("ABC",)),
        ("  ABC\n  DEF\n\n  New York\n  Oslo\n", ["ABC", "DEF"], ("New York", "Oslo")),
        ("A B C\n  D E F\n    G H I\n\nADG\n", ["ABC  ", " DEF ", "  GHI"], ("ADG",)),
        ("A B C\n  D E F\n  G H I\n\nADG\n", ["ABC", "DEF", "GHI"], ("ADG",)),
        ("A B C\nD E  F\nG H I\n\nADG\n", ["ABC", "DEF", "GHI"], ("ADG",)),
        ("A B C\nD E F\n- - -\nADG\n", ["ABC", "DEF"], ("ADG",)),
        (",A,\n,,\nB,C,D\n\nBCD\n", [" A ", "   ", "BCD"], ("BCD",)),
        ("-----\n--A--\n-BCD-\n\nBCD\n", ["-----", "--A--", "-BCD-"], ("BCD",)),
        ("  1 2 3\n1 A B C\n2 D E F\n3 G H I\n\nABC\n", ["ABC", "DEF", "GHI"], ("ABC",)),
        (",0,1,2\n0,A,B,C\n1,D,E,F\n2,G,H,I\n\nABC\n", ["ABC", "DEF", "GHI"], ("ABC",)),
        ("Birds,,,\nA,B,C,\nD,E,F,\n,,,\nABC,DEF,AD,BE\n", ["ABC", "DEF"], ("ABC", "DEF", "AD", "BE")),
        ("| A | B |\n|---|---|\n| C | D |\n\nAB\n", ["AB", "CD"], ("AB",)),
        ("ab\ncd\n\nabc\nadc\nbcd\n", ["ab", "cd"], ("abc", "adc", "bcd")),
        ("UO EM\nEW C\nYMSYI\n\nYMS\n", ["UO EM", "EW C ", "YMSYI"], ("YMS",)),
        ("U M C\nOS X\nPYC R\n\nPYC\n", ["U M C", "OS X ", "PYC R"], ("PYC",)),
        ("Garden birds\nabc\nd e\n\nabc\n", ["abc", "d e"], ("abc",)),
        ("I am a jay\nA B C D\nE F G H\n\nABC\n", ["ABCD", "EFGH"], ("ABC",)),
        ("ABCDE\nFGHIJ\nWORDS\nABCDE\n", ["ABCDE", "FGHIJ"], ("ABCDE",)),
        ("Words:\nabc\nbcd\n\n A\nBCD\n", [" A ", "BCD"], ("abc", "bcd")),
        (",A\nB,C\n1\nBC\n", [" A", "BC"], ("BC",)),
        ("1 2 3\n4 5 6\n\n123\n", ["123", "456"], ("123",)),
        ("2 3\n123\n456\n123\n45\n", ["123", "456"], ("123", "45")),
        ("Qu I Z\nA B C\n\nquiz\n", [["Qu", "I", "Z"], ["A", "B", "C"]], ("quiz",)),
        ("Qu I  Z\n   B  C\n\nquiz\n", [["Qu", "I", "Z"], ["", "B", "C"]], ("quiz",)),
        ("ka,ri\nmo,no\n\nkari\n", [["ka", "ri"], ["mo", "no"]], ("kari",)),
        ("1 2\nQu Th\n1\nquth\n", [["Qu", "Th"]], ("quth",)),
        ("北京,上海\n北,京\n上,海\n", ["北京", "上海"], ("北京", "上海")),
        ("北京\n上海\n\n北京、上海\n", ["北京", "上海"], ("北京", "上海")),
        ("北 京 市\n   上 海\n\n北京\n", ["北京市", " 上海"], ("北京",)),
        ("北 京 市\n　 上 海\n\n北京\n", ["北京市", " 上海"], ("北京",)),
        ("कि ता ब\nपा नी क\n\nकिताब\n", ["किताब", "पानीक"], ("किताब",)),
        ("2 3\nकिताब\nपानीक\nकिताब\n", ["किताब", "पानीक"], ("किताब",)),
        ("2 3\nAB \nCDE\nAB\n", ["AB ", "CDE"], ("AB",)),
        ("3 3\n A \n   \nBCD\nBCD\n", [" A ", "   ", "BCD"], ("BCD",)),
        ("3 3\n,A,\n,,\nB,C,D\nBCD\n", [" A ", "   ", "BCD"], ("BCD",)),
        (",Qu,\nA,B,C\nD,E,F\nox\n", [["", "Qu", ""], ["A", "B", "C"], ["D", "E", "F"]], ("ox",)),
        ("CAT DOG\nC,A,T\nD,O,G\n", ["CAT", "DOG"], ("CAT", "DOG")),
        ("Pets\nC,A,T\nD,O,G\n", ["CAT", "DOG"], ()),
        ("c1,c2,c3\nC,A,T\nD,O,G\n\ncat\n", ["CAT", "DOG"], ("cat",)),
        ("2 4\n  A\n BC\nBC\n", ["  A ", " BC "], ("BC",)),
        ("Birds\n\nOWLQ\nJAYX\nowl\nheron\n", ["OWLQ", "JAYX"], ("owl", "heron")),
        ("A B C\n- - -\nD E F\n\nABC\n", ["ABC", "---", "DEF"], ("ABC",)),
        ("AB\n\nCD\n\nAB\n", ["AB", "CD"], ("AB",)),
        ("B I R D S\n\n2 3\nOWL\nJAY\nOWL\n", ["OWL", "JAY"], ("OWL",)),
        ("Birds\n\nWords:\nowl\n\nOWL\nJAY\n", ["OWL", "JAY"], ("owl",)),
        ("A B\n\nC D\n\nE F\n\nAB\n", ["AB", "CD", "EF"], ("AB",)),
    ],
)
def test_files_that_could_mislead(text, grid, words):
    assert one(text) == (grid, words)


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


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "grid",
    [SHAPE, "\n".join(SHAPE), [list(row) for row in SHAPE], [[cell.strip() or None for cell in row] for row in SHAPE]],
)
def test_json(grid, indent):
    assert one(json.dumps({"Words": WORDS, "key": {}, "grid": grid}, indent=indent)) == (SHAPE, WORDS)


def test_several_puzzles_in_a_file():
    records = [{"grid": ["A B", "C D"], "words": ["AB"]}, {"puzzle": ["EF"], "words": ["FE"]}]
    files = [
        "\n\n".join(map(json.dumps, records)),
        json.dumps(records, indent=1),
        "2\n\n2 2\nAB\nCD\n1\nAB\n\n1 2\nEF\n1\nFE\n",
        "Puzzle 1\nAB\nCD\n\nAB\nAnswers: 1\n\nPuzzle 2\nE F\n\nFE\n",
        "Word Search 1: Owls\nAB\nCD\n\nAB\n\nWord Search 2: Jays\nE F\n\nFE\n",
        "Puzzle 1\n2x2\nAB\nCD\nAB\n\nPuzzle 2\n1x2\nEF\nFE\n",
    ]
    for text in files:
        assert [puzzle[:2] for puzzle in read(text)] == [(["AB", "CD"], ("AB",)), (["EF"], ("FE",))]


@pytest.mark.parametrize("puzzle", ['{"grid": ["AB", "CD"], "words": ["AB"]}\n', "2 2\nAB\nCD\n1\nAB\n"])
def test_puzzles_are_yielded_as_they_are_read(puzzle):
    stream = io.BytesIO(puzzle.encode() * 100_000)
    assert next(read_puzzles(stream)).words == ("AB",)
    assert stream.tell() < 200_000


def test_a_framed_export_with_wrapped_words_and_a_key():
    text = (
        "  WORD SEARCH\n ───────── \n     A     \n   B C D   \n E F   G H \n     I J   \n ───────── \n"
        "Find words going E, and, S:\nOWL, WREN, \nJAY\n\nAnswer Key: OWL E @ (1,\n1), JAY S @ (2, 2)\n"
    )
    assert one(text) == (SHAPE, WORDS)


def test_options_silence_the_warnings_that_name_them():
    with warnings.catch_warnings(action="error"):
        assert one("AB\nCD\n\nSNOWY OWL\n", phrases=False)[1] == ("SNOWY", "OWL")
        assert one("AB\nCD\n\nOWL WREN JAY\n", phrases=True)[1] == ("OWL WREN JAY",)
        assert one("OWL\nA,B\nC,D\n", skip=0)[1] == ("OWL",)


@pytest.mark.parametrize("options", [{"cells": "dots"}, {"skip": -1}, {"rows": 0}, {"encoding": "base64"}])
def test_bad_options(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        read("AB\n", **options)


@pytest.mark.parametrize(
    ("top", "row", "separator"),
    [
        ("+-----+\n", "|{cells}|", ""),
        ("+-----------+\n", "| {cells} |", " "),
        ("╔═══════════╗\n", "║ {cells} ║", " "),
        ("┌───┬───┐\n", "│ {cells} │\n├───┼───┤", " │ "),
        ("", '"{cells}",', ""),
        ("", "['{cells}']", "', '"),
        ("", "{number} {cells}", ""),
        ("  12345\n", "{number} {cells}", ""),
        ("", "{number}. {cells}", " "),
        ("", "0{number} {cells}", " "),
        ("  A B C D E\n", "{number} {cells}", " "),
        (",A,B,C,D,E\n", "{number},{cells}", ","),
        ("  1 2 3 4 5\n", "{letter} {cells}", " "),
    ],
)
def test_frames_and_labels_are_not_cells(top, row, separator):
    rows = [row.format(cells=separator.join(cells), number=at + 1, letter="ABCD"[at]) for at, cells in enumerate(GRID)]
    assert one(top + "\n".join(rows) + "\n\nOWL\nWREN\nJAY\n") == (GRID, WORDS)


@pytest.mark.parametrize(("separator", "gap"), [(" ", "    "), (",", ",,"), ("\t", "\t\t")])
def test_words_beside_the_grid(separator, gap):
    words = ["Words", "OWL", "SPARROW", "JAY", "WREN"]
    rows = [separator.join(row) for row in [*GRID, [""] * 5]]
    text = "".join(f"{row}{gap}{word}\n" for row, word in zip(rows, words, strict=True))
    assert one(text) == (GRID, tuple(words[1:]))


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


def test_a_title_above_a_shape_of_digits():
    assert one("Number search\n 89\n6613\n 25\n\n661\n862\n") == ([" 89 ", "6613", " 25 "], ("661", "862"))


def test_a_letter_with_a_vowel_sign_can_be_the_tip_of_a_shape():
    assert one(",खा,\nर,क,म\nक,र,म\n\nरकम\n") == ([" खा ", "रकम", "करम"], ("रकम",))


@pytest.mark.parametrize(
    ("text", "grid", "words"),
    [
        ("C A T\nD O G\n\n==<LIST>==\n\ncat\ndog\n", ["CAT", "DOG"], ("cat", "dog")),
        ('WORD SEARCH\n ,C, \n ,A, \n , , \nO,W,L\n""\nWord List:\nOWL\n', [" C ", " A ", "   ", "OWL"], ("OWL",)),
        ("2\n3\ncatdog\n", ["cat", "dog"], ()),
        ("3\n4\n2\ncat\nowl\ncatx\nqowl\nzzzz\n", ["catx", "qowl", "zzzz"], ("cat", "owl")),
        ("C,A,T\nD,O,G\n\nword,clue\ncat,purrs\ndog,barks\n", ["CAT", "DOG"], ("cat", "dog")),
        ("|A|\nB|C|D\n\nBCD\n", [" A ", "BCD"], ("BCD",)),
        ('"","Qu",""\n"A","B","C"\n"D","E","F"\n"ox"\n', [["", "Qu", ""], list("ABC"), list("DEF")], ("ox",)),
    ],
)
def test_no_row_is_lost_and_no_rule_is_a_word(text, grid, words):
    assert one(text) == (grid, words)


@pytest.mark.parametrize(("data", "name"), [(b"%PDF-1.4\n1 0 obj\n", "a PDF"), (b"\x89PNG\r\n\x1a\n\0\0", "an image")])
def test_a_document_or_picture_is_named(data, name):
    with pytest.raises(ParseError, match=f"this is {name}, not text; copy or type"):
        list(read_puzzles(io.BytesIO(data)))


@pytest.mark.parametrize("first_row", ["BMXY", "MZÉA", "OTTO"])
def test_a_grid_may_begin_like_a_binary_file(first_row):
    text = f"{first_row}\nCAFÉ\n\ncafé"
    [puzzle] = read_puzzles(io.BytesIO(text.encode()))
    assert puzzle[:2] == ([first_row, "CAFÉ"], ("café",))
    with pytest.warns(UserWarning, match="Windows-1252"):
        assert list(read_puzzles(io.BytesIO(text.encode("cp1252")))) == [puzzle]


def test_a_size_on_lines_of_its_own_is_held_against_the_grid():
    with pytest.warns(UserWarning, match="line 1: these lines give a size of 3 by 4"):
        read("3\n4\n2\nlion\nbear\nlion\nbear\nzzzz\n")


def test_words_between_a_size_and_its_grid_are_named():
    with pytest.raises(ParseError, match="the words belong below the grid"):
        read("3 4 2\ncat\nowl\ncatx\nqowl\nzzzz\n")
