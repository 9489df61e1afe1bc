"""The difference between two pronoun scores on the same documents, with its interval."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 2000


class Gap(NamedTuple):
    points: float
    low: float
    high: float


def paired_gap(reference: ArrayLike, other: ArrayLike, pronouns: ArrayLike, seed: int = 0) -> Gap:
    """From counts per document: correct in each set, and scored in both.

    The interval is a 95% percentile bootstrap over the documents that have a scored pronoun.
    One document gives none.
    """
    total = np.asarray(pronouns)
    difference = (np.asarray(reference) - np.asarray(other))[total > 0]
    total = total[total > 0]
    if len(total) < 2:
        return Gap(float(100 * difference[0] / total[0]) if len(total) else np.nan, np.nan, np.nan)
    draws = np.random.default_rng(seed).integers(len(total), size=(RESAMPLES, len(total)))
    low, high = np.percentile(100 * difference[draws].sum(1) / total[draws].sum(1), [2.5, 97.5])
    return Gap(float(100 * difference.sum() / total.sum()), float(low), float(high))
