"""`max_words`, against lists of derivations."""

from fractions import Fraction

import pytest
from support import cyclic_grammar, finite_grammar, parses_by_sentence

import gardenpath as gp
from gardenpath.grammars.lengths import share_of_short_sentences, short_strings

# Any number of b, and then a garden path that costs a third; or else the sure sentence "c".
GRAMMAR = gp.Grammar.from_string(
    "S -> 'b' S [1/4] | 'c' [3/8] | R 'x' [1/4] | L 'y' [1/8]\n"
    "R -> 'a' P [1]\nL -> P 'a' [1]\nP -> 'a' 'a' [1]"
)
SURE = Fraction(3, 8) * sum(Fraction(1, 4**n) for n in range(5))
SHORT = SURE + Fraction(3, 8) * Fraction(5, 4)
TRUTH = 1 - Fraction(1, 8) * Fraction(5, 4) / SHORT  # up to 5 words


@pytest.mark.parametrize("seed", range(12))
def test_the_short_strings_are_those_of_the_derivations(seed):
    grammar = finite_grammar(seed)
    expected = {w: sum(p.values()) for w, p in parses_by_sentence(grammar, max_words=3).items()}
    assert short_strings(grammar, 3) == expected
    assert share_of_short_sentences(grammar, 3) == pytest.approx(float(sum(expected.values())))


@pytest.mark.parametrize("seed", range(6))
def test_the_share_is_conditioned_on_ending(seed):
    grammar = cyclic_grammar(seed)
    listed = sum(short_strings(grammar, 3).values()) / gp.total_probability(grammar)
    assert share_of_short_sentences(grammar, 3) == pytest.approx(float(listed))


def test_few_short_sentences_give_an_exact_ceiling():
    curve = gp.ceiling(GRAMMAR, max_words=5)
    assert (curve[0].exact, curve.short_share) == (TRUTH, pytest.approx(float(SHORT)))


@pytest.mark.parametrize("effort", [{"samples": 0}, {"samples": 2000, "derivations": 1}], ids=str)
def test_many_give_an_interval_around_it(monkeypatch, effort):
    monkeypatch.setattr("gardenpath.grammars.lengths.MAX_SHORT_STRINGS", 1)
    [point] = gp.ceiling(GRAMMAR, max_words=5, **effort)
    assert point.exact is None
    assert point.lower <= TRUTH <= point.upper < point.lower + 0.05


def test_a_treebank_loses_its_longer_trees_and_so_do_predictions():
    trees = map(gp.Tree.from_string, ["(S (A a) (A b))", "(S (A a) (S (A b) (A c)))", "(S (A a))"])
    trees = list(trees)
    curve = gp.ceiling(trees, "top-down", max_words=2)
    assert curve.short_share == 2 / 3
    placed = curve.place([trees[0], trees[1], None])
    assert (placed.exact_match, placed.sentences) == (Fraction(1, 2), 2)


@pytest.mark.parametrize(
    ("data", "most", "message"),
    [
        (GRAMMAR, 0, "no sentence has at most 0 words"),
        (gp.right_influenced(2, 1), 1, "no sentence has at most 1 words"),
        ([gp.Tree.from_string("(S (A a) (A b))")], 1, "no sentence has at most 1 words"),
        (GRAMMAR, 81, "80 words at most"),
    ],
)
def test_a_useless_limit_is_refused(data, most, message):
    with pytest.raises(gp.InputError, match=message):
        gp.ceiling(data, max_words=most)
