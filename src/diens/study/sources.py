"""The files that a study reads, and the splits of its corpus."""

import filecmp
import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from diens.core.files import RESOURCES
from diens.corpus.passages import cut_passages
from diens.corpus.public import public_corpora
from diens.corpus.split import (
    divide,
    draw_split,
    files_by_split,
    listed_split,
    named_split,
    published_split,
)
from diens.document import Document
from diens.errors import InputError
from diens.evaluation import english
from diens.formats.sources import corpus_files
from diens.lang import Language, load_language
from diens.study.config import Config, CorpusSettings, MixSettings, SplitSettings

logger = logging.getLogger(__name__)


def natural_files(config: Config, study_folder: Path) -> dict[str, Path]:
    """GICoref and MAP, for a study in their language."""
    files = {}
    for name, source in config.natural if config.pack.source == english.LANGUAGE else ():
        if source == name:
            downloads = study_folder / "downloads" / name
            [files[name]] = public_corpora()[name].files(config.corpus.folder, downloads)
        else:
            files[name] = _path(source, english.SAMPLES[name])
    return files


def source_files(corpus: CorpusSettings, study_folder: Path, language: Language) -> list[Path]:
    public = public_corpora()
    files = []
    for source in corpus.source:
        if source in public:
            files += public[source].files(corpus.folder, study_folder / "downloads" / source)
        elif source == "sample" and not language.settings.sample:
            raise InputError(f"{language.name} has no sample; name your corpus in corpus.source")
        else:
            files += corpus_files(_path(source, language.settings.sample))
    return files


def mixed_files(config: Config, study_folder: Path) -> dict[str, dict[str, list[Path]]]:
    """By corpus and use. Of one that comes as train, dev and test files, only those of that use."""
    files = {}
    for name, mixed in config.mix.items():
        if mixed.optional and not (mixed.source in public_corpora() or Path(mixed.source).exists()):
            logger.warning("mix.%s: there is no %s, so it is left out", name, mixed.source)
        else:
            corpus = config.corpus.model_copy(update={"source": (mixed.source,)})
            own = source_files(corpus, study_folder, mixed_language(config, name))
            files[name] = _by_use(own, name, mixed)
    return files


def further_test_files(
    config: Config, study_folder: Path, in_use: Iterable[Path]
) -> dict[str, list[Path]]:
    """Of each of `test_corpora` that is at hand. `in_use` are those that models learn from."""
    files, taken = {}, {file.resolve() for file in in_use}
    for name, given in config.test_corpora.items():
        key, is_public = f"test_corpora.{name}", given.source in public_corpora()
        if given.optional and not (is_public or Path(given.source).expanduser().exists()):
            logger.warning("%s: there is no %s, so it is left out", key, given.source)
            continue
        corpus = config.corpus.model_copy(update={"source": (given.source,)})
        own = source_files(corpus, study_folder, config.pack)
        if not is_public and (published := files_by_split(own)):
            if "test" not in published:
                raise InputError(f"{key}: {given.source} has no test files")
            own = published["test"]
        if shared := [file for file in own if file.resolve() in taken]:
            raise InputError(f"{key}: the study uses this file elsewhere too", shared[0])
        files[name] = own
        taken |= {file.resolve() for file in own}
    return files


def _by_use(files: list[Path], name: str, mixed: MixSettings) -> dict[str, list[Path]]:
    public = public_corpora().get(mixed.source)
    published = {} if public else files_by_split(files)
    if published and not published.keys() >= set(mixed.use):
        raise InputError(f"mix.{name}.use: {mixed.source} has no dev files")
    if len(mixed.use) > 1 and not (published or (public and public.held_out)):
        cause = f"{mixed.source} has no split of its own: choose train or dev"
        raise InputError(f"mix.{name}.use: {cause}")
    return {use: published.get(use, files) for use in mixed.use}


def mixed_language(config: Config, name: str) -> Language:
    mixed = config.mix[name]
    public = public_corpora().get(mixed.source)
    return load_language(mixed.language or (public.language if public else config.pack))


def _path(source: str, sample: str) -> Path:
    return RESOURCES / sample if source == "sample" else Path(source).expanduser()


def corpus_names(files: Sequence[Path], language: Language) -> tuple[str, ...]:
    """For a model's card: `sample`, a public corpus, or else the name of the file or folder."""
    public = {
        Path(file).name: name for name, each in public_corpora().items() for file in each.sha256
    }

    folders = {
        RESOURCES / each.bundled: name for name, each in public_corpora().items() if each.bundled
    }

    def name_of(file: Path) -> str:
        if file.parent in folders:
            return folders[file.parent]
        bundled = RESOURCES / language.settings.sample / file.name
        if bundled.is_file() and filecmp.cmp(file, bundled, shallow=False):
            return "sample"
        return public.get(file.name, file.name if len(files) == 1 else f"{common.name}/")

    common = Path(os.path.commonpath([file.absolute() for file in files]))
    return tuple(dict.fromkeys(map(name_of, files)))


def split_passages(
    documents: Sequence[Document],
    split: SplitSettings,
    published: Mapping[str, Sequence[Path]],
    passage_words: int | None,
    word_limit: int | None = None,
) -> dict[str, list[Document]]:
    """Cut only after splitting, so that no text straddles two splits."""
    draw = split.dev_share, split.test_share, split.seed
    if published:
        assignment = published_split(documents, published, *draw)
    elif split.file:
        assignment = listed_split(documents, split.file)
    elif split.dev:
        assignment = named_split(documents, split.dev, split.test)
    else:
        assignment = draw_split(documents, *draw)
    return {
        name: cut_passages(members, passage_words, word_limit)
        for name, members in divide(documents, assignment).items()
    }
