"""`fastgrid tiles`: the moves of a layout, its solution, or a new one."""

import argparse
import re
import string
from collections.abc import Iterator, Sized
from typing import Any, NamedTuple

from .. import Board, Route, tiles
from .._direction import Cell
from .._drawing.layout import draw_layout, layout_lines
from .._drawing.svg import document
from .._drawing.terminal import Terminal
from .._output_file import write_whole
from ..formats import Layout, read_layout
from ..formats._fields import CELL_STYLES
from ..tiles._solving import DEFAULT_NODES
from . import _options
from ._console import Console

_ACTIONS = {
    "moves": "list the legal moves",
    "solve": "find moves that clear a layout, or prove that none do",
    "deal": "print a random layout that can be cleared",
}
_CHARACTERS = string.ascii_uppercase + string.digits + string.ascii_lowercase


class _Answer(NamedTuple):
    moves: list[Any]
    status: str  # for --json
    summary: str


class _Step(NamedTuple):
    """A move's path, and the layout that it is played on."""

    layout: Layout
    route: Route

    @property
    def ends(self) -> tuple[Cell, Cell]:
        return self.route.corners[0], self.route.corners[-1]

    @property
    def kind(self) -> int | str:
        kind = int(self.layout.kinds[self.ends[0]])
        return chr(kind) if self.layout.has_characters else kind


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", dest="action", metavar="ACTION", required=True)
    for name, summary in _ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        (_add_dealing if name == "deal" else _add_reading)(action)
        rules = action.add_argument_group("the rules")
        rules.add_argument("--max-turns", metavar="N", type=_options.at_least(0), default=2, help="default: 2")
        rules.add_argument(
            "--outside",
            action=argparse.BooleanOptionalAction,
            default=True,
            help="let paths run around the layout (default: yes)",
        )
        if name != "moves":
            rules.add_argument("--gravity", action="store_true", help="let every column fall after each move")
            action.add_argument(
                "--max-nodes",
                metavar="N",
                type=_options.at_least(0),
                default=DEFAULT_NODES,
                help=f"give up after trying this many moves (default: {DEFAULT_NODES})",
            )
        _options.add_shared(action, svg="the layout" if name == "deal" else "one move", workers=False)


def _add_reading(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="characters or separated numbers (default: standard input)"
    )
    parser.add_argument("--cells", choices=CELL_STYLES, help="how a row is divided into cells")
    parser.add_argument("--show", action="store_true", help="draw each move")
    parser.add_argument("--move", metavar="N", type=_options.at_least(1), help="the move that --svg draws (default: 1)")


def _add_dealing(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shape", metavar="ROWSxCOLS", nargs="?", type=_shape, default=(8, 18), help="default: 8x18")
    parser.add_argument("--kinds", metavar="N", type=_options.at_least(1), help="default: one for every four cells")
    parser.add_argument("--seed", metavar="N", type=_options.at_least(0), help="the same seed gives the same layout")
    parser.add_argument("--characters", action="store_true", help="print a character a tile, not separated numbers")
    parser.set_defaults(file=None)


def run(options: argparse.Namespace, console: Console) -> int:
    _options.settle_shared(options, options.file)
    rules = {name: getattr(options, name) for name in ("max_turns", "outside", "gravity", "backend") if name in options}
    (_deal if options.action == "deal" else _answer)(options, console, rules)
    return 0


def _answer(options: argparse.Namespace, console: Console, rules: dict[str, Any]) -> None:
    if options.json and options.show:
        raise ValueError("--json cannot be combined with --show")
    if options.move and not options.svg:
        raise ValueError("--move says what --svg draws; give --svg FILE too")
    layout = read_layout(_options.source(options.file), cells=options.cells, encoding=options.encoding)
    in_turn = options.action == "solve"
    moves, status, summary = _solve(layout, options.max_nodes, rules) if in_turn else _list(layout, rules)
    if options.move and options.move > len(moves):
        raise ValueError(f"there is no move {options.move} to draw. {summary}")

    records, picture = [], draw_layout(_faces(layout)) if options.svg else None
    for number, step in enumerate(_steps(layout, moves, rules, in_turn=in_turn), 1):
        if options.json:
            records.append({"a": step.ends[0], "b": step.ends[1], "kind": step.kind, "corners": step.route.corners})
        else:
            console.print(_report(console.terminal, number, step, show=options.show))
        if picture and number == (options.move or 1):
            picture = draw_layout(_faces(step.layout), step.route.corners)
    console.print([console.json({"status": status, "moves": records}) if options.json else summary])
    if picture:
        write_whole(options.svg, document(picture))


def _list(layout: Layout, rules: dict[str, Any]) -> _Answer:
    if moves := tiles.moves(layout.kinds, **rules).tolist():
        return _Answer(moves, "playable", f"{_counted(moves)} can be played.")
    if layout.kinds.any():
        return _Answer([], "dead", "No move can be played: the board is dead.")
    return _Answer([], "empty", "No tiles are left.")


def _solve(layout: Layout, max_nodes: int, rules: dict[str, Any]) -> _Answer:
    try:
        solution = tiles.solve(layout.kinds, max_nodes, **rules)
    except tiles.Undecided:
        return _Answer([], "undecided", f"Undecided after {max_nodes:,} nodes; --max-nodes allows more.")
    if solution is None:
        return _Answer([], "impossible", "The layout cannot be cleared.")
    return _Answer(solution.tolist(), "solved", f"Cleared in {_counted(solution)}.")


def _steps(layout: Layout, moves: list[Any], rules: dict[str, Any], *, in_turn: bool) -> Iterator[_Step]:
    board = None
    for a, b in moves:
        if board is None or in_turn:
            board = Board(layout.kinds, outside=rules["outside"], backend=rules["backend"])
        route = board.route(a, b)
        assert route is not None
        yield _Step(layout, route)
        if in_turn:
            layout = layout._replace(kinds=tiles.play(layout.kinds, a, b, **rules))


def _report(terminal: Terminal, number: int, step: _Step, *, show: bool) -> Iterator[str]:
    yield f"{number}. {terminal.safe(str(step.kind))}: {step.ends[0]} and {step.ends[1]}"
    if show:
        yield from layout_lines(terminal, _faces(step.layout), [(row, col) for row, col in step.route.cells.tolist()])
        yield ""


def _deal(options: argparse.Namespace, console: Console, rules: dict[str, Any]) -> None:
    count = options.kinds or max(1, options.shape[0] * options.shape[1] // 4)
    if options.characters and count > len(_CHARACTERS):
        raise ValueError(f"--characters has letters and digits for {len(_CHARACTERS)} kinds, not {count}")
    try:
        kinds = tiles.deal(options.shape, count, options.seed, max_nodes=options.max_nodes, **rules).tolist()
    except tiles.Undecided as error:
        raise ValueError(f"{error}; --max-nodes allows more") from None
    faces = [[_CHARACTERS[kind - 1] if options.characters else str(kind) for kind in row] for row in kinds]
    if options.json:
        console.print([console.json({"layout": list(map("".join, faces)) if options.characters else kinds})])
    elif options.characters:
        console.print(map("".join, faces))
    elif options.shape[1] == 1:  # without a separator, the digits would be read back as characters
        console.print(f"{face}," for [face] in faces)
    else:
        console.print(" ".join(face.rjust(len(str(count))) for face in row) for row in faces)
    if options.svg:
        write_whole(options.svg, document(draw_layout(faces)))


def _shape(text: str) -> tuple[int, int]:
    match = re.fullmatch(r" *(\d{1,18}) *[xX×,] *(\d{1,18}) *", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"expected rows and columns, such as 8x18, not {text!r}")
    return int(match[1]), int(match[2])


def _faces(layout: Layout) -> list[list[str]]:
    face = chr if layout.has_characters else str
    return [[face(kind) if kind else "" for kind in row] for row in layout.kinds.tolist()]


def _counted(moves: Sized) -> str:
    return f"{len(moves)} move{'' if len(moves) == 1 else 's'}"
