"""Puzzle files that could be read in two ways, and the options that settle them."""

import io
import warnings

import pytest
from puzzle_files import GRID, WORDS, one, read, written

from fastgrid import ParseError
from fastgrid.formats import read_puzzles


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
    grid, words = written(GRID, " "), "OWL\nWREN\nJAY\n"
    for text in (f"{grid}\n{note}\n\n{words}", f"{grid}\n{words}\n{note}\n", f"Words:\n{words}\n{grid}\n{note}\n"):
        with pytest.warns(UserWarning, match=r"as a note; .* --phrases"):
            assert one(text) == (GRID, WORDS)
        assert len(one(text, phrases=True)[1]) > len(WORDS)
        with pytest.raises(ParseError, match="a word could be lost"):
            one(text, strict=True)


@pytest.mark.parametrize("entry", ["Mary had a little lamb.", "Page 3", "www.example", "answer key", "words"])
def test_an_entry_among_the_others_is_kept_whatever_it_says(entry):
    grid, words = written(GRID, " "), ("owl", entry, "wren", "jay")
    assert one(grid + "\n" + "\n".join(words)) == one("\n".join(words) + "\n\n" + grid) == (GRID, words)


@pytest.mark.parametrize("row", ["GRID", "PUZZLE", "WORDS", "WORDSEARCH"])
@pytest.mark.parametrize("place", range(4))
def test_a_row_is_kept_whatever_it_spells(row, place):
    grid = [letter * len(row) for letter in "XYZ"]
    grid.insert(place, row)
    assert one("\n".join(grid) + "\n\nrid, abc\n") == (grid, ("rid", "abc"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Birds\n{}\nOWL\n", ("OWL",)),
        ("OWL WREN JAY\n{}", WORDS),
        ("OWL\nWREN\nJAY\n\n{}", WORDS),
        ("1. OWL\n2. JAY\n3. EMU\n\n{}", ("OWL", "JAY", "EMU")),
        ("{}\nOWL WREN JAY\n", WORDS),
        ("owl, jay,\nwords\n\n{}", ("owl", "jay", "words")),
        ("otter\nowl, jay\n\n{}", ("otter", "owl", "jay")),
        ("owl\ngrid\njay\n\n{}", ("owl", "grid", "jay")),
        ("Words:\nowl\n\n{}\nBonus:\njay\n", ("owl", "jay")),
        ("{}\nOWL       SPARROWHAWK\nJAY       WREN\nEMU       HERON\nHEN       TIT\n", None),
    ],
)
def test_the_only_likely_reading_is_taken(text, words):
    grid, listed = one(text.format(written(GRID, "")))
    assert (grid, listed) == (GRID, words or tuple(text.split()[1:]))


@pytest.mark.parametrize(
    ("text", "cause", "mended"),
    [
        ("otter\n\n{}", "'otter' could be a title, or the list", "Words:\notter\n\n{}"),
        ("Otter\nOwl, Jay\n\n{}", "'Otter' could be a title or a word", "Words:\nOtter\nOwl, Jay\n\n{}"),
        ("otter, jay\n\n{}\nowl\n", "both above and below", "Words:\notter, jay\n\n{}\nowl\n"),
        ("OTTER   WREN\nJAY     HERON\n\n{}", "words or rows", "Words:\nOTTER   WREN\nJAY     HERON\n\n{}"),
        ("1. otter\n2. heron\n\n{}", "words or rows", "Words:\n1. otter\n2. heron\n\n{}"),
        ("otter  owl\nheron  jay\n\n{}", "words or rows", "Words:\notter  owl\nheron  jay\n\n{}"),
        ("{}\n3\notter\njay\n", "counts 3 words, but the list has 2", "{}\n2\notter\njay\n"),
        ("{}\nWords (3):\notter\njay\n", "counts 3 words, but the list has 2", "{}\nWords (2):\notter\njay\n"),
        ("4\n5\n3\n{}\notter\njay\n", "counts 3 words, but the list has 2", "4\n5\n2\n{}\notter\njay\n"),
        ("4\n6\n{}\notter\n", "size of 4 by 6", "4\n5\n{}\notter\n"),
    ],
)
def test_a_list_in_doubt_is_refused(text, cause, mended):
    with pytest.raises(ParseError, match=cause):
        read(text.format(written(GRID, "")))
    grid, words = one(mended.format(written(GRID, "")))
    assert (grid, words[0].lower()) == (GRID, "otter")


@pytest.mark.parametrize("size", ["", "2 5\n"])
def test_a_bare_heading_that_the_grid_holds_could_be_a_word(size):
    with pytest.raises(ParseError, match="'words' could be a title, but the grid holds it"):
        read(f"{size}SDROW\nOWLXX\n\nwords\nowl\n")
    assert one(f"{size}SDROW\nOWLXX\n\nWords:\nwords\nowl\n")[1] == ("words", "owl")
    assert one(f"{size}SDROW\nOWLXX\n\nwords:\nowl\n")[1] == ("owl",)
    assert one(f"{size}ABCDE\nOWLXX\n\nwords\nowl\n")[1] == ("owl",)


def test_words_above_a_grid_may_fit_only_downwards():
    grid = ["ABCD", "EFGH", "IJKL", "MNOP", "QRST"]
    assert one(f"otter\nowl\njay\n\n{written(grid, '')}") == (grid, ("otter", "owl", "jay"))
    assert one(f"Word Search\notter\nowl\nwren\n\n{written(grid, '')}") == (grid, ("otter", "owl", "wren"))


def test_a_long_list_above_a_small_grid_is_not_blamed_as_its_rows():
    words = ["pear", "crane", "apple", "friend", "hare", "owl"]
    text = f"{written(words, '')}\n{written(GRID, '')}"
    with pytest.raises(ParseError, match="line 1: the lines from here could be words or rows; put 'Words:'"):
        read(text)
    assert one(f"Words:\n{text}") == (GRID, tuple(words))


def test_a_closing_zero_does_not_make_the_words_above_it_rows():
    text = f"{written(GRID, '')}OWL\nJAY\n0\n"
    with pytest.raises(ParseError, match="give its height with --rows"):
        read(text)
    assert one(text, rows=4)[0] == GRID


def test_a_title_that_differs_only_in_length_is_announced():
    with pytest.warns(UserWarning, match="line 1: reading 'BIRDLIFE' as a title"):
        assert one(f"BIRDLIFE\n{written(GRID, '')}\nOWL\n") == (GRID, ("OWL",))


def test_an_empty_line_in_a_sized_shape_could_be_a_row():
    with pytest.raises(ParseError, match=r"line 3: .* could be a row of holes"):
        read("3 3\n A\n\nBCD\nBCD\nCD\n")


def test_a_second_packed_grid_does_not_pass_for_words():
    grid = written([*GRID, "HERON"], "")
    with pytest.raises(ParseError, match=r"line 10: .*looks like a row.*--rows.*two puzzles"):
        read(f"{grid}\nOWL\nJAY\n\n{grid}")
    assert one(f"{grid}\nOWL\nJAY\n\n{grid}", rows=5)[1] == ("OWL", "JAY", *GRID, "HERON")


@pytest.mark.parametrize(("data", "name"), [(b"%PDF-1.4\n1 0 obj\n", "a PDF"), (b"\x89PNG\r\n\x1a\n\0\0", "an image")])
def test_a_document_or_picture_is_named(data, name):
    with pytest.raises(ParseError, match=f"this is {name}, not text; copy or type"):
        list(read_puzzles(io.BytesIO(data)))


def test_a_size_on_lines_of_its_own_is_held_against_the_grid():
    with pytest.raises(ParseError, match="line 1: these lines give a size of 3 by 4"):
        read("3\n4\n2\nlion\nbear\nlion\nbear\nzzzz\n")


def test_words_between_a_size_and_its_grid_are_named():
    with pytest.raises(ParseError, match="the words belong below the grid"):
        read("3 4 2\ncat\nowl\ncatx\nqowl\nzzzz\n")


SQUARE = "ABKP\nIFBS\nTDCG\nVHBF\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Pear\nPlum\nDeer\nHare\n\n{SQUARE}", "Pear/Plum/Deer/Hare"),
        (f"{SQUARE}\n1. MOLE\n2. PLUM\n3. PEAR\n4. DEER\n5. HARE\n", "MOLE/PLUM/PEAR/DEER/HARE"),
        (f"{SQUARE}\nanswer key    owl\njay           hen\n", "answer key/owl/jay/hen"),
        (f"{SQUARE}\nWords:\nanswer key\nowl\n", "answer key/owl"),
    ],
)
def test_words_that_are_as_even_as_rows_or_spell_a_heading(text, words):
    assert one(text) == (SQUARE.split(), tuple(words.split("/")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"pear\nfox\nash\njay\noak\n\n{SQUARE}", "could be words or rows"),
        (f"BIG BIRDS\n1. OWL\n2. JAY\n3. HERON\n4. HEN\n\n{SQUARE}", "could be words or rows"),
        (f"{SQUARE}\nowl\n\nanswer key\njay\n", "'answer key' could be a heading or a word"),
        (f"ANIMALS\n\nABC\n{SQUARE}\nowl, jay\n", "'ABC' could be a title or a row"),
        (f"Otter\nIce Cream\nOwl\n\n{SQUARE}ABC\n", "'ABC' is not as long|3 of 4 cells"),
    ],
)
def test_a_list_or_a_title_is_not_taken_for_the_grid_nor_dropped(text, cause):
    with pytest.raises(ParseError, match=cause):
        read(text)


def test_a_row_of_a_shape_may_spell_a_heading():
    assert one(" GRM\nWORDS\nDIMGB\n GLE\n\nowl, jay\n")[0] == [" GRM ", "WORDS", "DIMGB", " GLE "]


def test_a_sentence_below_one_line_of_words_is_a_note():
    with pytest.warns(UserWarning, match="as a note"):
        assert one(f"{SQUARE}\nowl jay hen\n\nCan you find them all?\n")[1] == ("owl", "jay", "hen")


def test_uneven_lines_are_no_grid_where_a_solid_one_follows():
    with pytest.raises(ParseError, match="could be words or rows"):
        read(f"MY ZOO\nWeasel\nElm\nIce Cream\n\nABC\n{SQUARE}")


def test_a_word_as_long_as_the_title_does_not_make_both_rows():
    assert one(f"MY ZOO\nMole, Owl,\nWeasel\n\n{SQUARE}") == (SQUARE.split(), ("Mole", "Owl", "Weasel"))


@pytest.mark.parametrize("gap", [" ", "   "])
def test_words_above_the_grid_leave_a_footer_a_note(gap):
    with pytest.warns(UserWarning, match="'Page 1 of 2' as a note"):
        assert one(f"Word Search\nOWL{gap}JAY{gap}HEN\n\nA B\nC D\n\nPage 1 of 2\n")[1] == ("OWL", "JAY", "HEN")


def test_words_in_wide_columns_are_no_shape_below_a_titled_grid():
    columns = "OWL       JAY\nHEN       EMU\nTIT       AUK\nWREN\n"
    assert one(f"Zoo\n{SQUARE}\n{columns}") == (SQUARE.split(), tuple(columns.split()))
