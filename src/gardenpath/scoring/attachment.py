"""Attachment scores for dependency trees, as the CoNLL 2018 shared task defines them.

Punctuation counts, and what follows a colon in a label does not.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gardenpath.displayed import Tabular
from gardenpath.errors import InputError
from gardenpath.scoring import statistics
from gardenpath.scoring.protocol import Comparison
from gardenpath.scoring.statistics import Difference, Interval
from gardenpath.treebanks.bracket_files import Entry
from gardenpath.trees.dependencies import ROOT, DependencyTree
from gardenpath.trees.tree import Tree

# Each metric: the counts that it is taken from, and its name there.
METRICS = {"uas": ("heads", "f1"), "las": ("arcs", "f1"), "exact_match": ("arcs", "exact_match")}


class Attachment:
    """The protocol `ud`. The words must be those of the gold trees."""

    description = "CoNLL 2018: with punctuation, without subtypes"
    needs_empty_elements = False


@dataclass(frozen=True)
class AttachmentScore(Tabular):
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
    """How many words have the right head, and how many the right labelled arc."""
    heads = arcs = 0
    words = len(gold.heads)
    for word in range(words):
        if predicted and gold.heads[word] == predicted.heads[word]:
            heads += 1
            arcs += gold.labels[word].partition(":")[0] == predicted.labels[word].partition(":")[0]
    right = {"heads": heads, "arcs": arcs}
    return {part: Comparison(count, words, words, count == words) for part, count in right.items()}


def chain_tree(words: Sequence[str], side: str) -> DependencyTree:
    """The trivial tree in which each word's head is its neighbour on this side."""
    heads = list(range(len(words))) if side == "left" else [*range(2, len(words) + 1), ROOT]
    return DependencyTree(words, heads)


def score_attachment(
    gold: Sequence[Entry], predicted: Sequence[Entry], resamples: int, seed: int
) -> AttachmentScore:
    """Score aligned entries. A missing parse has every word wrong."""
    comparisons: dict[str, list[Comparison]] = {"heads": [], "arcs": []}
    for number, (expected, offered) in enumerate(zip(gold, predicted, strict=True), 1):
        if expected.tree is None:
            continue
        wanted = _dependencies(expected.tree, expected)
        given = None if offered.tree is None else _dependencies(offered.tree, offered)
        if given and given.words() != wanted.words():
            cause = f"sentence {number}: its words are not those of the gold tree"
            raise InputError(cause, offered.file, offered.line or None)
        for part, comparison in compare(wanted, given).items():
            comparisons[part].append(comparison)
    if not comparisons["heads"]:
        raise InputError("there are no trees to score", gold[0].file)
    tables = {part: statistics.table(rows) for part, rows in comparisons.items()}
    values, intervals = {}, {}
    for metric, (part, name) in METRICS.items():
        column = statistics.METRICS.index(name)
        values[metric] = float(statistics.metrics(tables[part].sum(0))[column])
    if resamples:
        ends = {part: statistics.bootstrap(rows, resamples, seed) for part, rows in tables.items()}
        intervals = {metric: ends[part][name] for metric, (part, name) in METRICS.items()}
    right_heads, words = map(int, np.sum(tables["heads"], 0)[:2])
    right_arcs = int(tables["arcs"][:, 0].sum())
    return AttachmentScore(
        Attachment.description,
        len(comparisons["heads"]),
        **values,
        intervals=intervals,
        details={"words": words, "right_heads": right_heads, "right_arcs": right_arcs},
        comparisons=comparisons,
    )


def paired_attachment(
    first: AttachmentScore, second: AttachmentScore, resamples: int, seed: int
) -> dict[str, Difference]:
    tests = {
        part: statistics.paired(
            statistics.table(rows), statistics.table(second.comparisons[part]), resamples, seed
        )
        for part, rows in first.comparisons.items()
    }
    return {metric: tests[part][name] for metric, (part, name) in METRICS.items()}


def _dependencies(tree: Tree, entry: Entry) -> DependencyTree:
    if not isinstance(tree, DependencyTree):
        cause = "the protocol ud needs dependency trees, and these are constituency trees"
        raise InputError(cause, entry.file, entry.line or None)
    return tree
