"""What the readers of a list share."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .._source import Line

SETTINGS = ("message", "shape", "size", "direction")  # columns that hold for a whole puzzle
AROUND_TITLE = ' \t,;"#:：=-*'
MOST_TITLE_LINES = 5
LONGEST_PHRASE = 3  # words; more, below one other line, could be a list under its title
SAMPLE = 1000  # so many lines show what the entries are like


@dataclass
class Listed:
    """The entries under one title, and the clues and settings beside them."""

    title: str
    entries: list[Line] = field(default_factory=list)
    clues: list[tuple[Line, str]] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)


class Reading(NamedTuple):
    """What the caller has said about a file. Only `by_title` may it hold several lists."""

    column: str | None
    cells: str | None
    skip: int | None
    by_title: bool


Lists = list[Listed]
