"""Lay a game out on a backend, and run its solver within a budget."""

from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._gravity import DOWN, Gravity

DEFAULT_NODES = 2_000_000  # seconds at most, and enough for all but a few in a thousand 8 x 18 layouts
DEFAULT_MEMORY = 256_000_000  # about what that many dead ends of such a layout take

_BYTES_PER_DEAD_END = 128  # apart from its bits; what Python's set takes at worst, so that both backends hold as many
_CELLS_PER_BYTE = 4  # a bit for each tile, and as much again to grow into
_MOST_DEAD_ENDS = 1 << 29  # the kernel numbers them, and twice as many slots, in 32 bits


class Undecided(RuntimeError):
    """A search ran out of nodes. It has proved nothing, and a larger `max_nodes` may settle the matter."""

    __module__ = "fastgrid.tiles"


class Rules(NamedTuple):
    max_turns: int
    outside: bool
    gravity: Gravity | None = None
    rocks: NDArray[np.bool_] | None = None


class Outcome(NamedTuple):
    """The moves that clear a layout, if any were found. With more `nodes` than the budget, the search was cut off."""

    moves: NDArray[np.int32] | None
    nodes: int


def check_layout(engine: ModuleType, layout: NDArray[np.int64], rules: Rules) -> None:
    """Refuse a negative kind or a tile on a rock. The backends look for these as they read a layout."""
    engine.lay_out(layout, rules.max_turns, rules.outside, False, rules.rocks)


def lay_out(engine: ModuleType, layout: NDArray[np.int64], rules: Rules) -> Any:
    """The backend's table for a game, turned so that its tiles fall down."""
    max_turns, outside, gravity, rocks = rules
    if gravity is not None and gravity != DOWN:
        check_layout(engine, layout, rules)  # first, so that an error names the cell as the caller knows it
        layout = gravity.turned(layout).copy()
        rocks = None if rocks is None else gravity.turned(rocks).copy()
    return engine.lay_out(layout, max_turns, outside, gravity is not None, rocks)


def search(
    engine: ModuleType, layout: NDArray[np.int64], rules: Rules, max_nodes: int, max_memory: int = DEFAULT_MEMORY
) -> Outcome:
    dead_ends = max_memory // (_BYTES_PER_DEAD_END + layout.size // _CELLS_PER_BYTE)
    moves, nodes = engine.solve(lay_out(engine, layout, rules), max_nodes, min(max(dead_ends, 1), _MOST_DEAD_ENDS))
    if moves is not None and rules.gravity is not None:
        moves = rules.gravity.turned_back(moves, layout.shape)
    return Outcome(moves, nodes)
