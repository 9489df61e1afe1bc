"""The encoder reads a new pronoun, declared or found, as one that the model was trained on."""

from collections.abc import Iterable, Mapping, Sequence

from diens.document import Role
from diens.model.card import Card
from diens.rewrite.pronoun_sets import PronounSet, pronoun_sets
from diens.rewrite.spelling import capitalise, is_placeholder


def read_as(
    words: Sequence[str], card: Card, declared: Iterable[PronounSet], found: Mapping[int, Role]
) -> list[str]:
    known = _known_sets(card)
    familiar = {form for each in known for form in each.forms}
    roles: dict[str, list[Role]] = {}
    other_forms: dict[str, str] = {}  # English hers and herself
    for each in declared:
        pairs = zip(each.forms[len(Role) :], known[0].forms[len(Role) :], strict=False)
        other_forms |= {_spelt(form): other for form, other in pairs if form not in familiar}
        for role in Role:
            roles.setdefault(_spelt(each.form(role)), []).append(role)

    def read(position: int, word: str) -> str:
        own = [found[position]] if position in found else []
        if (told := roles.get(_spelt(word))) and not set(own) & set(told):
            own = told
        if not own and _spelt(word) in other_forms:
            return other_forms[_spelt(word)]
        if not own or _spelt(word) in familiar:
            return word
        other = _stand_in(own, known)
        return capitalise(other) if word[0].isupper() and not is_placeholder(other) else other

    return [read(position, word) for position, word in enumerate(words)]


def _spelt(word: str) -> str:
    return word.lower().replace("’", "'")


def _known_sets(card: Card) -> list[PronounSet]:
    """The sets of its training text: first those without a gender, and with a form per role."""
    sets = pronoun_sets(card.language)
    if card.any_pronoun:
        added = [each for each in sets.values() if each.kind == "neutral"]
    else:
        added = [sets[name] for name in card.trained_on.split("+") if name in sets]
    added.sort(key=lambda each: -len(set(each.forms)))
    return added + [each for each in sets.values() if each.kind == "gendered"]


def _stand_in(roles: list[Role], known: list[PronounSet]) -> str:
    """A form that serves all these roles, as *haar* is both object and possessive."""
    fitting = (each for each in known if len({each.form(role) for role in roles}) == 1)
    return next(fitting, known[0]).form(roles[0])
