from itertools import product

import pytest
import torch

from gardenpath.claims.cases import g_language
from gardenpath.models.encoders.onlstm import ONLSTM, Layer, locked_dropout
from gardenpath.models.interface import Budget
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.spec import ModelSpec
from gardenpath.models.training import train
from gardenpath.parsing.context import Context
from gardenpath.trees.corpus import Corpus

SMALL = {"name": "onlstm", "embedding": 12, "hidden": 12, "chunk": 3, "layers": 2}


def transcription(layer, inputs):
    """The equations of Shen et al. 2019, for one sentence."""
    size, masters = layer.hidden, layer.masters
    h = c = inputs.new_zeros(size)
    states, distances = [], []
    for x in inputs:
        a = layer.from_input(x) + layer.from_state(h)
        a_input, a_forget, a_o, a_c, a_i, a_f = a.split([masters, masters] + [size] * 4)
        forget = a_forget.softmax(0).cumsum(0)
        distances.append(1 - forget.sum() / masters)
        forget = forget.repeat_interleave(layer.chunk)
        admit = (1 - a_input.softmax(0).cumsum(0)).repeat_interleave(layer.chunk)
        w = forget * admit
        c = (a_f.sigmoid() * w + forget - w) * c + (a_i.sigmoid() * w + admit - w) * a_c.tanh()
        h = a_o.sigmoid() * c.tanh()
        states.append(h)
    return torch.stack(states), torch.stack(distances)


def test_values_and_gradients_match_the_equations():
    torch.manual_seed(0)
    layer, inputs = Layer(5, 12, 3, dropconnect=0).double(), torch.randn(7, 5).double()
    states, gates, _ = layer(inputs[None], None)
    ours, plain = (states[0], 1 - gates[0].mean(1)), transcription(layer, inputs)
    torch.testing.assert_close(ours, plain)
    gradients = [
        torch.autograd.grad(h.square().sum() + d.square().sum(), list(layer.parameters()))
        for h, d in (ours, plain)
    ]
    torch.testing.assert_close(*gradients)
    assert states[..., -3:].abs().max() < 1e-12, "the top chunk is never written"


def test_dropconnect_scales_at_test_time():
    torch.manual_seed(0)
    layer, inputs = Layer(5, 12, 3, dropconnect=0.25).eval(), torch.randn(4, 5)
    states = layer(inputs[None], None)[0][0]
    layer.from_state.weight.data *= 0.75
    torch.testing.assert_close(states, transcription(layer, inputs)[0])


def test_dropout_masks_are_shared_over_time_and_within_a_word():
    torch.manual_seed(0)
    dropped = locked_dropout(torch.ones(2, 5, 40), 0.5, training=True)
    assert (dropped == dropped[:, :1]).all()
    assert set(dropped.unique().tolist()) == {0, 2}
    settings = ONLSTM.Settings(embedding=4, hidden=4, chunk=2, word_dropout=0.5)
    zeros = (ONLSTM(settings, 40, Context()).dropped_embeddings() == 0).sum(1)
    assert set(zeros.tolist()) == {0, 4}


@torch.no_grad()
def test_the_language_model_is_a_distribution():
    spec = ModelSpec(encoder=SMALL, head={"name": "language-model"})
    network = NeuralParser(spec, Context(), ["a"], []).network.eval()
    network.bias[0] = 3  # end early, so that short sentences hold nearly all the probability
    sentences = [words for n in range(7) for words in product(["a", "unknown"], repeat=n)]
    assert network.log_likelihood(network.encode(sentences)).exp().sum() == pytest.approx(1, 1e-4)


def test_the_language_model_learns_g():
    rates = ("word_dropout", "input_dropout", "layer_dropout", "output_dropout", "dropconnect")
    spec = ModelSpec(
        encoder=SMALL | {"embedding": 24, "layers": 1, "parse_layer": 1} | dict.fromkeys(rates, 0),
        head={"name": "language-model", "bptt": 10, "learning_rate": 5, "patience": 1},
    )
    sentences = g_language(2, 1)
    corpus = Corpus(sentences, sentences, sentences, whole_language=True)
    curve = train(spec, Context(), corpus, Budget(200, 16), seed=0)[1]
    assert 0.693 < curve[-1].validation_loss < 1.5  # the entropy is log 2
