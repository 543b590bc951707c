"""Attention that is told the arcs so far.

At each step one layer attends to the visible words, so any lookahead will do. With `relations`,
each word's arc to the top two words of the stack, or to the next word, is added to its key and
value. `arc-transformer` is nearer to Mohammadshahi & Henderson 2019.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from gardenpath.models.bases.arc_head import ArcHead, ArcOptions, ArcPlan
from gardenpath.models.decoding.beam_search import Choice
from gardenpath.models.interface import Encoder, Task
from gardenpath.models.layers.perceptron import state_size
from gardenpath.parsing.arc_system import node_of
from gardenpath.parsing.stack import Cell

# A word's relation to the configuration. Those of the dependents follow, by side and label.
_UNREAD, _NEXT, _READ, _TOP, _SECOND, _FIRST_DEPENDENT = range(6)
_SIDES = 5  # left and right of the top two words, and left of w[t]


class _Views(NamedTuple):
    by_slot: Tensor
    keys: Tensor  # (batch, heads, positions, head size)
    values: Tensor
    lengths: Tensor


class ArcAttention(ArcHead):
    class Settings(ArcOptions):
        dependents: bool = False
        relations: bool = True  # whether those relations include the arcs
        heads: PositiveInt = 4
        head_size: PositiveInt = 24

    def __init__(self, settings: Settings, encoder: Encoder, task: Task) -> None:
        super().__init__(settings, encoder, task)
        width, relations = settings.heads * settings.head_size, _FIRST_DEPENDENT
        relations += _SIDES * len(self.names.arcs) if settings.relations else 0
        self.query = nn.Linear(settings.size, width)
        self.key_and_value = nn.Linear(state_size(encoder), 2 * width)
        shape = settings.heads, relations, settings.head_size
        self.relation_keys = nn.Parameter(torch.randn(shape))
        self.relation_values = nn.Parameter(torch.randn(shape))
        self.output = nn.Linear(width, settings.size)

    def plan(self, tops: Sequence[Cell]) -> ArcPlan:
        """Its own part is (stacks, positions so far): each word's relation."""
        labels = self.names.arcs
        table = np.full((len(tops), max(top.end for top in tops) + 2), _UNREAD, np.int16)
        for row, top in zip(table, tops, strict=True):  # by word, where 0 is none
            first, second = node_of(top), node_of(top.below)
            row[: top.end + 1] = _READ
            row[top.end + 1], row[first.word], row[second.word] = _NEXT, _TOP, _SECOND
            sides = first.left, first.right, second.left, second.right, first.waiting
            for side, nodes in enumerate(sides if self.settings.relations else ()):
                for node in nodes:
                    row[node.word] = _FIRST_DEPENDENT + _SIDES * labels.get(node.label, 0) + side
        return super().plan(tops)._replace(own=torch.from_numpy(table[:, 1:]).to(self.device))

    def views(self, states: Tensor, lengths: Tensor) -> _Views:
        by_slot = super().views(states, lengths)
        split = self.key_and_value(states).unflatten(2, (2, self.settings.heads, -1))
        keys, values = split.permute(2, 0, 3, 1, 4)
        return _Views(by_slot, keys, values, lengths)

    def choice(self, views: _Views, owners: Tensor, positions: Tensor, plan: ArcPlan) -> Choice:
        """`owners` never falls, so each sentence's stacks can attend in one matrix product."""
        owners = owners.contiguous()
        features = self.features(views.by_slot, owners, positions, plan)
        sentences, heads, width, size = views.keys.shape
        places = torch.arange(len(owners), device=self.device) - torch.searchsorted(owners, owners)

        def times(rows: Tensor, matrices: Tensor) -> Tensor:
            """(stacks, heads, a) and (sentences, heads, a, b) to (stacks, heads, b)."""
            table = rows.new_zeros(sentences, int(places.max()) + 1, *rows.shape[1:])
            table = table.index_put((owners, places), rows)
            return (table.transpose(1, 2) @ matrices).transpose(1, 2)[owners, places]

        relations = nn.functional.pad(
            plan.own.long(), (0, width - plan.own.shape[1]), value=_UNREAD
        )
        relations = relations[:, None].expand(-1, heads, -1)
        queries = self.query(features.relu()).unflatten(1, (heads, size)) / size**0.5
        by_relation = torch.einsum("shd,hrd->shr", queries, self.relation_keys)
        scores = times(queries, views.keys.mT) + by_relation.gather(2, relations)
        # The state at w[t] has seen all that a bounded lookahead allows.
        last = views.lengths[owners] if self.encoder.context.lookahead is None else positions
        hidden = torch.arange(width, device=self.device) > last[:, None]
        weights = scores.masked_fill(hidden[:, None], -torch.inf).softmax(2)
        shares = torch.zeros_like(by_relation).scatter_add(2, relations, weights)
        attended = times(weights, views.values)
        attended = attended + torch.einsum("shr,hrd->shd", shares, self.relation_values)
        return self.decide(features + self.output(attended.flatten(1)))
