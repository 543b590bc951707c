"""A grammar compiled to the arrays that the chart reads.

An item is a symbol or a prefix of some right side. A prefix is a shorter item followed by one
symbol, so every step joins two things, and the user's own rules are never rewritten.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from gardenpath.errors import LimitError
from gardenpath.grammars.linear import Matrix
from gardenpath.grammars.mass import best_probabilities, empty_mass, wordless_rules
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, Symbol, Word, log_probability
from gardenpath.graphs import components
from gardenpath.text import composed

MAX_CYCLE_ITEMS = 2000
EMPTY, LEXICAL = -1, -2  # in place of the item that completes a rule


class Structure(NamedTuple):
    """How items join. Lists are stored flat: row i of `x` is `x[x_start[i]:x_start[i + 1]]`."""

    symbols: int
    parts: np.ndarray  # (items, 2): a prefix's shorter item and its last symbol
    can_follow: np.ndarray  # by symbol: whether it is the last of some prefix
    extension_start: np.ndarray
    extension: np.ndarray  # by item: (next symbol, longer item)
    completion_start: np.ndarray
    completion: np.ndarray  # by item, and last for the empty side: (left side, rule)
    entry_start: np.ndarray
    entry: np.ndarray  # by word: (symbol, rule), where rule -1 stands for the word itself
    rule_weight: np.ndarray  # log-probabilities, then a zero for rule -1


class Closure(NamedTuple):
    """The steps that keep a span: unary rules, and joins with an empty neighbour."""

    summing: bool  # add derivations up, or keep the best
    empty: np.ndarray  # by item: the log weight of deriving nothing
    step_start: np.ndarray
    step: np.ndarray  # by item: (parent,), for steps that leave the item's cycle
    step_weight: np.ndarray
    is_reached: np.ndarray  # by item: whether any step leads to it
    group_start: np.ndarray
    group: np.ndarray  # the reached items, one cycle a row, children first
    loop_start: np.ndarray
    loop: np.ndarray  # by cycle: the square of log weights over all paths within it


def _flat(rows: list[list[tuple[int, ...]]], width: int) -> tuple[np.ndarray, np.ndarray]:
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int64)
    values = np.array([value for row in rows for value in row], dtype=np.int32)
    return starts, values.reshape(-1, width)


class ChartTables:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.rules = grammar.useful_rules
        long_sides = (rule.rhs for rule in self.rules if len(rule.rhs) > 1)
        words = (symbol for rhs in long_sides for symbol in rhs if isinstance(symbol, Word))
        self.symbols: list[Symbol] = list(dict.fromkeys([grammar.start, *grammar.useful, *words]))
        self.number = {symbol: index for index, symbol in enumerate(self.symbols)}
        self.prefixes: dict[tuple[int, int], int] = {}
        self.bodies = [self._body(rule) for rule in self.rules]
        self.parts = [(-1, -1)] * len(self.symbols) + list(self.prefixes)
        self.word_number: dict[str, int] = {}
        self.structure = self._structure()

    def _body(self, rule: Rule) -> int:
        if not rule.rhs:
            return EMPTY
        if len(rule.rhs) == 1 and isinstance(rule.rhs[0], Word):
            return LEXICAL
        item, *rest = (self.number[symbol] for symbol in rule.rhs)
        for symbol in rest:
            item = self.prefixes.setdefault((item, symbol), len(self.symbols) + len(self.prefixes))
        return item

    def _structure(self) -> Structure:
        extensions: list[list[tuple[int, ...]]] = [[] for _ in self.parts]
        for (shorter, symbol), longer in self.prefixes.items():
            extensions[shorter].append((symbol, longer))
        completions: list[list[tuple[int, ...]]] = [[] for _ in range(len(self.parts) + 1)]
        lexicon: dict[str, list[tuple[int, ...]]] = {}
        for index, word in enumerate(self.symbols):
            if isinstance(word, Word):
                lexicon.setdefault(composed(word.text), []).append((index, -1))
        for index, (rule, body) in enumerate(zip(self.rules, self.bodies, strict=True)):
            is_lexical = body == LEXICAL
            row = (
                lexicon.setdefault(composed(rule.rhs[0][0]), [])
                if is_lexical
                else completions[body]
            )
            row.append((self.number[rule.lhs], index))
        self.word_number = {word: index for index, word in enumerate(lexicon)}
        return Structure(
            len(self.symbols),
            np.array(self.parts, dtype=np.int32),
            np.isin(range(len(self.symbols)), [symbol for _, symbol in self.prefixes]),
            *_flat(extensions, 2),
            *_flat(completions, 2),
            *_flat(list(lexicon.values()), 2),
            np.array([*(log_probability(rule.probability) for rule in self.rules), 0.0]),
        )

    @cached_property
    def best(self) -> Closure:
        return self._closure(best_probabilities(wordless_rules(self.grammar)), summing=False)

    @cached_property
    def total(self) -> Closure:
        return self._closure(empty_mass(self.grammar), summing=True)

    def _closure(self, nullable: Mapping[str, Fraction], summing: bool) -> Closure:
        empty = {self.number[symbol]: weight for symbol, weight in nullable.items()}
        steps: dict[int, list[tuple[int, Fraction]]] = {}  # by parent
        for (shorter, symbol), longer in self.prefixes.items():
            for child, neighbour in (shorter, symbol), (symbol, shorter):
                if neighbour in empty:
                    steps.setdefault(longer, []).append((child, empty[neighbour]))
            if shorter in empty and symbol in empty:
                empty[longer] = empty[shorter] * empty[symbol]
        for rule, body in zip(self.rules, self.bodies, strict=True):
            if body >= 0:
                steps.setdefault(self.number[rule.lhs], []).append((body, rule.probability))

        needs = {parent: [child for child, _ in below] for parent, below in steps.items()}
        groups = [group for group in components(needs) if group[0] in steps]
        leaving: list[list[tuple[int, float]]] = [[] for _ in self.parts]
        loops = []
        for group in groups:
            if len(group) > MAX_CYCLE_ITEMS:
                raise LimitError(f"unary and empty rules form a cycle of over {MAX_CYCLE_ITEMS}")
            place = {item: index for index, item in enumerate(group)}
            within: Matrix = [{} for _ in group]
            for row, parent in zip(within, group, strict=True):
                for child, weight in steps[parent]:
                    if child in place:
                        old = row.get(place[child], Fraction(0))
                        row[place[child]] = old + weight if summing else max(old, weight)
                    else:
                        leaving[child].append((parent, log_probability(weight)))
            loops.append(_all_paths(within, summing).ravel())
        items = range(len(self.parts))
        return Closure(
            summing,
            np.array([log_probability(empty[item]) if item in empty else -inf for item in items]),
            *_flat([[(parent,) for parent, _ in row] for row in leaving], 1),
            np.array([weight for row in leaving for _, weight in row], dtype=np.float64),
            np.array([item in steps for item in items]),
            *_flat([[(item,) for item in group] for group in groups], 1),
            np.cumsum([0, *map(len, loops)], dtype=np.int64),
            np.concatenate([np.empty(0), *loops]),
        )


def _all_paths(weights: Matrix, summing: bool) -> np.ndarray:
    """The weight of all paths between each pair, by Floyd-Warshall-Kleene in log space."""
    paths = np.full((len(weights), len(weights)), -inf)
    for row, by_column in enumerate(weights):
        paths[row, list(by_column)] = list(map(log_probability, by_column.values()))
    join = np.logaddexp if summing else np.maximum
    for via in range(len(weights)):
        loops = -np.log(-np.expm1(paths[via, via])) if summing else 0.0
        rows, columns = np.flatnonzero(paths[:, via] > -inf), np.flatnonzero(paths[via] > -inf)
        block = np.ix_(rows, columns)
        paths[block] = join(paths[block], paths[rows, via, None] + loops + paths[via, columns])
    np.fill_diagonal(paths, join(paths.diagonal(), 0.0))
    return paths
