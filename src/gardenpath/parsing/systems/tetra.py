"""Tetra-tagging (Kitaev & Klein 2020): a tag for each word and each gap of the binarised tree.

`l` and `r` read a word that is a left or a right child. `L` and `R` say the same of the lowest
node over a gap, and the root counts as left. LABEL actions before a tag spell its unary chain from
the top down, so that a network needs no output for each chain.
"""

from collections.abc import Sequence

from gardenpath.parsing.actions import FINISH, Action
from gardenpath.parsing.stack import BOTTOM, Cell, Move, State
from gardenpath.parsing.transition_system import TransitionSystem
from gardenpath.trees.chains import Chain, collapsed, one_tree, phrases_of, under
from gardenpath.trees.transforms import Node, as_tree
from gardenpath.trees.tree import Tree

LEFT_WORD, RIGHT_WORD, LEFT_GAP, RIGHT_GAP = map(Action, "lrLR")

# A tree that lacks its last child: from the root down, each node's chain and its left child.
Spine = tuple[tuple[Chain, list[Node]], ...]


class Tetra(TransitionSystem[Tree]):
    opening = frozenset({"LABEL"})

    def actions(self, labels: Sequence[str]) -> list[Action]:
        named = [Action("LABEL", label) for label in labels if self.labelled]
        return [LEFT_WORD, RIGHT_WORD, LEFT_GAP, RIGHT_GAP, *named]

    def reads_word(self, action: Action) -> bool:
        return action.kind in ("l", "r")

    def rules(self, top: Cell, at_end: bool) -> dict[str, bool]:
        tree = top.below if _is_chain(top) else top
        is_whole = self.reads_word(tree.action)
        return {
            "l": not at_end and not is_whole,
            "r": not at_end and not is_whole and tree is not BOTTOM,
            "L": not at_end and is_whole,
            "R": not at_end and is_whole and tree.depth > 1,
            "LABEL": not at_end and self.labelled,
            "FINISH": at_end and (top is BOTTOM or (top is tree and is_whole and top.depth == 1)),
        }

    def move(self, top: Cell, action: Action) -> Move:
        chains = int(_is_chain(top))
        if action.kind == "LABEL":
            return Move("partial", chains)
        label = top.label if chains else ""
        if action == LEFT_WORD:
            return Move("closed", 1, label) if chains else Move("word")
        if action == RIGHT_WORD:
            spine: Spine = (top.below if chains else top).content
            return Move("closed", chains + 1, "".join(spine[0][0][:1]))
        if action == LEFT_GAP:
            return Move("partial", chains + 1, label)
        return Move("partial", chains + 2, label or top.below.label)

    def build(self, cell: Cell) -> Chain | Spine | list[Node]:
        """After LABEL the chain so far, after a gap's tag a spine, and after a word's its trees."""
        parts = [part.content for part in cell.parts]
        chain: Chain = parts.pop() if parts and _is_chain(cell.parts[-1]) else ()
        if _is_chain(cell):
            return (*chain, cell.label)
        if self.reads_word(cell.action):
            word = under(chain, [as_tree(cell.word)])
            return self._filled(parts[0], word) if parts else word
        *above, left_child = parts
        return (*(above[0] if above else ()), (chain, left_child))

    def _filled(self, spine: Spine, last_child: list[Node]) -> list[Node]:
        for chain, left_child in reversed(spine):
            children = left_child + last_child
            last_child = under(chain, children) if self.labelled else [one_tree(children)]
        return last_child

    def result(self, state: State, words: Sequence[str]) -> Tree:
        trees: list[Node] = [as_tree(word) for word in words[state.shifted :]]
        for cell in reversed(state.cells()):
            if self.reads_word(cell.action):
                trees = cell.content + trees
            elif not _is_chain(cell):
                trees = self._filled(cell.content, trees)
        return one_tree(trees)

    def derivation(self, gold: Tree) -> list[Action]:
        actions: list[Action] = []
        roots = phrases_of(gold, self.labelled, self.binarise)
        pending: list[list[Action] | tuple[Node, bool]] = [(root, True) for root in roots]
        while pending:
            part = pending.pop()
            if isinstance(part, list):
                actions += part
                continue
            node, is_left = part
            chain, children = collapsed(node)
            labels = [Action("LABEL", label) for label in chain if self.labelled]
            if not children:
                actions += [*labels, LEFT_WORD if is_left else RIGHT_WORD]
                continue
            own_gap = [*labels, LEFT_GAP if is_left else RIGHT_GAP]
            last, to_the_right = len(children) - 1, self.binarise == "right"
            for index in range(last, 0, -1):
                pending.append((children[index], to_the_right and index < last))
                is_own = index == (1 if to_the_right else last)
                pending.append(own_gap if is_own else [RIGHT_GAP if to_the_right else LEFT_GAP])
            pending.append((children[0], True))
        return [*actions, FINISH]


def _is_chain(cell: Cell) -> bool:
    return cell.action.kind == "LABEL"
