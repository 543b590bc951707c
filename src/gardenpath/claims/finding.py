"""One row of claims.csv, and the rule that gives its status."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Status = Literal["holds", "holds-with-repair", "fails", "inconclusive"]
LI_RISTESKI, HENDERSON = "li-risteski-2021", "henderson-2020"


class Outcome(NamedTuple):
    passed: bool
    detail: str


class Finding(NamedTuple):
    id: str
    paper: str
    claim: str
    kind: Literal["exact", "trained"]
    status: Status
    evidence: str
    control: str


def judge(
    id: str,
    claim: str,
    *,
    stated: Outcome,
    control: Outcome,
    repaired: Outcome | None = None,
    positive_control: bool = False,
    kind: Literal["exact", "trained"] = "exact",
    paper: str = LI_RISTESKI,
) -> Finding:
    """The control puts the deciding check to a case with a known answer, normally a false one.

    A claim holds only if its check also fails that control. A check that is meant to refute has
    a `positive_control`, a true case, instead. A control that misfires makes it inconclusive.
    """
    passed = (repaired or stated).passed
    status: Status = "fails"
    if control.passed != positive_control or (passed and positive_control):
        status = "inconclusive"
    elif passed:
        status = "holds" if stated.passed else "holds-with-repair"
    evidence = stated.detail
    if repaired:
        evidence = f"As stated: {stated.detail} Repaired: {repaired.detail}"
    return Finding(id, paper, claim, kind, status, evidence, control.detail)


def tally(results: Iterable[bool], sentence: str) -> Outcome:
    """Passes if there are results and all are true. `{}` in the sentence becomes "3 of 4"."""
    found = list(results)
    return Outcome(bool(found) and all(found), sentence.format(f"{sum(found):,} of {len(found):,}"))


def both(*outcomes: Outcome) -> Outcome:
    return Outcome(all(o.passed for o in outcomes), " ".join(o.detail for o in outcomes))


def listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))
