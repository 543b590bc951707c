"""The actions that a transition parser emits. A system names its other kinds in its own file."""

from typing import NamedTuple


class Action(NamedTuple):
    """One step of a derivation. Whether it is legal depends on its kind, and not its label."""

    kind: str
    label: str = ""

    def __str__(self) -> str:
        return f"{self.kind}({self.label})" if self.label else self.kind


SHIFT, REDUCE, FINISH = Action("SHIFT"), Action("REDUCE"), Action("FINISH")

Block = tuple[Action, ...]  # the actions of one position: up to that which reads its word or ends


class IllegalActionError(ValueError):
    pass
