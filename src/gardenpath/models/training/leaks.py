"""Tests that an encoder sees nothing outside its Context, before it is trained.

A copy of the encoder reads made-up sentences, as long as the longest in the data but at most 40
words more than the context. No state or distance may change with the words outside its context,
the sentence's length beyond it, or the other sentences of the batch. Under a bounded lookahead
it may not change with padding, and with both sides bounded not with its place in the sentence.

The copy runs in double precision, with its first weights and again with random ones, so a path
that starts closed is found too. The test changes no random draw. With `reads_saved_features`,
the made-up sentences borrow their words' features, and the features themselves are compared
between validation sentences that start alike.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

from gardenpath.models.interface import Encoder, Words
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.vocabulary import Vocabulary
from gardenpath.parsing.context import FULL, Context, bound_name
from gardenpath.support.errors import InputError

Inputs = Callable[[Sequence[Words]], Tensor]
Outputs = list[Tensor]  # of one sentence: its states, and any distances, each by position

_FURTHEST = 40  # how many words beyond the context are tried
_SAVED_SENTENCES = 8  # how many lend their features to made-up ones, and how many pairs are tried
_MASK = 1e3  # a weight of this size is a mask, which no training will lift


class _Variant(NamedTuple):
    words: Words
    cause: str  # what a leak would be due to
    shift: int = 0  # how many words it lacks at the start


class _Leak(Exception):
    def __init__(self, position: int, cause: str) -> None:
        super().__init__(f"its output at position {position} changes with {cause}")


def refuse_leaks(parser: NeuralParser, sentences: Sequence[Words], longest: int) -> None:
    """Raise an InputError if the encoder tells apart what its context cannot.

    A copy reads made-up sentences of up to `longest` words, as it would in prediction. An encoder
    of saved features is asked only for those of `sentences`. No random stream is advanced.
    """
    network, context = parser.network, parser.encoder_context
    if not network.encoder.has_forward():
        return
    device, vocabulary = network.device, network.task.vocabulary
    with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []), torch.no_grad():
        encoder = copy.deepcopy(network.encoder).double().eval()
        words, inputs = vocabulary.words, lambda batch: encoder.inputs(batch, vocabulary)
        try:
            if encoder.reads_saved_features:
                _compare_saved_features(inputs, sentences, context)
                words, inputs = _lent_features(encoder, vocabulary, sentences[:_SAVED_SENTENCES])
            length = min(longest, _FURTHEST + max(context.lookback or 0, context.lookahead or 0))
            trial = _Trial(encoder, lambda batch: inputs(batch).to(device), context, words, length)  # type: ignore[no-untyped-call]
            trial.run()
            _redraw_weights(encoder)
            trial.run()
        except _Leak as leak:
            bounds = f"lookback {bound_name(context.lookback)}"
            bounds += f" and lookahead {bound_name(context.lookahead)}"
            cause = f"the encoder {parser.spec.encoder.name} sees outside its context of {bounds}"
            raise InputError(f"{cause}: {leak}") from None


class _Trial:
    """One made-up sentence, against others that differ from it where a position may not look."""

    def __init__(
        self, encoder: Encoder, inputs: Inputs, context: Context, words: Words, length: int
    ) -> None:
        self.encoder, self.inputs, self.context = encoder, inputs, context
        random = Random(0)
        pairs = [random.sample([*words] * 2 if len(words) < 2 else words, 2) for _ in range(length)]
        self.sentence, self.other = (tuple(pair[side] for pair in pairs) for side in (0, 1))
        self.precision = _Precision()

    def run(self) -> None:
        sentence, variants = self.sentence, list(self._variants())
        with self.precision, torch.enable_grad():
            [alone] = self._read([sentence])
        # Where the lookahead is unbounded, a position may know where the sentence ends.
        short = sentence if self.context.lookahead is None else sentence[: len(sentence) // 2 + 1]
        batch = [self.other, sentence, short, *(variant.words for variant in variants)]
        _, among, padded, *varied = self._read(batch)
        try:
            self._compare(
                sentence, alone, _Variant(sentence, "the other sentences of its batch"), among
            )
        except _Leak:
            [again] = self._read([sentence])
            if self.context == FULL and not all(map(torch.equal, alone, again)):
                return  # it is random, and there is no word that it may not see
            cause = "each call: it must keep no state, and be random only in training"
            self._compare(sentence, alone, _Variant(sentence, cause), again)
            raise
        if short != sentence:
            [unpadded] = self._read([short])
            self._compare(
                short, unpadded, _Variant(short, "the padding after the sentence"), padded
            )
        for variant, outputs in zip(variants, varied, strict=True):
            self._compare(sentence, among, variant, outputs)

    def _variants(self) -> Iterator[_Variant]:
        """Sentences that some positions cannot tell from this one."""
        sentence, other, length = self.sentence, self.other, len(self.sentence)
        lookback, lookahead = self.context.lookback, self.context.lookahead
        if lookahead is not None:
            for end in _spread(1 + lookahead, length - 1):
                yield _Variant(sentence[:end] + other[end:], f"the words after word {end}")
                yield _Variant(sentence[:end], f"whether the sentence goes on after word {end}")
        if lookback is not None:
            for start in _spread(1, length - lookback - 1):
                cause = f"the words before word {start + 1}"
                yield _Variant(other[:start] + sentence[start:], cause)
                if lookahead is not None:
                    yield _Variant(sentence[start:], "how far it is from the first word", start)

    def _read(self, batch: Sequence[Words]) -> list[Outputs]:
        states, distances, layer_distances = self.encoder(self.inputs(batch))
        parts = [part for part in (states, distances, *layer_distances) if part is not None]
        return [[part[row].detach() for part in parts] for row in range(len(batch))]

    def _compare(self, words: Words, outputs: Outputs, variant: _Variant, others: Outputs) -> None:
        for ours, theirs in zip(outputs, others, strict=True):
            _compare(self.context, words, ours, variant, theirs, self.precision.step)


class _Precision(TorchFunctionMode):
    """Notes the coarsest precision of any value that is computed from the weights."""

    step = torch.finfo(torch.double).eps

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        if isinstance(result, Tensor) and result.requires_grad:
            self.step = max(self.step, torch.finfo(result.dtype).eps)
        return result


def _compare(
    context: Context, words: Words, values: Tensor, variant: _Variant, others: Tensor, step: float
) -> None:
    """Raise a _Leak if two sentences' values differ at a position where their views do not."""
    shift = variant.shift
    last = min(len(words) + 1, len(values), len(variant.words) + 1 + shift, len(others) + shift)
    positions = [
        position
        for position in range(1 + shift, last + 1)
        if context.view(words, position) == context.view(variant.words, position - shift)
    ]
    if not positions or not values.numel():
        return
    rows = torch.tensor(positions) - 1
    ours, theirs = values[rows].double(), others[rows - shift].double()
    # Rounding may spoil the last third of the digits.
    tolerance = step ** (2 / 3) * float(values.nan_to_num(0, 0, 0).abs().max())
    same = torch.isclose(ours, theirs, rtol=0, atol=tolerance, equal_nan=True)
    for position, is_same in zip(positions, same.reshape(len(rows), -1).all(1), strict=True):
        if not is_same:
            raise _Leak(position, variant.cause)


def _spread(first: int, last: int) -> list[int]:
    """The first three numbers of a range, its middle and its last."""
    numbers = range(first, last + 1)
    return sorted({*numbers[:3], *numbers[len(numbers) // 2 :][:1], *numbers[-1:]})


def _redraw_weights(encoder: Encoder) -> None:
    """Give every weight a moderate value, which opens the paths that start closed."""
    random = torch.Generator().manual_seed(0)
    for weight in encoder.parameters():
        if weight.requires_grad and weight.numel():
            inputs = weight[0].numel() if weight.dim() > 1 else 1
            drawn = (2 * torch.rand(weight.shape, generator=random) - 1) * (3 / inputs) ** 0.5
            weight.copy_(torch.where(weight.abs() < _MASK, drawn.to(weight), weight))


def _compare_saved_features(inputs: Inputs, sentences: Sequence[Words], context: Context) -> None:
    """Compare the features themselves, of the sentences that start most alike."""
    if context.lookahead is None:
        return

    def shared(pair: tuple[Words, Words]) -> int:
        differ = [ours != theirs for ours, theirs in zip(*pair, strict=False)]
        return [*differ, True].index(True)

    causal = Context(None, context.lookahead)
    neighbours = pairwise(sorted(set(map(tuple, sentences))))
    for pair in sorted(neighbours, key=shared, reverse=True)[:_SAVED_SENTENCES]:
        rows = inputs(pair)
        step = torch.finfo(rows.dtype).eps if rows.is_floating_point() else 0
        cause = f"the words after word {shared(pair)}, through its saved features"
        _compare(causal, pair[0], rows[0], _Variant(pair[1], cause), rows[1], step)


def _lent_features(
    encoder: Encoder, vocabulary: Vocabulary, sentences: Sequence[Words]
) -> tuple[list[str], Inputs]:
    """These sentences' words, and inputs in which each has the features of one of its uses."""
    saved = encoder.inputs(sentences, vocabulary)
    features = {
        word: row
        for words, rows in zip(sentences, saved, strict=True)
        for word, row in zip(words, rows, strict=False)
    }
    lent = Vocabulary(features)
    end = saved[0, len(sentences[0])]
    table = torch.stack([end] * (len(lent) - len(features)) + list(features.values()))
    return lent.words, lambda batch: table[lent.encode(batch)]
