"""Write a random grid with a random delimiter, title, encoding and line end, and read it back."""

import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fastgrid import formats

DELIMITERS = [",", ", ", ";", "\t", "|", " "]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
TITLES = ["", "Saved on Monday:\n", "# Café plans\n\n", "Second floor\n\n"]
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZÉÑ"

savings = st.tuples(st.sampled_from(TITLES), st.sampled_from(ENCODINGS), st.sampled_from(["\n", "\r\n", "\r"]))
words = st.lists(st.text("acdeglnoruyéñ", min_size=3, max_size=9).map("b{}".format), min_size=1, max_size=6)


def grids(cells, widths=st.integers(2, 8)):  # noqa: B008
    return widths.flatmap(
        lambda width: st.lists(st.lists(cells, min_size=width, max_size=width), min_size=2, max_size=8)
    )


def joined(grid, delimiter):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in grid)


def read(reader, text, saving, **options):
    """Random letters are of no language, so only Unicode can be recognised in them."""
    title, encoding, line_end = saving
    data = (title + text).replace("\n", line_end).encode(encoding)
    result = reader(io.BytesIO(data), encoding=encoding if encoding == "cp1252" else None, **options)
    return result if isinstance(result, tuple | np.ndarray) else list(result)


@given(grids(st.sampled_from(".#")), st.sampled_from(["", " ", ",", ";", "\t"]), savings)
def test_drawn_maps(grid, delimiter, saving):
    grid[0][0], grid[-1][-1], grid[0][-1] = "S", "T", "."
    blocked, starts, goals = read(formats.read_map, joined(grid, delimiter), saving)
    assert (blocked.tolist(), starts) == ((np.array(grid) == "#").tolist(), ((0, 0),))
    assert goals == ((len(grid) - 1, len(grid[0]) - 1),)


@given(grids(st.integers(0, 1)), st.sampled_from(["", *DELIMITERS]), savings)
def test_maps_of_numbers(grid, delimiter, saving):
    assert read(formats.read_map, joined(grid, delimiter), saving, walls="1").blocked.tolist() == grid


@given(grids(st.floats(0, 1e9) | st.integers(4, 99)), st.sampled_from(DELIMITERS), savings)
def test_weights(grid, delimiter, saving):
    assert read(formats.read_weights, joined(grid, delimiter), saving).tolist() == grid


@given(
    grids(st.integers(0, 9999), st.just(4)), st.sampled_from(DELIMITERS), st.permutations(range(4)) | st.none(), savings
)
def test_pairs(grid, delimiter, order, saving):
    table = grid if order is None else np.array([["y1", "x1", "y2", "x2"], *grid])[:, order]
    assert np.hstack(read(formats.read_pairs, joined(table, delimiter), saving)).tolist() == grid


@given(grids(st.integers(2, 40) | st.just(0)), st.sampled_from(DELIMITERS), savings)
def test_layouts_of_numbers(grid, delimiter, saving):
    assert read(formats.read_layout, joined(grid, delimiter), saving).kinds.tolist() == grid


@given(grids(st.sampled_from("KLMNÉ.")), st.sampled_from(["", ",", ";", "\t", "|"]), savings)
def test_layouts_of_characters(grid, delimiter, saving):
    kinds = [[0 if cell == "." else ord(cell) for cell in row] for row in grid]
    assert read(formats.read_layout, joined(grid, delimiter), saving).kinds.tolist() == kinds


@given(words, st.sampled_from(["\n", ", ", ";", "\t", "   "]), savings)
def test_word_lists(words, delimiter, saving):
    title = saving[0].replace("floor", "floor:")
    assert read(formats.read_words, delimiter.join(words) + "\n", (title, *saving[1:])) == words


@given(
    grids(st.sampled_from(LETTERS), st.integers(3, 8)),
    st.sampled_from(["", *DELIMITERS]),
    st.sampled_from(["{grid}\n{words}\n", "{grid}Words:\n{words}\n", "{height} {width}\n{grid}{words}\n"]),
    words,
    st.sampled_from(["\n", ", "]),
    savings,
)
def test_puzzles(grid, delimiter, layout, words, between, saving):
    text = layout.format(grid=joined(grid, delimiter), words=between.join(words), height=len(grid), width=len(grid[0]))
    [puzzle] = read(formats.read_puzzles, text, saving)
    assert puzzle[:2] == (list(map("".join, grid)), tuple(words))


@given(grids(st.sampled_from("X ")), st.sampled_from([" ", ",", ";", "\t"]), savings)
def test_boards(grid, delimiter, saving):
    height, width = len(grid), len(grid[0])
    text = joined([[width, height]], delimiter) + joined(grid, "") + joined([[1, 1, width, height], [0] * 4], delimiter)
    [board] = read(formats.read_boards, text, saving)
    assert (board.blocked.tolist(), board.goals.tolist()) == (
        (np.array(grid) == "X").tolist(),
        [[height - 1, width - 1]],
    )
