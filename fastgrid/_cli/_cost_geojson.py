"""The routes of `fastgrid costs` as GeoJSON, by RFC 7946."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import Route
from ..formats import Raster
from ._cost_points import WGS_84, Place
from ._cost_report import Trip

_DEGREE_DIGITS = 8  # a millimetre
_MOST_ASTRAY = 0.05  # of a cell, between a straightened leg and the line that GeoJSON draws for it


def to_wgs_84(raster: Raster) -> Any:
    """A pyproj Transformer from the raster's coordinates to those of GeoJSON."""
    import pyproj

    if raster.crs is None:
        raise ValueError("--routes writes longitude and latitude, but the raster has no coordinate system")
    try:
        return pyproj.Transformer.from_crs(raster.crs, WGS_84, always_xy=True)
    except pyproj.exceptions.ProjError:
        raise ValueError("--routes writes WGS 84, to which the raster's coordinates cannot be converted") from None


def geojson(raster: Raster, transformer: Any, trips: Iterable[Trip]) -> str:
    """A feature for each route, each on a line of its own."""
    features = []
    for trip in trips:
        if trip.route is None:
            continue
        to_degrees = partial(_to_degrees, raster, transformer, trip.target)
        if isinstance(trip.route, Route):
            points = to_degrees(trip.route.cells)  # not just the corners, since a line bends in another projection
        else:
            points = _follow_legs(np.array(trip.route.corners, float), to_degrees)
        points = points if len(points) > 1 else points[[0, 0]]  # a line needs two
        features.append(json.dumps({"type": "Feature", "properties": trip.record(), "geometry": _geometry(points)}))
    return '{"type": "FeatureCollection", "features": [\n' + ",\n".join(features) + "\n]}\n"


def _to_degrees(raster: Raster, transformer: Any, target: Place, cells: NDArray[Any]) -> NDArray[np.float64]:
    longitudes, latitudes = transformer.transform(*raster.to_world(cells).T.tolist())
    if not np.isfinite([longitudes, latitudes]).all():
        raise ValueError(f"the route to target {target.number} crosses cells that are not on the globe")
    unbroken = np.unwrap(np.add(longitudes, 180) % 360 - 180, period=360)  # across the antimeridian
    return np.column_stack([unbroken, latitudes])


def _follow_legs(corners: NDArray[np.float64], to_degrees: Callable[[Any], NDArray[np.float64]]) -> NDArray[np.float64]:
    """The corners in degrees. A leg bends in that projection, so it is halved until its pieces are nearly straight."""
    while True:
        halved = np.insert(corners, range(1, len(corners)), (corners[:-1] + corners[1:]) / 2, axis=0)
        degrees, cells = to_degrees(halved), np.hypot(*np.diff(corners, axis=0).T)
        ends, middles = degrees[::2], degrees[1::2]
        gaps = np.array([middles - (ends[:-1] + ends[1:]) / 2, np.diff(ends, axis=0)])
        astray, lengths = np.hypot(gaps[..., 0] * np.cos(np.radians(middles[:, 1])), gaps[..., 1])
        bent = np.flatnonzero((astray * cells > _MOST_ASTRAY * lengths) & (cells > 1))
        if not len(bent):
            return ends
        corners = np.insert(corners, bent + 1, halved[2 * bent + 1], axis=0)


def _geometry(points: NDArray[np.float64]) -> dict[str, Any]:
    """GeoJSON's longitudes run from -180 to 180, so a line that crosses the antimeridian is cut there."""
    points = points.round(_DEGREE_DIGITS)
    first_off = np.argmax(points[:, 0] % 360 != 180)  # a point on the antimeridian belongs to either side
    points[:, 0] = (points[:, 0] - 360 * round(points[first_off, 0] / 360)).round(_DEGREE_DIGITS)
    if (abs(points[:, 0]) <= 180).all():
        return {"type": "LineString", "coordinates": points.tolist()}
    parts = [[points[0].tolist()]]
    shift = 0  # what brings the current part's longitudes into range
    for first, last in _legs_cut_at_antimeridian(points.tolist()):
        middle = (first[0] + last[0]) / 2
        if abs(middle + shift) > 180:
            shift = -360 * round(middle / 360)
            parts.append([_shifted(first, shift)])
        parts[-1].append(_shifted(last, shift))
    return {"type": "MultiLineString", "coordinates": parts}


def _legs_cut_at_antimeridian(points: list[list[float]]) -> Iterator[tuple[list[float], list[float]]]:
    """The longitudes are unwrapped, so the antimeridian lies at every odd multiple of 180."""
    for first, last in pairwise(points):
        west, east = sorted((first[0], last[0]))
        meridian = 360 * math.floor((east + 180) / 360) - 180
        if west < meridian < east:
            crossing = [meridian, first[1] + (last[1] - first[1]) * (meridian - first[0]) / (last[0] - first[0])]
            yield first, crossing
            yield crossing, last
        else:
            yield first, last


def _shifted(point: list[float], degrees: int) -> list[float]:
    return [round(point[0] + degrees, _DEGREE_DIGITS), round(point[1], _DEGREE_DIGITS)]
