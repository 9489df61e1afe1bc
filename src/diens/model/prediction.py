"""What a model says of one document. Free of torch."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from diens.document import Clusters, Role, Span

if TYPE_CHECKING:
    from numpy import float32, int64
    from numpy.typing import NDArray

CITED = "cited"  # a pronoun that is named, not used
# Of the words of a person's name. An epithet is the noun before it: *goalkeeper* Lily Fenn.
NAME_CLASSES = ("other", "first", "further", "title", "epithet")
PRONOUN_CLASSES = ("other", CITED, *Role)  # a role is for the third person singular


@dataclass(frozen=True)
class Prediction:
    clusters: Clusters
    kept: tuple[int, ...] | None  # the words that the pruner let through; None if not known


@dataclass(frozen=True)
class Head:
    """A word that the pruner let through, and the mention that it would be the head of."""

    span: Span
    score: float  # the log-odds that it corefers with anything; 0 without a pruner
    candidates: "NDArray[int64]"
    scores: "NDArray[float32]"  # of each candidate, against 0 for no antecedent

    def chances(self) -> list[float]:
        """Of no antecedent, and then of each candidate."""
        scores = [0, *self.scores.tolist()]
        best = max(scores)
        odds = [math.exp(each - best) for each in scores]
        total = sum(odds)
        return [each / total for each in odds]


@dataclass(frozen=True)
class WordClasses:
    """Chances, for each word."""

    name: "NDArray[float32]"  # [words, NAME_CLASSES]
    pronoun: "NDArray[float32]"  # [words, PRONOUN_CLASSES]
    person: "NDArray[float32]"  # [words], that a mention which it heads is of one person


@dataclass(frozen=True)
class Evidence:
    """A model's scores before anything is decided. All are by a word's position."""

    heads: dict[int, Head] = field(default_factory=dict)
    new_pronouns: dict[int, Role] = field(default_factory=dict)
    words: WordClasses | None = None  # of a model that has a word head
