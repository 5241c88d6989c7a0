"""Divide the rows of a grid of letters into cells, keeping each in its column."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from ... import _limits
from ..._text import graphemes
from .._fields import DELIMITERS, delimiter_of, filled_length, split
from .._labels import find_labels, without_packed_labels
from .._source import File
from ._puzzle import Grid

Row = Sequence[str]

_LONGEST_CELL = 4
_SAMPLE = 100  # so many cells tell what a line is
_FIRST_IDEOGRAPH = "\u2e80"
# No letter of Latin, Greek, Cyrillic, kana, Chinese or composed Hangul joins its neighbour in one cell.
_MAY_JOIN = re.compile("[^\0-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u3041-\u3096\u30a1-\u30ff\u4e00-\ud7a3]")


def packed(text: str) -> Row:
    """The user-perceived characters of a line. Where each is one code point, that is the line itself."""
    return text if text.isascii() or not _MAY_JOIN.search(text) else graphemes(text)


def letters(text: str, style: str) -> list[str]:
    """The cells of a line that are not holes, or none if they are words. A few may be like `Qu`."""
    cells = text.rstrip(" \t,;").split() if style == "spaced" else list(filter(None, split(text, style)))
    long = [cell for cell in cells[:_SAMPLE] if len(packed(cell)) > 1]
    words = [cell for cell in long if len(cell) > 2 or cell >= _FIRST_IDEOGRAPH]  # two ideographs make a word
    are_cells = 2 * len(words) < len(cells) and all(len(packed(cell)) <= _LONGEST_CELL for cell in long)
    return cells if are_cells else []


def are_single(cells: list[str]) -> bool:
    """Whether at least half of the cells are single letters."""
    return 2 * sum(len(packed(cell)) == 1 for cell in cells[:_SAMPLE]) >= len(cells[:_SAMPLE])


def is_plain(cells: list[str]) -> bool:
    """Whether `letters` can hardly be anything but a row."""
    return len(cells) > 1 and are_single(cells)


def looks_spaced(texts: Sequence[str]) -> bool:
    """Whether the gaps in rows of letters are spacing. A few wide gaps are the holes of a packed grid."""
    return any(len(text.split()) > 2 or re.search(r"\S \S", text) for text in texts)


def style_of(texts: Sequence[str]) -> str:
    """How lines that are known to be a grid's rows are divided."""
    texts = [text.strip() for text in texts if text.strip()]
    rows = [letters(text, "spaced") for text in texts] if looks_spaced(texts) else []
    return delimiter_of(texts) or ("spaced" if all(rows) and any(map(is_plain, rows)) else "packed")


def split_rows(file: File, line: int, texts: Sequence[str], style: str) -> list[Row]:
    """The cells of each row, without labels or the indentation that all share. A hole is empty or a space."""
    if style == "bar" and not all(text.lstrip().startswith("|") for text in texts if text.strip()):
        texts = [f"|{text}|" for text in texts]  # the bars that begin some rows stand for holes, and are no frame
    if style in DELIMITERS:
        return _without_labels([split(text, style) for text in texts])
    texts = [text.rstrip(" \t,;").expandtabs() for text in texts]
    if style == "spaced":
        return _split_spaced(file, line, texts)
    texts = without_packed_labels(texts)
    indent = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
    return [packed(text[indent:]) for text in texts]


def width_of(rows: Sequence[Row]) -> int:
    return max(map(filled_length, rows), default=0)


def is_shaped(rows: Sequence[Row]) -> bool:
    """Whether a hole comes before a letter in some row, which no slip at a row's end would explain."""
    return any(" " in (filled := row[: filled_length(row)]) or (isinstance(row, list) and "" in filled) for row in rows)


def as_grid(file: File, line: int, rows: Sequence[Row], width: int = 0) -> Grid:
    """Rows of equal length: text where that keeps the cells apart, else lists."""
    rows = [row if isinstance(row, str) else [cell or " " for cell in row] for row in rows]
    width = width or width_of(rows)
    with file.blame(line):
        _limits.check_shape(len(rows), width, "the grid")
    if all(isinstance(row, str) or list(packed("".join(row))) == row for row in rows):
        return [
            (row if isinstance(row, str) else "".join(row)).rstrip() + " " * (width - filled_length(row))
            for row in rows
        ]
    return [[cell.strip() for cell in row[:width]] + [""] * (width - len(row)) for row in rows]


def _without_labels(rows: Sequence[Row]) -> list[Row]:
    has_top, has_side = find_labels(rows)
    return [row[has_side:] for row in rows[has_top:]]


def _split_spaced(file: File, line: int, texts: list[str]) -> list[Row]:
    """Cells with spaces between. Where rows differ, a cell's place on its line tells its column."""
    rows: list[Row] = [text.split() for text in texts]
    if (unlabelled := _without_labels(rows)) != rows and len(set(map(len, unlabelled))) == 1:
        return unlabelled
    indents = {len(text) - len(text.lstrip()) for text in texts if text}
    if len(indents) <= 1 and not any("  " in text.strip() for text in texts):
        return rows

    from wcwidth import wcswidth

    is_even = len(set(map(len, rows))) == 1
    has_one_slip = len(rows) > 2 and len(rows) - 1 in Counter(re.sub(r"\S+", "x", text) for text in texts).values()
    measures: list[Callable[[str], int]] = [lambda _: 1, lambda cell: len(packed(cell)), wcswidth]
    readings = [reading for measure in measures if (reading := _place(texts, measure))]
    if readings and readings.count(readings[0]) == len(readings) and not (is_even and has_one_slip):
        return readings[0]
    if is_even:
        return rows
    advice = "put commas between them, or use --cells packed if each space is a hole"
    raise file.error(line, f"the cells of this grid do not line up in columns; {advice}")


def _place(texts: list[str], measure: Callable[[str], int]) -> list[Row] | None:
    """The rows, if all cells fall on evenly spaced columns when each is as wide as `measure` says."""
    placed: list[dict[int, str]] = [{} for _ in texts]
    for text, cells in zip(texts, placed, strict=True):
        position = 0
        for gap, cell in re.findall(r"(\s*)(\S+)", text):
            cells[position + len(gap)] = cell
            position += len(gap) + max(1, measure(cell))
    columns = sorted(set().union(*placed))
    pitch = min((after - before for before, after in pairwise(columns)), default=2)
    if pitch < 2 or any((column - columns[0]) % pitch for column in columns):
        return None
    return [[cells.get(at, "") for at in range(columns[0], max(cells, default=0) + 1, pitch)] for cells in placed]
