"""Make a corpus ready for rewriting, scoring or training. Commands and the study do so here."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from diens.core.clusters import warn_of_shared_spans
from diens.corpus.labelled import is_labelled_text, read_labelled
from diens.corpus.winogrande import is_winogrande, read_winogrande
from diens.document import Document, names_a_person
from diens.errors import InputError
from diens.formats import read_corpus
from diens.formats.sources import Source, corpus_files, place_of
from diens.lang import Language, Named, language_of, load_language
from diens.rewrite import mark_pronouns
from diens.tagging import tag_untagged

logger = logging.getLogger(__name__)


def read_documents(files: Sequence[Path], language: Named) -> list[Document]:
    """A corpus; or running text with a few labels, for which most metrics would be wrong."""
    if all(map(is_winogrande, files)):
        return [each for file in files for each in read_winogrande(file, load_language(language))]
    if not all(map(is_labelled_text, files)):
        return read_corpus(files, use="key")
    return [each for file in files for each in read_labelled(file, load_language(language))]


def read_marked(
    source: Source, language: Named | None, *, tag: bool = True
) -> tuple[list[Document], Language]:
    files = corpus_files(source)
    corpus = read_corpus(files, use="key")
    warn_of_shared_spans(corpus, str(place_of(files)))
    try:
        return marked(corpus, language, tag=tag)
    except InputError as error:
        raise error.in_file(place_of(files)) from error


def marked(
    documents: Sequence[Document], language: Named | None, *, tag: bool = True
) -> tuple[list[Document], Language]:
    """Check the language, tag if need be, and decide the pronouns while the corpus is whole."""
    pack = language_of(documents, language)
    corpus = [replace(document, language=pack.code) for document in documents]
    corpus = [mark_pronouns(each, pack) for each in (tag_untagged(corpus, pack) if tag else corpus)]
    if all(each.pronouns_marked and not each.pronouns for each in corpus):
        logger.warning("no third-person singular pronoun was found; is the text %s?", pack.name)
    return corpus, pack


def warn_if_nameless(corpus: Sequence[Document]) -> None:
    """One document may well name nobody; a whole corpus has lost its labels."""
    if not any(names_a_person(token) for document in corpus for token in document.tokens):
        logger.warning("the corpus has no PER labels, so its names are not anonymised")


def warn_of_pairs(count: int) -> None:
    if count:
        logger.warning(
            "paired pronouns left as they are, since a corpus keeps its tokens: %d", count
        )
