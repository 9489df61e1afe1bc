"""The changes to a document: while they are collected, and once they are made."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any, TypeVar, cast

from diens.core.clusters import tidy_clusters
from diens.core.spelling import capitalise, cased_as, has_word, is_placeholder
from diens.document import Document, Span, Token
from diens.lang.context import sentence_at

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Change:
    """One token that got another text. In some languages that may be two words, or none.

    Attributes:
        index: The token's position in the source.
        rule: `pronoun`, `name`, `noun`, `determiner`, `adjective`, `relative`, `verb` or `address`.
    """

    index: int
    before: str
    after: str
    rule: str


@dataclass(frozen=True, slots=True)
class Rewritten:
    """A rewritten document, with its changes in the order of the text.

    Attributes:
        pairs_left: The paired pronouns, as *he or she*, that stay as they were in the source.
    """

    document: Document
    changes: tuple[Change, ...]
    pairs_left: tuple[Span, ...] = field(default=(), kw_only=True)


class Draft:
    """Collects changes. Every rule reads `source`, so none depends on another's output."""

    def __init__(self, source: Document) -> None:
        self.source = source
        self._changes: dict[int, Change] = {}
        self._views: dict[object, Any] = {}

    def view(self, make: Callable[[Document], T]) -> T:
        """A language's reading of the source, which is made only once."""
        if make not in self._views:
            self._views[make] = make(self.source)
        return cast(T, self._views[make])

    def afresh(self) -> "Draft":
        """One without changes, which shares these views."""
        draft = Draft(self.source)
        draft._views = self._views
        return draft

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(self._changes[index] for index in sorted(self._changes))

    def has_changed(self, index: int) -> bool:
        return index in self._changes

    def put(self, index: int, text: str, rule: str) -> None:
        """Give a token exactly this text, unless an earlier rule has changed it."""
        before = self.source.tokens[index].text
        if text != before:
            self._changes.setdefault(index, Change(index, before, text, rule))

    def put_word(self, index: int, word: str, rule: str) -> None:
        """As `put`, in the capitalisation of the token that is replaced."""
        before = self.source.tokens[index].text
        if is_placeholder(word):
            cased = word
        elif is_placeholder(before) or before[:1] in "'’":
            # Neither <SUBJ> nor 't shows a capital, so the position has to tell.
            cased = capitalise(word) if self._opens_sentence(index) else word
        else:
            cased = cased_as(word, before)
        self.put(index, cased, rule)

    def finish(self) -> Rewritten:
        changes = self.changes
        if any(len(change.after.split()) != 1 for change in changes):
            texts = ((change.index, change.after.split()) for change in changes)
            return Rewritten(_resized(self.source, texts), changes)
        tokens = list(self.source.tokens)
        for change in changes:
            tokens[change.index] = replace(tokens[change.index], text=change.after)
        return Rewritten(replace(self.source, tokens=tuple(tokens)), changes)

    def _opens_sentence(self, index: int) -> bool:
        start = sentence_at(self.source, index).start
        return not any(has_word(token.text) for token in self.source.tokens[start:index])


def _resized(document: Document, texts: Iterable[tuple[int, list[str]]]) -> Document:
    """`texts` gives some positions their new words. Sentences and mentions move with them.

    A mention with no word left is dropped, as are dependencies and the source's other columns.
    """
    pieces = [
        [replace(token, parent_offset=None, source_row="", source_layout="")]
        for token in document.tokens
    ]
    for index, words in texts:
        pieces[index] = [_piece(pieces[index][0], word, n) for n, word in enumerate(words)]
    starts = [0, *accumulate(map(len, pieces))]
    tokens = [token for own in pieces for token in own]
    for at, token in enumerate(tokens):  # a name may have lost its first word
        kind = token.named_entity[2:]
        if token.named_entity[:2] == "I-" and (not at or tokens[at - 1].named_entity[2:] != kind):
            tokens[at] = replace(token, named_entity=f"B-{kind}")
    moved = (
        [Span(starts[start], starts[end]) for start, end in cluster if starts[start] < starts[end]]
        for cluster in document.clusters
    )
    return replace(
        document,
        tokens=tuple(tokens),
        sentence_ends=tuple(sorted({starts[end] for end in document.sentence_ends} - {0})),
        clusters=tidy_clusters(moved, keep_singletons=True),
    )


def _piece(token: Token, word: str, number: int) -> Token:
    inside = f"I-{token.named_entity[2:]}" if number and token.named_entity else token.named_entity
    return replace(token, text=word, named_entity=inside)
