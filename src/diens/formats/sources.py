"""Which files a file name, folder or glob stands for."""

import glob
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from diens.errors import InputError
from diens.formats.sonar.folders import documents_among, word_files

Source = str | Path | Sequence[str | Path]

_NOTICES = {"README", "LICENSE", "LICENCE"}


def corpus_files(source: Source) -> list[Path]:
    """Every file that reading a corpus opens, and so not the notes that lie beside it."""
    return every_file(source, _without_notes)


def every_file(source: Source, chosen: Callable[[list[Path]], list[Path]] = list) -> list[Path]:
    """Each source in turn, a folder or glob sorted and without hidden files; none twice."""
    sources = [source] if isinstance(source, str | Path) else source
    if not sources:
        raise InputError("no corpus files were given")
    files: dict[Path, Path] = {}
    for item in sources:
        try:
            for file in _expand(Path(os.path.expanduser(item)), chosen):  # noqa: PTH111
                file.stat()  # For a loop of links, `resolve` would raise a RuntimeError.
                files.setdefault(file.resolve(), file)
        except OSError as error:
            cause = f"cannot read: {error.strerror or error}"
            raise InputError(cause, error.filename or item) from error
    for layers in documents_among(files.values()).values():
        for file in filter(None, layers):
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _expand(path: Path, chosen: Callable[[list[Path]], list[Path]]) -> list[Path]:
    if path.is_dir():
        found = _entries(path)
    elif path.exists():
        return [path]
    else:
        # Unlike Path.glob, this takes absolute patterns.
        found = [Path(match) for match in glob.glob(str(path), recursive=True)]  # noqa: PTH207
        if not found:
            raise InputError("no such file or folder, and no file matches it as a pattern", path)
    files = chosen(sorted({file for entry in found for file in _files_under(entry)}))
    if not files:
        raise InputError("holds no corpus files or texts", path)
    return files


def is_notice(path: Path) -> bool:
    return path.name.partition(".")[0].upper() in _NOTICES


def _without_notes(files: list[Path]) -> list[Path]:
    files = [file for file in files if not is_notice(file)]
    if any(file.suffix in (".conll", ".conllu", ".jsonl") for file in files):
        return [file for file in files if file.suffix != ".md"]  # its notes, as GUM's splits.md
    return files


def _files_under(path: Path) -> list[Path]:
    if path.name.startswith("."):
        return []
    if path.is_dir():
        return [file for entry in _entries(path) for file in _files_under(entry)]
    return [path]


def _entries(folder: Path) -> list[Path]:
    sonar = word_files(folder)
    return list(folder.iterdir()) if sonar is None else sonar


def place_of(files: Sequence[Path]) -> Path:
    """For a message about them all: the only file, or the folder that holds them."""
    common = Path(os.path.commonpath([file.absolute() for file in files]))
    return next((at for at in (files[0], *files[0].parents) if at.absolute() == common), common)


def default_name(path: Path) -> str:
    """What a document is called when its file does not say."""
    name = os.fsencode(path.name).decode(errors="replace")  # a file's name need not be UTF-8
    return Path(name.removesuffix(".gz")).stem
