"""What is paid apart from the search: a call, an import, compiling words, and a whole command."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import peers
from numpy.random import Generator
from rivalry import Result, require_equal

from fastgrid import Board, Lexicon
from fastgrid._bench import inputs
from fastgrid._bench.timing import race

_CALLS = 20_000
_IMPORT_TIMES = """
from time import perf_counter as now
began = now(); import numpy; between = now(); import fastgrid; print(between - began, now() - between)
"""


def measure(rng: Generator, dictionary: list[str]) -> Iterator[Result]:
    board = Board(inputs.scattered(rng, (10, 10), 0.3), backend="compiled").prepare()
    calls = {
        "fastgrid": lambda: [board.segments((0, 1), (8, 7)) for _ in range(_CALLS)],
        "`np.zeros(4).sum()`": lambda: [np.zeros(4).sum() for _ in range(_CALLS)],
    }
    yield Result("a call", "`segments`, prepared 10×10", {name: time / _CALLS for name, time in race(calls)[0].items()})

    imports = np.array([_python("-c", _IMPORT_TIMES).split() for _ in range(7)], float).min(axis=0)
    yield Result("import", "after NumPy", {"NumPy itself": imports[0], "fastgrid": imports[1]})

    from daachorse import DoubleArrayAhoCorasick

    patterns = sorted({word.encode() for word in dictionary})
    calls = {"fastgrid": partial(Lexicon, dictionary), "daachorse": partial(DoubleArrayAhoCorasick, patterns)}
    yield Result("compiling", f"{len(dictionary):,} words, one way round", race(calls)[0])
    yield _command(rng, " ", "spaced")
    yield _command(rng, "\t", "tab-separated")


def _command(rng: Generator, separator: str, style: str) -> Result:
    stack, pairs = inputs.scattered(rng, (1000, 75, 75), 0.3), rng.integers(75, size=(1000, 200, 2, 2))
    searches = [
        peers.textbook_sweep(board, *ends.swapaxes(0, 1), True) for board, ends in zip(stack, pairs, strict=True)
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.txt")
        with path.open("w") as file:
            for board, ends in zip(stack, pairs, strict=True):
                file.write("75 75\n" + "".join("".join(row) + "\n" for row in np.where(board, "X", " ").tolist()))
                np.savetxt(file, np.append(ends[..., ::-1].reshape(-1, 4) + 1, [[0] * 4], axis=0), "%d", separator)
        command = partial(_python, "-m", "fastgrid", "connect", str(path))
        runs = [race({"fastgrid": command, "textbook C": lambda: [search() for search in searches]}) for _ in range(2)]
    verdicts = [line.split()[2] for line in runs[0][1]["fastgrid"].splitlines() if line.startswith("Pair")]
    counts = [-1 if verdict == "impossible." else int(verdict) for verdict in verdicts]
    require_equal([counts, np.concatenate(runs[0][1]["textbook C"])], "the command")
    seconds = {name: min(run[0][name] for run in runs) for name in runs[0][0]}
    return Result("`fastgrid connect`", f"1,000 boards × 200 {style} pairs, the whole process", seconds)


def _python(*arguments: str) -> Any:
    return subprocess.run([sys.executable, "-P", *arguments], check=True, capture_output=True, text=True).stdout
