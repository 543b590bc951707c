"""What every model must do. A new encoder or head fails here until model_cases/ has it."""

from dataclasses import replace
from fractions import Fraction
from math import log
from random import Random

import pytest
import torch
from support import ROOT, random_dependencies, random_tree
from support.decisions import decisions
from support.model_cases import all_cases
from support.model_cases.recurrent import ONLSTM

from gardenpath.models.interface import Budget, component_classes
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.spec import ModelSpec, Readout
from gardenpath.models.training.parser_training import train
from gardenpath.parsing.context import FULL, Context
from gardenpath.parsing.kinds import is_right
from gardenpath.studies.li_risteski.cases import g_language
from gardenpath.trees.corpus import Corpus, Sentence, treebank_sentences

MODELS = all_cases()


def whole(sentences):
    return Corpus(sentences, sentences, sentences, whole_language=True)


def tree_maker(name):
    return random_dependencies if MODELS[name].spec.kind.builds_dependencies else random_tree


def tiny_corpus(name):
    random, make = Random(2), tree_maker(name)
    return whole(treebank_sentences(make(random, n, "abcd") for n in (1, 2, 3, 4, 5)))


def untrained(name, context, sentences):
    torch.manual_seed(0)
    spec = MODELS[name].spec
    labels = component_classes(spec)[1].label_inventory(sentences)
    return NeuralParser(spec, context, list("abcdz"), labels)


def test_every_encoder_and_head_is_listed():
    folder = ROOT / "src/gardenpath/models"
    paths = [*folder.glob("encoders/[!_]*.py"), *folder.glob("heads/[!_]*.py")]
    files = {f"gardenpath.models.{path.parent.name}.{path.stem}" for path in paths}
    assert files == {module for case in MODELS.values() for module in case.spec.modules[:2]}


@pytest.mark.parametrize(
    ("name", "context"), [(name, c) for name in MODELS for c in MODELS[name].contexts], ids=str
)
@torch.no_grad()
def test_a_decision_depends_on_its_context_and_on_nothing_else(name, context):
    tree = tree_maker(name)(Random(5), 7, "abc")
    sentence = Sentence(tree.words(), Fraction(1), tree)
    network = untrained(name, context, [sentence]).network.double().eval()
    context = network.encoder.context  # a distance always sees the two words of its gap
    before = decisions(network, sentence, sentence.words)
    felt = set()
    for other in range(1, 8):
        words = [*sentence.words[: other - 1], "z", *sentence.words[other:]]
        for t, (old, new) in enumerate(
            zip(before, decisions(network, sentence, words), strict=True), 1
        ):
            if not torch.allclose(old, new, rtol=0, atol=1e-13):
                assert context.sees(t, other), f"position {t} sees word {other}"
                felt.add(other - t)
    back, ahead = (3 if side is None else side for side in (context.lookback, context.lookahead))
    assert felt >= set(range(-back, ahead + 1))


@pytest.mark.parametrize("name", MODELS)
@torch.no_grad()
def test_padding_and_batching_change_nothing(name):
    sentences = tiny_corpus(name).train
    for context in MODELS[name].contexts:
        network = untrained(name, context, sentences).network.double().eval()
        together = network.log_likelihood(network.prepare(sentences))
        alone = torch.cat([network.log_likelihood(network.prepare([s])) for s in sentences])
        assert torch.allclose(together, alone)


@pytest.mark.parametrize("name", MODELS)
def test_an_untrained_model_parses_any_sentence(name):
    parser = untrained(name, MODELS[name].contexts[0], tiny_corpus(name).train)
    sentences = [(), ("a",), ("unseen", "a"), ("a",) * 9, ("a", "b", "c") * 40]
    head = parser.network
    readouts = [Readout(builder=builder) for builder in head.builders]
    for readout in readouts + [Readout(beam=3)] * head.has_beam:
        given = sentences if readout.beam == 1 else sentences[:4]
        assert [found.tree.words() for found in parser.predict(given, readout)] == given
    assert [tree.words() for tree in parser.trees(sentences[:4])] == sentences[:4]


@pytest.mark.parametrize("name", MODELS)
def test_an_interrupted_training_resumes_to_the_same_weights(name, tmp_path, after_each_save):
    sentences = tiny_corpus(name).train
    corpus = Corpus(sentences[1:], sentences[1:3], [])
    arguments = MODELS[name].spec, MODELS[name].contexts[0], corpus, Budget(6, 2), 0, 2
    straight, curve = train(*arguments)
    saves = []

    def stop(state):
        saves.append(state.progress.steps)
        if state.progress.steps in (2, 4):
            raise InterruptedError

    after_each_save(stop)
    for _ in range(2):
        with pytest.raises(InterruptedError):
            train(*arguments, state_file=tmp_path / "state")
    resumed, resumed_curve = train(*arguments, state_file=tmp_path / "state")
    assert (saves, resumed_curve) == ([1, 2, 3, 4, 5, 6], curve)
    weights = resumed.network.state_dict(), straight.network.state_dict()
    torch.testing.assert_close(*weights, rtol=0, atol=0)


@pytest.mark.parametrize("name", MODELS)
def test_it_overfits_and_reloads(name, tmp_path):
    spec, _, context, steps, beam = MODELS[name]
    supervised = component_classes(spec)[1].supervised
    corpus = tiny_corpus(name) if supervised else whole(g_language(2, 1))
    parser, curve = train(spec, context, corpus, Budget(steps, 8), seed=0, checks=1)
    if beam > 1:
        parses = parser.predict([sentence.words for sentence in corpus.test], Readout(beam=beam))
        assert all(map(is_right, [spec.kind] * 5, (s.targets for s in corpus.test), parses))
    elif supervised:
        assert curve[-1]["exact_match"] == 1
    else:
        assert log(2) - 1e-4 < curve[-1]["validation_loss"] < 1.5  # the entropy is log 2
    parser.save(tmp_path)
    words = [sentence.words for sentence in corpus.test] + [tuple("dcbaab")]
    assert NeuralParser.load(tmp_path).predict(words) == parser.predict(words)


def test_right_to_left_needs_no_lookahead_on_g():
    spec = MODELS["onlstm"].spec.model_copy(update={"direction": "right-to-left"})
    sentences = g_language(3, 1)
    parser, _ = train(spec, Context(), whole(sentences), Budget(150, 8), seed=0, checks=1)
    predictions = parser.predict([sentence.words for sentence in sentences])
    assert all(map(is_right, [spec.kind] * 3, (s.targets for s in sentences), predictions))


@pytest.mark.parametrize("loss", ["annealed", "attainable"])
def test_the_other_losses_reach_the_ceiling_on_balanced_chains(loss):
    spec = ModelSpec(encoder=ONLSTM, head={"name": "distance", "learning_rate": 0.01, "loss": loss})
    corpus = whole(g_language(8, 2, "balanced"))
    assert (
        train(spec, Context(), corpus, Budget(120, 8), seed=0, checks=1)[1][-1]["exact_match"]
        == 1 / 8
    )


def test_the_weights_of_the_best_validation_are_kept():
    sentences = g_language(2, 1)
    opposed = [replace(sentences[0], weight=Fraction(1), targets=sentences[1].targets)]
    corpus = Corpus(sentences[:1], opposed, [])
    parser, curve = train(MODELS["onlstm"].spec, FULL, corpus, Budget(20, 8), seed=0, checks=4)
    kept = -parser.network.log_likelihood(parser.network.prepare(opposed)).item()
    assert kept == pytest.approx(min(point["validation_loss"] for point in curve), rel=1e-4)
    assert kept < curve[-1]["validation_loss"]
