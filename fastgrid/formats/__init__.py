"""Readers for the files that the `fastgrid` command takes. docs/formats.md gives their rules.

Each reader takes a path or an open file, text or binary. Where a file has one likely reading, it takes that. Where it
has two, it raises `ParseError` and says how to choose. A warning never stands for such a choice: it reports what was
left out, such as a title or a second sheet, or a fact to know, such as that the text is not Unicode.
An option that a message names, such as `--walls`, is the keyword of that name here.
"""

# `_source` turns a file into numbered lines, `_table` turns the lines below the `_titles` into rows of cells, and each
# reader gives the cells their meaning. The commands use only the names that are listed here.

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._fields import CellStyle
    from ._judge import BoardPart, JudgeBoard, read_board_parts, read_boards
    from ._layout import Layout, read_layout, read_level
    from ._maps import Map, Terrain, read_map, read_terrain
    from ._maps._ros import RosMap, read_ros_map
    from ._pairs import read_pairs
    from ._puzzles import Puzzle, read_puzzles
    from ._rasters import Point, Raster, read_points, read_raster
    from ._weights import read_weights
    from ._word_lists import WordList, read_lists, read_words
    from ._word_lists._forbidden import read_forbidden

__all__ = [
    "BoardPart",
    "CellStyle",
    "JudgeBoard",
    "Layout",
    "Map",
    "Point",
    "Puzzle",
    "Raster",
    "RosMap",
    "Terrain",
    "WordList",
    "read_board_parts",
    "read_boards",
    "read_forbidden",
    "read_layout",
    "read_level",
    "read_lists",
    "read_map",
    "read_pairs",
    "read_points",
    "read_puzzles",
    "read_raster",
    "read_ros_map",
    "read_terrain",
    "read_weights",
    "read_words",
]

# The pickles of 0.1.0 name `_judge`, `_layout`, `_maps` and `_puzzles._puzzle`, so each of these keeps its class.
_HOMES = {
    "_fields": ("CellStyle",),
    "_judge": ("BoardPart", "JudgeBoard", "read_board_parts", "read_boards"),
    "_layout": ("Layout", "read_layout", "read_level"),
    "_maps": ("Map", "Terrain", "read_map", "read_terrain"),
    "_maps._ros": ("RosMap", "read_ros_map"),
    "_pairs": ("read_pairs",),
    "_puzzles": ("Puzzle", "read_puzzles"),
    "_rasters": ("Point", "Raster", "read_points", "read_raster"),
    "_weights": ("read_weights",),
    "_word_lists": ("WordList", "read_lists", "read_words"),
    "_word_lists._forbidden": ("read_forbidden",),
}


def __getattr__(name: str) -> object:
    """Import a reader on first use, so that a command pays only for its own."""
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
