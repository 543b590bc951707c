"""A Transformer that is told the partial tree.

It is after Graph-to-Graph (Mohammadshahi & Henderson 2019). Each step attends to the words and
to the steps so far, which stand for the tree's nodes. It is told which belong to the top three
cells, two open phrases and the top's first and last child. Without `relations` it knows only
offsets. It needs full context, and `size` must be a multiple of `heads`.

Unlike theirs, it encodes the words once and not at every step, parses constituents, and has no
pretraining.
"""

from collections.abc import Sequence
from typing import Self

import torch
from pydantic import PositiveInt, model_validator
from torch import Tensor, nn

from gardenpath.models.bases.action_choice import ActionChooser, ChoiceOptions, Steps
from gardenpath.models.decoding.beam_search import Choice, History, Scorer
from gardenpath.models.interface import Encoder, Task
from gardenpath.models.layers.perceptron import state_size
from gardenpath.models.layers.relation_attention import RelationLayer, check_heads
from gardenpath.models.spec import Rate
from gardenpath.parsing.context import FULL
from gardenpath.parsing.stack import BOTTOM, Cell
from gardenpath.support.errors import InputError

# The cells that a step is related to: the top three, two open phrases, and two children of the top.
RELATED = 7
# No relation; or being the first word of one of those cells, or the step that made it.
TREE_RELATIONS = 1 + 2 * RELATED
_BEHIND, _AHEAD, _STEPS_BACK = 3, 4, 3  # further offsets count as these
OFFSETS = _BEHIND + 1 + _AHEAD + _STEPS_BACK + 1


def marks(top: Cell) -> list[tuple[int, int]]:
    """Of each related cell, its first word and the step that reads its action; or -1 for both."""
    second, inner = top.below, top.enclosing
    first, last = (top.parts[0], top.parts[-1]) if top.parts else (BOTTOM, BOTTOM)
    # Where one word or step has several relations, the later stands.
    cells = first, last, second.below, inner.enclosing, inner, second, top
    return [(-1, -1) if cell is BOTTOM else (cell.start, cell.step) for cell in cells]


class Graph(ActionChooser):
    class Settings(ChoiceOptions):
        size: PositiveInt = 128
        layers: PositiveInt = 2
        heads: PositiveInt = 4
        dropout: Rate = 0.1
        relations: bool = True  # without them, attention knows only offsets

        @model_validator(mode="after")
        def _fits(self) -> Self:
            check_heads(self.size, self.heads)
            return self

    def __init__(self, settings: Settings, encoder: Encoder, task: Task) -> None:
        if encoder.context != FULL or encoder.reads_spelling:
            cause = "this head attends to every word, and needs an encoder such as transformer"
            raise InputError(f"{cause}: its lookaheads must be [inf]")
        super().__init__(settings, encoder, task)
        size = settings.size
        self.project = nn.Linear(state_size(encoder), size)
        self.action_vectors = nn.Embedding(len(self.actions), size)
        shape = size, settings.heads, settings.dropout, OFFSETS, TREE_RELATIONS
        self.layers = nn.ModuleList(RelationLayer(*shape) for _ in range(settings.layers))
        self.choose = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, len(self.actions)))

    def views(self, states: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """The words' vectors, and which of them are words or the end symbol."""
        places = torch.arange(states.shape[1], device=self.device)
        return self.project(states), places <= lengths[:, None]

    def _links(
        self, marked: Tensor, positions: Tensor, steps: Tensor, is_word: Tensor
    ) -> tuple[Tensor, Tensor]:
        """What `RelationLayer` needs: each key's relation, and whether it is visible.

        Both are (batch, queries, words + steps). `marked` is (batch, queries, RELATED, 2).
        """
        length = is_word.shape[1]
        words = torch.arange(length, device=self.device)
        earlier = torch.arange(int(steps.max()) + 1, device=self.device)
        to_words = (words - positions[..., None]).clamp(-_BEHIND, _AHEAD) + _BEHIND
        to_steps = (steps[..., None] - earlier).clamp(0, _STEPS_BACK) + _BEHIND + 1 + _AHEAD
        offsets = torch.cat([to_words, to_steps], 2)
        tree = torch.zeros_like(offsets)
        for index, pair in enumerate(marked.unbind(2) if self.settings.relations else ()):
            start, step = pair[..., :1], pair[..., 1:]
            tree[..., :length].masked_fill_(words == start, 1 + index)
            tree[..., length:].masked_fill_(earlier == step, 1 + RELATED + index)
        visible = [is_word[:, None].expand(-1, steps.shape[1], -1), earlier <= steps[..., None]]
        return offsets * TREE_RELATIONS + tree, torch.cat(visible, 2)

    def plan(self, tops: Sequence[Cell]) -> Tensor:
        return self.tensor([marks(top) for top in tops])

    def gold_choices(self, batch: Steps, views: tuple[Tensor, Tensor]) -> Choice:
        at, shape = (batch.owner, batch.step), batch.previous.shape
        marked = batch.plan.new_zeros(*shape, *batch.plan.shape[1:]).index_put(at, batch.plan)
        positions = torch.zeros_like(batch.previous).index_put(at, batch.position)
        steps = torch.arange(shape[1], device=self.device).expand(shape)
        words, is_word = views
        links = self._links(marked, positions, steps, is_word)
        upcoming = words.take_along_dim(positions[..., None], 1)
        states = self.action_vectors(batch.previous) + upcoming
        for layer in self.layers:
            assert isinstance(layer, RelationLayer)
            states = layer(states, layer.offer(torch.cat([words, states], 1)), *links)
        return Choice(states[at], self.choose(states[at]))

    def scorer(self, views: tuple[Tensor, Tensor]) -> Scorer:
        vectors, is_word = views
        layers = [layer for layer in self.layers if isinstance(layer, RelationLayer)]
        from_words = [layer.offer(vectors) for layer in layers]
        nothing = vectors.new_zeros(0, len(layers), 2 * self.settings.size)

        def choose(histories: Sequence[History], owners: Tensor, positions: Tensor) -> Choice:
            tops = [history.state.top for history in histories]
            steps, rows = self.tensor([top.step for top in tops]), torch.arange(len(tops))
            # A memory is (steps, layers, 2 * size): the keys and values of the steps so far.
            earlier = [nothing if h.memory is None else h.memory for h in histories]
            keys = nn.functional.pad(nn.utils.rnn.pad_sequence(earlier, True), (0, 0, 0, 0, 0, 1))
            marked = self.plan(tops)[:, None]
            links = self._links(marked, positions[:, None], steps[:, None], is_word[owners])
            last = self.tensor([history.last_action for history in histories])
            states = (self.action_vectors(last) + vectors[owners, positions])[:, None]
            for index, layer in enumerate(layers):
                keys[rows, steps, index] = layer.offer(states[:, 0])
                offered = torch.cat([from_words[index][owners], keys[:, :, index]], 1)
                states = layer(states, offered, *links)
            for history, top, row in zip(histories, tops, keys, strict=True):
                history.memory = row[: top.step + 1]
            return Choice(states[:, 0], self.choose(states[:, 0]))

        return choose
