"""The stack that every transition system works on (Li & Risteski, Definitions 4.6 and 4.7).

Each action but FINISH pops any number of cells and pushes exactly one. So a network or a witness
can follow any system from the cells alone, without knowing what its actions mean.
"""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from gardenpath.parsing.actions import FINISH, Action
from gardenpath.trees.transforms import UNLABELLED

# A word; a phrase whose children are to come above it; a whole phrase; a part of one.
Role = Literal["word", "open", "closed", "partial"]


class Move(NamedTuple):
    """What an action does to the stack: it pops so many cells, and pushes one in this role."""

    role: Role
    pops: int = 0
    label: str = ""  # of the new cell; by default the action's


@dataclass(eq=False, repr=False, slots=True)
class Cell:
    """The top of a stack. Stacks share their lower cells, so a beam copies nothing."""

    below: "Cell"
    enclosing: "Cell"  # the nearest open cell below, or BOTTOM
    action: Action = FINISH  # that pushed it
    role: Role = "closed"
    label: str = UNLABELLED
    word: str = ""  # that the action read
    parts: tuple["Cell", ...] = ()  # those popped to make it, less the open ones
    step: int = 0  # how many actions led to it
    start: int = 0  # it covers words[start:end]
    end: int = 0
    depth: int = 0
    open_count: int = 0  # open cells, from this one down
    since_open: int = 0  # cells above the last open one
    chain: int = 0  # phrases just opened at its start, or closed over its very words
    content: Any = ()  # what the system has built of it

    @property
    def last_open(self) -> "Cell":
        return self if self.role == "open" else self.enclosing


BOTTOM = Cell(None, None)  # type: ignore[arg-type]
BOTTOM.below = BOTTOM.enclosing = BOTTOM  # so that one may look past the end of any stack


class State(NamedTuple):
    """A stack, from which the last action took `popped`. It pushed `top`, unless it was FINISH."""

    top: Cell = BOTTOM
    popped: tuple[Cell, ...] = ()  # from the bottom up
    shifted: int = 0  # words read
    finished: bool = False

    def cells(self) -> list[Cell]:
        """The stack, from the bottom up."""
        cells, cell = [], self.top
        while cell is not BOTTOM:
            cells.append(cell)
            cell = cell.below
        return cells[::-1]

    def after(self, action: Action, move: Move, word: str | None) -> "State":
        """The state after a move that reads this word, or none."""
        below, popped = self.top, []
        for _ in range(move.pops):
            popped.append(below)
            below = below.below
        popped.reverse()
        parts = tuple([cell for cell in popped if cell.role != "open"]) if popped else ()
        shifted = self.shifted if word is None else self.shifted + 1
        label = move.label or action.label or UNLABELLED
        top = Cell(below, below.last_open, action, move.role, label, word or "", parts)
        top.step, top.depth = self.top.step + 1, below.depth + 1
        top.start, top.end = below.end, shifted
        if move.role == "open":
            top.open_count = below.open_count + 1
            top.chain = below.chain + 1 if below.role == "open" else 0
        else:
            top.open_count, top.since_open = below.open_count, below.since_open + 1
            top.chain = parts[0].chain + 1 if len(parts) == 1 else 0
        return State(top, tuple(popped), shifted)
