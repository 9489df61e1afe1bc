"""The named-entity column, `(PER*`, `*`, `*)`, to and from BIO labels."""

import re
from collections.abc import Iterable, Sequence

from diens.errors import InputError

_OUTSIDE = ("", "*", "-", "_", "O")
_BRACKETS = re.compile(r"((?:\([^()*]++)*+)\*?(\)*)")
_SEMEVAL = re.compile(r"\(([^()|*]+)\)?|[^()|*]+\)")  # `(person`, `person)`, joined by |
_BIO = re.compile(r"[BI]-.+")


def decode(cells: Iterable[str], lines: Iterable[int]) -> list[str]:
    """Of nested names, the outermost counts. A column that is BIO already is taken as it is."""
    labels = []
    kind, depth, opened_at = "", 0, 0
    for cell, line in zip(cells, lines, strict=True):
        label = f"I-{kind}" if depth else ""
        if cell not in _OUTSIDE and all(marks := [*map(_SEMEVAL.fullmatch, cell.split("|"))]):
            opened = "".join(f"({mark[1]}" for mark in marks if mark and mark[1])
            cell = f"{opened}*" + ")" * cell.count(")")
        if cell in _OUTSIDE:
            pass
        elif brackets := _BRACKETS.fullmatch(cell):
            opening, closing = brackets.groups()
            if opening and not depth:
                kind, opened_at = opening.split("(")[1], line
                label = f"B-{kind}"
            depth += opening.count("(") - len(closing)
            if depth < 0:
                raise InputError("a named entity is closed but never opened", line=line)
        elif _BIO.fullmatch(cell):
            label = cell
        else:
            cause = f"the column of named entities has {cell[:40]!r}, not (PER), B-PER, * or such"
            raise InputError(cause, line=line)
        labels.append(label)
    if depth:
        raise InputError("a named entity is opened but never closed", line=opened_at)
    return labels


def encode(labels: Sequence[str]) -> list[str]:
    kinds = [label[2:] if _BIO.fullmatch(label) else label for label in labels]
    continues = [
        label.startswith("I-") and kind == previous
        for label, kind, previous in zip(labels, kinds, ["", *kinds], strict=False)
    ]
    cells = []
    for kind, inside, goes_on in zip(kinds, continues, [*continues[1:], False], strict=True):
        if not kind:
            cells.append("*")
        elif inside:
            cells.append("*" if goes_on else "*)")
        else:
            cells.append("(" + re.sub(r"[()*]", "_", kind) + ("*" if goes_on else ")"))
    return cells
