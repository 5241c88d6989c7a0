"""Time and memory on large jobs. Each runs in a process of its own, and reads its memory from Linux's /proc."""

import ctypes
import math
import multiprocessing
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from numpy.random import Generator
from rivalry import Row

from fastgrid import Board, Lexicon, find_words_many, segments_many
from fastgrid._bench import inputs
from fastgrid._bench.timing import duration

Job = Callable[[], Any]


def _pairs(rng: Generator, _: Any, *, board: Callable[..., Any], count: int) -> Job:
    blocked = board(rng)
    starts, goals = rng.integers(len(blocked), size=(2, count, 2), dtype=np.int32)
    return lambda: (kept := Board(blocked), kept.segments_many(starts, goals))


def _boards(rng: Generator, _: Any) -> Job:
    stack = np.concatenate([inputs.scattered(rng, (10_000, 75, 75), 0.3) for _ in range(10)])
    return partial(segments_many, stack, *rng.integers(75, size=(2, len(stack), 2)), outside=True)


def _route(rng: Generator, _: Any, *, side: int) -> Job:
    blocked, far = inputs.scattered(rng, (side, side), 0.1), side - 2
    blocked[far - 1 :, far - 1 :] = False
    board = Board(blocked)
    return lambda: (board, board.route((0, 0), (far, far)))


def _terrain(rng: Generator, _: Any, *, side: int, ask: Callable[[Board, int], Any]) -> Job:
    """The board is made beforehand, and has been through its first route."""
    blocked = inputs.scattered(rng, (side, side), 0.1)
    blocked[:9, :9] = blocked[-9:, -9:] = False  # or a route with a shortest run may have no way to begin
    board = Board(blocked, diagonal=True, weights=1 + 8 * rng.random((side, side)))
    board.route((0, 0), (0, 1), turn_cost=1)
    return lambda: (board, ask(board, side - 1))


_ON_TERRAIN: dict[str, Callable[[Board, int], Any]] = {
    "a weighted route, turn cost 0": lambda board, far: board.route((0, 0), (far, far), turn_cost=0),
    "a weighted route, turn cost 10": lambda board, far: board.route((0, 0), (far, far), turn_cost=10),
    "a weighted route, fewest turns": lambda board, far: board.route((0, 0), (far, far), turn_cost=math.inf),
    "a weighted route, `min_run=3`": lambda board, far: board.route((0, 0), (far, far), turn_cost=10, min_run=3),
    "a weighted route, `max_run=10`": lambda board, far: board.route((0, 0), (far, far), turn_cost=10, max_run=10),
    "a cost map, turn cost 10": lambda board, far: board.costs_to((far, far), turn_cost=10),
}


def _costs(rng: Generator, _: Any, *, side: int) -> Job:
    blocked = inputs.rooms(rng, side)
    starts, goals = inputs.cells_of(rng, ~blocked, 200_000).reshape(2, -1, 2)
    return lambda: (kept := Board(blocked, diagonal=True), kept.costs_many(starts, goals))


def _weighted_costs(rng: Generator, _: Any, *, side: int) -> Job:
    blocked, weights = inputs.scattered(rng, (side, side), 0.1), rng.integers(1, 10, (side, side))
    starts, goals = inputs.cells_of(rng, ~blocked, 40_000).reshape(2, -1, 2)
    return lambda: (kept := Board(blocked, diagonal=True, weights=weights), kept.costs_many(starts, goals))


def _grid(rng: Generator, dictionary: list[str], *, side: int, count: int | None) -> Job:
    return partial(Lexicon(dictionary[:count]).find, inputs.letters(rng, (side, side)))


def _puzzles(rng: Generator, dictionary: list[str]) -> Job:
    lists = rng.choice(np.array(dictionary, object), (50_000, 20)).tolist()
    return partial(find_words_many, inputs.letters(rng, (len(lists), 15, 15)), lists)


def _scattered(side: int, share: float = 0.1) -> Callable[..., Any]:
    return partial(inputs.scattered, shape=(side, side), share=share)


JOBS: dict[str, Callable[[Generator, list[str]], Job]] = {
    "1,000,000 pairs, 75×75": partial(_pairs, board=_scattered(75, 0.3), count=1_000_000),
    "100,000 boards": _boards,
    "1 pair, 1620×1620": partial(_pairs, board=_scattered(1620), count=1),
    "1,000,000 pairs, 512×512": partial(_pairs, board=_scattered(512), count=1_000_000),
    "100,000 pairs, 1620×1620": partial(_pairs, board=_scattered(1620), count=100_000),
    "100,000 pairs, 1620×1620 rooms": partial(_pairs, board=partial(inputs.rooms, side=1620), count=100_000),
    "100 pairs, 10,000×10,000": partial(_pairs, board=_scattered(10_000), count=100),
    "a route across 1620×1620": partial(_route, side=1620),
    "a route across 10,000×10,000": partial(_route, side=10_000),
    **{
        f"{name}, {side}×{side}": partial(_terrain, side=side, ask=ask)
        for name, ask in _ON_TERRAIN.items()
        for side in (1000, 3162)
    },
    **{f"100,000 costs, {side}×{side} rooms": partial(_costs, side=side) for side in (512, 1620)},
    **{f"20,000 weighted costs, {side}×{side}": partial(_weighted_costs, side=side) for side in (512, 1000)},
    "compiling the dictionary": lambda _, dictionary: partial(Lexicon, dictionary),
    **{
        f"{name}, {side:,}×{side:,}": partial(_grid, side=side, count=count)
        for side in (3162, 10_000)
        for name, count in (("1 word", 1), ("20 words", 20), ("1,000 words", 1000), ("the dictionary", None))
    },
    "50,000 puzzles": _puzzles,
}


def measure(seed: int, dictionary: list[str]) -> Iterator[Row]:
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in JOBS:
            yield pool.apply(_measure_one, (name, seed, dictionary))


def _measure_one(name: str, seed: int, dictionary: list[str]) -> Row:
    seconds, peak, kept = time_and_peak(JOBS[name](np.random.default_rng(seed), dictionary))
    return {"job": name, "time": duration(seconds), "peak": f"{peak:,.0f} MB", "kept": f"{kept:z,.0f} MB"}


def time_and_peak(job: Job) -> tuple[float, float, float]:
    """A job's seconds, and the megabytes that it adds: at the most, and while its result is kept."""
    before = megabytes("VmRSS")
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far
    began = perf_counter()
    result = job()
    figures = perf_counter() - began, megabytes("VmHWM") - before, megabytes("VmRSS") - before
    del result
    return figures


def megabytes(field: str) -> float:
    ctypes.CDLL(None).malloc_trim(0)  # so that freed memory neither counts nor hides new memory
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6
