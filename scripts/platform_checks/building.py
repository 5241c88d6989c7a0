"""Every way of building and installing, and every way for a build to fail."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

from .artifacts import GENERATED_C, build_wheel, manylinux_wheel, small_project
from .session import ROOT, Session, expect
from .testing import run_tests, solve_examples
from .tools import BUILD_REQUIREMENTS, TEST_REQUIREMENTS, new_environment, python_tools, uv

ADVICE = "FASTGRID_NO_EXTENSIONS=1"


def _pip_install(session: Session, python: Path) -> list[str | Path]:
    return [python_tools(session) / "pip", "--python", python, "install", "--no-cache-dir", "--no-compile"]


def _empty_environment(session: Session, name: str) -> Path:
    uv(session, "venv", "--python", sys.executable, session.work / name)
    return session.work / name / "bin/python"


def check_wheel(session: Session) -> str:
    """sdist, wheel, auditwheel, abi3audit, then the main job in a clean environment with no compiler."""
    wheel = manylinux_wheel(session)
    expect("-cp311-abi3-manylinux" in wheel.name, f"{wheel.name} is not a cp311-abi3 manylinux wheel")
    session.run(python_tools(session) / "abi3audit", "--strict", wheel)
    python = _empty_environment(session, "clean")
    session.run(*_pip_install(session, python), "--only-binary", ":all:", wheel, env={"PATH": python.parent})
    solve_examples(session, python, "--backend", "compiled")
    return f"{wheel.name}, {wheel.stat().st_size / 1e6:.1f} MB"


def check_git_url(session: Session) -> str:
    """Install the last commit from a git URL, with the oldest setuptools and Cython allowed."""
    oldest = [requirement.replace(">=", "==") for requirement in BUILD_REQUIREMENTS]
    constraints = session.work / "oldest-build-tools.txt"
    constraints.write_text("\n".join(requirement + ".0.*" for requirement in oldest))
    python = new_environment(session, "git-url", Path(sys.executable), *TEST_REQUIREMENTS)
    commit = session.run("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    url = f"git+{ROOT.as_uri()}@{commit}"
    session.run(*_pip_install(session, python), "--verbose", "--build-constraint", constraints, url)
    solve_examples(session, python, "--backend", "compiled")
    return f"{commit[:7]} built with {' and '.join(oldest)}: {run_tests(session, [python], 'avx2|sse2')}"


def check_failures(session: Session) -> str:
    """A failed compile is an error that names the way out, and the way out works."""
    python, project = _empty_environment(session, "fallback"), small_project(session, "broken")
    build: list[str | Path] = [python_tools(session) / "python", "-m", "build", "--wheel", "--no-isolation", project]

    def expect_advice(cause: str, env: dict[str, str] | None = None) -> None:
        output = session.run(*build, env=env, must_fail=True)
        expect(cause in output, f"the build failed, but not with {cause!r}")
        expect(ADVICE in output, f"a build that failed with {cause!r} did not mention {ADVICE}")

    expect_advice("absent-compiler", {"CC": "absent-compiler"})
    (project / "src/common/cpu.h").write_text('#error "broken C"\n')
    expect_advice("broken C")
    (project / "src/common/cpu.pyx").write_text("cdef broken_cython value\n")
    expect_advice("broken_cython")
    expect_advice("broken_cython")  # a second try must not take the first one's leavings for a result
    shutil.rmtree(project / "src")
    expect_advice("sources are missing")

    session.run(*_pip_install(session, python), project, env={"FASTGRID_NO_EXTENSIONS": "1", "PATH": python.parent})
    expect("pure-Python fallback" in solve_examples(session, python), "the fallback ran without a warning")
    refusal = session.run(python, "-c", "import fastgrid; fastgrid.Board(['.'], backend='compiled')", must_fail=True)
    expect("kernels could not be loaded" in refusal, "asking for the missing kernels gave no clear error")
    return "no compiler, a C error, a Cython error, no sources; the fallback alone solves the examples"


def check_rebuilds(session: Session) -> str:
    """A used build/ folder saves work but never leaks into a wheel, and an editable install works."""
    project = small_project(session, "rebuilt")
    spare_python, spare_kernel = project / "fastgrid/spare.py", project / "src/common/spare.pyx"

    def rebuild(env: dict[str, str] | None = None) -> tuple[list[str], int]:
        """The wheel's files, and when its kernel was linked."""
        with zipfile.ZipFile(build_wheel(session, project, env)) as wheel:
            [library] = project.glob("build/lib*/fastgrid/_kernels/portable/common/cpu.*.so")
            return wheel.namelist(), library.stat().st_mtime_ns

    spare_python.touch()
    spare_kernel.touch()
    files, first = rebuild()
    expect(sum("spare" in name for name in files) == 3, "a new module is not in the wheel")
    spare_python.unlink()
    spare_kernel.unlink()
    files, second = rebuild()
    expect(not any("spare" in name for name in files), "a deleted module is still in the wheel")
    expect(second == first, "an unchanged kernel was built again")
    _, third = rebuild({"CFLAGS": "-DFASTGRID_SCALAR"})
    expect(third > second, "new flags did not rebuild the kernels")
    with (project / "src/common/simd_half.h").open("a") as header:
        header.write("\n")
    _, fourth = rebuild({"CFLAGS": "-DFASTGRID_SCALAR"})
    expect(fourth > third, "a changed header did not rebuild the kernels")
    (project / "src/spare").mkdir()
    (project / "src/spare/user.pyx").write_text("from ..common.spare cimport VALUE\nvalue = VALUE\n")
    for value in (1234567, 7654321):
        (project / "src/common/spare.pxd").write_text(f"cdef enum:\n    VALUE = {value}\n")
        rebuild({"CFLAGS": "-DFASTGRID_SCALAR"})
        generated = project / GENERATED_C / "fastgrid/_kernels/portable/spare/user.c"
        expect(re.search(f"{value}|{value:#X}", generated.read_text(), re.I), "a changed .pxd left its users stale")
    before = generated.stat().st_mtime_ns
    rebuild({"FASTGRID_SANITIZE": "1"})
    expect(generated.stat().st_mtime_ns > before, "Cython's bounds checks were turned on, but the C is the old one")

    python = _empty_environment(session, "editable")
    session.run(*_pip_install(session, python), "--editable", project)
    report = session.run(python, "-c", "from fastgrid import _kernels as k; print(k.vector_path(), k.__file__)")
    expect(f"{project}{os.sep}" in report and not report.startswith("scalar"), f"the editable install is {report}")
    return (
        "deleted modules leave, new flags, headers and .pxd files rebuild, nothing else does; an editable install loads"
    )
