import runpy
from pathlib import Path

import numpy as np
import pytest

from fastgrid import Board


@pytest.mark.filterwarnings("ignore")  # Dask's own
def test_a_cluster_of_processes_gives_the_same_answers(backend):
    distributed = pytest.importorskip("distributed")
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "dask_batch.py"))
    rng = np.random.default_rng(0)
    board, (starts, goals) = Board(rng.random((20, 30)) < 0.3, outside=True), rng.integers(20, size=(2, 500, 2))
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(processes=True, **options) as cluster, distributed.Client(cluster) as client:
        counts = example["segments_on_cluster"](client, board, starts, goals)
        costs = example["cost_matrix_on_cluster"](client, board, starts[:11])
    assert np.array_equal(counts, board.segments_many(starts, goals))
    assert np.array_equal(costs, board.cost_matrix(starts[:11]))
