"""A parser that attains a lower bound, replayed through Algorithm 1 or the stack machine."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from gardenpath.ceilings.bounds.decision_tree import DecisionTree
from gardenpath.ceilings.bounds.likeliest_blocks import LikeliestBlocks
from gardenpath.ceilings.exact.lookup_tables import Observation, Table, observations
from gardenpath.ceilings.setting import Setting, Words
from gardenpath.grammars.pcfg import Grammar
from gardenpath.parsing.actions import Block, IllegalActionError
from gardenpath.parsing.distances import Distance, algorithm_1, right_leaning
from gardenpath.parsing.kinds import Prediction, is_right
from gardenpath.parsing.transition_system import TransitionSystem
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.transforms import mirror
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import with_words

if TYPE_CHECKING:
    from gardenpath.grammars.chart.parser import ChartParser

# A dict has a distance for each view, and a grammar parses with full context.
Policy = Table | DecisionTree | LikeliestBlocks | dict[Observation, int] | Grammar


@dataclass(frozen=True)
class Witness:
    setting: Setting
    policy: Policy
    classes: Mapping[str, str] = field(default_factory=dict)  # words that it reads as others

    def parse(self, words: Sequence[str]) -> Tree | None:
        """Its tree, with X for each preterminal; None where it gives up or its distances tie."""
        known = [self.classes.get(word, word) for word in words]
        if isinstance(self.policy, Grammar):
            best = self._chart_parser(known).best()
            return with_words(best.tree, words) if best else None
        tree = self._tree(self.setting.reading_order(known))
        if tree and self.setting.kind.direction == "right-to-left":
            tree = mirror(tree)
        return tree and with_words(tree, words)

    def score(self, sentences: Iterable[Sentence]) -> Fraction:
        """The weight of the sentences that it gets exactly right."""
        total = Fraction(0)
        for sentence in sentences:
            tree = self.parse(sentence.words)
            if tree and is_right(self.setting.kind, sentence.targets, Prediction(tree)):
                total += sentence.weight
        return total

    @cached_property
    def _chart_parser(self) -> "ChartParser":
        from gardenpath.grammars.chart.parser import ChartParser  # numba is slow to import

        assert isinstance(self.policy, Grammar)
        return ChartParser(self.policy)

    def _tree(self, words: Words) -> Tree | None:
        setting, policy = self.setting, self.policy
        assert not isinstance(policy, Grammar)
        if isinstance(policy, dict):
            views = list(observations(words, setting.window))[1:-1]
            return self._built(words, [policy.get(view, -1) for view in views])
        blocks = policy.blocks(words)
        if blocks is None:
            return None
        if setting.kind.uses_distances and setting.beam == 1:
            return self._built(words, as_distances(blocks))
        system: TransitionSystem[Tree] = setting.kind.forward.transitions
        try:
            return system.run(chain.from_iterable(blocks), words)
        except IllegalActionError:
            return None

    def _built(self, words: Words, distances: Sequence[Distance]) -> Tree | None:
        if self.setting.builder == "right-leaning":
            tree, decided = right_leaning(words[1:], distances)
        else:
            tree, decided = algorithm_1(words, distances)
        return tree if decided else None


def as_distances(blocks: Sequence[Block]) -> list[Distance]:
    """A shift-reduce parser as distances with the same context (docs/papers/errata.md, S3).

    d[t] falls with the stack's depth before w[t] is shifted, and at equal depth rises with t.
    """
    depth, distances = 1, list[Distance]()
    for position, block in enumerate(blocks[1:-1], 2):
        depth -= len(block) - 1
        distances.append(-depth - Fraction(1, position))
        depth += 1
    return distances
