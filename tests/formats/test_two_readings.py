"""Files with two likely readings. Each is refused, and each option that the message names gives its reading."""

import io
import shlex

import numpy as np
import pytest

from fastgrid import ParseError, formats


def drawn(rows):
    return "/".join("".join(map(str, row)) for row in rows)


READERS = {
    "map": lambda source, **options: drawn(formats.read_map(source, **options).blocked.astype(int)),
    "bits": lambda source, **options: drawn(formats.read_map(source, walls="1", **options).blocked.astype(int)),
    "weights": lambda source, **options: drawn(formats.read_weights(source, **options).astype(int)),
    "layout": lambda source, **options: drawn((formats.read_layout(source, **options).kinds != 0).astype(int)),
    "pairs": lambda source, **options: drawn(np.hstack(formats.read_pairs(source, **options))),
    "words": lambda source, **options: "/".join(formats.read_words(source, **options)),
    "grid": lambda source, **options: drawn(next(formats.read_puzzles(source, **options)).grid),
}
CASES = [
    ("map", "S#\n\n#  T\n", {"--cells packed": "0100/0000/1000"}),
    ("map", "S# \n T \n", {"--cells packed": "010/000"}),
    ("map", "    # #\n     ##\n", {"--cells packed": "0000101/0000011"}),
    ("map", ",S,#\n,#,\n,E,#\n", {"--cells comma": "001/010/001"}),
    ("map", ",,\n,S,#\n,,E\n", {"--cells comma": "000/001/000"}),
    ("map", "Yard,\n,\nS,#\n,E\n", {"--skip 1": "00/01/00", "--skip 2": "01/00"}),
    ("bits", "3 5\n0 0\n2 4\n00010\n11010\n00000\n", {"--skip 3": "00010/11010/00000"}),
    ("bits", "2 3\n0 0\n1 2\n001\n110\n", {"--skip 3": "001/110"}),
    ("bits", "0 0\n1 4\n00010\n11010\n", {"--skip 2": "00010/11010"}),
    ("bits", "cave\n0110\n1001\n", {"--skip 0": "0000/0110/1001", "--skip 1": "0110/1001"}),
    ("weights", "0,1,2\n5,5,5\n", {"--weights-skip 0": "012/555", "--weights-skip 1": "555"}),
    ("weights", "0,5\n1,3\n2,6\n3,7\n", {"--weights-cells comma": "05/13/26/37"}),
    ("weights", "041\n321\n", {"--weights-cells packed": "041/321", "--weights-cells spaced": "41/321"}),
    ("layout", "A B\nB A\n", {"--cells packed": "101/101", "--cells spaced": "11/11"}),
    ("layout", "  A  B  C\n  C  B  A\n", {"--cells spaced": "111/111"}),
    ("layout", "10\n01\n", {"--cells packed": "11/11"}),
    ("layout", "X X \n XX \n", {"--cells packed": "1010/0110"}),
    ("layout", "Easy\nAABB\n", {"--skip 0": "1111/1111", "--skip 1": "1111"}),
    ("layout", "0,1,2\n2,1,0\n", {"--skip 0": "011/110", "--skip 1": "110"}),
    ("pairs", "0,1,2,3\n1,1,5,7\n", {"--pairs-skip 0": "0123/1157", "--pairs-skip 1": "1157"}),
    ("words", "birds\n\nowl\njay\n", {"--skip 0": "birds/owl/jay", "--skip 1": "owl/jay"}),
    ("words", "birds\n- owl\n- jay\n", {"--skip 0": "birds/owl/jay", "--skip 1": "owl/jay"}),
    ("words", "birds\nowl, jay,\nhen\n", {"--skip 0": "birds/owl/jay/hen", "--skip 1": "owl/jay/hen"}),
    ("map", "Yard\t\n\t\nS\t#\n\tE\n", {"--skip 1": "00/01/00", "--skip 2": "01/00"}),
    ("words", "Birds\nowl\njay\n", {"--skip 0": "Birds/owl/jay", "--skip 1": "owl/jay"}),
    ("words", "Birds\nOwl, Jay\n", {"--skip 0": "Birds/Owl/Jay", "--skip 1": "Owl/Jay"}),
    ("words", "Trees\n\nOak\nAsh\n", {"--skip 0": "Trees/Oak/Ash", "--skip 1": "Oak/Ash"}),
    ("words", "Polar bear\nsea lion\nowl\n", {"--skip 0": "Polar bear/sea lion/owl", "--skip 1": "sea lion/owl"}),
    ("words", "0\nowl\njay\n", {"--skip 1": "owl/jay"}),
    ("grid", "1\n3\nCAT\nDOG\nHEN\n1\nCAT\n", {"--skip 2": "CAT/DOG/HEN"}),
    ("words", "ox\nowl jay hen emu\n", {"--skip 1": "owl/jay/hen/emu"}),
    ("words", "red ox\nowl jay hen emu\n", {"--phrases": "red ox/owl jay hen emu"}),
    ("grid", "MY ZOO\n ABCD\nEFGHIJ\nKLMNOP\n QRST\n\nABC\n", {"--skip 1": " ABCD /EFGHIJ/KLMNOP/ QRST "}),
    ("map", "S,#,,\n,E,,\n", {"--cells comma": "0100/0000"}),
    ("map", ",S,#,\n,#,E,\n", {"--cells comma": "0010/0100"}),
    ("layout", ",,,\n,A,,B\n,B,A,C\n", {"--cells comma": "0000/0101/0111"}),
    ("grid", "ANIMALS\n ABC\nDEFGH\n IJK\n\nabc\n", {"--skip 1": " ABC /DEFGH/ IJK "}),
    ("words", "snowy owl\n", {"--phrases": "snowy owl", "--no-phrases": "snowy/owl"}),
    ("words", "Rio de Janeiro\nOslo\n", {"--phrases": "Rio de Janeiro/Oslo", "--no-phrases": "Rio/de/Janeiro/Oslo"}),
    ("words", "cat\ndog\nox, wild\n", {"--cells packed": "cat/dog/ox, wild", "--cells comma": "cat/dog/ox/wild"}),
    ("words", "Term,Definition\ncell,A unit\ngene,A code\n", {"--column Term": "cell/gene"}),
    ("words", "Tree,Bird\nOak,Owl\n", {"--column Tree": "Oak", "--cells comma": "Tree/Bird/Oak/Owl"}),
    ("words", "word,German\nowl,Eule\njay\n", {"--column word": "owl/jay"}),
    ("grid", "MY ZOO\nABCDEF\nGHIJKL\n\nABC\n", {"--skip 1": "ABCDEF/GHIJKL", "--skip 0": "MY ZOO/ABCDEF/GHIJKL"}),
    ("grid", "ABC\nDEFG\nHIJK\n\nABC\n", {"--skip 1": "DEFG/HIJK", "--skip 0 --cells packed": "ABC /DEFG/HIJK"}),
    ("grid", "Owl\nbkt\njay\n\nowl\n", {"--skip 1": "bkt/jay", "--skip 0": "Owl/bkt/jay"}),
    ("grid", "找词游戏\n  木\n 水天火\n木北上北地\n\n北上\n", {"--skip 1": "  木  / 水天火 /木北上北地"}),
    ("grid", "Z O O\n\nCAT\nDOG\n\ncat\n", {"--skip 1": "CAT/DOG", "--skip 0": "ZOO"}),
    ("grid", "ABCD\nEFGH\n\nLION\n\nTIGER\n", {"--rows 2": "ABCD/EFGH", "--rows 3": "ABCD/EFGH/LION"}),
    ("grid", "A B\nC D\n\nE F\n\nAB\n", {"--rows 3": "AB/CD/EF"}),
    ("grid", "ABC\nDE\nFGH\n\nABC\n", {"--cells packed": "ABC/DE /FGH"}),
    ("grid", "A B\nC D D\nE F\n\nAB\n", {"--cells spaced": "AB /CDD/EF "}),
]


def keywords(flags):
    if flags.endswith("phrases"):
        return {"phrases": flags == "--phrases"}
    parts = shlex.split(flags)
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return {flag.rpartition("-")[2]: int(value) if value.isdigit() else value for flag, value in pairs}


@pytest.mark.parametrize(("reader", "text", "readings"), CASES, ids=[ascii(case[:2])[:40] for case in CASES])
def test_the_advice_leads_to_each_reading(reader, text, readings):
    with pytest.raises(ParseError) as caught:
        READERS[reader](io.StringIO(text))
    for flags, expected in readings.items():
        assert flags in caught.value.cause
        assert READERS[reader](io.StringIO(text), **keywords(flags)) == expected
