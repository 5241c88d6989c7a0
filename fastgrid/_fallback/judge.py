"""Read the judge's format in bulk."""

import re

import numpy as np
from numpy.typing import NDArray

_SEPARATOR, _NUMBER = rb'[ \t,;"]', rb"([0-9]{1,15})"
_PAIR_OR_NOTHING = re.compile(rb"%b*+(?:%b%b*)?\n" % (_SEPARATOR, (_SEPARATOR + b"+").join([_NUMBER] * 4), _SEPARATOR))


def plain_rows(text: bytes, width: int, height: int) -> tuple[NDArray[np.bool_], int] | None:
    """A board, and how many characters it takes, if `text` begins with all of its rows as X and spaces; else None."""
    rows = text.split(b"\n", height)[:-1]
    if len(rows) < height or any(len(row) > width or row.strip(b"X ") for row in rows):
        return None
    return np.array(rows, f"S{width}").view(np.uint8).reshape(height, width) == ord("X"), sum(map(len, rows)) + height


def plain_pairs(text: bytes, width: int, height: int) -> tuple[NDArray[np.int32], int, int]:
    """The pairs on the first lines of `text`, and how many characters and lines they take.

    It stops before the first line that is neither empty nor `x1 y1 x2 y2` on the board. The pairs are a (2, n, 2)
    array of 0-based (row, col) cells: the starts, and the goals.
    """
    pairs, characters, lines = [], 0, 0
    while line := _PAIR_OR_NOTHING.match(text, characters):
        if line[1]:
            x1, y1, x2, y2 = map(int, line.groups())
            if not (1 <= x1 <= width and 1 <= x2 <= width and 1 <= y1 <= height and 1 <= y2 <= height):
                break
            pairs.append((y1 - 1, x1 - 1, y2 - 1, x2 - 1))
        characters, lines = line.end(), lines + 1
    return np.array(pairs, np.int32).reshape(-1, 2, 2).swapaxes(0, 1).copy(), characters, lines
