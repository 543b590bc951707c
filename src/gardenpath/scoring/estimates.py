"""A score or a paired difference over seeds, with an interval for both sources of chance.

Other test documents would give another result, and so would other seeds. The first variance comes
from leaving out each document in turn (the jackknife), the second from the spread of the seeds.
benchmarks/interval_coverage.py measures how often the interval holds the truth.

- Each variance has its own t quantile, and the two are averaged with the variances as weights.
- The documents' degrees of freedom come from their effective number, (Σ size)² / Σ size².
- No interval is narrower than the exact binomial one for something never seen: 0 exact matches
  in 500 sentences give 0.0 [0.0, 0.7]. This least width treats the sentences as independent.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import t as student

from gardenpath.scoring.statistics import METRICS, denominator, metrics

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2
_TINY = 1e-30  # in place of a divisor of zero


class Estimate(NamedTuple):
    """A score or a difference with its interval, in points."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1f} [{self.low:.1f}, {self.high:.1f}]".replace("-", "−")


class Spread(NamedTuple):
    """A value and what its interval rests on. Each array has an entry for each test set."""

    value: np.ndarray
    document_variance: np.ndarray
    seed_variance: np.ndarray
    effective_documents: np.ndarray  # as many of one size would give a mean as steady (Kish)
    seeds: int
    observations: np.ndarray  # the sentences, or the brackets if those are fewer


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
    scored = np.any([counts[0, :, -1] > 0 for counts in (*added, *subtracted)], 0)
    added, subtracted = ([counts[:, scored] for counts in side] for side in (added, subtracted))
    lowest = least * len(added) - 100.0 * len(subtracted)
    highest = 100.0 * len(added) - least * len(subtracted)
    spread = measure_spread(metric, added, subtracted)
    if scored.sum() < 2:
        return Estimate(float(spread.value), lowest, highest)
    low, high = interval(spread, lowest, highest)
    return Estimate(float(spread.value), float(low), float(high))


def side_by_side(*test_sets: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Counts on different test sets, each widened to the documents of all, for one `contrast`."""
    sizes = [counts[0].shape[1] for counts in test_sets]
    return [
        np.pad(counts, ((0, 0), (sum(sizes[:place]), sum(sizes[place + 1 :])), (0, 0)))
        for place, test_set in enumerate(test_sets)
        for counts in test_set
    ]


def measure_spread(
    metric: str, added: Sequence[np.ndarray], subtracted: Sequence[np.ndarray]
) -> Spread:
    """Measure a contrast and its variances, from counts of shape (..., seeds, documents, 6)."""
    terms, signs = [*added, *subtracted], [1] * len(added) + [-1] * len(subtracted)
    by_seed, without_each, sizes = np.zeros(1), np.zeros(1), np.zeros(1)
    for sign, counts in zip(signs, terms, strict=True):
        term_by_seed, term_without_each = _scores(metric, counts)
        by_seed = by_seed + sign * term_by_seed
        without_each = without_each + sign * term_without_each
        sizes = sizes + denominator(metric, counts).mean(-2) / len(terms)
    seeds, documents = by_seed.shape[-1], without_each.shape[-1]
    sentences = terms[0][..., 0, :, -1].sum(-1)
    return Spread(
        value=by_seed.mean(-1),
        document_variance=(documents - 1) * without_each.var(-1),
        seed_variance=by_seed.var(-1) / max(seeds - 1, 1),
        effective_documents=sizes.sum(-1) ** 2 / np.maximum((sizes**2).sum(-1), _TINY),
        seeds=seeds,
        observations=np.minimum(sentences, sizes.sum(-1)),
    )


def half_width(spread: Spread) -> np.ndarray:
    """How far the interval reaches to either side of a value that has no bounds.

    Each variance has its own t quantile, and they are averaged with the variances as weights
    (Cochran and Cox's rule). Satterthwaite's rule is too narrow when three seeds happen to agree.
    """
    variance = spread.document_variance + spread.seed_variance
    weighted_quantiles = (
        _quantile(spread.effective_documents) * spread.document_variance
        + _quantile(spread.seeds) * spread.seed_variance
    )
    return np.asarray(weighted_quantiles / np.sqrt(np.maximum(variance, _TINY)))


def interval(spread: Spread, lowest: float, highest: float) -> tuple[np.ndarray, np.ndarray]:
    """The ends of the interval, for a value that lies between `lowest` and `highest`."""
    value, reach = spread.value, half_width(spread)
    # No variance is no proof: a sample can miss a kind of sentence that has this share of the
    # language (the exact binomial bound), and on those the value could be anything.
    unseen_share = 1 - _TAIL ** (1 / np.maximum(spread.observations, 1))
    low = value - np.maximum(reach, unseen_share * (value - lowest))
    high = value + np.maximum(reach, unseen_share * (highest - value))
    return np.maximum(low, lowest), np.minimum(high, highest)


def _quantile(sample_size: np.ndarray | int) -> np.ndarray:
    """Student's t quantile for the mean of a sample, with at least one degree of freedom."""
    return np.asarray(student.isf(_TAIL, np.maximum(sample_size - 1, 1)))


def _scores(metric: str, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each seed's score, and their mean without each document."""
    column, totals = METRICS.index(metric), counts.sum(-2, keepdims=True)
    with np.errstate(invalid="ignore"):  # nothing is left of a single document
        return metrics(totals)[..., 0, column], metrics(totals - counts)[..., column].mean(-2)
