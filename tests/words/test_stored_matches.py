"""Pickled results open in every later release. Add to tests/stored/words/; never change what is there."""

import io
import pickle
from pathlib import Path

import pytest
from stored_results import make_results

from fastgrid import Match, MatchBatch, find_words

STORED = sorted((Path(__file__).parent.parent / "stored" / "words").glob("*.pickle"))


def described(result):
    """All that a user can read from a result."""
    if isinstance(result, Match):
        return result, result.cells
    names = ["word_index", "row", "col", "direction", *["puzzle"] * isinstance(result, MatchBatch)]
    columns = [(column.tolist(), column.dtype, column.flags.writeable) for column in map(vars(result).get, names)]
    if isinstance(result, MatchBatch):
        return columns, repr(result), list(map(described, result))
    grid = result.grid.tolist(), result.mask.tolist(), result.leftover
    words = result.words, result.missing, result.repeated
    return columns, grid, words, list(result), list(result.first()), result.to_svg(), getattr(result, "label", None)


def test_there_are_stored_results():
    assert len(STORED) >= 4


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_stored_results_open_whole(backend, path):
    stored, fresh = pickle.loads(path.read_bytes()), make_results()
    assert len(stored) >= 19
    for name, result in stored.items():
        assert described(result) == described(fresh[name]), name
        assert described(pickle.loads(pickle.dumps(result))) == described(fresh[name]), name
    assert (stored["bytes"][0].end, stored["bytes"].leftover) == ((0, 5), "")
    assert (stored["own words"][1][0].cells, stored["options"].missing) == (((0, 0), (0, 1)), ["kir"])


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_new_pickles_name_only_public_classes(backend, protocol):
    named = set()

    class Recorder(pickle.Unpickler):
        def find_class(self, module, name):
            named.add(f"{module}.{name}")
            return super().find_class(module, name)

    fresh = make_results()
    opened = Recorder(io.BytesIO(pickle.dumps(fresh, protocol))).load()
    assert list(map(described, opened.values())) == list(map(described, fresh.values()))
    ours = {name.removeprefix("fastgrid.") for name in named if name.startswith("fastgrid")}
    assert ours == {"Direction", "Match", "MatchBatch", "Matches"}


def test_a_pickle_from_a_later_release_is_refused_by_name(backend):
    found = find_words(["CAT"], ["cat"])
    with pytest.raises(ValueError, match="later release"):
        found.__setstate__({**found.__getstate__(), "format": 2})
