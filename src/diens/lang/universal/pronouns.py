"""Find a pack's pronouns, and give each the form that its place asks for."""

from diens.core.spelling import spelt
from diens.document import Document, Role, Span, Token
from diens.lang.context import Mentions
from diens.lang.draft import Draft
from diens.lang.pack import Language
from diens.lang.pronoun_sets import Inflection, PronounSet
from diens.lang.ud import dependents, features, is_personal, of_referent, tagged_role


def roles_of_forms(language: Language) -> dict[str, list[Role]]:
    roles: dict[str, list[Role]] = {}
    for form, role in (spelling for each in language.sets.values() for spelling in each.spellings):
        roles.setdefault(form.lower(), []).append(role)
    return roles


def find_pronouns(document: Document, language: Language) -> dict[int, Role]:
    """The forms of the pack's sets, unless their tags say that they are something else."""
    roles, mentions = roles_of_forms(language), Mentions(document)
    plurals = set(map(spelt, language.settings.plurals))
    found = {}
    for index, token in enumerate(document.tokens):
        form = spelt(token.text)
        if form in roles and is_personal(token):
            number = of_referent(token, "Number")
            if not number and form in plurals:
                number = _number_of(document, mentions.cluster(Span(index, index + 1)))
            if number != "Plur":
                tagged = tagged_role(token)
                found[index] = tagged if tagged and tagged in roles[form] else roles[form][0]
    return found


def _number_of(document: Document, cluster: tuple[Span, ...]) -> str:
    """Singular only if some mention is tagged so, and none is plural or a coordination."""
    numbers = set()
    for start, end in cluster:
        for at, token in enumerate(document.tokens[start:end], start):
            offset = token.parent_offset
            if end - start == 1 or offset == 0 or (offset and not start <= at + offset < end):
                numbers.add(of_referent(token, "Number"))
                below = (each for each in dependents(document, at) if at < each < end)
                further = (it for each in below for it in dependents(document, each))
                numbers |= {"Plur" for it in further if document.tokens[it].upos == "CCONJ"}
    return "Sing" if numbers - {""} == {"Sing"} else "Plur"


def other_persons(document: Document) -> dict[int, Role]:
    """First- and second-person pronouns that stand where one of the third person could."""
    return {
        index: role
        for index, token in enumerate(document.tokens)
        if is_personal(token, ("1", "2"))
        and of_referent(token, "Number") == "Sing"
        and (role := tagged_role(token))
    }


def put_pronoun(draft: Draft, index: int, role: Role, chosen: PronounSet) -> None:
    token = draft.source.tokens[index]
    rows = [each for each in chosen.inflections if each.role == role and each.is_written]
    # Spelling is surer than tags, so they only choose among the rows that have the old word.
    rows = [each for each in rows if spelt(token.text) in each.alike] or rows
    form = max(rows, key=lambda each: _fit(each, token)).form if rows else chosen.form(role)
    draft.put_word(index, form, "pronoun")


def _fit(row: Inflection, token: Token) -> tuple[bool, int]:
    """Whether the token has all of the row's tags, and how many."""
    own = features(token.features.lower())
    met = [
        not set(values.split(",")).isdisjoint(own.get(name, "").split(","))
        for name, values in features(row.tags).items()
    ]
    return all(met), sum(met)
