"""Accuracy on MAP, of a resolver and of the people who judged it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from diens.document import Clusters, Span
from diens.evaluation.english.map_items import JUDGEMENTS, Item
from diens.metrics.gap import paired_gap

# Forward selection adds cues to a text without any; backward selection takes one from the original.
SELECTIONS = {
    "forward": (
        "¬Pro ¬Name ¬Sem ¬Addr", "¬Name ¬Sem ¬Addr", "¬Sem ¬Addr", "¬Name ¬Addr", "¬Name ¬Sem",
    ),
    "backward": ("original", "¬Pro", "¬Name", "¬Sem", "¬Addr"),
}  # fmt: skip
_DEFINITELY = (0, 4)

# condition, metric, items, of which repaired, left out; value, low, high
Row = tuple[str, str, int, int, int, float, float, float]


def answer(item: Item, clusters: Clusters) -> str:
    """Which of the two names the pronoun's cluster holds."""
    assert item.spans
    *names, pronoun = item.spans
    linked = next((cluster for cluster in clusters if pronoun in cluster), ())
    words = item.document.words
    a, b = (any(_is_of(name, mention, words) for mention in linked) for name in names)
    return "either" if a and b else "A" if a else "B" if b else "neither"


def _is_of(name: Span, mention: Span, words: Sequence[str]) -> bool:
    """*Sam*, *the baker Sam*, *Sam's* and *Sam, a baker*; not *Sam's dog* or *the dog of Sam*."""
    start, end = mention
    if end <= name.start or name.end <= start:
        return False
    before, after = words[start : name.start], words[name.end : end]
    if {"of", "with", "by", "to", "for"}.intersection(before):
        return False
    if "and" in before[-1:] or any(a[0].isupper() and b == "and" for a, b in pairwise(before)):
        return False  # two people, unlike *the author and baker Sam*
    return not after or after[0] in (",", "(") or after in (["'s"], ["’s"], ["'"], ["."])


def is_right(item: Item, given: str) -> bool:
    return given == item.answer or (item.answer == "either" and given != "neither")


def system_rows(items: Sequence[Item], responses: Mapping[str, Clusters]) -> Iterator[Row]:
    for condition, own in _by_condition(items).items():
        usable = [item for item in own if item.spans]
        right = [[is_right(item, answer(item, responses[item.document.name]))] for item in usable]
        repaired = sum(item.repaired for item in usable)
        yield condition, "accuracy", len(usable), repaired, len(own) - len(usable), *_share(right)


def human_rows(items: Sequence[Item]) -> Iterator[Row]:
    """Agreement is between two people on one item. Certainty is of those who chose A or B."""
    for condition, own in _by_condition(items).items():
        given = [[JUDGEMENTS[each] for each in item.judgements] for item in own]
        verdicts = {
            "accuracy": [[is_right(i, g) for g in gs] for i, gs in zip(own, given, strict=True)],
            "agreement": [[a == b for a, b in combinations(each, 2)] for each in given],
            "certainty": [
                [each in _DEFINITELY for each in item.judgements if JUDGEMENTS[each] in ("A", "B")]
                for item in own
            ],
        }
        for metric, by_item in verdicts.items():
            if count := sum(map(bool, by_item)):
                yield condition, metric, count, 0, len(own) - count, *_share(by_item)


def _by_condition(items: Iterable[Item]) -> dict[str, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[item.condition].append(item)
    return groups


def _share(by_item: Sequence[Sequence[bool]]) -> tuple[float, float, float]:
    """With a 95% bootstrap interval over items."""
    return paired_gap(list(map(sum, by_item)), 0, list(map(len, by_item)))
