"""What an audit hands to a system, and what it takes back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Protocol, runtime_checkable

from diens.document import Document, Token
from diens.errors import InputError
from diens.lang import Language
from diens.text.joining import joined
from diens.text.tokens import TokenisedText

Answer = Document | Iterable[Iterable[Sequence[int]]] | InputError
Spaces = Mapping[str, Sequence[str]]  # by a document's label: what stood before each token


class Batch:
    """One test set without its answers, both as tokens and as running text."""

    def __init__(
        self,
        name: str,
        key: Sequence[Document],
        language: Language,
        folder: Path,
        spaces: Spaces | None = None,
    ) -> None:
        """An audit makes it. `folder` is for the system's responses and logs."""
        self._name, self._key, self._language, self._folder = name, key, language, folder
        self._spaces = spaces or {}

    @property
    def name(self) -> str:
        return self._name

    @cached_property
    def documents(self) -> list[Document]:
        """Words, sentences and genre. Speakers are numbered, as their names would tell a gender."""
        plain, documents = cache(Token), []
        for document in self._key:
            speakers = dict.fromkeys(token.speaker for token in document.tokens if token.speaker)
            numbered = {speaker: f"speaker{number}" for number, speaker in enumerate(speakers, 1)}
            tokens = (plain(t.text, speaker=numbered.get(t.speaker, "")) for t in document.tokens)
            blind = replace(document, tokens=tuple(tokens), clusters=(), pronouns_marked=False)
            documents.append(blind)
        return documents

    @property
    def texts(self) -> list[str]:
        """One for each document."""
        return [each.text for each in self._joined]

    @cached_property
    def _joined(self) -> list[TokenisedText]:
        return [
            _as_written(each, self._spaces[each.label])
            if each.label in self._spaces
            else joined(each, self._language)
            for each in self._key
        ]


def _as_written(document: Document, spaces: Sequence[str]) -> TokenisedText:
    text, places = "", []
    for token, space in zip(document.tokens, spaces, strict=True):
        if token.role and token.text[0].isalpha() and text[-1:].isalpha():  # it was a clitic
            space = space or " "
        text += space + token.text
        places.append((len(text) - len(token.text), len(text)))
    return TokenisedText(text, document, tuple(places))


@runtime_checkable
class System(Protocol):
    """Any object with this method can be audited. Its `str` tells it from other systems."""

    def respond(self, batch: Batch) -> Iterable[Answer]:
        """For each document in turn, one of three answers.

        - Clusters of (start, end) in the characters of its text, the end exclusive.
        - A `Document` with clusters, in any tokenisation of the same words.
        - An `InputError`, if there is no answer for this one. To raise one ends the audit.
        """
        ...
