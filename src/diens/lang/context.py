"""What every language's rules look up: a token's sentence, mentions and cluster."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Container
from itertools import islice

from diens.core.spelling import fold
from diens.document import Cluster, Document, Span, Token

_TAGS_TO_JUDGE_BY = 1000
_LONGEST_PHRASE = 4


def most_tags_understood(document: Document, read_tag: Callable[[Token], str]) -> bool:
    """Most, since tag sets share a few, such as `ADJ`. `read_tag` gives '' for another's."""
    with_tag = (token for token in document.tokens if token.tag or token.upos)
    understood = [bool(read_tag(token)) for token in islice(with_tag, _TAGS_TO_JUDGE_BY)]
    return not document.tokens or 2 * sum(understood) > len(understood)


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


class Words:
    """The folded form of every token, and the mentions. A language adds its tags."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.tokens = document.tokens
        self.forms = [fold(token.text) for token in document.tokens]
        self.mentions = Mentions(document)

    def is_within(self, index: int, phrases: re.Pattern[str]) -> bool:
        """Whether this token is a part of one of these short phrases, of folded words."""
        start = max(index - _LONGEST_PHRASE + 1, 0)
        return any(
            phrases.fullmatch(" ".join(self.forms[first:end]))
            for first in range(start, index + 1)
            for end in range(index + 1, first + _LONGEST_PHRASE + 1)
        )

    def is_paired(
        self, index: int, links: Container[str], new_form: Callable[[str], object]
    ) -> bool:
        """Whether this word is linked to another that would become the same: *men and women*."""
        form = self.forms[index]
        for side in (self.preceding(index), self.following(index)):
            link, other = [*(self.forms[at] for at in side[:2]), "", ""][:2]
            if link in links and other != form and new_form(other) == new_form(form):
                return True
        return False

    def following(self, index: int) -> range:
        """The rest of its sentence."""
        return range(index + 1, sentence_at(self.document, index).end)

    def preceding(self, index: int) -> range:
        """The start of its sentence, nearest first."""
        return range(index - 1, sentence_at(self.document, index).start - 1, -1)
