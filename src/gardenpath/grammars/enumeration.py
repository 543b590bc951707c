"""A grammar's derivations, likeliest first."""

from collections.abc import Iterator

from gardenpath.grammars.mass import best_probabilities
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.ranking import Edge, ranked_derivations, tree_from_rules
from gardenpath.grammars.rules import log_probability
from gardenpath.trees.tree import Tree


def likeliest_trees(grammar: Grammar) -> Iterator[tuple[Tree, float]]:
    """Each tree with its log-probability. Endless for a recursive grammar."""
    rules = grammar.useful_rules
    best = {symbol: log_probability(p) for symbol, p in best_probabilities(rules).items()}
    edges: dict[str, list[Edge[str]]] = {}
    for index, rule in enumerate(rules):
        tails = tuple(rule.nonterminals)
        weight = log_probability(rule.probability) + sum(best[tail] for tail in tails)
        edges.setdefault(rule.lhs, []).append(Edge(index, tails, weight))
    for weight, steps in ranked_derivations(grammar.start, edges.__getitem__) if rules else ():
        yield tree_from_rules([rules[edge.rule] for _, edge in steps]), weight
