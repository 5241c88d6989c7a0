"""`fastgrid route`: routes on a map."""

import argparse
import math
import re

import numpy as np
from numpy.typing import NDArray

from .._direction import Cell, Direction, as_direction
from .._drawing.svg import document
from .._output_file import write_whole
from ..formats import Terrain, read_pairs, read_terrain
from . import _options, _route_views
from ._console import Console
from ._route_report import Batch
from ._router import Router

_Cells = NDArray[np.int32]
_Point = tuple[float, float] | None

_LARGEST_SHOWN = 60  # cells a side; two characters each fill a wide terminal
_PAIRS_PER_THREAD = 1024  # in one batch: enough to hide the cost of a call, and few enough to print as they come


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "map",
        metavar="MAP",
        nargs="?",
        default="-",
        help="a text map, a table of 0 and 1, an image, a ROS map's YAML, a Moving AI .map or a .npy array "
        "(default: standard input)",
    )
    ends = parser.add_argument_group("the ends (default: the map's S and its E, T or G, or else its A and B)")
    for flag, end in (("--from", "start"), ("--to", "goal")):
        one = ends.add_mutually_exclusive_group()
        one.add_argument(
            flag, dest=end, metavar="R,C", type=_end, help=f"the {end}'s row and column from 0, or its letter"
        )
        one.add_argument(
            f"{flag}-xy", dest=f"{end}_xy", metavar="X,Y", type=_point, help="the same on a ROS map, in metres"
        )
    ends.add_argument(
        "--pairs", metavar="FILE", help="many pairs: a table of row1,col1,row2,col2, or a Moving AI .scen"
    )

    rules = parser.add_argument_group("the rules")
    rules.add_argument(
        "--turn-cost",
        metavar="X",
        type=float,
        help="what a turn costs, in steps: 0 for the cheapest route, inf for the fewest turns "
        "(default: 0 with --weights, else inf)",
    )
    rules.add_argument("--weights", metavar="FILE", help="the cost of stepping onto each cell: a table or a .npy array")
    rules.add_argument("--start-heading", metavar="DIR", help="the way faced before the first step, such as N or SE")
    rules.add_argument("--end-heading", metavar="DIR", help="the way to face after the last step")
    rules.add_argument(
        "--strict-headings", action="store_true", default=None, help="never turn on the spot to meet them"
    )
    rules.add_argument("--min-run", metavar="N", type=_options.at_least(1), help="the fewest steps of a segment")
    rules.add_argument("--max-run", metavar="N", type=_options.at_least(1), help="the most steps of a segment")
    rules.add_argument("--diagonal", action="store_true", help="allow diagonal steps")
    rules.add_argument("--cut-corners", action="store_true", help="let a diagonal step pass a wall's corner")
    rules.add_argument("--diagonal-cost", metavar="X", type=float, help="from 1 to 2 (default: the square root of 2)")
    rules.add_argument(
        "--radius", metavar="X", type=_radius, help="keep so many cells, or metres on a ROS map, from walls"
    )
    rules.add_argument("--blocked-ends", action="store_true", help="let a route start or end on a blocked cell")
    rules.add_argument("--outside", action="store_true", help="allow a free ring around the map")
    rules.add_argument(
        "--straighten", action="store_true", help="pull the route taut, to any angle; it is shortest with --turn-cost 0"
    )

    reading = parser.add_argument_group("reading the files")
    reading.add_argument("--walls", metavar="CHARS", help="the characters, or numbers with commas, that are walls")
    reading.add_argument("--free", metavar="CHARS", help="the characters, or numbers with commas, that are free")
    reading.add_argument("--unknown", choices=["blocked", "free"], help="a ROS map's unmapped cells (default: blocked)")
    _options.add_reading(reading, "the map")
    _options.add_reading(reading, "the weights", "weights-")
    _options.add_reading(reading, "the pairs", "pairs-")

    showing = parser.add_argument_group("showing the route")
    showing.add_argument(
        "--show", action=argparse.BooleanOptionalAction, help="draw the path (default: for one pair on a small map)"
    )
    showing.add_argument("--steps", action="store_true", help="print, or with --svg draw, each cell's segment count")
    _options.add_shared(parser, svg="the map with its routes")
    _options.add_examples(
        parser,
        "fastgrid route maze.txt --turn-cost 0 --svg route.svg",
        "fastgrid route map.yaml --from-xy -1.5,0.4 --to-xy 6,2 --radius 0.3 --turn-cost 5 --json",
    )


def run(options: argparse.Namespace, console: Console) -> int:
    _options.settle_shared(options, options.map, options.pairs, options.weights)
    _check_combinations(options, console)
    terrain = _read_terrain(options)
    starts, goals = _read_pairs(options, terrain) if options.pairs else _one_pair(options, terrain)
    router = Router(options, terrain, starts, goals)
    if not options.blocked_ends:
        _refuse_reversed(options, terrain, starts, goals)
        _check_ends(options, console, router, starts, goals)
    if options.show is None:
        options.show = len(starts) == 1 and not options.steps and max(terrain.blocked.shape) <= _LARGEST_SHOWN

    steps = options.steps and not options.svg
    drawn: list[_route_views.Trip] = []
    step = _PAIRS_PER_THREAD * options.workers
    with console.progress("pair", len(starts)) as progress:
        for part in (slice(first, first + step) for first in range(0, len(starts), step)):
            routes = router.routes(starts[part], goals[part])
            batch = Batch(starts[part], goals[part], routes, terrain.ros)
            if options.json:
                console.print(batch.json_lines())
            elif options.show or steps:
                trips = _route_views.trips(starts[part], goals[part], routes)
                for trip, summary in zip(trips, batch.summaries(), strict=True):
                    console.print(
                        [
                            *_route_views.lines(console.terminal, router.picture, trip, path=options.show, steps=steps),
                            summary,
                        ]
                    )
            else:
                console.print(batch.summaries())
            if not (options.json or options.pairs):
                console.print(batch.corner_lines())
            drawn += _route_views.trips(starts[part], goals[part], routes) if options.svg else []
            progress.done += len(routes)
    if options.svg:
        write_whole(options.svg, document(*_route_views.pictures(router.picture, drawn, heat=options.steps)))
    return 0


def _check_combinations(options: argparse.Namespace, console: Console) -> None:
    if options.pairs and (options.start or options.goal or options.start_xy or options.goal_xy):
        raise ValueError("--pairs cannot be combined with --from or --to")
    if options.json and (options.show or (options.steps and not options.svg)):
        raise ValueError("--json cannot be combined with --show or --steps")
    if not options.diagonal and (options.cut_corners or options.diagonal_cost is not None):
        raise ValueError("--cut-corners and --diagonal-cost need --diagonal")
    if options.diagonal_cost is not None and not 1 <= options.diagonal_cost <= 2:
        raise ValueError(f"--diagonal-cost must be from 1 to 2, not {options.diagonal_cost:g}")
    for flag, name in (("--start-heading", options.start_heading), ("--end-heading", options.end_heading)):
        if name is not None and (heading := as_direction(name, flag)) >= Direction.SE and not options.diagonal:
            raise ValueError(f"{flag} {heading.name} needs --diagonal")
    if (options.min_run or 1) > (options.max_run or math.inf):
        raise ValueError(f"--min-run {options.min_run} is more than --max-run {options.max_run}")
    if options.straighten and (options.strict_headings or (options.min_run or 1) > 1 or options.max_run):
        raise ValueError("--straighten would not keep --strict-headings, --min-run or --max-run; give one or the other")
    if options.strict_headings and not (options.start_heading or options.end_heading):
        console.warn("--strict-headings does nothing without --start-heading or --end-heading")


def _end(text: str) -> Cell | str:
    if len(text) == 1 and not (text.isdigit() or text.isspace()):
        return text
    match = re.fullmatch(r"[(\[ ]*(-?\d{1,18})[ ,;]+(-?\d{1,18})[ )\]]*", text)
    if match is None:
        advice = "; on a ROS map, --from-xy and --to-xy take metres" if re.search(r"\d\.\d", text) else ""
        raise argparse.ArgumentTypeError(
            f"expected a row and a column, such as 3,7, or a marker's letter, not {text!r}{advice}"
        )
    return int(match[1]), int(match[2])


def _point(text: str) -> tuple[float, float]:
    try:
        x, y = map(float, re.split(r"[ ,;]+", text.strip("()[] ")))
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected x and y in metres, such as 1.5,-2, not {text!r}") from None
    return x, y


def _radius(text: str) -> float:
    if not re.fullmatch(r" *(\d+\.?\d*|\.\d+)([eE]-?\d{1,2})? *", text):
        raise argparse.ArgumentTypeError(f"expected a distance from 0 up, such as 1.5, not {text!r}")
    return float(text)


def _read_terrain(options: argparse.Namespace) -> Terrain:
    start, goal = (end if isinstance(end, str) else None for end in (options.start, options.goal))
    reading = {key: getattr(options, key) for key in ("walls", "free", "unknown", "cells", "skip", "encoding")}
    return read_terrain(_options.source(options.map), start=start, goal=goal, **reading)


def _read_pairs(options: argparse.Namespace, terrain: Terrain) -> tuple[_Cells, _Cells]:
    return read_pairs(
        _options.source(options.pairs),
        shape=terrain.blocked.shape,
        map_name=None if options.map == _options.STANDARD_INPUT else options.map,
        cells=options.pairs_cells,
        skip=options.pairs_skip,
        encoding=options.encoding,
    )


def _one_pair(options: argparse.Namespace, terrain: Terrain) -> tuple[_Cells, _Cells]:
    name, (height, width), ros = _options.display_name(options.map), terrain.blocked.shape, terrain.ros
    marks = terrain.starts, terrain.goals
    if marks[0] == marks[1] and len(marks[0]) == 2:
        marks = marks[0][:1], marks[0][1:]  # one letter marks both ends

    def choose(flag: str, given: Cell | str | None, point: _Point, marked: tuple[Cell, ...], usual: str) -> _Cells:
        if point and not ros:
            raise ValueError(f"{flag}-xy needs a ROS map's YAML file, which {name} is not; give {flag} ROW,COL")
        if not (point or isinstance(given, tuple) or len(marked) == 1):
            advice = f"{flag}-xy X,Y" if ros else f"{flag} ROW,COL" + ("" if given else " or a marker's letter")
            raise ValueError(f"{name} marks {'more than one' if marked else 'no'} {given or usual}; give {advice}")
        row, col = ros.to_cell(*point) if ros and point else given if isinstance(given, tuple) else marked[0]
        if not (0 <= row < height and 0 <= col < width):
            extent = f"its rows are 0 to {height - 1}, columns 0 to {width - 1}"
            raise ValueError(f"{flag} {row},{col} is off {name}: {extent}")
        return np.array([(row, col)], np.int32)

    return (
        choose("--from", options.start, options.start_xy, marks[0], "start (S)"),
        choose("--to", options.goal, options.goal_xy, marks[1], "goal (E, T or G)"),
    )


def _refuse_reversed(options: argparse.Namespace, terrain: Terrain, starts: _Cells, goals: _Cells) -> None:
    """Where 0 was only assumed to be free, ends that are mostly on walls show that it may be the other way round."""
    if not terrain.assumes_zero_free:
        return
    ends = np.concatenate([starts, goals])
    marked = sum(np.count_nonzero((ends == cell).all(axis=1)) for cell in {*terrain.starts, *terrain.goals})
    if 2 * np.count_nonzero(terrain.blocked[tuple(ends.T)]) > len(ends) - marked:  # a marker is free either way
        cause = "the ends are on 1s, so those could be the floor"
        advice = "say which is the wall: --walls 1 or --walls 0"
        raise ValueError(f"{_options.display_name(options.map)}: {cause}; {advice}")


def _check_ends(options: argparse.Namespace, console: Console, router: Router, starts: _Cells, goals: _Cells) -> None:
    """An end on a wall, or within --radius of one, is an error for one pair. Among many, such a pair has no path."""
    wall = "a wall or unmapped space" if router.is_ros and options.unknown != "free" else "a wall"
    near = f"too near {wall} for --radius {options.radius or 0:g}"
    bad_starts, bad_goals = router.blocked_ends(starts, goals)
    if options.pairs:
        if (is_bad := bad_starts | bad_goals).any():
            where = near if options.radius else f"on {wall}"
            cause = f"{is_bad.sum():,} of the pairs have no path, since an end is {where}"
            console.warn(f"{cause}; the first is pair {is_bad.argmax() + 1:,}, and --blocked-ends allows such ends")
        return
    ends = ("--from", options.start_xy, starts, bad_starts), ("--to", options.goal_xy, goals, bad_goals)
    for flag, point, [(row, col)], [is_blocked] in ends:
        if is_blocked:
            end = f"{flag}-xy {point[0]:g},{point[1]:g}" if point else f"{flag} {row},{col}"
            on_wall = f"on {wall}: check that {'x' if point else 'the row'} comes first"
            where = on_wall if router.walls[row, col] else near
            raise ValueError(f"{end} is {where}; --blocked-ends allows such an end")
