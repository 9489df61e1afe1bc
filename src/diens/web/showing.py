"""A document's prose as the page shows it: paragraphs of pieces, some of which would change."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from diens.people.findings import Finding
from diens.text.fillers import visible
from diens.text.layout import BREAK, OBJECT
from diens.text.source import Source

Piece = dict[str, Any]
_PARAGRAPH_END = re.compile(rf"\s*{BREAK}\s*|[^\S\r\n]*(?:\r\n?|\n)\s*(?:\r\n?|\n)\s*")


def paragraphs(source: Source, findings: Sequence[Finding]) -> list[list[Piece]]:
    """A piece that changes has the `new` text, and the `findings` that ask for it, by start."""
    found: list[list[Piece]] = [[]]
    done = 0
    for start, end, piece in [*_changing(findings), (len(source.text), 0, {})]:
        first, *rest = _PARAGRAPH_END.split(source.prose[done:start])
        found[-1].append({"text": _shown(first)})
        found += [[{"text": _shown(each)}] for each in rest]
        if piece:
            found[-1].append(piece | {"text": _shown(source.prose[start:end])})
        done = end
    return [own for own in found if any(piece["text"].strip() for piece in own)]


def _changing(findings: Sequence[Finding]) -> Iterator[tuple[int, int, Piece]]:
    pieces: dict[int, Piece] = defaultdict(lambda: {"findings": [], "leads": False})
    ends = {}
    for each in findings:
        places = [edit for edit in each.edits if edit.start == each.start]
        for start, end, new in (*each.edits, *([] if places else [(each.start, each.end, None)])):
            ends[start] = end
            pieces[start]["new"] = new
            pieces[start]["leads"] |= start == each.start
            pieces[start]["findings"].insert(
                0 if start == each.start else len(findings), each.start
            )
    starts = sorted(pieces)
    for start, after in zip(starts, [*starts[1:], None], strict=False):
        yield start, min(ends[start], after or ends[start]), pieces[start]


def _shown(prose: str) -> str:
    return re.sub(r"[^\S\n]+", " ", visible(prose).replace(OBJECT, "…"))
