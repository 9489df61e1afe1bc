"""Clusters without repeated spans or singletons."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from diens.document import Clusters, Document, Span

logger = logging.getLogger(__name__)

PAIRED = "Paired=Yes"  # among the features of the pronoun in a document of pairs


def tidy_clusters(clusters: Iterable[Iterable[Span]], *, keep_singletons: bool = False) -> Clusters:
    """Leave each span in the first cluster that has it, as the reference scorer does."""
    seen: set[Span] = set()
    tidy = []
    for cluster in clusters:
        new = set(cluster) - seen
        seen |= new
        if len(new) >= (1 if keep_singletons else 2):
            tidy.append(tuple(sorted(new)))
    return tuple(tidy)


def warn_of_shared_spans(documents: Iterable[Document], corpus: str) -> None:
    shared = [
        (document, span)
        for document in documents
        for span, count in Counter(chain.from_iterable(map(set, document.clusters))).items()
        if count > 1
    ]
    if shared:
        document, span = shared[0]
        logger.warning(
            "%s has spans that are in more than one entity: %d, as %r at token %d of %s. "
            "Each counts in its first entity only; other scorers differ on this",
            *(corpus, len(shared), document.text(span)[:40], span.start + 1, document.label),
        )


def has_only_pairs(document: Document) -> bool:
    """Whether its labels say only which of some names one pronoun refers to, as GAP's do."""
    mentions = (span for cluster in document.clusters for span in cluster)
    return any(PAIRED in document.tokens[span.start].features for span in mentions)


def drop_singletons(document: Document) -> Document:
    if has_only_pairs(document):  # they are its wrong answers
        return document
    return replace(document, clusters=tidy_clusters(document.clusters))
