"""Word-search puzzles. A file's first lines tell its layout."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from .._fields import check_cell_style, is_blank
from .._json import opens_json
from .._source import File, Line, Source, open_source
from . import _json, _sized, _typed
from ._puzzle import Hints, Puzzle

__all__ = ["Puzzle", "read_puzzles"]

_OPENING_LINES = 8


def read_puzzles(
    source: Source,
    *,
    words: Iterable[str] | None = None,
    cells: str | None = None,
    skip: int | None = None,
    rows: int | None = None,
    phrases: bool | None = None,
    encoding: str | None = None,
) -> Iterator[Puzzle]:
    """Yield each word-search puzzle of a file, as it is read.

    `words` takes the place of each puzzle's own list. The other options settle what a file leaves open: `cells` is how
    a row is divided ("packed", "spaced", "comma", "semicolon", "tab" or "bar"), `skip` the number of title lines,
    `rows` the grid's height, and `phrases` is as for `read_words`.

    >>> import io
    >>> next(read_puzzles(io.StringIO("Pets\\nC A T\\nD O G\\n\\ncat, dog\\n")))
    Puzzle(grid=['CAT', 'DOG'], words=('cat', 'dog'), line=2)
    """
    check_cell_style(cells)
    if isinstance(words, str):
        raise TypeError("words must be a list of words, not one string")
    if skip is not None and skip < 0:
        raise ValueError(f"skip must be zero or more, not {skip}")
    if rows is not None and rows < 1:
        raise ValueError(f"rows must be at least 1, not {rows}")
    given = None if words is None else tuple(words)
    hints = Hints(cells, skip, rows, phrases, has_words=given is not None)
    with open_source(source, encoding) as file:
        for puzzle in _read_any(file, hints):
            yield puzzle if given is None else puzzle._replace(words=given)


def _read_any(file: File, hints: Hints) -> Iterator[Puzzle]:
    lines: Iterator[Line] = islice(file, hints.skip, None)
    opening: list[Line] = []
    filled: list[Line] = []
    for line in lines:
        opening.append(line)
        if not is_blank(line.text):
            filled.append(line)
            is_first_or_under_title = len(filled) == 1 or (len(filled) == 2 and '"' not in filled[0].text)
            if is_first_or_under_title and opens_json(line.text):
                return _json.read(file, chain([line], lines), hints)
            if len(filled) == _OPENING_LINES:
                break
    if not filled:
        raise file.error(None, "the file is empty" if not hints.skip else f"nothing follows line {hints.skip}")
    lines = chain(opening, lines)
    if hints.rows is None and (first := _sized.first_line(filled)) is not None:
        return _sized.read(file, (line for line in lines if line.number >= first), hints)
    return _typed.read(file, lines, hints)
