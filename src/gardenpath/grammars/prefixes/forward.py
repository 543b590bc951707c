"""The weights of a sentence's prefixes, in a chart that keeps what the next sentence shares."""

from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np

from gardenpath.grammars.chart.filling import FilledChart, workspace
from gardenpath.grammars.chart.parser import check_size
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.prefixes.expectations import PrefixTables
from gardenpath.grammars.prefixes.kernels import Forward, look_forward
from gardenpath.grammars.rules import Rule, Word
from gardenpath.support.activity import activity
from gardenpath.support.deadline import check_time

_PLACES_BETWEEN_PAUSES = 16  # at which Ctrl-C and a time limit take effect


class Waiting(NamedTuple):
    """The expectations that are open at a place: one entry for each, with each start."""

    expectation: np.ndarray  # its number
    start: np.ndarray  # of its parent
    symbol: np.ndarray
    weight: np.ndarray  # of the words before the place together with it


class ForwardChart:
    """Sums over the analyses of each prefix, or with `summing` off keeps the best."""

    def __init__(self, tables: PrefixTables, summing: bool = True) -> None:
        self.tables = tables
        closure = tables.chart.total if summing else tables.chart.best
        self._corners = tables.all_left_corners if summing else tables.best_left_corners
        self.inside = FilledChart(tables.chart.structure, closure, np.zeros(0, np.int64))
        self._work = workspace(len(tables.chart.symbols), self._corners, 0)
        self._forward = Forward(np.empty((1, len(tables.chart.symbols))), np.zeros(1))
        self._places_done = 0

    def read(self, words: np.ndarray) -> np.ndarray:
        """Take these words' numbers, and give the log weight of each prefix from the empty one."""
        check_size(self.tables.chart, len(words))
        self._places_done = min(self._places_done, self.inside.refill(words))
        if (missing := len(words) + 1 - len(self._forward.prefix)) > 0:
            wanted = np.pad(self._forward.wanted, [(0, missing), (0, 0)])
            self._forward = Forward(wanted, np.pad(self._forward.prefix, (0, missing)))
        while self._places_done < len(words):
            check_time()
            end = min(self._places_done + _PLACES_BETWEEN_PAUSES, len(words))
            self._fill(self._places_done, end)
            self._places_done = end
        return self._forward.prefix[: len(words) + 1]

    def _fill(self, first: int, end: int) -> None:
        arrays = self.inside.words, self.inside.cells, self._work, self._forward
        look_forward(self.tables.expected, self._corners, *arrays, first, end)

    def next_words(self) -> np.ndarray:
        """By word, the summed log weight of the words read and then that one."""
        expected, place = self.tables.expected, len(self.inside.words)
        self._fill(place, place + 1)
        weights = self._forward.wanted[place, expected.reading[:, 0]] + expected.reading_weight
        starts = expected.reading_start[:-1]
        return np.logaddexp.reduceat(weights, starts) if len(weights) else weights

    def readings(self, place: int) -> list[tuple[int, float]]:
        """The symbols that can take the word after a place, with the prefix's weight by each."""
        return self.tables.readings(self.inside.words[place], self._forward.wanted[place])

    def waiting(self, place: int) -> Waiting:
        """All the terms of `wanted` at a place before the last word, but that of the root."""
        expected, cells = self.tables.expected, self.inside.cells
        first_span = place * (place + 1) // 2
        bounds = cells.bounds[first_span : first_span + place + 1]
        starts, stored = _ranges(bounds[:, 0], bounds[:, 1])
        # A parent without any child yet counts as one more item, over no words.
        items = np.append(cells.item[stored], len(expected.start) - 2)
        starts, inside = np.append(starts, place), np.append(cells.weight[stored], 0.0)
        owners, rows = _ranges(expected.start[items], expected.start[items + 1])
        outside = self._forward.wanted[starts[owners], expected.row[rows, 0]]
        weights = outside + inside[owners] + expected.weight[rows]
        columns = rows, starts[owners], expected.row[rows, 1], weights
        return Waiting(*(column[weights > -inf] for column in columns))


def _ranges(firsts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each member of each range in turn: the range's index, and the member."""
    sizes = ends - firsts
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (ends - np.cumsum(sizes))[owners]


@cache
def compile_kernels() -> None:
    """Compile the loops, or load them from numba's cache, by reading two words."""
    with activity("compiling the chart, which is done only once"):
        grammar = Grammar("S", [Rule("S", (Word("one"),)), Rule("S", (Word("two"),))])
        chart = ForwardChart(PrefixTables(grammar))
        for word in 0, 1:
            chart.read(np.array([word]))
