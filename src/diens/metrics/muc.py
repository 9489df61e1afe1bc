"""MUC (Vilain et al. 1995): the links needed to connect each cluster."""

from diens.document import Clusters
from diens.metrics.counts import Counts, overlaps


def muc(key: Clusters, response: Clusters) -> Counts:
    found = sum(shared.total() - len(shared) for shared in overlaps(key, response))
    return Counts(found, _links(key), found, _links(response))


def _links(clusters: Clusters) -> int:
    return sum(len(cluster) - 1 for cluster in clusters)
