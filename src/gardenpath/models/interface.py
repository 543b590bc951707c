"""What every neural parser is made of: an encoder, built for a Context, under a head."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import torch
from pydantic import BaseModel, ConfigDict
from torch import Tensor, nn

from gardenpath.models.vocabulary import BOUNDARY, Vocabulary
from gardenpath.parsing.context import Context
from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.targets import Prediction
from gardenpath.trees.corpus import Sentence

Words = Sequence[str]


class Options(BaseModel):
    """Each encoder and head declares its settings as a subclass named `Settings`."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Encoding(NamedTuple):
    """Entry t - 1 belongs to position t, and depends only on what the Context lets t see."""

    states: Tensor  # (batch, positions, size)
    distances: Tensor | None = None  # (batch, positions), if the encoder has its own


class Encoder(nn.Module):
    Settings: ClassVar[type[Options]]
    size: int

    def __init__(self, settings: Any, vocabulary_size: int, context: Context) -> None:
        super().__init__()
        self.settings, self.context = settings, context

    def forward(self, words: Tensor) -> Encoding:
        """`words` is (batch, positions), as `Vocabulary.encode` makes it."""
        raise NotImplementedError


@dataclass(frozen=True)
class Task:
    """What a head must know of the data. `kind` reads left to right."""

    kind: ParserKind
    vocabulary: Vocabulary
    labels: Sequence[str]


class Budget(NamedTuple):
    steps: int
    batch_size: int


class Head(nn.Module):
    Settings: ClassVar[type[Options]]
    supervised: ClassVar[bool] = True

    def __init__(self, settings: Any, encoder: Encoder, task: Task) -> None:
        super().__init__()
        self.settings, self.encoder, self.task = settings, encoder, task

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def encode(self, sentences: Sequence[Words]) -> Tensor:
        return self.task.vocabulary.encode(sentences).to(self.device)

    def prepare(self, sentences: Sequence[Sentence]) -> Any:
        """Whatever `log_likelihood` needs that does not depend on the weights."""
        raise NotImplementedError

    def log_likelihood(self, batch: Any) -> Tensor:
        """(batch,): of each sentence's first target, or of its words if unsupervised."""
        raise NotImplementedError

    def fit(self, sentences: Sequence[Sentence], budget: Budget) -> Iterator[float]:
        """Take one training step for each loss yielded."""
        raise NotImplementedError

    def current(self) -> "Head":
        """The network that training has reached: this one, unless it averages its steps."""
        return self

    def validated(self, loss: float) -> None:
        """Told each validation loss, for schedules that follow it."""

    def decisions(self, sentence: Sentence, words: Words) -> list[Tensor]:
        """By position, the scores behind each decision on `words` under `sentence`'s history."""
        raise NotImplementedError

    def predict(self, sentences: Sequence[Words]) -> list[Prediction]:
        raise NotImplementedError


def windows(words: Tensor, lookback: int, lookahead: int) -> Tensor:
    """(batch, positions, lookback + 1 + lookahead): the words around each position."""
    padded = nn.functional.pad(words, (lookback, lookahead), value=BOUNDARY)
    return padded.unfold(1, lookback + 1 + lookahead, 1)


def retentive_lstm(size: int, layers: int = 1) -> nn.LSTM:
    """An LSTM whose forget gates start open, so that distant words reach it from the first step."""
    lstm = nn.LSTM(size, size, layers, batch_first=True)
    for layer in range(layers):
        nn.init.constant_(getattr(lstm, f"bias_hh_l{layer}")[size : 2 * size], 3.0)
    return lstm


def read_backwards(lstm: nn.LSTM, vectors: Tensor, words: Tensor) -> Tensor:
    """Run an LSTM from each sentence's own end symbol to its start, so padding changes nothing."""
    positions = torch.arange(words.shape[1], device=words.device)
    order = ((words != BOUNDARY).sum(1, keepdim=True) - positions).clamp(min=0)[..., None]
    states: Tensor = lstm(vectors.take_along_dim(order, 1))[0]
    return states.take_along_dim(order, 1)
