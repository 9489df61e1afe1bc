"""Writing a corpus in the format that its extension names."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from diens.core.files import atomic
from diens.document import Document
from diens.errors import InputError
from diens.formats import jsonl
from diens.formats.checks import check_document
from diens.formats.conll import writer as conll
from diens.formats.conllu import writer as conllu
from diens.formats.losses import Losses, report

_TEXT_FORMATS = {".conll": conll.lines, ".conllu": conllu.lines, ".jsonl": jsonl.lines}
EXTENSIONS = (*_TEXT_FORMATS, ".parquet")


def write_corpus(documents: Iterable[Document], path: str | Path) -> None:
    """Write the whole file or, with an `InputError`, nothing."""
    corpus, path = list(documents), Path(path)
    extension = path.suffix.lower()
    if extension not in EXTENSIONS:
        raise InputError(f"the extension must be one of {', '.join(EXTENSIONS)}", path)
    try:
        _check_readable(corpus)
    except InputError as error:
        raise InputError(f"cannot write: {error.cause}", path) from error
    losses = Losses()
    with atomic(path) as temporary:
        if extension in _TEXT_FORMATS:
            with temporary.open("w", encoding="utf-8", newline="\n") as file:
                file.writelines(f"{line}\n" for line in _TEXT_FORMATS[extension](corpus, losses))
        else:
            from diens.formats import parquet  # pyarrow is slow to import

            parquet.write(corpus, temporary)
    report(losses, path)


def _check_readable(documents: Sequence[Document]) -> None:
    if not documents:
        raise InputError("the corpus is empty")
    seen = set()
    for document in documents:
        check_document(document)
        if (document.name, document.part) in seen:
            raise InputError(f"document {document.label} occurs twice")
        seen.add((document.name, document.part))
