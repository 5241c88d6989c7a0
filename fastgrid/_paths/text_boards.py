"""Boards that are given as rows of text."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._text import Cells, read_cells

_FREE_CHARACTERS = ["", " ", "."]
# Rows of these alone, with a 0 among them, are a table of numbers that was read as text.
_NUMBER_TABLE = frozenset("01.,;|[]\"' \t")
_DECIMAL_BITS = r"[\[ \t]*(?:[01]\.0*(?:[],;| \t]+|$)){2,}"


def is_text(board: Any) -> bool:
    if isinstance(board, np.ndarray):
        if board.dtype.kind != "O":
            return board.dtype.kind in "SUT"
        return board.size > 0 and isinstance(board.flat[0], str | bytes)
    if isinstance(board, list | tuple):
        return is_text(next((row for row in board if not isinstance(row, list | tuple) or row), None))
    return isinstance(board, str | bytes)


def _is_table_of_bits(cells: Cells) -> bool:
    """Whether text spells the numbers 0 and 1 and nothing else, however they are written and divided."""
    if cells.texts is not None:
        try:
            return {float(text) for text in cells.texts if text.strip()} in ({0}, {1}, {0, 1})
        except ValueError:
            return False
    first_row = set(map(chr, np.unique(cells.codes[0]).tolist())) - {"\0"}
    if not first_row <= _NUMBER_TABLE or not ((cells.codes == ord("0")) | (cells.codes == ord("1"))).any():
        return False
    used = set(map(chr, np.unique(cells.codes).tolist())) - {"\0"}
    if "." in used:  # a free cell, unless it is a decimal point wherever it stands
        rows = ["".join(row) for row in cells.strings().tolist()]
        return "0" in used and all(re.fullmatch(_DECIMAL_BITS, row) for row in rows)
    return used == {"1"} or ("0" in used and used <= _NUMBER_TABLE)


def blocked_in_text(board: Any, name: str) -> NDArray[np.uint8]:
    """A byte for each cell, which is 1 where it is blocked."""
    cells = read_cells(board, name)
    if _is_table_of_bits(cells):
        raise ValueError(
            f"{name} is text of 0s and 1s, and libraries disagree on which is the wall: pass an array "
            "of numbers to Board (non-zero is blocked) or to Board.from_walkable (zero is blocked)"
        )
    if cells.texts is not None:
        by_text: NDArray[np.uint8] = (
            np.isin(cells.texts, _FREE_CHARACTERS, invert=True).view(np.uint8).take(cells.codes)
        )
        return by_text
    codes = cells.codes
    blocked: NDArray[np.bool_] = (codes != ord(" ")) & (codes != ord(".")) & (codes != 0)
    return blocked.view(np.uint8)
