"""What a language supplies to the rewriting, and which languages there are."""

from typing import Protocol

from diens.document import Document, Role
from diens.errors import InputError
from diens.rewrite import en, nl
from diens.rewrite.draft import Draft
from diens.rewrite.pronoun_sets import PronounSet


class Language(Protocol):
    """What a language's subpackage exports."""

    MARKS_WITHOUT_TAGS: bool
    NAMES_KEEP_LENGTH: bool  # whether a replaced name has as many tokens as before

    def is_tagged(self, document: Document) -> bool: ...

    def find_pronouns(self, document: Document) -> dict[int, Role]: ...

    def other_persons(self, document: Document) -> dict[int, Role]: ...

    def put_pronoun(self, draft: Draft, index: int, role: Role, chosen: PronounSet) -> None: ...

    def neutralise(
        self,
        draft: Draft,
        *,
        keep_names: bool,
        keep_nouns: bool,
        keep_address: bool,
        repair_agreement: bool,
    ) -> None: ...


LANGUAGES: dict[str, Language] = {"nl": nl, "en": en}


def rules_for(language: str) -> Language:
    if language not in LANGUAGES:
        raise InputError(f"unknown language {language!r}; use {', '.join(LANGUAGES)}")
    return LANGUAGES[language]
