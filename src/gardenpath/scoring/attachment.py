"""Attachment scores for dependency trees, as the CoNLL 2018 shared task defines them.

Punctuation counts, and what follows a colon in a label does not. A score is an F1 over the words
of both sides, which is the share of right words if the parser had the gold ones.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from gardenpath.scoring import statistics
from gardenpath.scoring.breakdown import Unit
from gardenpath.scoring.protocol import Comparison, Requested, bracket_totals
from gardenpath.scoring.statistics import Interval
from gardenpath.trees.dependencies import ROOT, DependencyTree
from gardenpath.trees.items import items_of

Value = TypeVar("Value")

# Each metric: the counts that it is taken from, and its name there.
METRICS = {"uas": ("heads", "f1"), "las": ("arcs", "f1"), "exact_match": ("arcs", "exact_match")}


class Attachment:
    """The protocol `ud`. Tokens and sentence breaks may differ from the gold ones."""

    description = "CoNLL 2018: with punctuation, without subtypes"
    needs_empty_elements = False


@dataclass(frozen=True)
class AttachmentScore(Requested):
    """Scores in percent. An exact match has every head and label right."""

    protocol: str
    sentences: int
    uas: float
    las: float
    exact_match: float
    intervals: dict[str, Interval]  # at 95%
    details: dict[str, object]
    comparisons: dict[str, list[Comparison]] = field(repr=False)


def compare(gold: DependencyTree, predicted: DependencyTree | None) -> dict[str, Comparison]:
    """How many words have the right head, and the right labelled arc. A missing parse has none."""
    heads = arcs = 0
    words = len(gold.heads)
    for word in range(words):
        if predicted and gold.heads[word] == predicted.heads[word]:
            heads += 1
            arcs += relation(gold.labels[word]) == relation(predicted.labels[word])
    return comparisons_of(heads, arcs, words, words)


def comparisons_of(heads: int, arcs: int, gold: int, predicted: int) -> dict[str, Comparison]:
    """Of a sentence with so many right heads and arcs, and so many words on each side."""
    right = {"heads": heads, "arcs": arcs}.items()
    return {part: Comparison(n, gold, predicted, n == gold == predicted) for part, n in right}


def units(gold: DependencyTree, predicted: DependencyTree | None) -> list[Unit]:
    """The labelled arcs behind LAS."""
    wanted, given = (
        {(head, word, relation(label)) for head, word, label in items_of(tree)} if tree else set()
        for tree in (gold, predicted)
    )
    return [
        Unit(arc[2], abs(arc[0] - arc[1]) if arc[0] else 0, arc in wanted, arc in given)
        for arc in wanted | given
    ]


def chain_tree(words: Sequence[str], side: str) -> DependencyTree:
    """The trivial tree in which each word's head is its neighbour on this side."""
    heads = list(range(len(words))) if side == "left" else [*range(2, len(words) + 1), ROOT]
    return DependencyTree(words, heads)


def relation(label: str) -> str:
    return label.partition(":")[0]


def scored(
    sentences: list[dict[str, Comparison]], details: dict[str, int], resamples: int, seed: int
) -> AttachmentScore:
    comparisons = {part: [sentence[part] for sentence in sentences] for part in ("heads", "arcs")}
    heads, arcs = map(bracket_totals, comparisons.values())
    totals = {
        "words": heads["gold"],
        "right_heads": heads["matched"],
        "right_arcs": arcs["matched"],
    }
    bootstrap = partial(statistics.bootstrap, resamples=resamples, seed=seed)
    scores: dict[str, Any] = by_metric(statistics.scores, comparisons)
    return AttachmentScore(
        Attachment.description,
        len(sentences),
        **scores,
        intervals=by_metric(bootstrap, comparisons) if resamples else {},
        details={**totals, **details},
        comparisons=comparisons,
    )


def by_metric(
    statistic: Callable[..., dict[str, Value]], *sides: dict[str, list[Comparison]]
) -> dict[str, Value]:
    """Take a statistic of the heads and of the arcs, and name the results as in METRICS."""
    found = {part: statistic(*(side[part] for side in sides)) for part in sides[0]}
    return {metric: found[part][name] for metric, (part, name) in METRICS.items()}
