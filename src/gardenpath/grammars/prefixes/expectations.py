"""What a grammar expects next, compiled to arrays (Jelinek & Lafferty 1991; Stolcke 1995).

A parent whose children so far make an item expects each symbol that can extend it, with the total
probability of its rules that start so. What follows need not be known, since every derivation ends.
"""

from fractions import Fraction
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from gardenpath.grammars.chart.closures import Closure, Steps, closure_of, flat
from gardenpath.grammars.chart.tables import EMPTY, ChartTables
from gardenpath.grammars.mass import conditioned_on_ending, total_probability
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, Word, log_probability
from gardenpath.support.graphs import reachable
from gardenpath.support.user_text import composed


class Expectation(NamedTuple):
    """A parent's rules whose first `place` children make `item`, and whose next is `symbol`."""

    item: int  # EMPTY if there are none yet
    parent: int
    symbol: int
    place: int
    rules: list[Rule]


class Expected(NamedTuple):
    """The expectations as arrays, stored flat."""

    start: np.ndarray
    row: np.ndarray  # by item, and last for EMPTY: (parent, symbol)
    weight: np.ndarray
    reading_start: np.ndarray
    reading: np.ndarray  # by word: (symbol,), which is that word or may have it as its only child
    reading_weight: np.ndarray


class PrefixTables:
    """A grammar, conditioned on its derivations' ending, with all that prefixes need."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = conditioned_on_ending(grammar)
        self.log_ending = log_probability(total_probability(grammar))
        self.chart = ChartTables(self.grammar)
        self._readings: list[list[tuple[int, Fraction]]] = [[] for _ in self.chart.word_number]
        found = self._expectations()
        has_words = self._symbols_with_words(found)
        by_item: list[list[Expectation]] = [[] for _ in range(len(self.chart.parts) + 1)]
        for expectation in found:
            if expectation.symbol in has_words:  # the others' left corners may not converge
                by_item[expectation.item].append(expectation)
        self.expectations = [expectation for row in by_item for expectation in row]
        self._weights = [sum(r.probability for r in e.rules) for e in self.expectations]
        self.expected = Expected(
            *flat([[(e.parent, e.symbol) for e in row] for row in by_item], 2),
            np.array([log_probability(Fraction(weight)) for weight in self._weights], dtype=float),
            *flat([[(symbol,) for symbol, _ in row] for row in self._readings], 1),
            np.array([log_probability(p) for row in self._readings for _, p in row], dtype=float),
        )

    def _expectations(self) -> list[Expectation]:
        chart, found = self.chart, dict[tuple[int, int, int], Expectation]()
        for number, word in enumerate(chart.symbols):
            if isinstance(word, Word):
                self._readings[chart.word_number[composed(word.text)]].append((number, Fraction(1)))
        for rule in chart.rules:
            item, parent = EMPTY, chart.number[rule.lhs]
            for place, child in enumerate(rule.rhs):
                if child not in chart.number:  # a word that only ever stands alone
                    readings = self._readings[chart.word_number[composed(child[0])]]
                    readings.append((parent, rule.probability))
                    break
                symbol = chart.number[child]
                new = Expectation(item, parent, symbol, place, [])
                found.setdefault((item, parent, symbol), new).rules.append(rule)
                item = symbol if item == EMPTY else chart.prefixes[item, symbol]
        return list(found.values())

    def _symbols_with_words(self, expectations: list[Expectation]) -> set[int]:
        parents: dict[int, set[int]] = {}
        for expectation in expectations:
            parents.setdefault(expectation.symbol, set()).add(expectation.parent)
        readers = (symbol for row in self._readings for symbol, _ in row)
        return set(reachable(readers, lambda symbol: parents.get(symbol, ())))

    def readings(self, word: int, wanted: np.ndarray) -> list[tuple[int, float]]:
        """The symbols that are wanted and can take this word, each with its weight through it."""
        rows = slice(self.expected.reading_start[word], self.expected.reading_start[word + 1])
        symbols = self.expected.reading[rows, 0]
        weights = wanted[symbols] + self.expected.reading_weight[rows]
        pairs = zip(symbols.tolist(), weights.tolist(), strict=True)
        return [(symbol, weight) for symbol, weight in pairs if weight > -inf]

    @cached_property
    def all_left_corners(self) -> Closure:
        return self._left_corners(summing=True)

    @cached_property
    def best_left_corners(self) -> Closure:
        return self._left_corners(summing=False)

    def _left_corners(self, summing: bool) -> Closure:
        """The steps from a parent down to a child that starts at the same word."""
        empty = {EMPTY: Fraction(1)} | self.chart.empty_items(summing)
        steps: Steps = {}
        weighted = zip(self.expectations, self._weights, strict=True)
        for (item, parent, symbol, _, _), weight in weighted:
            if item in empty:
                steps.setdefault(symbol, []).append((parent, weight * empty[item]))
        return closure_of(steps, len(self.chart.symbols), {}, summing, "left-recursive symbols")
