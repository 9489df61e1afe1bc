"""Tell plain text from corpora among a command's inputs, and read it exactly as it is."""

import logging
from collections.abc import Sequence
from pathlib import Path

from diens.document import Document
from diens.errors import InputError
from diens.formats import read_corpus
from diens.formats.checks import MAX_DOCUMENT_TOKENS, check_length
from diens.formats.conll.coreference import PLACEHOLDERS, has_mention
from diens.formats.conll.header import BEGIN
from diens.formats.losses import Use
from diens.formats.recognition import recognise
from diens.formats.sources import corpus_files
from diens.formats.text import decode_exactly, read_bytes, read_text
from diens.formats.writing import EXTENSIONS
from diens.text.markdown import is_markdown

logger = logging.getLogger(__name__)


def read_plain(sources: Sequence[str]) -> dict[Path, str]:
    """The texts of these files, folders or globs; none if they hold a corpus instead."""
    return {path: read_exactly(path) for path in plain_files(sources)}


def read_exactly(path: Path) -> str:
    return decode_exactly(read_bytes(path), path)


def plain_files(sources: Sequence[str], *, markdown: bool = False) -> list[Path]:
    """Each is read, so that a bad one is refused before any work is done, and none is held."""
    files = corpus_files(sources)
    plain = [path for path in files if _is_plain(path, markdown)]
    if plain and len(plain) < len(files):
        first, other = plain[0], min(set(files) - set(plain))
        raise InputError(f"is not plain text (.txt), as {first} is; give the two apart", other)
    if plain:
        for path in {file for each in sources for file in Path(each).glob("*.txt")} - set(plain):
            logger.warning("skipped %s; name it by itself to have it read", path)
    return plain


def read_other(sources: Sequence[str], use: Use = "copy") -> list[Document]:
    """Read as a corpus what is not plain text, and say so if that fails."""
    try:
        return read_corpus(sources, use=use)
    except InputError as error:
        if Path(error.path or "").suffix.lower() in (*EXTENSIONS, ".inline"):
            raise
        cause = f"{error.cause} (read as a corpus; plain text goes in a .txt file)"
        raise InputError(cause, error.path, error.line) from error


def paths_in(folder: Path, names: Sequence[str], extension: str) -> list[Path]:
    """A file in `folder` for each name."""
    paths: dict[str, Path] = {}
    for name in names:
        path = folder / (name.replace("/", "_") + extension)
        if paths.setdefault(path.name.casefold(), path) is not path:
            raise InputError(f"two inputs are named '{name}', and would overwrite each other", path)
    return list(paths.values())


def _is_plain(path: Path, markdown: bool) -> bool:
    """A `.txt` file is, unless it begins as a corpus does."""
    is_txt = path.name.lower().removesuffix(".gz").endswith(".txt")
    if not (is_txt or (markdown and is_markdown(path))):
        return False
    text = read_text(path)
    if is_txt and _begins_as_corpus(text):
        return False
    try:  # there are at least as many tokens, and words are counted much sooner
        check_length(len(text.split(maxsplit=MAX_DOCUMENT_TOKENS)))
    except InputError as error:
        raise error.in_file(path) from None
    return True


def _begins_as_corpus(text: str) -> bool:
    lines = [line for line in text[:100_000].split("\n") if line.strip()]
    if recognise(text) != "conll" or any(map(BEGIN.match, lines)):
        return True
    rows = [line.split() for line in lines[:50]]
    in_columns = len(rows) > 2 and len(set(map(len, rows))) == 1
    return in_columns and all(row[-1] in PLACEHOLDERS or has_mention(row[-1]) for row in rows)
