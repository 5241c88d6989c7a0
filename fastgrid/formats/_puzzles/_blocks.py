"""Runs of typed lines that could be packed rows, and what their shapes show."""

from collections import Counter
from itertools import groupby, takewhile

from .._fields import is_blank, is_rule
from .._source import Line
from .._titles import is_heading
from .._word_lists._entries import (
    announces_words,
    has_dividers,
    is_list_item,
)
from . import _rows

WORDS_OR_ROWS = (
    "the lines from here could be words or rows; put 'Words:' above the words, wherever they are, "
    "or if the grid comes first give its height with --rows"
)
SAMPLE_ROWS = 50  # so many show what a large grid is like
SMALLEST_SURE_GRID = 4  # a side; a smaller rectangle is often words of one length


class TypedLine(Line):
    @property
    def width(self) -> int:
        """Its cells, if it is a packed row."""
        return len(_rows.packed(self.text.strip(" \t,;")))


Block = list[TypedLine]


def blocks_of(lines: Block) -> list[Block]:
    """The runs of lines that could be packed rows."""

    def could_be_row(index: int) -> bool:
        if (text := lines[index].text).isalpha():
            return True
        beside = [at for _, at in lines[max(0, index - 1) : index + 2] if len(at) == len(text) and at != text]
        if is_blank(text):  # a row of holes, between rows that have some
            return len(beside) == 2 and any(" " in other.rstrip() for other in beside)
        if is_rule(text):  # a row of filler, beside a row that has some
            return any(text[0] in other and not is_rule(other) for other in beside)
        is_list = has_dividers(text) or is_list_item(text) or (":" in text and announces_words(text))
        return not (is_list or is_heading(text))

    return [[lines[index] for index in run] for is_row, run in groupby(range(len(lines)), could_be_row) if is_row]


def widths_of(block: Block) -> set[int]:
    return {line.width for line in block}


def is_shaped(block: Block) -> bool:
    """Whether some lines are indented more than others, or have wide gaps, as no list of words does."""
    indents = {len(text) - len(text.lstrip()) for _, text in block}
    return len(indents) > 1 or any("  " in text.strip() for _, text in block)


def even_top(block: Block) -> Block:
    """The first lines, as far as they are equally wide."""
    return list(takewhile(lambda line: line.width == block[0].width, block))


def is_sure(block: Block) -> bool:
    """Whether a block is a grid beyond doubt."""
    widths = widths_of(block)
    return min(len(block), max(widths)) >= SMALLEST_SURE_GRID and (len(widths) == 1 or is_shaped(block))


def is_nearly_solid(block: Block) -> bool:
    """Whether a block is a solid grid beyond doubt, but perhaps for a slip in one row."""
    [(width, count)] = Counter(line.width for line in block).most_common(1)
    return min(width, count) >= SMALLEST_SURE_GRID and count >= len(block) - 1
