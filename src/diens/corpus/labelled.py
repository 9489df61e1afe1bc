"""Running text whose labels count characters: pairs, and people with their pronouns."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from diens.core.clusters import tidy_clusters
from diens.core.spelling import fold
from diens.corpus.pairs import Pair, has_pairs, pair_rows, pair_text
from diens.document import Cluster, Document, Span, Token
from diens.errors import InputError
from diens.formats.checks import check_document
from diens.formats.record import parse_json
from diens.formats.text import decoded, numbered_lines, read_bytes
from diens.lang import Language
from diens.lang.lexicon import SLOTS
from diens.text.tokens import TokenisedText, tokenise

Slot = Literal["subject", "object", "possessive", "independent", "reflexive"]

_WORD_INSIDE = re.compile(r"(?<=[^\W_])[^\W_]")
_PEOPLE = re.compile(r'(?:.*+\n)??\s*+\{(?=.*"people"\s*:)(?=.*"text"\s*:)')


class Labelled(NamedTuple):
    """A text as it was written, whose document has the gold clusters."""

    text: TokenisedText
    names: dict[Cluster, str] | None = None  # None if its labels do not say
    unsure: frozenset[int] = frozenset()  # the positions of pronouns that are not to be scored
    is_complete: bool = True  # else only some of its mentions have labels


class Person(BaseModel):
    name: str | None = None
    mentions: list[tuple[int, int]]
    pronouns: list[tuple[int, int, Slot]]


class People(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    text: str
    people: list[Person]
    unsure: list[tuple[int, int]] = []


def is_labelled_text(path: Path) -> bool:
    if path.suffix.lower() not in (".tsv", ".csv", ".jsonl", ".json"):
        return False
    text = _text(path)
    return bool(_PEOPLE.match(text)) or has_pairs(text)


def read_labelled(path: Path, language: Language) -> Iterator[Document]:
    return (each.text.document for each in labelled_texts(path, language))


def labelled_texts(path: Path, language: Language) -> Iterator[Labelled]:
    text, names = _text(path), set()
    line: int | None = 1
    try:
        rows = numbered_lines(text, len(text)) if _PEOPLE.match(text) else pair_rows(text)
        for line, given in rows:
            if isinstance(given, dict):
                found = Labelled(pair_text(Pair.model_validate(given), language), is_complete=False)
            elif given.strip():
                found = _of_people(People.model_validate(parse_json(given, line or 1)), language)
            else:
                continue
            document = found.text.document
            check_document(document)
            if document.name in names:
                raise InputError(f"the id {document.name!r} is used twice")
            names.add(document.name)
            yield found
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"]), first["msg"]])
        raise InputError(cause, path, line) from error
    except (ValueError, csv.Error) as error:
        raise InputError(str(error), path, line) from error
    except InputError as error:
        raise InputError(error.cause, path, line) from error
    if not names:
        raise InputError("is empty: it holds no documents", path)


def name_words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", re.sub(r"'s?(?!\w)", "", fold(name))))


def _text(path: Path) -> str:
    """With its accents as they are: offsets count them."""
    return io.StringIO(decoded(read_bytes(path), path).text, newline=None).read()


def _of_people(given: People, language: Language) -> Labelled:
    text = tokenise(given.text, given.id, language=language)
    tokens, clusters = list(text.document.tokens), []
    name_of: dict[Span, str | None] = {}
    for person in given.people:
        clusters.append([text.words_at(*place) for place in person.mentions])
        _label_name(tokens, clusters[-1], person.name or "")
        for start, end, slot in person.pronouns:
            at = text.words_at(start, end).start
            word = given.text[start:end]
            if word.split() != [word] or any(
                _WORD_INSIDE.match(given.text, n) for n in (start, end)
            ):
                cause = f"characters {start} to {end} are {word!r}, which is not one whole word"
                raise ValueError(f"{cause}; count from 0, and leave out the end")
            tokens[at] = replace(tokens[at], role=SLOTS[slot])
            clusters[-1].append(Span(at, at + 1))
        name_of = dict.fromkeys(clusters[-1], person.name) | name_of
    tidy = tidy_clusters(clusters, keep_singletons=True)
    document = replace(text.document, tokens=tuple(tokens), clusters=tidy, pronouns_marked=True)
    names = {cluster: name for cluster in tidy if (name := name_of[cluster[0]])}
    has_names = all("name" in person.model_fields_set for person in given.people)
    unsure = frozenset(text.words_at(*place).start for place in given.unsure)
    own = names if has_names or names else None
    return Labelled(replace(text, document=document), own, unsure, is_complete=False)


def _label_name(tokens: list[Token], mentions: Iterable[Span], name: str) -> None:
    """So that the last-name baseline is given the true names."""
    own = name_words(name)
    for start, end in mentions:
        label = "B-PER"
        for at in range(start, end):
            words = name_words(tokens[at].text)
            is_part = words and {w if w in own else w.removesuffix("s") for w in words} <= own
            if is_part and (label == "I-PER" or not tokens[at].text.islower() or name.islower()):
                tokens[at], label = replace(tokens[at], named_entity=label), "I-PER"
            else:
                label = "B-PER"
