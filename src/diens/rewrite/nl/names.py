"""Find the names of people, and replace them by `ANON_n`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from diens.document import Span
from diens.rewrite.draft import Draft
from diens.rewrite.nl.spelling import modernise
from diens.rewrite.nl.text import Text
from diens.rewrite.tables import read_table

_PARTICLE = re.compile(
    r"v[ao]n|de[nrs]?|te[nr]?|het|'[st]|in|op|uit|aan|v\.?d?\.?|d[aiu]|d[ao]s|l[ae]|[ae]l|b[ei]n"
    r"|del|della|ibn|zu|(?:d'|l'|[ae]l-).+"
)
_GENITIVE = re.compile(r"(.+?)(?:['’][sS]|(?<=[sxz])['’])")


class Name(NamedTuple):
    """A token of a name; `stem` is without the genitive ending."""

    stem: str
    is_genitive: bool


def find_names(text: Text) -> dict[int, Name]:
    """The `PER` tokens that can be a name, and the genitives of names, in order."""
    spans = list(_labelled_spans(text))
    # In a text that writes its names in lower case, a capital is no evidence.
    cased = not spans or any(not text.document.text(span).islower() for span in spans)
    people = {text.mentions.entity(index) for index in text.document.pronouns} - {None}
    found = {
        index
        for span in spans
        for index in range(*span)
        if _can_be_name(text, index, span, cased=cased, people=people)
    }
    stems = {text.tokens[index].text for index in found}
    found.update(_unlabelled_genitives(text, stems, people))
    return {index: _split_genitive(text, index, stems) for index in sorted(found)}


def anonymise(draft: Draft, names: dict[int, Name]) -> None:
    numbers: dict[str, int] = {}
    for index, (stem, is_genitive) in names.items():
        number = numbers.setdefault(stem, len(numbers))
        draft.put(index, f"ANON_{number}'s" if is_genitive else f"ANON_{number}", "name")


def _labelled_spans(text: Text) -> Iterator[Span]:
    start = None
    for index, label in enumerate([*(token.named_entity for token in text.tokens), ""]):
        is_person = label[2:].upper() in ("PER", "PERSON")
        if start is not None and not (is_person and label.startswith("I")):
            yield Span(start, index)
            start = None
        if is_person and start is None:
            start = index


def _can_be_name(
    text: Text, index: int, span: Span, *, cased: bool, people: set[int | None]
) -> bool:
    """Automatic labels also cover punctuation, and words that merely have a capital."""
    token, form = text.tokens[index], text.forms[index]
    if token.role or not any(letter.isalpha() for letter in form):
        return False
    if _PARTICLE.fullmatch(form) and index + 1 < span.end:
        return not (cased and text.document.text(Span(index, span.end)).islower())
    if cased and token.text.islower():
        return False
    if _ordinary_words().isdisjoint((form, modernise(form))):
        return True
    is_surname = index > span.start and not text.tokens[index - 1].role
    return is_surname or text.mentions.entity(index) in people


def _unlabelled_genitives(text: Text, stems: set[str], people: set[int | None]) -> Iterator[int]:
    """A tagger that takes *Sam's* for a pronoun gives it no label."""
    for index, token in enumerate(text.tokens):
        if token.named_entity or token.role or not token.text[:1].isupper():
            continue
        genitive = _GENITIVE.fullmatch(token.text)
        if genitive and (genitive[1] in stems or text.mentions.entity(index) in people):
            yield index


def _split_genitive(text: Text, index: int, stems: set[str]) -> Name:
    word = text.tokens[index].text
    if genitive := _GENITIVE.fullmatch(word):
        return Name(genitive[1], True)
    if word.endswith("s"):
        precedes_noun = text.neighbour(index, 1).tag.has("soort", "prenom")
        if word[:-1] in stems and (precedes_noun or text.tags[index].has("gen")):
            return Name(word[:-1], True)
    return Name(word, False)


@cache
def _ordinary_words() -> frozenset[str]:
    return frozenset(row[0] for row in read_table("nl", "not_names", {"word": None}))
