"""Options that are true or false."""

import os
import sys
import warnings

_PACKAGE = os.path.dirname(__file__) + os.sep


def as_flag(value: object, name: str) -> bool:
    """The truth of a flag. Text such as "no" is true to Python, which is seldom what was meant, so it is warned of."""
    if value is True or value is False:
        return value
    if isinstance(value, str | bytes) and value:
        warn(f"{name}={value!r} counts as true, as any text does; pass True or False")
    return bool(value)


def warn(message: str) -> None:
    """Give a UserWarning that points to the line that called into fastgrid."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
