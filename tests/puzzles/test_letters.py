"""The filler's letters, the rules of each language, clues and messages."""

import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from fastgrid import Lexicon, find_words, find_words_many
from fastgrid.puzzles import check, make, make_many, named_shape

STORED = Path(__file__).parents[1] / "stored"
HEBREW = ["כלב", "חתול", "אריה", "פיל"]


def texts(made, solved=False):
    """What the picture says beside the grid."""
    elements = ElementTree.fromstring(made.to_svg(solved)).iter("{http://www.w3.org/2000/svg}text")
    return [each.text.replace("\xa0", " ") for each in elements if len(each.text) > 1]


@pytest.mark.parametrize(
    ("words", "options", "filler"),
    [
        ("café mole bird", {}, "CAFEMOLBIRD"),
        ("café rosé bird", {}, "CAFÉROSBID"),
        ("éléphant bird", {}, "ELPHANTBIRD"),
        ("R2-D2 C-3PO 4x4 AT&T mole", {}, "RDCPOXATMLE"),
        ("cœur Łódź mole", {}, "CURODZMLE"),
        ("mole bird fish ёжик", {}, "MOLEBIRDFSH"),
        ("волк ёжик лиса DNA", {}, "ВОЛКЁЖИСА"),
        ("mole bird волк лиса", {}, "MOLEBIRDВОЛКИСА"),
        ("νερό γάτα σκύλος", {}, "ΝΕΡΟΓΑΤΣΚΥΛ"),
        ("1066 1492 3.14 1+1=2 pi", {}, "0123469"),
        ("niño mesa gato", {"language": "es"}, "NIOMESAGT"),
        ("ijsbeer koud", {"language": "nl"}, "SBERKOUD"),
        ("café mole", {"alphabet": "é1"}, "É1"),
    ],
)
def test_filler_has_the_ordinary_letters_of_the_script(compiled, words, options, filler):
    assert set(make(words.split(), 25, seed=1, **options).matches.leftover) == set(filler)


@pytest.mark.parametrize(("words", "script"), [("at an am as", "[A-Z]"), ("да", "[А-ЯЁ]"), ("Ox", "[A-Z]")])
@pytest.mark.parametrize("shape", [None, 6])
def test_too_few_letters_for_filler_bring_in_the_alphabet(compiled, words, script, shape):
    made = make(words.split(), shape, seed=1)
    assert check(made.grid, made.words).ok
    assert re.fullmatch(f"{script}+", made.matches.leftover)


@pytest.mark.parametrize(
    ("word", "options", "cells"),
    [
        ("ñandú", {"language": "es", "ignore_accents": True}, "Ñ A N D U"),
        ("ñandú", {"language": "Spanish"}, "Ñ A N D Ú"),
        ("ñandú", {"language": "pt_BR", "ignore_accents": True}, "N A N D U"),
        ("smörgåsé", {"language": "sv", "ignore_accents": True}, "S M Ö R G Å S E"),
        ("nước", {"language": "vi", "ignore_accents": True}, "N Ư Ơ C"),
        ("İzmir ılık", {"language": "tr", "ignore_accents": True}, "İ Z M İ R I L I K"),
        ("İŞIK", {"language": "tr-TR", "lower_case": True}, "i ş ı k"),
        ("προϊόν", {"language": "el"}, "Π Ρ Ο Ι Ο Ν"),
        ("οδός", {"language": "el", "ignore_case": False}, "ο δ ό ς"),
        ("IJsvrĳ", {"language": "nl"}, "IJ S V R IJ"),
        ("mini-jurk", {"language": "nl"}, "M I N I J U R K"),
        ("ijs", {"language": "nl", "lower_case": True}, "ij s"),
        ("ijs", {}, "I J S"),
    ],
)
def test_a_language_decides_the_cells(backend, word, options, cells):
    made = make([word], (1, len(cells.split())), directions="E", **options)
    assert made.grid == (tuple(cells.split()),)
    assert len(made.matches[0].cells) == len(cells.split())
    folding = {name: value for name, value in options.items() if name != "lower_case"}
    assert check(made.grid, [word], **folding).ok


def test_a_languages_own_letter_tells_words_apart(backend):
    options = {"language": "es", "ignore_accents": True}
    assert make(["mono", "moño", "monó"], 6, seed=1, **options).words == ("mono", "moño")
    lexicon = pickle.loads(pickle.dumps(Lexicon(["moño", "monó"], **options)))
    assert lexicon.find(["MONO"]).missing == find_words(["MONO"], lexicon.words, **options).missing == ["moño"]
    assert find_words_many([["MONO"]], [lexicon.words], **options)[0].missing == ["moño"]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        (None, "3rd apple Ärger ñu nube œuf offer Zoo ёлка есть"),
        ("es", "nube nuez ñame ñu oso"),
        ("de", "Apfel Ärger Arm Maße Mast"),
        ("sv", "apa zebra ål älg öra"),
        ("da", "zebra æble øl ål"),
        ("tr", "can çam ılık ırmak iğne Xbox yol"),
        ("cs", "cukr čaj had chata idol"),
        ("fr", "cœur cote coté côte"),
        ("uk", "гора ґава есе євро"),
    ],
)
def test_a_language_decides_the_order(compiled, language, words):
    expected = words.split()
    assert texts(make(expected[::-1], 12, language=language, seed=1)) == expected


def test_clues_and_the_message_are_kept(backend):
    clues = {"red squirrel": "It climbs", "T-Rex": "Long gone", "mole": None, "otter": "It swims", "OTTER": "It fishes"}
    made = make(clues, 11, message="Well done!", seed=1)
    assert made.clues == {"red squirrel": "It climbs", "T-Rex": "Long gone", "otter": "It swims; It fishes"}
    made.clues.clear()
    assert pickle.loads(pickle.dumps(made)) == made == make_many([clues], 11, message=made.message, seed=1)[0]
    assert made != make(list(clues), 11, message="Well done!", seed=1)
    entries = ["1. It climbs (3, 8)", "2. Long gone (1-3)", "3. mole", "4. It swims; It fishes (5)"]
    assert texts(made) == [*entries, "The first letters left over spell a hidden message:"]
    assert made.to_svg().count("<path") == len("WELLDONE")
    assert {"1. It climbs (3, 8) – red squirrel", "Well done!"} < set(texts(made, solved=True))
    assert (make(["cat"]).clues, make(["cat"]).message) == ({}, "")


@pytest.mark.parametrize(("words", "message"), [(HEBREW, "כל הכבוד ילדים"), (["قطة", "أسد"], "أحسنت يا بطل")])
def test_a_message_in_hebrew_or_arabic_reads_from_the_right(backend, words, message):
    shape = named_shape("square", (6, 7))
    shape[0, :2] = False
    made = make(words, shape, message=message, directions="W,SW", seed=1)
    grid, letters = np.array(made.grid), message.replace(" ", "")
    assert np.array_equal(grid != "", shape)
    assert {match.direction.name for match in made.matches} <= {"W", "SW"}
    assert "".join(grid[:, ::-1][~made.matches.mask[:, ::-1]]).startswith(letters)
    for key in (made.matches, pickle.loads(pickle.dumps(made.matches)), find_words(made.grid, words)):
        assert key.leftover.startswith(letters)


def test_an_english_message_among_hebrew_words_reads_from_the_left(backend):
    assert make(HEBREW, 6, message="Good work", seed=1).matches.leftover.startswith("GOODWORK")


def test_stored_puzzles_keep_their_messages(backend):
    pytest.importorskip("numpy._core", reason="NumPy 2 wrote this pickle, and NumPy before 1.26 cannot read it")
    made, key, batch = pickle.loads((STORED / "hebrew-0.2.0.pickle").read_bytes())
    again = pickle.loads(pickle.dumps(made))
    assert {each.leftover for each in (made.matches, again.matches, key, key.first(), batch[0])} == {"שלום"}
    assert (made.clues, made.message, texts(made)) == ({}, "", ["כלב"])
    sheet = pickle.loads((STORED / "worksheet-format-3.pickle").read_bytes())
    assert (sheet.clues, sheet.message, sheet.matches.leftover) == ({"año": "Doce meses"}, "¡Sí!", "si")
    assert texts(sheet)[:3] == ["Alumno:", "Fecha:", "1. Doce meses (3)"]


def test_a_picture_in_large_print_has_16_points(compiled):
    svg = make(["cat"], large_print=True).to_svg()
    pixels = min(map(float, re.findall(r'font-size="([\d.]+)"', svg))) * float(re.search(r"scale\(([\d.]+)", svg)[1])
    assert pixels * 72 / 96 >= 16


@pytest.mark.parametrize(
    ("words", "options", "kind", "cause"),
    [
        ({"cat": 3}, {}, TypeError, "the clue for 'cat' must be a str"),
        (["cat"], {"language": "xx"}, ValueError, "no language 'xx'"),
        (["cat"], {"language": ""}, ValueError, "no language ''"),
        (["cat"], {"language": 3}, TypeError, "a code such as"),
        (["cat"], {"language": {"answer": "Facit"}}, ValueError, "no label 'answer'; the labels are puzzle, answers"),
        (["cat"], {"language": {"answers": None}}, TypeError, "must be a str"),
        (["cat"], {"instructions": ["Look"]}, TypeError, "instructions must be"),
        (["Cat"], {"lower_case": True, "ignore_case": False}, ValueError, "lower case"),
    ],
)
def test_bad_arguments(compiled, words, options, kind, cause):
    with pytest.raises(kind, match=cause):
        make(words, **options)
