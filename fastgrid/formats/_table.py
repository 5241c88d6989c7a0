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

from .._errors import ParseError
from . import _fields, _titles
from ._excess import refuse_excess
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
    """A file whose next line is its first row. `cells` and `skip` are the caller's, and switch the guesses off.

    `shape` is the one that the grid must have, if the caller knows it.
    """

    def __init__(
        self, file: File, kind: Kind, cells: str | None, skip: int | None, shape: tuple[int, int] | None = None
    ) -> None:
        self.file, self._kind, self._shape = file, kind, shape
        self._may_have_title, self._may_advise = skip is None, skip != 0
        self.has_labels = False
        self.is_guess = cells is None
        self.titles: list[Line] = []
        self.label_columns = self.labelled_width = 0
        if listed := cells != "packed" and unwrap_list(file):
            cells, skip, self.is_guess = listed, 0, False
        self.opening = file.opening()
        self.style = cells or find_style([text for _, text in self.opening], kind)
        if skip is None:
            self._pass_titles()
        if kind.is_grid:
            self._pass_labels()
        filled = list(dropwhile(lambda line: is_blank(line.text), self.opening))
        may_have_size = kind.is_grid and not self.has_labels and skip is None
        self._size = _titles.size_line(filled, self.style) if may_have_size else None
        if self._size:
            self._pass(self._size)
            self._pass_titles()
            self._pass_labels()

    def refuse_excess(self) -> None:
        """Refuse a grid that is over the limit. Its rows have at least as many cells as its last one seen so far."""
        for _, text in self.opening[-1:]:
            is_packed = self.style == "packed"  # its spaces may be only spacing
            width = len(text) - text.count(" ") if is_packed else _fields.filled_length(split(text, self.style))
            refuse_excess(self.file, max(1, width - self.label_columns))

    def rows(self) -> Iterator[Row]:
        """The rows, less their labels. An empty line is no row, though a line of empty fields is.

        Nobody can see a stray tab, so a line of tabs must be as wide as a row.
        """
        fewest = len(split(self.opening[-1].text, "tab")) if self.opening and self.style == "tab" else 2
        for number, cells in records(self.file, self.file, self.style):
            if any(cells) or (len(cells) >= max(fewest, 2) and not self.label_columns):
                yield Row(number, cells[self.label_columns :])

    def drop_margin(self) -> None:
        """Take off the empty columns that a spreadsheet may have at the left, where no cell can be empty."""
        delimiter = DELIMITERS.get(self.style, "")
        margins = (len(text) - len(text.lstrip(delimiter)) for _, text in self.opening if not is_blank(text))
        if self.style != "bar" and (margin := delimiter * min(margins, default=0)):
            self.file.rewrite(lambda text: re.sub(f"(?m)^{margin}", "", text))

    def advice(self, line: int) -> str:
        """The end of a message about a line, if passing over the lines down to it would leave a sound table."""
        last = self._last_line_above_rows()
        return (
            f"; if the rows begin below line {last}, use {self._kind.flags}skip {last}"
            if last and line <= last and self._may_advise
            else ""
        )

    def declares(self, height: int, width: int) -> bool:
        """Whether the file's size, or the caller's shape, says that the grid is this one."""
        return self._shape == (height, width) or bool(self._size and _titles.size_fits(self._size.text, height, width))

    def declared_width(self, height: int) -> int | None:
        return _titles.declared_width(self._size.text, height) if self._size else None

    def check_widths(self, widths: Iterable[tuple[int, int]], advice: str = "") -> None:
        """Refuse rows, given by their lines and widths, that are not as wide as the first."""
        (first_line, first), *others = widths
        for line, width in others:
            if width != first:
                cause = f"this row has {width} cells, but the first has {first}"
                raise self.file.error(line, cause + (self.advice(first_line) or advice))

    def check_grid(self, lines: Sequence[int], width: int) -> None:
        """Hold the rows, given by their lines, against the size above them, and refuse an empty line among them."""
        skip = f"{self._kind.flags}skip"
        if (size := self._size) and not _titles.size_fits(size.text, len(lines), width):
            cause = f"this line gives a size, but there are {len(lines)} rows and {width} columns below it"
            sides = _titles.size_on(size.text)
            if last := self._last_line_above_rows():
                cause += self.advice(last)
            elif len(sides) == 1 or not {len(lines), width} & set(sides):  # else a row or a column is missing
                cause += f"; if it is a title, use {skip} {size.number}"
            raise self.file.error(size.number, cause)
        if self.declares(len(lines), width):
            return
        first_filled = next((number for number, text in self.opening if not is_blank(text)), 0)
        if self.titles and self.style in DELIMITERS and lines[0] < first_filled:
            cause = "this empty row could be cells, or a gap below the title"
            as_cells = f"use {skip} {lines[0] - 1} if it is the first of {len(lines):,} rows of {width:,} cells"
            as_gap = f"{skip} {lines[0]} if the grid is the {len(lines) - 1:,} below it"
            raise self.file.error(lines[0], f"{cause}; {as_cells}, or {as_gap}; else write . in every empty cell")
        gaps = [above + 1 for above, below in pairwise(lines) if below > above + 1]
        if 0 < len(gaps) < len(lines) - 1:  # else the file is double-spaced
            if lines[1] < gaps[-1] and gaps[0] < lines[-2]:  # one row alone is no second grid
                self._refuse_gap(next(gap for gap in gaps if gap > lines[1]))
            self.file.pass_over(gaps[0], "ignoring this empty line inside the grid; if it is a row, fill in its cells")

    def _refuse_gap(self, line: int) -> None:
        """An empty line inside a grid may divide two of them, unless the caller has named the style."""
        if self.is_guess:
            cause = f"this empty line divides the rows, as if there were two {self._kind.plural}"
            raise self.file.error(line, f"{cause}; give each its own file; if there is only one, delete the line")

    def _last_line_above_rows(self) -> int | None:
        """The last of some lines that are plainly no rows, if all below them are alike."""
        texts = {number: text.rstrip() for number, text in self.opening if not is_blank(text)}
        measure = len if self._kind.is_word else _fields.filled_length  # only symbols can be empty
        widths = {number: measure(split(text, self.style)) for number, text in texts.items()}
        [(usual, _)] = Counter([*reversed(widths.values())] or [0]).most_common(1)

        def is_no_row(number: int) -> bool:
            is_header = self.style == "packed" and _is_spaced_numbers(texts[number])
            is_size = "x" in texts[number].lower() and _titles.size_on(texts[number])
            if is_size or (is_header and not _is_spaced_numbers(texts[max(texts)])):
                return True
            others = "".join(text for line, text in texts.items() if line > number)
            if self.style == "packed" and all(symbol in others for symbol in set(texts[number]) - {" "}):
                return False  # a row that ends in empty cells
            return abs(widths[number] - usual) > 1  # a row may have a cell too many or too few

        above = list(takewhile(is_no_row, widths))
        below = list(widths.values())[len(above) :]
        is_sound = len(below) > 1 if self.style == "packed" else set(below) == {usual}
        return above[-1] if above and is_sound else None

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
            is_bare_comment = self.titles and _titles.continues_comment(self.titles[-1].text, text)
            if not (is_underline or is_bare_comment or self._is_title(text, rows)):
                is_divider = is_rule(text) or _titles.size_line(filled[filled.index(line) :], self.style)
                if self.titles and self.titles[-1].number == line.number - 1 and not is_divider:
                    self._refuse_if_like_row(self.titles[-1], row)
                break
            self.titles.append(self._pass(line))
        self.opening = self.opening or self.file.opening()  # titles may have filled it

    def _is_title(self, text: str, rows: list[str]) -> bool:
        if self._kind.is_word and self.style == "packed":
            return _titles.is_words_above_drawing(text, rows, self._kind.is_word)
        return _titles.is_words_above_cells(text, rows[-1], self.style, self._kind.is_cell)

    def _refuse_if_like_row(self, title: Line, row: str) -> None:
        line, text = title
        cells = split(text, self.style)
        if self.style == "packed":
            is_alike = (
                self._kind.has_letter_cells and " " not in cells and not (_titles.is_heading(text) or is_rule(text))
            )
        else:
            is_alike = self.style in DELIMITERS and any(map(is_number, cells))
        if is_alike and _fields.filled_length(cells) == _fields.filled_length(split(row, self.style)):
            raise self._row_or_not(line, f"{quote(text)} could be a row or a title")

    def _row_or_not(self, line: int, cause: str) -> ParseError:
        skip = f"{self._kind.flags}skip"
        return self.file.error(line, f"{cause}; {skip} {line - 1} makes it a row, and {skip} {line} passes over it")

    def _pass_labels(self) -> None:
        """Labels that are words, such as `,V1,V2`, have passed for a title already."""
        if self.style == "packed":
            return
        filled = [line for line in self.opening if not is_blank(line.text)]
        header = [split(text, self.style) for _, text in self.titles if not is_rule(text)][-1:]
        rows = [split(text, self.style) for _, text in filled if not is_rule(text)]
        has_top, has_side = (False, True) if header and all(find_labels(header + rows)) else find_labels(rows)
        self.has_labels, self.label_columns = has_top or has_side, int(has_side)
        if has_top or (has_side and header):
            self.labelled_width = _fields.filled_length(rows[0] if has_top else header[0]) - has_side
        if has_top:
            self.titles.append(self._pass(filled[1] if is_rule(filled[1].text) else filled[0]))
        if self._shape:  # it will show whether pandas' numbers are there
            return
        if not has_top and self._may_have_title and rows[1:] and _counts_from_zero(list(filter(None, rows[0])), 3):
            raise self._row_or_not(filled[0].number, "this line could be a row, or the numbers of the columns")
        if not has_side and self.is_guess and _counts_from_zero(["".join(row[:1]) for row in rows[has_top:]], 4):
            advice = f"delete it if it numbers the rows, or keep it with {self._kind.flags}cells {self.style}"
            raise self.file.error(filled[0].number, f"the first column counts up from 0; {advice}")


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


def _is_spaced_numbers(text: str) -> bool:
    return len(_fields.whole_numbers(text) or ()) > 1


def _underlines(text: str, row: str) -> bool:
    return set(text.strip()) in ({"-"}, {"="}) and text.strip()[0] not in row
