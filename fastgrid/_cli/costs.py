"""`fastgrid costs`: cost distance on a GIS raster."""

import argparse
import math
import os
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .. import Board, CostMap, Polyline, Route
from .._drawing.board_svg import draw_board
from .._drawing.svg import document
from .._output_file import write_whole
from ..formats import Raster, read_raster
from . import _cost_geojson, _cost_points, _cost_report, _options
from ._console import Console
from ._cost_points import Place
from ._cost_report import Trip

_LARGEST_DISTORTION = 0.1  # of a length; far more than in any projection that is meant for measuring its region
# GIS programs keep a raster's statistics, overviews and mask in these, and would apply them to its replacement.
_CACHE_SUFFIXES = (".aux.xml", ".ovr", ".msk")

_HUGE = 1e19  # the usual positive no-data values are 1e20 and the greatest float


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "raster", metavar="RASTER", help="the cost of crossing each cell: a GeoTIFF or an Esri ASCII grid"
    )
    points = parser.add_argument_group("the points (POINTS is GeoJSON, or a table with x,y or lon,lat columns)")
    for flag, role, meaning in (("--from", "sources", "measure from"), ("--to", "targets", "find routes to")):
        points.add_argument(
            flag, dest=role, metavar="POINTS", action="append", default=[], help=f"the points to {meaning}"
        )
        points.add_argument(
            f"{flag}-xy",
            dest=f"{role}_xy",
            metavar="X,Y",
            type=_cost_points.xy,
            action="append",
            default=[],
            help="one more, in the raster's own coordinates; it may be repeated",
        )
    points.add_argument(
        "--skip-bad-points", action="store_true", help="leave out points that are off the raster or on no data"
    )

    rules = parser.add_argument_group("the rules")
    rules.add_argument("--band", metavar="N", type=_options.at_least(1), help="the band to read (default: 1)")
    rules.add_argument(
        "--per-cell",
        action="store_true",
        help="a value is a cost for each cell's width, as in GRASS (default: for each metre, or the projection's unit)",
    )
    rules.add_argument("--zero", choices=["free", "blocked"], help="what a value of 0 means (default: it is an error)")
    rules.add_argument("--max-cost", metavar="X", type=_cost, default=math.inf, help="search no further than this")
    rules.add_argument("--turn-cost", metavar="X", type=_cost, default=0, help="add this to the cost for each turn")
    rules.add_argument("--straighten", action="store_true", help="pull each route taut, to any angle")

    files = parser.add_argument_group("the files to write")
    _options.add_output(files, "--out", "GeoTIFF", "a GeoTIFF of each cell's cost from the nearest source")
    _options.add_output(files, "--nearest", "GeoTIFF", "a GeoTIFF of the number of that source, from 0")
    _options.add_output(files, "--routes", "GeoJSON", "GeoJSON of the cheapest route to each --to point")
    _options.add_shared(parser, svg="the costs with the routes", workers=False)
    _options.add_examples(
        parser,
        "fastgrid costs friction.tif --from clinics.geojson --out minutes.tif --nearest catchments.tif",
        "fastgrid costs friction.tif --from-xy -17.44,14.69 --to villages.csv --routes routes.geojson",
    )


def run(options: argparse.Namespace, console: Console) -> int:
    _options.settle_shared(options, options.raster, *options.sources, *options.targets)
    _check_combinations(options)
    with console.progress("raster", 1):
        raster = _read(options, console)
        to_wgs_84 = _cost_geojson.to_wgs_84(raster) if options.routes else None
        board = _board(options, raster)
        sources, targets = _places(options, console, raster, board)

    is_watched = sys.stderr is not None and sys.stderr.isatty()
    limits = {"turn_cost": options.turn_cost, "max_cost": options.max_cost}
    field = board.costs_from([source.cell for source in sources], **limits, progress=is_watched)
    trips = _trips(console, raster, field, sources, targets, board.straighten if options.straighten else None)

    unit = _cost_report.length_unit(raster)
    per = "cell's width" if options.per_cell else unit
    makers: dict[str | None, Callable[[], str | bytes]] = {
        options.out: lambda: raster.to_geotiff(field.costs, description=f"cost, from values for each {per}"),
        options.nearest: lambda: _zones(raster, field, sources),
        options.routes: lambda: _cost_geojson.geojson(raster, to_wgs_84, trips),
        options.svg: lambda: _picture(raster, board, field, sources, trips),
    }
    _write(console, {name: make for name, make in makers.items() if name}, rasters=(options.out, options.nearest))

    overview = _cost_report.overview(field.costs, len({source.number for source in sources}), per)
    if options.json:
        has_targets = options.targets or options.targets_xy
        console.print(map(console.json, map(Trip.record, trips) if has_targets else [overview]))
    else:
        lines = [*_cost_report.overview_lines(raster, overview), *(trip.summary(unit) for trip in trips)]
        console.print(map(console.terminal.safe, lines))
    return 0


def _cost(text: str) -> float:
    try:
        if (cost := float(text)) >= 0:
            return cost
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a cost from 0 up, such as 120, not {text!r}")


def _check_combinations(options: argparse.Namespace) -> None:
    if not (options.sources or options.sources_xy):
        raise ValueError("give the sources, with --from POINTS or --from-xy X,Y")
    if options.routes and not (options.targets or options.targets_xy):
        raise ValueError("--routes needs the points to go to: --to POINTS or --to-xy X,Y")
    if options.straighten and not (options.targets or options.targets_xy):
        raise ValueError("--straighten changes only routes, so it needs --to POINTS or --to-xy X,Y")
    if options.turn_cost == math.inf:
        raise ValueError("--turn-cost must be finite")
    if options.turn_cost and options.nearest:
        raise ValueError("--nearest cannot be combined with --turn-cost")


def _read(options: argparse.Namespace, console: Console) -> Raster:
    name = _options.display_name(options.raster)
    raster = read_raster(_options.source(options.raster), options.band, encoding=options.encoding)
    if options.per_cell:
        return raster
    if raster.crs is None and not raster.transform.is_identity:
        console.warn(
            f"{name} has no coordinate system, so its cells are taken to be {abs(raster.transform.a):g} units wide, on "
            "flat ground; if those are degrees, give it a system"
        )
    elif raster.crs and abs((stretch := raster._stretch()) - 1) > _LARGEST_DISTORTION:
        console.warn(
            f"in the projection of {name}, a length can be {stretch:.2f} times that on the ground, and so are the "
            "costs; reproject it to a local system or to longitude and latitude"
        )
    return raster


def _board(options: argparse.Namespace, raster: Raster) -> Board:
    cell_size = raster.cell_size
    if options.per_cell:  # as in GRASS, the shape of a cell counts, and on the globe that is its shape in degrees
        grid = raster.transform
        cell_size = (math.hypot(grid.b, grid.e) / math.hypot(grid.a, grid.d), 1)
    try:
        return Board.from_costs(raster.costs, zero=options.zero, cell_size=cell_size, backend=options.backend)
    except ValueError as error:
        raise ValueError(f"{_options.display_name(options.raster)}: {_bad_value(options, raster) or error}") from None


def _bad_value(options: argparse.Namespace, raster: Raster) -> str | None:
    """Why `from_costs` has refused the values, with the cure as the command's user can apply it."""

    def first(which: NDArray[np.bool_]) -> str:
        cell = np.unravel_index(which.argmax(), which.shape)
        return "the cell at {:.10g},{:.10g} holds {!s}".format(*raster.to_world(cell), raster.costs[cell])

    values = raster.costs
    is_negative, is_huge = (values < 0) & (values > -math.inf), (values > _HUGE) & (values < math.inf)
    for which, cause in ((is_negative, "a cost cannot be negative"), (is_huge, "that would drown the other costs")):
        if which.any():
            return (
                f"{first(which)}, but {cause}. It is likely a no-data value: declare it with "
                f"rio edit-info --nodata {values.flat[which.argmax()]:.9g}, or as an ASCII grid's NODATA_value"
            )
    if options.zero is None and (is_zero := values == 0).any():
        return (
            f"{first(is_zero)}, and tools disagree on what that means: give --zero free if such cells cost nothing to "
            "cross, or --zero blocked if they cannot be crossed"
        )
    return None


def _places(
    options: argparse.Namespace, console: Console, raster: Raster, board: Board
) -> tuple[list[Place], list[Place]]:
    sources = _cost_points.gather(raster, "--from", options.sources, options.sources_xy, options.encoding)
    targets = _cost_points.gather(raster, "--to", options.targets, options.targets_xy, options.encoding)
    blocked = board.blocked
    return (
        _cost_points.place(raster, blocked, sources, "source", options.skip_bad_points, console),
        _cost_points.place(raster, blocked, targets, "target", options.skip_bad_points, console),
    )


def _trips(
    console: Console,
    raster: Raster,
    field: CostMap,
    sources: list[Place],
    targets: list[Place],
    straighten: Callable[[Route], Polyline] | None,
) -> list[Trip]:
    source_at = {source.cell: source for source in reversed(sources)}  # of those that share a cell, the first
    trips = []
    with console.progress("route", len(targets)) as progress:
        for target in targets:
            if (route := field.route(target.cell)) is None:
                trips.append(Trip(target))
            else:
                path = straighten(route) if straighten else route
                length = _cost_report.ground_length(raster, path.corners)
                trips.append(Trip(target, source_at[path.corners[0]], path, length))
            progress.done += 1
    return trips


def _zones(raster: Raster, field: CostMap, sources: list[Place]) -> bytes:
    numbers = np.array([*(source.number for source in sources), -1], np.int32)  # an index of -1 stays -1
    return raster.to_geotiff(numbers[field.nearest], description="number of the nearest source, from 0")


def _picture(raster: Raster, board: Board, field: CostMap, sources: list[Place], trips: list[Trip]) -> str:
    routes, marks = [trip.route.corners for trip in trips if trip.route], [source.cell for source in sources]
    return document(draw_board(board.blocked, routes, costs=field.costs, weights=raster.costs, marks=marks))


def _write(console: Console, makers: dict[str, Callable[[], str | bytes]], rasters: tuple[str | None, ...]) -> None:
    """Make every file before writing any, so that an error or Ctrl-C on the way leaves the old ones as they were."""
    contents = {}
    with console.progress("file", len(makers)) as progress:
        for name, make in makers.items():
            contents[name] = make()
            progress.done += 1
        for name, data in contents.items():
            replaces_raster = name in rasters and os.path.isfile(name)
            write_whole(name, data)
            for suffix in _CACHE_SUFFIXES if replaces_raster else ():
                Path(name + suffix).unlink(missing_ok=True)
