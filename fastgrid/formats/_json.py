"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ._decoding import normalise
from ._source import File, Line

_OPENING = re.compile(r"""\s*(?:\{\s*(?:["'}]|\w+\s*:|$)|\[\s*(?:[\[{"\]](?!\s*')|$))""")
_DECODER = json.JSONDecoder(parse_int=str)


def opens_json(text: str) -> bool:
    """Whether a line looks like the first of a JSON file."""
    return _OPENING.match(text) is not None


def json_values(file: File, lines: Iterator[Line]) -> Iterator[tuple[int, Any]]:
    """Each value with its line. While every line holds whole values, only one is held at a time."""
    for first, text in lines:
        line, position, is_last = first, 0, False
        while start := re.compile(r"\S").search(text, position):
            try:
                value, end = _DECODER.raw_decode(text, start.start())
            except RecursionError:
                raise file.error(line, "the JSON is nested too deeply") from None
            except json.JSONDecodeError as error:
                if error.pos == len(text) and not is_last:
                    text, is_last = "\n".join(chain([text], (more for _, more in lines))), True
                    continue
                cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
                cause = "it is cut off" if error.pos == len(text) else cause
                raise file.error(first + error.lineno - 1, f"this is not valid JSON: {cause}") from None
            yield line + text.count("\n", position, start.start()), value
            line, position = line + text.count("\n", position, end), end


def json_text(file: File, line: int, value: Any, what: str) -> str:
    """A string of a JSON file, as plain as any other text."""
    if not isinstance(value, str):
        shown = type(value).__name__ if isinstance(value, list | dict) else json.dumps(value)
        raise file.error(line, f"{what} must be a string, not {shown}")
    if not value.isprintable() and (bad := re.search("[\0\ud800-\udfff]", value)):
        raise file.error(line, f"{what} must be text, which {bad[0]!a} is not")
    return normalise(value)
