"""The steps that turn GICoref and MAP into test sets."""

from pathlib import Path

from diens.english.gicoref import read_gicoref
from diens.english.map_items import read_items
from diens.formats import write_corpus


def import_natural(source: Path, corpus: Path) -> None:
    if corpus.stem == "gicoref":
        write_corpus(read_gicoref(source), corpus)
    else:
        write_corpus([item.document for item in read_items(source) if item.spans], corpus)
