"""Which language a text is in."""

from collections.abc import Iterable
from functools import cache
from os import PathLike
from typing import Any

import regex

from diens.core.spelling import spelt
from diens.errors import InputError
from diens.lang import Language, bundled_languages, load_language
from diens.text.fillers import visible

FEWEST_WORDS = 3
ENOUGH_WORDS = 400
PASSAGE = 20  # words
RULED_OUT = 0.005  # a language's chance, against the likeliest's
UNLIKELY = 0.2  # the same, against that of the language whose pronouns the text has
_FULL_NAME = regex.compile(
    r"\p{Lu}\w+(?:(?: \p{Ll}{2,3}){0,2} \p{Lu}\w+)+"
)  # *Hans* is a pronoun too


def likeliest(text: str, codes: Iterable[str]) -> str:
    chances = _chances(_sample(text))
    return max(codes, key=lambda code: chances.get(code, 0))


def other_language(text: str, language: Language) -> str | None:
    """The text's language, if that is clearly not this one."""
    sample = _sample(text)
    chances = _chances(sample)
    own, best = chances.get(language.code, 1), max(chances, key=chances.__getitem__)
    if (
        len(sample.split()) >= FEWEST_WORDS
        and chances[best] > 0.5
        and own < RULED_OUT * chances[best]
    ):
        return best
    # A few words tell little, unless their only words for he and she are another language's.
    words = set(regex.findall(r"\w+", spelt(_FULL_NAME.sub("", sample))))
    for code in bundled_languages() if words.isdisjoint(_gendered(language)) else ():
        has_its_pronouns = words & _gendered(load_language(code)) - language.pronoun_words
        if has_its_pronouns and own < UNLIKELY * chances.get(code, UNLIKELY * chances[best]):
            return code
    return None


def refuse_other_language(text: str, language: Language, path: str | PathLike[str] | None) -> None:
    """Its words would be taken for pronouns that they are not, or its pronouns be missed."""
    if other := other_language(text, language):
        raise InputError(
            f"the text seems to be in the language '{other}', not in {language.name}; "
            "give its own language, and pronouns of that language",
            path,
        )


def _gendered(language: Language) -> set[str]:
    return {form for each in language.sets_of("gendered") for form in each.forms}


def _sample(text: str) -> str:
    """From all over the text, which may open with an abstract or a motto in another language."""
    words = [word for word in visible(text).split() if any(map(str.isalpha, word))]
    starts = range(0, len(words), max(PASSAGE, len(words) * PASSAGE // ENOUGH_WORDS))
    sample = " ".join(word[:50] for start in starts for word in words[start : start + PASSAGE])
    return sample.lower() if sample.isupper() else sample


def _chances(text: str) -> dict[str, float]:
    return dict(_identifier().rank(text))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
