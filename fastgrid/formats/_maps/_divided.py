"""Maps saved as tables. A character stands for each distinct cell, so that they take no more room than drawn ones."""

from collections import defaultdict
from itertools import count, filterfalse

from .._fields import number
from .._margins import inner_block, is_solid, warn_of_empty_column
from .._table import Table
from ._legend import FLOORS, Legend, MarkedMap, spelling


def read(table: Table, legend: Legend) -> MarkedMap:
    file = table.file
    characters = defaultdict[str, str](filterfalse(str.isspace, map(chr, count())).__next__, {"": " "})
    with file.blame(None):
        rows = {line: "".join(map(characters.__getitem__, cells)) for line, cells in table.rows()}

    has_zeros, block = 0 in map(number, characters), inner_block(table, rows)
    if has_zeros or (FLOORS.intersection(characters) - {""} and is_solid(block.values())):
        rows = block
    if not rows:
        raise file.error(None, "no rows of cells found")
    if not (empty := next((line for line in rows if " " in rows[line]), None)):
        del characters[""]
    elif has_zeros:
        raise file.error(empty, "a cell of this row is empty")
    advice = "; if its spaces are cells, use --cells packed" if table.style == "spaced" else ""
    table.check_widths(((line, len(row)) for line, row in rows.items()), advice)
    table.check_grid(list(rows), len(rows[min(rows)]))
    if table.is_guess:
        warn_of_empty_column(file, min(rows), rows.values())

    symbols = {character: spelling(cell) for cell, character in characters.items()}
    marked = legend.marked_map(rows, symbols, numeric=any(number(cell) is not None for cell in characters))
    if not legend.is_given and {"0", "1"} <= set(symbols.values()):
        file.warn(None, "reading 1 as a wall and 0 as free; --walls 1 confirms that, and --walls 0 reverses it")
    return marked
