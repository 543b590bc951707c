"""The ceiling of any grammar or treebank, by lookahead. docs/guide/ceilings.md is its manual."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import inf, nextafter
from typing import Any

from gardenpath.ceilings.exact.f1 import f1_ceiling
from gardenpath.ceilings.explain.advice import advice
from gardenpath.ceilings.explain.garden_paths import GardenPath, garden_paths
from gardenpath.ceilings.explain.memorisation import Memorisation, memorisation
from gardenpath.ceilings.explain.placement import Placement, place
from gardenpath.ceilings.explain.witness import Witness
from gardenpath.ceilings.result import Bounds, Effort
from gardenpath.ceilings.setting import Setting
from gardenpath.ceilings.sources import Source
from gardenpath.grammars.mass import total_probability
from gardenpath.grammars.pcfg import Grammar
from gardenpath.parsing.context import Context
from gardenpath.parsing.kinds import Builder, Direction, ParserKind, ParserName
from gardenpath.support.activity import activity
from gardenpath.support.deadline import DEFAULT_TIME_LIMIT, TimeUp, Watch, at_most
from gardenpath.support.deadline import time_limit as limited
from gardenpath.support.errors import InputError, LimitError, OutOfTime
from gardenpath.support.garbage import rare_collections
from gardenpath.support.number_checks import share
from gardenpath.treebanks.bracket_files import Treebank
from gardenpath.trees.transforms import Side
from gardenpath.trees.tree import Tree


class Ceiling:
    """The ceiling at one lookahead. It lies in [lower, upper], for certain if no `confidence`."""

    def __init__(self, bounds: Bounds, source: Source, time_limit: float | None = None) -> None:
        self._bounds, self._source, self._time_limit = bounds, source, time_limit
        self.setting, self.method = bounds.setting, bounds.method
        self.lookahead = bounds.setting.context.lookahead
        self.confidence, self.timed_out = bounds.confidence, bounds.timed_out
        is_exact = bounds.lower == bounds.upper and bounds.confidence is None
        self.exact = bounds.lower if is_exact else None
        self.lower, self.upper = float(bounds.lower), float(bounds.upper)
        if not is_exact:  # rounded outwards
            self.lower = self.lower if self.lower <= bounds.lower else nextafter(self.lower, 0)
            self.upper = self.upper if self.upper >= bounds.upper else nextafter(self.upper, 1)

    @cached_property
    def witness(self) -> Witness | None:
        """A parser that attains the lower bound; None if time ran out before one was found."""
        return self._bounds.evidence.witness() if self._bounds.evidence else None

    def replay(self, witness: Witness) -> Fraction:
        """Its score on the sentences behind the lower bound. Raises if that falls short."""
        evidence = self._bounds.evidence
        if evidence is None:
            raise InputError("time ran out before any sentence was scored")
        score = witness.score(evidence.sentences)
        if score < evidence.score:
            raise RuntimeError(f"the witness scores {score}, and should score {evidence.score}")
        return score

    def garden_paths(self) -> list[GardenPath]:
        """Where the best parser loses; for a large language, on the sentences examined."""
        return garden_paths(self._bounds.solution) if self._bounds.solution else []

    @cached_property
    def memorisation(self) -> Memorisation | None:
        """How much of a treebank's ceiling is memory of its sentences; None for a grammar."""
        source, solution = self._source, self._bounds.solution
        if source.grammar or solution is None:
            return None
        trees, level = len(source.trees), source.effort.confidence
        return memorisation(solution, self._bounds.upper, trees, level)

    def f1(self) -> Fraction:
        """The ceiling on expected unlabelled bracket F1, for a small language or treebank."""
        if self.method not in ("trie", "solver") or self._source.sentences is None:
            raise LimitError("the F1 ceiling needs a small finite language")
        work = f"finding the F1 ceiling at {self.setting.lookahead_name}"
        try:
            with at_most(self._time_limit), activity(work):
                return f1_ceiling(self._source.sentences, self.setting)
        except TimeUp:
            raise OutOfTime(f"time ran out while {work}") from None

    @property
    def advice(self) -> str | None:
        """What would narrow the interval, if it is wide."""
        return advice(self._bounds, self._source)

    def reaches(self, accuracy: Fraction) -> bool | None:
        """Whether the ceiling is at least this accuracy; None if the interval cannot tell."""
        if self._bounds.lower >= accuracy:
            return True
        return False if self._bounds.upper < accuracy else None

    def __repr__(self) -> str:
        value = self.exact if self.exact is not None else f"[{self.lower:.4f}, {self.upper:.4f}]"
        return f"<Ceiling {value} at lookahead {self.lookahead}>"


@dataclass(frozen=True)
class Reach:
    """The least lookahead that reaches an accuracy lies in [at_least, at_most].

    `at_least` is None if even full context falls short, and `at_most` if none is known to do.
    """

    at_least: int | None
    at_most: int | None
    timed_out: bool = False  # so that more time might narrow it


class Curve(list[Ceiling]):
    """Ceilings by rising lookahead."""

    def __init__(self, source: Source, bounds: list[Bounds], time_limit: float | None) -> None:
        super().__init__(Ceiling(point, source, time_limit) for point in bounds)
        self.source, self.bounds, self.time_limit = source, bounds, time_limit

    @property
    def total_probability(self) -> Fraction:
        """The probability that a derivation ends. The ceilings are conditioned on it."""
        grammar = self.source.grammar
        return total_probability(grammar) if grammar else Fraction(1)

    @property
    def max_words(self) -> int | None:
        return self.source.max_words

    @property
    def short_share(self) -> float:
        """The share of all sentences that `max_words` leaves. The ceilings are about those."""
        return self.source.short_share

    def place(self, predictions: Treebank | Iterable[Tree | None]) -> Placement:
        """Another parser's exact match, with its trees seen as this kind of parser sees them."""
        return place(self.source, predictions, self[0].setting)

    def least_lookahead(self, accuracy: float | Fraction) -> Reach:
        """Where the ceiling reaches an accuracy. A large source is tried only along this curve."""
        goal, watch = share("the accuracy", accuracy), Watch()
        verdicts = {ceiling.lookahead: ceiling.reaches(goal) for ceiling in self}
        if self[0].method in ("trie", "solver"):
            self._search(goal, verdicts)
        late = watch.saw_cut or any(c.timed_out and c.reaches(goal) is None for c in self)
        if verdicts.pop(None, None) is False:
            return Reach(None, None)
        short = [lookahead or 0 for lookahead, verdict in verdicts.items() if verdict is False]
        enough = [lookahead or 0 for lookahead, verdict in verdicts.items() if verdict]
        least, most = max(short, default=-1) + 1, min(enough, default=None)
        return Reach(least, most, late and least != most)

    def _search(self, goal: Fraction, verdicts: dict[int | None, bool | None]) -> None:
        """Add to `verdicts` those of a binary search for the least lookahead."""
        setting = self[0].setting

        def reaches(lookahead: int | None) -> bool | None:
            if lookahead not in verdicts:
                other = replace(setting, context=replace(setting.context, lookahead=lookahead))
                [[bounds]] = self.source.bounds([[other]])
                verdicts[lookahead] = Ceiling(bounds, self.source).reaches(goal)
            return verdicts[lookahead]

        with at_most(self.time_limit), activity("searching for the least lookahead"):
            high = 1 + max(len(sentence.words) for sentence in self.source.sentences or ())
            if reaches(None) is not False and reaches(high):
                bisect_left(range(high), True, key=lambda lookahead: bool(reaches(lookahead)))


def ceiling_curves(
    data: Grammar | Iterable[Tree],
    parsers: Iterable[ParserName],
    lookaheads: Iterable[int | None],
    *,
    beams: Iterable[int] = (1,),
    lookback: int | None = None,
    direction: Direction = "left-to-right",
    binarise: Side = "right",
    builder: Builder = "algorithm-1",
    tags: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    max_words: int | None = None,
    **effort: Any,
) -> list[Curve]:
    """A curve for each parser with each beam, on shared samples and time. None is unbounded."""
    settings = [
        Setting(ParserKind(name, direction, binarise), Context(lookback), beam, builder)
        for name, beam in dict.fromkeys(product(parsers, beams))
    ]
    if not settings:
        raise InputError("there is no parser to compute")
    source = Source(data, Effort(**effort), tags, max_words)
    for setting in settings:
        setting.kind.require_own_trees(source.trees[0] if source.trees else None)
    contexts = [Context(lookback, ahead) for ahead in set(lookaheads)]
    if not contexts:
        raise InputError("there is no lookahead to compute")
    contexts.sort(key=lambda context: inf if context.lookahead is None else context.lookahead)
    curves = [[replace(setting, context=context) for context in contexts] for setting in settings]
    with limited(time_limit), activity("finding the ceiling"), rare_collections():
        return [Curve(source, bounds, time_limit) for bounds in source.bounds(curves)]
