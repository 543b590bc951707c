"""The relative-frequency grammar of a treebank."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from gardenpath.grammars.lexicon_smoothing import smoothing_rules
from gardenpath.grammars.markovisation import markovised
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, Trait, right_side
from gardenpath.support.errors import InputError
from gardenpath.support.number_checks import whole_number, whole_number_or_none
from gardenpath.treebanks.conventions import TOP
from gardenpath.trees.dependencies import require_phrases
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import over_tags, require_words


def induce(
    trees: Iterable[Tree],
    *,
    unknown: bool = False,
    tags: bool = False,
    horizontal: int | None = None,
    vertical: int = 1,
) -> Grammar:
    """Count each rule, with every tree under TOP. By default nothing is binarised or smoothed."""
    if unknown and tags:
        raise InputError("a grammar over tags has no unknown words; choose one of the two")
    horizontal = whole_number_or_none("the horizontal order", horizontal)
    vertical = whole_number("the vertical order", vertical, 1)
    trees = list(trees)
    require_phrases(trees, "inducing a grammar")
    if not tags:
        require_words(trees)
    is_markovised = horizontal is not None or vertical > 1
    trees = map(over_tags, trees) if tags else trees
    trees = (tree if tree.label == TOP else Tree(TOP, [tree]) for tree in trees)
    if is_markovised:
        trees = (markovised(tree, horizontal, vertical) for tree in trees)
    counts = Counter(
        (node.label, right_side(node))
        for tree in trees
        for node in tree.walk()
        if isinstance(node, Tree)
    )
    if not counts:
        raise InputError("there are no trees to induce a grammar from")
    rules = [Rule(lhs, rhs, Fraction(count)) for (lhs, rhs), count in counts.most_common()]
    traits: dict[Trait, bool] = {"unknown": unknown, "tags": tags, "markovised": is_markovised}
    rules += smoothing_rules(rules) if unknown else []
    return Grammar(TOP, rules, [trait for trait, applies in traits.items() if applies])
