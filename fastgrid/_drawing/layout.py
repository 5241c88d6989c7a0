"""A layout of tiles and rocks with the path of one move, as SVG and in the terminal."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from .svg import COLOURS, INK, MUTED, Picture, group, label, number
from .terminal import DIM, GREEN, Terminal, pad
from .text import Cell, display_width

Faces = Sequence[Sequence[str]]  # the text on each cell's tile, or none

_CELL = 36  # pixels
_TILE = 32
_LARGEST_FONT = 18
_FONT_TIMES_CHARACTERS = 46  # the font size at which a face of so many characters just fits its tile
_FACE = "#f7f3e8"
_CHOSEN_FACE = "#ffd9b8"
_ROCK_OUTLINE = "m11 0h14l11 11v14l-11 11h-14l-11-11v-14z"  # an octagon that fills a cell, from its top left corner
# A cell of a path, by whether the path leaves it to the north, west, east and south.
_LINES = {"0110": "─", "1001": "│", "0011": "┌", "0101": "┐", "1010": "└", "1100": "┘"}
_PLAIN_LINES = str.maketrans("".join(_LINES.values()), "-|++++")


def draw_layout(faces: Faces, rocks: Collection[Cell] = (), corners: Sequence[Cell] = ()) -> Picture:
    """The path passes under its two tiles, so that their faces show. There is always room for the ring."""
    ends = {*corners[:1], *corners[-1:]}
    longest = max(display_width(face) for row in faces for face in row)
    size, offset = min(_LARGEST_FONT, _FONT_TIMES_CHARACTERS / max(longest, 1)), (_CELL - _TILE) // 2
    tiles, texts = [], []
    for row, line in enumerate(faces):
        for col, face in enumerate(line):
            if face:
                place = f'x="{col * _CELL + offset}" y="{row * _CELL + offset}" width="{_TILE}" height="{_TILE}" rx="4"'
                chosen = f' fill="{_CHOSEN_FACE}" stroke="{COLOURS[0]}" stroke-width="2.5"' * ((row, col) in ends)
                tiles.append(f"<rect {place}{chosen}/>")
                texts.append(label((col + 0.5) * _CELL, (row + 0.5) * _CELL + 0.35 * size, face))
    height, width = len(faces) * _CELL, len(faces[0]) * _CELL
    points = " ".join(f"{number((col + 0.5) * _CELL)},{number((row + 0.5) * _CELL)}" for row, col in corners)
    parts = [
        f'<rect width="{width}" height="{height}" fill="{MUTED}" fill-opacity="0.1"/>',
        f'<polyline points="{points}" fill="none" stroke="{COLOURS[0]}" stroke-width="5" stroke-linejoin="round"/>',
        *(f'<path class="rock" d="M{col * _CELL} {row * _CELL}{_ROCK_OUTLINE}" fill="{MUTED}"/>' for row, col in rocks),
        group(f'fill="{_FACE}" stroke="{MUTED}"', tiles),
        group(f'fill="{INK}" font-size="{number(size)}" text-anchor="middle"', texts),
    ]
    return Picture(width + 2 * _CELL, height + 2 * _CELL, group(f'transform="translate({_CELL} {_CELL})"', parts))


def layout_lines(terminal: Terminal, faces: Faces, rocks: Collection[Cell], cells: Sequence[Cell]) -> Iterator[str]:
    """The layout in aligned columns, with a line through the `cells` of a path. Its two tiles are in brackets.

    A rock fills the whole width of its cell, which no tile's face does.
    """
    texts = [[terminal.safe(face) for face in row] for row in faces]
    width = max(1, *(display_width(text) for row in texts for text in row))
    ring = [" " * (width + 2)]
    rows = [
        ring + [f" {pad(text, width)} " if text else terminal.paint(f" {'.':{width}} ", DIM) for text in row] + ring
        for row in texts
    ]
    rows = [ring * len(rows[0]), *rows, ring * len(rows[0])]
    rock = "▒" if terminal.safe("▒") == "▒" else "#"
    for row, col in rocks:
        rows[row + 1][col + 1] = terminal.paint(rock * (width + 2), DIM)
    for (before, (row, col)), after in zip(pairwise(cells), cells[2:], strict=False):
        north, west, east, south = (
            (row + down, col + across) in (before, after) for down, across in ((-1, 0), (0, -1), (0, 1), (1, 0))
        )
        line = " ─"[west] + _LINES[f"{north:d}{west:d}{east:d}{south:d}"] + " ─"[east] * width
        rows[row + 1][col + 1] = terminal.paint(
            line if terminal.safe(line) == line else line.translate(_PLAIN_LINES), GREEN
        )
    for row, col in (cells[0], cells[-1]):
        rows[row + 1][col + 1] = terminal.paint(f"[{pad(texts[row][col], width)}]", GREEN)
    return filter(None, ("".join(row).rstrip() for row in rows))
