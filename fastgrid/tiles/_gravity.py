"""Four gravities from one. The backends know only "down", so a layout is turned to suit them, and the answer back."""

from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._direction import Direction

GravityLike: TypeAlias = bool | Literal["down", "up", "left", "right"]


class Gravity(NamedTuple):
    """What makes the side that tiles fall to the bottom: swap rows with columns, and then reverse the rows."""

    transposes: bool
    reverses: bool

    def turned(self, array: NDArray[Any]) -> NDArray[Any]:
        """A view of a 2-D array, in which the tiles fall down."""
        array = array.T if self.transposes else array
        return array[::-1] if self.reverses else array

    def turned_back(self, cells: NDArray[np.int32], shape: tuple[int, ...]) -> NDArray[np.int32]:
        """Cells of the turned view, as cells of the array itself, which has this shape."""
        if self.reverses:
            cells = cells.copy()
            cells[..., 0] = shape[self.transposes] - 1 - cells[..., 0]
        return cells[..., ::-1].copy() if self.transposes else cells

    def settle(self, kinds: NDArray[np.int64], rocks: NDArray[np.bool_] | None) -> None:
        """Let every tile fall, in place, until it rests on the edge, a rock or another tile."""
        columns = self.turned(kinds)
        # Each rock begins a new stretch of its column. Sorting within a stretch leaves the rock on top, since it is
        # the first of the zeros there, and sends the tiles to the bottom in their own order.
        stretch = 0 if rocks is None else self.turned(rocks).cumsum(axis=0)
        order = np.argsort(2 * stretch + (columns != 0), axis=0, kind="stable")
        columns[:] = columns[order, np.arange(columns.shape[1])]


DOWN = Gravity(transposes=False, reverses=False)
GRAVITIES = {
    "down": DOWN,
    "up": Gravity(transposes=False, reverses=True),
    "left": Gravity(transposes=True, reverses=True),
    "right": Gravity(transposes=True, reverses=False),
}


def as_gravity(gravity: object) -> Gravity | None:
    """The gravity that a `gravity=` argument names, if any."""
    if not isinstance(gravity, (str, bytes, Direction)):  # a Direction is a number, and would pass for true or false
        return DOWN if gravity else None
    if isinstance(gravity, str) and gravity in GRAVITIES:
        return GRAVITIES[gravity]
    raise ValueError(f"gravity must be False, True, 'down', 'up', 'left' or 'right', not {gravity!r}")
