"""A parser as a lookup table: in each situation, the action histories to keep."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gardenpath.ceilings.setting import Words
from gardenpath.parsing.actions import Block
from gardenpath.parsing.context import Context

Observation = tuple[str | int, ...]
# What the parser remembers, and what it newly sees. It remembers the whole prefix by a number;
# or, under a window, its history; or, with a beam as well, only the position.
Situation = tuple[int, Observation]

FINAL = -1  # a beam's last choice, which sees the whole sentence


def observations(words: Words, context: Context) -> Iterator[Observation]:
    """For positions 1 to n + 1: the view, or with unbounded lookback just the part that is new."""
    ahead = len(words) if context.lookahead is None else context.lookahead
    for position in range(1, len(words) + 2):
        if context.lookback is None:
            yield words[0 if position == 1 else position + ahead - 1 : position + ahead]
        else:
            mark, visible = context.view(words, position)
            yield mark, *visible


def numbered_views(sentences: Sequence[Words], context: Context) -> list[list[int]]:
    """For positions 1 to n + 1 of each sentence, a number that equal views share."""
    numbers: dict[object, int] = {}
    rows = []
    for words in sentences:
        row = [0]
        for seen in observations(words, context):
            key = (row[-1], seen) if context.lookback is None else seen
            row.append(numbers.setdefault(key, len(numbers) + 1))
        rows.append(row[1:])
    return rows


@dataclass
class Table:
    context: Context
    beam: int
    histories: list[tuple[int, Block]] = field(default_factory=lambda: [(0, ())])  # parent, block
    survivors: dict[Situation, list[int]] = field(default_factory=dict)
    prefixes: dict[Situation, int] = field(default_factory=dict)
    _numbers: dict[tuple[int, Block], int] = field(default_factory=dict, repr=False, compare=False)

    def beams(self, words: Words) -> Iterator[tuple[Situation, list[int]]]:
        """At each position, the situation and the histories that survive it."""
        memory, alive = 0, [0]
        for position, seen in enumerate(observations(words, self.context), 1):
            situation = self.situation(memory, seen, words, position)
            alive = [h for h in self.survivors.get(situation, ()) if self.histories[h][0] in alive]
            alive = alive[: self.room(situation)]
            yield situation, alive
            if not alive:
                return
            memory = self.memory(situation, alive[0], position)

    def blocks(self, words: Words) -> list[Block] | None:
        *_, (_, alive) = self.beams(words)
        emitted: list[Block] = []
        history = alive[0] if alive else 0
        while history:
            history, block = self.histories[history]
            emitted.append(block)
        return emitted[::-1] or None

    def situation(self, memory: int, seen: Observation, words: Words, position: int) -> Situation:
        return (FINAL, words) if self.beam > 1 and position > len(words) else (memory, seen)

    def memory(self, situation: Situation, history: int, position: int) -> int:
        if self.context.lookback is None:
            return self.prefixes.get(situation, 0)
        return history if self.beam == 1 else position

    def room(self, situation: Situation) -> int:
        return 1 if situation[0] == FINAL else self.beam

    def needs(self, words: Words, blocks: Sequence[Block]) -> Iterator[tuple[Situation, int]]:
        """Number the situations and histories that a derivation passes through."""
        memory, history = 0, 0
        steps = zip(observations(words, self.context), blocks, strict=True)
        for position, (seen, block) in enumerate(steps, 1):
            if (history, block) not in self._numbers:
                self._numbers[history, block] = len(self.histories)
                self.histories.append((history, block))
            history = self._numbers[history, block]
            situation = self.situation(memory, seen, words, position)
            if self.context.lookback is None:
                self.prefixes.setdefault(situation, len(self.prefixes) + 1)
            yield situation, history
            memory = self.memory(situation, history, position)

    def add(self, words: Words, blocks: Sequence[Block]) -> None:
        """Make it emit this derivation, which must fit with those that it has."""
        for situation, history in self.needs(words, blocks):
            survivors = self.survivors.setdefault(situation, [])
            if history not in survivors:
                survivors.append(history)
