"""Which analyses are alive at each word, and how the one that wins in the end fares."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from math import exp
from typing import NamedTuple

from gardenpath.grammars.prefixes.analyses import Analyses, truncated
from gardenpath.grammars.prefixes.expectations import PrefixTables
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import with_words

MAX_RANK = 1000
_TIES_TRIED = 20
_SLACK = 1e-9  # log weights that are this close are tied


class Reading(NamedTuple):
    tree: Tree  # whose phrases over the last word are open
    share: float  # of the prefix's probability


@dataclass(frozen=True)
class Moment:
    """The analyses just after a word. Without a parse of the sentence, none is the winner."""

    likeliest: list[Reading]
    winner: Reading | None = None
    rank: int | None = None  # the winner's; None also past MAX_RANK
    rival: Reading | None = None  # the likeliest of the others


@dataclass(frozen=True)
class Explanation:
    """The winner is the most likely parse. Of tied ones, it is that with the greatest shares."""

    moments: list[Moment]  # for each word that has some probability
    parse: Tree | None = None
    least_lookahead: int | None = None
    least_beam: int | None = None  # None also past MAX_RANK


def explain(
    tables: PrefixTables, words: Sequence[str], logs: Sequence[float], top: int, max_bytes: int
) -> Explanation:
    """`logs` are the log-probabilities of the prefixes that have any, from the first word."""
    possible = words[: len(logs)]
    analyses, leaves = Analyses(tables, possible, max_bytes), tables.chart.leaves(tuple(words))
    winner = _winner(analyses, len(words)) if len(possible) == len(words) else None

    def as_shown(tree: Tree) -> Tree:
        return with_words(tables.grammar.tree_of(tree), leaves)

    def reading(tree: Tree, weight: float, length: int) -> Reading:
        return Reading(as_shown(tree), min(exp(weight - logs[length - 1]), 1.0))

    moments, lookahead = [], 0
    for length in range(1, len(possible) + 1):
        ranked = [(analyses.tree(s), w) for w, s in islice(analyses.ranked(length), max(top, 2))]
        likeliest = [reading(tree, weight, length) for tree, weight in ranked[:top]]
        if winner is None:
            moments.append(Moment(likeliest))
            continue
        begun = truncated(winner, length)
        weight = analyses.weight(begun)
        rank = _rank(analyses, length, weight)
        rivals = (reading(*other, length) for other in ranked if other[0] != begun)
        moments.append(Moment(likeliest, reading(begun, weight, length), rank, next(rivals, None)))
        if rank != 1:
            lookahead = max(lookahead, length - _words_agreed_on(winner, ranked[0][0], length))
    if winner is None:
        return Explanation(moments)
    ranks = [moment.rank or MAX_RANK + 1 for moment in moments]
    beam = max(ranks, default=1)
    return Explanation(moments, as_shown(winner), lookahead, beam if beam <= MAX_RANK else None)


def _winner(analyses: Analyses, length: int) -> Tree | None:
    parses = analyses.chart.derivations()
    if (first := next(parses, None)) is None:
        return None
    others = takewhile(lambda parse: parse[1] > first[1] - _SLACK, islice(parses, _TIES_TRIED))
    tied = [first[0], *(tree for tree, _ in others)]

    def weight_of_prefixes(tree: Tree) -> float:
        return round(sum(analyses.weight(truncated(tree, n + 1)) for n in range(length)), 6)

    return max(tied, key=weight_of_prefixes) if len(tied) > 1 else tied[0]


def _rank(analyses: Analyses, length: int, weight: float) -> int | None:
    better = takewhile(lambda other: other[0] > weight + _SLACK, analyses.ranked(length))
    rank = 1 + sum(1 for _ in islice(better, MAX_RANK))
    return rank if rank <= MAX_RANK else None


def _words_agreed_on(winner: Tree, rival: Tree, length: int) -> int:
    def differ(count: int) -> bool:
        return truncated(winner, count) != truncated(rival, count)

    return bisect_left(range(1, length + 1), True, key=differ)
