"""Every metric at once, for a response corpus against its key."""

import logging
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from itertools import chain
from typing import Any

import numpy as np

from diens._version import __version__
from diens.core.clusters import has_only_pairs, tidy_clusters, warn_of_shared_spans
from diens.core.spelling import fold
from diens.document import Document
from diens.errors import InputError
from diens.lang import Language, Named, language_of
from diens.metrics.b_cubed import b_cubed
from diens.metrics.catalogue import AUTHORS, DECISIVE, LENIENT, VERDICTS
from diens.metrics.ceaf_e import ceaf_e
from diens.metrics.counts import Counts
from diens.metrics.gap import Gap, Numbers, f1_gap, paired_gap
from diens.metrics.lea import lea
from diens.metrics.matching import counterparts
from diens.metrics.muc import muc
from diens.metrics.pairs import pair_outcomes, paired_pronoun
from diens.metrics.person import judged
from diens.metrics.pronoun_score import Outcome, authors_verdicts, percentage, tally

logger = logging.getLogger(__name__)

CLUSTER_METRICS = {"lea": lea, "muc": muc, "b_cubed": b_cubed, "ceaf_e": ceaf_e}


@dataclass(frozen=True)
class Scores:
    """Percentages, summed over documents. A score that is undefined is None.

    Attributes:
        outcomes: For each key document, its scored pronouns; None if they are not marked.
        signature: The settings behind the scores.
        authors_pronoun_score: The pronoun score as the script of van Boven et al. (2024) has it.
    """

    lea: Counts
    muc: Counts
    b_cubed: Counts
    ceaf_e: Counts
    outcomes: tuple[tuple[Outcome, ...], ...] | None
    signature: str
    authors_pronoun_score: float | None
    _by_document: dict[str, list[Counts]] = field(repr=False, compare=False)

    @property
    def conll_f1(self) -> float:
        return (self.muc.f1 + self.b_cubed.f1 + self.ceaf_e.f1) / 3

    @property
    def pronouns(self) -> int | None:
        """How many pronouns the pronoun score counts."""
        return None if self.outcomes is None else sum(map(len, self.outcomes))

    @property
    def pronoun_score(self) -> float | None:
        return self._share(LENIENT)

    @property
    def strict_pronoun_score(self) -> float | None:
        return self._share("strict_pronoun_score")

    @property
    def person_score(self) -> float | None:
        return self._share(DECISIVE)

    def _share(self, metric: str) -> float | None:
        right, scored = tally(chain.from_iterable(self.outcomes or ()), metric)
        return 100 * right / scored if scored else None

    def as_dict(self) -> dict[str, Any]:
        """What `diens score --json` prints."""
        parts = ("precision", "recall", "f1")
        rest = ("conll_f1", *VERDICTS, AUTHORS, "pronouns", "signature")
        return {
            name: {part: getattr(getattr(self, name), part) for part in parts}
            for name in CLUSTER_METRICS
        } | {name: getattr(self, name) for name in rest}


def interval(
    scores: Scores, metric: str, minus: Scores | None = None, families: Sequence[str] = ()
) -> Gap:
    """Of a score of pronouns or a cluster metric's F1; or of its lead over another response.

    `families` has a name for each document; those with one name are resampled as one.
    """

    def summed(rows: Sequence[Any]) -> Numbers:
        numbers = np.array(rows, float)
        _, family = np.unique(families or range(len(rows)), return_inverse=True)
        sums = np.zeros_like(numbers)
        np.add.at(sums, family, numbers)
        return sums

    def tallies(own: Scores) -> Numbers:
        return summed([tally(found, metric) for found in own.outcomes or ()]).T

    if metric in CLUSTER_METRICS:
        both = filter(None, (scores, minus))
        return f1_gap(*(summed(list(map(astuple, own._by_document[metric]))) for own in both))

    right, scored = tallies(scores)
    return paired_gap(right, tallies(minus)[0] if minus else 0, scored)


def score(
    key: Sequence[Document],
    response: Sequence[Document],
    *,
    keep_singletons: bool = False,
    language: Named | None = None,
) -> Scores:
    """Score `response`. The pronouns are those marked in `key` (see `rewrite.mark_pronouns`)."""
    counts: dict[str, list[Counts]] = {name: [] for name in CLUSTER_METRICS}
    # Without marked pronouns only the cluster metrics are given, and they hold for any language.
    # A language that the caller names yields only to a document's own.
    telling = (each for each in key if each.language or (each.pronouns_marked and not language))
    pack = language_of(telling, language)
    warn_of_shared_spans(key, "the key")
    warn_of_shared_spans(response, "the response")
    outcomes, authors = [], []
    listed = {fold(form) for each in pack.sets.values() for form in each.forms}
    for gold, predicted in zip(key, aligned(key, response), strict=True):
        gold_clusters = tidy_clusters(gold.clusters, keep_singletons=keep_singletons)
        clusters = tidy_clusters(predicted.clusters, keep_singletons=keep_singletons)
        is_pair = has_only_pairs(gold)  # most of its mentions have no labels
        for name, metric in CLUSTER_METRICS.items():
            counts[name].append(Counts() if is_pair else metric(gold_clusters, clusters))
        outcomes.append((pair_outcomes if is_pair else judged)(gold, clusters, pack))
        scored = {at for at in gold.pronouns if fold(gold.tokens[at].text) in listed}
        authors += [] if is_pair else authors_verdicts(gold_clusters, clusters, scored)
    totals = {name: sum(own, Counts()) for name, own in counts.items()}
    if not totals["lea"].in_key and not any(outcomes):
        kind = "mentions" if keep_singletons else "clusters of two or more mentions"
        raise InputError(f"the key has no {kind}, so there is nothing to score")
    marked = all(document.pronouns_marked for document in key)
    singletons = "kept" if keep_singletons else "dropped"
    return Scores(
        **totals,
        outcomes=tuple(outcomes) if marked else None,
        authors_pronoun_score=percentage(authors) if marked else None,
        signature=f"diens:{__version__}|match:exact|singletons:{singletons}|language:{pack.code}",
        _by_document=counts,
    )


def asked_pronouns(key: Document, language: Language) -> list[int]:
    """Those that some score counts. GAP's F1 also counts one that refers to neither name."""
    if has_only_pairs(key):
        return [paired_pronoun(key).start]
    return [outcome.position for outcome in judged(key, (), language)]


def aligned(key: Sequence[Document], response: Sequence[Document]) -> list[Document]:
    """The response's documents in the key's order; anything but the same texts is refused."""
    ordered, respelt = counterparts(key, response), 0
    for gold, predicted in zip(key, ordered, strict=True):
        same = [ours == theirs for ours, theirs in zip(gold.words, predicted.words, strict=False)]
        if len(gold.tokens) != len(predicted.tokens):
            raise InputError(
                f"document '{gold.label}' has {len(gold.tokens)} tokens in the key and "
                f"{len(predicted.tokens)} in the response; they first differ at token "
                f"{[*same, False].index(False) + 1}"
            )
        respelt += same.count(False)
    if respelt:
        logger.warning("%d tokens are spelt differently in the key and the response", respelt)
    return ordered
