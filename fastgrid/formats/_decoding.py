"""Turn bytes into plain text, in blocks of whole lines. Libraries do the work: chardet and `io`."""

import codecs
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import numpy as np

MAX_LINE_LENGTH = 250_000_000

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
_WINDOWS = ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255"]  # with more, Western text loses by chance
# Another code page must be this many times as likely as Windows-1252, and likelier than chance. A grid of single
# letters shows no language, so chardet's best guess for it means nothing.
_FAR_LIKELIER, _CHANCE = 10, 0.002
_NOT_TEXT = "this is not a text file, or --encoding must name its encoding"
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19\x1b-\x1f\x7f-\x84\x86-\x9f]")
_CONTROL_SPANS = range(0x09), range(0x0E, 0x20), range(0x7F, 0xA0)
_PLAIN = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060], ""),  # marks that nobody can see
    **dict.fromkeys([0x85, 0x2028, 0x2029], "\n"),
}
_NOT_PLAIN = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_WRAPPING = re.compile(r"^(?:```\w*|sep=.) *$", re.MULTILINE)  # Markdown's code fences, and Excel's `sep=;`


class UnreadableText(Exception):
    """The text cannot go on past what has been yielded. `line` is the one at fault, if that is not the next."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def decode(chunks: Iterator[bytes], encoding: str | None, on_windows_1252: Callable[[], None]) -> Iterator[str]:
    """Decode a stream. While it is ASCII, chardet is not even imported."""
    if not encoding:
        for chunk in chunks:
            if not chunk.isascii() or b"\0" in chunk:
                break
            yield chunk.decode()
        else:
            return
        encoding, start = _detect(chain([chunk], chunks))
        if encoding == "cp1252":
            on_windows_1252()
        chunks = chain([start], chunks)
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        yield from map(decoder.decode, chunks)
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):  # yield the sound part, so that the error names the right line
            yield error.object[: error.start].decode(error.encoding.replace("charmap", "latin-1"), "replace")
        raise UnreadableText(f"this is not valid {encoding} text; name the encoding with --encoding") from None


def _detect(chunks: Iterator[bytes]) -> tuple[str, bytes]:
    """The encoding, and the bytes that were taken to tell it. Of the code pages, only Windows-1252 is ever assumed."""
    import chardet

    taken = b""
    for chunk in chunks:
        taken += chunk
        if len(taken) >= chardet.DEFAULT_MAX_BYTES or (taken.endswith(b"\n") and b"\0" not in taken):
            break  # a pipe may be waiting for an answer
    guesses = chardet.detect_all(
        taken, ignore_threshold=True, include_encodings=_UNICODE + _WINDOWS, compat_names=False
    )
    if (best := guesses[0]["encoding"]) is None:
        raise UnreadableText(f"{_NOT_TEXT}: it holds zero bytes or control characters")
    if best in _UNICODE:
        return best, taken
    western, confidence = taken.decode("cp1252", "replace"), guesses[0]["confidence"]
    likely = (each["encoding"] for each in guesses if _FAR_LIKELIER * each["confidence"] >= confidence)
    if confidence > _CHANCE and western not in (taken.decode(name, "replace") for name in likely if name):
        advice = "name it, as with --encoding cp1252 for Western Europe, cp1250 for Central or cp1251 for Cyrillic"
        raise UnreadableText(f"the file is not Unicode, and its encoding is in doubt; {advice}")
    return "cp1252", taken


def whole_lines(pieces: Iterable[str]) -> Iterator[str]:
    """Regroup text into normalised blocks of whole lines, each line ending in a line feed."""
    # Two passes, since CR CR LF is one line end too: Windows writes it when it translates a file twice.
    first_pass = io.IncrementalNewlineDecoder(None, translate=False)
    second_pass = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished = io.StringIO()
    for piece in pieces:
        piece = first_pass.decode(piece)
        piece = second_pass.decode(piece.replace("\r\n", "\n") if "\r" in piece else piece)
        control = _CONTROL.search(piece) if _may_have_control(piece) else None
        finished, line_feed, tail = piece[: control.start() if control else None].rpartition("\n")
        if line_feed:
            yield _block(unfinished.getvalue() + finished)
            unfinished = io.StringIO()
        if control:
            found = "a zero byte" if control[0] == "\0" else f"the control character {control[0]!a}"
            raise UnreadableText(f"{_NOT_TEXT}: it holds {found}")
        unfinished.write(tail)
        if unfinished.tell() > MAX_LINE_LENGTH:
            raise UnreadableText(f"this line is too long: the limit is {MAX_LINE_LENGTH:,} characters")
    last = unfinished.getvalue() + second_pass.decode(first_pass.decode("", final=True), final=True)
    if last := last.removesuffix("\x1a"):  # DOS ends a file with Ctrl-Z
        yield _block(last.removesuffix("\n"))


def _may_have_control(text: str) -> bool:
    """NumPy rules control characters out many times faster than a search does. The differences wrap around."""
    codes = np.frombuffer(text.encode("latin-1", "ignore"), np.uint8)
    return any((codes - np.uint8(span.start)).min(initial=255) < len(span) for span in _CONTROL_SPANS)


def _block(lines: str) -> str:
    lines = normalise(lines + "\n")
    is_wrapped = "`" in lines or ("=" in lines and "sep=" in lines)  # a search for one character is far quicker
    return _WRAPPING.sub("", lines) if is_wrapped else lines


def normalise(text: str) -> str:
    """Compose accents, make every kind of space a plain one, and drop marks that nobody can see."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _NOT_PLAIN.sub(lambda match: _PLAIN[ord(match[0])], text))
