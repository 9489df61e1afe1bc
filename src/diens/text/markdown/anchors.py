"""A heading's anchor is made of its words, so the links to it follow when those change."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

import regex
from markdown_it import MarkdownIt

from diens.core.spelling import fold
from diens.text.markdown.dialects import without_front_matter
from diens.text.source import Edit, Moved

_PARSER = MarkdownIt("commonmark").enable("strikethrough")
_OWN_ANCHOR = regex.compile(r"""(?:\{:?\s*#|\b(?:id|name)=["']?)([^\s"'}>]+)""")
_TARGET = regex.compile(
    r"\[\[(?<file>[^\[\]#|]*)#(?<anchor>[^\[\]|\\]+)"
    r"""|(?:\]\(\s*<?|\]:\s*<?|href=["']?)(?<file>[^\s#()<>"']*)#(?<anchor>[^\s()<>"']+)"""
)


def moved_anchors(before: str, after: str) -> dict[str, str]:
    """Each anchor that changes, as GitHub, MkDocs and a wiki spell it, with its new spelling."""
    old, new = _headings(before), _headings(after)
    moved: dict[str, str] = {}
    for style in (_of_github, _of_mkdocs, _of_a_wiki) if len(old) == len(new) else ():
        moved = dict(zip(style(old), style(new), strict=True)) | moved
    fixed = set(_OWN_ANCHOR.findall(before))
    return {old: new for old, new in moved.items() if old != new and old not in fixed}


def relinked(
    text: str, addresses: Iterable[tuple[int, int]], here: Path, moved: Moved
) -> Iterator[Edit]:
    for start, end in addresses if any(moved.values()) else ():
        for found in _TARGET.finditer(text, start, end):
            file, is_wiki = unquote(found["file"]), found[0].startswith("[[")
            target = Path(os.path.normpath(here.parent / file)) if file else here
            for path, anchors in moved.items():
                # A site's links name the page that is made of the file; a wiki's give no folder.
                is_meant = path.parent / path.stem == target.parent / target.stem
                is_meant |= is_wiki and path.stem == file
                if is_meant and (new := anchors.get(unquote(found["anchor"]))):
                    yield Edit(*found.span("anchor"), new)
                    break


def _headings(text: str) -> list[str]:
    return [
        "".join(own.content for own in each.children or () if own.type in ("text", "code_inline"))
        for before, each in pairwise(_PARSER.parse(without_front_matter(text)))
        if before.type == "heading_open"
    ]


def _of_github(headings: list[str]) -> Iterator[str]:
    return _numbered(
        (regex.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings), "-"
    )


def _of_mkdocs(headings: list[str]) -> Iterator[str]:
    plain = (regex.sub(r"[^a-z0-9_ -]", "", fold(each)).strip() for each in headings)
    return _numbered((regex.sub(r"[ -]+", "-", each) for each in plain), "_")


def _of_a_wiki(headings: list[str]) -> Iterator[str]:
    return iter(headings)


def _numbered(anchors: Iterable[str], joint: str) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for anchor in anchors:
        yield f"{anchor}{joint}{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1
