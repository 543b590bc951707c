"""Dependency parsers that keep a vector with each cell of the stack, made from earlier ones."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from gardenpath.models.bases.action_choice import Steps
from gardenpath.models.bases.arc_head import ArcHead, ArcPlan
from gardenpath.models.decoding.beam_search import Choice, History, Scorer
from gardenpath.models.interface import Encoder, Task
from gardenpath.parsing.stack import Cell


class Links(NamedTuple):
    """What a new top cell's memory is made from. Each has a row for each stack."""

    features: Tensor
    action: Tensor  # that pushed it
    previous: Tensor  # the memory of the step before
    below: Tensor  # that of the cell under it
    joined: Tensor  # that of the lower of two cells that it joins; else zeros


class RecurrentArcHead(ArcHead):
    """A subclass sets `memory_size` and defines `remember`. A memory starts with the state."""

    memory_size: int

    def state_of(self, memories: Tensor) -> Tensor:
        """What `decide` is given."""
        return memories[:, : self.settings.size]

    def remember(self, links: Links) -> Tensor:
        """(stacks, memory_size)."""
        raise NotImplementedError

    def plan(self, tops: Sequence[Cell]) -> ArcPlan:
        shapes = self.tensor([(top.depth, len(top.parts) > 1) for top in tops])
        return super().plan(tops)._replace(own=shapes)

    def gold_choices(self, batch: Steps, views: Any) -> Choice:
        """All sentences take their steps together, each with a stack of memories by depth."""
        features = self.features(views, batch.owner, batch.position, batch.plan)
        # Longest first, so that those still going at a step are the first few.
        lengths = batch.owner.bincount()
        ranks = lengths.argsort(descending=True, stable=True).argsort()
        order = (batch.step * len(lengths) + ranks[batch.owner]).argsort()
        counts = batch.step.bincount().tolist()
        depths, joins = batch.plan.own[order, :2].unbind(1)
        columns = features[order], batch.previous[batch.owner, batch.step][order], depths, joins
        stacks = features.new_zeros(len(lengths), int(depths.max()) + 2, self.memory_size)
        memory, memories = stacks[:, 0], []
        sentences = torch.arange(len(lengths), device=self.device)
        for inputs, action, depth, joins in zip(*(c.split(counts) for c in columns), strict=True):
            rows, stacks = sentences[: len(inputs)], stacks[: len(inputs)]
            # Depth d is kept at d + 1, above a row of zeros.
            below, joined = stacks[rows, torch.stack([depth, (depth + 1) * joins])]
            memory = self.remember(Links(inputs, action, memory[: len(inputs)], below, joined))
            stacks = stacks.index_put((rows, depth + 1), memory)
            memories.append(self.state_of(memory))
        return self.decide(torch.cat(memories)[order.argsort()])

    def scorer(self, views: Any) -> Scorer:
        zeros = self.project.weight.new_zeros(self.memory_size)

        def choose(histories: Sequence[History], owners: Tensor, positions: Tensor) -> Choice:
            tops = [history.state.top for history in histories]
            stacks = [history.memory or (zeros,) for history in histories]
            pairs = list(zip(stacks, tops, strict=True))
            links = Links(
                self.features(views, owners, positions, self.plan(tops)),
                self.tensor([history.last_action for history in histories]),
                torch.stack([stack[-1] for stack in stacks]),
                torch.stack([stack[top.depth] for stack, top in pairs]),
                torch.stack(
                    [s[top.depth + 1] if len(top.parts) > 1 else zeros for s, top in pairs]
                ),
            )
            memories = self.remember(links)
            for history, (stack, top), memory in zip(histories, pairs, memories, strict=True):
                history.memory = (*stack[: top.depth + 1], memory)
            return self.decide(self.state_of(memories))

        return choose


class LinkedArcHead(RecurrentArcHead):
    """States linked along the structure, as in Titov & Henderson 2007.

    A state reads the one before it, the last at which the word below the top was on top, and
    after an arc the last at which its left word was.
    """

    def __init__(self, settings: Any, encoder: Encoder, task: Task) -> None:
        super().__init__(settings, encoder, task)
        self.memory_size = settings.size
        self.links = nn.Linear(3 * settings.size, settings.size, bias=False)
        self.last_actions = nn.Embedding(len(self.actions), settings.size)
        nn.init.normal_(self.last_actions.weight, std=0.1)

    def remember(self, links: Links) -> Tensor:
        linked = torch.cat([links.previous, links.below, links.joined], 1).tanh()
        summed: Tensor = links.features + self.last_actions(links.action) + self.links(linked)
        return summed
