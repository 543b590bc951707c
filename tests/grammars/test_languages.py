from collections import Counter
from fractions import Fraction

import pytest
from support import ROOT, finite_grammar, likeliest, parses_by_sentence

from gardenpath.grammars.corpora import make_corpus
from gardenpath.grammars.families import joined, random_grammar, right_influenced
from gardenpath.grammars.files.grammar_files import read_grammar
from gardenpath.grammars.language import is_finite, whole_language
from gardenpath.grammars.mass import total_probability
from gardenpath.grammars.normal_form import is_chomsky_normal_form
from gardenpath.grammars.sampling import sample
from gardenpath.trees.forest import Forest, some_trees
from gardenpath.trees.transforms import binary_shape

SIZES = {"train": 50, "validation": 20, "test": 200, "max_words": 12, "whole_language_limit": 9}


@pytest.mark.parametrize(
    ("branching", "chain"),
    [
        ("right", "(X a1 (X a2 (X a3 (X a4 a5))))"),
        ("left", "(X (X (X (X a1 a2) a3) a4) a5)"),
        ("balanced", "(X (X a1 a2) (X a3 (X a4 a5)))"),
    ],
)
def test_chain_shapes(branching, chain):
    last = whole_language(right_influenced(5, 1, branching))[-1]
    assert str(binary_shape(last.targets)) == f"(X (X {chain} a6) (X a7 c5))"


def test_mirrored_and_joined():
    grammar = right_influenced(3, 1)
    forwards = [sentence.words for sentence in whole_language(grammar)]
    both = joined(grammar, grammar.mirrored())
    assert is_chomsky_normal_form(both)
    assert {s.words: s.weight for s in whole_language(both)} == {
        first + second[::-1]: Fraction(1, 9) for first in forwards for second in forwards
    }


@pytest.mark.parametrize("seed", range(10))
def test_random_grammars_are_seeded_normal_and_consistent(seed):
    grammar = random_grammar(seed)
    assert grammar == random_grammar(seed) != random_grammar(seed + 1)
    assert is_chomsky_normal_form(grammar)
    assert total_probability(grammar) == 1


@pytest.mark.parametrize("seed", range(60))
def test_a_finite_language_matches_brute_force(seed):
    grammar = finite_grammar(seed)
    expected = parses_by_sentence(grammar)
    # The tightest limit forces the route through the normal form and the chart.
    for limit in 100_000, len(expected):
        found = whole_language(grammar, limit)
        assert {s.words: (s.weight, set(some_trees(s.targets, 9999))) for s in found} == {
            words: (sum(parses.values()), likeliest(parses)) for words, parses in expected.items()
        }
    assert whole_language(grammar, len(expected) - 1) is None


def test_samples_follow_the_probabilities():
    grammar = finite_grammar(3)
    counts = Counter(tree.words() for tree in sample(grammar, 20_000, seed=1))
    for sentence in whole_language(grammar):
        assert counts[sentence.words] / 20_000 == pytest.approx(sentence.weight, abs=0.012)


def test_corpora_are_seeded_and_a_split_does_not_depend_on_another():
    english = read_grammar(ROOT / "config/grammars/english.pcfg")
    assert not is_finite(english)

    def test_split(**changes):
        return make_corpus(english, **SIZES | changes).test

    first, again, other = test_split(seed=0), test_split(seed=0, train=9), test_split(seed=1)
    assert [s.words for s in first] == [s.words for s in again] != [s.words for s in other]
    assert sum(s.weight for s in first) == 1
    assert max(len(s.words) for s in first) <= 12
    assert any(isinstance(s.targets, Forest) for s in first)


def test_a_small_language_is_used_whole():
    assert make_corpus(right_influenced(9, 1), seed=0, **SIZES).whole_language
    assert not make_corpus(
        right_influenced(10, 1), seed=0, **SIZES | {"max_words": 20}
    ).whole_language
