"""Choose a pronoun set for each marked pronoun, and put it in."""

import hashlib
from collections.abc import Callable

from diens.document import Document
from diens.errors import InputError
from diens.lang import Language
from diens.lang.context import Mentions
from diens.lang.draft import Draft
from diens.lang.pronoun_sets import PronounSet

KEEP = "keep"
UNSEEN = "unseen"
KINDS_DRAWN = {UNSEEN: ("neopronoun",), "mixed": ("gendered", "neutral", "neopronoun")}
DRAWS = ("entity", "token", "form")

Chooser = Callable[[int], PronounSet]


def chooser(
    document: Document, spec: str, language: Language, seed: int, draw: str
) -> Chooser | None:
    """From a pronoun's position to its new set; None if pronouns are kept."""
    if draw not in DRAWS:
        raise InputError(f"unknown draw {draw!r}; use {' or '.join(DRAWS)}")
    if spec == KEEP:
        return None
    if spec in KINDS_DRAWN:
        if not (sets := language.sets_of(*KINDS_DRAWN[spec])):
            raise InputError(f"{language.name} has no neopronoun set for '{spec}' to draw from")
        return _drawing(document, sets, seed, draw)
    chosen = language.pronoun_set(spec)
    return lambda _: chosen


def swap_pronouns(draft: Draft, choose: Chooser, language: Language) -> None:
    for index, role in draft.source.pronouns.items():
        language.grammar.put_pronoun(draft, index, role, choose(index))


def entity_keys(document: Document, *, per_entity: bool) -> dict[int, int]:
    """For each pronoun, the position of its entity's first pronoun; or else its own.

    Unlike a cluster's number, that stays when clusters are reordered or singletons dropped.
    """
    mentions = Mentions(document)
    first_pronoun: dict[int, int] = {}
    keys = {}
    for index in document.pronouns:
        entity = mentions.entity(index) if per_entity else None
        keys[index] = index if entity is None else first_pronoun.setdefault(entity, index)
    return keys


def _drawing(document: Document, sets: list[PronounSet], seed: int, draw: str) -> Chooser:
    keys, roles = entity_keys(document, per_entity=draw == "entity"), document.pronouns

    def choose(index: int) -> PronounSet:
        candidates = sets
        if draw == "form":  # a form that two sets share is no likelier than another
            candidates = list({each.form(roles[index]): each for each in sets}.values())
        digest = hashlib.sha256(f"{seed}\n{document.label}\n{keys[index]}".encode()).digest()
        return candidates[int.from_bytes(digest) % len(candidates)]

    return choose
