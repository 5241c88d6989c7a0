from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ...._paths.options import Steering
from ...._paths.routing import Found
from ..board.engine import Grid

class _RouteMap(Protocol):
    def route(self, cell: tuple[int, int]) -> Found: ...

class Router:
    def __init__(self, grid: Grid, weights: NDArray[np.float64] | None, diagonal_cost: float) -> None: ...
    def may_end_on(self, cell: tuple[int, int]) -> bool: ...
    def route(self, start: tuple[int, int], goal: tuple[int, int], steering: Steering) -> Found: ...
    def routes(self, starts: NDArray[np.int32], goals: NDArray[np.int32], steering: Steering) -> list[Found]: ...
    def route_to_nearest(self, start: tuple[int, int], goals: NDArray[np.int32], steering: Steering) -> Found: ...
    def cost_map(
        self, origins: NDArray[np.int32], side: int, turn_cost: int, max_cost: int
    ) -> NDArray[np.float64] | None: ...
    def route_map(self, origins: NDArray[np.int32], side: int, turn_cost: int, max_cost: int) -> _RouteMap: ...
    def measure(
        self,
        origins: NDArray[np.int32],
        targets: NDArray[np.int32],
        spans: NDArray[np.int64],
        side: int,
        turn_cost: int,
        costs: NDArray[np.float64],
    ) -> None: ...
