"""Where the grid is among typed lines, and how its rows are divided. A row outside it is refused."""

from itertools import dropwhile, takewhile

from .._fields import DIVIDED_STYLES, is_blank, split
from .._source import File, Line, quote
from .._word_lists._entries import (
    announces_words,
    list_lines,
    without_heading,
)
from ._blocks import (
    SMALLEST_SURE_GRID,
    WORDS_OR_ROWS,
    Block,
    TypedLine,
    blocks_of,
    even_top,
    is_nearly_solid,
    is_sure,
    widths_of,
)
from ._divided_grid import divided_grid
from ._packed_grid import packed_grid
from ._puzzle import Hints


def locate(file: File, typed: list[Line], hints: Hints) -> tuple[str, range]:
    """The style of the grid's rows, and the indices of its lines."""
    lines = [TypedLine(*line) for line in typed]
    style, grid = divided_grid(lines, hints) or ("packed", packed_grid(file, lines, hints))
    start = lines.index(grid[0])
    if hints.rows is None:
        span = range(start, max(index for index, line in enumerate(lines) if line is grid[-1]) + 1)
        _refuse_other_rows(file, lines, span, style)
        is_announced = any(announces_words(text) and ":" in text for _, text in lines)
        if style == "packed" and hints.skip is None and not is_announced:
            _refuse_rows_below(file, lines[span.start : span.stop], lines[span.stop :])
        return style, span
    filled = [index for index in range(start, len(lines)) if not is_blank(lines[index].text)]
    if len(filled) < hints.rows:
        raise file.error(lines[-1].number, f"the file ends after {len(filled)} of the {hints.rows} rows of --rows")
    return style, range(start, filled[hints.rows - 1] + 1)


def _refuse_other_rows(file: File, lines: Block, span: range, style: str) -> None:
    """A damaged row, or a second grid, must not pass for a title or for words."""

    def resembles_row(text: str) -> bool:
        rows = (split(text, style) for style in DIVIDED_STYLES if not text.isalpha())
        return any(2 * sum(len(at) == 1 and at.isalnum() for at in row) > max(sum(map(bool, row)), 4) for row in rows)

    strays = [index for index, (_, text) in enumerate(lines) if index not in span and resembles_row(text)]
    touching = [index for index in strays if index in (span.start - 1, span.stop) and style != "packed"]
    others = [lines[index] for index in touching or (strays if len(strays) > 1 else [])]
    if style == "packed" and len(span) > SMALLEST_SURE_GRID:  # a second grid comes after the words of the first
        widths = [lines[index].width for index in span]
        first_word = min(list_lines(without_heading([*lines[span.stop :]])), default=lines[-1])
        blocks = (block[-len(span) :] for block in blocks_of(lines[span.stop :]) if block[0].number > first_word.number)
        others += [block[0] for block in blocks if [line.width for line in block] == widths]
    for number, text in others:
        cause = f"{quote(text)} looks like a row, but is no part of the grid on line {lines[span.start].number}"
        advice = "put 'Puzzle 1' and 'Puzzle 2' above two puzzles, or 'Solution:' above an answer key"
        raise file.error(number, f"{cause}; mend it, or place the grid with --skip and --rows; or {advice}")


def _refuse_rows_below(file: File, grid: Block, below: Block) -> None:
    """Unless a grid is a solid block, words of one length below it could be its further rows, or the true grid."""
    if len(grid) > 1 and len(widths_of(grid)) == 1 and not all("  " in text.strip() for _, text in grid):
        return
    filled = [line for line in below if not is_blank(line.text)]
    alike = list(takewhile(lambda line: line.text.strip().isalpha(), even_top(filled)))
    are_rows = len(alike) > 1 and alike[0].width >= SMALLEST_SURE_GRID and widths_of(grid) == {0, alike[0].width}
    block = list(takewhile(lambda line: line.text.strip().isalpha(), dropwhile(lambda at: is_blank(at.text), below)))
    is_flush = not any(text.startswith(" ") for _, text in grid)  # as a list or a title is, and few shapes are
    if are_rows or (block and is_sure(block)) or (is_flush and any(map(is_nearly_solid, blocks_of(below)))):
        raise file.error(filled[0].number, WORDS_OR_ROWS)
