"""The best expected bracket F1 of a parser that gives every sentence the same tree."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from gardenpath.trees.brackets import inner_spans
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.forest import count_trees, first_tree
from gardenpath.trees.transforms import binary_shape


def best_guess_f1(sentences: Sequence[Sentence]) -> Fraction:
    """Find the unlabelled sentence F1 of the best single binary tree, by CKY.

    Two binary trees over n words have n - 2 brackets each, so F1 is the share that match, and its
    expectation is a sum over the guess's brackets.
    """
    length = len(sentences[0].words)
    if length < 3 or any(len(s.words) != length or count_trees(s.targets) > 1 for s in sentences):
        raise ValueError("the sentences must have one target each, and one length of 3 or more")
    scale = lcm(*(sentence.weight.denominator for sentence in sentences))
    best: dict[tuple[int, int], int] = defaultdict(int)  # a span's weight, then its best subtree's
    for sentence in sentences:
        for span in inner_spans(binary_shape(first_tree(sentence.targets))):
            best[span] += int(sentence.weight * scale)
    for width in range(2, length + 1):
        for start in range(length - width + 1):
            end = start + width
            splits = range(start + 1, end)
            best[start, end] += max(best[start, split] + best[split, end] for split in splits)
    return Fraction(best[0, length], scale * (length - 2))
