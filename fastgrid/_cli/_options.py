"""The options that several commands share, and the types of their values."""

import argparse
import glob
import os
import sys
import warnings
from collections.abc import Callable, Iterable
from typing import IO, Any

from .._backend import resolve
from .._batch import thread_count
from ..formats._fields import CELL_STYLES

STANDARD_INPUT = "-"

_SHELL_EXPANDS_WILDCARDS = os.name != "nt"


def add_shared(parser: argparse.ArgumentParser, *, svg: str, workers: bool = True) -> None:
    """Add `--json`, `--svg`, `--encoding`, `--workers` and `--backend`. `svg` says what the picture shows."""
    group = parser.add_argument_group("general options")
    group.add_argument("--json", action="store_true", help="print one JSON object a line; cells are 0-based [row, col]")
    group.add_argument("--svg", metavar="FILE", type=output_path, help=f"draw {svg} in an SVG file")
    group.add_argument("--encoding", help="the input's encoding (default: Unicode, else Windows-1252)")
    if workers:
        group.add_argument("--workers", metavar="N", type=int, help="threads to use, or -1 for all cores")
    parser.set_defaults(workers=1)
    group.add_argument("--backend", choices=["compiled", "python"], help="default: FASTGRID_BACKEND, else compiled")


def add_reading(group: argparse._ActionsContainer, what: str = "the file", prefix: str = "") -> None:
    """Add `--cells` and `--skip`, which every reader of a table takes. A `prefix` sets a second file's apart."""
    group.add_argument(
        f"--{prefix}cells", metavar="STYLE", choices=CELL_STYLES, help=f"how a row of {what} is divided: %(choices)s"
    )
    group.add_argument(
        f"--{prefix}skip", metavar="N", type=at_least(0), help=f"the first N lines of {what}, and no more, are a title"
    )


def add_examples(parser: argparse.ArgumentParser, *commands: str) -> None:
    """End the help with command lines, each kept whole on its line."""
    parser.epilog = "\n  ".join(["examples:" if len(commands) > 1 else "example:", *commands]).replace("%", "%%")


def settle_shared(options: argparse.Namespace, *inputs: str | None) -> None:
    """Check the shared options before any work is done. `inputs` are the names of the files that will be read."""
    options.workers = thread_count(options.workers)
    options.backend = resolve(options.backend)
    if inputs.count(STANDARD_INPUT) > 1:
        raise ValueError("standard input can be read only once")
    check_output("svg", options.svg, inputs)


def check_output(kind: str, output: str | None, inputs: Iterable[str | None]) -> None:
    """Check the file of an option such as `--svg`: it must be no input, and its name should end in its `kind`."""
    if not output:
        return
    for name in inputs if os.path.exists(output) else ():
        if name and os.path.exists(name) and os.path.samefile(name, output):
            raise ValueError(f"--{kind} would overwrite the input {name}")
    if os.path.splitext(output)[1].lower() not in ("", f".{kind}"):
        warnings.warn(f"{output} is written as {kind.upper()}, whatever its name; end it in .{kind}", stacklevel=1)


class Files(argparse.Action):
    """The action of an argument that takes many files. It expands wildcards, which no shell does on Windows."""

    def __call__(self, _: object, options: argparse.Namespace, names: Any, flag: str | None = None) -> None:
        setattr(options, self.dest, [path for name in names for path in _expanded(name)])


def _expanded(name: str) -> list[str]:
    if _SHELL_EXPANDS_WILDCARDS or os.path.exists(name):
        return [name]
    pattern = name.replace("[", "[[]")  # on Windows only * and ? are wildcards
    return sorted(glob.glob(pattern)) or [name]


def source(name: str) -> str | IO[str] | IO[bytes]:
    """What a reader should be given for a FILE argument."""
    if name != STANDARD_INPUT:
        return name
    if sys.stdin is None:
        raise ValueError("standard input is closed")
    return getattr(sys.stdin, "buffer", sys.stdin)


def display_name(name: str) -> str:
    return "<stdin>" if name == STANDARD_INPUT else name


def at_least(lowest: int) -> Callable[[str], int]:
    """The type of a whole number with a lower bound."""

    def whole_number(text: str) -> int:
        if not text.strip().isdecimal() or int(text) < lowest:
            raise argparse.ArgumentTypeError(f"expected a whole number from {lowest} up, not {text!r}")
        return int(text)

    return whole_number


def output_path(text: str) -> str:
    """The type of a file that will be written."""
    if text in ("", STANDARD_INPUT) or os.path.isdir(text):
        raise argparse.ArgumentTypeError(f"expected the name of a file, not {text!r}")
    if not os.path.isdir(folder := os.path.dirname(text) or "."):
        raise argparse.ArgumentTypeError(f"there is no folder {folder!r}")
    return text
