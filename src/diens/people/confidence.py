"""The chance that a pronoun is a person's: a logistic regression on a few of the model's scores."""

import math
from typing import NamedTuple

from diens.model.calibration import Calibration

_EDGE = 1e-3


class Features(NamedTuple):
    linked: float  # log-odds that its links lead to the person
    direct: float  # the same, without the links to other pronouns
    pronoun: float  # log of the finder's chance that a form with other uses is a singular pronoun
    other_use: float  # 1 for such a form
    same_set: float  # how far the person's other pronouns are of its set, from -1 to 1
    plural_same_set: float  # the same, for a form that is also plural
    nameless: float  # 1 for a person who is only described
    unintroduced: float  # 1 for one whose first mention is a pronoun
    named_last: float  # 1 if the last name before it is theirs
    constant: float = 1.0


def chance_of(features: Features, calibration: Calibration) -> float:
    odds = sum(calibration.weights.get(name, 0) * own for name, own in features._asdict().items())
    return (1 + math.tanh(odds / 2)) / 2


def log_odds(chance: float) -> float:
    return math.log((chance + _EDGE) / (1 - min(chance, 1) + _EDGE))


def log(chance: float) -> float:
    return math.log(chance + _EDGE)
