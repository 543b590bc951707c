"""Arc-eager (Nivre 2003): an arc is made as soon as w[t] is one of its ends.

LEFT makes w[t] the head of the top, which leaves. RIGHT makes the top the head of w[t], and reads
it. REDUCE lets a top that has a head leave; its cell has the role `partial`.

Every action must push a cell, so a word leaves by merging with the cell below. With none below, it
leaves a cell without a word, which the next SHIFT takes away.
"""

from collections.abc import Iterator, Sequence

from gardenpath.parsing.actions import FINISH, REDUCE, SHIFT, Action, Block
from gardenpath.parsing.arc_system import NO_WORD, ArcSystem, Gold, Node, Stack, node_of
from gardenpath.parsing.stack import Cell, Move
from gardenpath.trees.dependencies import ROOT


class ArcEager(ArcSystem):
    teaches_earliest = False  # a word stays on the stack until it is in the way

    def actions(self, labels: Sequence[str]) -> list[Action]:
        return [SHIFT, REDUCE, *self.arc_actions(labels)]

    def reads_word(self, action: Action) -> bool:
        return action.kind in ("SHIFT", "RIGHT")

    def rules(self, top: Cell, at_end: bool) -> dict[str, bool]:
        makes_arc = not at_end and node_of(top).word > 0
        has_head = top.role == "partial"
        return {
            "SHIFT": not at_end,
            "LEFT": makes_arc and not has_head,
            "RIGHT": makes_arc,
            "REDUCE": has_head,
            "FINISH": at_end and top.depth <= 1,
        }

    def move(self, top: Cell, action: Action) -> Move:
        if action.kind == "SHIFT":
            return Move("word", 0 if node_of(top).word else top.depth)
        if action.kind == "RIGHT":
            return Move("partial")
        return Move("partial" if top.below.role == "partial" else "closed", min(top.depth, 2))

    def build(self, cell: Cell) -> Node:
        old_top = node_of(cell.parts[-1] if cell.parts else cell.below)
        if self.reads_word(cell.action):
            return Node(cell.end, cell.action.label, old_top.waiting)
        below = node_of(cell.parts[0]) if len(cell.parts) > 1 else NO_WORD
        leaving = Node(
            old_top.word, cell.action.label or old_top.label, old_top.left, old_top.right
        )
        if cell.action.kind == "LEFT":
            return Node(
                below.word, below.label, below.left, below.right, (*old_top.waiting, leaving)
            )
        return Node(below.word, below.label, below.left, (*below.right, leaving), old_top.waiting)

    def right_blocks(self, gold: Gold, stack: Stack, word: int) -> Iterator[tuple[Block, Stack]]:
        """A word that has its head and all its dependents may leave at once, or later."""
        if word > gold.words:
            yield (*[REDUCE] * (len(stack) - 1), FINISH), stack[:1]
            return
        block: Block = ()
        head = gold.head[word]
        while True:
            top = stack[-1] if stack else 0
            if top < gold.first[word]:  # it has all its left dependents
                if head == ROOT or head > word:
                    yield (*block, SHIFT), (*stack, word)
                elif head == top:
                    yield (*block, Action("RIGHT", gold.label[word])), (*stack, word)
            if top and gold.head[top] == word:
                block = (*block, Action("LEFT", gold.label[top]))
            elif ROOT < gold.head[top] < top and gold.last[top] < word:
                block = (*block, REDUCE)
            else:
                return
            stack = stack[:-1]
