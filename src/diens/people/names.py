"""The names of people in a text, and which of them can be one person's."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from diens.core.spelling import fold, has_word
from diens.document import Document, Span
from diens.lang.gendered import gendered_words
from diens.lang.lexicon import Lexicon
from diens.model.prediction import NAME_CLASSES, Evidence, WordClasses
from diens.text.tokens import tokenise

POSSIBLE = 0.01  # the chance to be in a name that is enough for a word of a declared one
LONGEST_EPITHET = 8  # words
_AROUND_A_NICKNAME = {"(": ")", '"': '"', "“": "”", "'": "'", "‘": "’"}


class Key(NamedTuple):
    """A name's folded words."""

    words: frozenset[str]
    titles: frozenset[str] = frozenset()
    genders: frozenset[str] = frozenset()  # of those, as the names of pronoun sets


class Name(NamedTuple):
    span: Span  # with its title
    first: int  # the word after its title
    head: int
    key: Key
    ending: str = ""  # a genitive's, which is no part of the name


@lru_cache(maxsize=1 << 14)
def key_of(name: str, own: Lexicon) -> Key:
    words = tokenise(name, language=own.language).document.words
    words = words[1:] if opens_with_article(words, own) else words
    count = next((n for n, word in enumerate(words) if _bare(word) not in own.lists.titles), 0)
    return _key(words[count:], words[:count], own)


def opens_with_article(words: Sequence[str], own: Lexicon) -> bool:
    """Of a title that cannot do without it: *de heer Jansen*."""
    has_title = len(words) > 2 and words[1] in own.lists.titles
    return has_title and fold(words[0]) in own.lists.articles[:1]


@lru_cache(maxsize=1 << 14)
def unhyphenated(key: Key, own: Lexicon) -> Key:
    """*Visser-de Boer* may also go by *Visser*."""
    parts = _key((part for word in key.words for part in word.split("-")), (), own)
    return key._replace(words=parts.words)


def fit(one: Key, other: Key) -> bool:
    """*S. Lee* and *Dr Lee* may be *Sam Lee*; *Kim Lee* may not, nor may *Mr Lee* be *Mrs Lee*."""
    short, long = sorted((one.words, other.words), key=len)
    if one.genders and other.genders and one.genders.isdisjoint(other.genders):
        return False
    rest = long - short
    spelt_out = all(any(1 in (len(a), len(b)) and a[0] == b[0] for b in rest) for a in short - long)
    return spelt_out and (short == long or any(len(word) > 1 for word in short & long))


def find_names(
    document: Document, evidence: Evidence, classes: WordClasses, own: Lexicon, given: Sequence[Key]
) -> dict[int, Name]:
    """For each word of a name, that name. The `given` names are known to be people's."""
    words, told = document.words, {word for key in given for word in key.words}
    kinds = [NAME_CLASSES[best] for best in classes.name.argmax(axis=1)]
    epithets = {at for at, kind in enumerate(kinds) if kind == "epithet"}
    kinds = ["other" if kind == "epithet" else kind for kind in kinds]
    has_capitals = any(words[start][0].isupper() for start, _ in document.sentences)
    for at, word in enumerate(words):
        is_possible = not evidence.words or classes.name[at, 0] < 1 - POSSIBLE
        is_possible |= at in evidence.new_pronouns
        if fold(word) in told and (not has_capitals or (word[0].isupper() and is_possible)):
            kinds[at] = kinds[at] if kinds[at] == "first" else "further"
    stems = {fold(word) for word, kind in zip(words, kinds, strict=True) if kind != "other"} | told
    genitives = {stem + ending for stem in stems for ending in own.lists.genitive_endings}
    for at, word in enumerate(words):
        if kinds[at] == "other" and word.istitle() and fold(word) in genitives:
            kinds[at] = "further"
    for at in reversed(range(1, len(words))):
        if kinds[at] != "other" == kinds[at - 1] and _bare(words[at - 1]) in own.lists.titles:
            kinds[at - 1] = "title"
    names: dict[int, Name] = {}
    runs = list(_runs(document, kinds))
    spelt = [[fold(words[at]) for at in range(*run) if kinds[at] != "title"] for run in runs]
    stems -= _false_stems(spelt, given, own)
    for start, end in runs:
        first = next((at for at in range(start, end) if kinds[at] != "title"), end)
        last, endings = fold(words[end - 1]), own.lists.genitive_endings
        ending = next((e for e in endings if last.endswith(e) and _is_genitive(last, e, stems)), "")
        key = _key([*words[first : end - 1], last.removesuffix(ending)], words[start:first], own)
        if first < end and key.words:
            # The head of *Minister for Housing Orla Keane* lies before the name.
            near = range(max(0, start - LONGEST_EPITHET), start) if start - 1 in epithets else ()
            before = [at for at in near if at in evidence.heads and at not in names]
            before = [
                at for at in before if end in (evidence.heads[at].span.end, at + 1 + end - start)
            ]
            heads = [*before[-1:], *(at for at in range(start, end) if at in evidence.heads)]
            head = max(heads, key=lambda at: evidence.heads[at].score, default=end - 1)
            names |= dict.fromkeys(
                (*heads, *range(start, end)), Name(Span(start, end), first, head, key, ending)
            )
    return names


def _runs(document: Document, kinds: list[str]) -> Iterator[Span]:
    """*Samantha (Sam) Jones* is one, and *Anna's Kim* two."""
    words = document.words
    for start, end in document.sentences:
        at = start
        while at < end:
            first, at = at, at + 1
            while kinds[first] != "other" and at < end and not fold(words[at - 1]).endswith("'s"):
                closes = at + 3 < end and _AROUND_A_NICKNAME.get(words[at]) == words[at + 2]
                if closes and "other" not in (kinds[at + 1], kinds[at + 3]):
                    at += 4
                elif kinds[at] == "further" or (kinds[at - 1] == "title" and kinds[at] != "other"):
                    at += 1
                else:
                    break
            if kinds[first] != "other":
                yield Span(first, at)


def _false_stems(names: Sequence[Sequence[str]], given: Sequence[Key], own: Lexicon) -> set[str]:
    """*Frans Visser* and *Anne Jacobs* show that *Frans* and *Jacobs* are names of their own."""
    known = {*(_key(each, (), own).words for each in names), *(key.words for key in given)}
    whole = {word for each in names for word in each[:-1]}.union(*(key.words for key in given))
    stems = set()
    for ending in filter(str.isalpha, own.lists.genitive_endings):
        stems |= {word.removesuffix(ending) for word in whole if word.endswith(ending)}
        for *first, last in {tuple(n) for n in names if len(n) > 1 and n[-1].endswith(ending)}:
            bare = _key([*first, last.removesuffix(ending)], (), own).words
            if not any(bare <= each for each in known):
                stems.add(last.removesuffix(ending))
    return stems


def _is_genitive(word: str, ending: str, stems: Collection[str]) -> bool:
    """*Anna's* always; *Sams* only in a text that has *Sam*."""
    return not ending.isalpha() or word.removesuffix(ending) in stems


def _bare(word: str) -> str:
    return fold(word).removesuffix(".")


def _key(words: Iterable[str], titles: Iterable[str], own: Lexicon) -> Key:
    parts = frozenset(part for word in words for part in fold(word).split(".") if has_word(part))
    bare, table = frozenset(map(_bare, titles)), gendered_words(own.language)
    genders = frozenset(table["title", each].gender for each in bare if ("title", each) in table)
    return Key(parts.difference(own.lists.particles) or parts, bare, genders)
