"""The probability of each of a sentence's prefixes under a grammar."""

from collections.abc import Sequence
from functools import cached_property
from math import inf

import numpy as np

from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.prefixes.continuations import Continuations
from gardenpath.grammars.prefixes.expectations import PrefixTables
from gardenpath.grammars.prefixes.forward import ForwardChart, compile_kernels
from gardenpath.grammars.prefixes.readings import ReadingParser
from gardenpath.support.activity import activity


class PrefixParser:
    """Compiles a grammar once, and holds the chart of the words that it read last."""

    def __init__(self, grammar: Grammar) -> None:
        compile_kernels()
        with activity("preparing the grammar"):
            self.tables = PrefixTables(grammar)
            self.chart = ForwardChart(self.tables)

    @cached_property
    def continuations(self) -> Continuations:
        return Continuations(self.chart)

    @cached_property
    def readings(self) -> ReadingParser:
        return ReadingParser(self.tables.grammar)

    def read(self, words: Sequence[str]) -> list[float]:
        """The log-probability of each prefix and then of the sentence, given an ending."""
        numbers = self.tables.chart.numbers(words)
        known = numbers.index(-1) if -1 in numbers else len(numbers)
        weights: list[float] = self.chart.read(np.array(numbers[:known], np.int64)).tolist()
        whole = self.chart.inside.root_weight if known == len(words) else None
        return [*weights, *[-inf] * (len(words) - known), -inf if whole is None else whole]
