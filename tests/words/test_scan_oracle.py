"""Every way of finding words, against the oracle."""

from itertools import product

import numpy as np
import oracle
import pytest
from forcing import METHODS, columns, find_in_bands, forced, listed
from generated import puzzles
from hypothesis import given
from hypothesis import strategies as st

from fastgrid import Lexicon, _batch, find_words, find_words_many
from fastgrid._text import Cells

DIRECTIONS = st.one_of(st.just(list(oracle.COMPASS)), st.lists(st.sampled_from(list(oracle.COMPASS)), min_size=1))


@given(puzzles(), DIRECTIONS)
def test_one_grid(backend, puzzle, directions):
    grid, words = puzzle
    found, expected = find_words(grid, words, directions=directions), oracle.matches(grid, words, directions)
    assert listed(found) == expected
    covered = {cell for *_, cells in expected for cell in cells}
    assert set(zip(*found.mask.nonzero(), strict=True)) == covered
    rest = [text for r, row in enumerate(grid) for c, text in enumerate(row) if (r, c) not in covered]
    assert found.leftover == "".join(rest).replace(" ", "")


@given(puzzles(), DIRECTIONS, st.sampled_from([(0, 0), (1, 1000), (3, 5), (7, 33)]))
def test_each_method_in_any_windows(compiled, puzzle, directions, window):
    grid, words = puzzle
    expected = oracle.matches(grid, words, directions)
    for method, second_symbols in product(["buckets", "prefixes", "automaton"], [False, True]):
        lexicon = forced(words, method=method, window=window, second_symbols=second_symbols)
        assert listed(lexicon.find(grid, directions=directions)) == expected, (method, second_symbols)


def on_a_code_page(grid):
    texts = ["", *map(chr, range(1, 128))]
    texts += sorted({cell for row in grid for cell in row} - set(texts))
    return Cells(np.array([list(map(texts.index, row)) for row in grid], np.uint8), tuple(texts))


@given(puzzles(), DIRECTIONS, st.sampled_from([0, 1, 3]))
def test_each_method_on_a_code_page_in_bands(compiled, puzzle, directions, rows):
    """Only codes of one byte reach the probe, and only large grids get a code page by themselves."""
    grid, words = puzzle
    expected, cells = oracle.matches(grid, words, directions), on_a_code_page(grid)
    for method in METHODS:
        lexicon = forced(words, method=method, window=(rows, 0))
        assert listed(find_in_bands(lexicon, cells, directions)) == expected, method


@given(puzzles(), DIRECTIONS)
def test_merging_a_word_at_a_time(backend, puzzle, directions):
    grid, words = puzzle
    found = find_in_bands(Lexicon(words, backend=backend), on_a_code_page(grid), directions)
    assert listed(found) == oracle.matches(grid, words, directions)


@given(st.lists(puzzles(), max_size=3), DIRECTIONS)
def test_batches(backend, batch, directions):
    grids, word_lists = [grid for grid, _ in batch], [words for _, words in batch]
    found = find_words_many(grids, word_lists, directions=directions)
    assert list(map(listed, found)) == [oracle.matches(*puzzle, directions) for puzzle in batch]
    shared = word_lists[0] if batch else []
    found = Lexicon(shared).find_many(grids, directions=directions)
    assert list(map(listed, found)) == [oracle.matches(grid, shared, directions) for grid in grids]


@pytest.mark.parametrize("letters", ["abcdef", "".join(map(chr, range(0x4E00, 0x4E00 + 700)))], ids=["few", "over 256"])
@pytest.mark.parametrize("count", [3, 40, 1000])
def test_large_grids_and_lexicons(compiled, letters, count):
    rng = np.random.default_rng(count)
    grid = rng.choice(list(letters), (90, 110))
    starts = rng.integers([90, 100, 8], size=(count, 3))
    words = ["".join(grid[row, col : col + 2 + length])[:: rng.choice([1, -1])] for row, col, length in starts]
    expected = columns(find_words(grid, words, backend="python"))
    assert set(expected[0]) == set(range(count))
    assert np.array_equal(columns(find_words(grid, words)), expected)
    assert np.array_equal(columns(find_words_many([grid], [words])[0]), expected)
    for method in METHODS:
        assert np.array_equal(columns(forced(words, method=method, window=(40, 64)).find(grid, workers=2)), expected)


@pytest.mark.parametrize("shape", [(2200, 1001), (1, 600_000), (600_000, 1), (70, 9000)])
@pytest.mark.parametrize("oddity", ["@", "é", "ß"], ids=["ASCII", "Latin-1", "two letters"])
def test_the_probe_agrees_with_the_automaton_and_copies_the_grid(compiled, shape, oddity):
    grid = np.random.default_rng(0).choice(np.frombuffer(b"abcsABCS ", np.uint8), shape)
    grid.ravel()[-9999::7] = ord(oddity)
    for words in ([], ["bassca"], ["abcsba", "é"], ["cab`", "abssba", "sssssé"]):
        expected = columns(forced(words, method="automaton").find(grid))
        for workers in (1, 2):
            found = find_words(grid, words, workers=workers)
            assert np.array_equal(columns(found), expected)
            assert np.array_equal(found._grid.codes, grid)
        assert np.array_equal(columns(Lexicon(words).find_many([grid])[0]), expected)


def test_a_method_that_gives_up_leaves_no_matches_behind(compiled):
    """Every start reads many letters, so each budget runs out after some matches have been reported."""
    grid, words = np.full((66, 66), ord("a"), np.uint8), ["a" * 48, "a" * 30 + "b"]
    grid[40, 40] = ord("b")
    expected = columns(find_words(grid, words, backend="python"))
    assert np.array_equal(columns(find_words_many([grid], [words])[0]), expected)
    for method in METHODS:
        assert np.array_equal(columns(forced(words, method=method).find(grid)), expected), method


@pytest.mark.parametrize("method", METHODS)
def test_the_work_stays_in_step_with_the_grid_and_not_with_the_word(compiled, monkeypatch, method):
    """The kernels poll for Ctrl-C after a fixed amount of work. Verifying every start would take 40 polls or more."""
    polls, lexicon = [], forced(["a" * 3000], method=method)
    monkeypatch.setattr(_batch, "checkpoint", lambda: polls.append(None))
    assert len(lexicon.find(np.full((1, 60_000), ord("a"), np.uint8))) == 60_000 - 2999
    assert len(polls) <= 10


@pytest.mark.parametrize("count", [6, 32, 33, 90])
@pytest.mark.parametrize("shape", [(300, 300), (1, 70_000), (9, 5000)])
def test_buckets_that_are_dealt_with_care(compiled, shape, count):
    """Only a large window chooses each word's gram, and has several stretches of planes."""
    rng = np.random.default_rng(count)
    grid = rng.choice(np.frombuffer(b"eeeeeettttaaosq", np.uint8), shape)
    lines = [*grid[:, :5000], *grid.T[:200], *map(grid.diagonal, range(200))] if len(grid) > 1 else [grid[0]]
    words = []
    for line, length in zip(rng.integers(len(lines), size=count), rng.integers(3, 14, count), strict=True):
        words.append(np.roll(lines[line], rng.integers(99))[:length].tobytes().decode()[:: rng.choice([1, -1])])
    words += ["q", "qs"]
    expected = columns(forced(words, method="automaton").find(grid))
    assert np.array_equal(columns(find_words(grid, words)), expected)
    assert np.array_equal(columns(forced(words, method="buckets", window=(9, 0)).find(grid)), expected)


@pytest.mark.parametrize("count", [1, 20, 300])
def test_a_few_long_cells_in_a_large_grid(compiled, count):
    rng = np.random.default_rng(count)
    grid = rng.choice(list("fisae"), (120, 170))
    places = rng.integers(4, 116, (25, 2))
    grid[tuple(places.T)], grid[60, 60:63], grid[0, 0], grid[-1, -1] = "ß", ["ﬁ", "ß", "ﬁ"], "ß", "ﬁ"
    lines = [grid[60, 58:65], *(grid[row - 3 : row + 4, col - 3 : col + 4].diagonal() for row, col in places)]
    words = ["".join(line) for line in lines] + ["".join(rng.choice(list("fisae"), 7)) for _ in range(300)]
    expected = columns(find_words(grid, words[:count], backend="python"))
    assert set(expected[0]) >= set(range(min(count, len(lines))))
    assert np.array_equal(columns(find_words(grid, words[:count])), expected)


@pytest.mark.parametrize("gap", [1, 127])
def test_thousands_of_letters_in_thousands_of_words(compiled, gap):
    """Such words get second symbols, and so many the large tables. 127 apart, there are too few second symbols."""
    rng = np.random.default_rng(0)
    letters = [chr(0x20000 + gap * at) for at in range(3000 if gap == 1 else 600)]
    grid = rng.choice(letters, (100, 100))
    words = ["".join(grid[row, col : col + length]) for row, col, length in rng.integers(1, [99, 94, 7], (15_000, 3))]
    expected = columns(find_words(grid, words, backend="python"))
    assert np.array_equal(columns(find_words(grid, words)), expected)


@pytest.mark.parametrize("words", [["a"], ["aa", "a", "aaaa"], ["aaaa"] * 100], ids=len)
def test_crowded_matches_come_in_order(compiled, words):
    """Narrow windows and the trie's walks both find these far out of order."""
    grid = np.full((40, 60), ord("a"), np.uint8)
    expected = columns(find_words(grid, words[:3], backend="python"))
    for method in METHODS:
        found = columns(forced(words, method=method, window=(30, 7)).find(grid))
        assert np.array_equal(found[:, found[0] < 3], expected)
        assert np.array_equal(found, found[:, np.lexsort(found[::-1])])


@pytest.mark.parametrize("method", METHODS)
def test_bytes_that_do_not_fold_by_arithmetic(compiled, method):
    """Turkish gives ASCII's I a letter beyond ASCII, and the last of Latin-1's ranges has letters too."""
    grid = np.random.default_rng(0).choice(np.frombuffer(b"IiKk\xe7\xc7\xff", np.uint8), (70, 70))
    words = ["kıçık", "ÿiki"]
    for turkic in (False, True):
        expected = columns(find_words(grid, words, turkic=turkic, backend="python"))
        assert set(expected[0]) == {0, 1}
        assert np.array_equal(columns(forced(words, turkic=turkic, method=method).find(grid)), expected)


@pytest.mark.parametrize("method", METHODS)
def test_the_longest_word_may_begin_or_end_with_a_long_cell(compiled, method):
    found = forced(["abcss", "sscba"], method=method).find(np.frombuffer(b"xabc\xdfx", np.uint8)[None])
    assert [(match.start, match.end) for match in found] == [((0, 1), (0, 4)), ((0, 4), (0, 1))]


def test_a_batch_whose_small_codes_are_not_ascii(compiled):
    """A batch numbers its cells afresh, so a long cell may get a code that is usually a letter's."""
    large = [["x"] * 70 for _ in range(70)]
    large[30][5:9] = ["Qu", "I", "t", "e"]
    for words in (["quite"], ["quite", *"abcd"]):
        batch = Lexicon(words).find_many([[["Qu", "Z"]], large])
        assert [(match.start, match.end) for match in batch[1]] == [((30, 5), (30, 8))]


def test_walks_that_pass_the_filter_by_chance_and_stray_at_once(compiled):
    """A cell that no word begins with leads to some other node of the double array, which has words below it."""
    rng = np.random.default_rng(0)
    words = rng.integers(ord("a"), ord("u"), (60_000, 5), np.uint32).view("U5").ravel().tolist()
    grid = rng.integers(ord("a"), ord("u"), (400, 400), np.uint8)
    grid[:, ::6] = rng.integers(ord("u"), 0xC0, grid[:, ::6].shape)
    expected = columns(forced(words, method="automaton").find(grid, directions="E,W"))
    assert np.array_equal(columns(find_words(grid, words, directions="E,W")), expected)
