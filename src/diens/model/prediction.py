"""What a model says of one document. Free of torch."""

from dataclasses import dataclass

from diens.document import Clusters


@dataclass(frozen=True)
class Prediction:
    clusters: Clusters
    kept: tuple[int, ...] | None  # the words that the pruner let through; None if not known
