"""Attach-juxtapose (Yang & Deng 2020): each word joins the one tree at a node on its right edge.

The authors' one action a word is spelt out here as one block, which changes no ceiling. Each UP
moves the target from the lowest node to its parent. JUXTAPOSE puts a new node in the place of the
node just left, PARENT opens one over the word, and SHIFT attaches the word. A unary chain is one
node, whose labels are given from the top down.
"""

from collections.abc import Sequence

from gardenpath.parsing.actions import FINISH, SHIFT, Action
from gardenpath.parsing.stack import Cell, Move, State
from gardenpath.parsing.transition_system import TransitionSystem
from gardenpath.trees.chains import collapsed, one_tree, phrases_of, under
from gardenpath.trees.transforms import Node, as_tree
from gardenpath.trees.tree import Tree

UP = Action("UP")


class AttachJuxtapose(TransitionSystem[Tree]):
    opening = frozenset({"PARENT", "JUXTAPOSE"})

    def actions(self, labels: Sequence[str]) -> list[Action]:
        kinds = "PARENT", "JUXTAPOSE"
        return [SHIFT, UP, *(Action(kind, label) for kind in kinds for label in labels)]

    def rules(self, top: Cell, at_end: bool) -> dict[str, bool]:
        is_open, last = top.open_count > 0, top.action.kind
        is_pair = top.since_open + _takes_left_neighbour(top.last_open) == 2
        has_room = not at_end and (top.depth == 0 or (is_open and (self.labelled or not is_pair)))
        return {
            "SHIFT": has_room,
            "PARENT": has_room and (self.labelled or last != "PARENT"),
            "JUXTAPOSE": not at_end and (last == "UP" or (self.labelled and last == "JUXTAPOSE")),
            "UP": is_open and top.since_open > 0 and (self.labelled or is_pair),
            "FINISH": at_end and top.depth <= 1 and not is_open,
        }

    def move(self, top: Cell, action: Action) -> Move:
        if action != UP:
            return Move("word" if action == SHIFT else "open")
        chain = _chain(top.last_open)
        pops = top.since_open + len(chain) + _takes_left_neighbour(top.last_open)
        return Move("closed", pops, chain[0])

    def build(self, cell: Cell) -> list[Node]:
        if cell.role == "word":
            return [as_tree(cell.word)]
        children = [tree for part in cell.parts for tree in part.content]
        return under(_chain(cell.parts[-1].enclosing), children) if children else []

    def result(self, state: State, words: Sequence[str]) -> Tree:
        """The tree so far, with the words that are left under its lowest open node."""
        trees: list[Node] = [as_tree(word) for word in words[state.shifted :]]
        cells = state.cells()
        while cells:
            cell = cells.pop()
            if cell.role == "open":
                chain = _chain(cell)
                del cells[len(cells) + 1 - len(chain) :]
                trees = (cells.pop().content if _takes_left_neighbour(cell) else []) + trees
                trees = under(chain, trees) if trees else []
            else:
                trees = cell.content + trees
        return one_tree(trees)

    def derivation(self, gold: Tree) -> list[Action]:
        actions: list[Action] = []
        pending: list[list[Action] | Node] = [*phrases_of(gold, self.labelled, self.binarise)]
        while pending:
            part = pending.pop()
            if isinstance(part, list):
                actions += part
                continue
            chain, children = collapsed(part)
            if not chain:
                actions.append(SHIFT)
                continue
            pending += [[UP], *children[:0:-1]]
            if children and collapsed(children[0])[0]:
                pending += [[Action("JUXTAPOSE", label) for label in chain], children[0]]
            else:
                actions += [*(Action("PARENT", label) for label in chain), SHIFT]
        return [*actions, FINISH]


def _takes_left_neighbour(opened: Cell) -> bool:
    return opened.action.kind == "JUXTAPOSE"


def _chain(opened: Cell) -> tuple[str, ...]:
    """The labels of the node whose lowest label is this cell's."""
    labels = [opened.label]
    while opened.below.action.kind == opened.action.kind:
        opened = opened.below
        labels.append(opened.label)
    return tuple(reversed(labels))
