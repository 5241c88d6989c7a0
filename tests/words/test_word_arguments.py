"""Arguments that Python or NumPy would quietly take for something else."""

import numpy as np
import pytest

from fastgrid import Lexicon, find_words, find_words_many


class DataFrame:
    """Behaves as pandas' does: iterating over it gives the columns' names, and NumPy sees its rows."""

    columns = ("word",)

    def __iter__(self):
        return iter(self.columns)

    def __len__(self):
        return 1

    def __array__(self, dtype=None, copy=None):
        return np.array([["cat"]], object)


@pytest.mark.parametrize(
    "call",
    [
        lambda table: find_words(["WORD"], table),
        lambda table: Lexicon(table),
        lambda table: find_words_many([["WORD"]], [table]),
        lambda table: find_words_many([["WORD"]], table),
        lambda table: find_words_many(table, [["word"]]),
        lambda table: Lexicon(["word"]).find_many(table),
        lambda table: find_words([table], ["word"]),
    ],
)
def test_a_table_is_not_read_as_its_header(backend, call):
    with pytest.raises(TypeError, match="not a whole DataFrame; pass one column"):
        call(DataFrame())


def test_a_table_of_cells_is_a_grid(backend):
    assert len(find_words(DataFrame(), ["cat"])) == 1


@pytest.mark.parametrize("dtype", ["U1", "U2", "S1", "uint8", "object"])
@pytest.mark.parametrize(
    "call",
    [
        lambda grid: find_words(grid, ["cat"]),
        lambda grid: find_words(list(grid), ["cat"]),
        lambda grid: Lexicon(["cat"]).find_many(grid[None])[0],
        lambda grid: find_words_many([grid], [["cat"]])[0],
    ],
)
def test_no_word_is_found_through_a_mask(backend, call, dtype):
    letters = np.array([list(b"CAT") if dtype == "uint8" else list("CAT")], dtype)
    assert len(call(np.ma.array(letters, mask=False))) == 1
    with pytest.raises(ValueError, match=r"masked values; say what they are with \.filled"):
        call(np.ma.array(letters, mask=[[0, 1, 0]]))


def test_masked_words_and_rows(backend):
    masked = np.ma.array(["cat", "dog"], mask=[0, 1])
    for grid, words in [(["CAT"], masked), (masked, ["cat"])]:
        with pytest.raises(ValueError, match="masked values"):
            find_words(grid, words)


FOLDING = ["ignore_case", "ignore_accents", "ignore_punctuation", "turkic"]
FLAGS = {
    "Lexicon": (lambda **flag: Lexicon(["cat"], **flag), FOLDING),
    "find_words": (lambda **flag: find_words(["CAT"], ["cat"], **flag), FOLDING),
    "find_words_many": (lambda **flag: find_words_many([["CAT"]], [["cat"]], **flag), [*FOLDING, "progress"]),
    "find_many": (lambda **flag: Lexicon(["cat"]).find_many([["CAT"]], **flag), ["progress"]),
}


@pytest.mark.parametrize(("name", "flag"), [(name, flag) for name in FLAGS for flag in FLAGS[name][1]])
def test_text_as_a_flag_is_warned_of_once(backend, name, flag):
    with pytest.warns(UserWarning, match=f"{flag}='no' counts as true") as caught:
        FLAGS[name][0](**{flag: "no"})
    assert [warning.filename for warning in caught] == [__file__]
