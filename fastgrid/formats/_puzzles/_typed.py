"""Puzzles as people type them: perhaps a title, then the grid, with its words below, beside or above it."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from .._fields import DELIMITERS, is_blank, is_rule
from .._margins import ragged_row
from .._source import File, Line, quote
from .._titles import is_heading, size_on
from . import _lists, _rows
from ._locating import locate
from ._packed_grid import holds_any
from ._puzzle import PUZZLE_NUMBER, Hints, Puzzle, without_answer_key

_FRAMED = re.compile(
    r"""\s*(?:\|([^|]+)\||"([^",;\t]+)",?|'([^',;\t]+)',?"""
    r"|(?:[\w .=(]{1,40}(?=\[\[))?\[+([^\[\]]+)\]+\)?[,;]?)\s*"  # the first may be `grid = np.array([[`
)
_ROW_AND_WORDS = re.compile(r"([\s,;]*\w([ ,;\t])(?:\w\2){2,}\w)(?:[ ,;\t]{2,}([^\W\d_]{3}.*)|[ ,;\t]*)")
_WORDS = Line(0, "Words:")
_MOST_TITLE_LINES = 5


def read(file: File, lines: Iterable[Line], hints: Hints) -> Iterator[Puzzle]:
    """One puzzle, or one under each numbered title."""
    section: list[Line] = []
    is_numbered = False
    for line in lines:
        if PUZZLE_NUMBER.match(line.text):
            if is_numbered:
                yield _read_one(file, section, hints)
                section = []
            is_numbered = True
        section.append(line)
    yield _read_one(file, section, hints)


def _read_one(file: File, lines: list[Line], hints: Hints) -> Puzzle:
    lines = _with_words_below(_without_frame(without_answer_key(file, lines)))
    size_line, size, lines = _without_size(lines)
    style, span = locate(file, lines, hints)
    above, inside, below = lines[: span.start], lines[span.start : span.stop], lines[span.stop :]
    grid = _rows.as_grid(file, inside[0].number, _read_rows(file, inside, style, hints))
    height, width = len(grid), _rows.width_of(list(map(_rows.packed, grid)) if isinstance(grid[0], str) else grid)
    fits = height in size[:2] and (sum(size[:2]) - height == width or _rows.is_shaped(grid))
    if size and not fits and hints.rows is None:
        cause = f"these lines give a size of {size[0]} by {size[1]}, but the grid is read as {height} by {width}"
        advice = "put each row on a line of its own, and the words below an empty line"
        raise file.error(size_line, f"{cause}; if they are no size, use --skip {inside[0].number - 1}; else {advice}")
    words = [] if hints.has_words else _lists.read_words(file, above, below, grid, hints)
    if words and size[2:] not in ([], [len(words)]):
        raise file.error(size_line + 2, f"this line counts {size[2]} words, but the list has {len(words)}")
    could_be_title = height == 1 and hints.skip is None and words[1:] and len(words[0]) == len(words[1])
    if could_be_title and not holds_any("".join(grid[0]), words):
        number, text = inside[0]
        advice = f"--skip {number} makes it a title, and --skip {number - 1} the grid"
        raise file.error(number, f"{quote(text)} could be a title, or a grid of one row; {advice}")
    return Puzzle(grid, tuple(words), inside[0].number)


def _without_frame(lines: list[Line]) -> list[Line]:
    """Take off the bars, quotes or brackets that enclose each of several equally long lines."""
    lines = [Line(number, text.replace("│", "|").replace("┃", "|").replace("║", "|")) for number, text in lines]
    kept: list[Line] = []
    for is_framed, group in groupby(lines, lambda line: bool(_FRAMED.fullmatch(line.text)) and not is_rule(line.text)):
        run = list(group)
        inner = [_FRAMED.sub(r"\1\2\3\4", text) for _, text in run if is_framed]
        inner = [re.sub(r"""(['"])(\S{1,2}| )\1""", r"\2", text) for text in inner]
        is_frame = len(inner) > 1 and len(set(map(len, inner))) == 1
        kept += map(Line, (number for number, _ in run), inner) if is_frame else run
    return kept


def _with_words_below(lines: list[Line]) -> list[Line]:
    """Move a list that stands to the right of a grid of single letters to below it."""
    rows = {index: match for index, line in enumerate(lines) if (match := _ROW_AND_WORDS.fullmatch(line.text))}
    words = [Line(lines[index].number, match[3]) for index, match in rows.items() if match[3]]
    if len(words) < 2 or len({len(match[1]) for match in rows.values()}) > 1:
        return lines
    lines = [Line(line.number, rows[index][1]) if index in rows else line for index, line in enumerate(lines)]
    return [*lines[: max(rows) + 1], Line(0, ""), *words, *lines[max(rows) + 1 :]]


def _without_size(lines: list[Line]) -> tuple[int, list[int], list[Line]]:
    """The line of a height and a width that stand on lines of their own, those with any count, and the lines below.

    The rows may then share a line, or follow counted words.
    """
    start = next((index for index, (_, text) in enumerate(lines[:_MOST_TITLE_LINES]) if size_on(text)), 0)
    numbers = [size[0] for size in takewhile(lambda size: len(size) == 1, (size_on(t) for _, t in lines[start:]))]
    below = lines[start + len(numbers) :]
    body = [Line(number, text.strip()) for number, text in below if text.strip()]
    has_letters = any(re.search(r"[^\W\d]", text) for _, text in body[:2]) and not is_heading(body[0].text)
    if len(numbers) not in (2, 3) or not has_letters or max(numbers) > sum(len(text) for _, text in body):
        return 0, [], lines
    height, width, count = [*numbers, 0][:3]
    widths, (first, letters) = [len(text) for _, text in body], body[0]
    if height > 1 and letters.isalpha() and len(letters) == height * width:
        below = [*(Line(first, letters[at : at + width]) for at in range(0, len(letters), width)), _WORDS, *body[1:]]
    elif len(body) == count + height and set(widths[count:]) == {width} != set(widths[:height]):
        below = [*body[count:], _WORDS, *body[:count]]
    return lines[start].number, numbers, below


def _read_rows(file: File, lines: list[Line], style: str, hints: Hints) -> list[_rows.Row]:
    """The rows, less the empty lines and rules among them. In a shaped grid, a line of holes alone is a row."""
    filled = [line for line in lines if not is_blank(line.text) and (style == "packed" or not is_rule(line.text))]
    rows = _rows.split_rows(file, lines[0].number, [text for _, text in filled or lines], style)
    width, is_shaped = _rows.width_of(rows), _rows.is_shaped(rows)
    gaps = [line for line in lines if is_blank(line.text)]
    if holes := {line for line in gaps if is_shaped and len(line.text) >= max(1, width - 1)}:
        rows = _rows.split_rows(file, lines[0].number, [text for _, text in sorted([*filled, *holes])], style)
    # Packed rows look like words, so their grid could end at any gap, unless it is a double-spaced square.
    is_spread, is_square = len(gaps := sorted({*gaps} - holes)) >= len(filled) - 1, len(rows) == width
    if gaps and hints.rows is None and not (is_spread and is_square if style == "packed" else is_spread or is_square):
        above = sum(line.number < gaps[0].number for line in filled)
        advice = f"give its height: --rows {len(filled)} if it goes on, and --rows {above} if not"
        if above == 1:
            advice = f"--skip {filled[0].number} makes the line above a title; or {advice}"
        raise file.error(gaps[0].number, f"the grid could end at this empty line; {advice}")
    widths = {line.number: min(len(row), width) for line, row in zip(filled[::-1], rows[::-1], strict=False)}
    if widths and not (is_shaped or hints.cells) and (ragged := ragged_row(dict(sorted(widths.items())))):
        raise file.error(ragged[0], f"{ragged[1]}; mend it, or if the missing ends are holes, use --cells {style}")
    margin = min((len(list(takewhile(lambda cell: not cell, row))) for row in rows), default=0)
    if style in DELIMITERS and not hints.cells and not _rows.is_shaped([row[margin:] for row in rows]):
        return [row[margin:] for row in rows]  # the grid does not begin in its sheet's first column
    return rows
