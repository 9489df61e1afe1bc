"""The files in which a batch goes out, and its answers come back."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, JsonValue, ValidationError

from diens.audit.systems.protocol import Answer, Batch
from diens.core.files import write_text
from diens.document import Document
from diens.errors import InputError
from diens.formats import read_corpus, write_corpus
from diens.formats.text import read_text
from diens.metrics.matching import matches

TEXT = "text"
FORMATS = ("conll", "conllu", "jsonl", TEXT)


class _Line(BaseModel):
    id: str
    clusters: JsonValue


def check_format(name: str) -> None:
    if name not in FORMATS:
        raise InputError(f"unknown format '{name}'; use {', '.join(FORMATS)}")


def extension(format: str) -> str:
    return ".jsonl" if format == TEXT else f".{format}"


def write_batch(batch: Batch, format: str, path: Path) -> None:
    if format == TEXT:
        pairs = zip(batch.documents, batch.texts, strict=True)
        lines = (json.dumps({"id": document.label, "text": text}) for document, text in pairs)
        write_text("".join(f"{line}\n" for line in lines), path)
    else:  # a genre would be written as a comment, which other programs do not expect
        write_corpus((replace(document, genre="") for document in batch.documents), path)


def read_answers(batch: Batch, format: str, path: Path) -> list[Answer]:
    """In the batch's order. An answer to something that was not asked is refused."""
    found, extra = (_offsets if format == TEXT else _documents)(batch.documents, path)
    if extra:
        raise InputError(f"it answers {extra[0]!r}, which is no document of this test set", path)
    return [
        found.get(at, InputError(f"the response lacks the document '{document.label}'", path))
        for at, document in enumerate(batch.documents)
    ]


def _documents(asked: list[Document], path: Path) -> tuple[dict[int, Answer], list[str]]:
    found, extra = matches(asked, read_corpus(path, use="response"))
    named: dict[int, Answer] = {
        at: replace(each, name=asked[at].name, part=asked[at].part) for at, each in found.items()
    }
    return named, [each.label for each in extra]


def _offsets(asked: list[Document], path: Path) -> tuple[dict[int, Answer], list[str]]:
    lines: dict[str, Any] = {}
    faults = []
    for number, text in enumerate(read_text(path).split("\n"), 1):
        if not text.strip():
            continue
        try:
            line = _Line.model_validate_json(text)
        except ValidationError as error:
            first = error.errors()[0]
            cause = ": ".join([*map(str, first["loc"]), first["msg"]])
            faults.append(InputError(f'{cause}; a line is {{"id", "clusters"}}', path, number))
            continue
        if line.id in lines:
            raise InputError(f"the id {line.id!r} occurs twice", path, number)
        lines[line.id] = line.clusters
    found = {at: lines.pop(each.label) for at, each in enumerate(asked) if each.label in lines}
    unanswered = (at for at in range(len(asked)) if at not in found)
    return found | dict(zip(unanswered, faults, strict=False)), list(lines)
