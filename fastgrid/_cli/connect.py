"""`fastgrid connect`: answer the judge format of "The Game"."""

import argparse
import json
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import Board, Route
from .._paths.segments import count_pairs
from ..formats import BoardPart, read_board_parts
from . import _options
from ._console import Console, as_text
from ._stream import solve_in_order

if TYPE_CHECKING:
    from .._drawing.svg import Picture

_CELLS_PER_PAIR = 50  # the memory that a pair and its count take, in cells
_MOST_CELLS_OF_TEXT = 1 << 20  # in a job that shows paths, each of which may be as long as its board has cells
_FEWEST_ROUTES_PER_WORKER = 4
_LISTED_LINES = 1024  # so many openings and endings of the judge's lines are made only once


class _Job(NamedTuple):
    """Some of one board's pairs."""

    board_number: int
    board: Board
    pairs_before: int
    starts: NDArray[np.int32]
    goals: NDArray[np.int32]
    is_last: bool


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        default="-",
        help="the boards (default: standard input). Each is a line 'width height', its rows with X for a piece, a line "
        "'x1 y1 x2 y2' for each pair, counting from 1, and '0 0 0 0'. A last line '0 0' is optional.",
    )
    parser.add_argument("--show", action="store_true", help="draw each pair's path on its board")
    parser.add_argument("--steps", action="store_true", help="print every cell's segment count from each pair's start")
    _options.add_shared(parser, svg="each board with its numbered pairs, or with --steps each pair's heat map,")
    _options.add_examples(parser, "fastgrid connect boards.txt", "fastgrid connect boards.txt --show --svg paths.svg")


def run(options: argparse.Namespace, console: Console) -> int:
    _options.settle_shared(options, options.file)
    if options.json and (options.show or options.steps):
        raise ValueError("--json cannot be combined with --show or --steps")
    parts = read_board_parts(_options.source(options.file), encoding=options.encoding, backend=options.backend)
    jobs = _jobs(options, parts)
    pictures: list[Picture] = []
    if options.svg:
        jobs = _drawing_each_board(jobs, pictures, options.steps, console)
    answers = solve_in_order(partial(_answer, options, console), jobs, options.workers, partial(_size, options))
    with console.progress("pair") as progress:
        for text, pairs in answers:
            console.write(text)
            progress.done += pairs
    if options.svg:
        from .._drawing.svg import document
        from .._output_file import write_whole

        write_whole(options.svg, document(*pictures))
    return 0


def _shows_paths(options: argparse.Namespace) -> bool:
    return bool(options.json or options.show or options.steps)


def _jobs(options: argparse.Namespace, parts: Iterable[BoardPart]) -> Iterator[_Job]:
    """The pairs in jobs whose output is small enough to hold."""
    number, board, done = 0, None, 0
    for blocked, pairs, is_last in parts:
        if board is None:
            number, board, done = number + 1, Board(blocked, outside=True, backend=options.backend), 0
        count = pairs.shape[1]
        size = max(1, _most_paths(options, blocked.size) if _shows_paths(options) else count)
        for first in range(0, max(1, count), size):  # a board with no pairs still has a heading
            part = slice(first, first + size)
            yield _Job(number, board, done + first, pairs[0, part], pairs[1, part], is_last and part.stop >= count)
        board, done = None if is_last else board, done + count


def _most_paths(options: argparse.Namespace, cells: int) -> int:
    most = _MOST_CELLS_OF_TEXT // (cells + _CELLS_PER_PAIR)
    return max(most, int(options.workers) * _FEWEST_ROUTES_PER_WORKER) if options.json else most


def _size(options: argparse.Namespace, job: _Job) -> int:
    cells = job.board.shape[0] * job.board.shape[1]
    return cells + len(job.starts) * (_CELLS_PER_PAIR + cells * _shows_paths(options))


def _answer(options: argparse.Namespace, console: Console, job: _Job, workers: int) -> tuple[str, int]:
    """A job's output, and its number of pairs."""
    starts, goals = job.starts, job.goals
    if options.json:
        routes = enumerate(job.board.route_many(starts, goals, workers=workers), job.pairs_before + 1)
        return as_text([_record(job.board_number, pair, route) for pair, route in routes]), len(starts)
    if options.show or options.steps:
        body = as_text(_illustrated(options, console, job, job.board.route_many(starts, goals, workers=workers)))
    else:
        # The reader has checked the cells, and `segments_many` would spend a fifth of a small board's time on that.
        counts = count_pairs(job.board._core.sweep, starts, goals, workers, progress=False)
        body = _verdicts(job.pairs_before + 1, counts)
    heading = "" if job.pairs_before else f"Board #{job.board_number}:\n"
    return heading + body + "\n" * job.is_last, len(starts)


def _opening(pair: int) -> str:
    return f"Pair {pair}: "


@lru_cache(_LISTED_LINES)
def _ending(count: int) -> str:
    return f"{count} segments.\n" if count >= 0 else "impossible.\n"


@cache
def _first_openings() -> list[str]:
    return list(map(_opening, range(_LISTED_LINES)))


def _verdicts(first: int, counts: NDArray[np.int32]) -> str:
    """The judge's lines. Formatting each anew would take as long as finding its count."""
    end = first + len(counts)
    halves = [""] * (2 * len(counts))
    halves[::2] = _first_openings()[first:end] if end <= _LISTED_LINES else map(_opening, range(first, end))
    halves[1::2] = map(_ending, counts.tolist())
    return "".join(halves)


def _record(board: int, pair: int, route: Route | None) -> str:
    segments, corners = ("null", "null") if route is None else (route.segments, json.dumps(route.corners))
    return f'{{"board": {board}, "pair": {pair}, "segments": {segments}, "corners": {corners}}}'


def _illustrated(options: argparse.Namespace, console: Console, job: _Job, routes: list[Route | None]) -> Iterator[str]:
    from . import _route_views

    for pair, trip in enumerate(_route_views.trips(job.starts, job.goals, routes), job.pairs_before + 1):
        yield _opening(pair) + _ending(-1 if trip.route is None else len(trip.route.corners) - 1).rstrip()
        yield from _route_views.lines(
            console.terminal, job.board, trip, path=options.show, steps=options.steps, wall="X"
        )


def _drawing_each_board(
    jobs: Iterable[_Job], pictures: list["Picture"], heat: bool, console: Console
) -> Iterator[_Job]:
    """Pass the jobs on, and add to `pictures` as each board ends."""
    from .._drawing import pairs_svg
    from . import _route_views

    trips: list[_route_views.Trip] = []
    for job in jobs:
        yield job
        starts, goals = (cells[: pairs_svg.MOST_PAIRS - len(trips)] for cells in (job.starts, job.goals))
        trips += _route_views.trips(starts, goals, job.board.route_many(starts, goals))
        if not job.is_last:
            continue
        if len(trips) < (count := job.pairs_before + len(job.starts)):
            console.warn(
                f"the picture of board #{job.board_number} shows the first {len(trips)} of its {count:,} pairs"
            )
        pairs = [
            pairs_svg.Pair(at, start, goal, route.corners if route else None)
            for at, (start, goal, route) in enumerate(trips, 1)
        ]
        if heat:
            maps = _route_views.pictures(job.board, trips, heat=True)
            pictures += [pairs_svg.captioned(*each, job.board_number) for each in zip(maps, pairs, strict=True)]
        else:
            pictures.append(pairs_svg.draw_pairs(job.board.blocked, pairs, job.board_number))
        trips = []
