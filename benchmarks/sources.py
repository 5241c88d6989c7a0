"""The maps, terrains and words to measure on: generated, or the user's own."""

from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from fastgrid._bench import inputs
from fastgrid.formats import read_map, read_words

Maps = dict[str, NDArray[np.bool_]]


def maps(rng: Generator, folder: Path | None) -> Maps:
    """The Moving AI maps in a folder, or five of the kinds that that collection has."""
    if folder is not None:
        paths = sorted(folder.glob("*.map"))
        if not paths:
            raise SystemExit(f"there are no .map files in {folder}")
        return {path.stem: read_map(path).blocked for path in paths}
    return {
        "rooms": inputs.rooms(rng, 512),
        "scattered": inputs.scattered(rng, (512, 512), 0.1),
        "narrow maze": maze(rng, 255),
        "wide maze": maze(rng, 15).repeat(16, 0).repeat(16, 1),
        "blocks": inputs.scattered(rng, (32, 32), 0.25).repeat(8, 0).repeat(8, 1),
    }


def terrains(rng: Generator, side: int = 512) -> dict[str, NDArray[np.float64]]:
    """Weights, with 0 for a wall: smooth patches of 1 to 9 with lakes, white noise, and a robot's map of rooms."""
    from scipy.ndimage import distance_transform_edt, gaussian_filter

    land, water = (gaussian_filter(rng.normal(size=(side, side)), smoothness) for smoothness in (12, 6))
    bands = np.digitize(land, np.quantile(land, np.linspace(0, 1, 10)[1:-1]))
    free = ~inputs.rooms(rng, side)
    return {
        "patches": np.where(water > np.quantile(water, 0.15), 1.0 + bands, 0),
        "noise": rng.integers(1, 10, (side, side)).astype(float),
        "robot's costmap": np.where(free, 1 + 8 * np.exp(distance_transform_edt(free) / -3), 0),
    }


def dictionary(rng: Generator, path: Path | None) -> list[str]:
    """170,000 generated words, or a list's own, shuffled. The peers fold nothing and count palindromes twice."""
    if path is None:
        return inputs.words(rng, 170_000)
    words = [word.lower() for word in read_words(path) if len(word) >= 4 and word.isascii() and word.isalpha()]
    return [word for word in rng.permutation(words).tolist() if word != word[::-1]]


def maze(rng: Generator, junctions: int) -> NDArray[np.bool_]:
    """Corridors one cell wide, dug depth first, with that many junctions a side."""
    side = 2 * junctions + 1
    blocked, trail = np.ones((side, side), bool), [(1, 1)]
    blocked[1, 1] = False
    while trail:
        row, col = trail[-1]
        around = ((row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2))
        undug = [cell for cell in around if min(cell) > 0 and max(cell) < side and blocked[cell]]
        if undug:
            trail.append(undug[rng.integers(len(undug))])
            blocked[trail[-1]] = blocked[(row + trail[-1][0]) // 2, (col + trail[-1][1]) // 2] = False
        else:
            trail.pop()
    return blocked


def spiral(side: int) -> NDArray[np.bool_]:
    """One corridor that winds in from the top left corner."""
    blocked = np.zeros((side, side), bool)
    for inset in range(1, side // 2 - 1, 2):
        far = side - inset
        blocked[inset, inset - 1 : far] = blocked[inset:far, far - 1] = True
        blocked[far - 1, inset:far] = blocked[inset + 2 : far, inset] = True
    return blocked
