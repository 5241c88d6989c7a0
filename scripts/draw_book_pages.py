"""Draw docs/images/book.png. It needs the pdf and images extras, and Poppler's pdftoppm."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from fastgrid import puzzles

LISTS = {
    "Woodland": "acorn badger beech bluebell bracken conker dormouse fern fox hazel holly ivy moss owl squirrel stoat",
    "In the garden": "aster daisy fennel iris lavender lily lupin pansy peony poppy rose thyme tulip violet",
    "The seashore": "anemone barnacle cliff cockle crab driftwood dune gull kelp limpet mussel pebble prawn tide",
    "The night sky": "aurora comet crater eclipse galaxy Jupiter Mars meteor moon nebula orbit Orion planet Saturn",
}
SHAPES = [12, puzzles.named_shape("heart", 13), puzzles.named_shape("circle", 13), 12]
PAGES_SHOWN = (1, 2, 5)
BORDER = 12


def main() -> None:
    book = [
        puzzles.make(words.split(), shape, title=title, seed=1)
        for (title, words), shape in zip(LISTS.items(), SHAPES, strict=True)
    ]
    with tempfile.TemporaryDirectory() as folder:
        puzzles.write_book(book, Path(folder, "book.pdf"), page="6x9")
        subprocess.run(["pdftoppm", "-r", "80", "-gray", "book.pdf", "page"], cwd=folder, check=True)
        pages = [Image.open(Path(folder, f"page-{number}.pgm")).copy() for number in PAGES_SHOWN]
    width, height = pages[0].size
    sheet = Image.new("L", (len(pages) * (width + BORDER) + BORDER, height + 2 * BORDER), "lightgrey")
    for at, page in enumerate(pages):
        sheet.paste(page, (BORDER + at * (width + BORDER), BORDER))
    sheet.quantize(16).save(Path(__file__).parents[1] / "docs" / "images" / "book.png", optimize=True)


if __name__ == "__main__":
    main()
