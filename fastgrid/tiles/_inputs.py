"""Check layouts and options, and put them in the one form that both backends take."""

import re
import unicodedata
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._flags import as_flag
from .._limits import MAX_LAYOUT_CELLS, check_layout_shape
from .._paths.inputs import as_plane
from .._paths.text_boards import is_text
from .._text import graphemes, listed, split_lines
from ._gravity import as_gravity
from ._solving import Rules

EMPTY_CHARACTERS = " .-"

_LARGEST = 2**63 - 1
_MOST_TURNS = 1 << 30  # more than any path makes
_BOOL = np.dtype(bool)
_INT64 = np.dtype(np.int64)
_PRESENTATION_MARKS = re.compile("[\ufe0e\ufe0f]")  # they ask for an emoji's text or colour form


def as_layout(layout: Any) -> NDArray[np.int64]:
    """A C-ordered array, which may be `layout` itself. The backends refuse negative kinds as they read it."""
    is_plain = type(layout) is np.ndarray and layout.ndim == 2 and 0 < layout.size <= MAX_LAYOUT_CELLS
    kinds: NDArray[np.int64] = layout
    if is_plain and layout.dtype is _INT64 and layout.flags.carray:
        return kinds
    if not (is_plain and layout.dtype.char in "bBhHilq"):  # these fit
        kinds = _as_integers(layout)
    return kinds.astype(_INT64, order="C")


def like(original: Any, layout: NDArray[np.int64]) -> NDArray[Any]:
    """A result in the dtype that the caller's own array of integers has."""
    is_integers = isinstance(original, np.ndarray) and original.dtype.kind in "iu"
    return layout.astype(original.dtype) if is_integers else layout


def as_rules(shape: tuple[int, ...], max_turns: Any, outside: Any, gravity: Any, rocks: Any) -> Rules:
    """The rules for a layout of this shape."""
    rocks = None if rocks is None else as_rocks(rocks, shape).copy()  # it is read more than once
    return Rules(as_max_turns(max_turns), as_flag(outside, "outside"), as_gravity(gravity), rocks)


def as_max_turns(max_turns: Any) -> int:
    return as_count(max_turns, "max_turns", cap=_MOST_TURNS)


def as_rocks(rocks: Any, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """A C-ordered array of the layout's shape, which may be `rocks` itself."""
    is_plain = type(rocks) is np.ndarray and rocks.dtype is _BOOL and rocks.flags.c_contiguous
    mask: NDArray[np.bool_] = rocks if is_plain else as_mask(rocks, "rocks")
    if mask.shape != shape:
        raise ValueError(f"rocks must have the layout's shape, {shape}, and be true on each rock; not {mask.shape}")
    return mask


def as_mask(values: Any, name: str) -> NDArray[np.bool_]:
    """A new C-ordered array that is true where a 2-D array is."""
    if is_text(values):
        raise TypeError(f"{name} must be a 2-D array of booleans, not text; compare an array of its characters")
    plane = as_plane(values, name)
    check_layout_shape(*plane.shape)
    if plane.dtype.kind == "f" and np.isnan(plane).any():
        raise ValueError(f"{name} holds NaN, which is neither true nor false")
    return np.ascontiguousarray(plane != 0)


def as_count(value: Any, name: str, *, lowest: int = 0, cap: int | None = _LARGEST // 4) -> int:
    """An integer from `lowest` up. One above `cap` is as good as endless, and becomes that."""
    try:
        count = index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if count < lowest:
        raise ValueError(f"{name} must be at least {lowest}, not {count}")
    return count if cap is None else min(count, cap)


def kind_of(character: str) -> int:
    """The kind that one user-perceived character stands for."""
    if len(character) > 1:
        character = unicodedata.normalize("NFC", _PRESENTATION_MARKS.sub("", character))
    if len(character) > 1:
        raise ValueError(f"the tile {character!r} is not one code point; give such kinds numbers")
    return 0 if character in EMPTY_CHARACTERS else ord(character)


def _as_integers(layout: Any) -> NDArray[Any]:
    if not isinstance(layout, np.ndarray | str | bytes):
        is_array = hasattr(layout, "__array__")
        layout = np.asarray(layout) if is_array else listed(layout, "layout", "a 2-D array or rows of text")
    if isinstance(layout, np.ndarray) and layout.ndim in (1, 2):
        check_layout_shape(len(layout), layout.shape[1] if layout.ndim == 2 else 1)
    if is_text(layout):
        return _from_text(layout)
    plane = as_plane(layout, "layout")
    check_layout_shape(*plane.shape)
    if plane.dtype.kind == "f" and not (np.isfinite(plane).all() and (plane == np.trunc(plane)).all()):
        raise ValueError("layout must hold whole numbers")
    exact = 2**53 if plane.dtype.kind == "f" else _LARGEST
    if max(int(plane.max()), -int(plane.min())) > exact:
        raise ValueError(f"layout has a kind that is too large: the limit for {plane.dtype} is {exact:,}")
    return plane


def _from_text(layout: Any) -> NDArray[np.int64]:
    if isinstance(layout, np.ndarray) and layout.ndim not in (1, 2):
        raise ValueError(f"layout must be 2-D, not of shape {layout.shape}")
    text = _decoded(layout)
    rows: list[list[int]] = []
    for row in map(_decoded, split_lines(text) if isinstance(text, str) else text):
        if isinstance(row, str):
            check_layout_shape(1, len(row) // 4 + 1)  # so that an endless row is not split up
            row = graphemes(row.rstrip("\r\n"))
        cells = list(map(_decoded, listed(row, "a row of layout", "text or a sequence of cells")))
        if not all(isinstance(cell, str) for cell in cells):
            raise TypeError("layout must hold only numbers or only text")
        if rows and len(cells) != len(rows[0]):
            raise ValueError(
                f"layout has rows of different lengths: row {len(rows)} has {len(cells)} cells, not {len(rows[0])}"
            )
        rows.append(list(map(kind_of, cells)))
        check_layout_shape(len(rows), len(cells) or 1)
    check_layout_shape(len(rows), len(rows[0]) if rows else 0)
    return np.array(rows, np.int64)


def _decoded(text: Any) -> Any:
    return text.decode("latin-1") if isinstance(text, bytes) else text
