"""Random ends for the words that a chart has read, in proportion to their probability."""

from bisect import bisect
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

import numpy as np

from gardenpath.grammars.prefixes.forward import ForwardChart, Waiting
from gardenpath.grammars.rules import Symbol
from gardenpath.grammars.sampling import Sampler

Option = TypeVar("Option")
_ROOT = -1  # in place of the expectation above the start symbol


class _Lottery(Generic[Option]):
    def __init__(self, options: list[Option], totals: list[float]) -> None:
        self._options, self._totals = options, totals

    @staticmethod
    def by_logs(options: list[Option], weights: np.ndarray) -> "_Lottery[Option]":
        return _Lottery(options, np.exp(weights - weights.max()).cumsum().tolist())

    def draw(self, random: Random) -> Option:
        point = random.random() * self._totals[-1]
        return self._options[bisect(self._totals, point, hi=len(self._totals) - 1)]


class Continuations:
    """Climbs from a prefix's last word to the root, and expands what each rule there has left."""

    def __init__(self, chart: ForwardChart) -> None:
        self._chart, self._sampler = chart, Sampler(chart.tables.grammar)
        self._rests: dict[int, _Lottery[tuple[Symbol, ...]]] = {}
        self.forget()

    def forget(self) -> None:
        """Call this when the chart has read other words."""
        self._waiting: dict[int, Waiting] = {}
        self._readers: dict[int, _Lottery[int]] = {}
        self._parents: dict[tuple[int, int], _Lottery[tuple[int, int]]] = {}

    def draw(self, random: Random, length: int, max_words: int) -> tuple[str, ...] | None:
        """What follows the first `length` words; None if it is longer than `max_words`."""
        if not length:
            return self._sampler.draw_words(random, max_words)
        place, rest = length - 1, list[Symbol]()
        symbol = self._reader(place).draw(random)
        while True:
            expectation, place = self._parent(place, symbol).draw(random)
            if expectation == _ROOT:
                return self._sampler.draw_words(random, max_words, rest)
            rest += self._rest(expectation).draw(random)
            symbol = self._chart.tables.expectations[expectation].parent

    def _reader(self, place: int) -> _Lottery[int]:
        if place not in self._readers:
            symbols, weights = zip(*self._chart.readings(place), strict=True)
            self._readers[place] = _Lottery.by_logs(list(symbols), np.array(weights))
        return self._readers[place]

    def _parent(self, place: int, symbol: int) -> _Lottery[tuple[int, int]]:
        if (place, symbol) not in self._parents:
            if place not in self._waiting:
                self._waiting[place] = self._chart.waiting(place)
            waiting = self._waiting[place]
            fits = waiting.symbol == symbol
            rows, starts = waiting.expectation[fits].tolist(), waiting.start[fits].tolist()
            options, weights = list(zip(rows, starts, strict=True)), waiting.weight[fits]
            if place == symbol == 0:
                options, weights = [*options, (_ROOT, 0)], np.append(weights, 0.0)
            self._parents[place, symbol] = _Lottery.by_logs(options, weights)
        return self._parents[place, symbol]

    def _rest(self, number: int) -> _Lottery[tuple[Symbol, ...]]:
        if number not in self._rests:
            expectation = self._chart.tables.expectations[number]
            totals = list(accumulate(rule.probability for rule in expectation.rules))
            rests = [rule.rhs[expectation.place + 1 :] for rule in expectation.rules]
            self._rests[number] = _Lottery(rests, [float(total / totals[-1]) for total in totals])
        return self._rests[number]
