"""The head word of each mention, through which a word-level model sees it."""

import re
from functools import lru_cache

from diens.core.spelling import fold
from diens.document import Document, Span, Token
from diens.lang.pack import BundledSettings, Language


def mention_heads(document: Document, language: Language) -> dict[Span, int]:
    """Map mentions to distinct heads. A mention whose head a shorter one took is left out."""
    heads: dict[Span, int] = {}
    taken: set[int] = set()
    words = language.settings
    spans = {span for cluster in document.clusters for span in cluster}
    for span in sorted(spans, key=lambda span: (span.end - span.start, span)):
        head = _dependency_head(document.tokens, span, words)
        if head is None or head in taken:
            head = _rule_head(document.tokens, span, taken, words)
        if head is not None:
            heads[span] = head
            taken.add(head)
    return heads


def head_of(document: Document, span: Span, language: Language) -> int:
    """Of one span by itself, whichever heads other mentions have."""
    if span.end - span.start == 1:
        return span.start
    head = _dependency_head(document.tokens, span, language.settings)
    head = _rule_head(document.tokens, span, set(), language.settings) if head is None else head
    if head is None:
        return span.start
    # Without tags the last word is taken, which in *Sam 's* is no word of its own.
    return head - (head > span.start and fold(document.tokens[head].text) == "'s")


def _dependency_head(tokens: tuple[Token, ...], span: Span, words: BundledSettings) -> int | None:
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


def _rule_head(
    tokens: tuple[Token, ...], span: Span, taken: set[int], words: BundledSettings
) -> int | None:
    """The last noun before any modifier that follows it, or a conjunction that follows a noun."""
    core: list[int] = []
    after_noun = after_comma = False
    tagged = any(is_nominal(tokens[position], words) for position in range(*span))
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
        after_noun = after_noun or is_nominal(token, words) or not tagged
    candidates = (
        [position for position in core if is_nominal(tokens[position], words)]
        or [position for position in core if any(map(str.isalnum, tokens[position].text))]
        or [position for position in range(*span) if position not in taken]
    )
    return candidates[-1] if candidates else None


def is_nominal(token: Token, words: BundledSettings) -> bool:
    return _has_tag(token, words.noun_tags)


def _has_tag(token: Token, tags: str) -> bool:
    return _is_among(token.tag, tags) or _is_among(token.upos, tags)


@lru_cache(maxsize=4096)
def _is_among(tag: str, tags: str) -> bool:
    return bool(re.match(rf"(?:{tags})\b", tag))


def _opens_modifier(token: Token, words: BundledSettings) -> bool:
    if token.role or token.named_entity.endswith("PER"):  # personal *die*; Kees *van* Dam
        return False
    return _has_tag(token, words.preposition_tags) or token.text.lower() in words.modifier_openers
