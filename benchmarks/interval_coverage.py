"""How often the interval over documents and seeds holds the truth: `interval_coverage.py STUDY`.

A simulated population has four parsers' counts for many documents and seeds, so its true
scores are known. Each trial draws a few of its documents and seeds, with replacement.

There are 20 populations of 240 documents and 60 seeds. They have normal effects of document, of
seed and of their interaction on the probit of a bracket's accuracy. Documents have the sizes of
test documents in the Penn sample, its sentences of up to 20 words, Keyaki, or a sampled
treebank. Each of 1,440 settings draws 1,000 test sets, with 5 to 40 documents and 1 or 3 seeds.
With one seed, the truth is that seed's score. The usual rule has the same variances, with
Satterthwaite's degrees of freedom and every document counted. Ours was chosen on other effects,
splits and random numbers: the study `tuning`.
"""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from harness import data_folder
from scipy.special import ndtr, ndtri
from scipy.stats import t as student

from gardenpath.scoring.estimates import Spread, interval, measure_spread
from gardenpath.scoring.statistics import METRICS, metrics
from gardenpath.treebanks.splitting import split_files

PARSERS, ALL_SEEDS, ALL_DOCUMENTS, TRIALS = 4, 60, 240, 1000
MEASURED = "f1", "sentence_f1", "exact_match"
# The parsers that are added, and those that are subtracted.
CONTRASTS = {
    "score": ([0], []),
    "difference": ([0], [1]),
    "difference of differences": ([0, 3], [1, 2]),
}


class Effects(NamedTuple):
    """A parser's mean accuracy on brackets, and the standard deviations of its probit."""

    accuracy: float
    document: float
    seed: float
    interaction: float


class Study(NamedTuple):
    seed: int  # of the simulation, and of the treebanks' splits
    documents: tuple[int, ...]
    effects: dict[str, Effects]


# The rule was chosen on the first study, before the second was run.
STUDIES = {
    "tuning": Study(
        seed=0,
        documents=(5, 12, 30),
        effects={
            "small effects": Effects(0.8, 0.05, 0.01, 0.02),
            "documents differ": Effects(0.8, 0.25, 0.02, 0.05),
            "both differ": Effects(0.8, 0.1, 0.1, 0.05),
            "seeds differ": Effects(0.8, 0.1, 0.3, 0.05),
            "weak parsers": Effects(0.45, 0.15, 0.05, 0.05),
        },
    ),
    "fresh": Study(
        seed=1,
        documents=(5, 14, 28, 40),
        effects={
            "small effects": Effects(0.75, 0.08, 0.02, 0.01),
            "documents differ": Effects(0.7, 0.3, 0.03, 0.03),
            "seeds differ": Effects(0.7, 0.08, 0.2, 0.04),
            "they interact": Effects(0.9, 0.1, 0.05, 0.2),
            "weak parsers": Effects(0.35, 0.12, 0.08, 0.06),
        },
    ),
}


class Outcome(NamedTuple):
    """How a rule did in one setting. Misses are in percent of the trials."""

    groups: tuple[str, ...]
    population: int
    above_truth: float  # a false alarm, had the truth been zero
    below_truth: float
    median_width: float


def document_sizes(split_seed: int) -> dict[str, list[int]]:
    """The number of sentences in each test document of the presets' treebanks."""
    data = data_folder() / "data"
    split = partial(split_files, validation=0.06, test=0.14, seed=split_seed, split=None)
    penn = split(str(data / "nltk_data/corpora/treebank.zip"), source="penn-sample")
    keyaki = split(str(data / "treebanks/keyaki"), source="keyaki")
    short = [sum(len(tree.words()) <= 20 for tree in document) for document in penn.test]
    return {
        "Penn sample": list(map(len, penn.test)),
        "Penn sample, to 20 words": [size for size in short if size],
        "Keyaki": list(map(len, keyaki.test)),
        "sampled treebanks": [20],
    }


def population(sizes: list[int], effects: Effects, random: np.random.Generator) -> np.ndarray:
    """Counts of shape (parsers, seeds, documents, 6).

    Each effect has a part that the parsers share, which pairing removes, and a part of their own.
    """

    def effect(deviation: float, seeds: int, units: int) -> np.ndarray:
        shared = random.normal(size=(seeds, units))
        return deviation * (shared + random.normal(size=(PARSERS, seeds, units))) / 2**0.5

    lengths = np.resize(sizes, ALL_DOCUMENTS)
    owners = np.repeat(np.arange(ALL_DOCUMENTS), lengths)
    probit = (
        ndtri(effects.accuracy)
        - 0.1 * np.arange(PARSERS)[:, None, None]
        + effect(effects.document, 1, ALL_DOCUMENTS)
        + effect(effects.seed, ALL_SEEDS, 1)
        + effect(effects.interaction, ALL_SEEDS, ALL_DOCUMENTS)
    )
    # Sentences differ too, in difficulty and in their number of brackets.
    accuracy = ndtr(probit[..., owners] + effect(0.5, 1, len(owners)))
    gold = 1 + random.poisson(random.gamma(4, 3.5, len(owners)))
    matched = random.binomial(gold, accuracy)
    predicted = matched + random.binomial(gold, 1 - accuracy)
    exact = (matched == gold) & (predicted == gold)
    columns = matched, gold, predicted, 2 * matched / (gold + predicted), exact, 1
    starts = lengths.cumsum() - lengths
    sums = [np.add.reduceat(c, starts, -1, float) for c in np.broadcast_arrays(*columns)]
    return np.stack(sums, -1)


def satterthwaite(spread: Spread, documents: int) -> tuple[np.ndarray, np.ndarray]:
    """The usual interval, for comparison: every document counts, and one quantile serves."""
    variance = spread.document_variance + spread.seed_variance
    seed_share = spread.seed_variance / np.maximum(variance, 1e-30)
    inverse = seed_share**2 / max(spread.seeds - 1, 1) + (1 - seed_share) ** 2 / (documents - 1)
    reach = student.ppf(0.975, 1 / inverse) * np.sqrt(variance)
    return spread.value - reach, spread.value + reach


def trials(
    counts: np.ndarray, documents: int, seeds: int, random: np.random.Generator
) -> Iterator[tuple[str, str, Spread, np.ndarray]]:
    """The spread and the truth in each trial, for each metric and contrast.

    With one seed, the truth is that seed's score: the interval claims no more.
    """
    drawn_seeds = random.integers(ALL_SEEDS, size=(TRIALS, seeds, 1))
    drawn = counts[:, drawn_seeds, random.integers(ALL_DOCUMENTS, size=(TRIALS, 1, documents))]
    for metric, (name, (added, subtracted)) in product(MEASURED, CONTRASTS.items()):
        scores = metrics(counts.sum(2))[..., METRICS.index(metric)]
        by_seed = scores[added].sum(0) - scores[subtracted].sum(0)
        truth = by_seed[drawn_seeds.ravel()] if seeds == 1 else by_seed.mean()
        spread = measure_spread(metric, [drawn[i] for i in added], [drawn[i] for i in subtracted])
        yield metric, name, spread, truth


def simulate(study: Study) -> dict[str, list[Outcome]]:
    """Each rule's outcome in every setting of a study."""
    random = np.random.default_rng(study.seed)
    outcomes: dict[str, list[Outcome]] = {"Satterthwaite's": [], "ours": []}
    populations = product(document_sizes(study.seed).items(), study.effects.items())
    for number, ((treebank, sizes), (kind, effects)) in enumerate(populations):
        counts = population(sizes, effects, random)
        for documents, seeds in product(study.documents, (1, 3)):
            for metric, name, spread, truth in trials(counts, documents, seeds, random):
                groups = "all", f"seeds: {seeds}", f"documents: {documents}", treebank, kind
                lowest, highest = -100 * len(CONTRASTS[name][1]), 100 * len(CONTRASTS[name][0])
                intervals = satterthwaite(spread, documents), interval(spread, lowest, highest)
                for rule, ends in zip(outcomes, intervals, strict=True):
                    low, high = np.clip(ends, lowest, highest)
                    misses = 100 * np.mean(low > truth), 100 * np.mean(high < truth)
                    width = np.median(high - low)
                    outcomes[rule].append(Outcome((*groups, metric, name), number, *misses, width))
    return outcomes


def coverage(outcome: Outcome) -> float:
    return 100 - outcome.above_truth - outcome.below_truth


def summary(outcomes: list[Outcome]) -> str:
    """Mean coverage, with its standard error over the populations, and the misses on each side."""
    by_population = [
        np.mean([coverage(outcome) for outcome in outcomes if outcome.population == number])
        for number in {outcome.population for outcome in outcomes}
    ]
    error = np.std(by_population, ddof=1) / len(by_population) ** 0.5
    above, below = np.mean([(o.above_truth, o.below_truth) for o in outcomes], 0)
    return f"{np.mean(by_population):.1f} ± {error:.1f}, {above:.1f} above, {below:.1f} below"


def main(study: Study) -> None:
    by_rule = simulate(study)
    error = 100 * (0.95 * 0.05 / TRIALS) ** 0.5
    print(f"{TRIALS} trials a setting, so that its coverage has a standard error of {error:.1f}")
    for rule, outcomes in by_rule.items():
        short = sum(coverage(outcome) < 95 - 2 * error for outcome in outcomes)
        print(f"\n{rule}: {short} of {len(outcomes)} settings are two errors under 95%")
        for column in zip(*(outcome.groups for outcome in outcomes), strict=True):
            for group in dict.fromkeys(column):
                print(f"  {group:26} {summary([o for o in outcomes if group in o.groups])}")
        for outcome in sorted(outcomes, key=coverage)[:5]:
            print(f"  only {coverage(outcome):.1f}: {', '.join(outcome.groups[1:])}")
    usual, ours = (np.array([o.median_width for o in outcomes]) for outcomes in by_rule.values())
    ratio = np.median(ours[usual > 0] / usual[usual > 0])
    print(f"\nIn the median setting, ours is {ratio:.2f} times as wide")


if __name__ == "__main__":
    main(STUDIES[sys.argv[1] if sys.argv[1:] else "fresh"])
