"""One result of every variety. The pickles in tests/stored/words/ hold this dictionary, as each release made it.

They were written with NumPy 1.24, since the oldest supported NumPy cannot read the pickles of NumPy 2.
"""

import numpy as np

from fastgrid import Lexicon, find_words, find_words_many


def make_results():
    plain = find_words(["CATO", "AXOK", "TWYS"], ["cat", "dog", "ox"])
    iterated = find_words([["Qu", "I", "Z"], ["ß", "", "E"]], ["quiz", "quss", "ze"])
    first_match = next(iter(iterated))  # which leaves the matches' spans cached
    labelled = find_words(["CAT"], ["cat"])
    labelled.label = "the user's own"
    cube = np.frombuffer(b"CATXGODX", np.uint8).reshape(2, 1, 4)
    listed = find_words_many([["GOD"], [["Qu", "it"]], "x", ["ТОК"]], [["x", "dog"], ["quit"], [], ["кот"]])
    return {
        "plain": plain,
        "bytes": find_words(np.frombuffer(b"STRA\xdfE  CAF\xc9", np.uint8).reshape(2, 6), ["strasse", "café"]),
        "wide": find_words(["КОТ🐈", "北京市"], ["кот", "京北", "🐈т"]),
        "several letters": find_words([["Qu", "I", "T"], ["क्ष", "मा", " "]], ["quit", "क्षमा"]),
        "cached spans": iterated,
        "options": find_words(
            ["KIRCAFÉ-S"], ["kır", "kir", "cafe-s"], turkic=True, ignore_accents=True, ignore_punctuation=False
        ),
        "exact case": find_words(["Caß"], ["Caß", "cass"], ignore_case=False),
        "nothing found": find_words(["CAT"], []),
        "slice": plain[1:],
        "reversed slice": plain[::-2],
        "first": plain.first(),
        "with an attribute": labelled,
        "match": first_match,
        "shared words": Lexicon(["cat", "dog"]).find_many(cube),
        "shared words, wide": Lexicon(["кот"]).find_many([["КОТ"], ["ТК", "ОО", "КТ"]]),
        "own words": listed,
        "own words, one array": find_words_many(cube, [["cat"], ["cow", "dog"]]),
        "one of a batch": listed[1],
        "empty batch": find_words_many([], []),
    }
