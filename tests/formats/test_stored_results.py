"""What the readers returned in any release must open in every later one."""

import pickle
import re
from pathlib import Path

import pytest

from fastgrid import formats

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(params=["released", "pickled again"])
def results(request):
    stored = pickle.loads((STORED / "readers-0.1.0.pickle").read_bytes())
    return stored if request.param == "released" else pickle.loads(pickle.dumps(stored))


def test_each_result_opens_whole(results):
    board, layout, terrain, puzzle = (results[name] for name in ("board", "layout", "map", "puzzle"))
    assert list(map(type, (board, layout, terrain, puzzle))) == [
        formats.JudgeBoard,
        formats.Layout,
        formats.Map,
        formats.Puzzle,
    ]
    assert [part.tolist() for part in board] == [[[True, False, True]], [[0, 0]], [[0, 2]]]
    assert (layout.kinds.tolist(), layout.has_characters) == ([[65, 0, 65]], True)
    assert (terrain.blocked.tolist(), terrain.starts, terrain.goals) == ([[0, 0, 1], [0, 0, 0]], ((0, 0),), ((1, 2),))
    assert puzzle == ([["Qu", "I", "Z"], ["A", "B", "C"]], ("quiz",), 2)
    assert [cells.tolist() for cells in results["pairs"]] == [[[0, 1]], [[2, 3]]]
    assert (results["weights"].tolist(), results["words"]) == ([[1, 2.5]], ["owl", "jay"])
    assert str(results["error"]) == "maze.txt, line 3: this row is too long"


def test_a_new_pickle_names_only_public_modules(results):
    assert set(re.findall(rb"fastgrid[\w.]*", pickle.dumps(results, 0))) == {b"fastgrid", b"fastgrid.formats"}
