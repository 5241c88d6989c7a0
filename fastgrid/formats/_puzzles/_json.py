"""JSON and JSON Lines: objects with a `grid` (or `puzzle`) and `words`."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .._decoding import normalise
from .._json import json_values
from .._source import File, Line
from .._word_list import check_words
from . import _cells
from ._puzzle import Grid, Hints, Puzzle

_UNREADABLE = re.compile("[\0\ud800-\udfff]")


def read(file: File, lines: Iterator[Line], hints: Hints) -> Iterator[Puzzle]:
    for line, value in json_values(file, lines):
        if isinstance(value, dict) and "puzzles" in value:
            value = value["puzzles"]
        if isinstance(value, list) and value and isinstance(value[0], dict):
            for record in value:
                yield _puzzle(file, line, record, hints)
        else:
            yield _puzzle(file, line, {"grid": value} if isinstance(value, list) else value, hints)


def _puzzle(file: File, line: int, record: Any, hints: Hints) -> Puzzle:
    fields = {key.strip().lower(): value for key, value in record.items()} if isinstance(record, dict) else {}
    grid = fields.get("grid", fields.get("puzzle"))
    if grid is None:
        raise file.error(line, 'a puzzle must be an object with a "grid" and "words"')
    listed = fields.get("words", [])
    if not isinstance(listed, list):
        raise file.error(line, '"words" must be a list of strings')
    words = [_text(file, line, word, "each word").strip() for word in listed]
    check_words(file, words, [Line(line, "")])
    return Puzzle(_grid(file, line, grid, hints), tuple(words), line)


def _grid(file: File, line: int, grid: Any, hints: Hints) -> Grid:
    if isinstance(grid, str):
        grid = grid.strip("\r\n").splitlines()
    if not isinstance(grid, list):
        raise file.error(line, '"grid" must be a list of rows')
    if all(isinstance(row, list) for row in grid):
        rows = [["" if cell is None else _text(file, line, cell, "each cell").strip() for cell in row] for row in grid]
        return _cells.as_grid(file, line, rows)
    texts = [Line(line, _text(file, line, row, "each row, unless all are lists,")) for row in grid]
    if any("\n" in text or "\r" in text for _, text in texts):
        raise file.error(line, "a row of the grid has a line break in it")
    style = hints.cells or _cells.style_of_rows(texts)
    if style == "packed":
        return _cells.as_grid(file, line, [text for _, text in texts])
    return _cells.as_grid(file, line, _cells.split_rows(file, texts, style))


def _text(file: File, line: int, value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise file.error(line, f"{what} must be a string, not {json.dumps(value)[:40]}")
    if not value.isprintable() and (bad := _UNREADABLE.search(value)):
        raise file.error(line, f"{what} must be text, which {bad[0]!a} is not")
    return normalise(value)
