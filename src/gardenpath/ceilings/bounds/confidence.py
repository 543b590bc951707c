"""One-sided Clopper-Pearson bounds on a probability. Each is wrong with probability `risk`."""

from fractions import Fraction


def at_most(successes: int, trials: int, risk: float) -> Fraction:
    from scipy.special import betaincinv  # slow to import

    if successes >= trials:
        return Fraction(1)
    return Fraction(float(betaincinv(successes + 1, trials - successes, 1 - risk)))


def at_least(successes: int, trials: int, risk: float) -> Fraction:
    return 1 - at_most(trials - successes, trials, risk)
