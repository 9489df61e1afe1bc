"""A Python function, or one of our resolvers, as a system."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from diens.audit.systems.protocol import Answer, Batch
from diens.document import Document
from diens.errors import InputError
from diens.resolver.resolver import Resolver


@dataclass(frozen=True)
class OurResolver:
    """It is scored on what its users get."""

    resolver: Resolver

    def __str__(self) -> str:
        return f"{self.resolver!r} on running text"

    def respond(self, batch: Batch) -> list[Answer]:
        return [
            [[(mention.start, mention.end) for mention in cluster] for cluster in each.clusters]
            for each in self.resolver.resolve_all(batch.texts)
        ]


@dataclass(frozen=True)
class Function:
    """From a text to clusters in characters, or from a `document` to clusters in tokens."""

    function: Callable[[Any], Any]

    def __str__(self) -> str:
        named = self.function if hasattr(self.function, "__qualname__") else type(self.function)
        return f"{named.__module__}.{named.__qualname__}"

    def respond(self, batch: Batch) -> Iterator[Answer]:
        takes_text = not _asks_for_documents(self.function)
        inputs = batch.texts if takes_text else batch.documents
        for document, given in zip(batch.documents, inputs, strict=True):
            try:
                answer: Any = self.function(given)
                answer = list(answer) if isinstance(answer, Iterator) else answer
            except Exception as error:
                cause = f"the system raised {error!r} on document {document.label}"
                if takes_text and isinstance(error, AttributeError) and error.obj is given:
                    advice = "It was given a string; for a Document, call its parameter `document`"
                    raise InputError(f"{cause}. {advice}") from error
                failure = InputError(cause)
                failure.__cause__ = error
                yield failure
            else:
                is_ready = takes_text or isinstance(answer, Document)
                yield answer if is_ready else replace(document, clusters=answer)


def _asks_for_documents(function: Callable[[Any], Any]) -> bool:
    try:
        first = next(iter(inspect.signature(function).parameters.values()))
    except (ValueError, StopIteration):
        return False
    return first.name == "document" or first.annotation in (Document, "Document")
