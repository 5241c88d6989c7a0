"""The tile game: `moves` beside the textbook sweep, and what `solve`, `hint` and `deal` cost."""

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

# Gravity, rocks, and how many random layouts. Falling the long way, many use up the budget, which takes seconds.
_GAMES = [(False, 0, 1000), (False, 8, 1000), ("down", 0, 1000), ("down", 8, 500), ("left", 0, 10), ("left", 8, 10)]
_FALLBACK_SAMPLE = 20
_FALLBACK_NODES = 20_000  # a layout that needs more is left out of the fallback's sample
_DEALS = 20
_HINTED_GAMES = 5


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
    for gravity, rock_count, count in _GAMES:
        layouts = [_shuffled(rng, rock_count) for _ in range(count)]
        seconds, outcomes = zip(*(_timed_search(layout, gravity, "compiled") for layout in layouts), strict=True)
        nodes = np.array([outcome.nodes for outcome in outcomes])
        decided, cleared = nodes <= DEFAULT_NODES, np.array([outcome.moves is not None for outcome in outcomes])
        for layout, outcome in zip(layouts, outcomes, strict=True):
            if outcome.moves is not None:
                require_equal([_played(layout, outcome.moves, gravity), np.zeros_like(layout)], "a solution")
        hints = np.concatenate([_hint_times(rng, gravity, rock_count) for _ in range(_HINTED_GAMES)])
        yield {
            "8×18, four of a kind": f"gravity {gravity}" if gravity else "no gravity",
            "rocks": str(rock_count),
            "layouts": f"{count:,}",
            "decided": f"{decided.mean():.1%}",
            "can be cleared": f"{(decided & cleared).mean():.1%}",
            "nodes: median, mean": f"{np.median(nodes):,.0f}, {nodes.mean():,.0f}",
            "`solve`: median, mean, most": ", ".join(duration(pick(seconds)) for pick in (np.median, np.mean, max)),
            "median of a sample: compiled, fallback": _beside_the_fallback(layouts, gravity, nodes, seconds),
            "`deal`: 8×18, 16×30": ", ".join(
                duration(_deal_time(rng, shape, gravity, rock_count)) for shape in ((8, 18), (16, 30))
            ),
            "`hint` through a deal: median, most": f"{duration(np.median(hints))}, {duration(hints.max())}",
        }


def _beside_the_fallback(layouts: list[NDArray[np.int64]], gravity: Any, nodes: Any, seconds: Any) -> str:
    sample = np.flatnonzero(nodes <= _FALLBACK_NODES)[:_FALLBACK_SAMPLE]
    if not len(sample):
        return "none short enough"
    slow, same = zip(*(_timed_search(layouts[at], gravity, "python") for at in sample), strict=True)
    require_equal([nodes[sample], [outcome.nodes for outcome in same]], "the nodes")
    return f"{duration(np.median(np.take(seconds, sample)))}, {duration(np.median(slow))}"


def _shuffled(rng: Generator, rock_count: int = 0, shape: tuple[int, int] = (8, 18)) -> NDArray[np.int64]:
    """Four tiles of each kind on every cell but the rocks, which are the zeros."""
    kinds = np.arange(shape[0] * shape[1] - rock_count) // 4 + 1
    return rng.permutation(np.pad(kinds, (0, rock_count))).reshape(shape)


def _half_played(layout: NDArray[np.int64]) -> NDArray[np.int64]:
    return _played(layout, tiles.solve(layout)[:36], False)


def _played(layout: NDArray[np.int64], moves: NDArray[np.int32], gravity: Any) -> NDArray[np.int64]:
    rocks = layout == 0
    for a, b in moves.tolist():
        layout = tiles.play(layout, a, b, gravity=gravity, rocks=rocks)
    return layout


def _equal_pairs(layout: NDArray[np.int64]) -> NDArray[np.int64]:
    kinds = layout.ravel()
    numbers = np.argwhere(np.triu((kinds[:, None] == kinds) & (kinds != 0), 1))
    return np.stack(np.divmod(numbers, layout.shape[1]), axis=-1)


def _list_moves(layouts: list[NDArray[np.int64]], backend: str | None) -> list[NDArray[np.int32]]:
    return [tiles.moves(layout, backend=backend) for layout in layouts]


def _timed_search(layout: NDArray[np.int64], gravity: Any, backend: str) -> tuple[float, Any]:
    """What `solve` does, but with the count of nodes."""
    engine, rules = _backend.load("tiles", backend), Rules(2, True, as_gravity(gravity), layout == 0)
    began = perf_counter()
    outcome = search(engine, layout, rules, DEFAULT_NODES)
    return perf_counter() - began, outcome


def _deal_time(rng: Generator, shape: tuple[int, int], gravity: Any, rock_count: int) -> float:
    every_rocks = [_shuffled(rng, rock_count, shape) == 0 if rock_count else None for _ in range(_DEALS)]
    kinds, began = (shape[0] * shape[1] - rock_count) // 4, perf_counter()
    for seed, rocks in enumerate(every_rocks):
        tiles.deal(shape, kinds, seed, gravity=gravity, rocks=rocks, backend="compiled")
    return (perf_counter() - began) / _DEALS


def _hint_times(rng: Generator, gravity: Any, rock_count: int) -> list[float]:
    """The seconds for each hint, as a player follows them through a dealt level to its end."""
    layout, seconds = _shuffled(rng, rock_count), []
    rules = {"gravity": gravity, "rocks": layout == 0, "backend": "compiled"}
    layout = tiles.reshuffle(layout, int(rng.integers(1 << 30)), **rules)
    while layout.any():
        began = perf_counter()
        corners = tiles.hint(layout, **rules).corners
        seconds.append(perf_counter() - began)
        layout = tiles.play(layout, corners[0], corners[-1], **rules)
    return seconds
