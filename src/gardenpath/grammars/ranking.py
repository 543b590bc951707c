"""The derivations of a hypergraph or a grammar, likeliest first, cycles included."""

import heapq
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar

from gardenpath.grammars.mass import best_probabilities
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, log_probability
from gardenpath.trees.tree import Tree

Node = TypeVar("Node", bound=Hashable)


class Edge(NamedTuple, Generic[Node]):
    rule: int
    tails: tuple[Node, ...]
    weight: float = 0.0  # of the best derivation that starts with this edge, as a logarithm


def ranked_derivations(
    root: Node, incoming: Callable[[Node], Sequence[Edge[Node]]]
) -> Iterator[tuple[float, list[tuple[Node, Edge[Node]]]]]:
    """Yield each derivation's log weight and its edges, parents first, left to right.

    Lawler's scheme: finish the best open derivation greedily, and queue each runner-up passed.
    """
    ranked = cache(lambda node: sorted(incoming(node), key=lambda edge: -edge.weight))
    ticket = count()
    # Open nodes and chosen edges are linked lists, which queued derivations share.
    queue: list[Any] = [(-ranked(root)[0].weight, next(ticket), 0, (root, None), None)]
    while queue:
        cost, _, rank, open_nodes, chosen = heapq.heappop(queue)
        while open_nodes:
            node, rest = open_nodes
            edges = ranked(node)
            if rank + 1 < len(edges):
                worse = cost + edges[rank].weight - edges[rank + 1].weight
                heapq.heappush(queue, (worse, next(ticket), rank + 1, open_nodes, chosen))
            chosen, open_nodes = ((node, edges[rank]), chosen), rest
            for tail in reversed(edges[rank].tails):
                open_nodes = (tail, open_nodes)
            rank = 0
        steps = []
        while chosen:
            step, chosen = chosen
            steps.append(step)
        yield -cost, steps[::-1]


def tree_from_rules(rules: Sequence[Rule]) -> Tree:
    """The tree of a leftmost derivation."""
    built: list[Tree] = []
    for lhs, rhs, _ in reversed(rules):
        built.append(Tree(lhs, [built.pop() if isinstance(s, str) else s.text for s in rhs]))
    return built[0]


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
        yield grammar.tree_of(tree_from_rules([rules[edge.rule] for _, edge in steps])), weight
