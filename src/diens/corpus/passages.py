"""Cut long documents into passages at sentence ends."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from diens.document import Document, Span


def cut_passages(documents: Iterable[Document], words: int | None) -> list[Document]:
    """Cut into passages of about `words` tokens, numbered as parts; None cuts nothing."""
    if words is None:
        return list(documents)
    parts: Counter[str] = Counter()
    passages = []
    for document in documents:
        for passage in _passages(document, _cuts(document, words)):
            passages.append(replace(passage, part=parts[document.name]))
            parts[document.name] += 1
    return passages


def _cuts(document: Document, words: int) -> list[int]:
    """The sentence ends nearest to an even division, so that no short tail is left over."""
    length = len(document.tokens)
    inside_mention = {
        position
        for cluster in document.clusters
        for span in cluster
        for position in range(span.start + 1, span.end)
    }
    ends = [end for end in document.sentence_ends if end not in inside_mention]
    count = max(1, round(length / words))
    cuts = {0, length}
    for number in range(1, count):
        ideal = number * length / count
        after = bisect_left(ends, ideal)
        cuts.add(min((abs(end - ideal), end) for end in ends[max(0, after - 1) : after + 1])[1])
    return sorted(cuts)


def _passages(document: Document, cuts: list[int]) -> Iterator[Document]:
    clusters: list[dict[int, list[Span]]] = [defaultdict(list) for _ in cuts]
    for entity, cluster in enumerate(document.clusters):
        for span in cluster:
            number = bisect_right(cuts, span.start) - 1
            offset = cuts[number]
            clusters[number][entity].append(Span(span.start - offset, span.end - offset))
    ends = document.sentence_ends
    for number, (start, end) in enumerate(pairwise(cuts)):
        own_ends = ends[bisect_right(ends, start) : bisect_right(ends, end)]
        yield replace(
            document,
            tokens=document.tokens[start:end],
            sentence_ends=tuple(position - start for position in own_ends),
            clusters=tuple(map(tuple, clusters[number].values())),
        )
