"""The cross-entropy that a grammar itself has on its sentences: a language model's target."""

from collections.abc import Sequence
from math import log

import numpy as np

from gardenpath.grammars.chart.parser import ChartParser
from gardenpath.grammars.mass import total_probability
from gardenpath.grammars.normal_form import chomsky_normal_form
from gardenpath.grammars.pcfg import Grammar, respelled
from gardenpath.trees.corpus import Sentence, cross_entropy


def true_cross_entropy(
    grammar: Grammar, sentences: Sequence[Sentence], max_words: int | None
) -> float:
    """The grammar's cross-entropy, given that a derivation ends within `max_words`, as sampled."""
    mass = total_probability(grammar) if max_words is None else length_mass(grammar, max_words)
    parser = ChartParser(grammar)
    insides = [parser(sentence.words).inside() for sentence in sentences]
    return cross_entropy(sentences, [-np.inf if p is None else p - log(mass) for p in insides])


def length_mass(grammar: Grammar, max_words: int) -> float:
    """The probability of a sentence with at most this many words."""
    normal = chomsky_normal_form(respelled(grammar, lambda _: "w"))
    number = {symbol: index for index, symbol in enumerate(normal.expansions)}
    mass = np.zeros((max_words + 2, len(number)))  # by length and symbol
    binary = [rule for rule in normal.rules if len(rule.rhs) == 2]
    for lhs, rhs, probability in normal.rules:
        if len(rhs) < 2:
            mass[len(rhs), number[lhs]] += float(probability)
    symbols = [[number[symbol] for symbol in (r.lhs, *r.nonterminals)] for r in binary]
    parents, lefts, rights = np.array(symbols, dtype=int).reshape(-1, 3).T
    weights = np.array([float(rule.probability) for rule in binary])
    for length in range(2, max_words + 1):
        shorter = mass[1:length]
        joined = (shorter[:, lefts] * shorter[::-1, rights]).sum(0)
        np.add.at(mass[length], parents, weights * joined)
    return float(mass[: max_words + 1, number[normal.start]].sum())
