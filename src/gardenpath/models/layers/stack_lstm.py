"""The stack LSTM and the composition of the RNNG (Dyer et al. 2016), over many stacks at once.

A cell's vector depends on its parts, and its summary on the cell below it. So the cells of any
set of stacks can be computed level by level, in a few large batches.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor, nn

from gardenpath.models.layers.lstms import Memory
from gardenpath.models.layers.trie_lstm import Node, Trie, TriePlan, Weights, activate, run_trie
from gardenpath.parsing.stack import BOTTOM, Cell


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

    def over_trie(self, vectors: Tensor, plan: TriePlan) -> Tensor:
        layers = [list(cell.parameters()) for cell in self.cells]
        initial = [(layer[:, 0], layer[:, 1]) for layer in self.empty.unbind(1)]
        return run_trie(layers, initial, vectors, plan)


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

    def over_levels(self, vectors: Tensor, levels: Sequence[tuple[TriePlan, TriePlan]]) -> Tensor:
        """`vectors`, followed by the phrases of each level in turn."""
        lstms = [lstm.all_weights for lstm in (self.rightwards, self.leftwards)]
        starts = [self._after_labels(layers) for layers in lstms]
        for plans in levels:
            sides = zip(lstms, starts, plans, strict=True)
            ends = [run_trie(layers, start, vectors, plan) for layers, start, plan in sides]
            vectors = torch.cat([vectors, torch.relu(self.output(torch.cat(ends, 1)))])
        return vectors

    def _after_labels(self, layers: Sequence[Weights]) -> list[Memory]:
        vectors: Tensor = self.labels.weight
        states = []
        for inward, _, inward_bias, recurrent_bias in layers:
            gates = nn.functional.linear(vectors, inward, inward_bias + recurrent_bias)
            vectors, memory = activate(gates, torch.zeros_like(vectors))
            states.append((vectors, memory))
        return states


class Plan(NamedTuple):
    """The order in which to compute a set of stacks; it does not depend on the weights."""

    tokens: Tensor  # of the cells without parts; composed cells take the rows after them
    compositions: list[tuple[TriePlan, TriePlan]]  # by height: rightwards and leftwards
    stacks: TriePlan


class StackLSTM(nn.Module):
    def __init__(
        self, size: int, layers: int, composition_layers: int, tokens: int, labels: int
    ) -> None:
        super().__init__()
        self.tokens = nn.Embedding(tokens, size)
        self.compose = Composition(size, composition_layers, labels)
        self.push = StepLSTM(size, layers)

    def forward(self, plan: Plan) -> Tensor:
        """(stacks, size): the summary of each stack in the plan."""
        vectors = self.compose.over_levels(self.tokens(plan.tokens), plan.compositions)
        return self.push.over_trie(vectors, plan.stacks)

    def plan(self, tops: Sequence[Cell], symbol: Callable[[Cell], int]) -> Plan:
        """Order the work on `tops`, the successive stacks of whole derivations.

        Equal phrases and equal stacks, within or across sentences, are computed once.
        """
        device, cells = self.tokens.weight.device, [top for top in tops if top is not BOTTOM]
        # A phrase is known by its height and its place among those of that height.
        levels: dict[int, dict[tuple[int, tuple[Node, ...]], int]] = defaultdict(dict, {0: {}})
        phrases: dict[Cell, Node] = {}
        for cell in cells:
            parts = tuple(phrases[part] for part in cell.parts)
            height = max(parts)[0] + 1 if parts else 0
            level = levels[height]
            phrases[cell] = height, level.setdefault((symbol(cell), parts), len(level))
        starts = list(accumulate(map(len, levels.values()), initial=0))

        def row(phrase: Node) -> int:
            return starts[phrase[0]] + phrase[1]

        def composition(height: int, direction: int) -> TriePlan:
            trie = Trie(self.compose.labels.num_embeddings)
            ends = [
                reduce(trie.child, map(row, parts[::direction]), (0, label))
                for label, parts in levels[height]
            ]
            return trie.plan(ends, device)

        stacks = Trie(1)
        nodes: dict[Cell, Node] = {BOTTOM: (0, 0)}
        for cell in cells:
            nodes[cell] = stacks.child(nodes[cell.below], row(phrases[cell]))
        return Plan(
            torch.tensor([token for token, _ in levels[0]], dtype=torch.long, device=device),
            [(composition(height, 1), composition(height, -1)) for height in levels if height],
            stacks.plan([nodes[top] for top in tops], device),
        )
