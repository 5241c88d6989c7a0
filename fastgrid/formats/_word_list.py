"""Lists of words, on their own or as part of a puzzle."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile

from .. import _limits
from .._errors import ParseError
from ._fields import DELIMITERS, delimiter_of, filled_length, is_blank, is_heading, is_rule, split
from ._json import json_text, json_values
from ._labels import is_numbering
from ._source import File, Line, Source, open_source, quote
from ._table import find_header, records

_Lists = list[tuple[str, list[Line]]]  # the cells under each title

_LIST_NAME = r"(?:the |hidden )?(?:words?|word ?(?:list|bank)|words to find|find (?:the|these)(?: following)? words)"
_OTHER_NAMES = r"\w{1,30} to find|wörter|mots|palabras|palavras|woorden|slova|słowa|слова"
_BARE_HEADING = re.compile(rf"\W*(?:{_LIST_NAME}|{_OTHER_NAMES})(?: \(\d+\))?\W*", re.IGNORECASE)
_LABEL = re.compile(rf"\W*(?:{_LIST_NAME}|find)(?: \(\d+\))? ?:", re.IGNORECASE)
_ANY_LABEL = re.compile(  # before several words
    r"[^\W\d][\w ]{0,40}(?:: |：)(?=[^:：,;，、]*[,;，、][^:：]*$)"  # as it is typed
    r'|"?[^\W\d][^:：\t,;"]{0,40}:"?[\t,;](?=[^:：\t,;]*[\t,;][^:：]*$)'  # as a spreadsheet's first cell
)
_BULLET = re.compile(
    r"\d+[.)] ?(?=[^\W\d])|\(?\d+[.)] |[a-z]\) "  # numbering
    r"|[-*+\u2013\u2014] (?:\[.\] )?|\*(?=\w)|[•◦‣▪▫■□▢○●] ?|\[.?\] |_{2,} ?"
)
_MARKUP = re.compile(r"\*\*|[`“”„☐☑☒✓✔\uf0a7\uf0b7]")
_STRAY_MARK = re.compile(r"[][(){}<>*=:!?\"_/|•\\]")
_DIVIDER = re.compile(r"[,;\t|，、；،]|  +| [/•·] ")
_TITLE_COLUMNS = ("title", "theme", "topic", "category")
_OTHER_COLUMN = re.compile(r"|id|clue|hint|definition|meaning|count|frequency|length|note|\w+_\w+")
_LIST_START = re.compile(r"""(?:\w+ *= *)?(?=\[\s*(?:["']|$))""")
_MOST_TITLE_LINES = 5
_AROUND_TITLE = ' \t,;"#:：=-*'
_AS_TITLE = "as a title; if it is a word, put 'Words:' above it"
_ONE_OR_MANY = "for a list in each column, end each title with a colon; for one list, put 'Words:' above the table"


def read_words(
    source: Source,
    *,
    phrases: bool | None = None,
    cells: str | None = None,
    skip: int | None = None,
    encoding: str | None = None,
) -> list[str]:
    """Read a list of words: one a line, divided by commas or the like, a table's `word` column, or JSON.

    Parameters
    ----------
    source : path or open file
    phrases : bool, optional
        Whether a single space is part of an entry, as in "New York", or divides two. By default it is part of the
        entry unless the lines are plainly columns of words.
    cells, skip, encoding : optional
        As for `read_map`. With `cells="packed"` each line is one entry.

    Returns
    -------
    list of str

    Raises
    ------
    ParseError
        If the file holds no words, too many, or JSON of another shape.

    Examples
    --------
    >>> import io
    >>> read_words(io.StringIO("Cities:\\nNew York, Oslo\\nLima\\n"))
    ['New York', 'Oslo', 'Lima']
    """
    lists = read_lists(source, phrases=phrases, cells=cells, skip=skip, encoding=encoding, by_title=False)
    return lists[0][1]


def read_lists(
    source: Source,
    *,
    phrases: bool | None = None,
    cells: str | None = None,
    skip: int | None = None,
    encoding: str | None = None,
    by_title: bool = True,
) -> list[tuple[str, list[str]]]:
    """Each list of a file under its title, which may be empty. Only a table holds several, and only `by_title`."""
    with open_source(source, encoding, skip, cells) as file:
        start = "".join(text for _, text in file.opening(2))
        lines = [line for line in file if not is_blank(line.text) or line.text.count('"') % 2]
        may_have_title = skip is None
        if re.match(r"\s*(?:\{|\[\s*[\[{])", start):
            lists = [("", _json_words(file, lines, phrases))]
        elif _LIST_START.match(start):
            lists = [("", parse_words(file, lines, phrases, cells=cells))]
        elif by_title and (rows := _titled_rows(file, lines, may_have_title)):
            lists = [(title, parse_words(file, row, phrases, cells=cells)) for title, row in rows]
        elif table := _word_column(file, lines, cells, by_title, may_have_title) or (
            by_title and _titled_columns(file, lines, cells, may_have_title)
        ):
            lists = [(title, parse_words(file, entries, phrases, cells="packed")) for title, entries in table]
        else:
            title = _take_title(file, lines) if may_have_title else ""
            lists = [(title, parse_words(file, lines, phrases, cells=cells))]
            headings = (line for line in lines[1:] if is_heading(line.text) and not announces_words(line.text))
            if by_title and (heading := next(headings, None)):
                file.warn(heading.number, "reading on past this heading as one list; give each list a file or a column")
        if not (lists := [(title, words) for title, words in lists if words]):
            raise file.error(None, "no words found")
        return lists


def announces_words(text: str) -> bool:
    """Whether a line is `Words`, `Word list` or the like, or begins with one and a colon."""
    return bool(_BARE_HEADING.fullmatch(text) or _LABEL.match(text))


def has_dividers(text: str) -> bool:
    """Whether commas or the like divide a line."""
    return _DIVIDER.search(text.strip(' \t,;"').replace(" ", "")) is not None


def is_list_item(text: str) -> bool:
    """Whether a line is a bullet and then a word."""
    bullet = _BULLET.match(text := text.strip())
    return bullet is not None and not text[0].isdigit() and re.match(r"[^\W\d]{3}", text[bullet.end() :]) is not None


def without_bare_heading(lines: list[Line]) -> list[Line]:
    """Drop a `Words` that opens a list. Under another heading, or further down, it is one of the words."""
    for index, (_, text) in enumerate(lines):
        if not (is_blank(text) or is_rule(text)):
            return lines[index + 1 :] if _BARE_HEADING.fullmatch(text) and index + 1 < len(lines) else lines
    return lines


def list_lines(lines: Iterable[Line]) -> list[Line]:
    """The lines that hold entries, less their labels."""
    kept: list[Line] = []
    for line in lines:
        if (text := line.text).isalpha():
            kept.append(line)
        elif not (is_rule(text) or is_blank(text := _MARKUP.sub("", text)) or is_heading(text)):
            label = _LABEL.match(text) or _ANY_LABEL.match(text)
            kept.append(Line(line.number, text[label.end() if label else 0 :].strip()))
    return kept


def parse_words(
    file: File, lines: Iterable[Line], phrases: bool | None, count: int | None = None, cells: str | None = None
) -> list[str]:
    """The entries of some lines. A `count` that the file gives helps to tell phrases from words."""
    lines = list_lines(lines)
    opening = _LIST_START.match(lines[0].text) if lines else None
    if opening and lines[-1].text.rstrip(";").endswith("]"):  # a list as JSON or a program has it
        lines[0] = Line(lines[0].number, lines[0].text[opening.end() :])
        with suppress(ParseError):
            return _json_words(file, lines, phrases)
        lines = [Line(number, inside) for number, text in lines if (inside := text.strip("[]; "))]
    if len(lines) == 1 and not phrases and (cell := re.fullmatch(r'"([^"]+,[^"]+)"[\t,;]*', lines[0].text)):
        if phrases is None:
            file.warn(lines[0].number, "reading this quoted cell as several words; --phrases keeps it whole")
        lines = list_lines([Line(lines[0].number, cell[1])])
    if len(lines) > 1 and (header := find_header(lines[:1], cells, _names)) and not _unknown(header[2]):
        _, style, names = header  # a table below a puzzle
        column = names.index("word")
        lines = [Line(number, row[column]) for number, row in records(file, lines[1:], style) if row[column:]]
    lines = _without_numbers(lines)
    words = [word for _, text in lines for word in ([text] if text.isalpha() else _entries(text, cells))]
    if cells and phrases is None:
        phrases = cells != "spaced"
    if " " in "".join(words) and not (phrases if phrases is not None else _has_phrases(file, lines, words, count)):
        words = [part for word in words for part in word.split() if part.strip("-.'")]
    check_words(file, words, lines)
    # An entry with markup left on it is never found, which would let a forbidden word pass.
    for word in words if phrases is None and _STRAY_MARK.search("".join(words)) else ():
        if (mark := _STRAY_MARK.search(word)) and re.search(r"[^\W\d_]{2}", word):
            cause = f"{quote(word)} is found only where the grid has its {mark[0]!r} too; --phrases confirms it"
            file.warn(_line_of(word, lines), cause)
            break
    return words


def check_words(file: File, words: list[str], lines: list[Line]) -> None:
    """Refuse a list that is over the limits."""
    with file.blame(lines[-1].number if lines else None):
        _limits.check_count(len(words), _limits.MAX_WORDS, "words")
    if len(longest := max(words, key=len, default="")) > _limits.MAX_WORD_LENGTH:
        cause = f"the word {quote(longest)} is over the limit of {_limits.MAX_WORD_LENGTH:,} letters"
        raise file.error(_line_of(longest, lines), cause)


def _line_of(word: str, lines: list[Line]) -> int | None:
    return next((number for number, text in lines if word in text), None)


def _json_words(file: File, lines: list[Line], phrases: bool | None) -> list[str]:
    words: list[str] = []
    for line, value in json_values(file, iter(lines)):
        listed = value.get("words") if isinstance(value, dict) else value
        if not (isinstance(listed, list) and all(isinstance(word, str) for word in listed)):
            raise file.error(line, 'a word list in JSON must be a list of strings, or an object with one as "words"')
        words += [json_text(file, line, word, "each word").strip() for word in listed if word.strip()]
    check_words(file, words, lines)
    return " ".join(words).split() if phrases is False else words


def _names(fields: list[str]) -> list[str] | None:
    """The names of a table's columns, if one is `word`."""
    names = [field.lower().removesuffix("s") for field in fields]
    return names if "word" in names and filled_length(names) > 1 else None


def _unknown(names: list[str]) -> list[str]:
    """Those names that no table of words is known to have, and so may be words themselves."""
    return [name for name in names if name not in ("word", *_TITLE_COLUMNS) and not _OTHER_COLUMN.fullmatch(name)]


def _word_column(file: File, lines: list[Line], cells: str | None, by_title: bool, may_have_title: bool) -> _Lists:
    """The cells of a table's `word` column, under each title. A row with no title belongs to the one above."""
    header = find_header(lines[: _MOST_TITLE_LINES if may_have_title else 1], cells, _names)
    if not header or not (cells or header[1] in DELIMITERS):
        return []
    line, style, names = header
    above, below, unknown = lines[: lines.index(line)], lines[lines.index(line) + 1 :], _unknown(names)
    titles = [names.index(name) for name in _TITLE_COLUMNS if by_title and name in names]
    advice = ["if a column gives titles, name it 'title'"] if by_title and unknown and not titles else []
    if unknown and (not below or len(unknown) == filled_length(names) - 1):  # it could be a line of words
        is_even = below and all(len(split(text, style)) == len(names) for _, text in below if not is_rule(text))
        if not is_even or any(has_dividers(text) or announces_words(text) for _, text in above):
            return []
        advice.append("if all are words, put 'Words:' above them")
    if advice:
        file.warn(line.number, f"reading only the column under 'word'; {'; '.join(advice)}")
    holds_lists = "words" in map(str.lower, split(line.text, style))  # else each cell is one entry
    lists: dict[str, tuple[str, list[Line]]] = {"": ("", [])}
    title = ""
    for number, row in records(file, below, style):
        row += [""] * len(names)
        title = (" ".join(row[titles[0]].split()).rstrip(":") or title) if titles else ""
        key = unicodedata.normalize("NFKC", title).casefold().rstrip(".")  # TREES and Trees are one list
        _, entries = lists.setdefault(key, (title, []))
        for text in row[names.index("word")].split("\n"):
            entries += (Line(number, entry) for entry in (_entries(text, None) if holds_lists else [text]))
    return list(lists.values())


def _titled_rows(file: File, lines: list[Line], may_have_title: bool) -> _Lists:
    """A list for each line, if every one below the file's own title is a label and then words."""
    opening = lines[:_MOST_TITLE_LINES] if may_have_title else []
    above = list(takewhile(lambda line: not has_dividers(line.text), opening))
    rows = lines[len(above) :]
    if len(rows) < 2 or not all(_ANY_LABEL.match(text) for _, text in rows):
        return []
    if any(announces_words(text) for _, text in lines):
        return []
    for number, text in above:
        if not (is_heading(text) or is_rule(text)):
            file.warn(number, f"reading {quote(text.strip(_AROUND_TITLE))} {_AS_TITLE}")
    return [(re.split("[:：]", row.text)[0].strip(_AROUND_TITLE), [row]) for row in rows]


def _titled_columns(file: File, lines: list[Line], cells: str | None, may_have_title: bool) -> _Lists:
    """A list for each column of a table, if each opens with a title: a heading, or a letter case of its own."""
    divided = [line for line in lines if has_dividers(line.text) and not is_rule(line.text)]
    style = cells or delimiter_of([text for _, text in divided])
    if len(divided) < 2 or style not in DELIMITERS or any(announces_words(t) for _, t in lines[:_MOST_TITLE_LINES]):
        return []
    if not may_have_title and divided[0] != lines[0]:
        return []
    (line, titles), *below = records(file, (at for at in lines if at >= divided[0] and not is_rule(at.text)), style)
    titles += [""] * max((len(row) - len(titles) for _, row in below), default=0)
    columns = ([Line(number, row[at]) for number, row in below if any(row[at : at + 1])] for at in range(len(titles)))
    lists = [(title, column) for title, column in zip(titles, columns, strict=True) if title or column]
    if not all(is_heading(title) for title, _ in lists):
        if not all(_has_own_case(title, "".join(text for _, text in column)) for title, column in lists):
            if _without_numbers(lines) == lines:
                file.warn(line, f"reading this table as one list; {_ONE_OR_MANY}")
            return []
        file.warn(line, f"reading this row as the titles of a list in each column; {_ONE_OR_MANY}")
    return [(title.strip(_AROUND_TITLE), column) for title, column in lists]


def _has_own_case(text: str, others: str) -> bool:
    return any(case(others) == others and case(text) != text for case in (str.upper, str.lower))


def _take_title(file: File, lines: list[Line]) -> str:
    """Remove and return a first line that is a heading, is underlined, or has a letter case of its own."""
    if len(lines) < 2:
        return ""
    (number, text), *rest = lines
    title, others = "" if announces_words(text) else text.strip(_AROUND_TITLE), "".join(text for _, text in rest)
    if is_heading(text):
        return title
    is_underlined = is_rule(rest[0].text) and not any(is_rule(text) for _, text in rest[1:])
    is_apart = others.isupper() or " " in title or rest[0].number > number + 1  # else it may be a proper noun
    is_title = is_underlined or (is_apart and _has_own_case(text, others) and not is_rule(rest[0].text))
    if _BARE_HEADING.fullmatch(text) or (is_title and title and len(rest) > 1 and not has_dividers(text)):
        file.warn(number, f"reading {quote(text)} {_AS_TITLE}")
        del lines[0]
        return title
    if title.istitle() and ":" not in title and len(rest) > 1 and others.islower():
        file.warn(number, f"reading {quote(text)} as part of the list; if it is a title, end it with a colon")
    return ""


def _without_numbers(lines: list[Line]) -> list[Line]:
    """Drop a first column that numbers the lines, or a last one of counts."""
    counted = r"""([^\d\t,;]+)[\t,;][ "]*\d[\d.]*(?:[eE][-+]\d+|(?<=[\t;]\d),\d+)?["\t,;]*"""
    if len(lines) > 1 and all(re.fullmatch(counted, text) for _, text in lines):
        return [Line(number, re.sub(counted, r"\1", text)) for number, text in lines]
    parts = [re.split(r"[ \t,;]+", text, maxsplit=1) for _, text in lines if lines[0].text[:1].isdigit()]
    if not (is_numbering([part[0] for part in parts]) and all(len(part) == 2 for part in parts)):
        return lines
    return [Line(line.number, part[1]) for line, part in zip(lines, parts, strict=True)]


def _entries(text: str, cells: str | None) -> list[str]:
    if cells:
        return list(filter(None, split(text, cells))) if cells in DELIMITERS else [text]
    if _BULLET.match(text) and text[0].isdigit():
        text = re.sub(r" (?=\d+[.)] ?[^\W\d])", "  ", text)
    text = text.rstrip(" \t,;")
    fields = split(text, next((style for style in ("tab", "semicolon") if DELIMITERS[style] in text), "comma"))
    if '"' not in text:
        fields = [part.strip() for field in fields for part in _DIVIDER.split(field)]
    last = re.fullmatch(r"(?i)(?:(\S+) )?and (\S+?)\.?", fields[-1]) if len(fields) > 1 else None
    if last and (not last[1] or text.endswith(".")):  # without the full stop, "Salt and Pepper" is likelier one entry
        fields[-1:] = last.groups("")
    fields = [field[1:-1] if len(field) > 2 and field[0] == field[-1] in "'\"" else field for field in fields]
    unmarked = (field[bullet.end() :] if (bullet := _BULLET.match(field)) else field for field in fields)
    return [field for field in unmarked if field.strip(" -.'") and not re.fullmatch(r"\d+[.)]", field)]


def _has_phrases(file: File, lines: list[Line], entries: list[str], count: int | None) -> bool:
    sizes = [len(entry.split()) for entry in entries]
    if count is not None:
        return sum(sizes) != count
    if len(entries) != len(lines):
        return True
    if sizes[0] > 2 and set(sizes[:-1]) <= {sizes[0]} and sizes[-1] <= sizes[0]:
        file.warn(lines[0].number, "reading each space as dividing two words; --phrases keeps a line whole")
        return False
    if min(sizes[:-1] if len(sizes) > 2 else sizes) > 1:
        file.warn(lines[0].number, "reading each line as one phrase; --no-phrases divides it at the spaces")
    return True
