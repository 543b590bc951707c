"""The repair of arc-eager's dead ends, against a plain stack and buffer with an UNSHIFT."""

from random import Random

import pytest
import torch
from support import random_dependencies
from support.model_cases.dependencies import CASES

from gardenpath.models.decoding.beam_search import Beam, BeamSearch
from gardenpath.models.decoding.unshifting import repaired_trees
from gardenpath.models.interface import component_classes
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.parsing.actions import FINISH
from gardenpath.parsing.arc_system import arcs_so_far, node_of
from gardenpath.parsing.kinds import ParserKind
from gardenpath.trees.corpus import treebank_sentences

SYSTEM = ParserKind("arc-eager").transitions
ACTIONS = [FINISH, *SYSTEM.actions("AB")]


def scores_for(top, following):
    random = Random(f"{top} {following}")
    return [random.random() + 0.4 * (action.kind == "SHIFT") for action in ACTIONS]


def plain_parse(length, first_pass):
    """The heads and labels, and how many words went back. It adds its choices to `first_pass`."""
    stack, buffer, arcs, unshifted = [], list(range(length, 0, -1)), {}, 0
    while buffer or len(stack) > 1:
        if not buffer:
            top = stack.pop()
            if top not in arcs:
                buffer, unshifted = [top], unshifted + 1
            continue
        top = stack[-1] if stack else 0
        kinds = {"SHIFT"} if not (stack and unshifted) else set()
        kinds |= {"RIGHT", "REDUCE" if top in arcs else "LEFT"} if stack else set()
        scores = dict(zip(ACTIONS, scores_for(top, buffer[-1]), strict=True))
        action = max((action for action in ACTIONS if action.kind in kinds), key=scores.get)
        first_pass += [] if unshifted else [action]
        if action.kind == "LEFT":
            arcs[top] = buffer[-1], action.label
        if action.kind == "RIGHT":
            arcs[buffer[-1]] = top, action.label
        if action.kind in ("LEFT", "REDUCE"):
            stack.pop()
        else:
            stack.append(buffer.pop())
    return [arcs.get(word, (0, "root")) for word in range(1, length + 1)], unshifted


def test_the_repair_is_that_of_a_parser_with_an_unshift_action():
    searches, expected, most = [], [], 0
    for length in range(1, 40):
        arcs, unshifted = plain_parse(length, first_pass := [])
        search = BeamSearch(SYSTEM, ACTIONS, ("w",) * length, Beam(1, 1, 0))
        for action in first_pass:
            search.take(ACTIONS.index(action), 0.0)
        searches.append(search)
        expected.append(arcs)
        most = max(most, unshifted)

    def scoring(_, histories):
        rows = [scores_for(node_of(h.state.top).word, h.state.shifted + 1) for h in histories]
        return torch.tensor(rows, dtype=torch.float64)

    trees = repaired_trees(searches, scoring)
    assert [list(zip(tree.heads, tree.labels, strict=True)) for tree in trees] == expected
    assert most > 3


@pytest.mark.parametrize("name", ["arc-eager-features", "arc-latent"])
@pytest.mark.parametrize("width", [1, 3])
@torch.no_grad()
def test_a_repair_only_adds_arcs_and_never_counts_as_an_exact_match(name, width):
    random, spec = Random(0), CASES[name].spec
    trees = [random_dependencies(random, length) for length in range(1, 12)]
    torch.manual_seed(0)
    labels = component_classes(spec)[1].label_inventory(treebank_sentences(trees))
    network = NeuralParser(spec, CASES[name].contexts[0], "ab", labels).network.double().eval()
    network.choose[1].bias[ACTIONS.index(SYSTEM.actions([])[0])] += 2  # it likes to shift
    searches = network.search([tree.words() for tree in trees], width)
    predictions = network.predictions(searches)
    assert sum(not search.survivors for search in searches) > 2
    for search, (tree, decided) in zip(searches, predictions, strict=True):
        assert decided == bool(search.survivors)
        assert network.predictions([search]) == [(tree, decided)]
        assert tree.is_projective and set(tree.labels) <= {*network.names.arcs, "root"}
        for head, node in arcs_so_far(search.last_state.top):
            assert (tree.heads[node.word - 1], tree.labels[node.word - 1]) == (head, node.label)


def test_a_search_that_is_stuck_before_its_first_word_still_gets_a_tree():
    search = BeamSearch(SYSTEM, ACTIONS, ("a", "b"), Beam(1, 1, 0))
    [tree] = repaired_trees([search], lambda _, rows: torch.zeros(len(rows), len(ACTIONS)))
    assert tree.words() == ("a", "b")
