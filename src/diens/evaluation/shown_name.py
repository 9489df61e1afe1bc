"""The shown-name score: is a pronoun among those of someone whose name is the true one?"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from diens.corpus.labelled import Labelled, name_words
from diens.document import Cluster, Span
from diens.evaluation.naming import names_in, pronouns_of
from diens.people.persons import Person

Names = Mapping[Cluster, str]


class Claim(NamedTuple):
    confidence: float
    is_right: bool


def meant_by(shown: str | None, names: Names) -> list[Cluster]:
    """The labelled people with whose names this one shares the most words, if it shares any."""
    words = name_words(shown or "")
    shared = {cluster: len(words & name_words(name)) for cluster, name in names.items()}
    most = max(shared.values(), default=0)
    return [cluster for cluster, count in shared.items() if count == most > 0]


def verdicts(key: Labelled, names: Names, people: Sequence[Person]) -> list[bool]:
    """On each pronoun of a named person."""
    shown = {at: each.name for each in people for at, _ in _pronouns(key, each)}
    return _judged(key, names, shown)


def last_name_verdicts(key: Labelled, names: Names) -> list[bool]:
    return _judged(key, names, last_names(key))


def last_names(key: Labelled) -> dict[int, str]:
    """The rule that reads nothing: it is given the true names, and shows the last one."""
    document = key.text.document
    spans = sorted(names_in(document))
    before = {at: bisect_left(spans, (at,)) for at in document.pronouns}
    return {at: document.text(spans[count - 1]) for at, count in before.items() if count}


def claims(key: Labelled, names: Names, people: Sequence[Person]) -> Iterator[Claim]:
    """For each word that is given to a labelled person, or that is a named person's pronoun."""
    own = {at for cluster in names for at in pronouns_of(cluster, key.text.document)}
    for person in people:
        meant = meant_by(person.name, names)
        for at, confidence in _pronouns(key, person):
            if (meant or at in own) and at not in key.unsure:
                yield Claim(confidence, any(Span(at, at + 1) in each for each in meant))


def calibration_error(found: Sequence[Claim]) -> float | None:
    """In points, over ten bins of equal width."""
    if not found:
        return None
    chances, right = np.array(found, float).T
    bins = np.minimum(chances * 10, 9).astype(int)
    return float(100 * np.abs(np.bincount(bins, chances - right)).sum() / len(found))


def _pronouns(key: Labelled, person: Person) -> Iterator[tuple[int, float]]:
    for each in person.pronouns:
        if span := key.text.tokens_within(each.start, each.end):
            yield span.start, each.confidence


def _judged(key: Labelled, names: Names, shown: Mapping[int, str | None]) -> list[bool]:
    return [
        cluster in meant_by(shown.get(at), names)
        for cluster in names
        for at in pronouns_of(cluster, key.text.document)
    ]
