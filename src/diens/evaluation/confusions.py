"""Words that are no singular pronoun, and how many of them a response links to one person."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from diens.core.spelling import fold
from diens.document import Clusters, Document, Span
from diens.lang import Language
from diens.rewrite.typos import is_mistyped, outside_mentions

KINDS = ("rare word", "typing error", "plural", "spelt alike")


class Confusions(NamedTuple):
    words: int
    mistaken: int


def confusions(
    key: Sequence[Document], response: Sequence[Clusters], language: Language
) -> dict[str, Confusions]:
    """For each kind that occurs.

    A rare word occurs once in the key, in lower case and outside mentions. A word is spelt alike
    if elsewhere in the key it is a singular pronoun.
    """
    counts = Counter(fold(word) for document in key for word in document.words)
    singular = {fold(token.text) for document in key for token in document.tokens if token.role}
    verdicts: dict[str, list[bool]] = {kind: [] for kind in KINDS}
    for document, clusters in zip(key, response, strict=True):
        mistaken = set(_linked_to_another_person(document, clusters))
        outside = set(outside_mentions(document))
        for position, token in enumerate(document.tokens):
            word = fold(token.text)
            is_plain = position in outside and token.text.isalpha() and token.text.islower()
            applies = (
                is_plain and counts[word] == 1 and not is_mistyped(token),
                is_mistyped(token),
                word in language.settings.plurals,
                word in singular,
            )
            for kind, does in zip(KINDS, applies, strict=True):
                if does and not token.role:
                    verdicts[kind].append(position in mistaken)
    return {kind: Confusions(len(own), sum(own)) for kind, own in verdicts.items() if own}


def _linked_to_another_person(document: Document, clusters: Clusters) -> Iterator[int]:
    """One-word mentions. A person is a gold entity that has a third-person singular pronoun."""
    entity = {span: number for number, cluster in enumerate(document.clusters) for span in cluster}
    people = {entity.get(Span(at, at + 1)) for at in document.pronouns} - {None}
    for cluster in clusters:
        present = {entity.get(span) for span in cluster} & people
        for span in cluster:
            if span.end - span.start == 1 and present - {entity.get(span)}:
                yield span.start
