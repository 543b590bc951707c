"""A parser that keeps only the likeliest analyses after each word, and extends only those.

A word's probability is summed over all ways to extend the analyses that were kept. So it is a
proper language model, which approaches the grammar's as the beam widens.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np

from gardenpath.grammars.chart.filling import workspace
from gardenpath.grammars.chart.tables import EMPTY
from gardenpath.grammars.prefixes.expectations import PrefixTables
from gardenpath.grammars.prefixes.kernels import add_left_corners
from gardenpath.grammars.ranking import Edge, ranked_derivations
from gardenpath.grammars.rules import Word, log_probability
from gardenpath.support.errors import InputError
from gardenpath.trees.tree import Tree

Spine = list[tuple[int, int]]  # from the root down to a word: each symbol, and its place as a child
_WORD = -1  # the node from which the ranking starts; the others are symbols


class Kept(NamedTuple):
    weight: float
    stack: tuple[int, ...]  # the expectation of each open phrase, from the root down
    is_meant: bool


class BeamParser:
    def __init__(self, tables: PrefixTables, width: int) -> None:
        if any(not rule.rhs for rule in tables.chart.rules):
            raise InputError("a beam needs a grammar without empty rules")
        self._tables, self.width = tables, width
        self._weights: list[float] = tables.expected.weight.tolist()
        self._after: dict[tuple[int, int], list[int]] = defaultdict(list)  # by item and parent
        self._corners: dict[int, list[int]] = defaultdict(list)  # by first child
        for number, (item, parent, symbol, _, _) in enumerate(tables.expectations):
            (self._corners[symbol] if item == EMPTY else self._after[item, parent]).append(number)
        self._ways_on = cache(self._find_ways_on)

    def read(self, words: Sequence[str], meant: Tree | None) -> tuple[list[float], int | None]:
        """As `PrefixParser.read`; and the first word after which `meant` is no longer kept."""
        logs, lost_at = [0.0], None
        total, ending = 0.0, -inf
        for place, (mass, beam, ending_now) in enumerate(self._beams(words, meant), 1):
            logs.append(logs[-1] + mass - total if beam else -inf)
            if meant and lost_at is None and not any(kept.is_meant for kept in beam):
                lost_at = place
            total, ending = _sum([kept.weight for kept in beam]), ending_now
        return [*logs, logs[-1] + ending - total if ending > -inf else -inf], lost_at

    def keeps(self, words: Sequence[str], meant: Tree) -> bool:
        """Whether it still has this derivation after the last word. It stops at the loss."""
        return all(any(kept.is_meant for kept in beam) for _, beam, _ in self._beams(words, meant))

    def _beams(
        self, words: Sequence[str], meant: Tree | None
    ) -> Iterator[tuple[float, list[Kept], float]]:
        """After each word: the weight of all extensions, those kept, and their weight of ending."""
        spines = self._spines(meant) if meant else []
        wanting = {0: [Kept(0.0, (), meant is not None)]}
        for place, word in enumerate(self._tables.chart.numbers(words)):
            wanted = self._wanted(wanting, summing=True)
            readings = self._tables.readings(word, wanted) if word >= 0 else []
            mass = [weight for _, weight in readings]
            spine = spines[place] if meant else []
            beam = list(islice(self._extensions(wanting, word, spine), self.width)) if mass else []
            wanting, ending = self._next_symbols(beam)
            yield _sum(mass), beam, ending

    def _next_symbols(self, beam: Sequence[Kept]) -> tuple[dict[int, list[Kept]], float]:
        """By symbol, each way to close some phrases and want it next; and the weight of the end."""
        wanting: dict[int, list[Kept]] = defaultdict(list)
        endings = []
        for weight, stack, is_meant in beam:
            while stack and weight > -inf:
                following, closing = self._ways_on(stack[-1])
                stack = stack[:-1]
                for number, symbol, step in following:
                    wanting[symbol].append(Kept(weight + step, (*stack, number), is_meant))
                weight += closing
            endings.append(weight)
        return wanting, _sum(endings)

    def _find_ways_on(self, number: int) -> tuple[list[tuple[int, int, float]], float]:
        """Once an expected child is whole: each expectation of a sister, and the weight of none."""
        expectations, own = self._tables.expectations, self._weights[number]
        item, parent, symbol, place, rules = expectations[number]
        item = symbol if item == EMPTY else self._tables.chart.prefixes[item, symbol]
        sisters = self._after.get((item, parent), [])
        last = sum((rule.probability for rule in rules if len(rule.rhs) == place + 1), Fraction())
        following = [(n, expectations[n].symbol, self._weights[n] - own) for n in sisters]
        return following, log_probability(last) - own if last else -inf

    def _wanted(self, wanting: dict[int, list[Kept]], summing: bool) -> np.ndarray:
        """By symbol, the weight with which it starts here, as a sister or its left corner."""
        tables = self._tables
        wanted = np.full(len(tables.chart.symbols), -inf)
        for symbol, ways in wanting.items():
            wanted[symbol] = (_sum if summing else max)([way.weight for way in ways])
        corners = tables.all_left_corners if summing else tables.best_left_corners
        work = workspace(len(wanted), corners, 0)
        add_left_corners(corners, work, wanted)
        return work.peak

    def _extensions(
        self, wanting: dict[int, list[Kept]], word: int, meant: Spine
    ) -> Iterator[Kept]:
        """The analyses with one more word, likeliest first. Each climbs from it by left corners."""
        expectations, wanted = self._tables.expectations, self._wanted(wanting, summing=False)
        best, readings = wanted.tolist(), self._tables.readings(word, wanted)

        def incoming(node: int) -> list[Edge[int]]:
            if node == _WORD:
                return [Edge(-1, (s,), weight) for s, weight in readings]
            parents = ((n, expectations[n].parent) for n in self._corners[node])
            climbs = [
                Edge(n, (p,), best[p] + self._weights[n]) for n, p in parents if best[p] > -inf
            ]
            return climbs + [Edge(n, (), way.weight) for n, way in enumerate(wanting.get(node, []))]

        for weight, (_, *climbs, (symbol, last)) in ranked_derivations(_WORD, incoming):
            before = wanting[symbol][last.rule]
            stack = (*before.stack, *(edge.rule for _, edge in reversed(climbs)))
            spine = ((expectations[n].symbol, expectations[n].place) for n in stack)
            yield Kept(weight, stack, before.is_meant and list(spine) == meant)

    def _spines(self, derivation: Tree) -> list[Spine]:
        number, spines = self._tables.chart.number, []
        pending: list[tuple[Tree | str, Spine]] = [(derivation, [])]
        while pending:
            node, spine = pending.pop()
            if isinstance(node, str):
                spines.append(spine)
                continue
            for place, child in reversed(list(enumerate(node.children))):
                symbol = Word(child) if isinstance(child, str) else child.label
                # A word that only ever stands alone is no symbol of the chart.
                step = [(number[symbol], place)] if symbol in number else []
                pending.append((child, spine + step))
        return spines


def _sum(logs: Sequence[float]) -> float:
    return float(np.logaddexp.reduce(logs, initial=-inf))
