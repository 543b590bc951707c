"""A score or a paired difference over seeds, with an interval for both sources of chance.

Other test documents would give another result, and so would other seeds. The first variance comes
from leaving out each document in turn (the jackknife), the second from the spread of the seeds.
Their sum gets a t quantile with Satterthwaite's degrees of freedom.
"""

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
    scored = first[0, :, -1] > 0
    by_seed, without_each = _scores(metric, first[:, scored])
    if second is not None:
        other_by_seed, other_without_each = _scores(metric, second[:, scored])
        by_seed, without_each = by_seed - other_by_seed, without_each - other_without_each
        least -= 100
    value, documents = float(by_seed.mean()), scored.sum()
    if documents < 2:
        return Estimate(value, least, 100.0)
    parts = [((documents - 1) * without_each.var(), documents - 1)]
    if len(by_seed) > 1:
        parts.append((by_seed.var(ddof=1) / len(by_seed), len(by_seed) - 1))
    variance = sum(part for part, _ in parts)
    if variance < 1e-18:
        return Estimate(value, value, value)
    freedom = variance**2 / sum(part**2 / count for part, count in parts)
    reach = float(student.ppf((1 + CONFIDENCE) / 2, freedom) * variance**0.5)
    return Estimate(value, max(value - reach, least), min(value + reach, 100.0))


def _scores(metric: str, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each seed's score, and their mean without each document."""
    column, totals = METRICS.index(metric), counts.sum(1, keepdims=True)
    with np.errstate(invalid="ignore"):  # nothing is left of a single document
        return metrics(totals)[:, 0, column], metrics(totals - counts)[..., column].mean(0)
