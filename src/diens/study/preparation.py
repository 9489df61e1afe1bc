"""From a corpus's files to its splits."""

import filecmp
import os
from collections.abc import Sequence
from pathlib import Path

from diens.corpus.passages import cut_passages
from diens.corpus.public import public_corpora
from diens.corpus.split import divide, draw_split, listed_split, named_split
from diens.document import Document
from diens.errors import InputError
from diens.files import RESOURCES
from diens.formats import read_corpus
from diens.formats.sources import corpus_files
from diens.rewrite import mark_pronouns
from diens.rewrite.pipeline import warn_if_nameless
from diens.study.config import CorpusSettings, SplitSettings
from diens.tagging import tag_untagged


def source_files(corpus: CorpusSettings, study_folder: Path) -> list[Path]:
    public = public_corpora()
    files = []
    for source in corpus.source:
        if source in public:
            files += public[source].files(corpus.folder, study_folder / "downloads" / source)
        else:
            files += corpus_files(
                RESOURCES / "sample" if source == "sample" else Path(source).expanduser()
            )
    return files


def corpus_names(files: Sequence[Path]) -> tuple[str, ...]:
    """For a model's card: `sample`, a public corpus, or else the name of the file or folder."""
    public = {file: name for name, each in public_corpora().items() for file in each.sha256}

    def name_of(file: Path) -> str:
        bundled = RESOURCES / "sample" / file.name
        if bundled.exists() and filecmp.cmp(file, bundled, shallow=False):
            return "sample"
        return public.get(file.name, file.name if len(files) == 1 else f"{common.name}/")

    common = Path(os.path.commonpath([file.absolute() for file in files]))
    return tuple(dict.fromkeys(map(name_of, files)))


def read_marked(files: Sequence[Path]) -> list[Document]:
    """Read a corpus, tag it if need be, and decide its pronouns while it is still whole."""
    corpus = read_corpus(files)
    try:
        documents = [mark_pronouns(document) for document in tag_untagged(corpus)]
    except InputError as error:
        raise error.in_file(files[0] if len(files) == 1 else files[0].parent) from error
    warn_if_nameless(documents)
    return documents


def split_passages(
    documents: Sequence[Document], split: SplitSettings, passage_words: int | None
) -> dict[str, list[Document]]:
    """Cut only after splitting, so that no text straddles two splits."""
    if split.file:
        assignment = listed_split(documents, split.file)
    elif split.dev:
        assignment = named_split(documents, split.dev, split.test)
    else:
        assignment = draw_split(documents, split.dev_share, split.test_share, split.seed)
    return {
        name: cut_passages(members, passage_words)
        for name, members in divide(documents, assignment).items()
    }
