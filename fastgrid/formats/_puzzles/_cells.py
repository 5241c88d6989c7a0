"""Divide the rows of a grid into cells, keeping each in its column."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from string import ascii_letters

from ... import _limits
from ..._text import graphemes
from .._fields import DELIMITERS, is_numbering, split
from .._source import File, Line
from ._puzzle import Grid

DIVIDED_STYLES = (*DELIMITERS, "spaced")

Row = Sequence[str]

_LONGEST_CELL = 4
_ROW_LABEL = re.compile(r" *(\d+[.:)]?) ")


def length(text: str) -> int:
    """The number of user-perceived characters."""
    return len(text) if len(text) < 2 or text.isascii() else len(graphemes(text))


def letters(text: str, style: str) -> list[str]:
    """The cells of a line that are not holes."""
    if style == "spaced":
        return text.rstrip(" \t,;").split()
    return [cell for cell in split(text, style) if cell]


def divisions(text: str) -> Iterator[list[str]]:
    """A line's letters in each style that divides cells."""
    return (letters(text, style) for style in DIVIDED_STYLES)


def could_be_cells(cells: list[str]) -> bool:
    """Whether these are letters, a few of them perhaps like `Qu`, rather than words."""
    long = [cell for cell in cells if len(cell) > 1 and length(cell) > 1]
    words = [cell for cell in long if len(cell) > 2 or ord(cell[0]) >= 0x2E80]  # two ideographs make a word
    return 2 * len(words) < len(cells) and all(length(cell) <= _LONGEST_CELL for cell in long)


def is_plain_row(cells: list[str]) -> bool:
    """Whether these can hardly be anything but a row: two cells or more, at least half of them single letters."""
    return len(cells) > 1 and could_be_cells(cells) and 2 * sum(length(cell) == 1 for cell in cells) >= len(cells)


def looks_spaced(texts: Sequence[str]) -> bool:
    """Whether the gaps in rows of single letters are spacing. A few wide gaps are the holes of a packed grid."""
    return any(len(text.split()) > 2 or re.search(r"\S \S", text) for text in texts)


def style_of_rows(rows: Sequence[Line]) -> str:
    """How lines that are known to be a grid's rows are divided."""
    texts = [text.strip(" ") for _, text in rows if text.strip()]
    for style, separator in DELIMITERS.items():
        if 2 * sum(separator in text.strip("\t") for text in texts) > len(texts):
            return style
    cells = [text.split() for text in texts]
    is_spaced = looks_spaced(texts) and all(map(could_be_cells, filter(None, cells))) and any(map(is_plain_row, cells))
    return "spaced" if is_spaced else "packed"


def split_rows(file: File, lines: Sequence[Line], style: str) -> list[Row]:
    """The cells of each row, without the indentation that all share. A hole is empty or a space."""
    if style in DELIMITERS:
        return _without_labels([split(text, style) for _, text in lines])
    texts = [text.rstrip(" \t,;").expandtabs() for _, text in lines]
    if style == "spaced":
        return _split_spaced(file, lines, texts)
    texts = _without_packed_labels(texts)
    indent = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
    return [_packed(text[indent:]) for text in texts]


def width_of(rows: Sequence[Row]) -> int:
    return max(map(filled_length, rows), default=0)


def filled_length(row: Row) -> int:
    """The length of a row up to its last letter."""
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return end


def has_inner_holes(rows: Sequence[Row]) -> bool:
    """Whether a hole comes before a letter in some row, which no slip at a row's end would explain."""
    return any(" " in row.rstrip() if isinstance(row, str) else "" in row[: filled_length(row)] for row in rows)


def as_grid(file: File, line: int, rows: Sequence[Row], width: int = 0) -> Grid:
    """Rows of equal length: text where that keeps the cells apart, else lists."""
    rows = [_packed(row) if isinstance(row, str) else row for row in rows]
    width = width or width_of(rows)
    with file.blame(line):
        _limits.check_shape(len(rows), width, "the grid")
    texts = [row if isinstance(row, str) else "".join([cell or " " for cell in row]) for row in rows]
    if all(map(_keeps_cells, texts, rows)):
        trimmed = [text.rstrip(" ") for text in texts]
        return [text + " " * (width - length(text)) for text in trimmed]
    return [[cell.strip() for cell in row[:width]] + [""] * (width - len(row)) for row in rows]


def _keeps_cells(text: str, row: Row) -> bool:
    return len(text) == len(row) if text.isascii() else graphemes(text) == [cell or " " for cell in row]


def _packed(text: str) -> Row:
    return text if length(text) == len(text) else [cell.strip(" ") for cell in graphemes(text)]


def _without_labels(rows: Sequence[Row]) -> list[Row]:
    """Drop the labels of the columns and of the rows from a grid of letters. One of the two may be A, B, C."""
    if any(cell.isdigit() for row in rows[1:] for cell in row[1:]):
        return list(rows)
    top, side = [cell for row in rows[:1] for cell in row if cell], [row[0] if row else "" for row in rows]
    has_top = len(rows) > 1 and _counts_up([cell.lstrip(ascii_letters) for cell in top])
    if has_top or (_is_lettering(top) and _counts_up(side[1:]) and not side[0].isdigit()):
        rows, side = rows[1:], side[1:]
    if _counts_up(side) or (has_top and _is_lettering(side) and len(top) < width_of(rows)):
        rows = [row[1:] for row in rows]
    return list(rows)


def _without_packed_labels(texts: list[str]) -> list[str]:
    """Drop the number and the gap before each row, and the digits above the columns."""
    for body in (texts, texts[1:]) if texts and texts[0].strip().isdecimal() else (texts,):
        labels = [match for text in body if (match := _ROW_LABEL.match(text))]
        if len(labels) == len(body) and _counts_up([label[1] for label in labels]):
            end = max(label.end() for label in labels)
            is_aligned = not any(label.string[label.end() : end].strip() for label in labels)
            return [label.string[end if is_aligned else label.end() :] for label in labels]
    return texts


def _counts_up(labels: list[str]) -> bool:
    """Whether labels number rows or columns, as `1`, `01` or `1.` do."""
    return is_numbering([re.sub(r"^0(?=\d)|[.:)]$", "", label) for label in labels])


def _is_lettering(labels: list[str]) -> bool:
    return len(labels) > 2 and "".join(labels).lower() == ascii_letters[: len(labels)]


def _split_spaced(file: File, lines: Sequence[Line], texts: list[str]) -> list[Row]:
    """Cells with spaces between. Where rows differ, a cell's place on its line tells its column."""
    rows: list[Row] = [text.split() for text in texts]
    unlabelled = _without_labels(rows)
    if unlabelled != rows and len(set(map(len, unlabelled))) == 1:
        return unlabelled
    indents = {len(text) - len(text.lstrip()) for text in texts if text}
    if len(indents) <= 1 and not any("  " in text.strip() for text in texts):
        return rows

    from wcwidth import wcswidth

    even = len(set(map(len, rows))) == 1
    gaps = Counter(re.sub(r"\S+", "x", text) for text in texts)
    if even and len(rows) > 2 and max(gaps.values()) == len(rows) - 1:  # one row is spaced carelessly
        return rows
    measures: list[Callable[[str], int]] = [lambda cell: 1, length, lambda cell: max(1, wcswidth(cell))]
    readings = [reading for measure in measures if (reading := _place(texts, measure))]
    if readings and all(reading == readings[0] for reading in readings):
        return readings[0]
    if even:
        return rows
    raise file.error(
        lines[0].number,
        "the cells of this grid do not line up in columns; put commas between them, or use --cells packed "
        "if each space is a hole",
    )


def _place(texts: list[str], measure: Callable[[str], int]) -> list[Row] | None:
    """The rows, if all cells fall on evenly spaced columns when each is as wide as `measure` says."""
    placed: list[dict[int, str]] = []
    for text in texts:
        position, cells = 0, {}
        for gap, cell in re.findall(r"(\s*)(\S+)", text):
            cells[position + len(gap)] = cell
            position += len(gap) + measure(cell)
        placed.append(cells)
    columns = sorted(set().union(*placed))
    pitch = min((after - before for before, after in pairwise(columns)), default=2)
    if pitch < 2 or any((column - columns[0]) % pitch for column in columns):
        return None
    return [[cells.get(at, "") for at in range(columns[0], max(cells, default=0) + 1, pitch)] for cells in placed]
