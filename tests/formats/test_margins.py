"""The empty space around a map or a layout."""

import io
import re
from itertools import product

import pytest

from fastgrid import ParseError, formats

READERS = {
    "map": lambda source, **options: formats.read_map(source, **options).blocked,
    "layout": lambda source, **options: formats.read_layout(source, **options).kinds != 0,
}
FILLED = [[1, 0, 1], [0, 1, 1]]


def read(reader, rows, form, **options):
    return READERS[reader](io.StringIO("".join(form.format(row) + "\n" for row in rows)), **options).tolist()


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("rows", [["X.X", ".XX"], ["X X", " XX"]])
def test_a_tab_before_every_row_is_no_cell(reader, rows):
    assert read(reader, rows, "\t{}") == FILLED


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    ("rows", "form"), [(["X.X", ".XX"], "  {}"), (["X,.,X", ".,X,X"], ",{}"), (["X;.;X", ".;X;X"], ";;{};")]
)
def test_a_margin_is_dropped_where_empty_cells_have_a_symbol(reader, rows, form):
    assert read(reader, rows, form) == FILLED


@pytest.mark.parametrize("reader", READERS)
def test_an_empty_row_around_a_table_with_such_a_symbol_is_dropped(reader):
    assert read(reader, ["Cellar,,", ",,", "X,.,X", ".,X,X", ",,"], "{}") == FILLED


def test_spaces_are_cells_in_a_layout_that_mixes_them_with_dots():
    assert read("layout", [" .X", ".XX"], " {}") == [[0, 0, 0, 1], [0, 0, 1, 1]]


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("form", ["{},", "{},,"])
def test_a_delimiter_that_ends_every_row_is_no_column(reader, form):
    assert read(reader, ["X,,X", ",X,X"], form) == FILLED
    assert read(reader, [",0,1,2", "0,X,,X", "1,,X,X"], form) == FILLED
    assert len(read(reader, ["X,,X", ",X,X"], form, cells="comma")[0]) > len(FILLED[0])


@pytest.mark.parametrize("reader", READERS)
def test_a_size_or_labels_keep_an_empty_last_column(reader):
    for above, rows in (["2 3"], ["X,,", ",X,"]), ([",0,1,2"], ["0,X,,", "1,,X,"]):
        assert read(reader, above + rows, "{}") == [[1, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize("reader", READERS)
def test_a_table_with_a_closed_edge_may_begin_anywhere_in_its_sheet(reader):
    rows, filled = ["X,X,X", "X,,X"], [[1, 1, 1], [1, 0, 1]]
    assert read(reader, rows, ",{}") == read(reader, [",,", *rows], ",{}") == filled
    assert read(reader, rows, ",{}", cells="comma") == [[0, *row] for row in filled]


@pytest.mark.parametrize("reader", READERS)
def test_empty_space_all_round_is_cells(reader):
    assert read(reader, [",", "X,X", ","], ",{},") == [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]]
    assert read(reader, ["XXX", "X  "], "  {}  ") == [[0, 0, 1, 1, 1, 0, 0], [0, 0, 1, 0, 0, 0, 0]]


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(("delimiter", "margin", "style"), [(",", ",", "comma"), ("", "  ", "packed")])
def test_empty_space_beside_an_open_edge_could_be_either(reader, delimiter, margin, style):
    rows = [delimiter.join(row) for row in ("XXX", "  X")]
    with pytest.raises(ParseError, match=f"margin; if .* has 2 rows of {3 + len(margin)} cells, use --cells {style};"):
        read(reader, rows, margin + "{}")
    assert read(reader, rows, "{}") == [[1, 1, 1], [0, 0, 1]]
    assert read(reader, rows, margin + "{}", cells=style)[0] == [0] * len(margin) + [1, 1, 1]


@pytest.mark.parametrize("reader", READERS)
def test_a_line_of_tabs_is_a_row_if_it_is_as_wide(reader):
    rows = ["X\t\tX", "\tX\tX"]
    assert read(reader, ["\t\t", *rows, "\t\t"], "{}") == [[0, 0, 0], *FILLED, [0, 0, 0]]
    assert read(reader, ["\t", *rows, "\t"], "{}") == FILLED


def test_a_full_layout_may_be_indented_or_double_spaced():
    assert read("layout", ["AB", "BA", "CC"], "  {}") == read("layout", ["AB", "BA", "CC"], "{}\n") == [[1, 1]] * 3


@pytest.mark.parametrize("reader", READERS)
def test_empty_rows_below_a_table(reader):
    assert read(reader, ["X,,X", "X,X,X", ",,", ",,"], "{}") == [[1, 0, 1], [1, 1, 1]]
    with pytest.raises(ParseError, match="line 3: the empty fields below the rows could be cells or a margin"):
        read(reader, ["X,,X", ",X,X", ",,"], "{}")
    assert read(reader, ["X,,X", ",X,X", ",,"], "{}", cells="comma") == [*FILLED, [0, 0, 0]]


def test_a_size_keeps_the_spaces_before_every_row():
    assert read("map", ["2 4", "  X", "  XX"], "{}") == [[0, 0, 1, 0], [0, 0, 1, 1]]


def test_a_size_restores_the_free_cells_that_an_editor_trimmed():
    assert read("map", ["3 4", "X", "", " X"], "{}") == [[1, 0, 0, 0], [0, 0, 0, 0], [0, 1, 0, 0]]


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("delimiter", ["", ","])
def test_the_advice_states_the_size_that_its_option_gives(reader, delimiter):
    refused = 0
    for left, right, above, below in product(range(3), range(3), range(2), range(2)):
        rows = [" " * left + row + " " * right for row in ["    "] * above + ["XX X", " XX "] + ["    "] * below]
        rows = [delimiter.join(row).replace(" ", "") if delimiter else row for row in rows]
        try:
            read(reader, rows, "{}")
        except ParseError as error:
            height, width, style = re.search(r"has (\d+) rows of (\d+) cells, use --cells (\w+)", error.cause).groups()
            kept = read(reader, rows, "{}", cells=style)
            assert (len(kept), len(kept[0])) == (int(height), int(width)) == (2 + above + below, 4 + left + right)
            refused += 1
    assert refused > 10


def test_an_edit_is_not_advised_where_an_editor_may_have_trimmed_cells():
    with pytest.raises(
        ParseError, match=r"3 rows of 3 cells, use --cells packed; if not, write \. in every empty cell"
    ):
        read("map", [" X", "", "X X"], "{}")


def test_a_short_row_is_not_offered_as_a_title():
    with pytest.raises(ParseError, match=r"the first has 2; write \. for an empty cell"):
        read("layout", ["AB", "BAAB", "ABBA"], "{}")


def test_spaces_only_divide_the_tiles_of_a_layout_that_has_dots():
    assert read("layout", ["X . X", ". X X"], "{}") == FILLED


def test_letters_above_a_layout_of_digits_are_a_title():
    assert read("layout", ["ZOO LEVEL", "1.2", ".21"], "{}") == FILLED


def test_a_size_does_not_say_which_side_has_the_spaces_too_many():
    with pytest.raises(ParseError, match="the 2 spaces before every row"):
        read("map", ["2 4", "  XX   ", "  X    "], "{}")


def test_a_size_shows_the_line_above_it_to_be_a_title():
    assert read("map", ["Map", "2x3", "o.o", ".oo"], "{}", walls="o") == FILLED


def test_tabs_on_both_sides_of_single_cells_divide_them():
    assert read("map", ["\t\t", "\tX\t", "\t\t"], "{}") == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


def test_naming_the_style_does_not_make_a_title_a_row_of_digits():
    with pytest.raises(ParseError, match="'Zoo' could be a row or a title"):
        read("layout", ["Zoo", "121", "332"], "{}", cells="packed")


def test_a_space_that_ends_every_line_does_not_make_a_size_a_row():
    assert read("layout", ["2 3", "1.2", ".21"], "{} ") == FILLED
