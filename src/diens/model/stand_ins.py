"""The encoder reads a new pronoun, declared or found, as what the model was trained on."""

from collections.abc import Iterable, Mapping, Sequence

from diens.core.spelling import capitalise, is_placeholder
from diens.document import Role
from diens.formats.text import composed
from diens.lang import Language
from diens.lang.pronoun_sets import PronounSet
from diens.model.card import Card

# A word, or several whose embeddings are averaged: between the gendered sets lies no gender.
Reading = str | tuple[str, ...]


def read_as(
    words: Sequence[str],
    card: Card,
    language: Language,
    declared: Iterable[PronounSet],
    found: Mapping[int, Role],
) -> list[Reading]:
    gendered, added = language.sets_of("gendered"), _added_sets(card, language)
    ending = language.settings.reflexive_ending  # the finder knows such a form as an object
    familiar = {form for each in (*gendered, *added) for form in each.forms}
    familiar |= {one.form for each in (*gendered, *added) for one in each.inflections}
    # With a form per role, if there is such a set.
    read = gendered if _blends(card) or not added else [max(added, key=lambda s: len(set(s.forms)))]
    slots: dict[str, list[int]] = {}  # places in a set's forms
    for each in declared:
        for slot, form in enumerate(each.forms):
            slots.setdefault(_spelt(form), []).append(slot)
        for one in each.inflections:
            slots.setdefault(one.form, []).append(list(Role).index(one.role))

    def reading(position: int, word: str) -> Reading:
        own = [list(Role).index(found[position])] if position in found else []
        if own and read[0].reflexive and _spelt(word).endswith(ending):
            own = [read[0].forms.index(read[0].reflexive)]
        if (told := slots.get(_spelt(word))) and not set(own) & set(told):
            own = sorted(set(told))
        if not own or _spelt(word) in familiar:
            return word
        forms = [each.forms[slot] for slot in own for each in read]
        cased = [capitalise(f) if word[0].isupper() and not is_placeholder(f) else f for f in forms]
        return cased[0] if len(set(cased)) == 1 else tuple(cased)

    return [reading(position, word) for position, word in enumerate(words)]


def _spelt(word: str) -> str:
    return composed(word).lower().replace("’", "'")


def _added_sets(card: Card, language: Language) -> list[PronounSet]:
    """Those that debiasing put into its training text."""
    if card.any_pronoun:
        return language.sets_of("neutral")
    return [language.sets[name] for name in card.trained_on.split("+") if name in language.sets]


def _blends(card: Card) -> bool:
    if card.any_pronoun:
        return card.any_pronoun.stand_in == "blend"
    return card.continual and card.trained_on != "delex"  # else it may not know the gendered sets
