"""Large grids of text are read into a byte a cell. Whatever their form, they must read as the plain way reads them."""

import pickle
import unicodedata

import numpy as np
import pytest
from forcing import columns

from fastgrid import Lexicon, find_words
from fastgrid._text import read_cells

SIDE = 150
RUSSIAN = [chr(point) for point in range(ord("А"), ord("я") + 1)]
# The usual cells, a few unusual ones, and how many bytes a code should then take.
GRIDS = {
    "Russian in both cases": (RUSSIAN, [" ", "Ё", "q"], 1),
    "Polish": (list("aącćeęlłoó"), ["Ż"], 1),
    "a few ligatures": (list("fisa"), ["ß", "ﬁ"], 1),
    "a few accents that combine": (list("cafe"), ["e\u0301", "🐕\u200d🦺"], 1),
    "128 beyond ASCII": ([chr(0x4E00 + at) for at in range(128)], [], 1),
    "129 beyond ASCII": ([chr(0x4E00 + at) for at in range(129)], [], 4),
    "more syllables than a byte holds": (
        [chr(0x915 + a) + chr(0x93E + b) for a in range(16) for b in range(10)],
        [],
        4,
    ),
    "a surrogate": (list("ab"), ["\ud800"], 1),
}
FORMS = {
    "rows": lambda cells: list(map("".join, cells)),
    "lines of a file": lambda cells: ["".join(row) + "\r\n" for row in cells],
    "one string": lambda cells: "\n".join(map("".join, cells)),
    "ragged rows": lambda cells: tuple("".join(row[: SIDE - at % 3]) for at, row in enumerate(cells)),
    "rows of cells": lambda cells: cells,
    "an array": np.array,
    "a turned array": lambda cells: np.array(cells, "U4").T,
}


def scattered(usual, unusual):
    rng = np.random.default_rng(0)
    cells = rng.choice(usual, (SIDE, SIDE)).tolist()
    for cell in unusual * 4:
        cells[rng.integers(SIDE)][rng.integers(SIDE)] = cell
    return cells


def words_in(strings, unusual):
    """Words that lie in the grid, many of them across its unusual cells."""
    places = [(7, 7), *np.argwhere(np.isin(strings, unusual)).tolist()]
    lines = [strings[row, max(0, col - 3) : col + 3] for row, col in places]
    lines += [strings[max(0, row - 4) : row + 1, col][::-1] for row, col in places]
    return sorted({word for line in lines if (word := "".join(line).strip())})


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", GRIDS)
def test_a_code_page_reads_as_the_plain_way_does(compiled, monkeypatch, name, form):
    usual, unusual, code_size = GRIDS[name]
    grid = FORMS[form](scattered(usual, unusual))
    lexicon = Lexicon(words_in(read_cells(grid, "grid").strings(), unusual))
    found, batch = lexicon.find(grid), lexicon.find_many([grid, ["ab"]])
    assert found._grid.codes.itemsize == code_size
    monkeypatch.setattr("fastgrid._words.grids.read_code_page", lambda *_: None)
    expected = lexicon.find(grid)
    assert len(expected) >= 2
    for each in (found, batch[0], pickle.loads(pickle.dumps(found))):
        assert list(each) == list(expected)
        assert np.array_equal(each.grid, expected.grid)
        assert each.leftover == "".join(expected.grid[~expected.mask].tolist())


def test_rows_shrink_when_their_characters_combine(compiled):
    found = find_words([unicodedata.normalize("NFD", "é" * 100 + "café")] * 200, ["café"], directions="E")
    assert (found.grid.shape, set(found.col.tolist()), len(found)) == ((200, 104), {100}, 200)


def test_cells_may_be_empty_or_long_in_one_row(compiled):
    cells = scattered(list("xy"), [])
    cells[9][3:7], cells[20][:3] = ["Qu", "i", "t", ""], ["\0", "a", "b"]
    found = find_words(cells, ["quit", "ab"])
    assert [match.cells for match in found] == [((9, 3), (9, 4), (9, 5)), ((20, 1), (20, 2))]
    assert found.grid[[9, 20], [6, 0]].tolist() == ["", ""]


def test_a_stack_of_small_grids_shares_a_code_page(compiled):
    stack = np.random.default_rng(0).choice(list("кот"), (300, 9, 9))
    for grids in (stack, [list(map("".join, grid)) for grid in stack.tolist()]):
        batch = Lexicon(["кот"]).find_many(grids)
        assert batch._grids.cells.codes.itemsize == 1
        assert all(np.array_equal(columns(batch[at]), columns(find_words(stack[at], ["кот"]))) for at in (0, 299))


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (lambda cells: [*map("".join, cells), "а\nб"], ValueError, "line break"),
        (lambda cells: [*cells, ["а", 5]], TypeError, "must be text, not int"),
        (lambda cells: [*cells, ["а\0б"]], ValueError, "zero character"),
        (lambda cells: [*map("".join, cells), 5], TypeError, "not int"),
        (lambda cells: np.full((SIDE, SIDE), 0x110000, np.uint32).view("U1"), ValueError, "not a Unicode"),
        (lambda cells: np.full((SIDE, SIDE), 0xFFFFFFFF, np.uint32).view("U1"), ValueError, "not a Unicode"),
    ],
)
def test_faults_in_a_large_grid_get_the_usual_errors(compiled, change, error, message):
    with pytest.raises(error, match=message):
        find_words(change(scattered(RUSSIAN, [])), ["кот"])
