"""Pronoun sets, read from a pack's `pronouns.csv` and `forms.csv`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from diens.core.spelling import spelt
from diens.document import Role
from diens.errors import InputError
from diens.formats.text import composed
from diens.lang.tables import Shape, read_table

KINDS = ("gendered", "neutral", "neopronoun", "delexicalised")
VARIANT = "variant"
_REFLEXIVE = ("self", "selves", "zelf")
_FORM = Shape(r"[^?]+", "a word, or an empty cell for the set's main form")
_TAG = r"[a-z]+(\[[a-z]+\])?=\w+(,\w+)*"
_TAGS = Shape(rf"{VARIANT}|{_TAG}(\|{_TAG})*", f"tags such as Case=Dat|Number=Sing, or {VARIANT}")


class Inflection(NamedTuple):
    """A set's form for a role and some tags. `alike` are all sets' forms for the same."""

    role: Role
    tags: str
    form: str
    alike: tuple[str, ...]

    @property
    def is_written(self) -> bool:
        """A variant is only found."""
        return self.tags != VARIANT


@dataclass(frozen=True, slots=True)
class PronounSet:
    """The forms by which a person is referred to; `kind` is one of `KINDS`."""

    name: str
    subject: str
    object: str
    possessive: str
    kind: str
    independent: str = ""  # as *hers*; this and the next only where a pack has `more_forms`
    reflexive: str = ""
    # Only where a pack has `forms.csv`. The three main forms come first, without tags.
    inflections: tuple[Inflection, ...] = field(default=(), repr=False, kw_only=True)

    @property
    def spellings(self) -> list[tuple[str, Role]]:
        """Every word by which it is found, with its role."""
        inflected = [(each.form, each.role) for each in self.inflections]
        return list(dict.fromkeys(inflected or [(self.form(role), role) for role in Role]))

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


def read_sets(path: Path, more_forms: Sequence[str]) -> dict[str, PronounSet]:
    names = ("name", *map(str, Role), *more_forms, "kind")
    rows = read_table(path, dict.fromkeys(names) | {"kind": KINDS})
    sets = {row[0]: PronounSet(row[0], row[1], row[2], row[3], row[-1], *row[4:-1]) for row in rows}
    if not any(each.kind == "gendered" for each in sets.values()):
        raise InputError("needs a set of the kind gendered, from which gaps are measured", path)
    return sets


def inflected(sets: dict[str, PronounSet], path: Path) -> dict[str, PronounSet]:
    """With the further forms of this table, which has a column per set."""
    columns: dict[str, Sequence[str] | Shape] = {"role": tuple(Role), "tags": _TAGS}
    columns |= dict.fromkeys(sets, _FORM)
    rows = [[role, "", *[""] * len(sets)] for role in Role]
    rows += read_table(path, columns, optional=sets, has_key=False)
    found: dict[str, list[Inflection]] = {name: [] for name in sets}
    for role, tags, *cells in rows:
        own = zip(cells, sets.values(), strict=True)
        forms = tuple(cell or each.form(Role(role)) for cell, each in own)
        for name, form in zip(sets, forms, strict=True):
            found[name].append(Inflection(Role(role), tags, form, forms))
    return {name: replace(each, inflections=tuple(found[name])) for name, each in sets.items()}


def find_set(spec: str, known: Mapping[str, PronounSet], more: Sequence[str]) -> PronounSet:
    spec = composed(spec)  # as the words of a text are
    if spec in known:
        return known[spec]
    if "/" not in spec:
        raise InputError(
            f"unknown pronoun set {spec!r}; use one of {', '.join(known)}, "
            "or give forms as subject/object/possessive"
        )
    forms = [form.strip() for form in spec.split("/")]
    said = [spelt(form) for form in forms]
    for each in known.values():  # as people say it: they/them, she/her/hers, they/their/them
        plural = [each.reflexive.removesuffix("f") + "ves"]  # themselves
        if each.subject in said and Counter(said) <= Counter([*each.forms, *plural]):
            return each
    if len(forms) not in (3, 3 + len(more)) or any(form.split() != [form] for form in forms):
        raise InputError(
            f"pronoun set {spec!r} must be three single words: subject/object/possessive"
            + (f"; or five, with {'/'.join(more)}" if more else "")
        )
    for each in known.values():
        if tuple(forms) == each.forms[: len(forms)]:
            return each
    if misplaced := _misplaced(said, known.values()):
        raise InputError(
            f"in the pronoun set {spec!r}, {misplaced}; give the forms in the order "
            + "/".join(("subject", "object", "possessive", *more)[: len(forms)])
        )
    return PronounSet(spec, forms[0], forms[1], forms[2], "neopronoun", *forms[3:])


def _misplaced(forms: Sequence[str], known: Iterable[PronounSet]) -> str:
    """Which form stands in another's place, if that shows: it would give *them job*."""
    # A neopronoun's form may have another role in another set, so it tells only beside its subject.
    telling = [each for each in known if each.is_established or each.subject == forms[0]]
    for place, (form, role) in enumerate(zip(forms, Role, strict=False)):
        sets = [each for each in telling if form in each.forms]
        fits = any((form, role) in each.spellings for each in sets)
        # An object may be spelt as the subject (die/die/diens), or as a new set's possessive.
        is_new = not any(each.is_established for each in sets)
        fits |= place == 1 and (form == forms[0] or (form == forms[2] and is_new))
        is_longer = place < 2 and form == forms[2] + "s"  # fae/faers/faer
        if (sets and not fits) or is_longer or form.endswith(_REFLEXIVE):
            return f"{form!r} is not the {role}"
    return f"{forms[3]!r} comes too early" if forms[3:] and forms[3].endswith(_REFLEXIVE) else ""
