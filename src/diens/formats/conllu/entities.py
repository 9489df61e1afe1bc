"""The `Entity=` attribute: `(e1-person-2`, `e1)`, and `(e1[1/2]-…` for a mention in pieces."""

import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from diens.document import Clusters, Span
from diens.errors import InputError
from diens.formats.brackets import BracketMatcher, as_clusters
from diens.formats.checks import MAX_NESTING
from diens.formats.losses import Losses

FIELDS = "eid-etype-head-other"

_BRACKET = re.compile(r"\(([^()]++)(\)?)|([^()]++)\)")
_VALUE = re.compile(rf"(?:{_BRACKET.pattern})++")
_PIECE = re.compile(r"([^\[]++)\[([0-9]{1,4})/([0-9]{1,4})\]")


def head_of(spans: Sequence[Span], offsets: Sequence[int | None]) -> int | None:
    """The first word in `spans` whose parent lies outside them."""
    for start, end in spans:
        for position in range(start, end):
            offset = offsets[position]
            if offset is not None and (
                offset == 0 or not any(a <= position + offset < b for a, b in spans)
            ):
                return position
    return None


@lru_cache(maxsize=16)
def _positions(fields: str) -> tuple[int, int]:
    """Of the type among a mention's attributes, and of the first attribute that is not kept."""
    names = fields.split("-")
    kept = takewhile(("eid", "GRP", "etype", "head").__contains__, names)
    return names.index("etype") if "etype" in names else sys.maxsize, len(list(kept))


@dataclass
class _Mention:
    pieces: list[Span]
    piece_count: int
    line: int


class EntityCollector:
    """Gathers the mentions of one document."""

    def __init__(self) -> None:
        self._matcher = BracketMatcher()
        self._mentions: dict[str, list[list[Span]]] = {}  # each as its pieces
        self._unfinished: dict[str, list[_Mention]] = defaultdict(list)
        self._types: dict[str, str] = {}
        self._with_attributes = 0

    def add(self, value: str, fields: str, start: int, end: int, line: int) -> None:
        """Take in the brackets on a word; an empty node ends where it starts."""
        if not _VALUE.fullmatch(value):
            raise InputError(f"cannot read the brackets in Entity={value[:60]}", line=line)
        for opening, also_closes, closing in _BRACKET.findall(value):
            key = closing or self._open(opening, fields, start, line)
            if not (closing or also_closes):
                continue
            span = self._matcher.close(key, end, line)
            if key in self._mentions:
                self._mentions[key].append([span])
            else:
                self._add_piece(key, span, line)

    def _open(self, opening: str, fields: str, start: int, line: int) -> str:
        key, *_ = values = opening.split("-")
        entity = key.partition("[")[0]
        if not entity:
            raise InputError(f"{key[:40]!r} is not an entity id", line=line)
        kind, others = _positions(fields or FIELDS)
        if entity not in self._mentions:
            # Older files begin with the type, and all of `(person-1)` would become one entity.
            if not fields and entity.isalpha():
                cause = (
                    f"is {entity[:40]!r} an entity id? Declare the fields in '# global.Entity ='"
                )
                raise InputError(cause, line=line)
            self._mentions[entity] = []
        if kind < len(values) and values[kind]:
            self._types.setdefault(entity, values[kind])
        if others < len(values) and any(values[others:]):
            self._with_attributes += 1
        self._matcher.open(key, start, line)
        return key

    def _add_piece(self, key: str, span: Span, line: int) -> None:
        piece = _PIECE.fullmatch(key)
        if not piece:
            raise InputError(f"{key[:40]!r} is not an entity id", line=line)
        entity, number, count = piece[1], int(piece[2]), int(piece[3])
        waiting = self._unfinished[entity]
        if number == 1:
            waiting.append(_Mention([], count, line))
            self._mentions[entity].append(waiting[-1].pieces)
        if len(waiting) > MAX_NESTING:
            raise InputError(f"more than {MAX_NESTING:,} mentions are open at once", line=line)
        for index, mention in reversed(list(enumerate(waiting))):
            if (len(mention.pieces) + 1, mention.piece_count) == (number, count):
                mention.pieces.append(span)
                if number == count:
                    del waiting[index]
                return
        raise InputError(f"{key} lacks the piece that comes before it", line=line)

    def finish(
        self, offsets: Sequence[int | None], losses: Losses
    ) -> tuple[Clusters, dict[Span, str], dict[Span, str]]:
        """The clusters, the type of each mention that has one, and the id of each first one."""
        self._matcher.finish()
        for entity, waiting in self._unfinished.items():
            if waiting:
                raise InputError(f"a mention of {entity} lacks a piece", line=waiting[0].line)
        losses["attributes, other than type and head, of mentions"] += self._with_attributes
        spans = {
            entity: [span for m in mentions if (span := _one_span(m, offsets, losses))]
            for entity, mentions in self._mentions.items()
        }
        types = {span: kind for e, kind in self._types.items() for span in spans[e]}
        ids = {min(found): entity for entity, found in spans.items() if found}
        return as_clusters(spans.values()), types, ids


def _one_span(pieces: list[Span], offsets: Sequence[int | None], losses: Losses) -> Span | None:
    """The piece with the mention's head, else the last."""
    pieces = [piece for piece in pieces if piece.start < piece.end]
    if not pieces:
        losses["mentions that are only an empty node"] += 1
        return None
    if len(pieces) == 1:
        return pieces[0]
    losses["pieces of discontinuous mentions"] += len(pieces) - 1
    head = head_of(pieces, offsets)
    return next((p for p in pieces if head is not None and p.start <= head < p.end), pieces[-1])
