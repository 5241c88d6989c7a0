"""Maps to route on. A file's content tells its format, whatever its name."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _npy
from .._fields import is_number
from .._source import File, Source, open_source
from .._style import Kind
from .._table import Table
from . import _divided, _drawn, _image, _movingai, _ros
from ._legend import Cells, Legend


class Map(NamedTuple):
    """A map's blocked cells, and the cells that its letters mark as starts and as goals."""

    blocked: NDArray[np.bool_]
    starts: Cells = ()
    goals: Cells = ()


Map.__module__ = "fastgrid.formats"


def read_map(
    source: Source,
    *,
    walls: str | None = None,
    free: str | None = None,
    unknown: str | None = None,
    cells: str | None = None,
    skip: int | None = None,
    encoding: str | None = None,
) -> Map:
    """Read a text map, a Moving AI `.map`, a table, a `.npy` array, an image or the YAML file of a ROS map.

    Parameters
    ----------
    source : path or open file
    walls, free : str, optional
        The characters, or the numbers with commas between, that are walls or are free. If only one is given, whatever
        it does not list is the other.
    unknown : {"blocked", "free"}, optional
        What the unmapped cells of a ROS map, or of its image alone, are.
    cells : {"packed", "spaced", "comma", "semicolon", "tab", "bar"}, optional
        How a row is divided into cells.
    skip : int, optional
        So many lines at the top, and no others, are a title.
    encoding : str, optional
        The text's encoding, if it is neither Unicode nor Windows-1252.

    Returns
    -------
    Map
        `S` marks a start and `E`, `T` or `G` a goal. On a map with none of these, `A` and `B` do.

    Raises
    ------
    ParseError
        If the file is damaged, or a symbol could be either a wall or free.

    Examples
    --------
    >>> import io
    >>> read_map(io.StringIO("S.#\\n..T\\n"))
    Map(blocked=array([[False, False,  True],
           [False, False, False]]), starts=((0, 0),), goals=((1, 2),))
    """
    with open_source(source, encoding, skip, cells) as file:
        terrain = read_any_map(Legend(file, walls, free), unknown, cells, skip)
    return terrain if isinstance(terrain, Map) else Map(terrain.blocked)


def read_any_map(legend: Legend, unknown: str | None, cells: str | None, skip: int | None) -> Map | _ros.RosMap:
    """The map of the legend's file. A ROS map keeps its place in the world."""
    file = legend.file
    _ros.check_unknown(unknown or "blocked")
    if file.binary_format() == "a .npy array":
        return Map(legend.blocked_numbers(_npy.read(file)))
    if _image.recognises(file):
        return Map(_image.read_walls(legend, unknown))
    if _ros.recognises(file):
        if legend.is_given:
            raise file.error(None, "a ROS map's thresholds say what its walls are, so --walls and --free do not apply")
        return _ros.read(file, unknown or "blocked")
    if _movingai.recognises(file):
        return Map(_movingai.read(legend))
    return _read_text(file, legend, cells, skip)


def _read_text(file: File, legend: Legend, cells: str | None, skip: int | None) -> Map:
    kind = Kind(
        is_cell=lambda field: len(field) <= 1 or is_number(field),
        is_word=lambda run: len(set(run.upper())) > 1 and not all(map(legend.knows, run)),
        is_divided=_is_divided,
    )
    # Among symbols, unlike numbers, a run of spaces stands for cells, so their places on the line matter.
    is_drawn = cells == "spaced" and not any(re.search(r"\d", text) for _, text in file.opening()[-1:])
    table = Table(file, kind, "packed" if is_drawn else cells, skip)
    if table.style == "packed":
        return Map(*legend.marked_map(_drawn.read_rows(table, legend, cells)))
    return Map(*_divided.read(table, legend))


def _is_divided(style: str, cells: list[str]) -> bool:
    """Among symbols a bar is a wall and a space is the floor. Only among numbers are they delimiters."""
    if style == "spaced" and 2 * sum(is_number(cell) or cell in ".-" for cell in cells) < len(cells):
        return False
    return style not in ("bar", "spaced") or any(map(is_number, cells))
