"""Sentences in which pronouns are named and not used, which no corpus labels."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from random import Random
from typing import NamedTuple

from diens.document import Document, Role, Token
from diens.formats.settings_files import read_yaml
from diens.lang import Language
from diens.lang.pronoun_sets import PronounSet

QUOTES = (('"', '"'), ("'", "'"), ("“", "”"), ("‘", "’"), (), ())
_SLOTS = {"S": Role.SUBJECT, "O": Role.OBJECT, "P": Role.POSSESSIVE}


class Citing(NamedTuple):
    document: Document
    cited: list[int]


def templates(language: Language) -> list[str]:
    path = language.folder / "citing.yaml"
    return list(read_yaml(path)["sentences"]) if path.exists() else []


def with_citation(
    document: Document, template: str, name: Sequence[str], sets: list[PronounSet], random: Random
) -> Citing:
    """The template comes after the document. Its slots are explained in lang/en/citing.yaml."""
    tokens, cited, quotes = list(document.tokens), [], random.choice(QUOTES)
    lengths = [0]
    for word in template.split():
        before = len(tokens)
        if word == "NAME":
            labels = ["B-PER", *["I-PER"] * len(name)]
            tokens += [Token(w, named_entity=label) for w, label in zip(name, labels, strict=False)]
        elif word[0] in "<{" and word[1] in _SLOTS:
            role, marks = _SLOTS[word[1]], quotes if word[0] == "<" else ()
            cited.append(len(tokens) + bool(marks))
            tokens += map(Token, (*marks[:1], sets["2" in word].form(role), *marks[1:]))
        elif word[0] == "=":
            tokens.append(Token(sets[0].form(_SLOTS[word[1]]), role=_SLOTS[word[1]]))
        else:
            tokens.append(Token(word))
        lengths[-1] += len(tokens) - before
        lengths += [0] * (word in ".?!")
    ends = accumulate(filter(None, lengths), initial=len(document.tokens))
    sentences = tuple(dict.fromkeys(filter(None, (*document.sentence_ends, *ends))))
    return Citing(replace(document, tokens=tuple(tokens), sentence_ends=sentences), cited)
