"""The tile game: `moves` beside the textbook sweep, and what `solve` and `deal` cost."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np
import peers
from numpy.random import Generator
from numpy.typing import NDArray
from rivalry import Result, Row, require_equal

from fastgrid import _backend, tiles
from fastgrid._bench.timing import duration, race
from fastgrid.tiles._gravity import as_gravity
from fastgrid.tiles._solving import DEFAULT_NODES, Rules, search

_LAYOUTS = 1000
_FALLBACK_SAMPLE = 20
_FALLBACK_NODES = 20_000  # a layout that needs more is left out of the fallback's sample
_DEALS = 20


def measure_moves(rng: Generator) -> Iterator[Result]:
    full = [_shuffled(rng) for _ in range(200)]
    half = [_half_played(tiles.deal((8, 18), 36, int(seed))) for seed in rng.integers(1 << 30, size=200)]
    for case, layouts in (("8×18, full", full), ("8×18, half cleared", half)):
        pairs = [_equal_pairs(layout) for layout in layouts]
        sweeps = [
            peers.textbook_sweep(layout != 0, each[:, 0], each[:, 1], True)
            for layout, each in zip(layouts, pairs, strict=True)
        ]
        seconds, answers = race(
            {
                "fastgrid": partial(_list_moves, layouts, None),
                "fallback": partial(_list_moves, layouts, "python"),
                "textbook C": lambda sweeps=sweeps: [sweep() for sweep in sweeps],
            },
            rounds=15,
        )
        found = zip(pairs, answers["textbook C"], strict=True)
        answers["textbook C"] = [each[(counts > 0) & (counts <= 3)] for each, counts in found]
        require_equal(map(np.concatenate, answers.values()), case)
        yield Result("`moves`", case, {name: time / len(layouts) for name, time in seconds.items()})


def measure_solver(rng: Generator) -> Iterator[Row]:
    layouts = [_shuffled(rng) for _ in range(_LAYOUTS)]
    for gravity in (False, True):
        rules = Rules(2, True, as_gravity(gravity))
        seconds, outcomes = zip(*(_timed_search(layout, rules, "compiled") for layout in layouts), strict=True)
        nodes = np.array([outcome.nodes for outcome in outcomes])
        decided, cleared = nodes <= DEFAULT_NODES, np.array([outcome.moves is not None for outcome in outcomes])
        for layout, outcome in zip(layouts, outcomes, strict=True):
            if outcome.moves is not None:
                require_equal([_played(layout, outcome.moves, gravity), np.zeros_like(layout)], "a solution")
        sample = np.flatnonzero(nodes <= _FALLBACK_NODES)[:_FALLBACK_SAMPLE]
        slow, same = zip(*(_timed_search(layouts[at], rules, "python") for at in sample), strict=True)
        require_equal([nodes[sample], [outcome.nodes for outcome in same]], "the nodes")
        yield {
            "8×18, 36 kinds": "gravity" if gravity else "no gravity",
            "decided": f"{decided.mean():.1%}",
            "can be cleared": f"{(decided & cleared).mean():.1%}",
            "nodes: median, mean": f"{np.median(nodes):,.0f}, {nodes.mean():,.0f}",
            "`solve`: median, mean, most": ", ".join(duration(pick(seconds)) for pick in (np.median, np.mean, max)),
            f"median of {len(sample)}: compiled, fallback": (
                f"{duration(np.median(np.take(seconds, sample)))}, {duration(np.median(slow))}"
            ),
            "`deal`: 8×18, 16×30": ", ".join(duration(_deal_time(shape, gravity)) for shape in ((8, 18), (16, 30))),
        }


def _shuffled(rng: Generator) -> NDArray[np.int64]:
    return rng.permutation(np.arange(144) // 4 + 1).reshape(8, 18)


def _half_played(layout: NDArray[np.int64]) -> NDArray[np.int64]:
    return _played(layout, tiles.solve(layout)[:36], False)


def _played(layout: NDArray[np.int64], moves: NDArray[np.int32], gravity: bool) -> NDArray[np.int64]:
    for a, b in moves.tolist():
        layout = tiles.play(layout, a, b, gravity=gravity)
    return layout


def _equal_pairs(layout: NDArray[np.int64]) -> NDArray[np.int64]:
    kinds = layout.ravel()
    numbers = np.argwhere(np.triu((kinds[:, None] == kinds) & (kinds != 0), 1))
    return np.stack(np.divmod(numbers, layout.shape[1]), axis=-1)


def _list_moves(layouts: list[NDArray[np.int64]], backend: str | None) -> list[NDArray[np.int32]]:
    return [tiles.moves(layout, backend=backend) for layout in layouts]


def _timed_search(layout: NDArray[np.int64], rules: Rules, backend: str) -> tuple[float, Any]:
    """What `solve` does, but with the count of nodes."""
    engine, began = _backend.load("tiles", backend), perf_counter()
    outcome = search(engine, layout, rules, DEFAULT_NODES)
    return perf_counter() - began, outcome


def _deal_time(shape: tuple[int, int], gravity: bool) -> float:
    began = perf_counter()
    for seed in range(_DEALS):
        tiles.deal(shape, shape[0] * shape[1] // 4, seed, gravity=gravity, backend="compiled")
    return (perf_counter() - began) / _DEALS
