"""Readers for the files that the `fastgrid` command takes. docs/formats.md describes the formats.

Each reader takes a path or an open file, text or binary. It raises `ParseError` rather than misread a file, and
warns where it has had to choose between two readings. An option that a message names, such as `--walls`, is the
keyword of the same name here.
"""

from ._judge import JudgeBoard, read_boards
from ._layout import Layout, read_layout
from ._maps import Map, read_map, read_weights
from ._pairs import read_pairs
from ._puzzles import Puzzle, read_puzzles
from ._word_list import read_words

__all__ = [
    "JudgeBoard",
    "Layout",
    "Map",
    "Puzzle",
    "read_boards",
    "read_layout",
    "read_map",
    "read_pairs",
    "read_puzzles",
    "read_weights",
    "read_words",
]

# Pickles name a class by its module, and must outlive any move of the private ones. Those of 0.1.0 name `_judge`,
# `_layout`, `_maps` and `_puzzles._puzzle`, so each of these modules keeps its class.
for _class in (JudgeBoard, Layout, Map, Puzzle):
    _class.__module__ = __name__
