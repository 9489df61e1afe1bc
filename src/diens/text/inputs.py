"""The one reader of a command's inputs: documents, or else a corpus."""

import logging
import mimetypes
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from diens.document import Document
from diens.errors import InputError
from diens.formats import read_corpus
from diens.formats.checks import MAX_DOCUMENT_TOKENS, check_length
from diens.formats.conll.coreference import PLACEHOLDERS, has_mention
from diens.formats.conll.header import BEGIN
from diens.formats.recognition import recognise
from diens.formats.sources import corpus_files, every_file, is_notice
from diens.formats.text import decoded, read_bytes
from diens.formats.writing import EXTENSIONS
from diens.text.markdown import Markdown
from diens.text.source import Source

logger = logging.getLogger(__name__)

ADAPTERS = {".txt": Source, ".md": Markdown, ".markdown": Markdown}
_CORPORA = (*EXTENSIONS, ".inline")
_NOT_PROSE = (*_CORPORA, ".json", ".yaml", ".yml", ".toml", ".css", ".js", ".db", ".ini")
_MEDIA = ("image/", "audio/", "video/", "font/")


class Inputs(NamedTuple):
    """One of the two is empty."""

    sources: list[Source]
    corpus: list[Document]
    files: list[Path]


def read_inputs(given: Sequence[str], *, corpora: bool = True, own: Path | None = None) -> Inputs:
    """Files, folders or globs. All are read at once, so that a bad one stops the work early.

    A folder may hold the command's `own` output, which is then no input.
    """
    named = set(map(Path, given))
    files = [f for f in every_file(given) if f in named or not own or f.resolve() != own.resolve()]
    sources = {path: source for path in files if (source := _source(path))}
    others = [path for path in files if path not in sources]
    texts = [path for path in sources if path in named or not is_notice(path)]
    if corpora and not texts and not all(map(is_notice, others)):
        return Inputs([], _corpus(given), corpus_files(given))
    for path in others:
        if corpora and texts and _suffix(path) in (*_CORPORA, ".txt"):
            raise InputError(f"is a corpus, and {texts[0]} is a text; give the two apart", path)
        if path in named or _may_be_prose(path):
            advice = "" if path in named else "; to leave it out, name the files or quote a glob"
            raise InputError(f"is not plain text (.txt) or Markdown (.md){advice}", path)
    if not sources:
        raise InputError("holds no plain text (.txt) or Markdown (.md)", given[0])
    if others:
        logger.info("skipped, as they hold no prose: %s", ", ".join(map(str, others)))
    return Inputs(list(sources.values()), [], list(sources))


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _may_be_prose(path: Path) -> bool:
    kind = mimetypes.guess_type(path.name)[0] or ""
    is_licence = is_notice(path) and not path.name.upper().startswith("README")
    return not (is_licence or _suffix(path) in _NOT_PROSE or kind.startswith(_MEDIA))


def _source(path: Path) -> Source | None:
    if not (adapter := ADAPTERS.get(_suffix(path))):
        return None
    text, encoding, mark = decoded(read_bytes(path), path)
    if adapter is Source and _begins_as_corpus(text):
        return None
    try:  # there are at least as many tokens, and words are counted much sooner
        check_length(len(text.split(maxsplit=MAX_DOCUMENT_TOKENS)))
    except InputError as error:
        raise error.in_file(path) from None
    return adapter(text, path, encoding, mark)


def _corpus(given: Sequence[str]) -> list[Document]:
    try:
        return read_corpus(given)
    except InputError as error:
        if _suffix(Path(error.path or "")) in _CORPORA:
            raise
        cause = f"{error.cause} (read as a corpus; plain text goes in a .txt file)"
        raise InputError(cause, error.path, error.line) from error


def _begins_as_corpus(text: str) -> bool:
    lines = [line for line in text[:100_000].splitlines() if line.strip()]
    if recognise("\n".join(lines)) != "conll" or any(map(BEGIN.match, lines)):
        return True
    rows = [line.split() for line in lines[:50]]
    in_columns = len(rows) > 2 and len(set(map(len, rows))) == 1
    return in_columns and all(row[-1] in PLACEHOLDERS or has_mention(row[-1]) for row in rows)
