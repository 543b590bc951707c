"""The analyses of a prefix: trees whose phrases over its last word are still open.

An open phrase weighs all the rules that begin with its children so far, so the analyses of a
prefix share its probability between them.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from gardenpath.grammars.chart.parser import Chart
from gardenpath.grammars.chart.tables import EMPTY
from gardenpath.grammars.prefixes.expectations import PrefixTables
from gardenpath.grammars.prefixes.forward import ForwardChart
from gardenpath.grammars.ranking import Edge, ranked_derivations, tree_from_rules
from gardenpath.grammars.rules import Rule, Symbol, log_probability, right_side
from gardenpath.trees.transforms import Node, as_tree
from gardenpath.trees.tree import Tree

# A node is (length,) for a prefix, (place, symbol) for a symbol that is wanted there, or an item.
Steps = list[tuple[tuple[int, ...], Edge[Any]]]


class Analyses:
    """Of the prefixes of words that have some probability, in the grammar's own symbols."""

    def __init__(self, tables: PrefixTables, words: Sequence[str]) -> None:
        self._tables, numbers = tables, tables.chart.numbers(words)
        self._forward = ForwardChart(tables, summing=False)
        self._forward.read(np.array(numbers, np.int64))
        self.chart = Chart(tables.chart, tuple(words), self._forward.inside)
        spellings = list(tables.chart.word_number)
        self.words = [spellings[number] for number in numbers]  # as the grammar has them
        self._waiting, self._incoming = cache(self._forward.waiting), cache(self._edges)
        self._rule_weight = cache(self._weight_of_rules)

    def ranked(self, length: int) -> Iterator[tuple[float, Steps]]:
        """Each analysis of the first words with its log weight, likeliest first."""
        return ranked_derivations((length,), self._incoming)

    def _edges(self, node: Any) -> list[Edge[Any]]:
        if len(node) == 3:
            return self.chart.incoming(node)
        if len(node) == 1:
            place = node[0] - 1
            return [Edge(s, ((place, s),), weight) for s, weight in self._forward.readings(place)]
        place, symbol = node
        waiting = self._waiting(place)
        columns = (column[waiting.symbol == symbol].tolist() for column in waiting)
        edges: list[Edge[Any]] = [Edge(-1, ())] if place == symbol == 0 else []
        for number, start, _, weight in zip(*columns, strict=True):
            item, parent, *_ = self._tables.expectations[number]
            sisters = () if item == EMPTY else ((item, start, place),)
            edges.append(Edge(number, (*sisters, (start, parent)), weight))
        return edges

    def tree(self, steps: Steps) -> Tree:
        """The steps climb from the last word, and spell out its earlier sisters at each level."""
        ((length,), reading), *rest = steps
        symbol, word = self._tables.chart.symbols[reading.rule], self.words[length - 1]
        below: Node = Tree(symbol, [word]) if isinstance(symbol, str) else word
        levels: list[list[Rule]] = []
        for node, edge in rest:
            if edge.rule >= 0 and len(node) == 2:
                expectation = self._tables.expectations[edge.rule]
                lhs, rhs, _ = expectation.rules[0]
                levels.append([Rule(lhs, rhs[: expectation.place])])
            elif edge.rule >= 0:
                levels[-1].append(self._tables.chart.rules[edge.rule])
        for rules in levels:
            phrase = tree_from_rules(rules)
            below = Tree(phrase.label, [*phrase.children, below])
        return as_tree(below)

    def weight(self, analysis: Tree, is_whole: bool = False) -> float:
        """The log weight of an analysis, or of a whole derivation."""
        total, pending = 0.0, [(analysis, not is_whole)]
        for node, is_open in pending:
            side = right_side(node)
            total += self._rule_weight(node.label, side, is_open)
            for place, child in enumerate(node.children, 1):
                if isinstance(child, Tree):
                    pending.append((child, is_open and place == len(side)))
        return total

    def _weight_of_rules(self, lhs: str, side: tuple[Symbol, ...], is_open: bool) -> float:
        rules, end = self._tables.grammar.expansions[lhs], len(side) if is_open else None
        return log_probability(
            sum((r.probability for r in rules if r.rhs[:end] == side), Fraction())
        )


def truncated(tree: Tree, length: int) -> Tree:
    """The tree's analysis of its first words: all that is begun by the last of them."""
    spine: list[tuple[str, Sequence[Node]]] = []
    node: Node = tree
    while isinstance(node, Tree):
        for place, child in enumerate(node.children):
            width = 1 if isinstance(child, str) else len(child.words())
            if width >= length:
                spine.append((node.label, node.children[:place]))
                break
            length -= width
        node = child
    for label, sisters in reversed(spine):
        node = Tree(label, [*sisters, node])
    return as_tree(node)
