import pytest

from fastgrid._kernels import vector_path

pytestmark = pytest.mark.parametrize("backend", ["compiled"], indirect=True)  # the command always runs both


def test_the_table(run):
    result = run("bench", "--size", 20)
    assert result.status == 0
    assert f"vector path {vector_path()}" in result.out
    assert result.out.count("x  agree") == 14
    assert "own pure-Python fallback" in result.out


def test_answers_that_differ_fail_the_run(run, monkeypatch):
    monkeypatch.setattr("fastgrid._fallback.sweep.Sweep.segments", lambda *_: 99)
    result = run("bench", "--size", 8, "--seed", 5, "--json")
    assert result.status == 1
    assert [record["agree"] for record in result.records] == [False] + [True] * 13
    assert {record["seed"] for record in result.records} == {5}


@pytest.mark.parametrize("option", ["--size=0", "--size=100000", "--seed=-1"])
def test_bad_options(run, option):
    assert option.partition("=")[0] in run("bench", option).error
