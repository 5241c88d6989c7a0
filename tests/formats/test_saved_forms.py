"""Every reader gives the same result however a file was saved."""

import contextlib
import io
import pickle
import sys
import unicodedata
import warnings

import numpy as np
import pytest

from fastgrid import ParseError, formats

PUZZLE = "C A F É\nÑ O Q T\n\ncafé\nsan josé\ntoño\n"
SAMPLES = {
    "boards": (formats.read_boards, "3 2\nX X\n X \n1 1 3 1\n0 0 0 0\n0 0\n"),
    "typed puzzle": (formats.read_puzzles, PUZZLE),
    "packed puzzle": (formats.read_puzzles, "CAFÉ\nÑOQT\n---\ncafé\n"),
    "shaped puzzle": (formats.read_puzzles, "  É\nA B C\n  D\n\nébd\n"),
    "sized puzzle": (formats.read_puzzles, "2 4\nCAFÉ\nÑOQT\n1\ncafé\n"),
    "csv puzzle": (formats.read_puzzles, "café,toño\nC,A,F,É\nÑ,,Q,T\n"),
    "json puzzle": (formats.read_puzzles, '{"grid": ["CAFÉ"],\n "words": ["café"]}\n'),
    "words": (formats.read_words, "café\nsan josé\ntoño\n"),
    "pairs": (formats.read_pairs, "0 1 2 3\n4 5 6 7\n"),
    "scenario": (formats.read_pairs, "version 1\n0\tm.map\t9\t8\t1\t0\t3\t2\t2.8\n"),
    "text map": (formats.read_map, "#####\n#S  #\n# #T#\n#####\n"),
    "dotted map": (formats.read_map, "S.#\n..T\n"),
    "moving ai map": (formats.read_map, "type octile\nheight 2\nwidth 2\nmap\n.T\n@.\n"),
    "weights": (formats.read_weights, "1, 2\n3, 4\n"),
    "tile characters": (formats.read_layout, "é.ñ\nñé-\n"),
    "tile numbers": (formats.read_layout, "12 0 7\n7 12 0\n"),
}
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "cr cr lf": lambda text: text.replace("\n", "\r\r\n").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "trailing tabs": lambda text: text.replace("\n", "\t\n").encode(),
    "trimmed": lambda text: text.replace(" \n", "\n").encode(),
    "no last newline": lambda text: text[:-1].encode(),
    "extra empty lines": lambda text: f"\n\n{text}\n \n".encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "title": lambda text: f"Saved on Monday:\n{text}".encode(),
    "code fence": lambda text: f"```\n{text}```\n".encode(),
}


class Trickle(io.BytesIO):
    """A pipe that splits every character and line end."""

    def read1(self, size=-1):
        return super().read1(1)


def plain(result):
    if isinstance(result, formats.Puzzle):
        return result[:2]
    if isinstance(result, np.ndarray):
        return result.tolist()
    return result if isinstance(result, str | int) else [plain(part) for part in result]


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_the_result_is_the_same(sample, form, stream):
    read, text = SAMPLES[sample]
    assert plain(read(stream(FORMS[form](text)))) == plain(read(io.StringIO(text)))


@pytest.mark.parametrize("sample", ["boards", "scenario", "text map", "dotted map", "moving ai map"])
def test_letter_case_does_not_matter(sample):
    read, text = SAMPLES[sample]
    assert plain(read(io.StringIO(text.swapcase()))) == plain(read(io.StringIO(text)))


@pytest.mark.parametrize("padding", [0, 100_000])
@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
def test_windows_1252_is_read_with_a_warning(stream, padding):
    data = ("owl\n" * (padding // 4 if stream is io.BytesIO else 0) + "café\nœuf\n").encode("cp1252")
    with pytest.warns(UserWarning, match="Windows-1252; --encoding"):
        assert formats.read_words(stream(data))[-2:] == ["café", "œuf"]


@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "s", "\nowl\n"])
def test_a_last_windows_letter_is_not_taken_for_the_start_of_a_utf_8_one(ending):
    text = "jay\ncafé" + ending
    with pytest.warns(UserWarning, match="Windows-1252"):
        assert formats.read_words(io.BytesIO(text.encode("cp1252"))) == text.split()


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "rows", [["🍎😀😀🍎", "😀🍎🍎😀", "🍎🍎😀😀"], ["字中文中", "文字字中", "中中文字"]], ids=["emoji", "Chinese"]
)
def test_utf_16_with_no_mark_and_few_zero_bytes(rows, encoding):
    assert formats.read_words(io.BytesIO("\n".join(rows).encode(encoding))) == rows


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("words", [["上海", "harbour", "river"], ["一月", "january", "winter"]])
def test_wide_text_with_no_mark_may_begin_with_any_letter(words, encoding):
    assert formats.read_words(io.BytesIO("".join(word + "\n" for word in words).encode(encoding))) == words


@pytest.mark.parametrize("first_word", ["café", "BMW"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_ctrl_z_does_not_make_text_pass_for_binary(first_word, encoding):
    data = f"{first_word}\r\ntoño\r\n\x1a".encode(encoding)
    assert formats.read_words(io.BytesIO(data)) == [first_word, "toño"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("words", [["сова"], ["γάτα" * 9], ["a"]], ids=["Russian", "Greek", "tiny"])
def test_text_that_comes_out_with_control_characters_is_refused(words, encoding):
    data = "".join(words).encode(encoding)
    with pytest.raises(ParseError, match="--encoding must name its encoding"):
        formats.read_words(io.BytesIO(data))
    assert formats.read_words(io.BytesIO(data), encoding=encoding) == words


@pytest.mark.parametrize("text", ["niño\nplum\nant\n", "CAFÉ OWL JAY\n", "Größe\nCoût\n"], ids=ascii)
def test_one_odd_accent_does_not_put_windows_1252_in_doubt(text):
    with pytest.warns(UserWarning, match="Windows-1252"):
        assert formats.read_words(io.BytesIO(text.encode("cp1252")), skip=0) == text.split()


@pytest.mark.parametrize("delimiter", ["\t", ",", " ", ""], ids=ascii)
@pytest.mark.parametrize("letters", ["étéforêtgarçonélève", "KÄSEBRÜCKELÖWE", "maçãcoraçãoavô", "björnrävfågel"])
def test_a_western_grid_in_windows_1252_is_read(letters, delimiter):
    for seed in range(10):
        rows = np.random.default_rng(seed).choice(list(letters), (10, 10))
        text = "".join(delimiter.join(row) + "\r\n" for row in rows)
        with pytest.warns(UserWarning, match="Windows-1252"):
            found = list(formats.read_puzzles(io.BytesIO(text.encode("cp1252"))))
        assert found == list(formats.read_puzzles(io.BytesIO(text.encode())))


def test_an_encoding_can_be_named():
    with pytest.raises(ParseError, match="its encoding is in doubt; name it"):
        formats.read_words(io.BytesIO("сова\n".encode("cp1251")))
    assert formats.read_words(io.BytesIO("сова\n".encode("cp1251")), encoding="cp1251") == ["сова"]


@pytest.mark.parametrize(
    ("data", "encoding", "line"),
    [
        (b"owl\ncaf\xe9\n", "utf-8", 2),
        ("owl\njay\n".encode("utf-16")[:-1], None, 2),
        ("owl\nsan josé\ncafé".encode()[:-1], None, 3),
        ("café\n".encode() + b"owl\n" * 60_000 + b"caf\xe9\njay\n", None, 60_002),
    ],
    ids=["named", "cut off", "UTF-8 cut off", "mixed, past the sample"],
)
def test_undecodable_text_names_its_line(data, encoding, line):
    with pytest.raises(ParseError, match="--encoding") as caught:
        formats.read_words(io.BytesIO(data), encoding=encoding)
    assert caught.value.line == line


def test_a_stray_zero_byte_does_not_make_a_file_utf_16():
    with pytest.raises(ParseError, match=r"line 2: .*zero byte"):
        formats.read_words(io.BytesIO("café\t\nsan josé\0\t\ntoño\t\n".encode()))


def test_naming_the_encoding_reads_utf_16_that_is_not_recognised():
    data = "くさ\nかき\n".encode("utf-16-le")  # but for its zero bytes, this is ASCII
    with pytest.raises(ParseError, match="--encoding must name its encoding"):
        formats.read_words(io.BytesIO(data))
    assert formats.read_words(io.BytesIO(data), encoding="utf-16-le") == ["くさ", "かき"]


def test_naming_the_encoding_finds_the_line_where_a_file_is_damaged():
    data = b"owl\njay\n" + bytes(300)
    with pytest.raises(ParseError, match=r"--encoding .* zero bytes or control characters"):
        formats.read_words(io.BytesIO(data))
    with pytest.raises(ParseError, match=r"line 3: .* a zero byte"):
        formats.read_words(io.BytesIO(data), encoding="utf-8")


def test_chardet_is_imported_only_for_text_that_needs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert formats.read_words(io.BytesIO(b"owl\n")) == ["owl"]
    assert formats.read_words(io.BytesIO("café\n".encode()), encoding="utf-8") == ["café"]


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr("fastgrid.formats._decoding.MAX_LINE_LENGTH", 1000)
    with pytest.raises(ParseError, match="line 2: this line is too long"):
        formats.read_words(io.StringIO("owl\n" + "a" * 2000))


def test_an_error_names_its_file_and_survives_pickling(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("2 1\nXXX\n")
    with pytest.raises(ParseError) as caught:
        list(formats.read_boards(path))
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.file, copy.line) == (str(path), 2)
    assert str(copy) == f"{path}, line 2: this row has 3 cells, but the board is 2 wide"


def test_a_stream_is_left_open_and_other_sources_are_refused():
    stream = io.StringIO("owl\n")
    formats.read_words(stream)
    assert not stream.closed
    with pytest.raises(TypeError, match="path or an open file"):
        formats.read_words(["owl"])


@pytest.mark.parametrize("reader", [formats.read_weights, formats.read_layout, formats.read_puzzles])
@pytest.mark.parametrize("data", [b"2'3\"1*\xd6,2,2\n 1\xb0", b"0\x1c", b"Two tiles,,\n,\x1c,\n1,1,2\n1,2\n3,3,[\n"])
def test_what_fuzzing_found_gives_a_result_or_a_parse_error(reader, data):
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(ParseError):
        assert len(list(reader(io.BytesIO(data), encoding="cp1252"))) > 0


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("żółw pająk pszczoła", "cp1250"),
        ("КОШКА СОБАКА ДЕРЕВО", "cp1251"),
        ("γάτα σκύλος δέντρο", "cp1253"),
        ("חתול כלב ספר", "cp1255"),
    ],
    ids=["Polish", "Russian", "Greek", "Hebrew"],
)
def test_text_that_is_far_likelier_in_another_code_page_is_refused(words, encoding):
    data = words.replace(" ", "\n").encode(encoding)
    with pytest.raises(ParseError, match="its encoding is in doubt; name it"):
        formats.read_words(io.BytesIO(data))
    assert formats.read_words(io.BytesIO(data), encoding=encoding) == words.split()
