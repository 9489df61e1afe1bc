"""A pack per language, and the choice of a pack for a corpus."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from diens.core.spelling import fold
from diens.document import Document
from diens.errors import InputError
from diens.lang.pack import PACKS, SETTINGS, Language

__all__ = ["DEFAULT", "Language", "Named", "bundled_languages", "language_of", "load_language"]

DEFAULT = "nl"  # for public entry points alone
Named = str | Path | Language  # a code, or a pack's folder
_HE_OR_SHE = re.compile(r"Gender=(Masc|Fem)\b.*PronType=Prs")
_CODES = sorted(path.parent.name for path in PACKS.glob(f"*/{SETTINGS}"))


def bundled_languages() -> list[str]:
    return list(_CODES)


def load_language(named: Named) -> Language:
    if isinstance(named, Language):
        return named
    if named in bundled_languages():
        return _bundled(str(named))
    folder = Path(named).expanduser()
    if not (folder / SETTINGS).is_file():
        raise InputError(
            f"unknown language {str(named)!r}; use {', '.join(bundled_languages())}, "
            f"or the folder of a language pack, which holds {SETTINGS}"
        )
    return Language(folder.resolve())


def language_of(documents: Iterable[Document], named: Named | None) -> Language:
    """The one that is named; else the documents' own; else the default. They must all agree."""
    corpus = list(documents)
    own = {document.language: document.label for document in corpus if document.language}
    language = load_language(min(own, default=DEFAULT) if named is None else named)
    for code in own.keys() - {language.code}:
        raise InputError(f"document {own[code]} is in the language '{code}', not '{language.code}'")
    if unlabelled := [document for document in corpus if not document.language]:
        _check_pronouns(unlabelled, language)
    return language


def _check_pronouns(documents: list[Document], language: Language) -> None:
    """Tags fit any language, but a pack knows most of the personal pronouns of its own."""
    # A marked pronoun may be anyone's own, so only another language's gendered ones tell.
    others = (_bundled(code).sets_of("gendered") for code in bundled_languages())
    gendered = {form for sets in others for each in sets for form in each.forms}
    tokens = [token for document in documents for token in document.tokens]
    forms = Counter(
        fold(token.text)
        for token in tokens
        if (fold(token.text) in gendered if token.role else "PronType=Prs" in token.features)
    )
    # Close relatives share most pronouns, but seldom all words for he and she.
    telling = Counter(fold(t.text) for t in tokens if not t.role and "PronType=Prs" in t.features)
    telling = Counter({form: count for form, count in telling.items() if form in gendered})
    known = language.pronoun_words.union(*(each.forms for each in language.sets.values()))
    # In a few words there may be just one; and what is *she* in one language is *their* in another.
    with_gender = (t for t in tokens if not t.role and _HE_OR_SHE.search(t.features))
    he_or_she = Counter(form for t in with_gender if (form := fold(t.text)) in gendered)
    own = {fold(form) for each in language.sets_of("gendered") for form, _ in each.spellings}
    own |= {form for each in language.sets_of("gendered") for form in each.forms}
    for counts, familiar, fewest, share, amount in (
        (forms, known, 2, 0.5, "most"),
        (telling, known, 2, 0.1, "some"),
        (he_or_she, own, 1, 0.9, "some"),
    ):
        unknown = Counter({form: count for form, count in counts.items() if form not in familiar})
        if len(unknown) >= fewest and unknown.total() > share * counts.total():
            examples = ", ".join(form for form, _ in unknown.most_common(5))
            raise InputError(
                f"the text does not seem to be {language.name}: that pack lacks {amount} of its "
                f"personal pronouns ({examples}). Name its language"
            )


@cache
def _bundled(code: str) -> Language:
    return Language(PACKS / code)
