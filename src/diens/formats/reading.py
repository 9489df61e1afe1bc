"""Reading a corpus: recognise each file's format, and check the whole."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from diens.document import Document
from diens.errors import InputError
from diens.formats import inline, jsonl
from diens.formats.checks import check_document
from diens.formats.conll import reader as conll
from diens.formats.conllu import reader as conllu
from diens.formats.losses import Losses, report
from diens.formats.recognition import recognise
from diens.formats.sources import Source, corpus_files, default_name
from diens.formats.text import decode, read_bytes

_PARQUET_MAGIC = b"PAR1"


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Reading makes millions of objects and no cycles; looking for cycles only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_garbage_collection()
def read_corpus(source: Source) -> list[Document]:
    """Read a file, folder or glob, or several. Raises `InputError` if anything is wrong."""
    documents: list[Document] = []
    places: dict[tuple[str, int], str] = {}
    for path in corpus_files(source):
        losses = Losses()
        count_before = len(documents)
        try:
            for line, document in _read_file(path, losses):
                check_document(document, line)
                key = (document.name, document.part)
                if key in places:
                    cause = f"document {document.label} occurs twice; first in {places[key]}"
                    raise InputError(cause, line=line)
                places[key] = f"{path}:{line}" if line else str(path)
                documents.append(document)
        except InputError as error:
            raise InputError(error.cause, path, error.line) from error
        if len(documents) == count_before:
            raise InputError("is empty: it holds no documents", path)
        report(losses, path)
    return documents


def _read_file(path: Path, losses: Losses) -> Iterable[tuple[int | None, Document]]:
    content = read_bytes(path)
    if content.startswith(_PARQUET_MAGIC) and b"\0" in content:
        from diens.formats import parquet  # pyarrow is slow to import

        return ((None, document) for document in parquet.read(content))
    text, name = decode(content, path), default_name(path)
    match "inline" if ".inline" in path.suffixes else recognise(text):
        case "inline":
            return inline.read(text, name)
        case "jsonl":
            return jsonl.read(text, losses)
        case "conllu":
            return conllu.read(text, name, losses)
        case _:
            return conll.read(text, name)
