"""Wire up a diagram. Each wire leaves and enters its ports head on, keeps its bends apart, and avoids crossings.

python examples/wiring.py [PICTURE.svg]
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fastgrid import Board, Direction, Route

STUB = 2  # the fewest cells from a port to a bend, and between bends
BEND_COST = 4
CROSSING_COST = 12
ACROSS, DOWN = Direction.E.bit | Direction.W.bit, Direction.S.bit | Direction.N.bit

SHAPE = (31, 56)
BOXES = [(3, 2, 9, 8), (19, 2, 9, 8), (2, 23, 9, 10), (17, 24, 9, 9), (9, 46, 13, 8)]  # top, left, height, width
# A port is a cell on a box's edge, and the side of the box that it is on.
Port = tuple[int, int, str]
WIRES: list[tuple[Port, Port]] = [
    ((4, 9, "E"), (4, 23, "W")),
    ((6, 9, "E"), (8, 23, "W")),
    ((10, 9, "E"), (19, 24, "W")),
    ((21, 9, "E"), (6, 23, "W")),
    ((25, 9, "E"), (23, 24, "W")),
    ((11, 5, "S"), (19, 7, "N")),
    ((10, 27, "S"), (17, 30, "N")),
    ((4, 32, "E"), (9, 50, "N")),
    ((8, 32, "E"), (17, 46, "W")),
    ((19, 32, "E"), (12, 46, "W")),
    ((23, 32, "E"), (19, 46, "W")),
    ((27, 5, "S"), (21, 50, "S")),
]


def outward(port: Port) -> Direction:
    return Direction[port[2]]


def stub(port: Port) -> tuple[NDArray[np.intp], ...]:
    """The rows and columns of the cells in front of a port."""
    return tuple((port[:2] + np.outer(range(1, STUB + 1), outward(port).step)).T)


def lay_wires(boxes: NDArray[np.bool_], wires: list[tuple[Port, Port]]) -> list[Route]:
    """One wire at a time. A later one may cross an earlier one at a right angle, but never run along it."""
    blocked, weights, exits = boxes.copy(), np.ones(boxes.shape), np.full(boxes.shape, ACROSS | DOWN)
    for port in (port for wire in wires for port in wire):
        blocked[stub(port)] = True  # so that an early wire cannot shut a later one's port
    routes = []
    for source, target in wires:
        blocked[stub(source)] = blocked[stub(target)] = False
        route = Board(blocked, weights=weights, exits=exits).route(
            source[:2],
            target[:2],
            turn_cost=BEND_COST,
            start_heading=outward(source),
            end_heading=outward(target) ^ 1,  # the opposite direction
            strict_headings=True,
            min_run=STUB,
        )
        if route is None:
            raise ValueError(f"there is no room for a wire from {source} to {target}")
        cells = route.cells
        weights[route.mask] += CROSSING_COST
        for cell, (down, _) in zip(map(tuple, cells[1:]), np.diff(cells, axis=0), strict=True):
            exits[cell] &= ACROSS if down else DOWN
        blocked[tuple(np.transpose(route.corners))] = True
        routes.append(route)
    return routes


def draw_boxes() -> NDArray[np.bool_]:
    boxes = np.zeros(SHAPE, bool)
    for top, left, height, width in BOXES:
        boxes[top : top + height, left : left + width] = True
    return boxes


if __name__ == "__main__":
    laid = lay_wires(draw_boxes(), WIRES)
    crossings = int((sum(route.mask.astype(int) for route in laid) > 1).sum())
    print(f"{len(laid)} wires, {sum(route.turns for route in laid)} bends, {crossings} crossings")
    if sys.argv[1:]:
        Path(sys.argv[1]).write_text(Board(draw_boxes()).to_svg(laid), encoding="utf-8")
