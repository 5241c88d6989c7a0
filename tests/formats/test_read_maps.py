import gzip
import io
import sys
import warnings

import numpy as np
import pytest

from fastgrid import Board, ParseError
from fastgrid.formats import read_map, read_weights

WALLS = np.array([[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 1, 1]], bool)


def read(content, **options):
    return read_map(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)


def saved(array, **options):
    buffer = io.BytesIO()
    np.save(buffer, array, **options)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("S.#.\n#..T\n..##\n", {}),
        ("s.x.\n*..e\n..@%\n", {}),
        ("S #\n#  G\n  ##\n", {}),
        ("S·█·\n█··T\n··██\n", {}),
        ("\n  S.#.\n\n  #..T\n\n  ..##\n\n", {}),
        ("S⬜\ufe0f⬛\ufe0f⬜\n⬛⬜⬜T\n⬜⬜⬛⬛\n", {}),
        ("The cellar\nS.#.\n#..T\n..##\n", {}),
        ("# The cellar\n\nS.#.\n#..T\n..##\n", {}),
        ("Cave\n====\nS.#.\n#..T\n..##\n", {}),
        ('"S.#.",\n"#..T",\n"..##"\n', {}),
        ("  0123\n0 S.#.\n1 #..T\n2 ..##\n", {}),
        ("3 4\nS.#.\n#..T\n..##\n", {}),
        ("4x3\nS.#.\n#..T\n..##\n", {}),
        ("S . # .\n# . . T\n. . # #\n", {}),
        ("S   #  \n#     T\n    # #\n", {"cells": "spaced"}),
        ("S,.,#,.\n#,.,.,T\n.,.,#,#\n", {}),
        ("S;;X;\nX;;;T\n;;X;X\n", {}),
        ("S\t.\t#\t.\n#\t.\t.\tT\n.\t.\t#\t#\n", {}),
        ("S~o~\no~~T\n~~oo\n", {"walls": "o"}),
        ("S~o~\nw~~T\n~~oo\n", {"free": "~"}),
        ("S#.#\n.##T\n##..\n", {"walls": ".", "free": "#"}),
        ("S010\n100T\n0011\n", {"walls": "1"}),
        ("S,0,1,0\n1,0,0,T\n0,0,1,1\n", {"free": "0"}),
    ],
)
def test_text_maps(text, options):
    blocked, starts, goals = read(text, **options)
    assert (blocked.tolist(), starts, goals) == (WALLS.tolist(), ((0, 0),), ((1, 3),))


@pytest.mark.parametrize(
    "text",
    [
        "0,0,1,0\n1,0,0,0\n0,0,1,1\n",
        "0;0;1;0;\n\n1;0;0;0;\n;;;;\n0;0;1;1;\n",
        "0 0 1 0\n1 0 0 0\n0 0 1 1\n",
        "3 4\n0 0 1 0\n1 0 0 0\n0 0 1 1\n",
        "0.0e+00 0.0e+00 1.0e+00 0.0e+00\n1.0 0.0 0.0 0.0\n0 0 1 1\n",
        '"0","0","1","0"\nTRUE, FALSE, FALSE, FALSE\n0,0,1,1\n',
        "Floor 2,,,\nc0,c1,c2,c3\n0,0,1,0\n1,0,0,0\n0,0,1,1\n",
        "[[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 1, 1]]",
        "[[0. 0. 1. 0.]\n [1. 0. 0. 0.]\n [0. 0. 1. 1.]]\n",
        "A,B,C,D\n0,0,1,0\n1,0,0,0\n0,0,1,1\n",
        "0,1,2,3\n0,0,1,0\n1,0,0,0\n0,0,1,1\n",
        ",0,1,2,3\n0,0,0,1,0\n1,1,0,0,0\n2,0,0,1,1\n",
    ],
)
def test_in_a_table_1_is_a_wall_unless_an_option_says_otherwise(text):
    assert np.array_equal(read(text).blocked, WALLS)
    assert np.array_equal(read(text, walls="1").blocked, WALLS)
    assert np.array_equal(read(text, walls="0").blocked, ~WALLS)


@pytest.mark.parametrize(
    ("rows", "is_doubtful"),
    [
        ("S00 010 00E", False),
        ("S10 010 01E", True),
        ("11111 1S0E1 11111", False),
        ("00000 0S1E0 00000", True),
        ("11111 1S1E1 11011 11111", True),
        ("S0100 00100 0010E", False),
    ],
)
def test_1s_that_join_the_markers_could_be_the_floor_unless_they_enclose_a_maze(rows, is_doubtful):
    text = "".join(",".join(row) + "\n" for row in rows.split())
    ones, zeros = ([[cell == wall for cell in row] for row in rows.split()] for wall in "10")
    if is_doubtful:
        with pytest.raises(ParseError, match="could be the floor; say which is the wall: --walls 1 or --walls 0"):
            read(text)
    assert read(text, walls="1" if is_doubtful else None).blocked.tolist() == ones
    assert read(text, walls="0").blocked.tolist() == zeros


def test_a_row_with_one_wall_is_no_part_of_the_comment_above_it():
    assert read("# Saved on Monday\n\n #  \n   #\n").blocked.tolist() == [[0, 1, 0, 0], [0, 0, 0, 1]]


def test_numbers_of_several_digits_are_not_characters():
    assert read("0,100,1\n-1,0,10\n", walls="100,-1").blocked.tolist() == [[0, 1, 0], [1, 0, 0]]


def test_a_maze_of_fences():
    assert read("+-+\nS T\n+|+\n").blocked.tolist() == [[1, 1, 1], [0, 0, 0], [1, 1, 1]]


def test_letters_are_terrain_in_a_moving_ai_map():
    text = "type octile\nheight 3\nwidth 4\nmap\nSGT.\n@...\n..OW\n"
    blocked, starts, goals = read(text)
    assert (blocked.tolist(), starts, goals) == (WALLS.tolist(), (), ())
    assert read(text, walls="@").blocked.sum() == 1
    assert read(text, walls="@", free="OTW").blocked.sum() == 1


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", None, "no map"),
        ("0010\n1000\n", None, "--walls 1 or --walls 0"),
        ("S.#\n.o.\n", 2, "'o' could be a wall or a free cell.*--walls"),
        ("S-#\n#-T\n", 1, "'-' could be"),
        ("S.T\n.TE\n", 1, "'T' occurs more than once.*--walls"),
        ("# # #\n#   #\n# # #\n", 1, "--cells"),
        ("S--#\n-|--\n---E\n", 1, "'-' could be"),
        ("|S--#|\n|-#--|\n|---E|\n", 1, "'-' could be"),
        ("#####\n#S..#\n###\n#E..#\n", 3, "3 of 5 cells; draw every cell of each row$"),
        ("S#\n.#\n#..\n", 3, "3 cells, but most have 2"),
        ("###\n#S#\n###\n\n###\n#E#\n###\n", 4, "two maps"),
        ("3 4\nS.#.\n#..T\n", 1, "2 rows and 4 columns below it$"),
        ("2 5\nS.#.\n#..T\n", 1, "2 rows and 4 columns below it$"),
        ("0,1,0,,1 = wall\n0,1,0,,\n", 1, "'1 = wall' is no cell.* a note"),
        ("0,1,0\n0,2,0\n", 2, "'2' could be"),
        ("0,1,0\n0,1\n", 2, "2 cells, but the first has 3"),
        (",0,1,2\n0,0,1,0\n1,1,0,0\n2,\n", 4, "0 cells, but the first has 3"),
        ("0,1,0\n0,,1\n", 2, "empty"),
        ("5 4\nS.#.\n#..T\n", 1, "gives a size"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n", 5, "after 1 of the map's 2 rows"),
        ("type octile\nheight 1\nwidth 2\nmap\n..\n..\n", 6, "more than the 1 rows"),
        ("type octile\nheight 1\nwidth 2\nmap\n...\n", 5, "width of 2"),
        ("type octile\nheight 1\nmap\n..\n", 3, "width"),
        ("type octile\nheight 999999999\nwidth 999999999\nmap\n", 4, "too large"),
        (saved(np.array([[{}]], object), allow_pickle=True), None, "not object"),
        (saved(np.zeros(3)), None, "2 dimensions"),
        (saved(np.array([[np.nan]])), None, "NaN"),
        (saved(WALLS)[:-1], None, "cut off"),
        (saved(WALLS)[:20], None, "damaged"),
        (saved(WALLS).replace(b"(3, 4), }" + b" " * 16, b"(999999999, 999999999), }"), None, "too large"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00\x00\x00", 1, "not a text file"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_map_names_its_line_and_cause(content, line, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        read(content)
    assert caught.value.line == line


def test_a_symbol_cannot_be_both():
    with pytest.raises(ValueError, match="both"):
        read("S.#\n", walls="#", free="#.")


@pytest.mark.parametrize("array", [WALLS, np.asfortranarray(WALLS * 7), WALLS.astype(">f4")])
def test_npy(array):
    assert np.array_equal(read(saved(array)).blocked, WALLS)
    assert np.array_equal(read(saved(array), walls="0").blocked, ~WALLS)


@pytest.mark.parametrize(
    ("kind", "pixels"),
    [
        *((kind, np.where(WALLS, 20, 230).astype(np.uint8)) for kind in ("PNG", "BMP", "GIF", "TIFF", "PPM")),
        ("PNG", ~WALLS),
        ("PNG", np.where(WALLS, 9000, 60000).astype(np.uint16)),
        ("PNG", np.where(WALLS[..., None], (0, 0, 90, 255), (0, 0, 0, 0)).astype(np.uint8)),
    ],
)
def test_dark_pixels_are_blocked(kind, pixels):
    buffer = io.BytesIO()
    pytest.importorskip("PIL.Image").fromarray(pixels).save(buffer, kind)
    assert np.array_equal(read(buffer.getvalue()).blocked, WALLS)
    with pytest.raises(ParseError, match="image cannot be read"):
        read(buffer.getvalue()[:18])


def test_an_image_without_pillow_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ParseError, match="images extra"):
        read(b"\x89PNG\r\n\x1a\n")


@pytest.mark.parametrize(
    "content",
    [b"1,0.5\n2,inf\n", b"Costs;;\n;;\n1;0,5;\n2;inf;\n", b"1 .5\n2 inf", saved(np.array([[1, 0.5], [2, np.inf]]))],
)
def test_weights(content):
    assert read_weights(io.BytesIO(content), shape=(2, 2)).tolist() == [[1, 0.5], [2, np.inf]]


def test_a_first_row_of_weights_may_count_up():
    assert read_weights(io.StringIO("1,2,3\n1,1,1\n")).tolist() == [[1, 2, 3], [1, 1, 1]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2\n3,4x\n5,6\n", "line 2: expected a number"),
        ("1,2\n", r"shape \(1, 2\)"),
        ("", "no rows"),
        ("0,5;1.000\n", "found '1.000'"),
    ],
)
def test_bad_weights(text, cause):
    with pytest.raises(ParseError, match=cause):
        read_weights(io.StringIO(text), shape=(3, 2))


def test_rows_of_spaces_above_and_below_belong_to_a_padded_map():
    blocked, starts, goals = read("Yard\n\n    \nS# T\n    \n\n")
    assert (blocked.shape, starts, goals) == ((3, 4), ((1, 0),), ((1, 3),))


@pytest.mark.parametrize("cells", ["#DIV/0!,0", "about 0,0", "#N/A,#N/A"])
@pytest.mark.parametrize("reader", [read_map, read_weights])
def test_a_first_row_with_bad_cells_is_not_dropped_as_a_title(reader, cells):
    with pytest.raises(ParseError, match="line 1"):
        reader(io.StringIO(f"{cells},1,0\n1,0,0,0\n0,0,1,0\n"))


@pytest.mark.parametrize("row", ["####", "#..#"])
def test_a_row_of_spaces_between_rows_is_a_row(row):
    assert read(f"####\n{row}\n    \n####\n").blocked.sum(axis=1).tolist() == [4, row.count("#"), 0, 4]


def test_a_and_b_are_the_ends_of_a_map_with_no_others():
    assert read("#####\n#A B#\n#####\n")[1:] == (((1, 1),), ((1, 3),))
    assert read("SA.BT\n", free=".AB")[1:] == (((0, 0),), ((0, 4),))
    with pytest.raises(ParseError, match="'A' could be"):
        read("A.B\nA.#\n")


def test_a_sparse_row_is_neither_dropped_nor_a_size():
    assert read("1\t1\n1\t\n\t\n1\t\n", walls="1").blocked.tolist() == [[1, 1], [1, 0], [0, 0], [1, 0]]
    with pytest.raises(ParseError, match="line 1: this row has 1 of 3 cells"):
        read("1\n101\n", walls="1")


@pytest.mark.parametrize("key", ["S = start, E = end", "Legend: # wall"])
def test_a_key_below_a_map_is_named(key):
    with pytest.raises(ParseError, match="if line 4 is a note, delete it"), warnings.catch_warnings(action="ignore"):
        read_map(io.StringIO(f"#####\n#S.E#\n#####\n{key}\n"))


@pytest.mark.parametrize("top", ["  A B C D", "  1 2 3 4"])
def test_a_spaced_drawing_may_have_labels(top):
    assert read(f"{top}\n1 # # # #\n2 # . # #\n3 # # # #\n").blocked.sum(axis=1).tolist() == [4, 3, 4]


def test_a_comment_as_wide_as_the_rows_is_a_title():
    assert read("// level 2\n0001101010\n", walls="1").blocked.shape == (1, 10)


def test_a_size_counts_rows_of_spaces():
    assert read("3 4\n# #\n S#\n   \n  #\n").blocked.shape == (4, 3)


@pytest.mark.parametrize("above", ["", "4 5\n", "Yard\n"])
def test_rows_drawn_in_letters_are_no_title(above):
    rows = ["GOOXO", "XXOXO", "SOOOX", "XXXXX"]
    blocked, starts, goals = read(above + "\n".join(rows), walls="X")
    assert (blocked.tolist(), starts, goals) == ([[cell == "X" for cell in row] for row in rows], ((2, 0),), ((0, 0),))


@pytest.mark.parametrize(
    ("text", "options", "blocked"),
    [
        ("S,0,1,F\n", {"free": "F"}, [0, 0, 1, 0]),
        ("S,0,0,F\n", {"free": "F"}, [0, 0, 0, 0]),
        ("S01F\n", {"free": "F"}, [0, 0, 1, 0]),
        ("#A B#\n", {"free": "AB"}, [1, 0, 0, 0, 1]),
        ("#.*~\n", {"free": "*"}, [1, 0, 0, 1]),
        ("#.o~\n", {"walls": "o"}, [1, 0, 1, 0]),
        ("#.*X\n", {"walls": "#"}, [1, 0, 0, 0]),
        ("#..#\n", {"walls": "."}, [0, 1, 1, 0]),
        ("#..#\n", {"free": "#"}, [0, 1, 1, 0]),
        ("5,0,3,7\n", {"free": "5"}, [0, 1, 1, 1]),
    ],
)
def test_an_option_leaves_the_usual_symbols_alone_unless_it_names_one(text, options, blocked):
    assert read(text, **options).blocked.tolist() == [blocked]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("0,1,2\n1,1,0\n", {"walls": "2", "skip": 0}, "'1' could be .* add it to --walls, or give --free too"),
        ("0,1,2\n1,1,0\n", {"free": "2", "skip": 0}, "'0' could be .* add it to --free, or give --walls too"),
        ("#.o #\n", {"free": ".o"}, "a space could be .* add it to --free"),
        ("xxxxx\nxS  x\nxxx x\n1 2 3\n", {"walls": "x"}, "line 4: this line's symbols are in no other row"),
        ("x,0,0\n0,n/a,x\n", {"walls": "x"}, "line 2: 'n/a' is no cell"),
    ],
)
def test_an_option_does_not_give_a_meaning_to_what_is_in_doubt(text, options, cause):
    with pytest.raises(ParseError, match=cause):
        read(text, **options)


def test_lines_are_walls_in_a_map_that_is_drawn_with_them():
    assert read("----\n|S.|\n|.T|\n----\n").blocked.sum(axis=1).tolist() == [4, 2, 2, 4]


@pytest.mark.parametrize("reader", [read_map, read_weights])
@pytest.mark.parametrize("skip", [None, 1])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("NCOLS 1\n255\n", "an Esri ASCII raster; use 'fastgrid costs'"),
        ('<?xml version="1.0"?>\n<map width="1" tilewidth="16">\n', "Tiled editor; export its layer as CSV"),
        ('{ "compressionlevel":-1,\n "layers":[]}\n', "Tiled editor"),
        ('<?xml version="1.0"?>\n<svg>\n', "an SVG drawing; export a map as PNG"),
        ("<!DOCTYPE html>\n<html>\n", "HTML"),
        ("{\\rtf1\\ansi\n1 2\n", "RTF"),
        (gzip.compress(b"1,2\n"), "a compressed file, not text; unpack it"),
    ],
    ids=range(7),
)
def test_a_known_format_that_is_not_read_is_named(reader, content, cause, skip):
    with pytest.raises(ParseError, match=cause):
        reader(io.BytesIO(content.encode() if isinstance(content, str) else content), skip=skip)


def test_an_archive_of_arrays_is_named():
    np.savez(archive := io.BytesIO(), WALLS)
    with pytest.raises(ParseError, match=r"\.npz archive; save one of its arrays"):
        read(archive.getvalue())


@pytest.mark.parametrize(
    ("reader", "row"), [(read_map, b"." * 100), (read_map, b".," * 100), (read_weights, b"1 " * 100)]
)
def test_a_grid_over_the_limit_is_not_read_to_its_end(monkeypatch, tmp_path, reader, row):
    monkeypatch.setattr("fastgrid._limits.MAX_CELLS", 100_000)
    stream, path = io.BytesIO((row + b"\n") * 20_000), tmp_path / "grid"
    with pytest.raises(ParseError, match="over the limit of 100,000 cells"):
        reader(stream)
    assert stream.tell() < 400_000
    path.write_bytes((row + b"\n") * 900 + b"?" + (row + b"\n") * 200)
    with pytest.raises(ParseError, match="the grid is too large"):
        reader(path)
    path.write_bytes((row + b"\n\n") * 1000)
    for source in (path, io.BytesIO(path.read_bytes())):
        grid = reader(source)
        assert getattr(grid, "blocked", grid).shape == (1000, 100)


@pytest.mark.parametrize("rows", ["....\n" * 3, b"....\r\n" * 3, ["....\n"] * 3, [b"...."] * 3, [list("....")] * 3])
def test_the_text_of_a_board_over_the_limit_is_refused_before_it_is_copied(monkeypatch, rows):
    for module in ("_limits", "_text"):
        monkeypatch.setattr(f"fastgrid.{module}.MAX_CELLS", 12)
    assert Board(rows).shape == (3, 4)
    for copying in ("_from_lines", "_cell_row"):
        monkeypatch.setattr(f"fastgrid._text.{copying}", None)
    with pytest.raises(ValueError, match="6 x 4 is over the limit"):
        Board(rows * 2)


@pytest.mark.parametrize("comment", ["# The cellar\n#\n# Drawn on Monday\n", "// The cellar\n//\n"])
def test_an_empty_line_of_a_comment_is_no_row(comment):
    assert read_map(io.StringIO(comment + "####\n#S E\n####\n")).starts == ((1, 1),)
