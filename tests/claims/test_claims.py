import re
from importlib import import_module

import pandas as pd
import pytest
from support import ROOT

from gardenpath.claims.catalogue import checks
from gardenpath.claims.finding import Outcome, judge, tally
from gardenpath.claims.inputs import Inputs
from gardenpath.claims.li_risteski import limitation, theorem_2
from gardenpath.claims.ours import trained

INPUTS = Inputs(6, 4, 3, 4, str(ROOT / "config/grammars/coffee.pcfg"))
YES, NO = Outcome(True, "yes"), Outcome(False, "no")


@pytest.fixture(scope="module")
def statuses():
    exact = [check for check in checks().values() if check.kind == "exact" and not check.tables]
    modules = [import_module(check.module) for check in exact]
    return {finding.id: finding.status for module in modules for finding in module.check(INPUTS)}


def test_the_verdicts_on_the_theorems(statuses):
    repaired = "holds-with-repair"
    verdicts = [statuses[f"theorem-{number}"] for number in range(1, 6)]
    assert verdicts == [repaired, "holds", repaired, "holds", repaired]
    assert "inconclusive" not in statuses.values()


def test_the_errata_cover_every_slip_and_agree_with_the_checks(statuses):
    errata = (ROOT / "docs/papers/errata.md").read_text()
    assert sorted(map(int, re.findall(r"^### S(\d+)\.", errata, re.M))) == list(range(1, 18))
    cited = dict(re.findall(r"`([a-z0-9-]+)`: ([a-z-]+)\.$", errata, re.M))
    assert len(cited) == 17
    assert cited == {name: statuses[name] for name in cited}
    page = (ROOT / "docs/papers/henderson.md").read_text()
    own = dict(re.findall(r"(?m)^\| `([a-z-]+)` \| (holds|holds-with-repair|fails) \|", page))
    assert len(own) == 7
    assert own == {name: statuses[name] for name in own}
    assert {name for name, status in statuses.items() if status != "holds"} <= {*cited, *own}


@pytest.mark.parametrize(
    ("stated", "repaired", "control", "status"),
    [
        (YES, None, NO, "holds"),
        (NO, YES, NO, "holds-with-repair"),
        (NO, None, NO, "fails"),
        (YES, None, YES, "inconclusive"),
        (NO, NO, NO, "fails"),
    ],
)
def test_a_verdict_needs_a_control_that_differs(stated, repaired, control, status):
    assert judge("id", "claim", stated=stated, repaired=repaired, control=control).status == status


def test_a_check_of_nothing_does_not_pass():
    assert not tally([], "{}").passed


def test_a_wrong_dynamic_program_is_caught(monkeypatch):
    right = limitation.prefix_ceiling
    monkeypatch.setattr(limitation, "prefix_ceiling", lambda s, kind, k: right(s, kind, min(k, 1)))
    assert theorem_2.check(INPUTS)[0].status in ("fails", "inconclusive")


@pytest.mark.parametrize(("blind_score", "holds"), [(0.5, True), (0.0, False)])
def test_trained_claims_follow_the_scores(blind_score, holds):
    runs = pd.DataFrame(
        {"lookahead": [0, float("inf")], "exact_match": [blind_score, 1], "ceiling": [0.5, 1]}
    ).assign(grammar="g", model="m", seed=0, objective="supervised")
    grammars = pd.DataFrame([{"grammar": "g", "family": "right-influenced", "branching": "right"}])
    under, meets = trained.check(runs, grammars)
    assert under.status == "holds"
    assert meets.status == ("holds" if holds else "fails")


@pytest.mark.parametrize(
    ("greedy", "chart", "status"), [(0.5, 1, "holds"), (0.5, 0.5, "fails"), (1, 1, "inconclusive")]
)
def test_the_escape_needs_a_global_read_out_above_a_greedy_one_held_down(greedy, chart, status):
    runs = pd.DataFrame(
        {"readout": ["default", "viterbi"], "parser": ["shift-reduce-unlabelled", "chart"]}
        | {"lookahead": [0, float("inf")], "exact_match": [greedy, chart], "ceiling": [0.5, 1]}
    ).assign(grammar="g", model="m", seed=0, objective="supervised", encoder_lookahead=0)
    grammars = pd.DataFrame([{"grammar": "g", "family": "right-influenced", "branching": "right"}])
    assert [finding.status for finding in trained.check(runs, grammars)] == [status]
