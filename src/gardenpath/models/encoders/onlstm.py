"""The ordered-neurons LSTM (Shen et al. 2019), with its five kinds of dropout.

Lookahead is our extension: step t reads w[t] to w[t + lookahead], and with full context it also
reads the state of a backward LSTM.
"""

from itertools import pairwise
from typing import Annotated, NamedTuple, Self

import torch
from pydantic import Field, PositiveInt, model_validator
from torch import Tensor, nn

from gardenpath.errors import InputError
from gardenpath.models.interface import (
    Encoder,
    Encoding,
    Options,
    read_backwards,
    retentive_lstm,
    windows,
)
from gardenpath.models.vocabulary import BOUNDARY
from gardenpath.parsing.context import Context

Rate = Annotated[float, Field(ge=0, lt=1)]
Memory = tuple[Tensor, Tensor]  # h and c, each (batch, hidden)


def locked_dropout(values: Tensor, rate: float, training: bool) -> Tensor:
    """One mask for all time steps of (batch, time, size)."""
    if not training or not rate:
        return values
    return values * nn.functional.dropout(torch.ones_like(values[:, :1]), rate)


class Layer(nn.Module):
    """Pre-activations lie in the order: master input, master forget, o, candidate, i, f."""

    def __init__(self, inputs: int, hidden: int, chunk: int, dropconnect: float) -> None:
        super().__init__()
        self.hidden, self.chunk, self.dropconnect = hidden, chunk, dropconnect
        self.masters = hidden // chunk
        self.from_input = nn.Linear(inputs, 4 * hidden + 2 * self.masters)
        self.from_state = nn.Linear(hidden, 4 * hidden + 2 * self.masters)

    def forward(self, inputs: Tensor, memory: Memory | None) -> tuple[Tensor, Tensor, Memory]:
        """States (batch, time, hidden), master forget gates (batch, time, masters), last memory."""
        recurrent = self.from_state.weight
        if self.dropconnect:  # not inverted: scaled at test time, as published
            keep = 1 - self.dropconnect
            recurrent = recurrent * (torch.rand_like(recurrent) < keep if self.training else keep)
        batch, masters = len(inputs), self.masters
        state, cell = memory or (inputs.new_zeros(batch, self.hidden),) * 2
        cell = cell.view(batch, masters, self.chunk)
        recurrent, states, gates = recurrent.T, [], []
        for driven in (self.from_input(inputs) + self.from_state.bias).unbind(1):
            master, rest = torch.addmm(driven, state, recurrent).split(
                [2 * masters, 4 * self.hidden], 1
            )
            closed, forget = master.reshape(batch, 2, masters, 1).softmax(2).cumsum(2).unbind(1)
            output, candidate, write, keep_old = rest.reshape(batch, 4, masters, -1).unbind(1)
            admit = 1 - closed
            overlap = forget * admit
            kept = torch.addcmul(forget - overlap, keep_old.sigmoid(), overlap)
            added = torch.addcmul(admit - overlap, write.sigmoid(), overlap)
            cell = torch.addcmul(kept * cell, added, candidate.tanh())
            state = (output.sigmoid() * cell.tanh()).flatten(1)
            states.append(state)
            gates.append(forget)
        return torch.stack(states, 1), torch.stack(gates, 1)[..., 0], (state, cell.flatten(1))


class Run(NamedTuple):
    states: Tensor  # of the last layer
    dropped: Tensor  # the same after output dropout
    gates: list[Tensor]  # each layer's master forget gates
    memory: list[Memory]


class ONLSTM(Encoder):
    class Settings(Options):
        """The defaults are the published ones."""

        embedding: PositiveInt = 400
        hidden: PositiveInt = 1150
        layers: PositiveInt = 3
        chunk: PositiveInt = 10
        parse_layer: PositiveInt = 2
        word_dropout: Rate = 0.1
        input_dropout: Rate = 0.5
        layer_dropout: Rate = 0.3
        output_dropout: Rate = 0.45
        dropconnect: Rate = 0.45

        @model_validator(mode="after")
        def _fits(self) -> Self:
            for name, size in ("embedding", self.embedding), ("hidden", self.hidden):
                # The top chunk is never written, so a single chunk would compute nothing.
                if size % self.chunk or size < 2 * self.chunk:
                    nearest = max(round(size / self.chunk), 2) * self.chunk
                    raise ValueError(
                        f"{name} must be two or more whole chunks of {self.chunk}, "
                        f"not {size}; the nearest is {nearest}"
                    )
            if self.parse_layer > self.layers:
                raise ValueError(f"parse_layer must be at most layers, which is {self.layers}")
            return self

    def __init__(self, settings: Settings, vocabulary_size: int, context: Context) -> None:
        super().__init__(settings, vocabulary_size, context)
        if context.lookback is not None:
            raise InputError("an ON-LSTM remembers every earlier word, so lookback must be inf")
        self.size = settings.embedding
        self.embedding = nn.Embedding(vocabulary_size, self.size)
        nn.init.uniform_(self.embedding.weight, -0.1, 0.1)
        if context.lookahead is None:
            self.backward_reader = retentive_lstm(self.size)
        inputs = self.size * (2 if context.lookahead is None else 1 + context.lookahead)
        sizes = [inputs, *[settings.hidden] * (settings.layers - 1), self.size]
        self.layers = nn.ModuleList(
            Layer(*pair, settings.chunk, settings.dropconnect) for pair in pairwise(sizes)
        )

    def forward(self, words: Tensor) -> Encoding:
        run = self.read_sentences(words)
        return Encoding(run.dropped, 1 - run.gates[self.settings.parse_layer - 1].mean(2))

    def read_sentences(self, words: Tensor) -> Run:
        """Read the start symbol from a zero state, then positions 1 to n + 1."""
        table = self.dropped_embeddings()
        if self.context.lookahead is None:
            vectors = table[words]
            vectors = torch.cat([vectors, read_backwards(self.backward_reader, vectors, words)], 2)
        else:
            vectors = table[windows(words, 0, self.context.lookahead)].flatten(2)
        start = table[BOUNDARY].repeat(len(words), 1, vectors.shape[2] // self.size)
        states, dropped, gates, memory = self.read(torch.cat([start, vectors], 1))
        return Run(states[:, 1:], dropped[:, 1:], [layer[:, 1:] for layer in gates], memory)

    def dropped_embeddings(self) -> Tensor:
        """The embedding table with whole word types dropped."""
        table = self.embedding.weight
        return locked_dropout(table[..., None], self.settings.word_dropout, self.training)[..., 0]

    def read(self, vectors: Tensor, memory: list[Memory] | None = None) -> Run:
        gates, after = [], []
        for index, layer in enumerate(self.layers):
            rate = self.settings.layer_dropout if index else self.settings.input_dropout
            vectors = locked_dropout(vectors, rate, self.training)
            vectors, forget, last = layer(vectors, memory[index] if memory else None)
            gates.append(forget)
            after.append(last)
        dropped = locked_dropout(vectors, self.settings.output_dropout, self.training)
        return Run(vectors, dropped, gates, after)
