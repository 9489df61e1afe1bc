"""B³ (Bagga & Baldwin 1998): per mention, the share of its cluster that is right."""

from diens.document import Clusters
from diens.metrics.counts import Counts, overlaps


def b_cubed(key: Clusters, response: Clusters) -> Counts:
    return Counts(*_resolved(key, response), *_resolved(response, key))


def _resolved(clusters: Clusters, others: Clusters) -> tuple[float, int]:
    resolved = sum(
        size**2 / len(cluster)
        for cluster, shared in zip(clusters, overlaps(clusters, others), strict=True)
        for size in shared.values()
    )
    return resolved, sum(map(len, clusters))
