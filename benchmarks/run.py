"""Measure the installed fastgrid, check every answer, and print the tables of docs/benchmarks.md."""

import argparse
import re
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

import any_angle
import chart
import memory
import numpy as np
import overheads
import paths
import puzzles
import rasters
import robustness
import route_twins
import rules
import scaling
import sources
import stacks
import terrain
import words
from rivalry import Result, Row

import tiles
from fastgrid._bench.timing import describe, machine

Suite = Callable[[np.random.Generator], Iterable[Result | Row]]
CHARTED = ("paths", "terrain", "stacks", "rasters", "words")


def all_suites(maps: sources.Maps, dictionary: list[str], seed: int) -> dict[str, Suite]:
    return {
        "paths": lambda rng: paths.measure(rng, maps),
        "terrain": lambda rng: terrain.measure(rng, maps),
        "stacks": stacks.measure,
        "rasters": rasters.measure,
        "large-maps": lambda _: rasters.measure_large(seed),
        "map-extras": rasters.measure_extras,
        "rules": rules.measure,
        "libraries": rules.measure_peers,
        "locality": rules.measure_locality,
        "any-angle": lambda rng: any_angle.measure_lengths(rng, maps),
        "straighten": lambda rng: any_angle.measure_times(rng, maps),
        "sight": lambda rng: any_angle.measure_sight(rng, maps),
        "words": lambda rng: words.measure(rng, dictionary),
        "making": lambda rng: puzzles.measure_making(rng, dictionary),
        "packing": lambda rng: puzzles.measure_packing(rng, dictionary),
        "looks": lambda rng: puzzles.measure_looks(rng, dictionary),
        "tiles": tiles.measure_moves,
        "solver": tiles.measure_solver,
        "awkward": lambda rng: chain(paths.measure_awkward(rng), words.measure_awkward(rng, dictionary)),
        "path-twins": lambda rng: paths.measure_twins(rng, maps),
        "route-twins": route_twins.measure,
        "word-twins": lambda rng: words.measure_cliffs(rng, dictionary),
        "overheads": lambda rng: overheads.measure(rng, dictionary),
        "cliffs": lambda rng: scaling.measure_cliffs(rng, maps, dictionary),
        "threads": lambda rng: scaling.measure_threads(rng, dictionary),
        "stack-threads": stacks.measure_threads,
        "memory": lambda _: memory.measure(seed, dictionary),
        "robustness": lambda rng: robustness.measure(rng, dictionary),
    }


def main() -> None:
    names = list(all_suites({}, [], 0))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(names)} (default: all)")
    parser.add_argument("--maps", type=Path, metavar="DIR", help="Moving AI .map files to use, not generated maps")
    parser.add_argument("--words", type=Path, metavar="FILE", help="a word list to use, not generated words")
    parser.add_argument("--chart", type=Path, metavar="SVG", help=f"draw the suites {', '.join(CHARTED)}")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if unknown := set(options.suites) - set(names):
        parser.error(f"there is no suite {min(unknown)!r}")

    rng = np.random.default_rng(options.seed)
    maps, dictionary = sources.maps(rng, options.maps), sources.dictionary(rng, options.words)
    suites = all_suites(maps, dictionary, options.seed)
    print(describe(machine()))
    charted: list[Result] = []
    for name in options.suites or names:
        print(f"\n## {name}\n")
        for number, result in enumerate(suites[name](np.random.default_rng(options.seed))):
            row = result.row() if isinstance(result, Result) else result
            if number == 0:
                print("|", " | ".join(row), "|\n|" + "---|" * len(row))
            print("|", re.sub(r"(?<=\d) us\b", " µs", " | ".join(map(str, row.values()))), "|", flush=True)
            if name in CHARTED and isinstance(result, Result):
                charted.append(result)
    if options.chart and charted:
        chart.draw(charted, options.chart)


if __name__ == "__main__":
    main()
