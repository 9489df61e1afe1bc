"""Judge a document's pronouns, forgiving about the edges of the mention that each is linked to."""

from collections.abc import Collection

from diens.core.clusters import tidy_clusters
from diens.core.spelling import fold
from diens.corpus.heads import head_of, mention_heads
from diens.document import Clusters, Document, Span
from diens.lang import Language
from diens.metrics.pronoun_score import Outcome, pronoun_outcomes

LEAST_OVERLAP = 0.1  # intersection over union


def judged(key: Document, response: Clusters, language: Language) -> tuple[Outcome, ...]:
    others = [at for at, word in enumerate(key.words) if fold(word) in language.pronoun_words]
    match = Matcher(key, language, [*key.pronouns, *others])
    gold = tidy_clusters(key.clusters, keep_singletons=True)
    return tuple(pronoun_outcomes(gold, response, key.pronouns, others, match))


class Matcher:
    """Gives the gold mention that a predicted one stands for."""

    def __init__(self, key: Document, language: Language, pronouns: Collection[int]) -> None:
        """No name or noun stands for a pronoun: *his brother* is not *his*."""
        self._key, self._language = key, language
        spans = {span for cluster in key.clusters for span in cluster}
        self._mentions = spans - {Span(at, at + 1) for at in pronouns}
        heads = mention_heads(key, language).items()
        self._by_head = {head: span for span, head in heads if span in self._mentions}
        self._matched: dict[Span, Span | None] = {span: span for span in self._mentions}

    def __call__(self, predicted: Span) -> Span | None:
        """The one with the same head, or else the one that it overlaps best."""
        if predicted not in self._matched:
            head = head_of(self._key, predicted, self._language)
            self._matched[predicted] = self._by_head.get(head) or self._overlapping(predicted)
        return self._matched[predicted]

    def _overlapping(self, predicted: Span) -> Span | None:
        start, end = predicted
        overlaps = (
            (
                (min(end, gold.end) - max(start, gold.start))
                / (max(end, gold.end) - min(start, gold.start)),
                gold,
            )
            for gold in self._mentions
            if gold.start < end and start < gold.end
        )
        overlap, best = max(overlaps, default=(0, None))
        return best if overlap > LEAST_OVERLAP else None
