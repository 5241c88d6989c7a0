"""Find a grid of packed rows among typed lines, though they look just like words and titles.

The grid is the first block of lines that is no title or list. Lines at its ends that are unlike the rows come off, and
it goes on over empty lines while the blocks are alike.
"""

import re
from collections.abc import Iterable
from itertools import takewhile

from .._fields import is_blank, is_rule
from .._source import File, quote
from .._titles import has_own_case, is_heading
from .._word_lists._entries import (
    announces_words,
    entries_on,
    has_dividers,
    is_marked_item,
)
from ._blocks import (
    SAMPLE_ROWS,
    WORDS_OR_ROWS,
    Block,
    TypedLine,
    blocks_of,
    even_top,
    is_nearly_solid,
    is_shaped,
    is_sure,
    widths_of,
)
from ._puzzle import Hints

USUAL_TITLE = re.compile(r"\s*(?:word (?:search|find)\b|(?:wordsearch|puzzle)[ #]+\d)|.*\w: *_{3}", re.IGNORECASE)
_MOST_TITLES = 4


def holds_any(row: str, words: Iterable[str]) -> bool:
    """Whether some word can be read along a row, in either direction."""
    letters = f"{row} {row[::-1]}".casefold()
    return any(word.strip().casefold() in letters for word in words)


def packed_grid(file: File, lines: Block, hints: Hints) -> Block:
    if hints.cells not in (None, "packed"):
        raise file.error(None, f"no row is divided as --cells {hints.cells} says")
    blocks = blocks_of(lines)
    if hints.skip is None:
        blocks = [block for block in blocks if not all(_is_prose(text) for _, text in block)]
        blocks = [block for block in blocks[:_MOST_TITLES] if not _is_announced(lines, block)] + blocks[_MOST_TITLES:]
        for _ in range(_MOST_TITLES):
            if len(blocks) > 1 and _is_above_grid(lines, *blocks):
                del blocks[0]
            elif blocks[1:] and not (hints.rows or hints.cells) and _could_be_swapped(*blocks[:2]):
                raise file.error(blocks[0][0].number, WORDS_OR_ROWS)
            elif blocks and len(blocks[0]) > 1 and _is_title(file, blocks[0][0], blocks[0][1:], blocks[1:2]):
                del blocks[0][0]
            else:
                break
    if not blocks:
        raise file.error(None, "no grid found; say how its rows are divided with --cells, or where it is with --skip")
    grid = blocks[0]
    if hints.rows is not None:
        return grid
    below = lines[lines.index(grid[-1]) + 1 :]
    has_list = any(has_dividers(text) or announces_words(text) for _, text in lines[: lines.index(grid[0])])
    rows = _without_words(file, grid, has_list or not all(is_blank(t) or is_rule(t) for _, t in below), hints)
    return rows if len(rows) < len(grid) else grid + _further_rows(grid, below, has_list or hints.has_words)


def _could_be_swapped(block: Block, below: Block) -> bool:
    """Whether a block is ragged or numbered as a list of words is, and the one below it as solid as a grid."""
    has_title = _is_prose(block[0].text) or (len(block) > 1 and _has_own_style(block[0], block[1:]))
    is_ragged = len(widths_of(block)) > 1 and not (is_shaped(block) or has_title or is_sure(block[1:]))
    is_marked = len(block) > 1 and all(is_marked_item(text) for _, text in block)
    return (is_marked or is_ragged) and is_sure(below) and not _has_wide_gaps(below)


def _has_wide_gaps(block: Block) -> bool:
    """Whether some line has several spaces inside it, as words in columns have."""
    return any("  " in text.strip() for _, text in block)


def _is_capitalised(block: Block) -> bool:
    """Whether each line has a capital and then small letters, as words may have and rows have not."""
    return all(text.istitle() and not text.isupper() for _, text in block)


def _is_prose(text: str) -> bool:
    """Whether a line is several words in mixed case, a usual title, or a form to fill in."""
    words = text.split()
    has_word = any(len(word) > 2 and word[1:].islower() for word in words)
    return (has_word and len(words) > 1 and not text.islower()) or USUAL_TITLE.match(text) is not None


def _has_own_style(line: TypedLine, rows: Block) -> bool:
    """Whether a line has a letter case, digits or marks that the rows lack."""
    text, others = line.text.strip(), "".join(text.replace(" ", "") for _, text in rows[:SAMPLE_ROWS])
    has_marks = others.isalpha() and re.search(r"^\d+$| \d|[!?():]", text) is not None
    return has_marks or has_own_case(text, others)


def _is_divider(text: str) -> bool:
    """Whether a line ends a grid beyond doubt: a rule, a heading, or several words."""
    return is_rule(text) or is_heading(text) or announces_words(text) or has_dividers(text)


def _is_announced(lines: Block, block: Block) -> bool:
    above = next((text for _, text in reversed(lines[: lines.index(block[0])]) if not is_blank(text)), "")
    return is_heading(above) and announces_words(above)


def _is_above_grid(lines: Block, block: Block, below: Block, *others: Block) -> bool:
    """Whether a block is a title or a list, with the grid still to come."""
    last, widths = (below, *others)[-1], widths_of(block)
    if len(block) > 1 and _is_capitalised(block) and not _is_capitalised(below) and is_nearly_solid(below):
        return True
    if len(block) > 1:  # these are words only if the last block is larger, with room for each
        is_list_below = len(widths_of(last)) > 1 or all(is_marked_item(text) for _, text in last)
        is_above_columns = is_nearly_solid(block) and _has_wide_gaps(last)
        if (is_sure(block) and len(widths) == 1 and is_list_below) or is_above_columns:
            return False
        is_marked = all(is_marked_item(text) for _, text in block)
        sizes = [len("".join(entries_on(line.text.strip(), None))) if is_marked else line.width for line in block]
        room = max(widths_of(last)) - 1 if len(set(sizes)) == 1 else max(len(last), *widths_of(last))
        has_room = room >= max(sizes) and not announces_words(last[0].text)
        is_larger = sum(line.width for line in last) > sum(sizes)
        return has_room and is_larger and is_sure(last) and not is_shaped(block)
    # A line alone is a title, unless it is the first row of a spread-out grid, or one row that holds a word below it.
    top = below[1:3] if below[0].text.strip().isdigit() else below[:2]  # the grid's height may come first
    is_grid = len(below) > 1 and (len(widths_of(top)) == 1 or any(" " in text for _, text in below))
    is_grid = is_grid or is_nearly_solid(below)
    goes_on = widths_of(below) == widths != {len(below)} and not is_rule(lines[lines.index(block[0]) + 1].text)
    holds_a_word = not is_shaped(below) and holds_any(block[0].text, (text for _, text in below))
    if others:
        is_unlike = _has_own_style(block[0], below) or _is_capitalised(below) or is_marked_item(below[0].text)
        return (is_unlike or not goes_on) and (is_grid or not holds_a_word)
    return is_grid and not holds_a_word


def _is_title(file: File, line: TypedLine, below: Block, further: list[Block]) -> bool:
    """Whether a line is a title, though nothing divides it from the rows. One that could be a row is refused.

    `--skip` would make the lines `below` it the grid, so that is no advice if a `further` block could be.
    """
    text, top = line.text.strip(), below[:2]
    has_gaps = any(" " in row.strip() for _, row in even_top(below))
    is_solid = len(top) > 1 and len(widths_of(top)) == 1 and not (is_shaped(below) or has_gaps)
    has_own_style = _has_own_style(line, top)
    juts_out = " " in text and line.width > max(widths_of(below)) + 2  # a shape widens by a cell on each side
    excess = abs(line.width - top[0].width)  # a row may have a letter too many or too few
    is_capitalised_row = not excess and " " not in text and top[0].text.islower() and text.istitle()
    if (has_own_style and not is_capitalised_row) or _is_prose(text) or juts_out:
        return True
    if is_solid and excess > 1:
        if text.isalpha():
            advice = f"if it is a row, use --skip {line.number - 1} --cells packed"
            file.warn(line.number, f"reading {quote(text)} as a title; {advice}")
        return True
    # These could be rows with holes: words above solid rows, and a line that stands out left of a shape's tip.
    is_above_tip = top[0].text.startswith("  ") or (top[0].text[0] == " " and line.width > top[0].width + 2)
    is_astray = line.text[0] != " " and (is_above_tip or _breaks_shape(line, below))
    is_odd = re.search(r"\S\S \S\S", text) if is_solid else is_astray
    if is_odd or is_capitalised_row or (is_solid and excess):
        if any(_could_be_swapped(below, block) for block in further):
            raise file.error(line.number, WORDS_OR_ROWS)
        as_row = f"--skip {line.number - 1}" + " --cells packed" * bool(is_solid and excess)
        advice = f"--skip {line.number} makes it a title, and {as_row} a row"
        raise file.error(line.number, f"{quote(text)} could be a title or a row; {advice}")
    return False


def _breaks_shape(line: TypedLine, rows: Block) -> bool:
    """Whether the rows of a shape are all centred and unbroken, and a line is not."""

    def form(row: TypedLine) -> tuple[int, bool]:
        return row.width + 2 * (len(row.text) - len(row.text.lstrip())), " " in row.text.strip()

    forms = set(map(form, rows))
    return len(widths_of(rows)) > 1 and len(forms) == 1 and not form(rows[0])[1] and form(line) not in forms


def _without_words(file: File, block: Block, has_list: bool, hints: Hints) -> Block:
    """The rows of a block in which the words may follow with no empty line between."""
    top = even_top(block)
    odd = block[len(top)] if len(top) < len(block) else None
    is_tapered = is_shaped(block) and block[0].text[0] == block[-1].text[0] == " "
    for index, line in enumerate(block[1:], 1):
        # A lone 0 counts nothing: it ends a judge's input, below the words.
        is_count = line.text.strip().lstrip("0").isdigit() and block[0].text.replace(" ", "").isalpha()
        is_like_row = (index < len(top) or is_tapered) and not _has_own_style(line, block[:1])
        if is_count or (announces_words(line.text) and not is_like_row):
            return block[:index]
    if odd and len(top) > 1 and _has_own_style(odd, top[:2]):
        return list(takewhile(lambda line: not _has_own_style(line, top[:2]), top))  # words may be as long as a row
    has_tip = is_shaped(block) and any(text[0] == " " for _, text in block[-2:])
    if not odd or has_list or has_tip or (hints.has_words and (hints.cells or any(" " in t for _, t in block))):
        return block
    cause = f"{quote(odd.text)} is not as long as the line above, so it could be a word or a row with holes"
    advice = "put an empty line between the grid and its words, or if the grid comes first give its height with --rows"
    raise file.error(odd.number, f"{cause}: {advice}")


def _further_rows(grid: Block, below: Block, has_words: bool) -> Block:
    """The rows beyond empty lines. Words may be as long, so unless a divider follows they stop at a square."""
    widths, filled = widths_of(grid), [line for line in below if not is_blank(line.text)]
    alike = takewhile(lambda line: {line.width} == widths and not _has_own_style(line, grid), filled)
    more = list(takewhile(lambda line: not _is_divider(line.text), alike))
    if any(_is_divider(text) for _, text in filled[len(more) :][:1]):
        return more
    ends = {line.number - 1 for line in below if is_blank(line.text)} | {line.number for line in below[-1:]}
    is_spread_square = len(more) > 1 and {len(grid) + len(more)} == widths and all(at.number in ends for at in more)
    rows = more if has_words or is_spread_square else more[: len(filled) - 1]  # else leave something for the words
    counts = [0, *(count for count, line in enumerate(rows, 1) if line.number in ends)]
    return more[: next((count for count in counts if {len(grid) + count} == widths), counts[-1])]
