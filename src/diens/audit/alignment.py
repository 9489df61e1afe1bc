"""From a system's characters, or its own tokens, to the tokens of the test set."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from os.path import commonprefix
from typing import Any

from diens.core.clusters import tidy_clusters
from diens.core.spelling import fold, has_word
from diens.document import Clusters, Document, Span
from diens.errors import InputError
from diens.formats.brackets import as_clusters
from diens.formats.checks import check_document
from diens.formats.conll.coreference import PLACEHOLDERS
from diens.text.tokens import TokenisedText

_ESCAPED_BRACKET = re.compile(r"-[lr][rsc]b-")


def offsets_in(answer: Any, text: TokenisedText) -> list[list[tuple[int, int]]]:
    """The answer, if it is clusters of places in this text."""
    about = f"for document {text.document.label} the system returned"
    try:
        if isinstance(answer, str | dict):
            raise TypeError
        clusters = [
            [(operator.index(start), operator.index(end)) for start, end, *_ in cluster]
            for cluster in answer
        ]
    except (TypeError, ValueError) as error:
        cause = f"{about} {answer!r:.60}, not clusters of (start, end) in characters"
        raise InputError(cause) from error
    for start, end in (place for cluster in clusters for place in cluster):
        if not 0 <= start < end <= len(text.text):
            raise InputError(f"{about} ({start}, {end}); its text has {len(text.text)} characters")
    return clusters


def in_tokens(clusters: Iterable[Iterable[tuple[int, int]]], text: TokenisedText) -> Clusters:
    """A mention takes each token that it touches. Two of a system's may thus become one."""
    key = text.document
    labelled = {span for cluster in key.clusters for span in cluster}

    def mentions(cluster: Iterable[tuple[int, int]]) -> Iterator[Span]:
        for span in filter(None, (text.tokens_within(*place) for place in cluster)):
            yield span if span in labelled else _bare_pronoun(key, span) or span

    return tidy_clusters(map(mentions, clusters), keep_singletons=True)


def _bare_pronoun(key: Document, span: Span) -> Span | None:
    """To a system that cuts only at spaces, *him.* and *he's* are the pronoun."""
    words = [at for at in range(*span) if has_word(key.tokens[at].text)]
    if words and key.tokens[words[0]].role:
        clitics = (fold(key.tokens[at].text).startswith("'") for at in words[1:])
        return Span(words[0], words[0] + 1) if all(clitics) else None
    return None


def realigned(theirs: Document, ours: Document) -> Clusters:
    """Other words mean the answer to another set, which would give any system a gap of 0."""
    theirs = _with_spans(theirs)
    check_document(theirs)
    if theirs.label != ours.label:
        raise InputError(f"the response lacks the document '{ours.label}'")
    if len(theirs.tokens) == len(ours.tokens) and all(map(_is_alike, ours.words, theirs.words)):
        return theirs.clusters
    for spell in (_characters, _letters):
        own, other = _run_together(ours, spell), _run_together(theirs, spell)
        if own.text == other.text:
            places = ([other.characters(span) for span in each] for each in theirs.clusters)
            return in_tokens(([(a, b) for a, b in each if a < b] for each in places), own)
    differs = len(commonprefix([own.text, other.text]))  # noqa: RUF071 (these are no paths)
    at, word = _word_at(own, differs)
    raise InputError(
        f"token {at + 1} of document '{ours.label}' came back as {_word_at(other, differs)[1]!r}, "
        f"not {word!r}. The system must keep the words that it is given"
    )


def _with_spans(answer: Document) -> Document:
    """A system may give plain pairs, in lists."""
    try:
        spans = ((Span(*map(operator.index, span)) for span in each) for each in answer.clusters)
        return replace(answer, clusters=as_clusters(spans))
    except TypeError as error:
        raise InputError(
            f"for document {answer.label} the system returned {answer.clusters!r:.60}, not "
            "clusters of (start, end) in tokens"
        ) from error


def _is_alike(word: str, other: str) -> bool:
    return word == other or other in PLACEHOLDERS or _letters(word) in ("", _letters(other))


def _run_together(document: Document, spell: Callable[[str], str]) -> TokenisedText:
    words = list(map(spell, document.words))
    places = pairwise(accumulate(map(len, words), initial=0))
    return TokenisedText("".join(words), document, tuple(places))


def _word_at(text: TokenisedText, character: int) -> tuple[int, str]:
    span = text.tokens_within(character, character + 1)
    return (span.start, text.document.words[span.start]) if span else (len(text.places), "")


def _characters(word: str) -> str:
    return "".join(fold(word).split())


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, _ESCAPED_BRACKET.sub("", fold(word))))
