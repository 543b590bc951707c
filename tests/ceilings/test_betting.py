"""The confidence bound on a mean, against means that are known."""

import numpy as np
import pytest
from scipy.stats import binom

from gardenpath.ceilings.bounds.betting import mean_at_least, mean_at_most

TRIALS, RISK = 300, 0.2
MOST_MISSES = binom.ppf(0.999, TRIALS, RISK)


def countdown(values):
    return range(len(values), 0, -1)


def misses(risk, draw, mean, least):
    random = np.random.default_rng(0)
    samples = (draw(random).tolist() for _ in range(TRIALS))
    return sum(mean_at_least(v, countdown(v), risk, least) > mean for v in samples)


@pytest.mark.parametrize(
    ("draw", "mean", "least"),
    [
        (lambda random: random.binomial(1, 0.1, 40), 0.1, 0),
        (lambda random: random.uniform(-0.4, 0.6, 40), 0.1, -0.4),
    ],
    ids=["coin", "uniform"],
)
def test_it_keeps_its_risk_and_a_doubled_one_would_be_caught(draw, mean, least):
    assert misses(RISK, draw, mean, least) <= MOST_MISSES < misses(2 * RISK, draw, mean, least)


def test_a_rare_disaster_is_allowed_for_though_it_was_not_seen():
    """One value in 60 could be -2, and forty in a row would still be 1 half the time."""
    assert mean_at_least([1] * 40, countdown([1] * 40), 0.5, least=-2) < 1 - 3 / 60


def test_it_is_nearly_as_tight_as_the_normal_approximation():
    values = np.random.default_rng(0).beta(8, 8, 1000)
    horizons, normal = countdown(values), 2 * 1.96 * values.std() / 1000**0.5
    lower, upper = (bound(values, horizons, 0.025) for bound in (mean_at_least, mean_at_most))
    assert lower < values.mean() < upper < lower + 1.3 * normal


def test_no_values_prove_nothing():
    assert (mean_at_least([], [], 0.1), mean_at_most([], [], 0.1)) == (0, 1)
