"""The paper's plain decoding, which a study uses: each word joins one earlier chain."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from diens.core.clusters import tidy_clusters
from diens.model.prediction import Head, Prediction


def decode(heads: Mapping[int, Head], *, by_cluster: bool) -> Prediction:
    candidates = [each.candidates.tolist() for each in heads.values()]
    chances = [each.chances() for each in heads.values()]
    chains = link_words(list(heads), candidates, chances, by_cluster=by_cluster)
    return Prediction(tidy_clusters([heads[at].span for at in own] for own in chains), tuple(heads))


def link_words(
    words: Sequence[int],
    candidates: Sequence[Sequence[int]],
    probabilities: Sequence[Sequence[float]],
    *,
    by_cluster: bool,
) -> list[list[int]]:
    """Link each word, left to right. A word's probabilities start with that of no antecedent.

    The loss rewards the sum over all right antecedents, so a word in a long chain spreads its
    probability thinly. `by_cluster` compares those sums; otherwise the best single one counts.
    """
    first: dict[int, int] = {}  # of each word's chain
    chains: dict[int, list[int]] = defaultdict(list)
    for word, earlier, (alone, *linked) in zip(words, candidates, probabilities, strict=True):
        support = {word: alone}
        for candidate, probability in zip(earlier, linked, strict=True):
            if candidate < word:
                held = support.get(first[candidate], 0)
                support[first[candidate]] = (
                    held + probability if by_cluster else max(held, probability)
                )
        first[word] = max(support, key=support.__getitem__)
        chains[first[word]].append(word)
    return [chain for chain in chains.values() if len(chain) > 1]
