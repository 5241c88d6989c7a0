"""Drive a robot across a ROS map, clear of the shelves and along the middle of the aisles. It needs the `ros` extra.

python examples/robot.py [PICTURE.svg]
"""

import sys
from pathlib import Path

import numpy as np

from fastgrid import Board, Polyline
from fastgrid.formats import RosMap, read_ros_map

ROBOT_RADIUS = 0.25  # metres
SHYNESS = 6  # how much more a step costs beside a shelf than far from one
COMFORT = 0.35  # metres from a shelf at which a third of that is left


def plan(ros: RosMap, start: tuple[float, float], goal: tuple[float, float]) -> Polyline | None:
    """The way between two points in metres, in straight legs at any angle. Unmapped space is blocked."""
    floor = Board(ros.blocked, diagonal=True)
    clearance = floor.costs_from(np.argwhere(ros.blocked)).costs * ros.resolution  # to the nearest wall
    weights = 1 + SHYNESS * np.exp(-np.maximum(clearance - ROBOT_RADIUS, 0) / COMFORT)
    board = Board(ros.blocked, diagonal=True, weights=weights).inflated(ROBOT_RADIUS / ros.resolution)
    route = board.route(ros.to_cell(*start), ros.to_cell(*goal), turn_cost=8)
    return None if route is None else board.straighten(route)


if __name__ == "__main__":
    warehouse = read_ros_map(Path(__file__).with_name("warehouse.yaml"))
    line = plan(warehouse, start=(-1.0, 0.0), goal=(8.35, 5.6))
    if line is None:
        sys.exit("The robot cannot get there.")
    for x, y in warehouse.to_world(line.corners):
        print(f"{x:6.2f} {y:6.2f}")
    if sys.argv[1:]:
        Path(sys.argv[1]).write_text(Board(warehouse.blocked).to_svg(line), encoding="utf-8")
