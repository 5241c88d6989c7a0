"""Turn bytes into plain text, in blocks of whole lines. Libraries do the work: chardet and `io`."""

import codecs
import io
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator

MAX_LINE_LENGTH = 250_000_000

_SAMPLE_SIZE = 100_000  # more than a chunk, so that a character that ends one is seen whole
_SHORTEST_SAMPLE = 16  # chardet recognises UTF-32 from four characters
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252"]
_NOT_TEXT = "this is not a text file, or --encoding must name its encoding"
_PLAIN = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060], ""),  # marks that nobody can see
    **dict.fromkeys([0x85, 0x2028, 0x2029], "\n"),
}
_NOT_PLAIN = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_WRAPPING = re.compile(r"^(?:```\w*|sep=.) *$", re.MULTILINE)  # Markdown's code fences, and Excel's `sep=;`


class UnreadableText(Exception):
    """The text cannot go on past what has been yielded."""


def decode(chunks: Iterator[bytes], encoding: str | None, warn: Callable[[str], None]) -> Iterator[str]:
    """Decode a stream. ASCII says nothing of the encoding, so it is judged by the first chunk that holds more."""
    chunk = next(chunks, b"")
    while not encoding and chunk.isascii() and b"\0" not in chunk:
        yield chunk.decode()
        if not (chunk := next(chunks, b"")):
            return
    if not encoding:
        while len(chunk) < _SAMPLE_SIZE and (chunk[-1:] != b"\n" or b"\0" in chunk) and (more := next(chunks, b"")):
            chunk += more
        if (encoding := _encoding_of(chunk)) == "cp1252":
            warn("the file is not Unicode, so it is read as Windows-1252; --encoding names another encoding")
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        while chunk:
            yield decoder.decode(chunk)
            chunk = next(chunks, b"")
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):  # yield the sound part, so that the error names the right line
            yield error.object[: error.start].decode(error.encoding.replace("charmap", "latin-1"), "replace")
        raise UnreadableText(f"this is not valid {encoding} text; name the encoding with --encoding") from None


def _encoding_of(sample: bytes) -> str:
    """The encoding of some bytes, among those that the manual lists."""
    import chardet

    sample = sample.replace(b"\x1a", b" ")  # chardet takes DOS's Ctrl-Z for a sign of binary data
    sample *= math.ceil(_SHORTEST_SAMPLE / len(sample))
    guess = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
    if guess["encoding"] is None:
        raise UnreadableText(f"{_NOT_TEXT}: it holds zero bytes or control characters")
    return guess["encoding"]


def whole_lines(pieces: Iterable[str]) -> Iterator[str]:
    """Regroup text into normalised blocks of whole lines, each line ending in a line feed."""
    # Two passes, since CR CR LF is one line end too: Windows writes it when it translates a file twice.
    first_pass = io.IncrementalNewlineDecoder(None, translate=False)
    second_pass = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished = io.StringIO()
    for piece in pieces:
        piece = first_pass.decode(piece)
        piece, zero, _ = second_pass.decode(piece.replace("\r\n", "\n") if "\r" in piece else piece).partition("\0")
        finished, line_feed, tail = piece.rpartition("\n")
        if line_feed:
            yield _block(unfinished.getvalue() + finished)
            unfinished = io.StringIO()
        if zero:
            raise UnreadableText(f"{_NOT_TEXT}: it holds a zero byte")
        unfinished.write(tail)
        if unfinished.tell() > MAX_LINE_LENGTH:
            raise UnreadableText(f"this line is too long: the limit is {MAX_LINE_LENGTH:,} characters")
    last = unfinished.getvalue() + second_pass.decode(first_pass.decode("", final=True), final=True)
    if last := last.removesuffix("\x1a"):  # DOS ends a file with Ctrl-Z
        yield _block(last.removesuffix("\n"))


def _block(lines: str) -> str:
    lines = normalise(lines + "\n")
    is_wrapped = "`" in lines or ("=" in lines and "sep=" in lines)  # a search for one character is far quicker
    return _WRAPPING.sub("", lines) if is_wrapped else lines


def normalise(text: str) -> str:
    """Compose accents, make every kind of space a plain one, and drop marks that nobody can see."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _NOT_PLAIN.sub(lambda match: _PLAIN[ord(match[0])], text))
