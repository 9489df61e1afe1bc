"""The head word of each mention, through which a word-level model sees it."""

import re
from typing import NamedTuple

from diens.document import Document, Span, Token

_NOMINAL_TAG = re.compile(r"(N|SPEC|NNP?S?)\b")
_NOMINAL_UPOS = {"NOUN", "PROPN"}


class _Words(NamedTuple):
    conjunctions: set[str]
    openers: set[str]  # of what follows the noun, for corpora with few tags or none


_WORDS = {
    "nl": _Words(
        {"en", "of", "noch", "&"},
        {
            *("van", "in", "op", "met", "uit", "aan", "voor", "bij", "naar", "over", "zonder"),
            *("te", "tot", "om", "onder", "achter", "naast", "tegen", "door", "der", "des"),
            *("die", "dat", "waar", "wiens", ",", "(", ":", ";"),
        },
    ),
    "en": _Words(
        {"and", "or", "nor", "&"},
        {
            *("of", "in", "on", "with", "from", "at", "for", "by", "to", "about", "without"),
            *("who", "whom", "whose", "which", "that", "where", ",", "(", ":", ";", "--", "—"),
        },
    ),
}


def mention_heads(document: Document, language: str = "nl") -> dict[Span, int]:
    """Map mentions to distinct heads. A mention whose head a shorter one took is left out."""
    heads: dict[Span, int] = {}
    taken: set[int] = set()
    words = _WORDS[language]
    spans = {span for cluster in document.clusters for span in cluster}
    for span in sorted(spans, key=lambda span: (span.end - span.start, span)):
        head = _dependency_head(document.tokens, span, words)
        if head is None or head in taken:
            head = _rule_head(document.tokens, span, taken, words)
        if head is not None:
            heads[span] = head
            taken.add(head)
    return heads


def _dependency_head(tokens: tuple[Token, ...], span: Span, words: _Words) -> int | None:
    """The one word whose parent lies outside, or the conjunction of its coordination."""
    inside = range(*span)
    parents = {}
    for position in inside:
        offset = tokens[position].parent_offset
        if offset is None:
            return None
        parents[position] = position + offset if offset else -1
    roots = [position for position in inside if parents[position] not in inside]
    if len(roots) != 1:
        return None
    root = roots[0]
    for position in range(root + 1, span.end):
        # Universal Dependencies hangs the conjunction on the last conjunct, and that on the first.
        if (
            tokens[position].text.lower() in words.conjunctions
            and parents.get(parents[position]) == root
        ):
            return position
    return root


def _rule_head(tokens: tuple[Token, ...], span: Span, taken: set[int], words: _Words) -> int | None:
    """The last noun before any modifier that follows it, or a conjunction that follows a noun."""
    core: list[int] = []
    after_noun = after_comma = False
    tagged = any(_is_nominal(tokens[position]) for position in range(*span))
    for position in range(*span):
        token = tokens[position]
        if after_noun and token.text.lower() in words.conjunctions and position not in taken:
            return position
        if after_noun and token.text == ",":
            after_comma = True  # an apposition, or a list whose conjunction is yet to come
        elif after_noun and _opens_modifier(token, words):
            break
        elif not after_comma and position not in taken:
            core.append(position)
        after_noun = after_noun or _is_nominal(token) or not tagged
    candidates = (
        [position for position in core if _is_nominal(tokens[position])]
        or [position for position in core if any(map(str.isalnum, tokens[position].text))]
        or [position for position in range(*span) if position not in taken]
    )
    return candidates[-1] if candidates else None


def _is_nominal(token: Token) -> bool:
    return token.upos in _NOMINAL_UPOS or bool(_NOMINAL_TAG.match(token.tag))


def _opens_modifier(token: Token, words: _Words) -> bool:
    if token.role or token.named_entity.endswith("PER"):  # personal *die*; Kees *van* Dam
        return False
    return token.tag.startswith(("VZ", "IN")) or token.text.lower() in words.openers
