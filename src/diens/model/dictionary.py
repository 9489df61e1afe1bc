"""Weigh a finder's marks against a dictionary, and against the rest of the text."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from spellchecker import SpellChecker

from diens.errors import InputError
from diens.model.calibration import MarkWeights

FAINTEST = 0.03  # a form's least mean chance: many uses must not make a pronoun of a common word
STRETCH = 1000  # words; the weights were fitted on no longer texts
LIKELY = 0.35  # a missed pronoun costs more than a wrong one


class Mark(NamedTuple):
    """What speaks for a word, in a text that has new pronouns."""

    constant: float
    own_odds: float
    usual_odds: float  # of all its uses
    log_uses: float
    log_words: float
    is_unlisted: float


class Support(NamedTuple):
    """Most texts have none. Those that do, show several forms."""

    constant: float
    odds: float
    best_other_odds: float


_LEAST_SUPPORT, _MOST_SUPPORT = -3.0, 6.0


def likely_pronouns(
    words: Sequence[str], chances: Mapping[int, float], language: str, weights: MarkWeights
) -> list[int]:
    """`chances` are the finder's, for each word that could be a pronoun's form."""
    stretches: dict[int, dict[int, float]] = defaultdict(dict)
    count = math.ceil(len(words) / STRETCH)
    size = len(words) / count
    for at, chance in chances.items():
        stretches[at * count // len(words)][at] = chance
    return [
        at
        for own in stretches.values()
        for at, each in supported(words, marks(words, own, size, language), weights.mark).items()
        if weighed(each, weights.support) > _odds(LIKELY)
    ]


def marks(
    words: Sequence[str], chances: Mapping[int, float], size: float, language: str
) -> dict[int, Mark]:
    uses = defaultdict(list)
    for at in chances:
        uses[words[at].lower()].append(at)
    found: dict[int, Mark] = {}
    for form, places in uses.items():
        own = [chances[at] for at in places]
        if (usual := fmean(own)) >= FAINTEST:
            is_unlisted = form not in _dictionary(language)
            shared = (_odds(usual), math.log(len(own)), math.log(size), is_unlisted)
            spoken = (at for at in places if len(form) == 1 or not words[at].isupper())
            found |= {at: Mark(1, _odds(chances[at]), *shared) for at in spoken}
    return found


def supported(
    words: Sequence[str], found: Mapping[int, Mark], weights: Sequence[float]
) -> dict[int, Support]:
    odds = {at: weighed(mark, weights) for at, mark in found.items()}
    ranked = sorted(odds, key=odds.__getitem__, reverse=True)

    @cache
    def best_besides(form: str) -> float:
        best = next((odds[at] for at in ranked if words[at].lower() != form), _LEAST_SUPPORT)
        return min(max(best, _LEAST_SUPPORT), _MOST_SUPPORT)

    return {at: Support(1, own, best_besides(words[at].lower())) for at, own in odds.items()}


def weighed(features: Sequence[float], weights: Sequence[float]) -> float:
    return sum(each * weight for each, weight in zip(features, weights, strict=True))


def require_dictionary(language: str) -> None:
    if language not in (known := SpellChecker.languages()):
        raise InputError(
            f"any_pronoun.dictionary is on, and there is none for the language '{language}', "
            f"only for {', '.join(sorted(known))}"
        )


def _odds(chance: float) -> float:
    bounded = min(max(chance, 0.001), 0.999)
    return math.log(bounded / (1 - bounded))


@cache
def _dictionary(language: str) -> SpellChecker:
    return SpellChecker(language)
