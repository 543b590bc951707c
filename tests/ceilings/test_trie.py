import csv
from fractions import Fraction
from random import Random

import pytest
from support import KINDS, REFERENCE, finite_grammar, random_tree

from gardenpath.ceilings.evaluation import Evaluator, LeakError
from gardenpath.ceilings.exact.trie import PrefixTrie, prefix_ceiling
from gardenpath.claims.cases import g_language
from gardenpath.claims.oracles import oracle_ceiling
from gardenpath.grammars.language import whole_language, with_most_likely_parses
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, Word
from gardenpath.parsing.context import FULL, Context
from gardenpath.parsing.kinds import ParserKind, Prediction
from gardenpath.trees.corpus import treebank_sentences
from gardenpath.trees.forest import Forest, count_trees


def test_all_reference_ceilings_of_g():
    with (REFERENCE / "ceilings_right_influenced.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 336
    for row in rows:
        sentences = g_language(int(row["m"]), int(row["L"]), row["branching"])
        ceiling = prefix_ceiling(sentences, ParserKind(row["parser"]), int(row["lookahead"]))
        assert str(ceiling) == row["ceiling"], row


@pytest.mark.parametrize("direction", ["left-to-right", "right-to-left"])
@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_random_treebanks_match_the_definitions(kind, direction):
    random, kind = Random(1), ParserKind(kind.name, direction, kind.binarise)
    for _ in range(8):
        sentences = treebank_sentences(random_tree(random, random.randint(1, 5)) for _ in range(7))
        for lookahead in 0, 1, None:
            expected = oracle_ceiling(sentences, kind, Context(lookahead=lookahead))
            assert prefix_ceiling(sentences, kind, lookahead) == expected


@pytest.mark.parametrize("kind", KINDS[::2], ids=str)
def test_tied_parses_match_the_definitions(kind):
    cases = [whole_language(finite_grammar(seed)) for seed in range(80)]
    cases = [[s for s in case if count_trees(s.targets) <= 3][:6] for case in cases]
    cases = [case for case in cases if any(isinstance(s.targets, Forest) for s in case)]
    assert len(cases) > 10
    for sentences in cases:
        for lookahead in 0, 1:
            expected = oracle_ceiling(sentences, kind, Context(lookahead=lookahead))
            optimum = PrefixTrie(sentences, kind).optimum(lookahead)
            assert (
                optimum.value == expected == sum(sentences[i].weight for i in optimum.derivations)
            )


@pytest.mark.parametrize("kind", KINDS[::2], ids=str)
def test_billions_of_ties_are_never_listed(kind):
    grammar = Grammar("S", [Rule("S", ("S", "S")), Rule("S", (Word("a"),))])
    weights = {("a",) * n: Fraction(1, 6) for n in range(20, 26)}
    sentences = with_most_likely_parses(grammar, weights)
    assert count_trees(sentences[-1].targets) > 10**12
    assert prefix_ceiling(sentences, kind, 1) == 1


def test_a_score_above_the_ceiling_is_a_leak():
    sentences = g_language(4, 1)
    evaluate = Evaluator(sentences, ParserKind("distance"))
    perfect = [Prediction(sentence.targets) for sentence in sentences]
    assert evaluate(perfect, FULL) == (1, 1.0, 1)
    assert evaluate(perfect[:1] * 4, Context())[::2] == (Fraction(1, 4), Fraction(1, 4))
    with pytest.raises(LeakError, match="above the ceiling 1/4"):
        evaluate(perfect, Context())
