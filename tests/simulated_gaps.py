"""How often the 95% interval of a gap holds the true gap, in a seeded simulation."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from diens.metrics.gap import Numbers, paired_gap

# Each gives, per passage, the share of pronouns that are lost; beside it stands its mean.
LOSSES: dict[str, tuple[Callable[[Generator, int], Numbers], float]] = {
    "no gap": (lambda random, count: np.zeros(count), 0),
    "alike in all passages": (lambda random, count: np.full(count, 0.2), 0.2),
    "varying": (lambda random, count: random.beta(2, 4, count), 1 / 3),
    "mostly small, sometimes large": (lambda random, count: random.beta(0.5, 2, count), 0.2),
    "nearly all lost": (lambda random, count: random.beta(9, 0.5, count), 9 / 9.5),
    "in one passage of five": (lambda random, count: 0.5 * (random.random(count) < 0.2), 0.1),
}
SIZES: dict[str, Callable[[Generator, int], Numbers]] = {
    "1": lambda random, count: np.ones(count),
    "about 20": lambda random, count: 1.0 + random.poisson(19, count),
    "1 to 100, mostly few": lambda random, count: random.geometric(0.07, count).clip(1, 100.0),
}


def coverage(passages: int, loss: str, size: str, runs: int = 2000) -> float:
    """Of a system that is right for 80% of the reference set, and differs on 10% by chance."""
    random, (draw, mean), held = np.random.default_rng(passages), LOSSES[loss], 0
    for _ in range(runs):
        pronouns = SIZES[size](random, passages).astype(int)
        right = random.binomial(pronouns, 0.8)
        by_chance = random.binomial(right, 1 - 0.05 / 0.8) + random.binomial(pronouns - right, 0.25)
        other = random.binomial(by_chance, 1 - draw(random, passages))
        _, low, high = paired_gap(right, other, pronouns)
        held += low <= 80 * mean <= high
    return 100 * held / runs
