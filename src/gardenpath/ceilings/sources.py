"""What a ceiling is computed on: a treebank, a finite language, or a large one."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from gardenpath.activity import activity
from gardenpath.ceilings.exact.finite import FiniteProblem
from gardenpath.ceilings.result import Bounds, Evidence
from gardenpath.ceilings.setting import Setting
from gardenpath.deadline import TimeUp, remaining, time_limit
from gardenpath.errors import InputError, LimitError
from gardenpath.grammars.language import whole_language
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.word_classes import merge_interchangeable
from gardenpath.trees.corpus import Sentence, treebank_sentences
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import tags as tags_of
from gardenpath.trees.words import with_words

if TYPE_CHECKING:
    from gardenpath.ceilings.bounds.infinite import LargeLanguage

_NARROW = 1e-4  # a certain interval this narrow is not traded for a sampled one
_EARLY_RISK = 0.1  # the share of the risk for the smaller samples, which a time limit falls back on


@dataclass(frozen=True)
class Effort:
    """How much to sample and enumerate of a language too large to list."""

    samples: int = 20_000
    derivations: int = 2_000
    confidence: float = 0.95
    seed: int = 0


class Source:
    def __init__(self, data: Grammar | Iterable[Tree], effort: Effort, tags: bool = False) -> None:
        self.effort, self.tags = effort, tags
        self.grammar = data if isinstance(data, Grammar) else None
        self.trees = [] if isinstance(data, Grammar) else list(map(self.as_read, data))
        if self.grammar and tags:
            raise InputError("tags in place of words are for treebanks")
        if not self.grammar and not self.trees:
            raise InputError("there are no trees")
        self._problems: dict[object, FiniteProblem] = {}

    def as_read(self, tree: Tree) -> Tree:
        if not self.tags:
            return tree
        if not all(word_tags := tags_of(tree)):
            raise InputError(f"a word has no tag in {str(tree)[:80]}")
        return with_words(tree, word_tags)

    @cached_property
    def merged(self) -> tuple[Grammar | None, dict[str, str]]:
        return merge_interchangeable(self.grammar) if self.grammar else (None, {})

    @cached_property
    def sentences(self) -> list[Sentence] | None:
        """Every sentence, over one word of each class; None if there are too many."""
        return _listed(self.merged[0]) if self.merged[0] else treebank_sentences(self.trees)

    @cached_property
    def unmerged_sentences(self) -> list[Sentence] | None:
        return _listed(self.grammar) if self.grammar and self.merged[1] else self.sentences

    def bounds(self, settings: Sequence[Setting]) -> list[Bounds]:
        """Bound settings that differ only in lookahead, in rising order. Never raises TimeUp."""
        best = {setting: Bounds(setting, timed_out=True) for setting in settings}
        with suppress(TimeUp):
            listed = self.sentences is not None
            for bounds in self._exact(settings) if listed else self._estimated(settings):
                best[bounds.setting] = bounds
        return _never_falling(list(best.values()))

    def _exact(self, settings: Sequence[Setting]) -> Iterator[Bounds]:
        sentences, classes = self.sentences, self.merged[1]
        # A stateless distance can tell equal windows apart by words that are interchangeable.
        if settings[0].is_stateless and self.unmerged_sentences:
            sentences, classes = self.unmerged_sentences, {}
        assert sentences is not None
        key = (settings[0].kind, settings[0].builder, id(sentences))
        if key not in self._problems:
            self._problems[key] = FiniteProblem(sentences, settings[0])
        for index, setting in enumerate(settings):
            work = activity(f"finding the ceiling at {setting.lookahead_name}")
            with time_limit(remaining() / (len(settings) - index)), work:
                solution = self._problems[key].solve(setting)
                lower, upper = solution.lower, solution.sound_upper(merged=bool(classes))
                late = lower < upper and remaining() < 0.1
            evidence = Evidence(partial(solution.witness, classes), sentences, lower)
            yield Bounds(setting, lower, upper, solution.method, None, late, evidence, solution)

    @cached_property
    def _large(self) -> "LargeLanguage":
        from gardenpath.ceilings.bounds.infinite import LargeLanguage  # numba is slow to import

        assert self.merged[0]
        return LargeLanguage(self.merged[0], self.merged[1], self.effort.seed)

    def _estimated(self, settings: Sequence[Setting]) -> Iterator[Bounds]:
        """Better and better bounds for each setting. All but the last are marked as cut short."""
        effort, certain = self.effort, {}
        with time_limit(remaining() / (3 if effort.samples else 1)), suppress(TimeUp):
            for bounds in self._large.certain(settings, effort.derivations):
                certain[bounds.setting] = bounds
        known = {s: certain.get(s) or Bounds(s, timed_out=True) for s in settings}
        wide = [s for s in settings if known[s].upper - known[s].lower > _NARROW and effort.samples]
        yield from (replace(b, timed_out=b.timed_out or s in wide) for s, b in known.items())
        if not wide:
            return
        risk = 1 - effort.confidence
        early = [effort.samples // 8**power for power in (4, 3, 2, 1)]
        early = [draws for draws in early if draws >= 30 and remaining() < float("inf")]
        stages = [(draws, risk * _EARLY_RISK / 4) for draws in early]
        for draws, share in [*stages, (effort.samples, risk * (1 - _EARLY_RISK))]:
            for sampled in self._large.sampled(wide, draws, share):
                sure = known[sampled.setting]
                better = max(sampled, sure, key=lambda bounds: bounds.lower)
                upper = max(min(sampled.upper, sure.upper), better.lower)
                yield replace(
                    sampled,
                    lower=better.lower,
                    upper=upper,
                    evidence=better.evidence,
                    solution=sampled.solution or sure.solution,
                    confidence=effort.confidence,
                    timed_out=draws < effort.samples,
                )


def _listed(grammar: Grammar) -> list[Sentence] | None:
    with suppress(LimitError):  # a sentence too long or too tied for the chart
        return whole_language(grammar)
    return None


def _never_falling(curve: list[Bounds]) -> list[Bounds]:
    """Carry each lower bound on to longer lookaheads, since a parser may ignore words."""
    for index in range(1, len(curve)):
        before, here = curve[index - 1], curve[index]
        if before.lower > here.lower and (here.confidence or here.lower < here.upper):
            curve[index] = replace(
                here,
                lower=before.lower,
                upper=max(here.upper, before.lower),
                evidence=before.evidence,
                confidence=here.confidence or before.confidence,
            )
    return curve
