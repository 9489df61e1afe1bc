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
from diens.study.config import Config, CorpusSettings, SplitSettings
from diens.tagging import tag_untagged

SAMPLES = {"nl": RESOURCES / "sample", "en": RESOURCES / "en/sample"}
NATURAL_SAMPLES = {"gicoref": RESOURCES / "en/natural.conll", "map": RESOURCES / "en/map.csv"}


def natural_files(config: Config, study_folder: Path) -> dict[str, Path]:
    """GICoref and MAP, for an English study."""
    files = {}
    for name, source in config.natural if config.language == "en" else ():
        if source == name:
            downloads = study_folder / "downloads" / name
            [files[name]] = public_corpora()[name].files(config.corpus.folder, downloads)
        else:
            files[name] = NATURAL_SAMPLES[name] if source == "sample" else Path(source).expanduser()
    return files


def source_files(corpus: CorpusSettings, study_folder: Path, language: str = "nl") -> list[Path]:
    public = public_corpora()
    files = []
    for source in corpus.source:
        if source in public:
            files += public[source].files(corpus.folder, study_folder / "downloads" / source)
        else:
            files += corpus_files(
                SAMPLES[language] if source == "sample" else Path(source).expanduser()
            )
    return files


def corpus_names(files: Sequence[Path]) -> tuple[str, ...]:
    """For a model's card: `sample`, a public corpus, or else the name of the file or folder."""
    public = {file: name for name, each in public_corpora().items() for file in each.sha256}

    def name_of(file: Path) -> str:
        for bundled in (folder / file.name for folder in SAMPLES.values()):
            if bundled.exists() and filecmp.cmp(file, bundled, shallow=False):
                return "sample"
        return public.get(file.name, file.name if len(files) == 1 else f"{common.name}/")

    common = Path(os.path.commonpath([file.absolute() for file in files]))
    return tuple(dict.fromkeys(map(name_of, files)))


def read_marked(files: Sequence[Path], language: str = "nl") -> list[Document]:
    """Read a corpus, tag it if need be, and decide its pronouns while it is still whole."""
    corpus = read_corpus(files)
    try:
        documents = [
            mark_pronouns(document, language) for document in tag_untagged(corpus, language)
        ]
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
