"""One run of the checks: its folders, its logs, and the work that its steps share."""

import fcntl
import functools
import os
import shlex
import shutil
import subprocess
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import ParamSpec, TypeVar

ROOT = Path(__file__).resolve().parents[2]
LONGEST_COMMAND_SECONDS = 3 * 3600
# These would change what is built or imported.
IGNORED_VARIABLES = {"PYTHONPATH", *(f"FASTGRID_{name}" for name in ("BACKEND", "NO_EXTENSIONS", "SANITIZE", "SIMD"))}

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


class Failure(Exception):
    """A check did not hold, or could not be made."""


class Unavailable(Failure):
    """A step needs a package that its channel does not offer. It is reported as skipped."""


def expect(condition: object, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)


def once(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """The first step to ask does the work. Others wait for it, and share its result or its failure."""
    outcomes: dict[object, Future[Result]] = {}

    @functools.wraps(function)
    def shared(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        mine: Future[Result] = Future()
        outcome = outcomes.setdefault((arguments, *keywords.items()), mine)
        if outcome is mine:
            try:
                mine.set_result(function(*arguments, **keywords))
            except Exception as error:
                mine.set_exception(error)
        return outcome.result()

    return shared


class Session:
    """`cache` outlasts the run. `work`, within it, is emptied by the next."""

    def __init__(self, cache: Path, pytest_arguments: list[str]) -> None:
        self.cache, self.pytest_arguments = cache.resolve(), pytest_arguments
        self.work = self.cache / "last-run"
        self._step = threading.local()
        self.cache.mkdir(parents=True, exist_ok=True)
        self._lock = os.open(self.cache, os.O_RDONLY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SystemExit(f"Another run is using {self.cache}") from None
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir()

    @contextmanager
    def logging(self, step: str) -> Iterator[Path]:
        """Keep this thread's commands and their output in the step's log."""
        path = self.work / f"{step}.log"
        with path.open("w", buffering=1) as self._step.log:
            yield path

    def run(
        self,
        *command: str | Path,
        cwd: Path | None = None,
        env: Mapping[str, str | Path] | None = None,
        must_fail: bool = False,
    ) -> str:
        """A command's output. `env` adds to this process's variables."""
        variables = {name: value for name, value in os.environ.items() if name not in IGNORED_VARIABLES}
        variables |= {"PYTHONSAFEPATH": "1"} | {name: str(value) for name, value in (env or {}).items()}
        line = shlex.join(map(str, command))
        print(f"$ {line}", file=self._step.log)
        expect(shutil.which(command[0], path=variables["PATH"]), f"{command[0]} is not installed; see --help")
        done = subprocess.run(
            command,
            cwd=cwd or self.work,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=LONGEST_COMMAND_SECONDS,
        )
        print(done.stdout, file=self._step.log)
        ending = "\n".join(done.stdout.splitlines()[-15:])
        expect(bool(done.returncode) == must_fail, f"exit status {done.returncode} from {line}\n{ending}")
        return done.stdout
