"""GAP's task (Webster et al. 2018): for each of two names, does the pronoun refer to it?"""

from diens.core.clusters import PAIRED
from diens.corpus.heads import head_of
from diens.document import Cluster, Clusters, Document, Span
from diens.lang import Language
from diens.metrics.counts import Counts
from diens.metrics.pronoun_score import Outcome


def pair_counts(key: Document, response: Clusters, language: Language) -> Counts:
    """A name is chosen if a mention in the pronoun's cluster has its head within that name."""
    _, names, linked = _question(key, response)
    heads = {head_of(key, span, language) for span in linked}
    chosen = [corefers for name, corefers in names.items() if heads.intersection(range(*name))]
    return Counts(sum(chosen), sum(names.values()), sum(chosen), len(chosen))


def pair_outcomes(key: Document, response: Clusters, language: Language) -> tuple[Outcome, ...]:
    """The person is right if the pronoun's cluster has that name, and not the other.

    A person's other mentions have no labels, so the nearest antecedent cannot be judged. One that
    spells a longer or shorter form of only one name stands for that name.
    """
    pronoun, names, linked = _question(key, response)
    right = next((name for name, corefers in names.items() if corefers), None)
    if right is None:
        return ()
    spelt = {name: set(key.text(name).split()) for name in names}
    chosen = {}
    for span in linked:
        head, words = head_of(key, span, language), set(key.text(span).split())
        meant = [name for name in names if name.start <= head < name.end]
        if not meant and all(word[0].isupper() for word in words):
            meant = [name for name, own in spelt.items() if own <= words or words <= own]
        if len(meant) == 1:
            chosen[meant[0]] = span
    wrong = next((span for name, span in chosen.items() if not names[name]), None)
    others = (span for span in linked if not key.tokens[span.start].role)
    shown = wrong or chosen.get(right) or next(others, None)
    is_exact, is_right = right in linked, right in chosen and not wrong
    return (Outcome(pronoun.start, is_exact, is_exact and is_right, right, shown, is_right),)


def paired_pronoun(key: Document) -> Span:
    [at] = [at for at, token in enumerate(key.tokens) if PAIRED in token.features]
    return Span(at, at + 1)


def _question(key: Document, response: Clusters) -> tuple[Span, dict[Span, bool], Cluster]:
    """The pronoun, whether it refers to each name, and its predicted cluster."""
    pronoun = paired_pronoun(key)
    names = {span: pronoun in own for own in key.clusters for span in own if span != pronoun}
    return pronoun, names, next((cluster for cluster in response if pronoun in cluster), ())
