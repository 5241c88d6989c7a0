"""The kernels stay inside their arrays, trust nothing that the caller can change, and stop for Ctrl-C."""

import ctypes
import mmap
import os
import subprocess
import sys

import numpy as np
import pytest
from forcing import METHODS, forced

from fastgrid import _limits, find_words


@pytest.mark.skipif(os.name != "posix", reason="needs mprotect")
@pytest.mark.parametrize("shape", [(1, 1), (1, 31), (33, 1), (7, 33), (16, 16), (40, 100)])
@pytest.mark.parametrize("method", METHODS)
def test_no_access_strays_from_an_array_between_unreadable_pages(compiled, shape, method):
    page, size, lexicon = mmap.PAGESIZE, shape[0] * shape[1], forced(["a"], method=method)
    pages = np.frombuffer(mmap.mmap(-1, 5 * page), np.uint8)
    for guard in (0, 2 * page, 4 * page):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(pages.ctypes.data + guard), ctypes.c_size_t(page), 0) == 0
    for first in (page, 2 * page - size):
        source, copy = (pages[at : at + size].reshape(shape) for at in (first, first + 2 * page))
        source[:], copy[:] = ord("A"), 0
        assert lexicon._matcher.scan(copy, lexicon._byte_alphabet, 1, None, source).count == size
        assert np.array_equal(copy, source)


# Each flip turns long cells into holes or letters, which would mislead a kernel that read a cell twice.
WHILE_THE_GRID_IS_REWRITTEN = """
import sys, threading, numpy as np
from fastgrid import Lexicon
rng, done = np.random.default_rng(0), threading.Event()
alphabets = b"abs" * 300 + b"\\xdf", b"\\xdfab", b" ab"
states = [rng.choice(np.frombuffer(cells, np.uint8), (400, 400)) for cells in alphabets]
grid = states[0].copy()
def keys(found):
    return np.ravel_multi_index(found._columns(), (len(found.words), *grid.shape, 8))
def rewrite():
    while not done.is_set():
        for state in states:
            np.copyto(grid, state)
sys.setswitchinterval(1e-4)
threading.Thread(target=rewrite, daemon=True).start()
for words in (["assbaba"], [first + "ssab" + last for first in "abs" for last in ("ab", "bs", "sa")]):
    lexicon = Lexicon(words)
    for attempt in range(12):
        found = lexicon.find(grid, workers=1 + attempt % 2)
        again = lexicon.find(found._grid.codes)
        assert np.isin(keys(found), keys(again)).all(), "a match is not in the kept grid"
done.set()
"""


def test_matches_are_true_of_the_kept_grid_while_the_caller_rewrites_theirs(compiled):
    done = subprocess.run([sys.executable, "-c", WHILE_THE_GRID_IS_REWRITTEN], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("method", "copies"), [("probe", 60), ("buckets", 400), ("prefixes", 1), ("automaton", 1)])
def test_each_method_polls_for_ctrl_c(compiled, interrupt, method, copies):
    """The grid is one window, and loading that is too little work for a poll of its own."""
    grid = np.full((2500, 2500), ord("a"), np.uint8)
    lexicon = forced(["wxyz"] * copies, method=method, window=grid.shape)
    interrupt(lambda: lexicon.find(grid))


def test_the_limit_on_matches_holds_over_threads(compiled, monkeypatch):
    grid = np.full((900, 900), ord("a"), np.uint8)
    monkeypatch.setattr(_limits, "MAX_MATCHES", grid.size)
    assert len(find_words(grid, ["a"], workers=2)) == grid.size
    monkeypatch.setattr(_limits, "MAX_MATCHES", grid.size - 1)
    with pytest.raises(ValueError, match="too many matches"):
        find_words(grid, ["a"], workers=2)
