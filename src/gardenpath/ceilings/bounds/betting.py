"""A confidence bound on a mean, by betting against each value that the mean might have.

Bets that are fair if the mean is at most m multiply the stake by 1/risk with probability at most
`risk`, whenever one stops (Waudby-Smith & Ramdas 2024). Each bet is sized to get there just as
the values run out (Voracek & Orabona 2025), which is nearly as tight as the normal approximation.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import log
from statistics import fmean

import numpy as np

_STEPS = 2**13  # of the grid of candidate means on [0, 1]
_MOST_STAKED = 0.9  # of the wealth, so that the worst value does not ruin the bettor


def mean_at_least(
    values: Sequence[float], horizons: Sequence[float], risk: float, least: float = 0.0
) -> Fraction:
    """A bound from below, for values that are never under `least` and have a mean in [0, 1].

    `horizons` says how many values were thought to be left, before each was seen.
    """
    steps = np.arange(1, int(min(fmean(values), 1) * _STEPS) + 1 if len(values) else 0)
    highest = len(steps)
    means, missing = steps / _STEPS, np.full(len(steps), -log(risk))  # of the log wealth
    total = squares = 0.0
    for seen, (value, horizon) in enumerate(zip(values, horizons, strict=True)):
        # About each candidate, as if the first value had been 1/2 away from it.
        spread = (0.25 + squares - means * (2 * total - seen * means)) / (seen + 1)
        stakes = np.sqrt(2 * missing / (max(horizon, 1) * spread))
        missing -= np.log1p(np.minimum(stakes, _MOST_STAKED / (means - least)) * (value - means))
        is_open = missing > 0
        steps, means, missing = steps[is_open], means[is_open], missing[is_open]
        total, squares = total + value, squares + value**2
    return Fraction(int(steps[0]) - 1 if len(steps) else highest, _STEPS)


def mean_at_most(
    values: Sequence[float], horizons: Sequence[float], risk: float, most: float = 1.0
) -> Fraction:
    """A bound from above, for values that are never over `most`."""
    return 1 - mean_at_least([1 - value for value in values], horizons, risk, 1 - most)
