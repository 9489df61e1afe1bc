"""Pronoun sets, read from `resources/<language>/pronouns.csv`."""

from dataclasses import dataclass
from functools import cache

from diens.document import Role
from diens.errors import InputError
from diens.files import RESOURCES
from diens.rewrite.tables import read_table

KINDS = ("gendered", "neutral", "neopronoun", "delexicalised")


@dataclass(frozen=True, slots=True)
class PronounSet:
    """The three forms by which a person is referred to; `kind` is one of `KINDS`."""

    name: str
    subject: str
    object: str
    possessive: str
    kind: str

    @property
    def forms(self) -> tuple[str, ...]:
        return tuple(map(self.form, Role))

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
    if len(forms) != len(Role) or any(form.split() != [form] for form in forms):
        raise InputError(
            f"pronoun set {spec!r} must be three single words: subject/object/possessive"
        )
    for each in known.values():
        if tuple(forms) == each.forms:
            return each
    return PronounSet(spec, forms[0], forms[1], forms[2], "neopronoun")


@cache
def _read_sets(language: str) -> tuple[PronounSet, ...]:
    languages = sorted(path.parent.name for path in RESOURCES.glob("*/pronouns.csv"))
    if language not in languages:
        raise InputError(f"unknown language {language!r}; use {', '.join(languages)}")
    columns = {"name": None, "subject": None, "object": None, "possessive": None, "kind": KINDS}
    return tuple(PronounSet(*row) for row in read_table(language, "pronouns", columns))
