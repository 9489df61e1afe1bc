"""Sphinx settings for `make site`. The source is the whole checkout, as pages link to its files."""

import re
from shutil import copyfile

from sphinx.application import Sphinx

project = "diens"
extensions = ["myst_parser"]
root_doc = "README"
include_patterns = ["*.md", "docs/**.md", "res*/**README.md", "tests/released/README.md"]
exclude_patterns = [".*", "data", "results/*/**", "site"]
myst_heading_anchors = 4
suppress_warnings = ["misc.highlighting_failure"]  # Pygments knows neither CSV nor CoNLL-U
html_theme = "furo"
html_title = project
html_show_copyright = False

SIDEBAR = {
    "Start": ["docs/first-run", "docs/glossary"],
    "Tasks": ["docs/tasks/*"],
    "Reference": ["docs/reference/*"],
    "How it works": ["docs/how/*"],
    "Results": ["docs/results", "docs/results/*"],
    "About": ["docs/limits", "CHANGELOG", "resources/resolver*/README"],
    "Development": ["docs/development", "docs/extending", "results/README", "tests/*/README"],
}


def add_sidebar(_app: Sphinx, page: str, source: list[str]) -> None:
    """Here, so that the README stays plain Markdown."""
    for caption, pages in SIDEBAR.items() if page == root_doc else ():
        lines = ["```{toctree}", ":hidden:", ":glob:", f":caption: {caption}", *pages, "```"]
        source[0] += "\n" + "\n".join(lines) + "\n"


def unlink_folders(app: Sphinx, page: str, source: list[str]) -> None:
    """A site can offer a file of the checkout, but not a folder."""
    here = (app.srcdir / page).parent
    source[0] = re.sub(
        r"\[([^]]+)\]\(([\w./-]+)\)",
        lambda link: link[1] if (here / link[2]).is_dir() else link[0],
        source[0],
    )


def add_index(app: Sphinx, error: Exception | None) -> None:
    if not error:
        copyfile(app.outdir / f"{root_doc}.html", app.outdir / "index.html")


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_sidebar)
    app.connect("source-read", unlink_folders)
    app.connect("build-finished", add_index)
