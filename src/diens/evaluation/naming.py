"""The names in a labelled document, and whose they are."""

from collections import Counter

from diens.core.clusters import has_only_pairs
from diens.core.spelling import fold
from diens.corpus.heads import head_of
from diens.document import Cluster, Document, Span, names_a_person
from diens.lang import Language, bundled_languages, load_language


def named_people(document: Document, language: Language) -> dict[Cluster, str]:
    """The clusters that have a mention headed by a name, each with its fullest name."""
    name_at = {at: name for name in names_in(document) for at in range(*name)}
    people = {}
    for cluster in document.clusters:
        heads = (head_of(document, span, language) for span in cluster)
        if names := Counter(document.text(name_at[at]) for at in heads if at in name_at):
            people[cluster] = max(names, key=lambda name: (name.count(" "), names[name]))
    return people


def pronouns_of(cluster: Cluster, document: Document) -> list[int]:
    return [start for start, end in cluster if end == start + 1 and document.tokens[start].role]


def names_in(document: Document) -> list[Span]:
    """The best that a document tells, since a baseline that misses names flatters a system.

    A pair's two; else those labelled `PER`; else the runs of proper nouns; else the mentions that
    are spelt with capitals.
    """
    mentions = [span for cluster in document.clusters for span in cluster]
    mentions = [span for span in mentions if not document.tokens[span.start].role]
    if has_only_pairs(document):
        return mentions
    is_labelled = any(token.named_entity for token in document.tokens)
    if not is_labelled and not any(token.upos for token in document.tokens):
        return [span for span in mentions if _is_spelt_as_name(document, span)]
    names: list[Span] = []
    for start, end in document.sentences:
        for at, token in enumerate(document.tokens[start:end], start):
            if not token.role and (names_a_person(token) if is_labelled else token.upos == "PROPN"):
                goes_on = names and start < names[-1].end == at and token.named_entity[:1] != "B"
                names.append(Span(names.pop().start if goes_on else at, at + 1))
    return names


def _is_spelt_as_name(document: Document, span: Span) -> bool:
    words = document.text(span).split()
    is_bundled = document.language in bundled_languages()
    if is_bundled and fold(words[0]) in load_language(document.language).pronoun_words:
        return False
    return words[0][0].isupper() and words[-1][0].isupper()
