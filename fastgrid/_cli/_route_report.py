"""What `fastgrid route` prints. A million pairs may pass through here, so each is touched as little as possible."""

import argparse
import json
from collections.abc import Iterator
from functools import lru_cache

from .. import Board, Route
from .._drawing.terminal import Terminal
from ..formats import RosMap
from . import _route_views
from ._console import as_text
from ._route_views import Trip

_NO_PATH = dict.fromkeys(("segments", "turns", "length", "cost", "corners"))
_DIGITS = 9  # of a metre, which drops the noise of binary fractions


class Report:
    """The text and the JSON of a batch of routes. `ros` places them in the world."""

    def __init__(self, options: argparse.Namespace, terminal: Terminal, board: Board, ros: RosMap | None) -> None:
        self._options, self._terminal, self._board, self._ros = options, terminal, board, ros

    def json(self, trips: list[Trip]) -> str:
        records = [{"start": start, "goal": goal, **_measures(route)} for start, goal, route in trips]
        for record, trip in zip(records, trips, strict=True) if self._ros else ():
            record["waypoints"] = trip.route and self._waypoints(trip.route)
        # One call is several times as fast as one for each record. They hold no text, so the braces are their own.
        return json.dumps(records, check_circular=False)[1:-1].replace("}, {", "}\n{") + "\n"

    def text(self, trips: list[Trip]) -> str:
        options = self._options
        if options.pairs and not (options.show or options.steps):
            return as_text(map(self._summary, trips))
        return as_text(line for trip in trips for line in self._details(trip))

    def _details(self, trip: Trip) -> Iterator[str]:
        options = self._options
        steps = options.steps and not options.svg
        yield from _route_views.lines(self._terminal, self._board, trip, path=options.show, steps=steps)
        yield self._summary(trip)
        if trip.route and not options.pairs:
            yield f"Corners: {' '.join(map(str, trip.route.corners))}"
            if self._ros:
                yield "Waypoints: " + " ".join(f"({x:.10g}, {y:.10g})" for x, y in self._waypoints(trip.route))

    def _summary(self, trip: Trip) -> str:
        (start_row, start_col), (goal_row, goal_col), route = trip
        verdict = "no path"
        if route is not None:
            cell_size = self._ros.resolution if self._ros else None
            verdict = _verdict(route.segments, route.turns, route.length, route.cost, cell_size)
        return f"({start_row}, {start_col}) to ({goal_row}, {goal_col}): {verdict}"

    def _waypoints(self, route: Route) -> list[list[float]]:
        assert self._ros
        points: list[list[float]] = (self._ros.to_world(route.corners).round(_DIGITS) + 0.0).tolist()  # not -0.0
        return points


def _measures(route: Route | None) -> dict[str, object]:
    if route is None:
        return _NO_PATH
    return {
        "segments": route.segments,
        "turns": route.turns,
        "length": route.length,
        "cost": route.cost,
        "corners": route.corners,
    }


@lru_cache(maxsize=4096)
def _verdict(segments: int, turns: int, length: float, cost: float, cell_size: float | None) -> str:
    metres = f" ({_decimal(length * cell_size)} m)" if cell_size else ""
    counts = f"{segments} segment{'s' * (segments != 1)}, {turns} turn{'s' * (turns != 1)}"
    return f"{counts}, length {_decimal(length)}{metres}, cost {_decimal(cost)}"


def _decimal(value: float) -> str:
    """Short enough that the rounding of each diagonal step does not set a cost apart from an equal length."""
    return f"{value:.{3 if value >= 1 else 6}f}".rstrip("0").rstrip(".")
