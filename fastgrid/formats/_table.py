"""The one reader of tables, which gives rows of cells to the others.

It judges a file by its opening lines, so that the rest can be streamed:

1. A nested list, pasted from any language, is the table of its innermost lists.
2. `_style` finds how its lines divide into cells.
3. A title and a size, as `_titles` knows them, are passed over, and so are the labels that `_labels` finds.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile
from typing import Generic, NamedTuple, TypeVar

from . import _fields, _titles
from ._fields import DELIMITERS, is_blank, is_number, is_rule, split
from ._labels import find_labels, is_numbering
from ._pasted_list import unwrap_list
from ._source import File, Line, quote
from ._style import Kind, find_style

_Names = TypeVar("_Names")


class Row(NamedTuple):
    number: int
    cells: list[str]


class Header(NamedTuple, Generic[_Names]):
    """A line that names columns, the style that divides it, and what its reader makes of the names."""

    line: Line
    style: str
    names: _Names


class Table:
    """A file whose next line is its first row. `cells` and `skip` are the caller's, and switch the guesses off."""

    def __init__(self, file: File, kind: Kind, cells: str | None, skip: int | None) -> None:
        self.file, self._kind = file, kind
        self._may_have_title = skip != 0
        self.is_guess = cells is None
        self.titles: list[Line] = []
        self.label_columns = 0
        if listed := cells != "packed" and unwrap_list(file):
            cells, skip = listed, 0
        self.opening = file.opening()
        self.style = cells or find_style([text for _, text in self.opening], kind)
        if skip is None:
            self._pass_titles()
        has_labels = kind.is_grid and self._pass_labels()
        filled = list(dropwhile(lambda line: is_blank(line.text), self.opening))
        self._size = _titles.size_line(filled, self.style) if kind.is_grid and not has_labels and skip is None else None
        if self._size:
            self._pass(self._size)
            self._pass_titles()
            self._pass_labels()

    def rows(self) -> Iterator[Row]:
        """The rows, less their labels. An empty line is no row, though a line of empty fields is."""
        first, held = self.opening[0].number if self.opening else 0, []
        for number, cells in records(self.file, self.file, self.style):
            if number >= first and (any(cells) or (len(cells) > 1 and not self.label_columns)):
                held.append(Row(number, cells[self.label_columns :]))
            if any(cells) or self.style != "tab":  # nobody can see tabs below the last row
                yield from held
                held = []

    def drop_margin(self) -> None:
        """Take off the empty columns that a spreadsheet may have at the left, where no cell can be empty."""
        delimiter = DELIMITERS.get(self.style, "")
        margins = (len(text) - len(text.lstrip(delimiter)) for _, text in self.opening if not is_blank(text))
        if self.style != "bar" and (margin := delimiter * min(margins, default=0)):
            self.file.rewrite(lambda text: re.sub(f"(?m)^{margin}", "", text))

    def advice(self, line: int) -> str:
        """The end of a message about the first row, or about one with only lines of quite other widths above it."""
        widths = {number: len(split(text, self.style)) for number, text in self.opening if not is_blank(text)}
        [(usual, _)] = Counter([*reversed(widths.values())] or [0]).most_common(1)
        above = list(takewhile(lambda number: abs(widths[number] - usual) > 1, widths)) or list(widths)[:1]
        first_row = next((number for number in widths if widths[number] == usual), 0)
        if line > first_row or not self._may_have_title:
            return ""
        return f"; if the rows begin below line {above[-1]}, use {self._kind.flags}skip {above[-1]}"

    def check_widths(self, widths: Iterable[tuple[int, int]], advice: str = "") -> None:
        """Refuse rows, given by their lines and widths, that are not as wide as the first."""
        (_, first), *others = widths
        for line, width in others:
            if width != first:
                cause = f"this row has {width} cells, but the first has {first}"
                raise self.file.error(line, cause + advice + self.advice(line))

    def check_grid(self, lines: Sequence[int], width: int) -> None:
        """Hold the rows, given by their lines, against the size above them, and warn of a line dropped among them."""
        if (size := self._size) and not _titles.size_fits(size.text, len(lines), width):
            rows = dropwhile(lambda line: self.style == "packed" and _fields.whole_numbers(line.text), self.opening)
            cause = (
                f"this line gives a size, but there are {len(lines)} rows and {width} columns below it; "
                f"{self._kind.flags}skip {next(rows, self.opening[0]).number - 1} passes over such lines"
            )
            if self.style not in DELIMITERS or is_number(split(size.text, self.style)[0]):  # a row may be missing
                raise self.file.error(size.number, cause)
            self.file.warn(size.number, cause)  # it is not written as the table is, so it may be a title
        if self.titles and is_blank(self.opening[0].text) and lines[0] == self.opening[0].number:
            advice = f"if it belongs to the title, use {self._kind.flags}skip {lines[0]}"
            self.file.warn(lines[0], f"reading this empty row as cells; {advice}")
        gaps = [above + 1 for above, below in pairwise(lines) if below > above + 1]
        if 0 < len(gaps) < len(lines) - 1:  # else the file is double-spaced
            self.file.warn(gaps[0], "ignoring this empty line inside the grid; if it is a row, fill in its cells")

    def _pass(self, line: Line) -> Line:
        """Move on to below a line of the opening."""
        self.file.take(line.number - self.file.last_line)
        self.opening = [below for below in self.opening if below.number > line.number]
        return line

    def _pass_titles(self) -> None:
        filled = [line for line in self.opening if not is_blank(line.text)]
        rows = [text for _, text in filled[len(filled) // 2 :]]  # a title is the lesser part of a file
        for line in filled:
            text, row = line.text, rows[-1]
            is_underline = self.titles and is_rule(text) and (self.style != "packed" or _underlines(text, row))
            if not (is_underline or self._is_title(text, rows)):
                if self.titles and self.titles[-1].number == line.number - 1 and not is_rule(text):
                    self._warn_if_like_row(self.titles[-1], row)
                break
            self.titles.append(self._pass(line))
        self.opening = self.opening or self.file.opening()  # titles may have filled it

    def _is_title(self, text: str, rows: list[str]) -> bool:
        if self._kind.is_word and self.style == "packed":
            return _titles.is_words_above_drawing(text, rows, self._kind.is_word)
        return _titles.is_words_above_cells(text, rows[-1], self.style, self._kind.is_cell)

    def _warn_if_like_row(self, title: Line, row: str) -> None:
        line, text = title
        if self.style == "packed":
            is_alike = len(text.rstrip()) == len(row.rstrip()) and not (_titles.is_heading(text) or is_rule(text))
        else:
            is_alike = self.style in DELIMITERS and any(map(is_number, split(text, self.style)))
        if is_alike:
            self.file.warn(line, f"reading {quote(text)} as a title; {self._kind.flags}skip {line - 1} makes it a row")

    def _pass_labels(self) -> bool:
        """Whether there are labels. Those that are words, such as `,V1,V2`, have passed for a title already."""
        if self.style == "packed":
            return False
        filled = [line for line in self.opening if not is_blank(line.text)]
        header = [split(text, self.style) for _, text in self.titles if not is_rule(text)][-1:]
        rows = [split(text, self.style) for _, text in filled if not is_rule(text)]
        has_top, has_side = (False, True) if header and all(find_labels(header + rows)) else find_labels(rows)
        self.label_columns = int(has_side)
        if has_top:
            self.titles.append(self._pass(filled[1] if is_rule(filled[1].text) else filled[0]))
        elif self._may_have_title and rows[1:] and _counts_from_zero(rows[0][:3], 3):
            line, flags = filled[0].number, self._kind.flags
            self.file.warn(line, f"reading this line as a row; if it numbers the columns, use {flags}skip {line}")
        if not has_side and self.is_guess and _counts_from_zero(["".join(row[:1]) for row in rows], 4):
            advice = f"delete it if it numbers the rows, or confirm this with {self._kind.flags}cells"
            self.file.warn(filled[0].number, f"reading the first column as cells; {advice}")
        return has_top or has_side


def records(file: File, lines: Iterable[Line], style: str) -> Iterator[Row]:
    """The fields of each line, or of several lines where a quoted field runs on."""
    if style not in DELIMITERS:
        yield from (Row(number, split(text, style)) for number, text in lines)
        return
    numbers: list[int] = []  # the lines of the record that is being read

    def texts() -> Iterator[str]:
        for number, text in lines:
            numbers.append(number)
            yield _fields.unframed(text, style) + "\n"
        if numbers:
            raise file.error(numbers[0], "a quotation mark on this line is never closed")

    try:
        for fields in csv.reader(texts(), delimiter=DELIMITERS[style], skipinitialspace=True):
            yield Row(numbers[0], list(map(str.strip, fields)))
            numbers.clear()
    except csv.Error as error:
        raise file.error(numbers[0], f"this line cannot be divided into cells: {error}") from None


def find_header(
    lines: Iterable[Line], styles: Sequence[str], recognise: Callable[[list[str]], _Names | None]
) -> Header[_Names] | None:
    """The first line whose fields `recognise` knows, in one of these styles."""
    for line in lines:
        for style in styles:
            if (names := recognise(split(line.text.removeprefix("# "), style))) is not None:
                return Header(line, style, names)
    return None


def _counts_from_zero(cells: list[str], fewest: int) -> bool:
    """pandas numbers rows and columns so."""
    return is_numbering(cells, fewest) and _fields.number(cells[0]) == 0


def _underlines(text: str, row: str) -> bool:
    return set(text.strip()) in ({"-"}, {"="}) and text.strip()[0] not in row
