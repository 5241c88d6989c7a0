"""Proves, on one x86-64 Linux machine, what can be proved about every platform that fastgrid has a wheel for.

It needs gcc, git, micromamba and a few system packages, which on Debian are

    apt-get install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross wine wine64 libwine-dev

Everything else is downloaded into the cache folder, and kept there with the last run's logs. A step is skipped, and
the last line says so, if conda-forge does not yet offer the newest free-threaded Python.
"""

import argparse
import inspect
import os
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from platform_checks import building, configuration, other_cpus, other_systems, pythons, windows
from platform_checks.session import Failure, Session, Unavailable

# Steps start in this order, so the long ones come early.
STEPS = {
    "wheel": building.check_wheel,
    **{f"{each}t": partial(pythons.check_free_threaded, version=each) for each in pythons.FREE_THREADED_VERSIONS},
    "pythons": pythons.check_versions,
    "arm64": other_cpus.check_arm64,
    "windows": windows.check_under_wine,
    "windows-files": windows.check_files_under_wine,
    "git-url": building.check_git_url,
    "no-avx2": other_cpus.check_without_avx2,
    "macos": other_systems.check_macos,
    "musl": other_systems.check_musl,
    "scalar": other_cpus.check_scalar,
    "rebuilds": building.check_rebuilds,
    "stable-abi": pythons.check_stable_abi,
    "failures": building.check_failures,
    "msvc": windows.check_msvc_dialect,
    "config": configuration.check_configuration,
}


def parse_arguments() -> argparse.Namespace:
    steps = "\n".join(f"  {name:15}{inspect.getdoc(getattr(step, 'func', step))}" for name, step in STEPS.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"steps:\n{steps}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "fastgrid-platforms")
    parser.add_argument("steps", nargs="*", metavar="STEP", help="the steps to run (default: all)")
    parser.add_argument("--cache", type=Path, default=cache, metavar="FOLDER", help="default: %(default)s")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="steps to run at once")
    parser.add_argument(
        "--profile",
        choices=["sample", "quick", "thorough"],
        default="sample",
        help="how many cases each parity test draws, as set in tests/conftest.py (default: %(default)s)",
    )
    parser.add_argument("-k", default="", metavar="EXPRESSION", help="run only the tests that match, as in pytest")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.steps if name not in STEPS]:
        parser.error(f"no step is called {unknown[0]!r}; choose from {', '.join(STEPS)}")
    return arguments


def verdict_of(session: Session, name: str) -> str:
    """Run one step, and print its line."""
    start = time.monotonic()
    with session.logging(name) as log:
        try:
            verdict, outcome = "ok", STEPS[name](session)
        except Unavailable as error:
            verdict, outcome = "skipped", str(error)
        except Exception as error:
            verdict, outcome = "FAILED", f"{error if isinstance(error, Failure) else traceback.format_exc()}\nSee {log}"
    print(f"{verdict:8}{name:14}{time.monotonic() - start:4.0f} s  {outcome}", flush=True)
    return verdict


def main() -> int:
    arguments, start = parse_arguments(), time.monotonic()
    names = [name for name in STEPS if name in (arguments.steps or STEPS)]
    session = Session(arguments.cache, [f"--hypothesis-profile={arguments.profile}", "-k", arguments.k])
    with ThreadPoolExecutor(arguments.jobs) as pool:
        verdicts = dict(zip(names, pool.map(partial(verdict_of, session), names), strict=True))

    def tally(verdict: str) -> str:
        which = [name for name in names if verdicts[name] == verdict]
        return f"{len(which)} {verdict.lower()}" + (f" ({', '.join(which)})" if which else "")

    passed, seconds = list(verdicts.values()).count("ok"), time.monotonic() - start
    print(f"platforms: {passed} passed, {tally('FAILED')}, {tally('skipped')} in {seconds:.0f} s")
    return 1 if "FAILED" in verdicts.values() else 0


if __name__ == "__main__":
    sys.exit(main())
