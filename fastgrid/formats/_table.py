"""The one reader of tables, which gives rows of cells to the others.

It judges a file by its opening lines, so that the rest can be streamed:

1. A nested list, pasted from any language, is the table of its innermost lists.
2. The delimiter is the first of tab, semicolon, comma, bar and space that divides most lines into cells. Where none
   does, the rows are packed, a character a cell.
3. A line above the rows is a title if it is made of words. Labels of the columns and a size are passed over too.
"""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple, TypeVar

from . import _fields
from ._fields import DELIMITERS, filled_length, is_lettering, is_number, is_numbering, split
from ._pasted_list import unwrap_list
from ._source import File, Line, quote

_Names = TypeVar("_Names")

_SAMPLE = 50  # so many rows, and so many cells of each, tell the delimiter


class Row(NamedTuple):
    number: int
    cells: list[str]


class Kind(NamedTuple):
    """What a reader's cells can be. That is all that differs from one table to another."""

    is_cell: Callable[[str], bool] = lambda field: not field or is_number(field)
    is_word: Callable[[str], bool] | None = None  # of a run of letters in packed rows; None if rows are never packed
    is_drawing: Callable[[str, str], bool] = lambda style, text: False  # whether this style's delimiters are cells
    fillers: str = ".-"  # the characters that a table of numbers may hold too
    is_grid: bool = True  # only a grid has labels or a size
    flags: str = "--"  # how the command's options for this file begin


class Table:
    """A file whose next line is its first row. `cells` and `skip` are the caller's, and switch the guesses off."""

    def __init__(self, file: File, kind: Kind, cells: str | None, skip: int | None) -> None:
        _fields.check_cell_style(cells)
        self.file, self._kind = file, kind
        self._may_have_title = skip != 0
        self.titles: list[Line] = []
        self._size_line: Line | None = None
        if listed := cells != "packed" and unwrap_list(file):
            cells, skip = listed, 0
        lines = file.opening()
        self.style = cells or _find_style([text for _, text in lines], kind)
        if skip is None:
            lines = self._below_titles(lines)
        self.label_columns = 0
        if kind.is_grid and self.style != "packed":
            lines = self._below_labels(lines)
        if kind.is_grid and skip is None and len(lines) > 1 and self._is_size(lines[0], lines[1], len(lines) - 1):
            self._size_line = lines.pop(0)
        self.opening = lines
        if above := [line.number for line in (*self.titles, self._size_line) if line]:
            file.take(max(above) - file.last_line)

    def rows(self) -> Iterator[Row]:
        """The rows, less their labels. An empty line is no row, though a line of empty fields is."""
        first, held = self.opening[0].number if self.opening else 0, []
        for number, cells in records(self.file, self.style):
            if number >= first and (any(cells) or (len(cells) > 1 and not self.label_columns)):
                held.append(Row(number, cells[self.label_columns :]))
            if any(cells) or self.style != "tab":  # nobody can see tabs below the last row
                yield from held
                held = []

    def advice(self, line: int, subject: str = "it") -> str:
        """The end of a message about a line that may be a title."""
        is_first = self._may_have_title and self.opening and line == self.opening[0].number
        return f"; if {subject} is a title, use {self._kind.flags}skip {line}" if is_first else ""

    def check_widths(self, widths: Iterable[tuple[int, int]], advice: str = "") -> None:
        """Refuse rows, given by their lines and widths, that are not as wide as the first."""
        (first_line, first_width), *others = widths
        for index, (line, width) in enumerate(others):
            if width != first_width:
                advice += "" if index else self.advice(first_line, "that")
                raise self.file.error(line, f"this row has {width} cells, but the first has {first_width}{advice}")

    def check_grid(self, lines: Sequence[int], width: int) -> None:
        """Hold the rows, given by their lines, against the size above them, and warn of a line dropped among them."""
        size = _fields.size_on(self._size_line.text) if self._size_line else []
        if self._size_line and (len(lines) not in size or max(size) < width * (len(size) - 1)):
            rows = dropwhile(lambda line: self.style == "packed" and _fields.whole_numbers(line.text), self.opening)
            raise self.file.error(
                self._size_line.number,
                f"this line gives a size, but there are {len(lines)} rows and {width} columns below it; "
                f"{self._kind.flags}skip {next(rows, self.opening[0]).number - 1} passes over such lines",
            )
        if self.titles and _fields.is_blank(self.opening[0].text) and lines[0] == self.opening[0].number:
            self.file.warn(lines[0], f"reading this empty row as cells{self.advice(lines[0])}")
        gaps = [above + 1 for above, below in pairwise(lines) if below > above + 1]
        if 0 < len(gaps) < len(lines) - 1:  # else the file is double-spaced
            self.file.warn(gaps[0], "ignoring this empty line inside the grid; if it is a row, fill in its cells")

    def _below_titles(self, lines: list[Line]) -> list[Line]:
        last = next((text for _, text in reversed(lines) if not _fields.is_blank(text)), "")
        first_row = 0
        for index, (number, text) in enumerate(lines):
            if _fields.is_blank(text):
                continue
            is_underline = first_row and _fields.is_rule(text) and (self.style != "packed" or _underlines(text, last))
            if not (is_underline or self._is_title(text, last)):
                break
            touches_rows = any(at == number + 1 and not _fields.is_rule(below) for at, below in lines[index + 1 :][:1])
            if touches_rows and not is_underline and self._could_be_row(text, last):
                advice = f"{self._kind.flags}skip {number - 1} makes it a row"
                self.file.warn(number, f"reading {quote(text)} as a title; {advice}")
            self.titles.append(Line(number, text))
            first_row = index + 1
        return lines[first_row:]

    def _is_title(self, text: str, row: str) -> bool:
        """Whether a line is made of words. One as wide as a packed `row` must also lack the symbols of a drawing."""
        if self._kind.is_word and self.style == "packed":
            has_word = any(map(self._kind.is_word, re.findall(r"[^\W\d_]{2,}", text)))
            if len(text.rstrip()) != len(row.rstrip()):
                return has_word or (_fields.is_heading(text) and any(map(str.isalpha, text)))
            return has_word and not re.search(r"[^\w ,:!?'()-]", text) and not set(text.upper()) <= set(row.upper())
        cells = [cell for cell in split(text, self.style) if cell]
        values = sum(map(self._kind.is_cell, cells))
        is_figures = any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
        if not cells or is_figures or _fields.FORMULA_ERROR.search(text):
            return False
        # A row with a slip in it must be refused, not dropped. So words must outnumber values, or lead a short line.
        is_short = 2 * values == len(cells) or len(cells) != filled_length(split(row, self.style))
        return 2 * values < len(cells) or (values < 3 and is_short and not self._kind.is_cell(cells[0]))

    def _could_be_row(self, title: str, row: str) -> bool:
        if self.style == "packed":
            return len(title.rstrip()) == len(row.rstrip()) and not _fields.is_heading(title)
        return self.style in DELIMITERS and any(map(is_number, split(title, self.style)))

    def _below_labels(self, lines: list[Line]) -> list[Line]:
        """Pass over the columns' letters or numbers, and the rows' numbers if the header leaves a corner for them."""
        filled = [line for line in lines if not _fields.is_blank(line.text)]
        if len(filled) < 2:
            return lines
        first, *others = (split(text, self.style) for _, text in filled)
        below = {cell for row in others for cell in row[:_SAMPLE] if cell}
        corner = int(not first[0] or not self._kind.is_cell(first[0]))
        names = first[corner : filled_length(first)]
        has_corner = corner or len(first) < len(others[0])
        counts_rows = is_numbering([row[0] for row in others], fewest=2)
        # Cells may count up or spell the alphabet by chance, so the rest of the table must show that these are labels.
        are_new = 2 * len(below & set(names)) < len(names) and not "".join(below).isalpha()
        is_mask = len(names) > 2 and set(map(_fields.number, below)) == {0, 1}
        is_numbered = is_numbering(names, fewest=2) and (is_mask or (has_corner and counts_rows))
        if is_numbered or (is_lettering(names, fewest=2) and are_new):
            self.titles += filled[: 2 if _fields.is_rule(filled[1].text) else 1]
            self.label_columns = int(has_corner and counts_rows)
            return lines[lines.index(self.titles[-1]) + 1 :]
        if self._may_have_title and _fields.number(first[0]) == 0 and is_numbering(names):
            line, flags = filled[0].number, self._kind.flags
            self.file.warn(line, f"reading this line as a row; if it numbers the columns, use {flags}skip {line}")
        header = split(self.titles[-1].text, self.style) if self.titles else []  # such as ",V1,V2"
        if len(header) == len(first) > 1 and (header[0] == "" or is_numbering(header[1:])) and all(header[1:]):
            self.label_columns = int(is_numbering([row[0] for row in (first, *others)], fewest=2))
        return lines

    def _is_size(self, line: Line, below: Line, height: int) -> bool:
        """Whether a line of one or two numbers is unlike the row below it."""
        size = _fields.size_on(line.text)
        if len(size) not in (1, 2):
            return False
        has_digits = any(map(str.isdigit, below.text))
        if len(split(line.text, self.style)) != len(split(below.text, self.style)):
            return max(size) > 1 or (len(size) == 1 and not has_digits)
        is_unlike = not has_digits or (" " in line.text.strip() and " " not in below.text)
        return is_unlike and len(size) == 2 and height in size


def records(file: File, style: str) -> Iterator[Row]:
    """The fields of each line, or of several lines where a quoted field runs on."""
    if style not in DELIMITERS:
        yield from (Row(number, split(text, style)) for number, text in file)
        return
    texts = (_fields.unframed(text, style) + "\n" for _, text in file)
    number = file.last_line + 1
    try:
        for fields in csv.reader(texts, delimiter=DELIMITERS[style], skipinitialspace=True):
            if fields and fields[-1].endswith("\n") and not file.waiting():
                raise file.error(number, "a quotation mark on this line is never closed")
            yield Row(number, list(map(str.strip, fields)))
            number = file.last_line + 1
    except csv.Error as error:
        raise file.error(number, f"this line cannot be divided into cells: {error}") from None


def find_header(
    lines: Iterable[Line], cells: str | None, recognise: Callable[[list[str]], _Names | None]
) -> tuple[Line, str, _Names] | None:
    """The first line that names columns, the style that divides it, and what `recognise` makes of the names."""
    for line in lines:
        for style in [cells] if cells else [*DELIMITERS, "spaced"]:
            if (names := recognise(split(line.text.removeprefix("# "), style))) is not None:
                return line, style, names
    return None


def _find_style(texts: list[str], kind: Kind) -> str:
    texts = texts[-_SAMPLE:]
    for style in (*DELIMITERS, "spaced"):
        share = 1 if style == "spaced" else 0.75  # of a row's fields must be cells: a slip does not hide a delimiter
        rows, others = list[list[str]](), 0
        for text in texts:
            if len(row := split(text, style)[:_SAMPLE]) > 1 and sum(map(kind.is_cell, row)) >= share * len(row):
                rows.append(row)
            elif rows or not _fields.has_prose(text):  # a title has no say
                others += style == "spaced" or not _fields.is_rule(text)
        divides = any(any(row[1:]) for row in rows) if style == "tab" else rows  # tabs may only trail the lines
        if not divides or len(rows) < others + (len(split(texts[-1], style)) < 2):
            continue
        cells = [cell for row in rows for cell in row]
        numbers = sum(map(is_number, cells))
        is_numeric = numbers and 2 * sum(is_number(cell) or cell[:1] in kind.fillers for cell in cells) >= len(cells)
        if (style != "spaced" or is_numeric) and not kind.is_drawing(style, " ".join(cells)):
            return style
    return "packed" if kind.is_word else "spaced"


def _underlines(text: str, row: str) -> bool:
    return set(text.strip()) in ({"-"}, {"="}) and text.strip()[0] not in row
