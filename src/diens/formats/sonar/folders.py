"""Which files of a SoNaR-1 folder make up a document."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from diens.errors import InputError

_WORDS = "_words.xml"
_COREFERENCE = Path("COREF", "SONAR_1_COREF")
_NAMES = Path("NE", "SONAR_1_NE", "IOB")
_TAGS = Path("POS", "SONAR_1_POS")


class DocumentFiles(NamedTuple):
    words: Path
    sentences: Path
    mentions: Path
    names: Path | None
    tags: Path | None


def word_files(folder: Path) -> list[Path] | None:
    """One file for each document; None if this is no SoNaR-1 folder."""
    for basedata in (folder / _COREFERENCE / "Basedata", folder / "Basedata"):
        if basedata.is_dir():
            return [file for file in basedata.iterdir() if _holds_words(file)]
    return None


def documents_among(files: Iterable[Path]) -> dict[Path, DocumentFiles]:
    """For each file of words among `files`, all the files of its document."""
    listing = cache(_by_document)
    return {file: _files_of(file, listing) for file in files if _holds_words(file)}


def document_name(file: Path) -> str:
    """The layers disagree on `wiki123` and `wiki-123`; the published converter writes the dash."""
    return re.sub(r"^wiki(?=[0-9])", "wiki-", file.name.removesuffix(_WORDS).partition(".")[0])


def _holds_words(file: Path) -> bool:
    return (
        file.name.endswith(_WORDS)
        and not file.name.startswith((".", "dummyfile"))
        and file.absolute().parent.name == "Basedata"
    )


def _files_of(words: Path, listing: Callable[[Path, str], dict[str, Path]]) -> DocumentFiles:
    coreference = words.parent.resolve().parent
    stem = words.name.removesuffix(_WORDS)
    sentences, mentions = (
        coreference / "Markables" / f"{stem}_{level}_level.xml" for level in ("sentence", "np")
    )
    for file in (sentences, mentions):
        if not file.is_file():
            raise InputError(f"this SoNaR-1 document lacks Markables/{file.name}", words)
    root, name = coreference.parent.parent, document_name(words)
    names, tags = listing(root / _NAMES, "*.iob"), listing(root / _TAGS, "*.mwe")
    return DocumentFiles(words, sentences, mentions, names.get(name), tags.get(name))


def _by_document(folder: Path, pattern: str) -> dict[str, Path]:
    return {document_name(file): file for file in sorted(folder.glob(pattern))}
