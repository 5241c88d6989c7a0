import base64
import io
from xml.etree import ElementTree

import numpy as np
import pytest

from fastgrid import Board, find_words


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def texts(svg):
    return [element.text for element in elements(svg, "text")]


def test_a_puzzle_shows_its_letters_an_outline_for_each_match_and_its_words(backend):
    svg = find_words(["CAT", "A O", "T"], ["cat", "to", "dog"]).to_svg()
    assert texts(svg) == [*"CATAOT", "cat", "to", "dog"]
    assert [path.get("d").count("M") for path in elements(svg, "path")] == [2, 1]
    assert elements(svg, "text")[-1].get("text-decoration") == "line-through"


def test_text_stays_text(backend):
    svg = find_words([["<b>", "&", "\x1b"]], ["<b>&", '"/><script>\uffff']).to_svg()
    assert texts(svg) == ["<b>", "&", "\\x1b", "<b>&", '"/><script>\\uffff']


def test_a_route_is_drawn_through_its_corners(backend):
    board = Board(["X#X", "###"], outside=True)
    route = board.route((0, 0), (0, 2))
    assert route.to_svg() == board.to_svg(route)
    assert elements(route.to_svg(), "polyline")[0].get("points") == "0,0 0,-1 2,-1 2,0"
    assert elements(board.route((0, 0), (0, 0)).to_svg(), "circle")
    assert not elements(board.to_svg(), "polyline")


def test_a_heat_map_numbers_the_cells_that_are_reached(backend):
    board = Board(["..#.", "..#."])
    svg = board.to_svg(segment_map=board.segment_map((0, 0)))
    assert texts(svg) == ["0", "1", "1", "2", "1", "2", "0", "segments", "2"]
    assert texts(board.to_svg(segment_map=np.full((2, 4), -1))) == ["0", "segments", "0"]


def test_each_of_many_routes_has_its_own_colour(backend):
    board = Board(np.zeros((20, 2)))
    svg = board.to_svg([None, *board.route_many([(row, 0) for row in range(20)], (0, 1))])
    colours = [group.get("stroke") for group in elements(svg, "g") if group.get("stroke-linejoin")]
    assert len(set(colours)) == len(colours) == 20


def test_a_cost_map_numbers_its_cells_and_shows_routes(backend):
    field = Board(["..#.", "..#."], diagonal=True).costs_from((0, 0))
    assert texts(field.to_svg()) == ["0", "1", "1", "1.4", "0", "cost", "1.4"]
    assert elements(field.to_svg(field.route((1, 1))), "polyline")[0].get("points") == "0,0 1,1"


def test_what_belongs_to_another_board_is_refused(backend):
    board = Board(["..", ".."])
    with pytest.raises(ValueError, match="shape"):
        board.to_svg(segment_map=np.zeros((3, 3), int))
    with pytest.raises(TypeError, match="integers"):
        board.to_svg(segment_map=np.zeros((2, 2)))
    with pytest.raises(TypeError, match="Route"):
        board.to_svg(board.segment_map((0, 0)))
    with pytest.raises(ValueError, match="another shape"):
        board.to_svg(Board(["..."]).route((0, 0), (0, 2)))


def test_notebooks_show_every_picture(backend):
    board = Board(["..", ".."])
    for thing in (board, board.costs_to((0, 0)), board.route((0, 0), (1, 1)), find_words(["AB"], ["ab"])):
        assert thing._repr_svg_() == thing.to_svg()._repr_svg_() == thing.to_svg()


def test_notebooks_are_spared_huge_pictures(backend):
    assert find_words(["A" * 110] * 110, ["a"])._repr_svg_() is None


def test_a_large_map_is_a_small_exact_bitmap(backend):
    blocked = np.random.default_rng(1).random((1024, 1021)) < 0.3
    board = Board(blocked)
    svg = board.to_svg()
    assert len(svg) < 200_000
    assert len(board.to_svg(segment_map=np.indices(blocked.shape).sum(axis=0))) < 600_000
    data = elements(svg, "image")[0].get("{http://www.w3.org/1999/xlink}href").partition(",")[2]
    image = pytest.importorskip("PIL.Image").open(io.BytesIO(base64.b64decode(data)))
    assert np.array_equal(np.asarray(image.convert("L")) < 128, blocked)
