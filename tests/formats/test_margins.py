"""The empty space around a map or a layout."""

import io

import pytest

from fastgrid import formats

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


@pytest.mark.parametrize("reader", READERS)
def test_deep_indentation_that_could_be_cells_is_warned_of(reader):
    rows, padded = ["X X", " XX"], [[0] * 4 + row for row in FILLED]
    with pytest.warns(UserWarning, match="line 1: reading the 4 spaces before every row as cells; .* --cells"):
        assert read(reader, rows, "    {}") == padded
    assert read(reader, rows, "    {}", cells="packed") == padded
    assert read(reader, rows, " {}") == [row[3:] for row in padded]


def test_spaces_that_end_every_row_of_a_layout_are_warned_of():
    rows, padded = ["X X", " XX"], [[*row, 0] for row in FILLED]
    with pytest.warns(UserWarning, match="line 1: reading the spaces that end every row as cells; .* --cells"):
        assert read("layout", rows, "{} ") == padded
    assert read("layout", rows, "{} ", cells="packed") == padded


def test_spaces_are_cells_in_a_layout_that_mixes_them_with_dots():
    assert read("layout", [" .X", ".XX"], " {}") == [[0, 0, 0, 1], [0, 0, 1, 1]]


def test_an_empty_column_before_a_walled_map_is_warned_of():
    with pytest.warns(UserWarning, match="line 1: reading the empty fields before every row as cells"):
        assert read("map", ["X,X,X", "X,,X"], ",{}") == [[0, 1, 1, 1], [0, 1, 0, 1]]
    assert read("map", ["X,X,X", ",,X"], ",{}") == [[0, 1, 1, 1], [0, 0, 0, 1]]


def test_an_empty_column_before_a_full_layout_is_warned_of():
    rows, padded = ["A,B", "B,A"], [[0, 1, 1], [0, 1, 1]]
    with pytest.warns(UserWarning, match="line 1: reading the empty fields before every row as cells; .* --cells"):
        assert read("layout", rows, ",{}") == padded
    assert read("layout", rows, ",{}", cells="comma") == padded
    assert read("layout", rows, ",{},") == [[*row, 0] for row in padded]
