"""A Python function as a system."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from diens.audit.systems.protocol import Answer, Batch
from diens.document import Document
from diens.errors import InputError


@dataclass(frozen=True)
class Function:
    """From a text to clusters in characters, or from a document to clusters in tokens."""

    function: Callable[[Any], Any]
    identity: str
    takes_text: bool
    advice: str = ""  # should it fail, where nothing told what it takes

    def __str__(self) -> str:
        return self.identity

    def respond(self, batch: Batch) -> Iterator[Answer]:
        inputs = batch.texts if self.takes_text else batch.documents
        for document, given in zip(batch.documents, inputs, strict=True):
            try:
                answer: Any = self.function(given)
                answer = list(answer) if isinstance(answer, Iterator) else answer
            except Exception as error:
                failure = InputError(
                    f"the system raised {error!r} on document {document.label}{self.advice}"
                )
                failure.__cause__ = error
                yield failure
            else:
                is_ready = self.takes_text or isinstance(answer, Document)
                yield answer if is_ready else replace(document, clusters=answer)


def as_system(function: Callable[[Any], Any], *, text_by_default: bool) -> Function:
    """Its first parameter's type or name tells what it takes."""
    try:
        first = next(iter(inspect.signature(function).parameters.values()))
        signs = {first.name, str(getattr(first.annotation, "__name__", first.annotation))}
    except (ValueError, StopIteration):
        signs = set()
    wants_text, wants_document = signs & {"text", "str"}, signs & {"document", "Document"}
    takes_text = not wants_document and (bool(wants_text) or text_by_default)
    named = function if hasattr(function, "__qualname__") else type(function)
    got, other = ("a string", "document") if takes_text else ("a Document", "text")
    advice = f". It was given {got}; for the {other}, call its parameter `{other}`"
    is_told = wants_text or wants_document
    identity = f"{named.__module__}.{named.__qualname__}"
    return Function(function, identity, takes_text, "" if is_told else advice)
