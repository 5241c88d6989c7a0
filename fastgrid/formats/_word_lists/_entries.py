"""The entries on the lines of a list, without the labels, bullets and numbers that people put around them."""

import re
from collections.abc import Iterable

from .._fields import DELIMITERS, delimiter_of, is_blank, is_rule, split
from .._labels import is_numbering
from .._source import Line
from .._titles import is_heading, is_underlined

# `Birds: owl, jay`, as it is typed or as a spreadsheet's row. Before one word alone it could be part of the entry.
LABEL = re.compile(r'("?)(?P<title>[^\W\d][^:：\t,;"]{0,40})(?:: *\1[ \t,;]|：)(?=[^:：\t,;，、]*[\t,;，、][^:：]*$)')

# What no grid is likely to hold, and what `ignore_punctuation` does not pass over.
STRAY_MARK = re.compile(r"[][(){}<>*=:!?\"_/|•\\]|(?<= )[-\u2013\u2014](?= )")

_LIST_NAME = r"(?:the |hidden )?(?:words?|word ?(?:list|bank)|words to find|find (?:the|these)(?: following)? words)"
_OTHER_NAMES = r"\w{1,30} to find|wörter|mots|palabras|palavras|woorden|slova|słowa|слова"
_NO_BULLET = r"(?!\s*(?:[-*+] |[•◦‣▪▫■□▢○●] ?)\w+\s*$)"
_WORDS_HEADING = re.compile(rf"{_NO_BULLET}\W*(?:{_LIST_NAME}|{_OTHER_NAMES})(?: \(\d+\))?\W*", re.IGNORECASE)
_WORDS_LABEL = re.compile(rf"\W*(?:{_LIST_NAME}|find)(?: \(\d+\))? ?:", re.IGNORECASE)
_BULLET = re.compile(
    r"\d+[.)] ?(?=[^\W\d])|\(?\d+[.)] |[a-z]\) "  # numbering
    r"|[-*+\u2013\u2014] (?:\[.\] )?|\*(?=\w)|[•◦‣▪▫■□▢○●] ?|\[.?\] |_{2,} ?"
)
_MARKUP = re.compile(r"\*\*|[`“”„☐☑☒✓✔\uf0a7\uf0b7]|^o\t|(?<!\S)_{3,}(?!\S)")  # Word's bullets, and blanks
_DIVIDER = re.compile(r"[,;\t|，、；،]|  +| [/•·] |(?<=') (?=')")
_WORD_AND_COUNT = re.compile(r"""([^\d\t,;]+)[\t,;][ "]*\d[\d.]*(?:[eE][-+]\d+|(?<=[\t;]\d),\d+)?["\t,;]*""")


def announces_words(text: str) -> bool:
    """Whether a line is `Words`, `Word list` or the like, or begins with one and a colon."""
    return bool(_WORDS_HEADING.fullmatch(text) or _WORDS_LABEL.match(text))


def has_dividers(text: str) -> bool:
    """Whether commas or the like divide a line."""
    return _DIVIDER.search(text.strip(' \t,;"').replace(" ", "")) is not None


def is_list_item(text: str) -> bool:
    """Whether a line is a bullet and then a word."""
    bullet = _BULLET.match(text := text.strip())
    return bool(bullet and not text[0].isdigit() and re.match(r"[^\W\d]{2}(?:\w|$)", text[bullet.end() :]))


def is_wrapped(text: str) -> bool:
    """Whether a typed line of entries runs on to the next. A spreadsheet writes no space after a comma."""
    return ", " in text.rstrip() and text.rstrip().endswith(",")


def is_marked_item(text: str) -> bool:
    """Whether a line begins with a bullet or a number."""
    return _BULLET.match(text.lstrip()) is not None


def without_markup(text: str) -> str:
    return _MARKUP.sub("", text)


def without_heading(lines: list[Line]) -> list[Line]:
    """Drop an underlined line or a `Words` that opens a list. Under `Words:`, it is one of the words."""
    lines = [line for line in lines if not is_blank(line.text)]
    has_underline = is_underlined(lines) and lines[1].number == lines[0].number + 1
    if has_underline and not (has_dividers(lines[0].text) or announces_words(lines[0].text)):
        return lines[1:]
    for index, (_, text) in enumerate(lines):
        if _WORDS_HEADING.fullmatch(text) and index + 1 < len(lines):
            return lines[index + 1 :]
        if not (is_rule(text) or is_heading(text)):
            break
    return lines


def list_lines(lines: Iterable[Line]) -> list[Line]:
    """The lines that hold entries, less their labels."""
    kept: list[Line] = []
    for line in lines:
        if (text := line.text).isalpha():
            kept.append(line)
        elif not (is_rule(text) or is_blank(text := without_markup(text)) or is_heading(text)):
            label = _WORDS_LABEL.match(text) or LABEL.match(text)
            kept.append(Line(line.number, text[label.end() if label else 0 :].strip()))
    return kept


def without_numbers(lines: list[Line]) -> list[Line]:
    """Drop a first column that numbers the lines, or a last one of counts."""
    if len(lines) > 1 and all(_WORD_AND_COUNT.fullmatch(text) for _, text in lines):
        return [Line(number, _WORD_AND_COUNT.sub(r"\1", text)) for number, text in lines]
    is_column = bool(lines) and lines[0].text[:1].isdigit() and not _BULLET.match(lines[0].text)
    parts = [re.split(r"[ \t,;]+", text, maxsplit=1) for _, text in lines if is_column]
    if not (is_numbering([part[0] for part in parts]) and all(len(part) == 2 for part in parts)):
        return lines
    return [Line(line.number, part[1]) for line, part in zip(lines, parts, strict=True)]


def entries_on(text: str, cells: str | None) -> list[str]:
    """The entries of one line. Unless `cells` names the delimiter, people may have mixed several."""
    if cells:
        return list(filter(None, split(text, cells))) if cells in DELIMITERS else [text]
    if _BULLET.match(text) and text[0].isdigit():  # `1. owl 2. jay`
        text = re.sub(r" (?=\d+[.)] ?[^\W\d])", "  ", text)
    text = text.rstrip(" \t,;")
    fields = split(text, delimiter_of([text]) or "comma")
    if '"' not in text:
        fields = [part.strip() for field in fields for part in _DIVIDER.split(field)]
    if len(fields) > 1:  # the end of a sentence, as in `owl, jay, and wren.`
        fields[-1] = re.sub(r"^and ", "", fields[-1].removesuffix(".") if fields[-1].count(".") == 1 else fields[-1])
        if fields[-1].replace(" and ", " ").isupper():  # among capitals, a small `and` is no part of an entry
            fields[-1:] = fields[-1].split(" and ")
    fields = [field[1:-1] if len(field) > 2 and field[0] == field[-1] in "'\"" else field for field in fields]
    unmarked = (field[bullet.end() :] if (bullet := _BULLET.match(field)) else field for field in fields)
    return [field for field in unmarked if field.strip(" -.'") and not re.fullmatch(r"\d+[.)]", field)]
