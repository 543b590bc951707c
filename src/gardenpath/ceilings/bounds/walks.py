"""Two numbers for a random sentence, whose means lie above and below the ceiling.

Each is a parser's win less its luck. A step's luck is what it gains on this sentence, less what it
gains on other continuations of its view. That has mean 0 for any block chosen from the view alone,
provided that no earlier sentence has used those continuations.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from gardenpath.ceilings.bounds.likeliest_blocks import Ballot, LikeliestBlocks
from gardenpath.ceilings.setting import Words
from gardenpath.parsing.actions import Block

MOST_LUCK = 2.0  # steps count for less as it nears this, since the bets need a bounded range
_STATES_A_WORD = 30  # that tied parses may add to a walk
_FIRST_GUESS, _WEIGHT_OF_GUESS = 0.8, 10


class Played(NamedTuple):
    won: bool
    estimate: float  # has the mean of `won`, and varies less


class Outlook:
    """What a right block gains: a guess at the chance to win from there, by the next word seen.

    Any guess keeps the bounds sound. This one halves the gap that a constant 1 leaves.
    """

    def __init__(self) -> None:
        self._totals: dict[str, float] = defaultdict(float)
        self._counts: Counter[str] = Counter()

    def gain(self, word: str | None) -> float:
        if word is None:  # the parser is about to see the whole sentence
            return 1.0
        total = self._totals[word] + _FIRST_GUESS * _WEIGHT_OF_GUESS
        return min(max(total / (self._counts[word] + _WEIGHT_OF_GUESS), 0.0), 1.0)

    def learn(self, lessons: list[tuple[str, float]]) -> None:
        for word, value in lessons:
            self._totals[word] += value
            self._counts[word] += 1


class Walk:
    """One sentence under one parser. `stream` names the unused draws for each of its prefixes."""

    def __init__(
        self,
        parser: LikeliestBlocks,
        outlook: Outlook,
        words: Words,
        stream: Callable[[Words], str],
    ) -> None:
        self._parser, self._gain, self._words, self._stream = parser, outlook.gain, words, stream
        self._sentence = parser.imagination.pools.parsed(words)
        self._states_left = _STATES_A_WORD * len(words)
        self.lessons: list[tuple[str, float]] = []  # for the outlook of later sentences

    def relaxed(self, history: list[Block], luck: float = 0.0) -> float:
        """The most that a parser gets which knows the sentence, but must give up its luck."""
        view = self._parser.view(self._words, history)
        right = self._sentence.next_blocks(self._parser.system, history)
        self._states_left -= 1
        if view is None or not right:
            return 1 - luck
        if self._states_left < 0:  # so grant a win, and the worst luck at each word to come
            gains = map(self._gain, self._words[len(view) :])
            return 1 + min(sum(1 - gain for gain in gains) - luck, MOST_LUCK)
        votes, word = self._ballot(view, history).votes, self._sentence.word_after(view)
        weight = min(1.0, MOST_LUCK + luck) if votes else 0.0
        usual: dict[Block, float] = defaultdict(float)
        for vote in votes:
            for block in vote.blocks:
                usual[block] += weight * self._gain(vote.next_word) / len(votes)
        best = max((gain for block, gain in usual.items() if block not in right), default=0) - luck
        for block in right:
            later_luck = luck + weight * self._gain(word) - usual[block]
            rival = max((gain for other, gain in usual.items() if other != block), default=0)
            value = 1 - later_luck  # a win may be granted unseen, if only the view says when
            if value > rival - luck:
                value = self.relaxed([*history, block], later_luck)
                self.lessons += [] if word is None else [(word, value + later_luck)]
            best = max(best, value)
        return best

    def played(self) -> Played:
        """How the parser of the likeliest blocks fares."""
        parser, history, luck = self._parser, list[Block](), 0.0
        while len(history) <= len(self._words):
            right = self._sentence.next_blocks(parser.system, history)
            if not right:  # its parses are too many
                return Played(False, 0.0)
            block, view = parser.block(self._words, history), parser.view(self._words, history)
            if view is not None and (ballot := self._ballot(view, history)).votes:
                gained = self._gain(self._sentence.word_after(view)) if block in right else 0.0
                luck += min(1.0, MOST_LUCK - luck) * (
                    gained - self._usual_gain(block, view, ballot)
                )
            if block is None or block not in right:
                return Played(False, -luck)
            history.append(block)
        return Played(True, 1 - luck)

    def _ballot(self, view: Words, history: list[Block]) -> Ballot:
        parser = self._parser
        return parser.imagination.ballot(parser.system, view, history, self._stream(view))

    def _usual_gain(self, block: Block | None, view: Words, ballot: Ballot) -> float:
        votes = ballot.votes
        choices = [block] * len(votes) if self._stream(view) else ballot.held_out_choices()
        pairs = zip(votes, choices, strict=True)
        return sum(self._gain(v.next_word) for v, choice in pairs if choice in v.blocks) / len(
            votes
        )
