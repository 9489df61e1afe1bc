"""The step in which a trained resolver labels a corpus for another to learn from."""

import logging
from dataclasses import replace
from pathlib import Path

from diens.core.clusters import PAIRED, has_only_pairs
from diens.document import Clusters, Document
from diens.formats import read_corpus, write_corpus
from diens.lang import Language
from diens.metrics.pairs import pair_counts
from diens.model.any_pronoun import load_resolver
from diens.model.hardware import claim_device

logger = logging.getLogger(__name__)


def teach(source: Path, teacher: Path, corpus: Path) -> None:
    documents = read_corpus(source)
    with claim_device() as device:
        model = load_resolver(teacher, device)
        taught = [
            relabelled(each, model.predict(each).clusters, model.language_of(each))
            for each in documents
        ]
    kept = sum(map(has_only_pairs, taught))
    logger.info("%d documents; the teacher is wrong on the pairs of %d", len(taught), kept)
    write_corpus(taught, corpus)


def relabelled(document: Document, clusters: Clusters, language: Language) -> Document:
    """A text with a pronoun and two names stays as it is if the teacher gets that wrong."""
    if not has_only_pairs(document):
        return replace(document, clusters=clusters)
    counts = pair_counts(document, clusters, language)
    if not counts.recalled == counts.in_key == counts.in_response:
        return document
    tokens = (replace(t, features=t.features.replace(PAIRED, "")) for t in document.tokens)
    return replace(document, tokens=tuple(tokens), clusters=clusters)
