"""Check boards and cells, and put them in the one form that both backends take."""

from collections.abc import Iterable, Mapping, Sequence, Set
from operator import index
from typing import Any, TypeAlias

import numpy as np
from numpy import ascontiguousarray, ndarray  # for the quickest calls, since Python is slow to look up `np.` names
from numpy.typing import ArrayLike, NDArray

from .._batch import PIECE, checkpoint, pieces, run_slices
from .._direction import Cell
from .._limits import MAX_PAIRS, MAX_SIDE, check_count, check_shape
from .._text import listed
from .text_boards import blocked_in_text, is_text

BoardLike: TypeAlias = ArrayLike | Iterable[str] | Iterable[Sequence[str]]
CellLike: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]

_BOOL = np.dtype(bool)
_NOT_A_CELL = (Set, Mapping)  # these unpack to two integers, but not as a row and a column
ALL_EXITS = 0xFF


def as_blocked(board: Any, name: str = "blocked") -> NDArray[Any]:
    """A C-ordered array of bytes or bools in which non-zero is blocked. It may share memory with `board`."""
    if type(board) is ndarray and board.dtype is _BOOL and board.ndim == 2:  # the usual case, kept quick
        if not 0 < board.size <= MAX_SIDE:
            check_shape(board.shape[0], board.shape[1], name)
        return ascontiguousarray(board)
    if isinstance(board, tuple) and hasattr(board, "blocked"):  # what a reader of maps gives
        raise TypeError(f"{name} must be the walls alone, not a whole {type(board).__name__}; pass its `.blocked`")
    if not isinstance(board, np.ndarray | str | bytes):
        board = np.asarray(board) if hasattr(board, "__array__") else listed(board, name, "a 2-D array or rows of text")
    return blocked_in_text(board, name) if is_text(board) else nonzero_bytes(as_plane(board, name), name)


def as_plane(values: Any, name: str) -> NDArray[Any]:
    """A 2-D array of numbers, of a size within the limits."""
    plane = _as_array(values, name)
    if plane.ndim != 2:
        raise ValueError(f"{name} must be 2-D, not of shape {plane.shape}")
    check_shape(plane.shape[0], plane.shape[1], name)
    return as_numbers(plane, name)


def as_numbers(values: Any, name: str) -> NDArray[Any]:
    """An array of real numbers, of any shape."""
    if type(values) is ndarray and values.dtype.kind in "biuf":  # the usual case, kept quick
        return values
    array = _as_array(values, name)
    if array.dtype.kind == "O":
        array = _as_array(array.tolist(), name)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return array


def nonzero_bytes(numbers: NDArray[Any], name: str) -> NDArray[np.uint8]:
    """C-ordered bytes that are zero just where the numbers are."""
    if numbers.itemsize != 1:
        if numbers.dtype.kind == "f" and np.isnan(numbers.min()):
            raise ValueError(f"{name} holds NaN, which is neither free nor blocked")
        numbers = numbers != 0
    return np.ascontiguousarray(numbers).view(np.uint8)


def as_stack(boards: Any, name: str = "boards") -> NDArray[Any]:
    """A 3-D array of numbers. An array is not copied, so that it can be converted a slice at a time."""
    if not isinstance(boards, np.ndarray) or boards.dtype.kind not in "biuf":
        each = listed(boards, name, "a 3-D array or a sequence of boards")
        planes = [as_blocked(board, f"{name}[{number}]") for number, board in enumerate(each)]
        for number, plane in enumerate(planes):
            if plane.shape != planes[0].shape:
                found = f"{name}[{number}] has {plane.shape} and {name}[0] has {planes[0].shape}"
                raise ValueError(f"boards must all have the same shape, but {found}")
        return np.stack(planes) if planes else np.zeros((0, 1, 1), np.uint8)
    if boards.ndim != 3:
        raise ValueError(f"{name} must have shape (n, height, width), not {boards.shape}")
    check_shape(boards.shape[1], boards.shape[2], "each board")
    return _as_array(boards, name)


def as_cell(cell: Any, shape: Cell, name: str) -> Cell:
    """One cell of a board of this shape."""
    try:
        if type(cell) is not tuple and isinstance(cell, _NOT_A_CELL):
            raise TypeError
        row, col = cell
        row, col = index(row), index(col)
    except (TypeError, ValueError) as error:
        kind = ValueError if isinstance(error, ValueError) else TypeError
        raise kind(f"{name} must be a pair of integers (row, col), not {cell!r}") from None
    if 0 <= row < shape[0] and 0 <= col < shape[1]:
        return row, col
    raise IndexError(f"{name} ({row}, {col}) is off the board, which has {shape[0]} rows and {shape[1]} columns")


def as_cells(cells: Any, shape: Cell, name: str, threads: int = 1) -> NDArray[np.int32]:
    """Cells of a board of this shape, as a C-ordered (n, 2) array."""
    array = _as_array(cells, name)
    if array.dtype.kind == "O" and array.size and isinstance(array.flat[0], _NOT_A_CELL):
        as_cell(array.flat[0], shape, f"{name}[0]")
    if array.shape in ((0,), (0, 2)):
        return np.zeros((0, 2), np.int32)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError(f"{name} must have shape (n, 2), not {array.shape}")
    check_count(len(array), MAX_PAIRS, name)
    if array.dtype.kind == "O":
        return np.array([as_cell(cell, shape, f"{name}[{at}]") for at, cell in enumerate(array)], np.int32)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if len(array) <= PIECE:
        _check_on_board(array, 0, shape, name)
        return np.require(array, np.int32, ["C", "A"])
    is_ready = array.dtype == np.int32 and array.flags.c_contiguous and array.flags.aligned
    checked = array if is_ready else np.empty(array.shape, np.int32)

    def take(piece: slice) -> None:
        checkpoint()
        _check_on_board(array[piece], piece.start, shape, name)
        if not is_ready:
            checked[piece] = array[piece]

    run_slices(take, len(array), threads, largest=PIECE, smallest=PIECE // 2)
    return checked


def _check_on_board(cells: NDArray[Any], first: int, shape: Cell, name: str) -> None:
    """For the cells of a batch from its `first` on."""
    if cells.min() < 0 or (
        int(cells.max()) >= min(shape) and (int(cells[:, 0].max()) >= shape[0] or int(cells[:, 1].max()) >= shape[1])
    ):
        at = int(((cells < 0) | (cells >= np.array(shape))).any(axis=1).argmax())
        as_cell(cells[at], shape, f"{name}[{first + at}]")


def _repeated(cell: NDArray[np.int32], count: int) -> NDArray[np.int32]:
    cells = np.empty((count, 2), np.int32)
    for piece in pieces(count):
        cells.view(np.int64)[piece] = cell.view(np.int64)  # a row at a time, which is many times quicker
    return cells


def as_pairs(starts: Any, goals: Any, shape: Cell, threads: int = 1) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """As many starts as goals."""
    starts, goals = as_cells(starts, shape, "starts", threads), as_cells(goals, shape, "goals", threads)
    if len(starts) != len(goals):
        raise ValueError(f"starts and goals differ in length: {len(starts)} and {len(goals)}")
    return starts, goals


def as_paired(starts: Any, goals: Any, shape: Cell, threads: int = 1) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """As many starts as goals, where either may be given as a single cell that is paired with each of the others."""
    starts, goals = as_cell_array(starts, "starts"), as_cell_array(goals, "goals")
    if not _is_one_cell(starts) and not _is_one_cell(goals):
        return as_pairs(starts, goals, shape, threads)
    first, last = as_one_or_many(starts, shape, "starts"), as_one_or_many(goals, shape, "goals")
    if _is_one_cell(starts):
        return _repeated(first, len(last)), last
    return first, _repeated(last, len(first))


def as_one_or_many(cells: Any, shape: Cell, name: str) -> NDArray[np.int32]:
    """One cell or many, as an (n, 2) array."""
    if type(cells) is tuple and len(cells) == 2 and type(cells[0]) is type(cells[1]) is int:  # kept quick
        return np.array([as_cell(cells, shape, f"{name}[0]")], np.int32)
    array = as_cell_array(cells, name)
    return as_cells(array[None] if _is_one_cell(array) else array, shape, name)


def as_one_or_more(cells: Any, shape: Cell, name: str) -> NDArray[np.int32]:
    """The same, where an empty list can only be a mistake."""
    array = as_one_or_many(cells, shape, name)
    if not len(array):
        raise ValueError(f"{name} is empty: give at least one cell")
    return array


def as_exits(exits: Any, shape: Cell) -> NDArray[np.uint8]:
    """A read-only copy of the directions in which a step may leave each cell."""
    plane = as_plane(exits, "exits")
    if plane.shape != shape:
        raise ValueError(f"exits has shape {plane.shape}, but the board has shape {shape}")
    if plane.dtype.kind not in "iu":
        raise TypeError(f"exits must hold integers, each a sum of Direction.bit values, not {plane.dtype}")
    if plane.min() < 0 or int(plane.max()) > ALL_EXITS:
        row, col = divmod(int(((plane < 0) | (plane.astype(np.uint64) > ALL_EXITS)).argmax()), shape[1])
        raise ValueError(f"exits[{row}, {col}] is {plane[row, col]}, but a cell's exits must be from 0 to {ALL_EXITS}")
    copy = np.array(plane, np.uint8, order="C")
    copy.flags.writeable = False
    return copy


def as_cell_array(cells: Any, name: str) -> NDArray[Any]:
    array = _as_array(cells, name)
    if isinstance(cells, _NOT_A_CELL) and _is_one_cell(array):
        raise TypeError(f"{name} must be a pair of integers (row, col) or a list of them, not {cells!r}")
    return array


def _is_one_cell(array: NDArray[Any]) -> bool:
    return array.shape == (2,) and not isinstance(array[0], Iterable)


def _as_array(values: Any, name: str) -> NDArray[Any]:
    if type(values) is np.ndarray:
        return values
    if isinstance(values, np.ndarray) and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values; say what they are with .filled()")
    if isinstance(values, Iterable) and not hasattr(values, "__getitem__"):
        values = list(values)
    try:
        return np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None
