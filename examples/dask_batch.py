"""Spread a batch of pairs, and a matrix of costs, over a Dask cluster. Given no address, it starts one on this machine.

python examples/dask_batch.py [SCHEDULER_ADDRESS]
"""

import sys

import numpy as np
from distributed import Client
from numpy.typing import NDArray

from fastgrid import Board


def connect(scheduler: str | None = None) -> Client:
    """A client of that scheduler, or of a new cluster that only this machine can reach."""
    if scheduler:
        return Client(scheduler)
    # A plain Client() serves its dashboard, with no password, on every network interface. In older releases of
    # Dask, so does each worker.
    return Client(host="127.0.0.1", dashboard_address="127.0.0.1:0", worker_dashboard_address="127.0.0.1:0")


def segments_on_cluster(
    client: Client, board: Board, starts: NDArray[np.int32], goals: NDArray[np.int32], parts: int = 8
) -> NDArray[np.int32]:
    """`board.segments_many(starts, goals)`, in parts. Each worker gets the board once, and indexes its own copy."""
    shared = client.scatter(board, broadcast=True, hash=False)
    pieces = zip(np.array_split(starts, parts), np.array_split(goals, parts), strict=True)
    return np.concatenate(client.gather([client.submit(Board.segments_many, shared, *piece) for piece in pieces]))


def cost_matrix_on_cluster(
    client: Client, board: Board, places: NDArray[np.int32], parts: int = 8
) -> NDArray[np.float64]:
    """`board.cost_matrix(places)`, some rows at a time. A row is one search, so no work is done twice."""
    shared = client.scatter(board, broadcast=True, hash=False)
    rows = [client.submit(Board.cost_matrix, shared, starts, places) for starts in np.array_split(places, parts)]
    return np.concatenate(client.gather(rows))


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    board = Board(rng.random((300, 300)) < 0.2, weights=rng.integers(1, 10, (300, 300)))
    with connect(*sys.argv[1:]) as cluster:
        print(f"Dashboard: {cluster.dashboard_link}")
        counts = segments_on_cluster(cluster, board, *rng.integers(300, size=(2, 10**6, 2)))
        costs = cost_matrix_on_cluster(cluster, board, rng.integers(300, size=(500, 2)))
    print(f"{(counts >= 0).sum():,} of {len(counts):,} pairs can be joined, in at most {counts.max()} segments")
    print(f"The most expensive route among {len(costs)} places costs {costs[np.isfinite(costs)].max():,.0f}")
