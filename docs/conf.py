"""Sphinx's settings for the manual. From the top folder, `sphinx-build -W -c docs . build/site` builds it.

The top folder is the source, so that a relative link leads to the same file on the site as in the repository.
"""

import re
import sys
from enum import Enum
from inspect import isclass
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util import logging

# The docstrings come from the checkout, which imports without its kernels.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import fastgrid

project = html_title = "fastgrid"
release = fastgrid.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

root_doc = "docs/index"
include_patterns = ["README.md", "CHANGELOG.md", "docs/**", "src/**.md"]
exclude_patterns = [".*", "build"]
myst_heading_anchors = 4  # GitHub's names for headings
highlight_language = "text"  # a block with no language is a diagram
smartquotes_action = "D"  # dashes, which the lists of parameters need, but no curly quotes around strings

default_role = "py:obj"  # a name between backticks in a docstring links to its entry, if it has one
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "groupwise"
autodoc_typehints = "none"  # the docstrings give the types, without the private aliases
napoleon_google_docstring = False
# Types are written as prose, such as "(row, col)", in which no word should become a link.
napoleon_use_param = napoleon_use_rtype = False
napoleon_custom_sections = [("Attributes", "params_style")]
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_extra_path = ["site/index.html"]
html_static_path = ["site/manual.css"]
html_css_files = ["manual.css"]
html_show_copyright = html_show_sourcelink = False
html_theme_options = {"top_of_page_buttons": []}

RESULTS = {"CostMap", "MatchBatch", "Matches", "Polyline", "Report", "Route", "RouteBatch", "WordSearch"}


def hide_private_constructor(_app: Sphinx, _kind: str, _name: str, thing: Any, *_: Any) -> tuple[str, None] | None:
    """Only fastgrid makes its results, and an enumeration's signature is that of `Enum` itself."""
    return ("", None) if isclass(thing) and (thing.__name__ in RESULTS or issubclass(thing, Enum)) else None


def hide_bare_field(_app: Sphinx, _kind: str, _name: str, thing: Any, *_: Any) -> bool | None:
    """A named tuple's own docstring describes its fields, each of which says only "Alias for field number 0"."""
    return True if type(thing).__name__ == "_tuplegetter" else None


def link_pages(_app: Sphinx, _kind: str, _name: str, _thing: Any, _options: Any, lines: list[str]) -> None:
    """Where a docstring names a page by its file, link to the page."""
    lines[:] = [re.sub(r"\b(docs/[\w/-]+)\.md\b", r":doc:`/\1`", line) for line in lines]


def keep_dots(_app: Sphinx, _kind: str, _name: str, _thing: Any, _options: Any, lines: list[str]) -> None:
    """Write `.npy` and `.` as literals. As links, they would lose their first dot."""
    lines[:] = [re.sub(r"(?<![^\s(])`(\.[\w.]*)`", r"``\1``", line) for line in lines]


def refuse_colon(_app: Sphinx, kind: str, name: str, _thing: Any, _options: Any, lines: list[str]) -> None:
    """Napoleon takes whatever comes before a colon in a property's first line for its type."""
    if kind == "property" and any(line.startswith(":type:") for line in lines):
        logging.getLogger(__name__).warning("the first line of the docstring of %s must have no colon", name)


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", hide_private_constructor)
    app.connect("autodoc-skip-member", hide_bare_field)
    app.connect("autodoc-process-docstring", link_pages)
    app.connect("autodoc-process-docstring", keep_dots)
    app.connect("autodoc-process-docstring", refuse_colon, priority=900)  # after Napoleon
