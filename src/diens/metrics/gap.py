"""Scores and their differences, with 95% intervals from resampling the passages."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 2000
SEED = 0
FEWEST = 10  # passages, for an interval
SIGNATURE = f"resamples:{RESAMPLES}|seed:{SEED}"

Numbers = NDArray[np.float64]


class Gap(NamedTuple):
    points: float
    low: float  # both NaN if the passages are too few
    high: float


def paired_gap(reference: ArrayLike, other: ArrayLike, pronouns: ArrayLike) -> Gap:
    """From counts per passage: correct in each set, and scored in both. Against 0, a score.

    With a row of correct ones for each of several runs, such as seeds, it is their mean.
    """
    differences = np.atleast_2d(np.subtract(reference, other))
    counts = np.column_stack([differences.mean(0), pronouns])
    runs = 100 * differences.sum(1) / max(1, counts[:, 1].sum())
    return estimate(counts, _share, pronouns, least=-100 if np.ndim(other) else 0, runs=runs)


def f1_gap(own: ArrayLike, other: ArrayLike | None = None) -> Gap:
    """From each passage's four `Counts`. Without `other`, the score itself."""
    counts = np.hstack([own, np.zeros_like(own) if other is None else other])
    sizes = counts[:, 1] + 1e-9 * (counts[:, 3] + counts[:, 7])  # wrong links alone count too
    least = 0 if other is None else -100
    return estimate(counts, lambda sums: _f1(*sums[:4]) - _f1(*sums[4:]), sizes, least=least)


def estimate(
    counts: ArrayLike,
    statistic: Callable[[Numbers], Numbers],
    sizes: ArrayLike,
    *,
    least: float,
    runs: ArrayLike = (),
) -> Gap:
    """`counts` has a row per passage, and `statistic` takes the sums of its columns.

    The bootstrap's own percentiles are too narrow for few passages. So it gives only the standard
    error, for Student's t with as many passages as their unequal sizes are worth. `runs` has
    the statistic for each seed or sample behind the counts; their spread has a t of its own.
    """
    from scipy.special import stdtrit

    size = np.asarray(sizes, float)
    rows = np.asarray(counts, float)[size > 0]
    points = float(statistic(rows.sum(0))) if len(rows) else np.nan
    if len(rows) < FEWEST:
        return Gap(points, np.nan, np.nan)
    worth = max(2, size.sum() ** 2 / (size**2).sum())
    error = _resampled(rows, statistic).std() * np.sqrt(worth / (worth - 1))
    # Even where all agree, the next passage or pronoun might not. The simulation chose this floor.
    unmet = 50 / worth + 150 / size.sum()
    margin = float(np.hypot(stdtrit(worth - 1, 0.975) * error, unmet))
    if len(each := np.asarray(runs, float)) > 1:
        spread = stdtrit(len(each) - 1, 0.975) * each.std(ddof=1) / np.sqrt(len(each))
        margin = float(np.hypot(margin, spread))
    return Gap(points, max(least, points - margin), min(100, points + margin))


def resampled_range(differences: ArrayLike, pronouns: ArrayLike) -> tuple[float, float]:
    """The middle 95% of a gap's resamples. It is too narrow for an interval."""
    rows = np.column_stack([differences, pronouns])[np.asarray(pronouns) > 0]
    if len(rows) < 2:
        return np.nan, np.nan
    low, high = np.percentile(_resampled(rows, _share), [2.5, 97.5])
    return float(low), float(high)


def _resampled(rows: Numbers, statistic: Callable[[Numbers], Numbers]) -> Numbers:
    return statistic((_times_drawn(len(rows)) @ rows).T)


@lru_cache(maxsize=4)
def _times_drawn(passages: int) -> Numbers:
    draws = np.random.default_rng(SEED).integers(passages, size=(RESAMPLES, passages))
    return np.array([np.bincount(each, minlength=passages) for each in draws], float)


def _share(sums: Numbers) -> Numbers:
    return np.asarray(100 * sums[0] / sums[1])


def _f1(recalled: Numbers, in_key: Numbers, precise: Numbers, in_response: Numbers) -> Numbers:
    either = recalled * in_response + precise * in_key
    return 200 * recalled * precise / np.where(either, either, 1)
