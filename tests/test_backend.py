"""Choosing a backend, and doing without the compiled one."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

import fastgrid
from fastgrid import Board, _backend

WITHOUT_KERNELS = "import sys; sys.modules['fastgrid._kernels.portable.common.cpu'] = None; import fastgrid; "


def run(code, **variables):
    inherited = {name: value for name, value in os.environ.items() if name not in ("FASTGRID_BACKEND", "FASTGRID_SIMD")}
    return subprocess.run(
        [sys.executable, "-W", "always", "-c", code], env=inherited | variables, capture_output=True, text=True
    )


def test_the_variable_names_the_default_and_the_keyword_wins(backend):
    assert fastgrid.default_backend() == backend
    for name, package in (("compiled", "fastgrid._kernels."), ("python", "fastgrid._fallback.")):
        assert type(Board(["."], backend=name)._core.sweep).__module__.startswith(package)


def test_the_variable_is_read_from_an_environment_that_was_replaced(monkeypatch):
    monkeypatch.setattr(os, "environ", {"FASTGRID_BACKEND": "python"})
    assert _backend.resolve(None) == "python"


def test_the_variable_is_read_through_python_alone():
    """C's getenv can race with a thread that sets a variable. It would see this one, and `os.environ` does not."""
    code = "import os; from fastgrid import _backend as b; b.default_backend = None; os.putenv('FASTGRID_BACKEND', 'x')"
    assert run(code + "; print(b.resolve(None))").stdout.strip() == "compiled"


def test_an_unknown_name_in_the_variable(monkeypatch):
    monkeypatch.setenv("FASTGRID_BACKEND", "fast")
    with pytest.raises(ValueError, match="FASTGRID_BACKEND must be 'compiled' or 'python', not 'fast'"):
        Board(["."])


def test_a_missing_default_warns_once():
    done = run(
        WITHOUT_KERNELS
        + "print([fastgrid.Board('..').segments((0, 0), (0, 1)) for _ in 'ab'], fastgrid.default_backend())"
    )
    assert done.stdout.strip() == "[1, 1] python"
    assert done.stderr.count("<string>:1: RuntimeWarning: fastgrid's compiled kernels could not be loaded") == 1


@pytest.mark.parametrize(("keyword", "variables"), [("backend='compiled'", {}), ("", {"FASTGRID_BACKEND": "compiled"})])
def test_a_missing_backend_that_was_asked_for_is_an_error(keyword, variables):
    assert (
        "ImportError: fastgrid's compiled kernels"
        in run(WITHOUT_KERNELS + f"fastgrid.Lexicon([], {keyword})", **variables).stderr
    )


def test_the_portable_build_can_be_forced():
    code = "import fastgrid; print(type(fastgrid.Board('.')._core.sweep).__module__)"
    assert run(code, FASTGRID_SIMD="portable").stdout.startswith("fastgrid._kernels.portable.")
    assert "FASTGRID_SIMD must be 'portable'" in run(code, FASTGRID_SIMD="mmx").stderr


def test_importing_loads_nothing_heavy():
    heavy = "regex tqdm wcwidth PIL concurrent.futures fastgrid.formats fastgrid._drawing fastgrid._kernels.portable"
    assert run(f"import sys, fastgrid; print(set(sys.modules) & set({heavy!r}.split()))").stdout.strip() == "set()"


STUBS = Path(fastgrid.__file__).parent / "_kernels" / "portable"


@pytest.mark.parametrize("job", sorted(stub.parent.name for stub in STUBS.glob("*/engine.pyi")))
def test_each_backend_has_all_that_the_stubs_declare(backend, job):
    module = _backend.load(job, backend)
    stub = ast.parse((STUBS / job / "engine.pyi").read_text())
    declared = [node for node in stub.body if isinstance(node, ast.ClassDef | ast.FunctionDef) and node.name[0] != "_"]
    assert declared
    for node in declared:
        methods = [each.name for each in node.body if isinstance(each, ast.FunctionDef)]
        assert set(methods) <= set(dir(getattr(module, node.name)))
