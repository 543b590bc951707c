"""The stack LSTM and the composition of the RNNG (Dyer et al. 2016), over many stacks at once.

A cell's vector depends on its parts, and its summary on the cell below it. So the cells of any
set of stacks can be computed level by level, in a few large batches.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import torch
from torch import Tensor, nn

from gardenpath.parsing.machine import Cell


class StepLSTM(nn.Module):
    """A multi-layer LSTM, one step at a time. Its state is (batch, layers, 2, size)."""

    def __init__(self, size: int, layers: int) -> None:
        super().__init__()
        self.cells = nn.ModuleList(nn.LSTMCell(size, size) for _ in range(layers))
        self.empty = nn.Parameter(torch.zeros(1, layers, 2, size))

    def forward(self, vectors: Tensor, state: Tensor) -> Tensor:
        after = []
        for cell, layer in zip(self.cells, state.unbind(1), strict=True):
            vectors, memory = cell(vectors, layer.unbind(1))
            after += [vectors, memory]
        return torch.stack(after, 1).view_as(state)

    @staticmethod
    def output(state: Tensor) -> Tensor:
        return state[:, -1, 0]


class Composition(nn.Module):
    """Two LSTMs read the label and then the children, in opposite orders."""

    def __init__(self, size: int, layers: int, labels: int) -> None:
        super().__init__()
        self.labels = nn.Embedding(labels, size)
        self.rightwards = nn.LSTM(size, size, layers, batch_first=True)
        self.leftwards = nn.LSTM(size, size, layers, batch_first=True)
        self.output = nn.Linear(2 * size, size)

    def forward(self, labels: Tensor, children: Tensor) -> Tensor:
        """(phrases,) and (phrases, children, size) to (phrases, size)."""
        label = self.labels(labels)[:, None]
        rightwards = self.rightwards(torch.cat([label, children], 1))[0][:, -1]
        leftwards = self.leftwards(torch.cat([label, children.flip(1)], 1))[0][:, -1]
        return torch.relu(self.output(torch.cat([rightwards, leftwards], 1)))


@dataclass(frozen=True)
class Plan:
    """The order in which to compute a set of stacks; it does not depend on the weights."""

    tokens: Tensor  # of the cells without parts; composed cells take the rows after them
    compositions: list[tuple[Tensor, Tensor]]  # labels, and the rows of their children
    pushed: Tensor  # the rows of the stack cells, by depth
    below: list[Tensor]  # by depth: each cell's place in the depth before
    tops: Tensor  # of each stack asked for: 0 if empty, else 1 + its place in `pushed`


def plan_stacks(
    tops: Sequence[Cell | None],
    token: Callable[[Cell], int],
    label: Callable[[Cell], int],
    device: torch.device,
) -> Plan:
    """`tops` are the successive stacks of whole derivations, so each cell comes after its own."""

    def tensor(values: Iterable[object]) -> Tensor:
        return torch.tensor(list(values), dtype=torch.long, device=device)

    # Equal phrases and equal stacks, within or across sentences, are computed once.
    phrases: dict[tuple[int, ...], int] = {}
    stacks: dict[tuple[int, int], int] = {}
    heights: list[int] = []
    depths = [0]
    phrase_of: dict[Cell, int] = {}
    stack_of: dict[Cell | None, int] = {None: 0}
    for cell in filter(None, tops):
        parts = [phrase_of[part] for part in cell.parts]
        key = (label(cell) if parts else token(cell), *parts)
        phrase_of[cell] = phrases.setdefault(key, len(phrases))
        if len(phrases) > len(heights):
            heights.append(max((heights[part] + 1 for part in parts), default=0))
        stack_of[cell] = stacks.setdefault((stack_of[cell.below], phrase_of[cell]), len(stacks) + 1)
        if len(stacks) == len(depths):
            depths.append(cell.depth)

    def level(key: tuple[int, ...]) -> tuple[int, int]:
        return heights[phrases[key]], len(key)

    ordered = sorted(phrases, key=level)
    row = {phrases[key]: index for index, key in enumerate(ordered)}
    levels = [list(keys) for _, keys in groupby(ordered, level)] or [[]]
    pushes = sorted(stacks, key=lambda key: depths[stacks[key]])
    rank = {0: 0} | {stacks[key]: index for index, key in enumerate(pushes, 1)}
    floors = [list(keys) for _, keys in groupby(pushes, lambda key: depths[stacks[key]])]
    place = {0: 0} | {stacks[key]: index for keys in floors for index, key in enumerate(keys)}
    return Plan(
        tensor(key[0] for key in levels[0]),
        [
            (tensor(key[0] for key in keys), tensor([row[part] for part in k[1:]] for k in keys))
            for keys in levels[1:]
        ],
        tensor(row[phrase] for _, phrase in pushes),
        [tensor(place[under] for under, _ in keys) for keys in floors],
        tensor(rank[stack_of[top]] for top in tops),
    )


class StackLSTM(nn.Module):
    def __init__(self, size: int, layers: int, tokens: int, labels: int) -> None:
        super().__init__()
        self.tokens = nn.Embedding(tokens, size)
        self.compose = Composition(size, layers, labels)
        self.push = StepLSTM(size, layers)

    def forward(self, plan: Plan) -> Tensor:
        """(stacks, size): the summary of each stack in the plan."""
        vectors = self.tokens(plan.tokens)
        for labels, children in plan.compositions:
            composed = self.compose(labels, nn.functional.embedding(children, vectors))
            vectors = torch.cat([vectors, composed])
        state: Tensor = self.push.empty
        summaries = [StepLSTM.output(state)]
        floors = vectors.index_select(0, plan.pushed).split([len(floor) for floor in plan.below])
        for pushed, below in zip(floors, plan.below, strict=False):
            state = self.push(pushed, state.index_select(0, below))
            summaries.append(StepLSTM.output(state))
        return torch.cat(summaries).index_select(0, plan.tops)
