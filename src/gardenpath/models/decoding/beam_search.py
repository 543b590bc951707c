"""Word-synchronous beam search (Stern, Fried & Klein 2017) over the stack machine.

Each sentence has a search of its own, which yields the histories that it needs scored. So many
searches can share a network's batches, while none can affect another.

A position's search ends only when no history can still overtake the survivors. That may close
every open phrase at every word, so time grows with length times depth.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp, inf, log
from operator import attrgetter
from typing import Any, NamedTuple

from torch import Tensor

from gardenpath.models.interface import Words
from gardenpath.parsing.actions import Action
from gardenpath.parsing.kinds import Prediction
from gardenpath.parsing.stack import State
from gardenpath.parsing.transition_system import TransitionSystem


class Beam(NamedTuple):
    words: int  # histories that survive each word
    actions: int  # histories that survive each action within a word
    max_opened: int  # phrases between two words, so that decoding ends whatever the weights
    fast_track: bool = False  # whether a history that reaches the word bypasses the action beam
    forgets: bool = False  # whether each position is ranked by its own scores alone

    @property
    def is_greedy(self) -> bool:
        return self.words == self.actions == 1 and not self.fast_track


@dataclass(slots=True, eq=False)
class History:
    state: State
    actions: tuple[int, ...] = ()
    score: float = 0.0  # the log-probability of the actions
    merit: float = 0.0  # what it is ranked by
    opened: int = 0  # phrases, since the last word
    memory: Any = None  # the scorer's own; a history inherits that of the one it extends

    @property
    def last_action(self) -> int:
        """Its number. Action 0 stands before the first."""
        return self.actions[-1] if self.actions else 0


class Choice(NamedTuple):
    states: Tensor  # (rows, size)
    logits: Tensor  # (rows, actions)


# Given histories, each one's sentence and how many words it has shifted. A history is asked for
# once, and after the one that it extends, whose `memory` it inherits.
Scorer = Callable[[Sequence[History], Tensor, Tensor], Choice]


class _Move(NamedTuple):
    merit: float
    history: History
    action: int
    score: float


# Sent back for each history: the log-probability of every action, or -inf if it is not allowed.
Scores = Sequence[Sequence[float]]
Run = Generator[list[History], Scores, None]


class BeamSearch:
    def __init__(
        self, system: TransitionSystem[Any], actions: Sequence[Action], words: Words, beam: Beam
    ) -> None:
        self.system, self.actions, self.words, self.beam = system, actions, words, beam
        self.ends = _block_ends(system, tuple(actions))
        self.survivors = [History(State())]  # best first
        self.prefixes = [0.0]  # the survivors' total log-probability, after each position
        self._last_tried = State()
        self._leaders: list[State] = []  # that of the best survivor, after each position

    def allowed(self, history: History) -> frozenset[str]:
        """The legal kinds of action, less those that would open too many phrases."""
        kinds = self.system.legal(history.state, history.state.shifted == len(self.words))
        return kinds - self.system.opening if history.opened >= self.beam.max_opened else kinds

    def run(self, guide: tuple[int, ...] | None = None) -> Run:
        """Search to the end, or until no survivor has kept to the actions of `guide`."""
        for _ in range(len(self.words) + 1):
            yield from self.run_position()
            if guide and all(h.actions != guide[: len(h.actions)] for h in self.survivors):
                return

    def run_position(self) -> Run:
        """Search the next position. `words` need not go beyond it yet."""
        if self.beam.forgets:
            # Earlier scores, and the order they gave, tell of words beyond the lookback.
            # Only the final choice may use them.
            at_end = len(self.prefixes) > len(self.words)
            self.survivors.sort(key=lambda history: history.actions)
            for history in self.survivors:
                history.merit = history.score if at_end else 0.0
        self.survivors = yield from self._through_position(self.survivors)
        self.prefixes.append(_log_sum([history.score for history in self.survivors]))
        self._leaders += [history.state for history in self.survivors[:1]]

    def leader(self, place: int) -> State:
        """The best state after the word at `place`, or the dead end that came before it."""
        return self._leaders[place] if place < len(self._leaders) else self._last_tried

    def take(self, action: int, score: float) -> bool:
        """In place of `run`: extend the one survivor by its best action. Say if there is more."""
        [history] = self.survivors
        if not score > -inf:  # a dead end
            self.survivors, self._last_tried = [], history.state
            self.prefixes += [-inf] * (len(self.words) + 2 - len(self.prefixes))
            return False
        history = self.survivors[0] = self.extended(history, action, score)
        if self.ends[action]:
            self.prefixes.append(history.score)
            self._leaders.append(history.state)
        return not history.state.finished

    def _through_position(
        self, frontier: list[History]
    ) -> Generator[list[History], Scores, list[History]]:
        """The best histories that read the next word or finish. Ties go to the earlier."""
        beam, ends = self.beam, self.ends
        arrived: list[_Move] = []
        floor = -inf  # merit only falls, so nothing at or below this can survive the position
        while frontier:
            self._last_tried = frontier[0].state
            rows = yield frontier
            moves = [
                _Move(history.merit + score, history, action, score)
                for history, row in zip(frontier, rows, strict=True)
                for action, score in enumerate(row)
                if history.merit + score > floor
            ]
            moves = _best(moves, None if beam.fast_track else beam.actions)
            arrived = _best(arrived + [move for move in moves if ends[move.action]], beam.words)
            if len(arrived) == beam.words:
                floor = arrived[-1].merit
            going = [move for move in moves if move.merit > floor and not ends[move.action]]
            frontier = [self.extended(m.history, m.action, m.score) for m in going[: beam.actions]]
        return [self.extended(m.history, m.action, m.score) for m in arrived]

    def extended(self, history: History, number: int, score: float = 0.0) -> History:
        action = self.actions[number]
        return History(
            self.system.apply(history.state, action, self.words),
            (*history.actions, number),
            history.score + score,
            history.merit + score,
            0 if self.ends[number] else history.opened + (action.kind in self.system.opening),
            history.memory,
        )

    def prediction(self) -> Prediction:
        """The result of the best history that the oracle would accept for it; else a forced one."""
        system = self.system
        for history in self.survivors:
            result = system.result(history.state, self.words)
            if system.is_sound([self.actions[number] for number in history.actions], result):
                return Prediction(result)
        return Prediction(system.result(self.last_state, self.words), decided=False)

    @property
    def last_state(self) -> State:
        """That of the best survivor, or else one at which the search met a dead end."""
        return self.survivors[0].state if self.survivors else self._last_tried


@lru_cache(16)  # every sentence's search asks for the same
def _block_ends(system: TransitionSystem[Any], actions: tuple[Action, ...]) -> tuple[bool, ...]:
    return tuple(map(system.ends_block, actions))


def _best(moves: list[_Move], count: int | None) -> list[_Move]:
    return sorted(moves, key=attrgetter("merit"), reverse=True)[:count]


def _log_sum(scores: Sequence[float]) -> float:
    top = max(scores, default=-inf)
    return top + log(sum(exp(score - top) for score in scores)) if scores else top
