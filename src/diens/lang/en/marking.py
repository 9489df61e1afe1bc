"""Which tokens are third-person singular pronouns, and in which role. Tags are optional."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from diens.core.spelling import fold, has_word
from diens.document import Cluster, Document, Role, Span
from diens.lang import Language, load_language
from diens.lang.en.text import Text
from diens.lang.tables import by_form, read_lists

_WORDS = read_lists(Path(__file__).with_name("marking.yaml"))
_OTHER_PERSONS = by_form(read_lists(Path(__file__).with_name("other_persons.yaml")).roles)


def find_pronouns(document: Document, language: Language) -> dict[int, Role]:
    """*He* and *she* always; a neopronoun if it is a mention; *they* if that is one person."""
    text, roles, kinds = Text(document), *_forms()
    found = {}
    for index, form in enumerate(text.forms):
        if form not in roles:
            continue
        cluster = text.mentions.cluster(Span(index, index + 1))
        may_be_plural = kinds[form] == "neutral" or form == "em"
        if kinds[form] == "gendered" or (
            _is_one_person(text, cluster) if may_be_plural else cluster
        ):
            possessive = len(roles[form]) > 1 and precedes_its_noun(text, index)
            found[index] = Role.POSSESSIVE if possessive else roles[form][0]
    return found


def other_persons(document: Document) -> dict[int, Role]:
    """First- and second-person pronouns that stand where one of the third person could."""
    forms = map(fold, document.words)
    return {at: _OTHER_PERSONS[form] for at, form in enumerate(forms) if form in _OTHER_PERSONS}


def precedes_its_noun(text: Text, index: int) -> bool:
    """*Her book* and *his book*, against *saw her* and *it is his*."""
    following = [at for at in text.following(index)[:9] if text.forms[at] not in "\"'“``"]
    if not following or not has_word(text.forms[following[0]]):
        return False
    if text.mentions.opens_phrase(index) and text.forms[following[0]] != "and":
        return True
    if text.forms[index] == "her" and text.tokens[index].tag in ("PRP", "PRP$"):
        return text.tags[index] == "PRP$"
    after = text.forms[following[0]]
    return (text.tags[index] == "PRP$" and after == "or") or after not in _WORDS.after_an_object


def _is_one_person(text: Text, cluster: Cluster) -> bool:
    """More of its mentions are names or singular pronouns than coordinations or plural ones."""
    kinds, balance = _forms()[1], 0
    for start, end in cluster:
        forms, words = text.forms[start:end], [token.text for token in text.tokens[start:end]]
        if _WORDS.plural.intersection(forms) and (len(forms) == 1 or "and" in forms):
            balance -= 1
        elif len(forms) == 1 and forms[0] in kinds.keys() | _WORDS.singular:
            balance += forms[0] in _WORDS.singular or (
                kinds[forms[0]] != "neutral" and forms[0] != "em"
            )
        elif forms[0] != "the" and all(word[0].isupper() or not has_word(word) for word in words):
            balance += text.tags[end - 1] not in ("NNS", "NNPS", "NN", "PRP", "PRP$", "DT", "CD")
    return balance > 0


@cache
def _forms() -> tuple[dict[str, list[Role]], dict[str, str]]:
    """Each form's roles, and its kind of set. A reflexive is an object, and *hers* a possessive."""
    roles: dict[str, list[Role]] = defaultdict(list)
    kinds = {}
    for each in load_language("en").sets.values():
        for form, role in zip(each.forms, (*Role, Role.POSSESSIVE, Role.OBJECT), strict=True):
            if each.kind != "delexicalised" and role not in roles[form]:
                roles[form].append(role)
                kinds[form] = each.kind
    return {**roles, "themselves": [Role.OBJECT]}, {**kinds, "themselves": "neutral"}
