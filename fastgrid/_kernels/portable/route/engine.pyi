import numpy as np
from numpy.typing import NDArray

from ..board.engine import Grid

class Router:
    def __init__(self, grid: Grid, weights: NDArray[np.float64] | None) -> None: ...
    def route(
        self,
        start: tuple[int, int],
        goal: tuple[int, int],
        turn_cost: int | None,
        start_heading: int | None,
        end_heading: int | None,
    ) -> tuple[tuple[tuple[int, int], ...], int, int] | None: ...
