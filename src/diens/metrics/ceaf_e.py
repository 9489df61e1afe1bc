"""CEAF-e (Luo 2005): the best one-to-one alignment of clusters, by their Dice similarity."""

from diens.document import Clusters
from diens.metrics.counts import Counts, overlaps


def ceaf_e(key: Clusters, response: Clusters) -> Counts:
    similarity = _best_alignment(key, response) if key and response else 0.0
    return Counts(similarity, len(key), similarity, len(response))


def _best_alignment(key: Clusters, response: Clusters) -> float:
    # Imported here because SciPy would slow the start of every command.
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # The solver matches every row and reads 0 as no edge. So each key cluster also gets a
    # column of its own that stands for no partner, and every weight is raised by 1.
    edges = [(1.0, row, len(response) + row) for row in range(len(key))]
    for row, shared in enumerate(overlaps(key, response)):
        for column, size in shared.items():
            edges.append((1 + 2 * size / (len(key[row]) + len(response[column])), row, column))
    weights, rows, columns = zip(*edges, strict=True)
    graph = csr_matrix((weights, (rows, columns)))
    return float(graph[min_weight_full_bipartite_matching(graph, maximize=True)].sum()) - len(key)
