"""Find, among typed lines, a grid whose cells have spaces or separators between them."""

import re
from itertools import groupby

from .._fields import DELIMITERS, is_blank, is_heading, is_numbering, is_rule
from .._source import Line
from .._word_list import is_list_item
from . import _cells
from ._puzzle import Hints

_SAMPLE_ROWS = 50


def locate(lines: list[Line], hints: Hints) -> tuple[str, range] | None:
    """The style and the indices of the largest such grid, or None if there is none."""
    if hints.cells == "packed":
        return None
    styles = [hints.cells] if hints.cells else _cells.DIVIDED_STYLES
    best: tuple[int, str, range] | None = None
    for style in styles:
        if not hints.cells and not any(DELIMITERS.get(style, " ") in text for _, text in lines):
            continue
        cells = [_letters(text, style) for _, text in lines]
        for run in _runs(lines, cells, style, hints):
            size = sum(len(cells[index]) for index in run)
            if (best is None or size > best[0]) and (hints.cells or _is_convincing(lines, cells, run, style)):
                best = size, style, range(run[0], run[-1] + 1)
    if best is None and hints.cells:
        return _first_block(lines, hints.cells)
    return best and best[1:]


def _letters(text: str, style: str) -> list[str]:
    """A line's cells, or none if it can be no row."""
    if is_rule(text) or is_heading(text) or is_list_item(text) or (style == "spaced" and re.search(r"[,;|].*\w", text)):
        return []
    cells = _cells.letters(text, style)
    return cells if _cells.could_be_cells(cells) else []


def _runs(lines: list[Line], cells: list[list[str]], style: str, hints: Hints) -> list[list[int]]:
    """The indices of rows that follow each other, over empty lines and rules where the rows agree."""
    runs: list[list[int]] = []
    for index in (index for index, row in enumerate(cells) if row):
        if runs and _continues(lines, cells, runs[-1][-1], index, style):
            runs[-1].append(index)
        else:
            runs.append([index])
    for run in runs:
        for edge in (-1, 0) if hints.skip is None else (-1,):
            while len(run) > 1 and _is_foreign(lines[run[edge]], cells[run[edge]], _beside(cells, run, edge), style):
                run.pop(edge)
    return [run for run in runs if any(len(cells[index]) > 1 for index in run)]


def _beside(cells: list[list[str]], run: list[int], edge: int) -> list[list[str]]:
    """A sample of a run's rows, without its first or its last."""
    sample = run[1 : _SAMPLE_ROWS + 1] if edge == 0 else run[: min(_SAMPLE_ROWS, len(run) - 1)]
    return [cells[index] for index in sample]


def _begins_with_hole(line: Line, style: str) -> bool:
    return line.text.startswith(DELIMITERS.get(style, "  "))


def _continues(lines: list[Line], cells: list[list[str]], last: int, index: int, style: str) -> bool:
    between = [text for _, text in lines[last + 1 : index]]
    if not between:
        return True
    if not all(is_blank(text) or is_rule(text) for text in between) or any(len(cell) > 2 for cell in cells[index]):
        return False
    if len(cells[index]) == len(cells[last]):
        return _cells.is_plain_row(cells[index])
    is_shaped = _begins_with_hole(lines[last], style) or _begins_with_hole(lines[index], style)
    return is_shaped and all(map(is_blank, between)) and set(map(_cells.length, cells[index])) == {1}


def _is_foreign(line: Line, row: list[str], others: list[list[str]], style: str) -> bool:
    """Whether a first or last line is short words, a count or a rule, which only resemble a row."""
    usual = set().union(*others)
    if len(set(row)) == 1 and not row[0][0].isalnum() and row[0] not in usual:
        return True
    has_digits = any(cell.isdigit() for other in others if len(other) > 1 for cell in other)
    if all(map(str.isdigit, row)) and not has_digits:
        return not is_numbering(row)
    unusual = [size for cell in row if (size := _cells.length(cell)) > 1 and cell not in usual]
    if max(unusual, default=0) > 2:
        return 2 * len(unusual) >= len(row)
    fits = len(row) == max(map(len, others)) or _begins_with_hole(line, style)
    return not fits and 2 * len(unusual) > len(row)


def _is_convincing(lines: list[Line], cells: list[list[str]], run: list[int], style: str) -> bool:
    """Whether a run is a grid, rather than a spaced-out title, short words, or holes in a packed grid."""
    is_plain = any(_cells.is_plain_row(cells[index]) for index in run)
    if style == "spaced" and not (is_plain and _is_spacing(lines, cells, run)):
        return False
    if is_plain and len(run) > 1:
        return True
    # One row, or rows with few single letters: a grid only if there is no packed one.
    is_even = len(run) > 1 and len({len(cells[index]) for index in run}) == 1
    packed_widths = [len(text.strip()) for _, text in lines if text.strip().isalpha()]
    has_rectangle = any(len(list(same)) > 3 for width, same in groupby(packed_widths) if width > 3)
    is_first = not any(text.strip().isalpha() for _, text in lines[: run[0]])
    return (is_plain or is_even) and is_first and not has_rectangle


def _is_spacing(lines: list[Line], cells: list[list[str]], run: list[int]) -> bool:
    """Whether a run's gaps are spacing. Many long cells, or packed rows right beside it, show them to be holes."""
    sizes = [_cells.length(cell) for index in run[:_SAMPLE_ROWS] for cell in cells[index]]
    texts = [lines[index].text.rstrip() for index in run]
    width = max(map(len, texts))
    beside = [lines[at].text.rstrip() for at in (run[0] - 1, run[-1] + 1) if 0 <= at < len(lines)]
    packed = [text for text in beside if text.replace(" ", "").isalnum() and text.isupper() == texts[0].isupper()]
    if len(run) > 1 and max(sizes) == 1:
        is_hemmed_in = [len(text) for text in packed] == [width, width]
    else:
        is_hemmed_in = any(abs(len(text) - width) <= 2 for text in packed)
    return 3 * sizes.count(1) >= 2 * len(sizes) and _cells.looks_spaced(texts) and not is_hemmed_in


def _first_block(lines: list[Line], style: str) -> tuple[str, range] | None:
    """Where cells are as long as words, the grid is the first lines in a row that have several."""
    divided = [len(_cells.letters(text, style)) > 1 for _, text in lines] + [False]
    if True not in divided:
        return None
    start = divided.index(True)
    return style, range(start, divided.index(False, start))
