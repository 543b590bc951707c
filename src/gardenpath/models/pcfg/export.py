"""From a network's rule probabilities to a grammar that the rest of the package reads."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from torch import Tensor

from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, Symbol, Word
from gardenpath.models.pcfg.decoding import START, symbol_names
from gardenpath.models.pcfg.rule_networks import Rules

_DIGITS = 12  # significant ones, so that no rule is rounded away


def as_grammar(rules: Rules, words: Sequence[str]) -> Grammar:
    """The first grammar of `rules`, whose known words are `words`."""
    roots, binary, emissions = (part[0] for part in rules)
    names = symbol_names(len(binary), len(emissions))
    nonterminals, preterminals = names[: len(binary)], names[len(binary) :]
    pairs = list(product(names, repeat=2))
    terminals = [(Word(text),) for text in (unknown_word(words), *words)]
    expansions = list(_expansions(START, [(name,) for name in nonterminals], roots))
    for name, row in zip(nonterminals, binary, strict=True):
        expansions += _expansions(name, pairs, row.flatten())
    for name, row in zip(preterminals, emissions, strict=True):
        expansions += _expansions(name, terminals, row)
    return Grammar(START, expansions)


def unknown_word(words: Sequence[str]) -> str:
    """<unk>, in as many more angle brackets as it takes to differ from every real word."""
    spelling = "<unk>"
    while spelling in words:
        spelling = f"<{spelling}>"
    return spelling


def _expansions(
    lhs: str, sides: Sequence[tuple[Symbol, ...]], log_probabilities: Tensor
) -> Iterator[Rule]:
    weights = [Fraction(f"{p:.{_DIGITS}g}") for p in log_probabilities.exp().tolist()]
    # The likeliest rule takes up the rounding, so that normalising leaves the fractions short.
    weights[int(log_probabilities.argmax())] += 1 - sum(weights)
    return (Rule(lhs, rhs, weight) for rhs, weight in zip(sides, weights, strict=True))
