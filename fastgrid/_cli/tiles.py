"""`fastgrid tiles`: the moves of a layout, a hint, its solution, or a new one."""

import argparse
import re

from ..tiles._gravity import GRAVITIES
from ..tiles._solving import DEFAULT_NODES
from . import _options
from ._console import Console
from ._tile_answers import answer
from ._tile_deals import deal

_INPUT = (
    "FILE holds one layout: a character a tile (AB.C), or numbers with spaces or commas between (12 0 7). "
    "A dot is an empty cell."
)
# Each action's summary and examples.
_ACTIONS = {
    "moves": ("list the legal moves", ["moves level.txt --show"]),
    "hint": (
        "find a move after which a layout can still be cleared",
        ['hint level.txt --shift left --rocks "#" --show'],
    ),
    "solve": ("find moves that clear a layout, or prove that none do", ["solve level.txt --gravity"]),
    "deal": (
        "print a random layout that can be cleared",
        ["deal 8x18 --seed 1 > level.txt", 'deal --shape castle.txt --rocks "#" --shift up --svg level.svg'],
    ),
}
_DEAL_INPUT = "It fills a rectangle, or the cells that are neither empty nor rocks in the layout that --shape names."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = f"{parser.description} Every action but deal reads a FILE, or standard input. {_INPUT}"
    _options.add_examples(parser, "fastgrid tiles deal > level.txt", "fastgrid tiles hint level.txt --show")
    actions = parser.add_subparsers(title="actions", dest="action", metavar="ACTION", required=True)
    for name, (summary, examples) in _ACTIONS.items():
        description = f"{summary.capitalize()}. {_DEAL_INPUT if name == 'deal' else _INPUT}"
        action = actions.add_parser(name, help=summary, description=description)
        (_add_dealing if name == "deal" else _add_reading)(action)
        _add_rules(action, searches=name != "moves")
        _options.add_shared(action, svg="the layout" if name == "deal" else "one move", workers=False)
        _options.add_examples(action, *(f"fastgrid tiles {example}" for example in examples))


def _add_reading(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", default="-", help="the layout (default: standard input)")
    _options.add_reading(parser)
    parser.add_argument("--show", action="store_true", help="draw each move")
    parser.add_argument("--move", metavar="N", type=_options.at_least(1), help="the move that --svg draws (default: 1)")


def _add_dealing(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("size", metavar="ROWSxCOLS", nargs="?", type=_size, help="default: 8x18")
    parser.add_argument("--shape", metavar="FILE", dest="file", help="a drawing of the cells to fill, such as .XX.")
    _options.add_reading(parser, "the shape")
    parser.add_argument("--kinds", metavar="N", type=_options.at_least(1), help="default: one for every four tiles")
    parser.add_argument("--seed", metavar="N", type=_options.at_least(0), help="the same seed gives the same layout")
    parser.add_argument("--characters", action="store_true", help="print a character a tile, not separated numbers")


def _add_rules(parser: argparse.ArgumentParser, *, searches: bool) -> None:
    rules = parser.add_argument_group("the rules")
    rules.add_argument(
        "--max-turns", metavar="N", type=_options.at_least(0), default=2, help="how often a path may turn (default: 2)"
    )
    rules.add_argument(
        "--outside",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="let paths run around the layout (default: yes)",
    )
    rules.add_argument("--rocks", metavar="CHARS", default="", help="the file's characters that are fixed obstacles")
    if searches:
        rules.add_argument("--shift", choices=list(GRAVITIES), help="where the tiles fall after each move")
        rules.add_argument("--gravity", action="store_true", help="the same as --shift down")
        parser.add_argument(
            "--max-nodes",
            metavar="N",
            type=_options.at_least(0),
            default=DEFAULT_NODES,
            help=f"give up after trying this many moves (default: {DEFAULT_NODES})",
        )


def run(options: argparse.Namespace, console: Console) -> int:
    _options.settle_shared(options, options.file)
    rules = {"max_turns": options.max_turns, "outside": options.outside, "backend": options.backend}
    if "shift" in options:
        rules["gravity"] = options.shift or options.gravity
    (deal if options.action == "deal" else answer)(options, console, rules)
    return 0


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r" *(\d{1,18}) *[xX×,] *(\d{1,18}) *", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"expected rows and columns, such as 8x18, not {text!r}")
    return int(match[1]), int(match[2])
