"""Exact parsing with any PCFG, in its own symbols and tree shapes."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import compress
from math import prod
from typing import Literal, NamedTuple

import numpy as np

from gardenpath.grammars.chart.closures import Closure
from gardenpath.grammars.chart.filling import FilledChart, Item, compile_kernels
from gardenpath.grammars.chart.tables import ChartTables
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.ranking import Edge, ranked_derivations, tree_from_rules
from gardenpath.support.errors import LimitError
from gardenpath.support.graphs import CycleError, dependencies_first
from gardenpath.trees.forest import Forest, Parses, Part, first_tree, pack
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import with_words

MAX_WORDS = 2000
MAX_CHART_BYTES = 4 * 2**30
MAX_TIED_EDGES = 200_000

Edges = dict[Item, list[Edge[Item]]]


class Parse(NamedTuple):
    tree: Tree
    logprob: float
    tied: bool  # whether another tree has exactly this probability


class ChartParser:
    """Compiles a grammar once. Calling it on a list of words gives their `Chart`."""

    def __init__(self, grammar: Grammar, max_chart_bytes: int = MAX_CHART_BYTES) -> None:
        self.grammar = grammar
        self.max_chart_bytes = max_chart_bytes
        compile_kernels()
        self.tables = ChartTables(grammar)

    def __call__(self, words: Sequence[str]) -> "Chart":
        check_size(self.tables, len(words), self.max_chart_bytes)
        return Chart(self.tables, tuple(words))


def check_size(tables: ChartTables, length: int, max_bytes: int = MAX_CHART_BYTES) -> None:
    if length > MAX_WORDS:
        raise LimitError(f"{length} words are over the limit of {MAX_WORDS}")
    spans = (length + 1) * (length + 2) // 2
    bytes_per_span = 12 * len(tables.parts) + 8 * len(tables.symbols) + 16  # at most
    if (size := spans * bytes_per_span) > max_bytes:
        raise LimitError(
            f"the chart for {length} words could take {size / 2**20:,.0f} MB, "
            f"over the limit of {max_bytes / 2**20:,.0f} MB"
        )


class Chart:
    """Everything about the parses of one sentence, each computed when it is first asked for."""

    def __init__(
        self, tables: ChartTables, words: tuple[str, ...], spare: FilledChart | None = None
    ) -> None:
        """`spare` is another sentence's chart of best weights, to be overwritten."""
        self.words = words
        self._tables, self._leaves = tables, tables.leaves(words)
        numbers = tables.numbers(words)
        self._numbers, self._is_known = np.array(numbers, np.int64), -1 not in numbers
        self._root = (0, 0, len(words))
        self._best_chart = spare if self._is_known else None
        if self._best_chart:
            self._best_chart.refill(self._numbers)

    def inside(self) -> float | None:
        """The log of the total probability of all parses; None if there is none."""
        chart = self._filled(self._tables.total)
        return chart.root_weight if chart else None

    def best(self) -> Parse | None:
        """One most likely parse."""
        if (logprob := self._best_logprob()) is None:
            return None
        # Past the limit, two edges a node still tell whether the best parse is alone.
        edges = self._best_edges(logprob) or self._best_edges(logprob, per_node=2, limit=2**62)
        used = dependencies_first([self._root], lambda node: edges[node][0].tails)
        tree = first_tree(self._pack({node: edges[node][:1] for node in used}))
        return Parse(tree, logprob, any(len(edges[node]) > 1 for node in used))

    def most_likely(self) -> Parses | None:
        """All most likely parses, packed. Ties are decided in exact fractions."""
        if (logprob := self._best_logprob()) is None:
            return None
        edges = self._best_edges(logprob)
        if not edges:
            raise self._too_many_ties()
        return self._pack(edges)

    def count(self) -> int | Literal["infinite"]:
        """The number of parses. A usable cycle of unary or empty rules makes it infinite."""
        if self._best_logprob() is None:
            return 0
        try:
            order = self._children_first(self.incoming)
        except CycleError:
            return "infinite"
        counts: dict[Item, int] = {}
        for node in order:  # the edges are found again, since all at once would fill memory
            counts[node] = sum(prod(counts[t] for t in edge.tails) for edge in self.incoming(node))
        return counts[self._root]

    def parses(self) -> Iterator[tuple[Tree, float]]:
        """Every parse with its log-probability, likeliest first; perhaps without end."""
        for derivation, logprob in self.derivations():
            yield with_words(self._tables.grammar.tree_of(derivation), self._leaves), logprob

    def derivations(self) -> Iterator[tuple[Tree, float]]:
        """The same, in the grammar's own symbols and words."""
        if self._best_logprob() is not None:
            for logprob, steps in ranked_derivations(self._root, self.incoming):
                rules = [self._tables.rules[edge.rule] for _, edge in steps if edge.rule >= 0]
                yield tree_from_rules(rules), logprob

    def _children_first(self, incoming: Callable[[Item], list[Edge[Item]]]) -> list[Item]:
        return dependencies_first(
            [self._root], lambda node: (tail for edge in incoming(node) for tail in edge.tails)
        )

    def incoming(self, node: Item) -> list[Edge[Item]]:
        """Each way to build an item, once the chart of best weights is filled."""
        assert self._best_chart
        return [self._edge(node, *way) for way in self._best_chart.ways(node)]

    def _best_logprob(self) -> float | None:
        # Not a cached_property, which in Python 3.11 lets one thread run at a time.
        self._best_chart = self._best_chart or self._filled(self._tables.best)
        return self._best_chart.root_weight if self._best_chart else None

    def _filled(self, closure: Closure) -> FilledChart | None:
        structure = self._tables.structure
        return FilledChart(structure, closure, self._numbers) if self._is_known else None

    def _edge(self, node: Item, rule: int, detail: int, weight: float = 0.0) -> Edge[Item]:
        item, start, end = node
        shorter, symbol = self._tables.parts[item]
        if shorter >= 0:
            return Edge(rule, ((shorter, start, detail), (symbol, detail, end)), weight)
        return Edge(rule, ((detail, start, end),) if detail >= 0 else (), weight)

    def _best_edges(self, logprob: float, per_node: int = -1, limit: int = MAX_TIED_EDGES) -> Edges:
        assert self._best_chart
        slack = 1e-9 - 1e-12 * logprob  # far above rounding error; fractions decide within it
        rows = self._best_chart.nearly_best_edges(slack, per_node, limit)
        edges: Edges = {}
        for item, start, end, rule, detail in rows:
            node = (item, start, end)
            edges.setdefault(node, []).append(self._edge(node, rule, detail))
        is_decided = len(edges) == len(rows) or self._only_reorder_rules(edges)
        return edges if is_decided else self._exactly_best(edges)

    def _only_reorder_rules(self, edges: Edges) -> bool:
        """Whether all these parses use each rule equally often, as in most ties."""
        places: dict[int, int] = {-1: 0}
        counts: dict[Item, int] = {}  # of each rule, as the digits of one number
        try:
            order = self._children_first(edges.__getitem__)
        except CycleError:
            return False
        for node in order:
            for rule, tails, _ in edges[node]:
                if rule not in places:
                    places[rule] = 1 << 64 * len(places)
                count = places[rule]
                for tail in tails:
                    count += counts[tail]
                if counts.setdefault(node, count) != count:
                    return False
        return True

    def _exactly_best(self, edges: Edges) -> Edges:
        best: dict[Item, Fraction] = {}

        def probability(edge: Edge[Item]) -> Fraction | int:
            value = self._tables.rules[edge.rule].probability if edge.rule >= 0 else 1
            return prod((best.get(tail, 0) for tail in edge.tails), start=value)

        by_span: dict[tuple[int, int], list[Item]] = {}
        for node in reversed(edges):
            _, start, end = node
            by_span.setdefault((end - start, start), []).append(node)
        winners: Edges = {}
        for span in sorted(by_span):
            improved = True
            while improved:  # items of one span can depend on each other
                improved = False
                for node in by_span[span]:
                    values = list(map(probability, edges[node]))
                    top = max(values)
                    winners[node] = list(compress(edges[node], (value == top for value in values)))
                    if top > best.get(node, 0):
                        best[node], improved = Fraction(top), True
        return winners

    def _pack(self, edges: Edges) -> Parses:
        symbols = self._tables.symbols
        rows: dict[Item, list[tuple[Part, ...]]] = {}  # the child sequences that an item stands for
        for node in self._children_first(edges.__getitem__):
            item, start, end = node
            options: list[tuple[Part, ...]] = []
            for edge in edges[node]:
                if len(edge.tails) == 2:
                    shorter, symbol = edge.tails
                    options += (row + last for row in rows[shorter] for last in rows[symbol])
                else:
                    options += rows[edge.tails[0]] if edge.tails else [self._leaves[start:end]]
            if len(options) > MAX_TIED_EDGES:
                raise self._too_many_ties()
            name = symbols[item] if item < len(symbols) else None
            label = self._tables.grammar.label(name) if isinstance(name, str) else None
            rows[node] = options if label is None else [(pack(label, options),)]
        root = rows[self._root][0][0]
        assert isinstance(root, Tree | Forest)
        return root

    def _too_many_ties(self) -> LimitError:
        return LimitError(
            f"the tied parses of a sentence of {len(self.words)} words "
            f"need over {MAX_TIED_EDGES:,} edges even when packed"
        )
