"""Pass most of a batch of made puzzles at once, from the columns of one scan. The rest get a full proof-reading."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from .._direction import STEPS
from .._words.matches import MatchBatch, Matches
from ._shapes import MAX_PUZZLE_CELLS

# Each line of each puzzle gets a stretch of one number line, so that a match is an interval on it.
_ALONG = 1 << MAX_PUZZLE_CELLS.bit_length()  # more than the cells of a line
_LINES = 4 * _ALONG  # more than the lines of an axis, which are numbered from below zero
_PUZZLE = 4 * _LINES * _ALONG


def _weights(direction: int) -> tuple[int, int, int, int]:
    """What a row and a column add to a cell's position, where the axis begins, and what a step adds."""
    down, across = STEPS[direction & ~1]
    axis_begins = (direction // 2 * _LINES + _LINES // 2) * _ALONG
    return across * _ALONG + down, -down * _ALONG + (not down), axis_begins, -1 if direction & 1 else 1


_WEIGHTS = np.array([_weights(direction) for direction in range(len(STEPS))], np.int64)


def plainly_sound(
    found: MatchBatch | Matches,
    lengths: list[list[int]],
    directions: int,
    forbidden: tuple[MatchBatch | Matches, NDArray[np.int64]] | None = None,
) -> NDArray[np.bool_]:
    """Whether each word of each puzzle has one match, in an allowed direction, and none lies inside another.

    `lengths` are the cells of each puzzle's words, and `directions` are a bit each. `forbidden` has the matches of the
    forbidden words, which must each lie on a listed one, and the most cells that each of those words takes.
    """
    counts = np.array(list(map(len, lengths)))
    cells = np.fromiter(chain.from_iterable(lengths), np.int64)
    word = (counts.cumsum() - counts)[_puzzle(found)] + found.word_index  # numbered through the batch
    is_faulty = (np.bincount(word, minlength=len(cells)) != 1) | (cells == 1)  # one cell lies on every axis
    is_faulty[word[directions >> found.direction & 1 == 0]] = True

    low, high = _intervals(found, cells[word])
    # If no interval lies inside another, both their ends come in the same strict order.
    order = low.argsort()
    low, high = low[order], high[order]
    is_faulty[word[order[1:][(low[1:] == low[:-1]) | (high[1:] <= high[:-1])]]] = True
    sound: NDArray[np.bool_] = ~np.logical_or.reduceat(is_faulty, counts.cumsum() - counts)
    if forbidden is not None and len(low) and len((rude := forbidden[0]).row):
        first, last = _intervals(rude, forbidden[1][rude.word_index])
        outer = low.searchsorted(first, "right") - 1
        sound[_puzzle(rude)[(outer < 0) | (high[outer] < last)]] = False
    return sound


def _puzzle(found: MatchBatch | Matches) -> NDArray[np.int32]:
    return found.puzzle if isinstance(found, MatchBatch) else np.zeros(len(found), np.int32)


def _intervals(found: MatchBatch | Matches, cells: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The two ends of each match on the number line."""
    by_row, by_col, begins, step = _WEIGHTS[found.direction].T
    start = _puzzle(found).astype(np.int64) * _PUZZLE + begins + by_row * found.row + by_col * found.col
    end = start + step * (cells - 1)
    return np.minimum(start, end), np.maximum(start, end)
