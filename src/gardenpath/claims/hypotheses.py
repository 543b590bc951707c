"""The decision rule for a config's hypotheses, each of the form: this parser beats that one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gardenpath.claims.catalogue import Check
from gardenpath.claims.finding import Finding, Status
from gardenpath.scoring.estimates import Estimate, estimate
from gardenpath.scoring.scored_parsers import METRICS, ParserKey, ScoredParser

CHECK = Check(order=200, ids=(), kind="experiment")  # the config names its claims
SHUFFLES, MOST_FALSE_ALARMS = 200, 0.1


class Contest(NamedTuple):
    """Two parsers' counts on the same documents, each (seeds, documents, 6)."""

    name: str
    metric: str
    higher: np.ndarray
    lower: np.ndarray

    @property
    def difference(self) -> Estimate:
        return estimate(self.metric, self.higher, self.lower)

    def __str__(self) -> str:
        first, second = (estimate(self.metric, side).value for side in (self.higher, self.lower))
        return f"{self.name}: {first:.1f} − {second:.1f} = {self.difference}"

    def false_alarms(self) -> int:
        """How often an effect shows with the parsers swapped in a random half of the documents."""
        random, count = np.random.default_rng(0), 0
        for swapped in random.random((SHUFFLES, self.higher.shape[1], 1)) < 0.5:
            higher = np.where(swapped, self.lower, self.higher)
            lower = np.where(swapped, self.higher, self.lower)
            count += estimate(self.metric, higher, lower).low > 0
        return count


def verdict(differences: Sequence[Estimate], margin: float) -> Status:
    """Say "holds" if all intervals are above 0, "fails" if one that is not is below `margin`."""
    doubtful = [difference for difference in differences if difference.low <= 0]
    if not doubtful:
        return "holds"
    return "fails" if any(difference.high < margin for difference in doubtful) else "inconclusive"


def decide(
    id: str, paper: str, claim: str, measure: str, contests: Sequence[Contest], margin: float
) -> Finding:
    status = verdict([contest.difference for contest in contests], margin)
    alarms = max(contest.false_alarms() for contest in contests)
    evidence = (
        f"{measure}, with the paired 95% interval over documents and seeds "
        f"({len(contests[0].higher)}). {'; '.join(map(str, contests))}. "
        f"It fails if an interval is not above 0 and stays below {margin:g}."
    )
    control = (
        "With the two sides swapped in a random half of the documents, the rule finds the effect "
        f"in {'at most ' * (len(contests) > 1)}{alarms} of {SHUFFLES} tries."
    )
    if alarms > MOST_FALSE_ALARMS * SHUFFLES:
        status = "inconclusive"
    return Finding(id, paper, claim, "trained", status, evidence, control)


def check(
    id: str,
    parsers: Mapping[ParserKey, ScoredParser],
    *,
    claim: str,
    paper: str,
    treebanks: Sequence[str],
    higher: Sequence[str],
    lower: Sequence[str],
    metric: str,
    margin: float,
) -> Finding:
    """Judge whether `higher` beats `lower`. Each is a model, a lookahead and a read-out."""
    part, name = METRICS[metric]
    contests = []
    for treebank in treebanks:
        first, second = (parsers.get(ParserKey(treebank, *side)) for side in (higher, lower))
        if not (first and second and first.has(metric) and second.has(metric)):
            gap = f"This config has no {metric} on {treebank} for one of the two systems."
            return Finding(id, paper, claim, "trained", "inconclusive", gap, "None was run.")
        if first.about["objective"] != second.about["objective"]:
            gap = "Supervised and unsupervised models are scored on different sentences."
            return Finding(id, paper, claim, "trained", "inconclusive", gap, "None was run.")
        contests.append(Contest(treebank, name, first.counts[part], second.counts[part]))
    sides = " minus ".join(_described(*side) for side in (higher, lower))
    measure = f"{metric.replace('_', ' ').capitalize().replace('f1', 'F1')} of {sides}"
    return decide(id, paper, claim, measure, contests, margin)


def _described(model: str, lookahead: str, readout: str) -> str:
    context = "" if lookahead == "inf" else f" at lookahead {lookahead}"
    return f"{model}{context}" + ("" if readout == "default" else f" ({readout})")
