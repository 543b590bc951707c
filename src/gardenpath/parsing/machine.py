"""The stack machine that executes actions (Li & Risteski, Definitions 4.6 and 4.7)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.transitions import Action
from gardenpath.trees.transforms import UNLABELLED, as_tree
from gardenpath.trees.tree import Tree


class IllegalActionError(ValueError):
    pass


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Cell:
    """The top of a stack. Stacks share their lower cells, so a beam copies nothing."""

    action: Action  # that pushed it
    label: str
    parts: tuple["Cell", ...]  # the cells that it was composed from
    trees: tuple[Tree, ...]  # none for an open non-terminal, several after PARTIAL
    below: "Cell | None"
    depth: int
    open_count: int
    since_open: int  # finished cells above the last open non-terminal


class State(NamedTuple):
    top: Cell | None = None
    shifted: int = 0
    finished: bool = False

    def cells(self) -> list[Cell]:
        """From the bottom up."""
        return list(_downwards(self.top))[::-1]


def _downwards(cell: Cell | None) -> Iterator[Cell]:
    while cell:
        yield cell
        cell = cell.below


def legal_kinds(kind: ParserKind, state: State, at_end: bool) -> frozenset[str]:
    """The kinds of action allowed. Of the input this uses only whether w[t] is the end symbol."""
    top = state.top
    if state.finished:
        return frozenset()
    counts = (top.depth, top.open_count, top.since_open) if top else (0, 0, 0)
    return _legal_kinds(kind, *counts, top is None or top.action.kind != "PARTIAL", at_end)


@lru_cache(4096)
def _legal_kinds(
    kind: ParserKind, depth: int, opened: int, children: int, whole: bool, at_end: bool
) -> frozenset[str]:
    free = kind.labelled
    rules = {"FINISH": at_end and depth <= 1 and not opened and whole}
    if kind.system == "top-down":
        room = not at_end and (not depth or (opened > 0 and (free or children < 2)))
        enough = children >= (1 if free else 2)
        rules |= {"NT": room, "SHIFT": room, "REDUCE": enough and opened > (0 if at_end else 1)}
    elif kind.system == "in-order":
        rules["SHIFT"] = not at_end and (not depth or (opened > 0 and (free or not children)))
        rules["NT"] = children > 0 and (free or not at_end)
        rules["REDUCE"] = opened > 0 and (free or children == 1)
    else:
        rules |= {"SHIFT": not at_end, "REDUCE": depth > 1}
        rules |= {"PARTIAL": free and depth > 1, "UNARY": free and depth > 0 and whole}
    return frozenset(name for name, allowed in rules.items() if allowed)


def apply(kind: ParserKind, state: State, action: Action, words: Sequence[str]) -> State:
    if action.kind not in legal_kinds(kind, state, state.shifted == len(words)):
        raise IllegalActionError(f"{action} is not allowed after {state.shifted} words")
    if action.kind == "FINISH":
        return state._replace(finished=True)
    below, label = state.top, action.label or UNLABELLED
    parts: list[Cell] = []
    trees: tuple[Tree, ...] = ()
    if action.kind == "SHIFT":
        trees = (as_tree(words[state.shifted]),)
    elif action.kind != "NT":
        assert below
        count = 1 if action.kind == "UNARY" else 2
        if kind.system != "shift-reduce":  # in-order has the first child below the non-terminal
            count = below.since_open + (1 if kind.system == "top-down" else 2)
        for _ in range(count):
            assert below
            if below.trees:
                parts.append(below)
            else:
                label = below.label
            below = below.below
        parts.reverse()
        trees = tuple(tree for part in parts for tree in part.trees)
        trees = trees if action.kind == "PARTIAL" else (Tree(label, trees),)
    depth, opened, children = (
        (below.depth, below.open_count, below.since_open) if below else (0,) * 3
    )
    opened, children = (opened, children + 1) if trees else (opened + 1, 0)
    top = Cell(action, label, tuple(parts), trees, below, depth + 1, opened, children)
    return State(top, state.shifted + (action.kind == "SHIFT"))


def run(kind: ParserKind, actions: Iterable[Action], words: Sequence[str]) -> Tree:
    """The tree that a whole derivation builds, with X for each preterminal."""
    state = State()
    for action in actions:
        state = apply(kind, state, action, words)
    if not state.finished:
        raise IllegalActionError("the derivation does not finish")
    return closed_tree(kind, state, words)


def closed_tree(kind: ParserKind, state: State, words: Sequence[str]) -> Tree:
    """The tree so far, with every open phrase closed by force after the last word."""
    trees = [as_tree(word) for word in words[state.shifted :]]
    cells = state.cells()
    while cells:
        cell = cells.pop()
        if cell.trees:
            trees[:0] = cell.trees
            continue
        if kind.system == "in-order":
            trees[:0] = cells.pop().trees
        trees = [Tree(cell.label, trees)] if trees else []
    return trees[0] if len(trees) == 1 else Tree(UNLABELLED, trees)
