"""What the neural and the compound PCFG share: training on words alone, and chart decoding."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import ceil, inf
from typing import Annotated, Any, ClassVar

import numpy as np
import torch
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor

from gardenpath.models.encoders.none import NoEncoder
from gardenpath.models.interface import Encoder, Head, Options, Task, Words
from gardenpath.models.pcfg.decoding import minimum_risk, viterbi
from gardenpath.models.pcfg.inside import inside
from gardenpath.models.pcfg.rule_networks import RuleNetworks
from gardenpath.models.pcfg.scores import Scores
from gardenpath.models.spec import DEFAULT_READOUT, Readout
from gardenpath.models.training.progress import Progress
from gardenpath.parsing.kinds import Prediction
from gardenpath.support.errors import InputError
from gardenpath.trees.corpus import Example, Sentence
from gardenpath.trees.transforms import UNLABELLED, binary_shape
from gardenpath.trees.tree import Tree

_CELLS_AT_ONCE = 2**16

Batch = tuple[list[Words], list[float]]  # sentences of one length, and their weights


class ChartOptions(Options):
    nonterminals: PositiveInt = 30
    preterminals: PositiveInt = 60
    size: PositiveInt = 256
    learning_rate: PositiveFloat = 1e-3
    decay: Annotated[float, Field(ge=0, le=1)] = 0.0  # the share of steps in which it falls to 0
    clip: PositiveFloat = 3.0
    length_cap: PositiveInt = 30
    length_growth: NonNegativeInt = 1
    final_length_cap: PositiveInt = 40

    @property
    def longest(self) -> int:
        """The most words that a training sentence can ever have."""
        if not self.length_growth:
            return self.length_cap
        return max(self.length_cap, self.final_length_cap)


class ChartHead(Head):
    """A grammar as a head. A subclass scores groups of (batch, length) word numbers."""

    Settings: ClassVar[type[Options]] = ChartOptions
    parsers = ("chart",)
    builders = ("viterbi", "minimum-risk")
    supervised = False
    max_words = 300
    sentences_at_once: ClassVar[int] = 256

    def __init__(self, settings: Any, encoder: Encoder, task: Task, latent: int = 0) -> None:
        super().__init__(settings, encoder, task)
        if not isinstance(encoder, NoEncoder):
            raise InputError("a PCFG head reads the words itself; leave out the encoder")
        sizes = settings.nonterminals, settings.preterminals, settings.size
        self.rules = RuleNetworks(*sizes, latent, len(task.vocabulary))

    def scores(self, groups: Sequence[Tensor]) -> Iterator[Scores]:
        """The scores of each group, under the grammar that parses it."""
        raise NotImplementedError

    def evidence(self, groups: Sequence[Tensor]) -> Iterator[Tensor]:
        """Of each group, (batch,): the log-probability, or a bound on it."""
        return map(inside, self.scores(groups))

    @staticmethod
    def label_inventory(sentences: Sequence[Sentence]) -> list[str]:
        return []

    def prepare(self, sentences: Sequence[Example]) -> list[Words]:
        return [sentence.words for sentence in sentences]

    def log_likelihood(self, batch: Sequence[Words]) -> Tensor:
        """Each sentence's evidence; 0 under two words, which no grammar of this form derives."""
        rows, groups = self._grouped(batch)
        values = self.rules.start.new_zeros(len(batch))
        for indices, evidence in zip(rows, self.evidence(groups), strict=True):
            values[indices] = evidence
        return values

    def log_probability(
        self, sentences: Sequence[Words], readout: Readout = DEFAULT_READOUT
    ) -> list[float]:
        pairs = zip(sentences, self.log_likelihood(sentences).tolist(), strict=True)
        return [value if len(words) > 1 else -inf for words, value in pairs]

    def optimiser(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.parameters(), betas=(0.75, 0.999), fused=True)

    def schedule(self, done: float) -> float:
        decay: float = self.settings.decay
        return min(1, (1 - done) / decay) if decay else 1

    def training_batches(
        self, examples: Sequence[Example], size: int, progress: Progress
    ) -> Iterator[Batch]:
        batches = curriculum(examples, size, self.settings, progress.generator())
        return islice(batches, progress.steps, None)

    def training_loss(self, batch: Batch, done: float, progress: Progress) -> tuple[Tensor, Tensor]:
        sentences, weights = batch
        evidence = self.log_likelihood(sentences)
        loss = -evidence @ evidence.new_tensor(weights)
        return loss, loss

    def left_out(self, sentences: Sequence[Example]) -> str | None:
        first, last = self.settings.length_cap, self.settings.longest
        lengths = [len(sentence.words) for sentence in sentences]
        never = sum(length > last for length in lengths)
        late = sum(first < length <= last for length in lengths)
        parts = []
        if never:
            parts.append(f"skips the {never} of more than {last} words")
        if late:
            parts.append(f"skips the {late} of {first + 1} to {last} words until its cap has grown")
        return (
            f"has {len(sentences)} training sentences, and {' and '.join(parts)}" if parts else None
        )

    def predict(
        self, sentences: Sequence[Words], readout: Readout = DEFAULT_READOUT
    ) -> list[Prediction]:
        return [Prediction(binary_shape(tree)) for tree in self.trees(sentences, readout)]

    def trees(self, sentences: Sequence[Words], readout: Readout = DEFAULT_READOUT) -> list[Tree]:
        trees = [Tree(UNLABELLED, words) for words in sentences]  # right for under two words
        rows, groups = self._grouped(sentences)
        decode = minimum_risk if readout.builder == "minimum-risk" else viterbi
        for indices, scores in zip(rows, self.scores(groups), strict=True):
            found = decode(scores, [sentences[index] for index in indices])
            for index, tree in zip(indices, found, strict=True):
                trees[index] = tree
        return trees

    def _grouped(self, sentences: Sequence[Words]) -> tuple[list[list[int]], list[Tensor]]:
        rows = list(equal_lengths([len(words) for words in sentences], self.sentences_at_once))
        return rows, [self.encode([sentences[i] for i in indices])[:, :-1] for indices in rows]


def equal_lengths(lengths: Sequence[int], most: int) -> Iterator[list[int]]:
    """Indices, in unpadded groups whose charts fit in memory. Lengths 0 and 1 have no chart."""
    by_length: dict[int, list[int]] = {}
    for index, length in enumerate(lengths):
        if length > 1:
            by_length.setdefault(length, []).append(index)
    for length, indices in by_length.items():
        size = max(min(most, _CELLS_AT_ONCE // length**2), 1)
        yield from (indices[first : first + size] for first in range(0, len(indices), size))


def curriculum(
    sentences: Sequence[Example], size: int, settings: ChartOptions, random: torch.Generator
) -> Iterator[Batch]:
    """Batches without end, weighted so that each epoch's mean batch weighs 1.

    Each epoch leaves out the sentences longer than the cap, and then raises it.
    """
    lengths = np.array([len(sentence.words) for sentence in sentences])
    if not any(lengths > 1):
        raise InputError("a PCFG head needs a training sentence of at least two words")
    if (shortest := lengths[lengths > 1].min()) > settings.length_cap:
        cause = f"no training sentence has 2 to {settings.length_cap} words"
        raise InputError(f"{cause}; raise length_cap to at least {shortest}")
    pieces, weights = _evenly_weighted(sentences)
    for cap in count(settings.length_cap, settings.length_growth):
        order = pieces[torch.randperm(len(pieces), generator=random).numpy()]
        order = order[(lengths[order] > 1) & (lengths[order] <= min(cap, settings.longest))]
        groups = list(equal_lengths(lengths[order].tolist(), size))
        scale = len(groups) / sum(map(float, weights[order]))
        for group in torch.randperm(len(groups), generator=random).numpy():
            indices = order[groups[group]]
            yield [sentences[i].words for i in indices], (weights[indices] * scale).tolist()


def _evenly_weighted(sentences: Sequence[Example]) -> tuple[np.ndarray, np.ndarray]:
    """Heavy sentences as several lighter copies: clipping would cut one heavy batch down.

    Gives the index of each copy's sentence, and for each sentence what a copy of it weighs.
    """
    weights = [sentence.weight for sentence in sentences]
    mean = sum(weights) / len(weights)
    copies = [ceil(weight / mean) for weight in weights]
    shares = (float(weight / count) for weight, count in zip(weights, copies, strict=True))
    return np.arange(len(weights)).repeat(copies), np.fromiter(shares, float)
