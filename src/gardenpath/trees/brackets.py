"""Bracket counts, and the precision, recall and F1 that follow from them."""

from typing import NamedTuple

from gardenpath.trees.tree import Tree


class Counts(NamedTuple):
    matched: int
    gold: int
    predicted: int

    @property
    def f1(self) -> float:
        """F1, as a fraction of 1. Two trees without any bracket agree."""
        total = self.gold + self.predicted
        return 2 * self.matched / total if total else 1.0


def inner_spans(tree: Tree) -> set[tuple[int, int]]:
    """The spans that a parser can get wrong: neither one word nor the whole sentence."""
    spans = tree.spans()
    length = spans[-1][2]
    return {(start, end) for _, start, end in spans if 1 < end - start < length}


def unlabelled_counts(gold: Tree, predicted: Tree) -> Counts:
    expected, offered = inner_spans(gold), inner_spans(predicted)
    return Counts(len(expected & offered), len(expected), len(offered))
