"""Steps that write a corpus."""

import logging
from dataclasses import replace
from pathlib import Path

from diens.core.clusters import drop_singletons
from diens.corpus.passages import cut_passages
from diens.corpus.preparation import (
    marked,
    read_documents,
    read_marked,
    warn_if_nameless,
    warn_of_pairs,
)
from diens.corpus.public import public_corpora
from diens.corpus.split import fold_split
from diens.corpus.subsets import sample_documents
from diens.document import Document
from diens.errors import InputError
from diens.evaluation.behaviour import suite
from diens.evaluation.english.gicoref import read_gicoref
from diens.evaluation.english.map_items import read_items
from diens.evaluation.switching import switched
from diens.formats import read_corpus, write_corpus
from diens.formats.conllu.details import only_entities
from diens.lang import load_language
from diens.rewrite.changes import write_changes
from diens.rewrite.renaming import renamed
from diens.rewrite.versions import make_version
from diens.settings import AnyPronounSettings, RewritingSettings
from diens.study.config import SplitSettings
from diens.study.sources import split_passages
from diens.training.mixing import SEPARATOR

logger = logging.getLogger(__name__)


def import_corpus(sources: list[Path], language: str, corpus: Path) -> None:
    documents, _ = read_marked(sources, language)
    warn_if_nameless(documents)
    _write(documents, corpus)


def import_mixed(
    name: str,
    source: str,
    split: str,
    renamings: int,
    entities: list[str],
    passage_words: int | None,
    word_limit: int | None,
    sources: list[Path],
    language: str,
    corpus: Path,
) -> None:
    """A public corpus gives its own split of that name, and any other all that it has."""
    documents, public = read_documents(sources, language), public_corpora().get(source)
    if public and public.held_out:
        documents = [each for each in documents if public.split_of(each.name) == split]
    documents, pack = marked(documents, language)
    if entities:
        documents = [only_entities(each, entities) for each in documents]
        if not any(each.clusters for each in documents):
            raise InputError(
                f"mix.{name}.entities: {source} has no entity of the type "
                f"{' or '.join(entities)}; only CoNLL-U files give types"
            )
    passages = [
        drop_singletons(each) for each in cut_passages(documents, passage_words, word_limit)
    ]
    copies = [passages, *(list(renamed(passages, pack, seed)) for seed in range(renamings))]
    _write(
        [
            replace(each, name=f"{name}{SEPARATOR}{each.name}" + (f"~{n}" if n else ""))
            for n, own in enumerate(copies)
            for each in own
        ],
        corpus,
    )


def divide(
    corpus: Path,
    split: SplitSettings,
    passage_words: int | None,
    word_limit: int | None,
    published: dict[str, list[Path]],
    **parts: Path,
) -> None:
    divided = split_passages(read_corpus(corpus), split, published, passage_words, word_limit)
    for name, passages in divided.items():
        _write(passages, parts[name])


def cut(corpus: Path, passage_words: int | None, word_limit: int | None, **parts: Path) -> None:
    """In cross-validation every split has all passages, and each fold takes its own."""
    passages = cut_passages(read_corpus(corpus), passage_words, word_limit)
    for path in parts.values():
        _write(passages, path)


def take_fold(source: Path, corpus: Path, split: str, folds: int, fold: int, seed: int) -> None:
    documents = read_corpus(source)
    try:
        assignment = fold_split(documents, folds, fold, seed)
    except InputError as error:
        raise error.in_file(source) from error
    _write([each for each in documents if assignment[each.name] == split], corpus)


def remove_singletons(source: Path, corpus: Path) -> None:
    _write([drop_singletons(document) for document in read_corpus(source)], corpus)


def rewrite(
    source: Path,
    corpus: Path,
    changes: Path,
    language: str,
    version: str,
    rewriting: RewritingSettings,
    mixture: AnyPronounSettings | None,
    subset: tuple[int, int] | None = None,
) -> None:
    documents = read_corpus(source)
    if subset:
        documents = sample_documents(documents, *subset)
    rewritten = make_version(documents, load_language(language), version, rewriting, mixture)
    warn_of_pairs(sum(len(each.pairs_left) for each in rewritten))
    write_changes(rewritten, changes)
    _write([each.document for each in rewritten], corpus)


def switch(
    source: Path, corpus: Path, changes: Path, language: str, pronouns: str, seed: int
) -> None:
    pack = load_language(language)
    rewritten = [switched(each, pronouns, pack, seed=seed) for each in read_corpus(source)]
    write_changes(rewritten, changes)
    _write([each.document for each in rewritten], corpus)


def write_suite(corpus: Path, pronouns: str, language: str, cases: int, seed: int) -> None:
    _write(suite(pronouns, load_language(language), cases, seed), corpus)


def import_natural(source: Path, corpus: Path) -> None:
    if corpus.stem == "gicoref":
        _write(read_gicoref(source), corpus)
    else:
        _write([item.document for item in read_items(source) if item.spans], corpus)


def _write(documents: list[Document], path: Path) -> None:
    write_corpus(documents, path)
    tokens = sum(len(document.tokens) for document in documents)
    logger.info("%d documents, %d tokens in %s", len(documents), tokens, path)
