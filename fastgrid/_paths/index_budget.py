"""The time and memory that building an index may take."""

import math
from time import perf_counter

from .._batch import checkpoint

MOST_SECONDS = 30.0
MOST_BYTES = 1 << 30


class GaveUp(Exception):
    """The build was stopped. It would take `seconds` in all, or infinity if it would pass the budget."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Clock:
    """Stops a build that passes its time, or is on course to."""

    def __init__(self, worth: float) -> None:
        self._began, self._worth = perf_counter(), worth

    def check(self, remaining: float = 0) -> None:
        checkpoint()
        spent = perf_counter() - self._began
        if spent > MOST_SECONDS or spent + remaining > 2 * MOST_SECONDS:
            raise GaveUp(math.inf)
        if remaining > 2 * self._worth:  # erring towards the index keeps a smaller batch from being the slower
            raise GaveUp(spent + remaining)
