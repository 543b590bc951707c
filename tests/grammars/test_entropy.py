from itertools import product
from math import exp, log

import pytest

from gardenpath import ChartParser, Grammar, right_influenced
from gardenpath.grammars.entropy import length_mass, true_cross_entropy
from gardenpath.grammars.language import whole_language
from gardenpath.models.runs.examination import distance_counts


@pytest.mark.parametrize(
    "text",
    [
        "S -> S S [0.3] | 'a' [0.4] | 'b' 'a' 'b' [0.3]",
        "S -> A S 'b' [0.5] | A [0.3] | [0.2]\nA -> S [0.2] | 'a' [0.8]",
        "S -> S S [0.7] | 'a' [0.2] | 'b' [0.1]",  # may never end
        "S -> 'a' [0.5] | 'b' [0.5]",
    ],
)
def test_the_mass_of_short_sentences_is_the_sum_over_them(text):
    grammar = Grammar.from_string(text)
    parser = ChartParser(grammar)
    insides = [parser(words).inside() for n in range(6) for words in product("ab", repeat=n)]
    assert length_mass(grammar, 5) == pytest.approx(sum(exp(p) for p in insides if p is not None))


def test_the_true_cross_entropy_is_conditioned_as_the_corpus_is():
    g = right_influenced(4, 2)
    sentences = whole_language(g)
    tokens = len(sentences[0].words) + 1
    assert true_cross_entropy(g, sentences, None) == pytest.approx(log(4) / tokens)
    halves = Grammar.from_string("S -> 'a' [0.5] | 'a' S [0.5]")
    one_word = whole_language(Grammar.from_string("S -> 'a' [1]"))
    assert true_cross_entropy(halves, one_word, 2) == pytest.approx(log(3 / 2) / 2)


def test_ties_are_counted_within_a_sentence_and_saturation_at_both_ends():
    counts = distance_counts([[0.5, 0.5, 0.001], [0.5, 0.995]], (0, 1))
    assert counts == {"distances": 5, "tied_distances": 2, "saturated": 2}
