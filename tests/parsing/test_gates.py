"""Master forget gates, against Definition 4.5 and Equation (1)."""

from fractions import Fraction
from itertools import permutations, product

from gardenpath.parsing.gates import gate_distance, is_legal, rank_gates

HALF = Fraction(1, 2)


def test_a_legal_gate_starts_at_0_never_falls_and_ends_at_1():
    legal = {gate for gate in product((0, HALF, 1), repeat=4) if is_legal(gate)}
    middles = [(0, 0), (0, HALF), (0, 1), (HALF, HALF), (HALF, 1), (1, 1)]
    assert legal == {(0, *middle, 1) for middle in middles}


def test_a_gates_distance_is_how_much_of_it_is_shut():
    assert gate_distance([0, 0, 1]) == 2
    assert gate_distance([0, HALF, 1, 1]) == Fraction(3, 2)


def test_the_kth_smallest_distance_gets_k_zeros():
    gates = {-1: [0, 1, 1, 1], 2.5: [0, 0, 1, 1], 7: [0, 0, 0, 1]}
    for distances in permutations(gates):
        assert rank_gates(distances, 4) == [gates[distance] for distance in distances]
