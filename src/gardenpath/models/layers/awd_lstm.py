"""The stack of layers and five dropouts (Merity et al. 2018) around the ON-LSTM and its control.

Lookahead is our extension: step t reads w[t] to w[t + lookahead], and with full context it also
reads the state of a backward LSTM.
"""

from itertools import pairwise
from typing import Any, NamedTuple, Self

import torch
from pydantic import PositiveInt, model_validator
from torch import Tensor, nn

from gardenpath.models.interface import Encoder, Encoding, Options, windows
from gardenpath.models.layers.lstms import Memory, locked_dropout, read_backwards, retentive_lstm
from gardenpath.models.spec import Rate
from gardenpath.models.vocabulary import BOUNDARY
from gardenpath.parsing.context import Context

LayerOutput = tuple[Tensor, Tensor, Memory]


class GatedLayer(nn.Module):
    """The weights of one layer, with DropConnect on the recurrent ones."""

    def __init__(self, inputs: int, hidden: int, activations: int, dropconnect: float) -> None:
        super().__init__()
        self.hidden, self.dropconnect = hidden, dropconnect
        self.from_input = nn.Linear(inputs, activations)
        self.from_state = nn.Linear(hidden, activations)

    def forward(self, inputs: Tensor, memory: Memory | None) -> LayerOutput:
        """States (batch, time, hidden), forget gates (batch, time, gates) and the last memory."""
        recurrent: Tensor = self.from_state.weight
        if self.dropconnect:  # not inverted: scaled at test time, as published
            keep = 1 - self.dropconnect
            recurrent = recurrent * (torch.rand_like(recurrent) < keep if self.training else keep)
        zeros = inputs.new_zeros(len(inputs), self.hidden)
        return self.recur(inputs, recurrent, memory or (zeros, zeros))

    def recur(self, inputs: Tensor, recurrent: Tensor, memory: Memory) -> LayerOutput:
        raise NotImplementedError


class Run(NamedTuple):
    states: Tensor  # of the last layer
    dropped: Tensor  # the same after output dropout
    gates: list[Tensor]  # each layer's forget gates
    memory: list[Memory]


class StackOptions(Options):
    """The defaults are those of Shen et al. 2019."""

    embedding: PositiveInt = 400
    hidden: PositiveInt = 1150
    layers: PositiveInt = 3
    parse_layer: PositiveInt = 2
    word_dropout: Rate = 0.1
    input_dropout: Rate = 0.5
    layer_dropout: Rate = 0.3
    output_dropout: Rate = 0.45
    dropconnect: Rate = 0.45

    @model_validator(mode="after")
    def _has_the_parse_layer(self) -> Self:
        if self.parse_layer > self.layers:
            raise ValueError(f"parse_layer must be at most layers, which is {self.layers}")
        return self


class RecurrentStack(Encoder):
    """Gated layers over the words. A layer's distance is 1 minus the mean of its forget gates."""

    words_behind = 0

    def __init__(self, settings: StackOptions, vocabulary_size: int, context: Context) -> None:
        super().__init__(settings, vocabulary_size, context)
        context.require_unbounded_lookback("this encoder remembers every earlier word")
        self.size = settings.embedding
        self.embedding = nn.Embedding(vocabulary_size, self.size)
        nn.init.uniform_(self.embedding.weight, -0.1, 0.1)
        if context.lookahead is None:
            self.backward_reader = retentive_lstm(self.size)
        inputs = self.size * (2 if context.lookahead is None else 1 + context.lookahead)
        sizes = [inputs, *[settings.hidden] * (settings.layers - 1), self.size]
        self.layers = nn.ModuleList(self.layer(*pair) for pair in pairwise(sizes))

    def layer(self, inputs: int, hidden: int) -> GatedLayer:
        raise NotImplementedError

    def forward(self, words: Tensor) -> Encoding:
        return self._encoding(self.read_sentences(words))

    def advance(self, words: Tensor, place: int, memory: Any) -> tuple[Encoding, Any]:
        vectors = self.embedding(windows(words, 0, self.context.lookahead or 0)[:, :1]).flatten(2)
        memory = memory or self.read(self._start(self.embedding.weight, vectors)).memory
        run = self.read(vectors, memory)
        return self._encoding(run), run.memory

    def _encoding(self, run: Run) -> Encoding:
        distances = [1 - gates.mean(2) for gates in run.gates]
        return Encoding(run.dropped, distances[self.settings.parse_layer - 1], distances)

    def read_sentences(self, words: Tensor) -> Run:
        """Read the start symbol from a zero state, then positions 1 to n + 1."""
        table = self.dropped_embeddings()
        if self.context.lookahead is None:
            vectors = table[words]
            ahead = read_backwards(self.backward_reader, vectors, words != BOUNDARY)
            vectors = torch.cat([vectors, ahead], 2)
        else:
            vectors = table[windows(words, 0, self.context.lookahead)].flatten(2)
        start = self._start(table, vectors)
        states, dropped, gates, memory = self.read(torch.cat([start, vectors], 1))
        return Run(states[:, 1:], dropped[:, 1:], [layer[:, 1:] for layer in gates], memory)

    def _start(self, table: Tensor, vectors: Tensor) -> Tensor:
        """The input of the start symbol, which comes before these."""
        return table[BOUNDARY].repeat(len(vectors), 1, vectors.shape[2] // self.size)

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
