"""Perplexity, with the interval of its logarithm over documents and seeds."""

from collections.abc import Sequence

import numpy as np

from gardenpath.scoring.estimates import Estimate, half_width, measure_spread
from gardenpath.treebanks.documents import Document

NATS_A_TOKEN = "recall"  # the metric that is the first column over the second, times 100


def surprisal_counts(probabilities: np.ndarray, documents: Sequence[Document]) -> np.ndarray:
    """Sum the surprisals and tokens of each document: (documents, 6). An end is a token too."""
    tokens = [sum(len(tree.words()) + 1 for tree in document) for document in documents]
    surprisals = np.split(-np.log(probabilities), np.cumsum(tokens)[:-1])
    rows = zip(surprisals, tokens, documents, strict=True)
    return np.array([(nats.sum(), size, size, 0, 0, len(trees)) for nats, size, trees in rows])


def perplexity(counts: np.ndarray) -> Estimate:
    """The geometric mean over the seeds of (seeds, documents, 6)."""
    return Estimate(*np.exp(_nats([counts], [])).tolist())


def perplexity_saved(model: np.ndarray, baseline: np.ndarray) -> Estimate:
    """The percentage by which the model's perplexity is below the baseline's, paired."""
    return Estimate(*(-100 * np.expm1(-_nats([baseline], [model]))).tolist())


def _nats(added: list[np.ndarray], subtracted: list[np.ndarray]) -> np.ndarray:
    """A cross-entropy or a difference of two, then the ends of its interval."""
    spread = measure_spread(NATS_A_TOKEN, added, subtracted)
    reach = half_width(spread) if added[0].shape[1] > 1 else np.inf
    return np.array([(spread.value + offset) / 100 for offset in (0, -reach, reach)])
