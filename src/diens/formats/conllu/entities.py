"""The `Entity=` attribute: `(e1-person-2`, `e1)`, and `(e1[1/2]-…` for a mention in pieces."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from diens.document import Clusters, Span
from diens.errors import InputError
from diens.formats.brackets import BracketMatcher, as_clusters
from diens.formats.limits import MAX_NESTING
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


@dataclass
class _Mention:
    pieces: list[Span]
    piece_count: int
    line: int


class EntityCollector:
    """Gathers the mentions of one document."""

    def __init__(self) -> None:
        self._matcher = BracketMatcher()
        self._mentions: dict[str, list[_Mention]] = {}
        self._unfinished: dict[str, list[_Mention]] = defaultdict(list)
        self._types: dict[str, str] = {}

    def add(self, value: str, fields: str, word: Span, line: int) -> None:
        """Take in the brackets on a word; an empty node is a span without length."""
        if not _VALUE.fullmatch(value):
            raise InputError(f"cannot read the brackets in Entity={value[:60]}", line=line)
        for opening, also_closes, closing in _BRACKET.findall(value):
            key = closing or opening.partition("-")[0]
            if opening:
                entity = key.partition("[")[0]
                attributes = dict(zip(fields.split("-"), opening.split("-"), strict=False))
                self._types[entity] = self._types.get(entity) or attributes.get("etype", "")
                self._mentions.setdefault(entity, [])
                self._matcher.open(key, word.start, line)
            if closing or also_closes:
                self._add_piece(key, self._matcher.close(key, word.end, line), line)

    def _add_piece(self, key: str, span: Span, line: int) -> None:
        piece = _PIECE.fullmatch(key)
        if not piece and (not key or "[" in key):
            raise InputError(f"{key[:40]!r} is not an entity id", line=line)
        entity, number, count = (piece[1], int(piece[2]), int(piece[3])) if piece else (key, 1, 1)
        waiting = self._unfinished[entity]
        if number == 1:
            self._mentions[entity].append(_Mention([], count, line))
            waiting.append(self._mentions[entity][-1])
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
    ) -> tuple[Clusters, dict[Span, str]]:
        """The clusters, and the entity type of each mention that has one."""
        self._matcher.finish()
        for entity, waiting in self._unfinished.items():
            if waiting:
                raise InputError(f"a mention of {entity} lacks a piece", line=waiting[0].line)
        spans = {
            entity: [span for m in mentions if (span := _one_span(m.pieces, offsets, losses))]
            for entity, mentions in self._mentions.items()
        }
        types = {span: kind for e, kind in self._types.items() if kind for span in spans[e]}
        return as_clusters(spans.values()), types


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
