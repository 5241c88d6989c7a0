"""What `fastgrid costs` says of a cost map and of the routes on it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import Polyline, Route
from .._direction import Cell
from ..formats import Raster
from ._cost_points import Place


class Trip(NamedTuple):
    """The cheapest way to a target. The rest is None if there is none."""

    target: Place
    source: Place | None = None
    route: Route | Polyline | None = None
    length: float | None = None

    def record(self) -> dict[str, Any]:
        source, cost = (self.source.number, self.route.cost) if self.source and self.route else (None, None)
        return {"source": source, "target": self.target.number, "cost": cost, "length": self.length}

    def summary(self, unit: str) -> str:
        if not (self.source and self.route):
            return f"Target {_label(self.target)}: no route"
        figures = f"cost {_figure(self.route.cost)}, length {_figure(self.length or 0)} {_plural(unit)}"
        return f"Target {_label(self.target)} from source {_label(self.source)}: {figures}"


def length_unit(raster: Raster) -> str:
    """The unit of `raster.cell_size`."""
    if raster.crs is None:
        return "cell" if raster.transform.is_identity else "map unit"
    return "metre" if raster.crs.is_geographic else str(raster.crs.units_factor[0])


def ground_length(raster: Raster, corners: Sequence[Cell]) -> float:
    """The length of a path in the unit of `raster.cell_size`, even if its costs are for each cell."""
    legs = np.diff(corners, axis=0)
    parts = np.maximum(abs(legs[:, 0]), 1)
    steps = np.repeat(legs / parts[:, None], parts, axis=0)  # each from one row to the next, or along one
    rows = np.cumsum([corners[0][0], *steps[:, 0]]).astype(int)
    heights, widths = (np.broadcast_to(side, len(raster.costs))[rows] for side in raster.cell_size)
    down, across = steps[:, 0] * (heights[:-1] + heights[1:]) / 2, steps[:, 1] * (widths[:-1] + widths[1:]) / 2
    return float(np.hypot(down, across).sum())


def overview(costs: NDArray[np.float64], sources: int, per: str) -> dict[str, Any]:
    is_reached = costs < np.inf
    greatest = float(costs.max(where=is_reached, initial=0))
    return {"sources": sources, "cells": costs.size, "reached": int(is_reached.sum()), "greatest": greatest, "per": per}


def overview_lines(raster: Raster, figures: dict[str, Any]) -> Iterator[str]:
    (height, width), authority = raster.costs.shape, raster.crs and raster.crs.to_authority()
    system = f" in {':'.join(authority)}" if authority else ""
    size = f"{height:,} row{'s' * (height > 1)} by {width:,} column{'s' * (width > 1)}"
    yield f"{size}{system}; a value is a cost for each {figures['per']}"
    who = "1 source reaches" if figures["sources"] == 1 else f"{figures['sources']:,} sources reach"
    cells = f"{figures['reached']:,} of {figures['cells']:,} cells"
    yield f"{who} {cells}, at a cost of up to {_figure(figures['greatest'])}"


def _label(place: Place) -> str:
    return f"{place.number} ({place.name})" if place.name else str(place.number)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if 1e4 <= value < 1e15 else f"{value:,.5g}"


def _plural(unit: str) -> str:
    return unit.replace("foot", "feet") if "foot" in unit else f"{unit}s"
