"""Which bounds a large language gets, in what order, and with what share of the risk.

The certain bounds are the answer if they are within 0.0001. Otherwise a pilot of the two
samples, on an eighth as many draws, shows how much is learnt by heart, and so whether to run
the two samples, to follow sentences, or both. Following takes a third as many sentences. It is
left out if a trial shows that it is too slow for the time limit, as it is for long sentences
with many ties. The risk is shared out between all that run, and the tightest bounds are kept.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from math import inf

from gardenpath.ceilings.bounds.following import can_follow
from gardenpath.ceilings.bounds.infinite import LargeLanguage
from gardenpath.ceilings.result import Bounds, Effort, Risk
from gardenpath.ceilings.setting import Setting
from gardenpath.deadline import TimeUp, remaining, time_limit
from gardenpath.grammars.chart.batch import available_cores

_NARROW = 1e-4  # a certain interval this narrow is not traded for a sampled one
_EARLY_RISK = 0.1  # the share of the risk for the smaller samples, which a time limit falls back on
_FITTED_RISK = 0.25  # of the rest, where both pairs of bounds are computed
_FEWEST_DRAWS = 30
# If on the pilot sample the best parser beats the fitted one by less than the first, following
# sentences cannot help. If by more than the second, a larger sample cannot.
_LITTLE_MEMORY, _MUCH_MEMORY = 0.005, 0.05
_SAMPLES_FOR_A_FOLLOWED_ONE = 3
_SENTENCES_TRIED, _PARTS_OF_TIME_FOR_A_TRIAL = 12, 12

Curves = Sequence[Sequence[Setting]]  # the settings of each differ only in lookahead


class Stages:
    """The tightest bounds of all stages. The risks add up, so any of them may be kept."""

    def __init__(self, language: LargeLanguage, curves: Curves, effort: Effort) -> None:
        self._language, self._curves, self._effort = language, curves, effort
        self._best = {setting: Bounds(setting) for curve in curves for setting in curve}
        self._unfinished = set(self._best)
        self._memory: dict[Setting, float] = {}

    def bounds(self) -> list[Bounds]:
        """Never raises TimeUp."""
        self._enumerate()
        wide = [[s for s in curve if self._is_wide(s)] for curve in self._curves]
        if self._effort.samples and any(wide):
            self._sample([curve for curve in wide if curve])
        return [replace(b, timed_out=s in self._unfinished) for s, b in self._best.items()]

    def _is_wide(self, setting: Setting) -> bool:
        return self._best[setting].upper - self._best[setting].lower > _NARROW

    def _enumerate(self) -> None:
        for index, curve in enumerate(self._curves):
            with _share_of_time((3 if self._effort.samples else 1) * (len(self._curves) - index)):
                for bounds in self._language.certain(curve, self._effort.derivations):
                    self._best[bounds.setting] = bounds
                    if not bounds.timed_out:
                        self._unfinished.remove(bounds.setting)

    def _sample(self, curves: Curves) -> None:
        risk = 1 - self._effort.confidence
        settings = [setting for curve in curves for setting in curve]
        self._unfinished.update(settings)
        # Lower bounds share their half, since each is carried on to longer lookaheads.
        risks = {s: Risk(risk / 2 / len(curve), risk / 2) for curve in curves for s in curve}
        self._pilot(curves, {s: risks[s].times(_EARLY_RISK / 4) for s in settings})
        shares = {setting: self._fitted_share(setting) for setting in settings}
        if self._is_too_slow_to_follow([s for s in settings if shares[s] < 1]):
            shares = dict.fromkeys(settings, 1)
        fitted = {s: risks[s].times((1 - _EARLY_RISK) * shares[s]) for s in settings if shares[s]}
        followed = {
            s: risks[s].times((1 - _EARLY_RISK) * (1 - shares[s]))
            for s in settings
            if shares[s] < 1
        }
        late = self._fit(curves, fitted, 3 if followed else 1) | self._follow(followed)
        self._unfinished -= set(settings) - late

    def _fit(self, curves: Curves, risks: dict[Setting, Risk], parts: int) -> set[Setting]:
        """Returns the settings for which one of `parts` equal parts of the time was too short."""
        late = set(risks)
        with _share_of_time(parts):
            for curve in curves:
                if some := {setting: risks[setting] for setting in curve if setting in risks}:
                    for bounds in self._language.sampled(some, self._effort.samples):
                        self._keep(bounds)
                        late.remove(bounds.setting)
        return late

    def _follow(self, risks: dict[Setting, Risk]) -> set[Setting]:
        """Returns the settings for which time ran out."""
        effort, late = self._effort, set(risks)
        count, cores = (
            effort.samples // _SAMPLES_FOR_A_FOLLOWED_ONE,
            effort.cores or available_cores(),
        )
        if risks:
            with suppress(TimeUp):
                for bounds in self._language.followed(risks, count, effort.continuations, cores):
                    self._keep(bounds)
                    if not bounds.timed_out:
                        late.remove(bounds.setting)
        return late

    def _pilot(self, curves: Curves, risks: dict[Setting, Risk]) -> None:
        """Bound on smaller samples of their own, and note how much the largest was memorised."""
        powers = (4, 3, 2, 1) if remaining() < inf else (1,)
        sizes = [self._effort.samples // 8**power for power in powers]
        with _share_of_time(4):
            for draws in (size for size in sizes if size >= _FEWEST_DRAWS):
                for curve in curves:
                    some = {setting: risks[setting] for setting in curve}
                    for bounds in self._language.sampled(some, draws, "pilot "):
                        self._keep(bounds)
                        self._memory[bounds.setting] = bounds.gap_in_sample

    def _fitted_share(self, setting: Setting) -> float:
        """The share of the risk for the large sample; the rest is for following sentences."""
        has_pilot = self._effort.samples // 8 >= _FEWEST_DRAWS
        if not (can_follow(setting) and has_pilot and self._effort.continuations != 0):
            return 1
        memory = self._memory.get(setting, inf)
        if memory <= _LITTLE_MEMORY:
            return 1
        gives_both = setting.context.lookback is None and setting.beam == 1
        return 0 if gives_both and memory >= _MUCH_MEMORY else _FITTED_RISK

    def _is_too_slow_to_follow(self, settings: list[Setting]) -> bool:
        """Whether the time limit would leave too few sentences, as it may if they are long."""
        if not settings or remaining() == inf:
            return False
        with _share_of_time(_PARTS_OF_TIME_FOR_A_TRIAL):
            other = self._language.with_other_draws()
            risks = dict.fromkeys(settings, Risk(0.5, 0.5))
            return other.followed(risks, _SENTENCES_TRIED, self._effort.continuations)[0].timed_out
        return True

    def _keep(self, new: Bounds) -> None:
        old = self._best[new.setting]
        better = max(new, old, key=lambda bounds: bounds.lower)
        if better is new or new.upper < old.upper:
            self._best[new.setting] = replace(
                new,
                lower=better.lower,
                upper=max(min(new.upper, old.upper), better.lower),
                evidence=better.evidence or old.evidence,
                solution=new.solution or old.solution,
                confidence=self._effort.confidence,
            )


@contextmanager
def _share_of_time(parts: int) -> Iterator[None]:
    with time_limit(remaining() / parts), suppress(TimeUp):
        yield
