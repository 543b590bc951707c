"""An ON-LSTM trained as published: on next words alone, over one stream, by averaged SGD."""

from collections.abc import Iterator, Sequence
from itertools import islice

import torch
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel

from gardenpath.errors import InputError
from gardenpath.models.distance_output import DistanceOutput
from gardenpath.models.encoders.onlstm import ONLSTM, Memory
from gardenpath.models.interface import Budget, Encoder, Head, Options, Task
from gardenpath.models.progress import Progress
from gardenpath.models.vocabulary import BOUNDARY
from gardenpath.trees.corpus import Sentence


class LanguageModel(DistanceOutput):
    supervised = False
    encoder: ONLSTM

    class Settings(Options):
        """The defaults are the published ones."""

        learning_rate: PositiveFloat = 30.0
        clip: PositiveFloat = 0.25
        weight_decay: NonNegativeFloat = 1.2e-6
        bptt: PositiveInt = 70
        activation_penalty: NonNegativeFloat = 2.0
        slowness_penalty: NonNegativeFloat = 1.0
        patience: PositiveInt = 5  # validations without progress before averaging starts

    def __init__(self, settings: Settings, encoder: Encoder, task: Task) -> None:
        super().__init__(settings, encoder, task)
        if not isinstance(encoder, ONLSTM):
            raise InputError("the language-model head needs the onlstm encoder")
        if encoder.context.lookahead != 0:
            raise InputError("a language model predicts the next word, so its lookahead must be 0")
        self.bias = nn.Parameter(torch.zeros(len(task.vocabulary)))
        self._average: list[AveragedModel] = []  # in a list, to stay out of the state dict

    def distances(self, words: Tensor) -> Tensor:
        own: Tensor = self.encoder(words).distances
        return own

    def _next_word_scores(self, states: Tensor) -> Tensor:
        return nn.functional.linear(states, self.encoder.embedding.weight, self.bias)

    def prepare(self, sentences: Sequence[Sentence]) -> Tensor:
        return self.encode([sentence.words for sentence in sentences])

    def log_likelihood(self, batch: Tensor) -> Tensor:
        previous = nn.functional.pad(batch[:, :-1], (1, 0), value=BOUNDARY)
        states = self.encoder.read(self.encoder.dropped_embeddings()[previous]).dropped
        scores = self._next_word_scores(states).log_softmax(2).gather(2, batch[..., None])[..., 0]
        counted = previous != BOUNDARY
        counted[:, 0] = True
        return (scores * counted).sum(1)

    def current(self, progress: Progress) -> Head:
        average = self._average[0].module if self._average else self
        assert isinstance(average, Head)
        return average

    def validated(self, losses: Sequence[float], progress: Progress) -> None:
        earlier = losses[: -self.settings.patience - 1]
        if not self._average and earlier and losses[-1] > min(earlier):
            self._average.append(AveragedModel(self))

    def fit(
        self, sentences: Sequence[Sentence], budget: Budget, progress: Progress
    ) -> Iterator[float]:
        settings, encoder = self.settings, self.encoder
        optimiser = torch.optim.SGD(self.parameters(), weight_decay=settings.weight_decay)
        length = float(sum(s.weight * (len(s.words) + 1) for s in sentences))
        memory: list[Memory] | None = None
        for stretch in islice(self._stretches(sentences, budget.batch_size), budget.steps):
            self.train()
            words, following = stretch[:, :-1], stretch[:, 1:]
            optimiser.param_groups[0]["lr"] = (
                settings.learning_rate * words.shape[1] / settings.bptt
            )
            run = encoder.read(encoder.dropped_embeddings()[words], memory)
            memory = [(state.detach(), cell.detach()) for state, cell in run.memory]
            scores = self._next_word_scores(run.dropped)
            surprise = nn.functional.cross_entropy(scores.flatten(0, 1), following.flatten())
            loss = surprise + settings.activation_penalty * run.dropped.square().mean()
            loss = loss + settings.slowness_penalty * run.states.diff(dim=1).square().mean()
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(self.parameters(), settings.clip)
            optimiser.step()
            for average in self._average:
                average.update_parameters(self)
            yield surprise.item() * length  # per sentence, like every other head's loss

    def _stretches(self, sentences: Sequence[Sentence], rows: int) -> Iterator[Tensor]:
        """Pieces of random length from endless streams of sentences, drawn by their weights."""
        numbers = [[*self.task.vocabulary.numbers(s.words), BOUNDARY] for s in sentences]
        weights = torch.tensor([float(sentence.weight) for sentence in sentences])
        streams = [[BOUNDARY] for _ in range(rows)]
        draws: list[int] = []
        while True:
            mean = self.settings.bptt if torch.rand(()) < 0.95 else self.settings.bptt / 2
            length = max(5, int(mean + 5 * torch.randn(())))
            for stream in streams:
                while len(stream) <= length:
                    draws = draws or torch.multinomial(weights, 4096, replacement=True).tolist()
                    stream += numbers[draws.pop()]
            yield torch.tensor([stream[: length + 1] for stream in streams], device=self.device)
            streams = [stream[length:] for stream in streams]
