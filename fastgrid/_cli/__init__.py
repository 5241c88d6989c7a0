"""The `fastgrid` command.

Each entry of `COMMANDS` is a module of this package with `add_arguments(parser)` and `run(options, console)`, which
returns the exit status. Only the command that runs is imported.
"""

import argparse
import re
import shutil
import sys
import textwrap
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from .. import __version__
from ._console import BAD_INPUT, USER_ERRORS, ClosedPipe, Console

COMMANDS = {
    "connect": 'count the segments that join pairs of pieces, as in the contest problem "The Game"',
    "words": "solve or proof-read word searches",
    "make": "make word searches from lists of words, and print a book of them",
    "route": "find routes on a map, with control over turns",
    "costs": "compute cost distance on a GIS raster: travel times, nearest sources and routes",
    "tiles": "list the moves of an Onet or Shisen-Sho layout, solve it, or deal one",
    "bench": "time the compiled backend beside the pure-Python fallback",
}

# What a shell reports for a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED = 130
_CLOSED_PIPE = 141

_HELP_MARGIN, _NARROWEST_HELP = 2, 11  # columns, as argparse has them for the options
_BARE_OPTION = re.compile(r"--[a-z][a-z-]*")
_OPTION_OR_FILE = re.compile(r"-|-h|--|--[a-z].*")


class _Parser(argparse.ArgumentParser):
    """Wraps its description, and leaves alone the lines of the examples below the options."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings, formatter_class=argparse.RawDescriptionHelpFormatter)

    def format_help(self) -> str:
        width = max(shutil.get_terminal_size().columns - _HELP_MARGIN, _NARROWEST_HELP)
        self.description = textwrap.fill(self.description or "", width)
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see '{self.prog} --help')")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    console = Console()
    try:
        with console, warnings.catch_warnings():
            warnings.simplefilter("always", UserWarning)
            warnings.simplefilter("default", RuntimeWarning)
            warnings.showwarning = lambda message, *_, **__: console.warn(str(message))
            return _run(sys.argv[1:] if arguments is None else list(arguments), console)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except ClosedPipe:
        return _CLOSED_PIPE
    except USER_ERRORS as error:
        console.error(error)
        return BAD_INPUT


def _run(arguments: list[str], console: Console) -> int:
    parser = _Parser(prog="fastgrid", description="Exact straight-line search on grids.")
    parser.add_argument("--version", action="version", version=f"fastgrid {__version__}")
    parser.epilog = "examples:\n  fastgrid route maze.txt --turn-cost 0\n  fastgrid words --help"
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if arguments[:1] == [name]:
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    try:
        options = parser.parse_args(_with_values_attached(arguments))
    except SystemExit:  # after --help or --version
        return 0
    status: int = options.run(options, console)
    return status


def _with_values_attached(arguments: list[str]) -> list[str]:
    """Write `--free -1,0` as `--free=-1,0`, since argparse takes whatever begins with a minus for an option."""
    attached: list[str] = []
    for argument in arguments:
        is_value = argument.startswith("-") and not _OPTION_OR_FILE.fullmatch(argument)
        if is_value and attached and _BARE_OPTION.fullmatch(attached[-1]):
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached
