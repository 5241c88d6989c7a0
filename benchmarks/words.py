"""The scan, beside its peers."""

from collections.abc import Iterator
from functools import partial
from string import ascii_lowercase
from typing import Any

import numpy as np
import peers
from numpy.random import Generator
from rivalry import Result, require_equal

from fastgrid import Lexicon, find_words_many
from fastgrid._bench import inputs
from fastgrid._bench.timing import race

_SIDE = 1000
_BACKENDS = {"fastgrid": "compiled", "fallback": "python"}
_ODD_CELLS = 100
_CHECKED_ROWS = 40
# A letter for each of a to z. Greek has two fewer, so it borrows from its own past.
_ALPHABETS = {"Cyrillic": "абвгдежзиклмнопрстуфхцчшэя", "Greek": "αβγδεζηθικλμνξοπρστυφχψωϝϙ"}
_SYLLABARIES = {"Chinese": (ord("一"), 5000), "Korean": (ord("가"), 2350)}  # about as many as are in common use


def measure(rng: Generator, dictionary: list[str]) -> Iterator[Result]:
    single = sorted((_one_grid(rng, "words-1", [word]) for word in dictionary[:31]), key=lambda result: result.ratio)
    yield single[len(single) // 2]._replace(case="the median of 31 words")
    yield _one_grid(rng, "words-20", dictionary[:20])
    yield _one_grid(rng, "words-1000", dictionary[:1000])
    yield _one_grid(rng, "dictionary", dictionary)
    yield _puzzles(rng, dictionary)


def measure_awkward(rng: Generator, dictionary: list[str]) -> Iterator[Result]:
    same, english = np.full((_SIDE, _SIDE), ord("a"), np.uint8), inputs.letters(rng, (_SIDE, _SIDE))
    yield _beside_textbook("one letter", "`aaaab`", same, ["aaaab"])
    yield _beside_textbook("one letter", "`baaa`, `abaa`, `aaba`", same, ["baaa", "abaa", "aaba"])
    yield _beside_textbook("one letter", "8 words with a prefix of 40", same, ["a" * 40 + last for last in "bcdefghi"])
    yield _beside_textbook("one letter", "`aaaa`, 4 million matches", same, ["aaaa"])
    yield _beside_textbook("common prefixes", "200 words", english, ["interest" + word for word in dictionary[:200]])
    yield _beside_textbook("one row", "1 word", english.reshape(1, -1), dictionary[:1])
    yield _beside_textbook("one column", "1 word", english.reshape(-1, 1), dictionary[:1])
    for script, first_letter in (("Cyrillic", ord("а")), ("Chinese", ord("一"))):
        for count in (1, 20):
            case = f"{count} word{'s' * (count > 1)}"
            yield _beside_textbook(script, case, english, dictionary[:count], shift=first_letter - ord("a"))


def measure_cliffs(rng: Generator, dictionary: list[str]) -> Iterator[Result]:
    """Ordinary input that could fall off the fast path, each beside its plain twin: ASCII of the same size and form."""
    grid = inputs.letters(rng, (_SIDE, _SIDE))
    inputs.hide(rng, grid, dictionary[:1000])
    rows = [row.tobytes().decode() for row in grid]
    cells = grid.view("S1").astype("U2")
    with_qu, with_sharp_s, with_ligatures = cells.copy(), grid.copy(), cells.copy()
    odd = tuple(rng.integers(_SIDE, size=(2, _ODD_CELLS)))
    with_qu[odd], with_sharp_s[odd], with_ligatures[odd] = "Qu", ord("ß"), ["ß", "ﬁ"] * (_ODD_CELLS // 2)
    for count in (1, 20, 1000):
        words, case = dictionary[:count], f"{count:,} word{'s' * (count > 1)}"
        yield _beside_twin(f"{_ODD_CELLS} `ß` in bytes", case, (with_sharp_s, words), (grid, words))
        ligatures = list(map("".join, with_ligatures.tolist()))
        yield _beside_twin(f"{_ODD_CELLS} `ß` and `ﬁ` in rows of text", case, (ligatures, words), (rows, words))
    words = dictionary[:20]
    yield _beside_twin(f"{_ODD_CELLS} `Qu` in an array", "20 words", (with_qu, words), (cells, words))
    for script, letters in _ALPHABETS.items():
        upper, lower = str.maketrans(ascii_lowercase, letters.upper()), str.maketrans(ascii_lowercase, letters)
        theirs = [row.translate(upper) for row in rows], [word.translate(lower) for word in words]
        yield _beside_twin(f"{script} rows of text", "20 words", theirs, (rows, words))
    for script, (first, count) in _SYLLABARIES.items():
        points = rng.integers(first, first + count, (_SIDE, _SIDE), np.uint32)
        spelt = rng.integers(first, first + count, (len(dictionary), 4), np.uint32).view("U4").ravel().tolist()
        lengths = rng.choice([2, 3, 4], len(spelt), p=[0.5, 0.25, 0.25]).tolist()
        theirs = points.view("U1"), [word[:length] for word, length in zip(spelt, lengths, strict=True)]
        yield _beside_twin(f"{count:,} {script} letters", f"{len(dictionary):,} words", theirs, (grid, dictionary))


def _beside_twin(workload: str, case: str, awkward: tuple[Any, list[str]], plain: tuple[Any, list[str]]) -> Result:
    """The two have different answers, so the awkward one is checked against the fallback, on its first rows."""
    contenders = {"fastgrid": awkward, "plain twin": plain}
    calls = {name: partial(Lexicon(words, backend="compiled").find, grid) for name, (grid, words) in contenders.items()}
    seconds, _ = race(calls, rounds=5)
    grid, words = awkward
    tops = [Lexicon(words, backend=backend).find(grid[:_CHECKED_ROWS]) for backend in _BACKENDS.values()]
    require_equal(map(_columns, tops), f"{workload} {case}")
    return Result(workload, case, seconds)


def _one_grid(rng: Generator, workload: str, words: list[str]) -> Result:
    grid = inputs.letters(rng, (_SIDE, _SIDE))
    inputs.hide(rng, grid, words[:1000])
    calls = {name: partial(Lexicon(words, backend=backend).find, grid) for name, backend in _BACKENDS.items()}
    seconds, answers = race({"fastgrid": calls["fastgrid"], **peers.string_engines(grid, words)})
    slow_seconds, slow_answers = race({"fallback": calls["fallback"]}, rounds=1)
    require_equal(map(len, answers.values()), workload)
    require_equal(map(_columns, [answers["fastgrid"], slow_answers["fallback"]]), workload)
    return Result(workload, f"{len(words):,} words, {_SIDE}×{_SIDE}", seconds | slow_seconds)


def _puzzles(rng: Generator, dictionary: list[str]) -> Result:
    short = [word for word in dictionary if len(word) <= 10]
    lists = [[short[at] for at in chosen] for chosen in rng.integers(len(short), size=(5000, 20)).tolist()]
    grids = inputs.letters(rng, (len(lists), 15, 15))
    for grid, words in zip(grids, lists, strict=True):
        inputs.hide(rng, grid, words)
    calls = {name: partial(find_words_many, grids, lists, backend=backend) for name, backend in _BACKENDS.items()}
    seconds, answers = race({**calls, "textbook C": peers.textbook_scan(grids, lists)})
    counts = [np.bincount(20 * answers[name].puzzle + answers[name].word_index, minlength=100_000) for name in calls]
    require_equal([*counts, answers["textbook C"]], "puzzles")
    return Result("puzzles", "5,000 of 15×15, 20 words each", seconds)


def _beside_textbook(workload: str, case: str, grid: Any, words: list[str], shift: int = 0) -> Result:
    """fastgrid gets the letters shifted into another script, while the textbook keeps its bytes."""
    lexicon = Lexicon(["".join(chr(ord(letter) + shift) for letter in word) for word in words], backend="compiled")
    shifted = (grid + np.uint32(shift)).astype(np.uint32).view("U1") if shift else grid
    calls = {"fastgrid": partial(lexicon.find, shifted), "textbook C": peers.textbook_scan(grid[None], [words])}
    seconds, answers = race(calls, rounds=3)
    ways = [1 + (word == word[::-1]) for word in words]
    counts = np.bincount(answers["fastgrid"].word_index, minlength=len(words))
    require_equal([counts * ways, answers["textbook C"]], f"{workload} {case}")
    return Result(workload, case, seconds)


def _columns(matches: Any) -> list[Any]:
    return [matches.word_index, matches.row, matches.col, matches.direction]
