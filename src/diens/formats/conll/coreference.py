"""The last column: `(3`, `3)`, `(3|(4)`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from diens.document import Clusters, Span
from diens.errors import InputError
from diens.formats.brackets import BracketMatcher, as_clusters, brackets_by_token
from diens.formats.losses import Losses

PLACEHOLDERS = ("-", "_")

# GICoref puts a star on mentions that misgender.
_BRACKET = re.compile(r"(\(?)([0-9]+)\*?(\)?)")
_CELL = re.compile(r"(?:(?:\([0-9]{1,18}+\*?\)?|[0-9]{1,18}+\*?\))\|?)++")


def has_mention(cell: str) -> bool:
    return _CELL.fullmatch(cell) is not None


@lru_cache(maxsize=4096)
def _brackets(cell: str) -> tuple[tuple[str, int, str], ...]:
    found = _BRACKET.findall(cell) if has_mention(cell) else ()
    return tuple((opens, int(digits), closes) for opens, digits, closes in found)


def decode(cells: Iterable[str], lines: Iterable[int]) -> Clusters:
    matcher = BracketMatcher()
    entities: dict[int, list[Span]] = {}
    for position, (cell, line) in enumerate(zip(cells, lines, strict=True)):
        if not cell or cell in PLACEHOLDERS:
            continue
        brackets = _brackets(cell)
        if not brackets:
            cause = f"the last column has {cell[:40]!r}, not coreference such as (1, 1), (1) or -"
            raise InputError(cause, line=line)
        for opens, entity, closes in brackets:
            spans = entities.setdefault(entity, [])
            if opens and closes:
                spans.append(Span(position, position + 1))
            elif opens:
                matcher.open(entity, position, line)
            else:
                spans.append(matcher.close(entity, position + 1, line))
    matcher.finish()
    return as_clusters(entities.values())


def encode(clusters: Clusters, length: int, losses: Losses) -> list[str]:
    cells = ["-"] * length
    for position, brackets in brackets_by_token(clusters, losses).items():
        cells[position] = "|".join(
            "(" * bracket.opens + str(bracket.entity) + ")" * bracket.closes for bracket in brackets
        )
    return cells
