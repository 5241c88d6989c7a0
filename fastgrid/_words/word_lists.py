"""Put lists of words into the form that a backend takes, and keep a batch's lists in little memory."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain
from types import ModuleType
from typing import Any, NamedTuple

from .._limits import MAX_LETTERS, MAX_WORD_LENGTH, check_count
from .folding import END, Folding

# One word that is listed many times could make a string that fills the memory. Longer lists are measured first.
_MOST_WORDS_UNMEASURED = 100


class JoinedLists(NamedTuple):
    """Consecutive lists of words as one string: a copy that is quick to make and to free."""

    text: str  # with END after each word
    ends: Any  # where each list ends in it


class BatchWords:
    """The list of each puzzle in a batch, from the `JoinedLists` of its slices."""

    def __init__(self, slices: list[JoinedLists]) -> None:
        self._slices = slices
        self._firsts = list(accumulate((len(each.ends) for each in slices), initial=0))

    def __len__(self) -> int:
        return self._firsts[-1]

    def __getitem__(self, puzzle: int) -> str:
        """A list's words with END between them."""
        number = bisect_right(self._firsts, puzzle) - 1
        (text, ends), at = self._slices[number], puzzle - self._firsts[number]
        return text[ends[at - 1] if at else 0 : ends[at]].removesuffix(END)


def spell_words(
    scan: ModuleType, folding: Folding, lists: list[Sequence[str]], sizes: list[int]
) -> tuple[Any, JoinedLists]:
    """All the words, folded and in the backend's form, and a copy of them as they were given."""
    count = sum(sizes)
    joined = _join(scan, lists, sizes)
    check_count(len(joined.text) - count, MAX_LETTERS, "letters in the words")
    spellings = scan.spell(folding.words(joined.text))
    if spellings.count != count or (count and (spellings.shortest == 0 or spellings.longest > MAX_WORD_LENGTH)):
        for word in chain.from_iterable(lists):
            _check_word(word, folding)
        raise ValueError("a list of words changed while it was being read")
    return spellings, joined


def _join(scan: ModuleType, lists: list[Sequence[str]], sizes: list[int]) -> JoinedLists:
    try:
        if max(sizes) > _MOST_WORDS_UNMEASURED:
            check_count(sum(map(len, chain.from_iterable(lists))), MAX_LETTERS, "letters in the words")
        if (quickly := scan.join_ascii(lists, MAX_LETTERS)) is not None:
            return JoinedLists(*quickly)
        texts = [END.join(words) + END if words else "" for words in lists]
    except TypeError:
        stranger = next(word for word in chain.from_iterable(lists) if not isinstance(word, str))
        raise TypeError(f"a word must be a str, not {type(stranger).__name__}: {stranger!r}") from None
    return JoinedLists("".join(texts), list(accumulate(map(len, texts))))


def _check_word(word: str, folding: Folding) -> None:
    length = len(folding.words(word))
    if END in word:
        raise ValueError(f"the word {word[:40]!r} has a zero character in it")
    if length == 0:
        raise ValueError(f"the word {word[:40]!r} has no letters to search for")
    check_count(length, MAX_WORD_LENGTH, f"letters in the word that begins {word[:20]!r}")
