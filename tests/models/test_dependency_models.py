"""The dependency parsers' searches and losses, against their training scores and brute force."""

from itertools import product
from random import Random

import numpy as np
import pytest
import torch
from support import every_head_list, random_dependencies
from support.decisions import gold_choices
from support.model_cases.dependencies import CASES
from support.system_properties import derivations_by_result

from gardenpath.models.bases.search_training import SearchTrainedHead
from gardenpath.models.decoding.beam_search import Beam
from gardenpath.models.decoding.spanning_tree import best_heads
from gardenpath.models.interface import component_classes
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.spec import ModelSpec
from gardenpath.parsing.context import FULL, Context
from gardenpath.support.errors import InputError
from gardenpath.trees.corpus import treebank_sentences

TRANSITIONS = [name for name in CASES if name != "biaffine"]


def network_for(name, trees, **settings):
    torch.manual_seed(0)
    described = CASES[name].spec.model_dump()
    spec = ModelSpec(**described | {"head": described["head"] | settings})
    labels = component_classes(spec)[1].label_inventory(treebank_sentences(trees))
    return NeuralParser(spec, CASES[name].contexts[0], "ab", labels).network.double().eval()


def some_trees():
    random = Random(0)
    return [random_dependencies(random, length) for length in (6, 1, 9, 2, 3)]


def test_the_spanning_tree_is_the_best_with_one_root():
    random, trees = np.random.default_rng(0), np.array(list(every_head_list(5)))
    for _ in range(300):
        scores = random.normal(size=(5, 6)) + np.eye(6)[0] * random.normal()
        assert best_heads(scores) == trees[scores[range(5), trees].sum(1).argmax()].tolist()


@pytest.mark.parametrize("name", TRANSITIONS)
@torch.no_grad()
def test_a_search_scores_its_histories_as_training_does(name):
    trees = some_trees()
    network, sentences = network_for(name, trees), [tree.words() for tree in trees]
    compared = 0
    for words, search in zip(sentences, network.search(sentences, 8), strict=True):
        for history in search.survivors:
            steps = network._steps([words], [[network.actions[n] for n in history.actions]])
            choice = gold_choices(network, steps)
            expected = network.gold_log_likelihood(steps, choice).item()
            if isinstance(network, SearchTrainedHead):
                costs = network.search_costs(choice.states, None, None)
                expected += costs.expand_as(choice.logits).gather(1, steps.gold[:, None]).sum()
            assert history.score == pytest.approx(float(expected), abs=1e-4)
            compared += len(words) > 1
    assert compared


@pytest.mark.parametrize("name", ["arc-features", "arc-eager-features"])
@torch.no_grad()
def test_the_greedy_search_is_a_beam_of_one(name, monkeypatch):
    trees = some_trees()
    network, sentences = network_for(name, trees), [tree.words() for tree in trees]
    greedy = network.search(sentences, 1)
    monkeypatch.setattr(Beam, "is_greedy", False)
    for ours, theirs in zip(greedy, network.search(sentences, 1), strict=True):
        assert (ours.prediction(), ours.prefixes) == (theirs.prediction(), theirs.prefixes)


@torch.no_grad()
def test_with_a_beam_that_holds_everything_the_global_loss_is_a_distribution():
    tree = random_dependencies(Random(0), 3).replaced(labels="AAA")
    network = network_for("arc-global", [tree], search_beam=100)
    torch.nn.init.normal_(network.weigh[0].weight, std=3)
    [search] = network.search([tree.words()], 100)
    scores = {history.actions: history.score for history in search.survivors}
    groups = derivations_by_result(network.task.kind, tree.words())
    assert len(scores) == sum(map(len, groups.values()))
    total = np.logaddexp.reduce(list(scores.values()))
    assert total < -0.1  # so it is not locally normalised
    for gold in groups:
        taught = tuple(map(network.numbers.get, network.task.kind.transitions.derivation(gold)))
        loss = network.search_loss(network.prepare(treebank_sentences([gold])))
        assert loss.item() == pytest.approx(total - scores[taught], abs=1e-4)


def test_a_guided_search_stops_where_the_guide_leaves_the_beam():
    trees = some_trees()
    network, words = network_for("arc-global", trees), trees[2].words()
    [[greedy]] = [search.survivors for search in network.search([words], 1)]
    [kept] = network.search([words], 1, [greedy.actions])
    [lost] = network.search([words], 1, [(0,) * len(greedy.actions)])
    assert (len(kept.prefixes), len(lost.prefixes)) == (len(words) + 2, 2)


@pytest.mark.parametrize(
    ("name", "switch"), [("arc-stack", "composition"), ("arc-attention", "relations")]
)
def test_a_control_lacks_just_its_idea(name, switch):
    full, control = (network_for(name, some_trees(), **{switch: on}) for on in (True, False))
    shapes = [{key: value.shape for key, value in n.state_dict().items()} for n in (full, control)]
    differing = {key.split(".")[0] for key in shapes[0] if shapes[0][key] != shapes[1].get(key)}
    assert differing in ({"compose"}, {"relation_keys", "relation_values"})


@pytest.mark.parametrize("name", ["arc-stack-buffer", "arc-transformer"])
def test_a_head_that_reads_the_whole_buffer_refuses_a_bounded_lookahead(name):
    with pytest.raises(InputError, match=r"lookaheads .*\[inf\]"):
        NeuralParser(CASES[name].spec, Context(None, 2), "ab", [])


@pytest.mark.parametrize("buffer", [True, False])
@torch.no_grad()
def test_only_the_buffer_shows_the_first_step_a_word_beyond_the_window(buffer):
    network = network_for("arc-stack-buffer", some_trees(), buffer=buffer)
    history = network.task.kind.transitions.derivation(some_trees()[2])
    first, second = (
        gold_choices(network, network._steps([("a",) * 8 + (last,)], [history])).logits[0]
        for last in "ab"
    )
    assert torch.allclose(first, second, rtol=0, atol=1e-12) != buffer


@pytest.mark.parametrize("relations", [True, False])
@pytest.mark.parametrize("pairs_at_once", [700, 10**6])
@torch.no_grad()
def test_the_transformer_reads_the_whole_sentence_again_with_the_arcs_of_each_step(
    relations, pairs_at_once, monkeypatch
):
    monkeypatch.setattr("gardenpath.models.heads.arc_transformer._PAIRS_AT_ONCE", pairs_at_once)
    trees = some_trees()
    network = network_for("arc-transformer", trees, relations=relations)
    logits = iter(gold_choices(network, network.prepare(treebank_sentences(trees))).logits)
    for tree in trees:
        words = network.project(network.read(network.encode([tree.words()])))[0]
        inputs, stack, following = torch.cat([network.start[None], words]), [0, 0], 1
        places = torch.arange(len(inputs))
        related = 3 * ((places - places[:, None]).clamp(-4, 4) + 4)[None]
        for action in network.task.kind.transitions.derivation(tree):
            states = inputs[None]
            for layer in network.layers:
                states = layer(states, layer.offer(states), related, related >= 0)
            read = network.norm(states[0, [stack[-1], stack[-2], following]]).flatten()
            assert torch.allclose(next(logits), network.choose(network.classify(read).relu()))
            if action.kind == "SHIFT":
                stack, following = [*stack, following], following + 1
            elif action.kind != "FINISH":
                dependent = stack.pop(-2 if action.kind == "LEFT" else -1)
                if relations:
                    related[0, dependent, stack[-1]] += 1
                    related[0, stack[-1], dependent] += 2
                    label = 1 + network.names.arcs[action.label]
                    inputs[dependent] += network.arc_labels.weight[label]


def tagged_trees():
    return [t.replaced(tags=[word.upper() for word in t.words()]) for t in some_trees()]


def test_a_latent_state_reads_the_corrected_means_of_the_steps_that_it_is_linked_to():
    network, tree = network_for("arc-latent", tagged_trees()), tagged_trees()[2]
    steps, size = network.prepare(treebank_sentences([tree])), network.settings.size
    views = network.views(network.read(steps.words), steps.lengths)
    features = network.features(views, steps.owner, steps.position, steps.plan)[:, :size]
    fields = gold_choices(network, steps).states[:, :size]
    nothing, start = fields.new_zeros(size), network.choose[1].weight[0].tanh()
    stack, previous, last_action = [0], start, 0  # word 0 is the empty stack
    last_on_top = {0: nothing}  # the means of the last step at which each word was on top
    for step in (steps.position < len(tree.words())).nonzero()[:, 0].tolist():
        below = last_on_top[stack[-2]] if len(stack) > 1 else nothing
        own = last_on_top.get(stack[-1], nothing)
        linked = network.links(torch.cat([previous, below, own]))
        field = features[step] + network.last_actions.weight[last_action] + linked
        assert torch.allclose(fields[step], field)
        means, last_action = fields[step].tanh(), int(steps.gold[step])
        chances = network.choose(means).masked_fill(steps.illegal[step], -torch.inf).log_softmax(0)
        [gradient] = torch.autograd.grad(chances[last_action], means)
        last_on_top[stack[-1]] = previous = (fields[step] + gradient).tanh()
        if last_action in network.reading:
            stack.append(int(steps.position[step]) + 1)
        else:
            stack.pop()


@torch.no_grad()
def test_the_latent_parsers_next_tags_and_words_and_the_end_share_a_probability_of_1():
    network = network_for("arc-latent", tagged_trees())
    steps = network.prepare(treebank_sentences(tagged_trees()[:1]))
    states = gold_choices(network, steps).states
    costs = network.word_costs(states, steps.words[steps.owner, steps.position])
    assert steps.position[costs[:, 0] < 0].tolist() == list(range(7))  # each is paid for once
    outcomes = [(0, -1), *product(range(len(network.names.tags)), range(len(network.classes)))]
    tags, classes = torch.tensor(outcomes).T
    rows = torch.cat([states[-1, :-1].expand(len(tags), -1), tags[:, None]], 1)
    assert network.word_costs(rows, classes[:, None]).exp().sum() == pytest.approx(1)


@torch.no_grad()
def test_without_readers_a_pretrained_encoder_gives_each_words_own_vector():
    encoder = {"name": "pretrained", "model": "unread", "width": 6, "readers": False}
    spec = ModelSpec(encoder=encoder, head={"name": "arc-features"}, parser="arc-standard")
    reader, vectors = NeuralParser(spec, FULL, "ab", []).network.eval().encoder, torch.rand(1, 4, 6)
    assert torch.allclose(reader(vectors).states.flip(1), reader(vectors.flip(1)).states, atol=1e-6)
    with pytest.raises(InputError, match="without readers"):
        NeuralParser(spec, Context(None, 1), "ab", [])
