"""Rules that read nothing. Every study and audit scores them, and a system must beat them."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from diens.core.clusters import has_only_pairs, tidy_clusters
from diens.document import Document, Span
from diens.evaluation.naming import names_in
from diens.model.prediction import Prediction


class Baseline(NamedTuple):
    title: str
    predict: Callable[[Document], Prediction]


def trivial_prediction(document: Document) -> Prediction:
    """All pronouns in one cluster and nothing else, which the pronoun score rewards."""
    pronouns = tuple(document.pronouns)
    return Prediction((tuple(Span(position, position + 1) for position in pronouns),), pronouns)


def last_name_prediction(document: Document) -> Prediction:
    """Each pronoun goes to the nearest earlier name, and equal names go together."""
    clusters: dict[str, list[Span]] = defaultdict(list)
    pronouns = (Span(position, position + 1) for position in document.pronouns)
    names = names_in(document)
    # A pair's pronoun may come first, and even a coin would get half of those right.
    last = document.text(min(names)) if has_only_pairs(document) else None
    for span in sorted([*names, *pronouns]):
        if not document.tokens[span.start].role:
            last = document.text(span)
        if last:
            clusters[last].append(span)
    return Prediction(tidy_clusters(clusters.values()), None)


# By their name in the tables' columns `model` and `method`.
BASELINES = {
    "trivial": Baseline("trivial baseline", trivial_prediction),
    "last_name": Baseline("last-name baseline", last_name_prediction),
}
