"""A language pack: a folder of tables, and for a bundled one the grammar that they cannot say."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, NamedTuple, Protocol, cast

from pydantic import BeforeValidator

from diens.core.spelling import fold
from diens.document import Document, Link, Role, Span, Token
from diens.formats.settings_files import AsTyped, KeyLines, read_yaml
from diens.lang.draft import Draft
from diens.lang.pronoun_sets import PronounSet, find_set, inflected, read_sets
from diens.lang.tables import read_words
from diens.settings import Label, Section, Text

PACKS = Path(__file__).parent
SETTINGS = "pack.yaml"
SETS = "pronouns.csv"
FORMS = "forms.csv"

Words = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda given: given.split() if isinstance(given, str) else given or ()),
]


class PackSettings(Section):
    """docs/reference/packs.md explains each key."""

    name: Text = ""
    code: Label = ""
    reference: Text = ""
    plurals: Words = ()
    genitive_ending: str = ""
    abbreviations: Words = ()
    conjunctions: Words = ()
    modifier_openers: Words = ()


class BundledSettings(PackSettings):
    """The keys that only a bundled pack may have. Its pack.yaml explains them."""

    tagger: str = ""
    sample: str = ""
    behaviour: bool = False
    published: str = ""
    more_forms: Words = ()
    reflexive_ending: str = ""
    forms_are_pronouns: bool = True
    studied_neopronouns: Words = ()
    genders: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)
    pair_words: Words = ()
    closing_abbreviations: Words = ()
    sentence_openers: Words = ()
    initials: str = r"\p{Lu}"
    tokens: tuple[str, ...] = ()
    noun_tags: str = "NOUN|PROPN"
    preposition_tags: str = "ADP"
    names_keep_length: bool = True
    marks_without_tags: bool = False


class Grammar(Protocol):
    """What a pack's module exports. `universal` serves those that have none."""

    def is_tagged(self, document: Document) -> bool: ...

    def find_pronouns(self, document: Document, language: "Language") -> dict[int, Role]: ...

    def other_persons(self, document: Document) -> dict[int, Role]: ...

    def put_pronoun(self, draft: Draft, index: int, role: Role, chosen: PronounSet) -> None: ...

    def put_noun(
        self, draft: Draft, phrase: Span, old: str, new: str
    ) -> None: ...  # only with a gendered.csv, whose cells these are; it needs no tags

    def neutralise(self, draft: Draft, language: "Language", steps: "Steps") -> None: ...

    def table_faults(self, language: "Language") -> Iterator[str]: ...  # optional; for a check

    def correct_tags(
        self, document: Document, parse: Sequence[Link]
    ) -> dict[int, str]: ...  # optional

    def joins_clauses(self, document: Document, pair: Span) -> bool: ...  # optional

    def other_use(self, token: Token) -> str: ...  # optional; for a corpus's statistics


class Steps(NamedTuple):
    """What is done to a text besides its pronouns."""

    keep_names: bool
    keep_nouns: bool
    keep_address: bool
    repair_agreement: bool
    more_nouns: bool = False


_imported = cache(import_module)  # not kept by the pack, which could then not be pickled


class Language:
    """Get one from `load_language`, which opens it again by its `source`."""

    def __init__(self, folder: Path) -> None:
        path, is_bundled = folder / SETTINGS, folder.parent == PACKS
        given, lines = read_yaml(path, AsTyped), KeyLines([path])
        given = {key: value for key, value in given.items() if value is not None}  # left blank
        own = lines.validated(BundledSettings if is_bundled else PackSettings, given)
        self.settings = BundledSettings.model_validate(own.model_dump(exclude_unset=True))
        self.folder = folder
        self.code = own.code or folder.name
        self.name = own.name or self.code
        self.source = self.code if is_bundled else str(folder)
        has_code = is_bundled and (folder / "__init__.py").exists()
        self.grammar_module = f"{__package__}.{folder.name if has_code else 'universal'}"
        self.sets = read_sets(folder / SETS, self.settings.more_forms)
        if (folder / FORMS).exists():
            self.sets = inflected(self.sets, folder / FORMS)
        self.reference = own.reference.lower() or self.sets_of("gendered")[0].name
        if self.reference not in self.sets:
            raise lines.refusal(("reference",), f"use one of {', '.join(self.sets)}")
        self.pronoun_words = frozenset(read_words(folder / "pronoun_words.csv"))
        if self.settings.forms_are_pronouns:
            self.pronoun_words |= {form for each in self.sets.values() for form in each.forms}
            self.pronoun_words |= {
                fold(f) for each in self.sets.values() for f, _ in each.spellings
            }

    @property
    def grammar(self) -> Grammar:
        return cast(Grammar, _imported(self.grammar_module))

    def sets_of(self, *kinds: str) -> list[PronounSet]:
        """In the order of their table."""
        return [each for each in self.sets.values() if each.kind in kinds]

    def names_of(self, *kinds: str) -> tuple[str, ...]:
        return tuple(each.name for each in self.sets_of(*kinds))

    @property
    def unseen(self) -> list[str]:
        """The test set of neopronouns, if there are any to draw from."""
        return ["unseen"] if self.sets_of("neopronoun") else []

    def pronoun_set(self, spec: str) -> PronounSet:
        """The set with this name, or with these forms (`xe/xem/xeer`)."""
        return find_set(spec, self.sets, self.settings.more_forms)
