"""From trees to the actions that build them, in the three transition systems."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from gardenpath.parsing.kinds import ParserKind
from gardenpath.trees.transforms import UNLABELLED
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import without_empty_nodes

Child = TypeVar("Child")


class Action(NamedTuple):
    """NT, SHIFT, REDUCE or FINISH; labelled shift-reduce adds UNARY, and PARTIAL to binarise."""

    kind: str
    label: str = ""

    def __str__(self) -> str:
        return f"{self.kind}({self.label})" if self.label else self.kind


SHIFT, REDUCE, FINISH = Action("SHIFT"), Action("REDUCE"), Action("FINISH")
_BLOCK_ENDS = ("SHIFT", "FINISH")
_OPEN = Action("NT", UNLABELLED)

Block = tuple[Action, ...]  # the actions of one position: up to its SHIFT, or to FINISH


def expand(kind: ParserKind, label: str, children: Sequence[Child]) -> list[Action | Child]:
    """One phrase's actions, with its non-empty children standing in for theirs."""
    if not children or (len(children) == 1 and not kind.labelled):
        return list(children)
    first, *rest = children
    joins, system, left = len(rest), kind.system, kind.binarise == "left"
    if system == "shift-reduce":
        if not rest:
            return [first, Action("UNARY", label)]
        last = Action("REDUCE", label) if kind.labelled else REDUCE
        reduces = [Action("PARTIAL", label) if kind.labelled else REDUCE] * (joins - 1) + [last]
        return (
            [first, *_flatten(zip(rest, reduces, strict=True))] if left else [*children, *reduces]
        )
    if kind.labelled:
        head = [Action("NT", label), first]
        return [*(head if system == "top-down" else head[::-1]), *rest, REDUCE]  # type: ignore[list-item]
    if left and system == "top-down":
        return [*[_OPEN] * joins, first, *_flatten((child, REDUCE) for child in rest)]
    if left:
        return [first, *_flatten((_OPEN, child, REDUCE) for child in rest)]
    heads = ((_OPEN, c) if system == "top-down" else (c, _OPEN) for c in children[:-1])
    return [*_flatten(heads), children[-1], *[REDUCE] * joins]


def _flatten(groups: Iterable[Iterable[Action | Child]]) -> list[Action | Child]:
    return [part for group in groups for part in group]


def phrase_actions(kind: ParserKind, tree: Tree) -> list[Action]:
    """The actions that build a tree, less FINISH. Preterminals and empty nodes take none."""
    labelled, actions = kind.labelled, []
    templates: dict[tuple[str, int], list[Action | int]] = {}  # last step first
    pending: list[Action | Tree | str] = [tree]
    while pending:
        part = pending.pop()
        if not isinstance(part, Tree):
            actions.append(SHIFT if isinstance(part, str) else part)
            continue
        children = part.children
        if len(children) == 1 and isinstance(children[0], str):
            actions.append(SHIFT)
        elif children:
            key = (part.label if labelled else "", len(children))
            if key not in templates:
                templates[key] = expand(kind, part.label, range(len(children)))[::-1]
            for step in templates[key]:
                pending.append(children[step] if isinstance(step, int) else step)
        else:
            pruned = without_empty_nodes(tree)
            return phrase_actions(kind, pruned) if pruned else []
    return actions


def derivation(kind: ParserKind, tree: Tree) -> list[Action]:
    return [*phrase_actions(kind, tree), FINISH]


def ends_block(action: Action) -> bool:
    return action.kind in _BLOCK_ENDS


def blocks(actions: Iterable[Action]) -> list[Block]:
    """A derivation cut by position: n blocks that end in SHIFT, and one that ends in FINISH."""
    found: list[Block] = []
    block: list[Action] = []
    for action in actions:
        block.append(action)
        if action.kind in _BLOCK_ENDS:
            found.append(tuple(block))
            block = []
    return found
