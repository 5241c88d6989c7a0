"""Tables of numbers. NumPy parses them a block at a time, and a block that it refuses is read cell by cell."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._fields import DELIMITERS, filled_length, is_blank, number, split, unframed
from ._source import quote
from ._table import Table, records


class Block(NamedTuple):
    lines: Sequence[int]
    values: NDArray[np.float64]


class Columns(NamedTuple):
    """The columns that are wanted, the numbers of cells that a row may have, and what to say of another row."""

    wanted: Sequence[int]
    widths: range
    expected: str


def number_blocks(table: Table, columns: Columns | None = None, noun: str = "a number") -> Iterator[Block]:
    """The values of some columns, or of all that the first row fills."""
    file, style = table.file, table.style
    if style == "packed":
        file.rewrite(lambda text: " ".join(text))
    rows = [split(text, style) for _, text in table.opening if not is_blank(text)]
    if not rows:
        return
    margin = min(next((at for at, cell in enumerate(row) if cell.strip()), 0) for row in rows)
    first, width = max(margin, table.label_columns), filled_length(rows[0])
    columns = columns or Columns(range(first, width), range(width, width + 1), "")
    style = "spaced" if style == "packed" else style
    marks: set[str] = set()
    while text := file.waiting():
        start, count = file.last_line + 1, text.count("\n")
        if style != "comma" and not columns.expected:
            _note_decimal_marks(table, text, marks)
        block = _parse_plainly(text.replace(",", ".") if "," in marks else text, start, style, columns, margin)
        if block is not None:
            file.skip(len(text), count)
        yield block or _parse_carefully(table, start + count - 1, style, columns, margin, "," in marks, noun)


def _note_decimal_marks(table: Table, text: str, marks: set[str]) -> None:
    """Where commas divide no cells they are decimal commas, and beside those `1.000` could be one or a thousand."""

    def first(pattern: str) -> tuple[int, str]:
        found = re.search(pattern, text)
        assert found
        before, after = (
            re.split(r"[\s;|]", part) for part in (text[: found.start()][-40:], text[found.start() :][:40])
        )
        return table.file.last_line + 1 + text.count("\n", 0, found.start()), before[-1] + after[0]

    if "," not in marks and "," in text and not re.search(r",(?!\d{3}\b)|\b0,", text):
        line, field = first(",")
        table.file.warn(line, f"reading the comma of {quote(field)} as a decimal point; write thousands without one")
    marks |= {mark for mark in ".," if mark in text}
    if len(marks) == 2:
        line, field = first(r"\." if "." in text else ",")
        raise table.file.error(line, f"expected a number, found {quote(field)}: this table has both . and , in numbers")


def _parse_plainly(text: str, start: int, style: str, columns: Columns, margin: int) -> Block | None:
    delimiter = DELIMITERS.get(style)
    texts = text.split("\n")[:-1]
    if style == "bar" or (delimiter and f"{delimiter}\n" in text):
        texts = [unframed(line, style).rstrip(f" {delimiter}") for line in texts]
    lines: Sequence[int] = range(start, start + len(texts))
    if not all(texts):
        lines, texts = [line for line, text in zip(lines, texts, strict=True) if text], list(filter(None, texts))
    if not any(map(str.strip, texts)):
        return None
    with suppress(ValueError):
        if len(columns.widths) == 1 and not margin:  # NumPy checks the widths only if it reads every column
            values = np.loadtxt(texts, delimiter=delimiter, comments=None, quotechar='"', ndmin=2)
            if values.shape == (len(lines), columns.widths[0]):
                return Block(
                    lines,
                    values
                    if len(columns.wanted) == values.shape[1] and not columns.expected
                    else values[:, columns.wanted],
                )
        elif '"' not in text and not margin and all(len(line.split(delimiter)) in columns.widths for line in texts):
            return Block(lines, np.loadtxt(texts, delimiter=delimiter, comments=None, usecols=columns.wanted, ndmin=2))
    return None


def _parse_carefully(
    table: Table, last_line: int, style: str, columns: Columns, margin: int, has_commas: bool, noun: str
) -> Block:
    file, lines, values = table.file, [], []
    for line, cells in records(file, style):
        if width := filled_length(cells):
            if width not in columns.widths and columns.expected:
                raise file.error(line, f"this row has {width} cells, but {columns.expected}{table.advice(line)}")
            if not columns.expected:
                table.check_width(line, width - (0 if any(cells[:margin]) else margin), columns.widths[0] - margin)
            row = [number(cells[at].replace(",", ".") if has_commas else cells[at]) for at in columns.wanted]
            if None in row:
                field = cells[columns.wanted[row.index(None)]]
                raise file.error(line, f"expected {noun}, found {quote(field)}{table.advice(line)}")
            lines.append(line)
            values.append(row)
        if file.last_line >= last_line:
            break
    return Block(lines, np.array(values, np.float64).reshape(len(lines), len(columns.wanted)))
