"""Stack LSTMs with composed subtrees.

It is after Dyer et al. 2015, for arc-standard only. One LSTM reads the stack's subtrees, and
another the actions. With `buffer`, which needs full context, a third reads the words still to
come, from the last one back. With `composition`, an arc composes its head's vector with its
dependent's. Without it, the head's word stands for the subtree.

Unlike theirs (clab/lstm-parser), each LSTM has one layer, the decision also reads the top three
words and the next one directly, and there is no SWAP action and no pretrained word vector.
"""

from typing import Any

import torch
from torch import Tensor, nn

from gardenpath.models.bases.arc_head import ArcOptions, ArcPlan
from gardenpath.models.bases.arc_recurrence import Links, RecurrentArcHead
from gardenpath.models.interface import Encoder, Task
from gardenpath.models.layers.lstms import read_backwards, retentive_lstm
from gardenpath.models.layers.perceptron import state_size
from gardenpath.parsing.context import FULL
from gardenpath.parsing.kinds import ParserKind
from gardenpath.support.errors import InputError

_PARTS = 6  # of a memory: the state, the subtree's vector, and h and c of the two LSTMs


class ArcStack(RecurrentArcHead):
    class Settings(ArcOptions):
        dependents: bool = False
        composition: bool = True
        buffer: bool = False

    @classmethod
    def serves(cls, kind: ParserKind) -> bool:
        return kind.builds_dependencies and kind.transitions.joins_pairs

    def __init__(self, settings: Settings, encoder: Encoder, task: Task) -> None:
        if settings.buffer and encoder.context != FULL:
            cause = "the buffer's LSTM reads the whole sentence"
            raise InputError(f"{cause}: set buffer to false, or lookaheads to [inf]")
        super().__init__(settings, encoder, task)
        size = settings.size
        self.memory_size = _PARTS * size
        self.leaf = nn.Linear(state_size(encoder), size)
        self.action_vectors = nn.Embedding(len(self.actions), size)
        self.stack, self.history = nn.LSTMCell(size, size), nn.LSTMCell(size, size)
        self.mix = nn.Linear(2 * size, size)
        if settings.composition:
            self.compose = nn.Linear(3 * size, size)
        if settings.buffer:
            self.buffer, self.from_buffer = retentive_lstm(size), nn.Linear(size, size, bias=False)
        # By action: whether it makes an arc, and whether the top is that arc's head.
        roles = [
            (action.kind in ("LEFT", "RIGHT"), action.kind == "LEFT") for action in self.actions
        ]
        self.register_buffer("roles", torch.tensor(roles), persistent=False)

    def views(self, states: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Also each word's vector, where 0 is no word, and the buffer's part at each position."""
        leaves = self.leaf(nn.functional.pad(states, (0, 0, 1, 0))).tanh()
        ahead = torch.zeros_like(leaves[:, 1:])
        if self.settings.buffer:
            is_word = torch.arange(states.shape[1], device=self.device) < lengths[:, None]
            ahead = self.from_buffer(read_backwards(self.buffer, leaves[:, 1:], is_word))
        return super().views(states, lengths), leaves, ahead

    def features(self, views: Any, owners: Tensor, positions: Tensor, plan: ArcPlan) -> Tensor:
        """With the vector of the word on top after them."""
        by_slot, leaves, ahead = views
        features = super().features(by_slot, owners, positions, plan) + ahead[owners, positions]
        return torch.cat([features, leaves[owners, plan.slots[:, 0, 0]]], 1)

    def remember(self, links: Links) -> Tensor:
        features, subtree = links.features.chunk(2, 1)
        _, right, _, _, *history = links.previous.chunk(_PARTS, 1)
        _, _, *stack, _, _ = links.below.chunk(_PARTS, 1)
        action = self.action_vectors(links.action)
        if self.settings.composition:
            left = links.joined.chunk(_PARTS, 1)[1]
            is_arc, top_is_head = self.get_buffer("roles")[links.action].chunk(2, 1)
            head, dependent = right.where(top_is_head, left), left.where(top_is_head, right)
            composed = self.compose(torch.cat([head, dependent, action], 1)).tanh()
            subtree = composed.where(is_arc, subtree)
        stack, history = self.stack(subtree, tuple(stack)), self.history(action, tuple(history))
        state = features + self.mix(torch.cat([stack[0], history[0]], 1))
        return torch.cat([state, subtree, *stack, *history], 1)
