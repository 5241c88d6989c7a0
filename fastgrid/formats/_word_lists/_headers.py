"""Tables whose header names a column of words, and perhaps those of titles, clues and settings."""

import re
import shlex
import unicodedata
from collections.abc import Iterator
from itertools import zip_longest

from .._decoding import normalise
from .._fields import DELIMITERS, DIVIDED_STYLES, FORMULA_ERROR, filled_length, is_rule, split
from .._source import File, Line, quote
from .._table import Header, Row, find_header, records
from ._entries import announces_words, entries_on, has_dividers, is_wrapped
from ._listed import MOST_TITLE_LINES, SETTINGS, Listed, Lists, Reading

_TITLE_COLUMNS = ("title", "theme", "topic", "category")
_SYNONYMS = {"categories": "category", "puzzle title": "title", "word list": "words"}
_NUMBERED_WORD = re.compile(r"word[ _]?\d+")
_OTHER_COLUMN = re.compile(r"|id|clue|hint|definition|meaning|count|frequency|length|note|\w+_\w+")


def word_cells(file: File, lines: list[Line], column: str | None) -> list[Line] | None:
    """Every cell that may be a word, if `column` or a header of none but well-known names says which are not."""
    header = find_word_header(file, lines[: MOST_TITLE_LINES + 1 if column else 1], column, None)
    if not header or (not column and (_unknown(header.names) or len(lines) < 2)):
        return None
    width, below = filled_length(header.names), lines[lines.index(header.line) + 1 :]
    return [
        Line(number, cell)
        for number, cells in records(file, below, header.style)
        for at, cell in enumerate(cells)
        if cell
        and not is_rule(cell)
        and (at >= width or header.names[at] == "word" or not (column or header.names[at]))
    ]


def find_word_header(file: File, lines: list[Line], column: str | None, cells: str | None) -> Header[list[str]] | None:
    """The line that names the columns. The name of one that holds words is given as `word`."""
    styles = [cells] if cells else list(DELIMITERS)
    if column is None:
        return None if file.sheet and file.sheet.style == "packed" else find_header(lines, styles, _names)
    wanted = normalise(column).strip().casefold()

    def names(fields: list[str]) -> list[str] | None:
        found = [cell.casefold().rstrip(":") == wanted.rstrip(":") for cell in fields]
        others = (_name(cell).removesuffix("s").replace("word", "other word") for cell in fields)
        return ["word" if is_it else name for is_it, name in zip(found, others, strict=True)] if any(found) else None

    if header := find_header(lines, styles, names):
        return header
    first = next((line for line in lines if has_dividers(line.text)), lines[0] if lines else Line(0, ""))
    raise file.error(first.number, f"no column is named {column!r}; this line is {quote(first.text)}")


def only_words(file: File, lines: list[Line], cells: str | None) -> list[Line]:
    """The `word` columns, if the lines begin with a header that cannot be words. A puzzle's list may be like that."""
    header = find_header(lines[:1], [cells] if cells else DIVIDED_STYLES, _names)
    if len(lines) < 2 or not header or _unknown(header.names):
        return lines
    return [Line(row.number, cell) for row, words in _rows_of_words(file, lines[1:], header) for cell in words]


def read_word_columns(file: File, lines: list[Line], header: Header[list[str]], reading: Reading) -> Lists:
    """The cells of the `word` columns, under each title. A row with no title belongs to the one above."""
    line, style, names = header
    above, below = lines[: lines.index(line)], lines[lines.index(line) + 1 :]
    by_title, unknown = reading.by_title, _unknown(names)
    titles = [names.index(name) for name in _TITLE_COLUMNS if by_title and name in names]
    used = {"word", "clue", *SETTINGS, *(names[at] for at in titles[:1])}
    spelt = split(line.text.removeprefix("# "), style)
    unused = [quote(cell) for name, cell in zip(names, spelt, strict=True) if name and name not in used]
    column = spelt[names.index("word")]
    could_be_words = not reading.column and unknown and (not below or len(unknown) == filled_length(names) - 1)
    if could_be_words:
        widths = {len(split(text, style)) for _, text in below if not is_rule(text)}
        is_list = is_wrapped(line.text) or any(has_dividers(text) or announces_words(text) for _, text in above)
        if is_list or not widths or max(widths) > len(names):
            return []
        advice = f"--column {shlex.quote(column)} confirms the header; if all are words, put 'Words:' above them"
        if widths != {len(names)}:
            raise file.error(line.number, f"this line could be a table's header, or words; {advice}")
        if not by_title:
            file.pass_over(line.number, f"reading only the column under {column!r}; {advice}")
    if by_title and unused:
        advice = "; if a column gives titles, name it 'title', and if clues, 'clue'" if unknown else ""
        file.warn(line.number, f"not using the column{'s' * (len(unused) > 1)} {', '.join(unused)}{advice}")
    holds_lists = _is_plural(header)
    lists = {"": Listed("")}
    title, unnamed = "", []
    for (number, row), words in _rows_of_words(file, below, header):
        unnamed += [
            Line(number, cell) for name, cell in zip_longest(names, row) if cell and not (name or cell in words)
        ]
        row += [""] * len(names)
        title = (" ".join(row[titles[0]].split()).rstrip(":") or title) if titles else ""
        key = unicodedata.normalize("NFKC", title).casefold().rstrip(".")  # TREES and Trees are one list
        listed = lists.setdefault(key, Listed(title))
        for text in "\n".join(words).split("\n"):
            listed.entries += (Line(number, entry) for entry in (entries_on(text, None) if holds_lists else [text]))
        if by_title:
            _add_clues_and_settings(file, listed, names, Row(number, row))
    for number, cell in [at for at in unnamed if by_title and not at.text.isdigit()][:1]:
        if names[filled_length(names) - 1] in ("clue", *SETTINGS) and style == "comma" and not file.sheet:
            advice = "put quotation marks around a cell that has a comma, or give the column a name"
            raise file.error(number, f"{quote(cell)} is in a column that the header lacks; {advice}")
        file.warn(number, f"not using {quote(cell)}, since its column has no name")
    return list(lists.values())


def _name(cell: str) -> str:
    return _SYNONYMS.get(cell.lower(), cell.lower())


def _names(fields: list[str]) -> list[str] | None:
    """The names of a table's columns, in the singular, if one is `word`."""
    names = [_name(cell).removesuffix("s") for cell in fields]
    if {*names} & {*_TITLE_COLUMNS, "clue", "note"}:  # alone, `word1,word2` may be the words of a trial
        names = ["word" if _NUMBERED_WORD.fullmatch(name) else name for name in names]
    return names if "word" in names and filled_length(names) > 1 else None


def _is_plural(header: Header[list[str]]) -> bool:
    """Under `words` a cell may hold several, and a row may run on. Under `word` each cell is one entry."""
    return "words" in map(_name, split(header.line.text, header.style))


def _rows_of_words(file: File, lines: list[Line], header: Header[list[str]]) -> Iterator[tuple[Row, list[str]]]:
    """Each row below a header, with those of its cells that hold words."""
    width = filled_length(header.names)
    columns = [column for column, name in enumerate(header.names) if name == "word"]
    repeated, runs_on = split(header.line.text, header.style), _is_plural(header)
    for row in records(file, lines, header.style):
        if width > 1 and row.cells[:width] == repeated[:width]:  # two tables were pasted together
            continue
        words = [row.cells[column] for column in columns if column < len(row.cells)]
        beyond = list(filter(None, row.cells[width:])) if columns[-1] == width - 1 else []
        if runs_on:
            words += beyond
        elif beyond:
            advice = "give that column a name, which is 'word' if it holds more words"
            raise file.error(row.number, f"{quote(beyond[0])} is in a column that the header lacks; {advice}")
        yield row, [word for word in words if word and not is_rule(word)]


def _unknown(names: list[str]) -> list[str]:
    """Those names that no table of words is known to have, and so may be words themselves."""
    return [
        name for name in names if name not in ("word", *_TITLE_COLUMNS, *SETTINGS) and not _OTHER_COLUMN.fullmatch(name)
    ]


def _add_clues_and_settings(file: File, listed: Listed, names: list[str], row: Row) -> None:
    """The first clue of a row is its first word's, and so on."""
    for name, cell in zip(names, row.cells, strict=False):
        if name in ("clue", *_TITLE_COLUMNS, *SETTINGS) and FORMULA_ERROR.fullmatch(cell):
            raise file.error(row.number, f"{quote(cell)} is a spreadsheet's error, in place of a {name}")
    words = [cell for name, cell in zip(names, row.cells, strict=False) if name == "word"]
    clues = [" ".join(cell.split()) for name, cell in zip(names, row.cells, strict=False) if name == "clue"]
    for word, clue in zip(words + [""] * len(clues), clues, strict=False):
        if clue and not word:
            raise file.error(row.number, f"the clue {quote(clue)} has no word")
        if clue:
            listed.clues.append((Line(row.number, word), clue))
    for name, cell in zip(names, row.cells, strict=False):
        if cell and name in SETTINGS and (first := listed.settings.setdefault(name, cell)) != cell:
            raise file.error(row.number, f"one puzzle has two {name}s: {quote(first)} and {quote(cell)}")
