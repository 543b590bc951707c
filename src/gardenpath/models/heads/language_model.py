"""Next words alone, as in Shen et al. 2019.

It trains `onlstm` or `plain-lstm` with tied weights, on continuous streams with carried state,
in stretches of random length near `bptt`. It starts averaging its weights after `patience`
validations without progress. It needs lookahead 0, and gives exact surprisals.

It reads a text or a treebank in its order, each stream from its own starting place. With `order:
shuffled` each pass takes the sentences in a new order, and with `order: N` blocks of N consecutive
sentences. A grammar's sentences have no order, and are drawn by their probabilities.

Whatever the `order`, a text or a treebank is validated as published: in its order, in 10 streams
with carried state. The loss is in nats a sentence, and the perplexity is per word, with each
sentence's end as a word. Trees, surprisals and a grammar's validation take each sentence alone,
from a zero state, as the authors do for trees.

Unlike in the released code, the output bias starts at the log frequencies of the words, and a word
seen once is the unknown word half of the time. The state is not reset between passes, and a
stream goes on into the next one's part of the text. The second round of averaging is absent.

Three settings are ours. Under SGD, three small layers stay at the unigram loss for hundreds of
steps; `optimiser: adam`, with a `learning_rate` near 8e-3 that falls to zero over the last
third, leaves it sooner. `rise` is the share of the steps over which the rate first grows from zero,
which a rate so high needs. And training meets the zero state only once, which on a language as
regular as G can multiply the loss of a sentence alone. `restart` is each stream's chance, at each
step, to begin its next sentence from a zero state; 0.3 closes the gap.
"""

import copy
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Literal, Self

import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor

from gardenpath.models.bases.next_word import NextWordHead
from gardenpath.models.interface import Encoder, Options, Task
from gardenpath.models.layers.awd_lstm import RecurrentStack, Run
from gardenpath.models.training.progress import Progress, prefixed
from gardenpath.models.training.streams import Order, Stretch, sentence_streams, stretches
from gardenpath.support.errors import InputError
from gardenpath.trees.corpus import Example


class LanguageModel(NextWordHead):
    """Predicts each next word of an endless stream.

    It carries `state.LAYER` and `cell.LAYER`, and later `average.WEIGHT` of `averaged` steps.
    """

    encoder: RecurrentStack

    class Settings(Options):
        """The defaults are the published ones."""

        learning_rate: PositiveFloat = 30.0
        clip: PositiveFloat = 0.25
        weight_decay: NonNegativeFloat = 1.2e-6
        bptt: PositiveInt = 70
        order: Order = "text"
        activation_penalty: NonNegativeFloat = 2.0
        slowness_penalty: NonNegativeFloat = 1.0
        patience: PositiveInt = 5  # validations without progress before averaging starts
        optimiser: Literal["sgd", "adam"] = "sgd"  # Adam is ours, for short trainings
        rise: Annotated[float, Field(ge=0, le=1)] = 0.0  # ours: the share of steps that warm up
        # Also ours: each row's chance, at each step, to begin a new sentence from the zero state.
        restart: Annotated[float, Field(ge=0, le=1)] = 0.0

    def __init__(self, settings: Settings, encoder: Encoder, task: Task) -> None:
        if not isinstance(encoder, RecurrentStack):
            raise InputError("the language-model head needs the onlstm or plain-lstm encoder")
        super().__init__(settings, encoder, task)

    def outputs(self, previous: Tensor, real: Tensor, carried: dict[str, Tensor]) -> Tensor:
        return self._read(previous, carried).dropped[real]

    def current(self, progress: Progress) -> Self:
        if "averaged" not in progress.carried:
            return self
        average = copy.deepcopy(self)
        average.load_state_dict(prefixed("average.", progress.carried))
        return average

    def validated(self, losses: Sequence[float], progress: Progress) -> None:
        earlier = losses[: -self.settings.patience - 1]
        if "averaged" not in progress.carried and earlier and losses[-1] > min(earlier):
            progress.carried["averaged"] = torch.tensor(0)
            for name, weight in self.state_dict().items():
                progress.carried[f"average.{name}"] = weight.clone()

    def stepped(self, progress: Progress) -> None:
        carried = progress.carried
        if "averaged" in carried:
            carried["averaged"] += 1
            for name, weight in self.state_dict().items():
                carried[f"average.{name}"].lerp_(weight, 1 / int(carried["averaged"]))

    def optimiser(self) -> torch.optim.Optimizer:
        kind = torch.optim.SGD if self.settings.optimiser == "sgd" else torch.optim.Adam
        return kind(self.parameters(), weight_decay=self.settings.weight_decay, fused=True)

    def step_size(self, batch: Stretch, done: float) -> float:
        """In proportion to the stretch's length. Only Adam's falls."""
        size: float = self.settings.learning_rate * (len(batch.rows[0]) - 1) / self.settings.bptt
        if done < self.settings.rise:
            size *= done / self.settings.rise
        return size * self.schedule(done) if self.settings.optimiser == "adam" else size

    def training_batches(
        self, examples: Sequence[Example], size: int, progress: Progress
    ) -> Iterator[Stretch]:
        random = progress.generator()
        streams = sentence_streams(examples, size, self.settings.order, random)
        batches = stretches(examples, self.task.vocabulary, streams, self._plans(size, random))
        return islice(batches, progress.steps, None)

    def training_loss(
        self, batch: Stretch, done: float, progress: Progress
    ) -> tuple[Tensor, Tensor]:
        settings, carried = self.settings, progress.carried
        stretch = torch.tensor(batch.rows, device=self.device)
        words, following = stretch[:, :-1], stretch[:, 1:]
        goes_on = torch.tensor(batch.goes_on, device=self.device)[:, None]
        for name in carried:
            if name.startswith(("state.", "cell.")):
                carried[name] = goes_on * carried[name]
        run = self._read(words, carried)
        surprise = self.mean_surprise(run.dropped.flatten(0, 1), following)
        loss = surprise + settings.activation_penalty * run.dropped.square().mean()
        loss = loss + settings.slowness_penalty * run.states.diff(dim=1).square().mean()
        return loss, surprise.detach().double() * batch.sentence_length

    def _read(self, words: Tensor, carried: dict[str, Tensor]) -> Run:
        layers = range(len(prefixed("state.", carried)))
        memory = [(carried[f"state.{layer}"], carried[f"cell.{layer}"]) for layer in layers]
        run = self.encoder.read(self.encoder.dropped_embeddings()[words], memory)
        for layer, (state, cell) in enumerate(run.memory):
            carried[f"state.{layer}"], carried[f"cell.{layer}"] = state.detach(), cell.detach()
        return run

    def _plans(self, rows: int, random: torch.Generator) -> Iterator[tuple[int, list[bool]]]:
        """Each stretch's length, and which streams go on without a restart."""
        while True:
            mean = self.settings.bptt / (1 if torch.rand((), generator=random) < 0.95 else 2)
            length = max(5, int(mean + 5 * torch.randn((), generator=random)))
            yield length, (torch.rand(rows, generator=random) >= self.settings.restart).tolist()
