from itertools import permutations, product

import pytest

from gardenpath.parsing.distances import (
    algorithm_1,
    demands,
    depth_distances,
    right_leaning,
    splits,
)
from gardenpath.parsing.kinds import ParserKind, Prediction, is_right, parser_names
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.transforms import all_binary_shapes
from gardenpath.trees.tree import Tree

TREE = Tree.from_string("(S (NP (N I)) (VP (V ate) (N it) (A up)))")


def by_the_book(words, distances):
    if len(words) == 1:
        return words[0], True
    gap = distances.index(max(distances))
    left, left_ok = by_the_book(words[: gap + 1], distances[:gap])
    right, right_ok = by_the_book(words[gap + 1 :], distances[gap + 1 :])
    return Tree("X", [left, right]), left_ok and right_ok and distances.count(max(distances)) == 1


def test_algorithm_1_matches_its_recursive_definition():
    for distances in product(range(4), repeat=5):
        assert algorithm_1("abcdef", distances) == by_the_book("abcdef", distances)
    assert not algorithm_1("abcd", (2, 1, 2)).decided
    assert algorithm_1("abcd", (1, 2, 1)).decided
    assert not algorithm_1("abc", (1, float("nan"))).decided


def test_the_builders_take_sentences_of_no_word_and_of_one():
    assert algorithm_1("", ()) == right_leaning("", ()) == (Tree("X"), True)
    assert algorithm_1("a", ()) == right_leaning("a", (0,)) == (Tree("X", "a"), True)
    with pytest.raises(ValueError, match="2 words cannot take 2 distances"):
        algorithm_1("ab", (1, 2))


def test_splits_and_depths_by_hand():
    shape = Tree.from_string("(X (X a b) (X (X c d) e))")
    assert splits(shape) == [(0, 1, 2), (2, 3, 4), (2, 4, 5), (0, 2, 5)]
    assert depth_distances(shape) == [4, 5, 3, 4]


def test_distances_meet_the_demands_of_just_the_tree_that_they_build():
    system = ParserKind("distance").transitions
    for shape in all_binary_shapes("abcde"):
        wanted = list(demands(system.derivation_blocks(shape), range(4)))
        for distances in product(range(4), repeat=4):
            are_met = all(distances[higher] > distances[lower] for higher, lower in wanted)
            assert are_met == (by_the_book("abcde", distances) == (shape, True))


def test_the_right_leaning_builder_matches_its_recursive_definition():
    def build(words, distances):
        top = distances.index(max(distances))
        rest = words[top]
        if words[top + 1 :]:
            rest = Tree("X", [rest, build(words[top + 1 :], distances[top + 1 :])])
        return Tree("X", [build(words[:top], distances[:top]), rest]) if top else rest

    for distances in permutations(range(5)):
        assert right_leaning("abcde", distances) == (build("abcde", distances), True)
    assert not right_leaning("abc", (2, 1, 2)).decided


@pytest.mark.parametrize(
    ("name", "actions"),
    [
        ("top-down", "NT(S) NT(NP) SHIFT REDUCE NT(VP) SHIFT SHIFT SHIFT REDUCE REDUCE"),
        ("in-order", "SHIFT NT(NP) REDUCE NT(S) SHIFT NT(VP) SHIFT SHIFT REDUCE REDUCE"),
        ("shift-reduce", "SHIFT UNARY(NP) SHIFT SHIFT SHIFT PARTIAL(VP) REDUCE(VP) REDUCE(S)"),
        ("shift-reduce-unlabelled", "SHIFT SHIFT SHIFT SHIFT REDUCE REDUCE REDUCE"),
    ],
)
def test_derivations(name, actions):
    assert " ".join(map(str, ParserKind(name).transitions.derivation(TREE))) == f"{actions} FINISH"


@pytest.mark.parametrize(
    ("name", "side", "actions"),
    [
        ("top-down-unlabelled", "left", "NT(X) NT(X) NT(X) SHIFT SHIFT . SHIFT . SHIFT ."),
        ("top-down-unlabelled", "right", "NT(X) SHIFT NT(X) SHIFT NT(X) SHIFT SHIFT . . ."),
        ("in-order-unlabelled", "left", "SHIFT NT(X) SHIFT . NT(X) SHIFT . NT(X) SHIFT ."),
        ("in-order-unlabelled", "right", "SHIFT NT(X) SHIFT NT(X) SHIFT NT(X) SHIFT . . ."),
        ("shift-reduce", "left", "SHIFT SHIFT PARTIAL(S) SHIFT PARTIAL(S) SHIFT .(S)"),
    ],
)
def test_a_flat_phrase_is_binarised_without_its_empty_nodes(name, side, actions):
    tree = Tree("S", ["a", Tree("E"), "b", Tree("P", "c"), Tree("A", [Tree("E")]), "d"])
    system = ParserKind(name, binarise=side).transitions
    assert " ".join(map(str, system.tree_actions(tree))) == actions.replace(".", "REDUCE")
    assert system.tree_actions(Tree("A", [Tree("E")])) == []


def test_each_system_is_a_parser_with_and_without_labels():
    assert {"distance", "top-down", "top-down-unlabelled"} < set(parser_names())


def test_a_parser_that_reads_backwards_gets_mirrored_sentences():
    sentence, mirrored = (
        Sentence(tree.words(), 1, tree)
        for tree in map(Tree.from_string, ("(S a (A b c))", "(S (A c b) a)"))
    )
    assert ParserKind("distance").oriented([sentence]) == [sentence]
    assert ParserKind("distance", "right-to-left").oriented([sentence]) == [mirrored]


def test_exact_match_follows_the_kind_of_parser():
    relabelled = Prediction(Tree.from_string("(Z (X I) (Z (X ate) (Z (X it) (X up))))"))
    assert not is_right(ParserKind("top-down"), TREE, relabelled)
    assert is_right(ParserKind("distance"), TREE, relabelled)
    assert is_right(ParserKind("distance", "right-to-left"), TREE, relabelled)
    assert not is_right(ParserKind("distance", "right-to-left", "left"), TREE, relabelled)
    assert not is_right(ParserKind("distance", binarise="left"), TREE, relabelled)
    assert not is_right(ParserKind("distance"), TREE, relabelled._replace(decided=False))
