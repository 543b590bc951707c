"""Which analyses are alive at each word, and how the one that wins in the end fares."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from math import exp
from typing import NamedTuple

from gardenpath.grammars.prefixes.analyses import Analyses, truncated
from gardenpath.grammars.prefixes.expectations import PrefixTables
from gardenpath.grammars.prefixes.readings import ReadingParser
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import with_words

MAX_RANK = 1000
_TIES_TRIED = 20
_SLACK = 1e-9  # log weights that are this close are tied


class Candidate(NamedTuple):
    tree: Tree  # whose phrases over the last word are open
    share: float  # of the prefix's probability


@dataclass(frozen=True)
class Moment:
    """The analyses just after a word. Without a parse of the sentence, none is the winner."""

    likeliest: list[Candidate]
    winner: Candidate | None = None
    rank: int | None = None  # the winner's; None also past MAX_RANK
    rival: Candidate | None = None  # the likeliest of the others
    lookahead: int | None = None  # the last words over which the winner differs from the leader


@dataclass(frozen=True)
class Explanation:
    """The winner is the parse that a reading selects, or else the most likely one."""

    moments: list[Moment]  # for each word that has some probability
    parse: Tree | None = None
    least_lookahead: int | None = None  # None also if another parse is likelier to the end
    least_beam: int | None = None  # None also past MAX_RANK


def winner_of(analyses: Analyses, readings: ReadingParser, reading: Tree | None) -> Tree | None:
    """The derivation to follow. Of tied ones, it is that with the greatest shares."""
    parses = analyses.chart.derivations()
    if (first := next(parses, None)) is None:
        return None
    if reading:
        if whole := readings.whole(analyses.words, reading):
            return whole
        parses = readings.derivations(analyses.words, reading)
        first = next(parses)
    others = takewhile(lambda parse: parse[1] > first[1] - _SLACK, islice(parses, _TIES_TRIED))
    tied = list(dict.fromkeys([first[0], *(tree for tree, _ in others)]))

    def weight_of_prefixes(tree: Tree) -> float:
        lengths = range(1, len(analyses.words) + 1)
        return round(sum(analyses.weight(truncated(tree, length)) for length in lengths), 6)

    return max(tied, key=weight_of_prefixes) if len(tied) > 1 else tied[0]


def explain(
    tables: PrefixTables,
    analyses: Analyses,
    winner: Tree | None,
    words: Sequence[str],
    logs: Sequence[float],
    top: int,
) -> Explanation:
    """`logs` are the log-probabilities of the prefixes that have any, from the first word."""
    leaves = tables.chart.leaves(tuple(words))

    def as_shown(tree: Tree) -> Tree:
        return with_words(tables.grammar.tree_of(tree), leaves)

    def shown(tree: Tree, weight: float, length: int) -> Candidate:
        return Candidate(as_shown(tree), min(exp(weight - logs[length - 1]), 1.0))

    moments = []
    for length in range(1, len(logs) + 1):
        ranked = [(analyses.tree(s), w) for w, s in islice(analyses.ranked(length), max(top, 2))]
        likeliest = [shown(tree, weight, length) for tree, weight in ranked[:top]]
        if winner is None:
            moments.append(Moment(likeliest))
            continue
        begun = truncated(winner, length)
        weight = analyses.weight(begun)
        rank = _rank(analyses, length, weight)
        rival = next((shown(*other, length) for other in ranked if other[0] != begun), None)
        lookahead = 0 if rank == 1 else length - _words_agreed_on(winner, ranked[0][0], length)
        moments.append(Moment(likeliest, shown(begun, weight, length), rank, rival, lookahead))
    if winner is None:
        return Explanation(moments)
    beam = max((moment.rank or MAX_RANK + 1 for moment in moments), default=1)
    lookahead = max((moment.lookahead or 0 for moment in moments), default=0)
    _, best = next(analyses.chart.derivations())
    takes_the_lead = analyses.weight(winner, is_whole=True) > best - _SLACK
    return Explanation(
        moments,
        as_shown(winner),
        lookahead if takes_the_lead else None,
        beam if beam <= MAX_RANK else None,
    )


def _rank(analyses: Analyses, length: int, weight: float) -> int | None:
    better = takewhile(lambda other: other[0] > weight + _SLACK, analyses.ranked(length))
    rank = 1 + sum(1 for _ in islice(better, MAX_RANK))
    return rank if rank <= MAX_RANK else None


def _words_agreed_on(winner: Tree, rival: Tree, length: int) -> int:
    def differ(count: int) -> bool:
        return truncated(winner, count) != truncated(rival, count)

    return bisect_left(range(1, length + 1), True, key=differ)
