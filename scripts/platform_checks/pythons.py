"""The Pythons and the dependencies that the wheels claim to support."""

from .artifacts import manylinux_wheel, small_project, unpacked_sdist, unpacked_wheel
from .session import Failure, Session, Unavailable, expect
from .testing import PARITY_TESTS, run_tests
from .tools import BUILD_REQUIREMENTS, TEST_REQUIREMENTS, add_extras, conda, new_environment, uv

VERSIONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
FREE_THREADED_VERSIONS = ["3.14", "3.15"]
THREAD_TESTS = ["tests/test_threads.py", "tests/test_runtime.py", "tests/test_interrupts.py"]
GIL_AFTER_LOADING = """
import importlib, pathlib, sys, fastgrid
package = pathlib.Path(fastgrid.__file__).parent
for library in package.glob("_kernels/portable/*/*.so"):
    importlib.import_module(".".join(library.relative_to(package.parent).parts[:-1] + (library.name.split(".")[0],)))
fastgrid.Board(["."], backend="compiled")
print("GIL:", sys._is_gil_enabled())
"""


def check_versions(session: Session) -> str:
    """The one abi3 wheel on each Python, with the oldest and the newest dependencies that it can install."""
    lines = []
    for version in VERSIONS:
        base = conda(session, f"python={version}") / "bin/python"
        for oldest in (True, False):
            name = f"python-{version}-{'oldest' if oldest else 'newest'}"
            python = new_environment(session, name, base, manylinux_wheel(session), *TEST_REQUIREMENTS, oldest=oldest)
            lines.append(f"{name}: {run_tests(session, [python], 'avx2|sse2')}")
            # Whatever works at both extremes is all but sure to work between them. The extras come second, since they
            # may need a newer NumPy.
            if version == VERSIONS[0 if oldest else -1]:
                lacking = add_extras(session, python, oldest=oldest)
                lines.append(f"{name}, with extras: {run_tests(session, [python], 'avx2|sse2', [])}{lacking}")
    return "".join(f"\n{'':7}{line}" for line in lines)


def check_stable_abi(session: Session) -> str:
    """A wheel built on the newest Python loads on the oldest."""
    oldest, newest = (conda(session, f"python={version}") / "bin/python" for version in (VERSIONS[0], VERSIONS[-1]))
    python = new_environment(session, "stable-abi", newest, "build", *BUILD_REQUIREMENTS)
    project = small_project(session, "stable-abi-build")
    session.run(python, "-m", "build", "--wheel", "--no-isolation", project)
    [wheel] = project.glob("dist/*-cp311-abi3-*.whl")
    python = new_environment(session, "stable-abi-use", oldest, *TEST_REQUIREMENTS)
    installed = unpacked_wheel(wheel, project / "installed")
    session.run(python, "-c", "from fastgrid import _kernels; _kernels.vector_path()", env={"PYTHONPATH": installed})
    return f"built on {VERSIONS[-1]}, loaded on {VERSIONS[0]}"


def check_free_threaded(session: Session, version: str) -> str:
    """A wheel for free-threaded Python, with many threads sharing one Board and one Lexicon."""
    try:
        base = conda(session, f"python-freethreading={version}") / "bin/python"
    except Failure:
        if version != FREE_THREADED_VERSIONS[-1]:
            raise
        raise Unavailable(f"conda-forge gave no free-threaded Python {version}") from None
    python = new_environment(session, f"python-{version}t", base, "build", *BUILD_REQUIREMENTS, *TEST_REQUIREMENTS)
    project = unpacked_sdist(session, f"build-{version}t")
    session.run(python, "-m", "build", "--wheel", "--no-isolation", project)
    [wheel] = project.glob("dist/*.whl")
    expect("t-linux" in wheel.name, f"{wheel.name} is not a free-threaded wheel")
    uv(session, "pip", "install", "--python", python, wheel)
    expect("GIL: False" in session.run(python, "-c", GIL_AFTER_LOADING), "loading the kernels turned the GIL on")
    return f"{wheel.name}: {run_tests(session, [python], 'avx2|sse2', [*THREAD_TESTS, *PARITY_TESTS])}"
