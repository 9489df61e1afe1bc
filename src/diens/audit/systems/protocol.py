"""What an audit hands to a system, and what it takes back."""

from collections.abc import Iterable, Sequence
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


class Batch:
    """One test set without its answers, both as tokens and as running text."""

    def __init__(
        self, name: str, key: Sequence[Document], language: Language, folder: Path, own: str = ""
    ) -> None:
        """An audit makes it. `folder` is the audit's, and `own` the system's subfolder of that."""
        self._name, self._key, self._language = name, key, language
        self._shared_folder, self._folder = folder, folder / own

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
        return [joined(document, self._language) for document in self._key]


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
