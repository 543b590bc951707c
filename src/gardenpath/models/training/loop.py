"""One training run, from a seed to a parser and its learning curve."""

import copy
import hashlib
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf, isfinite
from pathlib import Path
from typing import Any, Literal

import torch
from tqdm import tqdm

from gardenpath.errors import InputError, InputWarning
from gardenpath.files import PathName
from gardenpath.models.components import component_classes
from gardenpath.models.interface import Budget, Head
from gardenpath.models.neural_parser import NeuralParser, length_batches, torch_device
from gardenpath.models.spec import ModelSpec
from gardenpath.models.training.leaks import refuse_leaks
from gardenpath.models.training.progress import Progress
from gardenpath.models.training.state import CurvePoint, TrainingState
from gardenpath.parsing.context import Context
from gardenpath.parsing.kinds import is_right
from gardenpath.trees.corpus import Corpus, Sentence
from gardenpath.trees.forest import first_tree

_UNSEEN = ""  # no real word is empty, so this one is never in a vocabulary


def train(
    spec: ModelSpec,
    context: Context,
    corpus: Corpus,
    budget: Budget,
    seed: int,
    checks: int = 10,
    *,
    patience: int | None = None,
    keep: Literal["best", "last"] = "best",
    device: str = "cpu",
    state_file: PathName | None = None,
    shows_progress: bool = False,
) -> tuple[NeuralParser, list[CurvePoint]]:
    """Train, validating `checks` times, and keep the weights of the least validation loss.

    Stop early after `patience` validations without a new least. The last weights are kept if
    `keep` says so, and on a whole language, which has no held-out data. Training goes on from
    `state_file` if it exists.
    """
    torch.manual_seed(seed)
    for part in corpus.train, corpus.validation:
        if part:
            spec.kind.require_own_trees(part[0].targets, f"the {spec.head.name} head")
    sentences = spec.kind.oriented(corpus.train)
    words = sorted({word for sentence in sentences for word in sentence.words})
    labels = component_classes(spec)[1].label_inventory(sentences)
    parser = NeuralParser(spec, context, words, labels)
    parser.check_lengths([sentence.words for sentence in (*sentences, *corpus.validation)])
    network = parser.network.to(torch_device(device))
    settings = [spec, context, budget, seed, checks]
    if keep != "best":  # state files that are older than `keep` do not name it
        settings.append(keep)
    signature = _signature(corpus, *settings) if state_file else ""
    file = Path(state_file) if state_file else None
    state = TrainingState(network, Progress(seed), signature, file)
    state.resume()
    progress, curve = state.progress, state.curve
    validation = _Validation(parser, corpus.validation)
    # Validation has read its sentences by now, so the test computes no features of its own.
    known = [sentence.words for sentence in spec.kind.oriented(corpus.validation) or sentences]
    refuse_leaks(parser, known, max(len(s.words) for s in (*sentences, *corpus.validation)))
    if left_out := network.left_out(sentences):
        warnings.warn(f"the {spec.head.name} head {left_out}", InputWarning, stacklevel=2)
    stops = {-(-budget.steps * check // checks) for check in range(1, checks + 1)}
    if not (corpus.whole_language or network.encoder.reads_spelling):
        sentences = _with_unknown_words(sentences)
    bar = tqdm(
        network.fit(sentences, budget, progress) if budget.steps else (),
        initial=progress.steps,
        total=budget.steps,
        unit="step",
        disable=None if shows_progress else True,
        leave=False,
    )
    for loss in bar:
        progress.steps += 1
        if not isfinite(loss):
            cause = f"the loss is {loss} at step {progress.steps}; try a lower learning_rate"
            raise InputError(cause)
        state.losses.append(loss)
        if progress.steps in stops:
            current = network.current(progress)
            mean = sum(state.losses) / len(state.losses)
            curve.append(CurvePoint(progress.steps, mean, *validation(current)))
            bar.set_postfix(validation_loss=curve[-1].validation_loss)
            state.losses.clear()
            history = [point.validation_loss for point in curve]
            is_best = history[-1] < min(history[:-1], default=inf)
            if keep == "last" or corpus.whole_language or is_best or not state.best:
                state.best = copy.deepcopy(current.state_dict())
            since_best = len(history) - history.index(min(history))
            if patience and since_best > patience and not corpus.whole_language:
                break
            network.validated(history, progress)
        state.save_if_due()
    bar.close()
    if state.best:
        network.load_state_dict(state.best)
    network.zero_grad()
    network.eval()
    return parser, curve


class _Validation:
    def __init__(self, parser: NeuralParser, sentences: Sequence[Sentence]) -> None:
        self.parser, self.sentences = copy.copy(parser), sentences
        oriented = parser.spec.kind.oriented(sentences)
        groups = length_batches([sentence.words for sentence in oriented])
        self.batches = [
            (parser.network.prepare(group), torch.tensor([float(s.weight) for s in group]))
            for group in ([oriented[index] for index in indices] for indices in groups)
        ]

    @torch.no_grad()
    def __call__(self, network: Head) -> tuple[float, float]:
        """The loss and the exact match."""
        self.parser.network = network.eval()
        loss = -sum(float(network.log_likelihood(b).cpu() @ weights) for b, weights in self.batches)
        predictions = self.parser.predict([sentence.words for sentence in self.sentences])
        kind, pairs = self.parser.spec.kind, zip(self.sentences, predictions, strict=True)
        return loss, float(sum(s.weight for s, p in pairs if is_right(kind, s.targets, p)))


def _with_unknown_words(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Let a word seen once stand for the unknown word half of the time, as in the RNNG."""
    least = min(sentence.weight for sentence in sentences)
    counts = Counter(w for s in sentences for w in s.words * (1 if s.weight == least else 2))
    varied = []
    for sentence in sentences:
        masked = tuple(_UNSEEN if counts[word] == 1 else word for word in sentence.words)
        forms = dict.fromkeys([sentence.words, masked])
        varied += [replace(sentence, words=w, weight=sentence.weight / len(forms)) for w in forms]
    return varied


def _signature(corpus: Corpus, *settings: Any) -> str:
    digest = hashlib.sha256(repr(settings).encode())
    for split in corpus.train, corpus.validation:
        for sentence in split:
            digest.update(f"{sentence.weight} {first_tree(sentence.targets)}\n".encode())
        digest.update(b"\n")
    return digest.hexdigest()
