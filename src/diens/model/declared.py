"""Declared pronouns: the encoder reads each as a pronoun that the model was trained on."""

from collections.abc import Iterable, Sequence

from diens.document import Role
from diens.model.card import Card
from diens.rewrite.pronoun_sets import PronounSet, pronoun_sets
from diens.rewrite.spelling import capitalise, is_placeholder


def stand_ins(declared: Iterable[PronounSet], card: Card) -> dict[str, str]:
    """From each declared form to the word that is read in its place."""
    known = _known_sets(card)
    familiar = {form for each in known for form in each.forms}
    roles: dict[str, list[Role]] = {}
    for each in declared:
        for role in Role:
            roles.setdefault(each.form(role).lower(), []).append(role)
    return {form: _stand_in(own, known) for form, own in roles.items() if form not in familiar}


def read_as(words: Sequence[str], stand_ins: dict[str, str]) -> list[str]:
    def read(word: str) -> str:
        other = stand_ins.get(word.lower().replace("’", "'"))
        if other is None:
            return word
        return capitalise(other) if word[0].isupper() and not is_placeholder(other) else other

    return list(map(read, words))


def _known_sets(card: Card) -> list[PronounSet]:
    """The sets of its training text; first those that suggest no gender."""
    sets = pronoun_sets()
    if card.any_pronoun:
        names = [name for name, each in sets.items() if each.kind == "neutral"]
    else:
        names = [name for name in card.trained_on.split("+") if name in sets]
    return [sets[name] for name in names] + [s for s in sets.values() if s.kind == "gendered"]


def _stand_in(roles: list[Role], known: list[PronounSet]) -> str:
    """A form that serves all these roles, as *haar* is both object and possessive."""
    fitting = (each for each in known if len({each.form(role) for role in roles}) == 1)
    return next(fitting, known[0]).form(roles[0])
