import math
from fractions import Fraction
from itertools import product
from random import Random

import nltk
import pytest
from support import cyclic_grammar, random_tree

import gardenpath as gp
from gardenpath import Grammar
from gardenpath.grammars.language import is_finite, whole_language
from gardenpath.grammars.normal_form import is_chomsky_normal_form


@pytest.mark.parametrize(
    ("rules", "total", "length"),
    [
        ("S -> S S [1/4] | 'a' [3/4]", 1, 1.5),
        ("S -> S S [1/2] | 'a' [1/2]", 1, math.inf),
        ("S -> S S [2/3] | 'a' [1/3]", Fraction(1, 2), 2),
        ("S -> S S [0.500000001] | 'a' [0.499999999]", Fraction(499999999, 500000001), 250000000.5),
        ("S -> S S [1/2] | [1/2]", 1, 0),
        ("S -> 'a' S [1/2] | 'b' [1/4] | E [1/4]\nE -> E E [1]", Fraction(1, 2), 2),
    ],
)
def test_total_probability_and_expected_length(rules, total, length):
    grammar = Grammar.from_string(rules)
    assert gp.total_probability(grammar) == total
    assert gp.expected_length(grammar) == pytest.approx(length, rel=1e-6)


def test_an_irrational_total():
    total = gp.total_probability(Grammar.from_string("S -> S S S [1/2] | 'a' [1/2]"))
    assert float(total) == pytest.approx((math.sqrt(5) - 1) / 2, rel=1e-15)


@pytest.mark.parametrize("seed", range(60))
def test_the_normal_form_keeps_string_probabilities(seed):
    grammar = cyclic_grammar(seed)
    normal = gp.chomsky_normal_form(grammar)
    assert is_chomsky_normal_form(normal)
    before, after = gp.ChartParser(grammar), gp.ChartParser(normal)
    for words in (words for length in range(5) for words in product("ab", repeat=length)):
        assert after(words).inside() == pytest.approx(before(words).inside(), abs=1e-10)


def test_parsing_does_not_go_through_the_normal_form():
    grammar = Grammar.from_string(
        "S -> A [.3] | B [.3] | C [.4]\nA -> L 'c' [1]\nB -> L 'c' [1]\nC -> 'a' R [1]\n"
        "L -> 'a' 'b' [1]\nR -> 'b' 'c' [1]"
    )
    assert str(gp.ChartParser(grammar)("a b c").best().tree) == "(S (C a (R b c)))"


def test_a_unary_cycle_leaves_a_language_finite():
    grammar = Grammar.from_string("S -> A [1/2] | 'a' [1/2]\nA -> S [1/2] | 'b' [1/2]")
    assert is_finite(grammar)
    weights = {s.words: s.weight for s in whole_language(grammar)}
    assert weights == {("a",): Fraction(2, 3), ("b",): Fraction(1, 3)}


def test_sampling_says_that_derivations_may_not_end():
    with pytest.warns(gp.InputWarning, match="may not end: it does with probability 0.5,"):
        trees = list(gp.sample(Grammar.from_string("S -> S S [2/3] | 'a' [1/3]"), 4000))
    assert sum(len(tree.words()) == 1 for tree in trees) / 4000 == pytest.approx(2 / 3, abs=0.03)
    with pytest.raises(gp.InputError, match="ever ends"):
        gp.sample(Grammar.from_string("S -> 'a' S [1]"), 1)


def test_sampling_gives_up_on_a_huge_derivation(monkeypatch):
    monkeypatch.setattr("gardenpath.grammars.sampling.MAX_NODES", 1000)
    critical = Grammar.from_string("S -> S S | a")
    with pytest.raises(gp.LimitError, match="maximum number of words"):
        list(gp.sample(critical, 1000))
    assert max(len(tree.words()) for tree in gp.sample(critical, 1000, max_words=9)) == 9


def test_induction_matches_nltk_and_converts_without_loss():
    random = Random(0)
    trees = [random_tree(random, random.randint(1, 9)) for _ in range(50)]
    ours = gp.induce(trees)
    rules = [rule for tree in trees for rule in nltk.Tree("TOP", [gp.to_nltk(tree)]).productions()]
    theirs = nltk.induce_pcfg(nltk.Nonterminal("TOP"), rules)
    assert set(gp.to_nltk(ours).productions()) == set(theirs.productions())
    assert gp.from_nltk(theirs) == ours
    assert [gp.from_nltk(gp.to_nltk(tree)) for tree in trees] == trees


@pytest.mark.parametrize("seed", range(20))
def test_arbitrary_floats_survive_a_round_trip(seed):
    random, start = Random(seed), nltk.Nonterminal("S")
    weights = [Fraction(random.random()) for _ in range(6)]
    rules = [
        nltk.ProbabilisticProduction(start, [f"w{i}"], prob=float(weight / sum(weights)))
        for i, weight in enumerate(weights)
    ]
    assert gp.to_nltk(gp.from_nltk(nltk.PCFG(start, rules))).productions() == rules


def test_deep_trees_convert():
    tree = gp.Tree.from_string("(A " * 5000 + "a" + ")" * 5000)
    assert gp.from_nltk(gp.to_nltk(tree)) == tree
