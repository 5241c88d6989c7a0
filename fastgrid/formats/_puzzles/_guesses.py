"""Where the grid is among typed lines, and how its rows are divided. These guesses are needed nowhere else.

A grid of divided letters shows itself: it is the longest run of such lines. Packed rows look just like words and
titles, so their widths and letter case must tell. The lines are cut into blocks, the first block that is neither a
title nor a list is taken, a title comes off its top and words off its bottom, and it is carried on over empty lines.
"""

import re
from functools import cached_property
from itertools import groupby, pairwise

from .._fields import DELIMITERS, is_blank, is_heading, is_rule, split
from .._labels import is_numbering
from .._source import File, Line, quote
from .._word_list import announces_words, has_dividers, is_list_item, list_lines, without_bare_heading
from . import _rows
from ._puzzle import Hints

_USUAL_TITLE = re.compile(r"\s*(?:word ?search|word find|puzzle|grid)\b", re.IGNORECASE)
_MOST_TITLE_LINES = 3
_SAMPLE_ROWS = 50  # so many show what a large grid is like
_SMALLEST_SECOND_GRID = 5  # a side; smaller blocks are often words of one length
_TWO_GRIDS = "put 'Puzzle 1' and 'Puzzle 2' above two puzzles, or 'Solution:' above an answer key"


class _Line(Line):
    @cached_property
    def width(self) -> int:
        """Its cells, if it is a packed row."""
        return len(_rows.packed(self.text.strip(" \t,;")))


_Block = list[_Line]


def locate(file: File, typed: list[Line], hints: Hints) -> tuple[str, range]:
    """The style of the grid's rows, and the indices of its lines."""
    lines = [_Line(*line) for line in typed]
    style, grid = _divided_grid(lines, hints) or ("packed", _packed_grid(file, lines, hints))
    start = lines.index(grid[0])
    if hints.rows is None:
        span = range(start, max(index for index, line in enumerate(lines) if line is grid[-1]) + 1)
        _refuse_other_rows(file, lines, span, style)
        return style, span
    filled = [index for index in range(start, len(lines)) if not is_blank(lines[index].text)]
    if len(filled) < hints.rows:
        raise file.error(lines[-1].number, f"the file ends after {len(filled)} of the {hints.rows} rows of --rows")
    return style, range(start, filled[hints.rows - 1] + 1)


def is_list(text: str) -> bool:
    return has_dividers(text) or announces_words(text)


def _refuse_other_rows(file: File, lines: _Block, span: range, style: str) -> None:
    """A damaged row, or a second grid, must not pass for a title or for words."""

    def resembles_row(text: str) -> bool:
        rows = (split(text, style) for style in _rows.DIVIDED_STYLES if not text.isalpha())
        return any(2 * sum(len(at) == 1 and at.isalnum() for at in row) > max(sum(map(bool, row)), 4) for row in rows)

    strays = [index for index, (_, text) in enumerate(lines) if index not in span and resembles_row(text)]
    touching = [index for index in strays if index in (span.start - 1, span.stop) and style != "packed"]
    if touching or len(strays) > 1:
        number, text = lines[(touching or strays)[0]]
        cause = (
            f"{quote(text)} looks like a row, but is no part of the grid that begins on line {lines[span.start].number}"
        )
        raise file.error(number, f"{cause}; mend it, or place the grid with --skip and --rows; or {_TWO_GRIDS}")
    widths = [line.width for line in lines[span.start : span.stop] if not is_blank(line.text)]
    if style == "packed" and min(len(widths), max(widths)) >= _SMALLEST_SECOND_GRID:
        first_word = list_lines(without_bare_heading([*lines[span.stop :]]))[:1]
        for block in _blocks(lines[span.stop :]):
            for rows in (block, block[1:]):  # it may have a title
                is_alike = [line.width for line in rows if line.text.strip().isalpha()] == [max(widths)] * len(rows)
                if is_alike and len(rows) == len(widths) and first_word and rows[0].number > first_word[0].number + 1:
                    cause = f"this looks like a second grid: {_TWO_GRIDS}; if these are words, use --rows {len(widths)}"
                    raise file.error(rows[0].number, cause)


def _divided_grid(lines: _Block, hints: Hints) -> tuple[str, _Block] | None:
    grids: list[tuple[int, str, _Block]] = []
    for style in [hints.cells] if hints.cells else _rows.DIVIDED_STYLES:
        if style == "packed" or not any(DELIMITERS.get(style, " ") in text for _, text in lines):
            continue
        cells = [_letters(text, style) for _, text in lines]
        for run in _runs(lines, cells, style):
            for edge in (-1, 0) if hints.skip is None else (-1,):
                while len(run) > 1 and _is_foreign(lines[run[edge]].text, cells[run[edge]], run, cells, edge, style):
                    run.pop(edge)
            if any(len(cells[at]) > 1 for at in run) and (hints.cells or _is_convincing(lines, cells, run, style)):
                grids.append((sum(len(cells[at]) for at in run), style, [lines[at] for at in run]))
        if hints.cells and not grids:  # its cells are as long as words
            blocks = groupby(lines, lambda line: sum(map(bool, split(line.text, hints.cells or ""))) > 1)
            return next(((style, list(block)) for is_divided, block in blocks if is_divided), None)
    return max(grids, key=lambda grid: grid[0])[1:] if grids else None


def _letters(text: str, style: str) -> list[str]:
    is_other = is_rule(text) or is_heading(text) or is_list_item(text)
    return [] if is_other or (style == "spaced" and re.search(r"[,;|]\W*\w", text)) else _rows.letters(text, style)


def _begins_with_hole(text: str, style: str) -> bool:
    return text.startswith("  ") if style == "spaced" else text.lstrip(' "').startswith(DELIMITERS[style])


def _runs(lines: _Block, cells: list[list[str]], style: str) -> list[list[int]]:
    """The indices of rows that follow each other, over empty lines and rules where the rows agree."""
    runs: list[list[int]] = []
    for index, row in ((index, row) for index, row in enumerate(cells) if row):
        last = runs[-1][-1] if runs else index
        between = [text for _, text in lines[last + 1 : index]]
        is_alike = len(row) == len(cells[last]) and _rows.is_plain(row) and max(map(len, row)) < 3
        is_shaped = any(_begins_with_hole(lines[at].text, style) for at in (last, index))
        is_shaped = is_shaped and all(map(is_blank, between)) and len(_rows.packed("".join(row))) == len(row)
        if not runs or (between and not (all(is_blank(t) or is_rule(t) for t in between) and (is_alike or is_shaped))):
            runs.append([])
        runs[-1].append(index)
    return runs


def _is_foreign(text: str, row: list[str], run: list[int], cells: list[list[str]], edge: int, style: str) -> bool:
    """Whether a run's first or last line is short words, a count or a rule, which only resemble a row."""
    others = [cells[at] for at in run[:_SAMPLE_ROWS] if at != run[edge]]
    usual = set().union(*others)
    if len(set(row)) == 1 and not row[0][0].isalnum():
        return row[0] not in usual
    if all(map(str.isdigit, row)) and not any(cell.isdigit() for other in others if len(other) > 1 for cell in other):
        return not is_numbering(row)
    unusual = [size for cell in row if cell not in usual and (size := len(_rows.packed(cell))) > 1]
    if max(unusual, default=0) > 2:
        return 2 * len(unusual) >= len(row)
    fits = len(row) == max(map(len, others)) or _begins_with_hole(text, style)
    return 2 * len(unusual) > len(row) and not fits


def _is_convincing(lines: _Block, cells: list[list[str]], run: list[int], style: str) -> bool:
    """Whether a run is a grid, rather than a spaced-out title, short words, or holes in a packed grid."""
    is_plain = any(_rows.is_plain(cells[at]) for at in run)
    if style == "spaced":  # many long cells, or packed rows right beside the run, show its gaps to be holes
        texts = [lines[at].text.rstrip() for at in run]
        sizes = [len(_rows.packed(cell)) for at in run[:_SAMPLE_ROWS] for cell in cells[at]]
        beside = [text.rstrip() for _, text in lines[max(0, run[0] - 1) : run[0]] + lines[run[-1] + 1 : run[-1] + 2]]
        beside = [text for text in beside if text.replace(" ", "").isalnum() and text.isupper() == texts[0].isupper()]
        excess = [abs(len(text) - max(map(len, texts))) for text in beside]
        is_hemmed_in = excess == [0, 0] if len(run) > 1 and max(sizes) == 1 else min(excess, default=3) <= 2
        if is_hemmed_in or not (is_plain and 3 * sizes.count(1) >= 2 * len(sizes) and _rows.looks_spaced(texts)):
            return False
    if is_plain and len(run) > 1:
        return True
    # One row, or rows with few single letters, are a grid only if there is no packed one.
    widths = [(index, len(text.strip())) for index, (_, text) in enumerate(lines) if text.strip().isalpha()]
    has_rectangle = any(width > 3 and len(list(same)) > 3 for width, same in groupby(width for _, width in widths))
    is_even = len(run) > 1 and len({len(cells[at]) for at in run}) == 1
    return (is_plain or is_even) and not has_rectangle and not (widths and widths[0][0] < run[0])


def _packed_grid(file: File, lines: _Block, hints: Hints) -> _Block:
    if hints.cells not in (None, "packed"):
        raise file.error(None, f"no row is divided as --cells {hints.cells} says")
    blocks = [block for block in _blocks(lines) if hints.skip is not None or not all(map(_is_prose, block))]
    if not blocks:
        raise file.error(None, "no grid found; say how its rows are divided with --cells, or where it is with --skip")
    grid, *later = blocks[_choose(lines, blocks) if hints.skip is None else 0 :]
    for _ in range(_MOST_TITLE_LINES if hints.skip is None else 0):
        if len(grid) < 2 or not _is_title(file, grid[0], grid[1:]):
            break
        grid = grid[1:]
    if hints.rows is not None:
        return grid
    below = [line for line in lines[lines.index(grid[-1]) + 1 :] if not is_blank(line.text)]
    has_list = not all(is_rule(text) for _, text in below) or any(is_list(t) for _, t in lines[: lines.index(grid[0])])
    rows = _without_words(file, grid, has_list, hints)
    return rows if len(rows) < len(grid) else _over_gaps(file, grid, later, below, hints)


def _widths(block: _Block) -> set[int]:
    return {line.width for line in block}


def _even_top(block: _Block) -> _Block:
    """The first lines, as long as they are equally wide."""
    return list(next(groupby(block, lambda line: line.width))[1])


def _indents(block: _Block) -> list[int]:
    return [len(text) - len(text.lstrip()) for _, text in block]


def _is_shaped(block: _Block) -> bool:
    """Whether some lines are indented more than others, or have wide gaps, as no list of words does."""
    return len(set(_indents(block))) > 1 or any("  " in text.strip() for _, text in block)


def _has_holes(block: _Block) -> bool:
    return _is_shaped(block) or any(" " in line.text.strip() and not _is_prose(line) for line in block)


def _is_solid(block: _Block) -> bool:
    return len(block) > 1 and len(_widths(block)) == 1 and not _has_holes(block)


def _is_prose(line: _Line) -> bool:
    """Whether a line is several words in mixed case, a usual title, or a form to fill in."""
    text = line.text.strip()
    is_words = " " in text and "  " not in text and text not in (text.upper(), text.lower())
    return is_words or bool(
        _USUAL_TITLE.match(text) or (" " in text and re.search(r"\w: *_{3}|\b[A-Z][a-z]{2,20}:? ", text))
    )


def _has_own_style(line: _Line, rows: _Block) -> bool:
    """Whether a line has a letter case, digits or marks that the rows lack."""
    text, others = line.text.strip(), "".join(text.replace(" ", "") for _, text in rows[:_SAMPLE_ROWS])
    unlike = {str.isupper: str.islower, str.islower: str.isupper, str.isdigit: str.isalpha}
    has_marks = others.isalpha() and re.search(r"^\d+$| \d|[!?():]", text) is not None
    return has_marks or any(usual(others) and any(map(other, text)) for usual, other in unlike.items())


def _blocks(lines: _Block) -> list[_Block]:
    """The runs of lines that could be packed rows."""

    def could_be_row(index: int) -> bool:
        text = lines[index].text
        beside = [
            other for _, other in lines[max(0, index - 1) : index + 2] if len(other) == len(text) and other != text
        ]
        if is_blank(text):  # a row of holes, between rows that have some
            return len(beside) == 2 and any(" " in other.rstrip() for other in beside)
        if is_rule(text):  # a row of filler, beside a row that has some
            return any(text[0] in other and not is_rule(other) for other in beside)
        return text.isalpha() or not (is_heading(text) or has_dividers(text) or (":" in text and announces_words(text)))

    return [[lines[index] for index in run] for is_row, run in groupby(range(len(lines)), could_be_row) if is_row]


def _choose(lines: _Block, blocks: list[_Block]) -> int:
    """The index of the block in which the grid begins."""

    def is_announced(block: _Block) -> bool:
        return any(is_heading(text) and announces_words(text) for _, text in lines[: lines.index(block[0])][-2:])

    for index, (block, below) in enumerate(pairwise(blocks[: _MOST_TITLE_LINES + 2])):
        last, widths = blocks[-1], _widths(block)
        if is_announced(block):
            continue
        if is_announced(below) or _is_shaped(block):
            return index
        if len(block) > 1:  # these are words only if the last block is a larger rectangle, with room for each
            has_room = last[0].width >= max(4, max(widths) + (len(widths) == 1))
            is_larger = len(last) > 3 and len(last) * last[0].width > sum(line.width for line in block)
            return len(blocks) - 1 if has_room and is_larger and _is_solid(last) else index
        # A line alone is a title, unless it is a grid of one row or the first row of a spread-out one.
        is_underlined = is_rule(lines[lines.index(block[0]) + 1].text)
        letters = f"{block[0].text} {block[0].text[::-1]}".casefold()
        holds_a_word = not _is_shaped(below) and any(text.strip().casefold() in letters for _, text in below)
        if len(below) < 2 or not (len(_widths(below)) == 1 or _has_holes(below)):
            is_row = below is last or is_underlined or holds_a_word or _widths(below) == widths
        elif below is last:
            is_row = holds_a_word
        else:
            goes_on = _widths(below) == widths and widths != {len(below)}  # a square below is whole without it
            is_row = goes_on and not (is_underlined or _has_own_style(block[0], below))
        if is_row:
            return index
    return min(len(blocks) - 1, _MOST_TITLE_LINES + 1)


def _is_title(file: File, line: _Line, below: _Block) -> bool:
    """Whether a line is a title, though nothing divides it from the rows below."""
    top, text, excess = _even_top(below), line.text.strip(), line.width - below[0].width
    as_row, as_title = f"--skip {line.number - 1}", f"--skip {line.number}"
    is_count = text.isdecimal() and below[-1].text.strip().isalpha() and len(text) < below[-1].width - 1
    if (
        is_count
        or _USUAL_TITLE.match(text)
        or (_is_prose(line) and (_is_solid(top) or _has_own_style(line, below[:2])))
    ):
        return True
    if _has_own_style(line, top if len(top) > 1 else below) and (excess or len(top) > 2):
        if excess or not text.isalpha():
            return True
    elif not _is_solid(top) or _is_shaped(below) or not (excess or re.search(r"\S\S \S\S", text)):
        first, second, *rest = _indents([line, *below])
        if first == 0 and second > 1 and min(rest, default=second) < second:  # it stands out left of a shape's tip
            file.warn(
                line.number, f"reading {quote(text)} as a row; {as_row} confirms that, and {as_title} makes it a title"
            )
        return False
    elif not (excess and len(text) > 2 and (abs(excess) > 1 or " " in text or len(top) == top[0].width)):
        cause = f"{quote(text)} could be a title or a row with holes: use {as_title} for a title, or {as_row} for a row"
        raise file.error(line.number, cause)
    file.warn(line.number, f"reading {quote(text)} as a title; if it is a row, use {as_row}")
    return True


def _without_words(file: File, block: _Block, has_list: bool, hints: Hints) -> _Block:
    """The rows of a block in which the words may follow with no empty line between."""
    top = _even_top(block)
    for index, (_, text) in enumerate(block[1:-1] if len(top) < len(block) or not has_list else [], 1):
        if announces_words(text) or (text.strip().isdigit() and block[0].text.replace(" ", "").isalpha()):
            return block[:index]
    if len(top) == len(block):
        return block
    if len(top) > 1 and _has_own_style(block[len(top)], top[:2]):
        while len(top) > 2 and _has_own_style(top[-1], top[:2]):  # words as long as a row
            top.pop()
        return top
    ends_in_shape = _is_shaped(block) and any(_indents(block[-2:]))
    if has_list or ends_in_shape or (hints.has_words and (hints.cells or _has_holes(block))):
        return block
    odd = block[len(top)]
    cause = f"{quote(odd.text)} is not as long as the line above, so it could be a word or a row with holes"
    advice = "put an empty line between the grid and its words, or if the grid comes first give its height with --rows"
    raise file.error(odd.number, f"{cause}: {advice}")


def _over_gaps(file: File, grid: _Block, later: list[_Block], below: _Block, hints: Hints) -> _Block:
    """Carry the grid on over empty lines, if what follows them is rows and not words of the same length."""
    more: _Block = []
    heights = {len(grid)}
    for block in later:
        follows = block[0] == below[len(more)] and not announces_words(block[0].text)
        if not follows or _widths(block) != _widths(grid) or _has_own_style(block[0], grid):
            break
        more += block
        heights.add(len(grid) + len(more))
    rest, width = [text for _, text in below[len(more) :]], grid[0].width
    if not more or (not rest and not hints.has_words and len(heights) == 2):
        return grid
    if rest and (is_rule(rest[0]) or is_heading(rest[0]) or announces_words(rest[0])):
        return grid + more
    if width in heights:  # most grids are square
        return (grid + more)[:width]
    is_double_spaced = len(heights) == len(grid) + len(more) and (rest or hints.has_words)
    has_compact_list = rest and below[-1].number - below[len(more)].number < len(rest)
    if is_double_spaced or (
        has_compact_list and (len(more) > 1 or has_dividers(rest[0]) or max(map(len, rest)) < width)
    ):
        return grid + more
    cause = f"{quote(more[0].text)} is as long as a row, so it could be a word or more of the grid"
    raise file.error(more[0].number, f"{cause}: give the grid's height with --rows")
