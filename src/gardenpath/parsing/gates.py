"""Master forget gates as a code for trees (Li & Risteski, Definition 4.5 and Section 6)."""

from collections.abc import Sequence
from itertools import pairwise

from gardenpath.parsing.distances import Distance

Gate = Sequence[Distance]


def is_legal(gate: Gate) -> bool:
    """Definition 4.5: it starts at 0, never falls, and ends at 1."""
    return gate[0] == 0 and gate[-1] == 1 and all(low <= high for low, high in pairwise(gate))


def gate_distance(gate: Gate) -> Distance:
    """The distance that a gate stands for, by Equation (1)."""
    return len(gate) - sum(gate)


def rank_gates(distances: Sequence[Distance], dimension: int) -> list[list[int]]:
    """Theorem 3's witness: the k-th smallest distance gets k zeros, then ones."""
    order = sorted(range(len(distances)), key=lambda gap: distances[gap])
    rank = {gap: place for place, gap in enumerate(order, 1)}
    return [[int(unit >= rank[gap]) for unit in range(dimension)] for gap in range(len(distances))]
