"""Intervals over several seeds."""

import numpy as np
import pytest

from diens.metrics.gap import paired_gap

PRONOUNS = np.full(40, 20)


def test_the_spread_is_added_to_the_margin_with_its_own_t():
    """Scores of 50, 60 and 70 have a standard error of 10 / √3, and t(2) is 4.303."""
    floor = 50 / 40 + 150 / 800  # the passages all agree
    found = paired_gap([np.full(40, right) for right in (10, 12, 14)], 0, PRONOUNS)
    margin = np.hypot(floor, 4.303 * 10 / 3**0.5)
    assert found == pytest.approx((60, 60 - margin, 60 + margin), abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_equal_runs_say_no_more_than_one(seed):
    ours, theirs = np.random.default_rng(seed).integers(21, size=(2, 40))
    once = paired_gap(ours, theirs, PRONOUNS)
    assert paired_gap([ours] * 3, [theirs] * 3, PRONOUNS) == pytest.approx(once)


@pytest.mark.parametrize("runs", [2, 3, 5])
def test_it_holds_the_truth_where_seeds_differ_more_than_passages(runs):
    generator, held = np.random.default_rng(runs), []
    for _ in range(400):
        chance = 0.6 + generator.normal(0, 0.06, (runs, 1)) + generator.normal(0, 0.05, 40)
        found = paired_gap(generator.binomial(PRONOUNS, chance.clip(0, 1)), 0, PRONOUNS)
        held.append(found.low <= 60 <= found.high)
    assert np.mean(held) >= 0.93
