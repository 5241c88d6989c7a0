import json
import math
import os
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from rasters import NORTH_UP, UTM, Affine, geojson, pyproj, rasterio, write_tiff

from fastgrid.formats import Raster

# Cells of 30 m. The last column is cut off by no data.
FRICTION = np.int16([[1, 1, 3, 1, 1, 99, 1], [2, 99, 3, 1, 1, 99, 1]])
DIAGONAL = math.sqrt(2)
TO_DEGREES = pyproj.Transformer.from_crs(UTM, "EPSG:4326", always_xy=True).transform


def centre(row, col):
    return 500_015 + 30 * col, 3_999_985 - 30 * row


def xy(row, col):
    return "{},{}".format(*centre(row, col))


def written(name):
    with rasterio.open(name) as dataset:
        assert (dataset.transform, dataset.crs, dataset.nodata) == (NORTH_UP, UTM, -1)
        return dataset.read(1)


@pytest.fixture
def costs(run):
    write_tiff("in.tif", FRICTION, nodata=99)
    return lambda *arguments, **options: run("costs", "in.tif", *arguments, **options)


def test_every_output(costs, save):
    save("from.geojson", geojson(TO_DEGREES(*centre(0, 0)), TO_DEGREES(*centre(0, 4))))
    save("to.csv", f"name,x,y\nAsh,{xy(1, 2)}\nElm,{xy(0, 6)}\nOak,{xy(0, 0)}\n")
    outputs = "--out", "c.tif", "--nearest", "z.tif", "--routes", "r.geojson", "--svg", "p.svg"
    result = costs("--from", "from.geojson", "--to", "to.csv", *outputs)
    assert (result.status, result.err) == (0, "")
    assert result.out.splitlines() == [
        "2 rows by 7 columns in EPSG:32633; a value is a cost for each metre",
        "2 sources reach 9 of 14 cells, at a cost of up to 102.43",
        "Target 0 (Ash) from source 1: cost 102.43, length 72.426 metres",
        "Target 1 (Elm): no route",
        "Target 2 (Oak) from source 0: cost 0, length 0 metres",
    ]
    far = 30 * DIAGONAL + 60
    assert np.allclose(written("c.tif"), [[0, 30, 90, 30, 0, -1, -1], [45, -1, far, 30 * DIAGONAL, 30, -1, -1]])
    assert written("z.tif")[:, [0, 1, 3, 4, 5, 6]].tolist() == [[0, 0, 1, 1, -1, -1], [0, -1, 1, 1, -1, -1]]
    ash, oak = json.loads(Path("r.geojson").read_text())["features"]
    assert ash["properties"] == pytest.approx({"source": 1, "target": 0, "cost": far, "length": far - 30})
    line = [TO_DEGREES(*centre(*cell)) for cell in ((0, 4), (1, 3), (1, 2))]
    assert np.allclose(ash["geometry"]["coordinates"], line, rtol=0, atol=1e-8)
    assert (oak["geometry"]["type"], len(oak["geometry"]["coordinates"])) == ("LineString", 2)
    assert {"cost", "weight"} <= {element.text for element in ElementTree.parse("p.svg").iter()}

    records = costs("--from", "from.geojson", "--to", "to.csv", "--json").records
    assert records == [
        ash["properties"],
        {"source": None, "target": 1, "cost": None, "length": None},
        oak["properties"],
    ]


def test_json_without_targets_is_the_summary(costs):
    [record] = costs("--from-xy", xy(0, 0), "--max-cost", 45, "--json").records
    assert record == {"sources": 1, "cells": 14, "reached": 3, "greatest": 45, "per": "metre"}


def test_points_are_numbered_through_files_and_then_typed_ones(costs, save):
    save("a.geojson", geojson({"type": "MultiPoint", "coordinates": [centre(0, 0), centre(0, 6)]}, crs=UTM))
    mercator = pyproj.Transformer.from_crs(UTM, "EPSG:3857", always_xy=True).transform(*centre(1, 2))
    save("b.geojson", geojson(mercator, crs="urn:ogc:def:crs:EPSG::3857"))
    stdin = "lat,lon\n{1},{0}\n".format(*TO_DEGREES(*centre(0, 3)))
    sources = "--from", "a.geojson", "--from", "b.geojson", "--from", "-", "--from-xy", xy(1, 4), "--from-xy", xy(0, 0)
    result = costs(*sources, "--nearest", "z.tif", "--to-xy", xy(0, 1), "--json", stdin=stdin)
    assert written("z.tif")[[0, 0, 1, 0, 1], [0, 6, 2, 3, 4]].tolist() == [0, 0, 1, 2, 3]
    assert result.records[0]["source"] == 0


def test_routes_and_zones_name_the_same_source_where_they_tie(run):
    write_tiff("in.tif", np.ones((9, 9), "uint8"))
    sources = [f"--from-xy={xy(*cell)}" for cell in ((8, 8), (0, 0), (0, 8), (8, 0), (0, 0))]
    targets = [f"--to-xy={xy(*cell)}" for cell in np.ndindex(9, 9)]
    records = run("costs", "in.tif", *sources, *targets, "--nearest", "z.tif", "--json").records
    assert [record["source"] for record in records] == written("z.tif").ravel().tolist()


def test_per_cell_counts_widths_and_says_so(run):
    write_tiff("in.tif", np.float32([[2, 2], [2, 2]]), Affine(10, 0, 0, 0, -30, 0))
    ends = "--from-xy", "5,-5", "--to-xy", "15,-5", "--to-xy", "5,-45", "--per-cell"
    records = run("costs", "in.tif", *ends, "--json").records
    assert [(record["cost"], record["length"]) for record in records] == [(2, 10), (6, 30)]
    assert "for each cell's width" in run("costs", "in.tif", *ends, "--out", "c.tif").out
    with rasterio.open("c.tif") as dataset:
        assert "for each cell's width" in dataset.descriptions[0]


def test_longitude_and_latitude_are_measured_on_the_globe(run):
    write_tiff("in.tif", np.ones((3, 5), "float32"), Affine(0.1, 0, 179.75, 0, -0.1, 60.15), "EPSG:4326")
    ends = "--from-xy", "179.8,60", "--to-xy", "-179.8,60", "--to-xy", "179.8,60.1"
    records = run("costs", "in.tif", *ends, "--json", "--routes", "r.json").records
    globe = pyproj.Geod(ellps="WGS84")
    lengths = [globe.inv(179.8, 60, *end)[2] for end in ((-179.8, 60), (179.8, 60.1))]
    for key in ("cost", "length"):
        assert [record[key] for record in records] == pytest.approx(lengths, rel=1e-5)


@pytest.mark.parametrize(
    ("west", "ends", "parts"),
    [
        (178, "178.5,0 -178.5,0", [[[178.5, 0], [179.5, 0], [180, 0]], [[-180, 0], [-179.5, 0], [-178.5, 0]]]),
        (-182, "-179.5,1 179.5,0", [[[-179.5, 1], [-180, 0.5]], [[180, 0.5], [179.5, 0]]]),
        (178, "178.5,0 -178.5,1 --straighten", [[[178.5, 0], [180, 0.5]], [[-180, 0.5], [-178.5, 1]]]),
        (178.5, "179,0 -179,0", [[[179, 0], [180, 0]], [[-180, 0], [-179, 0]]]),  # a cell's centre is on it
        (178.5, "179,0 180,0", [[[179, 0], [180, 0]]]),
        (178.5, "180,0 179,0", [[[180, 0], [179, 0]]]),
        (178.5, "180,0 -179,0", [[[-180, 0], [-179, 0]]]),
        (178, "-179.5,0 -178.5,0", [[[-179.5, 0], [-178.5, 0]]]),
    ],
)
def test_a_route_is_cut_where_it_crosses_the_antimeridian(run, west, ends, parts):
    write_tiff("in.tif", np.ones((3, 4), "float32"), Affine(1, 0, west, 0, -1, 1.5), "EPSG:4326")
    source, target, *options = ends.split()
    assert run("costs", "in.tif", "--from-xy", source, "--to-xy", target, *options, "--routes", "r.json").status == 0
    [feature] = json.loads(Path("r.json").read_text())["features"]
    kind, coordinates = ("LineString", parts[0]) if len(parts) == 1 else ("MultiLineString", parts)
    assert feature["geometry"] == {"type": kind, "coordinates": coordinates}


def test_a_route_that_begins_along_the_antimeridian_is_not_cut(run):
    write_tiff("in.tif", np.float32([[99, 1], [99, 1], [1, 1]]), Affine(1, 0, 178.5, 0, -1, 2.5), "EPSG:4326")
    run("costs", "in.tif", "--from-xy", "180,2", "--to-xy", "179,0", "--routes", "r.json")
    [feature] = json.loads(Path("r.json").read_text())["features"]
    assert feature["geometry"] == {"type": "LineString", "coordinates": [[180, 2], [180, 1], [179, 0]]}


def test_longitude_comes_first_even_where_a_system_defines_it_second(costs, save):
    save("p.geojson", geojson(TO_DEGREES(*centre(0, 1)), crs="urn:ogc:def:crs:EPSG::4326"))
    assert costs("--from", "p.geojson", "--to-xy", xy(0, 0), "--json").records[0]["cost"] == 30


def test_a_turn_cost_is_added(costs):
    [record] = costs("--from-xy", xy(0, 4), "--to-xy", xy(1, 2), "--turn-cost", 5, "--json").records
    assert record["cost"] == pytest.approx(30 * DIAGONAL + 65)


def test_zero_and_negative_values(run):
    write_tiff("in.tif", np.int16([[1, 0, 1]]))
    command = "costs", "in.tif", "--from-xy", xy(0, 0), "--to-xy", xy(0, 2), "--json"
    assert "--zero free" in run(*command).error
    assert [run(*command, "--zero", zero).records[0]["cost"] for zero in ("free", "blocked")] == [30, None]
    assert "cell of 0, which is blocked" in run(*command, "--zero", "blocked", "--to-xy", xy(0, 1)).error
    write_tiff("in.tif", np.int16([[1, -9999, 1]]))
    assert "rio edit-info --nodata -9999" in run(*command).error


def test_bands(run):
    write_tiff("in.tif", np.uint8([[[1, 1]], [[4, 4]]]))
    command = "costs", "in.tif", "--from-xy", xy(0, 0), "--json"
    first, second = run(*command), run(*command, "--band", 2)
    assert (first.records[0]["greatest"], second.records[0]["greatest"], second.err) == (30, 120, "")
    assert "first of its 2 bands" in first.err
    assert "no band 3" in run(*command, "--band", 3).error


def test_a_raster_with_no_coordinate_system(run, save):
    grid = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value 255\n1 1 255\n"
    result = run("costs", "-", "--from-xy", "5,5", "--to-xy", "15,5", "--out", "c.tif", stdin=grid)
    assert "cost 10, length 10 map units" in result.out
    assert "no coordinate system" in result.err
    command = "costs", save("in.asc", grid), "--per-cell"
    assert "raster has no coordinate system" in run(*command, "--from", save("a.csv", "lon,lat\n5,5")).error
    assert "no coordinate system" in run(*command, "--from-xy=5,5", "--to-xy=5,5", "--routes", "r.json").error
    assert run(*command, "--from", save("a.csv", "lon,lat,x,y\n80,80,5,5")).status == 0


def test_a_projection_that_stretches_lengths_is_warned_of(run):
    write_tiff("in.tif", np.ones((2, 2), "uint8"), Affine(30, 0, 0, 0, -30, 8_400_000), "EPSG:3857")
    assert "can be 2.00 times" in run("costs", "in.tif", "--from-xy", "5,8399990").err


def test_lengths_in_feet(run):
    write_tiff("in.tif", np.ones((1, 2), "uint8"), Affine(10, 0, 1_000_000, 0, -10, 200_000), "EPSG:2263")
    result = run("costs", "in.tif", "--from-xy", "1000005,199995", "--to-xy", "1000015,199995")
    assert result.err == ""
    assert "for each US survey foot" in result.out
    assert "length 10 US survey feet" in result.out


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        (f"name,x,y\nAsh,{xy(1, 1)}", "p, line 2: source 0 (Ash) at 500045,3999955 is on a cell with no data"),
        (f"x,y\n{xy(0, 0)}\n{xy(2, 0)}", "line 3: source 1 at 500015,3999925 is off the raster, which spans x 500000"),
        ("x,y\n3999985,500015", "may be swapped"),
        ("x,y\n15,36", "table of lon,lat"),
        ("id,x,y\n1,,", "source 0 has no coordinates"),
        (geojson(TO_DEGREES(*centre(0, 0))[::-1]), "may be swapped"),
        (geojson(centre(0, 0)), 'unless the file names its "crs"'),
        (geojson(centre(0, 0), crs="EPSG:999999"), "EPSG:999999 is not known"),
        (geojson(centre(0, 0), crs="IAU_2015:49900"), "cannot be converted"),
    ],
    ids=range(9),
)
def test_a_bad_point_is_named_and_nothing_is_written(costs, save, points, cause):
    assert cause in costs("--from", save("p", points), "--out", "c.tif").error
    assert sorted(os.listdir()) == ["in.tif", "p"]


def test_skipped_points_leave_the_others_their_numbers(costs, save):
    save("p.csv", "x,y\n" + "0,0\n" * 11 + f"{xy(1, 1)}\n{xy(0, 0)}\n")
    assert "12 of the 13 sources cannot be used; --skip-bad-points" in costs("--from", "p.csv").error
    result = costs("--from", "p.csv", "--to", "p.csv", "--skip-bad-points", "--nearest", "z.tif", "--json")
    assert result.records == [{"source": 12, "target": 12, "cost": 0, "length": 0}]
    assert np.unique(written("z.tif")).tolist() == [-1, 12]
    assert result.err.count("it is left out") == 20
    assert "12 of the 13 targets are left out" in result.err
    assert "off the raster" in costs("--from-xy", "0,0", "--skip-bad-points").error


def test_a_name_cannot_steer_the_terminal(costs, save):
    save("p.geojson", geojson(centre(0, 0), crs=UTM).replace('"properties": {}', '"properties": {"n": "a\\u001b[2J"}'))
    assert "(a\\x1b[2J)" in costs("--from", "p.geojson", "--to", "p.geojson").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "give the sources"),
        ("--from-xy 1", "expected x and y"),
        ("--from-xy nan,1", "expected x and y"),
        ("--from-xy 1,1 --routes r.geojson", "--routes needs"),
        ("--from-xy 1,1 --turn-cost 1 --nearest z.tif", "cannot be combined"),
        ("--from-xy 1,1 --turn-cost inf", "finite"),
        ("--from-xy 1,1 --max-cost -1", "from 0 up"),
        ("--from-xy 1,1 --out in.tif", "would overwrite the input"),
        ("--from p.geojson --to-xy 1,1 --routes p.geojson", "would overwrite the input"),
        ("--from-xy 1,1 --to p.geojson --routes p.geojson", "would overwrite the input"),
        ("--from-xy 1,1 --out c.tif --nearest c.tif", "the same file"),
    ],
)
def test_bad_usage(costs, save, arguments, cause):
    save("p.geojson", geojson((1, 1)))
    assert cause in costs(*arguments.split()).error


def test_a_new_raster_does_not_inherit_the_old_ones_overviews(costs, save):
    costs("--from-xy", xy(0, 0), "--out", "c.tif")
    save("c.tif.ovr", "old"), save("c.tif.aux.xml", "old")
    costs("--from-xy", xy(0, 4), "--out", "c.tif")
    assert sorted(os.listdir()) == ["c.tif", "in.tif"]
    assert written("c.tif")[0, 4] == 0


def test_a_search_shows_progress_on_a_terminal_alone(costs):
    assert "cell/s" in costs("--from-xy", xy(0, 0), terminal=True).err
    assert costs("--from-xy", xy(0, 0)).err == ""


def test_ctrl_c_while_the_files_are_made_leaves_the_old_ones(costs, monkeypatch):
    outputs = "--out", "c.tif", "--nearest", "z.tif"
    costs("--from-xy", xy(0, 0), *outputs)
    before, to_geotiff = {path: path.read_bytes() for path in Path().iterdir()}, Raster.to_geotiff

    def interrupted(raster, values, **options):
        if values.dtype.kind == "i":
            raise KeyboardInterrupt
        return to_geotiff(raster, values, **options)

    monkeypatch.setattr(Raster, "to_geotiff", interrupted)
    assert costs("--from-xy", xy(0, 4), *outputs).status == 130
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_travel_times_in_senegal_agree_with_scipy(run, corpus, backend):
    if backend == "python":
        pytest.skip("the raster is too large for the fallback")
    sparse, graphs = pytest.importorskip("scipy.sparse"), pytest.importorskip("scipy.sparse.csgraph")
    friction, cities = corpus / "rasters/senegal_friction.tif", corpus / "rasters/senegal_cities.geojson"
    assert run("costs", friction, "--from", cities, "--out", "c.tif").status == 0
    with rasterio.open(friction) as dataset, rasterio.open("c.tif") as result:
        values, ours = dataset.read(1).astype(float), result.read(1)
        points = [each["geometry"]["coordinates"] for each in json.loads(cities.read_text("utf-8"))["features"]]
        degrees = pyproj.Transformer.from_crs("ESRI:54009", dataset.crs, always_xy=True).transform(
            *np.transpose(points)
        )
        sources = np.ravel_multi_index(rasterio.transform.rowcol(dataset.transform, *degrees), values.shape)
        side, top = dataset.res[0], dataset.bounds.top
    (height, width), ids, edges = values.shape, np.arange(values.size).reshape(values.shape), []
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        first = ids[: height - down, max(0, -across) : width - max(0, across)]
        last, north = first + down * width + across, top - side * (np.arange(height - down) + 0.5)
        metres = pyproj.Geod(ellps="WGS84").inv(0 * north, north, 0 * north + across * side, north - down * side)[2]
        edges.append(np.reshape([(values.flat[first] + values.flat[last]) / 2 * metres[:, None], first, last], (3, -1)))
    minutes, *ends = np.hstack(edges)
    graph = sparse.csr_array((minutes, tuple(np.int32(ends))), shape=(values.size, values.size))
    assert np.allclose(ours.ravel(), graphs.dijkstra(graph, False, sources, min_only=True), rtol=2e-6, atol=0)
