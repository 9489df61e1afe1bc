"""Which pronouns a text uses, and who uses them, as a user says it."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from diens.core.spelling import fold, has_word
from diens.errors import InputError
from diens.lang import Language
from diens.lang.lexicon import lexicon
from diens.lang.pronoun_sets import PronounSet
from diens.text.tokens import tokenise

Declared = str | Sequence[str] | Mapping[str, str]
Sets = tuple[PronounSet, ...]
BY_NAME = PronounSet("name", "<NAME>", "<NAME>", "<NAME>", "neutral")  # no pronoun is theirs


@dataclass(frozen=True)
class Declarations:
    sets: Sets = ()  # every word that is so spelt is read as a pronoun
    people: tuple[tuple[str, Sets], ...] = ()  # a name without sets only says that it is one
    others: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of those in a table
    former: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def names_of(self, name: str) -> tuple[str, ...]:
        return name, *self.others.get(name, ()), *self.former.get(name, ())

    @classmethod
    def of(cls, given: Declared, language: Language, *, needs_both: bool = False) -> "Declarations":
        """In a list, `Sam=die/diens` is a person's."""
        if isinstance(given, Mapping):
            pairs = [(checked_name(name), spec) for name, spec in given.items()]
        else:
            items = [given] if isinstance(given, str) else given
            pairs = [name_and_set(each, needs_both=needs_both) for each in items]
        if needs_both and not pairs:
            raise InputError("name someone to check, as Sam=they/them")
        parsed = [(name, sets_said(spec, language)) for name, spec in pairs]
        sets = dict.fromkeys(each for _, own in parsed for each in own if each != BY_NAME)
        people: dict[str, Sets] = {}
        for name, own in parsed:  # someone who is named twice uses both
            people[name] = (*people.get(name, ()), *own)
        return cls(tuple(sets), tuple((name, own) for name, own in people.items() if name))


def name_and_set(given: str, *, needs_both: bool = False) -> tuple[str, str]:
    name, equals, spec = given.rpartition("=")
    if needs_both and not (equals and spec.strip()):
        raise InputError(f"expected a name and a set, as Sam=they/them, not {given!r}")
    return checked_name(name) if equals else "", spec


def checked_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not has_word(tidy) or any(unicodedata.category(each) == "Cc" for each in tidy):
        raise InputError(f"{name!r} is not a name")
    return tidy


def sets_said(spec: str, language: Language) -> Sets:
    """One set; or several, as in *she/they*. The first is preferred."""
    if (spec := spec.strip()).lower() == BY_NAME.name:
        return (BY_NAME,)
    spec = spec.lower() if spec.lower() in language.sets else spec
    try:
        sets: Sets = (language.pronoun_set(spec),)
    except InputError:
        if not (sets := _several(spec, language)):
            raise
    else:  # xe/ze/ey
        subjects = {each.subject: each for each in reversed(language.sets.values())}
        if len(set(sets[0].forms)) == 3 and all(form in subjects for form in sets[0].forms):
            sets = tuple(subjects[form] for form in sets[0].forms)
    for form in (form for each in sets for form in each.forms):
        letters = fold(form).replace("'", "")  # a declared form is not cut at its apostrophe
        if len(tokenise(letters, language=language).places) != 1:  # it would never match
            raise InputError(f"the declared pronoun {form!r} is not one word")
    return sets


def _several(spec: str, language: Language) -> Sets:
    """As in *she/he/they* and *she/her/they/them*; none if that is not what it says."""
    known = [lexicon(language).forms.get(fold(form.strip())) for form in spec.split("/")]
    forms = [each for each in known if each]
    if len(known) < 2 or len(forms) < len(known) or "subject" not in forms[0].slots:
        return ()
    owners = [[each for each in language.sets.values() if each in form.sets] for form in forms]
    if len(forms) == 2:
        return _combined(owners[0][0], owners[1], forms[1].slots)
    sets: list[PronounSet] = []
    for form, own in zip(forms, owners, strict=True):
        if not sets or sets[-1] not in own:
            if "subject" not in form.slots:
                return ()
            sets.append(own[0])
    return tuple(sets) if len(sets) > 1 else ()


def _combined(first: PronounSet, others: list[PronounSet], slots: tuple[str, ...]) -> Sets:
    """*Ze/haar* is one set, *she/they* two, and *die/hun* takes a form from each."""
    if first in others:
        return (first,)
    if "subject" in slots:
        return first, others[0]
    return replace(first, **{slots[0]: getattr(others[0], slots[0])}), first, others[0]
