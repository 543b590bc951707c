"""What the transition systems share that build a constituency tree phrase by phrase."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from gardenpath.parsing.actions import FINISH, SHIFT, Action
from gardenpath.parsing.oracles import SharedDerivations, Step, Targets
from gardenpath.parsing.stack import Cell, State
from gardenpath.parsing.transition_system import TransitionSystem
from gardenpath.trees.chains import one_tree
from gardenpath.trees.forest import Forest, Parses, fold_forest
from gardenpath.trees.transforms import UNLABELLED, Side, as_tree
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import without_empty_nodes


class PhraseSystem(TransitionSystem[Tree]):
    """A system that derives a phrase by its own actions around those of its children.

    Preterminals and empty nodes take no action, and come back as X and as nothing. Without
    labels, unary chains are collapsed and the tree is binarised first.
    """

    packs_ties = True
    children_before_opening: ClassVar[int] = 0  # of an open phrase, which lie below its cell

    def __init__(self, labelled: bool, binarise: Side) -> None:
        super().__init__(labelled, binarise)
        self._templates: dict[tuple[str, int], list[Step]] = {}  # by label and children, reversed

    @abstractmethod
    def phrase(self, label: str, children: Sequence[int]) -> list[Step]:
        """One phrase's actions, with a number standing in for those of each child."""

    def binarised(self, children: Sequence[int], pair: Sequence[Step]) -> list[Step]:
        """Join children two at a time. `pair` is the steps that join children 0 and 1."""
        left, right = pair.index(0), pair.index(1)
        before, between, after = pair[:left], pair[left + 1 : right], pair[right + 1 :]
        joins = len(children) - 1
        if self.binarise == "left":
            later = [step for child in children[1:] for step in (*between, child, *after)]
            return [*list(before) * joins, children[0], *later]
        earlier = [step for child in children[:-1] for step in (*before, child, *between)]
        return [*earlier, children[-1], *list(after) * joins]

    def _steps(self, label: str, children: Sequence[int]) -> list[Step]:
        if not children:
            return []
        if self.labelled:
            return self.phrase(label, children)
        return self.binarised(children, self.phrase(UNLABELLED, [0, 1]))

    def tree_actions(self, tree: Tree) -> list[Action]:
        """The actions that build a tree, less FINISH."""
        actions, templates = [], self._templates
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
                key = (part.label if self.labelled else "", len(children))
                if key not in templates:
                    templates[key] = self._steps(part.label, range(len(children)))[::-1]
                for step in templates[key]:
                    pending.append(children[step] if isinstance(step, int) else step)
            else:
                pruned = without_empty_nodes(tree)
                return self.tree_actions(pruned) if pruned else []
        return actions

    def derivation(self, gold: Tree) -> list[Action]:
        return [*self.tree_actions(gold), FINISH]

    def oracle(self, gold: Parses) -> Targets:
        """The derivations of a tree, or of a forest of tied trees without listing them."""
        if isinstance(gold, Tree):
            return super().oracle(gold)
        shared = SharedDerivations(self.ends_block)

        def plain(part: Tree | str) -> int:
            return shared.sequence([SHIFT] if isinstance(part, str) else self.tree_actions(part))

        def packed(node: Forest, alternatives: list[list[int]]) -> int:
            return shared.either(
                terms[0]
                if len(children) == 1 and isinstance(children[0], str)
                else shared.sequence(self._steps(node.label, [term for term in terms if term]))
                for children, terms in zip(node.alternatives, alternatives, strict=True)
            )

        shared.start = shared.sequence([fold_forest(gold, plain, packed), FINISH])
        return shared

    def build(self, cell: Cell) -> tuple[Tree, ...]:
        """The cell's trees: none if it is open, and several if it is partial."""
        if cell.role == "word":
            return (as_tree(cell.word),)
        trees = tuple([tree for part in cell.parts for tree in part.content])
        return (Tree(cell.label, trees),) if cell.role == "closed" else trees

    def result(self, state: State, words: Sequence[str]) -> Tree:
        """The tree so far, with every open phrase closed after the last word."""
        trees = [as_tree(word) for word in words[state.shifted :]]
        cells = state.cells()
        while cells:
            cell = cells.pop()
            trees[:0] = cell.content
            if cell.role == "open":
                for _ in range(self.children_before_opening):
                    trees[:0] = cells.pop().content
                trees = [Tree(cell.label, trees)] if trees else []
        return one_tree(trees)
