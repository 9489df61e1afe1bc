"""Any labelled text or corpus as running text, which is what a user gives a resolver."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import accumulate
from pathlib import Path

from platformdirs import user_cache_path

from diens.core.clusters import drop_singletons, has_only_pairs
from diens.corpus.labelled import Labelled, is_labelled_text, labelled_texts
from diens.corpus.passages import cut_passages
from diens.corpus.preparation import marked
from diens.corpus.public import PublicCorpus, public_corpora
from diens.document import Cluster, Document
from diens.errors import InputError
from diens.evaluation import english
from diens.evaluation.english.gicoref import read_gicoref
from diens.evaluation.naming import named_people
from diens.formats import read_corpus
from diens.formats.conllu.details import with_details
from diens.formats.sources import corpus_files
from diens.lang import Language
from diens.rewrite import Rewritten
from diens.text.joining import joined
from diens.text.source import edited
from diens.text.tokens import TokenisedText

PASSAGE_WORDS = 700


def read_texts(source: str, language: Language, split: str = "test") -> list[Labelled]:
    """Files; or a public corpus by its name, of which only that split is taken."""
    public = None if Path(source).exists() else public_corpora().get(source)
    if public and public.language != language.code:
        raise InputError(f"{source} is in the language '{public.language}', not '{language.code}'")
    files = public.files(None, user_cache_path("diens") / source) if public else None
    files = files or corpus_files(source)
    if all(map(is_labelled_text, files)):
        texts = [each for file in files for each in labelled_texts(file, language)]
        texts = [each for each in texts if _is_in(split, each.text.document, public)]
        documents = [each.text.document for each in texts]
        lacks_names = any(each.names is None for each in texts)
        needs_tags = lacks_names and all(each.pronouns_marked for each in documents)
        documents = marked(documents, language, tag=needs_tags)[0] if texts else []
        found = [
            each._replace(text=replace(each.text, document=own))
            for each, own in zip(texts, documents, strict=True)
        ]
    elif public and source in english.SAMPLES:
        found = [as_text(each, language) for each in read_gicoref(*files)]
    else:
        corpus = read_corpus(files, use="text" if public else "key")
        corpus = [each for each in corpus if _is_in(split, each, public)]
        corpus = list(map(with_details, corpus)) if files[0].suffix == ".conllu" else corpus
        passages = cut_passages(marked(corpus, language)[0], PASSAGE_WORDS) if corpus else []
        found = [as_text(drop_singletons(each), language) for each in passages]
    if not found:
        raise InputError(f"{source} has no {split} split")
    return found


def as_text(document: Document, language: Language) -> Labelled:
    """A heading, which no mark ends, gets the end of a paragraph."""
    text = joined(document, language)
    characters = list(text.text)
    for end in document.sentence_ends[:-1]:
        after = text.places[end - 1][1]
        if characters[after - 1].isalnum() and characters[after] == " ":
            characters[after] = "\u2029"
    return Labelled(
        replace(text, text="".join(characters)), is_complete=not has_only_pairs(document)
    )


def names_of(labelled: Labelled, language: Language) -> dict[Cluster, str]:
    given = labelled.names
    return named_people(labelled.text.document, language) if given is None else given


def rewritten(labelled: Labelled, result: Rewritten) -> Labelled:
    """With these changes, each of which is one word for another."""
    text = labelled.text
    edits = list(text.edits(result.changes))
    growth = [0] * len(text.places)
    for change, edit in zip(result.changes, edits, strict=True):
        growth[change.index] = len(edit.text) - (edit.end - edit.start)
    ends = (end + moved for (_, end), moved in zip(text.places, accumulate(growth), strict=True))
    lengths = _lengths(text.places, result)
    places = tuple((end - length, end) for end, length in zip(ends, lengths, strict=True))
    return labelled._replace(text=TokenisedText(edited(text.text, edits), result.document, places))


def _lengths(places: Sequence[tuple[int, int]], result: Rewritten) -> list[int]:
    new = {change.index: len(change.after) for change in result.changes}
    return [new.get(at, end - start) for at, (start, end) in enumerate(places)]


def _is_in(split: str, document: Document, public: PublicCorpus | None) -> bool:
    if public and public.held_out:
        return public.split_of(document.name) == split
    patterns = public.test_files if public and public.test_files else ["*"]
    is_tested = any(fnmatchcase(document.name, each) for each in patterns)
    return not public or (split == "test" and is_tested)
