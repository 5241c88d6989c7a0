"""Puzzles that begin with their size, alone or many after a count, as judges set them."""

from collections.abc import Iterator
from itertools import islice, pairwise

from ... import _limits
from .._fields import DIVIDED_STYLES, filled_length, is_blank, is_rule, whole_numbers
from .._labels import is_numbering
from .._source import File, Line, quote
from .._titles import is_heading, size_on
from .._word_lists._entries import announces_words, list_lines, without_heading
from .._word_lists._parsing import parse_counted_words, parse_words
from . import _rows
from ._lists import without_notes
from ._puzzle import PUZZLE_NUMBER, Grid, Hints, Puzzle, without_answer_key

_PITCHES = {"packed": 1, "spaced": 2}  # the characters that a cell takes
_MOST_EMPTY_COLUMNS = 100  # more than any shaped puzzle has; a size cannot make a few letters into a huge grid


def find_size(opening: list[Line]) -> list[Line]:
    """The size that these first filled lines have above any row, after the count of puzzles if there is one."""
    for index, (_, text) in enumerate(opening):
        if len(size := size_on(text)) > 1:
            below = "".join(text for _, text in opening[index + 1 : index + 2])
            is_row = 0 < max(size) < 10 and whole_numbers(text) and len(whole_numbers(below) or []) == len(size)
            if is_row or (is_numbering(list(map(str, size))) and max(_divided_widths(below), default=0) > 2):
                return []  # it is a row of digits, or numbers the columns
            has_count = index > 0 and len(size_on(opening[index - 1].text)) == 1
            return opening[index - has_count : index + 1]
        if _divided_widths(text) and (index or not "".join(text.split()).isalpha()):  # else perhaps a spaced-out title
            break
    return []


def read(file: File, lines: Iterator[Line], hints: Hints) -> Iterator[Puzzle]:
    filled = (line for line in lines if not is_blank(line.text))
    first = next(filled)
    expected = count[0] if len(count := size_on(first.text)) == 1 else None
    size: Line | None = first if expected is None else next(filled)
    found = 0
    while size and (not found or any(size_on(size.text)[:2])):
        if found == expected:
            raise file.error(size.number, f"line {first.number} counts {expected} puzzles, but here is another")
        grid, listed, following = _read_grid(file, lines, size, hints), [], None
        for line in filled:
            if not line.text.isalpha() and len(size_on(line.text)) > 1:
                following = line
                break
            listed.append(line)
        if following and listed and PUZZLE_NUMBER.match(listed[-1].text):
            listed.pop()
        yield Puzzle(grid, tuple(_read_list(file, listed, size, grid, hints)), size.number)
        size, found = following, found + 1
    if expected is not None and found < expected:
        raise file.error(file.last_line, f"the file ends after {found} of its {expected} puzzles")


def _divided_widths(text: str) -> list[int]:
    """The number of cells on a line, in each style that makes it plainly a row."""
    return [len(cells) for style in DIVIDED_STYLES if _rows.is_plain(cells := _rows.letters(text, style))]


def _read_grid(file: File, lines: Iterator[Line], size: Line, hints: Hints) -> Grid:
    height, width, *count = size_on(size.text)
    with file.blame(size.number):
        _limits.check_shape(height, width, "the grid")
    candidates = (line for line in lines if line.text.isalpha() or _is_row(line.text, width))
    taken = list(islice(candidates, height))
    if len(taken) < height:
        raise file.error(file.last_line, f"the file ends after {len(taken)} of the grid's {height} rows")
    texts = [text for _, text in taken]
    if (
        not hints.cells
        and set(map(len, texts)) == {width}
        and (joined := "".join(texts)).isascii()
        and joined.isalpha()
    ):
        return texts

    style = hints.cells or _rows.style_of(texts)
    if style in _PITCHES and not hints.cells:  # the size may show which of the two it is
        is_spaced = style == "spaced" or any(len(text.split()) == width > 1 for text in texts)
        style = "spaced" if is_spaced and max(len(_rows.packed(text.rstrip())) for text in texts) != width else "packed"
    rows = _rows.split_rows(file, size.number + 1, texts, style)
    if len(rows) < height:  # the first line only labels the columns
        taken += islice(candidates, 1)
        rows = _rows.split_rows(file, size.number + 1, texts := [text for _, text in taken], style)
        if len(rows) != height:
            raise file.error(taken[-1].number, f"expected the last of the {height} rows that line {size.number} says")
        del taken[0]
    gaps = [above + 1 for (above, _), (below, _) in pairwise(taken) if below > above + 1]
    if _rows.is_shaped(rows) and 0 < len(gaps) < height - 1:  # else it is double-spaced
        advice = "fill it out with spaces if it is, and delete it if not"
        raise file.error(gaps[0], f"this line of a shaped grid could be a row of holes; {advice}")
    is_padded = len(set(map(len, texts))) == 1 and len({len(text.rstrip()) for text in texts}) > 1
    may_be_short = hints.cells or _rows.is_shaped(rows) or is_padded
    if may_be_short and style in _PITCHES:  # the width shows whether indentation is columns of holes
        indent = min(len(text) - len(text.lstrip(" ")) for text in texts) // _PITCHES[style]
        rows = [[""] * min(indent, width - _rows.width_of(rows)) + list(row) for row in rows] if indent else rows
    fewest = width - _MOST_EMPTY_COLUMNS if _rows.width_of(rows) < width - _MOST_EMPTY_COLUMNS else 0
    for (number, text), row in zip(taken, rows, strict=False):
        is_word = len(row) == 1 and len(row[0]) > 2 and max(map(len, rows[0]), default=0) < 2
        is_count = text.strip().isdigit() and not any(map(str.isdigit, rows[0]))
        if len(row) < (fewest if may_be_short else width) or filled_length(row) > width or is_word or is_count:
            cells = filled_length(row)
            cause = f"expected a row of {width} cells, as line {size.number} says, but {quote(text)} has {cells}"
            if cells == height and len(set(map(filled_length, rows[:width]))) == 1 and not count:
                cause += f"; the height comes first, and --skip {size.number} ignores the size"
            cause += "; the words belong below the grid" if count and number == taken[0].number else ""
            raise file.error(number, cause + ("; if its end is holes, name the style with --cells" * (cells < width)))
    return _rows.as_grid(file, size.number, rows, width)


def _is_row(text: str, width: int) -> bool:
    """Whether a line is a row. An empty line, a rule or a heading is one only if it is as wide as the grid."""
    if is_blank(text):
        return len(text) >= width or 0 < len(text.strip(" ")) == width - 1
    is_label = is_heading(text) and not _divided_widths(text) and text.strip() != text.strip().upper()
    return not is_label and (not is_rule(text) or len(text.strip()) == width)


def _read_list(file: File, lines: list[Line], size: Line, grid: Grid, hints: Hints) -> list[str]:
    height, width, *counts = size_on(size.text)
    is_digits, counted_on = all(map(str.isdigit, grid[0])), size.number
    if not all(text.isalnum() for _, text in lines):
        lines = without_notes(file, without_answer_key(file, [size, *lines])[1:], hints)
    elif not counts and "".join(words := [text for _, text in lines]).isalpha() and not announces_words(words[0]):
        return parse_words(file, lines, hints.phrases)  # as judges have them
    headed = lines
    if not counts and (lines := list_lines(without_heading(lines))):
        number, text = lines[0]
        if len(counts := size_on(text)) == 1 and (not is_digits or counts[0] == len(lines) - 1):
            counted_on = lines.pop(0).number
        elif not counts:  # a row too many must not pass for a word: its cells show it, or a count that comes after it
            has_count = any(below == str(len(lines) - at) for at, (_, below) in enumerate(lines, 1))
            if (len(text) == width and has_count) or (len(text) > width > 2 and width in _divided_widths(text)):
                raise file.error(number, f"the grid has more than the {height} rows that line {size.number} says")
        else:
            counts = []  # it is a number to be found
    if not counts:
        return parse_counted_words(file, headed, hints.phrases, grid)
    count = counts[0]
    words = parse_words(file, lines, hints.phrases, count)
    if count == len(words) - 1:
        words = parse_words(file, without_heading(lines), hints.phrases, count)
    if count != len(words):
        raise file.error(counted_on, f"this line counts {count} words, but the list has {len(words)}")
    return words
