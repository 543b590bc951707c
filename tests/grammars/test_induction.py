"""Grammars that parse new text: unknown words, tags and markovisation."""

from math import exp
from random import Random

import pytest
from support import random_tree

import gardenpath as gp
from gardenpath.grammars.markovisation import markovised, unmarkovised

TREES = [
    gp.Tree.from_string(text)
    for text in (
        "(S (NP (D the) (A old) (N dog)) (VP (V barked)))",
        "(S (NP (D the) (A old) (A old) (N dog)) (VP (V chased) (NP (N Rex))))",
        "(S (NP (D the) (N cat)) (VP (V jumped)))",
    )
]


def parsed(grammar, sentence):
    [analysis] = gp.parse(grammar, [sentence], top=1)
    assert analysis.tree is None or analysis.top[0][0] == analysis.tree
    return analysis.tree and str(analysis.tree)


@pytest.mark.parametrize(("horizontal", "vertical"), [(0, 1), (1, 2), (None, 3), (2, 2)])
def test_markovisation_is_undone_whatever_the_labels(horizontal, vertical):
    trees = [random_tree(Random(seed), 7) for seed in range(20)]
    trees.append(gp.Tree.from_string("(@S (A^B (%7C a) (| b) c) (P|Q (R d) (R e) (R f)))"))
    for tree in trees:
        assert unmarkovised(markovised(tree, horizontal, vertical)) == tree


def test_a_horizontal_order_allows_new_rules_and_keeps_the_shape():
    sentence = "the old old old cat barked"
    assert parsed(gp.induce(TREES), sentence) is None
    assert parsed(gp.induce(TREES, horizontal=1), sentence) == (
        "(TOP (S (NP (D the) (A old) (A old) (A old) (N cat)) (VP (V barked))))"
    )


def test_a_vertical_order_tells_subjects_from_objects():
    assert parsed(gp.induce(TREES), "Rex barked")
    assert parsed(gp.induce(TREES, vertical=2), "Rex barked") is None


def test_a_grammar_over_tags_takes_tags_or_tagged_words():
    grammar = gp.induce(TREES, tags=True)
    assert parsed(grammar, "N V") == "(TOP (S (NP (N N)) (VP (V V))))"
    assert parsed(grammar, "1/2/N won/V") == "(TOP (S (NP (N 1/2)) (VP (V won))))"


def test_the_file_alone_parses_new_words_into_the_treebanks_shape(tmp_path):
    made = gp.induce(TREES, unknown=True, horizontal=1, vertical=2)
    gp.write_grammar(tmp_path / "g.pcfg", made)
    grammar, sentence = gp.read_grammar(tmp_path / "g.pcfg"), "the otter yawned"
    assert grammar == made
    expected = "(TOP (S (NP (D the) (N otter)) (VP (V yawned))))"
    [result] = gp.surprisal(grammar, [sentence], explain=True)
    assert parsed(grammar, sentence) == str(result.explanation.parse) == expected
    assert result.unknown == ("otter", "yawned")
    assert str(result.explanation.moments[1].winner.tree) == "(TOP (S (NP (D the) (N otter))))"
    assert "^" not in str(next(gp.sample(grammar, 1)))


def test_a_markovised_grammar_has_the_ceilings_of_the_trees_that_it_stands_for():
    plain, split = (gp.induce(TREES[::2], horizontal=order) for order in (None, 5))
    sentences = [tree.words() for tree, _ in gp.likeliest_trees(plain)]
    for one, other in zip(*(gp.surprisal(g, sentences) for g in (plain, split)), strict=True):
        assert exp(one.logprob) == pytest.approx(exp(other.logprob))
    for grammar in plain, split:
        [point] = gp.ceiling(grammar, "top-down")
        assert (point.exact, point.witness.parse(sentences[0]).children[0].label) == (1, "S")


def test_the_default_is_still_written_in_format_1(tmp_path):
    gp.write_grammar(tmp_path / "g.pcfg", gp.induce(TREES))
    assert "%traits" not in (tmp_path / "g.pcfg").read_text()


def test_tags_have_no_unknown_words():
    with pytest.raises(gp.InputError, match="choose one"):
        gp.induce(TREES, tags=True, unknown=True)


def test_a_known_word_can_take_a_tag_of_its_class():
    nouns = [f"(S (D the) (N {start}ect) (V fell))" for start in "abcdefgh"]
    trees = [*nouns, "(S (D the) (N dog) (V suspect))"]
    expected = "(TOP (S (D the) (N suspect) (V fell)))"
    assert parsed(gp.induce(trees, unknown=True), "the suspect fell") == expected
    assert parsed(gp.induce(trees), "the suspect fell") is None


def test_a_treebank_without_rare_words_still_takes_a_new_word_anywhere():
    trees = ["(S (D the) (N dog) (V ran))"] * 5 + ["(S (D the) (N dog) (V sat))"] * 2
    grammar = gp.induce(trees, unknown=True)
    assert parsed(grammar, "an otter yawned") == "(TOP (S (D an) (N otter) (V yawned)))"
    assert grammar == gp.induce(trees * 3, unknown=True)


def test_several_treebanks_give_the_grammar_of_all_their_trees(cli, write, tmp_path):
    files = [write(f"{number}.mrg", f"{tree}\n") for number, tree in enumerate(TREES)]
    assert cli("induce", *files, "--unknown", "-o", tmp_path / "g.pcfg")[0] == 0
    assert gp.read_grammar(tmp_path / "g.pcfg") == gp.induce(TREES, unknown=True)
    status, _, err = cli("induce", *files, "-o", files[2])
    assert status == 2 and "2.mrg" in err
