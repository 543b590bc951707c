"""An incremental parser that imagines how the sentence goes on, and plays the likeliest block."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from gardenpath.ceilings.setting import Words
from gardenpath.grammars.pcfg import Grammar
from gardenpath.parsing.actions import Block
from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.transition_system import TransitionSystem

if TYPE_CHECKING:
    from gardenpath.ceilings.bounds.pools import Pools

_DRAWS_FOR_A_VOTE = 8  # at most, on average; the others have another history
_SCOUTS = 5
_USUAL_VIEW = 10  # words; a longer one is rare and costly, so it gets fewer votes


class Vote(NamedTuple):
    """Of one continuation of a view: its right blocks, and its first word if it has any."""

    blocks: tuple[Block, ...]
    next_word: str | None


class Ballot(NamedTuple):
    """The scouts only say how many votes are needed, so that those are a fair sample."""

    scouts: list[Vote]
    votes: list[Vote]

    def choice(self) -> Block | None:
        """The likeliest block. One vote is left out, as in `held_out_choices`."""
        return _likeliest(_tally(self.scouts + self.votes[:-1]))

    def held_out_choices(self) -> list[Block | None]:
        """For each vote, the block that the others choose. So each is a fair test of `choice`."""
        counts, kinds = _tally(self.scouts + self.votes), {vote.blocks for vote in self.votes}
        choices = {blocks: _likeliest(counts - Counter(blocks)) for blocks in kinds}
        return [choices[vote.blocks] for vote in self.votes]


def _likeliest(counts: Counter[Block]) -> Block | None:
    return min(counts, key=lambda block: (-counts[block], len(block), block), default=None)


def _tally(votes: list[Vote]) -> Counter[Block]:
    return Counter(block for vote in votes for block in vote.blocks)


@dataclass
class Imagination:
    """Where continuations come from. The grammar is in reading order."""

    grammar: Grammar
    max_words: int
    continuations: int  # that vote on a decision about which the scouts disagree
    seed: int

    @cached_property
    def pools(self) -> "Pools":
        from gardenpath.ceilings.bounds.pools import Pools  # numba is slow to import

        return Pools(self.grammar, self.max_words)

    def ballot(
        self, system: TransitionSystem[Any], view: Words, history: list[Block], stream: str = ""
    ) -> Ballot:
        """Of the continuations whose parse has this history. The parser's own stream is ""."""
        pool = self.pools.pool(view, f"{stream} {self.seed}")

        def collect(wanted: int) -> list[Vote]:
            drawn = islice(pool, _DRAWS_FOR_A_VOTE * wanted)
            votes = (Vote(tuple(s.next_blocks(system, history)), s.word_after(view)) for s in drawn)
            return list(islice((vote for vote in votes if vote.blocks), wanted))

        scouts = collect(_SCOUTS)
        is_agreed = _SCOUTS in _tally(scouts).values()
        share = 0 if is_agreed else min(1, _USUAL_VIEW / len(view)) ** 2
        return Ballot(scouts, collect(max(round(share * self.continuations), _SCOUTS)))


@dataclass
class LikeliestBlocks:
    """Its draws are seeded by what it sees, so equal views get equal blocks."""

    imagination: Imagination
    kind: ParserKind  # which reads from left to right
    lookahead: int
    _decided: dict[Words, Block | None] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def system(self) -> TransitionSystem[Any]:
        return self.kind.transitions

    def blocks(self, words: Words) -> list[Block] | None:
        """Its derivation of a sentence, or None if it gives up."""
        history: list[Block] = []
        for _ in range(len(words) + 1):
            if (block := self.block(words, history)) is None:
                return None
            history.append(block)
        return history

    def view(self, words: Words, history: list[Block]) -> Words | None:
        """The words that the next decision sees; None if it sees that they end."""
        length = len(history) + 1 + self.lookahead
        return words[:length] if length <= len(words) else None

    def block(self, words: Words, history: list[Block]) -> Block | None:
        """Its next block, after those that it has played itself."""
        if (view := self.view(words, history)) is None:
            sentence = self.imagination.pools.parsed(words)
            return min(sentence.next_blocks(self.system, history), default=None)
        if view not in self._decided:
            self._decided[view] = self.imagination.ballot(self.system, view, history).choice()
        return self._decided[view]
