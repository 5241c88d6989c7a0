"""A board with its routes, over a heat map of segment counts or of costs if there is one."""

import colorsys
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .svg import COLOURS, INK, MUTED, Picture, bitmap, group, label, number
from .text import Cell

_FLOOR = "#ffffff"
_WALL = "#3e4c59"
# From near to far. Each is darker than the last, so the order survives printing in grey.
_HEAT = ((255, 251, 214), (199, 233, 180), (127, 205, 187), (65, 182, 196), (45, 140, 200))
_MOST_SHADES = 64

_MARGIN = 14
_LARGEST_CELL = 32
_USUAL_SIDE = 768
_LARGEST_SIDE = 2048
_SMALLEST_RULED_CELL = 8
_SMALLEST_NUMBERED_CELL = 18
_MOST_SHAPES = 5000
_KEY_WIDTH = 160
_KEY_HEIGHT = 40
_GOLDEN_ANGLE = 0.381966  # of a full circle; hues that far apart stay apart however many there are
_LONGEST_NUMBER = 4  # characters that fit in a cell at the usual size


class _Heat(NamedTuple):
    """Values to show as colours. A negative one is a cell that cannot be reached."""

    values: NDArray[Any]
    most: float
    shade_count: int
    unit: str


def draw_board(
    blocked: NDArray[np.bool_],
    routes: Sequence[Sequence[Cell]] = (),
    *,
    counts: NDArray[np.integer] | None = None,
    costs: NDArray[np.float64] | None = None,
    outside: bool = False,
) -> Picture:
    """Each route is its corners. `counts` has -1, and `costs` inf, for no path. `outside` leaves room for the ring."""
    heat = _heat_of_counts(counts, blocked.shape) if counts is not None else _heat_of_costs(costs)
    height, width = blocked.shape
    side = max(height, width)
    cell = min(_LARGEST_CELL, max(1, _USUAL_SIDE // side), _LARGEST_SIDE / side)
    edge = _MARGIN + cell * outside
    right, bottom = width * cell + 2 * edge, height * cell + 2 * edge
    numbered = heat is not None and cell >= _SMALLEST_NUMBERED_CELL
    thickness = max(0.09 if numbered else 0.2, 2.5 / cell)

    parts = [_cells(blocked, heat), _ruling(height, width, cell)]
    apart = 0.64 / len(routes) if 1 < len(routes) <= cell / 4 else 0  # so that routes which share cells all show
    for at, corners in enumerate(routes):
        centre = 0.5 + apart * (at - (len(routes) - 1) / 2)
        parts.append(_route(corners, _colour(at), min(thickness, 0.7 * apart or thickness), centre))
    drawn = [group(f'transform="scale({cell:.6g})"', parts)]
    if heat is not None:
        drawn += _numbers(blocked, heat, cell, corner=bool(routes)) if numbered else []
        below = f'transform="translate(0 {number(bottom - edge)})" font-size="12"'
        drawn.append(group(below, _key(heat)))
        right, bottom = max(right, _KEY_WIDTH + 2 * edge), bottom + _KEY_HEIGHT
    return Picture(right, bottom, group(f'transform="translate({number(edge)} {number(edge)})"', drawn))


def _heat_of_counts(counts: NDArray[np.integer], shape: tuple[int, ...]) -> _Heat:
    if counts.dtype.kind not in "iu":
        raise TypeError(f"segment_map must hold integers, not {counts.dtype}")
    if counts.shape != shape:
        raise ValueError(f"segment_map has shape {counts.shape}, but the board has shape {shape}")
    most = max(int(counts.max()), 0)
    return _Heat(counts, most, min(most + 1, _MOST_SHADES), "segments")


def _heat_of_costs(costs: NDArray[np.float64] | None) -> _Heat | None:
    if costs is None:
        return None
    values = np.where(np.isfinite(costs), costs, -1)
    return _Heat(values, max(float(values.max()), 0), _MOST_SHADES, "cost")


def _colour(route: int) -> str:
    """A different one for each route: the palette's first, and then hues around the circle."""
    if route < len(COLOURS):
        return COLOURS[route]
    channels = colorsys.hls_to_rgb(route * _GOLDEN_ANGLE % 1, 0.3 + 0.1 * (route % 3), 0.75)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def _brief(value: float) -> str:
    """A whole number as it is, and any other to a tenth or to three digits."""
    return f"{value:.0f}" if value >= 100 else f"{round(value, 1):g}" if value >= 1 else f"{value:.2g}"


def _ruling(height: int, width: int, cell: float) -> str:
    """The frame, and the lines between cells that are large enough for them."""
    parts = [f'<rect width="{width}" height="{height}" stroke="{INK}"/>']
    if cell >= _SMALLEST_RULED_CELL:
        lines = [f"M0 {row}h{width}" for row in range(1, height)] + [f"M{col} 0v{height}" for col in range(1, width)]
        parts.insert(0, f'<path d="{"".join(lines)}" stroke="{MUTED}" stroke-opacity="0.3"/>')
    return group(f'fill="none" stroke-width="{number(1 / cell)}"', parts)


def _shades(count: int) -> list[str]:
    stops = np.linspace(0, len(_HEAT) - 1, count)
    channels = [np.interp(stops, range(len(_HEAT)), channel).round().astype(int) for channel in np.transpose(_HEAT)]
    return [f"#{red:02x}{green:02x}{blue:02x}" for red, green, blue in zip(*channels, strict=True)]


def _cells(blocked: NDArray[np.bool_], heat: _Heat | None) -> str:
    """The cells' colours, as shapes if they are few, else as a bitmap."""
    palette = [_FLOOR, _WALL]
    indices = blocked.astype(np.uint8)
    if heat is not None:
        palette += _shades(heat.shade_count)
        reached = (heat.values >= 0) & ~blocked
        indices[reached] = 2 + np.rint(heat.values[reached] * ((heat.shade_count - 1) / (heat.most or 1)))
    begins_run = np.ones(indices.shape, np.bool_)
    begins_run[:, 1:] = indices[:, 1:] != indices[:, :-1]
    if np.count_nonzero(begins_run) > _MOST_SHAPES:
        return bitmap(indices, palette)
    starts = np.flatnonzero(begins_run)
    paths: dict[str, list[str]] = {}
    for start, size in zip(starts.tolist(), np.diff(starts, append=indices.size).tolist(), strict=True):
        row, col = divmod(start, indices.shape[1])
        if index := indices[row, col]:
            paths.setdefault(palette[index], []).append(f"M{col} {row}h{size}v1h-{size}z")
    shapes = (f'<path fill="{colour}" d="{"".join(runs)}"/>' for colour, runs in paths.items())
    return group('shape-rendering="crispEdges"', shapes)


def _route(corners: Sequence[Cell], colour: str, thickness: float, centre: float) -> str:
    """A line from a ring at the start to an arrowhead at the goal, edged in white to stand out on walls."""
    points = " ".join(f"{col},{row}" for row, col in corners)
    (start_row, start_col), (goal_row, goal_col) = corners[0], corners[-1]
    parts = [
        f'<polyline points="{points}" fill="none" stroke="#fff" stroke-width="{number(1.5 * thickness)}"/>',
        f'<polyline points="{points}" fill="none"/>',
    ]
    mark = thickness * (1 if thickness < 0.25 else 1.6)  # within its cell, unless the cells are tiny
    if len(corners) > 1:
        angle = math.degrees(math.atan2(goal_row - corners[-2][0], goal_col - corners[-2][1]))
        place = f"translate({goal_col} {goal_row}) rotate({number(angle)}) scale({number(1.9 * mark)})"
        head = 'd="M1 0L-.7 .9V-.9Z" stroke="#fff" stroke-width="0.12"'
        parts.append(f'<path transform="{place}" {head} fill="{colour}"/>')
    ring = f'r="{number(1.2 * mark)}" stroke-width="{number(0.7 * mark)}"'
    parts.append(f'<circle cx="{start_col}" cy="{start_row}" {ring} fill="#fff"/>')
    style = f'stroke="{colour}" stroke-width="{number(thickness)}" stroke-linejoin="round" stroke-linecap="round"'
    return group(f'transform="translate({number(centre)} {number(centre)})" {style}', parts)


def _numbers(blocked: NDArray[np.bool_], heat: _Heat, cell: float, *, corner: bool) -> Iterator[str]:
    """Each cell's value: in its middle, or in a corner to keep clear of the routes."""
    across, down, size, anchor = (0.06, 0.34, 0.32, "start") if corner else (0.5, 0.65, 0.42, "middle")
    for on_wall, colour in ((False, INK), (True, "#fff")):
        cells = np.argwhere((heat.values >= 0) & (blocked == on_wall)).tolist()
        texts = [_brief(heat.values[row, col]) for row, col in cells]
        fitted = size * min(1, _LONGEST_NUMBER / max(map(len, texts), default=1))
        labels = (
            label((col + across) * cell, (row + down) * cell, text)
            for (row, col), text in zip(cells, texts, strict=True)
        )
        yield group(f'fill="{colour}" font-size="{number(fitted * cell)}" text-anchor="{anchor}"', labels)


def _key(heat: _Heat) -> Iterator[str]:
    shades = _shades(heat.shade_count)
    for index, colour in enumerate(shades):
        left = index * _KEY_WIDTH / len(shades)
        yield f'<rect x="{number(left)}" width="{number(_KEY_WIDTH - left)}" height="10" fill="{colour}"/>'
    yield f'<rect width="{_KEY_WIDTH}" height="10" fill="none" stroke="{MUTED}" stroke-width="0.5"/>'
    yield label(0, 25, "0")
    yield label(_KEY_WIDTH / 2, 25, heat.unit, f'text-anchor="middle" fill="{MUTED}"')
    yield label(_KEY_WIDTH, 25, _brief(heat.most), 'text-anchor="end"')
