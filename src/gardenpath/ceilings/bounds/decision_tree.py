"""An incremental parser that generalises: a decision tree over its stack and its window."""

from dataclasses import dataclass
from sys import intern
from typing import NamedTuple

from gardenpath.ceilings.setting import Words
from gardenpath.parsing.actions import Action, Block
from gardenpath.parsing.context import Context
from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.stack import BOTTOM, Cell, State

_CELLS, _WINDOW = 6, 8  # how much of the stack and of each side of the window it can ask about
_MOST_OPENED = 200  # at one position, so that every block ends
_NOTHING = " "  # no word is a space

# Of a stack cell: how it was made, its first and last word, and the two around its first split.
Summary = tuple[str, str, str, str, str]
_NO_CELL: Summary = (_NOTHING,) * 5


class Question(NamedTuple):
    """A node of the tree. An answer not seen in training stops here."""

    actions: list[Action]  # likeliest first
    feature: int
    branches: dict[str, int]


@dataclass
class DecisionTree:
    """Chooses each action by asking `questions` about the features of its state."""

    kind: ParserKind
    context: Context
    questions: list[Question]

    def blocks(self, words: Words) -> list[Block] | None:
        """Its derivation of a sentence, or None if it gives up."""
        state, emitted = State(), []
        for _ in range(len(words) + 1):
            if (step := self.step(state, words)) is None:
                return None
            block, state = step
            emitted.append(block)
        return emitted

    def step(self, state: State, words: Words) -> tuple[Block, State] | None:
        """One position's block and the state after it, or None if no action is left to take."""
        system, block = self.kind.transitions, list[Action]()
        window, at_end = self.window(state, words), state.shifted == len(words)
        while True:
            legal = system.legal(state, at_end)
            ranking = self.ranking(self.features(state, words, window))
            action = next((action for action in ranking if action.kind in legal), None)
            if action is None or (len(block) > _MOST_OPENED and action.kind in system.opening):
                return None
            block.append(action)
            state = system.apply(state, action, words)
            if system.ends_block(action):
                return tuple(block), state

    def ranking(self, answers: Words) -> list[Action]:
        question = self.questions[0]
        while branch := question.branches.get(answers[question.feature]):
            question = self.questions[branch]
        return question.actions

    def window(self, state: State, words: Words) -> Words:
        """The words around this position. Under unbounded lookback the stack has those before."""
        here, lookahead = state.shifted, self.context.lookahead
        ahead = _WINDOW if lookahead is None else min(lookahead, _WINDOW)
        span = range(here - min(self.context.lookback or 0, _WINDOW), here + ahead + 1)
        return tuple(words[index] if 0 <= index < len(words) else _NOTHING for index in span)

    def features(self, state: State, words: Words, window: Words) -> Words:
        """The answers to all that it can ask: the window, and the top cells' summaries."""
        answers, cell = window, state.top
        for _ in range(_CELLS):
            answers += _NO_CELL if cell is BOTTOM else self._summary(cell, words)
            cell = cell.below
        return answers

    def _summary(self, cell: Cell, words: Words) -> Summary:
        made = intern(f"{cell.action.kind} {cell.label}")  # a sample holds millions of these
        if self.context.lookback is not None or cell.start == cell.end:
            return made, _NOTHING, _NOTHING, _NOTHING, _NOTHING
        first, last = words[cell.start], words[cell.end - 1]
        if not cell.parts:
            return made, first, last, _NOTHING, _NOTHING
        left = cell.parts[0]
        right = cell.parts[1] if len(cell.parts) > 1 else left
        return made, first, last, words[left.end - 1], words[right.start]
