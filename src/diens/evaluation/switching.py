"""Test sets in which one or two people get another pronoun set, and all else stays."""

from collections.abc import Iterable
from dataclasses import replace

from diens.core.clusters import has_only_pairs
from diens.document import Cluster, Document
from diens.evaluation.naming import named_people, pronouns_of
from diens.lang import Language
from diens.rewrite import Rewritten, rewrite
from diens.rewrite.pronouns import KINDS_DRAWN, chooser


def switched(
    document: Document,
    pronouns: str,
    language: Language,
    count: int = 1,
    seed: int = 0,
    named: Iterable[Cluster] | None = None,
) -> Rewritten:
    """Give one set to the `count` named people who have the most pronouns.

    Only their pronouns stay marked, and so only those are scored; none, if the document has too
    few such people. With `keep`, this is the same test as it was written.
    """
    named = named_people(document, language) if named is None else named
    ranked = sorted((pronouns_of(each, document) for each in named), key=lambda o: (-len(o), o))
    chosen = list(filter(None, ranked))[:count]
    # Of a pair's people one pronoun is labelled, so their others could not follow.
    is_possible = len(chosen) == count and not has_only_pairs(document)
    kept = {at for own in chosen for at in own} if is_possible else set()
    tokens = tuple(
        replace(token, role=None) if token.role and at not in kept else token
        for at, token in enumerate(document.tokens)
    )
    source = replace(document, tokens=tokens)
    if kept and pronouns in KINDS_DRAWN:  # one draw, which they share
        draw = chooser(source, pronouns, language, seed, "entity")
        assert draw
        pronouns = draw(min(kept)).name
    return rewrite(
        source, pronouns, language=language, keep_names=True, keep_nouns=True, keep_address=True
    )
