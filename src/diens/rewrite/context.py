"""Look-ups from a token to its sentence, mentions and cluster."""

from bisect import bisect_right
from collections import defaultdict

from diens.document import Cluster, Document, Span


def sentence_at(document: Document, index: int) -> Span:
    ends = document.sentence_ends
    number = bisect_right(ends, index)
    return Span(ends[number - 1] if number else 0, ends[number])


class Mentions:
    """A document's mentions, by position."""

    def __init__(self, document: Document) -> None:
        self._clusters = document.clusters
        self._numbers = {
            span: number for number, cluster in enumerate(document.clusters) for span in cluster
        }
        self._by_start: defaultdict[int, list[Span]] = defaultdict(list)
        for span in sorted(self._numbers):
            self._by_start[span.start].append(span)

    def starting_at(self, index: int) -> list[Span]:
        """Shortest first."""
        return self._by_start.get(index, [])

    def opens_phrase(self, index: int) -> bool:
        """Whether a mention of several tokens starts here."""
        return any(span.end > index + 1 for span in self.starting_at(index))

    def entity(self, index: int) -> int | None:
        """The number of the cluster in which this token is a mention by itself."""
        return self.entity_of(Span(index, index + 1))

    def entity_of(self, span: Span) -> int | None:
        return self._numbers.get(span)

    def cluster(self, span: Span) -> Cluster:
        """Empty if the span is no mention."""
        number = self._numbers.get(span)
        return () if number is None else self._clusters[number]
