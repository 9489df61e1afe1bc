"""Paired pronouns, as *he or she* and *s/he*: several forms for one person of unknown gender."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from diens.core.spelling import fold
from diens.document import Document, Role, Span
from diens.lang import Language
from diens.lang.context import Mentions
from diens.lang.draft import Draft

_ROLES = (*Role, Role.POSSESSIVE, Role.OBJECT)  # of a set's forms, of which the last is reflexive
_FORM = re.compile(r"[\w']+")


class Pair(NamedTuple):
    span: Span
    role: Role
    form: str  # the one word that the reference set has for it


def find_pairs(document: Document, language: Language) -> list[Pair]:
    """In a marked document. They are read from its text, since corpora cut them in many ways."""
    words = document.words
    link = re.compile("|".join(["[/(]", *(f" {word} " for word in language.settings.pair_words)]))
    found = [
        pair
        for sentence in document.sentences
        if link.search(" ".join(words[slice(*sentence)]).lower())
        for pair in _candidates(document, sentence, language)
    ]
    pairs: list[Pair] = []
    mentions = Mentions(document)
    for pair in sorted(found, key=lambda each: (each.span.start, -each.span.end)):
        is_free = not pairs or pairs[-1].span.end <= pair.span.start
        if is_free and _is_one_person(document, mentions, pair, language):
            pairs.append(pair)
    return pairs


def without_marks(document: Document, pairs: Sequence[Pair]) -> Document:
    """A pair that stays as it is must not be scored as a pronoun of the new set."""
    tokens = list(document.tokens)
    for pair in pairs:
        for at in range(*pair.span):
            tokens[at] = replace(tokens[at], role=None)
    return replace(document, tokens=tuple(tokens))


def as_single_pronouns(document: Document, pairs: Sequence[Pair]) -> Document:
    """Each pair's first token holds one pronoun, in the pair's capitals, and its others nothing."""
    tokens = list(document.tokens)
    for span, role, form in pairs:
        letters = "".join(filter(str.isalpha, document.text(span)))
        cased = (
            form.upper() if letters.isupper() else form.title() if letters[0].isupper() else form
        )
        for at in range(*span):
            tokens[at] = replace(tokens[at], text="", role=None)
        tokens[span.start] = replace(tokens[span.start], text=cased, role=role)
    return replace(document, tokens=tuple(tokens))


def with_words_of(document: Document, draft: Draft, pairs: Sequence[Pair]) -> Draft:
    """Move a draft of `as_single_pronouns` to the document, whose words the log must show."""
    if not pairs:
        return draft
    tokens = zip(draft.source.tokens, document.words, strict=True)
    own = Draft(
        replace(document, tokens=tuple(replace(token, text=word) for token, word in tokens))
    )
    for change in draft.changes:
        own.put(change.index, change.after, change.rule)
    for pair in pairs:
        for at in range(*pair.span):
            own.put(at, draft.source.tokens[at].text, "pronoun")
    return own


def _candidates(document: Document, sentence: Span, language: Language) -> Iterator[Pair]:
    gendered = {form for each in language.sets_of("gendered") for form in each.forms}
    listed = {form for each in language.sets.values() for form in each.forms}
    forms = []
    for token in document.tokens[slice(*sentence)]:
        form = fold(token.text)
        if token.role and form not in listed:  # a variant, as *haarzelf* or *z'n*
            usual = language.sets[language.reference].form(token.role)
            form = max(filter(form.startswith, gendered), key=len, default=usual)
        forms.append(form)
    text, starts = " ".join(forms), [0, *accumulate(len(form) + 1 for form in forms)]
    for pattern, role, form in _patterns(language):
        for match in pattern.finditer(text):
            start, end = (sentence.start + bisect_right(starts, at) for at in match.span())
            # *He or they* are different people, and *he/they* is one.
            needed = 1 if "/" in match[0] or match[0].startswith("(") else 2
            if len(gendered.intersection(_FORM.findall(match[0]))) >= needed:
                yield Pair(Span(start - 1, end), role, form)


def _is_one_person(document: Document, mentions: Mentions, pair: Pair, language: Language) -> bool:
    """Not *him or her sister*, and not two people whom the clusters tell apart."""
    if pair.role == Role.OBJECT and document.tokens[pair.span.end - 1].role == Role.POSSESSIVE:
        return False
    clusters = {mentions.cluster(Span(at, at + 1)) for at in range(*pair.span)}
    if sum(len(cluster) > 1 for cluster in clusters) > 1:
        return False
    return not (
        hasattr(language.grammar, "joins_clauses")
        and language.grammar.joins_clauses(document, pair.span)
    )


@cache
def _patterns(language: Language) -> list[tuple[re.Pattern[str], Role, str]]:
    sets, patterns = language.sets_of("gendered", "neutral", "neopronoun"), []
    reference = language.sets[language.reference]
    word = "|".join(map(re.escape, language.settings.pair_words)).replace("/", " ?/ ?") or "(?!)"
    for slot, form in enumerate(reference.forms):
        forms = {fold(each.forms[slot]) for each in sets}
        if form == reference.reflexive:  # him- or herself
            forms |= {fold(each.object) for each in sets}
        one = f"(?:{'|'.join(map(re.escape, sorted(forms)))})(?: ?-)?"
        initial = f"[{re.escape(''.join(sorted(each[0] for each in forms)))}]"
        shapes = (
            rf"{one}(?:(?: , {one})+(?: ,)?)?(?:(?: ?/ ?| (?:{word}) ){one})+",
            rf"{one} \( (?:(?:{word}) )?{one} \)",
            rf"(?:{initial} ?/|\( ?{initial} ?\)) ?{one}",
        )
        pattern = re.compile(rf"(?<!\S)(?:{'|'.join(shapes)})(?<!-)(?!\S)")
        patterns.append((pattern, _ROLES[slot], form))
    return patterns
