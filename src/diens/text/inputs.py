"""The one reader of a command's inputs: documents, or else a corpus."""

import logging
import mimetypes
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from diens.core import written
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
from diens.text.html import Html
from diens.text.markdown import Markdown
from diens.text.source import Source
from diens.text.subtitles import Subtitles
from diens.text.word import Word

logger = logging.getLogger(__name__)

ADAPTERS = {".txt": Source, ".md": Markdown, ".markdown": Markdown, ".docx": Word}
ADAPTERS |= {".html": Html, ".htm": Html, ".srt": Subtitles, ".vtt": Subtitles}
KINDS = "plain text (.txt), Markdown, Word (.docx), HTML or subtitles"
STDIN_NAME = "the file name that standard input goes by, which tells its format; default: stdin.txt"
_CORPORA = (*EXTENSIONS, ".inline")
_NOT_PROSE = (*_CORPORA, ".json", ".yaml", ".yml", ".toml", ".css", ".js", ".db", ".ini")
_NO_DOCUMENT = re.compile(r"LICEN[CS]E(\.txt|\.md)?|~\$.*|.*~")  # also Word's locks, and backups
_MEDIA = ("image/", "audio/", "video/", "font/")


class Inputs(NamedTuple):
    """One of the two is empty."""

    sources: list[Source]
    corpus: list[Document]
    files: list[Path]


def read_inputs(
    given: Sequence[str],
    *,
    corpora: bool = True,
    own: Path | None = None,
    stdin_name: str | None = None,
) -> Inputs:
    """Files, folders or globs. All are read at once, so that a bad one stops the work early.

    A folder may hold the command's `own` output, a file or a folder, which is then no input.
    """
    if "-" in given or stdin_name:
        if list(given) != ["-"]:
            raise InputError("standard input is named as -, and without other inputs")
        piped = opened(sys.stdin.buffer.read(), Path(stdin_name or "stdin.txt"))
        return Inputs([piped], [], [piped.path])
    named = {Path(os.path.expanduser(each)) for each in given}  # noqa: PTH111
    files = [
        path for path in every_file(given) if path in named or not _is_output(path, own, named)
    ]
    skipped = {path for path in files if path not in named and _NO_DOCUMENT.fullmatch(path.name)}
    sources = {path: source for path in files if path not in skipped and (source := _source(path))}
    others = [path for path in files if path not in sources and path not in skipped]
    texts = [path for path in sources if path in named or not is_notice(path)]
    is_corpus = not sources or any(_suffix(path) in (*_CORPORA, ".txt", ".xml") for path in others)
    if corpora and others and is_corpus and not texts:
        if sources:
            logger.info("skipped, as notes on a corpus: %s", ", ".join(map(str, sources)))
        files = list(filter(set(others).__contains__, corpus_files(given)))
        return Inputs([], _corpus(files or given), files)
    for path in others:
        if corpora and _suffix(path) in _CORPORA and path not in named and _is_result(path, own):
            continue
        if _suffix(path) == ".txt" or (corpora and texts and _suffix(path) in _CORPORA):
            cause = f", and {texts[0]} is a text; give the two apart" if texts else ", not a text"
            raise InputError(f"is a corpus{cause}", path)
        if path in named or _may_be_prose(path):
            advice = "" if path in named else "; to leave it out, name the files or quote a glob"
            raise InputError(f"is not {KINDS}{advice}", path)
    if not sources:
        raise InputError(f"holds no {KINDS}", given[0])
    if left := sorted([*skipped, *others]):
        logger.info("skipped, as they are no documents: %s", ", ".join(map(str, left)))
    return Inputs(list(sources.values()), [], list(sources))


def _is_output(path: Path, own: Path | None, named: set[Path]) -> bool:
    """Of an earlier run. A user's own file there is an input, and so is a folder's that is both."""
    if not own or not path.resolve().is_relative_to(own := own.resolve()):
        return False
    is_both = any(each.resolve().is_relative_to(own) for each in named)
    return bool(written.checksums(path)) and not (is_both and _suffix(path) != ".json")


def _is_result(path: Path, own: Path | None) -> bool:
    """A corpus beside texts is skipped only if diens made it, or is about to."""
    return bool(written.checksums(path) or (own and path.resolve() == own.resolve()))


def _suffix(path: Path) -> str:
    name = path.name.lower().removesuffix(".gz")
    return ".txt" if name == "readme" else Path(name).suffix


def _may_be_prose(path: Path) -> bool:
    kind = mimetypes.guess_type(path.name)[0] or ""
    return not (_suffix(path) in _NOT_PROSE or kind.startswith(_MEDIA))


def _source(path: Path) -> Source | None:
    source = opened(read_bytes(path), path) if _suffix(path) in ADAPTERS else None
    return None if type(source) is Source and _begins_as_corpus(source.text) else source


def opened(content: bytes, path: Path) -> Source:
    """A document, whose name tells its format."""
    if not (adapter := ADAPTERS.get(_suffix(path))):
        raise InputError(f"is not {KINDS}", path)
    if adapter is Word:
        source: Source = Word.opened(content, path)
    else:
        text, encoding, mark = decoded(content, path)
        source = adapter(text, path, encoding, mark)
    try:  # there are at least as many tokens, and words are counted much sooner
        check_length(len(source.text.split(maxsplit=MAX_DOCUMENT_TOKENS)))
    except InputError as error:
        raise error.in_file(path) from None
    return source


def _corpus(given: Sequence[str | Path]) -> list[Document]:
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
