"""How a pronoun's candidates are weighed against each other: one softmax, with a few weights."""

import math
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from diens.model.calibration import Calibration

T = TypeVar("T")
_EDGE = 1e-3


class Features(NamedTuple):
    linked: float = 0  # log of the chance that its links lead to the candidate
    pronoun: float = 0  # log of the chance that it is a singular pronoun
    person: float = 0  # log of the chance that the candidate is one person, if the form has to ask
    same_set: float = 0  # log of 1 + their other pronouns that are of its set
    same_doubtful: float = 0  # the same again, if the form has another use
    other_set: float = 0  # log of 1 + their pronouns of other sets
    declared: float = 0  # 1 if it is of their declared set, and -1 if it is not
    named: float = 0  # 1 if they have a name
    nobody: float = 0  # 1 for the candidate that it is no pronoun for one person
    other_use: float = 0  # log of the chance of that
    first: float = 0  # 1 for the candidate that it is the first word for someone


def weighed(candidates: Mapping[T, Features], calibration: Calibration) -> dict[T, float]:
    weights = [calibration.weights.get(name, 0) for name in Features._fields]
    scores = {
        key: sum(map(float.__mul__, map(float, own), weights)) for key, own in candidates.items()
    }
    best = max(scores.values())
    odds = {key: math.exp(score - best) for key, score in scores.items()}
    return {key: each / sum(odds.values()) for key, each in odds.items()}


def log(chance: float) -> float:
    return math.log(max(chance, _EDGE))
