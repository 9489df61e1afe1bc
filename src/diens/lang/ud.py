"""What Universal Dependencies tags say of a word."""

from diens.document import Document, Role, Token
from diens.lang.context import most_tags_understood, sentence_at

_CASES = {"Nom": Role.SUBJECT, "Gen": Role.POSSESSIVE}


def is_tagged(document: Document) -> bool:
    return most_tags_understood(document, lambda token: token.upos)


def features(tags: str) -> dict[str, str]:
    return dict(each.partition("=")[::2] for each in tags.split("|") if each)


def is_personal(token: Token, persons: tuple[str, ...] = ("3", "")) -> bool:
    """Whether it may be a personal or possessive pronoun of one of these persons, not reflexive."""
    own = features(token.features)
    return (
        token.upos in ("PRON", "DET")
        and "Prs" in own.get("PronType", "Prs")
        and "Reflex" not in own
        and own.get("Person", "") in persons
    )


def is_possessive(token: Token) -> bool:
    return "Poss=Yes" in token.features or token.upos == "DET"


def of_referent(token: Token, feature: str) -> str:
    """A possessive's plain `Number` and `Gender` are often those of what is possessed."""
    own = features(token.features)
    return own.get(f"{feature}[psor]", "" if is_possessive(token) else own.get(feature, ""))


def tagged_role(token: Token) -> Role | None:
    if is_possessive(token):
        return Role.POSSESSIVE
    case = features(token.features).get("Case", "")[:3]
    return _CASES.get(case, Role.OBJECT) if case else None


def dependents(document: Document, head: int) -> list[int]:
    sentence = range(*sentence_at(document, head))
    return [at for at in sentence if at != head and document.tokens[at].parent_offset == head - at]
