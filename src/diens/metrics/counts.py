"""What the cluster metrics share: counts that add up over documents, and cluster overlaps."""

from collections import Counter
from dataclasses import dataclass

from diens.document import Clusters


@dataclass(frozen=True)
class Counts:
    """Numerators and denominators. As in the reference scorer, 0/0 is 0."""

    recalled: float = 0
    in_key: float = 0
    precise: float = 0
    in_response: float = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.recalled + other.recalled,
            self.in_key + other.in_key,
            self.precise + other.precise,
            self.in_response + other.in_response,
        )

    @property
    def precision(self) -> float:
        return 100 * self.precise / self.in_response if self.in_response else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.recalled / self.in_key if self.in_key else 0.0

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


def overlaps(clusters: Clusters, others: Clusters) -> list[Counter[int]]:
    """For each cluster, how many mentions it shares with each of `others`, by index."""
    owner = {span: index for index, other in enumerate(others) for span in other}
    return [Counter(owner[span] for span in cluster if span in owner) for cluster in clusters]
