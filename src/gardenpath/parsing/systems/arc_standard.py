"""Arc-standard (Nivre 2004): LEFT and RIGHT join the top two words, and the dependent leaves."""

from collections.abc import Iterator, Sequence

from gardenpath.parsing.actions import FINISH, SHIFT, Action, Block
from gardenpath.parsing.arc_system import ArcSystem, Gold, Node, Stack
from gardenpath.parsing.stack import Cell, Move

_READ, _JOIN = Move("word"), Move("closed", 2)


class ArcStandard(ArcSystem):
    joins_pairs = True

    def actions(self, labels: Sequence[str]) -> list[Action]:
        return [SHIFT, *self.arc_actions(labels)]

    def rules(self, top: Cell, at_end: bool) -> dict[str, bool]:
        joins = top.depth > 1
        return {"SHIFT": not at_end, "LEFT": joins, "RIGHT": joins, "FINISH": at_end and not joins}

    def move(self, top: Cell, action: Action) -> Move:
        return _READ if action == SHIFT else _JOIN

    def build(self, cell: Cell) -> Node:
        if not cell.parts:
            return Node(cell.end)
        first, second = cell.parts[0].content, cell.parts[1].content
        if cell.action.kind == "LEFT":
            dependent = Node(first.word, cell.action.label, first.left, first.right)
            return Node(second.word, "", (*second.left, dependent), second.right)
        dependent = Node(second.word, cell.action.label, second.left, second.right)
        return Node(first.word, "", first.left, (*first.right, dependent))

    def right_blocks(self, gold: Gold, stack: Stack, word: int) -> Iterator[tuple[Block, Stack]]:
        """A word that has dependents still to come may leave those on its left for later."""
        block: Block = ()
        while True:
            top = stack[-1] if stack else 0
            below = stack[-2] if len(stack) > 1 else 0
            takes_below = below and gold.head[below] == top
            awaits_dependent = gold.last[top] >= word
            if word > gold.words:
                if not below:
                    yield (*block, FINISH), stack
            elif not top or awaits_dependent or (gold.head[top] >= word and not takes_below):
                yield (*block, SHIFT), (*stack, word)
            if takes_below:
                block, stack = (*block, Action("LEFT", gold.label[below])), (*stack[:-2], top)
            elif below and gold.head[top] == below and not awaits_dependent:
                block, stack = (*block, Action("RIGHT", gold.label[top])), stack[:-1]
            else:
                return
