"""Invent pronoun sets, of made-up words and of a corpus's ordinary ones."""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate
from random import Random

from diens.core.spelling import fold
from diens.document import Document
from diens.lang import Language
from diens.lang.pronoun_sets import PronounSet

# What is listed twice is drawn twice as often.
_ONSETS = (
    "", "", *"bcdfghjklmnpqrstvwxyz", "bl", "br", "ch", "dr", "fl", "gl", "kl", "kn", "kr", "pl",
    "pr", "sh", "sj", "sk", "sl", "sn", "sp", "st", "th", "tj", "tr", "tw", "xh", "zw",
)  # fmt: skip
_VOWELS = (
    *"aeiouy", *"aeiou", "aa", "ae", "ai", "ee", "ei", "eu", "ey", "ie", "ij", "oe", "oo", "ou",
    "ui", "uu",
)  # fmt: skip
_CODAS = (
    *"bdfgklmnprstvxz", *"mnrs", "ch", "ks", "lf", "ls", "ms", "nd", "ng", "nk", "ns", "rk", "rm",
    "rn", "rs", "st",
)  # fmt: skip
_HELD_OUT = 5  # one form in so many is for dev alone
_FUNCTION_WORD = 0.004  # a word with this share of a corpus carries too much grammar to borrow
LONGEST_FORM = 6  # letters
_LENGTHS = range(2, LONGEST_FORM + 1)


class Inventor:
    """Its forms are never those of a listed pronoun or set, and dev and training share none."""

    def __init__(
        self, corpus: Iterable[Document], language: Language, *, for_dev: bool = False
    ) -> None:
        self._for_dev = for_dev
        self._reserved = {fold(form) for each in language.sets.values() for form in each.forms}
        self._reserved |= language.pronoun_words
        tokens = [token for document in corpus for token in document.tokens]
        self._reserved |= {fold(token.text) for token in tokens if token.role}
        self._counts = Counter(token.text for token in tokens)
        self._ordinary = sorted(
            word
            for word, count in self._counts.items()
            if word.isalpha()
            and word.islower()
            and len(word) in _LENGTHS
            and count <= max(1, _FUNCTION_WORD * len(tokens))
            and self._is_free(word)
        )
        self._weights = list(accumulate(math.sqrt(self._counts[w]) for w in self._ordinary))

    def pronoun_set(self, generator: Random, ordinary_words: float) -> PronounSet:
        """`ordinary_words` is the chance for each form to be a word of the corpus."""
        onset, vowel = generator.choice(_ONSETS), generator.choice(_VOWELS)
        shape = generator.choice(("stem", "onset", "unrelated"))

        def related() -> str:
            if shape == "unrelated" or generator.random() < 0.1:  # so that a free form turns up
                return _word(generator)
            own_vowel = vowel if shape == "stem" else generator.choice(_VOWELS)
            return onset + own_vowel + _coda(generator)

        def form() -> str:
            if self._ordinary and generator.random() < ordinary_words:
                return generator.choices(self._ordinary, cum_weights=self._weights)[0]
            return self._first_free(related)

        subject = form()
        object_ = subject if generator.random() < 0.15 else form()
        possessive = object_ if generator.random() < 0.25 else form()
        if generator.random() < 0.15 and self._is_made_up(object_ + "s"):
            possessive = object_ + "s"
        name = f"{subject}/{object_}/{possessive}"
        return PronounSet(name, subject, object_, possessive, "neopronoun")

    def word(self, generator: Random) -> str:
        """A made-up word that could as well have been a pronoun."""
        return self._first_free(lambda: _word(generator))

    def _first_free(self, make: Callable[[], str]) -> str:
        while not self._is_made_up(word := make()):
            pass
        return word

    def _is_made_up(self, word: str) -> bool:
        return len(word) in _LENGTHS and word not in self._counts and self._is_free(word)

    def _is_free(self, word: str) -> bool:
        folded = fold(word)
        held_out = zlib.crc32(folded.encode()) % _HELD_OUT == 0
        return held_out == self._for_dev and folded not in self._reserved


def _word(generator: Random) -> str:
    syllables = range(1 if generator.random() < 0.8 else 2)
    stem = "".join(generator.choice(_ONSETS) + generator.choice(_VOWELS) for _ in syllables)
    return stem + _coda(generator)


def _coda(generator: Random) -> str:
    return generator.choice(_CODAS) if generator.random() < 0.65 else ""
