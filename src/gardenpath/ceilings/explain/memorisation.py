"""How much of a treebank's ceiling is memory of its own sentences."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from gardenpath.ceilings.exact.finite import Solution
from gardenpath.ceilings.exact.lookup_tables import numbered_views
from gardenpath.ceilings.result import at_most


@dataclass(frozen=True)
class Memorisation:
    memorised: float  # the part of the lower bound won on trees with a view that no other has
    unique_views: float  # the share of all decisions whose view occurs just once
    unseen_upper: float  # bounds the ceiling on new text, if the trees are independent draws
    confidence: float  # of that bound


def memorisation(solution: Solution, upper: Fraction, trees: int, level: float) -> Memorisation:
    context, sentences = solution.setting.window, solution.problem.sentences
    rows = numbered_views([sentence.words for sentence in sentences], context)
    if solution.setting.kind.uses_distances:  # which decide only between two words
        rows = [row[1:-1] for row in rows]
    copies = [int(sentence.weight * trees) for sentence in sentences]
    counts: Counter[int] = Counter()
    for row, count in zip(rows, copies, strict=True):
        for view in row:
            counts[view] += count
    alone = sum(any(counts[view] == 1 for view in rows[index]) for index in solution.won)
    unique = sum(count == 1 for count in counts.values()) / max(counts.total(), 1)
    # The best parser of unseen text scores no more than the ceiling on this sample of it.
    unseen = at_most(ceil(upper * trees), trees, 1 - level)
    return Memorisation(alone / trees, unique, float(unseen), level)
