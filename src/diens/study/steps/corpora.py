"""Steps that read a corpus and write another."""

import logging
from pathlib import Path

from diens.corpus.clusters import drop_singletons
from diens.corpus.subsets import sample_documents
from diens.document import Document
from diens.formats import read_corpus, write_corpus
from diens.report.changes import write_changes
from diens.study.config import CorpusSettings, RewritingSettings, SplitSettings
from diens.study.preparation import read_marked, source_files, split_passages
from diens.study.versions import make_version

logger = logging.getLogger(__name__)


def import_corpus(settings: CorpusSettings, root: Path, corpus: Path, language: str) -> None:
    _write(read_marked(source_files(settings, root, language), language), corpus)


def split(
    corpus: Path, parts: list[Path], settings: SplitSettings, passage_words: int | None
) -> None:
    passages = split_passages(read_corpus(corpus), settings, passage_words)
    for path in parts:
        _write(passages[path.stem], path)


def remove_singletons(source: Path, corpus: Path) -> None:
    _write([drop_singletons(document) for document in read_corpus(source)], corpus)


def rewrite(
    source: Path,
    corpus: Path,
    changes: Path,
    version: str,
    settings: RewritingSettings,
    language: str,
    count: int | None = None,
    partition: int = 0,
) -> None:
    documents = read_corpus(source)
    if count is not None:
        documents = sample_documents(documents, count, partition)
    rewritten = make_version(documents, version, settings, language)
    write_changes(rewritten, changes)
    _write([each.document for each in rewritten], corpus)


def _write(documents: list[Document], path: Path) -> None:
    write_corpus(documents, path)
    tokens = sum(len(document.tokens) for document in documents)
    logger.info("%d documents, %d tokens in %s", len(documents), tokens, path)
