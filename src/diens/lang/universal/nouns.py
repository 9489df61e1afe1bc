"""Replace names and gendered nouns."""

from collections.abc import Iterator
from functools import cache

from diens.core.spelling import spelt
from diens.document import Token, names_a_person
from diens.lang.draft import Draft
from diens.lang.pack import Language, Steps
from diens.lang.tables import read_table
from diens.lang.universal.agreement import GENDERS, make_agree, read_agreement


def neutralise(draft: Draft, language: Language, steps: Steps) -> None:
    numbers: dict[str, int] = {}
    for index, token in enumerate(draft.source.tokens):
        stem, ending = _without_genitive(token, language.settings.genitive_ending)
        if names_a_person(token) and not token.role:
            if not steps.keep_names and token.upos != "PUNCT":
                draft.put(index, f"ANON_{numbers.setdefault(stem, len(numbers))}{ending}", "name")
        elif not steps.keep_nouns and token.upos == "NOUN":
            nouns = read_nouns(language)
            if spelt(token.text) in nouns:
                stem, ending = token.text, ""
            if spelt(stem) in nouns:
                replacement, gender = nouns[spelt(stem)]
                draft.put_word(index, replacement + ending, "noun")
                if gender and steps.repair_agreement:
                    make_agree(draft, index, gender, language)


def _without_genitive(token: Token, ending: str) -> tuple[str, str]:
    if not ending or "Case=Gen" not in token.features:
        return token.text, ""
    text = token.text
    stem = text[: -len(ending)] if spelt(text).endswith(ending) else text
    return stem.rstrip("'’:"), ending  # Marx' and X:s


def table_faults(language: Language) -> Iterator[str]:
    """What the optional tables lack. Reading them raises for what is wrong in them."""
    genders = {gender for _, gender in read_nouns(language).values() if gender}
    for gender in sorted(genders.difference(*read_agreement(language))):
        yield f"agreement.csv has no words for {gender.title()}, which nouns.csv names"


@cache
def read_nouns(language: Language) -> dict[str, tuple[str, str]]:
    """Each noun's replacement, and the gender of that."""
    path = language.folder / "nouns.csv"
    columns = {"noun": None, "replacement": None, "gender": GENDERS}
    rows = read_table(path, columns, optional=["gender"]) if path.exists() else ()
    return {noun: (replacement, gender) for noun, replacement, gender in rows}
