"""The texts of an audit: the user's corpus, or a language's public test sets."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from itertools import pairwise
from pathlib import Path

from platformdirs import user_cache_path

from diens.core.clusters import has_only_pairs
from diens.corpus.labelled import is_labelled_text, labelled_texts
from diens.corpus.pairs import has_pairs
from diens.corpus.preparation import marked, read_marked
from diens.corpus.public import PublicCorpus, UnavailableError, public_corpora
from diens.document import Document
from diens.errors import InputError
from diens.evaluation import english
from diens.evaluation.english.gicoref import read_gicoref
from diens.evaluation.english.winogender import family_of, is_winogender, read_winogender
from diens.formats import read_corpus
from diens.formats.conllu.details import with_details
from diens.formats.sources import Source, corpus_files, place_of
from diens.formats.text import read_text
from diens.lang import DEFAULT, Language, Named, load_language

logger = logging.getLogger(__name__)

OWN = "your corpus"
SUITE = "suite"
NATURAL = "gicoref"  # is tested as it was written


@dataclass
class Corpora:
    """Attributes:
    documents: By the title of their corpus, and with their pronouns marked.
    keeps_words: Whether names and nouns must stay.
    spaces: For running text in which only people are labelled, what stood before each token.
    families: For documents that are no independent evidence, the name of their family.
    lacking: The titles of default test sets that could not be had.
    """

    language: Language
    keeps_words: bool
    with_suite: bool = False
    documents: dict[str, list[Document]] = field(default_factory=dict)
    natural: list[Document] = field(default_factory=list)
    spaces: dict[str, list[str]] = field(default_factory=dict)
    families: dict[str, str] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)

    def read(self, files: Sequence[Path]) -> list[Document]:
        """Files of labelled text: pairs, or people."""
        documents: dict[str, Document] = {}
        for file in files:
            if is_winogender(file):  # its two files overlap
                sentences = {each.name: each for each in read_winogender(file)}
                self.families |= {name: family_of(each) for name, each in sentences.items()}
                documents |= sentences
                continue
            for text, *_ in labelled_texts(file, self.language):
                each = text.document
                if documents.setdefault(each.name, each) is not each:
                    raise InputError(f"document {each.name} occurs twice", file)
                if not has_only_pairs(each):
                    edges = pairwise([(0, 0), *text.places])
                    self.spaces[each.name] = [
                        text.text[end:start] for (_, end), (start, _) in edges
                    ]
        return list(documents.values())


def public_sets() -> dict[str, PublicCorpus]:
    return {name: each for name, each in public_corpora().items() if each.test_files}


def load_corpora(source: Source | None, named: Named | None, *, needs_tags: bool) -> Corpora:
    """`source` may name test sets. A file or folder of such a name goes first."""
    given = [source] if isinstance(source, str | Path) else list(source or ())
    known = {SUITE, *public_sets()}
    names = [each for each in given if each in known and not Path(each).exists()]
    if names and len(names) < len(given):
        raise InputError("give either public test sets or a corpus of your own, not both")
    if names or source is None:
        return _public(list(dict.fromkeys(map(str, names))), named)
    files = corpus_files(given)
    if labelled := list(filter(_is_labelled, files)):
        if len(labelled) < len(files):
            raise InputError(
                "is labelled text, and the other files are not; audit each kind by itself",
                labelled[0],
            )
        is_pairs = is_winogender(files[0]) or has_pairs(read_text(files[0]))
        language = load_language(named or (english.LANGUAGE if is_pairs else DEFAULT))
        corpora = Corpora(language, keeps_words=True, files=files)
        unsure = [replace(each, language="") for each in corpora.read(files)]  # so it is checked
        try:
            corpora.documents[OWN] = marked(unsure, language, tag=False)[0]
        except InputError as error:
            raise error.in_file(place_of(files)) from error
        return corpora
    documents, language = read_marked(files, named, tag=False)
    can_do_without = all(each.pronouns_marked for each in documents)
    try:
        if needs_tags or not can_do_without:
            documents, _ = marked(documents, language)
    except InputError as error:
        advice = "\nWith --keep-names --keep-nouns it needs no tags" if can_do_without else ""
        raise InputError(error.cause + advice, place_of(files)) from error
    return Corpora(language, keeps_words=False, documents={OWN: documents}, files=files)


def _public(names: Sequence[str], named: Named | None) -> Corpora:
    public = public_sets()
    chosen = [public[name] for name in names if name != SUITE]
    if not (named or chosen):
        raise InputError("without a corpus, name the language, so that its test sets can be used")
    language = load_language(named or chosen[0].language)
    corpora = Corpora(language, keeps_words=True, with_suite=SUITE in names)
    if not names:
        chosen = [each for each in public.values() if each.language == language.source]
        chosen = [each for each in chosen if not each.on_request]
        corpora.with_suite = language.settings.behaviour
        if not (chosen or corpora.with_suite):
            raise InputError(f"{language.name} has no public test set; give a corpus of your own")
    for each in chosen:
        if each.language != language.code:
            raise InputError(
                f"{each.title} is in the language '{each.language}', not '{language.code}'"
            )
        try:
            _add(each, corpora)
        except UnavailableError as error:
            if names:
                raise
            cause = error.cause.partition("\n")[0]
            logger.warning("%s DIENS_DATA can name a folder that has it", cause)
            corpora.lacking.append(each.title)
    return corpora


def _add(public: PublicCorpus, corpora: Corpora) -> None:
    def is_tested(file: str) -> bool:
        return any(fnmatchcase(file, pattern) for pattern in public.test_files)

    tested = replace(public, sha256={f: s for f, s in public.sha256.items() if is_tested(f)})
    files = tested.files(None, user_cache_path("diens") / public.name)
    corpora.files += files
    if public.name == NATURAL:
        corpora.natural = read_gicoref(*files)
        return
    # What a known corpus loses in reading is nothing to warn its user of.
    documents = corpora.read(files) if _is_labelled(files[0]) else read_corpus(files, use="text")
    if files[0].suffix == ".conllu":
        documents = list(map(with_details, documents))
    corpora.documents[public.title] = marked(documents, corpora.language, tag=False)[0]


def _is_labelled(file: Path) -> bool:
    return is_winogender(file) or is_labelled_text(file)
