"""A judge's board as separate pieces, with a few pairs to a panel, each numbered at both of its ends."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .svg import COLOURS, INK, MUTED, Picture, bitmap, group, label, number
from .text import Cell

MOST_PAIRS = 96  # on a board; their numbers have two digits, and fill 16 panels

_FLOOR, _PIECE, _PIECE_EDGE = "#ffffff", "#d9dee4", "#7b8794"
_MARGIN, _LINE_HEIGHT, _LEGEND_WIDTH = 14, 20, 300
_LARGEST_CELL, _USUAL_SIDE, _LARGEST_SIDE = 48, 900, 2048
_SMALLEST_PIECE = 4  # pixels; smaller ones cannot be told apart, and go into a bitmap
_GAP = 0.08  # of a cell, on each side of a piece
_BADGE_RADIUS = 7.5
_ROW_WIDTH = 1100  # panels stand side by side up to this
# Each pair of a panel keeps to its own lane across a cell and its own lane down it. So paths that share cells all
# show, and the numbers on a shared piece stand as far apart as six can.
_LANES = ((2, 1), (3, 4), (0, 0), (5, 5), (1, 3), (4, 2))
_LANE_WIDTH = 0.125


class Pair(NamedTuple):
    """A pair's number and ends, and its path's corners if it has one."""

    number: int
    start: Cell
    goal: Cell
    corners: Sequence[Cell] | None

    @property
    def verdict(self) -> str:
        """In the judge's coordinates, which are x and y from 1."""
        ends = " to ".join(f"({col + 1}, {row + 1})" for row, col in (self.start, self.goal))
        segments = -1 if self.corners is None else len(self.corners) - 1
        return f"{ends}: " + ("impossible" if segments < 0 else f"{segments} segment{'s' * (segments != 1)}")


def draw_pairs(blocked: NDArray[np.bool_], pairs: Sequence[Pair], board: int) -> Picture:
    """Board number `board`, as often as it takes to give each pair of a panel its own colour."""
    side = max(blocked.shape) + 2
    cell = min(_LARGEST_CELL, max(1, _USUAL_SIDE // side), _LARGEST_SIDE / side)
    panels = [pairs[first : first + len(_LANES)] for first in range(0, max(len(pairs), 1), len(_LANES))]
    board_height = (blocked.shape[0] + 2) * cell
    width = max((blocked.shape[1] + 2) * cell, _LEGEND_WIDTH) + 2 * _MARGIN
    height = board_height + _LINE_HEIGHT * (len(panels[0]) + 1) + 2 * _MARGIN
    across = min(len(panels), max(1, int(_ROW_WIDTH // width)))
    parts = [f'<defs><g id="board-{board}">{_board(blocked, cell)}</g></defs>']
    for at, panel in enumerate(panels):
        drawn = [
            label(0, -6, f"Board #{board}", 'font-size="14" font-weight="bold"'),
            f'<use xlink:href="#board-{board}"/>',
            *_paths(panel, cell),
            *_legend(panel, board_height),
        ]
        left, top = at % across * width + _MARGIN, at // across * height + _MARGIN + _LINE_HEIGHT
        parts.append(group(f'transform="translate({number(left)} {number(top)})"', drawn))
    return Picture(across * width, -(-len(panels) // across) * height, "\n".join(parts))


def captioned(picture: Picture, pair: Pair, board: int) -> Picture:
    """Another picture of one pair, under a line that says which it is."""
    caption = label(_MARGIN, _LINE_HEIGHT, f"Board #{board}, pair {pair.number}, {pair.verdict}", 'font-size="13"')
    body = group(f'transform="translate(0 {_LINE_HEIGHT})"', [picture.body])
    return Picture(max(picture.width, 1.4 * _LEGEND_WIDTH), picture.height + _LINE_HEIGHT, f"{caption}\n{body}")


def _board(blocked: NDArray[np.bool_], cell: float) -> str:
    """The pieces within the board's frame, and room for the ring around it."""
    height, width = blocked.shape
    if cell < _SMALLEST_PIECE:
        pieces = bitmap(blocked.astype(np.uint8), [_FLOOR, _PIECE_EDGE])
    else:
        size = number(1 - 2 * _GAP)
        squares = "".join(f"M{col} {row}h{size}v{size}h-{size}z" for row, col in np.argwhere(blocked).tolist())
        style = f'fill="{_PIECE}" stroke="{_PIECE_EDGE}" stroke-linejoin="round"'
        pieces = f'<path transform="translate({_GAP} {_GAP})" {style} d="{squares}"/>'
    frame = f'<rect width="{width}" height="{height}" fill="none" stroke="{MUTED}" stroke-opacity="0.5"/>'
    return group(f'transform="scale({cell:.6g}) translate(1 1)" stroke-width="{number(1 / cell)}"', [pieces, frame])


def _paths(pairs: Sequence[Pair], cell: float) -> list[str]:
    """Every line, and over them every number."""
    lines, badges = [], []
    for pair, lanes, colour in zip(pairs, _LANES, COLOURS, strict=False):
        left, top = (1.5 + (lane - (len(_LANES) - 1) / 2) * _LANE_WIDTH for lane in lanes)
        places = [((col + left) * cell, (row + top) * cell) for row, col in pair.corners or (pair.start, pair.goal)]
        if pair.corners:
            points = " ".join(f"{number(x)},{number(y)}" for x, y in places)
            style = f'fill="none" stroke="{colour}" stroke-width="{3 if cell > 20 else 2}" stroke-linejoin="round"'
            lines.append(f'<polyline points="{points}" {style}/>')
        badges += [_badge(*place, pair, colour) for place in (places[0], places[-1])]
    return lines + badges


def _badge(x: float, y: float, pair: Pair, colour: str) -> str:
    """A pair's number in a ring of its colour, which is dashed if the pair cannot be joined."""
    dashes = "" if pair.corners else ' stroke-dasharray="3 2"'
    ring = f'r="{_BADGE_RADIUS}" fill="#fff" stroke="{colour}" stroke-width="2"{dashes}'
    text = label(x, y + 3.5, str(pair.number), f'font-size="10" font-weight="bold" text-anchor="middle" fill="{INK}"')
    return f'<circle cx="{number(x)}" cy="{number(y)}" {ring}/>{text}'


def _legend(pairs: Sequence[Pair], top: float) -> Iterator[str]:
    for line, (pair, colour) in enumerate(zip(pairs, COLOURS, strict=False)):
        middle = top + (line + 0.7) * _LINE_HEIGHT
        yield _badge(_BADGE_RADIUS + 1, middle, pair, colour)
        yield label(3 * _BADGE_RADIUS, middle + 4, pair.verdict, 'font-size="12"')
