"""A grid pasted from a program: a list of lists, or of strings, in any language's brackets."""

import re

from ._source import File
from ._titles import has_prose

_NAME = r"""(?:[^="'\n]{1,80}=|\{\s*"\w+"\s*:(?=\s*\[\s*(?:\[|$)))"""  # `maze =`, or JSON's `{"maze":`
_START = re.compile(rf"\s*+(?:{_NAME}.{{0,40}}?|[\w.!]{{0,20}})[\[{{(]")
_ITEM = r"""-?[\d.][\d.e+-]*+|[Tt]rue|[Ff]alse|inf|"[^"\n]*"|'[^'\n]*'"""
_QUOTED_ROW = re.compile(r"""^ *+(["'])([^"'\n]+)\1,? *$""", re.MULTILINE)
_COMMENT_OR_ROW = re.compile(rf"(?:#|//) .*|[\[{{(]\s*+((?:(?:{_ITEM})[\s,]*+)++)[\]}})]")


def unwrap_list(file: File) -> str | None:
    """If the file is such a list, rewrite it as a line for each row, and return their style if it is known."""
    opening = file.opening()
    if len(opening) > 1 and all(_QUOTED_ROW.fullmatch(text) for _, text in opening):  # its brackets were left behind
        file.rewrite(lambda text: _QUOTED_ROW.sub(r"\2", text))
        return None
    start = next((line for line in opening if _START.match(line.text) or not has_prose(line.text)), None)
    if not (start and _START.match(start.text)):
        return None
    titles = start.number - file.last_line - 1
    file.put_back(texts := [line.text for line in file.rest()])
    text = "\n".join(texts[titles:])
    text = re.sub(rf"\A\s*{_NAME}", lambda name: "\n" * name[0].count("\n"), text)
    lists = [match for match in _COMMENT_OR_ROW.finditer(text) if match[1]]
    has_more = re.search(r"[\d\"']", re.sub(r"dtype.*", "", _COMMENT_OR_ROW.sub("", text)))
    if has_more or not (lists and text.rstrip(" \t\n;").endswith(("]", "}", ")"))):
        return None
    rows, style = [re.findall(_ITEM, match[1]) for match in lists], "comma"
    if len(rows) == 1 and all(item[0] in "\"'" for item in rows[0]):
        rows, style = [[item] for item in rows[0]], "packed"
    lines = [",".join(item[1:-1] if item[0] in "\"'" else item for item in row) for row in rows]
    file.take(titles + text.count("\n", 0, lists[0].start(1)))
    file.rewrite(lambda _: "\n".join(lines) + "\n")
    return style
