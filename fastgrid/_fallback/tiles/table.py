"""A layout in play: where each tile is, and which tiles a path joins."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..._batch import checkpoint

Move = tuple[int, int]  # two tiles, the earlier first

# What a cell holds, if not a tile's number. A rock is a wall.
FREE, WALL = -1, -2


class Table:
    """Kinds are numbered as they first appear, and tiles kind by kind. Cells are numbered with their margin."""

    MARGIN = 2  # the outside ring, then a wall

    def __init__(
        self,
        layout: NDArray[np.int64],
        max_turns: int,
        outside: bool,
        gravity: bool,
        rocks: NDArray[np.bool_] | None = None,
    ) -> None:
        self.area = layout.size
        self.max_turns, self.gravity, self.stride = max_turns, gravity, layout.shape[1] + 2 * self.MARGIN
        by_label: dict[int, list[int]] = {}
        for (row, col), label in zip(np.argwhere(layout).tolist(), layout[layout != 0].tolist(), strict=True):
            if label < 0:
                raise ValueError(f"layout has a negative kind, {label}, at ({row}, {col})")
            by_label.setdefault(label, []).append((row + self.MARGIN) * self.stride + col + self.MARGIN)
        self.cells: list[int] = []  # by tile
        self.kind_of: list[int] = []  # by tile
        self.kinds: list[range] = []  # the tiles of each
        for kind, cells in enumerate(by_label.values()):
            self.kinds.append(range(len(self.cells), len(self.cells) + len(cells)))
            self.cells += cells
            self.kind_of += [kind] * len(cells)
        rocks = np.zeros(layout.shape, bool) if rocks is None else rocks
        for row, col in np.argwhere(rocks & (layout != 0)).tolist():
            raise ValueError(f"layout has a tile on the rock at ({row}, {col}); a rock's cell must be 0")
        ringed = np.pad(np.where(rocks, WALL, FREE), 1, constant_values=FREE if outside else WALL)
        self.at: list[int] = np.pad(ringed, 1, constant_values=WALL).ravel().tolist()
        for tile, cell in enumerate(self.cells):
            self.at[cell] = tile
        self.began_at = self.at.copy()
        self.began_settled = not ((layout[:-1] != 0) & (layout[1:] == 0) & ~rocks[1:]).any()
        self.gone = [False] * len(self.cells)
        self.history: list[Move] = []
        self.nodes = 0  # every move so far, even if it was taken back

    def is_clear(self) -> bool:
        return 2 * len(self.history) == len(self.cells)

    def left(self, kind: int) -> list[int]:
        return [tile for tile in self.kinds[kind] if not self.gone[tile]]

    def sweep(self, tile: int) -> set[int]:
        """The cells that paths from a tile can end on."""
        return self.sweep_from(self.cells[tile])

    def sweep_from(self, start: int) -> set[int]:
        """The same from a cell: a breadth-first search, a turn at a time."""
        checkpoint()
        at = self.at
        reached, rays = {start}, [(start, 1), (start, self.stride)]
        for _ in range(self.max_turns + 1):
            turning = []
            for origin, axis in rays:
                for step in (axis, -axis):
                    cell = origin + step
                    while at[cell] == FREE:
                        if cell not in reached:
                            reached.add(cell)
                            turning.append((cell, self.stride if axis == 1 else 1))
                        cell += step
                    reached.add(cell)
            if not (rays := turning):
                break
        return reached - {start}

    def reach(self, tile: int) -> list[int]:
        """The tiles of any kind that a path joins to this one, in order."""
        return sorted(self.at[cell] for cell in self.sweep(tile) if self.at[cell] >= 0)

    def moves_of(self, tile: int) -> Iterator[Move]:
        """The legal moves of a tile with later ones."""
        end = self.kinds[self.kind_of[tile]].stop
        if not self.gone[tile] and not all(self.gone[tile + 1 : end]):
            yield from ((tile, mate) for mate in self.reach(tile) if tile < mate < end)

    def remove(self, a: int, b: int) -> None:
        self.history.append((min(a, b), max(a, b)))
        self.nodes += 1
        self._set_gone((a, b), True)

    def undo(self) -> None:
        self._set_gone(self.history.pop(), False)

    def _set_gone(self, move: Move, gone: bool) -> None:
        for tile in move:
            self.gone[tile] = gone
            if not self.gravity:
                self.at[self.cells[tile]] = FREE if gone else tile
        if self.gravity:
            is_first = len(self.history) == (1 if gone else 0)  # the first move drops every column
            every = range(self.MARGIN, self.stride - self.MARGIN)
            for col in every if is_first else [self.cells[tile] % self.stride for tile in move]:
                self._drop_column(col)

    def _drop_column(self, col: int) -> None:
        """Lay a column out afresh: as it began if nothing has been played, and else fallen onto its floors."""
        upwards = range(col, len(self.at), self.stride)[self.MARGIN : -self.MARGIN][::-1]
        floor = upwards[0]
        for cell in upwards:
            if (tile := self.began_at[cell]) == WALL:
                floor = cell - self.stride
                continue
            self.at[cell] = FREE
            if tile != FREE and not self.gone[tile]:
                self.cells[tile] = floor if self.history else cell
                self.at[self.cells[tile]] = tile
                floor -= self.stride
