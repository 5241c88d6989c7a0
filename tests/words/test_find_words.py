"""Grids in all their forms, folding, what `Matches` offers, and the errors."""

import json
import pickle
import unicodedata

import numpy as np
import pytest

from fastgrid import Direction, Lexicon, find_words, find_words_many


def places(matches):
    return [(*match.start, match.direction.name) for match in matches]


@pytest.mark.parametrize(
    ("grid", "words", "counts"),
    [
        ("CAT/AXX/TXX", ["CAT"], [2]),
        ("cat", ["cat"], [1]),
        ("EVE", ["EVE"], [1]),
        ("A", ["A"], [1]),
        ("ICECREAM", ["ICECREAM", "CREAM"], [1, 1]),
        ("abc/def", ["aef", "cd"], [0, 0]),
        ("AAAA", ["aa", "aa"], [3, 3]),
        ("NEWYORK/TREX/OCLOCK", ["New York", "T-Rex", "o’clock", "N.E.W."], [1, 1, 1, 1]),
        ("NEW YORK/T-REX", ["New York", "T-Rex"], [0, 0]),
        ("ΟΔΟΣ", ["οδος", "οδός"], [1, 0]),
        ("STRASSE/XXXXXXX/straße", ["Straße", "STRASSE", "stras"], [2, 2, 1]),
        ("ЁЖИК", ["ёжик", "ежик"], [1, 0]),
        ("İSTANBUL", ["istanbul", "ıstanbul", "ISTANBUL"], [1, 1, 1]),
        ("北京市/x京x", ["北京", "京京"], [2, 1]),
        ("क्षमाकि", ["क्षमा", "माक्ष", "क्षम", "कि"], [1, 1, 0, 1]),
        ("CAFE\u0301S", ["cafés", "cafe"], [1, 0]),
        (unicodedata.normalize("NFD", "한글"), ["한글"], [1]),
        ("🐈🐕\u200d🦺🐟", ["🐟🐕\u200d🦺🐈"], [1]),
        ("a\ud800", ["\ud800a"], [1]),
    ],
    ids=ascii,
)
def test_cases(backend, grid, words, counts):
    assert np.bincount(find_words(grid.split("/"), words).word_index, minlength=len(words)).tolist() == counts


@pytest.mark.parametrize(
    ("row", "options", "found", "missing"),
    [
        ("Cat", {"ignore_case": False}, ["Cat"], ["cat", "CAT"]),
        ("KIRMİ", {"turkic": True}, ["kır", "mi", "KIRMİ"], ["kir", "mı", "MI"]),
        ("KIR", {"turkic": True, "ignore_accents": True}, ["kır"], ["kir"]),
        ("CAFEÑΟΔΟΣ", {"ignore_accents": True}, ["café", "en", "οδός"], []),
        ("иかOकष", {"ignore_accents": True}, ["и", "か", "ö"], ["й", "が", "Ø", "क्ष"]),
        ("שלוםكتب", {"ignore_accents": True}, ["שָׁלוֹם", "كَتَبَ"], []),
        ("T-REX A B", {"ignore_punctuation": False}, ["t-rex"], ["trex", "a b"]),
    ],
    ids=ascii,
)
def test_folding_options(backend, row, options, found, missing):
    assert find_words([row], found + missing, **options).missing == missing
    assert find_words_many([[row]], [found + missing], **options)[0].missing == missing
    assert pickle.loads(pickle.dumps(Lexicon(found + missing, **options))).find([row]).missing == missing


LETTERS = np.array([list("CAFÉ"), list("  A "), list("FFF ")])
BYTES = LETTERS.view(np.uint32).astype(np.uint8)
FORMS = {
    "rows": ["CAFÉ", "  A", "FFF"],
    "one string": "CAFÉ\r\n  A\r\nFFF\r\n",
    "bytes": [b"CAF\xc9", b"\0\0A", b"FFF"],
    "cells": [["C", "A", "F", "É"], ["", " ", "A"], "FFF"],
    "an array of rows": np.array(["CAFÉ", "  A", "FFF"]),
    "U1": LETTERS,
    "U3": LETTERS.astype("U3"),
    "big-endian": LETTERS.astype(">U1"),
    "objects": LETTERS.astype(object),
    "uint8": BYTES,
    "rows of uint8": list(BYTES),
    "S1": BYTES.view("S1"),
    "Fortran order": np.asfortranarray(BYTES),
    "strided": BYTES.repeat(2, 1)[:, ::2],
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_a_grid(backend, form):
    lexicon, grid = Lexicon(["café", "faf", "af"]), FORMS[form]
    stack = np.array([grid, grid]) if isinstance(grid, np.ndarray) else [grid, grid]
    for found in (lexicon.find(grid), lexicon.find_many(stack)[1]):
        assert places(found)[:3] == [(0, 0, "E"), (0, 2, "S"), (0, 1, "E")]
        assert (found.leftover, found.grid[1].tolist()) == ("F", ["", "", "A", ""])


@pytest.mark.parametrize(
    ("directions", "expected"),
    [
        ("NE", [(2, 0, "NE")]),
        ("w, ne", [(0, 2, "W"), (2, 0, "NE")]),
        (Direction.E, [(0, 0, "E")]),
        ([0, "W"], [(0, 0, "E")]),
    ],
)
def test_a_palindrome_keeps_its_first_match_among_the_directions(backend, directions, expected):
    assert places(find_words(["EVE", "XVX", "EXX"], ["eve"], directions=directions)) == expected


def test_directions_are_ordered_and_truthy():
    assert [(way.name, int(way)) for way in Direction if way] == list(
        zip(["E", "W", "S", "N", "SE", "NW", "SW", "NE"], range(8), strict=True)
    )


def test_matches(backend):
    found = find_words(["CATS", "AXQZ", "TYOX"], iter(["dog", "Cat", "ox"]))
    assert [column.dtype for column in (found.word_index, found.row, found.col, found.direction)] == ["i4"] * 3 + ["u1"]
    assert not any(
        each.row.flags.writeable for each in (found, found[1:], found.first(), find_words_many(["A"], [["a"]])[0])
    )
    assert (len(found), found.missing, found.repeated) == (4, ["dog"], ["Cat", "ox"])
    assert (found[1].word, found[1].end, found[1].cells) == ("Cat", (2, 0), ((0, 0), (1, 0), (2, 0)))
    assert places(found.first()) == [(0, 0, "E"), (2, 2, "E")]
    assert (found.leftover, found.first().leftover) == ("SQZY", "SAXQZTY")
    assert list(pickle.loads(pickle.dumps(found))) == list(found) == [*found[:-1], found[-1]]


def test_results_do_not_change_with_the_input(backend):
    grids, lists = BYTES[None].copy(), [["café", "cow"]]
    results = [find_words(grids[0], lists[0]), find_words_many(grids, lists)]
    grids[:], lists[0][1] = 0, "changed"
    assert [(found.leftover, found.missing) for found in (results[0], results[1][0])] == [("AFFF", ["cow"])] * 2


def test_a_batch_of_mixed_grids(backend):
    batch = find_words_many([["GOD"], [["Qu", "it"]], "x", ["ТОК"]], [["x", "dog"], ("quit",), [], np.array(["кот"])])
    assert (batch.puzzle.tolist(), batch.word_index.tolist(), batch.col.tolist()) == ([0, 1, 3], [1, 0, 0], [2, 0, 2])
    assert [found.words for found in batch[1:]] == [("quit",), (), ("кот",)]
    assert len(find_words_many([], [])) == len(Lexicon(["a"]).find_many([])) == len(find_words("abc", [])) == 0


def test_exercism(backend, corpus):
    cases = json.loads((corpus / "words" / "exercism.json").read_text())["cases"]
    assert len(cases) == 24
    for case in cases:
        words = case["input"]["wordsToSearchFor"]
        answers = dict.fromkeys(words)
        for match in find_words(case["input"]["grid"], words).first():
            ends = {"start": match.start, "end": match.end}
            answers[match.word] = {end: {"column": col + 1, "row": row + 1} for end, (row, col) in ends.items()}
        assert answers == case["expected"]


BAD = [
    (lambda: find_words(["CAT"], "cat"), TypeError, "list of words, not one string"),
    (lambda: find_words(["CAT"], None), TypeError, "list of words, not NoneType"),
    (lambda: find_words(["CAT"], ["cat", 5]), TypeError, "must be a str, not int"),
    (lambda: find_words(["CAT"], [b"cat"]), TypeError, "must be a str, not bytes"),
    (lambda: find_words(["CAT"], ["cat", " - "]), ValueError, "' - ' has no letters"),
    (lambda: find_words(["CAT"], [""]), ValueError, "'' has no letters"),
    (lambda: find_words(["CAT"], ["c\0t"]), ValueError, "zero character"),
    (lambda: find_words([["C\0", "A"]], ["cat"]), ValueError, "zero character"),
    (lambda: find_words([], ["cat"]), ValueError, "no cells"),
    (lambda: find_words(5, ["cat"]), TypeError, "not int"),
    (lambda: find_words([[1, 2]], ["cat"]), TypeError, "must be text, not int"),
    (lambda: find_words(np.zeros((2, 2)), ["cat"]), TypeError, "not float64"),
    (lambda: find_words(BYTES[0], ["cat"]), ValueError, "2-D"),
    (lambda: find_words(BYTES[None], ["cat"]), ValueError, "2-D"),
    (lambda: find_words(np.full((1, 1), 0x110000, np.uint32).view("U1"), ["cat"]), ValueError, "not a Unicode"),
    (lambda: find_words(["CAT"], ["cat"], directions="E,up"), ValueError, "not 'up'"),
    (lambda: find_words(["CAT"], ["cat"], directions=[]), ValueError, "directions is empty"),
    (lambda: find_words(["CAT"], ["cat"], directions=[1.0]), TypeError, "must be one of"),
    (lambda: find_words_many([["CAT"]], ["cat"]), TypeError, r"word_lists\[0\] must be a list of words"),
    (lambda: find_words_many([["CAT"]], []), ValueError, "1 grids and 0 lists"),
    (lambda: find_words_many([["CAT"]], [[""]]), ValueError, "no letters"),
    (lambda: find_words_many(["C", "A"], [["c\0a"], [""]]), ValueError, "zero character"),
    (lambda: Lexicon(["cat"]).find_many("CAT"), TypeError, "sequence of grids"),
    (lambda: Lexicon(["cat"]).find_many(LETTERS), ValueError, "3-D"),
]


@pytest.mark.parametrize(("call", "error", "message"), BAD, ids=[message for *_, message in BAD])
def test_bad_arguments(backend, call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_batch_keeps_every_list_across_its_slices(backend):
    """Each slice's lists are kept as one string. Those of ASCII take a way of their own, which copies by length."""
    long_list = ["abcdefghijklmnopqrstuvwxyz"[:length] for length in range(1, 27)] * 400
    lists = [long_list, [], ["é", "\ud800"], ("Ab",), long_list[::-1], []]
    batch = find_words_many([["x"]] * len(lists), lists)
    assert [found.words for found in batch] == list(map(tuple, lists))


@pytest.mark.parametrize("cells", ["a b", "aß é", ["я", " ", "🐈"], ["Qu", "a", "", "क्षि"]], ids=ascii)
def test_the_leftover_of_a_grid_larger_than_one_pass(compiled, cells):
    grid = np.random.default_rng(0).choice(list(cells), (260, 260))
    found = find_words(grid, [cells[0] * 3])
    assert 0 < found.mask.sum() < grid.size
    assert found.leftover == "".join(grid[~found.mask].tolist()).replace(" ", "")
