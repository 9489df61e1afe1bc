"""Replace the names of people by `ANON_n`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from diens.document import Span
from diens.lang.draft import Draft
from diens.lang.nl.name_labels import NameLabels
from diens.lang.nl.text import Text

_GENITIVE = re.compile(r"(.+?)(?:['’][sS]|(?<=[sxz])['’])")


class Name(NamedTuple):
    """A token of a name; `stem` is without the genitive ending."""

    stem: str
    is_genitive: bool


def find_names(text: Text) -> dict[int, Name]:
    """The tokens that are part of a person's name, in order."""
    labels = NameLabels(text)
    found = set(labels.believed())
    stems = {text.tokens[index].text for index in found}
    found.update(_missed_by_labels(text, labels, stems))
    return {index: _split_genitive(text, index, stems) for index in sorted(found)}


def anonymise(draft: Draft, names: dict[int, Name]) -> None:
    numbers: dict[str, int] = {}
    for index, (stem, is_genitive) in names.items():
        number = numbers.setdefault(stem, len(numbers))
        draft.put(index, f"ANON_{number}'s" if is_genitive else f"ANON_{number}", "name")


def _missed_by_labels(text: Text, labels: NameLabels, stems: set[str]) -> Iterator[int]:
    """Names that a tagger took for a pronoun (*Sam's*), or for a place in this one sentence."""
    for index, token in enumerate(text.tokens):
        if token.role or not token.text[:1].isupper():
            continue
        alone = Span(index, index + 1)
        if token.text.startswith("ANON_"):  # from an earlier pass; its number stays taken
            yield index
        elif genitive := _GENITIVE.fullmatch(token.text):
            if (genitive[1] in stems and not token.named_entity) or labels.has_pronoun(alone):
                yield index
        elif token.text in stems and token.named_entity and labels.has_pronoun(alone):
            yield index


def _split_genitive(text: Text, index: int, stems: set[str]) -> Name:
    word = text.tokens[index].text
    if genitive := _GENITIVE.fullmatch(word):
        return Name(genitive[1], True)
    if word.endswith("s"):
        is_known = word[:-1] in stems
        # A possessor is a mention by itself that opens a longer one.
        possesses = text.neighbour(index, 1).tag.has("soort", "prenom") and (
            is_known or (text.is_mention(index) and text.mentions.opens_phrase(index))
        )
        if possesses or (is_known and text.tags[index].has("gen")):
            return Name(word[:-1], True)
    return Name(word, False)
