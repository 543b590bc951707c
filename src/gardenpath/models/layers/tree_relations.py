"""How each word and each earlier step relates to a parser's partial tree at one step."""

import torch
from torch import Tensor

from gardenpath.parsing.stack import BOTTOM, Cell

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
