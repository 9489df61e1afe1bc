"""The names in a text, by their capitals and the resolver's mentions."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from diens.core.spelling import fold, has_word
from diens.document import Document, Span
from diens.lang.lexicon import Lexicon, nouns_for_one
from diens.model.prediction import Evidence
from diens.text.tokens import tokenise

Key = frozenset[str]  # a name's folded words


class Name(NamedTuple):
    span: Span
    head: int
    key: Key
    ending: str = ""  # a genitive's, which is no part of the name


def key_of(name: str, own: Lexicon) -> Key:
    return _key(tokenise(name, language=own.language).document.words, own)


def are_compatible(one: Key, other: Key, own: Lexicon) -> bool:
    """*Dr Lee* may be *Sam Lee*, and *Kim Lee* may not."""
    titles = {*own.lists.titles, *own.language.settings.abbreviations}
    short, long = sorted((one - titles, other - titles), key=len)
    initials = {word for word in short | long if len(word) == 1}
    return bool(short - initials) and short - initials <= long


def differ_by_a_title(one: Key, other: Key, own: Lexicon) -> bool:
    """*Morel* and *Mrs. Morel* are as often two people as one."""
    return not (one ^ other).isdisjoint(own.lists.titles)


def find_names(document: Document, evidence: Evidence, own: Lexicon, given: Key) -> dict[int, Name]:
    """For each word of a name, that name. The words in `given` are known to be in names."""
    words = document.words
    parts = _name_words(document, evidence, own, given)
    stems = {fold(words[at]) for at in parts} | given
    names: dict[int, Name] = {}
    for start, end in _runs(document, parts, own):
        heads = [at for at in range(start, end) if at in evidence.heads and at in parts]
        told = [at for at in range(start, end) if fold(words[at]) in given]
        if not heads and not told:
            continue
        head = max(heads, key=lambda at: evidence.heads[at].score) if heads else told[-1]
        if heads and parts[start] and start not in told:  # its capital says nothing: Yesterday Sam
            start = max(start, min(evidence.heads[head].span.start, start + 1))
        if start and words[start - 1] in own.lists.articles and not told:  # the King
            continue
        last, endings = fold(words[end - 1]), own.lists.genitive_endings
        ending = next((e for e in endings if last.endswith(e) and _is_genitive(last, e, stems)), "")
        spelt = [*words[start : end - 1], last.removesuffix(ending)]
        if key := _key(spelt, own):
            names |= dict.fromkeys(range(start, end), Name(Span(start, end), head, key, ending))
    return names


def _is_genitive(word: str, ending: str, stems: Iterable[str]) -> bool:
    """*Anna's* always; *Sams* only in a text that has *Sam*."""
    return not ending.isalpha() or word.removesuffix(ending) in stems


def _key(words: Iterable[str], own: Lexicon) -> Key:
    folded = [fold(word).removesuffix(".") for word in words if has_word(word)]
    return frozenset(folded).difference(own.lists.particles) or frozenset(folded)


def _name_words(
    document: Document, evidence: Evidence, own: Lexicon, given: Key
) -> dict[int, bool]:
    """The words that may be in a name, each with whether it opens its sentence."""
    words = document.words
    starts = {start for start, _ in document.sentences}
    opens = [at in starts or not (has_word(before) or before == ",")
             for at, before in enumerate(["", *words[:-1]])]  # fmt: skip
    present, within = set(words), {word for at, word in enumerate(words) if not opens[at]}

    def is_part(at: int, word: str) -> bool:
        folded = fold(word)
        if not word[0].isupper():  # in a text that never gives it a capital
            return folded in given and word.title() not in present
        if folded in given:
            return True
        if own.is_pronoun(folded) or at in evidence.new_pronouns or folded in own.lists.articles:
            return False
        if not opens[at] or word in within:
            return True
        is_plural = evidence.usage and evidence.usage[at].is_plural
        is_followed = at + 1 < len(words) and words[at + 1].istitle()
        is_common = is_plural or word.lower() in present or folded in nouns_for_one(own.language)
        return (is_followed and folded in own.lists.titles) or not is_common

    return {
        at: opens[at] and word not in within for at, word in enumerate(words) if is_part(at, word)
    }


def _runs(document: Document, parts: Mapping[int, bool], own: Lexicon) -> Iterator[Span]:
    """*Kees van der Meer* is one, and *Sams Kim* two."""
    words = document.words
    for start, end in document.sentences:
        run = None
        for at in range(start, end):
            if at in parts:
                run = Span(run.start if run else at, at + 1)
            goes_on = at in parts or fold(words[at]) in own.lists.particles
            if run and (not goes_on or at == end - 1 or fold(words[at]).endswith("'s")):
                yield run
                run = None
