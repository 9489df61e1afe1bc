"""The head word of each mention, through which a word-level model sees it."""

import re

from diens.document import Document, Span, Token

_CONJUNCTIONS = {"en", "of", "noch", "&"}
_NOMINAL_TAG = re.compile(r"(N|SPEC)\b")
_NOMINAL_UPOS = {"NOUN", "PROPN"}
# Words that open what follows the noun, for corpora with few tags or none.
_MODIFIER_OPENERS = {
    *("van", "in", "op", "met", "uit", "aan", "voor", "bij", "naar", "over", "zonder", "te"),
    *("tot", "om", "onder", "achter", "naast", "tegen", "door", "der", "des"),
    *("die", "dat", "waar", "wiens", ",", "(", ":", ";"),
}


def mention_heads(document: Document) -> dict[Span, int]:
    """Map mentions to distinct heads. A mention whose head a shorter one took is left out."""
    heads: dict[Span, int] = {}
    taken: set[int] = set()
    spans = {span for cluster in document.clusters for span in cluster}
    for span in sorted(spans, key=lambda span: (span.end - span.start, span)):
        head = _dependency_head(document.tokens, span)
        if head is None or head in taken:
            head = _rule_head(document.tokens, span, taken)
        if head is not None:
            heads[span] = head
            taken.add(head)
    return heads


def _dependency_head(tokens: tuple[Token, ...], span: Span) -> int | None:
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
        if _is_conjunction(tokens[position]) and parents.get(parents[position]) == root:
            return position
    return root


def _rule_head(tokens: tuple[Token, ...], span: Span, taken: set[int]) -> int | None:
    """The last noun before any modifier that follows it, or a conjunction that follows a noun."""
    core: list[int] = []
    after_noun = after_comma = False
    tagged = any(_is_nominal(tokens[position]) for position in range(*span))
    for position in range(*span):
        token = tokens[position]
        if after_noun and _is_conjunction(token) and position not in taken:
            return position
        if after_noun and token.text == ",":
            after_comma = True  # an apposition, or a list whose conjunction is yet to come
        elif after_noun and _opens_modifier(token):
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


def _is_conjunction(token: Token) -> bool:
    return token.text.lower() in _CONJUNCTIONS


def _opens_modifier(token: Token) -> bool:
    if token.role or token.named_entity.endswith("PER"):  # personal *die*; Kees *van* Dam
        return False
    return token.tag.startswith("VZ") or token.text.lower() in _MODIFIER_OPENERS
