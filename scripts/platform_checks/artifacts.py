"""The sdist, and the wheels that are built from it."""

import os
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path

from .session import ROOT, Session, once
from .tools import python_tools

GENERATED_C = Path("build", "cython")


@once
def sdist(session: Session) -> Path:
    folder = session.work / "sdist"
    session.run(python_tools(session) / "python", "-m", "build", "--sdist", "--no-isolation", "--outdir", folder, ROOT)
    [archive] = folder.glob("*.tar.gz")
    return archive


def unpacked_sdist(session: Session, name: str) -> Path:
    project = session.work / name
    project.mkdir()
    session.run("tar", "-xzf", sdist(session), "-C", project, "--strip-components=1")
    return project


def small_project(session: Session, name: str) -> Path:
    """The sdist with one kernel left, which builds in seconds."""
    project = unpacked_sdist(session, name)
    for source in list(project.glob("src/*/*.pyx")):
        if source.name != "cpu.pyx":
            source.unlink()
    return project


def build_wheel(session: Session, project: Path, env: Mapping[str, str | Path] | None = None) -> Path:
    shutil.rmtree(project / "dist", ignore_errors=True)
    session.run(python_tools(session) / "python", "-m", "build", "--wheel", "--no-isolation", project, env=env)
    [wheel] = project.glob("dist/*.whl")
    return wheel


@once
def built_project(session: Session) -> Path:
    """The unpacked sdist, after a native build. Every step runs the tests that it holds."""
    project = unpacked_sdist(session, "native")
    build_wheel(session, project, {"LDFLAGS": "-s"})
    return project


@once
def manylinux_wheel(session: Session) -> Path:
    [wheel], folder, tools = (
        built_project(session).glob("dist/*.whl"),
        session.work / "wheelhouse",
        python_tools(session),
    )
    path = os.pathsep.join([str(tools), *os.get_exec_path()])  # for patchelf
    session.run(tools / "auditwheel", "repair", "--wheel-dir", folder, wheel, env={"PATH": path})
    [repaired] = folder.glob("*.whl")
    return repaired


def variant(session: Session, name: str, env: Mapping[str, str | Path]) -> Path:
    """A folder with the contents of a wheel that setup.py built for another target, from the same generated C."""
    project = unpacked_sdist(session, name)
    shutil.copytree(built_project(session) / GENERATED_C, project / GENERATED_C)
    return unpacked_wheel(build_wheel(session, project, env), project / "installed")


def unpacked_wheel(wheel: Path, folder: Path) -> Path:
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def builds_in(installed: Path) -> set[str]:
    kernels = installed / "fastgrid" / "_kernels"
    return {library.relative_to(kernels).parts[0] for library in kernels.rglob("*.so")}
