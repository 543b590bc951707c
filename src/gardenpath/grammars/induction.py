"""The relative-frequency grammar of a treebank."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from gardenpath.errors import InputError
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, Word
from gardenpath.treebanks.conventions import TOP
from gardenpath.trees.tree import Tree


def induce(trees: Iterable[Tree]) -> Grammar:
    """Count each rule, with every tree under TOP. Nothing is binarised or smoothed."""
    counts = Counter(
        (node.label, tuple(Word(c) if isinstance(c, str) else c.label for c in node.children))
        for tree in trees
        for node in (tree if tree.label == TOP else Tree(TOP, [tree])).walk()
        if isinstance(node, Tree)
    )
    if not counts:
        raise InputError("there are no trees to induce a grammar from")
    return Grammar(TOP, (Rule(lhs, rhs, Fraction(n)) for (lhs, rhs), n in counts.most_common()))
