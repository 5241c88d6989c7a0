"""A small puzzle, and ways to write and read its text."""

import io

from fastgrid.formats import read_puzzles

GRID = ["OWLQZ", "BKTEY", "WRENX", "JAYMV"]
WORDS = ("OWL", "WREN", "JAY")
SHAPE = ["  A  ", " BCD ", "EF GH", "  IJ "]


def read(text, **options):
    return list(read_puzzles(io.StringIO(text), **options))


def one(text, **options):
    [puzzle] = read(text, **options)
    return puzzle.grid, puzzle.words


def written(rows, separator):
    hole = " " if separator.strip(" ") == "" else ""
    return "".join(separator.join(cell.strip() or hole for cell in row) + "\n" for row in rows)
