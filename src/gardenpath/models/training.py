"""One training run, from a seed to a parser and its learning curve."""

import copy
from collections.abc import Sequence
from math import inf, isfinite
from typing import NamedTuple

import torch

from gardenpath.errors import InputError
from gardenpath.models.interface import Budget
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.spec import ModelSpec
from gardenpath.parsing.context import Context
from gardenpath.parsing.targets import is_right
from gardenpath.trees.corpus import Corpus, Sentence
from gardenpath.trees.forest import first_tree
from gardenpath.trees.tree import Tree

_BATCH = 128


class CurvePoint(NamedTuple):
    """Losses are negative log-likelihoods per sentence; exact match is on validation data."""

    step: int
    train_loss: float
    validation_loss: float
    exact_match: float


def train(
    spec: ModelSpec, context: Context, corpus: Corpus, budget: Budget, seed: int, checks: int = 10
) -> tuple[NeuralParser, list[CurvePoint]]:
    """Train, validating `checks` times, and keep the weights of the least validation loss.

    A whole language has no held-out data, so there the last weights are kept.
    """
    torch.manual_seed(seed)
    sentences = spec.kind.oriented(corpus.train)
    words = sorted({word for sentence in sentences for word in sentence.words})
    parser = NeuralParser(spec, context, words, _phrase_labels(sentences))
    network = parser.network
    held_out = sorted(spec.kind.oriented(corpus.validation), key=lambda s: len(s.words))
    groups = [held_out[start : start + _BATCH] for start in range(0, len(held_out), _BATCH)]
    batches = [(network.prepare(group), [float(s.weight) for s in group]) for group in groups]
    stops = {-(-budget.steps * check // checks) for check in range(1, checks + 1)}
    curve: list[CurvePoint] = []
    losses: list[float] = []
    best, best_loss = network, inf
    for step, loss in enumerate(network.fit(sentences, budget), 1):
        if not isfinite(loss):
            raise InputError(f"the loss is {loss} at step {step}; try a lower learning_rate")
        losses.append(loss)
        if step not in stops:
            continue
        current = network.current().eval()
        with torch.no_grad():
            validation_loss = -sum(
                float(current.log_likelihood(batch).cpu() @ torch.tensor(weights))
                for batch, weights in batches
            )
        matched = _exact_match(parser, corpus.validation)
        curve.append(CurvePoint(step, sum(losses) / len(losses), validation_loss, matched))
        losses.clear()
        if corpus.whole_language or validation_loss < best_loss:
            best, best_loss = copy.deepcopy(current), validation_loss
        network.validated(validation_loss)
    parser.network = best
    return parser, curve


def _phrase_labels(sentences: Sequence[Sentence]) -> list[str]:
    nodes = (node for sentence in sentences for node in first_tree(sentence.targets).walk())
    return sorted({n.label for n in nodes if isinstance(n, Tree) and not n.is_preterminal})


def _exact_match(parser: NeuralParser, sentences: Sequence[Sentence]) -> float:
    predictions = parser.predict([sentence.words for sentence in sentences])
    pairs = zip(sentences, predictions, strict=True)
    return float(sum(s.weight for s, p in pairs if is_right(parser.spec.kind, s.targets, p)))
