"""Large arrays that are quick to fill."""

import numpy as np
from numpy.typing import NDArray

_HUGE_PAGE = 1 << 21


def empty_floats(height: int, width: int) -> NDArray[np.float64]:
    """`np.empty`, but a large array begins on a huge page.

    On Linux, NumPy asks for huge pages under an array of 4 MiB or more, and gets them only for its aligned part.
    Faulting in 2 MiB of small pages can take longer than working out the costs that go there.
    """
    size = 8 * height * width
    if size < _HUGE_PAGE:
        return np.empty((height, width))
    memory = np.empty(size + _HUGE_PAGE, np.uint8)
    first = -memory.__array_interface__["data"][0] % _HUGE_PAGE
    floats: NDArray[np.float64] = memory[first : first + size].view(np.float64).reshape(height, width)
    return floats


def freeze(array: NDArray[np.float64]) -> None:
    """Make an array read-only, and the memory behind it too, so that no view of it can be made writeable."""
    array.flags.writeable = False
    if isinstance(array.base, np.ndarray):
        array.base.flags.writeable = False
