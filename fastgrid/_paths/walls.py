"""A board's walls in the packed form that pickles hold."""

from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._direction import Cell

# The height, the width, whether there is an outside ring, and a bit for each cell in reading order, deflated by zlib.
Packed: TypeAlias = tuple[int, int, bool, bytes]


class Walls(Protocol):
    """As much of a board as a route needs for its mask and its picture."""

    @property
    def shape(self) -> Cell: ...
    @property
    def outside(self) -> bool: ...
    @property
    def blocked(self) -> NDArray[np.bool_]: ...
    @property
    def _packed(self) -> Packed:
        """Always the same object, so that a pickle of many routes holds it once."""


class PackedWalls:
    """The walls of an unpickled route, which are unpacked only to be drawn."""

    def __init__(self, packed: Packed) -> None:
        self._packed, self.shape, self.outside = packed, packed[:2], packed[2]

    @property
    def blocked(self) -> NDArray[np.bool_]:
        import zlib

        height, width, _, deflated = self._packed
        bits = np.frombuffer(zlib.decompress(deflated), np.uint8)
        return np.unpackbits(bits)[: height * width].reshape(height, width).view(bool)


def pack(blocked: NDArray[np.bool_], outside: bool) -> Packed:
    import zlib

    return blocked.shape[0], blocked.shape[1], outside, zlib.compress(np.packbits(blocked).tobytes(), 1)
