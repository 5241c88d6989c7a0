"""Interpreters, compilers and test dependencies, fetched from conda-forge and PyPI."""

import re
import shutil
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path

from .session import ROOT, Failure, Session, once

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
BUILD_REQUIREMENTS: list[str] = PYPROJECT["build-system"]["requires"]
EXTRAS: dict[str, list[str]] = PYPROJECT["project"]["optional-dependencies"]
# What the suite cannot start without. A test that needs anything more skips if that is missing.
TEST_REQUIREMENTS: list[str] = [
    *PYPROJECT["project"]["dependencies"],
    *(each for each in EXTRAS["test"] if re.match(r"(pytest|hypothesis)\b", each)),
]
# Dask is left out, since it has floors of its own. So is an extra's mention of another, since all are taken anyway.
OPTIONAL_REQUIREMENTS: list[str] = sorted(
    {each for extra in EXTRAS.values() for each in extra if not re.match(r"(dask|fastgrid)\b", each)}
    - set(TEST_REQUIREMENTS)
)
PYTHON_TOOLS = ["abi3audit", "auditwheel", "build", "cibuildwheel~=4.4", "patchelf", "uv", "ziglang~=0.17.1"]


def _kept(folder: Path, recipe: object, fill: Callable[[], None]) -> Path:
    """A folder in the cache, filled anew if its recipe has changed or the last attempt was cut short."""
    stamp = folder / ".recipe"
    if not stamp.exists() or stamp.read_text() != repr(recipe):
        shutil.rmtree(folder, ignore_errors=True)
        fill()
        stamp.write_text(repr(recipe))
    return folder


@once
def conda(session: Session, packages: str, platform: str = "linux-64") -> Path:
    """The prefix of an environment with these packages, separated by spaces."""
    prefix = session.cache / re.sub(r"[ =]", "-", f"{platform} {packages}")

    def create() -> None:
        options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--platform", platform]
        variables = {"MAMBA_ROOT_PREFIX": session.cache / "mamba", "CONDA_OVERRIDE_OSX": "11.0"}
        session.run("micromamba", "create", *options, "--prefix", prefix, *packages.split(), env=variables)

    return _kept(prefix, packages, create)


@once
def python_tools(session: Session) -> Path:
    """The bin folder of an environment that builds and audits wheels."""
    folder, requirements = session.cache / "tools", PYTHON_TOOLS + BUILD_REQUIREMENTS

    def create() -> None:
        session.run(sys.executable, "-m", "venv", folder)
        session.run(folder / "bin/python", "-m", "pip", "install", "--upgrade", "pip", *requirements)

    return _kept(folder, [sys.version, requirements], create) / "bin"


def zig(session: Session) -> Path:
    """zig brings clang, a linker, and the C libraries of macOS, Windows and musl."""
    return next(python_tools(session).parent.glob("lib/*/site-packages/ziglang/zig"))


def uv(session: Session, *arguments: str | Path) -> str:
    return session.run(python_tools(session) / "uv", *arguments, env={"UV_CACHE_DIR": session.cache / "uv"})


def new_environment(session: Session, name: str, python: Path, *requirements: str | Path, oldest: bool = False) -> Path:
    """The Python of a new environment. With `oldest`, each requirement is the lowest that has a wheel for it."""
    folder = session.work / name
    uv(session, "venv", "--python", python, folder)
    resolution = ["--resolution", "lowest-direct" if oldest else "highest"]
    uv(session, "pip", "install", "--python", folder, "--only-binary", ":all:", *resolution, *requirements)
    return folder / "bin/python"


def add_extras(session: Session, python: Path, *, oldest: bool = False) -> str:
    """Install each optional package that has a wheel for this Python, and say which do not."""
    missing = []
    for requirement in OPTIONAL_REQUIREMENTS:
        resolution = "lowest-direct" if oldest and ">=" in requirement else "highest"
        try:
            uv(
                session,
                "pip",
                "install",
                "--python",
                python,
                "--only-binary",
                ":all:",
                "--resolution",
                resolution,
                requirement,
            )
        except Failure:
            missing.append(requirement)
    return f", without {', '.join(missing)}" if missing else ""


@once
def foreign_packages(session: Session, platform: str, *limits: str) -> Path:
    """A folder with what the tests need on another platform's Python 3.11."""
    folder, requirements = session.cache / f"packages-{platform}", [*TEST_REQUIREMENTS, *limits]

    def install() -> None:
        target = ["--target", str(folder), "--python-platform", platform, "--python-version", "3.11"]
        uv(session, "pip", "install", "--python", sys.executable, *target, "--only-binary", ":all:", *requirements)

    return _kept(folder, requirements, install)
