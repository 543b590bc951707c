"""What the discriminative and the generative RNNG (Dyer et al. 2016) share."""

from collections.abc import Sequence
from typing import Any

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from gardenpath.models.bases.action_choice import ActionChooser, ChoiceOptions, Steps
from gardenpath.models.decoding.beam_memory import BeamMemory
from gardenpath.models.decoding.beam_search import Choice, History, Scorer
from gardenpath.models.interface import Encoder, Rate, Task
from gardenpath.models.layers.stack_lstm import Plan, StackLSTM
from gardenpath.models.vocabulary import UNKNOWN
from gardenpath.parsing.stack import Cell


class ActionOptions(ChoiceOptions):
    size: PositiveInt = 128
    layers: PositiveInt = 2
    dropout: Rate = 0.2


class ActionHead(ActionChooser):
    """Scores actions from summaries of the stack, of the words and of the earlier actions."""

    def __init__(
        self, settings: Any, encoder: Encoder, task: Task, word_size: int, composition_layers: int
    ) -> None:
        super().__init__(settings, encoder, task)
        size, layers, labels = settings.size, settings.layers, len(self.labels)
        tokens = len(task.vocabulary) + labels
        self.stack = StackLSTM(size, layers, composition_layers, tokens, labels)
        self.action_vectors = nn.Embedding(len(self.actions), size)
        self.history = nn.LSTM(size, size, layers, batch_first=True)
        self.choose = nn.Sequential(
            nn.Dropout(settings.dropout),
            nn.Linear(2 * size + word_size, size),
            nn.ReLU(),
            nn.Linear(size, len(self.actions)),
        )

    def read(self, words: Tensor) -> Tensor:
        """(batch, positions, word_size): the summary of the words at each position."""
        states: Tensor = self.encoder(words).states
        return states

    def _symbol(self, cell: Cell) -> int:
        """A composed cell's label, or any other's token."""
        if cell.parts:
            return self.labels.get(cell.label, 0)
        if cell.role != "word":
            return len(self.task.vocabulary) + self.labels.get(cell.label, 0)
        # A word on the stack would outlast the lookback; or no unknown word was met in training.
        if self.encoder.context.lookback is not None or self.encoder.reads_spelling:
            return UNKNOWN
        return self.task.vocabulary.numbers([cell.word])[0]

    def _decide(self, stack: Tensor, words: Tensor, history: Tensor) -> Choice:
        dropout, mix, relu, output = self.choose
        states = relu(mix(dropout(torch.cat([stack, words, history], 1))))
        return Choice(states, output(states))

    def plan(self, tops: Sequence[Cell]) -> Plan:
        return self.stack.plan(tops, self._symbol)

    def gold_choices(self, batch: Steps) -> Choice:
        words = self.read(batch.words)[batch.owner, batch.position]
        history = self.history(self.action_vectors(batch.previous))[0][batch.owner, batch.step]
        return self._decide(self.stack(batch.plan), words, history)

    def scorer(self, words: Tensor) -> Scorer:
        summaries = self.read(words)
        memory = BeamMemory(self.stack, self.history, self.action_vectors.weight, self._symbol)

        def choose(histories: Sequence[History], owners: Tensor, positions: Tensor) -> Choice:
            stack, actions = memory.summaries(histories)
            return self._decide(stack, summaries[owners, positions], actions)

        return choose
