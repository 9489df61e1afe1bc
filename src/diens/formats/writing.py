"""Writing a corpus in the format that its extension names."""

from collections.abc import Iterable
from pathlib import Path

from diens.document import Document
from diens.files import atomic


def write_corpus(documents: Iterable[Document], path: str | Path) -> None:
    from diens.formats import parquet  # pyarrow is slow to import

    with atomic(Path(path)) as temporary:
        parquet.write(list(documents), temporary)
