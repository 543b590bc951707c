from fractions import Fraction
from random import Random

import numpy as np
import pytest

from gardenpath import Grammar, LimitError, Rule, Word, expected_length, total_probability
from gardenpath.grammars import linear


def irreducible(seed, size):
    """A ring with random chords, whose radius lies on either side of 1."""
    random = Random(seed)
    columns = [{(row + 1) % size, *random.sample(range(size), 2)} for row in range(size)]
    scale = random.choice([6, 7, 8])
    return [{at: Fraction(random.randint(1, 4), scale) for at in row} for row in columns]


def dense(weights):
    return np.array([[float(row.get(at, 0)) for at in range(len(weights))] for row in weights])


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("largest_dense", [0, 100])
def test_sums_and_radii_match_dense_algebra(monkeypatch, seed, largest_dense):
    monkeypatch.setattr(linear, "LARGEST_DENSE", largest_dense)
    weights = irreducible(seed, 9)
    radius = max(abs(np.linalg.eigvals(dense(weights))))
    assert linear.compare_radius_with_one(weights) == np.sign(radius - 1)
    if radius < 1:
        expected = np.linalg.solve(np.eye(9) - dense(weights), np.arange(9))
        exact = linear.geometric_sum(weights, [{"x": Fraction(n)} for n in range(9)])
        assert [float(row["x"]) for row in exact] == pytest.approx(expected)
        assert linear.rough_sum(weights, range(9)) == pytest.approx(expected)


@pytest.mark.parametrize("sign", [-1, 0, 1])
@pytest.mark.parametrize("size", [2, 400])
def test_a_radius_at_one_is_decided_exactly(sign, size):
    ring = [{(row + 1) % size: Fraction(2) ** (-1) ** row} for row in range(size)]
    ring[0][1] += Fraction(sign, 10**30)
    assert linear.compare_radius_with_one(ring) == sign


def test_exact_algebra_has_a_limit(monkeypatch):
    monkeypatch.setattr(linear, "MAX_EXACT_STEPS", 5)
    with pytest.raises(LimitError, match="a cycle of 9 symbols"):
        linear.geometric_sum([dict.fromkeys(range(9), Fraction(1, 10))] * 9, [{}] * 9)


@pytest.mark.parametrize(("split", "mass", "length"), [(1, 1, 1.5), (3, 1 / 3, 1.5)])
def test_a_large_cycle_has_the_closed_forms_of_one_symbol(split, mass, length):
    size, random = 600, Random(0)
    rules = [Rule(f"A{n}", (Word("a"),), Fraction(4 - split)) for n in range(size)]
    for n in range(size):
        children = f"A{(n + 1) % size}", f"A{random.randrange(size)}"
        rules.append(Rule(f"A{n}", children, Fraction(split)))
    grammar = Grammar("A0", rules)
    assert float(total_probability(grammar)) == pytest.approx(mass, abs=1e-12)
    assert expected_length(grammar) == pytest.approx(length, abs=1e-10)
