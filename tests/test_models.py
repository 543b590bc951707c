"""What every model must do. A new encoder or head fails here until it is added to MODELS."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
import torch
from support import ROOT, random_tree

from gardenpath.claims.cases import g_language
from gardenpath.models.interface import Budget
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.spec import ModelSpec
from gardenpath.models.training import train
from gardenpath.parsing.context import FULL, Context
from gardenpath.parsing.kinds import PARSER_NAMES
from gardenpath.parsing.targets import is_right
from gardenpath.trees.corpus import Corpus, Sentence, treebank_sentences

DROPOUTS = ("word_dropout", "input_dropout", "layer_dropout", "output_dropout", "dropconnect")
ONLSTM = {"name": "onlstm", "embedding": 24, "hidden": 24, "layers": 2, "chunk": 2}
ONLSTM |= dict.fromkeys(DROPOUTS, 0)
BUFFER = {"name": "buffer", "size": 16, "layers": 2}
TRANSITION = {"name": "transition", "size": 24, "layers": 2, "dropout": 0, "learning_rate": 0.02}
PREFIXES = [Context(None, 0), Context(None, 2), FULL]

MODELS = {
    "onlstm": (
        ModelSpec(encoder=ONLSTM, head={"name": "distance", "learning_rate": 0.01}),
        PREFIXES,
    ),
    "onlstm-lm": (
        ModelSpec(encoder=ONLSTM, head={"name": "language-model", "bptt": 8}),
        PREFIXES[:1],
    ),
} | {
    name: (
        ModelSpec(encoder=BUFFER, head=TRANSITION, parser=name),
        [*PREFIXES, Context(0, 0), Context(2, 1), Context(1, None)],
    )
    for name in PARSER_NAMES[1:]
}
SUPERVISED = [name for name in MODELS if name != "onlstm-lm"]


def whole(sentences):
    return Corpus(sentences, sentences, sentences, whole_language=True)


def tiny_corpus():
    random = Random(2)
    return whole(treebank_sentences(random_tree(random, n, "abcd") for n in (1, 2, 3, 4, 5)))


def test_every_encoder_and_head_is_listed():
    folder = ROOT / "src/gardenpath/models"
    files = {f"gardenpath.models.{p.parent.name}.{p.stem}" for p in folder.glob("*/[!_]*.py")}
    assert files == {module for spec, _ in MODELS.values() for module in spec.modules}


@pytest.mark.parametrize(
    ("name", "context"), [(name, c) for name in MODELS for c in MODELS[name][1]], ids=str
)
@torch.no_grad()
def test_a_decision_depends_on_its_context_and_on_nothing_else(name, context):
    torch.manual_seed(0)
    network = (
        NeuralParser(MODELS[name][0], context, list("abcz"), ["A", "B"]).network.double().eval()
    )
    tree = random_tree(Random(5), 7, "abc")
    sentence = Sentence(tree.words(), Fraction(1), tree)
    before = network.decisions(sentence, sentence.words)
    felt = set()
    for other in range(1, 8):
        words = [*sentence.words[: other - 1], "z", *sentence.words[other:]]
        for t, (old, new) in enumerate(
            zip(before, network.decisions(sentence, words), strict=True), 1
        ):
            if not torch.allclose(old, new, rtol=0, atol=1e-13):
                assert context.sees(t, other), f"position {t} sees word {other}"
                felt.add(other - t)
    back, ahead = (3 if side is None else side for side in (context.lookback, context.lookahead))
    assert felt >= set(range(-back, ahead + 1))


@pytest.mark.parametrize("name", MODELS)
@torch.no_grad()
def test_padding_and_batching_change_nothing(name):
    spec, contexts = MODELS[name]
    sentences = tiny_corpus().train
    for context in contexts:
        network = NeuralParser(spec, context, list("abcd"), ["A", "B"]).network.double().eval()
        together = network.log_likelihood(network.prepare(sentences))
        alone = torch.cat([network.log_likelihood(network.prepare([s])) for s in sentences])
        assert torch.allclose(together, alone)


@pytest.mark.parametrize("name", MODELS)
def test_an_untrained_model_parses_any_sentence(name):
    parser = NeuralParser(MODELS[name][0], Context(), ["a"], ["A"])
    sentences = [(), ("a",), ("unseen", "a"), ("a",) * 9]
    assert [prediction.tree.words() for prediction in parser.predict(sentences)] == sentences


@pytest.mark.parametrize("name", SUPERVISED)
def test_it_overfits_and_reloads(name, tmp_path):
    spec, corpus = MODELS[name][0], tiny_corpus()
    parser, curve = train(spec, FULL, corpus, Budget(90, 8), seed=0, checks=1)
    assert curve[-1].exact_match == 1
    parser.save(tmp_path)
    words = [sentence.words for sentence in corpus.test] + [tuple("dcbaab")]
    assert NeuralParser.load(tmp_path).predict(words) == parser.predict(words)


def test_right_to_left_needs_no_lookahead_on_g():
    spec = MODELS["onlstm"][0].model_copy(update={"direction": "right-to-left"})
    sentences = g_language(3, 1)
    parser, _ = train(spec, Context(), whole(sentences), Budget(150, 8), seed=0, checks=1)
    predictions = parser.predict([sentence.words for sentence in sentences])
    assert all(map(is_right, [spec.kind] * 3, (s.targets for s in sentences), predictions))


@pytest.mark.parametrize("loss", ["annealed", "attainable"])
def test_the_other_losses_reach_the_ceiling_on_balanced_chains(loss):
    spec = ModelSpec(encoder=ONLSTM, head={"name": "distance", "learning_rate": 0.01, "loss": loss})
    corpus = whole(g_language(8, 2, "balanced"))
    assert (
        train(spec, Context(), corpus, Budget(120, 8), seed=0, checks=1)[1][-1].exact_match == 1 / 8
    )


def test_the_weights_of_the_best_validation_are_kept():
    sentences = g_language(2, 1)
    opposed = [replace(sentences[0], weight=Fraction(1), targets=sentences[1].targets)]
    corpus = Corpus(sentences[:1], opposed, [])
    parser, curve = train(MODELS["onlstm"][0], FULL, corpus, Budget(20, 8), seed=0, checks=4)
    kept = -parser.network.log_likelihood(parser.network.prepare(opposed)).item()
    assert kept == pytest.approx(min(point.validation_loss for point in curve), rel=1e-4)
    assert kept < curve[-1].validation_loss
