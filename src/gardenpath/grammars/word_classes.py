"""Words that a grammar cannot tell apart."""

from collections.abc import Hashable
from fractions import Fraction

from gardenpath.grammars.pcfg import Grammar, respelled
from gardenpath.grammars.rules import Word


def merge_interchangeable(grammar: Grammar) -> tuple[Grammar, dict[str, str]]:
    """The grammar over one word of each class, and that word for every other.

    Two words are interchangeable if the same symbols produce them, alone, in proportional
    amounts. Swapping them scales all parses of a sentence alike, so its best parses stay.
    """
    uses: dict[str, dict[str, Fraction]] = {}
    fixed = set()
    for lhs, rhs, probability in grammar.rules:
        words = [symbol.text for symbol in rhs if isinstance(symbol, Word)]
        if len(rhs) > 1:
            fixed.update(words)
        elif words:
            uses.setdefault(words[0], {})[lhs] = probability
    heads: dict[Hashable, str] = {}
    classes = {}
    for word, shares in uses.items():
        total = sum(shares.values())
        profile = frozenset((lhs, share / total) for lhs, share in shares.items())
        if word not in fixed and heads.setdefault(profile, word) != word:
            classes[word] = heads[profile]
    if not classes:
        return grammar, classes
    return respelled(grammar, lambda word: classes.get(word, word)), classes
