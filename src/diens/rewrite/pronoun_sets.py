"""Pronoun sets, read from `resources/<language>/pronouns.csv`."""

from dataclasses import dataclass
from functools import cache

from diens.document import Role
from diens.errors import InputError
from diens.files import RESOURCES
from diens.rewrite.tables import read_table

KINDS = ("gendered", "neutral", "neopronoun", "delexicalised")
_MORE_FORMS = {"en": ("independent", "reflexive")}


@dataclass(frozen=True, slots=True)
class PronounSet:
    """The forms by which a person is referred to; `kind` is one of `KINDS`."""

    name: str
    subject: str
    object: str
    possessive: str
    kind: str
    independent: str = ""  # as *hers*; this and the next are for English
    reflexive: str = ""

    @property
    def forms(self) -> tuple[str, ...]:
        return (*map(self.form, Role), *filter(None, (self.independent, self.reflexive)))

    @property
    def is_established(self) -> bool:
        return self.kind in ("gendered", "neutral")

    def form(self, role: Role) -> str:
        if role == Role.SUBJECT:
            return self.subject
        return self.object if role == Role.OBJECT else self.possessive


def pronoun_sets(language: str = "nl") -> dict[str, PronounSet]:
    """The sets that have a name, in the order of their table."""
    return {each.name: each for each in _read_sets(language)}


def neopronoun_sets(language: str = "nl") -> list[PronounSet]:
    """Those that the test set `unseen` draws from."""
    return [each for each in _read_sets(language) if each.kind == "neopronoun"]


def pronoun_set(spec: str, language: str = "nl") -> PronounSet:
    """The set with this name (`die`) or these forms (`xe/xem/xeer`)."""
    known = pronoun_sets(language)
    if spec in known:
        return known[spec]
    if "/" not in spec:
        raise InputError(
            f"unknown pronoun set {spec!r}; use one of {', '.join(known)}, "
            "or give forms as subject/object/possessive"
        )
    forms = spec.split("/")
    more = _MORE_FORMS.get(language, ())
    if len(forms) not in (3, 3 + len(more)) or any(form.split() != [form] for form in forms):
        raise InputError(
            f"pronoun set {spec!r} must be three single words: subject/object/possessive"
            + (f"; or five, with {'/'.join(more)}" if more else "")
        )
    for each in known.values():
        if tuple(forms) == each.forms[: len(forms)]:
            return each
    return PronounSet(spec, forms[0], forms[1], forms[2], "neopronoun", *forms[3:])


@cache
def _read_sets(language: str) -> tuple[PronounSet, ...]:
    languages = sorted(path.parent.name for path in RESOURCES.glob("*/pronouns.csv"))
    if language not in languages:
        raise InputError(f"unknown language {language!r}; use {', '.join(languages)}")
    names = ("name", *Role, *_MORE_FORMS.get(language, ()), "kind")
    rows = read_table(language, "pronouns", dict.fromkeys(names) | {"kind": KINDS})
    return tuple(PronounSet(**dict(zip(map(str, names), row, strict=True))) for row in rows)
