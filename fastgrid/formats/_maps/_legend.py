"""What a map's symbols mean: wall, free cell, start or goal."""

import re
from collections.abc import Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import _limits
from .._fields import is_number, number
from .._source import File, quote
from .._titles import has_prose

Cells = tuple[tuple[int, int], ...]
MarkedMap = tuple[NDArray[np.bool_], Cells, Cells]
Rows = dict[int, str]  # a character for each cell, by the row's line

MARKERS = frozenset("SETG")
FLOORS = frozenset([*" .·░□⬜", ""])
WALLS = frozenset([*"#X*@%|█▓▒■⬛", *map(chr, range(0x2500, 0x2580))])
_FENCES = frozenset("+-=")  # walls only where they join bars: some maps draw the floor with dashes
_BINARY = frozenset("01")


class Legend:
    """The caller's `walls` and `free`, and the usual meanings where they are silent.

    `start` and `goal` are the characters that mark the ends, where the caller names them. With `has_settled_rows`,
    the caller has said where the rows begin, so none of them is a title.
    """

    def __init__(
        self, file: File, walls: str | None, free: str | None, start: str, goal: str, *, has_settled_rows: bool
    ) -> None:
        self.file, self.walls, self.free, self.has_settled_rows = file, walls, free, has_settled_rows
        self.is_given = walls is not None or free is not None
        self.assumes_zero_free = False  # whether only a convention says which of 0 and 1 is the wall
        self._start, self._goal = start.upper(), goal.upper()

    def knows(self, letter: str) -> bool:
        named = f"{self.walls or ''}{self.free or ''}{self._start}{self._goal}".upper()
        return letter.upper() in MARKERS | WALLS | set(named)

    def listed(self, *, numeric: bool) -> tuple[set[str], set[str]]:
        """The symbols of `walls` and of `free`."""
        walls, free = (set(map(spelling, _items(option or "", numeric))) for option in (self.walls, self.free))
        if both := walls & free:
            raise ValueError(f"{min(both)!r} cannot be both a wall and free")
        return walls, free

    def blocked_numbers(self, values: NDArray[Any]) -> NDArray[np.bool_]:
        """The walls of a numeric array: by default, whatever is not zero."""
        if values.dtype.kind == "f" and np.isnan(values).any():
            raise self.file.error(None, "the array holds NaN, which is neither a wall nor a free cell")
        if not self.is_given:
            blocked = values.astype(np.bool_)
            self.assumes_zero_free = np.array_equal(blocked, values)
            return blocked
        walls, free = self.listed(numeric=True)
        if None in map(number, walls | free):
            raise self.file.error(None, "this map is made of numbers, so --walls and --free must list numbers")
        is_wall, is_free = (np.isin(values, list(map(float, listed))) for listed in (walls, free))
        if walls and free and not (is_wall | is_free).all():
            raise self.file.error(None, f"neither --walls nor --free lists {values[~(is_wall | is_free)][0]}")
        return is_wall if self.walls is not None else ~is_free

    def marked_map(self, rows: Rows, symbols: dict[str, str] | None = None, *, numeric: bool = False) -> MarkedMap:
        """The walls, starts and goals of some rows. `symbols` says what each character stands for, if not itself."""
        symbols = symbols or symbols_of(rows)

        def places(letters: Set[str]) -> Cells:
            pattern = "|".join(re.escape(character) for character, symbol in symbols.items() if symbol in letters)
            found = (re.finditer(pattern, row) for row in rows.values()) if pattern else ()
            return tuple((row, match.start()) for row, matches in enumerate(found) for match in matches)

        # A letter that occurs many times may be terrain, as T is for trees.
        markers = {letter for letter in MARKERS if self.is_given or len(places({letter})) < 2}
        starts, goals = {"S"}, {"E", "T", "G"}
        if not places(markers) and len(places({"A"})) == len(places({"B"})) == 1:
            starts, goals = {"A"}, {"B"}
            if self.free is None or self.walls is not None or {"A", "B"} <= set(self.free.upper()):  # else, walls
                markers |= {"A", "B"}
        markers |= {self._start, self._goal} - {""}
        has_numbers = numeric or self.is_given
        usual_walls = WALLS | (_FENCES if _is_fenced(rows, symbols) else set()) | ({"1"} if has_numbers else set())
        usual_free = FLOORS | ({"0"} if has_numbers else set())
        walls = self.wall_symbols(rows, symbols, usual_walls - markers, usual_free, markers, numeric=numeric)
        starts, goals = {self._start} if self._start else starts, {self._goal} if self._goal else goals
        return self.mask(rows, symbols, walls), places(starts & markers - walls), places(goals & markers - walls)

    def wall_symbols(
        self,
        rows: Rows,
        symbols: dict[str, str],
        usual_walls: Set[str],
        usual_free: Set[str],
        markers: Set[str] = frozenset(),
        *,
        numeric: bool = False,
    ) -> set[str]:
        """The symbols that are walls. One that nothing explains is refused."""
        walls, free = self.listed(numeric=numeric)
        others = set(symbols.values()) - walls - free - markers
        if (self.walls is None) != (self.free is None):
            if not self.has_settled_rows:
                self._refuse_stranger(rows, symbols, others - usual_walls - usual_free)
            if self.free is None:
                return walls | self._joining("walls", walls, others, usual_walls, usual_free)
            return others - self._joining("free", free, others, usual_free, usual_walls)
        if unknown := others - usual_walls - usual_free:
            line, cell = next((line, cell) for line, row in rows.items() for cell in row if symbols[cell] in unknown)
            shown = quote(cell if cell.upper() == symbols[cell] else symbols[cell])
            cause = f"{shown} could be a wall or a free cell"
            if symbols[cell] in MARKERS and usual_free >= FLOORS:
                cause = f"{shown} occurs more than once, so it could be a marker or a wall"
            advice = "list the walls with --walls, or the free cells with --free"
            if note := next((at for at, row in rows.items() if " " in row.strip() and has_prose(row)), None):
                advice += f"; if line {note} is a note, delete it"
            raise self.file.error(line, f"{cause}; {advice}")
        return walls | (others & usual_walls)

    def _joining(
        self, option: str, listed: set[str], others: set[str], usual: Set[str], opposite: Set[str]
    ) -> set[str]:
        """The `others` that go with the symbols of the only option given. The rest are the opposite.

        A list of unusual symbols adds to the `usual` ones. Any other list is complete.
        """
        joining, numbers = others & usual, set(filter(is_number, others))
        is_swap = bool(listed & opposite) and others == joining
        is_complete = not listed or bool(listed & usual) or is_swap
        if is_complete:
            doubtful = set() if is_swap else joining & {" ", ""}
        else:
            doubtful = joining & _BINARY if numbers == _BINARY and any(map(is_number, listed)) else set()
        for symbol in sorted(doubtful):
            shown = {" ": "a space", "": "an empty cell"}.get(symbol, repr(symbol))
            other = "walls" if option == "free" else "free"
            advice = f"add it to --{option}, or give --{other} too and list it there"
            raise self.file.error(None, f"{shown} could be a wall or a free cell, since --{option} omits it; {advice}")
        return set() if is_complete else joining - _BINARY if any(map(is_number, listed)) else joining

    def _refuse_stranger(self, rows: Rows, symbols: dict[str, str], unlisted: set[str]) -> None:
        """An option gives every other symbol a meaning, even those of a title or a footer."""
        if len(rows) < 3 or not unlisted:
            return
        for line, advice in ((min(rows), f"a title, use --skip {min(rows)}"), (max(rows), "a note, delete it")):
            own = set(rows[line]).difference(*(row for other, row in rows.items() if other != line))
            strange = [at for at in own if symbols[at] in unlisted]
            is_terrain = len(strange) == 1 and " " not in rows[line].strip()  # as a river along the edge is
            if 2 * len(strange) > len(set(rows[line]) - {" "}) and not is_terrain:
                advice = f"if it is {advice}; if it is a row, use --skip {min(rows) - 1}"
                raise self.file.error(line, f"this line's symbols are in no other row; {advice}")

    def mask(self, rows: Rows, symbols: dict[str, str], walls: Set[str]) -> NDArray[np.bool_]:
        """Where the walls are. The missing end of a short row is free."""
        width = max(map(len, rows.values()))
        with self.file.blame(None):
            _limits.check_shape(len(rows), width, "the map")
        as_bytes = {ord(character): int(symbol in walls) for character, symbol in symbols.items()}
        cells = bytearray().join(row.translate(as_bytes).ljust(width, "\0").encode() for row in rows.values())
        return np.frombuffer(cells, np.bool_).reshape(len(rows), width)


def _is_fenced(rows: Rows, symbols: dict[str, str]) -> bool:
    """Whether a map is drawn in lines: it has bars and a floor of its own, and corners or a bar before most rows."""
    drawn = set(symbols.values())
    if "|" not in drawn or drawn.isdisjoint(FLOORS):
        return False
    has_side = 2 * sum(symbols.get(row.lstrip()[:1]) == "|" for row in rows.values()) >= len(rows) - 2 > 0
    return has_side or "+" in drawn


def symbols_of(rows: Rows) -> dict[str, str]:
    return {character: spelling(character) for character in set().union(*rows.values())}


def spelling(symbol: str) -> str:
    """One spelling for a symbol: upper case, and `1` for `1.0` or `true`."""
    value = number(symbol)
    return symbol.upper() if value is None else str(int(value)) if value.is_integer() else repr(value)


def _items(option: str, numeric: bool) -> list[str]:
    items = option.replace(",", " ").split() if numeric else list(option)
    return [symbol for item in items for symbol in (item if number(item) is None else [item])]
