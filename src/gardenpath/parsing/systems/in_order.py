"""The in-order system (Liu & Zhang 2017): NT opens a phrase after its first child."""

from collections.abc import Sequence

from gardenpath.parsing.actions import REDUCE, SHIFT, Action
from gardenpath.parsing.oracles import Step
from gardenpath.parsing.phrase_system import PhraseSystem
from gardenpath.parsing.stack import Cell, Move


class InOrder(PhraseSystem):
    opening = frozenset({"NT"})
    opens_phrases = True
    children_before_opening = 1

    def actions(self, labels: Sequence[str]) -> list[Action]:
        return [SHIFT, REDUCE, *(Action("NT", label) for label in labels)]

    def phrase(self, label: str, children: Sequence[int]) -> list[Step]:
        return [children[0], Action("NT", label), *children[1:], REDUCE]

    def rules(self, top: Cell, at_end: bool) -> dict[str, bool]:
        is_open, later_children = top.open_count > 0, top.since_open
        takes_child = is_open and (self.labelled or later_children == 0)
        return {
            "SHIFT": not at_end and (top.depth == 0 or takes_child),
            "NT": top.since_open > 0 and (self.labelled or not at_end),
            "REDUCE": is_open and (self.labelled or later_children == 1),
            "FINISH": at_end and top.depth <= 1 and not is_open,
        }

    def move(self, top: Cell, action: Action) -> Move:
        if action.kind == "REDUCE":
            pops = top.since_open + 1 + self.children_before_opening
            return Move("closed", pops, top.last_open.label)
        return Move("open" if action.kind == "NT" else "word")
