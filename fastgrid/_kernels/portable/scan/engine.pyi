from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

class _Spellings(Protocol):
    count: int
    shortest: int
    longest: int

class _Alphabet(_Spellings, Protocol): ...

class _Keys(Protocol):
    count: int
    def sort(self) -> None: ...

def join_ascii(lists: list[Sequence[str]], most: int) -> tuple[str, NDArray[np.int64]] | None: ...
def narrow_rows(rows: list[str], width: int) -> tuple[NDArray[np.uint8], list[str]] | None: ...
def narrow_points(points: NDArray[np.uint32]) -> tuple[NDArray[np.uint8], list[str]] | None: ...
def spell(folded: str) -> _Spellings: ...
def spell_alphabet(folded: str) -> _Alphabet: ...
def grid_columns(keys: _Keys, width: int) -> list[NDArray[Any]]: ...
def empty_columns(count: int) -> list[NDArray[Any]]: ...
def merge_columns(parts: list[_Keys], width: int, columns: list[NDArray[Any]], words: slice) -> None: ...

class Matcher:
    def __init__(self, words: _Spellings) -> None: ...
    def count_bands(self, height: int, width: int) -> int: ...
    def scan(
        self,
        codes: NDArray[Any],
        alphabet: _Alphabet,
        directions: int,
        bands: slice | None,
        source: NDArray[Any] | None,
    ) -> _Keys: ...
    def find_each(
        self,
        codes: NDArray[Any],
        shapes: NDArray[np.int64],
        offsets: NDArray[np.int64],
        alphabet: _Alphabet,
        directions: int,
    ) -> list[NDArray[Any]]: ...

def find_listed(
    codes: NDArray[Any],
    shapes: NDArray[np.int64],
    offsets: NDArray[np.int64],
    alphabet: _Alphabet,
    directions: int,
    words: _Spellings,
    list_sizes: NDArray[np.int64],
) -> list[NDArray[Any]]: ...
