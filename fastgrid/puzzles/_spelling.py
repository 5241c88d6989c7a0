"""Words as the cells of a puzzle.

The packer takes one character, a symbol, for each cell. It is the letter that the grid will show or, where that takes
several code points, as क्षि does, a private-use character that stands in for it.
"""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

from .._flags import warn
from .._limits import MAX_LETTERS, check_count
from .._text import graphemes
from .._words.folding import END, Folding

_FEW_WORDS = 100
_FIRST_STAND_IN = 0xF0000
_INVISIBLE = ("Cc", "Cf", "Cs", "Zs", "Zl", "Zp")  # controls, formatting marks, surrogates and spaces
_RANGE_OR_LIST = re.compile(r"\w[-,]\s*\w")


class Speller:
    """Turns text into symbols, and a grid of them back into cells. One thread uses it."""

    def __init__(self, folding: Folding) -> None:
        self._folding = folding
        self._symbols = {END: END}  # by folded cell
        self._stand_ins: dict[str, str] = {}  # the cell that each stands for

    def words(self, words: tuple[str, ...]) -> list[str]:
        """The symbols of each word."""
        try:
            if len(words) > _FEW_WORDS:  # one word listed many times could make a string that fills the memory
                check_count(sum(map(len, words)), MAX_LETTERS, "letters in the words")
            text = END.join(words)
        except TypeError:
            stranger = next(word for word in words if not isinstance(word, str))
            raise TypeError(f"a word must be a str, not {type(stranger).__name__}: {stranger!r}") from None
        spellings = self._spell(self._folding.words(text)).split(END) if words else []
        if len(spellings) != len(words):
            raise ValueError(
                f"the word {next(word for word in words if END in word)[:40]!r} has a zero character in it"
            )
        if "" in spellings:
            raise ValueError(f"the word {words[spellings.index('')][:40]!r} has no letters")
        return spellings

    def message(self, message: str) -> str:
        """The symbols of a message, less its spaces and punctuation."""
        kinds = ((cell, unicodedata.category(cell[0])) for cell in graphemes(message))
        letters = "".join(cell for cell, kind in kinds if kind[0] != "P" and kind not in _INVISIBLE)
        return self._spell(self._folding.words(letters))

    def alphabet(self, alphabet: str) -> str:
        """The symbols of an alphabet, less its spaces. Spaces keep apart letters that would join into one cell."""
        cells = [cell for cell in graphemes(alphabet) if unicodedata.category(cell[0]) not in _INVISIBLE]
        return self._spell(self._folding.cells(cells)).replace(END, "")

    def own_letters(self, word_of: dict[str, str]) -> str:
        """The default filler, from the words by their spellings. Each letter is as common as it is in them.

        A word with a space, which would be a hole, or with any other character that cannot be seen, is refused.
        """
        symbols = "".join(word_of)
        if symbols.isalnum():
            return symbols
        for spelling, word in word_of.items():
            for cell in map(self._cell, spelling):
                if unicodedata.category(cell[0]) in _INVISIBLE:
                    what = "a space" if cell == " " else f"the invisible character U+{ord(cell[0]):04X}"
                    raise ValueError(f"the word {word[:40]!r} has {what} in it, which no cell can show")
        return "".join([symbol for symbol in symbols if self._cell(symbol)[0].isalnum()]) or symbols

    def cells(self, symbols: bytes, height: int, width: int) -> NDArray[np.str_]:
        """The cells of a grid in UTF-32, with "" for a hole."""
        grid = np.ndarray((height, width), "<U1", symbols)
        if not self._stand_ins:
            return grid
        return np.array([list(map(self._cell, row)) for row in grid.tolist()], np.str_)

    def _cell(self, symbol: str) -> str:
        return self._stand_ins.get(symbol, symbol)

    def _spell(self, folded: str) -> str:
        if folded.isascii() and not self._folding.turkic:
            return folded.upper() if self._folding.ignore_case else folded
        cells = graphemes(folded)
        for cell in dict.fromkeys(cells):
            if cell not in self._symbols:
                self._symbols[cell] = self._new_symbol(self._capital(cell))
        return "".join(map(self._symbols.__getitem__, cells))

    def _new_symbol(self, cell: str) -> str:
        if len(cell) == 1 and ord(cell) < _FIRST_STAND_IN:
            return cell
        symbol = chr(_FIRST_STAND_IN + len(self._stand_ins))
        self._stand_ins[symbol] = cell
        return symbol

    def _capital(self, cell: str) -> str:
        """How the grid shows a folded cell: in upper case, if that is still the same letter."""
        if not self._folding.ignore_case or cell.title() == cell:  # Georgian has upper case, but no capitals
            return cell
        capital = unicodedata.normalize("NFC", (cell.replace("i", "İ") if self._folding.turkic else cell).upper())
        return capital if self._folding.cells([capital]) == cell + END else cell


def warn_of_shorthand(alphabet: str) -> None:
    """`A-Z` and `A,B,C` would put hyphens and commas in the grid."""
    if found := _RANGE_OR_LIST.search(alphabet):
        warn(f"the {found[0][1]!r} in the alphabet is taken for a letter; write out the letters alone, as in ABCDE")
