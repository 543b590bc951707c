from itertools import permutations, product

import pytest

from gardenpath.parsing.context import Context
from gardenpath.parsing.distances import algorithm_1, right_leaning
from gardenpath.parsing.kinds import ParserKind, Prediction, is_right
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


def test_the_right_leaning_builder_matches_its_recursive_definition():
    def build(words, distances):
        top = distances.index(max(distances))
        rest = words[top]
        if words[top + 1 :]:
            rest = Tree("X", [rest, build(words[top + 1 :], distances[top + 1 :])])
        return Tree("X", [build(words[:top], distances[:top]), rest]) if top else rest

    for distances in permutations(range(5)):
        assert right_leaning("abcde", distances) == (build("abcde", distances), True)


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


def test_exact_match_follows_the_kind_of_parser():
    relabelled = Prediction(Tree.from_string("(Z (X I) (Z (X ate) (Z (X it) (X up))))"))
    assert not is_right(ParserKind("top-down"), TREE, relabelled)
    assert is_right(ParserKind("distance"), TREE, relabelled)
    assert is_right(ParserKind("distance", "right-to-left"), TREE, relabelled)
    assert not is_right(ParserKind("distance", binarise="left"), TREE, relabelled)
    assert not is_right(ParserKind("distance"), TREE, relabelled._replace(decided=False))


def test_the_position_is_known_only_where_a_side_is_unbounded():
    words = "aaaaaa"
    assert Context(1, 1).view(words, 3) == Context(1, 1).view(words, 4)
    assert Context(2, 2).view("aa", 1) != Context(2, 2).view("aa", 2)
    assert Context(1, None).view(words, 3) != Context(1, None).view(words[1:], 2)
