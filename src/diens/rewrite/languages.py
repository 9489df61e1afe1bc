"""What a language supplies to the rewriting, and which languages there are."""

from typing import Protocol

from diens.document import Document, Role
from diens.errors import InputError
from diens.rewrite import nl
from diens.rewrite.draft import Draft


class Language(Protocol):
    """The functions that a language's subpackage exports."""

    def is_tagged(self, document: Document) -> bool: ...

    def find_pronouns(self, document: Document) -> dict[int, Role]: ...

    def other_persons(self, document: Document) -> dict[int, Role]: ...

    def neutralise(
        self, draft: Draft, *, keep_names: bool, keep_nouns: bool, repair_agreement: bool
    ) -> None: ...


LANGUAGES: dict[str, Language] = {"nl": nl}


def rules_for(language: str) -> Language:
    if language not in LANGUAGES:
        raise InputError(f"unknown language {language!r}; use {', '.join(LANGUAGES)}")
    return LANGUAGES[language]
