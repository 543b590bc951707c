"""From trees to the actions that build them, in the three transition systems."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from gardenpath.parsing.kinds import ParserKind
from gardenpath.trees.transforms import UNLABELLED
from gardenpath.trees.tree import Tree

Child = TypeVar("Child")


class Action(NamedTuple):
    """NT, SHIFT, REDUCE or FINISH; labelled shift-reduce adds UNARY, and PARTIAL to binarise."""

    kind: str
    label: str = ""

    def __str__(self) -> str:
        return f"{self.kind}({self.label})" if self.label else self.kind


SHIFT, REDUCE, FINISH = Action("SHIFT"), Action("REDUCE"), Action("FINISH")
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

    def template(node: Tree, children: list[list[object]]) -> list[object]:
        if node.is_preterminal:
            return children[0]
        return list(expand(kind, node.label, [child for child in children if child]))

    actions = []
    pending: list[object] = [tree.fold(lambda _: list[object]([SHIFT]), template)]
    while pending:
        part = pending.pop()
        if isinstance(part, list):
            pending += reversed(part)
        elif isinstance(part, Action):
            actions.append(part)
    return actions


def derivation(kind: ParserKind, tree: Tree) -> list[Action]:
    return [*phrase_actions(kind, tree), FINISH]


def ends_block(action: Action) -> bool:
    return action.kind in ("SHIFT", "FINISH")


def blocks(actions: Iterable[Action]) -> list[Block]:
    """A derivation cut by position: n blocks that end in SHIFT, and one that ends in FINISH."""
    found: list[Block] = []
    block: list[Action] = []
    for action in actions:
        block.append(action)
        if ends_block(action):
            found.append(tuple(block))
            block = []
    return found
