"""LEA (Moosavi & Strube 2016): the share of each cluster's links found, weighted by its size."""

from math import comb

from diens.document import Clusters
from diens.metrics.counts import Counts, overlaps


def lea(key: Clusters, response: Clusters) -> Counts:
    return Counts(*_resolved(key, response), *_resolved(response, key))


def _resolved(clusters: Clusters, others: Clusters) -> tuple[float, int]:
    resolved = 0.0
    for cluster, shared in zip(clusters, overlaps(clusters, others), strict=True):
        if len(cluster) == 1:  # a self-link, found only by the same singleton
            resolved += any(len(others[index]) == 1 for index in shared)
        else:
            links = sum(comb(size, 2) for size in shared.values())
            resolved += len(cluster) * links / comb(len(cluster), 2)
    return resolved, sum(map(len, clusters))
