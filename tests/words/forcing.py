"""Force each of the kernels' methods, and put matches in forms that compare."""

import numpy as np

from fastgrid import Lexicon, Matches
from fastgrid._direction import direction_bits

METHODS = ["probe", "buckets", "prefixes", "automaton"]


def forced(words, turkic=False, **how):
    """A compiled lexicon with the `Matcher` options in `how`."""
    lexicon = Lexicon(words, turkic=turkic, backend="compiled")
    spellings = lexicon._scan.spell(lexicon._folding.words("\0".join([*words, ""])))
    lexicon._matcher = lexicon._scan.Matcher(spellings, **how)
    return lexicon


def find_in_bands(lexicon, cells, directions):
    """Scan numbered cells a band at a time and merge them a word at a time, as threads would."""
    scan, matcher, bits = lexicon._scan, lexicon._matcher, direction_bits(directions)
    alphabet = scan.spell_alphabet(lexicon._folding.cells(cells.texts))
    bands = range(matcher.count_bands(*cells.codes.shape))
    parts = [matcher.scan(cells.codes, alphabet, bits, slice(band, band + 1), None) for band in bands]
    for part in parts:
        part.sort()
    found = scan.empty_columns(sum(part.count for part in parts))
    for word in reversed(range(len(lexicon.words))):
        scan.merge_columns(parts, cells.codes.shape[1], found, slice(word, word + 1))
    return Matches(cells, lexicon.words, lexicon._folding, found)


def listed(matches):
    """As `oracle.matches` gives them."""
    return [(match.word_index, match.start, match.direction.name, match.cells) for match in matches]


def columns(matches):
    return np.array([matches.word_index, matches.row, matches.col, matches.direction])
