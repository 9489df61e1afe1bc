"""Typing errors, to see whether a model takes a word that it does not know for a pronoun."""

from dataclasses import replace
from random import Random
from string import ascii_lowercase

from diens.document import Document, Token
from diens.lang.draft import Draft, Rewritten

SHARE = 0.05  # of the short words outside mentions, which look most like pronouns
_SHORT = range(2, 7)
_MARK = "Typo=Yes"  # as in Universal Dependencies


def mistype(document: Document, seed: int) -> Rewritten:
    generator = Random(f"{seed}\n{document.label}")
    words = document.words
    present = set(words)
    draft = Draft(document)
    for index in outside_mentions(document):
        word = words[index]
        if word.isalpha() and word.islower() and len(word) in _SHORT and generator.random() < SHARE:
            typed = slip(word, generator)
            if typed not in present:
                draft.put(index, typed, "typo")
    result = draft.finish()
    tokens = list(result.document.tokens)
    for change in result.changes:
        features = "|".join(filter(None, [tokens[change.index].features, _MARK]))
        tokens[change.index] = replace(tokens[change.index], features=features)
    return Rewritten(replace(document, tokens=tuple(tokens)), result.changes)


def is_mistyped(token: Token) -> bool:
    return _MARK in token.features.split("|")


def outside_mentions(document: Document) -> list[int]:
    """The positions that are in no mention, and no pronoun either."""
    inside = {at for cluster in document.clusters for span in cluster for at in range(*span)}
    return [at for at, token in enumerate(document.tokens) if at not in inside and not token.role]


def slip(word: str, generator: Random) -> str:
    """A letter is dropped, doubled, replaced, or swapped with the next."""
    at = generator.randrange(len(word) - 1)
    first, second = word[at], word[at + 1]
    pair = generator.choice(
        [second, first * 2 + second, generator.choice(ascii_lowercase) + second, second + first]
    )
    return word[:at] + pair + word[at + 2 :]
