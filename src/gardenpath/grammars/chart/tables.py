"""A grammar compiled to the arrays that the chart reads.

An item is a symbol or a prefix of some right side. A prefix is a shorter item followed by one
symbol, so every step joins two things, and the user's own rules are never rewritten.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gardenpath.grammars.chart.closures import Closure, Steps, closure_of, flat
from gardenpath.grammars.mass import best_probabilities, empty_mass, wordless_rules
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, Symbol, Word, log_probability
from gardenpath.grammars.unknown_words import classes_of
from gardenpath.support.user_text import composed

EMPTY, LEXICAL = -1, -2  # in place of the item that completes a rule


class Structure(NamedTuple):
    """How items join. Lists are stored flat: row i of `x` is `x[x_start[i]:x_start[i + 1]]`."""

    symbols: int
    parts: np.ndarray  # (items, 2): a prefix's shorter item and its last symbol
    can_follow: np.ndarray  # by symbol: whether it is the last of some prefix
    extension_start: np.ndarray
    extension: np.ndarray  # by item: (next symbol, longer item)
    phrase_extension_start: np.ndarray
    phrase_extension: np.ndarray  # the same, without the symbols that are always one word
    completion_start: np.ndarray
    completion: np.ndarray  # by item, and last for the empty side: (left side, rule)
    entry_start: np.ndarray
    entry: np.ndarray  # by word: (symbol, rule), where rule -1 stands for the word itself
    rule_weight: np.ndarray  # log-probabilities, then a zero for rule -1


class ChartTables:
    def __init__(self, grammar: Grammar, more_rules: Sequence[Rule] = ()) -> None:
        """`more_rules` keep their weights, and leave the grammar's as they are."""
        self.grammar = grammar
        self.rules = [*grammar.useful_rules, *more_rules]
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
            entry = self.number[rule.lhs], index
            if body == LEXICAL:
                lexicon.setdefault(composed(rule.rhs[0][0]), []).append(entry)
            else:
                completions[body].append(entry)
        self.word_number = {word: index for index, word in enumerate(lexicon)}
        sides = zip(self.rules, self.bodies, strict=True)
        phrases = {self.number[rule.lhs] for rule, body in sides if body >= 0}
        return Structure(
            len(self.symbols),
            np.array(self.parts, dtype=np.int32),
            np.isin(range(len(self.symbols)), [symbol for _, symbol in self.prefixes]),
            *flat(extensions, 2),
            *flat([[step for step in row if step[0] in phrases] for row in extensions], 2),
            *flat(completions, 2),
            *flat(list(lexicon.values()), 2),
            np.array([*(log_probability(rule.probability) for rule in self.rules), 0.0]),
        )

    def numbers(self, words: Sequence[str]) -> list[int]:
        """Each word's number, or that of what the grammar reads it as; -1 if there is none."""
        numbers = []
        for word in map(composed, words):
            if word not in self.word_number:
                word = next(filter(self.word_number.__contains__, self._stand_ins(word)), word)
            numbers.append(self.word_number.get(word, -1))
        return numbers

    def _stand_ins(self, word: str) -> list[str]:
        if "tags" in self.grammar.traits:
            return [word.rpartition("/")[2]]
        return classes_of(word) if "unknown" in self.grammar.traits else []

    def leaves(self, words: tuple[str, ...]) -> tuple[str, ...]:
        """The words as a tree has them: word/TAG, for a grammar over tags, without its tag."""
        if "tags" not in self.grammar.traits:
            return words
        return tuple(w if w in self.word_number else w.rpartition("/")[0] or w for w in words)

    def unknown_words(self, words: Sequence[str]) -> list[str]:
        """Those that are in no rule, whether or not a class takes them."""
        known, is_tagged = self.grammar.words, "tags" in self.grammar.traits
        return [
            word
            for word, number in zip(words, self.numbers(words), strict=True)
            if word not in known
            and (number < 0 if is_tagged else composed(word) not in self.word_number)
        ]

    @cached_property
    def best(self) -> Closure:
        return self._closure(summing=False)

    @cached_property
    def total(self) -> Closure:
        return self._closure(summing=True)

    def empty_items(self, summing: bool) -> dict[int, Fraction]:
        """The probability that an item derives nothing: in any way, or in the likeliest."""
        grammar = self.grammar
        nullable = empty_mass(grammar) if summing else best_probabilities(wordless_rules(grammar))
        empty = {self.number[symbol]: weight for symbol, weight in nullable.items()}
        for (shorter, symbol), longer in self.prefixes.items():
            if shorter in empty and symbol in empty:
                empty[longer] = empty[shorter] * empty[symbol]
        return empty

    def _closure(self, summing: bool) -> Closure:
        """Close the steps that keep a span: unary rules, and joins with an empty neighbour."""
        empty = self.empty_items(summing)
        steps: Steps = {}
        for (shorter, symbol), longer in self.prefixes.items():
            for child, neighbour in (shorter, symbol), (symbol, shorter):
                if neighbour in empty:
                    steps.setdefault(longer, []).append((child, empty[neighbour]))
        for rule, body in zip(self.rules, self.bodies, strict=True):
            if body >= 0:
                steps.setdefault(self.number[rule.lhs], []).append((body, rule.probability))
        return closure_of(steps, len(self.parts), empty, summing, "unary and empty rules")
