"""Arrange tiles so that they can be cleared.

The fairest way is to shuffle until the solver clears the result, since that favours no layout. Under rules that
few shuffles survive, the game is instead played with blank tiles, and each pair that goes is then given a kind.

A seed's layout is promised for good. Each draw from `random`, each constant here, and the solver's first
`_NODES_PER_TILE` nodes a tile all have a part in it.
"""

from bisect import bisect_left, insort
from collections import Counter
from itertools import chain
from random import Random
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._gravity import DOWN
from ._solving import Rules, Undecided, lay_out, search

_SHUFFLES = 6  # three in four shuffles of the usual game are cleared in time, so six seldom all fail
_NODES_PER_TILE = 8  # for each shuffle; past this, a new shuffle is likelier to succeed than more search
_MOST_TILES_SHUFFLED = 1024  # a larger shuffle is hardly ever cleared in time
_BUILDS = 6
_NODES_PER_BUILT_TILE = 64  # enough for most built layouts, even among many rocks
_DRAWS = 64  # in search of a pair that does not lie side by side


def arrange(
    engine: ModuleType, layout: NDArray[np.int64], rules: Rules, seed: int | None, max_nodes: int
) -> NDArray[np.int64]:
    """A new layout with the same tiles on the same cells."""
    occupied = layout != 0
    kinds = sorted(layout[occupied].tolist())
    for kind, count in Counter(kinds).items():
        if count % 2:
            raise ValueError(f"no arrangement can be cleared: kind {kind} has an odd number of tiles, {count}")
    has_rocks = rules.rocks is not None and rules.rocks.any()
    if rules.rocks is not None and has_rocks:
        _check_regions(occupied, rules.rocks, rules.outside)
    random, arranged, nodes_left = Random(seed), np.zeros_like(layout), max_nodes
    is_small = len(kinds) <= _MOST_TILES_SHUFFLED

    def is_cleared(nodes_per_tile: int) -> bool:
        nonlocal nodes_left
        outcome = search(engine, arranged, rules, min(nodes_left, nodes_per_tile * len(kinds)))
        nodes_left -= outcome.nodes
        return outcome.moves is not None and nodes_left >= 0

    for _ in range(_SHUFFLES if is_small else 0):
        arranged[occupied] = _shuffled(kinds, random)
        if is_cleared(_NODES_PER_TILE):
            return arranged
        if nodes_left < 0:
            break

    if not _build(engine, arranged, occupied, kinds, rules, random, nodes_left):
        raise Undecided(f"no arrangement that can be cleared was found within {max_nodes:,} nodes")
    # Among rocks, or falling the long way, a built layout can be too hard for `hint`. So prefer one that is not.
    if is_small and (has_rocks or rules.gravity not in (None, DOWN)):
        for _ in range(_BUILDS - 1):
            if is_cleared(_NODES_PER_BUILT_TILE) or not _build(
                engine, arranged, occupied, kinds, rules, random, nodes_left
            ):
                break
    return arranged


def _build(
    engine: ModuleType,
    arranged: NDArray[np.int64],
    occupied: NDArray[np.bool_],
    kinds: list[int],
    rules: Rules,
    random: Random,
    max_nodes: int,
) -> bool:
    """Play a game with blank tiles, and give each pair a kind in `arranged`. False if no game was won in time."""
    turned = (rules.gravity or DOWN).turned  # the table numbers its tiles in the reading order of this view
    blanks = lay_out(engine, occupied.astype(np.int64), rules)
    played = _clear_blanks(blanks, np.argwhere(turned(occupied)).tolist(), random, max_nodes)
    if played is None:
        return False
    by_tile = kinds.copy()
    for (a, b), kind in zip(played, _shuffled(kinds[::2], random), strict=True):
        by_tile[a] = by_tile[b] = kind
    turned(arranged)[turned(occupied)] = by_tile
    return True


def _check_regions(occupied: NDArray[np.bool_], rocks: NDArray[np.bool_], outside: bool) -> None:
    """No path or tile leaves a region that rocks wall in, so each must hold an even number of tiles."""
    unseen = {(row - outside, col - outside) for row, col in np.argwhere(~np.pad(rocks, int(outside))).tolist()}
    tiles = [(row, col) for row, col in np.argwhere(occupied).tolist()]
    tile_set = set(tiles)
    for tile in filter(unseen.__contains__, tiles):
        unseen.remove(tile)
        region = [tile]
        for row, col in region:
            neighbours = unseen.intersection([(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)])
            unseen -= neighbours
            region += neighbours
        if (count := len(tile_set.intersection(region))) % 2:
            raise ValueError(
                f"no arrangement can be cleared: the rocks wall in an odd number of tiles, {count}, around {tile}"
            )


def _clear_blanks(table: Any, cells: list[list[int]], random: Random, max_nodes: int) -> list[tuple[int, int]] | None:
    """Random moves that clear a table of one kind, whose tiles are therefore numbered like `cells`."""
    standing = list(range(len(cells)))
    played: list[tuple[int, int]] = []
    dead_ends = 0
    for _ in range(max_nodes):
        if move := _draw_move(table, standing, cells, random):
            table.remove(*move)
            played.append(move)
            for tile in move:
                del standing[bisect_left(standing, tile)]
            if not standing:
                return played
        elif not played:
            break
        else:  # only with rocks or no turns: otherwise one turn joins a pair in the top two rows that have tiles
            dead_ends += 1
            for _ in range(min(len(played), 2 * (dead_ends & -dead_ends))):  # 2, 4, 2, 8, 2, 4, 2, 16... moves
                table.undo()
                for tile in played.pop():
                    insort(standing, tile)
    return None


def _draw_move(table: Any, standing: list[int], cells: list[list[int]], random: Random) -> tuple[int, int] | None:
    """A random move, of tiles that are not dealt side by side if a few draws find one."""
    side_by_side, draws = None, min(_DRAWS, len(standing))
    drawn = (standing[_below(len(standing), random)] for _ in range(draws))
    for count, tile in enumerate(chain(drawn, standing)):
        (row, col), reached = cells[tile], table.reach(tile)
        if apart := [mate for mate in reached if abs(cells[mate][0] - row) + abs(cells[mate][1] - col) > 1]:
            return tile, apart[_below(len(apart), random)]
        if reached and side_by_side is None:
            side_by_side = tile, reached[_below(len(reached), random)]
        if side_by_side and count >= draws:
            break
    return side_by_side


def _shuffled(items: list[int], random: Random) -> list[int]:
    items = items.copy()
    for place in range(1, len(items)):
        other = _below(place + 1, random)
        items[place], items[other] = items[other], items[place]
    return items


def _below(limit: int, random: Random) -> int:
    return int(random.random() * limit)  # the one method that Python keeps the same from version to version
