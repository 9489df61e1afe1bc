"""Choose a pronoun set for each marked pronoun, and put it in."""

import hashlib
from collections.abc import Callable

from diens.document import Document
from diens.errors import InputError
from diens.rewrite.context import Mentions
from diens.rewrite.draft import Draft
from diens.rewrite.pronoun_sets import PronounSet, pronoun_set, pronoun_sets

KEEP = "keep"
UNSEEN = "unseen"
DRAWS = ("entity", "token")

Chooser = Callable[[int], PronounSet]


def chooser(document: Document, spec: str, language: str, seed: int, draw: str) -> Chooser | None:
    """From a pronoun's position to its new set; None if pronouns are kept."""
    if draw not in DRAWS:
        raise InputError(f"unknown draw {draw!r}; use {' or '.join(DRAWS)}")
    if spec == KEEP:
        return None
    if spec == UNSEEN:
        return _drawing(document, language, seed, per_entity=draw == "entity")
    chosen = pronoun_set(spec, language)
    return lambda _: chosen


def swap_pronouns(draft: Draft, choose: Chooser) -> None:
    for index, role in draft.source.pronouns.items():
        draft.put_word(index, choose(index).form(role), "pronoun")


def _drawing(document: Document, language: str, seed: int, *, per_entity: bool) -> Chooser:
    candidates = [each for each in pronoun_sets(language).values() if each.kind == "neopronoun"]
    mentions = Mentions(document)
    # An entity goes by its first pronoun: unlike a cluster's number, that position stays the
    # same when clusters are reordered or singletons are dropped.
    first_pronoun: dict[int, int] = {}
    keys = {}
    for index in document.pronouns:
        entity = mentions.entity(index) if per_entity else None
        keys[index] = index if entity is None else first_pronoun.setdefault(entity, index)

    def choose(index: int) -> PronounSet:
        digest = hashlib.sha256(f"{seed}\n{document.label}\n{keys[index]}".encode()).digest()
        return candidates[int.from_bytes(digest) % len(candidates)]

    return choose
