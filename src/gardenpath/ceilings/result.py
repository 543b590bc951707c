"""A ceiling, and how sure it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from gardenpath.ceilings.exact.finite import Solution
from gardenpath.ceilings.explain.witness import Witness
from gardenpath.ceilings.setting import Setting
from gardenpath.trees.corpus import Sentence


@dataclass(frozen=True)
class Evidence:
    """A parser, the sentences that it was scored on, and the weight that it must win there."""

    witness: Callable[[], Witness]  # built on demand, since it can be as large as the data
    sentences: Sequence[Sentence]
    score: Fraction


@dataclass(frozen=True)
class Bounds:
    """The ceiling lies in [lower, upper]: for certain if `confidence` is None."""

    setting: Setting
    lower: Fraction = Fraction(0)
    upper: Fraction = Fraction(1)
    method: str = "none"
    confidence: float | None = None
    timed_out: bool = False
    evidence: Evidence | None = field(default=None, repr=False)
    solution: Solution | None = field(default=None, repr=False)  # to explain the losses from


def at_most(successes: int, trials: int, risk: float) -> Fraction:
    """A one-sided Clopper-Pearson bound on a probability, wrong with probability `risk`."""
    from scipy.special import betaincinv  # slow to import

    if successes >= trials:
        return Fraction(1)
    return Fraction(float(betaincinv(successes + 1, trials - successes, 1 - risk)))


def at_least(successes: int, trials: int, risk: float) -> Fraction:
    return 1 - at_most(trials - successes, trials, risk)
