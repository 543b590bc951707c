"""The lower bound's parser: what it asks, how it grows, and what it learns."""

from collections import Counter
from fractions import Fraction
from math import log
from random import Random

import numpy as np
import pytest

from gardenpath.ceilings.bounds.decision_tree import DecisionTree, Question
from gardenpath.ceilings.bounds.fitting import _best_feature, _grow, fit_decision_tree
from gardenpath.ceilings.exact.trie import PrefixTrie
from gardenpath.parsing.actions import FINISH, REDUCE, SHIFT, Action
from gardenpath.parsing.context import Context
from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.oracles import accepts
from gardenpath.parsing.stack import State
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.forest import Forest
from gardenpath.trees.tree import Tree

TOP_DOWN, DISTANCE = ParserKind("top-down"), ParserKind("distance")
OPEN = Action("NT", "A")


@pytest.mark.parametrize(
    ("context", "position", "window"),
    [
        (Context(None, 1), 3, "de"),
        (Context(2, 0), 1, " ab"),
        (Context(1, 2), 18, "rst "),
        (Context(20, 20), 9, "bcdefghijklmnopqr"),
        (Context(None, None), 0, "abcdefghi"),
    ],
)
def test_the_window_is_the_context_up_to_eight_words_a_side(context, position, window):
    tree = DecisionTree(TOP_DOWN, context, [])
    assert tree.window(State(shifted=position), tuple("abcdefghijklmnopqrst")) == tuple(window)


def test_the_stack_shows_its_words_only_under_unbounded_lookback():
    words, state = tuple("abcdefghijk"), State()
    tree = Tree.from_string("(S (A (B a b) (C c d) e) (D (E f g)) (F h i) j k)")
    for action in TOP_DOWN.transitions.derivation(tree)[:-3]:
        state = TOP_DOWN.transitions.apply(state, action, words)
    cells = {
        "SHIFT X": "jj  ",
        "REDUCE F": "hihi",
        "REDUCE D": "fggf",
        "REDUCE A": "aebc",
        "NT S": "    ",
    }
    for lookback in None, 1:
        expected = ["window"]
        for made, its_words in cells.items():
            expected += [made, *(its_words if lookback is None else "    ")]
        features = DecisionTree(TOP_DOWN, Context(lookback), []).features(state, words, ("window",))
        assert features == (*expected, *" " * 5)


def test_it_takes_the_likeliest_legal_action_and_stops_at_an_unseen_answer():
    root = Question([FINISH, SHIFT, REDUCE], 0, {"c": 1})
    tree = DecisionTree(DISTANCE, Context(), [root, Question([REDUCE, SHIFT], 0, {})])
    assert tree.blocks(tuple("abc")) == [(SHIFT,), (SHIFT,), (REDUCE, SHIFT), (REDUCE, FINISH)]
    assert tree.blocks(tuple("abd")) == [(SHIFT,), (SHIFT,), (SHIFT,), (REDUCE, REDUCE, FINISH)]


def test_it_gives_up_without_a_legal_action_or_if_it_opens_phrases_without_end():
    for actions in [REDUCE], [OPEN, SHIFT]:
        assert DecisionTree(TOP_DOWN, Context(), [Question(actions, 0, {})]).blocks(("a",)) is None


def test_it_may_close_any_number_of_phrases():
    tree = DecisionTree(DISTANCE, Context(), [Question([FINISH, SHIFT, REDUCE], 0, {})])
    assert tree.blocks(("a",) * 205)[-1] == (*[REDUCE] * 204, FINISH)


def log_evidence(answers, actions):
    """Predict each action from those before it with the same answer, as a Pólya urn does."""
    total, seen = 0, Counter()
    for answer, action in zip(answers, actions, strict=True):
        prior = actions.count(action) / len(actions)
        total += log((seen[answer, action] + prior) / (seen[answer] + 1))
        seen.update([answer, (answer, action)])
    return total


def test_a_node_asks_what_predicts_best_if_that_gains_more_than_one_nat():
    random, chosen = Random(0), Counter()
    for _ in range(80):
        table = np.array([random.choices(range(3), k=3) for _ in range(6)])
        taken = np.array(random.choices([0, 2, 5], k=6))
        weights = np.array(random.choices([1, 1, 2, 3], k=6))
        actions = list(taken.repeat(weights))
        scores = [log_evidence(column.repeat(weights), actions) for column in table.T]
        best = next(feature for feature, score in enumerate(scores) if score > max(scores) - 1e-9)
        expected = best if scores[best] > log_evidence([0] * len(actions), actions) + 1 else None
        assert _best_feature(table, taken, weights.astype(float)) == expected
        chosen[expected] += 1
    assert len(chosen) == 4


def test_a_branch_ranks_by_its_own_weights_and_then_as_its_parent_does():
    counts = {(("x", "p"), OPEN): 10, (("x", "q"), REDUCE): 20, (("x", "r"), SHIFT): 30}
    root, *leaves = _grow(Counter(counts))
    assert root == ([SHIFT, REDUCE, OPEN], 1, {"p": 1, "q": 2, "r": 3})
    assert leaves == [
        ([OPEN, SHIFT, REDUCE], 0, {}),
        ([REDUCE, SHIFT, OPEN], 0, {}),
        ([SHIFT, REDUCE, OPEN], 0, {}),
    ]


def fitted_weight(weighted_parses, context):
    """Fit a tree to these sentences, and weigh those that it then gets right."""
    sentences = []
    for weight, *texts in weighted_parses:
        trees = [Tree.from_string(text) for text in texts]
        targets = Forest("X", tuple(tree.children for tree in trees)) if trees[1:] else trees[0]
        sentences.append(Sentence(trees[0].words(), Fraction(weight), targets))
    tree = fit_decision_tree(DISTANCE, context, PrefixTrie(sentences, DISTANCE))
    return sum(
        s.weight
        for s in sentences
        if (blocks := tree.blocks(s.words))
        and accepts(DISTANCE.transitions.oracle(s.targets), blocks)
    )


def test_it_learns_what_its_context_tells_apart():
    readings = [(30, "(X a (X b (X c x)))"), (20, "(X (X (X a b) c) y)")]
    assert [fitted_weight(readings, Context(None, ahead)) for ahead in (0, 1)] == [30, 50]


def test_sentences_that_share_a_step_add_their_weights():
    readings = [(30, "(X a (X b (X c x)))"), *((11, f"(X (X (X a b) c) {w})") for w in "uvw")]
    assert fitted_weight(readings, Context()) == 33


def test_it_serves_a_whole_sentence_rather_than_the_likeliest_step():
    """Most weight joins a and b, but then parts two ways that the parser cannot tell apart."""
    readings = [
        (40, "(X a (X b (X c (X d x))))"),
        (31, "(X (X a b) (X c (X d y)))"),
        (30, "(X (X (X a b) c) (X d z))"),
        (100, "(X e (X b (X c (X d x))))"),  # always won, and shows how the first goes on
    ]
    assert fitted_weight(readings, Context()) == 140


def test_of_tied_parses_it_learns_the_one_that_suits_other_sentences():
    readings = [(30, "(X (X (X a b) c) y)"), (20, "(X a (X b (X c z)))", "(X (X (X a b) c) z)")]
    assert fitted_weight(readings, Context()) == 50


def test_with_nothing_to_learn_from_it_gives_up():
    assert fit_decision_tree(DISTANCE, Context(), PrefixTrie([], DISTANCE)).blocks(("a",)) is None
