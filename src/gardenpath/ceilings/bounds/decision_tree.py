"""An incremental parser that generalises: a decision tree over its stack and its window."""

from dataclasses import dataclass
from typing import NamedTuple

from gardenpath.ceilings.setting import Words
from gardenpath.parsing.context import Context
from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.machine import State, apply, legal_kinds
from gardenpath.parsing.transitions import Action, Block, ends_block

_CELLS, _WINDOW = 6, 8  # how much of the stack and of each side of the window it can ask about
_MOST_OPENED = 200  # at one position, so that every block ends
_NOTHING = " "  # no word is a space

# Of a stack cell: its label, its first and last word, and the two words around its first split.
Summary = tuple[str, str, str, str, str]
_NO_CELL: Summary = (_NOTHING,) * 5


class Configuration(NamedTuple):
    state: State = State()
    summaries: tuple[Summary, ...] = ()  # top first


class Question(NamedTuple):
    """A node of the tree. An answer not seen in training stops here."""

    actions: list[Action]  # likeliest first
    feature: int
    branches: dict[str, int]


@dataclass
class Rules:
    kind: ParserKind
    context: Context
    questions: list[Question]

    def blocks(self, words: Words) -> list[Block] | None:
        configuration, emitted = Configuration(), []
        for _ in range(len(words) + 1):
            step = self.step(configuration, words)
            if step is None:
                return None
            block, configuration = step
            emitted.append(block)
        return emitted

    def step(
        self, configuration: Configuration, words: Words
    ) -> tuple[Block, Configuration] | None:
        """One position's block, or None if no action is left to take."""
        window, block = self.window(configuration, words), list[Action]()
        at_end = configuration.state.shifted == len(words)
        while True:
            ranking = self.ranking(features(configuration, window))
            legal = legal_kinds(self.kind, configuration.state, at_end)
            action = next((action for action in ranking if action.kind in legal), None)
            if action is None or (len(block) > _MOST_OPENED and action.kind in ("NT", "UNARY")):
                return None
            block.append(action)
            configuration = self.after(configuration, action, words)
            if ends_block(action):
                return tuple(block), configuration

    def ranking(self, answers: Words) -> list[Action]:
        question = self.questions[0]
        while branch := question.branches.get(answers[question.feature]):
            question = self.questions[branch]
        return question.actions

    def window(self, configuration: Configuration, words: Words) -> Words:
        """Under unbounded lookback the earlier words are on the stack."""
        here, lookahead = configuration.state.shifted, self.context.lookahead
        ahead = _WINDOW if lookahead is None else min(lookahead, _WINDOW)
        span = range(here - min(self.context.lookback or 0, _WINDOW), here + ahead + 1)
        return tuple(words[index] if 0 <= index < len(words) else _NOTHING for index in span)

    def after(self, configuration: Configuration, action: Action, words: Words) -> Configuration:
        before, summaries = configuration
        state = apply(self.kind, before, action, words)
        if state.finished or state.top is None:
            return Configuration(state, summaries)
        popped = len(summaries) + 1 - state.top.depth
        parts = [part for part in summaries[:popped][::-1] if part[0][:2] != "NT"]
        label = f"{action.kind} {state.top.label}"
        summary: Summary = (label, *_NO_CELL[1:])
        if action.kind == "SHIFT" and self.context.lookback is None:
            summary = (label, words[before.shifted], words[before.shifted], _NOTHING, _NOTHING)
        elif parts:
            summary = (
                label,
                parts[0][1],
                parts[-1][2],
                parts[0][2],
                parts[min(1, len(parts) - 1)][1],
            )
        return Configuration(state, (summary, *summaries[popped:]))


def features(configuration: Configuration, window: Words) -> tuple[str, ...]:
    cells = (*configuration.summaries[:_CELLS], *[_NO_CELL] * _CELLS)[:_CELLS]
    return (*window, *(answer for cell in cells for answer in cell))
