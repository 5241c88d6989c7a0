"""Maps saved as tables. A character stands for each distinct cell, so that they take no more room than drawn ones."""

from collections import defaultdict
from itertools import count, filterfalse

import numpy as np
from numpy.typing import NDArray

from ... import Board
from ..._text import graphemes
from .._fields import is_number, number
from .._margins import inner_block, is_solid, without_margins
from .._source import quote
from .._table import Table
from ._legend import FLOORS, MARKERS, WALLS, Legend, MarkedMap, Rows, spelling


def read(table: Table, legend: Legend) -> MarkedMap:
    file = table.file
    characters = defaultdict[str, str](filterfalse(str.isspace, map(chr, count())).__next__, {"": " "})
    with file.blame(None):
        rows = {line: "".join(map(characters.__getitem__, cells)) for line, cells in table.rows()}
    if table.is_guess or not legend.is_given:
        _refuse_words(table, rows, characters)

    has_zeros, block = 0 in map(number, characters), inner_block(table, rows)
    if has_zeros or (FLOORS.intersection(characters) - {""} and is_solid(block.values())):
        rows = block
    else:  # no route can use the space beyond a wall that has no door
        passable = {at for cell, at in characters.items() if cell.upper() in FLOORS | MARKERS}
        rows = without_margins(table, rows, lambda cells: len(set(cells)) == 1 and cells[0] not in passable)
    if not rows:
        raise file.error(None, "no rows of cells found")
    if not (empty := next((line for line in rows if " " in rows[line]), None)):
        del characters[""]
    elif has_zeros:
        raise file.error(empty, "a cell of this row is empty")
    advice = "; if its spaces are cells, use --cells packed" if table.style == "spaced" else ""
    table.check_widths(((line, len(row)) for line, row in rows.items()), advice)
    table.check_grid(list(rows), len(rows[min(rows)]))

    symbols = {character: spelling(cell) for cell, character in characters.items()}
    marked = legend.marked_map(rows, symbols, numeric=any(number(cell) is not None for cell in characters))
    legend.assumes_zero_free = not legend.is_given and {*symbols.values()} & {"0", "1", *WALLS} == {"0", "1"}
    if legend.assumes_zero_free and _could_be_reversed(marked):
        cause = "the 1s lead from the start to the goal, so they could be the floor"
        raise file.error(None, f"{cause}; say which is the wall: --walls 1 or --walls 0")
    if file.sheet and table.is_guess and not marked[0].any():
        advice = "type a symbol such as # in each wall"
        raise file.error(None, f"no cell of this sheet is a wall, and colours are not read; {advice}")
    return marked


def _could_be_reversed(marked: MarkedMap) -> bool:
    """Whether the walls join the start to the goal. That is usual only if they enclose a maze that has a route."""
    blocked, starts, goals = marked
    if not (starts and goals):
        return False
    ends = tuple(np.transpose([*starts, *goals]))
    reverse = ~blocked
    reverse[ends] = False

    def has_route(walls: NDArray[np.bool_]) -> bool:
        return Board(walls).route(starts[0], goals[-1], turn_cost=0) is not None

    is_enclosed = not (reverse[[0, -1]].any() or reverse[:, [0, -1]].any())
    return has_route(reverse) and not (is_enclosed and has_route(blocked))


def _refuse_words(table: Table, rows: Rows, characters: dict[str, str]) -> None:
    """A note or a slip must not become a cell, even where an option gives every other symbol a meaning."""
    words = {at: cell for cell, at in characters.items() if len(graphemes(cell)) > 1 and not is_number(cell)}
    for line, row in rows.items() if words else ():
        if word := next((words[at] for at in row if at in words), None):
            advice = table.advice(line) or "; if it is a note, delete it"
            raise table.file.error(line, f"{quote(word)} is no cell, which is one symbol or a number{advice}")
