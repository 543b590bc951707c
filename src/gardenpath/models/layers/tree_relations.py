"""How each word and each earlier step relates to a parser's partial tree at one step."""

from typing import NamedTuple

import torch
from torch import Tensor

from gardenpath.parsing.machine import Cell, State

# The cells that a step is related to: the top three, two open phrases, and two children of the top.
RELATED = 7
TREE_RELATIONS = (
    1 + 2 * RELATED
)  # none; or one of those cells' first word, or the step that made it
_BEHIND, _AHEAD, _STEPS_BACK = 3, 4, 3  # further offsets count as these
OFFSETS = _BEHIND + 1 + _AHEAD + _STEPS_BACK + 1


class Node(NamedTuple):
    """A stack cell, with the step whose input is the action that pushed it."""

    cell: Cell | None = None
    step: int = 0
    start: int = 0
    end: int = 0
    below: "Node | None" = None
    enclosing: "Node | None" = None  # the nearest open phrase below
    children: tuple["Node", ...] = ()


def pushed(before: Node | None, state: State) -> Node:
    """The node of a state's top cell, from that of the state before, if there is one."""
    if before is None or state.top is None:
        return Node()
    below, children = before, []
    while below.cell is not state.top.below and below.below:
        children += [below] if below.cell and below.cell.trees else []
        below = below.below
    enclosing = below if below.cell and not below.cell.trees else below.enclosing
    step = before.step + 1
    return Node(state.top, step, below.end, state.shifted, below, enclosing, tuple(children[::-1]))


def marks(top: Node) -> list[tuple[int, int]]:
    """Of each related cell, its first word and its step; or -1 for both."""
    second, inner = top.below, top.enclosing
    first, last = (top.children[0], top.children[-1]) if top.children else (None, None)
    # Where one word or step has several relations, the later stands.
    nodes = first, last, second and second.below, inner and inner.enclosing, inner, second, top
    return [(node.start, node.step) if node and node.cell else (-1, -1) for node in nodes]


def relations(
    marked: Tensor | None, positions: Tensor, steps: Tensor, shape: tuple[int, int]
) -> Tensor:
    """(..., words + steps): each key's offset and tree relation, as one number.

    `marked` is (..., RELATED, 2); `positions` and `steps` are (...,); `shape` counts the keys.
    """
    words, earlier = (torch.arange(count, device=steps.device) for count in shape)
    to_words = (words - positions[..., None]).clamp(-_BEHIND, _AHEAD) + _BEHIND
    to_steps = (steps[..., None] - earlier).clamp(0, _STEPS_BACK) + _BEHIND + 1 + _AHEAD
    offsets = torch.cat([to_words, to_steps], -1)
    tree = torch.zeros_like(offsets)
    for index, pair in enumerate(() if marked is None else marked.unbind(-2)):
        start, step = pair[..., :1], pair[..., 1:]
        tree[..., : shape[0]].masked_fill_(words == start, 1 + index)
        tree[..., shape[0] :].masked_fill_(earlier == step, 1 + RELATED + index)
    return offsets * TREE_RELATIONS + tree
