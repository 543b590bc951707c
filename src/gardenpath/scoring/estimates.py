"""A score or a paired difference over seeds, with an interval for both sources of chance.

Other test documents would give another result, and so would other seeds. The first variance comes
from leaving out each document in turn (the jackknife), the second from the spread of the seeds.
Their sum gets a t quantile with Satterthwaite's degrees of freedom.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import t as student

from gardenpath.scoring.statistics import METRICS, metrics

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    """A score or a difference with its interval, in points."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1f} [{self.low:.1f}, {self.high:.1f}]".replace("-", "−")


def estimate(
    metric: str, first: np.ndarray, second: np.ndarray | None = None, least: float = 0
) -> Estimate:
    """Estimate the score of `first`, or of `first` minus `second`.

    Each is (seeds, documents, 6), paired on both. A score lies between `least` and 100.
    """
    return contrast(metric, [first], [] if second is None else [second], least)


def contrast(
    metric: str, added: Sequence[np.ndarray], subtracted: Sequence[np.ndarray], least: float = 0
) -> Estimate:
    """Estimate the sum of the scores of `added` minus the sum of those of `subtracted`.

    Each is (seeds, documents, 6), paired on both; a single seed is paired with every seed.
    (a - b) - (c - d) is `contrast(metric, [a, d], [b, c])`. A score lies between `least` and 100.
    """
    terms = [(1, counts) for counts in added] + [(-1, counts) for counts in subtracted]
    scored = terms[0][1][0, :, -1] > 0
    by_seed, without_each = np.zeros(1), np.zeros(1)
    for sign, counts in terms:
        term_by_seed, term_without_each = _scores(metric, counts[:, scored])
        by_seed = by_seed + sign * term_by_seed
        without_each = without_each + sign * term_without_each
    lowest = least * len(added) - 100.0 * len(subtracted)
    highest = 100.0 * len(added) - least * len(subtracted)
    value, documents = float(by_seed.mean()), scored.sum()
    if documents < 2:
        return Estimate(value, lowest, highest)
    parts = [((documents - 1) * without_each.var(), documents - 1)]
    if len(by_seed) > 1:
        parts.append((by_seed.var(ddof=1) / len(by_seed), len(by_seed) - 1))
    variance = sum(part for part, _ in parts)
    if variance < 1e-18:
        return Estimate(value, value, value)
    freedom = variance**2 / sum(part**2 / count for part, count in parts)
    reach = float(student.ppf((1 + CONFIDENCE) / 2, freedom) * variance**0.5)
    return Estimate(value, max(value - reach, lowest), min(value + reach, highest))


def _scores(metric: str, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each seed's score, and their mean without each document."""
    column, totals = METRICS.index(metric), counts.sum(1, keepdims=True)
    with np.errstate(invalid="ignore"):  # nothing is left of a single document
        return metrics(totals)[:, 0, column], metrics(totals - counts)[..., column].mean(0)
