"""NumPy's `.npy` arrays. Nothing is unpickled, and nothing is allocated on the header's word."""

import io
import math
from typing import Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from .. import _limits
from ._source import File

_HEADER_SIZE = 1 << 14


def read(file: File) -> NDArray[Any]:
    """A 2-D array of numbers or booleans."""
    header = io.BytesIO(file.head(_HEADER_SIZE))
    try:
        old = npy_format.read_magic(header) == (1, 0)
        read_header = npy_format.read_array_header_1_0 if old else npy_format.read_array_header_2_0
        shape, fortran_order, dtype = read_header(header)
    except Exception:  # the header is Python source, and parsing that raises errors of many kinds
        raise file.error(None, "the header of this .npy file is damaged") from None
    if dtype.kind not in "biuf":
        raise file.error(None, f"the array must hold numbers or booleans, not {dtype}")
    if len(shape) != 2:
        raise file.error(None, f"the array must have 2 dimensions, but its shape is {shape}")
    height, width = map(int, shape)
    with file.blame(None):
        _limits.check_shape(height, width, "the array")

    size = header.tell() + math.prod(shape) * dtype.itemsize
    data = bytearray()
    for chunk in file.chunks():
        data += chunk
        if len(data) >= size:
            values = np.frombuffer(data, dtype, height * width, header.tell())
            return values.reshape((height, width), order="F" if fortran_order else "C")
    raise file.error(None, f"the file is cut off: it has {len(data):,} of {size:,} bytes")
