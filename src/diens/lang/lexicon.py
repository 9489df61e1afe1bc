"""What a pack knows of the words for people, in text that has no tags."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

import yaml

from diens.core.spelling import fold
from diens.document import Role
from diens.lang.pack import PACKS, Language, Words
from diens.lang.pronoun_sets import PronounSet
from diens.lang.tables import read_words
from diens.settings import Section

INDEPENDENT, REFLEXIVE = "independent", "reflexive"
# Each field of a set, with the role that it has.
SLOTS = {role.value: role for role in Role} | {INDEPENDENT: Role.POSSESSIVE, REFLEXIVE: Role.OBJECT}


class _Lists(Section):
    """A bundled pack's people.yaml, if it has one. lang/nl/people.yaml explains the keys."""

    variants: dict[str, dict[str, Words]] = {}  # noqa: RUF012 (pydantic copies it)
    emphatic_ending: str = ""
    plurals: Words = ()
    anyones: Words = ()
    relatives: Words = ()
    other_words: Words = ()
    first_person: Words = ()
    second_person: Words = ()
    plural_subjects: Words = ()
    articles: Words = ()
    indefinite_articles: Words = ()
    quantifiers: Words = ()
    neuter_endings: Words = ()
    particles: Words = ()
    titles: Words = ()
    lower_case_titles: bool = False
    generations: Words = ()
    genitive_endings: Words = ()
    genitives: dict[str, str] = {}  # noqa: RUF012
    nouns_have_genitive: bool = False
    headings: Words = ()
    one_person: Words = ()
    after_an_object: Words = ()
    possessives: Words = ()
    copulas: Words = ()
    fillers: Words = ()
    relative_words: Words = ()
    comparisons: Words = ()
    joins: Words = ()
    of: Words = ()
    denials: Words = ()
    introduction: str = ""


@dataclass(frozen=True)
class Form:
    """A spelling of a third-person singular pronoun: its sets, and its places in them."""

    sets: frozenset[PronounSet] = frozenset()
    slots: tuple[str, ...] = ()
    ending: str = ""  # which stays when the pronoun changes


class Lexicon:
    def __init__(self, language: Language, declared: tuple[PronounSet, ...]) -> None:
        path = language.folder / "people.yaml"
        self.has_lists = has_lists = language.folder.parent == PACKS and path.exists()
        given = yaml.load(path.read_bytes(), yaml.BaseLoader) if has_lists else {}
        self.language = language
        self.lists = lists = _Lists.model_validate(given)
        self.plurals = {*language.settings.plurals, *lists.plurals}
        self.forms: dict[str, Form] = {}
        for each in (*language.sets_of("gendered", "neutral", "neopronoun"), *declared):
            for slot in SLOTS:
                for word in self.spellings(each, slot):
                    form = self.forms.get(fold(word), Form())
                    slots = tuple(dict.fromkeys((*form.slots, slot)))
                    self.forms[fold(word)] = Form(form.sets | {each}, slots)
        for word, form in list(self.forms.items()) if lists.emphatic_ending else ():
            if slots := tuple(slot for slot in form.slots if SLOTS[slot] != Role.POSSESSIVE):
                ending = lists.emphatic_ending
                self.forms[word + ending] = replace(form, slots=slots, ending=ending)

    def spellings(self, own: PronounSet, slot: str) -> list[str]:
        """The usual one first; none if the set lacks it. Three given forms imply the others."""
        settings, given = self.language.settings, str(getattr(own, slot))
        if not given and slot in settings.more_forms:
            independent = own.possessive.removesuffix("s") + "s"
            given = own.object + settings.reflexive_ending if slot == REFLEXIVE else independent
        return list(filter(None, (given, *self.lists.variants.get(own.name, {}).get(slot, ()))))

    def is_pronoun(self, word: str) -> bool:
        """Of any person. `word` is folded."""
        return word in self.forms or word in self.language.pronoun_words

    def genitive(self, name: str) -> str:
        """Empty if the pack does not say how to make one."""
        rules = self.lists.genitives.items()
        return next((name + own for end, own in rules if re.search(f"{end}$", name.lower())), "")


@lru_cache(maxsize=256)
def lexicon(language: Language, declared: tuple[PronounSet, ...] = ()) -> Lexicon:
    return Lexicon(language, declared)


@lru_cache(maxsize=256)
def nouns_for_one(language: Language) -> frozenset[str]:
    """Apart from the lexicon, or an edit of the noun table would retrain every model."""
    own = lexicon(language)
    listed = read_words(language.folder / "nouns.csv", "noun") if own.has_lists else ()
    return frozenset((*own.lists.one_person, *listed))
