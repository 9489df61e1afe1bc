"""A pack's gendered.csv: titles and nouns for one person, in each gender and without any.

`het ` before a word marks its article, and `-` a title that is left out. An empty cell says that
there is no such word. A `spouse` is a noun's sense after a possessive.
"""

from dataclasses import dataclass
from functools import lru_cache

from diens.core.spelling import fold
from diens.formats.delimited import read_rows
from diens.lang.lexicon import lexicon
from diens.lang.pack import Language
from diens.lang.pronoun_sets import PronounSet

NEUTRAL, LEFT_OUT = "neutral", "-"


@dataclass(frozen=True)
class Gendered:
    gender: str  # the name of a gendered pronoun set
    words: dict[str, str]  # by such a name, and for NEUTRAL

    def fits(self, sets: tuple[PronounSet, ...]) -> bool:
        return any(each.name == self.gender for each in sets)

    def said_of(self, sets: tuple[PronounSet, ...]) -> str:
        return self.words.get(sets[0].name, self.words[NEUTRAL])


@lru_cache(maxsize=256)
def gendered_words(language: Language) -> dict[tuple[str, str], Gendered]:
    """By kind and folded word. One that is also the neutral word, as *actor*, is not among them."""
    path = language.folder / "gendered.csv"
    rows = [cells for _, cells in read_rows(path)] if lexicon(language).has_lists else []
    found: dict[tuple[str, str], Gendered] = {}
    for kind, *cells in rows[1:]:
        words = dict(zip(rows[0][1:], cells, strict=True))
        for gender, word in words.items():
            if word != words[NEUTRAL]:
                found.setdefault((kind, fold(word.split()[-1])), Gendered(gender, words))
    return found
