"""Check a stack of boards, and hand it out a slice or a board at a time, so that it is never copied whole."""

import math
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import _backend
from .._batch import run_slices, thread_count
from .._direction import Cell
from .._flags import as_flag
from .._limits import MAX_PAIRS, check_count, check_shape
from .._text import listed
from . import inputs
from .board import Board
from .board_core import BoardCore
from .text_boards import is_text
from .weights import float_type

_Answer = TypeVar("_Answer")

_CELLS_PER_SLICE = 1 << 20  # a few milliseconds of work
_BOARDS_PER_SLICE = 1 << 13


class Stack:
    """Boards of one shape and one set of rules, and what is given for each. A shared array has a first axis of 1."""

    def __init__(
        self, blocked: Any, weights: Any, exits: Any, options: dict[str, Any], given: dict[str, tuple[Any, int]]
    ) -> None:
        """`given` has the question's own arrays by name, each with the number of axes that it has for one board."""
        walls = _as_walls(blocked)
        self.shape: Cell = walls.shape[-2:]
        check_shape(*self.shape, "each board")
        self.rules = Board(np.zeros(self.shape, bool), **options)._core  # the options are checked even with no boards
        self._options: dict[str, Any] = self.rules.options() | {"backend": self.rules.backend}
        given = {"blocked": (walls, 2)} | given
        for name, planes in (("weights", weights), ("exits", exits)):
            if planes is not None:
                array = self._as_planes(planes, name)
                given[name] = array, max(array.ndim - 1, 2)
        self.count = _common_length({name: len(array) for name, (array, axes) in given.items() if array.ndim > axes})
        self._arrays: dict[str, NDArray[Any]] = {
            name: array if array.ndim > axes else array[None] for name, (array, axes) in given.items()
        }
        self._only_board: BoardCore | None = None

    def _as_planes(self, planes: Any, name: str) -> NDArray[Any]:
        array = inputs.as_numbers(planes, name)
        height, width = self.shape
        shapes = f"({height}, {width}) or (n, {height}, {width})"
        by_direction = (8 if self.rules.diagonal else 4, height, width) if name == "weights" else None
        if self.shape not in (array.shape, array.shape[1:]) and array.shape[1:] != by_direction:
            advice = f", or (n, {by_direction[0]}, {height}, {width}) for each direction" if by_direction else ""
            raise ValueError(f"{name} has shape {array.shape}, but for these boards it must be {shapes}{advice}")
        return array

    def has(self, name: str) -> bool:
        return name in self._arrays

    def is_shared(self, name: str) -> bool:
        return len(self._arrays[name]) == 1

    def _each(self, name: str, numbers: list[int]) -> Iterator[Any]:
        """What those boards were given under that name, or None for each."""
        if not self.has(name) or self.is_shared(name):
            return repeat(self._arrays[name][0] if self.has(name) else None, len(numbers))
        return map(self._arrays[name].__getitem__, numbers)

    def of_slice(self, name: str, part: slice) -> NDArray[Any]:
        return self._arrays[name] if self.is_shared(name) else self._arrays[name][part]

    def cells(self, name: str, part: slice) -> NDArray[np.int64]:
        """As the kernel takes them. It checks that they are on the board."""
        return np.require(self.of_slice(name, part), np.int64, ["C", "A"])

    def blocked(self, part: slice) -> NDArray[np.uint8]:
        planes = self.of_slice("blocked", part)
        try:
            return inputs.nonzero_bytes(planes, "blocked")
        except ValueError as error:
            raise _naming_board(error, part.start + int(np.isnan(planes).any(axis=(1, 2)).argmax())) from None

    def kernel(self, blocked: NDArray[np.uint8], part: slice) -> Any:
        """The search of many small boards, or None if it does not cover these."""
        rules, weights = self.rules, self.of_slice("weights", part) if self.has("weights") else None
        search = _backend.load("stack", rules.backend).search_for(*self.shape)
        if search is None or rules.outside or rules.cell_size is not None or self.has("exits"):
            return None
        if weights is not None:
            if weights.ndim > 3 or rules.by_mean:
                return None
            weights = np.ascontiguousarray(weights, float_type(weights))
        return search(blocked, weights, rules.diagonal, rules.cut_corners, rules.diagonal_cost, rules.blocked_ends)

    def ask_each(self, numbers: list[int], question: Callable[..., _Answer], *names: str) -> Iterator[_Answer]:
        """Call `question` with a `BoardCore` for each number, and with what that board was given under the names."""
        planes = ("blocked", "weights", "exits")
        is_one_board = all(self.is_shared(name) for name in planes if self.has(name))
        columns = [self._each(name, numbers) for name in planes]
        columns += [(each.tolist() for each in self._each(name, numbers)) for name in names]
        for number, blocked, weights, exits, *own in zip(numbers, *columns, strict=True):
            try:
                board = self._only_board or BoardCore(blocked, **dict(self._options, weights=weights, exits=exits))
                self._only_board = board if is_one_board else None
                yield question(board, *own)
            except (ValueError, TypeError, IndexError) as error:
                raise _naming_board(error, number) from None

    def run(self, task: Callable[[slice], None], workers: int, progress: bool) -> None:
        largest = min(max(1, _CELLS_PER_SLICE // math.prod(self.shape)), _BOARDS_PER_SLICE)
        threads, progress = thread_count(workers), as_flag(progress, "progress")
        run_slices(task, self.count, threads, largest=largest, progress=progress, unit="board")


def _naming_board(error: Exception, number: int) -> Exception:
    return type(error)(f"board {number}: {error}")


def as_ends(cells: Any, name: str) -> tuple[NDArray[Any], int]:
    """One cell or one for each board, for a `Stack`. Each is checked against its board when that is searched."""
    array = inputs.as_cell_array(cells, name)
    if array.shape in ((0,), (0, 2)):
        return np.zeros((0, 2), np.int64), 1
    array = inputs.as_numbers(array, name)
    if array.ndim > 2 or array.shape[-1:] != (2,):
        raise ValueError(f"{name} must be one (row, col), or have shape (n, 2), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    return array, 1


def _as_walls(blocked: Any) -> NDArray[Any]:
    """One board or a stack, as numbers."""
    if hasattr(blocked, "__array__") and not isinstance(blocked, np.ndarray):
        blocked = np.asarray(blocked)
    if isinstance(blocked, np.ndarray):
        if blocked.ndim > 3 or (blocked.ndim < 2 and not is_text(blocked)):
            raise ValueError(f"blocked must have shape (n, height, width) or (height, width), not {blocked.shape}")
        if blocked.dtype.kind in "biuf":
            return inputs.as_numbers(blocked, "blocked")
    elif isinstance(blocked, str | bytes) or hasattr(blocked, "blocked"):
        return inputs.as_blocked(blocked)
    items = listed(blocked, "blocked", "an array, or a sequence of boards")
    return inputs.as_blocked(items) if items and _is_row(items[0]) else inputs.as_stack(items, "blocked")


def _is_row(item: Any) -> bool:
    """Whether the first item of a list is a row of one board, and not a whole board."""
    if isinstance(item, str | bytes):
        return len(item.strip().splitlines()) <= 1
    first = next(iter(item), 0) if np.iterable(item) else 0
    return len(first) <= 1 if isinstance(first, str | bytes) else not np.iterable(first)


def _common_length(lengths: dict[str, int]) -> int:
    """Where all is shared, there is one board."""
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length:,}" for name, length in lengths.items())
        raise ValueError(f"the arrays differ in their number of boards: {found}")
    count = next(iter(lengths.values()), 1)
    check_count(count, MAX_PAIRS, "boards")
    return count
