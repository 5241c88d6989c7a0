"""What both backends have. Only a compiled `Sweep` wants an index, and it has more for building one."""

import numpy as np
from numpy.typing import NDArray

from ..board.engine import Grid

class Sweep:
    wants_index: bool
    def __init__(self, grid: Grid) -> None: ...
    def segments(self, start: object, goal: object) -> int | None: ...
    def segments_many(self, starts: NDArray[np.int32], goals: NDArray[np.int32], counts: NDArray[np.int32]) -> None: ...
    def segment_map(self, sources: NDArray[np.int32]) -> NDArray[np.int32]: ...

def segments_each(
    boards: NDArray[np.uint8],
    outside: bool,
    diagonal: bool,
    starts: NDArray[np.int32],
    goals: NDArray[np.int32],
    counts: NDArray[np.int32],
) -> None: ...
