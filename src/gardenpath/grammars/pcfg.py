"""The probabilistic context-free grammar, with exact probabilities."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from math import log, log1p
from typing import NamedTuple

from gardenpath.errors import InputError
from gardenpath.graphs import reachable


class Word(NamedTuple):
    """A terminal. Non-terminals are plain strings, so one spelling can be both."""

    text: str


Symbol = str | Word


class Rule(NamedTuple):
    lhs: str
    rhs: tuple[Symbol, ...]
    probability: Fraction = Fraction(1)

    @property
    def nonterminals(self) -> list[str]:
        return [symbol for symbol in self.rhs if isinstance(symbol, str)]


class Grammar:
    """A PCFG. Duplicate rules add up, and each symbol's weights are scaled to sum to 1."""

    def __init__(self, start: str, rules: Iterable[Rule]) -> None:
        weights: dict[str, dict[tuple[Symbol, ...], Fraction]] = {}
        for lhs, rhs, weight in rules:
            if weight < 0:
                raise InputError(f"a rule of {lhs} has the negative weight {weight}")
            if weight:
                options = weights.setdefault(lhs, {})
                options[rhs] = options[rhs] + weight if rhs in options else Fraction(weight)
        if start not in weights:
            raise InputError(f"no rule expands the start symbol {start}")
        self.start = start
        self.expansions = {lhs: _normalised(lhs, options) for lhs, options in weights.items()}
        self.rules = tuple(rule for group in self.expansions.values() for rule in group)

    @staticmethod
    def from_string(text: str) -> "Grammar":
        """Read rules in any notation that a grammar file may have."""
        from gardenpath.grammars.files.grammar_files import (
            grammar_from_string,  # which imports this
        )

        return grammar_from_string(text)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(
            symbol.text for rule in self.rules for symbol in rule.rhs if isinstance(symbol, Word)
        )

    @cached_property
    def useful(self) -> dict[str, list[Rule]]:
        """The rules that some finite derivation uses, by left side, not renormalised."""
        alive = by_lhs(terminating(self.rules))
        if self.start not in alive:
            return {}
        used = reachable([self.start], lambda lhs: children_of(alive[lhs]))
        return {lhs: alive[lhs] for lhs in used}

    def mirrored(self) -> "Grammar":
        return Grammar(self.start, (rule._replace(rhs=rule.rhs[::-1]) for rule in self.rules))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grammar):
            return NotImplemented
        return self.start == other.start and set(self.rules) == set(other.rules)

    def __hash__(self) -> int:
        return hash((self.start, len(self.rules)))

    def __repr__(self) -> str:
        return f"<Grammar of {len(self.rules)} rules from {self.start}>"


def _normalised(lhs: str, options: dict[tuple[Symbol, ...], Fraction]) -> list[Rule]:
    if len(options) == 1:
        return [Rule(lhs, next(iter(options)))]
    total = sum(options.values())
    return [Rule(lhs, rhs, weight / total) for rhs, weight in options.items()]


def by_lhs(rules: Iterable[Rule]) -> dict[str, list[Rule]]:
    groups: dict[str, list[Rule]] = {}
    for rule in rules:
        groups.setdefault(rule.lhs, []).append(rule)
    return groups


def children_of(rules: Iterable[Rule]) -> list[str]:
    return [symbol for rule in rules for symbol in rule.rhs if isinstance(symbol, str)]


def terminating(rules: Sequence[Rule]) -> list[Rule]:
    """The rules whose every non-terminal has a finite derivation by these rules."""
    waiting: dict[str, list[int]] = {}
    missing = []
    for index, rule in enumerate(rules):
        children = rule.nonterminals
        missing.append(len(children))
        for child in children:
            waiting.setdefault(child, []).append(index)
    ready = [rule.lhs for rule, count in zip(rules, missing, strict=True) if not count]
    for symbol in ready:
        for index in waiting.pop(symbol, ()):
            missing[index] -= 1
            if not missing[index]:
                ready.append(rules[index].lhs)
    return [rule for rule, count in zip(rules, missing, strict=True) if not count]


def log_probability(probability: Fraction) -> float:
    """The natural logarithm, also of fractions too near 0 or 1 for a float."""
    if probability > 0.5:
        return log1p(probability - 1)
    return log(probability.numerator) - log(probability.denominator)
