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
from ._legend import Cells, Legend, MarkedMap


class Map(NamedTuple):
    """A map, as `read_map` returns it.

    Attributes
    ----------
    blocked : ndarray of bool
        True where there is a wall.
    starts, goals : tuple of (row, col)
        The cells that the map's letters mark.
    """

    blocked: NDArray[np.bool_]
    starts: Cells = ()
    goals: Cells = ()


class Terrain(NamedTuple):
    """All that a map's file says, as `read_terrain` returns it.

    Attributes
    ----------
    blocked, starts, goals
        As in a `Map`.
    ros : RosMap or None
        The same cells with their place in the world, if the file is the YAML file of a ROS map.
    water : ndarray of bool, or None
        The water of a Moving AI map. It is blocked to a route on land, and a route that begins on it stays on it.
    assumes_zero_free : bool
        Whether the map is of 0 and 1, and 0 was taken to be free because neither `walls` nor `free` was given.
    """

    blocked: NDArray[np.bool_]
    starts: Cells = ()
    goals: Cells = ()
    ros: _ros.RosMap | None = None
    water: NDArray[np.bool_] | None = None
    assumes_zero_free: bool = False


Map.__module__ = Terrain.__module__ = "fastgrid.formats"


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
        The characters, or the numbers with commas between, that are walls or are free. If only one is given, any
        symbol without a usual meaning is the other.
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
    reading = {"walls": walls, "free": free, "unknown": unknown, "cells": cells, "encoding": encoding}
    return Map(*read_terrain(source, skip=skip, **reading)[:3])


def read_terrain(
    source: Source,
    *,
    start: str | None = None,
    goal: str | None = None,
    walls: str | None = None,
    free: str | None = None,
    unknown: str | None = None,
    cells: str | None = None,
    skip: int | None = None,
    encoding: str | None = None,
) -> Terrain:
    """Read any map as `read_map` does, and keep what only some formats have.

    Parameters
    ----------
    source : path or open file
    start, goal : str, optional
        The character that marks each end, in place of the usual ones.
    walls, free, unknown, cells, skip, encoding : optional
        As for `read_map`.

    Returns
    -------
    Terrain

    Examples
    --------
    >>> import io
    >>> read_terrain(io.StringIO("@.#\\n..T\\n"), start="@").starts
    ((0, 0),)
    """
    _ros.check_unknown(unknown or "blocked")
    with open_source(source, encoding, skip, cells) as file:
        legend = Legend(file, walls, free, start or "", goal or "", has_settled_rows=skip is not None)
        if file.binary_format() == "a .npy array":
            return Terrain(legend.blocked_numbers(_npy.read(file)), assumes_zero_free=legend.assumes_zero_free)
        if _image.recognises(file):
            return Terrain(_image.read_walls(legend, unknown))
        if _ros.recognises(file):
            if legend.is_given:
                cause = "a ROS map's thresholds say what its walls are, so --walls and --free do not apply"
                raise file.error(None, cause)
            ros = _ros.read(file, unknown or "blocked")
            return Terrain(ros.blocked, ros=ros)
        if _movingai.recognises(file):
            blocked, water = _movingai.read(legend)
            return Terrain(blocked, water=water)
        return Terrain(*_read_text(file, legend, cells, skip), assumes_zero_free=legend.assumes_zero_free)


def _read_text(file: File, legend: Legend, cells: str | None, skip: int | None) -> MarkedMap:
    kind = Kind(
        is_cell=lambda field: len(field) <= 1 or is_number(field),
        is_word=lambda run: len(set(run.upper())) > 1 and not all(map(legend.knows, run)),
        is_divided=_is_divided,
        has_letter_cells=legend.is_given,
        plural="maps",
    )
    # Among symbols, unlike numbers, a run of spaces stands for cells, so their places on the line matter.
    is_drawn = cells == "spaced" and not any(re.search(r"\d", text) for _, text in file.opening()[-1:])
    table = Table(file, kind, "packed" if is_drawn else cells, skip)
    table.refuse_excess()
    if table.style == "packed":
        return legend.marked_map(_drawn.read_rows(table, legend, cells))
    return _divided.read(table, legend)


def _is_divided(style: str, cells: list[str]) -> bool:
    """Among symbols a bar is a wall and a space is the floor. Only among numbers are they delimiters."""
    if style == "spaced" and 2 * sum(is_number(cell) or cell in ".-" for cell in cells) < len(cells):
        return False
    return style not in ("bar", "spaced") or any(map(is_number, cells))
