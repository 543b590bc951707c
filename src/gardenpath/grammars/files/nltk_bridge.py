"""Conversion to and from nltk.Tree and nltk.PCFG."""

from fractions import Fraction
from math import ulp
from typing import Any

from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, Word, by_lhs
from gardenpath.trees.dependencies import require_phrases
from gardenpath.trees.tree import Tree


def to_nltk(value: Tree | Grammar) -> Any:
    """Convert to an nltk.Tree or an nltk.PCFG. NLTK keeps probabilities as floats."""
    import nltk  # slow to import

    if isinstance(value, Tree):
        require_phrases([value], "to_nltk")
        return value.fold(str, lambda node, children: nltk.Tree(node.label, children))
    productions = [
        nltk.ProbabilisticProduction(
            nltk.Nonterminal(lhs),
            [s.text if isinstance(s, Word) else nltk.Nonterminal(s) for s in rhs],
            prob=float(probability),
        )
        for lhs, rhs, probability in value.rules
    ]
    return nltk.PCFG(nltk.Nonterminal(value.start), productions)


def from_nltk(value: Any) -> Tree | Grammar:
    """Convert an nltk.Tree, an nltk.PCFG, or an nltk.CFG, whose rules then weigh the same."""
    import nltk

    if isinstance(value, nltk.Tree):
        return _tree(value)
    if not isinstance(value, nltk.CFG):
        raise TypeError(f"expected an nltk.Tree, PCFG or CFG, not {type(value).__name__}")
    rules = (
        Rule(
            str(rule.lhs()),
            tuple(str(s) if isinstance(s, nltk.Nonterminal) else Word(str(s)) for s in rule.rhs()),
            Fraction(rule.prob() if isinstance(value, nltk.PCFG) else 1),
        )
        for rule in value.productions()
    )
    exact = (rule for group in by_lhs(rules).values() for rule in _summing_to_one(group))
    return Grammar(str(value.start()), exact)


def _tree(root: Any) -> Tree:
    nodes = [root]
    for node in nodes:  # parents first, without recursion
        nodes += (child for child in node if isinstance(child, list))
    trees: dict[int, Tree] = {}
    for node in reversed(nodes):
        children = (c if isinstance(c, str) else trees.get(id(c)) or str(c) for c in node)
        trees[id(node)] = Tree(str(node.label()), children)
    return trees[id(root)]


def _summing_to_one(rules: list[Rule]) -> list[Rule]:
    """Fractions that round to the same floats and sum to exactly 1, where there are any."""
    floats = [float(rule.probability) for rule in rules]
    weights = [Fraction(value).limit_denominator(10**7) for value in floats]
    if sum(weights) != 1 or list(map(float, weights)) != floats:
        weights = [rule.probability for rule in rules]
        room = [Fraction(ulp(value)) if value else Fraction(0) for value in floats]
        share = Fraction(1 - sum(weights)) / (sum(room) or 1)
        if abs(share) < 1:
            weights = [weight + share * gap for weight, gap in zip(weights, room, strict=True)]
    return [rule._replace(probability=w) for rule, w in zip(rules, weights, strict=True)]
