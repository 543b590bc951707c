"""The top-down system (Dyer et al. 2016): NT opens a phrase, and REDUCE closes the last open."""

from collections.abc import Sequence

from gardenpath.parsing.actions import REDUCE, SHIFT, Action
from gardenpath.parsing.oracles import Step
from gardenpath.parsing.phrase_system import PhraseSystem
from gardenpath.parsing.stack import Cell, Move


class TopDown(PhraseSystem):
    opening = frozenset({"NT"})
    opens_phrases = True
    writes_brackets = True

    def actions(self, labels: Sequence[str]) -> list[Action]:
        return [SHIFT, REDUCE, *(Action("NT", label) for label in labels)]

    def phrase(self, label: str, children: Sequence[int]) -> list[Step]:
        return [Action("NT", label), *children, REDUCE]

    def rules(self, top: Cell, at_end: bool) -> dict[str, bool]:
        children = top.since_open
        takes_child = top.open_count > 0 and (self.labelled or children < 2)
        has_room = not at_end and (top.depth == 0 or takes_child)
        has_enough = children >= (1 if self.labelled else 2)
        must_stay_open = 0 if at_end else 1  # the root, while words are left
        return {
            "NT": has_room,
            "SHIFT": has_room,
            "REDUCE": has_enough and top.open_count > must_stay_open,
            "FINISH": at_end and top.depth <= 1 and top.open_count == 0,
        }

    def move(self, top: Cell, action: Action) -> Move:
        if action.kind == "REDUCE":
            return Move("closed", top.since_open + 1, top.last_open.label)
        return Move("open" if action.kind == "NT" else "word")
