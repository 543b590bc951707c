"""The parses that a reading selects. A reading is a whole or partial tree, where _ is any label.

Its brackets are written into the sentence as marks, and the grammar gains a rule of weight 1 that
puts a pair of marks around each symbol. Marks nest, so the usual chart then finds just the parses
that have those brackets.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from gardenpath.grammars.chart.parser import Chart, check_size
from gardenpath.grammars.chart.tables import ChartTables
from gardenpath.grammars.markovisation import markovised, orders_of
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, Word, right_side
from gardenpath.support.errors import InputError
from gardenpath.trees.transforms import TOP, Node, as_tree
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import with_words

ANY_LABEL = "_"
_MARK = "\0"  # which no text file holds


class UnparsedReading(InputError):
    """No parse of the sentence has a reading's brackets."""


class Bracket(NamedTuple):
    label: str
    start: int
    end: int


class ReadingParser:
    """Its sentences and derivations are in the grammar's own words."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def whole(self, words: Sequence[str], reading: Tree) -> Tree | None:
        """The derivation of just this tree, if the grammar has one."""
        grammar, tree = self._grammar, with_words(reading, words)
        phrases = tree.children if tree.label == TOP else [tree]
        for rooted in *phrases[:1], Tree(grammar.start, phrases):
            if isinstance(rooted, Tree) and rooted.label == grammar.start:
                is_split = "markovised" in grammar.traits
                found = markovised(rooted, *self._orders) if is_split else rooted
                if len(found.words()) == len(words) and self._has_rules_of(found):
                    return found
        return None

    def derivations(self, words: Sequence[str], reading: Tree) -> Iterator[tuple[Tree, float]]:
        """Those with all the reading's brackets, likeliest first, with their log-probabilities."""
        brackets = [
            Bracket(node.label or ANY_LABEL, start, end)
            for node, start, end in reading.spans()  # children first
            if end > start and node.label != TOP
        ]
        parses = self._with(words, brackets)
        if (first := next(parses, None)) is None:
            raise UnparsedReading(self._fault(words, brackets, reading.words()))
        return chain([first], parses)

    @cached_property
    def _orders(self) -> tuple[int | None, int]:
        return orders_of(self._grammar.expansions)

    @cached_property
    def _sides(self) -> set[object]:
        return {(rule.lhs, rule.rhs) for rule in self._grammar.rules}

    def _has_rules_of(self, derivation: Tree) -> bool:
        return all(
            (node.label, right_side(node)) in self._sides
            for node in derivation.walk()
            if isinstance(node, Tree)
        )

    @cached_property
    def _marked(self) -> ChartTables:
        marking = [
            Rule(symbol, (Word(f"{_MARK}({name}"), symbol, Word(f"{_MARK})")))
            for symbol in self._grammar.useful
            if (label := self._grammar.label(symbol)) is not None
            for name in {label: None, ANY_LABEL: None}
        ]
        return ChartTables(self._grammar, marking)

    def _with(
        self, words: Sequence[str], brackets: Sequence[Bracket]
    ) -> Iterator[tuple[Tree, float]]:
        marked = [[word] for word in words]
        for label, start, end in brackets:
            marked[start].insert(0, f"{_MARK}({label}")
            marked[end - 1].append(f"{_MARK})")
        tokens = tuple(token for some in marked for token in some)
        if all(token in self._marked.word_number for token in tokens):
            check_size(self._marked, len(tokens))
            for derivation, logprob in Chart(self._marked, tokens).derivations():
                yield as_tree(derivation.fold(str, _unmarked)), logprob

    def _fault(self, words: Sequence[str], brackets: list[Bracket], shown: Sequence[str]) -> str:
        """Name the first bracket, counting from the inside, with which no parse is left."""

        def has_none(some: Sequence[Bracket]) -> bool:
            return next(self._with(words, some), None) is None

        place = bisect_left(range(len(brackets)), True, key=lambda n: has_none(brackets[: n + 1]))
        label, start, end = brackets[place]
        bracket = f"({label} {' '.join(shown[start:end])}), over words {start + 1} to {end}"
        others = "" if has_none([brackets[place]]) else ", together with those in and before it"
        return f"no parse has the reading's bracket {bracket}{others}"


def _unmarked(node: Tree, children: list[Node]) -> Node:
    return children[1] if children[-1:] == [f"{_MARK})"] else Tree(node.label, children)
