"""Parsing as sequence-to-sequence, with or without attention (after Vinyals et al. 2015)."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from gardenpath.errors import InputError
from gardenpath.models.bases.action_choice import action_inventory
from gardenpath.models.bases.supervised import SupervisedHead, SupervisedOptions
from gardenpath.models.interface import Encoder, Rate, Task, Words
from gardenpath.models.layers.lstms import Memory
from gardenpath.models.layers.perceptron import UNSCORED, label_loss, perceptron, state_size
from gardenpath.models.spec import DEFAULT_READOUT, Readout
from gardenpath.parsing.actions import FINISH, IllegalActionError
from gardenpath.parsing.context import FULL
from gardenpath.parsing.kinds import ParserKind, Prediction
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.forest import first_tree
from gardenpath.trees.transforms import UNLABELLED, as_tree
from gardenpath.trees.tree import Tree

_SYMBOLS_A_WORD, _MORE_SYMBOLS = 6, 20  # an output that goes on for longer is malformed


class Batch(NamedTuple):
    words: Tensor  # (batch, positions)
    lengths: Tensor  # (batch,)
    symbols: Tensor  # (batch, steps)


class SequenceHead(SupervisedHead):
    """It writes the bracketed tree, with one symbol for each word: the top-down actions.

    Nothing keeps the output well formed. If it is not, the sentence gets no phrase at all.
    """

    class Settings(SupervisedOptions):
        size: PositiveInt = 256
        dropout: Rate = 0.2
        attention: bool = True

    @classmethod
    def serves(cls, kind: ParserKind) -> bool:
        return kind.transitions.writes_brackets

    def __init__(self, settings: Settings, encoder: Encoder, task: Task) -> None:
        if encoder.context != FULL:
            cause = "this head reads the whole sentence first"
            raise InputError(f"{cause}: its lookaheads must be [inf]")
        super().__init__(settings, encoder, task)
        self.actions = action_inventory(task)
        self.numbers = {action: number for number, action in enumerate(self.actions)}
        inputs, size = state_size(encoder), settings.size
        self.symbol_vectors = nn.Embedding(len(self.actions), size)
        self.start = nn.Linear(2 * inputs, 2 * size)
        self.writer = nn.LSTM(size, size, batch_first=True)
        self.query = nn.Linear(size, inputs, bias=False) if settings.attention else None
        read = size + inputs * settings.attention
        self.choose = perceptron(read, size, len(self.actions), settings.dropout)

    def _first_memory(self, states: Tensor, lengths: Tensor) -> Memory:
        """The writer's start, from the sentence's two ends. Without attention it gets no more."""
        ends = torch.cat([states[:, 0], states.take_along_dim(lengths[:, None, None], 1)[:, 0]], 1)
        hidden, memory = self.start(ends)[None].chunk(2, 2)
        return hidden.tanh(), memory.contiguous()

    def _write(
        self, before: Tensor, memory: Memory, states: Tensor, lengths: Tensor
    ) -> tuple[Tensor, Memory]:
        """(batch, steps, symbols): the logits after each of the (batch, steps) symbols `before`."""
        read, memory = self.writer(self.symbol_vectors(before), memory)
        if self.query is not None:
            visible = torch.arange(states.shape[1], device=self.device) <= lengths[:, None, None]
            attend = nn.functional.scaled_dot_product_attention
            read = torch.cat([read, attend(self.query(read), states, states, visible, scale=1)], 2)
        return self.choose(read), memory

    def _batch(self, sentences: Sequence[Words], golds: Sequence[Sentence]) -> Batch:
        rows = [self.task.kind.transitions.derivation(first_tree(gold.targets)) for gold in golds]
        numbers = [torch.tensor([self.numbers.get(a, UNSCORED) for a in row]) for row in rows]
        symbols = nn.utils.rnn.pad_sequence(numbers, True, UNSCORED).to(self.device)
        return Batch(self.encode(sentences), self._lengths(sentences), symbols)

    def _lengths(self, sentences: Sequence[Words]) -> Tensor:
        return torch.tensor(list(map(len, sentences)), device=self.device)

    def prepare(self, sentences: Sequence[Sentence]) -> Batch:
        return self._batch([sentence.words for sentence in sentences], sentences)

    def _gold_logits(self, batch: Batch) -> Tensor:
        states = self.encoder(batch.words).states
        before = nn.functional.pad(batch.symbols[:, :-1], (1, 0)).clamp(min=0)
        memory = self._first_memory(states, batch.lengths)
        return self._write(before, memory, states, batch.lengths)[0]

    def log_likelihood(self, batch: Batch) -> Tensor:
        return -label_loss(self._gold_logits(batch), batch.symbols)

    def decisions(self, sentence: Sentence, words: Words) -> list[Tensor]:
        """All the scores at every position, since each is made with the whole sentence in view."""
        return [self._gold_logits(self._batch([words], [sentence]))] * len(words)

    def predict(
        self, sentences: Sequence[Words], readout: Readout = DEFAULT_READOUT
    ) -> list[Prediction]:
        states, lengths = self.encoder(self.encode(sentences)).states, self._lengths(sentences)
        memory, last = self._first_memory(states, lengths), torch.zeros_like(lengths)[:, None]
        written: list[Tensor] = []
        finished = torch.zeros_like(last, dtype=torch.bool)
        while not finished.all() and len(written) < _longest_output(int(lengths.max())):
            logits, memory = self._write(last, memory, states, lengths)
            written.append(last := logits.float().argmax(2))
            finished |= last == self.numbers[FINISH]
        return list(map(self._read, sentences, torch.cat(written, 1).tolist()))

    def _read(self, words: Words, symbols: list[int]) -> Prediction:
        actions = [self.actions[number] for number in symbols[: _longest_output(len(words))]]
        if FINISH in actions:
            derivation = actions[: actions.index(FINISH) + 1]
            with suppress(IllegalActionError):
                return Prediction(self.task.kind.transitions.run(derivation, words))
        return Prediction(Tree(UNLABELLED, map(as_tree, words)), decided=False)


def _longest_output(words: int) -> int:
    return _SYMBOLS_A_WORD * words + _MORE_SYMBOLS
