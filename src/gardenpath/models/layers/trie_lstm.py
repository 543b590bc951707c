"""An LSTM over many sequences that share prefixes and inputs, with no product computed twice."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import linear

from gardenpath.models.layers.lstms import Memory

Weights = Sequence[Tensor]  # of one layer, in torch's order: input, recurrent, and their biases
Node = tuple[int, int]  # a depth, and a place among the nodes of that depth


class Floor(NamedTuple):
    """The nodes at one depth."""

    parents: Tensor  # the places, in the floor before, of the nodes that have children
    branches: Tensor  # of each node: its parent's place in `parents`


class TriePlan(NamedTuple):
    inputs: Tensor  # the distinct rows that are read
    reads: Tensor  # of each node, floor by floor: its input's place in `inputs`
    floors: list[Floor]
    wanted: Tensor  # places among the initial states, followed by the nodes


class Trie:
    """Sequences of input rows. Depth 0 holds the initial states that they start from."""

    def __init__(self, initial_states: int) -> None:
        self._initial_states = initial_states
        self._floors: list[dict[tuple[int, int], int]] = []

    def child(self, node: Node, row: int) -> Node:
        """The state after reading this row of the inputs."""
        depth, place = node
        if depth == len(self._floors):
            self._floors.append({})
        floor = self._floors[depth]
        return depth + 1, floor.setdefault((place, row), len(floor))

    def plan(self, wanted: Iterable[Node], device: torch.device) -> TriePlan:
        def tensor(values: Iterable[int]) -> Tensor:
            return torch.tensor(list(values), dtype=torch.long, device=device)

        def distinct(values: list[int]) -> tuple[Tensor, Tensor]:
            places = {value: place for place, value in enumerate(dict.fromkeys(values))}
            return tensor(places), tensor(places[value] for value in values)

        starts = [0, *accumulate(map(len, self._floors), initial=self._initial_states)]
        return TriePlan(
            *distinct([row for floor in self._floors for _, row in floor]),
            [Floor(*distinct([parent for parent, _ in floor])) for floor in self._floors],
            tensor(starts[depth] + place for depth, place in wanted),
        )


def activate(gates: Tensor, memory: Tensor) -> Memory:
    write, keep, candidate, show = gates.chunk(4, 1)
    memory = torch.addcmul(keep.sigmoid() * memory, write.sigmoid(), candidate.tanh())
    return show.sigmoid() * memory.tanh(), memory


def run_trie(
    layers: Sequence[Weights], initial: Sequence[Memory], vectors: Tensor, plan: TriePlan
) -> Tensor:
    """(wanted, size): the top layer's outputs. `vectors` is (rows, size)."""
    if not plan.floors:
        return initial[-1][0].index_select(0, plan.wanted)
    sizes = [len(floor.branches) for floor in plan.floors]
    vectors = vectors.index_select(0, plan.inputs)
    for number, (weights, (output, memory)) in enumerate(zip(layers, initial, strict=True)):
        inward, recurrent, inward_bias, recurrent_bias = weights
        driven = linear(vectors, inward, inward_bias + recurrent_bias)
        driven = driven if number else driven.index_select(0, plan.reads)
        first, outputs = output, []
        for gates, (parents, branches) in zip(driven.split(sizes), plan.floors, strict=True):
            output, memory = output.index_select(0, parents), memory.index_select(0, parents)
            if len(branches) == len(parents):  # one child each
                gates = torch.addmm(gates, output, recurrent.T)
            else:
                gates = gates + linear(output, recurrent).index_select(0, branches)
                memory = memory.index_select(0, branches)
            output, memory = activate(gates, memory)
            outputs.append(output)
        vectors = torch.cat([first, *outputs] if number + 1 == len(layers) else outputs)
    return vectors.index_select(0, plan.wanted)
