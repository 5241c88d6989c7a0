import json
import math

import numpy as np
import pytest

from fastgrid import Board

# The short way has four turns; the way round has two.
MAP = "S.###\n#..##\n##..T\n"
DETOUR = ".....\n.###.\nS.##.\n#..#.\n##..T\n"


def test_one_pair_on_a_small_map_is_drawn(run):
    assert run("route", stdin=MAP).out.splitlines() == [
        "S─┐ # # #",
        "# └─┐ # #",
        "# # └───T",
        "(0, 0) to (2, 4): 5 segments, 4 turns, length 6, cost 6",
        "Corners: (0, 0) (0, 1) (1, 1) (1, 2) (2, 2) (2, 4)",
    ]


def test_a_large_map_is_drawn_only_on_request(run):
    wide = "S" + "." * 100 + "T\n"
    assert "─" not in run("route", stdin=wide).out
    assert "─" in run("route", "--show", stdin=wide).out
    assert "─" not in run("route", "--no-show", stdin=MAP).out


@pytest.mark.parametrize(
    ("flags", "turns", "length", "cost"),
    [
        ([], 2, 10, 10),
        (["--turn-cost", "0"], 4, 6, 6),
        (["--turn-cost", "0.5"], 4, 6, 8),
        (["--turn-cost", "inf", "--start-heading", "n", "--end-heading", "E"], 3, 10, 10),
        (["--outside", "--blocked-ends", "--from", "4,0", "--to", "3,0"], 0, 1, 1),
    ],
)
def test_rules(run, flags, turns, length, cost):
    [record] = run("route", "--json", *flags, stdin=DETOUR).records
    assert (record["turns"], record["length"], record["cost"]) == (turns, length, cost)


def test_outside_diagonal_and_weights(run, save):
    assert run("route", "--json", "--outside", stdin="S#T\n").records[0]["segments"] == 3
    assert run("route", "--json", "--diagonal", stdin="S.\n.T\n").records[0]["length"] == pytest.approx(math.sqrt(2))
    [record] = run("route", "--json", "--weights", save("w.csv", "1,9\n0.5,2\n"), stdin="S.\n.T\n").records
    assert (record["corners"], record["cost"]) == ([[0, 0], [1, 0], [1, 1]], 2.5)


def test_no_path_is_an_answer(run):
    assert run("route", stdin="S#T\n") == (0, "S # T\n(0, 0) to (0, 2): no path\n", "")
    nothing = dict.fromkeys(["segments", "turns", "length", "cost", "corners"])
    assert run("route", "--json", stdin="S#T\n").records == [{"start": [0, 0], "goal": [0, 2], **nothing}]


def test_pairs_are_answered_in_order(run, save):
    pairs = save("pairs.csv", "".join(f"0,0,0,{index % 5}\n" for index in range(600)))
    result = run("route", "--pairs", pairs, "--json", "--workers", 2, stdin=".....\n")
    assert [record["length"] for record in result.records] == [index % 5 for index in range(600)]


def test_published_scenarios(run, corpus, save):
    header, *rows = (corpus / "movingai/den520d.map.scen").read_text().splitlines()[:21]
    scenarios = save("some.scen", "\n".join([header, *rows]))
    result = run(
        "route", corpus / "movingai/den520d.map", "--pairs", scenarios, "--diagonal", "--turn-cost=0", "--json"
    )
    lengths = [float(row.split()[-1]) for row in rows]
    assert [record["length"] for record in result.records] == pytest.approx(lengths, abs=1e-3)


def test_steps(run, tmp_path):
    assert run("route", "--steps", stdin="S.#\n..T\n").out.splitlines()[:2] == [" 0  1 [1]", " 1  2  2"]
    run("route", "--steps", "--svg", "heat.svg", stdin="S.#\n..T\n")
    assert ">segments<" in (tmp_path / "heat.svg").read_text()


def test_an_end_on_a_wall_needs_a_flag(run, save):
    assert "--to 0,2 is on a wall: check that the row comes first" in run("route", "--to", "0,2", stdin=MAP).error
    arguments = ["route", "--json", "--pairs", save("p.csv", "0,0,0,1\n0,0,0,2\n0,2,0,2\n")]
    result = run(*arguments, stdin=MAP)
    assert [record["length"] for record in result.records] == [1, None, None]
    assert "2 of the pairs have no path, since an end is on a wall; the first is pair 2" in result.err
    result = run(*arguments, "--blocked-ends", stdin=MAP)
    assert ([record["length"] for record in result.records], result.err) == ([1, 2, 0], "")
    arguments = ["route", "--json", "--radius", 1, "--blocked-ends"]
    assert run(*arguments, stdin="#S.T\n").records[0]["length"] == 2


def test_a_route_on_water_stays_on_it(run, save):
    lake = save("lake.map", "type octile\nheight 2\nwidth 4\nmap\nWWWW\n....\n")
    assert run("route", lake, "--json", "--from", "0,0", "--to", "0,3").records[0]["corners"] == [[0, 0], [0, 3]]
    result = run("route", lake, "--json", "--pairs", save("p.csv", "1,0,1,2\n0,0,0,3\n0,0,1,0\n"))
    assert [record["length"] for record in result.records] == [2, 3, None]


@pytest.mark.parametrize(
    ("flags", "text", "cause"),
    [
        ([], "..T\n", "marks no start (S); give --from"),
        ([], "S.T\n..E\n", "more than one goal"),
        (["--from", "3,0"], MAP, "--from 3,0 is off <stdin>"),
        (["--from=-1,0"], MAP, "--from -1,0 is off"),
        (["--from", "3"], MAP, "a row and a column"),
        (["--turn-cost", "nan"], MAP, "turn_cost"),
        (["--turn-cost", "-1"], MAP, "turn_cost"),
        (["--start-heading", "up"], MAP, "'up'"),
        (["--start-heading", "NE"], MAP, "diagonal"),
        (["--pairs", "p.csv", "--from", "0,0"], MAP, "cannot be combined"),
        (["--pairs", "p.csv"], MAP, "p.csv, line 2: row 9, column 0 is off the map"),
        (["--pairs", "-"], MAP, "only once"),
        (["--weights", "w.csv"], "S.T\n", "w.csv: weights[0, 1] is -2"),
        (["--weights", "w.csv"], MAP, "w.csv: the weights have shape"),
        (["--json", "--show"], MAP, "cannot be combined"),
        (["--from", "P"], MAP, "marks no P"),
        (["--from-xy", "1,2"], MAP, "needs a ROS map"),
        (["--from", "1.5,2"], MAP, "--from-xy and --to-xy take metres"),
        (["--from-xy", "1"], MAP, "x and y in metres"),
        (["--from-xy", "1,2", "--from", "0,0"], MAP, "not allowed with"),
        (["--radius", "-1"], MAP, "from 0 up"),
        (["--min-run", "3", "--max-run", "2"], MAP, "--min-run 3 is more than --max-run 2"),
        (["--cut-corners"], MAP, "need --diagonal"),
        (["--start-heading", "ne"], MAP, "--start-heading NE needs --diagonal"),
        (["--end-heading", "up"], MAP, "--end-heading must be one of"),
        (["--diagonal", "--diagonal-cost", "3"], MAP, "from 1 to 2"),
    ],
)
def test_bad_input(run, save, flags, text, cause):
    save("p.csv", "0,0,0,1\n9,0,0,0\n")
    save("w.csv", "1,-2,1\n")
    assert cause in run("route", *flags, stdin=text).error


def test_a_batch_prints_what_the_routes_hold(run, save):
    rows = ["..#..", ".#...", "...##", ".#.#."]
    board, cells = Board(rows, diagonal=True), list(np.ndindex(4, 5))
    pairs = [(start, goal) for start in cells for goal in cells]
    file = save("pairs.csv", "".join(f"{start} {goal}\n" for start, goal in pairs))
    out = run(
        "route", "--pairs", file, "--json", "--diagonal", "--turn-cost", 0.3, "--blocked-ends", stdin="\n".join(rows)
    ).out
    names = ["segments", "turns", "length", "cost", "corners"]
    routes = [board.route(*pair, turn_cost=0.3) for pair in pairs]
    assert None in routes
    assert out.splitlines() == [
        json.dumps({"start": start, "goal": goal} | {name: getattr(route, name, None) for name in names})
        for (start, goal), route in zip(pairs, routes, strict=True)
    ]


@pytest.mark.parametrize(("flags", "cost"), [([], 4), (["--turn-cost", "inf"], 10)])
def test_weights_decide_a_route_by_default(run, save, flags, cost):
    result = run("route", "--json", "--weights", save("w.txt", "191\n111\n"), *flags, stdin="S.T\n...\n")
    assert (result.records[0]["cost"], result.err) == (cost, "")


def test_a_picture_shows_the_weights(run, save, tmp_path):
    run("route", "--svg", "plain.svg", stdin="S.T\n...\n")
    run("route", "--svg", "weighted.svg", "--weights", save("w.txt", "111\n191\n"), stdin="S.T\n...\n")
    assert (tmp_path / "plain.svg").read_text() != (tmp_path / "weighted.svg").read_text()


def test_each_file_has_its_own_reading_options(run, save):
    files = ["--weights", save("w.txt", "7 7 7\n123\n"), "--pairs", save("p.txt", "5 5 5 5\n0;0;0;2\n")]
    options = ["--skip", 1, "--weights-skip", 1, "--weights-cells", "packed", "--pairs-skip", 1]
    [record] = run("route", "--json", *files, *options, "--pairs-cells", "semicolon", stdin="###\n...\n").records
    assert record["cost"] == 5


@pytest.mark.parametrize(
    ("flags", "text", "ends"),
    [
        ([], "#A B#\n", [[0, 1], [0, 3]]),
        (["--from", "b", "--to", "A"], "#A B#\n", [[0, 3], [0, 1]]),
        (["--from", "P"], "P..E\n", [[0, 0], [0, 3]]),
        (["--from", "@", "--to", "0,2"], ".@.#\n", [[0, 1], [0, 2]]),
        (["--from", "C", "--to", "C"], "C.C*\n", [[0, 0], [0, 2]]),
    ],
)
def test_letters_name_the_ends(run, flags, text, ends):
    result = run("route", "--json", *flags, stdin=text)
    assert (result.records[0]["corners"], result.err) == (ends, "")


def test_a_scenario_for_another_map_is_warned_of(run, save):
    scenarios = save("a.scen", "version 1\n0\tden.map\t3\t1\t0\t0\t2\t0\t2\n")
    assert "names the map 'den.map'" in run("route", save("lair.map", "...\n"), "--pairs", scenarios).err
    assert run("route", save("den.map", "...\n"), "--pairs", scenarios).err == ""


@pytest.fixture
def ros(save):
    """A room of 9 by 7 cells, each 5 cm, whose top row is unmapped and whose middle cell is a pillar."""
    pytest.importorskip("yaml")
    pytest.importorskip("PIL")
    greys = np.full((7, 9), 254)
    greys[0], greys[3, 4] = 205, 0
    save("room.pgm", f"P2 9 7 255 {' '.join(map(str, greys.ravel()))}\n")
    settings = "resolution: 0.05\norigin: [-0.2, 1, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    return save("room.yaml", f"image: room.pgm\n{settings}")


def test_a_ros_map_takes_and_gives_metres(run, ros):
    ends = ["--from-xy", "-0.19,1.01", "--to-xy", "0.24,1.01"]
    [record] = run("route", ros, *ends, "--json").records
    assert (record["corners"], record["waypoints"]) == ([[6, 0], [6, 8]], [[-0.175, 1.025], [0.225, 1.025]])
    assert run("route", ros, *ends, "--no-show").out.splitlines() == [
        "(6, 0) to (6, 8): 1 segment, 0 turns, length 8 (0.4 m), cost 8",
        "Corners: (6, 0) (6, 8)",
        "Waypoints: (-0.175, 1.025) (0.225, 1.025)",
    ]
    assert "off the map" in run("route", ros, "--from-xy", "5,5", "--to", "1,1").error
    assert "give --to-xy X,Y" in run("route", ros, "--from", "1,1").error


def test_unmapped_space_is_blocked_unless_it_is_freed(run, ros):
    arguments = ["route", ros, "--from", "0,0", "--to", "0,8", "--json"]
    assert "on a wall or unmapped space" in run(*arguments).error
    assert [run(*arguments, more).records[0]["length"] for more in ("--blocked-ends", "--unknown=free")] == [10, 8]


@pytest.mark.parametrize(
    ("flags", "text", "corners"),
    [
        (["--min-run", 2], "S..\n#..\n#T.\n", None),
        (["--min-run", 2], "S..\n...\n#.T\n", [[0, 0], [0, 2], [2, 2]]),
        (["--max-run", 1], "S.T\n...\n", [[0, 0], [1, 0], [1, 1], [0, 1], [0, 2]]),
        (["--start-heading", "S", "--strict-headings"], "ST\n..\n", [[0, 0], [1, 0], [1, 1], [0, 1]]),
        (["--diagonal"], "S#\n#T\n", None),
        (["--diagonal", "--cut-corners"], "S#\n#T\n", [[0, 0], [1, 1]]),
        (["--radius", 1], "S.#.T\n.....\n.....\n", [[0, 0], [2, 0], [2, 4], [0, 4]]),
    ],
)
def test_rules_of_movement(run, flags, text, corners):
    assert run("route", "--json", *flags, stdin=text).records[0]["corners"] == corners


def test_the_cost_of_a_diagonal_step(run):
    [record] = run("route", "--json", "--diagonal", "--diagonal-cost", 1.5, stdin="S.\n.T\n").records
    assert (record["cost"], record["length"]) == (1.5, math.sqrt(2))


def test_an_end_inside_the_radius_is_too_near_a_wall(run, ros, save):
    arguments = ["route", ros, "--unknown", "free", "--to", "6,8", "--json", "--radius"]
    assert "--from 3,1 is too near a wall for --radius 0.15" in run(*arguments, 0.15, "--from", "3,1").error
    assert run(*arguments, 0.149, "--from", "3,1").records[0]["segments"] == 2
    result = run("route", "--radius", 1, "--pairs", save("p.csv", "0,2,0,3\n0,1,0,3\n"), stdin="#...\n")
    assert result.out.splitlines()[1] == "(0, 1) to (0, 3): no path"
    assert "1 of the pairs have no path, since an end is too near a wall" in result.err


def test_a_picture_shows_the_walls_and_not_their_radius(run):
    assert run("route", "--radius", 1, stdin="S.#.T\n.....\n.....\n").out.count("#") == 1


@pytest.mark.parametrize("name", ["map.csv", "map.npy"])
@pytest.mark.parametrize("ends", [("--from", "0,0", "--to", "0,2"), ("--pairs", "pairs.txt")])
def test_ends_on_1s_ask_which_number_is_the_wall(run, save, name, ends):
    save("map.csv", "1,0,1\n1,1,1\n")
    np.save("map.npy", [[1, 0, 1], [1, 1, 1]])
    save("pairs.txt", "0 0 0 2\n")
    assert run("route", name, *ends).error.endswith("say which is the wall: --walls 1 or --walls 0")
    assert "length 4" in run("route", name, *ends, "--walls", "0").out
    assert "--blocked-ends allows" in run("route", name, *ends, "--walls", "1").err


def test_one_end_on_a_0_shows_that_a_table_is_not_reversed(run):
    table = "0,0,1\n0,1,1\n"
    assert run("route", "--from", "0,0", "--to", "1,0", stdin=table).err == ""
    assert "--blocked-ends allows" in run("route", "--from", "0,0", "--to", "1,2", stdin=table).error
    assert "--walls 0" in run("route", "--to", "1,2", stdin=table.replace("0", "S", 1)).error
