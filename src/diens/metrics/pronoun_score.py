"""The pronoun score (van Boven et al. 2024), and two forms that need more than pronouns."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from diens.document import Clusters, Span
from diens.metrics.catalogue import VERDICTS


@dataclass(frozen=True)
class Outcome:
    """What became of one pronoun that has a gold antecedent.

    Attributes:
        correct: An earlier mention of its predicted cluster is a gold antecedent.
        strictly_correct: The nearest one that is not a pronoun is. None where no gold
            antecedent is anything but a pronoun.
        gold_antecedent, predicted_antecedent: The nearest that is not a pronoun.
        right_person: As `strictly_correct`, but forgiving about that antecedent's edges.
    """

    position: int
    correct: bool
    strictly_correct: bool | None
    gold_antecedent: Span | None
    predicted_antecedent: Span | None
    right_person: bool | None


def pronoun_outcomes(
    key: Clusters,
    response: Clusters,
    scored: Collection[int],
    other_pronouns: Collection[int] = (),
    match: Callable[[Span], Span | None] = lambda span: span,
) -> list[Outcome]:
    """Judge each pronoun at a position in `scored` that has a gold antecedent.

    `other_pronouns` (first-person, reflexive, relative) are not judged, but name nobody either.
    `match` gives the gold mention that a predicted one stands for.
    """
    pronoun_spans = {Span(position, position + 1) for position in (*scored, *other_pronouns)}
    entity = {span: index for index, cluster in enumerate(key) for span in cluster}
    gold = _antecedents(key, pronoun_spans, entity)
    predicted = _antecedents(response, pronoun_spans, entity)
    outcomes = []
    for pronoun, (has_antecedent, gold_nearest) in sorted(gold.items()):
        if has_antecedent and pronoun.start in scored:
            correct, nearest = predicted.get(pronoun, (False, None))
            strict, person = (
                bool(span and entity.get(span) == entity[pronoun]) if gold_nearest else None
                for span in (nearest, nearest and match(nearest))
            )
            outcomes.append(Outcome(pronoun.start, correct, strict, gold_nearest, nearest, person))
    return outcomes


def authors_verdicts(key: Clusters, response: Clusters, scored: Collection[int]) -> list[bool]:
    """As the paper's own script judges: a pronoun that opens its gold cluster is wrong.

    An antecedent must end before the pronoun, so a mention that holds it is none.
    """
    predicted = {span: cluster for cluster in response for span in cluster}
    return [
        any(each.end <= span.start and each in cluster for each in predicted.get(span, ()))
        for cluster in key
        for span in cluster
        if span.end - span.start == 1 and span.start in scored
    ]


def tally(outcomes: Iterable[Outcome], metric: str) -> tuple[int, int]:
    """How many pronouns are right by this score, and how many it counts."""
    verdicts = [getattr(each, VERDICTS[metric]) for each in outcomes]
    return verdicts.count(True), len(verdicts) - verdicts.count(None)


def percentage(verdicts: Iterable[bool | None]) -> float | None:
    """The share of true verdicts among those that apply; None when none does."""
    counted = [verdict for verdict in verdicts if verdict is not None]
    return 100 * sum(counted) / len(counted) if counted else None


def _antecedents(
    clusters: Clusters, pronouns: set[Span], entity: dict[Span, int]
) -> dict[Span, tuple[bool, Span | None]]:
    """Per pronoun: does its gold entity occur earlier in its cluster; the nearest non-pronoun."""
    found = {}
    for cluster in clusters:
        entities_seen: set[int | None] = set()
        nearest = None
        for span in sorted(cluster):
            if span not in pronouns:
                nearest = span
            elif span in entity:
                found[span] = (entity[span] in entities_seen, nearest)
            entities_seen.add(entity.get(span))
    return found
