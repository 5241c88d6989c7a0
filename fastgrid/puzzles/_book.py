"""A book of puzzles as a PDF. Typst sets the pages from book.typ, and the puzzles reach it only as data."""

import json
import os
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any, Final, NamedTuple

from .._drawing.text import harmless
from .._output_file import write_whole
from .._text import listed
from ._word_search import WordSearch, sorted_words


class _Page(NamedTuple):
    """Lengths in points. The gutter is the margin at the binding."""

    width: float
    height: float
    gutter: float
    margin: float


# Print-on-demand services ask for a gutter of 0.75 inches in books of up to 700 pages.
PAGES = {"letter": _Page(612, 792, 72, 48), "a4": _Page(595.276, 841.89, 68, 46), "6x9": _Page(432, 648, 56, 36)}
MOST_KEYS_PER_PAGE = 16

# FiraGO has Latin, Greek, Cyrillic, Arabic, Devanagari, Georgian, Hebrew and Thai. These are its regular and its bold.
_OWN_FAMILY, _OWN_FONTS = "FiraGO", ("figo", "figbo")
# PDF/A embeds every font, and makes Typst refuse a letter that it would otherwise draw as an empty box.
_STANDARD: Final = "a-2b"
_NO_GLYPH = re.compile(r'the text [`"]+(.*?)[`"]+ could not be displayed', re.DOTALL)


def write_book(
    puzzles: Iterable[WordSearch],
    file: str | os.PathLike[str] | IO[bytes],
    *,
    page: str = "letter",
    keys_per_page: int = 4,
    font: str | os.PathLike[str] | None = None,
) -> None:
    """Write a PDF that is ready to print: a numbered page for each puzzle, and then the answer keys.

    It needs the `pdf` extra. Fonts are embedded, and the text is real text.

    Parameters
    ----------
    puzzles : iterable of WordSearch
    file : path or binary file
        A path is written whole or not at all.
    page : {"letter", "a4", "6x9"}
        Each has a gutter, on the left of odd pages and the right of even ones.
    keys_per_page : int
        From 1 to 16, or 0 for a book with no keys.
    font : path or str, optional
        A TrueType or OpenType file, or the name of an installed family. Letters that it lacks come from the font of
        the `pdf` extra, and then from any installed font.

    Raises
    ------
    ValueError
        If no font has one of the letters, or a puzzle would be too small to read on the page.
    ImportError
        If the `pdf` extra is not installed.
    """
    made = [puzzles] if isinstance(puzzles, WordSearch) else listed(puzzles, "puzzles", "a sequence of puzzles")
    for each in made:
        if not isinstance(each, WordSearch):
            raise TypeError(f"a book takes the puzzles that make() returns, not {type(each).__name__}")
    if not made:
        raise ValueError("there are no puzzles to put in the book")
    if not (isinstance(file, str | os.PathLike) or hasattr(file, "write")):
        raise TypeError(f"file must be a path or a binary file, not {type(file).__name__}")
    with Press(page, keys_per_page, font) as press:
        pdf = press.print(made)
    if isinstance(file, str | os.PathLike):
        write_whole(os.fspath(file), pdf)
    else:
        file.write(pdf)


class Press:
    """The options of a book, checked, and its fonts, which stay in a temporary folder until the `with` block ends."""

    def __init__(self, page: str, keys_per_page: int, font: str | os.PathLike[str] | None) -> None:
        name = page.lower().replace("×", "x") if isinstance(page, str) else None
        if name not in PAGES:
            raise ValueError(f"page must be one of {', '.join(PAGES)}, not {page!r}")
        if keys_per_page not in range(MOST_KEYS_PER_PAGE + 1):
            raise ValueError(f"keys_per_page must be from 0 to {MOST_KEYS_PER_PAGE}, not {keys_per_page!r}")
        if not (font is None or isinstance(font, str | os.PathLike)):
            raise TypeError(f"font must be a path or the name of a family, not {type(font).__name__}")
        self._page, self._keys_per_page, self._font = PAGES[name], int(keys_per_page), font

    def __enter__(self) -> "Press":
        try:
            import pymupdf_fonts  # type: ignore[import-untyped]
            import typst
        except ImportError as error:
            raise ImportError(f"a PDF needs the pdf extra: pip install typst pymupdf-fonts ({error})") from None
        self._typst, self._folder = typst, tempfile.TemporaryDirectory(prefix="fastgrid-")
        try:
            folder = self._folder.name
            families = self._copy_font(folder)
            for code in _OWN_FONTS:
                Path(folder, f"{code}.ttf").write_bytes(pymupdf_fonts.myfont(code))
            self._fonts = typst.Fonts(font_paths=[folder])
            self._families = [*(families or self._installed_family()), _OWN_FAMILY]
        except BaseException:
            self._folder.cleanup()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.cleanup()

    def print(self, puzzles: list[WordSearch]) -> bytes:
        """The bytes of the PDF."""
        book = {
            "page": self._page._asdict(),
            "keys_per_page": self._keys_per_page,
            "fonts": self._families,
            "puzzles": list(map(_as_data, puzzles)),
        }
        try:
            pdf: bytes = self._typst.compile(
                Path(__file__).with_name("book.typ").read_bytes(),
                font_paths=self._fonts,
                sys_inputs={"book": json.dumps(book)},
                pdf_standards=_STANDARD,
                pdf_tags=False,
            )
        except self._typst.TypstError as error:
            raise ValueError(_explain(error.message, puzzles)) from None
        return pdf

    def _copy_font(self, folder: str) -> list[str]:
        """Copy a font that was given as a file to the empty folder, and list its families."""
        if self._font is None or not os.path.isfile(self._font):
            return []
        shutil.copyfile(self._font, Path(folder, "given.ttf"))
        given = self._typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder])
        if not (families := [each.family for each in given.fonts()]):
            raise ValueError(f"{os.fspath(self._font)} is not a TrueType or OpenType font")
        return list(dict.fromkeys(families))

    def _installed_family(self) -> list[str]:
        if self._font is None:
            return []
        name = os.fspath(self._font)
        if name.lower() not in map(str.lower, self._fonts.families()):
            raise ValueError(f"{name}: there is no such font file, and no installed family has that name")
        return [name]


def _as_data(made: WordSearch) -> dict[str, Any]:
    return {
        "title": _one_line(made.title),
        "grid": made.grid,
        "words": list(map(_one_line, sorted_words(made))),
        "lines": [(*match.start, *match.end) for match in made.matches],
    }


def _one_line(text: str) -> str:
    return harmless(re.sub(r"[\t\r\n]+", " ", text).strip())


def _explain(message: str, puzzles: list[WordSearch]) -> str:
    """One of Typst's errors, in the user's terms."""
    if not (found := _NO_GLYPH.search(message)):
        return "the book cannot be printed: " + message.removeprefix("panicked with: ").strip('"')
    text = re.sub(r"\\u\{(\w+)\}", lambda escape: chr(int(escape[1], 16)), found[1])
    names = ", ".join(f"U+{ord(each):04X} {unicodedata.name(each, '')}".strip() for each in text)
    holders = (
        number
        for number, made in enumerate(puzzles, 1)
        if any(text in "".join(parts) for parts in ([made.title], made.words, *made.grid))
    )
    place = next((f" in puzzle {number}" for number in holders), "")
    return f"no font has the letter '{text}' ({names}){place}; install one that has it, or give its file as the font"
